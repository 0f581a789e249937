//! Rounding into every float format, and printing out of it.

use odsl_ir::{Attr, AttrKind, Context, FloatKind};

use crate::text::{assert_canonical, assert_prints, context};

fn parse_bits(ctx: &Context, text: &str) -> u128 {
    match ctx.parse_attr(text).unwrap().kind(ctx) {
        AttrKind::Float { bits, .. } => bits,
        other => panic!("{text} is {other:?}"),
    }
}

#[test]
fn floats_print_short_then_in_full_then_as_bits() {
    assert_prints(
        &context(),
        &[
            ("0.5 : f32", "5.000000e-01 : f32"),
            ("-0.0 : bf16", "-0.000000e+00 : bf16"),
            ("1.0e-5 : f32", "9.99999974E-6 : f32"),
            ("3968590.75 : f32", "3968590.75 : f32"),
            ("0.00123456789 : f32", "0.00123456784 : f32"),
            ("16777215.0 : f32", "0x4B7FFFFF : f32"),
            ("1.0e39 : f32", "0x7F800000 : f32"),
            ("500.0 : f8E4M3FN", "0x7F : f8E4M3FN"),
            ("100.0 : f4E2M1FN", "6.000000e+00 : f4E2M1FN"),
            ("-0.0 : f8E5M2FNUZ", "0.000000e+00 : f8E5M2FNUZ"),
            ("1.0e99999999999999999999 : f80", "0x7FFF8000000000000000 : f80"),
            ("1.0e-99999999999999999999 : f128", "0.000000e+00 : f128"),
        ],
    );
    assert_canonical(&context(), &["0x7E01 : f16"]);
}

#[test]
fn literals_are_rounded_once() {
    let ctx = &context();
    assert_eq!(parse_bits(ctx, "0.3 : f128"), 0x3FFD_3333_3333_3333_3333_3333_3333_3333);
    assert_prints(ctx, &[("2.5e+400 : f128", "2.500000e+400 : f128")]);
    // Halfway between two `f16`s, and then above that by less than an `f64` can tell.
    assert_eq!(parse_bits(ctx, "1.00048828125 : f16"), 0x3C00);
    assert_eq!(parse_bits(ctx, "1.00048828125000000000001 : f16"), 0x3C01);
    assert_eq!(parse_bits(ctx, &format!("1.00048828125{}1 : f16", "0".repeat(20_000))), 0x3C01);
}

#[test]
fn every_encoding_survives_text() {
    let ctx = &context();
    let mut random = fastrand::Rng::with_seed(1);
    for &kind in FloatKind::ALL {
        let encodings: Vec<u128> = match kind.width() {
            width @ ..=8 => (0..1 << width).collect(),
            // An `f80` with a leading bit but no exponent is another name for a normal number.
            _ => (0..200)
                .map(|_| random.u128(..) | u128::from(kind == FloatKind::F80) << 64)
                .collect(),
        };
        for bits in encodings {
            let attr = Attr::float_from_bits(ctx, kind, bits);
            let text = attr.display(ctx).to_string();
            assert_eq!(ctx.parse_attr(&text), Ok(attr), "for {text}");
        }
    }
}

#[test]
fn narrow_formats_round_to_the_nearest_number() {
    for &kind in FloatKind::ALL.iter().filter(|kind| kind.width() <= 16) {
        let positive = 0..1 << (kind.width() - u32::from(kind.is_signed()));
        let numbers: Vec<f64> = positive
            .map(|bits| kind.to_f64(bits))
            .take_while(|number| number.is_finite())
            .collect();
        for (bits, &[low, high]) in (0..).zip(numbers.array_windows()) {
            let middle = low.midpoint(high);
            // With no fraction bits, every significand is odd.
            let even = if kind.precision() == 1 { bits + 1 } else { bits + bits % 2 };
            let rounded = [low, middle.next_down(), middle, middle.next_up()]
                .map(|value| kind.from_f64(value));
            assert_eq!(rounded, [bits, bits, even, bits + 1], "for {kind:?} at {low}");
        }
    }
}

#[test]
fn conversion_agrees_with_the_hardware() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..20_000 {
        let value = (random.f64() - 0.5) * 2f64.powi(random.i32(-160..140));
        let bits = (value as f32).to_bits().into();
        assert_eq!(FloatKind::F32.from_f64(value), bits, "for {value:e}");
        assert_eq!(FloatKind::F32.to_f64(bits), f64::from(value as f32));
        assert_eq!(FloatKind::F80.to_f64(FloatKind::F80.from_f64(value)), value);
    }
}
