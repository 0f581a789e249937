//! Lowers a format to its replay: the parser, fed by the printer and not by text.
//!
//! It makes the printer's choices on a finished op, and gives a draft each value that the printer
//! would write. All else that fills in the draft is the parser's own. The runtime uses the custom
//! form only if the draft then equals the op, so `let`, `set` and the rest need not be trusted.

use super::complete::complete_parsed;
use super::parse::{parse_textless, region_arguments, write_affine, write_region};
use super::parse_groups::{gather_items, learn_required, parse_branches};
use super::place::{elided_from, read_in, write_place, write_type_list};
use super::print::{shows_terminator, stored_attr};
use super::print_groups::{advance_cursors, guards_of, start_items};
use crate::lower::Lowering;
use crate::lower::body::{Key, OP, Subject};
use crate::lower::coerce::{coerce, unwrapped};
use crate::lower::expr::{Want, lower_exact};
use crate::lower::field::{as_list, write_attr};
use crate::lower::hooks::intern_hook;
use crate::lower::origin::Hook;
use crate::lower::stmt::insist_in_replay;
use crate::model::plan::{Expr, Role, Stmt, Typed};
use crate::model::primitive::Primitive;
use crate::model::{FunctionId, Storage, Ty};
use crate::source::Span;
use crate::stage::{Checked, Stage};
use crate::typed::Definition;
use crate::typed::format::{
    Alternative, Count, Dictionary, Format, Item, Node, Piece, Place, RegionForm,
};

/// One replay while it is lowered. The body stands on the parser's side, except in `printed`.
struct Replay<'r> {
    owner: &'r Definition,
    format: &'r Format,
}

pub(super) fn lower_replay(
    cx: &mut Lowering,
    owner: &Definition,
    format: &Format,
) -> Option<FunctionId> {
    let replay = Replay { owner, format };
    // It is no larger than the parser and the printer, which the author has paid for.
    let (code, _) = cx.metered(|cx| {
        cx.final_code(Role::Draft, Subject::Finished(owner.id), |cx| {
            for condition in &owner.members.generic {
                let is_unfit = lower_exact(cx, condition)?;
                insist_in_replay(cx, is_unfit.negated())?;
            }
            let body = &mut cx.body;
            (body.subject, body.is_parser, body.is_replay) = (Subject::Parsed, true, true);
            replay.sequence(cx, &format.pieces)?;
            complete_parsed(cx, owner)?;
            Ok(Expr::Unit.of(Ty::Unit))
        })
    });
    Some(intern_hook(cx, owner, Hook::Replay, code.ok()?))
}

