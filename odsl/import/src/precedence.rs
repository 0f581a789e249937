//! Joins pieces of odsl text with no more parentheses than they need.

/// How tightly an expression or a pattern holds together, from the loosest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Level {
    Where,
    Or,
    And,
    Not,
    Comparison,
    Either,
    Both,
    Sum,
    Product,
    Atom,
}

/// That of the loosest operator outside brackets. Operators have spaces around them.
pub(crate) fn level(text: &str) -> Level {
    let (mut depth, mut is_quoted, mut is_escaped) = (0, false, false);
    let words = text.split(|c| {
        match c {
            '"' if !is_escaped => is_quoted = !is_quoted,
            '(' | '[' | '{' if !is_quoted => depth += 1,
            ')' | ']' | '}' if !is_quoted => depth -= 1,
            _ => {}
        }
        is_escaped = c == '\\' && !is_escaped;
        c == ' ' && depth == 0 && !is_quoted
    });
    let levels = words.map(|word| match word {
        "where" | "implies" | "if" => Level::Where,
        "or" => Level::Or,
        "and" => Level::And,
        "not" => Level::Not,
        "==" | "!=" | "<" | "<=" | ">" | ">=" | "in" | "is" => Level::Comparison,
        "|" => Level::Either,
        "&" => Level::Both,
        "+" | "-" | "++" => Level::Sum,
        "*" | "/" | "%" => Level::Product,
        _ => Level::Atom,
    });
    levels.min().unwrap_or(Level::Atom)
}

/// `text`, in parentheses if it is looser than `least`.
pub(crate) fn at_least(least: Level, text: &str) -> String {
    if level(text) < least { format!("({text})") } else { text.to_owned() }
}

/// Joins with an associative operator.
pub(crate) fn join(operator: &str, parts: &[String]) -> String {
    if let [only] = parts {
        return only.clone();
    }
    let parts: Vec<_> = parts.iter().map(|part| at_least(level(operator), part)).collect();
    parts.join(&format!(" {operator} "))
}
