//! `odslc doc`, and the doc comments of generated Rust.

mod assets;
mod content;
mod text;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use odsl_build::{Checked, Compiler, DocFormat};
use pulldown_cmark::{Event, Options, Parser, Tag};
use snapbox::{assert_data_eq, file};

use crate::{TOY, folder_with, odslc};

const FORMATS: [DocFormat; 3] = [DocFormat::Markdown, DocFormat::Rst, DocFormat::Html];

const MACHINE: &str = "tests/cli/doc/machine.odsl";

/// Each is a paragraph that means nothing in Markdown, and something in another format.
const HOSTILE: &[&str] = &[
    "<script>alert(1)</script> and tensor<4xf32> & <b>",
    "a | b |c| d",
    "one ` backtick",
    "{{ x }} {% if %} {# y #}",
    "*/ closes and /*this*/ is 2*x*y",
    "a[i](j), [k] and [1]_ or name_ and _x",
    ".. note:: ends in::",
    ":field: --flag \"quoted\" a...b",
    "iv. is no list",
];

static SHIPPED: LazyLock<Checked> =
    LazyLock::new(|| Compiler::new().path("../../defs").check_examples(false).check().unwrap());

/// Has the hostile text in every kind of doc comment, and names that want the same page or anchor.
static AWKWARD: LazyLock<Checked> = LazyLock::new(|| {
    let mut docs: String = HOSTILE.iter().map(|text| format!("/// {text}\n///\n")).collect();
    docs += "/// ```\n/// panic!()\n/// ```\n///\n///     indented!()\n///\n";
    docs += "/// # Title\n/// - `` a`|b `` [x](javascript:y) <https://example.com/a_>\n///   > 3. deep\n";
    let text = include_str!("doc/awkward.odsl").replace("/// DOCS\n", &docs);
    Compiler::new().source("awkward.odsl", text).path(MACHINE).check().unwrap()
});

fn pages(checked: &Checked, format: DocFormat) -> BTreeMap<String, String> {
    let generated = checked.document(format, None).unwrap();
    generated.files().map(|(name, text)| (name.to_owned(), text.to_owned())).collect()
}

/// Each piece of `text` that lies between `open` and `close`.
fn between<'a>(text: &'a str, open: &'a str, close: &'a str) -> impl Iterator<Item = &'a str> {
    text.split(open).skip(1).filter_map(move |rest| Some(rest.split_once(close)?.0))
}

fn markdown(text: &str) -> Parser<'_> {
    Parser::new_ext(text, Options::ENABLE_TABLES)
}

/// What a file can be reached by, and what it links to.
fn places_and_links(name: &str, text: &str) -> (Vec<String>, Vec<String>) {
    let mut places = vec![name.to_owned()];
    places.extend(between(text, " id=\"", "\"").map(|id| format!("{name}#{id}")));
    places.extend(between(text, "\n.. _", ":\n").map(str::to_owned));
    let target = |role: &str| role.rsplit_once('<').unwrap().1.to_owned();
    let links: Vec<String> = match name.rsplit('.').next().unwrap() {
        "md" => (markdown(text).filter_map(|event| match event {
            Event::Start(Tag::Link { dest_url, .. }) => Some(dest_url.into_string()),
            _ => None,
        }))
        .collect(),
        "rst" => (between(text, ":doc:`", ">`").map(|role| target(role) + ".rst"))
            .chain(between(text, ":ref:`", ">`").map(target))
            .collect(),
        "html" => {
            let links = between(text, " href=\"", "\"").chain(between(text, " src=\"", "\""));
            links
                .map(|it| if it.starts_with('#') { format!("{name}{it}") } else { it.into() })
                .collect()
        }
        _ if name == "search-index.js" => text
            .lines()
            .filter_map(|entry| entry.split("\", \"").nth(2))
            .map(str::to_owned)
            .collect(),
        _ => Vec::new(),
    };
    (places, links)
}

#[test]
fn no_link_is_broken() {
    for (checked, format) in
        [&*SHIPPED, &*AWKWARD].into_iter().flat_map(|it| FORMATS.map(|f| (it, f)))
    {
        let (mut places, mut links) = (BTreeSet::new(), BTreeSet::new());
        for (name, text) in pages(checked, format) {
            let (own, targets) = places_and_links(&name, &text);
            own.into_iter().for_each(|it| assert!(places.insert(it.clone()), "two of {it}"));
            links.extend(targets.into_iter().filter(|link| !link.starts_with("https://")));
        }
        assert!(links.len() >= 5, "{format:?}");
        assert_eq!(links.difference(&places).collect::<Vec<_>>(), [""; 0], "{format:?}");
    }
}

#[test]
fn pages_are_as_recorded() {
    let checked = Compiler::new().path("tests/cli/doc/sample.odsl").check().unwrap();
    assert_data_eq!(
        &pages(&checked, DocFormat::Markdown)["sample.md"],
        file!["doc/sample.md"].raw()
    );
}

