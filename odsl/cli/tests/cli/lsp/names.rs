//! Definitions, references, renaming, hovers and the outline.

use std::collections::BTreeSet;
use std::fs;

use serde_json::{Value, json};
use snapbox::{assert_data_eq, str};

use super::{Client, NONE};

const BASE: &str = r#"library base;

/// Two operands of one type.
class Binary(Element: constraint) {
    operand lhs: Element;
    operand rhs: type(lhs);
    require rank(out) >= 0 else "{out} is odd";
    syntax $lhs "," $rhs attr-dict ":" type($lhs) "," type($rhs) "->" type($out);
}
"#;

const TOY: &str = r#"dialect toy;
import arith;
import base;

/// Adds.
op add: base.Binary(Tensor), Pure {
    result out: Tensor;
    attr index?: index;
    require all(lhs > 0 for lhs in shape(lhs));
}

for verb in ["mul", "div"] {
    /// Does ${verb}.
    op "{verb}i": base.Binary(Vector) {
        operand rhs: Vector;
        result out: Vector;
        require parent(self) is not (arith.addi | toy.muli | toy.divi);
    }
}
"#;

const USER: &str =
    "dialect user;\nimport base;\nop sub: base.Binary(Tensor) { result out: Tensor; }";

fn client() -> Client {
    let mut client = Client::new(&[("base.odsl", BASE), ("toy.odsl", TOY), ("user.odsl", USER)]);
    client.open("toy.odsl");
    client
}

#[test]
fn definitions_are_those_that_the_checker_finds() {
    let mut client = client();
    assert_eq!(client.diagnostics(), NONE);
    for (cursor, expected) in [
        ("import ba¦se", &["base.odsl:1 `base`"][..]),
        ("¦base.Binary", &["base.odsl:1 `base`"]),
        ("base.Binary¦", &["base.odsl:4 `Binary`"]),
        ("all(¦lhs", &["toy.odsl:9 `lhs`"]),
        ("shape(¦lhs", &["base.odsl:5 `lhs`"]),
        ("toy.¦muli", &["toy.odsl:14 `\"{verb}i\"`"]),
        ("\"{¦verb}i", &["toy.odsl:12 `verb`"]),
        ("?: ¦index", &[]),
        ("¦shape(", &[]),
    ] {
        assert_eq!(client.definitions("toy.odsl", cursor), expected, "{cursor}");
    }
}

#[test]
fn shipped_definitions_open_as_read_only_files() {
    let mut client = client();
    for (cursor, end) in [("P¦ure", "`Pure`"), ("arith.¦addi", "`addi`")] {
        let [found] = &client.definitions("toy.odsl", cursor)[..] else { panic!("{cursor}") };
        assert!(found.starts_with(".cache/odsl/") && found.ends_with(end), "{found}");
        let name = found.split_once(':').unwrap().0;
        assert!(fs::metadata(client.path(name)).unwrap().permissions().readonly());
        client.open(name);
        let refusal =
            client.rename(name, &format!(" ¦{}:", end.trim_matches('`')), "x").unwrap_err();
        assert!(refusal.contains("prelude") || refusal.contains("ships"), "{refusal}");
    }
    assert_eq!(client.diagnostics(), NONE);
}

#[test]
fn names_resolve_in_broken_text_and_in_unused_classes() {
    let mut client = client();
    for (old, new) in [
        ("Pure {", "Pure { require (;"),
        ("(lhs));\n}", "(lhs));\n"),
        ("import arith;", "import \"ar"),
    ] {
        client.set("toy.odsl", &TOY.replace(old, new).replace("\"ar", "nothing; \"ar\n;"));
        assert_eq!(client.definitions("toy.odsl", "shape(¦lhs"), ["base.odsl:5 `lhs`"], "{new}");
        assert_eq!(client.definitions("toy.odsl", "¦Binary(Vector"), ["base.odsl:4 `Binary`"]);
    }
    assert_eq!(client.definitions("base.odsl", "type($¦lhs"), ["base.odsl:5 `lhs`"]);
    assert_eq!(client.definitions("base.odsl", ": ¦Element"), ["base.odsl:4 `Element`"]);
}

