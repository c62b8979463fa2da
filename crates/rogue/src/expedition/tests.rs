//! A test for each rule of docs/expedition.md.
