//! Highlights as the protocol's semantic tokens.

use gen_lsp_types as lsp;
use odsl_build::__analysis::{Class, Highlight, Kind};

use super::lines::Lines;

/// Only those that the protocol defines, since themes know no others.
const TYPES: [&str; 18] = [
    "comment",
    "string",
    "number",
    "operator",
    "keyword",
    "namespace",
    "struct",
    "class",
    "interface",
    "type",
    "enum",
    "enumMember",
    "function",
    "method",
    "macro",
    "property",
    "variable",
    "parameter",
];

const MODIFIERS: [&str; 4] = ["declaration", "documentation", "defaultLibrary", "readonly"];

pub(super) fn options() -> lsp::SemanticTokensOptions {
    let legend = lsp::SemanticTokensLegend::new(
        TYPES.map(String::from).into(),
        MODIFIERS.map(String::from).into(),
    );
    lsp::SemanticTokensOptions::new(
        legend,
        Some(true.into()),
        Some(true.into()),
        Default::default(),
    )
}

/// A highlight becomes one token for each of its lines, as few editors take longer ones.
pub(super) fn encode(
    highlights: impl IntoIterator<Item = Highlight>,
    text: &str,
    lines: &Lines,
) -> lsp::SemanticTokens {
    let mut data = Vec::new();
    let mut last = lsp::Position::default();
    for Highlight { bytes, class } in highlights {
        let (token_type, token_modifiers_bitset) = numbers(class);
        let mut offset = bytes.start;
        for part in text[bytes].split('\n') {
            let lsp::Range { start, end } = lines.range(offset..offset + part.len());
            offset += part.len() + 1;
            if part.is_empty() {
                continue;
            }
            data.push(lsp::SemanticToken {
                delta_line: start.line - last.line,
                delta_start: start.character
                    - if start.line == last.line { last.character } else { 0 },
                length: end.character - start.character,
                token_type,
                token_modifiers_bitset,
            });
            last = start;
        }
    }
    lsp::SemanticTokens::new(None, data)
}

/// The type and the modifiers of a class, as the legend numbers them.
fn numbers(class: Class) -> (u32, u32) {
    let ((name, of_kind), of_place) = match class {
        Class::Comment => (("comment", None), None),
        Class::Documentation => (("comment", None), Some("documentation")),
        Class::String => (("string", None), None),
        Class::Number => (("number", None), None),
        Class::Operator => (("operator", None), None),
        Class::Declaration(kind) => (names(kind), Some("declaration")),
        Class::Word(kind) => (names(kind), None),
        Class::BuiltIn(kind) => (names(kind), Some("defaultLibrary")),
    };
    let number = |legend: &[&str], name| {
        legend.iter().position(|it| *it == name).expect("the legend has every name") as u32
    };
    let modifiers = of_kind.into_iter().chain(of_place).map(|it| 1 << number(&MODIFIERS, it));
    (number(&TYPES, name), modifiers.sum())
}

fn names(kind: Kind) -> (&'static str, Option<&'static str>) {
    let name = match kind {
        Kind::Module | Kind::Target => "namespace",
        Kind::Op | Kind::Attribute | Kind::View | Kind::Instruction => "struct",
        Kind::Class => "class",
        Kind::Trait => "interface",
        Kind::Type | Kind::Constraint | Kind::DataType => "type",
        Kind::Constant | Kind::Feature => return ("variable", Some("readonly")),
        Kind::Function | Kind::Rule | Kind::Pass => "function",
        Kind::Fragment => "macro",
        Kind::Enum | Kind::OperandKind => "enum",
        Kind::Case | Kind::Form => "enumMember",
        Kind::Field | Kind::Bits => "property",
        Kind::Variable | Kind::Local => "variable",
        Kind::Parameter => "parameter",
        Kind::Method | Kind::Builder => "method",
        Kind::Keyword => "keyword",
    };
    (name, None)
}
