//! Lowers a format to its printer.

use std::mem;

use super::place::{empty_value, is_present, names_list, read_in};
use super::spacing::{Glued, Spacing};
use crate::lower::Lowering;
use crate::lower::attr::encode;
use crate::lower::body::{Key, OP};
use crate::lower::coerce::{coerce, unwrapped};
use crate::lower::expr::{Want, lower_exact, lower_expr};
use crate::lower::field::as_list;
use crate::lower::pattern::test_equal;
use crate::model::plan::{Expr, LocalId, Stmt, Typed};
use crate::model::primitive::Primitive;
use crate::model::{DefinitionKind, FieldKind, Storage, Ty};
use crate::source::Span;
use crate::stage::{Checked, Stage};
use crate::typed::Definition;
use crate::typed::format::{
    Alternative, Count, Dictionary, Format, Item, Node, Piece, Place, Space,
};

struct Printer<'s> {
    owner: &'s Definition,
    format: &'s Format,
    spacing: Spacing,
    /// Literal text that is yet to be written, so that neighbours go out together.
    text: String,
}

pub(super) fn lower_printer(cx: &mut Lowering, owner: &Definition, format: &Format) -> Checked<()> {
    let mut printer = Printer { owner, format, spacing: Spacing::START, text: String::new() };
    print_sequence(cx, &mut printer, &format.pieces)
}

fn flush_text(cx: &mut Lowering, printer: &mut Printer) {
    if !printer.text.is_empty() {
        cx.body.run(Primitive::Write.on([Expr::Str(mem::take(&mut printer.text))]));
    }
}

fn write_action(cx: &mut Lowering, printer: &mut Printer, action: Expr) {
    flush_text(cx, printer);
    cx.body.run(action);
}

fn write_space(
    cx: &mut Lowering,
    printer: &mut Printer,
    space: Result<bool, Glued>,
    span: Span,
) -> Checked<()> {
    let message = "without a space, this would run into the word before it";
    if space.map_err(|Glued| cx.error("ambiguous-format", span, message.into()))? {
        printer.text.push(' ');
    }
    Ok(())
}

fn space_field(
    cx: &mut Lowering,
    printer: &mut Printer,
    starts_with_word: bool,
    span: Span,
) -> Checked<()> {
    let space = printer.spacing.field(starts_with_word);
    write_space(cx, printer, space, span)
}

