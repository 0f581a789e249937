//! Links the names inside a piece of code, such as `IntegerOf` in `vector<4 x IntegerOf(8)>`.

use pulldown_cmark::Event;

use super::highlight::tokens;
use super::parse::events;
use super::{Inline, push_text};
use crate::doc::data::Link;

/// Those of `links` that any of `codes` names.
pub(in crate::doc) fn named_in(codes: &[String], links: &[Link]) -> Vec<Link> {
    let mut is_named = vec![false; links.len()];
    for (word, _) in codes.iter().flat_map(|code| words(code)) {
        if let Some(position) = resolve(word, links) {
            is_named[position] = true;
        }
    }
    links.iter().zip(is_named).filter(|it| it.1).map(|it| it.0.clone()).collect()
}

/// The text of each code span.
pub(in crate::doc) fn code_spans(markdown: &str) -> Vec<String> {
    let spans = events(markdown).filter_map(|(event, _)| match event {
        Event::Code(code) => Some(code.into_string()),
        _ => None,
    });
    spans.collect()
}

/// In each code span, the names that are among `links` become links.
pub(in crate::doc) fn with_links(inlines: Vec<Inline>, links: &[Link]) -> Vec<Inline> {
    let link = |inline: Inline| match inline {
        Inline::Code(code) if !links.is_empty() => linked(code, links),
        other => other,
    };
    inlines.into_iter().map(link).collect()
}

fn linked(code: String, links: &[Link]) -> Inline {
    let mut pieces = Vec::new();
    for (word, dots) in words(&code) {
        match resolve(word, links) {
            Some(position) => {
                let link = Link { name: word.to_owned(), ..links[position].clone() };
                pieces.push(Inline::from(&link));
            }
            None => push_text(&mut pieces, word),
        }
        push_text(&mut pieces, dots);
    }
    if pieces.iter().all(|piece| matches!(piece, Inline::Text(_))) {
        return Inline::Code(code);
    }
    if pieces.len() == 1 { pieces.remove(0) } else { Inline::LinkedCode(pieces) }
}

/// The pieces of [`Inline::LinkedCode`] side by side, for a format whose code can hold no link.
pub(super) fn side_by_side(pieces: &[Inline]) -> Vec<Inline> {
    let mut inlines = Vec::new();
    for piece in pieces {
        let Inline::Text(text) = piece else {
            inlines.push(piece.clone());
            continue;
        };
        // A code span would lose the spaces at its ends.
        let (rest, code) = (text.trim_start(), text.trim());
        push_text(&mut inlines, &text[..text.len() - rest.len()]);
        inlines.extend((!code.is_empty()).then(|| Inline::Code(code.to_owned())));
        push_text(&mut inlines, &rest[code.len()..]);
    }
    inlines
}

/// All of `code`: each token, and the dots after it. The two ends of a range are two tokens.
fn words(code: &str) -> Vec<(&str, &str)> {
    let parts = tokens("odsl", code).flat_map(|(_, token)| token.split_inclusive(".."));
    parts.map(|part| part.split_at(part.trim_end_matches('.').len())).collect()
}

/// The position of the one link that `word` names. Code says `module.name` or `name` as suits its
/// own module, and a link as suits its page.
fn resolve(word: &str, links: &[Link]) -> Option<usize> {
    if !word.starts_with(|c: char| c.is_alphabetic() || c == '_') {
        return None;
    }
    let qualifies = |long: &str, short: &str| long.split_once('.').is_some_and(|it| it.1 == short);
    links.iter().position(|link| link.name == word).or_else(|| {
        let mut near = (0..links.len())
            .filter(|&at| qualifies(&links[at].name, word) || qualifies(word, &links[at].name));
        let first = near.next()?;
        near.next().is_none().then_some(first)
    })
}
