//! Each `tests/ui/TOPIC/NAME.odsl` or `.rs` is checked, and all that is said about it must equal
//! `NAME.stderr`; a case without that file must pass in silence. Imports are found in
//! `tests/ui/TOPIC/NAME/`, if there is such a folder.
//!
//! `SNAPSHOTS=overwrite cargo test -p odsl-build ui` refreshes the expected text.

use std::fs;
use std::path::{Path, PathBuf};

use odsl_build::Compiler;
use snapbox::{Assert, Data};

#[test]
fn diagnostics_are_as_recorded() {
    let cases: Vec<_> = entries(Path::new("tests/ui"))
        .iter()
        .flat_map(|entry| if entry.is_dir() { entries(entry) } else { vec![entry.clone()] })
        .filter(|path| {
            path.extension().is_some_and(|extension| extension == "odsl" || extension == "rs")
        })
        .collect();
    assert!(!cases.is_empty());
    let failures: Vec<_> = cases.iter().filter_map(|case| run(case).err()).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()).collect();
    paths.sort();
    paths
}

fn run(case: &Path) -> Result<(), String> {
    let imports = Some(case.with_extension("")).filter(|folder| folder.is_dir());
    let compiler = imports.into_iter().fold(Compiler::new().path(case), Compiler::include_dir);
    let report = compiler.check().map_or_else(|errors| errors, |it| it.warnings().clone());

    let expected = case.with_extension("stderr");
    if report.is_empty() && !expected.exists() {
        return Ok(());
    }
    // Raw, so that `...` and `[..]` in a message are no wildcards.
    let expected = Data::read_from(&expected, None).raw();
    Assert::new()
        .action_env("SNAPSHOTS")
        .try_eq(Some(&case.display()), format!("{report}\n").into(), expected)
        .map_err(|error| error.to_string())
}
