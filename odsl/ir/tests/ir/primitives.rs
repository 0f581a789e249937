//! The functions that definitions call on numbers, lists, types, attributes and maps.

use std::fmt::Debug;

use odsl_ir::__private::v1::Cx;
use odsl_ir::{Attr, DYNAMIC, Result, Type};

use crate::text::context;

#[track_caller]
fn assert_fails<T: Debug>(result: Result<T>, words: &str) {
    let error = result.unwrap_err();
    assert!(error.message().contains(words), "{error}");
}

#[test]
fn arithmetic_is_checked_and_passes_unknown_sizes_on() {
    let ctx = &context();
    let cx = Cx::new(ctx);
    assert_eq!(
        (cx.divide(-7, 2), cx.remainder(-7, 2), cx.shift_right(-8, 1)),
        (Ok(-3), Ok(-1), Ok(-4))
    );
    assert_eq!((cx.product(&[2, DYNAMIC, 0]), cx.sum(&[1, 2])), (Ok(DYNAMIC), Ok(3)));
    assert_eq!((cx.first_known(&[DYNAMIC, 4, 5]), cx.sorted(&[2, 0, 1])), (4, &[0, 1, 2][..]));
    assert!(cx.compatible(DYNAMIC, 3) && !cx.compatible(2, 3));
    assert_fails(cx.divide(1, 0), "1 / 0 divides by zero");
    assert_fails(cx.multiply(1 << 32, 1 << 32), "overflows");
    assert_fails(cx.subtract(-i64::MAX, 1), "overflows");
    assert_fails(cx.shift_left(3, 62), "overflows");
    assert_fails(cx.shift_left(1, -1), "shifts by");
}

#[test]
fn lists_are_bounds_checked() {
    let ctx = &context();
    let cx = Cx::new(ctx);
    let items = cx.concat(cx.range(1, 3).unwrap(), cx.repeat(7, 2).unwrap()).unwrap();
    assert_eq!(items, [1, 2, 7, 7]);
    assert_eq!(
        (cx.index_of(items, 7), cx.distinct(items), cx.distinct(&items[..3])),
        (Some(2), Ok(false), Ok(true))
    );
    assert_eq!(cx.zip(items, &[true]), Ok(&[(1, true)][..]));
    assert_eq!(cx.filter(items, |item| Ok(item < 7)), cx.slice(items, 0, 2));
    assert_eq!(cx.all(items, |item| cx.divide(1, item - 2).map(|_| false)), Ok(false));
    assert_eq!(cx.range(3, 1), Ok(&[][..]));
    assert_fails(cx.map(items, |item| cx.divide(1, item - 2)), "divides by zero");
    assert_fails(cx.item(items, -1, "sizes"), "needs item -1 of `sizes`, which has 4 items");
    assert_fails(cx.slice(items, 3, 2), "items 3..2");
    assert_fails(cx.repeat(0, DYNAMIC), "a list of ? items");
}

#[test]
fn claimed_sizes_are_charged_before_they_are_made() {
    let ctx = &context();
    let cx = Cx::new(ctx);
    assert_fails(cx.range(-i64::MAX, i64::MAX), "steps");
    assert_fails(cx.repeat(0, 1 << 40), "steps");
    assert_fails(
        cx.as_ints(cx.parse_attr("dense<1> : tensor<1000000000000xi8>").unwrap()),
        "steps",
    );
}

#[test]
fn types_are_taken_apart_and_rebuilt() {
    let ctx = &context();
    let cx = Cx::new(ctx);
    let ty = |text| cx.parse_type(text).unwrap();
    assert_eq!(cx.dim(ty("tensor<2x?xf32>"), 1), Ok(DYNAMIC));
    assert_eq!(cx.with_element(ty("vector<[4]xf32>"), Type::I1), Ok(ty("vector<[4]xi1>")));
    assert_eq!(cx.with_shape(ty("memref<*xf32, 1>"), &[2]), Ok(ty("memref<2xf32, 1>")));
    assert_eq!(
        (cx.element(Type::F16), cx.with_element(Type::F16, Type::I1)),
        (Type::F16, Ok(Type::I1))
    );
    assert_fails(
        cx.dim(ty("tensor<2x2xf32>"), 3),
        "a type with a dimension 3, not 'tensor<2x2xf32>'",
    );
    assert_fails(cx.rank(ty("tensor<*xf32>")), "a ranked type");
    assert_fails(cx.width(Type::INDEX), "an integer or float type");
    assert_fails(cx.integer_type(1 << 24), "16777216 bits");
    assert_fails(cx.tensor_type(Some(&[-2]), Type::F32, None), "negative");
}

#[test]
fn attributes_never_lose_a_value() {
    let ctx = &context();
    let cx = Cx::new(ctx);
    assert_eq!(cx.int_attr(255, Type::I8), cx.int_attr(-1, Type::I8));
    assert_eq!(cx.as_case(cx.int_attr(-128, Type::I8).unwrap()), Ok(128));
    assert_eq!(
        cx.as_floats(cx.parse_attr("dense<0.5> : tensor<2xf16>").unwrap()),
        Ok(&[0.5, 0.5][..])
    );
    assert_eq!(cx.as_str(cx.parse_attr("@a::@b").unwrap()), Ok("b"));
    assert_fails(cx.int_attr(256, Type::I8), "256, which is out of range for 'i8'");
    assert_fails(cx.int_attr(-129, Type::I8), "out of range");
    assert_fails(cx.int_attr(1, Type::F32), "an integer type");
    assert_fails(cx.int_array_attr(&[1], Type::int(128)), "up to 64 bits");
    assert_fails(cx.int_array_attr(&[1 << 32], Type::I32), "out of range");
    assert_fails(
        cx.as_int(cx.parse_attr("18446744073709551616 : i128").unwrap()),
        "fits in 64 bits",
    );
    assert_fails(cx.dictionary_attr(&[("a", Attr::UNIT), ("a", Attr::UNIT)]), "twice");
}

#[test]
fn maps_are_built_and_evaluated() {
    let ctx = &context();
    let cx = Cx::new(ctx);
    let [first, second] = [0, 1].map(|position| cx.affine_dim(position).unwrap());
    let doubled = cx.affine_multiply(cx.affine_constant(2), second).unwrap();
    assert_eq!(cx.format(&[&cx.map_of(2, 0, &[doubled]).unwrap()]), "(d0, d1) -> (d1 * 2)");
    assert_eq!(
        (cx.evaluate(doubled, &[DYNAMIC, 4]), cx.evaluate(doubled, &[4, DYNAMIC])),
        (Ok(8), Ok(DYNAMIC))
    );
    assert!(cx.uses_dim(doubled, 1) && !cx.uses_dim(doubled, 0));
    assert_fails(cx.evaluate(doubled, &[1]), "cannot evaluate 'd1 * 2' at [1]");
    assert_fails(cx.affine_multiply(first, second), "not affine");
    assert_fails(cx.affine_dim(-1), "out of range");
}

#[test]
fn values_are_shown_briefly() {
    let ctx = &context();
    let cx = Cx::new(ctx);
    assert_eq!(
        cx.format(&[&[2, DYNAMIC], &" ", &(None::<i64>, Some(1.0), Type::I1)]),
        "[2, ?] (absent, 1.0, i1)"
    );
    let long = cx.range(0, 10_000).unwrap();
    for shown in [cx.format(&[&long]), cx.format(&[&cx.int_array_attr(long, Type::I32).unwrap()])] {
        assert!(shown.len() < 220 && shown.contains("..."), "{shown}");
    }
}