#[test]
fn references_reach_files_that_are_not_open() {
    let mut client = client();
    assert_eq!(
        client.references("base.odsl", "class ¦Binary"),
        ["toy.odsl:6 `Binary`", "toy.odsl:14 `Binary`", "user.odsl:3 `Binary`"]
    );
    assert_eq!(client.references("toy.odsl", "toy.¦muli"), ["toy.odsl:17 `muli`"]);
    let mut of_prelude = client.references("toy.odsl", "(¦Tensor");
    of_prelude.retain(|it| !it.starts_with(".cache/"));
    assert_eq!(
        of_prelude,
        ["toy.odsl:6", "toy.odsl:7", "user.odsl:3", "user.odsl:3"]
            .map(|it| format!("{it} `Tensor`"))
    );
}

#[test]
fn a_field_is_renamed_in_all_that_shares_it_through_a_class() {
    let mut client = client();
    let range = client.ask("prepareRename", "toy.odsl", "result o¦ut", json!({})).unwrap();
    assert_eq!(client.show("toy.odsl", &range), "toy.odsl:7 `out`");
    let renamed = client.rename("toy.odsl", "result o¦ut", "total").unwrap();
    assert_eq!(
        Vec::from_iter(renamed.into_values()),
        [BASE, TOY, USER].map(|it| it.replace("out", "total"))
    );

    let renamed = client.rename("toy.odsl", "operand ¦rhs", "right").unwrap();
    assert_eq!(
        Vec::from_iter(renamed.into_values()),
        [BASE, TOY].map(|it| it.replace("rhs", "right"))
    );

    let renamed = client.rename("toy.odsl", "shape(¦lhs", "left").unwrap();
    assert_eq!(renamed["toy.odsl"], TOY.replace("shape(lhs", "shape(left"));
    let renamed = client.rename("toy.odsl", "attr ¦index", "at").unwrap();
    assert_eq!(renamed["toy.odsl"], TOY.replace("attr index", "attr at"));
}

