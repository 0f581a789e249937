//! Turns a failure of the grammar into a message: what was expected, what was found, and advice.

use std::borrow::Cow;
use std::ops::Range;

use pest::error::{Error, ErrorVariant, InputLocation};

use super::grammar::Rule;
use super::{Excerpt, too_deep};
use crate::diagnostic::{Diagnostic, closest};

const HEADER_WORDS: &[&str] = &["dialect", "partial", "library"];

#[rustfmt::skip]
const ITEM_WORDS: &[&str] = &[
    "op", "type", "attribute", "class", "trait", "interface", "intrinsic", "enum", "flags",
    "constraint", "const", "fn", "syntax", "extern", "view", "feature", "import", "for", "target",
    "registers", "modifier", "datatype", "encoding", "instruction", "open", "supply",
];

#[rustfmt::skip]
const MEMBER_WORDS: &[&str] = &[
    "operand", "result", "attr", "param", "region", "successor", "syntax", "require", "let", "var",
    "table", "verify", "fn", "infer", "builder", "effect", "generic", "hide", "name", "terminator",
    "default", "available", "alias", "allow", "for", "if", "match", "modifier", "bits", "width",
    "mnemonic", "comment", "bytecode", "cache",
];

/// An attempt to read `rule` that failed.
pub(super) struct Failure<'a> {
    pub(super) source: Excerpt<'a>,
    /// The scanned form of `source`.
    pub(super) code: &'a str,
    pub(super) rule: Rule,
    /// Where in `code` the attempt began.
    pub(super) start: usize,
}

impl Failure<'_> {
    pub(super) fn explain(&self, error: Error<Rule>) -> Diagnostic {
        let (InputLocation::Pos(at) | InputLocation::Span((at, _))) = error.location;
        let found = self.token_at(self.start + at);
        let ErrorVariant::ParsingError { positives: mut expected, .. } = error.variant else {
            return too_deep(self.source.span(self.token_at(self.start)));
        };
        if let Some(diagnostic) = self.wrong_first_word() {
            return diagnostic;
        }

        let previous_end = self.code[..found.start].trim_end().len();
        let before = &self.code[self.start.min(previous_end)..previous_end];
        // A member's keyword could also be a statement by itself, which nobody means.
        if MEMBER_WORDS.contains(&before) && before != "syntax" {
            expected.retain(|&rule| rule != Rule::semicolon);
        }
        let starts_line = self.source.text.as_bytes()[previous_end..found.start].contains(&b'\n');
        let ends_here = matches!(&self.code[found.clone()], "" | "}");
        let starts_afresh =
            starts_line && self.code[found.clone()].starts_with(char::is_alphabetic);
        if expected.contains(&Rule::semicolon) && (ends_here || starts_afresh) {
            let gap = self.source.span(previous_end..previous_end);
            let message = format!("expected `;`, found {}", self.describe(found));
            return Diagnostic::error("syntax", gap, message).label(gap, "add `;` here");
        }

        let help = self.advice(&expected, before, &found);
        let message =
            format!("expected {}, found {}", list(&expected), self.describe(found.clone()));
        Diagnostic { help, ..Diagnostic::error("syntax", self.source.span(found), message) }
    }

    /// Blames the first word of an item or member if it is misspelt or out of place.
    fn wrong_first_word(&self) -> Option<Diagnostic> {
        let token = self.token_at(self.start);
        let word = &self.code[token.clone()];
        let (what, words) = match self.rule {
            Rule::header => ("`dialect`, `partial dialect` or `library`", HEADER_WORDS),
            Rule::item => ("an item", ITEM_WORDS),
            Rule::member => ("a member", MEMBER_WORDS),
            _ => return None,
        };
        // A member may be a call, whose first word is no keyword.
        let is_call = self.code[token.end..].trim_start().starts_with(['(', '.']);
        // An operand kind has braces where an op's operand has a colon.
        let after = self.code[token.end..].trim_start().trim_start_matches(char::is_alphanumeric);
        let is_kind =
            self.rule == Rule::item && word == "operand" && after.trim_start().starts_with('{');
        if words.contains(&word) || is_kind || (self.rule == Rule::member && is_call) {
            return None;
        }
        let help = match (self.rule, word) {
            (Rule::header, _) if !HEADER_WORDS.contains(&word) && ITEM_WORDS.contains(&word) => {
                Some("start the file with a header, such as `dialect name;`".to_owned())
            }
            (Rule::member, "attribute") => Some("did you mean `attr`?".to_owned()),
            (Rule::item, "def") => Some("an op is declared as `op name { ... }`".to_owned()),
            (Rule::item, "include" | "use") => Some("write `import name;`".to_owned()),
            (Rule::item, _) if HEADER_WORDS.contains(&word) => {
                Some("a file has one header, before its items".to_owned())
            }
            (Rule::item, _) if MEMBER_WORDS.contains(&word) => {
                Some(format!("`{word}` belongs in the body of an op, a type or a class"))
            }
            (Rule::member, _) if ITEM_WORDS.contains(&word) => {
                Some(format!("`{word}` belongs at the top level of the file"))
            }
            _ => closest(word, words.iter().copied()).map(|word| format!("did you mean `{word}`?")),
        };
        let message = format!("expected {what}, found {}", self.describe(token.clone()));
        Some(Diagnostic { help, ..Diagnostic::error("syntax", self.source.span(token), message) })
    }

    fn advice(&self, expected: &[Rule], before: &str, found: &Range<usize>) -> Option<String> {
        let last_word = before.rsplit(|c| !is_word_char(c)).next().unwrap_or_default();
        let wants_operand = expected.iter().any(|&rule| name_of(rule) == Some(EXPRESSION.into()));
        let follows_operand = expected.iter().any(|&rule| continues_expression(rule));
        let wants_closer = expected.contains(&Rule::greater);
        Some(match &self.code[found.clone()] {
            _ if before.ends_with('!') => "`!` starts the name of a type; negate with `not`".into(),
            _ if wants_operand && matches!(last_word, "if" | "match" | "not") => {
                format!("to use a field called `{last_word}`, write `r#{last_word}`")
            }
            "<" if last_word == "custom" => "a fragment is called by its name: `Name(...)`".into(),
            _ if has_angled_arguments(before) => "arguments go in parentheses: `Name(...)`".into(),
            "$" if wants_operand => "in an expression, a field is named without `$`".into(),
            "?" if expected.contains(&Rule::kw_sized) => {
                "the `?` of an optional field follows its name, as in `x?: i32`".into()
            }
            "=" if follows_operand => "compare with `==`".into(),
            "where" | "in" | "is" if wants_closer => {
                "between `<` and `>`, put a condition in parentheses".into()
            }
            "," if wants_closer => {
                "layouts, encodings and memory spaces are not written here".into()
            }
            "<" if expected.contains(&Rule::params) || expected.contains(&Rule::open_paren) => {
                "parameters go in parentheses".into()
            }
            _ if expected.contains(&Rule::element) => "put a literal in double quotes".into(),
            _ => return None,
        })
    }

    /// The first token at or after `position`; at the end of the text, an empty range.
    fn token_at(&self, position: usize) -> Range<usize> {
        let rest = self.code[position..].trim_start();
        if rest.is_empty() {
            let end = self.code.trim_end().len();
            return end..end;
        }
        let length = if let Some(inside) = rest.strip_prefix('"') {
            let mut escaped = false;
            let closes = |c| {
                let closes = c == '"' && !escaped;
                escaped = c == '\\' && !escaped;
                closes
            };
            inside.find(closes).map_or(1, |end| end + 2)
        } else if rest.starts_with(is_word_char) {
            rest.find(|c| !is_word_char(c)).unwrap_or(rest.len())
        } else {
            let joined = ["..=", "..", "==", "!=", "<=", ">=", "=>", "->", "::", "??", "++"];
            joined.iter().find(|token| rest.starts_with(**token)).map_or(1, |token| token.len())
        };
        let start = self.code.len() - rest.len();
        start..start + length
    }

    fn describe(&self, token: Range<usize>) -> String {
        match &self.code[token] {
            "" if self.rule == Rule::hole => "`}`".to_owned(),
            "" => "the end of the file".to_owned(),
            text if text.starts_with('"') => "a string".to_owned(),
            text => format!("`{text}`"),
        }
    }
}

