//! The properties that `tests/fuzz` searches for faults in hold on its seeds.

#![expect(unreachable_pub, reason = "the fuzz targets use these modules from other crates")]

#[path = "../fuzz/properties.rs"]
mod properties;
#[path = "../fuzz/seeds.rs"]
pub(crate) mod seeds;

use crate::support::repository;

#[test]
fn definitions_give_rust_or_a_report() {
    let seeds = seeds::definitions(&repository(""));
    assert!(seeds.iter().filter(|text| properties::definitions(text)).count() >= 10);
}

#[test]
fn ir_comes_back() {
    assert!(seeds::ir(&repository("")).iter().filter(|text| properties::ir(text)).count() > 200);
}

#[test]
fn instructions_come_back() {
    assert!(seeds::assembler(&repository("")).iter().all(|line| properties::assembler(line)));
    let encodings = seeds::decoder(&repository(""));
    assert!(encodings.len() > 10 && encodings.iter().all(|bytes| properties::decoder(bytes)));
}