#[test]
fn a_rename_that_would_break_something_is_refused() {
    let mut client = client();
    let cases = [
        ("¦Pure", "Clean"),
        ("arith.¦addi", "plus"),
        ("toy.¦muli", "times"),
        ("import ¦base", "core"),
        ("¦shape(", "form"),
        ("op ¦add", "1st"),
        ("result ¦out", "a b"),
        ("result ¦out", "self"),
        ("op ¦add", "muli"),
        ("attr ¦index", "out"),
        ("operand ¦rhs", "index"),
        ("result ¦out", "Element"),
    ];
    let mut refusals =
        cases.map(|(cursor, new)| client.rename("toy.odsl", cursor, new).unwrap_err()).join("\n");
    client.replace("toy.odsl", "shape(lhs)", "shape(lhs) +");
    refusals += &format!("\n{}", client.rename("base.odsl", "operand ¦lhs", "left").unwrap_err());
    client
        .set("pair.odsl", "dialect pair;\nclass A { operand a: i8; }\nop b: A { operand b: i8; }");
    refusals += &format!("\n{}", client.rename("pair.odsl", "operand ¦b", "a").unwrap_err());
    assert_data_eq!(
        refusals.replace(client.root.path().to_str().unwrap(), ""),
        str![[r#"
`Pure` belongs to the prelude
`addi` ships with odsl
`muli` is a name that is computed
`base` is a module, which its files are named after
there is no declared name here
`1st` is no name: use ASCII letters, digits and `_`, and no digit first
`a b` is no name: use ASCII letters, digits and `_`, and no digit first
`self` is a word of the language
`add` cannot become `muli`: `muli` is defined twice
`index` cannot become `out`: `out` is defined twice
`rhs` cannot become `index`: `index` is inherited as a member of another kind
`out` cannot become `Element`: `Element` is a plain value, so text cannot fill it in
`/toy.odsl` may use `lhs`: mend its errors first
`b` cannot become `a`: that name is taken at /pair.odsl:2
"#]]
    );
}

/// In these files each declared name, and nothing else, starts with `my` or `My`.
#[test]
fn every_kind_of_name_is_renamed_wherever_it_stands() {
    for text in [include_str!("ops.odsl"), include_str!("machine.odsl")] {
        let mut client = Client::new(&[("all.odsl", text)]);
        client.open("all.odsl");
        assert_eq!(client.diagnostics(), NONE);
        let is_boundary = |c: char| !c.is_ascii_alphanumeric() && c != '_';
        let words = text.split(is_boundary).filter(|word| word.to_lowercase().starts_with("my"));
        for word in BTreeSet::from_iter(words) {
            let new = format!("{word}2");
            let pieces = text.split_inclusive(is_boundary);
            let expected: String = pieces
                .map(|it| {
                    if it.trim_end_matches(is_boundary) == word {
                        it.replace(word, &new)
                    } else {
                        it.into()
                    }
                })
                .collect();
            let last = expected.rfind(&new).unwrap();
            let cursor = format!("{}¦", expected[..last].replace(&new, word));
            assert_eq!(
                client.rename("all.odsl", &cursor, &new).expect(word)["all.odsl"],
                expected,
                "{word}"
            );
        }
    }
}

#[test]
fn a_hover_shows_docs_and_inherited_fields() {
    let mut client = client();
    let hovers = ["op ¦add", "toy.¦muli", "base.¦Binary", "¦Pure", "¦shape("].map(|cursor| {
        let hover = client.ask("hover", "toy.odsl", cursor, json!({})).unwrap();
        hover["contents"]["value"].as_str().unwrap().to_owned()
    });
    assert_data_eq!(
        hovers.join("\n====\n"),
        str![[r#"
```odsl
op add: base.Binary(Tensor), Pure
```

Adds.

- `operand lhs: Element` from `Binary`: a tensor
- `operand rhs: type(lhs)` from `Binary`
- `result out: Tensor`
- `attr index?: index`
====
```odsl
op "{verb}i": base.Binary(Vector)
```

Does mul.

- `operand lhs: Element` from `Binary`: a vector
- `operand rhs: Vector`
- `result out: Vector`
====
```odsl
class Binary(Element: constraint)
```

Two operands of one type.

- `operand lhs: Element`
- `operand rhs: type(lhs)`
====
```odsl
intrinsic trait Pure: NoMemoryEffect
```

Touches no memory, and is safe to run even where it was not asked for.
====
```odsl
shape(type) -> [int]
```

The sizes of a ranked type.
"#]]
    );
}

#[test]
fn the_outline_has_items_and_their_members() {
    fn list(symbols: &Value) -> String {
        let shown = symbols.as_array().into_iter().flatten().map(|symbol| {
            let children = symbol.get("children").map(|it| format!("({})", list(it)));
            format!("{}{}", symbol["name"].as_str().unwrap(), children.unwrap_or_default())
        });
        shown.collect::<Vec<_>>().join(" ")
    }
    let mut client = client();
    let mut outline = |name, text| {
        client.set(name, text);
        list(&client.ask("documentSymbol", name, "¦", json!({})).unwrap())
    };
    assert_eq!(outline("toy.odsl", TOY), "toy add(out index) \"{verb}i\"(rhs out)");
    assert_data_eq!(
        outline("machine.odsl", include_str!("machine.odsl")),
        str![
            "machine MyExtra my_chip MyRegister(my_r) MyClamp(my_off my_on) my_half MyAlu(my_rd my_source my_opcode my_rd my_low my_clamp) my_add(my_clamp my_clamp)"
        ]
    );
}
