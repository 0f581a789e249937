//! Lowers a format to its printer.

use std::mem;

use super::place::{OP, empty_value, names_list};
use super::spacing::{Glued, Spacing};
use super::{Alternative, Count, Dictionary, Format, Item, Node, Piece, Place, Space};
use crate::check::body::Key;
use crate::check::field::as_list;
use crate::check::layout::Layout;
use crate::check::report::Checked;
use crate::check::scope::Meaning;
use crate::check::{Checker, Typed};
use crate::model::plan::{Expr, Stmt};
use crate::model::primitive::Primitive;
use crate::model::{DefinitionKind, FieldKind, Storage, Ty};
use crate::source::Span;
use crate::syntax::ast::MemberKind;

struct Printer<'s, 'a> {
    layout: &'s Layout<'a>,
    format: &'s Format<'a>,
    spacing: Spacing,
    /// Literal text that is yet to be written, so that neighbours go out together.
    text: String,
}

impl<'a> Checker<'a> {
    pub(super) fn lower_printer(
        &mut self,
        layout: &Layout<'a>,
        format: &Format<'a>,
    ) -> Checked<()> {
        let mut printer = Printer { layout, format, spacing: Spacing::START, text: String::new() };
        self.print_sequence(&mut printer, &format.pieces)
    }

    fn flush(&mut self, printer: &mut Printer) {
        if !printer.text.is_empty() {
            self.body.run(Primitive::Write.on([Expr::Str(mem::take(&mut printer.text))]));
        }
    }

    fn write(&mut self, printer: &mut Printer, action: Expr) {
        self.flush(printer);
        self.body.run(action);
    }

    fn space(
        &mut self,
        printer: &mut Printer,
        space: Result<bool, Glued>,
        span: Span,
    ) -> Checked<()> {
        let message = "without a space, this would run into the word before it";
        if space.map_err(|Glued| self.error("ambiguous-format", span, message.into()))? {
            printer.text.push(' ');
        }
        Ok(())
    }

    fn space_field(
        &mut self,
        printer: &mut Printer,
        starts_with_word: bool,
        span: Span,
    ) -> Checked<()> {
        let space = printer.spacing.field(starts_with_word);
        self.space(printer, space, span)
    }

