//! Checks that IR is well formed.
//!
//! Checks run in MLIR's order, so that both report the same error first. An op is checked, then
//! the ops in it, then its regions as a whole. An op that is isolated from above is a unit: it is
//! checked after the other ops around it, dominance last, and it yields at most one error of its
//! own, while its siblings are checked regardless, on several threads if the context allows.

mod fields;
mod traits;
mod uses;

use std::ops::ControlFlow;
use std::{fmt, mem};

use crate::base::key::Key;
use crate::base::stack;
use crate::context::dialect::{OpInfo, Traits};
use crate::hook::{Cx, extension};
use crate::ir::{Signature, SignatureMap, parallel};
use crate::{Attr, Block, Context, Diagnostic, Dominance, Ir, Op, Result};

/// Checks an op that matches its description.
pub(crate) type VerifyHook = fn(&Cx<'_>, Op) -> Result<()>;

/// The verifiers of an op, in the order in which they run.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Checks {
    pub(crate) verify: Option<VerifyHook>,
    pub(crate) verify_regions: Option<VerifyHook>,
    pub(crate) verify_symbols: Option<VerifyHook>,
}

impl Checks {
    pub(crate) const NONE: Self = Self { verify: None, verify_regions: None, verify_symbols: None };
}

impl Op {
    /// Checks this op and all that is nested in it.
    ///
    /// # Errors
    /// The first fault of each op that is isolated from above, such as a function.
    pub fn verify(self, ir: &Ir<'_>) -> Result<(), Diagnostics> {
        let mut verifier = Verifier::new(ir, parallel::is_worthwhile(ir));
        verifier.check_unit(self).map_err(|Reported| Diagnostics(verifier.errors))
    }

    /// Like [`Op::verify`], but asks nothing again until the IR is edited.
    pub(crate) fn verify_and_remember(self, ir: &mut Ir<'_>) -> Result<(), Diagnostics> {
        let now = Some((self, ir.revision));
        if ir.last_verified != now {
            self.verify(ir)?;
            ir.last_verified = now;
        }
        Ok(())
    }

    /// Checks the op and the shape of its regions, and takes the ops in them on trust.
    pub(crate) fn verify_alone(self, ir: &Ir<'_>) -> Result<()> {
        let mut verifier = Verifier { is_shallow: true, ..Verifier::new(ir, false) };
        verifier.check_op(self).map_err(|Reported| verifier.errors.swap_remove(0))
    }
}

/// Whether `ops` and those in them verify where they stand. Dominance and symbols are taken on trust.
pub(crate) fn fit_their_place(ir: &Ir<'_>, mut ops: impl Iterator<Item = Op>) -> bool {
    let mut verifier = Verifier::new(ir, false);
    ops.all(|op| verifier.check_op(op).is_ok())
}

/// One or more errors, in the order in which they were found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostics(pub(crate) Vec<Diagnostic>);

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
    checks: &'a [&'static Checks],
    cx: Cx<'a>,
    errors: Vec<Diagnostic>,
    is_shallow: bool,
    may_use_threads: bool,
    /// That of the current unit.
    dominance: Dominance,
    /// Whether an op of the current unit uses a value that is not in its sight.
    /// If none does, dominance and isolation hold without a walk of their own.
    has_distant_use: bool,
    /// Whether an op so far has symbol uses to check. If none has, no table need look for them.
    has_symbol_use: bool,
    has_added_rules: bool,
    /// Those that pass the checks of their fields, wherever they stand.
    valid: SignatureMap<()>,
}

impl<'a> Verifier<'a> {
    fn new(ir: &'a Ir<'a>, may_use_threads: bool) -> Self {
        Self {
            ir,
            checks: ir.context().table(),
            cx: Cx::with_ir(ir),
            errors: Vec::new(),
            is_shallow: false,
            may_use_threads,
            dominance: Dominance::new(),
            has_distant_use: false,
            has_symbol_use: ir.context().extensions.has_rules,
            has_added_rules: ir.context().extensions.has_rules,
            valid: SignatureMap::default(),
        }
    }

