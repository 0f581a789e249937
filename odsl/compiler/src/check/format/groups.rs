//! Resolves the groups of a format: alternatives, clauses, and their anchors.

use super::resolve::Resolver;
use crate::check::scope::Scope;
use crate::diagnostic::Diagnostic;
use crate::model::{Storage, Ty};
use crate::source::Span;
use crate::stage::{Checked, Stage};
use crate::syntax::ast::{Element, ElementKind};
use crate::typed::Literal;
use crate::typed::format::{
    Alternative, Anchor, Count, Item, Node, Piece, Place, all_places, descendants,
};

/// Makes the pieces from `start` on decide whether their group is printed.
pub(super) fn anchor(resolver: &mut Resolver<'_, '_>, start: usize, span: Span) -> Checked<()> {
    if resolver.depth == 0 {
        return Err(resolver.refuse(span, "`^` belongs in a group, as in `(\"key\" $value^)?`"));
    }
    let pieces = &resolver.current.pieces[start..];
    let places = all_places(pieces).into_iter().filter(|&place| {
        // A slot that these pieces make is theirs alone.
        let is_inner = |piece: &&Piece| match &piece.node {
            Node::Let(slot) => place == Place::Slot(*slot),
            Node::List { items, .. } => items.iter().any(|item| place == Place::Slot(item.0)),
            _ => false,
        };
        resolver.owner().can_be_absent(place) && !descendants(pieces).iter().any(is_inner)
    });
    let mut anchors: Vec<_> = places.map(Anchor::Place).collect();
    match pieces {
        [Piece { node: Node::Dictionary(_), .. }] => anchors.push(Anchor::Dictionary),
        [Piece { node: Node::List { items, .. }, .. }] => anchors = vec![Anchor::Place(items[0].1)],
        _ => {}
    }
    if anchors.is_empty() {
        return Err(resolver.refuse(span, "this is always there, so it cannot be an anchor"));
    }
    anchors.dedup();
    resolver.current.anchors.extend(anchors);
    Ok(())
}

pub(super) fn choice<'a>(
    resolver: &mut Resolver<'_, 'a>,
    written: &[&'a [Element]],
    optional: bool,
    spacing_flows: bool,
    span: Span,
    scope: &Scope<'a>,
) -> Checked<Node> {
    let first_slot = resolver.owner().slots.len();
    let mut alternatives = Vec::new();
    for (position, elements) in written.iter().enumerate() {
        let mut alternative = match elements {
            [Element { kind: ElementKind::ParseOnly(inner), span, .. }] => {
                parse_only(resolver, inner, *span, scope)?
            }
            [Element { kind: ElementKind::PrintOnly(inner), .. }]
                if position + 1 < written.len() =>
            {
                Alternative {
                    is_print_only: true,
                    ..resolver.group(|this| this.sequence(inner, scope))?
                }
            }
            _ => resolver.group(|this| this.sequence(elements, scope))?,
        };
        settle(&mut alternative);
        let is_guard = |piece: &Piece| matches!(piece.node, Node::When(_) | Node::Set(..));
        let is_guarded = !alternative.anchors.is_empty() || alternative.pieces.iter().any(is_guard);
        if !is_guarded && (optional || position + 1 < written.len()) {
            let span =
                elements.first().zip(elements.last()).map_or(span, |(a, b)| a.span.to(b.span));
            let help = "mark the field that decides with `^`, or add `when(...)`";
            let diagnostic =
                Diagnostic::error("bad-format", span, "nothing says when this is printed");
            return Err(resolver.cx.report(diagnostic.help(help)));
        }
        alternatives.push(alternative);
    }
    if optional {
        // A list's item that the group leaves out is empty, so that the lists stay in step.
        let places = alternatives.iter().flat_map(|it| all_places(&it.pieces));
        let mut items: Vec<_> = places
            .filter_map(|it| if let Place::Slot(slot) = it { Some(slot) } else { None })
            .collect();
        items.retain(|&slot| slot < first_slot && resolver.owner().slots[slot].value.is_none());
        items.retain(|&slot| resolver.owner().slots[slot].can_be_cleared());
        items.sort_unstable();
        items.dedup();
        let clear = |this: &mut Resolver<'_, 'a>| {
            items.into_iter().for_each(|slot| this.push(Node::Clear(Place::Slot(slot)), span));
            Ok(())
        };
        alternatives.push(resolver.group(clear)?);
    }
    Ok(Node::Choice { alternatives, spacing_flows })
}

/// An alternative that is never printed. It is taken only if its first piece has text.
pub(super) fn parse_only<'a>(
    resolver: &mut Resolver<'_, 'a>,
    elements: &'a [Element],
    span: Span,
    scope: &Scope<'a>,
) -> Checked<Alternative> {
    resolver.group(|this| {
        this.sequence(elements, scope)?;
        let first = this
            .current
            .pieces
            .iter_mut()
            .find(|it| !matches!(it.node, Node::Space(_) | Node::Let(_)));
        first.into_iter().for_each(|piece| piece.is_sure = true);
        this.push(Node::When(Literal::Bool(false).at(Ty::Bool, span)), span);
        Ok(())
    })
}

pub(super) fn clause<'a>(
    resolver: &mut Resolver<'_, 'a>,
    elements: &'a [Element],
    span: Span,
    scope: &Scope<'a>,
) -> Checked<Alternative> {
    let mut clause = resolver.group(|this| {
        this.sequence(elements, scope)?;
        if this.current.anchors.is_empty() { anchor(this, 0, span) } else { Ok(()) }
    })?;
    if !matches!(clause.pieces.first(), Some(Piece { node: Node::Literal(_), .. })) {
        return Err(resolver.refuse(
            elements.first().map_or(span, |it| it.span),
            "a clause starts with a literal",
        ));
    }
    settle(&mut clause);
    Ok(clause)
}

/// Uses what is known inside a group that is printed: that its anchor is there.
pub(super) fn settle(group: &mut Alternative) {
    let mut anchors: Vec<_> = group
        .anchors
        .iter()
        .map(|&it| if let Anchor::Place(place) = it { Anchor::Place(place.owner()) } else { it })
        .collect();
    anchors.dedup();
    let &[anchor] = anchors.as_slice() else { return };
    let first = group
        .pieces
        .iter()
        .position(|piece| !matches!(piece.node, Node::Space(_) | Node::Let(_) | Node::When(_)));
    for position in 0..group.pieces.len() {
        // `[]` is accepted, though it is never printed.
        let is_closed = matches!(group.pieces.get(position + 1), Some(Piece { node: Node::Literal(text), .. }) if ")]>}".contains(text.as_str()));
        let is_first = first == Some(position);
        let piece = &mut group.pieces[position];
        let is_anchor = match piece.node {
            Node::Dictionary(_) => anchor == Anchor::Dictionary,
            _ => {
                piece.places().first().is_some_and(|&place| anchor == Anchor::Place(place.owner()))
            }
        };
        let is_optional = matches!(piece.node, Node::Read { count: Count::Optional, .. });
        piece.is_sure = is_anchor && (is_first || is_optional || !is_closed);
        if let Node::Read { place, item: Item::Stored(Storage::Unit), .. } = piece.node
            && is_anchor
            && !is_first
        {
            piece.node = Node::Flag(place);
        }
    }
}
