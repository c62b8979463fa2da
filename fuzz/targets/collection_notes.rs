#![no_main]
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| tilekeep_fuzz::collection_notes(bytes));
