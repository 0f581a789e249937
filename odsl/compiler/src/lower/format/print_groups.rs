//! The parts of a printer that choose or repeat.

use super::place::{empty_value, is_present, read_in};
use super::print::{Printer, flush_text, print_sequence, space_field};
use super::spacing::Spacing;
use crate::lower::Lowering;
use crate::lower::body::Key;
use crate::lower::expr::{Want, lower_exact, lower_expr};
use crate::lower::pattern::test_equal;
use crate::model::Ty;
use crate::model::plan::{Expr, LocalId, Stmt, Typed};
use crate::model::primitive::Primitive;
use crate::source::Span;
use crate::stage::Checked;
use crate::typed::Definition;
use crate::typed::format::{Alternative, Format, Node, Piece, Place};

/// A test for each alternative, which evaluates nothing before its turn.
pub(super) fn guards_of(
    cx: &mut Lowering,
    owner: &Definition,
    format: &Format,
    alternatives: &[Alternative],
    span: Span,
) -> Checked<Vec<Expr>> {
    let guard = |it| cx.lazy_test(|cx| guard_of(cx, owner, format, it, span));
    alternatives.iter().map(guard).collect()
}

/// Whether an alternative is the one to print: by its `when`s, else its anchors, else its `set`s.
fn guard_of(
    cx: &mut Lowering,
    owner: &Definition,
    format: &Format,
    alternative: &Alternative,
    span: Span,
) -> Checked<Expr> {
    let has_when = alternative.pieces.iter().any(|piece| matches!(piece.node, Node::When(_)));
    if !has_when && !alternative.anchors.is_empty() {
        let mut any = Expr::Bool(false);
        for &anchor in &alternative.anchors {
            any = any.or(is_present(cx, owner, format, anchor, span)?);
        }
        return Ok(any);
    }
    let mut all = Expr::Bool(true);
    for piece in &alternative.pieces {
        all = all.and(cx.lazy_test(|cx| match &piece.node {
            Node::When(condition) => lower_exact(cx, condition),
            Node::Set(place, value) if !has_when => {
                let held = read_in(cx, owner, *place, Want::Types, piece.span)?;
                let given = lower_expr(cx, value)?;
                match given.ty {
                    Ty::Body => Ok(Primitive::Holds.on([held.expr, given.expr])),
                    _ => test_equal(cx, (held, piece.span), (given, value.span)),
                }
            }
            _ => Ok(Expr::Bool(true)),
        })?);
    }
    Ok(all)
}

pub(super) fn print_choice(
    cx: &mut Lowering,
    printer: &mut Printer<'_>,
    alternatives: &[Alternative],
    spacing_flows: bool,
    span: Span,
) -> Checked<()> {
    let guarded = &alternatives[..alternatives.len() - 1];
    let guards = guards_of(cx, printer.owner, printer.format, guarded, span)?;
    flush_text(cx, printer);
    let (before, mut after) = (printer.spacing, None);
    let mut blocks = Vec::new();
    for alternative in alternatives {
        if !spacing_flows {
            printer.spacing = before;
        }
        blocks.push(cx.block(|cx| print_sequence(cx, printer, &alternative.pieces))?);
        after = Some(match after {
            Some(first)
                if !spacing_flows && !blocks[..blocks.len() - 1].iter().all(Vec::is_empty) =>
            {
                Spacing::or(first, printer.spacing)
            }
            _ => printer.spacing,
        });
    }
    printer.spacing = after.unwrap_or(before);
    cx.body.choose(guards, blocks);
    Ok(())
}

pub(super) fn print_unordered(
    cx: &mut Lowering,
    printer: &mut Printer<'_>,
    clauses: &[Alternative],
    has_commas: bool,
    span: Span,
) -> Checked<()> {
    let separator = if has_commas { Some(start_separated(cx, printer, span)?) } else { None };
    flush_text(cx, printer);
    for clause in clauses {
        let guard = guard_of(cx, printer.owner, printer.format, clause, span)?;
        let stmts = cx.block(|cx| {
            if let Some(separator) = separator {
                write_separator(cx, printer, separator, ", ");
            }
            print_sequence(cx, printer, &clause.pieces)
        })?;
        cx.body.branch(guard, stmts, Vec::new());
    }
    Ok(())
}

/// Starts items with separators, and gives the local that holds the next one.
fn start_separated(cx: &mut Lowering, printer: &mut Printer, span: Span) -> Checked<LocalId> {
    space_field(cx, printer, false, span)?;
    Ok(cx.body.bind("separator", Expr::text("").of(Ty::Str)))
}

fn write_separator(cx: &mut Lowering, printer: &mut Printer, local: LocalId, text: &str) {
    cx.body.run(Primitive::Write.on([Expr::Local(local)]));

    cx.body.emit(Stmt::Assign(local, Expr::text(text)));
    printer.spacing = Spacing::TIGHT;
}

/// Gives the list that a `for` runs over, and sets a cursor at the start of each other one.
pub(super) fn start_items(
    cx: &mut Lowering,
    owner: &Definition,
    items: &[(usize, Place)],
    span: Span,
) -> Checked<Typed> {
    let mut lists = Vec::new();
    for &(_, place) in items {
        let Typed { expr, ty } = read_in(cx, owner, place, Want::Types, span)?;
        lists.push(match (empty_value(ty.item()), &ty) {
            (Some(empty), Ty::Optional(list)) => {
                Expr::OrElse(Box::new(expr), Box::new(empty)).of((**list).clone())
            }
            _ => expr.of(ty),
        });
    }
    let first = lists.remove(0);
    for (&(slot, _), list) in items[1..].iter().zip(lists) {
        let name = owner.slots[slot].name.clone();
        let list = match list.expr {
            Expr::Local(local) => local,
            _ => cx.body.bind(&format!("{name}_list"), list),
        };
        let cursor = cx.body.bind(&format!("next_{name}"), Expr::Int(0).of(Ty::Int));
        cx.body.cache(Key::Items(slot), list);
        cx.body.cache(Key::Cursor(slot), cursor);
    }
    Ok(first)
}

pub(super) fn print_list(
    cx: &mut Lowering,
    printer: &mut Printer<'_>,
    items: &[(usize, Place)],
    separator: Option<&str>,
    body: &[Piece],
    span: Span,
) -> Checked<()> {
    let first = start_items(cx, printer.owner, items, span)?;
    let separator =
        separator.map(|text| Ok((start_separated(cx, printer, span)?, text))).transpose()?;
    flush_text(cx, printer);
    let item = cx.body.local(&printer.owner.slots[items[0].0].name, first.ty.item().clone());
    let turn = |cx: &mut Lowering| {
        cx.body.cache(Key::Slot(items[0].0), item);
        if let Some((local, text)) = separator {
            write_separator(cx, printer, local, text);
        }
        print_sequence(cx, printer, body)
    };
    let stmts = cx.in_loop(|cx| cx.block(turn))?;
    cx.body.emit(Stmt::For(item, first.expr, stmts));
    Ok(())
}

/// Moves on in each list but the first of a `for`, if the pieces have used its item.
pub(super) fn advance_cursors(cx: &mut Lowering, pieces: &[Piece]) {
    for place in pieces.iter().flat_map(Piece::places) {
        if let Place::Slot(slot) = place
            && let Some(cursor) = cx.body.cached(Key::Cursor(slot))
        {
            cx.body
                .emit(Stmt::Assign(cursor, Primitive::Add.on([Expr::Local(cursor), Expr::Int(1)])));
        }
    }
}
