//! Completion, mostly in text that does not parse.

use serde_json::json;

use super::Client;

const BASE: &str = r#"library base;
enum Mode { up, down }
constraint Small = i8;
syntax Pair(a: int, b: int) = $a "," $b;
class Binary { operand lhs: Small; operand rhs: Small; fn cost() -> int = 1; }
"#;

const BEFORE: &str = "dialect toy;\nimport base;\ntype box { param size: i64; }\n";

const AFTER: &str = "\nop last { result later: i8; }\nconstraint Late = i1;\n";

/// Each case is text with a cursor, what must be offered, and what must not.
#[test]
fn what_is_offered_fits_the_place() {
    let mut client = Client::new(&[("base.odsl", BASE), ("extra/a.odsl", "library extra;")]);
    for (typed, wanted, unwanted) in [
        ("op a { operand x: ¦", "Integer Late i32 base vector", "Small later operand"),
        ("op a {\n    operand x: Int¦\n    operand y: i8;\n}", "Integer y", "later"),
        ("op a { operand x: vector<4 x ¦ }", "Float", "later"),
        ("op a { operand x: base.¦ }", "Small Mode", "Integer Pair"),
        ("op a { operand x: !¦ }", "box toy", "last Integer"),
        ("op a: ¦", "Pure Within base", "Integer Late"),
        ("op a: Pure, base.B¦ {}", "Binary", "Small"),
        ("op a: base.Binary {\n    attr n: i64;\n    syntax $¦\n}", "lhs rhs n", "later cost Pure"),
        ("op a: base.Binary {\n    syntax $lhs \":\" type($r¦\n", "rhs", "later"),
        ("op a: base.Binary {\n    syntax type($¦)\n}", "lhs", "later"),
        ("op a: base.Binary { syntax oops $¦ }", "lhs", "later"),
        ("op a { operand xs: [i8]; syntax for x in $xs ($¦); }", "x xs", "later"),
        ("op a: base.Binary { syntax $lhs attr-d¦ }", "attr-dict $rhs qualified", "Integer"),
        ("op a { syntax base.¦ }", "Pair", "Small"),
        ("op a: base.Binary { require ¦ }", "lhs cost rank Integer", "later syntax"),
        ("op a: base.Binary { require false else \"got {¦\n}", "lhs", "later"),
        ("op a: base.Binary { require false else \"got {l¦}\"; }", "lhs", "later"),
        ("op a { attr m: base.Mode; require m == ¦ }", "up down", "later"),
        ("op a { require base.Mode.¦ }", "up down", "Small"),
        ("op a { require (parent(self) as toy.last).¦ }", "later", "Integer"),
        ("op a { require parent(self) is toy.¦ }", "last a", "box"),
        ("op a { oper¦ }", "operand syntax require", "modifier class"),
        ("instruction a { ¦ }", "bits modifier", "infer"),
        (
            "fn f(count: int) -> int {\n    let twice = 2 * count;\n    tw¦",
            "twice count let",
            "later",
        ),
        ("fn f(items: [int]) -> bool = all(it¦ for item in items);", "item items", "later"),
        ("fn f(x: ¦", "int value base", "Integer"),
        ("cl¦", "class op import", "Integer require"),
        ("import ¦", "extra arith", "toy prelude Integer"),
        ("op a { require 1 !¦ }", "", "Integer"),
        ("// Int¦", "", "Integer"),
        ("op a { require false else \"Int¦\"; }", "", "Integer"),
        ("op Int¦ {}", "", "Integer"),
    ] {
        client.set("toy.odsl", &[BEFORE, &typed.replace('¦', ""), AFTER].concat());
        let items =
            client.ask("completion", "toy.odsl", &[BEFORE, typed].concat(), json!({})).unwrap();
        let labels: Vec<_> = items.as_array().unwrap().iter().map(|it| &it["label"]).collect();
        let is_offered = |word: &str| labels.iter().any(|label| *label == word);
        assert!(wanted.split_whitespace().all(is_offered), "{typed}: {labels:?}");
        assert!(!unwanted.split_whitespace().any(is_offered), "{typed}: {labels:?}");
    }
}

#[test]
fn a_choice_replaces_what_was_typed_and_has_its_docs() {
    let mut client = Client::new(&[]);
    let text = "dialect toy;\nop a {\n    /// The input.\n    operand input: i8;\n    syntax $in attr-d\n}";
    client.set("toy.odsl", text);
    for (cursor, label) in [("$in¦", "input"), ("attr-d¦", "attr-dict")] {
        let items = client.ask("completion", "toy.odsl", cursor, json!({})).unwrap();
        let item = items.as_array().unwrap().iter().find(|it| it["label"] == label).unwrap();
        let replaced = client.show("toy.odsl", &item["textEdit"]["range"]);
        assert_eq!(replaced, format!("toy.odsl:5 `{}`", cursor.trim_matches(['$', '¦'])));
        if label == "input" {
            assert_eq!(
                [&item["detail"], &item["documentation"]["value"]],
                ["operand input: i8", "The input."]
            );
        }
    }
}
