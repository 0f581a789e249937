//! Writes the names of values.

use super::Printer;
use super::labels::{Label, Labels};
use crate::Value;
use crate::base::intern::FastMap;

/// What values are called where the printer is.
pub(super) struct ValueNames<'a> {
    pub(super) labels: &'a Labels,
    /// The entry arguments that have taken the names of outer values.
    pub(super) shadows: FastMap<Value, Label>,
}

impl ValueNames<'_> {
    #[inline]
    pub(super) fn label(&self, value: Value) -> Label {
        let shadowed = if self.shadows.is_empty() { None } else { self.shadows.get(&value) };
        shadowed.copied().unwrap_or_else(|| self.labels.value(value))
    }

    #[inline(always)]
    pub(super) fn write(&self, printer: &mut Printer<'_>, label: Label) {
        match label {
            Label::Number(number) => printer.numbered_value(number),
            _ => self.write_any(printer, label),
        }
    }

    fn write_any(&self, printer: &mut Printer<'_>, label: Label) {
        match label {
            Label::Unknown => printer.write("<<unknown value>>"),
            Label::Number(number) => printer.numbered_value(number),
            Label::Argument(number) => {
                printer.write("%arg");
                printer.decimal(number);
            }
            Label::Hint(index) => {
                printer.write("%");
                printer.buffer().extend_from_slice(self.labels.hint(index));
            }
            Label::Member(index) => {
                let member = self.labels.member(index);
                self.write(printer, member.label);
                printer.write("#");
                printer.decimal(member.position);
            }
        }
    }
}
