//! Chooses the names of values and blocks as MLIR does.
//!
//! A region is named as a whole before the regions in it, last first. Each of those continues from
//! the counters of its parent, so siblings reuse names, except in generic form, where every name is
//! unique.

use std::fmt::Write;
use std::hash::BuildHasher;
use std::ops::{ControlFlow, Range};
use std::rc::Rc;

use foldhash::fast::RandomState;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use smallvec::SmallVec;

use super::labels::{Label, Labels, Member, Strings};
use crate::base::byte_text;
use crate::context::dialect::OpInfo;
use crate::hook::Cx;
use crate::ir::{Signature, SignatureMap, parallel};
use crate::text::{NamesHook, OpSyntax};
use crate::{Definition, Ir, Op, Region, Value};

/// Fewer siblings are named on one thread.
const MANY_REGIONS: usize = 16;
/// Each thread needs tables as large as the whole IR, so it must not start too often.
const MAX_FORKS: usize = 16;

/// Names everything in `root`.
pub(super) fn choose_names(ir: &Ir<'_>, root: Op, is_generic: bool) -> Labels {
    let mut namer = Namer::new(ir, is_generic);
    namer.name_results(root);
    namer.name_regions(
        root.regions(ir).to_vec(),
        if parallel::is_worthwhile(ir) && !is_generic { MAX_FORKS } else { 0 },
    );
    namer.labels
}

/// Where a hook suggests names for an op's results and for the arguments of its regions.
#[derive(Debug, Default)]
pub struct Names {
    hints: Vec<(Value, Range<usize>)>,
    text: String,
}

impl Names {
    /// Suggests a name, which is made legal and unique as need be. An empty hint is none.
    pub fn name(&mut self, value: Value, hint: &str) {
        let is_legal = |byte: u8| byte.is_ascii_alphanumeric() || b"$._-".contains(&byte);
        let hint = byte_text::decode(hint);
        let Some(&first) = hint.first() else { return };
        let start = self.text.len();
        if first.is_ascii_digit() || !(is_legal(first) || first == b' ') {
            self.text.push('_');
        }
        for &byte in hint.iter() {
            match byte {
                b' ' => self.text.push('_'),
                _ if is_legal(byte) => self.text.push(byte.into()),
                _ => _ = write!(self.text, "{byte:X}"),
            }
        }
        self.hints.push((value, start..self.text.len()));
    }
}

#[derive(Clone, Copy, Default)]
struct Counters {
    number: u32,
    argument: u32,
    conflict: u32,
}

/// The hints in scope. `arg0` and its like are left out: the counter says which are taken.
#[derive(Default)]
struct Taken {
    table: HashTable<Hint>,
    /// The same hints, in the order of their scopes.
    stack: Vec<Hint>,
    hasher: RandomState,
    /// Whether any hint so far could collide with the default name of an argument.
    has_argument_like: bool,
}

#[derive(Clone, Copy)]
struct Hint {
    hash: u64,
    index: u32,
}

impl Taken {
    fn contains(&self, hints: &Strings, name: &[u8]) -> bool {
        self.table.find(self.hasher.hash_one(name), |each| hints.get(each.index) == name).is_some()
    }

    /// Adds `name` to the hints and returns its index, unless it is taken.
    fn claim(&mut self, hints: &mut Strings, name: &[u8]) -> Option<u32> {
        let hash = self.hasher.hash_one(name);
        let is_same = |each: &Hint| hints.get(each.index) == name;
        let Entry::Vacant(entry) = self.table.entry(hash, is_same, |each| each.hash) else {
            return None;
        };
        let hint = Hint { hash, index: hints.push(name) };
        entry.insert(hint);
        self.stack.push(hint);
        self.has_argument_like |= argument_number(name).is_some();
        Some(hint.index)
    }

    fn truncate(&mut self, len: usize) {
        for Hint { hash, index } in self.stack.drain(len..) {
            if let Ok(entry) = self.table.find_entry(hash, |each| each.index == index) {
                entry.remove();
            }
        }
    }
}

