//! The text of ops that were printed before, with holes for their operands and regions.

use std::ops::Range;
use std::rc::Rc;

use super::{OpPrinter, Printer};
use crate::ir::{Signature, SignatureMap};
use crate::{Op, Region, Value};

/// Longer text is printed anew each time.
const LONGEST: usize = 1024;
/// So many spare bytes end the text of a stencil.
const SHORT: usize = 16;

#[derive(Default)]
pub(super) struct Stencils {
    known: SignatureMap<Rc<Stencil>>,
    /// Present while the text that is being written is to become a stencil.
    cut: Option<Box<Cut>>,
}

struct Stencil {
    default_dialect: &'static str,
    text: Vec<u8>,
    /// Each with its place in the text.
    holes: Vec<(usize, Hole)>,
}

#[derive(Clone, Copy)]
enum Hole {
    Operand(usize),
    Region { index: usize, show_arguments: bool, show_terminator: bool },
}

/// A stencil in the making.
struct Cut {
    op: Op,
    stencil: Stencil,
    /// How much the printer had written when the last hole ended.
    start: usize,
}

impl Stencil {
    /// A copy of fixed length is quicker than a call of `memcpy`.
    #[inline(always)]
    fn write_text(&self, printer: &mut Printer<'_>, part: Range<usize>) {
        let end = printer.out.len() + part.len();
        match self.text[part.start..].first_chunk::<SHORT>() {
            Some(more) if part.len() <= SHORT => printer.out.extend_from_slice(more),
            _ => printer.out.extend_from_slice(&self.text[part]),
        }
        printer.out.truncate(end);
    }
}

impl Stencils {
    /// Says that the text depends on more than the op's signature.
    pub(super) fn spoil(&mut self) {
        self.cut = None;
    }
}

impl Cut {
    /// Takes the text since the last hole, unless it cannot be used again.
    fn catch_up(mut self: Box<Self>, printer: &Printer<'_>) -> Option<Box<Self>> {
        let text = &printer.out[self.start.checked_sub(printer.drained)?..];
        // A later line has the indentation of this op, and text that is held may be taken back.
        let is_fixed = !text.contains(&b'\n') && printer.holds == 0;
        if !is_fixed || self.stencil.text.len() + text.len() > LONGEST {
            return None;
        }
        self.stencil.text.extend_from_slice(text);
        Some(self)
    }
}

/// Writes the custom form of `op` if there is a stencil for it, and returns whether it did.
#[inline]
pub(super) fn write(printer: &mut OpPrinter<'_, '_>, signature: &Signature, op: Op) -> bool {
    // Addresses are quicker to compare than names, and nearly always tell the same.
    let is_apt = |it: &&Rc<Stencil>| std::ptr::eq(it.default_dialect, printer.default_dialect);
    let Some(stencil) = printer.stencils.known.get(signature).filter(is_apt).cloned() else {
        return false;
    };
    let (ir, mut done) = (printer.ir, 0);
    let operands = op.operands(ir);
    for &(place, hole) in &stencil.holes {
        stencil.write_text(printer, done..place);
        done = place;
        match hole {
            Hole::Operand(index) => {
                printer.names.write(&mut printer.printer, printer.names.label(operands[index]));
            }
            Hole::Region { index, show_arguments, show_terminator } => {
                let written =
                    printer.write_region(op.regions(ir)[index], show_arguments, show_terminator);
                printer.note(written);
            }
        }
    }
    stencil.write_text(printer, done..stencil.text.len() - SHORT);
    true
}

/// Comes before the custom form of `op` is written.
pub(super) fn start(printer: &mut OpPrinter<'_, '_>, op: Op) {
    let stencil =
        Stencil { default_dialect: printer.default_dialect, text: Vec::new(), holes: Vec::new() };
    printer.stencils.cut = Some(Box::new(Cut { op, stencil, start: printer.written() }));
}

/// Comes after it, and keeps the stencil for all ops with this `signature`.
pub(super) fn finish(printer: &mut OpPrinter<'_, '_>, signature: &Signature) {
    let cut = printer.stencils.cut.take().and_then(|cut| cut.catch_up(printer));
    if let Some(mut cut) = cut.filter(|_| !printer.is_broken() && printer.hook_error.is_none()) {
        cut.stencil.text.extend([0; SHORT]);
        printer.stencils.known.insert(signature, Rc::new(cut.stencil));
    }
}

/// Runs `write`, which writes the name of `value`.
#[inline]
pub(super) fn around_operand<'a, 'ctx>(
    printer: &mut OpPrinter<'a, 'ctx>,
    value: Value,
    write: impl FnOnce(&mut OpPrinter<'a, 'ctx>),
) {
    let ir = printer.ir;
    around(
        printer,
        |op| op.operands(ir).iter().position(|&it| it == value).map(Hole::Operand),
        write,
    );
}

/// Runs `write`, which writes `region` in this way.
pub(super) fn around_region<'a, 'ctx>(
    printer: &mut OpPrinter<'a, 'ctx>,
    region: Region,
    [show_arguments, show_terminator]: [bool; 2],
    write: impl FnOnce(&mut OpPrinter<'a, 'ctx>),
) {
    let (index, owner) = (region.index(printer.ir), region.parent_op(printer.ir));
    let hole = Hole::Region { index, show_arguments, show_terminator };
    around(printer, |op| (owner == Some(op)).then_some(hole), write);
}

#[inline]
fn around<'a, 'ctx>(
    printer: &mut OpPrinter<'a, 'ctx>,
    hole: impl FnOnce(Op) -> Option<Hole>,
    write: impl FnOnce(&mut OpPrinter<'a, 'ctx>),
) {
    let cut = printer.stencils.cut.take().and_then(|cut| cut.catch_up(printer));
    write(printer);
    if let Some(mut cut) = cut
        && let Some(hole) = hole(cut.op)
    {
        cut.stencil.holes.push((cut.stencil.text.len(), hole));
        cut.start = printer.written();
        printer.stencils.cut = Some(cut);
    }
}
