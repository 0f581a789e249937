//! The environment that every hook runs in.

use std::cell::{Cell, OnceCell, RefCell, RefMut};
use std::{fmt, mem};

use bumpalo::Bump;
use bumpalo::collections::CollectIn;

use super::memory::Memory;
use super::{Evaluation, Search};
use crate::base::{bail, byte_text, stack};
use crate::context::dialect::{Grouping, OpInfo};
use crate::ir::Bodies;
use crate::{Attr, Context, Diagnostic, Dominance, Ir, Op, Result, SymbolTables, Value};

/// How many steps the hooks that share one [`Cx`] may take between resets.
const STEP_BUDGET: usize = 1 << 24;

/// How many more they may take for each part of their input, so that no op is too large.
const STEPS_PER_PART: usize = 32;

/// How deep methods may call each other through ops of unknown kind.
const MAX_METHOD_DEPTH: u32 = 64;

/// How deep functions may call themselves: several calls for each level of the deepest IR.
const MAX_RECURSION: u32 = 10_000;

/// What a hook works with. Making one allocates nothing.
pub struct Cx<'a> {
    context: &'a Context,
    ir: Option<&'a Ir<'a>>,
    focus: Focus<'a>,
    /// Most hooks need none.
    memory: OnceCell<Box<Memory>>,
    bump: Bump,
    /// Whether a hook has seen more of the IR than the fields of ops and the types of values.
    has_looked_around: Cell<bool>,
    /// Where strings are put together.
    pub(crate) spare_text: Cell<String>,
    /// Whether there is anything to undo in `bump`, `bodies` or `is_extended`. Mostly there is not.
    has_scratch: Cell<bool>,
    steps_left: Cell<usize>,
    /// Whether the steps that the size of the input allows were added.
    is_extended: Cell<bool>,
    /// Whether a limit was met since the last refill.
    pub(crate) has_met_limit: Cell<bool>,
    /// Whether a failure only ends a rule, so that nobody reads its message.
    pub(crate) is_unheard: Cell<bool>,
    /// How many calls of methods are under way.
    pub(super) method_depth: Cell<u32>,
    /// How many recursive calls are.
    recursion_depth: Cell<u32>,
}

/// The fields of the op that a hook is about, at hand because most of its steps read them.
#[derive(Default)]
pub(crate) struct Focus<'a> {
    op: Option<Op>,
    /// Empty unless every group is single, so that a group's number is its position.
    pub(crate) operands: &'a [Value],
    /// Likewise.
    pub(crate) results: &'a [Value],
    pub(crate) slots: &'a [Option<Attr>],
    /// All the operands and the size of each group, if the op stores those.
    segments: Option<(&'a [Value], &'a [i64])>,
}

impl<'a> Focus<'a> {
    /// The operands of `group`, if they are at hand.
    #[inline]
    pub(crate) fn operand_group(&self, group: usize) -> Option<&'a [Value]> {
        let Some((all, sizes)) = self.segments else {
            return self.operands.get(group).map(std::slice::from_ref);
        };
        let (&size, before) = sizes.get(..=group)?.split_last()?;
        let start = before.iter().fold(0, |sum: i64, &size| sum.wrapping_add(size));
        all.get(start as usize..)?.get(..size as usize)
    }
}

impl fmt::Debug for Cx<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cx").field("op", &self.focus.op).finish_non_exhaustive()
    }
}

impl<'a> Cx<'a> {
    /// An environment with a full budget.
    #[inline]
    pub fn new(context: &'a Context) -> Self {
        Self {
            context,
            ir: None,
            focus: Focus::default(),
            memory: OnceCell::new(),
            bump: Bump::new(),
            has_looked_around: Cell::new(false),
            spare_text: Cell::default(),
            has_scratch: Cell::new(false),
            steps_left: Cell::new(STEP_BUDGET),
            is_extended: Cell::new(false),
            has_met_limit: Cell::new(false),
            is_unheard: Cell::new(false),
            method_depth: Cell::new(0),
            recursion_depth: Cell::new(0),
        }
    }

    /// An environment for hooks that look at ops.
    #[inline]
    pub(crate) fn with_ir(ir: &'a Ir<'a>) -> Self {
        Self { ir: Some(ir), ..Self::new(ir.context()) }
    }

    /// The IR. A parser has none to show.
    #[inline]
    pub fn ir(&self) -> Result<&'a Ir<'a>> {
        self.note_look_around();
        self.ir_for_fields()
    }

