//! Splits C++ into tokens, in one spelling.

/// Namespaces that authors write or leave out at will.
const NAMESPACES: [&str; 4] = ["mlir::", "llvm::", "std::", "OpTrait::"];

/// After these names, a `<` is no comparison.
const TEMPLATES: [&str; 12] = [
    "ArrayRef",
    "SmallVector",
    "cast",
    "dyn_cast",
    "equal_to",
    "getAttr",
    "getType",
    "hasTrait",
    "isa",
    "isa_and_nonnull",
    "optional",
    "static_cast",
];

/// A qualified name, with its template arguments, is one token.
pub(crate) fn tokens(code: &str) -> Vec<String> {
    let mut tokens = Vec::new();
    let mut rest = code.trim_start();
    while let Some(first) = rest.chars().next() {
        let length = if rest.starts_with("/*") {
            rest = rest.split_once("*/").map_or("", |(_, after)| after).trim_start();
            continue;
        } else if first == '"' {
            string_length(rest)
        } else if first.is_ascii_digit() {
            number_length(rest)
        } else if is_name_part(first) {
            name_length(rest)
        } else if ["==", "!=", "<=", ">=", "&&", "||", "->"].iter().any(|it| rest.starts_with(it)) {
            2
        } else {
            first.len_utf8()
        };
        let (token, after) = rest.split_at(length);
        tokens.push(match token {
            // Handles are used both ways.
            "->" => ".".to_owned(),
            _ if is_name_part(first) => plain_name(token),
            _ => token.to_owned(),
        });
        rest = after.trim_start();
    }
    tokens
}

/// A type or a name without its spaces and optional namespaces.
pub(crate) fn plain_name(name: &str) -> String {
    let name: String = name.split_whitespace().collect();
    let pieces = name.split_inclusive(['<', ',']).map(|piece| {
        let piece = piece.strip_prefix("::").unwrap_or(piece);
        NAMESPACES
            .iter()
            .fold(piece, |piece, namespace| piece.strip_prefix(namespace).unwrap_or(piece))
    });
    pieces.collect()
}

/// `T`, for the name `template<T>`.
pub(crate) fn template_argument<'a>(name: &'a str, template: &str) -> Option<&'a str> {
    name.strip_prefix(template)?.strip_prefix('<')?.strip_suffix('>')
}

fn is_name_part(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '_' | '$' | ':')
}

/// The exponent of a decimal number may have a sign.
fn number_length(text: &str) -> usize {
    let is_part = |(at, c): (usize, char)| match c {
        '+' | '-' => text[..at].ends_with(['e', 'E']) && !text.starts_with("0x"),
        _ => c.is_ascii_alphanumeric() || c == '.',
    };
    text.char_indices().find(|&it| !is_part(it)).map_or(text.len(), |it| it.0)
}

fn string_length(text: &str) -> usize {
    let mut is_escaped = false;
    let end = text[1..].find(|c| {
        let closes = c == '"' && !is_escaped;
        is_escaped = c == '\\' && !is_escaped;
        closes
    });
    end.map_or(text.len(), |end| end + 2)
}

fn name_length(text: &str) -> usize {
    let length = text.find(|c| !is_name_part(c)).unwrap_or(text.len());
    let (name, after) = text.split_at(length);
    if !after.starts_with('<') || !TEMPLATES.contains(&plain_name(name).as_str()) {
        return length;
    }
    let mut depth = 0;
    let end = after.find(|c| {
        depth += i32::from(c == '<') - i32::from(c == '>');
        depth == 0
    });
    end.map_or(length, |end| length + end + 1)
}

/// The positions of the tokens that are in no brackets. An opening bracket counts as outside.
pub(crate) fn outer_positions(tokens: &[String]) -> impl Iterator<Item = usize> {
    let mut depth = 0;
    (0..tokens.len()).filter(move |&position| {
        let is_outer = depth == 0;
        match tokens[position].as_str() {
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" => depth -= 1,
            _ => {}
        }
        is_outer
    })
}

/// What is inside, if `tokens` are one pair of brackets that starts with `open`.
pub(crate) fn inside<'a>(open: &str, tokens: &'a [String]) -> Option<&'a [String]> {
    match tokens {
        [first, inner @ .., _] if first == open && outer_positions(tokens).count() == 1 => {
            Some(inner)
        }
        _ => None,
    }
}

/// The items of a list with commas.
pub(crate) fn items(tokens: &[String]) -> Vec<&[String]> {
    let commas = outer_positions(tokens).filter(|&position| tokens[position] == ",");
    let mut start = 0;
    let ends = commas.chain((!tokens.is_empty()).then_some(tokens.len()));
    ends.map(|end| &tokens[std::mem::replace(&mut start, end + 1)..end]).collect()
}
