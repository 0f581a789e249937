//! Parsing and printing ops.

use odsl_ir::PrintOptions;

use crate::toy::{context, errors, find, parse, print};

/// Checks what `text` prints as, and that both forms of it read back.
#[track_caller]
fn check_with(options: PrintOptions, text: &str, expected: &str) {
    let ctx = context();
    let (ir, module) = parse(&ctx, text);
    let printed = print(&ir, module, options);
    assert_eq!(printed, expected.trim_start());
    for form in [&printed, &print(&ir, module, options.generic(true))] {
        let (ir, module) = parse(&ctx, form);
        assert_eq!(print(&ir, module, options), printed);
    }
}

#[track_caller]
fn check(text: &str, expected: &str) {
    check_with(PrintOptions::new(), text, expected);
}

#[test]
fn only_a_lone_module_is_not_wrapped() {
    check("", "module {\n}\n");
    check("module @m attributes {a.b} {}", "module @m attributes {a.b} {\n}\n");
    check("module {} module {}", "module {\n  module {\n  }\n  module {\n  }\n}\n");
}

#[test]
fn results_are_grouped_and_may_be_used_early() {
    check(
        r#""a.use"(%y#1, %x) : (i3, i1) -> ()
           %x, %y:2 = "a.make"() : () -> (i1, i2, i3)
           %p:4 = "toy.split"() : () -> (i1, i1, i1, i1)
           %f = unrealized_conversion_cast %p#1, %p#2 : i1, i1 to () -> ()"#,
        r#"
module {
  "a.use"(%0#2, %0#0) : (i3, i1) -> ()
  %0:3 = "a.make"() : () -> (i1, i2, i3)
  %head:2, %tail:2 = "toy.split"() : () -> (i1, i1, i1, i1)
  %1 = unrealized_conversion_cast %head#1, %tail#0 : i1, i1 to () -> ()
}
"#,
    );
}

#[test]
fn hints_are_made_legal_and_unique_in_their_scope() {
    check(
        r#"toy.func @f(%in: i32) {
             %a = constant "x" %b = constant "x" %c = constant "arg0" %d = constant "1 a+"
             %e = constant "arg1"
             scope { ^entry(%inner: i1): %f = toy.constant "x" }
             scope { %f = toy.constant "x" %g = toy.constant "" }
             return
           }"#,
        r#"
module {
  toy.func @f(%arg0: i32) {
    %x = constant "x"
    %x_0 = constant "x"
    %arg0_1 = constant "arg0"
    %_1_a2B = constant "1 a+"
    %arg1 = constant "arg1"
    scope {
    ^bb0(%arg1_2: i1):
      %x_3 = toy.constant "x"
    }
    scope {
      %x_2 = toy.constant "x"
      %0 = toy.constant ""
    }
    return
  }
}
"#,
    );
}

#[test]
fn blocks_list_their_predecessors() {
    check(
        r#"toy.func @f() {
             "toy.jump"()[^join, ^side, ^join] : () -> ()
           ^dead(%v: i8): return
           ^side: "toy.jump"()[^join] : () -> ()
           ^join: return
           }"#,
        r#"
module {
  toy.func @f() {
    "toy.jump"()[^bb3, ^bb2, ^bb3] : () -> ()
  ^bb1(%0: i8):  // no predecessors
    return
  ^bb2:  // pred: ^bb0
    "toy.jump"()[^bb3] : () -> ()
  ^bb3:  // 3 preds: ^bb0, ^bb0, ^bb2
    return
  }
}
"#,
    );
}

#[test]
fn defaults_are_filled_in_and_left_out() {
    let text = "%0 = toy.add %0, %1 {z, scale = 2 : i32, a} : i8\n%1 = toy.add %0, %0 : i8";
    check(
        text,
        "module {\n  %0 = toy.add %0, %1 {a, scale = 2 : i32, z} : i8\n  %1 = toy.add %0, %0 : i8\n}\n",
    );
    let ctx = context();
    let (ir, module) = parse(&ctx, text);
    let generic = print(&ir, module, PrintOptions::new().generic(true));
    assert!(generic.contains("(%0, %1) <{scale = 2 : i32}> {a, z} :"), "{generic}");
    assert!(generic.contains("(%0, %0) <{scale = 1 : i32}> :"), "{generic}");
}

