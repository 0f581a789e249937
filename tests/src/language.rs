//! Each part of the language, run through generated code and through the interpreter.
//!
//! Every part of `cases/NAME.mlir` must give the same from both, which is in `cases/NAME.out`.
//! `SNAPSHOTS=overwrite` rewrites that.

use std::fs;

use crate::support::{generated, interpreted, repository, reprint};

const MARKER: &str = "// -----\n";

fn outcomes(name: &str) -> Vec<Result<String, String>> {
    let (generated, interpreted) = (generated(), interpreted());
    let path = repository("tests/cases").join(name);
    let input = fs::read_to_string(path.with_extension("mlir")).unwrap();
    let run = |part| {
        let outcome = reprint(&generated, part);
        assert_eq!(outcome, reprint(&interpreted, part), "the back ends differ on:\n{part}");
        if let Ok(printed) = &outcome {
            assert_eq!(reprint(&generated, printed), outcome, "this does not parse back");
        }
        outcome
    };
    let outcomes: Vec<_> = input.split(MARKER).map(run).collect();

    let texts = outcomes.iter().map(|it| it.clone().unwrap_or_else(|error| error + "\n"));
    let (output, expected) = (texts.collect::<Vec<_>>().join(MARKER), path.with_extension("out"));
    if crate::shipped::overwrites_snapshots() {
        fs::write(&expected, &output).unwrap();
    }
    assert_eq!(output, fs::read_to_string(expected).unwrap());
    outcomes
}

#[test]
fn valid_ops_round_trip() {
    assert_eq!(outcomes("valid").into_iter().find_map(Result::err), None);
}

#[test]
fn invalid_ops_are_explained() {
    assert_eq!(outcomes("invalid").into_iter().find_map(Result::ok), None);
}
