//! Semantic tokens.

use serde_json::{Value, json};

use super::client::Client;

/// The tokens of `text`, each as `text type.modifier`. With `range`, only those are asked for.
fn tokens_in(text: &str, encoding: &str, range: Option<Value>) -> Vec<String> {
    let mut client = Client::spawn(&[], &[]);
    let result = client.initialize(json!({ "general": { "positionEncodings": [encoding] } }));
    let legend = &result["capabilities"]["semanticTokensProvider"]["legend"];
    client.set("toy.odsl", text);
    let method = if range.is_some() { "semanticTokens/range" } else { "semanticTokens/full" };
    let answer = client.ask(method, "toy.odsl", "¦", json!({ "range": range })).unwrap();
    let data: Vec<usize> = serde_json::from_value(answer["data"].clone()).unwrap();

    let (mut line, mut column) = (0, 0);
    let show = |&[down, right, length, class, modifiers]: &[usize; 5]| {
        (line, column) = (line + down, if down == 0 { column + right } else { right });
        let [start, end] =
            [column, column + length].map(|it| json!({ "line": line, "character": it }));
        let bytes = client.bytes(text, &json!({ "start": start, "end": end }));
        let set = legend["tokenModifiers"].as_array().unwrap().iter().enumerate();
        let set = set.filter(|(bit, _)| modifiers >> bit & 1 == 1).map(|(_, name)| name);
        let names = [&legend["tokenTypes"][class]].into_iter().chain(set);
        let names: Vec<_> = names.map(|it| it.as_str().unwrap()).collect();
        format!("{} {}", &text[bytes], names.join("."))
    };
    data.as_chunks().0.iter().map(show).collect()
}

fn tokens(text: &str) -> Vec<String> {
    tokens_in(text, "utf-16", None)
}

/// The text of the tokens that are of `class`.
fn of_class(text: &str, class: &str) -> String {
    let tokens = tokens(text);
    let texts = tokens.iter().filter_map(|it| it.strip_suffix(class)?.strip_suffix(' '));
    texts.collect::<Vec<_>>().join(" ")
}

#[test]
fn names_are_coloured_by_what_they_mean() {
    let text = r#"dialect toy;
        const N = 2;
        enum Mode: i8 { up }
        /// Unlike toy.neg.
        op neg: Pure {
            operand x: vector<4xf32>; // why
            attr mode: Mode = up;
            require rank(x) < N else "{x} is big";
            syntax $x attr-dict;
        }"#;
    let expected = r#"dialect keyword | toy namespace.declaration
        const keyword | N variable.declaration.readonly | = operator | 2 number
        enum keyword | Mode enum.declaration | i8 type.defaultLibrary | up enumMember.declaration
        /// Unlike toy.neg. comment.documentation
        op keyword | neg struct.declaration | Pure interface.defaultLibrary
        operand keyword | x property.declaration | vector keyword | < operator | 4 number
        f32 type.defaultLibrary | > operator | // why comment
        attr keyword | mode property.declaration | Mode enum | = operator | up enumMember
        require keyword | rank function.defaultLibrary | x property | < operator
        N variable.readonly | else keyword | "{ string | x property | } is big" string
        syntax keyword | $ operator | x property | attr-dict keyword"#;
    assert_eq!(tokens(text), Vec::from_iter(expected.split(['|', '\n']).map(str::trim)));
}

#[test]
fn a_keyword_is_one_only_in_its_place() {
    let body = "op table { operand result: i8; attr in?: i64; attr name: i64;
        require name > 0 and self.name in 1..name; syntax $result $in attr-dict-with-keyword; }
        fn pass(rule: int, at: int) -> int = rule + at;
        interface Sized for type { }
        for name in [1] { }";
    let expected = "op operand attr attr require and self in syntax attr-dict-with-keyword fn \
        interface for type for in";
    assert_eq!(of_class(&format!("dialect op; {body}"), "keyword"), format!("dialect {expected}"));
    // Without a header there is no tree.
    assert_eq!(of_class(body, "keyword"), expected);
}

#[test]
fn text_that_does_not_parse_has_colours() {
    let text =
        "dialect toy;\nop a {\n operand x: Integer;\n require 1.5e-3 0x1F 2x8xi8 1..3 \"open\n";
    assert_eq!(of_class(text, "number"), "1.5e-3 0x1F 2 8 1 3");
    assert_eq!(of_class(text, "string"), "\"open");
    assert_eq!(of_class(text, "keyword"), "dialect op operand require");
    assert_eq!(of_class(text, "type.defaultLibrary"), "Integer");
}

#[test]
fn tokens_stay_on_their_lines_in_any_encoding_and_any_file() {
    let text = "/* 🦀\n\n é */ library a; const B = \"語\\\n🦀\"; // é\n";
    let expected = [
        "/* 🦀 comment",
        " é */ comment",
        "library keyword",
        "a namespace.declaration",
        "const keyword",
        "B variable.declaration.readonly",
        "= operator",
        "\"語\\ string",
        "🦀\" string",
        "// é comment",
    ];
    for encoding in ["utf-8", "utf-16"] {
        for text in [text.to_owned(), format!("\u{feff}{}", text.replace('\n', "\r\n"))] {
            assert_eq!(tokens_in(&text, encoding, None), expected);
        }
    }
}

#[test]
fn a_range_gets_the_tokens_that_touch_it() {
    let [start, end] = [(1, 2), (2, 0)].map(|it| json!({ "line": it.0, "character": it.1 }));
    let range = json!({ "start": start, "end": end });
    let found = tokens_in("library a;\nfeature F;\nfeature G;", "utf-16", Some(range));
    assert_eq!(found, ["feature keyword", "F variable.declaration.readonly"]);
}
