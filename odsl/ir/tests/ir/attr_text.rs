//! Builtin attributes: their text and rules.

use odsl_ir::{Attr, Type};

use crate::text::{assert_canonical, assert_prints, assert_refused, context};

#[test]
fn every_kind_prints_as_written() {
    assert_canonical(
        &context(),
        &[
            "unit",
            "true",
            "-1 : si1",
            "-268435457 : i64",
            "18446744073709551615 : ui64",
            "-170141183460469231731687303715884105728 : i128",
            "\"text\" : i8",
            "@a::@\"b c\"",
            "@\"\"",
            "[1, 2 : i32, 1.000000e+00, 0xFFF0000000000000 : f64]",
            "{a, \"\\FF\" = {}}",
            "array<i8>",
            "array<i1: true, false>",
            "array<f80: 1.500000e+00>",
            "array<i128: -1, 18446744073709551616>",
            "dense<> : tensor<2x0xi8>",
            "dense<[[1, -2], [3, 4]]> : vector<2x2xi4>",
            "dense<(1,2)> : tensor<3xcomplex<i8>>",
            "dense<[\"a\", \">\"]> : tensor<2x!ext.text>",
            "sparse<> : tensor<2xf32>",
            "sparse<[[0, 1], [1, 0]], [5, 6]> : tensor<2x2xi8>",
            "strided<[?], offset: ?>",
            "#ext.a<1> : i32",
            "loc(callsite(\"f\"(\"a\":1:2 to :5) at fused<unit>[\"b\":1:2 to 3:4]))",
        ],
    );
}

#[test]
fn values_have_one_spelling() {
    assert_prints(
        &context(),
        &[
            ("255 : i8", "-1 : i8"),
            ("0x10", "16 : i64"),
            ("1 : i1", "true"),
            ("0xFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFF : i128", "-1 : i128"),
            (r#""caf\C3\A9\07\n\"\\""#, r#""caf\C3\A9\07\0A\22\\""#),
            ("{b = unit, \"a\" = 1}", "{a = 1 : i64, b}"),
            ("dense<[7, // seven > six\n 7]> : tensor<2xi8>", "dense<7> : tensor<2xi8>"),
            ("dense<\"0x0100fFfF\"> : tensor<2xi16>", "dense<[1, -1]> : tensor<2xi16>"),
            ("dense<\"0x05\"> : tensor<3xi1>", "dense<[true, false, true]> : tensor<3xi1>"),
            ("dense<\"0xFF\"> : tensor<20xi1>", "dense<true> : tensor<20xi1>"),
            ("loc(fused[unknown, \"a\", fused[\"a\", \"b\"]])", "loc(fused[\"a\", \"b\"])"),
        ],
    );
}

#[test]
fn sparse_data_that_mlir_would_garble_reads_back() {
    assert_canonical(
        &context(),
        &["sparse<[[]], 7> : tensor<i8>", "sparse<[[1], [1]], [2, 3]> : tensor<2xi8>"],
    );
}

#[test]
fn more_than_a_hundred_numbers_print_in_hexadecimal() {
    let ctx = &context();
    let printed = |count: i64, element| {
        let ty = Type::tensor(ctx, &[count], element, None).unwrap();
        Attr::dense_ints(ctx, ty, &Vec::from_iter(0..count)).unwrap().display(ctx).to_string()
    };
    assert!(printed(100, Type::I16).starts_with("dense<[0, 1, 2,"));
    assert!(printed(101, Type::I16).starts_with("dense<\"0x000001000200"));
    assert_eq!(
        printed(101, Type::I1),
        format!("dense<\"0x{}0A\"> : tensor<101xi1>", "AA".repeat(12))
    );
}

#[test]
fn malformed_attributes_are_refused() {
    assert_refused(
        &context(),
        &[
            ("256 : i8", "out of range for 'i8'"),
            ("-129 : i8", "out of range"),
            ("128 : si8", "out of range"),
            ("-1 : ui128", "out of range"),
            ("9223372036854775808 : index", "out of range"),
            ("1 : f32", "decimal point"),
            ("1.0 : i32", "a float cannot have the type 'i32'"),
            ("0x10000 : f16", "out of range"),
            ("-1.0 : f8E8M0FNU", "out of range"),
            ("\"a\\q\"", "unknown escape"),
            ("\"open", "not closed"),
            ("{a, \"a\"}", "appears twice"),
            ("{\"\" = 1}", "cannot be empty"),
            ("[1 2]", "expected ',' or ']'"),
            ("array<i4: 1>", "whole bytes"),
            ("array<i1: 1>", "'true' or 'false'"),
            ("dense<1>", "expected ':'"),
            ("dense<1> : tensor<?xi8>", "static shape"),
            ("dense<> : tensor<2xi8>", "has 2 elements"),
            ("dense<[1]> : tensor<2xi8>", "the shape [1]"),
            ("dense<[[1], 2]> : tensor<2x1xi8>", "differ in shape"),
            ("dense<[1, 2 : tensor<2xi8>", "expected ',' or ']'"),
            ("dense<(1, 2)> : tensor<2xi8>", "not a pair"),
            ("dense<\"0x0G\"> : tensor<1xi8>", "hexadecimal digits"),
            ("dense<\"0x010203\"> : tensor<2xi16>", "whole number"),
            ("sparse<[[2]], [1]> : tensor<2xi8>", "is outside"),
            ("sparse<[[0]], [1, 2]> : tensor<2xi8>", "need indices of shape"),
            ("[distinct[0]<1>, distinct[0]<2>]", "already refers to"),
            ("loc(\"a\":4294967296:1)", "too large"),
        ],
    );
}

#[test]
fn integers_wrap_to_their_type() {
    let ctx = &context();
    let wrapped = Attr::int(ctx, Type::I32, 0x8000_0000);
    assert_eq!(
        (wrapped.as_int(ctx), wrapped.as_bits(ctx)),
        (Some(-0x8000_0000), Some(0x8000_0000))
    );
    let unsigned = Attr::int(ctx, Type::uint(64), -1);
    assert_eq!((unsigned.as_int(ctx), unsigned.as_bits(ctx)), (None, Some(u64::MAX)));
    assert_eq!(Attr::int_array(ctx, Type::I8, &[255, 256]).as_ints(ctx), Some(&[-1, 0][..]));
}

#[test]
fn distinct_attributes_equal_only_themselves() {
    let ctx = &context();
    let list = ctx.parse_attr("[distinct[7]<>, distinct[3]<>, distinct[7]<>]").unwrap();
    assert_eq!(list.display(ctx).to_string(), "[distinct[0]<>, distinct[1]<>, distinct[0]<>]");
    assert_ne!(ctx.parse_attr("distinct[0]<>"), ctx.parse_attr("distinct[0]<>"));
}
