//! The names of values and blocks that are in scope while ops are parsed.

use std::collections::BTreeMap;

use crate::base::intern::FastMap;
use crate::ir::Id;
use crate::{Block, Value};

/// The consecutive values that one name stands for.
#[derive(Clone, Copy)]
pub(super) struct Binding {
    pub(super) first: Value,
    pub(super) count: u32,
}

impl Binding {
    #[inline]
    pub(super) fn get(self, number: u32) -> Option<Value> {
        (number < self.count).then(|| self.first.plus(number))
    }
}

/// A label that was defined, or so far only branched to.
pub(super) struct BlockLabel {
    pub(super) block: Block,
    /// Where it first appears.
    pub(super) offset: usize,
    pub(super) is_defined: bool,
}

/// The values of a region are visible in the regions inside it; its blocks are not.
pub(super) struct Scopes<'a> {
    /// `%0`, `%1` and so on, which printed IR is full of, need no hashing.
    numbered: Vec<Option<Binding>>,
    /// Larger numbers are hashed, so that the table's size follows from that of the text.
    number_limit: u32,
    named: FastMap<&'a [u8], Binding>,
    /// What is bound, in order, so that a region can unbind its own.
    bound_numbers: Vec<u32>,
    bound_names: Vec<&'a [u8]>,
    regions: Vec<RegionScope<'a>>,
    /// A stand-in for each name and result number that was used before its definition.
    pub(super) forward: BTreeMap<(&'a str, u32), Value>,
}

struct RegionScope<'a> {
    outer_numbers: usize,
    outer_names: usize,
    blocks: FastMap<&'a str, BlockLabel>,
}

impl<'a> Scopes<'a> {
    pub(super) fn new(text_len: usize) -> Self {
        Self {
            numbered: Vec::new(),
            number_limit: u32::try_from(text_len / 16).unwrap_or(u32::MAX),
            named: FastMap::default(),
            bound_numbers: Vec::new(),
            bound_names: Vec::new(),
            regions: Vec::new(),
            forward: BTreeMap::new(),
        }
    }

    pub(super) fn enter_region(&mut self) {
        self.regions.push(RegionScope {
            outer_numbers: self.bound_numbers.len(),
            outer_names: self.bound_names.len(),
            blocks: FastMap::default(),
        });
    }

    /// Returns the first label that the region used but did not define, and where.
    pub(super) fn leave_region(&mut self) -> Option<(usize, &'a str)> {
        let scope = self.regions.pop()?;
        for number in self.bound_numbers.drain(scope.outer_numbers..) {
            self.numbered[number as usize] = None;
        }
        for name in self.bound_names.drain(scope.outer_names..) {
            self.named.remove(name);
        }
        let undefined = scope.blocks.into_iter().filter(|(_, label)| !label.is_defined);
        undefined.map(|(name, label)| (label.offset, name)).min()
    }

    /// Whether no value is in scope, and none is waited for.
    pub(super) fn has_no_values(&self) -> bool {
        self.bound_numbers.is_empty() && self.bound_names.is_empty() && self.forward.is_empty()
    }

    /// The labels of the innermost region.
    pub(super) fn blocks(&mut self) -> &mut FastMap<&'a str, BlockLabel> {
        &mut self.regions.last_mut().expect("ops are parsed inside a region").blocks
    }

    /// `name` includes its `%`.
    #[inline]
    pub(super) fn lookup(&self, name: &[u8]) -> Option<Binding> {
        match self.as_number(name) {
            Some(number) => *self.numbered.get(number as usize)?,
            None => self.lookup_named(name),
        }
    }

    #[inline(never)]
    fn lookup_named(&self, name: &[u8]) -> Option<Binding> {
        self.named.get(name).copied()
    }

    /// Returns what the name stood for already, which is an error.
    #[inline]
    pub(super) fn bind(&mut self, name: &'a [u8], binding: Binding) -> Option<Binding> {
        let Some(number) = self.as_number(name) else {
            self.bound_names.push(name);
            return self.named.insert(name, binding);
        };
        if self.numbered.len() <= number as usize {
            self.numbered.resize(number as usize + 1, None);
        }
        self.bound_numbers.push(number);
        self.numbered[number as usize].replace(binding)
    }

    /// `%07` is another name than `%7`, so it is not a number.
    #[inline]
    fn as_number(&self, name: &[u8]) -> Option<u32> {
        let number = match name {
            [_, only @ b'0'..=b'9'] => u32::from(only - b'0'),
            [_, tens @ b'1'..=b'9', ones] => 10 * u32::from(tens - b'0') + u32::from(ones - b'0'),
            // The lexer ends a name that starts with a digit at its last digit.
            [_, digits @ ..] if matches!(digits, [b'1'..=b'9', ..]) && digits.len() < 10 => {
                digits.iter().fold(0, |number, digit| 10 * number + u32::from(digit - b'0'))
            }
            _ => return None,
        };
        (number < self.number_limit).then_some(number)
    }
}
