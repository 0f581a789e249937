//! Resolves `for` in a format.

use super::resolve::Resolver;
use crate::check::scope::{Meaning, Scope};
use crate::source::Span;
use crate::stage::Checked;
use crate::syntax::ast::{Element, Ident};
use crate::typed::format::{Place, Separator, is_keyword, is_literal};

pub(super) fn for_list<'a>(
    resolver: &mut Resolver<'_, 'a>,
    items: &'a [(Ident, Element)],
    separator: &[Ident],
    body: &'a [Element],
    span: Span,
    scope: &Scope<'a>,
) -> Checked<()> {
    resolver.cx.reporter.check_distinct(items.iter().map(|item| &item.0));
    let separator = resolve_separator(resolver, separator)?;
    let mut sources = Vec::new();
    for (name, list) in items {
        sources.push((name.text.as_str(), resolver.place(list, scope)?, list.span));
    }
    resolver.list(&sources, separator, span, |this, slots| {
        let owner = this.layout.id;
        let bind = |scope: Scope<'a>, ((name, _), &slot): (&'a (Ident, _), _)| {
            scope.with(&name.text, Meaning::Place(owner, Place::Slot(slot)))
        };
        this.sequence(body, &items.iter().zip(slots).fold(scope.clone(), bind))
    })
}

/// A token, with `""` on each side where it has no space.
fn resolve_separator(
    resolver: &mut Resolver<'_, '_>,
    written: &[Ident],
) -> Checked<Option<Separator>> {
    let texts: Vec<_> = written.iter().map(|it| it.text.as_str()).collect();
    let (before, token, after) = match texts[..] {
        [] => return Ok(None),
        [token] => (" ", token, " "),
        ["", token] => ("", token, " "),
        [token, ""] => (" ", token, ""),
        ["", token, ""] => ("", token, ""),
        _ => {
            return Err(resolver.refuse(
                written[1].span,
                "a separator is one token, with `\"\"` where it has no space",
            ));
        }
    };
    let span = written[0].span.to(written[written.len() - 1].span);
    if !is_literal(token) {
        return Err(resolver.refuse(span, format!("{token:?} is not one token of MLIR text")));
    }
    if is_keyword(token) && written.len() > 1 {
        return Err(resolver.refuse(span, "without its spaces, this word would run into the items"));
    }
    let before = if token == "," { "" } else { before };
    Ok(Some(Separator { token: token.to_owned(), text: [before, token, after].concat() }))
}
