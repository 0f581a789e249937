//! Sets out the syntax of instructions in columns.

use super::data::{Cell, Listing};
use super::{Set, punctuation};
use crate::doc::data::Link;
use crate::model::isa::{Instruction, Operand, OperandRole, Syntax};

/// The least space between two columns.
const GUTTER: usize = 2;

/// What stands between two spaces in the text, and whether it starts with a destination.
struct Word {
    parts: Vec<Link>,
    is_destination: bool,
}

impl Set<'_> {
    /// The whole line, as it is written.
    pub(super) fn syntax(&self, instruction: &Instruction) -> Vec<Link> {
        let words = self.words(instruction).into_iter().map(|word| word.parts);
        let mut pieces = vec![vec![punctuation(&instruction.mnemonics[0])]];
        pieces.extend(words.chain([self.modifiers(instruction)]).filter(|it| !it.is_empty()));
        pieces.join(&punctuation(" "))
    }

    pub(super) fn listing(&self, instructions: &[(&Instruction, &Link)]) -> Listing {
        let mut lines: Vec<_> =
            instructions.iter().map(|(it, _)| (self.words(it), Vec::new())).collect();
        // Destinations get columns of their own only if they always come first.
        let has_roles =
            lines.iter().all(|(words, _)| words.is_sorted_by_key(|it| !it.is_destination));
        for (destinations, sources) in &mut lines {
            let count = destinations.iter().take_while(|it| has_roles && it.is_destination).count();
            *sources = destinations.split_off(count);
        }
        let destinations = lines.iter().map(|line| line.0.len()).max().unwrap_or(0);
        let sources = lines.iter().map(|line| line.1.len()).max().unwrap_or(0);
        let has_modifiers = instructions.iter().any(|(it, _)| !self.modifiers(it).is_empty());

        let titles = (titles("INSTRUCTION", 1).chain(titles("DST", destinations)))
            .chain(titles(if has_roles { "SRC" } else { "OPERAND" }, sources))
            .chain(titles("MODIFIERS", has_modifiers.into()));
        let mut rows = vec![titles.map(|title| vec![punctuation(&title)]).collect::<Vec<_>>()];
        for ((instruction, link), line) in instructions.iter().zip(lines) {
            let mut row =
                vec![vec![Link { name: instruction.mnemonics[0].clone(), ..(*link).clone() }]];
            for (words, columns) in [(line.0, destinations), (line.1, sources)] {
                let end = row.len() + columns;
                row.extend(words.into_iter().map(|word| word.parts));
                row.resize(end, Vec::new());
            }
            row.extend(has_modifiers.then(|| self.modifiers(instruction)));
            rows.push(row);
        }
        let mut rows = aligned(rows);
        Listing { head: rows.remove(0), rows }
    }

    fn words(&self, instruction: &Instruction) -> Vec<Word> {
        let mut words: Vec<Word> = Vec::new();
        let (mut prefix, mut is_open) = (Vec::new(), false);
        for piece in &instruction.syntax {
            match (piece, words.last_mut().filter(|_| is_open)) {
                (Syntax::Operand(index), Some(word)) => {
                    word.parts.extend(self.mention(&instruction.operands[*index]));
                }
                (Syntax::Operand(index), None) => {
                    let operand = &instruction.operands[*index];
                    let parts = prefix.drain(..).chain(self.mention(operand)).collect();
                    words.push(Word {
                        parts,
                        is_destination: operand.role == OperandRole::Destination,
                    });
                    is_open = true;
                }
                (Syntax::Text(text), Some(word)) => {
                    let (end, start) = text.rsplit_once(' ').unwrap_or((text, ""));
                    word.parts.extend((!end.is_empty()).then(|| punctuation(end)));
                    prefix.extend((!start.is_empty()).then(|| punctuation(start)));
                    is_open = !text.contains(' ');
                }
                (Syntax::Text(text), None) => prefix.push(punctuation(text.trim_start())),
            }
        }
        prefix.retain(|part| !part.name.is_empty());
        words.extend((!prefix.is_empty()).then_some(Word { parts: prefix, is_destination: false }));
        words
    }

    fn modifiers(&self, instruction: &Instruction) -> Vec<Link> {
        let modifiers = instruction.operands.iter().filter(|it| it.role == OperandRole::Modifier);
        modifiers.map(|it| self.mention(it)).collect::<Vec<_>>().join(&punctuation(" "))
    }

    /// `name` or `name:type`, each linked to what explains it.
    fn mention(&self, operand: &Operand) -> Vec<Link> {
        let name = Link { name: operand.name.clone(), ..self.kinds[&operand.kind].clone() };
        let data_type =
            operand.data_type.map(|id| [punctuation(":"), self.data_types[&id].clone()]);
        [name].into_iter().chain(data_type.into_iter().flatten()).collect()
    }
}

/// `SRC` for one column; `SRC0`, `SRC1` and so on for more.
fn titles(title: &str, count: usize) -> impl Iterator<Item = String> {
    (0..count)
        .map(move |index| if count == 1 { title.to_owned() } else { format!("{title}{index}") })
}

fn aligned(rows: Vec<Vec<Vec<Link>>>) -> Vec<Vec<Cell>> {
    let length = |parts: &[Link]| parts.iter().map(|part| part.name.chars().count()).sum::<usize>();
    let width = |column: usize| rows.iter().map(|row| length(&row[column])).max().unwrap_or(0);
    let widths: Vec<_> = (0..rows[0].len()).map(width).collect();
    let align = |row: Vec<Vec<Link>>| {
        let last = row.iter().rposition(|parts| !parts.is_empty()).unwrap_or(0);
        let cell = |(column, parts): (usize, Vec<Link>)| {
            let spaces = if column < last { widths[column] + GUTTER - length(&parts) } else { 0 };
            Cell { parts, padding: " ".repeat(spaces) }
        };
        row.into_iter().enumerate().map(cell).collect()
    };
    rows.into_iter().map(align).collect()
}
