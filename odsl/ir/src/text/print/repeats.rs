//! Spares the search for aliases the ops that have nothing new to show.
//!
//! An op is passed over if one with the same types and attributes has been through its printer, and
//! every alias in those has been met.

use super::Printer;
use super::alias::has_met_all;
use super::attrs::print_attr;
use super::types::print_type;
use crate::base::intern::FastMap;
use crate::{Attr, Ir, Op, OpKind, Type};

/// An op with more parts is always printed.
const MAX_PARTS: usize = 128;

/// How many kinds of op, told apart by their parts, are remembered.
const CAPACITY: usize = 1 << 14;

#[derive(Default)]
pub(super) struct Repeats {
    seen: FastMap<Box<[Part]>, Seen>,
    parts: Vec<Part>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Part {
    Op(OpKind),
    Attr(Option<Attr>),
    Type(Type),
    /// Ends a list of types.
    End,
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
                self.parts.iter().for_each(|part| match *part {
                    Part::Attr(Some(attr)) => print_attr(probe, attr),
                    Part::Type(ty) => print_type(probe, ty),
                    _ => {}
                })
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

    fn add_own_parts(&mut self, ir: &Ir<'_>, op: Op) -> Option<()> {
        self.parts.extend([Part::Op(op.kind(ir)), Part::Attr(Some(op.discardable_attrs(ir)))]);
        self.parts.extend(op.slots(ir).iter().map(|&attr| Part::Attr(attr)));
        self.add_types(op.operands(ir).iter().map(|value| value.ty(ir)))?;
        self.add_types(op.results(ir).iter().map(|value| value.ty(ir)))
    }

    fn add_types(&mut self, types: impl ExactSizeIterator<Item = Type>) -> Option<()> {
        (self.parts.len() + types.len() < MAX_PARTS).then(|| {
            self.parts.extend(types.map(Part::Type));
            self.parts.push(Part::End);
        })
    }
}
