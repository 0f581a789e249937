//! `--transpose-matmul`: transposes one input of a matrix product, and reads it transposed.

use std::str::FromStr;

use odsl::prelude::*;
use odsl::{
    BlockPoint, Builder, DYNAMIC, Diagnostic, Ir, Op, Outcome, Patterns, Region, Result, Rewriter,
    Type, TypeKind, Value,
};
use odsl_dialects::{arith, linalg, tensor};
use odsl_driver::{Pass, PassOptions};

/// Rewrites each `linalg.matmul` and `linalg.batch_matmul` on tensors that has the default maps
/// into a `linalg.transpose` of one input and the view that takes it transposed.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct TransposeMatmul {
    /// The input that is transposed.
    pub side: Side,
}

/// One of the two inputs of a product.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Side {
    /// `lhs`, the first.
    #[default]
    Left,
    /// `rhs`, the second.
    Right,
}

impl FromStr for Side {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self> {
        match text {
            "lhs" => Ok(Self::Left),
            "rhs" => Ok(Self::Right),
            _ => Err(Diagnostic::error("choose lhs or rhs")),
        }
    }
}

impl Pass for TransposeMatmul {
    const NAME: &str = "transpose-matmul";
    const SUMMARY: &str =
        "Transpose one input of each matmul on tensors: side=lhs (the default) or side=rhs";

    fn new(options: &mut PassOptions<'_>) -> Result<Self> {
        Ok(Self { side: options.take("side")?.unwrap_or_default() })
    }

    fn run(&self, ir: &mut Ir<'_>, root: Op) -> Result<()> {
        let patterns = Patterns::new().with(rewrite_matmul).with(rewrite_batch_matmul);
        patterns.apply(&mut { self.side }, ir, root).map(drop)
    }
}

/// Defines the pattern that rewrites the view `$plain` to `$left` or `$right`. A macro, since the
/// builders of views share no trait for their fields.
macro_rules! pattern {
    ($name:ident: $plain:ident => $left:ident | $right:ident) => {
        fn $name(side: &mut Side, op: linalg::$plain, rewriter: &mut Rewriter) -> Result<Outcome> {
            let (cast, region) = (op.cast(rewriter.ir()), op.region(rewriter.ir()));
            let parts = take_parts(rewriter, op.as_op(), region, *side)?;
            let Some(Parts { inputs, outputs, body }) = parts else { return Ok(Outcome::Skipped) };
            match side {
                Side::Left => {
                    let new = linalg::$left::builder(&inputs, &outputs);
                    replace(rewriter, op, new.cast(cast).region(body))
                }
                Side::Right => {
                    let new = linalg::$right::builder(&inputs, &outputs);
                    replace(rewriter, op, new.cast(cast).region(body))
                }
            }
        }
    };
}

pattern!(rewrite_matmul: PlainMatmul => MatmulTransposeA | MatmulTransposeB);
pattern!(rewrite_batch_matmul: PlainBatchMatmul => BatchMatmulTransposeA | BatchMatmulTransposeB);

/// What the new product is made of.
struct Parts {
    inputs: [Value; 2],
    outputs: [Value; 1],
    /// The old op's own, in case it is not the usual one.
    body: Region,
}

/// Gives nothing, and changes nothing, unless `product` works on tensors alone.
fn take_parts(
    builder: &mut Builder,
    product: Op,
    region: Region,
    side: Side,
) -> Result<Option<Parts>> {
    let ir = builder.ir();
    let is_tensor =
        |value: Value| matches!(value.ty(ir).kind(ir.context()), TypeKind::Tensor { .. });
    let (lhs, rhs, output) = match *product.operands(ir) {
        [lhs, rhs, output] if [lhs, rhs, output].into_iter().all(is_tensor) => (lhs, rhs, output),
        _ => return Ok(None),
    };
    let inputs = match side {
        Side::Left => [transpose(builder, lhs)?, rhs],
        Side::Right => [lhs, transpose(builder, rhs)?],
    };
    let body = builder.ir_mut().create_region();
    builder.ir_mut().inline_region(region, BlockPoint::End(body));
    Ok(Some(Parts { inputs, outputs: [output], body }))
}

fn replace<'a>(
    rewriter: &mut Rewriter,
    old: impl Into<Op>,
    new: impl odsl::Build<'a>,
) -> Result<Outcome> {
    let old = old.into();
    let new = new.attributes(old.discardable_attrs(rewriter.ir())).insert(rewriter)?;
    rewriter.replace_with(old, new)?;
    Ok(Outcome::Rewritten)
}

/// `matrices`, a ranked tensor, with its last two dimensions swapped.
fn transpose(builder: &mut Builder, matrices: Value) -> Result<Value> {
    let ctx = builder.context();
    let TypeKind::Tensor { shape: shape @ [.., _, _], element, .. } =
        matrices.ty(builder.ir()).kind(ctx)
    else {
        return Err(Diagnostic::error("has an input that holds no matrices"));
    };
    let mut permutation: Vec<i64> = (0..).take(shape.len()).collect();
    permutation.swap(shape.len() - 2, shape.len() - 1);

    let (mut new_shape, mut dynamic_sizes) = (Vec::new(), Vec::new());
    for &dimension in &permutation {
        let size = shape[dimension as usize];
        new_shape.push(size);
        if size == DYNAMIC {
            let index = arith::ConstantOp::index(dimension).insert(builder)?.result(builder.ir());
            let size = tensor::DimOp::builder(matrices, index).insert(builder)?;
            dynamic_sizes.push(size.result(builder.ir()));
        }
    }
    let ty = Type::tensor(ctx, &new_shape, element, None)?;
    let init = tensor::EmptyOp::builder(&dynamic_sizes, ty).insert(builder)?.result(builder.ir());
    let transposed = linalg::TransposeOp::builder(matrices, init, &permutation).insert(builder)?;
    Ok(transposed.result(builder.ir())[0])
}
