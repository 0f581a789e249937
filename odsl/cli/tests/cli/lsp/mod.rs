//! `odslc lsp` over standard input and output: here, the protocol itself and diagnostics.

mod client;
mod colours;
mod completion;
mod macros;
mod names;
mod stages;

use std::fs;

use serde_json::{Value, json};

use self::client::Client;
use crate::TOY;

const NONE: [&str; 0] = [];

#[test]
fn what_is_malformed_or_out_of_turn_gets_an_error() {
    let mut client = Client::spawn(&[("toy.odsl", TOY)], &["--stdio"]);
    let code = |client: &mut Client, method, params| {
        client.request(method, params).unwrap_err()["code"].clone()
    };
    assert_eq!(code(&mut client, "textDocument/hover", json!({})), -32002);
    client.initialize(json!([]));
    assert_eq!(code(&mut client, "initialize", json!({})), -32600);
    assert_eq!(code(&mut client, "textDocument/levitate", json!({})), -32601);
    assert_eq!(code(&mut client, "textDocument/hover", json!({ "position": "top" })), -32602);
    for content in ["{\"id\": 3, ", "true"] {
        client.send(content);
        let response = client.receive(|_| true);
        assert_eq!((&response["id"], &response["error"]["code"]), (&Value::Null, &json!(-32700)));
    }
    client.notify("textDocument/didOpen", json!(7));

    for uri in [client.uri("toy.odsl"), client.uri("gone.odsl"), client.uri(""), "%".into()] {
        let position = json!({ "line": 4_000_000_000_u32, "character": 99 });
        let params = json!({ "textDocument": { "uri": uri }, "position": position });
        assert_eq!(client.request("textDocument/hover", params.clone()), Ok(Value::Null));
        assert!(client.request("textDocument/completion", params).is_ok());
    }
    assert_eq!(client.request("shutdown", Value::Null), Ok(Value::Null));
    assert_eq!(code(&mut client, "textDocument/hover", json!({})), -32600);
    client.notify("exit", Value::Null);
    assert!(client.server.wait().unwrap().success());
}

#[test]
fn an_exit_without_a_shutdown_is_a_failure() {
    let mut client = Client::new(&[]);
    client.notify("exit", Value::Null);
    assert_eq!(client.server.wait().unwrap().code(), Some(1));
}

#[cfg(unix)]
#[test]
fn the_server_ends_with_the_editor() {
    for way in 0..3 {
        // Another server stands in for the editor.
        let editor = Client::new(&[]);
        let id = editor.server.id();
        let (apart, joined) = (id.to_string(), format!("--clientProcessId={id}"));
        let args: [&[&str]; 3] = [&["--stdio", "--clientProcessId", &apart], &[&joined], &[]];
        let mut client = Client::spawn(&[], args[way]);
        let params = json!({ "processId": (way == 2).then_some(id), "capabilities": {} });
        client.request("initialize", params).unwrap();
        assert_eq!(client.request("$/alive", json!({})).unwrap_err()["code"], -32601);

        drop(editor);
        assert_eq!(client.end_with_open_input().code(), Some(1));
    }
}

#[test]
fn diagnostics_follow_the_unsaved_text() {
    let mut client = Client::new(&[("toy.odsl", TOY)]);
    client.open("toy.odsl");
    assert_eq!(client.diagnostics(), NONE);

    client.replace("toy.odsl", "x: Integer", "x Integer");
    client.replace("toy.odsl", "attr-dict", "attr-dikt");
    assert_eq!(
        client.diagnostics(),
        ["toy.odsl:4 `Integer` syntax", "toy.odsl:6 `attr-dikt` syntax"]
    );

    client.set("toy.odsl", &TOY.replace("Integer", "Intger"));
    assert_eq!(client.diagnostics(), ["toy.odsl:4 `Intger` unknown-name"]);
    let message = &client.published.last().unwrap()["diagnostics"][0]["message"];
    assert_eq!(message, "cannot find name `Intger`\nhelp: did you mean `Integer`?");

    let example = "/// ```mlir\n/// %y = toy.negate %x : f32\n/// ```\nop ";
    client.set("toy.odsl", &TOY.replace("op ", example));
    assert_eq!(client.diagnostics(), ["toy.odsl:4 `toy.negate` bad-example"]);

    client.close("toy.odsl");
    client.receive(|message| message["params"]["diagnostics"] == json!([]));
    assert_eq!(client.diagnostics(), NONE);
}

#[test]
fn a_file_that_is_closed_and_opened_at_once_hears_its_diagnostics_again() {
    let mut client = Client::new(&[("toy.odsl", &TOY.replace("Integer", "Intger"))]);
    for _ in 0..2 {
        client.published.clear();
        client.open("toy.odsl");
        assert_eq!(client.diagnostics(), ["toy.odsl:4 `Intger` unknown-name"]);
        client.close("toy.odsl");
    }
}

