#[odsl::dialect(partial)]
mod amdgpu {
    items! {
        /// The shape of a matrix instruction, as in `16x16x32`.
        syntax Mnk(m: int, n: int, k: int) = dimensions($m, $n, $k);

        /// How many elements each lane holds.
        fn length(ty: type) -> int = product(shape(ty));

        constraint Fp8 = f8E4M3FN | f8E5M2;

        constraint Lanes(Count: constraint, Element: constraint) = vector<Count x Element>;

        constraint WmmaSource =
            Lanes(2, f32)
            | Lanes(4 | 8 | 16, f16 | bf16 | IntegerOf(4))
            | Lanes(4 | 8 | 16 | 32, IntegerOf(8))
            | Lanes(4 | 8 | 32 | 64, Fp8);

        constraint WmmaAccumulator = Lanes(4 | 8, f32 | i32) | Lanes(4 | 8 | 16, f16 | bf16);
    }

    /// Multiplies an `m`×`k` matrix by a `k`×`n` one and adds a third, on RDNA GPUs.
    ///
    /// The matrices are spread over the lanes of a wave, and each operand is one lane's share.
    ///
    /// ```mlir
    /// %d = amdgpu.wmma 16x16x16 %a * %b + %c : vector<16xf16>, vector<16xf16>, vector<8xf32>
    /// ```
    #[op(Pure)]
    #[members { let source = element(sourceA); }]
    #[require(length(sourceA) == length(sourceB))]
    #[require((source is Float) == (element(destC) is Float)
        else "cannot add products of {source} to {element(destC)}")]
    #[require(source is Fp8 or element(sourceB) == source
        else "needs sources of one element type, but has {source} and {element(sourceB)}")]
    #[require(clamp or unsignedA or unsignedB implies source is Integer
        else "takes `clamp`, `unsignedA` and `unsignedB` only with integer sources, not {source}")]
    #[syntax(Mnk($m, $n, $k) $sourceA "*" $sourceB "+" $destC attr-dict
        ":" type($sourceA) "," type($sourceB) "," type($destC))]
    struct WmmaOp {
        #[attr(in [16])]
        m: i32,
        #[attr(in [16])]
        n: i32,
        #[attr(in [4, 16, 32, 64, 128])]
        k: i32,
        #[operand]
        sourceA: WmmaSource,
        #[operand]
        sourceB: WmmaSource,
        #[operand]
        destC: WmmaAccumulator,
        /// On gfx11, whether 16-bit results go to the even or the odd elements.
        #[attr(in [0, 1], default = 0)]
        subwordOffset: i32,
        /// Reads the integers of `sourceA` as unsigned.
        #[attr]
        unsignedA: unit,
        /// Reads the integers of `sourceB` as unsigned.
        #[attr]
        unsignedB: unit,
        /// Saturates an integer result instead of wrapping it.
        #[attr]
        clamp: unit,
        #[result(type(destC))]
        destD: Value,
    }
}
