//! Each `tests/fmt/NAME.odsl` must come out as `NAME.formatted`. `SNAPSHOTS=overwrite` refreshes those.

use std::fs;

use odsl_build::{files_in, format};
use snapbox::{Assert, Data};

#[test]
fn the_style_is_as_recorded() {
    let cases = files_in("tests/fmt").unwrap();
    assert!(!cases.is_empty());
    for case in cases {
        let formatted = format(&case, fs::read(&case).unwrap()).unwrap();
        let expected = Data::read_from(&case.with_extension("formatted"), None).raw();
        Assert::new().action_env("SNAPSHOTS").eq(formatted, expected);
    }
}

#[test]
fn only_the_line_ends_of_a_saved_form_are_kept() {
    let clean = "dialect a;\n\n/* b\n   c */\n/// Größe.\nop d {\n    hide \"e\\\n f\"; // g\n}\n";
    let crlf = clean.replace('\n', "\r\n");
    for (saved, expected) in [
        (format!("\u{feff}{clean}"), clean),
        (clean.replace("    hide ", "\thide\t"), clean),
        (clean.trim_end().to_owned(), clean),
        (clean.replace("{\n", "{\r\n"), clean),
        (format!("\u{feff}{}", crlf.replace("{\r\n", "{\n")), &crlf),
    ] {
        assert_eq!(format("a.odsl", &saved).unwrap(), expected, "{saved:?}");
    }
}

#[test]
fn text_that_does_not_parse_gives_its_errors() {
    let places = |text: &[u8]| {
        let report = format("a.odsl", text).unwrap_err();
        report.messages().map(|it| (it.code(), it.place().line)).collect::<Vec<_>>()
    };
    assert_eq!(places(b"dialect a;\nop b: ;\nop c;\nconst D;"), [("syntax", 2), ("syntax", 4)]);
    assert_eq!(places(b"dialect a;\n// \xff"), [("encoding", 2)]);
    assert_eq!(places(b""), [("syntax", 1)]);
}
