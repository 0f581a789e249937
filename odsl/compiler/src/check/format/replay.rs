//! Lowers a format to its replay: the parser, fed by the printer and not by text.
//!
//! It makes the printer's choices on a finished op, and gives a draft each value that the printer
//! would write. All else that fills in the draft is the parser's own. The runtime uses the custom
//! form only if the draft then equals the op, so `let`, `set` and the rest need not be trusted.

use super::place::{OP, names_list};
use super::print::{elided_from, stored_attr};
use super::{Alternative, Count, Dictionary, Format, Item, Node, Piece, Place};
use crate::check::body::{Key, Subject};
use crate::check::field::as_list;
use crate::check::layout::Layout;
use crate::check::origin::Hook;
use crate::check::report::Checked;
use crate::check::{Checker, Typed};
use crate::model::plan::{Expr, Role, Stmt};
use crate::model::primitive::Primitive;
use crate::model::{FunctionId, Storage, Ty};
use crate::source::Span;
use crate::syntax::ast::MemberKind;

/// One replay while it is lowered. The checker stands on the parser's side, except in `printed`.
struct Replay<'r, 'a> {
    layout: &'r Layout<'a>,
    format: &'r Format<'a>,
}

pub(super) fn lower<'a>(
    checker: &mut Checker<'a>,
    layout: &Layout<'a>,
    format: &Format<'a>,
) -> Option<FunctionId> {
    let replay = Replay { layout, format };
    // It is no larger than the parser and the printer, which the author has paid for.
    let (code, _) = checker.metered(|checker| {
        checker.final_code(Role::Draft, Subject::Finished(layout.id), |checker| {
            for (member, scope) in &layout.members {
                if let MemberKind::Generic(condition) = &member.kind {
                    let is_unfit = checker.lower_as(condition, scope, &Ty::Bool)?;
                    checker.insist_in_replay(is_unfit.negated())?;
                }
            }
            let body = &mut checker.body;
            (body.subject, body.is_parser, body.is_replay) = (Subject::Parsed, true, true);
            replay.sequence(checker, &format.pieces)?;
            checker.complete_parsed(layout)?;
            Ok(Expr::Unit.of(Ty::Unit))
        })
    });
    Some(checker.intern_hook(layout, Hook::Replay, code.ok()?))
}

