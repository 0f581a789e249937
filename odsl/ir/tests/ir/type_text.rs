//! Builtin types: their text, rules and layouts.

use odsl_ir::{Attr, DYNAMIC, Diagnostic, Location, Name, Type};

use crate::text::{assert_canonical, assert_prints, assert_refused, context};

#[test]
fn every_kind_prints_as_written() {
    assert_canonical(
        &context(),
        &[
            "i0",
            "si7",
            "ui16777215",
            "index",
            "none",
            "tf32",
            "f8E4M3B11FNUZ",
            "complex<i8>",
            "tuple<>",
            "tuple<i1, tuple<f16>>",
            "() -> ()",
            "(i1) -> (() -> i2)",
            "(i1, f32) -> (i2, i3)",
            "vector<f32>",
            "vector<2x[4]xindex>",
            "tensor<0x?x3xf32>",
            "tensor<0xf32, 1 : i64>",
            "tensor<*xvector<2xi1>>",
            "memref<*xf32, 3>",
            "memref<2x?xi8, strided<[?, -1], offset: 4>, \"shared\">",
            "memref<4xmemref<f32>, affine_map<(d0) -> (d0 * 2)>>",
            "!ext.name",
            "!ext.fn<(a) -> \">\">",
            "!ext<two words>",
        ],
    );
}

#[test]
fn defaults_and_spacing_are_dropped() {
    assert_prints(
        &context(),
        &[
            ("tensor< 2 x ? x\n f32 >", "tensor<2x?xf32>"),
            ("tensor<0x0xbf16>", "tensor<0x0xbf16>"),
            ("memref<4xf32, affine_map<(i) -> (i)>, 0 : i8>", "memref<4xf32>"),
            ("memref<4xf32, strided<[1], offset: 0>>", "memref<4xf32, strided<[1]>>"),
            ("(i1) -> (i2)", "(i1) -> i2"),
            ("!ext<name<1>>", "!ext.name<1>"),
        ],
    );
}

#[test]
fn malformed_types_are_refused() {
    assert_refused(
        &context(),
        &[
            ("i16777216", "at most 16777215 bits"),
            ("complex<index>", "integers or floats"),
            ("vector<0xf32>", "static and positive"),
            ("vector<?xf32>", "expected a type"),
            ("vector<2xcomplex<f32>>", "cannot hold"),
            ("tensor<2f32>", "expected 'x'"),
            ("tensor<9223372036854775808xf32>", "too large"),
            ("tensor<2xtensor<f32>>", "cannot hold"),
            ("tensor<*xf32, 1>", "cannot have an encoding"),
            ("tensor<2xf32, strided<[1]>>", "belongs on a memref"),
            ("memref<2x!ext.t>", "cannot hold"),
            ("memref<2xf32, strided<[1, 1]>>", "its layout has rank 2"),
            ("memref<2xf32, 1, strided<[1]>>", "nothing may follow"),
            ("memref<*xf32, strided<[1]>>", "cannot have a layout"),
            ("memref<2xf32, 1.0>", "a memory space is"),
            ("!ext.t<(>", "do not match"),
            ("!ext.t<a", "never closed"),
            ("!builtin.t", "has no type 't'"),
            ("!missing", "is not defined"),
        ],
    );
}

#[test]
fn strides_follow_from_the_layout() {
    let ctx = &context();
    let strides = |text| ctx.parse_type(text).unwrap().strides_and_offset(ctx);
    assert_eq!(strides("memref<5x?x3x2xf32>"), Some((vec![DYNAMIC, 6, 2, 1], 0)));
    assert_eq!(strides("memref<2xf32, strided<[3], offset: ?>>"), Some((vec![3], DYNAMIC)));
    assert_eq!(
        strides("memref<2x2xf32, affine_map<(i, j)[n] -> (i * n + (j + 2) * 4)>>"),
        Some((vec![DYNAMIC, 4], 8))
    );
    assert_eq!(strides("memref<4xf32, affine_map<(i) -> (i mod 2)>>"), None);
    assert_eq!(strides("memref<2x2xf32, affine_map<(i, j) -> (j, i)>>"), None);
    assert_eq!(strides("tensor<2xf32>"), None);

    let ty = ctx.parse_type("memref<2x2xf32, strided<[?, 2], offset: ?>>").unwrap();
    assert_eq!(
        ty.layout_map(ctx).unwrap().display(ctx).to_string(),
        "(d0, d1)[s0, s1] -> (d0 * s1 + s0 + d1 * 2)"
    );
}

#[test]
fn threads_agree_on_handles() {
    let ctx = &context();
    let intern =
        || (1..2000).map(|size| Type::vector(ctx, &[size], Type::F32).unwrap()).collect::<Vec<_>>();
    let [first, second] = std::thread::scope(|scope| {
        [scope.spawn(intern), scope.spawn(intern)].map(|thread| thread.join().unwrap())
    });
    assert_eq!(first, second);
    assert_eq!(first[41].shape(ctx), Some(&[42][..]));
}

#[test]
fn handles_are_small() {
    assert_eq!(size_of::<Option<Type>>(), 4);
    assert_eq!(size_of::<Option<Attr>>(), 4);
    assert_eq!(size_of::<Option<Name>>(), 4);
    assert_eq!(size_of::<Option<Location>>(), 4);
    assert_eq!(size_of::<Result<(), Diagnostic>>(), size_of::<usize>());
}
