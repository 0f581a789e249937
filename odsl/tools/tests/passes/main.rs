//! Runs the passes of `odsl-opt`, and checks them against MLIR's and LLVM's own tools.

mod matrix;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use odsl_test_support::has;

const ODSL_OPT: &str = env!("CARGO_BIN_EXE_odsl-opt");
const UNREGISTERED: &str = "--allow-unregistered-dialect";

fn try_run(program: &str, arguments: &[&str], input: &[u8]) -> Output {
    let mut command = Command::new(program);
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    // A wrong call ends before it reads anything.
    _ = child.stdin.take().unwrap().write_all(input);
    child.wait_with_output().unwrap()
}

fn run(program: &str, arguments: &[&str], input: &str) -> String {
    let output = try_run(program, arguments, input.as_bytes());
    assert!(output.status.success(), "{program}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn case(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/passes/cases").join(name)
}

/// Compares what `flags` make of `input` with `expected`, which `SNAPSHOTS=overwrite` rewrites.
fn check(input: &str, flags: &[&str], expected: &str) {
    let input = fs::read_to_string(case(input)).unwrap();
    let output = run(ODSL_OPT, &[flags, &[UNREGISTERED]].concat(), &input);
    if std::env::var_os("SNAPSHOTS").is_some_and(|mode| mode == "overwrite") {
        fs::write(case(expected), &output).unwrap();
    }
    assert_eq!(output, fs::read_to_string(case(expected)).unwrap());
    if has("mlir-opt-22") {
        assert_eq!(run("mlir-opt-22", &[UNREGISTERED], &output), output);
    }
}

#[test]
fn cse_agrees_with_mlir() {
    check("cse.mlir", &["--cse"], "cse.out");
    if has("mlir-opt-22") {
        let [input, ours] = ["cse.mlir", "cse.out"].map(|it| fs::read_to_string(case(it)).unwrap());
        assert_eq!(run("mlir-opt-22", &["--cse", UNREGISTERED], &input), ours);
    }
}

#[test]
fn cse_heeds_the_effects_that_mlir_overlooks() {
    check("effects.mlir", &["--cse"], "effects.out");
}

#[test]
fn dce_keeps_only_what_matters() {
    check("dce.mlir", &["-dce"], "dce.out");
}

#[test]
fn either_input_of_a_matmul_is_transposed() {
    check("matmul.mlir", &["--transpose-matmul"], "matmul-lhs.out");
    check("matmul.mlir", &["--transpose-matmul=side=rhs"], "matmul-rhs.out");
}

#[test]
fn columns_pass_from_one_lowered_op_to_the_next() {
    check("matrix.mlir", &["--lower-matrix-intrinsics"], "matrix.out");
}

#[test]
fn passes_run_in_the_order_of_their_flags() {
    let input = fs::read_to_string(case("matmul.mlir")).unwrap();
    let [lhs, rhs] = ["--transpose-matmul=side=lhs", "--transpose-matmul=side=rhs"];
    let output = |flags: &[&str]| run(ODSL_OPT, flags, &input);
    assert_eq!(output(&[rhs, lhs]), output(&[rhs]));
    assert_ne!(output(&["--cse", lhs]), output(&[lhs, "--cse"]));
}

#[test]
fn a_wrong_option_is_a_wrong_call() {
    let cases = [
        (
            "--transpose-matmul=side=up",
            "--transpose-matmul: 'up' is no value for 'side': choose lhs or rhs",
        ),
        (
            "--transpose-matmul=sides=lhs",
            "--transpose-matmul: there is no option 'sides'; it takes side, trace, explain",
        ),
        ("--cse=fast", "--cse: there is no option 'fast'; it takes none"),
    ];
    for (flag, message) in cases {
        let output = try_run(ODSL_OPT, &[flag], b"");
        assert_eq!(String::from_utf8_lossy(&output.stderr), format!("error: {message}\n"));
        assert_eq!(output.status.code(), Some(2));
    }
}
