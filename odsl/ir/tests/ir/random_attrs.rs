//! Properties of random types and attributes.

use fastrand::Rng;
use odsl_ir::{Attr, Context, DYNAMIC, FloatKind, Location, Name, NamedAttr, Signedness, Type};

use crate::text::context;

struct Generator<'ctx> {
    ctx: &'ctx Context,
    random: Rng,
}

impl Generator<'_> {
    fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..self.random.usize(..4)).map(|_| item(self)).collect()
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.random.usize(..choices.len())]
    }

    fn name(&mut self) -> Name {
        let len = self.random.usize(1..5);
        let bytes: Vec<u8> = (0..len).map(|_| self.pick(b"ax0_.$- \"\\\n>\0\xC3\xFF")).collect();
        Name::from_bytes(self.ctx, &bytes)
    }

    fn int(&mut self) -> i64 {
        self.random.i64(..) >> self.random.u32(..64)
    }

    fn scalar(&mut self) -> Type {
        let signedness =
            self.pick(&[Signedness::Signless, Signedness::Signed, Signedness::Unsigned]);
        match self.random.u8(..5) {
            0 => Type::INDEX,
            1 | 2 => Type::float(self.pick(FloatKind::ALL)),
            _ => Type::integer(self.pick(&[0, 1, 3, 8, 32, 63, 64, 65, 128]), signedness),
        }
    }

    /// Where the choices make no valid type, it falls back on the element type.
    fn ty(&mut self, depth: u32) -> Type {
        let Some(depth) = depth.checked_sub(1) else { return self.scalar() };
        let (ctx, element) = (self.ctx, self.ty(depth));
        let shape = self.list(|this| this.pick(&[0, 1, 4, 16, DYNAMIC]));
        let attr = self.random.bool().then(|| self.attr(depth));
        match self.random.u8(..8) {
            0 => Type::complex(ctx, element),
            1 => Ok(Type::tuple(ctx, &self.list(|this| this.ty(depth)))),
            2 => Ok(Type::function(ctx, &[element], &self.list(|this| this.ty(depth)))),
            3 => Type::scalable_vector(
                ctx,
                &shape,
                &Vec::from_iter(shape.iter().map(|_| self.random.bool())),
                element,
            ),
            4 => Type::tensor(ctx, &shape, element, attr),
            5 => Type::unranked_tensor(ctx, element),
            6 => Type::memref(
                ctx,
                &shape,
                element,
                Some(Attr::strided(ctx, &shape, self.int())),
                attr,
            ),
            _ => Type::unranked_memref(ctx, element, attr),
        }
        .unwrap_or(element)
    }

    fn location(&mut self, depth: u32) -> Location {
        let ctx = self.ctx;
        match (depth.checked_sub(1), self.random.u8(..3)) {
            (None, 0) => Location::UNKNOWN,
            (None, _) => Location::file(ctx, self.name(), self.random.u32(..), self.random.u32(..)),
            (Some(depth), 0) => Location::named(ctx, self.name(), self.location(depth)),
            (Some(depth), 1) => {
                Location::call_site(ctx, self.location(depth), self.location(depth))
            }
            (Some(depth), _) => {
                let metadata = self.random.bool().then(|| self.attr(depth));
                Location::fused(ctx, &self.list(|this| this.location(depth)), metadata)
            }
        }
    }

    fn dense(&mut self) -> Attr {
        let (ctx, scalar) = (self.ctx, self.scalar());
        let shape = if self.random.u8(..8) == 0 {
            vec![2, 53]
        } else {
            self.list(|this| this.random.i64(0..4))
        };
        let element =
            Type::complex(ctx, scalar).ok().filter(|_| self.random.u8(..4) == 0).unwrap_or(scalar);
        let size = scalar.width().unwrap_or(64).div_ceil(8).max(1) as usize
            * if element == scalar { 1 } else { 2 };
        let count =
            if self.random.u8(..4) == 0 { 1 } else { shape.iter().product::<i64>() as usize };
        let bytes = (0..size * count).map(|_| self.random.u8(..)).collect();
        Attr::dense(ctx, Type::tensor(ctx, &shape, element, None).unwrap(), bytes).unwrap()
    }

    fn attr(&mut self, depth: u32) -> Attr {
        let ctx = self.ctx;
        match (depth.checked_sub(1), self.random.u8(..5)) {
            (None, 0) => Attr::symbol_ref(ctx, self.name(), &self.list(Self::name)),
            (None, 1) => self.dense(),
            (None, 2) => Attr::int_array(
                ctx,
                self.pick(&[Type::I1, Type::I8, Type::uint(64)]),
                &self.list(Self::int),
            ),
            (None, _) => match self.scalar() {
                ty if let Some(kind) = ty.float_kind() => {
                    Attr::float_from_bits(ctx, kind, self.random.u128(..))
                }
                ty => Attr::int(ctx, ty, self.int()),
            },
            (Some(depth), 0) => Attr::array(ctx, &self.list(|this| this.attr(depth))),
            (Some(depth), 1) => {
                let entries =
                    self.list(|this| NamedAttr { name: this.name(), value: this.attr(depth) });
                Attr::dictionary(ctx, &entries).unwrap_or(Attr::UNIT)
            }
            (Some(depth), 2) => self.location(depth).to_attr(ctx),
            (Some(depth), 3) => Attr::typed_string(ctx, self.name(), self.ty(depth)),
            (Some(depth), _) => Attr::from_type(ctx, self.ty(depth + 1)),
        }
    }
}