fn print_sequence(cx: &mut Lowering, printer: &mut Printer<'_>, pieces: &[Piece]) -> Checked<()> {
    for piece in pieces {
        cx.nested(piece.span, |cx| print_piece(cx, printer, piece))?;
    }
    flush_text(cx, printer);
    advance_cursors(cx, pieces);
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

fn print_piece(cx: &mut Lowering, printer: &mut Printer<'_>, piece: &Piece) -> Checked<()> {
    let (owner, span) = (printer.owner, piece.span);
    let read_as = |cx: &mut Lowering, place, ty: &Ty| {
        let value = read_in(cx, owner, place, Want::Types, span)?;
        coerce(cx, value, ty, span)
    };
    let action = match &piece.node {
        Node::Literal(text) => {
            let space = printer.spacing.literal(text);
            write_space(cx, printer, space, span)?;
            printer.text += text;
            return Ok(());
        }
        Node::Space(Space::Remove) => {
            printer.spacing.remove_space();
            return Ok(());
        }
        Node::Space(Space::Add) => {
            printer.spacing.add_space();
            printer.text.push(' ');
            return Ok(());
        }
        Node::Space(Space::Newline) => {
            printer.spacing.newline();
            write_action(cx, printer, Primitive::WriteNewline.on([]));
            return Ok(());
        }
        Node::Space(Space::Indent(levels)) => {
            cx.body.run(Primitive::Indent.on([Expr::Int(*levels)]));
            return Ok(());
        }
        Node::Read { place, item, count } => {
            return print_read(cx, printer, piece, *place, item, *count);
        }
        Node::Dictionary(kind) => {
            print_dictionary(cx, printer, *kind);
            return Ok(());
        }
        Node::Location(place) => {
            let argument = read_as(cx, *place, &Ty::Value)?;
            write_action(cx, printer, Primitive::WriteLocation.on([argument]));
            return Ok(());
        }
        Node::Choice { alternatives, spacing_flows } => {
            return print_choice(cx, printer, alternatives, *spacing_flows, span);
        }
        Node::Unordered { clauses, has_commas } => {
            return print_unordered(cx, printer, clauses, *has_commas, span);
        }
        Node::List { items, separator, body } => {
            return print_list(cx, printer, items, separator.as_deref(), body, span);
        }
        Node::Flag(_)
        | Node::Clear(_)
        | Node::Let(_)
        | Node::Set(..)
        | Node::SetDictionary(_)
        | Node::When(_)
        | Node::Require(..) => return Ok(()),
        Node::FunctionalType([inputs, results]) => {
            let inputs = as_list(read_in(cx, owner, *inputs, Want::Types, span)?);
            Primitive::WriteFunctionType
                .on([inputs, as_list(read_in(cx, owner, *results, Want::Types, span)?)])
        }
        Node::Dimensions(places) => Primitive::WriteDimensions.on([match places.as_slice() {
            [list] => read_as(cx, *list, &Ty::Int.list())?,
            _ => Expr::List(
                Ty::Int,
                places.iter().map(|&it| read_as(cx, it, &Ty::Int)).collect::<Checked<_>>()?,
            ),
        }]),
        Node::Shape { sizes, element } => {
            let sizes =
                Primitive::WriteShape.on([read_as(cx, *sizes, &Ty::Int.list().optional())?]);
            let element = Primitive::WriteType.on([read_as(cx, *element, &Ty::Type)?]);
            Expr::Block(vec![Stmt::Do(sizes), Stmt::Do(element)], Box::new(Expr::Unit))
        }
        Node::Untyped(place, _) => Primitive::WriteUntyped.on([read_as(cx, *place, &Ty::Attr)?]),
        Node::Region(place, arguments) => {
            let region = read_as(cx, *place, &Ty::Region)?;
            let terminator = shows_terminator(cx, owner, region.clone())?;
            Primitive::WriteRegion.on([region, Expr::Bool(arguments.is_none()), terminator])
        }
        Node::Extern { print, args, .. } => Expr::Extern(
            *print,
            args.iter().map(|(place, ty, _)| read_as(cx, *place, ty)).collect::<Checked<_>>()?,
        ),
    };
    space_field(cx, printer, matches!(piece.node, Node::Dimensions(_) | Node::Shape { .. }), span)?;
    write_action(cx, printer, action);
    Ok(())
}

fn shows_terminator(cx: &mut Lowering, owner: &Definition, region: Expr) -> Checked<Expr> {
    if cx.model[owner.id].terminator.is_none() {
        return Ok(Expr::Bool(true));
    }
    let mut always = Expr::Bool(false);
    if let Some(shown) = &owner.members.shown_terminator {
        cx.body.name(&shown.region, region.clone().of(Ty::Region));
        always = lower_exact(cx, &shown.condition)?;
    }
    Ok(always.or(Primitive::ShowsTerminator.on([region])))
}

fn print_dictionary(cx: &mut Lowering, printer: &mut Printer, kind: Dictionary) {
    let primitive = match kind {
        Dictionary::Attrs => Primitive::WriteAttrDict,
        Dictionary::AttrsWithKeyword => Primitive::WriteKeywordAttrDict,
        Dictionary::AttrsWithBareEnums => Primitive::WriteBareAttrDict,
        Dictionary::Properties => Primitive::WritePropDict,
    };
    printer.spacing.dictionary();
    write_action(
        cx,
        printer,
        primitive.on([OP, names_list(&elided_from(printer.owner, printer.format, kind))]),
    );
}

fn print_read(
    cx: &mut Lowering,
    printer: &mut Printer<'_>,
    piece: &Piece,
    place: Place,
    item: &Item,
    count: Count,
) -> Checked<()> {
    let (owner, span) = (printer.owner, piece.span);
    let is_optional = count == Count::Optional;
    let value = match (place, item) {
        (Place::Field(index), Item::Attr | Item::ClosedAttr(_) | Item::Stored(_)) => {
            stored_attr(owner, index, is_optional)
        }
        _ => read_in(cx, owner, place, Want::Types, span)?,
    };
    let value = if is_optional && !piece.is_sure { cx.body.keep("given", value) } else { value };
    let action = write_item(cx, item, count, unwrapped(cx, value.clone(), span))?;
    let has_sigil = matches!(
        item,
        Item::Value
            | Item::Block
            | Item::Symbol
            | Item::Str
            | Item::Map
            | Item::ShortType(_)
            | Item::ArgumentAttrs
    ) || matches!(item, Item::Stored(storage) if !matches!(storage, Storage::Int(_) | Storage::Float(_) | Storage::Bool | Storage::Enum(_) | Storage::Type));
    // ODS prints the space before an operand or a type even when there is none.
    let keeps_space = !is_optional
        || piece.is_sure
        || matches!(item, Item::Value | Item::Type | Item::ShortType(_));
    if keeps_space {
        space_field(cx, printer, !has_sigil, span)?;
    }
    if !is_optional || piece.is_sure {
        write_action(cx, printer, action);
        return Ok(());
    }
    flush_text(cx, printer);
    let stmts = cx.block(|cx| {
        if !keeps_space {
            space_field(cx, printer, !has_sigil, span)?;
        }
        write_action(cx, printer, action);
        Ok(())
    })?;
    cx.body.branch(value.expr.into_presence(), stmts, Vec::new());
    Ok(())
}

fn write_item(
    cx: &mut Lowering,
    item: &Item,
    count: Count,
    Typed { expr: value, ty }: Typed,
) -> Checked<Expr> {
    let primitive = match (item, count) {
        (Item::Value, Count::Many) => Primitive::WriteOperands,
        (_, Count::Many) => Primitive::WriteTypes,
        (Item::Value, _) => Primitive::WriteOperand,
        (Item::Block, _) => Primitive::WriteSuccessor,
        (Item::Type | Item::NonFunctionType, _) => Primitive::WriteType,
        (Item::ShortType(_), _) => Primitive::WriteShortType,
        (Item::Attr | Item::NonDictionaryAttr | Item::ClosedAttr(_), _) => Primitive::WriteAttr,
        (Item::ArgumentAttrs, _) => Primitive::WriteArgumentAttrs,
        (Item::Int, _) => Primitive::WriteInt,
        (Item::Float, _) => Primitive::WriteFloat,
        (Item::Bool, _) => Primitive::WriteBool,
        (Item::Str, _) => Primitive::WriteString,
        (Item::Keyword, _) => Primitive::WriteKeyword,
        (Item::Symbol, _) => Primitive::WriteSymbol,
        (Item::Map, _) => Primitive::WriteMap,
        (Item::Case(id), _) => return Ok(Primitive::WriteCase.on([Expr::Enum(*id), value])),
        (Item::Stored(storage), _) => {
            let attr = if *ty.plain() == Ty::Attr { value } else { encode(cx, storage, value)? };
            return Ok(Primitive::WriteStored.on([attr, Expr::Storage(storage.clone())]));
        }
    };
    Ok(primitive.on([value]))
}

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

fn print_choice(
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

fn print_unordered(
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
                write_separator(cx, printer, separator, ",");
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
    let before = if text == "," { "" } else { " " };
    cx.body.emit(Stmt::Assign(local, Expr::text(format!("{before}{text} "))));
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

fn print_list(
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

/// The names that a dictionary leaves out.
pub(super) fn elided_from(owner: &Definition, format: &Format, kind: Dictionary) -> Vec<String> {
    let mut elided = format.hidden.clone();
    if kind != Dictionary::Properties && format.dictionaries.contains(&Dictionary::Properties) {
        let fields = owner.indices(FieldKind::Attr).filter(|index| !format.spelt.contains(index));
        elided.extend(fields.map(|index| owner.fields[index].model.name.clone()));
    }
    elided
}

/// The attribute in a field's slot, as it is stored.
pub(super) fn stored_attr(owner: &Definition, index: usize, is_optional: bool) -> Typed {
    let slot = Expr::field(&owner.fields[index].model);
    match (owner.kind, is_optional) {
        (DefinitionKind::Op, false) => Primitive::Attr.on([OP, slot]).of(Ty::Attr),
        (DefinitionKind::Op, true) => {
            Primitive::OptionalAttr.on([OP, slot]).of(Ty::Attr.optional())
        }
        (_, false) => Primitive::Param.on([slot]).of(Ty::Attr),
        (_, true) => Primitive::OptionalParam.on([slot]).of(Ty::Attr.optional()),
    }
}
