//! `#[dialect]`, with each of its companions.

use odsl::Context;

use crate::round_trip;

#[odsl::dialect("demo")]
mod renamed {
    use odsl::{Context, Ir, Result};

    items! {
        /// A list of sizes.
        syntax Sizes(sizes: [int]) = "[" for size in $sizes sep "," ($size) "]";

        class Marked { attr checks?: #checks; }
    }

    #[enumeration(i8)]
    enum Rounding {
        ToNearest,
        #[keyword("trunc")]
        TowardZero = 4,
    }

    #[flags(sep = ", ")]
    enum Checks {
        None = 0,
        Bounds = 1,
        Null = 2,
        All = Bounds | Null,
    }

    #[attribute(EnumAttribute(Checks))]
    struct ChecksAttr;

    #[ty]
    #[syntax("<" $element ">")]
    struct CellType {
        element: Type<Float>,
    }

    #[op("tile.load", Marked)]
    #[require(all_prime(sizes) else r#"needs "prime" sizes, not {sizes}"#)]
    #[effect(read(cells))]
    #[syntax($mode Sizes($sizes) $cells attr-dict ":" type($cells) "->" type($out))]
    struct LoadOp {
        #[attr]
        mode: Rounding,
        #[attr]
        sizes: array<i64>,
        #[operand(!cell)]
        cells: Vec<Value>,
        #[result(tensor<?x4xf32>)]
        out: Value,
    }

    #[op(NoTerminator)]
    #[syntax($body attr-dict)]
    struct ScopeOp {
        #[region]
        body: Region,
    }

    #[hook]
    fn all_prime(_: &Context, numbers: &[i64]) -> Result<bool> {
        Ok(numbers.iter().all(|&n| n > 1 && (2..n).all(|divisor| n % divisor != 0)))
    }

    impl LoadOp {
        pub(super) fn truncates(self, ir: &Ir<'_>) -> bool {
            self.mode(ir) == Rounding::TowardZero
        }
    }
}

const LOAD: &str = "%1 = demo.tile.load trunc [2, 7] %0 {checks = #demo.checks<all>} \
    : !demo.cell<f16> -> tensor<?x4xf32>";

fn context() -> Context {
    let mut ctx = Context::new();
    renamed::register(&mut ctx).unwrap();
    ctx
}

#[test]
fn definitions_see_each_other() {
    let ctx = context();
    let printed = round_trip(&ctx, &LOAD.replace("<all>", "<bounds, null>")).unwrap();
    assert_eq!(printed.replace(' ', ""), LOAD.replace(' ', ""));
    assert_eq!(round_trip(&ctx, "demo.scope {}").unwrap(), "demo.scope {\n}");
    assert!(ctx.parse_type("!demo.cell<i8>").is_err());
}

#[test]
fn a_rule_calls_a_hook() {
    let error = round_trip(&context(), &LOAD.replace("[2, 7]", "[2, 9]")).unwrap_err();
    assert_eq!(error, r#"'demo.tile.load' op needs "prime" sizes, not [2, 9]"#);
}

#[test]
fn other_items_stay_and_see_the_generated_ones() {
    let ctx = context();
    let mut ir = odsl::Ir::new(&ctx);
    let module = ir.parse_snippet(odsl::Source::new("test", LOAD)).unwrap();
    let load: renamed::LoadOp = module.walk(&ir).find_map(|op| op.cast(&ir)).unwrap();
    assert!(load.truncates(&ir));
}
