//! The parts of ops that custom forms are made of.

use smallvec::SmallVec;

use super::OpPrinter;
use super::attrs::{print_attr, print_dictionary};
use super::labels::Label;
use super::location::print_argument_location;
use super::regions::INDENT;
use super::stencils;
use crate::context::dialect::field::EnumDef;
use crate::ir::Id;
use crate::text::lexer::is_word;
use crate::{Attr, Block, NamedAttr, Op, Value};

impl OpPrinter<'_, '_> {
    /// Starts a line at the indentation of the op.
    #[inline]
    pub fn write_newline(&mut self) {
        // A copy of fixed length is quicker than a fill, and mostly long enough.
        let out = self.printer.buffer();
        let end = out.len() + 1 + self.indent;
        out.extend_from_slice(b"\n               ");
        out.resize(end, b' ');
    }

    /// Indents later lines by so many more levels, or fewer if it is negative.
    pub fn indent(&mut self, levels: i64) {
        self.stencils.spoil();
        self.indent = self.indent.saturating_add_signed(levels as isize * INDENT as isize);
    }

    /// Writes `%name` or `%name#1`.
    pub fn write_operand(&mut self, value: Value) {
        if self.is_rehearsing() {
            self.numbered_value(value.bits());
        } else if !self.is_collecting() {
            stencils::around_operand(self, value, |it| {
                it.names.write(&mut it.printer, it.names.label(value))
            });
        }
    }

    /// Writes values with commas between them.
    pub fn write_operands(&mut self, values: &[Value]) {
        self.print_list(values, Self::write_operand);
    }

    /// Writes a space and the location of a block argument, if locations are printed.
    pub fn write_location(&mut self, argument: Value) {
        self.stencils.spoil();
        if self.options.locations {
            self.write(" ");
            print_argument_location(&mut self.printer, argument.location(self.ir));
        }
    }

    /// Writes `^name`.
    pub fn write_successor(&mut self, block: Block) {
        self.stencils.spoil();
        let Some(number) = self.names.labels.block(block) else {
            return self.write("<<unknown block>>");
        };
        self.write("^bb");
        self.decimal(number);
    }

    /// Writes ` {name = value}`, unless it would be empty. It leaves out the names in `elided`,
    /// segment sizes, and attributes that equal their defaults.
    #[inline]
    pub fn write_attr_dict(&mut self, op: Op, elided: &[&str]) {
        self.print_attr_dict(" ", op, elided);
    }

    /// Like [`Self::write_attr_dict`], after the word `attributes`.
    pub fn write_attr_dict_with_keyword(&mut self, op: Op, elided: &[&str]) {
        self.print_attr_dict(" attributes ", op, elided);
    }

    /// Like [`Self::write_attr_dict`], with the value of an enum as a bare keyword.
    pub fn write_attr_dict_with_bare_enums(&mut self, op: Op, elided: &[&str]) {
        let (ctx, kind) = (self.context(), op.kind(self.ir));
        let mut entries: SmallVec<[NamedAttr; 8]> = op.shown_attrs(self.ir, elided).collect();
        entries.sort_by_key(|entry| entry.name.as_bytes(ctx));
        for (position, &entry) in entries.iter().enumerate() {
            self.write(if position == 0 { " {" } else { ", " });
            let case = |(_, _, def): (_, _, &EnumDef)| def.keyword(entry.value.as_case(ctx)?);
            self.keyword_or_string(entry.name.as_bytes(ctx));
            self.write(" = ");
            match kind.slot_enum(ctx, entry.name).and_then(case).filter(|it| is_word(it.as_bytes()))
            {
                Some(keyword) => self.write(keyword),
                None => print_attr(self, entry.value),
            }
        }
        if !entries.is_empty() {
            self.write("}");
        }
    }

    /// Like [`Self::write_attr_dict`], between `<` and `>`, for the inherent attributes alone.
    pub fn write_prop_dict(&mut self, op: Op, elided: &[&str]) {
        // MLIR writes the space even if nothing follows.
        self.write(" ");
        self.print_entries("<", op.shown_inherent_attrs(self.ir, elided), ">");
    }

    #[inline]
    fn print_attr_dict(&mut self, prefix: &str, op: Op, elided: &[&str]) {
        if !op.has_only_defaults(self.ir) {
            self.print_shown_attrs(prefix, op, elided);
        }
    }

    #[inline(never)]
    fn print_shown_attrs(&mut self, prefix: &str, op: Op, elided: &[&str]) {
        if op.discardable_attrs(self.ir) != Attr::EMPTY_DICTIONARY {
            self.print_sorted_entries(prefix, op.shown_attrs(self.ir, elided), "");
        } else {
            self.print_entries(prefix, op.shown_inherent_attrs(self.ir, elided), "");
        }
    }

    pub(super) fn print_sorted_entries(
        &mut self,
        prefix: &str,
        entries: impl Iterator<Item = NamedAttr>,
        suffix: &str,
    ) {
        let mut entries: SmallVec<[NamedAttr; 8]> = entries.collect();
        entries.sort_by_key(|entry| entry.name.as_bytes(self.context()));
        self.print_entries(prefix, entries.into_iter(), suffix);
    }

    /// Writes a dictionary between `prefix` and `suffix`, or nothing if it has no entries.
    #[inline]
    pub(super) fn print_entries(
        &mut self,
        prefix: &str,
        mut entries: impl Iterator<Item = NamedAttr>,
        suffix: &str,
    ) {
        if let Some(first) = entries.next() {
            self.write(prefix);
            print_dictionary(self, std::iter::once(first).chain(entries));
            self.write(suffix);
        }
    }

    /// Writes `%a, %b:2 = `, or nothing for an op without results.
    #[inline]
    pub(super) fn print_result_names(&mut self, op: Op) {
        let mut results = op.results(self.ir);
        if let &[only] = results {
            self.names.write(&mut self.printer, self.names.labels.value(only));
            return self.write(" = ");
        }
        while let Some(&first) = results.first() {
            let (label, count) = match self.names.labels.value(first) {
                Label::Member(index) => {
                    let member = self.names.labels.member(index);
                    (member.label, member.group_size)
                }
                label => (label, 1),
            };
            self.names.write(&mut self.printer, label);
            if count > 1 {
                self.write(":");
                self.decimal(count);
            }
            results = &results[count..];
            if results.is_empty() { self.write(" = ") } else { self.write(", ") }
        }
    }
}
