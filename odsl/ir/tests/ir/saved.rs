//! Text as people type and save it: trailing commas, line ends, and characters that pass for others.

use odsl_ir::PrintOptions;

use crate::text::{assert_prints, assert_refused, context, reprint};

#[test]
fn a_closed_list_may_end_in_a_comma() {
    assert_prints(
        &context(),
        &[
            ("[1, 2, // two\n]", "[1, 2]"),
            ("{a = 1 : i8, b,}", "{a = 1 : i8, b}"),
            ("(i32,) -> (i1, i8,)", "(i32) -> (i1, i8)"),
            ("tuple<i1, tensor<2xf32,>,>", "tuple<i1, tensor<2xf32>>"),
            ("memref<2xf32, strided<[2,],>, 1,>", "memref<2xf32, strided<[2]>, 1>"),
            ("array<i8: 1, 2,>", "array<i8: 1, 2>"),
            (
                "dense<[[1, 2,], [3, 4,],]> : tensor<2x2xi8>",
                "dense<[[1, 2], [3, 4]]> : tensor<2x2xi8>",
            ),
            ("dense<(1, 2,)> : tensor<complex<i8>>", "dense<(1,2)> : tensor<complex<i8>>"),
            ("affine_map<(i,)[n,] -> (i, n,)>", "affine_map<(d0)[s0] -> (d0, s0)>"),
            (r#"loc(fused["a", "b",])"#, r#"loc(fused["a", "b"])"#),
        ],
    );
    let op = r#""a.b"() ({ ^bb0(%x: i1,): "a.c"(%x,)[^bb1,] : (i1,) -> () ^bb1: "a.d"() : () -> () },) : () -> ()"#;
    let print = |text: &str| reprint(&context(), text, PrintOptions::new()).unwrap();
    assert_eq!(print(op), print(&op.replace(',', "")));
}

#[test]
fn a_comma_that_ends_no_list_is_named() {
    assert_refused(
        &context(),
        &[
            ("[,]", "found a trailing comma"),
            ("tuple<,>", "found a trailing comma"),
            ("[1,,]", "found a trailing comma"),
            ("[1,)", "expected ',' or ']', found a trailing comma"),
            ("memref<2xi8, >", "found '>' after a trailing comma"),
            ("dense<(1,)> : tensor<complex<i8>>", "found ')' after a trailing comma"),
        ],
    );
}

#[test]
fn line_ends_change_neither_the_ir_nor_the_place_of_an_error() {
    for clean in [
        "\"a.b\"() {c = #a.list<1,\n  2>} : () -> () // done\n",
        "module {\n",
        "module attributes {a.b = \"open\n}\n",
    ] {
        let print = |text: &str| reprint(&context(), text, PrintOptions::new().locations(true));
        assert_eq!(print(&format!("\u{feff}{}", clean.replace('\n', "\r\n"))), print(clean));
    }
}

#[test]
fn a_character_that_passes_for_another_is_named() {
    for (text, expected) in [
        ("#a = “b”", "1:6: error: unexpected curly quote (U+201C); write a plain double quote"),
        ("#a = \"b”\n", "1:8: error: unexpected curly quote (U+201D)"),
        ("#a = @“b”", "1:7: error: unexpected curly quote (U+201C)"),
        ("#a =\u{a0}1", "1:5: error: unexpected no-break space (U+00A0); write a plain space"),
        ("#a = −1", "1:6: error: unexpected typographic dash (U+2212)"),
        ("#a = [1，2]", "1:8: error: unexpected full-width character (U+FF0C)"),
        ("!a = vector<4×i1>", "1:14: error: unexpected multiplication sign (U+00D7)"),
        ("#a = 1\n\u{feff}#b = 2", "2:1: error: unexpected byte-order mark (U+FEFF)"),
        ("mod\u{200b}ule {}", "1:4: error: unexpected invisible character (U+200B)"),
    ] {
        let error = reprint(&context(), text, PrintOptions::new()).unwrap_err();
        assert!(error.starts_with(&format!("in:{expected}")), "{error}");
    }
}
