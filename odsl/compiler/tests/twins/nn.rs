/// Layers of neural networks.
#[odsl::dialect]
mod nn {
    items! {
        constraint Image(RANK: int) = RankedTensor where rank(it) == RANK;

        class Convolution(RANK: int): Pure {
            require rank(weight) == RANK and len(stride) == RANK - 2;
            table element(input) => element(weight), element(output), accumulator {
                i8 => i8, i32, int32;
                f16 => f16, f16, fp16 | fp32;
            }
        }
    }

    #[enumeration(i8)]
    enum Accumulator {
        Int32 = 1,
        Fp16,
        Fp32,
    }

    /// Slides filters over a batch of images.
    ///
    /// ```mlir
    /// %y = nn.conv2d fp32 [1, 1] %x, %w : (tensor<1x8x8x3xf16>, tensor<4x3x3x3xf16>) -> tensor<1x6x6x4xf16>
    /// ```
    #[op(Convolution(4))]
    #[var(F: dim)]
    #[syntax($accumulator $stride $input "," $weight ("," $bias^)? attr-dict
        ":" functional-type(operands, results))]
    struct Conv2dOp {
        #[attr]
        accumulator: Accumulator,
        #[attr(where all(step > 0 for step in it))]
        stride: array<i64>,
        #[attr(default = [0, 0, 0, 0])]
        pad: Option<array<i64>>,
        #[operand]
        input: Image<4>,
        #[operand(tensor<F x _ x _ x _ x _>)]
        weight: Value,
        /// One for each filter.
        #[operand(tensor<F x _>)]
        bias: Option<Value>,
        #[result(tensor<_ x _ x _ x F x _>)]
        output: Value,
    }
}
