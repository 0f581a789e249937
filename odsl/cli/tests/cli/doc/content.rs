//! What pages say of builders, and where their links lead.

use odsl_build::{Compiler, DocFormat};
use snapbox::{assert_data_eq, str};

use super::{MACHINE, SHIPPED, between, pages};

/// The blocks of Rust on a page of Markdown.
fn examples(page: &str) -> String {
    let blocks: Vec<_> = between(page, "```rust\n  ", "\n  ```").collect();
    blocks.join("\n\n").replace("\n  ", "\n")
}

#[test]
fn a_builder_is_shown_with_its_imports_its_types_and_its_end() {
    let source = "dialect shop;
        import arith;
        enum Result: i32 { good, bad }
        op sell {
            operand builder: Integer;
            operand items: [Any];
            attr outcome: Result;
            attr flags: #arith.fastmath;
            attr note?: str;
        }";
    let checked = Compiler::new().source("shop.odsl", source).check().unwrap();
    assert_data_eq!(
        examples(&pages(&checked, DocFormat::Markdown)["shop.md"]),
        str![[r#"
use odsl::prelude::*;
use odsl::{Builder, Value};
use crate::shop::{Result, SellOp};

fn example(
    builder: &mut Builder,
    builder_: Value,
    items: &[Value],
    outcome: Result,
    flags: ::odsl_dialects::arith::FastMathFlags,
    note: &str,
) -> ::odsl::Result<SellOp> {
    SellOp::builder(builder_, items, outcome, flags)
        .note(note) // optional
        .insert(builder) // or `.build(ir, location)`, in no block
}
"#]]
    );
}

#[test]
fn a_shipped_op_is_imported_from_its_crate() {
    let site = pages(&SHIPPED, DocFormat::Markdown);
    assert!(examples(&site["arith.md"]).contains("use odsl_dialects::arith::ConstantOp;"));
    assert!(examples(&site["math.md"]).contains(": odsl_dialects::arith::FastMathFlags,"));
}

#[test]
fn names_inside_code_link_to_their_definitions() {
    let source = r#"dialect d;
        const LIMIT = 4;
        op o {
            operand x: vector<4 x IntegerOf(8)>;
            attr note: str;
            require element(x) is IntegerOf(8);
            require note != "LIMIT";
            table element(x) => dim(x, 0) { IntegerOf(8) => 1..LIMIT; }
        }"#;
    let checked = Compiler::new().source("d.odsl", source).check().unwrap();
    let html = &pages(&checked, DocFormat::Html)["d.html"];
    let link = "<a href=\"d.html#constraint-integerof\"><code>IntegerOf</code></a>";
    for piece in [
        format!("<code>vector&lt;4 x {link}(8)&gt;</code>"),
        format!("<code>element(x) is {link}(8)</code>"),
        format!("<td><code>{link}(8)</code></td>"),
        "1..<a href=\"d.html#constant-limit\">".to_owned(),
        "<code>note != &quot;LIMIT&quot;</code>".to_owned(),
    ] {
        assert!(html.contains(&piece), "{piece} in {html}");
    }
    let markdown = "`vector<4 x` [`IntegerOf`](d.md#constraint-integerof)`(8)>`";
    assert!(pages(&checked, DocFormat::Markdown)["d.md"].contains(markdown));
    let rst = "``vector<4 x`` :ref:`IntegerOf <d.constraint-integerof>`\\ ``(8)>``";
    assert!(pages(&checked, DocFormat::Rst)["d.rst"].contains(rst));
}

#[test]
fn the_library_of_an_instruction_set_is_reached_through_the_set() {
    let checked = Compiler::new().path(MACHINE).check().unwrap();
    for (format, end) in [(DocFormat::Html, "html"), (DocFormat::Markdown, "md")] {
        let site = pages(&checked, format);
        let leads =
            |from: &str, to: &str| site[&format!("{from}.{end}")].contains(&format!("{to}.{end}"));
        assert!(leads("index", "wide") && !leads("index", "machine"), "{format:?}");
        assert!(leads("wide", "machine") && leads("machine", "wide"), "{format:?}");
    }
}

#[test]
fn a_constraint_that_only_a_field_names_is_explained() {
    let source = "dialect d;
        constraint Bytes = vector<4 x IntegerOf(8)>;
        op o { operand x: Bytes; }";
    let checked = Compiler::new().source("d.odsl", source).check().unwrap();
    let page = &pages(&checked, DocFormat::Markdown)["d.md"];
    assert!(page.contains("| `vector<4 x` [`IntegerOf`](d.md#constraint-integerof)`(8)>` |"));
    assert!(page.contains("See: [`Bytes`](d.md#constraint-bytes)"));
}
