//! The general passes that work on calls, symbols, loops, casts and locations.

use super::definition::Pass;
use super::options::PassOptions;
use crate::base::bail;
use crate::rewrite::casts::reconcile_casts;
use crate::rewrite::inline::{Settings, inline_calls};
use crate::rewrite::licm::hoist_loop_invariants;
use crate::rewrite::symbol_dce::eliminate_dead_symbols;
use crate::{Ir, Location, Op, Result, Value};

/// `--inline`, which puts the bodies of functions in the place of their calls.
///
/// It canonicalizes each function before and after, unless `default-pipeline` is empty.
#[derive(Clone, Copy, Debug)]
pub struct Inline(Settings);

impl Default for Inline {
    fn default() -> Self {
        Self(Settings { simplifies: true, rounds: 4 })
    }
}

impl Pass for Inline {
    const NAME: &str = "inline";
    const TITLE: &str = "Inliner";
    const SUMMARY: &str = "Replace calls by the bodies of their functions (options: default-pipeline, max-iterations)";

    fn new(options: &mut PassOptions<'_>) -> Result<Self> {
        let Self(usual) = Self::default();
        let simplifies = match options.take::<String>("default-pipeline")?.as_deref() {
            None | Some("canonicalize") => true,
            Some("") => false,
            Some(other) => {
                bail!("'{other}' is no value for 'default-pipeline': give canonicalize or nothing")
            }
        };
        let rounds = options.take("max-iterations")?.unwrap_or(usual.rounds);
        Ok(Self(Settings { simplifies, rounds }))
    }

    fn run(&self, ir: &mut Ir<'_>, root: Op) -> Result<()> {
        inline_calls(ir, root, self.0)
    }
}

/// Defines passes that have no options.
macro_rules! plain_passes {
    ($($(#[$doc:meta])* $pass:ident($name:literal, $title:literal, $summary:literal) = $run:path;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default)]
        pub struct $pass;

        impl Pass for $pass {
            const NAME: &str = $name;
            const TITLE: &str = $title;
            const SUMMARY: &str = $summary;

            fn new(_: &mut PassOptions<'_>) -> Result<Self> {
                Ok(Self)
            }

            fn run(&self, ir: &mut Ir<'_>, root: Op) -> Result<()> {
                $run(ir, root)
            }
        }
    )*};
}

plain_passes! {
    /// `--symbol-dce`, which erases the hidden symbols that nothing reaches.
    SymbolDce(
        "symbol-dce",
        "SymbolDCE",
        "Erase the private symbols that nothing refers to"
    ) = eliminate_dead_symbols;

    /// `--loop-invariant-code-motion`, which hoists ops out of those that are `LoopLike`.
    LoopInvariantCodeMotion(
        "loop-invariant-code-motion",
        "LoopInvariantCodeMotion",
        "Move ops that are the same in every round out of their loops"
    ) = hoist_loop_invariants;

    /// `--reconcile-unrealized-casts`, which removes the casts that undo each other or are unused.
    ReconcileUnrealizedCasts(
        "reconcile-unrealized-casts",
        "ReconcileUnrealizedCastsPass",
        "Remove the unrealized conversion casts that undo each other"
    ) = reconcile_casts;

    /// `--strip-debuginfo`, which makes the locations of ops and block arguments unknown.
    StripDebugInfo(
        "strip-debuginfo",
        "StripDebugInfo",
        "Forget the locations of ops and block arguments"
    ) = strip_locations;
}

fn strip_locations(ir: &mut Ir<'_>, root: Op) -> Result<()> {
    let ops: Vec<Op> = root.walk(ir).collect();
    let blocks = ops.iter().flat_map(|op| op.regions(ir)).flat_map(|region| region.blocks(ir));
    let arguments: Vec<Value> = blocks.flat_map(|block| block.arguments(ir)).copied().collect();
    ops.into_iter().for_each(|op| ir.set_location(op, Location::UNKNOWN));
    arguments.into_iter().for_each(|it| ir.set_value_location(it, Location::UNKNOWN));
    Ok(())
}
