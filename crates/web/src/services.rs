//! What the game asks of the browser. page/services.js does most of it.

use std::time::Duration;

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(raw_module = "./services.js")]
extern "C" {
    pub fn download(name: &str, text: &str);
    #[wasm_bindgen(js_name = chooseFile)]
    pub fn choose_file();
    pub fn persist();
    pub fn hold(name: &str);
    pub fn release(name: &str);
    #[wasm_bindgen(js_name = isHeld)]
    pub fn is_held(name: &str) -> bool;
}

#[wasm_bindgen(js_namespace = Date)]
extern "C" {
    fn now() -> f64;
}

/// The time since 1970.
pub fn clock() -> Duration {
    Duration::from_millis(now() as u64)
}
