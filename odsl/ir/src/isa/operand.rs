//! Between an operand's code and its form and payload, and from there to text.

use std::fmt;

use super::table::{Form, Ints, KindDef, Notation, OperandDef, Shape};
use super::{Error, Result, TypedOperand};
use crate::FloatKind;

/// What an operand holds: the code that is placed in the instruction, and maybe a literal after it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct OperandValue {
    /// The code; or, as a form's payload, the number that is written.
    pub code: i64,
    /// Present if the code asks for one.
    pub literal: Option<u32>,
}

impl OperandValue {
    pub(super) fn of(code: i64) -> Self {
        Self { code, literal: None }
    }

    /// The items of a list, which have `bits` each.
    pub fn items<const N: usize>(self, bits: u32) -> [u8; N] {
        std::array::from_fn(|index| self.item(index, bits))
    }

    fn item(self, index: usize, bits: u32) -> u8 {
        (self.code >> (index as u32 * bits) & ((1 << bits) - 1)) as u8
    }
}

impl Ints {
    pub(super) fn contains(self, value: i64) -> bool {
        (self.first..=self.last).contains(&value) && (value - self.first) % self.step == 0
    }
}

impl fmt::Display for Ints {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} to {}", self.first, self.last)?;
        if self.step == 1 { Ok(()) } else { write!(f, " in steps of {}", self.step) }
    }
}

impl Form {
    pub(super) fn code(&self, payload: i64) -> i64 {
        if self.is_reversed { self.base - payload } else { self.base + payload }
    }

    /// The payload that gives `code`, if there is one.
    fn payload(&self, code: i64) -> Option<i64> {
        let payload = if self.is_reversed {
            self.base.checked_sub(code)
        } else {
            code.checked_sub(self.base)
        }?;
        let fits = match self.shape {
            Shape::Text | Shape::Absent | Shape::Float(_) | Shape::Literal(_) => payload == 0,
            Shape::Ints(ints, _) => ints.contains(payload),
            Shape::List { len, bits, .. } => payload >> (len as u32 * bits) == 0,
            Shape::Nested(kind) => kind.form_of(payload).is_some(),
        };
        fits.then_some(payload)
    }

    /// Whether the number with these `bits` is this form's, where a literal has `size` bytes.
    fn takes_bits(&self, bits: u32, size: usize, floats: FloatKind) -> bool {
        self.before.is_empty()
            && match self.shape {
                Shape::Float(value) => floats.from_f64(value) == u128::from(bits),
                Shape::Ints(ints, _) => ints.contains(sign_extend(bits.into(), 8 * size as u32)),
                Shape::Nested(kind) => {
                    kind.forms.iter().any(|form| form.takes_bits(bits, size, floats))
                }
                _ => false,
            }
    }
}

/// The number whose two's complement is the low `width` bits of `bits`.
pub(super) fn sign_extend(bits: i64, width: u32) -> i64 {
    bits << (64 - width) >> (64 - width)
}

impl KindDef {
    /// The position of the form that `code` belongs to, and its payload.
    pub(super) fn form_of(&self, code: i64) -> Option<(usize, i64)> {
        let mut forms = self.forms.iter().enumerate().filter(|(_, form)| !form.is_alias);
        forms.find_map(|(index, form)| Some((index, form.payload(code)?)))
    }

    /// The code that asks for a literal, and the size of that.
    pub(super) fn literal(&self) -> Option<(i64, usize)> {
        self.forms.iter().find_map(|form| match form.shape {
            Shape::Literal(size) => Some((form.base, size)),
            _ => None,
        })
    }

    /// The position of a value's form, and its payload.
    pub fn unpack(&self, value: OperandValue) -> Option<(usize, OperandValue)> {
        self.form_of(value.code).map(|(index, code)| (index, OperandValue { code, ..value }))
    }

    /// The value of a form that has no payload.
    pub fn pack(&self, form: usize) -> Result<OperandValue> {
        Ok(OperandValue::of(self.forms[form].base))
    }

    /// The value of a form that holds an integer.
    pub fn pack_int(&self, form: usize, payload: i64) -> Result<OperandValue> {
        match self.forms[form].shape {
            Shape::Ints(ints, _) if !ints.contains(payload) => {
                Err(Error::new(format!("{payload} is out of range; it must be {ints}")))
            }
            _ => Ok(OperandValue::of(self.forms[form].code(payload))),
        }
    }

    /// The value of a form that holds a list, whose items have `bits` each.
    pub fn pack_list(&self, form: usize, items: &[u8], bits: u32) -> Result<OperandValue> {
        let last = (1 << bits) - 1;
        let payload = items.iter().rev().try_fold(0, |payload, &item| match i64::from(item) {
            item if item <= last => Ok(payload << bits | item),
            item => Err(Error::new(format!("{item} is out of range; it must be 0 to {last}"))),
        })?;
        self.pack_int(form, payload)
    }

    /// The value of a form that holds another operand.
    pub fn pack_nested(&self, form: usize, operand: impl TypedOperand) -> Result<OperandValue> {
        self.pack_int(form, operand.to_value()?.code)
    }

    /// The value of the form that holds a literal.
    pub fn pack_literal(&self, form: usize, literal: u32) -> Result<OperandValue> {
        Ok(OperandValue { code: self.forms[form].base, literal: Some(literal) })
    }

    fn write(
        &self,
        f: &mut fmt::Formatter<'_>,
        value: OperandValue,
        floats: FloatKind,
    ) -> fmt::Result {
        let (index, payload) = self.unpack(value).expect("an instruction's operands are valid");
        let form = &self.forms[index];
        let literal = value.literal.unwrap_or_default();
        if let Shape::Literal(size) = form.shape
            && !self.forms.iter().any(|other| other.takes_bits(literal, size, floats))
        {
            return write!(f, "{literal:#x}");
        }
        f.write_str(form.before)?;
        match form.shape {
            Shape::Text | Shape::Absent => {}
            Shape::Float(value) => write!(f, "{value:?}")?,
            Shape::Literal(_) => write!(f, "{literal:#x}")?,
            Shape::Ints(_, Notation::Hex) => {
                let sign = if payload.code < 0 { "-" } else { "" };
                write!(f, "{sign}{:#x}", payload.code.unsigned_abs())?;
            }
            Shape::Ints(..) => write!(f, "{}", payload.code)?,
            Shape::List { len, bits, .. } => {
                for index in 0..len {
                    let opener = if index == 0 { '[' } else { ',' };
                    write!(f, "{opener}{}", payload.item(index, bits))?;
                }
                f.write_str("]")?;
            }
            Shape::Nested(kind) => kind.write(f, payload, floats)?,
        }
        f.write_str(form.after)
    }
}

impl OperandDef {
    pub(super) fn write(&self, f: &mut fmt::Formatter<'_>, value: OperandValue) -> fmt::Result {
        self.kind.write(f, value, self.floats)
    }
}
