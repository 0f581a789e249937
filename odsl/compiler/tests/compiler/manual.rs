//! The language reference says only what is true.

use std::fs;

use crate::dialect::Demo;

#[test]
fn the_snippets_of_the_reference_make_a_dialect() {
    let page = fs::read_to_string("../../docs/language.md").unwrap();
    let snippets: Vec<_> = page
        .split("\n```odsl\n")
        .skip(1)
        .map(|rest| rest.split_once("\n```\n").unwrap().0)
        .collect();
    assert!(snippets.len() >= 10);
    let demo = Demo::new(&snippets.join("\n"));
    assert_eq!(demo.round_trip("%r = demo.muli %a, %b : i32"), "%2 = demo.muli %a, %b : i32");
}
