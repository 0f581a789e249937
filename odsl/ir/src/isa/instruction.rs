//! A verified instruction of any set.

use std::sync::LazyLock;
use std::{fmt, ptr};

use smallvec::SmallVec;

use super::operand::OperandValue;
use super::table::{InstructionDef, Syntax};
use super::{Error, Result, TypedOperand, binary};
use crate::Context;
use crate::hook::Cx;

const INLINE_OPERANDS: usize = 10;

pub(super) type Values = SmallVec<[OperandValue; INLINE_OPERANDS]>;

/// A valid instruction of any set. It is displayed as assembly.
#[derive(Clone)]
pub struct Instruction {
    pub(super) def: &'static InstructionDef,
    pub(super) codes: SmallVec<[i64; INLINE_OPERANDS]>,
    /// The number that follows the instruction, and its size in bytes.
    pub(super) literal: Option<(u32, usize)>,
}

impl Instruction {
    /// Verifies values that are each of their operand's kind.
    pub(super) fn new(def: &'static InstructionDef, values: &[OperandValue]) -> Result<Self> {
        // Rules see only numbers, but may mention types like any other function.
        static CONTEXT: LazyLock<Context> = LazyLock::new(Context::new);

        let mut literals = def.operands.iter().zip(values).filter_map(|(operand, value)| {
            Some((operand.name, value.literal?, operand.kind.literal()?.1))
        });
        let first = literals.next();
        if let Some((name, literal, _)) = first
            && let Some((other, differing, _)) = literals.find(|other| other.1 != literal)
        {
            return Err(Error::new(format!(
                "there is room for one literal, but `{name}` needs {literal:#x} and `{other}` \
                 needs {differing:#x}"
            )));
        }
        let codes: SmallVec<_> = values.iter().map(|value| value.code).collect();
        if let Some(rules) = def.rules {
            rules(&Cx::new(&CONTEXT), &codes).map_err(|error| Error::new(error.message()))?;
        }
        Ok(Self { def, codes, literal: first.map(|(_, literal, size)| (literal, size)) })
    }

    /// The name that it is printed with.
    pub fn mnemonic(&self) -> &'static str {
        self.def.mnemonics[0]
    }

    /// How many bytes it is encoded in.
    pub fn size(&self) -> usize {
        self.def.size + self.literal.map_or(0, |(_, size)| size)
    }

    /// Appends its bytes.
    pub fn encode(&self, bytes: &mut Vec<u8>) {
        binary::encode(self, bytes);
    }

    fn value(&self, index: usize) -> OperandValue {
        let code = self.codes[index];
        let asks = |_: &_| self.def.operands[index].kind.literal().is_some_and(|it| it.0 == code);
        OperandValue { code, literal: self.literal.filter(asks).map(|(literal, _)| literal) }
    }
}

impl InstructionDef {
    /// The instruction with these operands, if they are valid.
    pub fn instruction<const N: usize>(
        &'static self,
        values: [Result<OperandValue>; N],
    ) -> Result<Instruction> {
        let values = values.into_iter().zip(self.operands).map(|(value, operand)| {
            value.map_err(|error| Error::new(format!("in `{}`, {error}", operand.name)))
        });
        Instruction::new(self, &values.collect::<Result<Values>>()?)
    }

    /// The description of an instruction.
    pub fn of(instruction: &Instruction) -> &'static Self {
        instruction.def
    }

    /// Whether `instruction` is one of these.
    pub fn describes(&self, instruction: &Instruction) -> bool {
        ptr::eq(self, instruction.def)
    }

    /// The operand of `instruction` at this position.
    pub fn operand<T: TypedOperand>(instruction: &Instruction, index: usize) -> Option<T> {
        T::from_value(instruction.value(index))
    }
}

impl PartialEq for Instruction {
    fn eq(&self, other: &Self) -> bool {
        self.def.describes(other) && self.codes == other.codes && self.literal == other.literal
    }
}

impl Eq for Instruction {}

impl fmt::Display for Instruction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.mnemonic())?;
        if !self.def.syntax.is_empty() {
            f.write_str(" ")?;
        }
        for piece in self.def.syntax {
            match *piece {
                Syntax::Text(text) => f.write_str(text)?,
                Syntax::Operand(index) => self.def.operands[index].write(f, self.value(index))?,
            }
        }
        for (index, operand) in self.def.operands.iter().enumerate() {
            let is_shown = operand.shows_default || operand.default != Some(self.codes[index]);
            if operand.is_modifier && is_shown {
                f.write_str(" ")?;
                operand.write(f, self.value(index))?;
            }
        }
        Ok(())
    }
}

impl fmt::Debug for Instruction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Instruction({self})")
    }
}
