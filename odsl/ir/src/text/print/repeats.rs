//! Spares the search for aliases the ops that have nothing new to show.
//!
//! An op is passed over if one with the same types and attributes has been through its printer, and
//! every alias in those has been met.

use std::num::NonZeroU32;

use super::Printer;
use super::alias::has_met_all;
use super::attrs::print_attr;
use super::types::print_type;
use crate::base::intern::{FastMap, Tagged};
use crate::{Attr, Ir, Op, Type};

/// An op with more parts is always printed.
const MAX_PARTS: usize = 128;

/// How many kinds of op, told apart by their parts, are remembered.
const CAPACITY: usize = 1 << 14;

#[derive(Default)]
pub(super) struct Repeats {
    seen: FastMap<Box<[Part]>, Seen>,
    parts: Vec<Part>,
}

/// A sort in the high half, and the bits of a handle in the low. A list of plain numbers is hashed
/// and compared all at once.
type Part = u64;

const OP: Part = 1 << 32;
const ATTR: Part = 2 << 32;
const TYPE: Part = 3 << 32;
/// An absent attribute, or the end of a list of types.
const NOTHING: Part = 0;

fn part(sort: Part, handle: NonZeroU32) -> Part {
    sort | Part::from(handle.get())
}

fn attr_part(attr: Option<Attr>) -> Part {
    attr.map_or(NOTHING, |attr| part(ATTR, attr.0.bits()))
}

#[derive(Clone, Copy, PartialEq)]
enum Seen {
    Once,
    /// Every alias in it has been met.
    Exhausted,
    /// Its printer left out something that has an alias, and may not do so each time.
    Withholding,
}

impl Repeats {
    /// Whether `printer`, which is collecting, would find nothing new in `op`.
    pub(super) fn is_exhausted(&mut self, printer: &Printer<'_>, ir: &Ir<'_>, op: Op) -> bool {
        self.parts.clear();
        if self.add_parts(ir, op).is_none() {
            return false;
        }
        let Some(seen) = self.seen.get_mut(&self.parts[..]) else {
            if self.seen.len() < CAPACITY {
                self.seen.insert(self.parts[..].into(), Seen::Once);
            }
            return false;
        };
        if *seen == Seen::Once {
            let show = |probe: &mut Printer<'_>| {
                for &part in &self.parts {
                    match (part >> 32 << 32, NonZeroU32::new(part as u32).map(Tagged::from_bits)) {
                        (ATTR, Some(attr)) => print_attr(probe, Attr(attr)),
                        (TYPE, Some(ty)) => print_type(probe, Type(ty)),
                        _ => {}
                    }
                }
            };
            *seen = if has_met_all(printer, show) { Seen::Exhausted } else { Seen::Withholding };
        }
        *seen == Seen::Exhausted
    }

    /// `None` if the op is large, or has regions within regions.
    fn add_parts(&mut self, ir: &Ir<'_>, op: Op) -> Option<()> {
        self.add_own_parts(ir, op)?;
        for block in op.regions(ir).iter().flat_map(|region| region.blocks(ir)) {
            self.add_types(block.arguments(ir).iter().map(|value| value.ty(ir)))?;
            for nested in block.ops(ir) {
                self.add_own_parts(ir, nested).filter(|()| nested.regions(ir).is_empty())?;
            }
        }
        Some(())
    }

    #[inline(always)]
    fn add_own_parts(&mut self, ir: &Ir<'_>, op: Op) -> Option<()> {
        self.parts.extend([part(OP, op.kind(ir).0), attr_part(Some(op.discardable_attrs(ir)))]);
        self.parts.extend(op.slots(ir).iter().map(|&attr| attr_part(attr)));
        self.add_types(op.operands(ir).iter().map(|value| value.ty(ir)))?;
        self.add_types(op.results(ir).iter().map(|value| value.ty(ir)))
    }

    #[inline(always)]
    fn add_types(&mut self, types: impl ExactSizeIterator<Item = Type>) -> Option<()> {
        (self.parts.len() + types.len() < MAX_PARTS).then(|| {
            self.parts.extend(types.map(|ty| part(TYPE, ty.0.bits())));
            self.parts.push(NOTHING);
        })
    }
}