    fn print_sequence(
        &mut self,
        printer: &mut Printer<'_, 'a>,
        pieces: &[Piece<'a>],
    ) -> Checked<()> {
        for piece in pieces {
            self.nested(piece.span, |this| this.print_piece(printer, piece))?;
        }
        self.flush(printer);
        self.advance_cursors(pieces);
        Ok(())
    }

    /// Moves on in each list but the first of a `for`, if the pieces have used its item.
    pub(super) fn advance_cursors(&mut self, pieces: &[Piece]) {
        for place in pieces.iter().flat_map(Piece::places) {
            if let Place::Slot(slot) = place
                && let Some(cursor) = self.body.cached(Key::Cursor(slot))
            {
                self.body.emit(Stmt::Assign(
                    cursor,
                    Primitive::Add.on([Expr::Local(cursor), Expr::Int(1)]),
                ));
            }
        }
    }

    fn print_piece(&mut self, printer: &mut Printer<'_, 'a>, piece: &Piece<'a>) -> Checked<()> {
        let (layout, span) = (printer.layout, piece.span);
        let read_as = |this: &mut Self, place, ty: &Ty| {
            let value = this.read_in(layout, place, None, span)?;
            this.coerce(value, ty, span)
        };
        let action = match &piece.node {
            Node::Literal(text) => {
                let space = printer.spacing.literal(text);
                self.space(printer, space, span)?;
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
                self.write(printer, Primitive::WriteNewline.on([]));
                return Ok(());
            }
            Node::Space(Space::Indent(levels)) => {
                self.body.run(Primitive::Indent.on([Expr::Int(*levels)]));
                return Ok(());
            }
            Node::Read { place, item, count } => {
                return self.print_read(printer, piece, *place, item, *count);
            }
            Node::Dictionary(kind) => {
                self.print_dictionary(printer, *kind);
                return Ok(());
            }
            Node::Location(place) => {
                let argument = read_as(self, *place, &Ty::Value)?;
                self.write(printer, Primitive::WriteLocation.on([argument]));
                return Ok(());
            }
            Node::Choice { alternatives, spacing_flows } => {
                return self.print_choice(printer, alternatives, *spacing_flows, span);
            }
            Node::Unordered { clauses, has_commas } => {
                return self.print_unordered(printer, clauses, *has_commas, span);
            }
            Node::List { items, separator, body } => {
                return self.print_list(printer, items, separator.as_deref(), body, span);
            }
            Node::Flag(_)
            | Node::Clear(_)
            | Node::Let(_)
            | Node::Set(..)
            | Node::SetDictionary(_)
            | Node::When(_)
            | Node::Require(..) => return Ok(()),
            Node::FunctionalType([inputs, results]) => {
                let inputs = as_list(self.read_in(layout, *inputs, None, span)?);
                Primitive::WriteFunctionType
                    .on([inputs, as_list(self.read_in(layout, *results, None, span)?)])
            }
            Node::Dimensions(places) => Primitive::WriteDimensions.on([match places.as_slice() {
                [list] => read_as(self, *list, &Ty::Int.list())?,
                _ => Expr::List(
                    Ty::Int,
                    places.iter().map(|&it| read_as(self, it, &Ty::Int)).collect::<Checked<_>>()?,
                ),
            }]),
            Node::Shape { sizes, element } => {
                let sizes =
                    Primitive::WriteShape.on([read_as(self, *sizes, &Ty::Int.list().optional())?]);
                let element = Primitive::WriteType.on([read_as(self, *element, &Ty::Type)?]);
                Expr::Block(vec![Stmt::Do(sizes), Stmt::Do(element)], Box::new(Expr::Unit))
            }
            Node::Untyped(place, _) => {
                Primitive::WriteUntyped.on([read_as(self, *place, &Ty::Attr)?])
            }
            Node::Region(place, arguments) => {
                let region = read_as(self, *place, &Ty::Region)?;
                let terminator = self.shows_terminator(layout, region.clone())?;
                Primitive::WriteRegion.on([region, Expr::Bool(arguments.is_none()), terminator])
            }
            Node::Extern { print, args, .. } => Expr::Extern(
                *print,
                args.iter()
                    .map(|(place, ty, _)| read_as(self, *place, ty))
                    .collect::<Checked<_>>()?,
            ),
        };
        self.space_field(
            printer,
            matches!(piece.node, Node::Dimensions(_) | Node::Shape { .. }),
            span,
        )?;
        self.write(printer, action);
        Ok(())
    }

    fn shows_terminator(&mut self, layout: &Layout<'a>, region: Expr) -> Checked<Expr> {
        let declared = layout.last(|member| {
            if let MemberKind::Terminator { shown, .. } = member { Some(shown) } else { None }
        });
        let Some((shown, scope)) = declared else { return Ok(Expr::Bool(true)) };
        let scope =
            &scope.with("it", Meaning::Local(self.body.serial, region.clone().of(Ty::Region)));
        let always = shown
            .as_ref()
            .map_or(Ok(Expr::Bool(false)), |it| self.lower_as(it, scope, &Ty::Bool))?;
        Ok(always.or(Primitive::ShowsTerminator.on([region])))
    }

    fn print_dictionary(&mut self, printer: &mut Printer, kind: Dictionary) {
        let primitive = match kind {
            Dictionary::Attrs => Primitive::WriteAttrDict,
            Dictionary::AttrsWithKeyword => Primitive::WriteKeywordAttrDict,
            Dictionary::AttrsWithBareEnums => Primitive::WriteBareAttrDict,
            Dictionary::Properties => Primitive::WritePropDict,
        };
        printer.spacing.dictionary();
        self.write(
            printer,
            primitive.on([OP, names_list(&elided_from(printer.layout, printer.format, kind))]),
        );
    }

    fn print_read(
        &mut self,
        printer: &mut Printer<'_, 'a>,
        piece: &Piece,
        place: Place,
        item: &Item,
        count: Count,
    ) -> Checked<()> {
        let (layout, span) = (printer.layout, piece.span);
        let is_optional = count == Count::Optional;
        let value = match (place, item) {
            (Place::Field(index), Item::Attr | Item::ClosedAttr(_) | Item::Stored(_)) => {
                stored_attr(layout, index, is_optional)
            }
            _ => self.read_in(layout, place, None, span)?,
        };
        let value =
            if is_optional && !piece.is_sure { self.body.keep("given", value) } else { value };
        let action = self.write_item(item, count, self.unwrapped(value.clone(), span))?;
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
            self.space_field(printer, !has_sigil, span)?;
        }
        if !is_optional || piece.is_sure {
            self.write(printer, action);
            return Ok(());
        }
        self.flush(printer);
        let stmts = self.block(|this| {
            if !keeps_space {
                this.space_field(printer, !has_sigil, span)?;
            }
            this.write(printer, action);
            Ok(())
        })?;
        self.body.branch(value.expr.into_presence(), stmts, Vec::new());
        Ok(())
    }

