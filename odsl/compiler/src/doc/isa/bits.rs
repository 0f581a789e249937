//! The bit fields of instructions, and what those of one encoding have in common.

use super::data::{BitField, Layout};
use crate::doc::data::Link;
use crate::doc::markup::text_of;
use crate::model::isa::{self, Content, Instruction};

/// How many bits a line of a diagram holds.
const WORD: u32 = 32;

/// The highest first.
pub(super) fn fields(instruction: &Instruction) -> Vec<BitField> {
    let whole = |it: &isa::BitField| part(instruction, it, it.at, it.at + it.len);
    instruction.fields.iter().rev().map(whole).collect()
}

/// A layout for each way in which the instructions name and divide their bits. It shows a value or
/// an operand where all that share it agree.
pub(super) fn layouts<'a>(instructions: &[(&'a Instruction, &Link)]) -> Vec<Layout> {
    let division =
        |it: &'a Instruction| it.fields.iter().map(|field| (&field.name, field.at, field.len));
    let mut layouts: Vec<(&Instruction, Layout)> = Vec::new();
    for &(instruction, link) in instructions {
        let words = words(instruction);
        match layouts.iter_mut().find(|(first, _)| division(first).eq(division(instruction))) {
            Some((_, layout)) => {
                layout.instructions.push(link.clone());
                for (common, own) in layout.words.iter_mut().flatten().zip(words.iter().flatten()) {
                    common.value.take_if(|value| own.value.as_ref() != Some(value));
                    common.operand.take_if(|operand| own.operand.as_ref() != Some(operand));
                }
            }
            None => layouts.push((instruction, Layout { instructions: vec![link.clone()], words })),
        }
    }
    layouts.into_iter().map(|(_, layout)| layout).collect()
}

/// A field that crosses from one word to the next appears in both.
pub(super) fn words(instruction: &Instruction) -> Vec<Vec<BitField>> {
    let word = |start: u32| {
        let inside = instruction.fields.iter().rev().filter_map(|field| {
            let (low, end) = (field.at.max(start), (field.at + field.len).min(start + WORD));
            (low < end).then(|| part(instruction, field, low, end))
        });
        inside.collect()
    };
    (0..instruction.width).step_by(WORD as usize).map(word).collect()
}

/// The bits of `field` from `low` up to `end`.
fn part(instruction: &Instruction, field: &isa::BitField, low: u32, end: u32) -> BitField {
    let (value, operand) = match field.content {
        Content::Fixed(value) => {
            let digit =
                |bit: u32| if value.unbounded_shr(bit - field.at) & 1 == 1 { '1' } else { '0' };
            (Some((low..end).rev().map(digit).collect()), None)
        }
        Content::Operand { index, from } => {
            let (name, first) = (&instruction.operands[index].name, from + low - field.at);
            let is_whole =
                instruction.fields_of(index).count() == 1 && first == 0 && end - low == field.len;
            let slice = match end - low {
                _ if is_whole => String::new(),
                1 => format!("[{first}]"),
                len => format!("[{}:{first}]", first + len - 1),
            };
            (None, Some(format!("{name}{slice}")))
        }
    };
    let (name, description) = (field.name.clone(), text_of(&field.docs));
    BitField { name, description, high: end - 1, low, value, operand }
}
