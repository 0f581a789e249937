//! Checks that IR is well formed.
//!
//! Checks run in MLIR's order, so that both report the same error first. An op is checked, then
//! the ops in it, then its regions as a whole. An op that is isolated from above is a unit: it is
//! checked after the other ops around it, dominance last, and it yields at most one error of its
//! own, while its siblings are checked regardless.

mod fields;
mod traits;
mod uses;

use std::fmt;

use crate::dialect::Traits;
use crate::support::cx::Cx;
use crate::{Block, Context, Diagnostic, Ir, Op, Result, stack};

impl Op {
    /// Checks this op and all that is nested in it.
    ///
    /// # Errors
    /// The first fault of each op that is isolated from above, such as a function.
    pub fn verify(self, ir: &Ir<'_>) -> Result<(), Diagnostics> {
        let mut verifier = Verifier { ir, cx: Cx::with_ir(ir), errors: Vec::new() };
        verifier.check_unit(self).map_err(|Reported| Diagnostics(verifier.errors))
    }
}

/// One or more errors, in the order in which they were found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostics(Vec<Diagnostic>);

impl Diagnostics {
    /// Formats each as [`Diagnostic::display`] does, on lines of its own.
    pub fn display<'a>(&'a self, ctx: &'a Context) -> impl fmt::Display + 'a {
        fmt::from_fn(move |f| write_lines(f, self.0.iter().map(|error| error.display(ctx))))
    }
}

impl std::ops::Deref for Diagnostics {
    type Target = [Diagnostic];

    fn deref(&self) -> &[Diagnostic] {
        &self.0
    }
}

impl IntoIterator for Diagnostics {
    type Item = Diagnostic;
    type IntoIter = std::vec::IntoIter<Diagnostic>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl From<Diagnostic> for Diagnostics {
    fn from(error: Diagnostic) -> Self {
        Self(vec![error])
    }
}

/// The messages alone; [`Diagnostics::display`] adds locations and notes.
impl fmt::Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_lines(f, self.0.iter())
    }
}

impl std::error::Error for Diagnostics {}

fn write_lines(
    f: &mut fmt::Formatter<'_>,
    lines: impl Iterator<Item: fmt::Display>,
) -> fmt::Result {
    lines.enumerate().try_for_each(|(i, line)| write!(f, "{}{line}", if i > 0 { "\n" } else { "" }))
}

/// Proof that an error was recorded.
struct Reported;

struct Verifier<'a> {
    ir: &'a Ir<'a>,
    cx: Cx<'a>,
    errors: Vec<Diagnostic>,
}