    fn write_item(
        &mut self,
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
                let attr =
                    if *ty.plain() == Ty::Attr { value } else { self.encode(storage, value)? };
                return Ok(Primitive::WriteStored.on([attr, Expr::Storage(storage.clone())]));
            }
        };
        Ok(primitive.on([value]))
    }

    /// A test for each alternative, which evaluates nothing before its turn.
    pub(super) fn guards(
        &mut self,
        layout: &Layout<'a>,
        format: &Format,
        alternatives: &[Alternative<'a>],
        span: Span,
    ) -> Checked<Vec<Expr>> {
        let guard = |it| self.lazy_test(|this| this.guard(layout, format, it, span));
        alternatives.iter().map(guard).collect()
    }

    /// Whether an alternative is the one to print: by its `when`s, else its anchors, else its `set`s.
    fn guard(
        &mut self,
        layout: &Layout<'a>,
        format: &Format,
        alternative: &Alternative<'a>,
        span: Span,
    ) -> Checked<Expr> {
        let has_when = alternative.pieces.iter().any(|piece| matches!(piece.node, Node::When(_)));
        if !has_when && !alternative.anchors.is_empty() {
            let mut any = Expr::Bool(false);
            for &anchor in &alternative.anchors {
                any = any.or(self.is_present(layout, format, anchor, span)?);
            }
            return Ok(any);
        }
        let mut all = Expr::Bool(true);
        for piece in &alternative.pieces {
            all = all.and(self.lazy_test(|this| match &piece.node {
                Node::When(condition) => this.lower_as(condition.expr, &condition.scope, &Ty::Bool),
                Node::Set(place, value) if !has_when => {
                    let held = this.read_in(layout, *place, None, piece.span)?;
                    let given = this.lower(value.expr, &value.scope, Some(&held.ty))?;
                    match given.ty {
                        Ty::Body => Ok(Primitive::Holds.on([held.expr, given.expr])),
                        _ => this.test_equal((held, piece.span), (given, value.expr.span)),
                    }
                }
                _ => Ok(Expr::Bool(true)),
            })?);
        }
        Ok(all)
    }

    fn print_choice(
        &mut self,
        printer: &mut Printer<'_, 'a>,
        alternatives: &[Alternative<'a>],
        spacing_flows: bool,
        span: Span,
    ) -> Checked<()> {
        let guarded = &alternatives[..alternatives.len() - 1];
        let guards = self.guards(printer.layout, printer.format, guarded, span)?;
        self.flush(printer);
        let (before, mut after) = (printer.spacing, None);
        let mut blocks = Vec::new();
        for alternative in alternatives {
            if !spacing_flows {
                printer.spacing = before;
            }
            blocks.push(self.block(|this| this.print_sequence(printer, &alternative.pieces))?);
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
        self.body.choose(guards, blocks);
        Ok(())
    }

    fn print_unordered(
        &mut self,
        printer: &mut Printer<'_, 'a>,
        clauses: &[Alternative<'a>],
        has_commas: bool,
        span: Span,
    ) -> Checked<()> {
        let separator = if has_commas { Some(self.start_separated(printer, span)?) } else { None };
        self.flush(printer);
        for clause in clauses {
            let guard = self.guard(printer.layout, printer.format, clause, span)?;
            let stmts = self.block(|this| {
                if let Some(separator) = separator {
                    this.write_separator(printer, separator, ",");
                }
                this.print_sequence(printer, &clause.pieces)
            })?;
            self.body.branch(guard, stmts, Vec::new());
        }
        Ok(())
    }

    /// Starts items with separators, and gives the local that holds the next one.
    fn start_separated(
        &mut self,
        printer: &mut Printer,
        span: Span,
    ) -> Checked<crate::model::plan::LocalId> {
        self.space_field(printer, false, span)?;
        Ok(self.body.bind("separator", Expr::text("").of(Ty::Str)))
    }

    fn write_separator(
        &mut self,
        printer: &mut Printer,
        local: crate::model::plan::LocalId,
        text: &str,
    ) {
        self.body.run(Primitive::Write.on([Expr::Local(local)]));
        let before = if text == "," { "" } else { " " };
        self.body.emit(Stmt::Assign(local, Expr::text(format!("{before}{text} "))));
        printer.spacing = Spacing::TIGHT;
    }

    /// Gives the list that a `for` runs over, and sets a cursor at the start of each other one.
    pub(super) fn start_items(
        &mut self,
        layout: &Layout<'a>,
        items: &[(usize, Place)],
        span: Span,
    ) -> Checked<Typed> {
        let mut lists = Vec::new();
        for &(_, place) in items {
            let Typed { expr, ty } = self.read_in(layout, place, None, span)?;
            lists.push(match (empty_value(ty.item()), &ty) {
                (Some(empty), Ty::Optional(list)) => {
                    Expr::OrElse(Box::new(expr), Box::new(empty)).of((**list).clone())
                }
                _ => expr.of(ty),
            });
        }
        let first = lists.remove(0);
        for (&(slot, _), list) in items[1..].iter().zip(lists) {
            let name = self.slots[slot].name.clone();
            let list = match list.expr {
                Expr::Local(local) => local,
                _ => self.body.bind(&format!("{name}_list"), list),
            };
            let cursor = self.body.bind(&format!("next_{name}"), Expr::Int(0).of(Ty::Int));
            self.body.cache(Key::Items(slot), list);
            self.body.cache(Key::Cursor(slot), cursor);
        }
        Ok(first)
    }

    fn print_list(
        &mut self,
        printer: &mut Printer<'_, 'a>,
        items: &[(usize, Place)],
        separator: Option<&str>,
        body: &[Piece<'a>],
        span: Span,
    ) -> Checked<()> {
        let first = self.start_items(printer.layout, items, span)?;
        let separator =
            separator.map(|text| Ok((self.start_separated(printer, span)?, text))).transpose()?;
        self.flush(printer);
        let item = self.body.local(&self.slots[items[0].0].name, first.ty.item().clone());
        let turn = |this: &mut Self| {
            this.body.cache(Key::Slot(items[0].0), item);
            if let Some((local, text)) = separator {
                this.write_separator(printer, local, text);
            }
            this.print_sequence(printer, body)
        };
        let stmts = self.in_loop(|this| this.block(turn))?;
        self.body.emit(Stmt::For(item, first.expr, stmts));
        Ok(())
    }
}

/// The names that a dictionary leaves out.
pub(super) fn elided_from(layout: &Layout, format: &Format, kind: Dictionary) -> Vec<String> {
    let mut elided = format.hidden.clone();
    if kind != Dictionary::Properties && format.dictionaries.contains(&Dictionary::Properties) {
        let fields = layout.indices(FieldKind::Attr).filter(|index| !format.spelt.contains(index));
        elided.extend(fields.map(|index| layout.fields[index].model.name.clone()));
    }
    elided
}

/// The attribute in a field's slot, as it is stored.
pub(super) fn stored_attr(layout: &Layout, index: usize, is_optional: bool) -> Typed {
    let slot = Expr::field(&layout.fields[index].model);
    match (layout.kind, is_optional) {
        (DefinitionKind::Op, false) => Primitive::Attr.on([OP, slot]).of(Ty::Attr),
        (DefinitionKind::Op, true) => {
            Primitive::OptionalAttr.on([OP, slot]).of(Ty::Attr.optional())
        }
        (_, false) => Primitive::Param.on([slot]).of(Ty::Attr),
        (_, true) => Primitive::OptionalParam.on([slot]).of(Ty::Attr.optional()),
    }
}
