//! The definitions in the README and the language reference work.

use std::fs;

use crate::dialect::Demo;

#[test]
fn the_snippets_of_the_reference_make_a_dialect() {
    let pages =
        ["language", "constraints", "expressions", "syntax", "types", "classes", "building"];
    let page =
        pages.map(|name| fs::read_to_string(format!("../../docs/{name}.md")).unwrap()).concat();
    let snippets: Vec<_> = page
        .split("\n```odsl\n")
        .skip(1)
        .map(|rest| rest.split_once("\n```\n").unwrap().0)
        .collect();
    assert!(snippets.len() >= 10);
    let with_examples =
        page.split("\n````odsl\n").skip(1).map(|rest| rest.split_once("\n````\n").unwrap().0);
    let demo = Demo::new(&Vec::from_iter(snippets.into_iter().chain(with_examples)).join("\n"));
    assert_eq!(demo.round_trip("%r = demo.muli %a, %b : i32"), "%2 = demo.muli %a, %b : i32");
}

/// Checks the snippets of a page as one dialect, and says which of its rules were tried.
fn coverage_of(page: &str) -> String {
    let page = fs::read_to_string(format!("../../docs/{page}")).unwrap();
    let snippets = |fence: &'static str| {
        let ending = format!("\n{fence}\n");
        Vec::from_iter(
            page.split(&format!("\n{fence}odsl\n"))
                .skip(1)
                .map(|it| it.split_once(&ending).unwrap().0),
        )
        .join("\n")
    };
    let text = format!("dialect demo;\n{}\n{}", snippets("```"), snippets("````"));
    let compiler = odsl_build::Compiler::new().source("demo.odsl", text).deny_warnings(true);
    compiler.check().unwrap_or_else(|report| panic!("{report}")).coverage().to_string()
}

#[test]
fn the_snippets_on_passes_make_a_dialect() {
    assert_eq!(
        coverage_of("lowering.md"),
        "rules tried on values: 1 of 4\nnot tried, since their pass converts types: demo.branch, demo.conjunction, demo.literal\n"
    );
}

#[test]
fn the_snippets_on_bytecode_make_a_dialect() {
    assert_eq!(coverage_of("bytecode.md"), "rules tried on values: 0 of 0\n");
}

#[test]
fn the_snippets_on_rules_make_a_dialect() {
    assert_eq!(
        coverage_of("rules.md"),
        "rules tried on values: 5 of 7\nnot tried, since an op on the left has no meaning: demo.invariant, demo.taken\n"
    );
}

#[test]
fn the_rule_in_the_readme_is_refused_as_it_shows() {
    let page = fs::read_to_string("../../README.md").unwrap();
    let block = |start, end| page.split_once(start).unwrap().1.split_once(end).unwrap().0;
    let text = format!("{}\n\n{}\n", block("````odsl\n", "\n````"), block("\n```odsl\n", "\n```"));
    let report = odsl_build::Compiler::new().source("demo.odsl", text).check().unwrap_err();
    assert_eq!(report.to_string().trim_end(), block("$ odslc check demo.odsl\n", "\n```"));
}

#[test]
fn the_definition_in_the_readme_infers_its_result() {
    let page = fs::read_to_string("../../README.md").unwrap();
    let (_, rest) = page.split_once("````odsl\ndialect demo;").unwrap();
    let demo = Demo::new(rest.split_once("````").unwrap().0);
    let text = r#"%a, %b = "test.two"() : () -> (tensor<2x3xf32>, tensor<3x4xf32>)
        %c = demo.matmul %a, %b : tensor<2x3xf32>, tensor<3x4xf32>"#;
    assert!(demo.print(text, true).unwrap().contains("-> tensor<2x4xf32>"));
}

#[test]
fn the_snippets_on_instruction_sets_make_one() {
    let page = fs::read_to_string("../../docs/instruction-sets.md").unwrap();
    let snippets = page.split("\n```odsl\n").skip(1).map(|it| it.split_once("\n```\n").unwrap().0);
    let text = snippets.collect::<Vec<_>>().join("\n");
    assert!(text.contains("instruction "));
    let compiler = odsl_build::Compiler::new().source("tiny.odsl", text).deny_warnings(true);
    compiler.check().unwrap_or_else(|report| panic!("{report}"));
}