#[test]
fn an_optional_tail_leaves_what_follows_the_op() {
    check(
        r#"toy.func @f(%a: i32) {
             trace
             %b, %c:2 = "a.b"() : () -> (i32, i32, i32)
             trace %b, %c#1
             trace
             "a.b"() : () -> ()
             trace <{level = 2}>
             trace loc(unknown)
             return
           }
           toy.trace
           #alias = 1
           toy.trace"#,
        r#"
module {
  toy.func @f(%arg0: i32) {
    trace
    %0:3 = "a.b"() : () -> (i32, i32, i32)
    trace %0#0, %0#2
    trace
    "a.b"() : () -> ()
    trace <{level = 2 : i64}>
    trace
    return
  }
  toy.trace
  toy.trace
}
"#,
    );
    let before_label = errors("toy.func @f() { trace\n^next(%a: tuple<() -> ()>): return }");
    assert_eq!(before_label, ["1: 'toy.trace' op ends a block, but is not a terminator"]);
}

#[test]
fn locations_may_be_defined_after_their_use() {
    check_with(
        PrintOptions::new().locations(true).local_scope(true),
        "module { toy.func @f(%a: i1 loc(#arg)) { return loc(#op) } loc(unknown) } loc(#op)
         #arg = loc(\"a\")
         #op = loc(\"f\":1:2)",
        r#"
module {
  toy.func @f(%arg0: i1 loc("a")) {
    return loc("f":1:2)
  } loc(unknown)
} loc("f":1:2)"#,
    );
}

#[test]
fn a_built_region_is_printed_only_when_it_was_changed() {
    let ctx = context();
    let (mut ir, module) = parse(&ctx, "toy.twice : i8");
    assert_eq!(module.display(&ir).to_string(), "module {\n  toy.twice : i8\n}");
    let [sum] = find(&ir, module, "toy.add");
    ir.set_attr(sum, "note", odsl_ir::Attr::UNIT).unwrap();
    assert_eq!(
        module.display(&ir).to_string(),
        r#"module {
  "toy.twice"() <{ty = i8}> ({
  ^bb0(%arg0: i8):
    %0 = toy.add %arg0, %arg0 {note} : i8
    "toy.yield"(%0) : (i8) -> ()
  }) : () -> ()
}"#
    );
}

#[test]
fn invalid_ir_prints_in_generic_form() {
    check(
        r#"%0 = "toy.add"() : () -> i1"#,
        r#"
"builtin.module"() ({
  %0 = "toy.add"() <{scale = 1 : i32}> : () -> i1
}) : () -> ()
"#,
    );
}

#[test]
fn parse_errors_say_what_and_where() {
    let make = r#""a.b"() : () -> i1"#;
    let cases = [
        (format!("%a = {make}\n%a = {make}"), "2: `%a` is defined twice"),
        (format!("%7 = {make}\n%7 = {make}"), "2: `%7` is defined twice"),
        (format!("%a, %b = {make}"), "1: 'a.b' op has 1 result, but 2 are named"),
        (format!("%a:0 = {make}"), "1: a group needs at least one result"),
        (format!("%a = {make}\n%b = toy.add %a, %a#1 : i1"), "2: `%a` has no result #1"),
        (format!("%b = toy.add %a, %a#1 : i1\n%a = {make}"), "1: `%a` has no result #1"),
        (
            format!("%a = {make}\n%b = toy.add %a, %a : i2"),
            "2: `%a` is used as i2, but its type is i1",
        ),
        (
            format!("%b = toy.add %a, %a : i2\n%a = {make}"),
            "2: `%a` is defined as i1, but was used as i2",
        ),
        (format!("%07 = {make}\n%b = toy.add %7, %7 : i1"), "2: `%7` is never defined"),
        ("\"a.b\"()[^x] : () -> ()".into(), "1: the block `^x` is never defined"),
        ("\"a.b\"() ({\n^x:\n^x: }) : () -> ()".into(), "3: the block `^x` is defined twice"),
        ("\"a.b\"(%x) : () -> ()".into(), "1: 'a.b' op has 1 operand, but 0 types"),
        ("toy.ad".into(), "1: the dialect 'toy' has no op 'toy.ad'; did you mean 'toy.add'?"),
        ("toy.yield".into(), "1: 'toy.yield' op has only the generic form"),
        (
            "\"toy.add\"() <{scal = 1}> : () -> ()".into(),
            "1: 'toy.add' op has no property 'scal'; did you mean 'scale'?",
        ),
        (
            "\"toy.add\"() {scale = 1} : () -> ()".into(),
            "1: 'toy.add' op attribute `scale` must be an integer of type i32, but is 1 : i64",
        ),
        (
            "module @a attributes {sym_name = \"b\"} {}".into(),
            "1: 'builtin.module' op is given the attribute `sym_name` twice",
        ),
    ];
    for (text, expected) in cases {
        assert_eq!(errors(&text), [expected], "{text}");
    }
}
