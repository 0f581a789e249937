//! Assembly formats. The notation is the same, so this is mostly a matter of quotes.

use super::Translator;
use super::directive::{Directive, call};
use super::field::Field;
use crate::cpp::tokens::{inside, items, outer_positions};
use crate::gap::Gap;
use crate::records::Record;
use crate::tree::{Note, Part, is_word};

/// The literals after which ODS adds no space.
const GLUING: [&str; 7] = ["\"\"", "\" \"", "\"\\n\"", "\"<\"", "\"(\"", "\"[\"", "\"{\""];

/// The elements of a definition's format, which is absent if it has none, or else why it is lost.
pub(super) fn format<'a>(
    translator: &mut Translator<'a>,
    record: Record<'a>,
    fields: &[Field<'a>],
) -> Result<Option<String>, Note> {
    let written = record.text("assemblyFormat");
    let tokens = lex(written)
        .ok_or_else(|| Note::new(Gap::Format, format!("cannot read the format: {written}")))?;
    if tokens.is_empty() {
        return Ok(None);
    }
    let lost =
        |why: &str| Note::new(Gap::Format, format!("{why}. The format was: {}", spell(&tokens)));
    if let Some(why) = translator.refusal(record, &Part::Format) {
        return Err(lost(why));
    }
    let (mut elements, mut position) = (Vec::new(), 0);
    while position < tokens.len() {
        let (element, len) =
            element(translator, &tokens, position, fields).map_err(|why| lost(&why))?;
        elements.push(element);
        position += len;
    }
    Ok(Some(spell(&elements)))
}

/// What stands for the tokens from `position` on, and how many those are.
fn element<'a>(
    translator: &mut Translator<'a>,
    tokens: &[String],
    position: usize,
    fields: &[Field<'a>],
) -> Result<(String, usize), String> {
    let (before, rest) = tokens.split_at(position);
    let back = |count: usize| position.checked_sub(count).map_or("", |at| &before[at]);
    // ODS puts a space before a directive, whatever that starts with.
    let spaced = |call: String| match position == 0 && fields.iter().any(|it| it.keyword == "param")
        || GLUING.contains(&back(1))
    {
        true => call,
        false => format!("\" \" \"\" {call}"),
    };
    if let Some(directive) = Directive::at(rest) {
        return Ok((spaced(directive.call(translator)), directive.len));
    }
    if let [keyword, _, name, _, ..] = rest
        && keyword == "type"
        && back(2) != "qualified"
        && named(fields, name).is_some_and(|it| it.is_qualified && !it.is_list())
    {
        return Ok((format!("qualified(type({name}))"), 4));
    }
    let text = match (rest[0].as_str(), named(fields, &rest[0])) {
        (_, Some(field))
            if back(1) == "(" && matches!(back(2), "qualified" | "type" | "functional-type") =>
        {
            format!("${}", field.name)
        }
        (_, Some(field @ Field { directive: Some(name), .. })) if !is_in_struct(before) => {
            spaced(call(translator, name, &[format!("${}", field.name)]))
        }
        (_, Some(field)) => styled(field, back(1).starts_with("attr-dict"))?,
        ("params", _) => {
            let each: Vec<_> = fields
                .iter()
                .filter(|it| !it.kind.is_self_type)
                .map(|it| styled(it, false))
                .collect::<Result<_, _>>()?;
            match each.iter().all(|it| it.starts_with('$')) && each.len() == fields.len() {
                true => "params".to_owned(),
                false => each.join(if is_in_struct(before) { ", " } else { " \",\" " }),
            }
        }
        (token, _) => token.to_owned(),
    };
    Ok((text, 1))
}

fn named<'f, 'a>(fields: &'f [Field<'a>], token: &str) -> Option<&'f Field<'a>> {
    fields.iter().find(|field| token.strip_prefix('$') == Some(&field.name))
}

/// Whether `before` ends inside the parentheses of a `struct`.
fn is_in_struct(before: &[String]) -> bool {
    let open = outer_positions(before).last().filter(|&at| before[at] == "(" && at > 0);
    open.is_some_and(|at| before[at - 1] == "struct" && before.last().is_some_and(|it| it != ")"))
}

/// A field, in the directive that writes it as ODS does.
fn styled(field: &Field<'_>, follows_dictionary: bool) -> Result<String, String> {
    let name = &field.name;
    match () {
        () if field.kind.is_unprintable || field.directive.is_some() => {
            Err(format!("it takes C++ to print `${name}`"))
        }
        () if field.kind.is_symbol_name => Ok(format!("symbol(${name})")),
        () if field.keyword == "param" && field.equals_list => Ok(format!("bare(${name})")),
        () if follows_dictionary && field.kind.is_any_attr() => {
            Ok(format!("non-dictionary(${name})"))
        }
        () => Ok(format!("${name}")),
    }
}

/// Whether the format of an op writes the type of a field, or hands it to a directive.
pub(super) fn spells_type(op: Record<'_>, field: &Field<'_>) -> bool {
    let tokens = lex(op.text("assemblyFormat")).unwrap_or_default();
    let all = format!("{}s", field.keyword);
    let is_meant = |argument: &&[String]| matches!(argument, [only] if *only == all || only.strip_prefix('$') == Some(&field.name));
    (0..tokens.len()).filter(|&at| matches!(tokens[at].as_str(), "type" | "functional-type")).any(
        |at| {
            let rest = &tokens[at + 1..];
            let end = outer_positions(rest).nth(1).unwrap_or(rest.len());
            inside("(", &rest[..end]).is_some_and(|arguments| items(arguments).iter().any(is_meant))
        },
    )
}

/// The tokens of a format, with literals already in odsl's quotes.
pub(super) fn lex(format: &str) -> Option<Vec<String>> {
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

pub(super) fn spell(tokens: &[String]) -> String {
    let mut text = String::new();
    let mut previous = "(";
    for token in tokens {
        let is_callee = previous.starts_with("custom<")
            || previous == "functional-type"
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