#[test]
fn an_instruction_set_is_listed_in_aligned_columns() {
    let checked = Compiler::new().path(MACHINE).check().unwrap();
    let rst = pages(&checked, DocFormat::Rst);
    assert!(rst.contains_key("base.rst") && !rst.contains_key("wide2.rst"));

    let mut listing = rst["wide.rst"].replace("**", "").replace("\\ ", "").replace('`', "");
    for target in between(&rst["wide.rst"], " <", ">") {
        listing = listing.replace(&format!(" <{target}>"), "");
    }
    assert_data_eq!(listing.replace(":ref:", ""), file!["doc/wide.txt"].raw());
    let markdown = pages(&checked, DocFormat::Markdown);
    let details = [&*markdown["wide-instructions.md"], &markdown["wide-operands.md"]].concat();
    assert_data_eq!(details, file!["doc/wide.md"].raw());
}

#[test]
fn a_diagram_shows_what_the_instructions_of_an_encoding_share() {
    let site = pages(&Compiler::new().path(MACHINE).check().unwrap(), DocFormat::Html);
    let labels = between(&site["wide.html"], "<div class=\"field", "</div>");
    let labels: Vec<_> = labels.map(|html| shown(&html.replace("<b>", "<b>="))).collect();
    let alu = ["saturate", "shift", "src", "rd", "opcode"];
    let low_word =
        ["offset[5]", "base", "offset[4:1]", "value", "gap=1000000000000001", "opcode=11111"];
    assert_eq!(labels, [&alu[..], &low_word, &["reserved=000000", "offset[7:6]"]].concat());
}

/// Asserts that `text` has each hostile paragraph `count` times or more.
#[track_caller]
fn assert_intact(text: &str, count: usize) {
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    for hostile in HOSTILE {
        assert!(text.matches(hostile).count() >= count, "{hostile} in {text}");
    }
}

/// The text that a browser would show of `html`.
fn shown(html: &str) -> String {
    let text: String = html.split('<').filter_map(|it| Some(it.split_once('>')?.1)).collect();
    let entities = [("&lt;", "<"), ("&gt;", ">"), ("&quot;", "\""), ("&amp;", "&")];
    entities.iter().fold(text, |text, (entity, c)| text.replace(entity, c))
}

fn comment_count() -> usize {
    include_str!("doc/awkward.odsl").matches("/// DOCS\n").count()
}

#[test]
fn descriptions_stay_text_in_markdown_and_html() {
    let mut text = String::new();
    for event in markdown(&pages(&AWKWARD, DocFormat::Markdown)["index-dialect.md"]) {
        match event {
            Event::Text(piece) => text += &piece,
            Event::Html(html) | Event::InlineHtml(html) => {
                assert!(["<!--", "<a id=", "</a>"].iter().any(|it| html.starts_with(it)), "{html}");
            }
            _ => {}
        }
    }
    assert_intact(&text, comment_count());

    let site = pages(&AWKWARD, DocFormat::Html);
    assert_intact(&shown(&site["index-dialect.html"]), comment_count());
    assert!(
        site.values().all(|text| !text.contains("<script>") && !text.contains("\"javascript:"))
    );
}

/// The HTML that Sphinx makes of a page, if it is installed.
fn through_sphinx(checked: &Checked, page: &str) -> Option<String> {
    if !crate::has("sphinx-build") {
        return None;
    }
    let folder = tempfile::tempdir().unwrap();
    checked.document(DocFormat::Rst, None).unwrap().write(&folder).unwrap();
    let sphinx = snapbox::cmd::Command::new("sphinx-build").current_dir(&folder);
    sphinx.args(["-W", "-C", "-q", ".", "out"]).assert().success();
    Some(fs::read_to_string(folder.path().join("out").join(page)).unwrap())
}

#[test]
fn descriptions_stay_text_in_sphinx() {
    if let Some(html) = through_sphinx(&AWKWARD, "index-dialect.html") {
        assert_intact(&shown(&html), comment_count());
    }
}

#[test]
fn the_site_works_in_a_browser() {
    if ["node", "chromium", "chromedriver"].into_iter().any(|it| !crate::has(it)) {
        return;
    }
    let dialects =
        Compiler::new().path("tests/cli/doc/sample.odsl").path("tests/cli/doc/browser/crowd.odsl");
    let site = dialects.path(MACHINE).check().unwrap().document(DocFormat::Html, None).unwrap();
    let folder = tempfile::tempdir().unwrap();
    site.write(&folder).unwrap();
    let node = snapbox::cmd::Command::new("node").env("ODSL_SITE", folder.path());
    node.args(["--test", "tests/cli/doc/browser/site.test.mjs"]).assert().success();
}

