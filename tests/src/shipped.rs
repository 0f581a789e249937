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
    let (head, _) = manifest.split_once("\nall = [").unwrap();
    let root = fs::read_to_string(repository("generated/src/mod.rs")).unwrap();
    let rows = root.lines().filter_map(|line| line.trim().strip_prefix("(\"")?.split('"').next());
    let (mut all, mut features) = (String::new(), String::new());
    for name in rows {
        let is_on_request = odsl_defs::ON_REQUEST.contains(&name);
        all.extend(is_on_request.then(|| format!("    {name:?},\n")));
        features += &format!("{name} = [{}]\n", if is_on_request { "\"generator\"" } else { "" });
    }
    let complete = format!("{head}\nall = [\n    \"default\",\n{all}]\n{features}");
    if overwrites_snapshots() {
        fs::write(&path, &complete).unwrap();
    }
    assert_eq!(fs::read_to_string(path).unwrap(), complete);
}

#[test]
fn each_trait_of_the_prelude_is_known_to_an_empty_context() {
    let prelude = fs::read_to_string(repository("defs/prelude.odsl")).unwrap();
    let declared = prelude.lines().filter_map(|line| {
        let line = line.trim_start_matches("intrinsic ");
        let rest = line.strip_prefix("trait ").or(line.strip_prefix("interface "))?;
        rest.split(|it: char| !it.is_alphanumeric()).next()
    });
    let ctx = odsl::Context::new();
    let (known, unknown): (Vec<_>, Vec<_>) = declared.partition(|name| ctx.declares_trait(name));
    assert!(known.contains(&"Pure") && unknown.is_empty(), "{unknown:?}");
}
