//! The flags that `odslc opt` shares with `mlir-opt`.

use std::process::Output;

use odsl_test_support::has;
use snapbox::cmd::Command;
use snapbox::str;

use crate::{checkout, folder_with, odslc};

const FUNCTIONS: &str = "#m = affine_map<(i) -> (i + 1)>
func.func @f(%a: i32) -> i32 attributes {m = #m} {
  %0 = arith.addi %a, %a : i32
  %1 = arith.addi %a, %a : i32
  %2 = arith.muli %0, %1 : i32
  return %2 : i32
}
func.func private @declared(i32)
module @inner { func.func @g() { return } }
";

const DATA: &str = r#""t.hold"() {
  list = dense<[1, 2, 3]> : tensor<3xi32>, pair = dense<[1, 2]> : tensor<2xi8>,
  splat = dense<1> : tensor<9xi32>, texts = dense<["a", "b", "c"]> : tensor<3x!t.text>,
  few = sparse<[[0]], [1]> : tensor<9xi32>, many = sparse<[[0], [1], [5]], [1, 2, 3]> : tensor<9xi32>,
  long = dense_resource<long> : tensor<3xi8>, short = dense_resource<short> : tensor<1xi8>
} : () -> ()
{-#
  dialect_resources: { builtin: { long: "0x01000000010203", short: "0x0100000001" } },
  external_resources: { tool: { flag: true, brief: "hello", escaped: "a\0Ab\0Ac\0Ad\0A" } }
#-}"#;

fn opt(flags: &str, input: &'static str) -> Command {
    odslc(checkout().join("defs"), &format!("opt {flags}")).stdin(input)
}

#[test]
fn output_and_dumps_are_those_of_mlir_opt() {
    if !has("mlir-opt-22") {
        return;
    }
    let texts = |it: Output| [it.stdout, it.stderr].map(|text| String::from_utf8(text).unwrap());
    for (flags, input) in [
        (
            "-pass-pipeline=builtin.module(func.func(cse,canonicalize{top-down=0}),any(cse)) \
             -mlir-print-ir-after-all -mlir-print-ir-after-change -verify-each=false",
            FUNCTIONS,
        ),
        ("-p any(any(cse)) --mlir-print-ir-before-all --mlir-print-debuginfo", FUNCTIONS),
        ("-cse --canonicalize --mlir-print-ir-after-all --verify-roundtrip", FUNCTIONS),
        ("--cse --mlir-print-ir-after-all --mlir-print-ir-after-failure", FUNCTIONS),
        (
            "--no-implicit-module -p func.func(cse) --mlir-print-ir-after-all",
            "func.func private @f()",
        ),
        ("--mlir-elide-elementsattrs-if-larger 2 --verify-roundtrip=0", DATA),
        ("--mlir-elide-resource-strings-if-larger=14", DATA),
        ("--mlir-elide-resource-strings-if-larger=13", DATA),
    ] {
        let flags = format!("-allow-unregistered-dialect --mlir-disable-threading=true {flags}");
        let theirs = Command::new("mlir-opt-22").args(flags.split_whitespace()).stdin(input);
        let ours = opt(&format!("-d func.odsl -d arith {flags}"), input);
        let [ours, theirs] = [ours, theirs].map(|it| it.assert().success().get_output().clone());
        assert_eq!(texts(ours), texts(theirs), "{flags}");
    }
}

#[test]
fn a_wrong_flag_is_named_whole() {
    for (flags, message) in [
        ("-one-shot-bufferize", "there is no option or pass '-one-shot-bufferize'"),
        ("-dcee", "there is no option or pass '-dcee'; did you mean '--dce'?"),
        (
            "--mlir-timin",
            "there is no option or pass '--mlir-timin'; did you mean '--mlir-timing'?",
        ),
        ("-p any() -cse", "--cse cannot be used with --pass-pipeline; put 'cse' into the pipeline"),
        ("-p any(cse", "column 8 of the pipeline: expected ',' or ')'"),
    ] {
        opt(flags, "").assert().code(2).stdout_eq("").stderr_eq(format!("error: {message}\n"));
    }
}

#[test]
fn a_short_flag_still_takes_a_path_without_a_space() {
    let root = folder_with(&[("-in", "")]);
    odslc(&root, "opt -Ifolder -oout.mlir -- -in").assert().success();
    assert!(root.path().join("out.mlir").exists());
}

#[test]
fn a_pass_that_fails_is_named_and_leaves_no_file() {
    let seesaw = "dialect toy;\nop up;\nop down;\nrule fall: toy.up() => toy.down();\nrule rise: toy.down() => toy.up();";
    let root = folder_with(&[("toy.odsl", seesaw)]);
    odslc(
        &root,
        "opt -d toy.odsl -p any(any(cse,canonicalize)) -o out --mlir-print-ir-after-failure",
    )
    .stdin("module @calm {}\nmodule @wild { \"toy.up\"() : () -> () }")
    .assert()
    .code(1)
    .stderr_eq(str![[r#"
// -----// IR Dump After Canonicalizer Failed (canonicalize) //----- //
module @wild {
...
<stdin>:2:16: error: [..] (in pass 'canonicalize' on 'builtin.module' @wild)
...
"#]]);
    assert!(!root.path().join("out").exists());
}

#[test]
fn only_expected_lets_other_diagnostics_pass() {
    let flag = "--verify-diagnostics=only-expected";
    opt(flag, "modul").assert().success().stderr_eq("");
    opt("--verify-diagnostics=all", "modul").assert().code(1);
    opt(flag, "// expected-error {{no op}}\nmodul")
        .assert()
        .code(1)
        .stderr_eq("<stdin>:1:4: error: the expected error \"no op\" did not come\n...\n");
}

#[test]
fn without_an_implicit_module_there_is_exactly_one_op() {
    opt("--no-implicit-module", "module {}\nmodule {}")
        .assert()
        .code(1)
        .stderr_eq("<stdin>:2:1: error: expected exactly one op at the top level, found 2\n...\n");
}

#[test]
fn each_pass_is_timed() {
    opt("-p any(dce,any(cse,canonicalize)) --mlir-timing", "").assert().success().stderr_eq(str![
        [r#"
...
[..]%)  Verifier
[..]%)  DCE
[..]%)  'any' Pipeline
[..]%)    CSE
[..]%)    Canonicalizer
[..]%)  Output
[..]%)  Rest
[..] (100.0%)  Total

"#]
    ]);
}

