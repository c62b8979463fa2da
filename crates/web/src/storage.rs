//! The app's store and the player's files, kept in the browser's `localStorage`.
//!
//! A value's first line is its modification time, in milliseconds since 1970. The rest is the text.

use std::cmp::Reverse;
use std::io;

use tilekeep_app::store::{Folders, Store};
use tilekeep_engine::files::Files;
use tilekeep_engine::text::{TextError, decode};
use wasm_bindgen::JsValue;
use wasm_bindgen::prelude::wasm_bindgen;

/// Starts each of our keys, because other pages on the same site share the storage.
const PREFIX: &str = "tilekeep/";

// Each of these throws when the player has turned storage off, and `setItem` when it is full.
#[wasm_bindgen(js_namespace = localStorage)]
extern "C" {
    #[wasm_bindgen(catch, js_name = getItem)]
    fn get_item(key: &str) -> Result<Option<String>, JsValue>;
    #[wasm_bindgen(catch, js_name = setItem)]
    fn set_item(key: &str, value: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(catch, js_name = removeItem)]
    fn remove_item(key: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(catch)]
    fn key(index: u32) -> Result<Option<String>, JsValue>;
}

#[wasm_bindgen(js_namespace = Date)]
extern "C" {
    fn now() -> f64;
}

#[wasm_bindgen(raw_module = "./download.js")]
extern "C" {
    fn download(name: &str, text: &str);
}

fn refused(_: JsValue) -> io::Error {
    io::Error::other("the browser's storage is full or turned off")
}

/// When `name` last changed, and its text.
fn get(name: &str) -> io::Result<(u64, String)> {
    let value =
        get_item(&format!("{PREFIX}{name}")).ok().flatten().ok_or(io::ErrorKind::NotFound)?;
    let stamped = value.split_once('\n').and_then(|(time, text)| Some((time.parse().ok()?, text)));
    let (time, text) = stamped.unwrap_or((0, &value));
    Ok((time, text.into()))
}

pub struct LocalStore;

impl Store for LocalStore {
    fn read(&self, name: &str) -> Result<String, TextError> {
        decode(get(name)?.1.as_bytes())
    }

    fn write(&mut self, name: &str, text: &str) -> io::Result<()> {
        set_item(&format!("{PREFIX}{name}"), &format!("{}\n{text}", now() as u64)).map_err(refused)
    }

    fn create(&mut self, name: &str) -> io::Result<()> {
        get(name).map(drop).or_else(|_| self.write(name, ""))
    }

    fn append(&mut self, name: &str, text: &str) -> io::Result<()> {
        self.write(name, &(get(name)?.1 + text))
    }

    fn rename(&mut self, from: &str, to: &str) -> io::Result<()> {
        self.write(to, &get(from)?.1)?;
        self.remove(from)
    }

    fn remove(&mut self, name: &str) -> io::Result<()> {
        remove_item(&format!("{PREFIX}{name}")).map_err(refused)
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let keys = (0..).map_while(|index| key(index).ok().flatten());
        let inside = keys.filter(|key| key.starts_with(&format!("{PREFIX}{folder}/")));
        let mut names: Vec<_> = inside.map(|key| key[PREFIX.len()..].to_owned()).collect();
        names.sort_by_cached_key(|name| (Reverse(get(name).map_or(0, |got| got.0)), name.clone()));
        names
    }
}

/// Writing a file downloads it. A copy stays in the storage, so the app can open it again by name.
pub struct Downloads;

impl Files for Downloads {
    fn read(&self, path: &str) -> Result<String, TextError> {
        LocalStore.read(&format!("files/{path}"))
    }

    fn write(&mut self, path: &str, text: &str) -> io::Result<()> {
        download(path, text);
        // The player has the file now, so a copy that cannot be kept is no failure.
        _ = LocalStore.write(&format!("files/{path}"), text);
        Ok(())
    }
}

impl Folders for Downloads {
    fn list(&self, _folder: &str) -> io::Result<Vec<String>> {
        Err(io::ErrorKind::NotFound.into())
    }
}
