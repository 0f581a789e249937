//! What the verifier refuses, and where it says so.

use crate::toy::errors;

#[track_caller]
fn refuses(text: &str, expected: &str) {
    assert_eq!(errors(text), [expected]);
}

#[track_caller]
fn accepts(text: &str) {
    assert_eq!(errors(text), [""; 0]);
}

const NOT_DOMINATED: &str = "'toy.add' op uses operand #0 where its definition does not dominate";

#[test]
fn order_matters_except_in_graph_regions() {
    let cycle = "\n%a = toy.add %b, %b : i1\n%b = toy.add %a, %a : i1";
    accepts(cycle);
    accepts(&format!("\"a.graph\"() ({{{cycle}}}) : () -> ()"));
    refuses(&format!("toy.func @f() {{{cycle} return }}"), &format!("2: {NOT_DOMINATED}"));
}

#[test]
fn a_value_must_be_defined_on_every_path() {
    let diamond = |targets| {
        format!(
            r#"toy.func @f() {{ "toy.jump"()[{targets}] : () -> ()
               ^left: %x = constant "x" "toy.jump"()[^join] : () -> ()
               ^right: "toy.jump"()[^join] : () -> ()
               ^join: scope {{ %y = toy.add %x, %x : i32 }} return }}"#
        )
    };
    accepts(&diamond("^left"));
    refuses(&diamond("^left, ^right"), &format!("4: {NOT_DOMINATED}"));
    refuses(&diamond("^right"), &format!("4: {NOT_DOMINATED}"));
}

#[test]
fn isolated_ops_see_nothing_outside() {
    refuses(
        "%x = toy.constant \"x\"\ntoy.func @f() { scope {\n%y = toy.add %x, %x : i32 } return }",
        "3: 'toy.add' op uses a value from outside the isolated op 'toy.func'",
    );
}

#[test]
fn blocks_end_in_their_terminators() {
    refuses(
        "toy.func @f() {\n%x = constant \"x\" }",
        "2: 'toy.constant' op ends a block, but is not a terminator",
    );
    refuses(
        "toy.func @f() {\nreturn\nreturn }",
        "2: 'toy.return' op is a terminator, so it must end its block",
    );
    refuses(
        "toy.func @f() { ^only: }",
        "1: 'toy.func' op has an empty block, which needs at least a terminator",
    );
    refuses(
        "toy.scope {\ntoy.return }",
        "1: 'toy.scope' op needs 'toy.yield' to end a region, not 'toy.return'",
    );
    refuses(
        "toy.func @f() { ^entry:\n\"toy.jump\"()[^entry] : () -> () }",
        "1: 'toy.func' op has a branch to the entry block of region #0",
    );
}

#[test]
fn symbols_are_unique_and_resolve() {
    let call = |callee| {
        format!(
            "module @m {{ toy.func @f() {{ return }} }}\n\"toy.call\"() <{{callee = {callee}}}> : () -> ()"
        )
    };
    accepts(&call("@m::@f"));
    refuses(&call("@f"), "2: 'toy.call' op calls nothing");
    refuses(&call("@m::@f::@f"), "2: 'toy.call' op calls nothing");
    refuses(
        "module @a {}\ntoy.func @a() { return }",
        "2: 'toy.func' op defines the symbol 'a' a second time",
    );
    refuses(
        "toy.scope { toy.func @f() { return } }",
        "1: 'toy.func' op is a symbol, but its parent 'toy.scope' is not a symbol table",
    );
}

#[test]
fn fields_are_checked_before_hooks_run() {
    let gather = |sizes, rows| {
        format!(
            "%x = toy.constant \"x\" \"toy.gather\"(%x, %x) \
             <{{operandSegmentSizes = array<i32: {sizes}>, case_sizes = array<i32: {rows}>}}> \
             : (i32, i32) -> ()"
        )
    };
    accepts(&gather("1, 0, 1", "0, 1"));
    for (sizes, rows, fault) in [
        ("2, 0, 0", "0", "needs at most one operand as `mask`, but has 2"),
        ("1, 1", "0", "attribute `operandSegmentSizes` must hold 3 sizes, but holds 2"),
        ("0, 3, -1", "0", "attribute `operandSegmentSizes` holds the negative size -1"),
        ("0, 0, 2", "1", "attribute `case_sizes` adds up to 1, not to the 2 operands"),
    ] {
        refuses(&gather(sizes, rows), &format!("1: 'toy.gather' op {fault}"));
    }
    refuses("\"toy.call\"() : () -> ()", "1: 'toy.call' op needs the attribute `callee`");
    refuses("\"toy.store\"() : () -> ()", "1: 'toy.store' op needs 1 operand, but has 0");
    refuses(
        "%x = toy.add %x, %x : f32",
        "1: 'toy.add' op operand `rhs` must be an integer, but has type `f32`",
    );
}

#[test]
fn each_function_reports_its_first_error() {
    let body = "{\n\"toy.store\"() : () -> ()\n\"toy.call\"() : () -> () }";
    let found = errors(&format!("toy.func @f() {body}\ntoy.func @g() {body}"));
    let fault = "'toy.store' op needs 1 operand, but has 0";
    assert_eq!(found, [format!("2: {fault}"), format!("5: {fault}")]);
}
