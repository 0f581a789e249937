//! The static descriptions that generated code consists of. The checker has made sure that they are
//! consistent: that codes are distinct, that every bit is placed once, and so on.

use super::Target;
use crate::FloatKind;
use crate::hook::Cx;

/// An instruction's rules, given the code of each operand.
pub type RulesHook = fn(&Cx<'_>, &[i64]) -> crate::Result<()>;

/// One instruction in one encoding.
#[derive(Debug)]
#[non_exhaustive]
pub struct InstructionDef {
    /// The position in its set.
    pub index: usize,
    /// The first is printed.
    pub mnemonics: &'static [&'static str],
    /// What a target must have.
    pub features: &'static [&'static str],
    /// In bytes, without a literal.
    pub size: usize,
    /// The bits that no operand takes.
    pub mask: u128,
    /// The values of those bits.
    pub bits: u128,
    /// Modifiers included.
    pub operands: &'static [OperandDef],
    /// What stands between the mnemonic and the modifiers.
    pub syntax: &'static [Syntax],
    /// What must hold between operands.
    pub rules: Option<RulesHook>,
}

/// A piece of an instruction's text.
#[derive(Debug)]
#[non_exhaustive]
pub enum Syntax {
    /// Tokens, with the spaces that are printed around them.
    Text(&'static str),
    /// The operand at this position.
    Operand(usize),
}

/// An operand or a modifier of one instruction.
#[derive(Debug)]
pub struct OperandDef {
    pub(super) name: &'static str,
    pub(super) kind: &'static KindDef,
    pub(super) slices: &'static [Slice],
    pub(super) floats: FloatKind,
    pub(super) is_signed: bool,
    pub(super) is_modifier: bool,
    pub(super) default: Option<i64>,
    pub(super) shows_default: bool,
}

/// Where some bits of an operand's code go.
#[derive(Debug)]
pub struct Slice {
    pub(super) at: u32,
    pub(super) from: u32,
    pub(super) len: u32,
}

/// A register class, an operand kind or a modifier: the ways to write it, and the code of each.
#[derive(Debug)]
#[non_exhaustive]
pub struct KindDef {
    /// As it was declared.
    pub name: &'static str,
    /// Aliases included.
    pub forms: &'static [Form],
}

/// One way to write an operand: a payload between two texts. Its code is `base` plus the payload.
#[derive(Debug)]
pub struct Form {
    pub(super) before: &'static str,
    pub(super) shape: Shape,
    pub(super) after: &'static str,
    pub(super) base: i64,
    /// The payload is subtracted instead.
    pub(super) is_reversed: bool,
    /// Read, but never printed.
    pub(super) is_alias: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Shape {
    Text,
    /// Cannot be written: the default of a modifier that is left out.
    Absent,
    Float(f64),
    /// A number of this many bytes that follows the instruction.
    Literal(usize),
    Ints(Ints, Notation),
    List {
        shortest: usize,
        len: usize,
        bits: u32,
    },
    Nested(&'static KindDef),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Ints {
    pub(super) first: i64,
    pub(super) last: i64,
    pub(super) step: i64,
}

/// How an integer is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notation {
    /// Any expression, printed in decimal.
    Decimal,
    /// Any expression, printed in hexadecimal.
    Hex,
    /// Digits joined to the text before, or an index in brackets.
    Register,
}

/// Describes a target.
pub const fn target(
    name: &'static str,
    features: &'static [&'static str],
    comment: &'static str,
    instructions: &'static [&'static InstructionDef],
) -> Target {
    Target { name, features, comment, instructions }
}