impl Verifier<'_> {
    fn check_unit(&mut self, op: Op) -> Result<(), Reported> {
        self.check_op(op)?;
        self.record(uses::check_dominance(self.ir, op))
    }

    #[inline]
    fn check_op(&mut self, op: Op) -> Result<(), Reported> {
        let ir = self.ir;
        let info = op.info(ir);
        if let Some(info) = info {
            self.check_with(op, |cx| {
                fields::check_counts(ir, op, info)?;
                traits::check_op(ir, op, info)?;
                fields::check_attrs(ir, op, info)?;
                info.def.verify.map_or(Ok(()), |hook| hook(cx, op))
            })?;
        }
        if !op.regions(ir).is_empty() {
            stack::ensure(|| self.check_regions(op))?;
        }
        match info.and_then(|info| info.def.verify_regions) {
            Some(hook) => self.check_with(op, |cx| hook(cx, op)),
            None => Ok(()),
        }
    }

    fn check_regions(&mut self, op: Op) -> Result<(), Reported> {
        let ir = self.ir;
        self.record(check_entry_blocks(ir, op))?;
        let mut units = Vec::new();
        for block in op.regions(ir).iter().flat_map(|region| region.blocks(ir)) {
            self.record(check_branch_positions(ir, block, op))?;
            for nested in block.ops(ir) {
                if is_unit(ir, nested) { units.push(nested) } else { self.check_op(nested)? }
            }
            self.record(check_block_end(ir, block, op))?;
        }
        let failures = units.into_iter().filter(|&unit| self.check_unit(unit).is_err()).count();
        if failures > 0 {
            return Err(Reported);
        }
        let Some(info) = op.info(ir) else { return Ok(()) };
        self.check_with(op, |_| traits::check_regions(ir, op, info))?;
        if info.traits.intersects(Traits::SYMBOL_TABLE) {
            self.check_symbol_uses(op)?;
        }
        Ok(())
    }

    /// Runs the symbol checks of the ops whose references `table` resolves.
    fn check_symbol_uses(&mut self, table: Op) -> Result<(), Reported> {
        let ir = self.ir;
        let mut regions = table.regions(ir).to_vec();
        while let Some(region) = regions.pop() {
            for op in region.ops(ir) {
                if let Some(hook) = op.info(ir).and_then(|info| info.def.verify_symbols) {
                    self.check_with(op, |cx| hook(cx, op))?;
                }
                if !op.is(ir, Traits::SYMBOL_TABLE) {
                    regions.extend_from_slice(op.regions(ir));
                }
            }
        }
        Ok(())
    }

    /// Runs a check whose errors are about `op` unless they say otherwise.
    #[inline]
    fn check_with(
        &mut self,
        op: Op,
        check: impl FnOnce(&Cx<'_>) -> Result<()>,
    ) -> Result<(), Reported> {
        let outcome = check(&self.cx);
        self.cx.reset();
        self.record(outcome.map_err(|error| op.blame(self.ir, error)))
    }

    #[inline]
    fn record(&mut self, outcome: Result<()>) -> Result<(), Reported> {
        outcome.map_err(|error| {
            self.errors.push(error);
            Reported
        })
    }
}

#[inline]
fn is_unit(ir: &Ir<'_>, op: Op) -> bool {
    !op.regions(ir).is_empty() && op.is(ir, Traits::ISOLATED)
}

fn check_entry_blocks(ir: &Ir<'_>, op: Op) -> Result<()> {
    for (index, region) in op.regions(ir).iter().enumerate() {
        let Some(entry) = region.entry(ir) else { continue };
        if entry.next(ir).is_some() && op.is(ir, Traits::GRAPH_REGIONS) {
            return Err(op.error(ir, format!("has several blocks in its graph region #{index}")));
        }
        if let Some(branch) = entry.users(ir).next() {
            let error = op.error(ir, format!("has a branch to the entry block of region #{index}"));
            return Err(error.with_note(branch.location(ir), "the branch is here"));
        }
    }
    Ok(())
}

fn check_branch_positions(ir: &Ir<'_>, block: Block, parent: Op) -> Result<()> {
    if block.first_op(ir).is_none() && needs_terminator(ir, block, parent) {
        return Err(parent.error(ir, "has an empty block, which needs at least a terminator"));
    }
    match block.ops(ir).find(|op| !op.successors(ir).is_empty() && op.next(ir).is_some()) {
        Some(branch) => Err(branch.error(ir, "has successors, so it must end its block")),
        None => Ok(()),
    }
}

fn check_block_end(ir: &Ir<'_>, block: Block, parent: Op) -> Result<()> {
    let Some(last) = block.last_op(ir) else { return Ok(()) };
    let region = block.parent_region(ir);
    if last.successors(ir).iter().any(|successor| successor.parent_region(ir) != region) {
        return Err(last.error(ir, "branches to a block of another region"));
    }
    if needs_terminator(ir, block, parent) && block.terminator(ir).is_none() {
        return Err(last.error(ir, "ends a block, but is not a terminator"));
    }
    Ok(())
}

fn needs_terminator(ir: &Ir<'_>, block: Block, parent: Op) -> bool {
    let has_siblings = block.prev(ir).is_some() || block.next(ir).is_some();
    has_siblings || !parent.may_be(ir, Traits::NO_TERMINATOR)
}
