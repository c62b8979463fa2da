//! Writes the JavaScript that loads the WebAssembly module. scripts/build-web.sh runs it.

use std::env;
use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, module, folder] = &Vec::from_iter(env::args_os())[..] else {
        return Err("usage: bind MODULE.wasm FOLDER".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("tilekeep").typescript(true).remove_name_section(true);
    Ok(bindgen.omit_default_module_path(false).web(true)?.generate(folder)?)
}