    fn check_unit(&mut self, op: Op) -> Result<(), Reported> {
        let outer = mem::take(&mut self.has_distant_use);
        let outer_dominance = mem::take(&mut self.dominance);
        let checked = self.check_op(op);
        let dominance = mem::replace(&mut self.dominance, outer_dominance);
        let has_distant_use = mem::replace(&mut self.has_distant_use, outer);
        checked?;
        if has_distant_use {
            self.record(uses::check_dominance(self.ir, op, dominance))
        } else {
            Ok(())
        }
    }

    #[inline]
    fn check_op(&mut self, op: Op) -> Result<(), Reported> {
        let ir = self.ir;
        let Some(info) = op.info(ir) else {
            self.cx.reset();
            self.record_at(op, extension::check_unknown(&self.cx, op))?;
            self.check_discardable(op)?;
            return self.check_regions(op);
        };
        let checks = self.checks[info.kind.index()];
        self.has_symbol_use |= checks.verify_symbols.is_some();
        self.check_fields(op, info, checks.verify)?;
        self.run_added(op, &extension::RULES)?;
        self.check_discardable(op)?;
        self.check_regions(op)?;
        if checks.verify_regions.is_some() {
            self.run_hook(op, info, checks.verify_regions)?;
        }
        self.run_added(op, &extension::REGION_RULES)
    }

    #[inline]
    fn check_fields(
        &mut self,
        op: Op,
        info: &OpInfo,
        hook: Option<VerifyHook>,
    ) -> Result<(), Reported> {
        let ir = self.ir;
        let mut signature = Signature::BLANK;
        match signature.fill(ir, op, info) {
            Some(it) if self.valid.get(it).is_some() => {
                self.record_at(op, traits::check_op(ir, op, info))
            }
            signature => self.check_new_fields(op, info, hook, signature),
        }
    }

    #[inline(never)]
    fn check_new_fields(
        &mut self,
        op: Op,
        info: &OpInfo,
        hook: Option<VerifyHook>,
        signature: Option<&Signature>,
    ) -> Result<(), Reported> {
        let ir = self.ir;
        let fits = fields::check_counts(ir, op, info)
            .and_then(|()| traits::check_op(ir, op, info))
            .and_then(|()| fields::check_attrs(ir, op, info));
        self.record_at(op, fits)?;
        self.run_hook(op, info, hook)?;
        if let Some(signature) = signature
            && !self.is_shallow
            && (hook.is_none() || self.cx.has_kept_to_signature())
        {
            self.valid.insert(signature, ());
        }
        Ok(())
    }

    /// Runs the `rules` that other dialects have added to the op.
    #[inline]
    fn run_added(&mut self, op: Op, rules: &Key) -> Result<(), Reported> {
        if self.has_added_rules { self.check_added(op, rules) } else { Ok(()) }
    }

    #[inline(never)]
    fn check_added(&mut self, op: Op, rules: &Key) -> Result<(), Reported> {
        self.cx.reset();
        self.record_at(op, extension::check_rules(&self.cx, &op.into(), rules))
    }

    #[inline]
    fn check_discardable(&mut self, op: Op) -> Result<(), Reported> {
        static HOOK: Key = Key::new("verify_attribute");
        let dictionary = op.discardable_attrs(self.ir);
        if dictionary == Attr::EMPTY_DICTIONARY {
            return Ok(());
        }
        self.cx.reset();
        self.record_at(op, extension::check_entries(&self.cx, &HOOK, op, None, dictionary))
    }

    #[inline]
    fn check_regions(&mut self, op: Op) -> Result<(), Reported> {
        if !op.has_control(self.ir) || op.regions(self.ir).is_empty() {
            return Ok(());
        }
        if self.is_shallow {
            return self.check_outline(op);
        }
        stack::ensure(|| self.check_blocks(op))
    }