#[test]
fn warnings_and_remarks_are_shown_or_checked_and_fail_nothing() {
    let root = folder_with(&[(
        "toy.odsl",
        r#"dialect toy;
        op old;
        op new;
        pass renew {
            rule replace: toy.old() => { warn("is old"); remark("is renewed"); toy.new() };
        }"#,
    )]);
    let run = |flags| odslc(&root, &format!("opt -d toy.odsl {flags}"));
    let input = "// expected-warning@+2 {{is old}}\n// expected-remark@+1 {{is renewed}}\n\"toy.old\"() : () -> ()";
    run("-renew -o out").stdin(input).assert().success().stderr_eq(
        "<stdin>:3:1: warning: [..]is old\n...\n<stdin>:3:1: remark: [..]is renewed\n...\n",
    );
    assert!(root.path().join("out").exists());
    run("-renew -verify-diagnostics").stdin(input).assert().success().stderr_eq("");
    run("-verify-diagnostics").stdin(input).assert().code(1);
    run("-help").assert().success().stdout_eq("...\n      --renew\n...\n");
}

#[test]
fn a_round_trip_may_lose_the_location_of_an_unwritten_terminator() {
    let input = "%n = arith.constant 1 : index\nscf.for %i = %n to %n step %n {}";
    opt("-d scf -d arith --verify-roundtrip", input).assert().success().stderr_eq("");
}
