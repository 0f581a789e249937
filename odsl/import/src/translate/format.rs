//! Assembly formats. The notation is the same, so this is mostly a matter of quotes.

use super::Translator;
use super::field::Field;
use super::parametric::parametric;
use crate::Gap;
use crate::cpp::idioms::DIRECTIVES;
use crate::cpp::tokens::{inside, items, outer_positions};
use crate::records::Record;
use crate::tree::{Item, Note, Part, Section, is_word};

/// The literals after which ODS adds no space.
const GLUING: [&str; 7] = ["\"\"", "\" \"", "\"\\n\"", "\"<\"", "\"(\"", "\"[\"", "\"{\""];

/// The `syntax` member of a definition, which is absent if it has none, or else why it is lost.
pub(super) fn format<'a>(
    translator: &mut Translator<'a>,
    record: Record<'a>,
    fields: &[Field<'a>],
) -> Result<Option<String>, Note> {
    if record.flag("hasCustomAssemblyFormat") && record.text("assemblyFormat").is_empty() {
        return Err(Note::new(Gap::Parser, "the parser and the printer are C++."));
    }
    let Some(tokens) = lex(record.text("assemblyFormat")) else {
        let format = record.text("assemblyFormat");
        return Err(Note::new(Gap::Format, format!("cannot read the format: {format}")));
    };
    if tokens.is_empty() {
        return Ok(None);
    }
    let lost =
        |gap, why: &str| Note::new(gap, format!("{why}. The format was: {}", spell(&tokens)));
    let unknown = unknown_directives(&tokens);
    if !unknown.is_empty() {
        return Err(lost(Gap::Directive, &format!("left in C++: {}", unknown.join(", "))));
    } else if let Some(why) = translator.refusal(record, &Part::Format) {
        return Err(lost(Gap::Format, why));
    }

    let mut written: Vec<String> = Vec::new();
    for (position, token) in tokens.iter().enumerate() {
        let around = |back: usize| position.checked_sub(back).map_or("", |at| &tokens[at]);
        let field =
            token.strip_prefix('$').and_then(|name| fields.iter().find(|it| it.name == name));
        if let Some(field) = field.filter(|_| around(2) != "qualified" && around(4) != "qualified")
        {
            let is_abridged = match around(2) {
                "type" => !field.is_list() && has_custom_printer(translator, field.type_class),
                _ => field.kind.is_unprintable,
            };
            if is_abridged {
                return Err(lost(Gap::Format, &format!("it takes C++ to print `{token}`")));
            }
        }
        written.push(match field {
            Some(field) if field.keyword == "param" && field.equals_list => {
                format!("for item in {token} sep \",\" ($item)")
            }
            _ => match directive_name(token) {
                Some(name) if GLUING.contains(&around(1)) => fragment(translator, name),
                // ODS puts a space before a directive, whatever that starts with.
                Some(name) => format!("\" \" {}", fragment(translator, name)),
                None => token.clone(),
            },
        });
    }
    let lists_all = tokens.iter().any(|token| token == "params" || token == "struct");
    if lists_all && fields.iter().any(|field| field.kind.is_unprintable || field.equals_list) {
        return Err(lost(Gap::Format, "it takes C++ to print some of the parameters"));
    }
    Ok(Some(format!("syntax {};", spell(&written))))
}

/// Whether ODS would print a type of this class without its name, in a way that we cannot.
fn has_custom_printer(translator: &mut Translator<'_>, class: &str) -> bool {
    let record = translator.index.class(class, translator.namespace).filter(|it| it.is("TypeDef"));
    record.is_some_and(|it| !it.text("mnemonic").is_empty() && parametric(translator, it).is_none())
}

/// Declares the fragment that stands for a known directive.
fn fragment(translator: &mut Translator<'_>, directive: &str) -> String {
    let body = DIRECTIVES.iter().find(|(name, ..)| *name == directive).map_or("", |it| it.2);
    translator.declare(&format!("custom<{directive}>"), directive, |_, name| Item {
        section: Section::Fragment,
        head: format!("syntax {name}{body}"),
        ..Item::default()
    })
}

fn directive_name(token: &str) -> Option<&str> {
    token.strip_prefix("custom<")?.strip_suffix('>')
}

fn unknown_directives(tokens: &[String]) -> Vec<&str> {
    let mut unknown = Vec::new();
    for (position, token) in tokens.iter().enumerate() {
        let Some(name) = directive_name(token) else { continue };
        let rest = &tokens[position + 1..];
        let end = outer_positions(rest).nth(1).unwrap_or(rest.len());
        let count = inside("(", &rest[..end]).map(|arguments| items(arguments).len());
        let is_known = DIRECTIVES.iter().any(|known| known.0 == name && Some(known.1) == count);
        if !is_known && !unknown.contains(&token.as_str()) {
            unknown.push(token);
        }
    }
    unknown
}

/// The tokens of a format, with literals already in odsl's quotes.
fn lex(format: &str) -> Option<Vec<String>> {
    let mut tokens = Vec::new();
    let mut rest = format;
    while let Some(first) = rest.chars().next() {
        let is_name_part = |c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '-' | '$');
        let length = match first {
            '`' | '"' => rest[1..].find(first)? + 2,
            _ if rest.starts_with("custom<") => rest.find('>')? + 1,
            _ if is_name_part(first) => rest.find(|c| !is_name_part(c)).unwrap_or(rest.len()),
            '(' | ')' | ',' | '^' | '?' | ':' | '|' => 1,
            _ => return None,
        };
        let (token, after) = rest.split_at(length);
        tokens.push(match first {
            '`' if token == "`\\n`" || token == "`\n`" => r#""\n""#.to_owned(),
            '`' => format!("{:?}", &token[1..length - 1]),
            '"' => format!("{:?}", &token[1..length - 1]),
            _ => token.to_owned(),
        });
        rest = after.trim_start();
    }
    Some(tokens)
}

fn spell(tokens: &[String]) -> String {
    let mut text = String::new();
    let mut previous = "(";
    for token in tokens {
        let is_callee = directive_name(previous).is_some()
            || previous == "functional-type"
            || previous.strip_prefix("\" \" ").is_some_and(is_word)
            || is_word(previous)
                && !["operands", "results", "regions", "successors", "params"].contains(&previous);
        let is_glued = previous == "("
            || matches!(token.as_str(), ")" | "," | "^" | "?")
            || token == "(" && is_callee;
        text.extend([if is_glued { "" } else { " " }, token]);
        previous = token;
    }
    text
}
