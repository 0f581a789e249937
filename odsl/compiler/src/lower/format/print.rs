//! Lowers a format to its printer.

use std::mem;

use super::place::{elided_from, read_in};
use super::print_groups::{advance_cursors, print_choice, print_list, print_unordered};
use super::spacing::{Glued, Spacing};
use crate::lower::Lowering;
use crate::lower::attr::encode;
use crate::lower::body::OP;
use crate::lower::coerce::{coerce, unwrapped};
use crate::lower::expr::{Want, lower_exact};
use crate::lower::field::as_list;
use crate::model::plan::{Expr, Stmt, Typed};
use crate::model::primitive::Primitive;
use crate::model::{DefinitionKind, FieldKind, Storage, Ty};
use crate::source::Span;
use crate::stage::{Checked, Stage};
use crate::typed::Definition;
use crate::typed::format::{
    Count, Dictionary, Format, Item, Node, Piece, Place, RegionForm, Space,
};

pub(super) struct Printer<'s> {
    pub(super) owner: &'s Definition,
    pub(super) format: &'s Format,
    pub(super) spacing: Spacing,
    /// Literal text that is yet to be written, so that neighbours go out together.
    pub(super) text: String,
}

pub(super) fn lower_printer(cx: &mut Lowering, owner: &Definition, format: &Format) -> Checked<()> {
    let mut printer = Printer { owner, format, spacing: Spacing::START, text: String::new() };
    print_sequence(cx, &mut printer, &format.pieces)
}

pub(super) fn flush_text(cx: &mut Lowering, printer: &mut Printer) {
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

pub(super) fn space_field(
    cx: &mut Lowering,
    printer: &mut Printer,
    starts_with_word: bool,
    span: Span,
) -> Checked<()> {
    let space = printer.spacing.field(starts_with_word);
    write_space(cx, printer, space, span)
}

pub(super) fn print_sequence(
    cx: &mut Lowering,
    printer: &mut Printer<'_>,
    pieces: &[Piece],
) -> Checked<()> {
    for piece in pieces {
        cx.nested(piece.span, |cx| print_piece(cx, printer, piece))?;
    }
    flush_text(cx, printer);
    advance_cursors(cx, pieces);
    Ok(())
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
        Node::Dictionary(kind) => return print_dictionary(cx, printer, *kind),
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
            return print_list(
                cx,
                printer,
                items,
                separator.as_ref().map(|it| &*it.text),
                body,
                span,
            );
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
        Node::Rounded(place, ty) => {
            Primitive::WriteRounded.on([read_as(cx, *place, &Ty::Float)?, lower_exact(cx, ty)?])
        }
        Node::Affine { map, operands, .. } => Primitive::WriteAffine
            .on([read_as(cx, *map, &Ty::Map)?, read_as(cx, *operands, &Ty::Value.list())?]),
        Node::NamedAffine(place, [dims, symbols]) => Primitive::WriteNamedAffine.on([
            read_as(cx, *place, &Ty::Affine)?,
            lower_exact(cx, dims)?,
            lower_exact(cx, symbols)?,
        ]),
        Node::Wrapped { region, .. } => {
            Primitive::WriteWrapped.on([read_as(cx, *region, &Ty::Region)?])
        }
        Node::Region(place, RegionForm::Inline) => {
            Primitive::WriteInlineRegion.on([read_as(cx, *place, &Ty::Region)?])
        }
        Node::Region(place, RegionForm::Terminated) => Primitive::WriteRegion.on([
            read_as(cx, *place, &Ty::Region)?,
            Expr::Bool(true),
            Expr::Bool(true),
        ]),
        Node::Region(place, form) => {
            let region = read_as(cx, *place, &Ty::Region)?;
            let terminator = shows_terminator(cx, owner, region.clone())?;
            let regions = owner.fields.iter().filter(|it| it.model.kind == FieldKind::Region);
            match form {
                RegionForm::Shadowing([outer, _]) => Primitive::WriteShadowingRegion.on([
                    region,
                    lower_exact(cx, outer)?,
                    terminator,
                ]),
                // Only then can one list name the arguments of two regions.
                RegionForm::Named([names, _]) if regions.count() > 1 => {
                    Primitive::WriteShadowingRegion.on([
                        region,
                        lower_exact(cx, names)?,
                        terminator,
                    ])
                }
                _ => Primitive::WriteRegion.on([
                    region,
                    Expr::Bool(matches!(form, RegionForm::Labelled)),
                    terminator,
                ]),
            }
        }
        Node::Extern { print, args, .. } => Expr::Extern(
            *print,
            args.iter().map(|(place, ty, _)| read_as(cx, *place, ty)).collect::<Checked<_>>()?,
        ),
    };
    space_field(
        cx,
        printer,
        matches!(
            piece.node,
            Node::Dimensions(_)
                | Node::Shape { .. }
                | Node::Rounded(..)
                | Node::Affine { .. }
                | Node::NamedAffine(..)
        ),
        span,
    )?;
    write_action(cx, printer, action);
    Ok(())
}

