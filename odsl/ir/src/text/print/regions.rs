//! Regions, blocks and their labels.

use smallvec::SmallVec;

use super::OpPrinter;
use super::parallel::print_lines_in_parallel;
use super::rehearsal::write_hollow_region;
use super::stencils;
use super::types::print_type;
use crate::base::stack;
use crate::context::dialect::Traits;
use crate::hook::Cx;
use crate::{Block, Op, Region, Result, Value};

pub(super) const INDENT: usize = 2;

impl<'a> OpPrinter<'a, '_> {
    /// Writes a region of the op that is being printed, with or without the label that declares the
    /// entry block's arguments, and with or without that block's terminator.
    pub fn write_region(
        &mut self,
        region: Region,
        show_arguments: bool,
        show_terminator: bool,
    ) -> Result<()> {
        if self.is_rehearsing() {
            write_hollow_region(self, region, show_arguments);
            return Ok(());
        }
        let (ir, parent) = (self.ir, region.parent_op(self.ir));
        let dialect = parent.and_then(|op| op.info(ir)?.def.default_dialect);
        let show_label = match region.arguments(ir) {
            // Braces with nothing between them are no block, unless the op always has one.
            [] => {
                region.entry(ir).is_some_and(|entry| entry.first_op(ir).is_none())
                    && !parent.is_some_and(|op| op.is(ir, Traits::SINGLE_BLOCK))
            }
            _ => show_arguments,
        };
        stencils::around_region(self, region, [show_arguments, show_terminator], |printer| {
            print_region(printer, region, dialect.unwrap_or(""), show_label, show_terminator);
        });
        Ok(())
    }

    /// Writes a region whose entry arguments take the names of `outer`.
    pub fn write_shadowing_region(
        &mut self,
        region: Region,
        outer: &[Value],
        show_terminator: bool,
    ) -> Result<()> {
        self.stencils.spoil();
        let arguments = region.arguments(self.ir);
        if arguments == outer {
            return self.write_region(region, false, show_terminator);
        }
        for (&argument, &value) in arguments.iter().zip(outer) {
            let label = self.names.label(value);
            self.names.shadows.insert(argument, label);
        }
        // Other threads would not know these names.
        let may_use_threads = std::mem::take(&mut self.may_use_threads);
        let written = self.write_region(region, false, show_terminator);
        self.may_use_threads = may_use_threads;
        arguments.iter().for_each(|argument| _ = self.names.shadows.remove(argument));
        written
    }

    /// Writes `{ op }`, for the first op of a region, without the names of its results or its location.
    pub fn write_inline_region(&mut self, region: Region) {
        self.stencils.spoil();
        let first = region.ops(self.ir).next().filter(|_| !self.is_rehearsing());
        let Some(op) = first else { return write_hollow_region(self, region, false) };
        let dialect =
            region.parent_op(self.ir).and_then(|op| op.info(self.ir)?.def.default_dialect);
        let outer_dialect = std::mem::replace(&mut self.default_dialect, dialect.unwrap_or(""));
        self.write("{ ");
        stack::ensure(|| self.print_unnamed_op(&mut Cx::with_ir(self.ir), op, None));
        self.write(" }");
        self.default_dialect = outer_dialect;
    }

    /// Writes the first op of a region in generic form, with no braces, names of results or location.
    pub fn write_wrapped(&mut self, region: Region) {
        self.stencils.spoil();
        if let Some(op) = region.ops(self.ir).next() {
            stack::ensure(|| self.print_as_generic(op));
        }
    }
}

pub(super) fn print_generic_region(printer: &mut OpPrinter<'_, '_>, region: Region) {
    let ir = printer.ir;
    let show_label = region.entry(ir).is_some_and(|entry| {
        !entry.arguments(ir).is_empty()
            || entry.first_op(ir).is_none()
            || entry.users(ir).next().is_some()
    });
    print_region(printer, region, "", show_label, true);
}

fn print_region(
    printer: &mut OpPrinter<'_, '_>,
    region: Region,
    dialect: &'static str,
    show_label: bool,
    show_terminator: bool,
) {
    let outer_dialect = std::mem::replace(&mut printer.default_dialect, dialect);
    // The hook that writes this region keeps its own `Cx` busy meanwhile.
    let mut cx = printer.spare_cxs.pop().unwrap_or_else(|| Box::new(Cx::with_ir(printer.ir)));
    printer.write("{");
    for (index, block) in region.blocks(printer.ir).enumerate() {
        if show_label || index > 0 {
            print_label(printer, block);
        }
        stack::ensure(|| print_ops(printer, &mut cx, block, show_terminator || index > 0));
    }
    printer.write_newline();
    printer.write("}");
    printer.default_dialect = outer_dialect;
    printer.spare_cxs.push(cx);
}

fn print_ops<'a>(
    printer: &mut OpPrinter<'a, '_>,
    cx: &mut Cx<'a>,
    block: Block,
    show_terminator: bool,
) {
    let ir = printer.ir;
    let hidden = block.last_op(ir).filter(|op| !show_terminator && op.is(ir, Traits::TERMINATOR));
    printer.indent += INDENT;
    let ops = block.ops(ir).filter(|&op| Some(op) != hidden);
    let has_several_units = || block.ops(ir).filter(|op| op.is_unit(ir)).nth(1).is_some();
    if printer.may_use_threads && !printer.is_collecting() && has_several_units() {
        // What a thread gives back is not handed out again.
        printer.may_use_threads = false;
        print_lines_in_parallel(printer, cx, &ops.collect::<Vec<_>>());
        printer.may_use_threads = true;
    } else {
        print_lines(printer, cx, ops);
    }
    printer.indent -= INDENT;
}

/// Writes each of `ops` on a line of its own.
pub(super) fn print_lines<'a>(
    printer: &mut OpPrinter<'a, '_>,
    cx: &mut Cx<'a>,
    ops: impl Iterator<Item = Op>,
) {
    for op in ops {
        if printer.is_broken() {
            break;
        }
        printer.write_newline();
        printer.print_op(cx, op);
        printer.spill();
    }
}

fn print_label(printer: &mut OpPrinter<'_, '_>, block: Block) {
    let ir = printer.ir;
    printer.write_newline();
    printer.write_successor(block);
    if !block.arguments(ir).is_empty() {
        printer.write("(");
        printer.print_list(block.arguments(ir), |printer, argument| {
            printer.write_operand(argument);
            printer.write(": ");
            print_type(printer, argument.ty(ir));
            printer.write_location(argument);
        });
        printer.write(")");
    }
    printer.write(":");
    print_predecessors(printer, block);
}

fn print_predecessors(printer: &mut OpPrinter<'_, '_>, block: Block) {
    let mut predecessors: SmallVec<[Block; 8]> = block.predecessors(printer.ir).collect();
    predecessors.sort_unstable_by_key(|&predecessor| printer.names.labels.block(predecessor));
    match predecessors.len() {
        0 if block.is_entry(printer.ir) => {}
        0 => printer.write("  // no predecessors"),
        1 => printer.write("  // pred: "),
        count => {
            printer.write("  // ");
            printer.decimal(count);
            printer.write(" preds: ");
        }
    }
    printer.print_list(&predecessors, OpPrinter::write_successor);
}