/// Attributes of every builtin kind, which hold types and locations of every kind.
pub(crate) fn random_attrs(ctx: &Context, seed: u64, count: usize) -> Vec<Attr> {
    let mut generator = Generator { ctx, random: Rng::with_seed(seed) };
    (0..4).cycle().take(count).map(|depth| generator.attr(depth)).collect()
}

#[test]
fn what_is_printed_parses_back() {
    let ctx = &context();
    for attr in random_attrs(ctx, 4, 2000) {
        let text = attr.display(ctx).to_string();
        assert_eq!(ctx.parse_attr(&text), Ok(attr), "for {text}");
    }
}

#[test]
fn damaged_text_is_read_or_gets_a_located_error() {
    const PIECES: &[&str] = &[
        "",
        "<",
        ">",
        "[",
        "]",
        "(",
        ")",
        "{",
        "\"",
        "\\",
        "//",
        "#",
        "!x",
        "@",
        "-",
        "x",
        "0x",
        "?",
        ":",
        ",",
        ".",
        "é",
        "\n",
        "99999999999999999999",
    ];
    const WRITTEN: &[&str] = &[
        "affine_map<(i, j)[n] -> (i * 2 - j floordiv n, -9223372036854775807 - 1)>",
        "affine_set<(i) : (i mod 2 == 0)>",
        "sparse<[[0, 1]], [1.5]> : tensor<2x2xf16>",
        "[#ext.a<\"s\", (a) -> b> : !ext<t>, distinct[0]<dense_resource<r> : vector<[2]xi8>>]",
    ];
    let ctx = &context();
    let mut generator = Generator { ctx, random: Rng::with_seed(5) };
    for depth in (0..4).cycle().take(1200) {
        let text = if depth == 3 {
            generator.pick(WRITTEN).into()
        } else {
            generator.attr(depth).display(ctx).to_string()
        };
        for _ in 0..6 {
            let (head, tail) = text.split_at(generator.random.usize(..text.len()));
            let tail = tail.get(generator.pick(&[0, 1, 2, usize::MAX])..).unwrap_or_default();
            let damaged = [head, generator.pick(PIECES), tail].concat();
            match ctx.parse_attr(&damaged) {
                Ok(attr) => assert!(!attr.display(ctx).to_string().is_empty()),
                Err(error) => assert!(error.location().is_some(), "for {damaged}: {error}"),
            }
        }
    }
}

/// A space before each comma keeps a list off the fast path.
#[test]
fn the_fast_path_for_lists_changes_nothing() {
    const ODD: &[&str] = &[
        "0",
        "-0",
        "0x1F",
        "1.",
        "1.e",
        "1e3",
        "-.5",
        "16777217.0",
        "16777217.000000001",
        "2049.0",
        "1.0e22",
        "1.0e-23",
        "18446744073709551616",
    ];
    let ctx = &context();
    let mut generator = Generator { ctx, random: Rng::with_seed(6) };
    for _ in 0..5000 {
        let ty = generator.scalar();
        let (int, odd) = (generator.int(), generator.pick(ODD));
        let random = &mut generator.random;
        let float = (random.f64() - 0.5) * 10f64.powi(random.i32(-25..25));
        let (first, number) = match (random.u8(..4), ty.is_float()) {
            (0, is_float) => (if is_float { "1.0" } else { "0" }, odd.into()),
            (_, true) => ("1.0", format!("{float:.*e}", random.usize(1..18))),
            (_, false) => ("0", int.to_string()),
        };
        let [fast, slow] = [",", " ,"].map(|comma| {
            let text = format!("dense<[{first}{comma} {number}]> : tensor<2x{}>", ty.display(ctx));
            ctx.parse_attr(&text).map_err(|error| error.to_string())
        });
        assert_eq!(fast, slow, "for {number} : {}", ty.display(ctx));
    }
}
