//! What is left `open`, before and after it is supplied.

use std::fs;

use crate::dialect::Demo;

/// The two snippets of the manual: what is open, and its overlay.
fn snippets() -> [String; 2] {
    let page = fs::read_to_string("../../docs/overlays.md").unwrap();
    let snippets = page.split("\n```odsl\n").skip(1).map(|it| it.split_once("\n```\n").unwrap().0);
    Vec::from_iter(snippets.map(str::to_owned)).try_into().unwrap()
}

fn stamp(pot: &str, clay: &str, mark: &str) -> String {
    format!(
        r#"%p, %c = "test.two"() : () -> ({pot}, {clay})
        "demo.stamp"(%p, %c) <{{mark = "{mark}"}}> : ({pot}, {clay}) -> ()"#
    )
}

#[test]
fn what_is_open_checks_nothing_and_has_the_generic_form() {
    let [open, _] = snippets();
    let demo = Demo::new(&open);
    assert!(demo.round_trip(&stamp("!demo.pot<any text>", "i8", "")).contains("\"demo.stamp\"("));
    assert!(demo.error(&stamp("i8", "f32", "m")).contains("operand `pot`"));
}

#[test]
fn what_is_supplied_holds_wherever_it_is_used() {
    let demo = Demo::new(&snippets().join("\n"));
    let printed = demo.round_trip(&stamp("!demo.pot<3 cm>", "f32", "m"));
    assert!(printed.ends_with("demo.stamp @m %2#0, %2#1 : !demo.pot<3 cm>, f32"), "{printed}");
    assert!(demo.error(&stamp("!demo.pot<3 cm>", "i8", "m")).contains("operand `clay`"));
    assert!(demo.error(&stamp("!demo.pot<0 cm>", "f32", "m")).contains("size > 0"));
    assert!(demo.error(&stamp("!demo.pot<3 cm>", "f32", "")).ends_with("needs a mark"));
}

#[test]
fn an_entry_that_does_not_fit_is_blamed() {
    let [open, _] = snippets();
    let overlay = "dialect demo;\nsupply fn isDry(clay: type, hours: int) -> bool = hours > 0;";
    let compiler = odsl_build::Compiler::new()
        .source("imported.odsl", format!("dialect demo;\n{open}"))
        .source("overlay.odsl", overlay);
    let report = compiler.check().unwrap_err().to_string();
    let start = "error[arguments]: `isDry` does not fit its use\n  --> overlay.odsl:2:11";
    assert!(report.starts_with(start), "{report}");
}

#[test]
fn an_op_with_a_hyphen_can_be_extended() {
    let demo = Demo::new(
        r#"op "two-words" { attr size: i64; }
        extend "demo.two-words" { require size > 0 else "is empty"; }"#,
    );
    assert!(demo.error(r#""demo.two-words"() <{size = 0}> : () -> ()"#).ends_with("is empty"));
}

#[test]
fn a_spelling_is_read_as_what_it_means() {
    let demo = Demo::new(
        r#"attribute dozens: Spelling {
            param count: i64;
            syntax "<" $count ">";
            fn meant() -> attr = int_attr(count * 12, i64);
        }"#,
    );
    let printed = demo.round_trip(r#""test.op"() {eggs = #demo.dozens<2>} : () -> ()"#);
    assert!(printed.contains("{eggs = 24 : i64}"), "{printed}");
}
