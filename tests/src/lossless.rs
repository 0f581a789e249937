//! An op keeps its custom form just as long as that says everything about it.

use odsl::{Builder, Context, Ir, PrintOptions};

use crate::support::{generated, interpreted, parse, print};

/// The custom form of `op`, which must mean what `op` does. `%v` is an `i32`.
fn printed(ctx: &Context, op: &str) -> String {
    let text = format!("%v = \"test.value\"() : () -> i32\n{op}");
    let mut ir = Ir::new(ctx);
    let module = parse(&mut ir, &text);
    let custom = print(&ir, module, PrintOptions::new());
    let again = parse(&mut ir, &custom);
    let [before, after] =
        [module, again].map(|it| print(&ir, it, PrintOptions::new().generic(true)));
    assert_eq!(before, after, "through:\n{custom}");
    custom
}

#[test]
fn the_generic_form_is_printed_just_where_the_format_would_lose_something() {
    // For each op, what follows its name in generic form: one that its format can say, and others.
    let cases: [(_, _, &[_]); 13] = [
        (
            "weighted",
            "(%v) <{weights = array<i32: 4>}> : (i32) -> ()",
            &[
                "(%v) <{weights = array<i32: 4, 5>}> : (i32) -> ()",
                "(%v, %v) <{weights = array<i32: 4>}> : (i32, i32) -> ()",
            ],
        ),
        ("cached", "() <{hits = 0}> : () -> ()", &["() <{hits = 9}> : () -> ()"]),
        ("aligned", "() <{bytes = 8}> : () -> ()", &["() <{bytes = 1}> : () -> ()"]),
        ("padded", "() <{side = 1 : i32}> : () -> ()", &["() <{side = 2 : i32}> : () -> ()"]),
        ("halved", "() <{size = 6}> : () -> ()", &["() <{size = 7}> : () -> ()"]),
        (
            "first",
            "() <{sizes = array<i64: 3>}> : () -> ()",
            &["() <{sizes = array<i64>}> : () -> ()", "() <{sizes = array<i64: 3, 4>}> : () -> ()"],
        ),
        ("literal", "() <{value = 5 : i16}> : () -> i16", &["() <{value = 5 : i16}> : () -> i64"]),
        ("mode", "() <{word = \"not one\"}> : () -> ()", &["() <{word = \"a\" : i1}> : () -> ()"]),
        ("label", "() <{text = \"\\FF\"}> : () -> ()", &["() <{text = \"a\" : i8}> : () -> ()"]),
        ("bounds", "() <{high = 2, low = 1}> : () -> ()", &["() <{high = 2}> : () -> ()"]),
        ("masked", "() <{lanes = 15 : i32}> : () -> ()", &["() <{lanes = 9 : i32}> : () -> ()"]),
        (
            "each",
            "() ({ ^a(%i: i32): }) : () -> ()",
            &[
                "() ({ ^a(%i: f32): }) : () -> ()",
                "() ({ ^a(%i: i32, %j: i32): }) : () -> ()",
                "() ({}) : () -> ()",
            ],
        ),
        ("scope", "() ({ lossy.end {code = 1} }) : () -> ()", &["() ({}) : () -> ()"]),
    ];
    for ctx in [generated(), interpreted()] {
        for (name, kept, lost) in cases {
            let is_generic = |rest| {
                let quoted = format!("\"lossy.{name}\"");
                printed(&ctx, &format!("{quoted}{rest}")).contains(&quoted)
            };
            assert!(!is_generic(kept), "{name}{kept}");
            lost.iter().for_each(|rest| assert!(is_generic(rest), "{name}{rest}"));
        }
    }
}

#[test]
fn an_empty_block_is_told_from_no_block() {
    for ctx in [generated(), interpreted()] {
        assert!(printed(&ctx, "lossy.once { ^only: }").contains("lossy.once {\n  ^bb0:\n  }"));
        assert!(printed(&ctx, "lossy.once {}").contains("lossy.once {\n  }"));
    }
}

#[test]
fn only_the_custom_form_drops_a_cache() {
    let text = r#""lossy.cached"() {memo = 1, other} : () -> ()"#;
    for ctx in [generated(), interpreted()] {
        let mut ir = Ir::new(&ctx);
        let module = parse(&mut ir, text);
        assert!(print(&ir, module, PrintOptions::new()).contains("lossy.cached {other}\n"));
        assert!(print(&ir, module, PrintOptions::new().generic(true)).contains("memo = 1"));
    }
}

#[test]
fn a_type_that_its_format_would_change_is_an_error() {
    for ctx in [generated(), interpreted()] {
        let outcomes = [2048, 2049].map(|bytes| {
            let mut ir = Ir::new(&ctx);
            let fields = [("bytes", bytes.into())];
            let op = Builder::new(&mut ir).create("lossy.allocate", &fields).unwrap();
            let mut text = Vec::new();
            let outcome = op.print(&ir, PrintOptions::new(), &mut text);
            outcome.map(|()| String::from_utf8(text).unwrap()).map_err(|it| it.to_string())
        });
        let [exact, rounded] = outcomes;
        assert!(exact.unwrap().contains("!lossy.memory<2 kB>"));
        assert_eq!(
            rounded.unwrap_err(),
            "the syntax of '!lossy.memory' cannot spell this one: \
             `bytes` is 2049 : i64, and would be read as 2048 : i64"
        );
    }
}

#[test]
fn symbols_that_differ_in_bytes_outside_utf8_stay_apart() {
    let functions = "func.func private @\"\\C0\"()\n  func.func private @\"\\C1\"()";
    assert!(printed(&generated(), functions).contains(functions));
}