pub(super) fn shows_terminator(
    cx: &mut Lowering,
    owner: &Definition,
    region: Expr,
) -> Checked<Expr> {
    if cx.model[owner.id].terminator.is_none() {
        return Ok(Expr::Bool(true));
    }
    let mut always = Expr::Bool(false);
    if let Some(shown) = &owner.members.shown_terminator {
        cx.body.name(&shown.it, region.clone().of(Ty::Region));
        always = lower_exact(cx, &shown.value)?;
    }
    let Some(operands) = &owner.members.terminator_operands else {
        return Ok(always.or(Primitive::ShowsTerminator.on([region])));
    };
    Ok(always.or(cx.lazy_test(|cx| {
        cx.body.define(
            &operands.it,
            Primitive::OpsBeforeTerminator.on([region.clone()]).of(Ty::Op.list()),
        );
        Ok(Primitive::ShowsTerminatorWith.on([region, lower_exact(cx, &operands.value)?]))
    })?))
}

fn print_dictionary(cx: &mut Lowering, printer: &mut Printer, kind: Dictionary) -> Checked<()> {
    let primitive = match kind {
        Dictionary::Attrs => Primitive::WriteAttrDict,
        Dictionary::AttrsWithKeyword => Primitive::WriteKeywordAttrDict,
        Dictionary::AttrsWithBareEnums => Primitive::WriteBareAttrDict,
        Dictionary::Properties => Primitive::WritePropDict,
        Dictionary::UnprintedProperties => return Ok(()),
    };
    printer.spacing.dictionary();
    let elided = elided_from(cx, printer.owner, printer.format, kind)?;
    write_action(cx, printer, primitive.on([OP, elided]));
    Ok(())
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
            | Item::QuotedCase(_)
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
        (Item::Type | Item::NonFunctionType | Item::PrefixedType, _) => Primitive::WriteType,
        (Item::ShortType(_), _) => Primitive::WriteShortType,
        (Item::Attr | Item::NonDictionaryAttr | Item::ClosedAttr(_), _) => Primitive::WriteAttr,
        (Item::ArgumentAttrs, _) => Primitive::WriteArgumentAttrs,
        (Item::Int, _) => Primitive::WriteInt,
        (Item::BigInt, _) => Primitive::WriteBigInt,
        (Item::Resource(dialect), _) => {
            return Ok(Primitive::WriteResource.on([Expr::text(dialect), value]));
        }
        (Item::QuotedCase(id), _) => {
            return Ok(
                Primitive::WriteString.on([Primitive::CaseName.on([Expr::Enum(*id), value])])
            );
        }
        (Item::Float, _) if ty == Ty::ApFloat => {
            return Ok(Primitive::WriteFloat.on([Primitive::ToFloat.on([value])]));
        }
        (Item::Float, _) => Primitive::WriteFloat,
        (Item::Bool, _) => Primitive::WriteBool,
        (Item::Str, _) => Primitive::WriteString,
        (Item::Keyword, _) => Primitive::WriteKeyword,
        (Item::Symbol, _) => Primitive::WriteSymbol,
        (Item::Map, _) => Primitive::WriteMap,
        (Item::Case(id), _) => return Ok(Primitive::WriteCase.on([Expr::Enum(*id), value])),
        (Item::TypeIn(dialect, is_first), _) => {
            return Ok(Primitive::WriteTypeIn.on([
                Expr::text(dialect),
                Expr::Bool(*is_first),
                value,
            ]));
        }
        (Item::Stored(storage) | Item::Bare(storage), _) => {
            let attr = if *ty.plain() == Ty::Attr { value } else { encode(cx, storage, value)? };
            let write = if let Item::Bare(_) = item {
                Primitive::WriteBare
            } else {
                Primitive::WriteStored
            };
            return Ok(write.on([attr, Expr::Storage(storage.clone())]));
        }
    };
    Ok(primitive.on([value]))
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
