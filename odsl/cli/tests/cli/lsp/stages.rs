//! What is reused between edits, and what is found late.

use serde_json::{Value, json};

use super::NONE;
use super::client::Client;
use crate::TOY;

const BAD_EXAMPLE: &str = "/// ```mlir\n/// %y = toy.negate %x : f32\n/// ```\nop ";

/// The version and the codes of each publication since the last call.
fn news(client: &mut Client) -> Value {
    client.diagnostics();
    let news = client.published.drain(..).map(|params| {
        let codes = params["diagnostics"].as_array().unwrap().iter().map(|it| it["code"].clone());
        json!([params["version"], Value::from_iter(codes)])
    });
    news.collect()
}

#[test]
fn quick_diagnostics_come_first_and_slow_ones_do_not_blink() {
    let mut client = Client::new(&[]);
    client.set("toy.odsl", &TOY.replace("op ", BAD_EXAMPLE));
    assert_eq!(news(&mut client), json!([[1, ["bad-example"]]]));

    client.replace("toy.odsl", "operand x", "operand  x");
    assert_eq!(news(&mut client), json!([[2, ["bad-example"]]]));

    client.replace("toy.odsl", "Integer", "Intger");
    assert_eq!(news(&mut client), json!([[null, ["unknown-name"]], [3, ["unknown-name"]]]));

    client.replace("toy.odsl", "Intger", "Integer");
    assert_eq!(news(&mut client), json!([[null, []], [4, ["bad-example"]]]));
}

#[test]
fn a_request_does_not_keep_the_slow_stages_from_running() {
    let mut client = Client::new(&[]);
    client.set("toy.odsl", "dialect toy;\nop a { operand x: Integer; syntax $x attr-dict; }");
    assert_eq!(client.definitions("toy.odsl", "$¦x"), ["toy.odsl:2 `x`"]);
    // Only lowering finds that the format gives no type.
    assert_eq!(client.diagnostics().len(), 1);
}

#[test]
fn a_name_in_an_example_is_found_in_a_dialect_that_is_not_imported() {
    let mut client = Client::new(&[]);
    let example = "/// ```mlir\n/// %x = arith.constant 1 : i32\n/// ```\nop ";
    client.set("toy.odsl", &TOY.replace("op ", example));
    let found = client.definitions("toy.odsl", "arith.¦constant");
    assert!(found[0].contains("/arith") && found[0].ends_with("`constant`"), "{found:?}");
}

#[test]
fn trees_are_reused_only_where_they_fit() {
    let mut client = Client::new(&[
        ("m.odsl", "dialect toy;\nconstraint Small = i8;\n/// Of nothing.\n"),
        ("n.odsl", "dialect toy;\nconstraint Large = i64;"),
        ("z.odsl", "dialect toy;\nop a { operand x: Small; operand y: Large; }"),
    ]);
    client.open("z.odsl");
    // A new file comes before the others, which so get other ids.
    for name in ["z.odsl", "a.odsl", "b.odsl"] {
        let text = if name == "z.odsl" { client.text(name) + "\n" } else { "dialect toy;".into() };
        client.set(name, &text);
        assert_eq!(client.definitions("z.odsl", "¦Large"), ["n.odsl:2 `Large`"]);
        assert_eq!(client.diagnostics(), ["m.odsl:3 `/// Of nothing.` unused-doc"]);
    }
    client.set("m.odsl", "dialect toy;\nconstraint Small = i8;");
    client.set("n.odsl", "dialect toy;\n\nconstraint Large = i64;");
    assert_eq!(client.definitions("z.odsl", "¦Large"), ["n.odsl:3 `Large`"]);
    assert_eq!(client.diagnostics(), NONE);
}