impl InstructionDef {
    /// The instruction at this position in its set, with nothing else known of it.
    pub const fn new(index: usize, mnemonics: &'static [&'static str]) -> Self {
        Self {
            index,
            mnemonics,
            features: &[],
            size: 0,
            mask: 0,
            bits: 0,
            operands: &[],
            syntax: &[],
            rules: None,
        }
    }

    /// Sets its size in bytes, the bits that no operand takes, and their values.
    pub const fn encoding(self, size: usize, mask: u128, bits: u128) -> Self {
        Self { size, mask, bits, ..self }
    }

    /// Sets its operands and modifiers.
    pub const fn operands(self, operands: &'static [OperandDef]) -> Self {
        Self { operands, ..self }
    }

    /// Sets what stands between the mnemonic and the modifiers.
    pub const fn syntax(self, syntax: &'static [Syntax]) -> Self {
        Self { syntax, ..self }
    }

    /// Sets what a target must have.
    pub const fn features(self, features: &'static [&'static str]) -> Self {
        Self { features, ..self }
    }

    /// Sets what must hold between operands.
    pub const fn rules(self, hook: RulesHook) -> Self {
        Self { rules: Some(hook), ..self }
    }
}

impl KindDef {
    /// A kind that is written in these ways.
    pub const fn new(name: &'static str, forms: &'static [Form]) -> Self {
        Self { name, forms }
    }
}

impl Slice {
    /// Puts `len` bits of the code, from its bit `from` on, at the instruction's bit `at`.
    pub const fn new(at: u32, from: u32, len: u32) -> Self {
        Self { at, from, len }
    }
}

impl OperandDef {
    /// An operand that must be written.
    pub const fn new(name: &'static str, kind: &'static KindDef, slices: &'static [Slice]) -> Self {
        Self {
            name,
            kind,
            slices,
            floats: FloatKind::F32,
            is_signed: false,
            is_modifier: false,
            default: None,
            shows_default: false,
        }
    }

    /// Sets the format that a number with a fraction is rounded to.
    pub const fn floats(self, floats: FloatKind) -> Self {
        Self { floats, ..self }
    }

    /// Says that the highest bit of the code is a sign.
    pub const fn signed(self) -> Self {
        Self { is_signed: true, ..self }
    }

    /// Makes it a modifier.
    pub const fn modifier(self) -> Self {
        Self { is_modifier: true, ..self }
    }

    /// Sets the code that it has when it is left out.
    pub const fn default(self, code: i64) -> Self {
        Self { default: Some(code), ..self }
    }

    /// Has it printed even when it is the default.
    pub const fn shown(self) -> Self {
        Self { shows_default: true, ..self }
    }
}

impl Form {
    const fn new(shape: Shape) -> Self {
        Self { before: "", shape, after: "", base: 0, is_reversed: false, is_alias: false }
    }

    /// Just this text.
    pub const fn text(text: &'static str) -> Self {
        Self::new(Shape::Text).between(text, "")
    }

    /// No text at all.
    pub const fn absent() -> Self {
        Self::new(Shape::Absent)
    }

    /// A number that needs no literal.
    pub const fn float(value: f64) -> Self {
        Self::new(Shape::Float(value))
    }

    /// Any number of `size` bytes. The texts around it are needed only if another form would take it.
    pub const fn literal(size: usize) -> Self {
        Self::new(Shape::Literal(size))
    }

    /// Every `step`th integer from `first` to `last`.
    pub const fn ints(first: i64, last: i64, step: i64, notation: Notation) -> Self {
        Self::new(Shape::Ints(Ints { first, last, step }, notation))
    }

    /// `len` items of `bits` each, the first lowest. Those after the `shortest` may be left out as 0.
    pub const fn list(shortest: usize, len: usize, bits: u32) -> Self {
        Self::new(Shape::List { shortest, len, bits })
    }

    /// An operand of another kind.
    pub const fn nested(kind: &'static KindDef) -> Self {
        Self::new(Shape::Nested(kind))
    }

    /// Sets the texts around the payload.
    pub const fn between(self, before: &'static str, after: &'static str) -> Self {
        Self { before, after, ..self }
    }

    /// Sets the code to which the payload is added.
    pub const fn at(self, base: i64) -> Self {
        Self { base, ..self }
    }

    /// Has the payload subtracted.
    pub const fn reversed(self) -> Self {
        Self { is_reversed: true, ..self }
    }

    /// Has it read but never printed.
    pub const fn alias(self) -> Self {
        Self { is_alias: true, ..self }
    }
}