/// The `N` of `argN`.
fn argument_number(name: &[u8]) -> Option<u32> {
    let digits = name.strip_prefix(b"arg").filter(|it| *it == b"0" || !it.starts_with(b"0"))?;
    str::from_utf8(digits).ok()?.parse().ok()
}

struct Namer<'a> {
    ir: &'a Ir<'a>,
    syntaxes: &'a [&'static OpSyntax],
    cx: Cx<'a>,
    is_generic: bool,
    labels: Labels,
    next: Counters,
    taken: Taken,
    suggested: Names,
    constants: SignatureMap<Option<Rc<str>>>,
}

impl<'a> Namer<'a> {
    fn new(ir: &'a Ir<'a>, is_generic: bool) -> Self {
        Self {
            ir,
            syntaxes: ir.context().table(),
            cx: Cx::with_ir(ir),
            is_generic,
            labels: Labels::new(ir),
            next: Counters::default(),
            taken: Taken::default(),
            suggested: Names::default(),
            constants: SignatureMap::default(),
        }
    }

    /// Names what is in these regions, at any depth. It turns to threads at most `forks` times.
    fn name_regions(&mut self, mut found: Vec<Region>, mut forks: usize) {
        let mut pending = Vec::new();
        loop {
            if forks > 0 && found.len() >= MANY_REGIONS && self.taken.stack.is_empty() {
                forks -= 1;
                self.name_on_threads(&mut found);
            }
            let scope = (self.next, self.taken.stack.len());
            pending.extend(found.drain(..).map(|region| (region, scope)));
            let Some((region, (counters, taken))) = pending.pop() else { break };
            if !self.is_generic {
                self.next = counters;
                self.taken.truncate(taken);
            }
            self.name_region(region, &mut found);
        }
    }

    /// Siblings all start from the same counters. They are left in the list if there are no threads.
    fn name_on_threads(&mut self, siblings: &mut Vec<Region>) {
        let (ir, next) = (self.ir, self.next);
        let start = || {
            let mut worker = Namer::new(ir, false);
            worker.labels.keep_journal();
            move |run: &[Region]| {
                worker.next = next;
                worker.name_regions(run.to_vec(), 0);
                worker.taken.truncate(0);
                worker.labels.take_journal()
            }
        };
        let named = parallel::map_runs(ir, siblings, start, |_, journal| {
            self.labels.replay(journal);
            ControlFlow::Continue(())
        });
        if named.is_ok() {
            siblings.clear();
        }
    }

    /// Adds the regions of the region's ops to `nested`.
    fn name_region(&mut self, region: Region, nested: &mut Vec<Region>) {
        let ir = self.ir;
        if let Some(parent) = region.parent_op(ir) {
            self.apply_hints(parent, |definition| {
                matches!(definition, Definition::Argument(block, _) if block.parent_region(ir) == Some(region))
            });
        }
        for (number, block) in (1..).zip(region.blocks(ir)) {
            self.labels.set_block(block, number);
            for &argument in block.arguments(ir) {
                if !self.labels.is_named(argument) {
                    let label = if number == 1 { self.next_argument() } else { self.next_number() };
                    self.labels.set(argument, label);
                }
            }
            for op in block.ops(ir) {
                self.name_results(op);
                if op.has_control(ir) {
                    nested.extend_from_slice(op.regions(ir));
                }
            }
        }
    }

    #[inline]
    fn name_results(&mut self, op: Op) {
        let results = op.results(self.ir);
        let Some(&first) = results.first() else { return };
        self.apply_hints(
            op,
            |definition| matches!(definition, Definition::Result(of, _) if of == op),
        );
        if !self.labels.is_named(first) {
            let label = self.next_number();
            self.labels.set(first, label);
        }
        if results.len() > 1 {
            self.group_results(results);
        }
    }

