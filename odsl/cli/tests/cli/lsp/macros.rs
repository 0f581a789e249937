//! `#[op]` and `#[dialect]` in Rust files.

use serde_json::{Value, json};

use super::NONE;
use super::client::Client;
use crate::TOY;

const LIB: &str = "src/lib.rs";
const SIZES: &str = "defs/sizes.odsl";

const RUST: &str = r#"use odsl::Value;

/// Scales é🦀.
#[odsl::op("demo.scale", Pure)]
#[import("defs/sizes.odsl")]
#[syntax($x attr-dict ":" type($x))]
pub struct ScaleOp {
    #[operand] /* é🦀 */ x: sizes::Byte,
    #[result(type(x))] y: Value,
}

#[odsl::dialect]
pub mod more {
    #[enumeration]
    pub enum Rounding { Nearest }

    #[op]
    #[require(is_odd(step))]
    pub struct RoundOp {
        #[attr] mode: Rounding,
        #[attr] step: i64,
    }

    #[hook]
    fn is_odd(_: &odsl::Context, n: i64) -> odsl::Result<bool> { Ok(n % 2 == 1) }
}
"#;

fn client() -> Client {
    let sizes = "library sizes;\n/// Eight bits.\nconstraint Byte = i8 | ui8;";
    Client::new(&[("Cargo.toml", ""), (LIB, RUST), (SIZES, sizes)])
}

#[test]
fn diagnostics_point_into_the_rust() {
    for text in [RUST.to_owned(), format!("\u{feff}{}", RUST.replace('\n', "\r\n"))] {
        let mut client = client();
        client.set(LIB, &text);
        assert_eq!(client.diagnostics(), NONE);
        for (old, new, expected) in [
            ("::Byte", "::Bite", "8 `sizes::Bite` unknown-name"),
            ("($x attr", "($z attr", "6 `z` unknown-name"),
            ("(step)", "(step step)", "18 `step` syntax"),
            ("#[attr] step", "step", "21 `step` rust"),
            ("defs/sizes", "defs/gone", "5 `\"defs/gone.odsl\"` unreadable"),
            (
                "/// Scales",
                "/// ```mlir\n/// demo.shrink\n/// ```\n///",
                "4 `demo.shrink` bad-example",
            ),
        ] {
            client.set(LIB, &text.replace(old, new));
            assert_eq!(client.diagnostics(), [format!("{LIB}:{expected}")]);
        }
    }
}

#[test]
fn a_macro_sees_the_unsaved_text_of_what_it_imports() {
    let mut client = client();
    client.open(LIB);
    client.open(SIZES);
    assert_eq!(client.diagnostics(), NONE);
    client.replace(SIZES, "Byte", "Octet");
    assert_eq!(client.diagnostics(), ["src/lib.rs:8 `sizes::Byte` unknown-name"]);
}

#[test]
fn names_lead_into_rust_and_out_of_it() {
    let mut client = client();
    assert_eq!(client.references(SIZES, "¦Byte"), ["src/lib.rs:8 `Byte`"]);
    assert_eq!(Vec::from_iter(client.rename(SIZES, "¦Byte", "Octet").unwrap().keys()), [SIZES]);

    client.open(LIB);
    assert_eq!(client.definitions(LIB, "::By¦te"), ["defs/sizes.odsl:3 `Byte`"]);
    assert_eq!(client.definitions(LIB, "($¦x attr"), ["src/lib.rs:8 `x`"]);
    assert_eq!(client.definitions(LIB, "mode: ¦Rounding"), ["src/lib.rs:15 `Rounding`"]);
    assert_eq!(client.definitions(LIB, "(¦is_odd"), ["src/lib.rs:25 `is_odd`"]);
    assert_eq!(client.definitions(LIB, "use ¦odsl"), NONE);
    assert_eq!(
        client.references(LIB, "¦x: sizes"),
        ["src/lib.rs:6 `x`", "src/lib.rs:6 `x`", "src/lib.rs:9 `x`"]
    );
    assert_eq!(Vec::from_iter(client.rename(SIZES, "¦Byte", "Octet").unwrap().keys()), [SIZES]);

    for (cursor, place, docs) in
        [("::¦Byte", "8 `Byte`", "Eight bits."), ("demo.¦scale", "4 `\"demo.scale\"`", "Scales")]
    {
        let hover = client.ask("hover", LIB, cursor, json!({})).unwrap();
        assert_eq!(client.show(LIB, &hover["range"]), format!("{LIB}:{place}"));
        assert!(hover["contents"]["value"].as_str().unwrap().contains(docs), "{hover}");
    }
}

#[test]
fn other_rust_and_half_typed_rust_get_no_word() {
    let wrong = RUST.replace("::Byte", "::Bite");
    let texts = [
        (LIB, "fn main() {}".to_owned()),
        (LIB, "#[op] fn of_another_crate() {}".to_owned()),
        (LIB, format!("{wrong} fn open() {{")),
        (LIB, wrong.replace("step: i64", "step:")),
        (LIB, wrong.replace("Ok(n % 2", "let; Ok(n % 2")),
        ("untitled:rs", "fn main() {}".to_owned()),
    ];
    for (name, text) in texts {
        let mut client = client();
        client.set(name, &text);
        client.set("toy.odsl", TOY);
        assert_eq!(client.diagnostics_without(name), NONE);
        assert!(client.published.iter().all(|it| it["uri"] != client.uri(name)), "{text}");
        assert_eq!(client.ask("hover", name, "¦", json!({})), Ok(Value::Null));
    }
}

#[test]
fn diagnostics_go_when_the_rust_breaks() {
    let mut client = client();
    client.set(LIB, &RUST.replace("::Byte", "::Bite"));
    assert_eq!(client.diagnostics().len(), 1);
    client.replace(LIB, "use", "(use");
    client.receive(|message| message["params"]["diagnostics"] == json!([]));
}

#[test]
fn rust_is_not_formatted_renamed_or_coloured() {
    let mut client = client();
    client.open(LIB);
    let params = json!({ "newName": "z", "options": { "tabSize": 4, "insertSpaces": true } });
    for method in [
        "formatting",
        "prepareRename",
        "rename",
        "semanticTokens/full",
        "completion",
        "documentSymbol",
    ] {
        assert_eq!(client.ask(method, LIB, "($¦x", params.clone()), Ok(Value::Null), "{method}");
    }
}

#[test]
fn an_editor_can_have_just_what_is_served_registered_for_rust() {
    let mut client = Client::spawn(&[], &[]);
    let params = json!({ "initializationOptions": { "registerRust": true } });
    client.request("initialize", params).unwrap();
    client.notify("initialized", json!({}));
    let request = client.receive(|message| message["method"] == "client/registerCapability");
    let all = request["params"]["registrations"].as_array().unwrap();
    assert!(
        all.iter().all(|it| it["registerOptions"]["documentSelector"][0]["language"] == "rust")
    );
    let methods = all.iter().map(|it| it["method"].as_str().unwrap().replace("textDocument/", ""));
    assert_eq!(
        Vec::from_iter(methods),
        ["didOpen", "didChange", "didClose", "hover", "definition", "references"]
    );
}
