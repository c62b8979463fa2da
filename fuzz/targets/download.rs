#![no_main]
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| tilekeep_fuzz::marking::download(bytes));
