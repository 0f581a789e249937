//! Instruction sets. A module's targets and instructions make one.
//!
//! An operand's value is its *code*: the number that an encoding cuts into bit fields.

use odsl_ir::FloatKind;

use super::outline::Outline;
use super::{DataTypeId, Docs, EncodingId, FunctionId, ModuleId, OperandKindId};
use crate::source::Span;
pub(crate) use crate::syntax::ast::Family;

#[derive(Debug)]
pub(crate) struct Target {
    pub(crate) module: ModuleId,
    pub(crate) name: String,
    pub(crate) docs: Docs,
    pub(crate) span: Span,
    pub(crate) features: Vec<String>,
    /// What starts a comment.
    pub(crate) comment: String,
}

/// What an operand's bits mean, such as `f16x2`.
#[derive(Debug)]
pub(crate) struct DataType {
    pub(crate) name: String,
    pub(crate) docs: Docs,
    /// What a number with a fraction is rounded to, unless that is `f32`.
    pub(crate) floats: Option<FloatKind>,
}

/// A register class, an operand kind or a modifier.
#[derive(Debug)]
pub(crate) struct OperandKind {
    pub(crate) module: ModuleId,
    pub(crate) family: Family,
    pub(crate) name: String,
    pub(crate) docs: Docs,
    pub(crate) span: Span,
    pub(crate) forms: Vec<Form>,
}

/// One way to write an operand: a payload between two texts. Its code is `base` plus the payload.
#[derive(Debug)]
pub(crate) struct Form {
    pub(crate) name: String,
    pub(crate) docs: Docs,
    pub(crate) span: Span,
    pub(crate) before: String,
    pub(crate) shape: Shape,
    pub(crate) after: String,
    pub(crate) base: i64,
    /// The payload is subtracted instead.
    pub(crate) is_reversed: bool,
    /// Read, but never printed. Its codes are those of other forms.
    pub(crate) is_alias: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Shape {
    /// Nothing but `before`.
    Text,
    /// Cannot be written: the default of a modifier that is left out.
    Absent,
    Float(f64),
    /// A number of this many bits that follows the instruction. `before` and `after` are needed only
    /// around a number that another form would take.
    Literal(u32),
    Ints(Ints, Notation),
    /// Items of `bits` each, the first lowest. Those after the `shortest` may be left out as 0.
    List {
        shortest: usize,
        len: usize,
        bits: u32,
    },
    Nested(OperandKindId),
}

/// Never empty. The step is a power of two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ints {
    pub(crate) first: i64,
    pub(crate) last: i64,
    pub(crate) step: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Notation {
    Decimal,
    Hex,
    /// Joined to `before`, as in `r7`.
    Register,
}

/// The name of a layout. Each instruction holds its own fields, since classes may replace them.
#[derive(Debug)]
pub(crate) struct Encoding {
    pub(crate) name: String,
    pub(crate) docs: Docs,
    pub(crate) span: Span,
}

#[derive(Debug)]
pub(crate) struct Instruction {
    pub(crate) module: ModuleId,
    pub(crate) name: String,
    pub(crate) docs: Docs,
    pub(crate) span: Span,
    pub(crate) encoding: EncodingId,
    /// The first is printed.
    pub(crate) mnemonics: Vec<String>,
    pub(crate) features: Vec<String>,
    /// In the order of declaration, which for modifiers is that of the text.
    pub(crate) operands: Vec<Operand>,
    /// What stands between the mnemonic and the modifiers.
    pub(crate) syntax: Vec<Syntax>,
    /// In bits, without a literal.
    pub(crate) width: u32,
    /// They cover every bit once, the lowest first.
    pub(crate) fields: Vec<BitField>,
    /// Takes the code of each operand.
    pub(crate) verify: Option<FunctionId>,
    /// The statements of `verify` as they were written.
    pub(crate) rules: Vec<Span>,
    pub(crate) outline: Outline,
}

#[derive(Debug)]
pub(crate) struct Operand {
    pub(crate) name: String,
    pub(crate) docs: Docs,
    pub(crate) span: Span,
    pub(crate) role: OperandRole,
    pub(crate) kind: OperandKindId,
    pub(crate) data_type: Option<DataTypeId>,
    /// Some of its codes are negative.
    pub(crate) is_signed: bool,
    pub(crate) default: Option<ModifierDefault>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum OperandRole {
    Destination,
    Source,
    Modifier,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct ModifierDefault {
    /// A position in the kind's `forms`.
    pub(crate) form: usize,
    pub(crate) payload: i64,
    /// Printed, though it may be left out.
    pub(crate) is_shown: bool,
}

#[derive(Debug)]
pub(crate) enum Syntax {
    /// Tokens, with the spaces that are printed around them.
    Text(String),
    /// A position in `operands`.
    Operand(usize),
}

#[derive(Debug)]
pub(crate) struct BitField {
    pub(crate) name: String,
    pub(crate) docs: Docs,
    pub(crate) span: Span,
    /// Its lowest bit.
    pub(crate) at: u32,
    pub(crate) len: u32,
    pub(crate) content: Content,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Content {
    Fixed(u64),
    /// The code of the operand at `index`, from its bit `from` on.
    Operand {
        index: usize,
        from: u32,
    },
}

impl Form {
    pub(crate) fn code(&self, payload: i64) -> i64 {
        if self.is_reversed { self.base - payload } else { self.base + payload }
    }
}

impl Ints {
    pub(crate) fn contains(self, value: i64) -> bool {
        (self.first..=self.last).contains(&value) && (value - self.first) % self.step == 0
    }
}

impl Target {
    pub(crate) fn has(&self, instruction: &Instruction) -> bool {
        self.module == instruction.module
            && instruction.features.iter().all(|feature| self.features.contains(feature))
    }
}

impl Instruction {
    /// The bits that no operand takes, and their values.
    pub(crate) fn fixed_bits(&self) -> (u128, u128) {
        self.fields.iter().fold((0, 0), |(mask, bits), field| match field.content {
            Content::Fixed(value) => (mask | field.mask(), bits | u128::from(value) << field.at),
            Content::Operand { .. } => (mask, bits),
        })
    }

    /// The fields that hold the operand at `index`, each with the bit of the code that it starts at.
    pub(crate) fn fields_of(&self, index: usize) -> impl Iterator<Item = (&BitField, u32)> {
        self.fields.iter().filter_map(move |field| match field.content {
            Content::Operand { index: other, from } if other == index => Some((field, from)),
            _ => None,
        })
    }
}

impl BitField {
    pub(crate) fn mask(&self) -> u128 {
        !u128::MAX.unbounded_shl(self.len) << self.at
    }
}
