//! Instructions as bytes, the lowest first.

use super::instruction::Values;
use super::operand::{OperandValue, sign_extend};
use super::table::{InstructionDef, OperandDef};
use super::{Error, Instruction, Result, Target};

const MAX_SIZE: usize = size_of::<u128>();

pub(super) fn encode(instruction: &Instruction, bytes: &mut Vec<u8>) {
    let def = instruction.def;
    let mut word = def.bits;
    for (operand, &code) in def.operands.iter().zip(&instruction.codes) {
        for slice in operand.slices {
            word |= ((code >> slice.from) as u128 & low_bits(slice.len)) << slice.at;
        }
    }
    bytes.extend_from_slice(&word.to_le_bytes()[..def.size]);
    if let Some((literal, size)) = instruction.literal {
        bytes.extend_from_slice(&literal.to_le_bytes()[..size]);
    }
}

/// Why bytes are not one particular instruction.
enum Mismatch {
    Opcode,
    Operand(&'static InstructionDef, &'static OperandDef, i64),
    Feature(&'static InstructionDef, &'static str),
    /// With the size that is needed.
    Truncated(usize),
}

pub(super) fn decode(
    target: &Target,
    defs: &[&'static InstructionDef],
    bytes: &[u8],
) -> Result<Instruction> {
    let word = word_of(&bytes[..bytes.len().min(MAX_SIZE)]);
    let mut nearest = Mismatch::Opcode;
    for &def in defs {
        let mismatch = match (values(def, word, bytes), target.lacks(def)) {
            (Ok(values), None) => return Instruction::new(def, &values),
            (Ok(_), Some(feature)) => Mismatch::Feature(def, feature),
            (Err(mismatch), None) => mismatch,
            (Err(_), Some(_)) => continue,
        };
        if mismatch.nearness() > nearest.nearness() {
            nearest = mismatch;
        }
    }
    Err(Error::new(match nearest {
        Mismatch::Opcode => format!("unknown encoding: no instruction of {} fits", target.name),
        Mismatch::Operand(def, operand, code) => format!(
            "unknown encoding: {code:#x} means nothing as `{}` of `{}`",
            operand.name, def.mnemonics[0]
        ),
        Mismatch::Feature(def, feature) => target.missing(def, feature),
        Mismatch::Truncated(size) => {
            format!("truncated encoding: it ends after {} of at least {size} bytes", bytes.len())
        }
    }))
}

impl Mismatch {
    fn nearness(&self) -> (u32, u32) {
        match self {
            Self::Opcode => (0, 0),
            Self::Operand(def, ..) => (1, def.mask.count_ones()),
            Self::Feature(..) => (2, 0),
            Self::Truncated(size) => (3, u32::MAX - *size as u32),
        }
    }
}

impl Target {
    pub(super) fn missing(&self, def: &InstructionDef, feature: &str) -> String {
        format!("`{}` needs the feature {feature}, which {} lacks", def.mnemonics[0], self.name)
    }
}

/// `word` holds the start of `bytes`.
fn values(def: &'static InstructionDef, word: u128, bytes: &[u8]) -> Result<Values, Mismatch> {
    let known = 8 * bytes.len().min(MAX_SIZE) as u32;
    if (word ^ def.bits) & def.mask & low_bits(known) != 0 {
        return Err(Mismatch::Opcode);
    }
    let mut values = Values::new();
    let mut size = def.size;
    for operand in def.operands {
        if operand.slices.iter().any(|slice| slice.at + slice.len > known) {
            continue;
        }
        let code = code_of(operand, word);
        operand.kind.form_of(code).ok_or(Mismatch::Operand(def, operand, code))?;
        let literal = operand.kind.literal().filter(|it| it.0 == code).and_then(|(_, extra)| {
            size = def.size + extra;
            bytes.get(def.size..size).map(|literal| word_of(literal) as u32)
        });
        values.push(OperandValue { code, literal });
    }
    if bytes.len() < size { Err(Mismatch::Truncated(size)) } else { Ok(values) }
}

fn code_of(operand: &OperandDef, word: u128) -> i64 {
    let (mut code, mut width) = (0, 1);
    for slice in operand.slices {
        code |= ((word >> slice.at & low_bits(slice.len)) << slice.from) as i64;
        width = width.max(slice.from + slice.len);
    }
    if operand.is_signed { sign_extend(code, width) } else { code }
}

fn word_of(bytes: &[u8]) -> u128 {
    bytes.iter().rev().fold(0, |word, &byte| word << 8 | u128::from(byte))
}

fn low_bits(count: u32) -> u128 {
    !u128::MAX.unbounded_shl(count)
}
