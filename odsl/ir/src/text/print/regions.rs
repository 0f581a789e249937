//! Regions, blocks and their labels.

use smallvec::SmallVec;

use super::OpPrinter;
use crate::dialect::Traits;
use crate::support::cx::Cx;
use crate::{Block, Op, Region, Result, stack};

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
            self.write_hollow_region(region, show_arguments);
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
        self.print_region(region, dialect.unwrap_or(""), show_label, show_terminator);
        Ok(())
    }

    pub(super) fn print_generic_region(&mut self, region: Region) {
        let ir = self.ir;
        let show_label = region.entry(ir).is_some_and(|entry| {
            !entry.arguments(ir).is_empty()
                || entry.first_op(ir).is_none()
                || entry.users(ir).next().is_some()
        });
        self.print_region(region, "", show_label, true);
    }

    fn print_region(
        &mut self,
        region: Region,
        dialect: &'static str,
        show_label: bool,
        show_terminator: bool,
    ) {
        let outer_dialect = std::mem::replace(&mut self.default_dialect, dialect);
        // The hook that writes this region keeps its own `Cx` busy meanwhile.
        let mut cx = self.spare_cxs.pop().unwrap_or_else(|| Box::new(Cx::with_ir(self.ir)));
        self.write("{");
        for (index, block) in region.blocks(self.ir).enumerate() {
            if show_label || index > 0 {
                self.print_label(block);
            }
            stack::ensure(|| self.print_ops(&mut cx, block, show_terminator || index > 0));
        }
        self.write_newline();
        self.write("}");
        self.default_dialect = outer_dialect;
        self.spare_cxs.push(cx);
    }

    fn print_ops(&mut self, cx: &mut Cx<'a>, block: Block, show_terminator: bool) {
        let ir = self.ir;
        let hidden =
            block.last_op(ir).filter(|op| !show_terminator && op.is(ir, Traits::TERMINATOR));
        self.indent += INDENT;
        let ops = block.ops(ir).filter(|&op| Some(op) != hidden);
        let has_several_units = || block.ops(ir).filter(|op| op.is_unit(ir)).nth(1).is_some();
        if self.may_use_threads && !self.is_collecting() && has_several_units() {
            // What a thread gives back is not handed out again.
            self.may_use_threads = false;
            self.print_lines_in_parallel(cx, &ops.collect::<Vec<_>>());
            self.may_use_threads = true;
        } else {
            self.print_lines(cx, ops);
        }
        self.indent -= INDENT;
    }

    /// Writes each of `ops` on a line of its own.
    pub(super) fn print_lines(&mut self, cx: &mut Cx<'a>, ops: impl Iterator<Item = Op>) {
        for op in ops {
            if self.is_broken() {
                break;
            }
            self.write_newline();
            self.print_op(cx, op);
            self.spill();
        }
    }

    fn print_label(&mut self, block: Block) {
        let ir = self.ir;
        self.write_newline();
        self.write_successor(block);
        if !block.arguments(ir).is_empty() {
            self.write("(");
            self.print_list(block.arguments(ir), |printer, argument| {
                printer.write_operand(argument);
                printer.write(": ");
                printer.ty(argument.ty(ir));
                printer.write_location(argument);
            });
            self.write(")");
        }
        self.write(":");
        self.print_predecessors(block);
    }

    fn print_predecessors(&mut self, block: Block) {
        let mut predecessors: SmallVec<[Block; 8]> = block.predecessors(self.ir).collect();
        predecessors.sort_unstable_by_key(|&predecessor| self.labels.block(predecessor));
        match predecessors.len() {
            0 if block.is_entry(self.ir) => {}
            0 => self.write("  // no predecessors"),
            1 => self.write("  // pred: "),
            count => {
                self.write("  // ");
                self.decimal(count);
                self.write(" preds: ");
            }
        }
        self.print_list(&predecessors, Self::write_successor);
    }
}
