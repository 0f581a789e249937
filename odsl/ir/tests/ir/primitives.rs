//! The functions that definitions call on numbers, lists, types, attributes and maps.

use std::fmt::Debug;

use odsl_ir::__private::{Cx, affine, attrs, ints, lists, maps, show, types};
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
        (ints::divide(-7, 2), ints::remainder(-7, 2), ints::shift_right(-8, 1)),
        (Ok(-3), Ok(-1), Ok(-4))
    );
    assert_eq!(
        (ints::product(&cx, &[2, DYNAMIC, 0]), ints::sum(&cx, &[1, 2])),
        (Ok(DYNAMIC), Ok(3))
    );
    assert_eq!(
        (ints::first_known(&[DYNAMIC, 4, 5]), ints::sorted(&cx, &[2, 0, 1])),
        (4, &[0, 1, 2][..])
    );
    assert!(ints::compatible(DYNAMIC, 3) && !ints::compatible(2, 3));
    assert_fails(ints::divide(1, 0), "1 / 0 divides by zero");
    assert_fails(ints::multiply(1 << 32, 1 << 32), "overflows");
    assert_fails(ints::subtract(-i64::MAX, 1), "overflows");
    assert_fails(ints::shift_left(3, 62), "overflows");
    assert_fails(ints::shift_left(1, -1), "shifts by");
}

#[test]
fn lists_are_bounds_checked() {
    let ctx = &context();
    let cx = Cx::new(ctx);
    let items =
        lists::concat(&cx, lists::range(&cx, 1, 3).unwrap(), lists::repeat(&cx, 7, 2).unwrap())
            .unwrap();
    assert_eq!(items, [1, 2, 7, 7]);
    assert_eq!(
        (
            lists::index_of(&cx, items, 7),
            lists::distinct(&cx, items),
            lists::distinct(&cx, &items[..3])
        ),
        (Some(2), Ok(false), Ok(true))
    );
    assert_eq!(lists::zip(&cx, items, &[true]), Ok(&[(1, true)][..]));
    assert_eq!(lists::filter(&cx, items, |item| Ok(item < 7)), lists::slice(&cx, items, 0, 2));
    assert_eq!(lists::all(&cx, items, |item| ints::divide(1, item - 2).map(|_| false)), Ok(false));
    assert_eq!(lists::range(&cx, 3, 1), Ok(&[][..]));
    assert_fails(lists::map(&cx, items, |item| ints::divide(1, item - 2)), "divides by zero");
    assert_fails(
        lists::item(&cx, items, -1, "sizes"),
        "needs item -1 of `sizes`, which has 4 items",
    );
    assert_fails(lists::slice(&cx, items, 3, 2), "items 3..2");
    assert_fails(lists::repeat(&cx, 0, DYNAMIC), "a list of ? items");
}

#[test]
fn claimed_sizes_are_charged_before_they_are_made() {
    let ctx = &context();
    let cx = Cx::new(ctx);
    assert_fails(lists::range(&cx, -i64::MAX, i64::MAX), "steps");
    assert_fails(lists::repeat(&cx, 0, 1 << 40), "steps");
    assert_fails(
        attrs::as_ints(&cx, attrs::parse_attr(&cx, "dense<1> : tensor<1000000000000xi8>").unwrap()),
        "steps",
    );
}

#[test]
fn types_are_taken_apart_and_rebuilt() {
    let ctx = &context();
    let cx = Cx::new(ctx);
    let ty = |text| types::parse_type(&cx, text).unwrap();
    assert_eq!(types::dim(&cx, ty("tensor<2x?xf32>"), 1), Ok(DYNAMIC));
    assert_eq!(types::with_element(&cx, ty("vector<[4]xf32>"), Type::I1), Ok(ty("vector<[4]xi1>")));
    assert_eq!(types::with_shape(&cx, ty("memref<*xf32, 1>"), &[2]), Ok(ty("memref<2xf32, 1>")));
    assert_eq!(
        (types::element(&cx, Type::F16), types::with_element(&cx, Type::F16, Type::I1)),
        (Type::F16, Ok(Type::I1))
    );
    assert_fails(
        types::dim(&cx, ty("tensor<2x2xf32>"), 3),
        "a type with a dimension 3, not 'tensor<2x2xf32>'",
    );
    assert_fails(types::rank(&cx, ty("tensor<*xf32>")), "a ranked type");
    assert_fails(types::width(&cx, Type::INDEX), "an integer or float type");
    assert_fails(types::integer_type(&cx, 1 << 24), "16777216 bits");
    assert_fails(types::tensor_type(&cx, Some(&[-2]), Type::F32, None), "negative");
}

