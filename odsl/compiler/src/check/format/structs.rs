//! Resolves `struct(...)`: entries of the form `key = value`, in any order.

use super::directive::STYLES;
use super::groups::settle;
use super::resolve::Resolver;
use crate::check::scope::{Entity, Scope};
use crate::source::Span;
use crate::stage::Checked;
use crate::syntax::ast::{Element, ElementKind, FormatArg};
use crate::typed::format::{Alternative, Anchor, Node, Piece, Place};

enum Entry<'a> {
    /// A place under its own name, with its style.
    Place(Place, &'a str),
    /// The call of a fragment, which spells its own key.
    Fragment(&'a Element),
}

pub(super) fn struct_directive<'a>(
    resolver: &mut Resolver<'_, 'a>,
    args: &'a [FormatArg],
    span: Span,
    scope: &Scope<'a>,
) -> Checked<()> {
    let clauses = entries(resolver, args, scope)?.into_iter().map(|entry| match entry {
        Entry::Place(place, style) => place_clause(resolver, place, style, span),
        Entry::Fragment(call) => fragment_clause(resolver, call, scope),
    });
    let clauses = clauses.collect::<Checked<_>>()?;
    resolver.push(Node::Unordered { clauses, has_commas: true }, span);
    Ok(())
}

/// A `struct` of these places.
pub(super) fn struct_of(
    resolver: &mut Resolver<'_, '_>,
    places: &[Place],
    span: Span,
) -> Checked<()> {
    let clauses = places.iter().map(|&place| place_clause(resolver, place, "", span));
    let clauses = clauses.collect::<Checked<_>>()?;
    resolver.push(Node::Unordered { clauses, has_commas: true }, span);
    Ok(())
}

/// Naming a place again only gives it a style.
fn entries<'a>(
    resolver: &mut Resolver<'_, 'a>,
    args: &'a [FormatArg],
    scope: &Scope<'a>,
) -> Checked<Vec<Entry<'a>>> {
    let mut entries = Vec::new();
    for arg in args {
        match arg {
            FormatArg::Element(it) if let Some(fields) = resolver.fields_of_word(it) => {
                entries.extend(fields.into_iter().map(|place| Entry::Place(place, "")))
            }
            FormatArg::Element(Element { kind: ElementKind::Call(style, inner), span, .. })
                if STYLES.contains(&&*style.text) =>
            {
                let [inner] = resolver.arguments(style, inner, *span)?;
                let place = resolver.place_arg(inner, scope)?;
                let is_plain =
                    |it: &&mut _| matches!(it, Entry::Place(known, "") if *known == place);
                match entries.iter_mut().find(is_plain) {
                    Some(known) => *known = Entry::Place(place, &style.text),
                    None => entries.push(Entry::Place(place, &style.text)),
                }
            }
            FormatArg::Element(call @ Element { kind: ElementKind::Call(name, _), .. })
                if let Some(Entity::Fragment(..)) = resolver.cx.item(&name.text, scope) =>
            {
                entries.push(Entry::Fragment(call));
            }
            _ => entries.push(Entry::Place(resolver.place_arg(arg, scope)?, "")),
        }
    }
    Ok(entries)
}

fn place_clause(
    resolver: &mut Resolver<'_, '_>,
    place: Place,
    style: &str,
    span: Span,
) -> Checked<Alternative> {
    let name = match place {
        Place::Field(index) => resolver.layout.fields[index].model.name.clone(),
        Place::Slot(index) => resolver.owner().slots[index].name.clone(),
        _ => return Err(resolver.refuse(span, "`struct` takes places that have names")),
    };
    let mut clause = resolver.group(|this| {
        this.literal(&name, span);
        this.literal("=", span);
        this.read(place, style, span)
    })?;
    if resolver.owner().can_be_absent(place) {
        clause.anchors.push(Anchor::Place(place));
        clause.pieces[2].is_sure = true;
    }
    Ok(clause)
}

/// It is required unless the fragment has an anchor.
fn fragment_clause<'a>(
    resolver: &mut Resolver<'_, 'a>,
    call: &'a Element,
    scope: &Scope<'a>,
) -> Checked<Alternative> {
    let mut clause = resolver.group(|this| this.sequence(std::slice::from_ref(call), scope))?;
    if !matches!(clause.pieces.first(), Some(Piece { node: Node::Literal(_), .. })) {
        return Err(resolver.refuse(call.span, "an entry of a `struct` starts with its key"));
    }
    settle(&mut clause);
    Ok(clause)
}