    /// The same, where a parser is no error.
    #[inline]
    pub(crate) fn any_ir(&self) -> Option<&'a Ir<'a>> {
        self.note_look_around();
        self.ir
    }

    /// The same, for reading only the kind, the attributes and the types of an op that is at hand.
    #[inline]
    pub fn ir_for_fields(&self) -> Result<&'a Ir<'a>> {
        match self.ir {
            Some(ir) => Ok(ir),
            None => bail!("cannot look at other ops while it is parsed"),
        }
    }

    #[inline]
    pub(crate) fn any_ir_for_fields(&self) -> Option<&'a Ir<'a>> {
        self.ir
    }

    #[inline]
    pub(crate) fn note_look_around(&self) {
        self.has_looked_around.set(true);
    }

    /// Whether the hooks since the last reset would do the same for any op with the same signature.
    #[inline]
    pub(crate) fn has_kept_to_signature(&self) -> bool {
        !self.has_looked_around.get()
    }

    /// Makes ready for a hook about `op`, whose counts and attributes fit its description.
    #[inline(always)]
    pub(crate) fn focus_on(&mut self, ir: &'a Ir<'a>, op: Op, info: &OpInfo) {
        self.reset();
        let singles = |groups: &Grouping, all| if groups.variable == 0 { all } else { &[][..] };
        let (operands, results, slots) = op.fields(ir, info);
        let sizes = info.operands.sizes_slot.and_then(|slot| slots[slot]?.as_ints(self.context));
        self.focus = Focus {
            op: Some(op),
            operands: singles(&info.operands, operands),
            results: singles(&info.results, results),
            slots,
            segments: sizes.map(|sizes| (operands, sizes)),
        };
    }

