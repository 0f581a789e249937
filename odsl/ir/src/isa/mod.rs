//! Machine instructions: assembly text, bytes, and the checks between them.
//!
//! Generated code describes each [`Target`] in tables, and this module does the work for all
//! of them. An [`Instruction`] is of any set; the generated structs are a [`TypedInstruction`] each.

mod binary;
mod cursor;
mod error;
mod instruction;
mod listing;
pub(crate) mod operand;
mod parse;
pub(crate) mod table;
mod typed;

pub use self::error::Error;
pub use self::instruction::Instruction;
use self::table::InstructionDef;
pub use self::typed::{TypedInstruction, TypedOperand};

/// A result whose error is an [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A processor, with the instructions of its set that it may or may not have.
#[derive(Debug)]
pub struct Target {
    pub(crate) name: &'static str,
    pub(crate) features: &'static [&'static str],
    pub(crate) comment: &'static str,
    pub(crate) instructions: &'static [&'static InstructionDef],
}

impl Target {
    /// What `--mcpu` calls it.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The names of its features.
    pub fn features(&self) -> &'static [&'static str] {
        self.features
    }

    /// What starts a comment in its assembly, besides `//` and `/*`.
    pub fn comment(&self) -> &'static str {
        self.comment
    }

    /// Reads one instruction, with no comment around it.
    ///
    /// # Errors
    /// If the text is no valid instruction of this target.
    pub fn parse(&self, text: &str) -> Result<Instruction> {
        parse::instruction(self, self.instructions, text)
    }

    /// Reads the instruction at the start of `bytes`. [`Instruction::size`] says how many it took.
    ///
    /// # Errors
    /// If the bytes end too soon, or are no valid instruction of this target.
    pub fn decode(&self, bytes: &[u8]) -> Result<Instruction> {
        binary::decode(self, self.instructions, bytes)
    }

    /// Reads a file of assembly, an instruction to a line, and goes on after an error.
    pub fn assemble(&self, text: &str) -> impl Iterator<Item = Result<Instruction>> {
        listing::assemble(self, text)
    }

    /// Reads a file of bytes that are written as numbers. An instruction may span lines, but not a
    /// `[` or a `]`. After an error, the rest of its line is passed over.
    pub fn disassemble(&self, text: &str) -> impl Iterator<Item = Result<Instruction>> {
        listing::disassemble(self, text)
    }

    fn lacks(&self, def: &InstructionDef) -> Option<&'static str> {
        def.features.iter().copied().find(|feature| !self.features.contains(feature))
    }
}