#[test]
fn an_edit_rechecks_siblings_and_importers() {
    let mut client = Client::spawn(
        &[
            ("defs/toy/base.odsl", "dialect toy;\nimport sizes;\nconstraint Small = sizes.Byte;"),
            ("defs/toy/more/ops.odsl", "dialect toy;\nop a { operand x: Small; }"),
            ("defs/user.odsl", "dialect user;\nimport toy;\nop b { operand x: toy.Small; }"),
            ("defs/other.odsl", "dialect other;\nbroken"),
            ("lib/sizes.odsl", "library sizes;\nconstraint Byte = i8;"),
        ],
        &["-I", "lib"],
    );
    client.initialize(json!({}));
    client.open("defs/toy/base.odsl");
    client.open("defs/user.odsl");
    assert_eq!(client.diagnostics(), NONE);

    client.replace("defs/toy/base.odsl", "Small", "Tiny");
    assert_eq!(
        client.diagnostics(),
        [
            "defs/toy/more/ops.odsl:2 `Small` unknown-name",
            "defs/user.odsl:3 `toy.Small` unknown-name"
        ]
    );
    client.set("defs/toy/unsaved.odsl", "dialect toy;\nconstraint Small = Tiny;");
    assert_eq!(client.diagnostics(), NONE);

    client.set("lib/sizes.odsl", "library sizes;");
    assert_eq!(client.diagnostics(), ["defs/toy/base.odsl:3 `sizes.Byte` unknown-name"]);
}

#[test]
fn a_change_on_disk_is_noticed() {
    let user = "dialect user;\nimport sizes;";
    let mut client = Client::spawn(&[("user.odsl", user)], &[]);
    client.initialize(
        json!({ "workspace": { "didChangeWatchedFiles": { "dynamicRegistration": true } } }),
    );
    client.receive(|message| message["method"] == "client/registerCapability");
    client.open("user.odsl");
    assert_eq!(client.diagnostics(), ["user.odsl:2 `sizes` unknown-import"]);

    fs::write(client.path("sizes.odsl"), b"library sizes; // \xff").unwrap();
    let change = json!({ "uri": client.uri("sizes.odsl"), "type": 1 });
    client.notify("workspace/didChangeWatchedFiles", json!({ "changes": [change] }));
    let params =
        &client.receive(|it| it["params"]["diagnostics"][0]["code"] == "encoding")["params"];
    assert_eq!(params["uri"], client.uri("sizes.odsl"));
}

#[test]
fn a_problem_in_a_shipped_class_is_shown_in_the_open_file() {
    let mut client = Client::new(&[]);
    client.set("untitled:1", "dialect toy;\nop a: EnumAttribute(i32) { operand x: i8; }");
    let shown = client.diagnostics();
    assert!(!shown.is_empty() && shown.iter().all(|it| it.starts_with("untitled:1:")), "{shown:?}");
    let related = &client.published[0]["diagnostics"][0]["relatedInformation"][0]["location"];
    assert!(related["uri"].as_str().unwrap().ends_with("/prelude.odsl"), "{related}");
}

#[test]
fn a_burst_of_edits_is_not_checked_one_by_one() {
    const EDITS: usize = 200;
    let mut client = Client::new(&[("toy.odsl", TOY)]);
    client.open("toy.odsl");
    (0..EDITS).for_each(|_| client.replace("toy.odsl", "Integer", "XInteger"));
    assert_eq!(
        client.diagnostics(),
        [format!("toy.odsl:4 `{}Integer` unknown-name", "X".repeat(EDITS))]
    );
    assert!(client.published.len() < EDITS);
}

#[test]
fn positions_hold_in_any_encoding_and_any_file() {
    let library = "\u{feff}/* 🦀é */ library sizes; constraint Byte = i8;\r\n/* 語 */ const N = 1;";
    let user = "\u{feff}/* 🦀 */ dialect user; import sizes;\r\n\r\n\
        op a { /* é🦀 */ operand x: sizes.Byte; require sizes.N > 0 else \"🦀 {x}\"; }\r\n";
    let (library_name, name) = ("my café/sizes.odsl", "my café/a b.odsl");
    for (offered, taken) in [(json!(["utf-32"]), "utf-16"), (json!(["utf-16", "utf-8"]), "utf-8")] {
        let mut client = Client::spawn(&[(library_name, library)], &[]);
        let result = client.initialize(json!({ "general": { "positionEncodings": offered } }));
        assert_eq!(result["capabilities"]["positionEncoding"], taken);
        client.set(name, user);
        assert_eq!(client.definitions(name, "¦Byte"), [format!("{library_name}:1 `Byte`")]);
        assert_eq!(client.definitions(name, "N¦ >"), [format!("{library_name}:2 `N`")]);
        assert_eq!(client.references(name, "import ¦sizes")[0], format!("{name}:1 `sizes`"));
        let renamed = client.rename(name, "{¦x}", "y").unwrap();
        assert_eq!(renamed[name], user.replace(" x:", " y:").replace("{x}", "{y}"));

        client.replace(name, "{x}", "{z}");
        client.replace(name, "user", "other");
        assert_eq!(client.diagnostics(), [format!("{name}:3 `z` unknown-name")]);
    }
}

#[test]
fn formatting_changes_only_what_it_must() {
    let mut client = Client::new(&[]);
    let mut format = |text: &str| {
        client.set("toy.odsl", text);
        let options = json!({ "options": { "tabSize": 2, "insertSpaces": true } });
        let edits = client.ask("formatting", "toy.odsl", "¦", options).unwrap();
        (edits.is_array().then(|| client.edited("toy.odsl", &edits)), edits)
    };
    let (text, edits) = format(&TOY.replace("y: type", "y:/* é */type"));
    assert_eq!(text.unwrap(), TOY.replace("y: type", "y: /* é */ type"));
    assert_eq!([&edits[0]["range"]["start"]["line"], &edits[0]["range"]["end"]["line"]], [4, 5]);

    let crlf = TOY.replace('\n', "\r\n");
    assert_eq!(
        format(&format!("\u{feff}{}", crlf.replace("    ", "\t").trim_end())).0.unwrap(),
        crlf
    );
    assert_eq!(format(TOY).1, json!([]));
    assert_eq!(format("dialect toy; op {").1, Value::Null);
}