impl<'a> Replay<'_, 'a> {
    /// Lowers something as the printer sees it.
    fn printed<T>(
        &self,
        checker: &mut Checker<'a>,
        lower: impl FnOnce(&mut Checker<'a>) -> Checked<T>,
    ) -> Checked<T> {
        (checker.body.subject, checker.body.is_parser) = (Subject::Finished(self.layout.id), false);
        let lowered = lower(checker);
        (checker.body.subject, checker.body.is_parser) = (Subject::Parsed, true);
        lowered
    }

    fn printed_as(
        &self,
        checker: &mut Checker<'a>,
        place: Place,
        ty: &Ty,
        span: Span,
    ) -> Checked<Typed> {
        self.printed(checker, |checker| {
            let value = checker.read_in(self.layout, place, None, span)?;
            let value = checker.coerce(value, ty, span)?.of(ty.clone());
            Ok(checker.body.keep("printed", value))
        })
    }

    fn sequence(&self, checker: &mut Checker<'a>, pieces: &[Piece<'a>]) -> Checked<()> {
        for piece in pieces {
            checker.nested(piece.span, |checker| self.piece(checker, piece))?;
        }
        self.printed(checker, |checker| {
            checker.advance_cursors(pieces);
            Ok(())
        })
    }

    fn piece(&self, checker: &mut Checker<'a>, piece: &Piece<'a>) -> Checked<()> {
        let (layout, span) = (self.layout, piece.span);
        let fill = |checker: &mut Checker<'a>, pieces: &[Piece<'a>]| self.sequence(checker, pieces);
        match &piece.node {
            Node::Literal(_) | Node::Location(_) => {}
            Node::Read { place, item, count } => self.read(checker, piece, *place, item, *count)?,
            Node::FunctionalType(places) => {
                for &place in places {
                    let types =
                        self.printed(checker, |it| it.read_in(layout, place, None, span))?;
                    checker.write_type_list(layout, place, as_list(types), span)?;
                }
            }
            Node::Dictionary(kind) => {
                let elided = names_list(&elided_from(layout, self.format, *kind));
                if piece.is_sure {
                    checker.insist_in_replay(Primitive::HasAttrDict.on([OP, elided.clone()]))?;
                }
                let primitive = match kind {
                    Dictionary::Properties => Primitive::RereadPropDict,
                    _ => Primitive::RereadAttrDict,
                };
                checker.body.run(primitive.on([OP, elided]));
            }
            Node::Dimensions(places) => self.dimensions(checker, places, span)?,
            Node::Shape { sizes, element } => {
                let shape =
                    self.printed_as(checker, *sizes, &checker.place_ty(layout, *sizes), span)?;
                let listed = match shape.ty {
                    Ty::Optional(_) => Primitive::Flatten.on([as_list(shape.clone())]),
                    _ => shape.expr.clone(),
                };
                checker.body.run(Primitive::RereadSizes.on([listed]));
                checker.write_place(layout, *sizes, shape, span)?;
                self.copy(checker, *element, &Ty::Type, span)?;
            }
            Node::Untyped(place, ty) => {
                let attr = self.printed_as(checker, *place, &Ty::Attr, span)?;
                let ty = checker.lower_as(ty.expr, &ty.scope, &Ty::Type)?;
                let attr = Primitive::RereadUntyped.on([attr.expr, ty]);
                checker.write_place(layout, *place, attr.of(Ty::Attr), span)?;
            }
            Node::Region(place, arguments) => {
                let region = self.printed_as(checker, *place, &Ty::Region, span)?.expr;
                if arguments.is_some() {
                    let [names, types] = checker.region_arguments(arguments)?;
                    checker.body.run(Primitive::RereadArguments.on([region.clone(), names, types]));
                }
                checker.write_region(layout, *place, Primitive::RereadRegion.on([region]), span)?;
            }
            Node::Choice { alternatives, .. } => {
                let guards = self.guards(checker, &alternatives[..alternatives.len() - 1], span)?;
                let blocks = checker.parse_branches(layout, alternatives, false, fill)?;
                checker.body.choose(guards, blocks);
            }
            Node::Unordered { clauses, .. } => {
                let guards = self.guards(checker, clauses, span)?;
                let blocks = checker.parse_branches(layout, clauses, true, fill)?;
                for (guard, block) in guards.into_iter().zip(blocks) {
                    checker.body.branch(guard, block, Vec::new());
                }
                checker.learn_required(layout, clauses);
            }
            Node::List { items, body, .. } => self.list(checker, piece, items, body)?,
            // The rehearsal tries them.
            Node::Extern { args, .. } => {
                for (place, ty, _) in args.iter().filter(|arg| !arg.2) {
                    self.copy(checker, *place, ty, span)?;
                }
            }
            _ => checker.parse_textless(layout, piece)?,
        }
        Ok(())
    }

    fn guards(
        &self,
        checker: &mut Checker<'a>,
        groups: &[Alternative<'a>],
        span: Span,
    ) -> Checked<Vec<Expr>> {
        self.printed(checker, |checker| checker.guards(self.layout, self.format, groups, span))
    }

    fn copy(&self, checker: &mut Checker<'a>, place: Place, ty: &Ty, span: Span) -> Checked<()> {
        let value = self.printed_as(checker, place, ty, span)?;
        checker.write_place(self.layout, place, value, span)
    }

    fn dimensions(&self, checker: &mut Checker<'a>, places: &[Place], span: Span) -> Checked<()> {
        let ty = if places.len() == 1 { Ty::Int.list() } else { Ty::Int };
        for &place in places {
            let sizes = self.printed_as(checker, place, &ty, span)?;
            checker.body.run(Primitive::RereadSizes.on([as_list(sizes.clone())]));
            checker.write_place(self.layout, place, sizes, span)?;
        }
        Ok(())
    }

    fn read(
        &self,
        checker: &mut Checker<'a>,
        piece: &Piece,
        place: Place,
        item: &Item,
        count: Count,
    ) -> Checked<()> {
        let (layout, span) = (self.layout, piece.span);
        let stored = match (place, item) {
            (Place::Field(index), Item::Attr | Item::ClosedAttr(_) | Item::Stored(_)) => {
                Some(index)
            }
            _ => None,
        };
        let mut value = match stored {
            Some(index) => stored_attr(layout, index, count == Count::Optional),
            None => self.printed(checker, |checker| checker.read_in(layout, place, None, span))?,
        };
        let is_checked = matches!(item, Item::NonFunctionType | Item::NonDictionaryAttr);
        if count != Count::One || is_checked {
            value = checker.body.keep("printed", value);
        }
        let is_there = match count {
            Count::One => Expr::Bool(true),
            Count::Optional => value.expr.clone().into_presence(),
            Count::Many => value.expr.clone().has_items(),
        };
        if piece.is_sure && count == Count::Many {
            checker.insist_in_replay(is_there.clone())?;
        }
        let is_slot = matches!(place, Place::Slot(_));
        let write = |checker: &mut Checker<'a>| {
            let one = checker.unwrapped(value.clone(), span);
            if let Some(test) = starts_otherwise(item, &one) {
                checker.insist_in_replay(test.negated())?;
            }
            match (stored, item) {
                (Some(index), Item::Stored(Storage::String)) => {
                    let attr =
                        Primitive::RereadUntyped.on([one.expr, Expr::Scalar(odsl_ir::Type::NONE)]);
                    checker.write_attr(layout, index, attr.present());
                }
                (Some(index), _) => checker.write_attr(layout, index, one.expr.present()),
                (None, _) => checker.write_place(layout, place, one, span)?,
            }
            Ok(())
        };
        match count {
            _ if count == Count::One || piece.is_sure => write(checker),
            // A slot gets its empty value if there is no text. A field is left as it is.
            _ if is_slot => checker.write_place(layout, place, value.clone(), span),
            _ => {
                let stmts = checker.block(write)?;
                checker.body.branch(is_there, stmts, Vec::new());
                Ok(())
            }
        }
    }

    fn list(
        &self,
        checker: &mut Checker<'a>,
        piece: &Piece<'a>,
        items: &[(usize, Place)],
        body: &[Piece<'a>],
    ) -> Checked<()> {
        let (layout, span, first_slot) = (self.layout, piece.span, items[0].0);
        let mut first =
            self.printed(checker, |checker| checker.start_items(layout, items, span))?;
        if piece.is_sure {
            first = checker.body.keep("items", first);
            checker.insist_in_replay(first.expr.clone().has_items())?;
        }
        let lists = checker.gather_items(layout, items);
        let item = checker.body.local(&checker.slots[first_slot].name, first.ty.item().clone());
        let turn = |checker: &mut Checker<'a>| {
            self.printed(checker, |checker| {
                checker.body.cache(Key::Slot(first_slot), item);
                Ok(())
            })?;
            self.sequence(checker, body)
        };
        let turn = checker.in_loop(|checker| checker.block(turn))?;
        checker.body.emit(Stmt::For(item, first.expr, turn));
        for (&(_, place), list) in items.iter().zip(lists) {
            checker.write_place(layout, place, list, span)?;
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