/// Whether `code` has a `Name<`, as TableGen does.
fn has_angled_arguments(code: &str) -> bool {
    code.match_indices('<').any(|(index, _)| {
        let word = code[..index].rsplit(|c| !is_word_char(c)).next();
        word.is_some_and(|word| word.starts_with(char::is_uppercase))
    })
}

fn is_word_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

const EXPRESSION: &str = "an expression";

/// Nearly any expression could go on, so saying so would hide what is missing.
fn continues_expression(rule: Rule) -> bool {
    matches!(rule, Rule::operator | Rule::inner_operator | Rule::suffix)
}

fn list(expected: &[Rule]) -> String {
    let mut names: Vec<_> = expected.iter().filter_map(|&rule| name_of(rule)).collect();
    names.sort();
    names.dedup();
    if names.iter().any(|name| name == EXPRESSION) {
        names.retain(|name| !matches!(&**name, "`not`" | "`-`" | "a name"));
    }
    match names.as_slice() {
        [] => "an operator".to_owned(),
        [only] => only.to_string(),
        [first, last] => format!("{first} or {last}"),
        [first @ .., last] => format!("one of {} or {last}", first.join(", ")),
    }
}

/// What a reader calls the thing that `rule` starts with.
#[rustfmt::skip]
fn name_of(rule: Rule) -> Option<Cow<'static, str>> {
    use Rule::*;
    let spelling = match rule {
        comma => "`,`", colon => "`:`", semicolon => "`;`", equals => "`=`", arrow => "`->`",
        fat_arrow => "`=>`", dot => "`.`", dots | rest => "`..`", question => "`?`", minus => "`-`",
        star => "`*`", cross => "`x`", bar => "`|`", less => "`<`", greater => "`>`",
        open_paren | params | format_args | place_args => "`(`", close_paren => "`)`",
        open_bracket => "`[`", close_bracket => "`]`",
        open_brace | block | stmts | assignments => "`{`", close_brace | EOI => "`}`",
        clauses | for_clause => "`for`", if_clause => "`if`",
        word | segment | dotted_name | dashed_name | binding | param => "a name",
        case => "a case",
        string => "a string",
        rust_path => "a Rust path",
        ty => "a type",
        extent => "a size or a type",
        stmt | block_stmt => "a statement",
        element | format | alternatives => "a format element",
        place | variable | dollar => "`$name`",
        expr | lone_name | exprs | operand | inner | arg | row | format_arg => EXPRESSION,
        _ => {
            let rule = format!("{rule:?}");
            return rule.strip_prefix("kw_").map(|keyword| format!("`{keyword}`").into());
        }
    };
    Some(spelling.into())
}