#[test]
fn descriptions_stay_text_in_rustdoc() {
    // The comments move to an empty function each, so that rustdoc needs no other crate.
    let generated = AWKWARD.generate().unwrap();
    let (mut library, mut comment, mut count) = (String::new(), String::new(), 0);
    for line in generated.files().flat_map(|(_, text)| text.lines()).map(str::trim_start) {
        if let Some(text) = line.strip_prefix("///").or(line.strip_prefix("//!")) {
            comment += &format!("///{text}\n");
        } else if let Some(text) =
            Some(std::mem::take(&mut comment)).filter(|it| it.contains("alert"))
        {
            count += 1;
            library += &format!("{text}pub fn f{count}() {{}}\n");
        }
    }
    assert!(count >= comment_count() - 1, "every comment but the trait's is in the Rust");

    let folder = folder_with(&[("lib.rs", &library)]);
    let rustdoc = |args: &[&str]| {
        let command = snapbox::cmd::Command::new("rustdoc").current_dir(&folder);
        let output = command.arg("lib.rs").args(args).assert().success();
        String::from_utf8_lossy(&output.get_output().stdout).into_owned()
    };
    assert!(rustdoc(&["--test"]).contains("running 0 tests"));
    rustdoc(&["-D", "warnings"]);
    for number in 1..=count {
        let page = folder.path().join(format!("doc/lib/fn.f{number}.html"));
        // Rustdoc always sets dashes, quotes and ellipses as a printer would.
        let text = shown(&fs::read_to_string(page).unwrap()).replace(['“', '”'], "\"");
        assert_intact(&text.replace('–', "--").replace('…', "..."), 1);
    }
}

#[test]
fn a_template_replaces_or_extends_the_built_in_one() {
    let folder = folder_with(&[
        ("toy.odsl", TOY),
        (
            "own/definition.md",
            "\n\n{{ item | link }} takes {{ item.operands[0].constraint | inline }}",
        ),
        (
            "own/layout.html",
            "{% extends 'default:layout.html' %}{% block home %}Toys{% endblock %}",
        ),
    ]);
    let read = |name| fs::read_to_string(folder.path().join("out").join(name)).unwrap();
    odslc(&folder, "doc toy.odsl -o out --format md --templates own").assert().success();
    odslc(&folder, "doc toy.odsl -o out --format html --templates own").assert().success();
    assert!(read("toy.md").contains("\n\n[`toy.negate`](toy.md#op-negate) takes an integer\n"));
    assert!(read("toy.html").contains("href=\"index.html\">Toys</a>"));
}

#[test]
fn a_mistake_in_a_template_is_located_and_nothing_is_written() {
    let mistakes = [
        "{% if %}",
        "{{ dialect.no_such_field }}",
        "{{ dialect.name | no_such_filter }}",
        "{{ dialect.ops | code }}",
        "{{ 1 | link }}",
        "{{ <no_such_component /> }}",
        "{% include 'absent.md' %}",
        "{% include 'dialect.md' %}",
        "{% extends 'absent.md' %}",
        "{% extends 'dialect.md' %}",
        "{% component again() %}{{ <again /> }}{% endcomponent %}{{ <again /> }}",
    ];
    for mistake in mistakes {
        let template = format!("{{# A comment. #}}\n\n{mistake}\n");
        let folder = folder_with(&[("toy.odsl", TOY), ("own/dialect.md", &template)]);
        let run = odslc(&folder, "doc toy.odsl -o out --templates own").assert().code(1);
        let message = String::from_utf8_lossy(&run.get_output().stderr).into_owned();
        let place = format!("--> {}:3", Path::new("own").join("dialect.md").display());
        assert!(message.contains(&place), "{mistake}: {message}");
        assert!(!folder.path().join("out").exists());
    }
}

#[test]
fn templates_that_replace_nothing_are_refused() {
    let folder = folder_with(&[("toy.odsl", TOY), ("own/dialects.md", "")]);
    let run = odslc(&folder, "doc toy.odsl -o out --templates own").assert().code(1);
    run.stderr_eq("error: nothing in `own` replaces a template\nhelp: [..] dialect.md, [..]\n");
}

#[test]
fn only_pages_of_the_same_format_that_odsl_wrote_are_removed() {
    let other = TOY.replace("toy", "other");
    let folder =
        folder_with(&[("toy.odsl", TOY), ("other.odsl", &other), ("out/notes.md", "Mine")]);
    for call in ["toy.odsl --format md", "toy.odsl --format rst", "other.odsl --format md"] {
        odslc(&folder, &format!("doc -o out {call}")).assert().success();
    }
    let entries = fs::read_dir(folder.path().join("out")).unwrap();
    let names: BTreeSet<_> =
        entries.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
    assert_eq!(Vec::from_iter(names), ["index.md", "index.rst", "notes.md", "other.md", "toy.rst"]);
}