    /// Makes each result that has no name share that of the last one before it that has.
    fn group_results(&mut self, mut results: &[Value]) {
        let labels = &mut self.labels;
        while let Some((&first, rest)) = results.split_first() {
            let group_size = 1 + rest.iter().take_while(|&&value| !labels.is_named(value)).count();
            let (group, rest) = results.split_at(group_size);
            results = rest;
            if group_size == 1 {
                continue;
            }
            let label = labels.value(first);
            for (position, &value) in group.iter().enumerate() {
                labels.set(value, Label::Member(labels.members.len() as u32));
                labels.members.push(Member { label, position, group_size });
            }
        }
    }

    /// Uses those hints of `op` that are about the values that `is_due` picks.
    #[inline]
    fn apply_hints(&mut self, op: Op, is_due: impl Fn(Definition) -> bool) {
        let Some(info) = op.info(self.ir).filter(|_| !self.is_generic) else { return };
        match self.syntaxes[info.kind.index()].names {
            Some(hook) if op.operands(self.ir).is_empty() && !op.has_control(self.ir) => {
                self.name_constant(op, info, hook)
            }
            Some(hook) => self.run_hook(op, info, hook, is_due),
            None => {}
        }
    }

    /// The hint of a constant takes long to spell, and many constants are alike.
    fn name_constant(&mut self, op: Op, info: &OpInfo, hook: NamesHook) {
        let mut signature = Signature::BLANK;
        let (&[result], Some(signature)) = (op.results(self.ir), signature.fill(self.ir, op, info))
        else {
            return self.run_hook(
                op,
                info,
                hook,
                |it| matches!(it, Definition::Result(of, _) if of == op),
            );
        };
        let hint = self.constants.get(signature).cloned().unwrap_or_else(|| {
            self.cx.focus_on(self.ir, op, info);
            let mut suggested = Names::default();
            let has_ended = hook(&self.cx, op, &mut suggested).is_ok();
            let own = suggested.hints.into_iter().find(|it| has_ended && it.0 == result);
            let hint = own.map(|it| Rc::from(&suggested.text[it.1]));
            if self.cx.has_kept_to_signature() {
                self.constants.insert(signature, hint.clone());
            }
            hint
        });
        if let Some(hint) = hint {
            let label = self.unique_hint(&hint);
            self.labels.set(result, label);
        }
    }

    #[inline(never)]
    fn run_hook(
        &mut self,
        op: Op,
        info: &OpInfo,
        hook: NamesHook,
        is_due: impl Fn(Definition) -> bool,
    ) {
        self.cx.focus_on(self.ir, op, info);
        let mut suggested = std::mem::take(&mut self.suggested);
        // Hints mean nothing, so a hook that fails just leaves the default names.
        if hook(&self.cx, op, &mut suggested).is_ok() {
            for (value, range) in &suggested.hints {
                if is_due(value.definition(self.ir)) && !self.labels.is_named(*value) {
                    let label = self.unique_hint(&suggested.text[range.clone()]);
                    self.labels.set(*value, label);
                }
            }
        }
        suggested.hints.clear();
        suggested.text.clear();
        self.suggested = suggested;
    }

    #[inline]
    fn next_number(&mut self) -> Label {
        self.next.number += 1;
        Label::Number(self.next.number - 1)
    }

    fn next_argument(&mut self) -> Label {
        let number = self.next.argument;
        self.next.argument += 1;
        if self.taken.has_argument_like {
            let name = format!("arg{number}");
            if self.taken.contains(&self.labels.hints, name.as_bytes()) {
                return self.unique_hint(&name);
            }
        }
        Label::Argument(number)
    }

    fn unique_hint(&mut self, hint: &str) -> Label {
        let mut name = SmallVec::<[u8; 32]>::from_slice(hint.as_bytes());
        loop {
            if argument_number(&name).is_none_or(|number| number >= self.next.argument)
                && let Some(index) = self.taken.claim(&mut self.labels.hints, &name)
            {
                return Label::Hint(index);
            }
            name.truncate(hint.len());
            name.push(b'_');
            name.extend_from_slice(itoa::Buffer::new().format(self.next.conflict).as_bytes());
            self.next.conflict += 1;
        }
    }
}
