//! The passes that every tool offers. They know no dialect.

use super::definition::{Pass, PassEntry};
use super::inspect::{PrintOpStats, ViewOpGraph};
use super::options::PassOptions;
use super::structural::{
    Inline, LoopInvariantCodeMotion, ReconcileUnrealizedCasts, StripDebugInfo, SymbolDce,
};
use super::tracing::Tracing;
use crate::base::bail;
use crate::rewrite::apply::Settings;
use crate::rewrite::canonicalize::canonicalize;
use crate::{Ir, Op, Result};

pub(super) fn general_passes() -> Vec<PassEntry> {
    vec![
        // One to a line.
        PassEntry::of::<Canonicalize>(),
        PassEntry::of::<Cse>(),
        PassEntry::of::<Dce>(),
        PassEntry::of::<Inline>(),
        PassEntry::of::<LoopInvariantCodeMotion>(),
        PassEntry::of::<PrintOpStats>(),
        PassEntry::of::<ReconcileUnrealizedCasts>(),
        PassEntry::of::<StripDebugInfo>(),
        PassEntry::of::<SymbolDce>(),
        PassEntry::of::<ViewOpGraph>(),
    ]
}

/// `--dce`, which runs [`Ir::eliminate_dead_code`].
#[derive(Clone, Copy, Debug)]
pub struct Dce;

impl Pass for Dce {
    const NAME: &str = "dce";
    const TITLE: &str = "DCE";
    const SUMMARY: &str = "Erase unreachable blocks, and unused ops that change no memory";

    fn new(_: &mut PassOptions<'_>) -> Result<Self> {
        Ok(Self)
    }

    fn run(&self, ir: &mut Ir<'_>, root: Op) -> Result<()> {
        ir.eliminate_dead_code(root)
    }
}

/// `--cse`, which runs [`Ir::eliminate_common_subexpressions`].
#[derive(Clone, Copy, Debug)]
pub struct Cse;

impl Pass for Cse {
    const NAME: &str = "cse";
    const TITLE: &str = "CSE";
    const SUMMARY: &str = "Replace ops by equivalent ones that dominate them";

    fn new(_: &mut PassOptions<'_>) -> Result<Self> {
        Ok(Self)
    }

    fn run(&self, ir: &mut Ir<'_>, root: Op) -> Result<()> {
        ir.eliminate_common_subexpressions(root)
    }
}

/// [`Ir::canonicalize`] as a pass.
///
/// The option `trace` prints each rule as it fires, and `explain` also those that pass an op over.
#[derive(Clone, Copy, Debug, Default)]
pub struct Canonicalize {
    tracing: Tracing,
    keeps_regions: bool,
    is_bottom_up: bool,
}

impl Pass for Canonicalize {
    const NAME: &str = "canonicalize";
    const TITLE: &str = "Canonicalizer";
    const SUMMARY: &str =
        "Fold ops and apply their rules until none fires (options: trace, explain)";

    fn new(options: &mut PassOptions<'_>) -> Result<Self> {
        let keeps_regions = match options.take::<String>("region-simplify")?.as_deref() {
            None | Some("normal") => false,
            Some("disabled") => true,
            Some(other) => {
                bail!("'{other}' is no value for 'region-simplify': choose normal or disabled")
            }
        };
        // MLIR's tests ask for what is always done here.
        options.take::<bool>("test-convergence")?;
        Ok(Self {
            tracing: Tracing::take(options)?,
            keeps_regions,
            is_bottom_up: !options.take("top-down")?.unwrap_or(true),
        })
    }

    fn is_sequential(&self) -> bool {
        self.tracing.is_on()
    }

    fn run(&self, ir: &mut Ir<'_>, root: Op) -> Result<()> {
        let &Self { tracing, keeps_regions, is_bottom_up } = self;
        tracing.run(ir.context(), |settings| {
            canonicalize(ir, root, Settings { keeps_regions, is_bottom_up, ..settings })
        })
    }
}
