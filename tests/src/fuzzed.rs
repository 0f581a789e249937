//! The properties that `tests/fuzz` searches for faults in hold on its seeds.

#![expect(unreachable_pub, reason = "the fuzz targets use these modules from other crates")]

#[path = "../fuzz/properties.rs"]
mod properties;
#[path = "../fuzz/seeds.rs"]
pub(crate) mod seeds;

use std::fs;

use crate::support::repository;

#[test]
fn definitions_give_rust_or_a_report() {
    let valid = fs::read_to_string(repository("tests/dialects/awkward.odsl")).unwrap();
    assert!(properties::definitions(&valid) && !properties::definitions("dialect"));
    for text in seeds::definitions(&repository("")) {
        properties::definitions(&text);
    }
}

#[test]
fn ir_comes_back() {
    for text in seeds::ir(&repository("")) {
        properties::ir(&text);
    }
    for example in seeds::examples(&repository("")) {
        assert!(properties::ir(&example), "{example}");
    }
}

#[test]
fn bytecode_comes_back() {
    let files = seeds::bytecode(&repository(""));
    assert!(files.len() > 200 && !properties::bytecode(b"ML\xefR"));
    assert!(files.iter().all(|bytes| properties::bytecode(bytes)));
}

#[test]
fn instructions_come_back() {
    assert!(seeds::assembler(&repository("")).iter().all(|line| properties::assembler(line)));
    let encodings = seeds::decoder(&repository(""));
    assert!(!encodings.is_empty() && encodings.iter().all(|bytes| properties::decoder(bytes)));
}