#[test]
fn attributes_never_lose_a_value() {
    let ctx = &context();
    let cx = Cx::new(ctx);
    assert_eq!(attrs::int_attr(&cx, 255, Type::I8), attrs::int_attr(&cx, -1, Type::I8));
    assert_eq!(attrs::as_case(&cx, attrs::int_attr(&cx, -128, Type::I8).unwrap()), Ok(128));
    assert_eq!(
        attrs::as_floats(&cx, attrs::parse_attr(&cx, "dense<0.5> : tensor<2xf16>").unwrap()),
        Ok(&[0.5, 0.5][..])
    );
    assert_eq!(attrs::as_str(&cx, attrs::parse_attr(&cx, "@a::@b").unwrap()), Ok("b"));
    assert_fails(attrs::int_attr(&cx, 256, Type::I8), "256, which is out of range for 'i8'");
    assert_fails(attrs::int_attr(&cx, -129, Type::I8), "out of range");
    assert_fails(attrs::int_attr(&cx, 1, Type::F32), "an integer type");
    assert_fails(attrs::int_array_attr(&cx, &[1], Type::int(128)), "up to 64 bits");
    assert_fails(attrs::int_array_attr(&cx, &[1 << 32], Type::I32), "out of range");
    assert_fails(
        attrs::as_int(&cx, attrs::parse_attr(&cx, "18446744073709551616 : i128").unwrap()),
        "fits in 64 bits",
    );
    assert_fails(attrs::dictionary_attr(&cx, &[("a", Attr::UNIT), ("a", Attr::UNIT)]), "twice");
}

#[test]
fn maps_are_built_and_evaluated() {
    let ctx = &context();
    let cx = Cx::new(ctx);
    let [first, second] = [0, 1].map(|position| affine::dim(&cx, position).unwrap());
    let doubled = affine::multiply(&cx, affine::constant(&cx, 2), second).unwrap();
    assert_eq!(
        show::format(&cx, &[&maps::map_of(&cx, 2, 0, &[doubled]).unwrap()]),
        "(d0, d1) -> (d1 * 2)"
    );
    assert_eq!(
        (
            affine::evaluate(&cx, doubled, &[DYNAMIC, 4]),
            affine::evaluate(&cx, doubled, &[4, DYNAMIC])
        ),
        (Ok(8), Ok(DYNAMIC))
    );
    assert!(affine::uses_dim(&cx, doubled, 1) && !affine::uses_dim(&cx, doubled, 0));
    assert_fails(affine::evaluate(&cx, doubled, &[1]), "cannot evaluate 'd1 * 2' at [1]");
    assert_fails(affine::multiply(&cx, first, second), "not affine");
    assert_fails(affine::dim(&cx, -1), "out of range");
}

#[test]
fn values_are_shown_briefly() {
    let ctx = &context();
    let cx = Cx::new(ctx);
    assert_eq!(
        show::format(&cx, &[&[2, DYNAMIC], &" ", &(None::<i64>, Some(1.0), Type::I1)]),
        "[2, ?] (absent, 1.0, i1)"
    );
    let long = lists::range(&cx, 0, 10_000).unwrap();
    for shown in [
        show::format(&cx, &[&long]),
        show::format(&cx, &[&attrs::int_array_attr(&cx, long, Type::I32).unwrap()]),
    ] {
        assert!(shown.len() < 220 && shown.contains("..."), "{shown}");
    }
}
