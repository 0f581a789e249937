//! Affine maps and sets, and the simplifications that decide how they print.

use fastrand::Rng;
use odsl_ir::{AffineExpr, AffineMap, AffineOp, Context};

use crate::text::{assert_prints, assert_refused, context};

#[test]
fn expressions_are_simplified_as_in_mlir() {
    let ctx = &context();
    for (written, printed) in [
        ("3 + n + i", "d0 + s0 + 3"),
        ("j + i", "d0 + d1"),
        ("i + i * 2 - i * 3", "0"),
        ("2 * i * n * 3", "(d0 * s0) * 6"),
        ("i - (j + n) - 2 * j", "d0 - (d1 + s0) - d1 * 2"),
        ("-(i mod 2)", "-(d0 mod 2)"),
        ("-7 floordiv 2 + (-7 ceildiv 2) * 10 + (-7 mod 2) * 100", "66"),
        ("(i * 8 + j) floordiv 4", "d0 * 2 + d1 floordiv 4"),
        ("(i * 8 + j) ceildiv 4", "(d0 * 8 + d1) ceildiv 4"),
        ("(i * 8 + j mod 12) mod 4", "d1 mod 4"),
        ("i - (i floordiv n) * n", "d0 mod s0"),
        ("j * 64 + i - (i floordiv 4) * 4", "d1 * 64 + d0 mod 4"),
        ("i floordiv 0 + j mod -2", "d0 floordiv 0 + d1 mod -2"),
        ("i - 9223372036854775807 - 1", "d0 + (-9223372036854775807 - 1)"),
        ("9223372036854775807 + 1", "9223372036854775807 + 1"),
    ] {
        let map = ctx.parse_attr(&format!("affine_map<(i, j)[n] -> ({written})>")).unwrap();
        let expr = map.as_map(ctx).unwrap().results(ctx)[0];
        assert_eq!(expr.display(ctx).to_string(), printed, "for {written}");
    }
}

#[test]
fn constraints_compare_with_zero() {
    assert_prints(
        &context(),
        &[
            (
                "affine_set<(i)[n] : (i <= n, i == 2)>",
                "affine_set<(d0)[s0] : (-d0 + s0 >= 0, d0 - 2 == 0)>",
            ),
            ("affine_set<() : ()>", "affine_set<() : (0 == 0)>"),
        ],
    );
}

#[test]
fn what_is_not_affine_is_refused() {
    let ctx = &context();
    assert_refused(
        ctx,
        &[
            ("affine_map<(i, j) -> (i * j)>", "on both sides"),
            ("affine_map<(i) -> (2 mod i)>", "on the right"),
            ("affine_map<(i) -> (k)>", "'k' is not a dimension"),
            ("affine_map<(i)[i] -> ()>", "declared twice"),
            ("affine_map<(i) -> (i +)>", "expected an affine expression"),
            ("affine_set<(i) : (i > 0)>", "expected '>='"),
        ],
    );
    assert!(AffineMap::new(ctx, 1, 0, &[AffineExpr::dim(1)]).is_err());
}

/// An expression, and its value at `point` worked out without any simplification.
fn random_expr(ctx: &Context, random: &mut Rng, point: &[i64; 3], depth: u32) -> (AffineExpr, i64) {
    if depth == 0 {
        let constant = random.i64(-8..=8);
        let leaves = [
            AffineExpr::dim(0),
            AffineExpr::dim(1),
            AffineExpr::symbol(0),
            AffineExpr::constant(ctx, constant),
        ];
        let choice = random.usize(..leaves.len());
        return (leaves[choice], point.get(choice).copied().unwrap_or(constant));
    }
    let (left, a) = random_expr(ctx, random, point, depth - 1);
    let b = random.i64(1..=6);
    let (op, b, value) = match random.u8(..6) {
        0 => (AffineOp::Mul, b - 3, a * (b - 3)),
        1 => (AffineOp::Mod, b, a.rem_euclid(b)),
        2 => (AffineOp::FloorDiv, b, a.div_euclid(b)),
        3 => (AffineOp::CeilDiv, b, -(-a).div_euclid(b)),
        _ => {
            let (right, b) = random_expr(ctx, random, point, depth - 1);
            return (AffineExpr::binary(ctx, AffineOp::Add, left, right), a + b);
        }
    };
    (AffineExpr::binary(ctx, op, left, AffineExpr::constant(ctx, b)), value)
}

#[test]
fn simplifying_and_printing_keep_the_value() {
    let ctx = &context();
    let mut random = Rng::with_seed(3);
    for depth in (1..6).cycle().take(3000) {
        let point = std::array::from_fn(|_| random.i64(-50..50));
        let (expr, value) = random_expr(ctx, &mut random, &point, depth);
        let text = AffineMap::new(ctx, 2, 1, &[expr]).unwrap().to_attr().display(ctx).to_string();
        let reread = ctx.parse_attr(&text).unwrap().as_map(ctx).unwrap().results(ctx)[0];
        let values = [expr, reread].map(|expr| expr.evaluate(ctx, &point[..2], &point[2..]));
        assert_eq!(values, [Some(value); 2], "for {text} at {point:?}");
    }
}
