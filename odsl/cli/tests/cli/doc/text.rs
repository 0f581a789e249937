//! What users write comes out as they meant it, in every format.

use odsl_build::{Checked, Compiler, DocFormat};
use pulldown_cmark::{Event, Tag};

use super::{FORMATS, between, markdown, pages, shown, through_sphinx};

/// Each is a paragraph of which some reader of Markdown or reStructuredText would make a link, a
/// list or nothing.
const LOOKALIKES: &[&str] = &[
    "See [x](javascript:alert(1)).",
    "<javascript:alert(2)> and data:text/html,x",
    "https://example.com/bare, www.example.com and who@example.com",
    "[0]: batch",
    "[y]: javascript:alert(3)",
    "'single' quotes",
];

fn op_with_comment(comment: &str) -> Checked {
    let comment: String = comment.lines().map(|line| format!("/// {line}\n")).collect();
    let op = r#"op o { operand x: Integer; syntax $x attr-dict ":" type($x); }"#;
    Compiler::new().source("d.odsl", format!("dialect d;\n{comment}{op}")).check().unwrap()
}

#[track_caller]
fn assert_only_text(html: &str) {
    let text = shown(html).replace("&#64;", "@");
    for lookalike in LOOKALIKES {
        assert!(text.contains(lookalike), "{lookalike} in {text}");
    }
    for address in between(html, " href=\"", "\"") {
        let is_users =
            ["javascript:", "data:", "mailto:", "example"].map(|it| address.contains(it));
        assert!(!is_users.contains(&true), "{address}");
    }
}

#[test]
fn what_only_looks_like_a_link_stays_text() {
    let checked = op_with_comment(&LOOKALIKES.join("\n\n"));
    assert_only_text(&pages(&checked, DocFormat::Html)["d.html"]);

    let page = &pages(&checked, DocFormat::Markdown)["d.md"];
    let mut text = String::new();
    for event in markdown(page) {
        match event {
            Event::Text(piece) => text += &piece,
            Event::Start(Tag::Link { dest_url, .. }) => assert!(dest_url.starts_with("d.md")),
            _ => {}
        }
    }
    LOOKALIKES.iter().for_each(|it| assert!(text.contains(it), "{it} in {text}"));
    assert!(!page.contains("https://") && !page.contains("www."), "GitHub would link these");

    if let Some(html) = through_sphinx(&checked, "d.html") {
        assert_only_text(&html);
    }
}

#[test]
fn an_expected_error_may_quote_code() {
    let example = "```mlir error=\"operand `x`\"\nd.o %x : f32\n```";
    let checked = op_with_comment(&format!("First.\n{example}\n\nThen *this*."));
    let expected = [
        ("d.md", ["*Rejected:* `` operand `x` ``", "```mlir\nd.o %x : f32\n```", "Then *this*."]),
        ("d.rst", [":literal:`operand \\`x\\``", "text\n\n   d.o %x : f32\n", "Then *this*."]),
        ("d.html", ["<code>operand `x`</code>", "f32</span></code></pre>", "Then <em>this</em>."]),
    ];
    for (format, (name, pieces)) in FORMATS.into_iter().zip(expected) {
        let page = &pages(&checked, format)[name];
        pieces.iter().for_each(|piece| assert!(page.contains(piece), "{piece} in {page}"));
        assert!(!page.contains("error="), "{page}");
    }
}
