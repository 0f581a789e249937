//! `generated/` must be what `defs/` gives. `SNAPSHOTS=overwrite` brings it up to date.

use std::fs;

use odsl_build::Compiler;

use crate::support::repository;

pub(crate) fn overwrites_snapshots() -> bool {
    std::env::var_os("SNAPSHOTS").is_some_and(|mode| mode == "overwrite")
}

#[test]
fn the_generated_dialects_are_current() {
    let checked = Compiler::new().path(repository("defs")).check_examples(false).check().unwrap();
    let (generated, folder) = (checked.generate().unwrap(), repository("generated/src"));
    if overwrites_snapshots() {
        generated.write(&folder).unwrap();
    }
    let differences = generated.compare(&folder).unwrap();
    assert!(differences.is_empty(), "run `odslc gen defs -o generated/src`: {differences:?}");
}

#[test]
fn each_dialect_has_a_cargo_feature() {
    let path = repository("generated/Cargo.toml");
    let manifest = fs::read_to_string(&path).unwrap();
    let (head, _) = manifest.split_once("\nall = []\n").unwrap();
    let features: String =
        odsl_dialects::DIALECTS.iter().map(|it| format!("{} = []\n", it.0)).collect();
    let complete = format!("{head}\nall = []\n{features}");
    if overwrites_snapshots() {
        fs::write(&path, &complete).unwrap();
    }
    assert_eq!(fs::read_to_string(path).unwrap(), complete);
}