    /// What can be said of an op's regions without walking their blocks.
    fn check_outline(&mut self, op: Op) -> Result<(), Reported> {
        let ir = self.ir;
        self.record(check_entry_blocks(ir, op))?;
        for block in op.regions(ir).iter().flat_map(|region| region.blocks(ir)) {
            self.record(
                check_not_empty(ir, block, op).and_then(|()| check_block_end(ir, block, op)),
            )?;
        }
        let Some(info) = op.info(ir) else { return Ok(()) };
        self.record_at(op, traits::check_regions(ir, op, info, false))
    }

    fn check_blocks(&mut self, op: Op) -> Result<(), Reported> {
        let ir = self.ir;
        self.record(check_entry_blocks(ir, op))?;
        let mut units = Vec::new();
        for block in op.regions(ir).iter().flat_map(|region| region.blocks(ir)) {
            self.record(check_branch_positions(ir, block, op))?;
            for nested in block.ops(ir) {
                self.has_distant_use =
                    self.has_distant_use || !self.dominance.has_operands_in_sight(ir, nested);
                if nested.is_unit(ir) { units.push(nested) } else { self.check_op(nested)? }
            }
            self.record(check_block_end(ir, block, op))?;
        }
        self.check_units(&units)?;
        let Some(info) = op.info(ir) else { return Ok(()) };
        self.record_at(op, traits::check_regions(ir, op, info, self.has_distant_use))?;
        if self.has_symbol_use && info.traits.intersects(Traits::SYMBOL_TABLE) {
            self.check_symbol_uses(op)?;
        }
        Ok(())
    }

    fn check_units(&mut self, units: &[Op]) -> Result<(), Reported> {
        let (ir, earlier_errors) = (self.ir, self.errors.len());
        if self.may_use_threads && units.len() > 1 {
            let start = || {
                let mut worker = Verifier::new(ir, false);
                move |units: &[Op]| {
                    worker.check_each(units);
                    (mem::take(&mut worker.errors), worker.has_symbol_use)
                }
            };
            let spread = parallel::map_runs(ir, units, start, |_, (errors, has_symbol_use)| {
                self.errors.extend(errors);
                self.has_symbol_use |= has_symbol_use;
                ControlFlow::Continue(())
            });
            self.record(spread)?;
        } else {
            self.check_each(units);
        }
        if self.errors.len() > earlier_errors { Err(Reported) } else { Ok(()) }
    }

    fn check_each(&mut self, units: &[Op]) {
        units.iter().for_each(|&unit| _ = self.check_unit(unit));
    }

    /// Runs the symbol checks of the ops whose references `table` resolves.
    fn check_symbol_uses(&mut self, table: Op) -> Result<(), Reported> {
        let ir = self.ir;
        let mut regions = table.regions(ir).to_vec();
        while let Some(region) = regions.pop() {
            for op in region.ops(ir) {
                if let Some(info) = op.info(ir) {
                    self.run_hook(op, info, self.checks[info.kind.index()].verify_symbols)?;
                    self.run_added(op, &extension::SYMBOL_RULES)?;
                }
                if op.has_control(ir) && !op.is(ir, Traits::SYMBOL_TABLE) {
                    regions.extend_from_slice(op.regions(ir));
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn run_hook(
        &mut self,
        op: Op,
        info: &OpInfo,
        hook: Option<VerifyHook>,
    ) -> Result<(), Reported> {
        let Some(hook) = hook else { return Ok(()) };
        self.cx.focus_on(self.ir, op, info);
        self.record_at(op, hook(&self.cx, op))
    }

    /// Records the outcome of a check whose errors are about `op` unless they say otherwise.
    #[inline]
    fn record_at(&mut self, op: Op, outcome: Result<()>) -> Result<(), Reported> {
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
    check_not_empty(ir, block, parent)?;
    let is_branch = |op: &Op| op.has_control(ir) && !op.successors(ir).is_empty();
    match block.ops(ir).find(|op| is_branch(op) && op.next(ir).is_some()) {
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

fn check_not_empty(ir: &Ir<'_>, block: Block, parent: Op) -> Result<()> {
    if block.first_op(ir).is_none() && needs_terminator(ir, block, parent) {
        return Err(parent.error(ir, "has an empty block, which needs at least a terminator"));
    }
    Ok(())
}
