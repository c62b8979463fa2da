//! Writes the page's module, and the JavaScript that loads it. scripts/build-web.sh runs it.

mod order;

use std::error::Error;
use std::path::Path;
use std::{env, fs};

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, module, folder] = &Vec::from_iter(env::args_os())[..] else {
        return Err("usage: bind MODULE.wasm FOLDER".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("tilekeep").typescript(true);
    bindgen.omit_default_module_path(false).web(true)?.generate(folder)?;
    let bound = Path::new(folder).join("tilekeep_bg.wasm");
    Ok(fs::write(&bound, order::by_name(&fs::read(&bound)?)?)?)
}
