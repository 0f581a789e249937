//! The names that values and blocks have got.

use std::mem;

use crate::ir::Id;
use crate::{Block, Ir, Value};

/// What follows the `%` of a value.
#[derive(Clone, Copy)]
pub(super) enum Label {
    Unknown,
    Number(u32),
    /// `arg0`
    Argument(u32),
    /// An index into the hints that were used.
    Hint(u32),
    /// An index into the results that share a name.
    Member(u32),
}

impl Label {
    /// Four bytes, all zero for `Unknown`, so that a new table costs nothing until it is written.
    #[inline]
    fn pack(self) -> u32 {
        let (tag, payload) = match self {
            Self::Unknown => return 0,
            Self::Number(number) => (0, number),
            Self::Argument(number) => (1, number),
            Self::Hint(index) => (2, index),
            Self::Member(index) => (3, index),
        };
        (payload + 1).checked_mul(4).expect("at most 2^30 values can be printed at once") | tag
    }

    #[inline]
    fn unpack(bits: u32) -> Self {
        let Some(payload) = (bits / 4).checked_sub(1) else { return Self::Unknown };
        match bits % 4 {
            0 => Self::Number(payload),
            1 => Self::Argument(payload),
            2 => Self::Hint(payload),
            _ => Self::Member(payload),
        }
    }
}

/// One of several results that share a name.
#[derive(Clone, Copy)]
pub(super) struct Member {
    pub(super) label: Label,
    pub(super) position: usize,
    pub(super) group_size: usize,
}

/// The names of everything in one op.
#[derive(Default)]
pub(super) struct Labels {
    values: Vec<u32>,
    /// One more than the number of each block.
    blocks: Vec<u32>,
    pub(super) members: Vec<Member>,
    pub(super) hints: Strings,
    journal: Option<Journal>,
}

/// The names that one thread has given, for the tables of another.
#[derive(Default)]
pub(super) struct Journal {
    values: Vec<(Value, Label)>,
    blocks: Vec<(Block, u32)>,
    members: Vec<Member>,
    hints: Strings,
}

impl Labels {
    /// With room for all that `ir` holds, and no name yet.
    pub(super) fn new(ir: &Ir<'_>) -> Self {
        Self {
            values: vec![0; ir.value_capacity()],
            blocks: vec![0; ir.block_capacity()],
            ..Self::default()
        }
    }

    #[inline]
    pub(super) fn value(&self, value: Value) -> Label {
        Label::unpack(self.values.get(value.index()).copied().unwrap_or(0))
    }

    pub(super) fn block(&self, block: Block) -> Option<u32> {
        self.blocks.get(block.index())?.checked_sub(1)
    }

    pub(super) fn member(&self, index: u32) -> Member {
        self.members[index as usize]
    }

    pub(super) fn hint(&self, index: u32) -> &[u8] {
        self.hints.get(index)
    }

    #[inline]
    pub(super) fn set(&mut self, value: Value, label: Label) {
        self.values[value.index()] = label.pack();
        self.journal.iter_mut().for_each(|journal| journal.values.push((value, label)));
    }

    pub(super) fn set_block(&mut self, block: Block, number: u32) {
        self.blocks[block.index()] = number;
        self.journal.iter_mut().for_each(|journal| journal.blocks.push((block, number)));
    }

    pub(super) fn keep_journal(&mut self) {
        self.journal = Some(Journal::default());
    }

    /// What was named since the last call. Those names can no longer be read here.
    pub(super) fn take_journal(&mut self) -> Journal {
        let journal = self.journal.replace(Journal::default()).unwrap_or_default();
        Journal {
            members: mem::take(&mut self.members),
            hints: mem::take(&mut self.hints),
            ..journal
        }
    }

    pub(super) fn replay(&mut self, journal: Journal) {
        let (members, hints) = (self.members.len() as u32, self.hints.append(journal.hints));
        let shifted = |label| match label {
            Label::Hint(index) => Label::Hint(index + hints),
            Label::Member(index) => Label::Member(index + members),
            other => other,
        };
        self.members
            .extend(journal.members.iter().map(|&it| Member { label: shifted(it.label), ..it }));
        journal.values.into_iter().for_each(|(value, label)| self.set(value, shifted(label)));
        journal.blocks.into_iter().for_each(|(block, number)| self.set_block(block, number));
    }

    #[inline]
    pub(super) fn is_named(&self, value: Value) -> bool {
        self.values[value.index()] != 0
    }
}

/// Strings laid end to end.
#[derive(Default)]
pub(super) struct Strings {
    text: Vec<u8>,
    ends: Vec<usize>,
}

impl Strings {
    #[inline]
    pub(super) fn get(&self, index: u32) -> &[u8] {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before as usize]);
        &self.text[start..self.ends[index as usize]]
    }

    /// Gives the index that the first of `more` gets.
    fn append(&mut self, more: Self) -> u32 {
        let (first, start) = (self.ends.len() as u32, self.text.len());
        self.text.extend(more.text);
        self.ends.extend(more.ends.into_iter().map(|end| start + end));
        first
    }

    pub(super) fn push(&mut self, string: &[u8]) -> u32 {
        self.text.extend_from_slice(string);
        self.ends.push(self.text.len());
        self.ends.len() as u32 - 1
    }
}
