//! `odslc test`.

use snapbox::str;

use crate::{checkout, folder_with, has, odslc};

const SCALE: &str = r#"dialect toy;

/// ```mlir
/// %y = toy.scale %x by 2 : i32
/// ```
op scale {
    attr factor: i64;
    operand x: Integer;
    result y: type(x);
    require factor != 0;
    require factor != 987654321;
    syntax $x "by" $factor attr-dict ":" type($x);
}
"#;

#[test]
fn rules_that_no_variant_tripped_are_named() {
    let root = folder_with(&[("toy.odsl", SCALE)]);
    odslc(&root, "test toy.odsl").assert().success().stderr_eq("").stdout_eq(str![[r#"
toy.odsl:11: no variant tripped `factor != 987654321`
ops: 1, with 43 valid and 86 invalid variants
rules tripped: 1 of 2

"#]]);
}

#[test]
fn a_rule_that_takes_two_edits_to_trip_is_not_tripped_by_one() {
    let rule = "require factor == 2 or type(x) == i32;";
    let root = folder_with(&[("toy.odsl", &SCALE.replace("require factor != 987654321;", rule))]);
    let summary = |flags| odslc(&root, &format!("test toy.odsl {flags}")).assert();
    summary("").success().stdout_eq("...\nrules tripped: 2 of 2\n");
    summary("--edits 1").success().stdout_eq("...\nrules tripped: 1 of 2\n");
    summary("--edits 0").code(2);
}

#[test]
fn a_seed_gives_the_same_variants_each_time() {
    let root = folder_with(&[("toy.odsl", SCALE)]);
    let summary = |seed| {
        let run = odslc(&root, "test toy.odsl --seed").arg(seed).assert().success();
        run.get_output().stdout.clone()
    };
    assert_eq!(summary("3"), summary("3"));
    assert_ne!(summary("3"), summary("4"));
}

#[test]
fn a_fault_is_shown_on_the_smallest_input_unless_it_is_listed() {
    let lossy = r#"dialect toy;

type pair {
    param element: type;
    syntax "<" ("narrow" set($element = i16) | "wide" set($element = i64)) ">";
}

/// ```mlir
/// %p = toy.twice %x : i16
/// ```
op twice {
    operand x: Integer;
    result pair: !pair(type(x));
    syntax $x attr-dict ":" type($x);
}
"#;
    let known = "toy.twice\tcannot be printed\tOnly two widths matter.\n";
    let root = folder_with(&[("toy.odsl", lossy), ("known.tsv", known)]);
    odslc(&root, "test toy.odsl").assert().code(1).stderr_eq(str![[r#"
error[variant]: `toy.twice` cannot be printed: the syntax of '!toy.pair' cannot spell this one: `element` is i8, and would be read as i64
  --> toy.odsl:11:4
   |
11 | op twice {
   |    ^^^^^
   |
   = note: the smallest input found is
           module {
             %0 = unrealized_conversion_cast to i8
             %1 = toy.twice %0 : i8
           }


"#]]);
    odslc(&root, "test toy.odsl --except known.tsv").assert().success().stderr_eq("");
}

#[test]
fn shipped_dialects_with_regions_and_rules_pass() {
    let command = "test defs/arith defs/async defs/scf defs/tensor --variants 8 --deny-warnings";
    odslc(checkout(), command).assert().success().stderr_eq("");
}

#[test]
fn a_difference_from_the_reference_is_a_fault_unless_it_is_listed() {
    if !has("mlir-opt-22") {
        return;
    }
    let laxer = r#"dialect arith;

/// ```mlir
/// %c = arith.andi %a, %b : i32
/// ```
op andi {
    operand lhs: Any;
    operand rhs: type(lhs);
    result result: type(lhs);
    syntax $lhs "," $rhs attr-dict ":" type($result);
}
"#;
    let root = folder_with(&[
        ("arith.odsl", laxer),
        ("known.tsv", "arith.and*\treference\tIt takes any type.\n"),
        ("stale.tsv", "arith.and*\treference\tIt takes any type.\narith.ori\treference\tGone.\n"),
    ]);
    let test = |flags| odslc(&root, &format!("test arith.odsl --against mlir-opt-22 {flags}"));
    test("").assert().code(1).stderr_eq(str![[r#"
error[variant]: `arith.andi` is accepted, but the reference refuses it: 'arith.andi' op operand #0 must be signless-integer-like, but got 'bf16'
 --> arith.odsl:6:4
  |
6 | op andi {
  |    ^^^^
  |
  = note: the smallest input found is
          "builtin.module"() ({
            %0 = "builtin.unrealized_conversion_cast"() : () -> bf16
            %1 = "arith.andi"(%0, %0) : (bf16, bf16) -> bf16
          }) : () -> ()


"#]]);
    test("--except known.tsv --deny-warnings").assert().success().stderr_eq("");
    test("--except stale.tsv --deny-warnings")
        .assert()
        .code(1)
        .stderr_eq("stale.tsv:2:1: warning: no variant has this fault\n");
}

#[cfg(unix)]
#[test]
fn a_reference_that_never_works_is_an_error() {
    let root = folder_with(&[("toy.odsl", SCALE)]);
    let run = odslc(&root, "test toy.odsl --against").arg("sh -c 'exit 3'");
    run.assert()
        .code(1)
        .stderr_eq("error: cannot compare with [..]: it does not print an empty module\n");
}

#[test]
fn other_syntax_than_that_of_the_reference_is_a_fault() {
    if !has("mlir-opt-22") {
        return;
    }
    let other = r#"dialect ub;
        op unreachable: Terminator { syntax "here" attr-dict; }"#;
    let root = folder_with(&[("ub.odsl", other)]);
    let run = odslc(&root, "test ub.odsl --against mlir-opt-22").assert().code(1);
    let said = String::from_utf8_lossy(&run.get_output().stderr);
    assert!(said.contains("is printed by the reference as text that is refused"), "{said}");
}

#[test]
fn variants_start_from_the_example_on_an_extension() {
    let text = r#"dialect toy;
op lock { attr code: str; }
/// ```mlir
/// "toy.lock"() <{code = "open sesame"}> : () -> ()
/// ```
extend toy.lock { require "<{code}>" == "<open sesame>" else "has the wrong code"; }
"#;
    let root = folder_with(&[("toy.odsl", text)]);
    odslc(&root, "test toy.odsl --deny-warnings").assert().success().stderr_eq("");
}
