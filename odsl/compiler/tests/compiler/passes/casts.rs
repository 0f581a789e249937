//! `--reconcile-unrealized-casts`.

use odsl_ir::ReconcileUnrealizedCasts as Reconcile;

use super::{assert_becomes, assert_stays};

fn module(lines: &str) -> String {
    let lines = lines.replace("cast", "builtin.unrealized_conversion_cast");
    format!("%a, %b = \"other.source\"() : () -> (i8, i8)\n{lines}")
}

#[test]
fn round_trips_are_cut_on_every_branch_of_a_chain() {
    let before = r#"%c = cast %a : i8 to i16
        %d = cast %c : i16 to i32
        %e = cast %d : i32 to i8
        %f = cast %d : i32 to i16
        %g = cast %c : i16 to i64
        %h = cast %g : i64 to i32
        "other.sink"(%e, %f, %h) : (i8, i16, i32) -> ()"#;
    let after = r#"%c = cast %a : i8 to i16
        %g = cast %c : i16 to i64
        %h = cast %g : i64 to i32
        "other.sink"(%a, %c, %h) : (i8, i16, i32) -> ()"#;
    assert_becomes::<Reconcile>("", &module(before), &module(after));
}

#[test]
fn several_values_must_come_back_whole_and_in_order() {
    let pair = |inputs: &str| {
        module(&format!(
            r#"%c, %d = cast %a, %b : i8, i8 to i16, i16
            %e, %f = cast {inputs} : i16, i16 to i8, i8
            "other.sink"(%e, %f) : (i8, i8) -> ()"#
        ))
    };
    let direct = module(r#""other.sink"(%a, %b) : (i8, i8) -> ()"#);
    assert_becomes::<Reconcile>("", &pair("%c, %d"), &direct);
    assert_stays::<Reconcile>("", &pair("%d, %c"));
}

#[test]
fn a_circle_goes_unless_it_is_used() {
    let circle = "%c = cast %d : i16 to i32\n %d = cast %c : i32 to i16";
    assert_becomes::<Reconcile>("", &module(circle), &module(""));
    assert_stays::<Reconcile>("", &module(&format!("{circle}\n \"other.sink\"(%c) : (i32) -> ()")));
}