impl Replay<'_> {
    /// Lowers something as the printer sees it.
    fn printed<T>(
        &self,
        cx: &mut Lowering,
        lower: impl FnOnce(&mut Lowering) -> Checked<T>,
    ) -> Checked<T> {
        (cx.body.subject, cx.body.is_parser) = (Subject::Finished(self.owner.id), false);
        let lowered = lower(cx);
        (cx.body.subject, cx.body.is_parser) = (Subject::Parsed, true);
        lowered
    }

    fn printed_as(&self, cx: &mut Lowering, place: Place, ty: &Ty, span: Span) -> Checked<Typed> {
        self.printed(cx, |cx| {
            let value = read_in(cx, self.owner, place, Want::Types, span)?;
            let value = coerce(cx, value, ty, span)?.of(ty.clone());
            Ok(cx.body.keep("printed", value))
        })
    }

    fn sequence(&self, cx: &mut Lowering, pieces: &[Piece]) -> Checked<()> {
        for piece in pieces {
            cx.nested(piece.span, |cx| self.piece(cx, piece))?;
        }
        self.printed(cx, |cx| {
            advance_cursors(cx, pieces);
            Ok(())
        })
    }

    fn piece(&self, cx: &mut Lowering, piece: &Piece) -> Checked<()> {
        let (owner, span) = (self.owner, piece.span);
        let fill = |cx: &mut Lowering, pieces: &[Piece]| self.sequence(cx, pieces);
        match &piece.node {
            Node::Literal(_) | Node::Location(_) => {}
            Node::Read { place, item, count } => self.read(cx, piece, *place, item, *count)?,
            Node::FunctionalType(places) => {
                for &place in places {
                    let types =
                        self.printed(cx, |cx| read_in(cx, owner, place, Want::Types, span))?;
                    write_type_list(cx, owner, place, as_list(types), span)?;
                }
            }
            Node::Dictionary(Dictionary::UnprintedProperties) => {}
            Node::Dictionary(kind) => {
                let elided = self.printed(cx, |cx| elided_from(cx, owner, self.format, *kind))?;
                if piece.is_sure {
                    insist_in_replay(cx, Primitive::HasAttrDict.on([OP, elided.clone()]))?;
                }
                let primitive = match kind {
                    Dictionary::Properties => Primitive::RereadPropDict,
                    _ => Primitive::RereadAttrDict,
                };
                cx.body.run(primitive.on([OP, elided]));
            }
            Node::Dimensions(places) => self.dimensions(cx, places, span)?,
            Node::Shape { sizes, element } => {
                let shape = self.printed_as(cx, *sizes, &owner.place_ty(*sizes), span)?;
                let listed = match shape.ty {
                    Ty::Optional(_) => Primitive::Flatten.on([as_list(shape.clone())]),
                    _ => shape.expr.clone(),
                };
                cx.body.run(Primitive::RereadSizes.on([listed]));
                write_place(cx, owner, *sizes, shape, span)?;
                self.copy(cx, *element, &Ty::Type, span)?;
            }
            Node::Untyped(place, ty) => {
                let attr = self.printed_as(cx, *place, &Ty::Attr, span)?;
                let ty = lower_exact(cx, ty)?;
                let attr = Primitive::RereadUntyped.on([attr.expr, ty]);
                write_place(cx, owner, *place, attr.of(Ty::Attr), span)?;
            }
            Node::Rounded(place, _) => self.copy(cx, *place, &Ty::Float, span)?,
            Node::Affine { map, operands, is_single } => {
                let written = self.printed_as(cx, *map, &Ty::Map, span)?.expr;
                let values = self.printed_as(cx, *operands, &Ty::Value.list(), span)?.expr;
                let read = Primitive::RereadAffine.on([written, values, Expr::Bool(*is_single)]);
                write_affine(cx, owner, [*map, *operands], read, span)?;
            }
            // The rehearsal tries the names.
            Node::NamedAffine(place, _) => self.copy(cx, *place, &Ty::Affine, span)?,
            Node::Wrapped { region, types } => {
                let written = self.printed_as(cx, *region, &Ty::Region, span)?.expr;
                let shown = self.printed(cx, |cx| shows_terminator(cx, owner, written.clone()))?;
                let read = Primitive::RereadWrapped.on([written.clone(), shown]);
                write_type_list(cx, owner, *types, read, span)?;
                write_region(cx, owner, *region, Primitive::RereadRegion.on([written]), span)?;
            }
            Node::Region(place, form) => self.region(cx, *place, form, span)?,
            Node::Choice { alternatives, .. } => {
                let guards = self.guards(cx, &alternatives[..alternatives.len() - 1], span)?;
                let blocks = parse_branches(cx, owner, alternatives, false, fill)?;
                cx.body.choose(guards, blocks);
            }
            Node::Unordered { clauses, .. } => {
                let guards = self.guards(cx, clauses, span)?;
                let blocks = parse_branches(cx, owner, clauses, true, fill)?;
                for (guard, block) in guards.into_iter().zip(blocks) {
                    cx.body.branch(guard, block, Vec::new());
                }
                learn_required(cx, owner, clauses);
            }
            Node::List { items, body, .. } => self.list(cx, piece, items, body)?,
            // The rehearsal tries them.
            Node::Extern { args, .. } => {
                for (place, ty, _) in args.iter().filter(|arg| !arg.2) {
                    self.copy(cx, *place, ty, span)?;
                }
            }
            _ => parse_textless(cx, owner, piece)?,
        }
        Ok(())
    }

    fn region(
        &self,
        cx: &mut Lowering,
        place: Place,
        form: &RegionForm,
        span: Span,
    ) -> Checked<()> {
        let region = self.printed_as(cx, place, &Ty::Region, span)?.expr;
        let check = match form {
            RegionForm::Labelled | RegionForm::Terminated => Expr::Unit,
            RegionForm::Named(_) => {
                let [names, types] = region_arguments(cx, form)?;
                Primitive::RereadArguments.on([region.clone(), names, types])
            }
            RegionForm::Shadowing([outer, _]) => Primitive::RereadShadows
                .on([region.clone(), self.printed(cx, |cx| lower_exact(cx, outer))?]),
            RegionForm::Inline => Primitive::RereadInline.on([
                region.clone(),
                self.printed(cx, |cx| shows_terminator(cx, self.owner, region.clone()))?,
            ]),
        };
        cx.body.run(check);
        write_region(cx, self.owner, place, Primitive::RereadRegion.on([region]), span)
    }

    fn guards(&self, cx: &mut Lowering, groups: &[Alternative], span: Span) -> Checked<Vec<Expr>> {
        self.printed(cx, |cx| guards_of(cx, self.owner, self.format, groups, span))
    }

    fn copy(&self, cx: &mut Lowering, place: Place, ty: &Ty, span: Span) -> Checked<()> {
        let value = self.printed_as(cx, place, ty, span)?;
        write_place(cx, self.owner, place, value, span)
    }

    fn dimensions(&self, cx: &mut Lowering, places: &[Place], span: Span) -> Checked<()> {
        let ty = if places.len() == 1 { Ty::Int.list() } else { Ty::Int };
        for &place in places {
            let sizes = self.printed_as(cx, place, &ty, span)?;
            cx.body.run(Primitive::RereadSizes.on([as_list(sizes.clone())]));
            write_place(cx, self.owner, place, sizes, span)?;
        }
        Ok(())
    }

    fn read(
        &self,
        cx: &mut Lowering,
        piece: &Piece,
        place: Place,
        item: &Item,
        count: Count,
    ) -> Checked<()> {
        let (owner, span) = (self.owner, piece.span);
        let stored = match (place, item) {
            (Place::Field(index), Item::Attr | Item::ClosedAttr(_) | Item::Stored(_)) => {
                Some(index)
            }
            _ => None,
        };
        let mut value = match stored {
            Some(index) => stored_attr(owner, index, count == Count::Optional),
            None => self.printed(cx, |cx| read_in(cx, owner, place, Want::Types, span))?,
        };
        let is_checked = matches!(item, Item::NonFunctionType | Item::NonDictionaryAttr);
        if count != Count::One || is_checked {
            value = cx.body.keep("printed", value);
        }
        let is_there = match count {
            Count::One => Expr::Bool(true),
            Count::Optional => value.expr.clone().into_presence(),
            Count::Many => value.expr.clone().has_items(),
        };
        if piece.is_sure && count == Count::Many {
            insist_in_replay(cx, is_there.clone())?;
        }
        let is_slot = matches!(place, Place::Slot(_));
        let write = |cx: &mut Lowering| {
            let one = unwrapped(cx, value.clone(), span);
            if let Some(test) = starts_otherwise(item, &one) {
                insist_in_replay(cx, test.negated())?;
            }
            match (stored, item) {
                (Some(index), Item::Stored(Storage::String)) => {
                    let attr =
                        Primitive::RereadUntyped.on([one.expr, Expr::Scalar(odsl_ir::Type::NONE)]);
                    write_attr(cx, owner, index, attr.present());
                }
                (Some(index), _) => write_attr(cx, owner, index, one.expr.present()),
                (None, _) => write_place(cx, owner, place, one, span)?,
            }
            Ok(())
        };
        match count {
            _ if count == Count::One || piece.is_sure => write(cx),
            // A slot gets its empty value if there is no text. A field is left as it is.
            _ if is_slot => write_place(cx, owner, place, value.clone(), span),
            _ => {
                let stmts = cx.block(write)?;
                cx.body.branch(is_there, stmts, Vec::new());
                Ok(())
            }
        }
    }

    fn list(
        &self,
        cx: &mut Lowering,
        piece: &Piece,
        items: &[(usize, Place)],
        body: &[Piece],
    ) -> Checked<()> {
        let (owner, span, first_slot) = (self.owner, piece.span, items[0].0);
        let mut first = self.printed(cx, |cx| start_items(cx, owner, items, span))?;
        if piece.is_sure {
            first = cx.body.keep("items", first);
            insist_in_replay(cx, first.expr.clone().has_items())?;
        }
        let lists = gather_items(cx, owner, items);
        let item = cx.body.local(&owner.slots[first_slot].name, first.ty.item().clone());
        let turn = |cx: &mut Lowering| {
            self.printed(cx, |cx| {
                cx.body.cache(Key::Slot(first_slot), item);
                Ok(())
            })?;
            self.sequence(cx, body)
        };
        let turn = cx.in_loop(|cx| cx.block(turn))?;
        cx.body.emit(Stmt::For(item, first.expr, turn));
        for (&(_, place), list) in items.iter().zip(lists) {
            write_place(cx, owner, place, list, span)?;
        }
        Ok(())
    }
}

/// Whether `value` starts with the token that its directive rules out, if that rules any out.
fn starts_otherwise(item: &Item, value: &Typed) -> Option<Expr> {
    let value = value.expr.clone();
    match item {
        Item::NonFunctionType => Some(Primitive::IsFunction.on([value])),
        Item::NonDictionaryAttr => {
            Some(Primitive::IsStored.on([value, Expr::Storage(Storage::Dictionary)]))
        }
        _ => None,
    }
}
