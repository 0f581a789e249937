//! The traits of generated instructions and operands.

use super::operand::OperandValue;
use super::table::{InstructionDef, KindDef};
use super::{Instruction, Result, Target, binary, parse};

/// A generated register class, operand kind or modifier.
pub trait TypedOperand: Copy {
    #[doc(hidden)]
    const KIND: &'static KindDef;

    #[doc(hidden)]
    fn to_value(self) -> Result<OperandValue>;

    #[doc(hidden)]
    fn from_value(value: OperandValue) -> Option<Self>;
}

/// The generated struct of an instruction, or the enum of all those in a set.
///
/// Its fields are public, so it may hold anything: every method verifies it first.
pub trait TypedInstruction: Copy {
    #[doc(hidden)]
    const DEFS: &'static [&'static InstructionDef];

    /// Checks each operand's range and the instruction's rules.
    ///
    /// # Errors
    /// With the first that is broken.
    fn verify(self) -> Result<Instruction>;

    /// `None` if it is another instruction.
    fn from_instruction(instruction: &Instruction) -> Option<Self>;

    /// Its assembly.
    ///
    /// # Errors
    /// As [`verify`](Self::verify).
    fn print(self) -> Result<String> {
        Ok(self.verify()?.to_string())
    }

    /// Appends its bytes.
    ///
    /// # Errors
    /// As [`verify`](Self::verify); nothing is appended then.
    fn encode(self, bytes: &mut Vec<u8>) -> Result<()> {
        self.verify().map(|instruction| instruction.encode(bytes))
    }

    /// Reads its assembly.
    ///
    /// # Errors
    /// If the text is not such an instruction, or the target lacks it.
    fn parse(target: &Target, text: &str) -> Result<Self> {
        parse::instruction(target, Self::DEFS, text).map(|instruction| cast(&instruction))
    }

    /// Reads it from the start of `bytes`, and says how many it took.
    ///
    /// # Errors
    /// If the bytes are not such an instruction, or the target lacks it.
    fn decode(target: &Target, bytes: &[u8]) -> Result<(Self, usize)> {
        let instruction = binary::decode(target, Self::DEFS, bytes)?;
        Ok((cast(&instruction), instruction.size()))
    }
}

fn cast<T: TypedInstruction>(instruction: &Instruction) -> T {
    T::from_instruction(instruction).expect("it was read by one of the type's own descriptions")
}
