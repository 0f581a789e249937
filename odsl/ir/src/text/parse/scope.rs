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
    numbered: Vec<Option<Entry>>,
    /// Larger numbers are hashed, so that the table's size follows from that of the text.
    number_limit: u32,
    named: FastMap<&'a [u8], Entry>,
    /// For each region so far, whether it is open. The names of the others stay in the tables, for
    /// the next region that uses them.
    is_open: Vec<bool>,
    regions: Vec<RegionScope<'a>>,
    /// A stand-in for each name and result number that was used before its definition.
    pub(super) forward: BTreeMap<(&'a str, u32), Value>,
}

#[derive(Clone, Copy)]
struct Entry {
    binding: Binding,
    region: u32,
}

struct RegionScope<'a> {
    number: u32,
    has_values: bool,
    blocks: FastMap<&'a str, BlockLabel>,
}

impl<'a> Scopes<'a> {
    pub(super) fn new(text_len: usize) -> Self {
        Self {
            numbered: Vec::new(),
            number_limit: u32::try_from(text_len / 16).unwrap_or(u32::MAX),
            named: FastMap::default(),
            is_open: Vec::new(),
            regions: Vec::new(),
            forward: BTreeMap::new(),
        }
    }

    pub(super) fn enter_region(&mut self) {
        self.regions.push(RegionScope {
            number: self.is_open.len() as u32,
            has_values: false,
            blocks: FastMap::default(),
        });
        self.is_open.push(true);
    }

    /// Returns the first label that the region used but did not define, and where.
    pub(super) fn leave_region(&mut self) -> Option<(usize, &'a str)> {
        let scope = self.regions.pop()?;
        self.is_open[scope.number as usize] = false;
        let undefined = scope.blocks.into_iter().filter(|(_, label)| !label.is_defined);
        undefined.map(|(name, label)| (label.offset, name)).min()
    }

    /// Whether no value is in scope, and none is waited for.
    pub(super) fn has_no_values(&self) -> bool {
        self.regions.iter().all(|region| !region.has_values) && self.forward.is_empty()
    }

    /// The labels of the innermost region.
    pub(super) fn blocks(&mut self) -> &mut FastMap<&'a str, BlockLabel> {
        &mut self.regions.last_mut().expect("ops are parsed inside a region").blocks
    }

    /// `name` includes its `%`.
    #[inline(always)]
    pub(super) fn lookup(&self, name: &[u8]) -> Option<Binding> {
        self.if_open(match self.as_number(name) {
            Some(number) => *self.numbered.get(number as usize)?,
            None => self.lookup_named(name),
        })
    }

    #[inline]
    fn if_open(&self, entry: Option<Entry>) -> Option<Binding> {
        entry.filter(|it| self.is_open[it.region as usize]).map(|it| it.binding)
    }

    #[inline(never)]
    fn lookup_named(&self, name: &[u8]) -> Option<Entry> {
        self.named.get(name).copied()
    }

    /// Returns what the name stood for already, which is an error.
    #[inline]
    pub(super) fn bind(&mut self, name: &'a [u8], binding: Binding) -> Option<Binding> {
        let region = self.regions.last_mut().expect("ops are parsed inside a region");
        region.has_values = true;
        let entry = Entry { binding, region: region.number };
        let earlier = match self.as_number(name).map(|number| number as usize) {
            Some(number) => {
                if self.numbered.len() <= number {
                    self.numbered.resize(number + 1, None);
                }
                self.numbered[number].replace(entry)
            }
            None => self.named.insert(name, entry),
        };
        self.if_open(earlier)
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
