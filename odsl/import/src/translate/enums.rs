//! Enums and bit enums.

use super::Translator;
use super::docs::brief;
use crate::gap::Gap;
use crate::records::Record;
use crate::tree::{Item, Member, Note, Part, Section, is_word, quote};

/// The name of an enum, unless the checker refused it.
pub(super) fn enumeration<'a>(
    translator: &mut Translator<'a>,
    record: Record<'a>,
) -> Option<String> {
    let refusal = translator.refusal(record, &Part::Whole);
    let class = record.text("className");
    let key = format!("enum {}::{class}", record.text("cppNamespace"));
    let name = translator.declare(&key, class, |name| {
        let item =
            Item { record: record.name.to_owned(), section: Section::Enum, ..Item::default() };
        if let Some(why) = refusal {
            let note = Note::new(Gap::Definition, format!("the enum `{name}` is left out: {why}"));
            return Item { notes: vec![note], ..item };
        }
        let width = record.int("bitwidth").unwrap_or(32);
        let head = match record.given_text("separator") {
            Some(separator) => format!("flags {name}: i{width} sep {}", quote(separator)),
            None => format!("enum {name}: i{width}"),
        };
        let case = |case| {
            let text = format!("{} = {},", keyword(case), bits(case, width));
            Member::new(Part::Whole, text)
        };
        let members = record.records("enumerants").map(case).collect();
        Item { head, docs: brief(record.text("summary")), members, ..item }
    });
    refusal.is_none().then_some(name)
}

pub(super) fn keyword(case: Record<'_>) -> String {
    let keyword = case.text("str");
    let is_plain = is_word(keyword) && !matches!(keyword, "true" | "false");
    if is_plain { keyword.to_owned() } else { quote(keyword) }
}

/// TableGen may have sign-extended a case.
fn bits(case: Record<'_>, width: i64) -> i64 {
    let value = case.int("value").unwrap_or(0);
    if (1..64).contains(&width) && value < 0 { value & !(-1 << width) } else { value }
}

/// A C++ value such as `Mode::Up | Mode::Down`, by the keywords of `enumeration`.
pub(super) fn value(enumeration: Record<'_>, code: &str) -> Option<String> {
    let case = |code: &str| {
        let symbol = code.trim().rsplit("::").next()?;
        let number =
            if symbol == "{}" || symbol.ends_with("()") { Some(0) } else { symbol.parse().ok() };
        let is_meant = |case: &Record<'_>| {
            case.text("symbol") == symbol
                || quote(case.text("str")) == symbol
                || case.int("value") == number
        };
        enumeration.records("enumerants").find(is_meant).map(keyword)
    };
    Some(code.split('|').map(case).collect::<Option<Vec<_>>>()?.join(" | "))
}