    /// The fields of `op`, if it is the one in focus.
    #[inline]
    pub(crate) fn focused(&self, op: Op) -> Option<&Focus<'a>> {
        (self.focus.op == Some(op)).then_some(&self.focus)
    }

    #[inline]
    pub(super) fn memory(&self) -> &Memory {
        self.memory.get_or_init(Box::default)
    }

    /// Trades its memory for that of an earlier environment.
    #[inline]
    pub(super) fn swap_memory(&mut self, bump: &mut Bump, memory: &mut OnceCell<Box<Memory>>) {
        mem::swap(&mut self.bump, bump);
        mem::swap(&mut self.memory, memory);
    }

    /// The symbol tables indexed so far. They outlast [`Cx::reset`], since the IR cannot change.
    pub(crate) fn symbol_tables(&self) -> RefMut<'_, SymbolTables> {
        self.memory().symbol_tables.get_or_init(RefCell::default).borrow_mut()
    }

    /// Like the symbol tables, what this has worked out is kept.
    pub(crate) fn dominance(&self) -> RefMut<'_, Dominance> {
        self.memory().dominance.get_or_init(RefCell::default).borrow_mut()
    }

    #[inline]
    pub(crate) fn search(&self) -> RefMut<'_, Search> {
        self.memory().search.borrow_mut()
    }

    /// Present while a meaning runs.
    pub(crate) fn evaluation(&self) -> RefMut<'_, Option<Evaluation>> {
        self.memory().evaluation.borrow_mut()
    }

    /// Makes a call that may lead back to its caller. Each costs a step, so that recursion ends.
    pub fn recurse<T>(&self, call: impl FnOnce() -> Result<T>) -> Result<T> {
        self.spend(1)?;
        if self.recursion_depth.get() == MAX_RECURSION {
            return self.meet_limit(format!(
                "has functions that call themselves more than {MAX_RECURSION} deep"
            ));
        }
        one_deeper(&self.recursion_depth, call)
    }

    /// Makes a call of the method `name`, whose code depends on what it is called on.
    pub(super) fn in_method<T>(&self, name: &str, call: impl FnOnce() -> Result<T>) -> Result<T> {
        if self.method_depth.get() == MAX_METHOD_DEPTH {
            return self.meet_limit(format!(
                "calls methods more than {MAX_METHOD_DEPTH} deep, the last being '{name}'"
            ));
        }
        one_deeper(&self.method_depth, call)
    }

    #[inline]
    pub(crate) fn bodies(&self) -> RefMut<'_, Bodies> {
        self.has_scratch.set(true);
        self.memory().bodies.borrow_mut()
    }

    /// The context.
    #[inline]
    pub fn context(&self) -> &'a Context {
        self.context
    }

    /// Scratch memory for lists and strings, which lets every value in a hook be `Copy`.
    #[inline]
    pub fn bump(&self) -> &Bump {
        self.has_scratch.set(true);
        &self.bump
    }

    /// Charges for `steps` of work, so that no input keeps a hook running or allocating for long.
    #[inline]
    pub fn spend(&self, steps: usize) -> Result<()> {
        let Some(left) = self.steps_left.get().checked_sub(steps) else {
            return self.extend_and_spend(steps);
        };
        self.steps_left.set(left);
        Ok(())
    }

    #[cold]
    fn extend_and_spend(&self, steps: usize) -> Result<()> {
        if self.is_extended.replace(true) {
            return self.run_out_of_steps();
        }
        self.has_scratch.set(true);
        let more = self.input_parts().saturating_mul(STEPS_PER_PART);
        self.steps_left.update(|left| left.saturating_add(more));
        self.spend(steps)
    }

    fn input_parts(&self) -> usize {
        self.context.input_size() + self.ir.map_or(0, Ir::size)
    }

    #[cold]
    fn run_out_of_steps<T>(&self) -> Result<T> {
        self.meet_limit(format!(
            "takes more than {STEP_BUDGET} steps to evaluate, \
             and {STEPS_PER_PART} for each part of the input"
        ))
    }

    /// Charges for work that cannot fail. If that uses up the budget, the next [`Cx::spend`] fails.
    #[inline]
    pub(crate) fn charge(&self, steps: usize) {
        self.steps_left.set(self.steps_left.get().saturating_sub(steps));
    }

    /// A copy of `items` that lasts as long as the hook.
    #[inline]
    pub fn list<T: Copy>(&self, items: &[T]) -> &[T] {
        self.charge(items.len());
        self.bump().alloc_slice_copy(items)
    }

    /// `items` as a list.
    #[inline]
    pub(crate) fn collect<T: Copy>(&self, items: impl ExactSizeIterator<Item = T>) -> Result<&[T]> {
        // A mere number can ask for any length, so the steps that a large input allows must not all go to one list.
        if items.len() > STEP_BUDGET && items.len() - STEP_BUDGET > self.input_parts() {
            return self.run_out_of_steps();
        }
        self.spend(items.len())?;
        Ok(self.bump().alloc_slice_fill_iter(items))
    }

    /// Parts of the IR as a list. There are no more than the IR holds, so it can charge afterwards.
    pub(crate) fn list_of<T: Copy>(&self, items: impl Iterator<Item = T>) -> Result<&[T]> {
        let list = items.collect_in::<bumpalo::collections::Vec<'_, T>>(self.bump());
        self.spend(list.len())?;
        Ok(list.into_bump_slice())
    }

    /// A copy of `text` that lasts as long as the hook.
    pub(crate) fn text(&self, text: &str) -> &str {
        self.charge(text.len());
        self.bump().alloc_str(text)
    }

    /// An error that the caller of the hook will locate.
    #[cold]
    pub fn error(&self, message: &str) -> Diagnostic {
        Diagnostic::error(String::from_utf8_lossy(&byte_text::decode(message)))
    }

    /// Restores the budget and frees the scratch memory for reuse.
    #[inline]
    pub fn reset(&mut self) {
        if self.has_scratch.take() {
            self.free_scratch();
        }
        self.steps_left.set(STEP_BUDGET);
        self.has_looked_around.set(false);
    }

    /// The error for a limit.
    #[cold]
    pub(crate) fn meet_limit<T>(&self, message: String) -> Result<T> {
        self.has_met_limit.set(true);
        Err(Diagnostic::error(message))
    }

    /// Gives what follows a whole budget of steps, and says whether what came before met a limit.
    pub(crate) fn refill(&self) -> bool {
        self.steps_left.set(STEP_BUDGET);
        self.is_extended.set(false);
        self.has_met_limit.take()
    }

    #[inline(never)]
    fn free_scratch(&mut self) {
        self.bump.reset();
        self.is_extended.set(false);
        if let Some(memory) = self.memory.get_mut() {
            memory.bodies.get_mut().clear();
        }
    }
}

fn one_deeper<T>(depth: &Cell<u32>, call: impl FnOnce() -> T) -> T {
    depth.update(|depth| depth + 1);
    let result = stack::ensure_for_hook(call);
    depth.update(|depth| depth - 1);
    result
}
