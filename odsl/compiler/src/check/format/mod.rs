//! From an assembly format as it was written to its [pieces](crate::typed::format).

mod directive;
mod fragment;
mod groups;
mod lists;
mod read;
mod resolve;
mod structs;

pub(crate) use self::directive::directives;
use self::resolve::Resolver;
use super::Checker;
use super::expr::check_as;
use super::layout::Layout;
use super::scope::{Entity, Scope};
use crate::model::{DefinitionKind, FieldKind, Ty};
use crate::stage::Checked;
use crate::syntax::ast::{self, Element, ElementKind, Ident, MemberKind};
use crate::typed::format::{Dictionary, Format, Node, Piece, Place, all_places, descendants};

/// `None` for an op that has only the generic form.
pub(super) fn check_format<'a>(
    cx: &mut Checker<'a>,
    layout: &Layout<'a>,
) -> Checked<Option<Format>> {
    let span = cx.model[layout.id].syntax.unwrap_or(cx.model[layout.id].span);
    let mut resolver = Resolver::new(cx, layout);
    match layout.syntax() {
        Some((elements, scope)) => resolver.sequence(elements, scope)?,
        None if layout.kind == DefinitionKind::Op => return Ok(None),
        None => resolver.default_format(span)?,
    }
    let mut pieces = resolver.current.pieces;
    pieces.shrink_to_fit();
    let places = all_places(&pieces);
    let spelt: Vec<_> =
        layout.indices(FieldKind::Attr).filter(|&it| places.contains(&Place::Field(it))).collect();
    let mut hidden: Vec<_> =
        spelt.iter().map(|&index| layout.fields[index].model.name.clone()).collect();
    let mut hidden_if = Vec::new();
    for (member, scope) in &layout.members {
        let MemberKind::Hide(names, condition) = &member.kind else { continue };
        let names = names.iter().map(|name| name.text.clone());
        match condition {
            Some(condition) => {
                hidden_if.push((names.collect(), check_as(cx, condition, scope, &Ty::Bool)?))
            }
            None => hidden.extend(names),
        }
    }
    let dictionary = |piece: &Piece| match piece.node {
        Node::Dictionary(kind) if kind != Dictionary::UnprintedProperties => Some(kind),
        _ => None,
    };
    let dictionaries = descendants(&pieces).into_iter().filter_map(dictionary).collect();
    Ok(Some(Format {
        pieces,
        span,
        spelt,
        hidden,
        hidden_if,
        dictionaries,
        fragment: sole_fragment(cx, layout),
    }))
}

/// Checks a part of a format, and makes nothing of it.
pub(super) fn check_elements<'a>(
    cx: &mut Checker<'a>,
    layout: &Layout<'a>,
    elements: &'a [Element],
    scope: &Scope<'a>,
) -> Checked<()> {
    Resolver::new(cx, layout).group(|this| this.sequence(elements, scope)).map(drop)
}

/// The fragment that is the whole of a definition's syntax.
fn sole_fragment<'a>(cx: &Checker<'a>, layout: &Layout<'a>) -> Option<Ident> {
    let ([Element { kind: ElementKind::Call(name, _), .. }], scope) = layout.syntax()? else {
        return None;
    };
    let Entity::Fragment(fragment, _) = cx.item(&name.text, scope)? else { return None };
    Some(fragment.name.clone())
}

fn fragment_named<'a>(
    cx: &mut Checker<'a>,
    name: &Ident,
    scope: &Scope<'a>,
) -> Checked<(&'a ast::Fragment, Scope<'a>)> {
    let entity = cx.mentioned_item(name, scope);
    if let Some(Entity::Fragment(fragment, home)) = entity {
        return Ok((fragment, home));
    }
    cx.names.be_certain(name.span);
    Err(match entity {
        Some(_) => cx.expected_named("a syntax fragment", name, scope),
        None => cx.unknown_item(
            "directive or fragment",
            name,
            scope,
            directives().map(str::to_owned).collect(),
        ),
    })
}
