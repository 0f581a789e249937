//! Lowers a format to its parser, and checks that nothing is left unread.

use super::ambiguity::Decisions;
use super::place::{empty_value, targets};
use super::{Alternative, Count, Dictionary, Format, Item, Node, Piece, Place, Target, all_places};
use crate::check::body::Key;
use crate::check::layout::Layout;
use crate::check::report::{Checked, Stop};
use crate::check::scope::Closure;
use crate::check::verify::field_noun;
use crate::check::{Checker, Typed};
use crate::diagnostic::Diagnostic;
use crate::model::plan::{Expr, Stmt};
use crate::model::primitive::Primitive;
use crate::model::{Arity, DefinitionKind, FieldKind, Storage, Ty};
use crate::source::Span;

/// What a parser is lowered from.
#[derive(Clone, Copy)]
struct Source<'s, 'a> {
    layout: &'s Layout<'a>,
    decisions: &'s Decisions,
}

impl<'a> Checker<'a> {
    /// Says whether the verifier makes sure of every type that the parser infers.
    pub(super) fn lower_parser(
        &mut self,
        layout: &Layout<'a>,
        format: &Format<'a>,
        decisions: &Decisions,
    ) -> Checked<bool> {
        self.parse_sequence(Source { layout, decisions }, &format.pieces)?;
        let mut result = Ok(self.complete_parsed(layout)?);
        for index in 0..layout.fields.len() {
            if let Err(stop) = self.check_covered(layout, format, index) {
                result = Err(stop);
            }
        }
        result
    }

    /// Fills in what the text leaves out, and says whether all the inferred types are exact.
    pub(super) fn complete_parsed(&mut self, layout: &Layout<'a>) -> Checked<bool> {
        let mut is_exact = true;
        if layout.kind == DefinitionKind::Op {
            self.infer_types(layout, |this, index, inferred| {
                is_exact &= inferred.is_exact;
                this.complete_types(layout, index, inferred)
            })?;
        }
        let is_read = |index: &usize| self.body.possible.contains(&Target::Field(*index));
        let (read, unread): (Vec<_>, Vec<_>) = layout.default_bodies().partition(is_read);
        if read.is_empty() && self.model[layout.id].hooks.bodies.is_some() {
            self.body.run(Primitive::AddDefaultBodies.on([]));
            unread.into_iter().for_each(|index| self.body.learn(Target::Field(index)));
        } else {
            unread.into_iter().try_for_each(|index| self.write_default_body(layout, index))?;
        }
        Ok(is_exact)
    }

    fn check_covered(&mut self, layout: &Layout, format: &Format, index: usize) -> Checked<()> {
        let field = &layout.fields[index].model;
        let (target, name) = (Target::Field(index), &field.name);
        let is_mentioned = self.body.possible.contains(&target);
        let is_covered = match field.kind {
            FieldKind::Result => true,
            FieldKind::Attr if layout.kind == DefinitionKind::Op && !is_mentioned => {
                !format.dictionaries.is_empty() || self.can_be_absent(layout, Place::Field(index))
            }
            _ if self.can_be_absent(layout, Place::Field(index)) => is_mentioned,
            _ => self.body.certain.contains(&target),
        };
        let has_types = !matches!(field.kind, FieldKind::Operand | FieldKind::Result)
            || self.body.certain.contains(&Target::Types(index));
        let noun = field_noun(field.kind, layout.kind);
        let (message, help) = match (is_covered, has_types) {
            (true, true) => return Ok(()),
            (false, _) if is_mentioned => (
                format!("the format does not always give the {noun} `{name}`"),
                "move it out of its group, or `set` it in the others".to_owned(),
            ),
            (false, _) => {
                (format!("the format leaves out the {noun} `{name}`"), format!("add `${name}`"))
            }
            (_, false) => (
                format!("the format neither prints nor infers the type of `{name}`"),
                format!("add `type(${name})`"),
            ),
        };
        let diagnostic = Diagnostic::error("incomplete-format", format.span, message);
        Err(self.report(diagnostic.label(field.span, "declared here").help(help)))
    }

    fn parse_sequence(&mut self, source: Source<'_, 'a>, pieces: &[Piece<'a>]) -> Checked<()> {
        for piece in pieces {
            let is_text = !matches!(piece.node, Node::Set(..) | Node::Clear(_));
            let mut written =
                piece.places().into_iter().flat_map(|place| targets(source.layout, place));
            if is_text && written.any(|target| self.body.possible.contains(&target)) {
                return Err(self.error(
                    "bad-format",
                    piece.span,
                    "the format has this already".into(),
                ));
            }
            self.nested(piece.span, |this| this.parse_piece(source, piece))?;
        }
        Ok(())
    }

    fn parse_piece(&mut self, source: Source<'_, 'a>, piece: &Piece<'a>) -> Checked<()> {
        let (layout, span) = (source.layout, piece.span);
        match &piece.node {
            Node::Literal(text) => self.body.run(Primitive::Expect.on([Expr::text(text)])),
            Node::Read { place, item, count } => {
                let read = |this: &mut Self| this.parse_read(layout, *place, item, *count, span);
                if *count == Count::One || piece.is_sure {
                    return read(self);
                }
                // A slot must get a value either way, and one that outlives the branch.
                if let (Place::Slot(_), Some(empty)) =
                    (place, empty_value(&self.parsed_ty(layout, *place)))
                {
                    let ty = self.parsed_ty(layout, *place);
                    let value = self.read_item(item, *count)?;
                    let value = self.coerce(value, &ty, span)?;
                    let value = source.test(piece, false).choose(value, empty);
                    return self.write_place(layout, *place, value.of(ty), span);
                }
                let stmts = self.block(read)?;
                self.body.branch(source.test(piece, false), stmts, Vec::new());
            }
            Node::FunctionalType([inputs, results]) => {
                let ty = Expr::Local(
                    self.body.bind("function", Primitive::ReadFunctionType.on([]).of(Ty::Type)),
                );
                self.write_type_list(layout, *inputs, Primitive::Inputs.on([ty.clone()]), span)?;
                self.write_type_list(layout, *results, Primitive::Outputs.on([ty]), span)?;
            }
            Node::Dictionary(kind) => self.body.run(match kind {
                Dictionary::Attrs => Primitive::ReadAttrDict.on([]),
                Dictionary::AttrsWithKeyword => Primitive::ReadKeywordAttrDict.on([]),
                Dictionary::AttrsWithBareEnums => Primitive::ReadBareAttrDict.on([]),
                Dictionary::Properties => Primitive::ReadPropDict.on([]),
            }),
            Node::Dimensions(places) => self.parse_dimensions(layout, places, span)?,
            Node::Shape { sizes, element } => {
                let mut shape = Primitive::ReadShape.on([]).of(Ty::Int.list().optional());
                if !matches!(self.place_ty(layout, *sizes), Ty::Optional(_)) {
                    shape = shape.expr.required("the rank").of(Ty::Int.list());
                }
                self.write_place(layout, *sizes, shape, span)?;
                self.write_place(layout, *element, Primitive::ReadType.on([]).of(Ty::Type), span)?;
            }
            Node::Untyped(place, ty) => {
                let ty = self.lower_as(ty.expr, &ty.scope, &Ty::Type)?;
                self.write_place(
                    layout,
                    *place,
                    Primitive::ReadUntyped.on([ty]).of(Ty::Attr),
                    span,
                )?;
            }
            Node::Location(place) => {
                let name = self.read_in(layout, *place, Some(&Ty::Operand), span)?;
                let name = self.coerce(name, &Ty::Operand, span)?;
                self.body.run(Primitive::ReadLocation.on([name]));
            }
            Node::Region(place, arguments) => {
                let region = Primitive::ReadRegion.on(self.region_arguments(arguments)?);
                self.write_region(layout, *place, region, span)?;
            }
            Node::Choice { alternatives, .. } => self.parse_choice(source, piece, alternatives)?,
            Node::Unordered { clauses, has_commas } => {
                self.parse_unordered(source, piece, clauses, *has_commas)?
            }
            Node::List { items, separator, body } => {
                self.parse_list(source, piece, items, separator.as_deref(), body)?
            }
            Node::Extern { parse, args, .. } => {
                let mut given = Vec::new();
                for (place, ty, _) in args.iter().filter(|arg| arg.2) {
                    let value = self.read_in(layout, *place, Some(ty), span)?;
                    given.push(self.coerce(value, ty, span)?);
                }
                let result = self.model[*parse].signature.result.clone();
                let read =
                    Expr::Local(self.body.bind("read", Expr::Extern(*parse, given).of(result)));
                for (position, (place, ty, _)) in args.iter().filter(|arg| !arg.2).enumerate() {
                    self.write_place(
                        layout,
                        *place,
                        read.clone().project(position).of(ty.clone()),
                        span,
                    )?;
                }
            }
            _ => self.parse_textless(layout, piece)?,
        }
        Ok(())
    }

    /// What the parser does for a piece that takes no text.
    pub(super) fn parse_textless(&mut self, layout: &Layout<'a>, piece: &Piece<'a>) -> Checked<()> {
        let span = piece.span;
        match &piece.node {
            Node::Flag(place) => {
                self.write_place(layout, *place, Expr::Bool(true).of(Ty::Bool), span)?
            }
            Node::Clear(place) => {
                let ty = self.parsed_ty(layout, *place);
                let empty = empty_value(&ty).expect("only such places are cleared");
                self.write_place(layout, *place, empty.of(ty), span)?;
            }
            Node::Let(slot) => self.declare_slot(layout, *slot),
            Node::Set(place, value) => {
                let hint = self.parsed_ty(layout, *place);
                let lowered = self.lower(value.expr, &value.scope, Some(&hint))?;
                self.write_place(layout, *place, lowered, value.expr.span)?;
            }
            Node::SetDictionary(value) => {
                let dictionary = self.lower_as(value.expr, &value.scope, &Ty::Attr)?;
                self.body.run(Primitive::AddAttrs.on([dictionary]));
            }
            Node::Require(rule, scope) => self.lower_require(rule, scope)?,
            _ => {}
        }
        Ok(())
    }

    /// The names and the types of a region's entry arguments, as far as they stand outside it.
    pub(super) fn region_arguments(
        &mut self,
        given: &Option<[Closure<'a>; 2]>,
    ) -> Checked<[Expr; 2]> {
        let Some([names, types]) = given else {
            return Ok([Ty::Operand, Ty::Type].map(|item| Expr::List(item, Vec::new())));
        };
        let names = self.lower_as(names.expr, &names.scope, &Ty::Operand.list())?;
        Ok([names, self.lower_as(types.expr, &types.scope, &Ty::Type.list())?])
    }

    pub(super) fn write_region(
        &mut self,
        layout: &Layout,
        place: Place,
        region: Expr,
        span: Span,
    ) -> Checked<()> {
        // The draft cannot be lent to the reader while it is being written to.
        let region = self.body.bind("region", region.of(Ty::Region));
        self.write_place(layout, place, self.body.read(region), span)?;
        if let Place::Field(index) = place {
            self.body.cache(Key::Field(index), region);
        }
        Ok(())
    }

    fn parse_read(
        &mut self,
        layout: &Layout,
        place: Place,
        item: &Item,
        count: Count,
        span: Span,
    ) -> Checked<()> {
        if let (Place::Field(index), Some(attr)) = (place, read_attr(item)) {
            self.write_attr(layout, index, attr.present());
            return Ok(());
        }
        let value = self.read_item(item, count)?;
        self.write_place(layout, place, value, span)
    }

    fn read_item(&mut self, item: &Item, count: Count) -> Checked<Typed> {
        let (primitive, ty) = match (item, count) {
            (Item::Value, Count::Many) => (Primitive::ReadOperands, Ty::Operand.list()),
            (_, Count::Many) => (Primitive::ReadTypes, Ty::Type.list()),
            (Item::Value, _) => (Primitive::ReadOperand, Ty::Operand),
            (Item::Block, _) => (Primitive::ReadSuccessor, Ty::Block),
            (Item::Type | Item::NonFunctionType, _) => (Primitive::ReadType, Ty::Type),
            (Item::Attr | Item::NonDictionaryAttr | Item::ClosedAttr(_), _) => {
                (Primitive::ReadAttr, Ty::Attr)
            }
            (Item::Int, _) => (Primitive::ReadInt, Ty::Int),
            (Item::Float, _) => (Primitive::ReadFloat, Ty::Float),
            (Item::Bool, _) => (Primitive::ReadBool, Ty::Bool),
            (Item::Str, _) => (Primitive::ReadString, Ty::Str),
            (Item::Keyword, _) => (Primitive::ReadKeyword, Ty::Str),
            (Item::Symbol, _) => (Primitive::ReadSymbol, Ty::Str),
            (Item::Map, _) => (Primitive::ReadMap, Ty::Map),
            (Item::Case(id), _) => {
                return Ok(Primitive::ReadCase.on([Expr::Enum(*id)]).of(Ty::Enum(*id)));
            }
            (Item::ShortType(id), _) => {
                return Ok(Primitive::ReadShortType
                    .on([Expr::text(&self.model[*id].full_name)])
                    .of(self.ty_of(*id)));
            }
            (Item::ArgumentAttrs, _) => {
                return self.read_item(&Item::Stored(Storage::Dictionary), count);
            }
            (Item::Stored(storage), _) => {
                return self
                    .decode(storage, Primitive::ReadStored.on([Expr::Storage(storage.clone())]));
            }
        };
        Ok(primitive.on([]).of(ty))
    }

    fn parse_dimensions(&mut self, layout: &Layout, places: &[Place], span: Span) -> Checked<()> {
        let sizes = Primitive::ReadDimensions.on([]).of(Ty::Int.list());
        if let [list] = places {
            return self.write_place(layout, *list, sizes, span);
        }
        let sizes = Expr::Local(self.body.bind("sizes", sizes));
        let count = Primitive::Len.on([sizes.clone()]);
        let message = Expr::text(format!("expected {} sizes, found ", places.len()));
        self.insist(count.clone().equals(Expr::index(places.len())), |_| {
            Ok((Expr::joined([message, count]), None))
        })?;
        for (position, &place) in places.iter().enumerate() {
            let size =
                Primitive::Item.on([sizes.clone(), Expr::index(position), Expr::text("sizes")]);
            self.write_place(layout, place, size.of(Ty::Int), span)?;
        }
        Ok(())
    }

    /// The statements of each branch. Afterwards only what all of them fill in is certain.
    pub(super) fn parse_branches(
        &mut self,
        layout: &Layout,
        branches: &[Alternative<'a>],
        can_skip: bool,
        fill: impl Fn(&mut Self, &[Piece<'a>]) -> Checked<()>,
    ) -> Checked<Vec<Vec<Stmt>>> {
        let before = (self.body.certain.clone(), self.body.possible.clone());
        let (mut certain, mut possible) = (can_skip.then(|| before.0.clone()), before.1.clone());
        let mut blocks = Vec::new();
        for branch in branches {
            (self.body.certain, self.body.possible) = before.clone();
            blocks.push(self.block(|this| fill(this, &branch.pieces))?);
            certain = Some(
                certain.map_or_else(|| self.body.certain.clone(), |it| &it & &self.body.certain),
            );
            possible.append(&mut self.body.possible);
        }
        let mut certain = certain.unwrap_or(before.0);
        // A group that the text leaves out is empty, which is knowledge too.
        certain.extend(possible.iter().filter(|target| match target {
            Target::Field(index) | Target::Types(index) => {
                layout.fields[*index].model.arity != Arity::Single
            }
            Target::Slot(_) => false,
        }));
        (self.body.certain, self.body.possible) = (certain, possible);
        Ok(blocks)
    }

    fn parse_choice(
        &mut self,
        source: Source<'_, 'a>,
        piece: &Piece<'a>,
        alternatives: &[Alternative<'a>],
    ) -> Checked<()> {
        self.charge_chain(piece.span, alternatives.len())?;
        let decision = &source.decisions.by_choice[&(piece.id, false)];
        let mut blocks =
            self.parse_branches(source.layout, alternatives, false, |this, pieces| {
                this.parse_sequence(source, pieces)
            })?;
        let mut tests = decision.tests.clone();
        let is_empty = |it: &Alternative| {
            !it.pieces.iter().any(|piece| matches!(piece.node, Node::Literal(_)))
        };
        let rest = match &decision.last {
            Some((test, expected))
                if alternatives.len() > 1 && !alternatives.iter().any(is_empty) =>
            {
                tests.push(test.clone());
                vec![Stmt::Do(Primitive::Unexpected.on([Expr::text(expected)]))]
            }
            _ => blocks.pop().unwrap_or_default(),
        };
        let chain = chain(tests, blocks, rest);
        self.body.branch(Expr::Bool(true), chain, Vec::new());
        Ok(())
    }

    fn parse_unordered(
        &mut self,
        source: Source<'_, 'a>,
        piece: &Piece<'a>,
        clauses: &[Alternative<'a>],
        has_commas: bool,
    ) -> Checked<()> {
        self.charge_chain(piece.span, clauses.len())?;
        let key = |clause: &Alternative| match &clause.pieces[0].node {
            Node::Literal(text) => text.clone(),
            _ => unreachable!("a clause starts with a literal"),
        };
        let mut blocks = self.parse_branches(source.layout, clauses, true, |this, pieces| {
            this.parse_sequence(source, pieces)
        })?;
        let mut flags = Vec::new();
        for (clause, block) in clauses.iter().zip(&mut blocks) {
            let seen =
                self.body.bind(&format!("has_{}", key(clause)), Expr::Bool(false).of(Ty::Bool));
            let twice =
                vec![Stmt::Fail(Expr::text(format!("`{}` is given twice", key(clause))), None)];
            block.splice(
                1..1,
                [
                    Stmt::If(Expr::Local(seen), twice, Vec::new()),
                    Stmt::Assign(seen, Expr::Bool(true)),
                ],
            );
            flags.push(seen);
        }
        let mut turn = chain(
            source.decisions.by_choice[&(piece.id, false)].tests.clone(),
            blocks,
            vec![Stmt::Break],
        );
        if has_commas {
            turn.extend(go_on(source.test(piece, true), Some(",")));
        }
        self.body.emit(Stmt::Loop(turn));
        for (clause, seen) in
            clauses.iter().zip(flags).filter(|(clause, _)| clause.anchors.is_empty())
        {
            self.insist(Expr::Local(seen), |_| {
                Ok((Expr::text(format!("`{}` is missing", key(clause))), None))
            })?;
        }
        self.learn_required(source.layout, clauses);
        Ok(())
    }

    /// Notes that the clauses with no anchor were all there.
    pub(super) fn learn_required(&mut self, layout: &Layout, clauses: &[Alternative]) {
        let required = clauses.iter().filter(|clause| clause.anchors.is_empty());
        let places = required.flat_map(|clause| all_places(&clause.pieces));
        self.body.certain.extend(places.flat_map(|place| targets(layout, place)));
    }

    /// Starts a list for each item's slot to add to, and gives what they will have gathered.
    pub(super) fn gather_items(&mut self, layout: &Layout, items: &[(usize, Place)]) -> Vec<Typed> {
        let gather = |&(slot, _): &(usize, Place)| {
            let ty = self.parsed_ty(layout, Place::Slot(slot)).list();
            let list = self.body.local(&format!("{}_list", self.slots[slot].name), ty.clone());
            self.body.emit(Stmt::Gather(list));
            self.body.cache(Key::Items(slot), list);
            Expr::Gathered(list).of(ty)
        };
        items.iter().map(gather).collect()
    }

    fn parse_list(
        &mut self,
        source: Source<'_, 'a>,
        piece: &Piece<'a>,
        items: &[(usize, Place)],
        separator: Option<&str>,
        body: &[Piece<'a>],
    ) -> Checked<()> {
        let lists = self.gather_items(source.layout, items);
        let mut turn = self.block(|this| this.parse_sequence(source, body))?;
        for (position, &(slot, _)) in items.iter().enumerate() {
            let filled = if position == 0 { &self.body.certain } else { &self.body.possible };
            if !filled.contains(&Target::Slot(slot)) {
                let how_often = if position == 0 { "on every turn" } else { "at all" };
                let message =
                    format!("the list does not fill in `{}` {how_often}", self.slots[slot].name);
                return Err(self.error("incomplete-format", piece.span, message));
            }
        }
        turn.extend(go_on(source.test(piece, true), separator));
        let enter = if piece.is_sure { Expr::Bool(true) } else { source.test(piece, false) };
        self.body.branch(enter, vec![Stmt::Loop(turn)], Vec::new());
        for (&(_, place), list) in items.iter().zip(lists) {
            self.write_place(source.layout, place, list, piece.span)?;
        }
        Ok::<_, Stop>(())
    }
}

impl Source<'_, '_> {
    /// Whether the text has this piece, or has it once more.
    fn test(self, piece: &Piece, again: bool) -> Expr {
        self.decisions.by_choice[&(piece.id, again)].tests[0].clone()
    }
}

/// The plan that reads an item as an attribute, if it is one.
fn read_attr(item: &Item) -> Option<Expr> {
    match item {
        Item::Attr | Item::ClosedAttr(_) | Item::Stored(Storage::Any) => {
            Some(Primitive::ReadAttr.on([]))
        }
        Item::Stored(storage) => Some(Primitive::ReadStored.on([Expr::Storage(storage.clone())])),
        _ => None,
    }
}

/// Turns a test for a literal and the reading of it into one step.
fn merge(test: Expr, stmts: &mut Vec<Stmt>) -> Expr {
    match (&test, stmts.first()) {
        (
            Expr::Primitive(Primitive::At, at),
            Some(Stmt::Do(Expr::Primitive(Primitive::Expect, expected))),
        ) if at[0] == Expr::Int(0) && at[1] == expected[0] => {
            stmts.remove(0);
            Primitive::Eat.on([at[1].clone()])
        }
        _ => test,
    }
}

/// The first block whose test holds, or else `rest`.
fn chain(tests: Vec<Expr>, blocks: Vec<Vec<Stmt>>, rest: Vec<Stmt>) -> Vec<Stmt> {
    tests
        .into_iter()
        .zip(blocks)
        .rev()
        .fold(rest, |rest, (test, mut block)| vec![Stmt::If(merge(test, &mut block), block, rest)])
}

/// Leaves the loop unless `test` holds, and else reads the separator.
fn go_on(test: Expr, separator: Option<&str>) -> Vec<Stmt> {
    let mut stmts: Vec<_> = separator
        .map(|text| Stmt::Do(Primitive::Expect.on([Expr::text(text)])))
        .into_iter()
        .collect();
    let test = merge(test, &mut stmts);
    stmts.insert(0, Stmt::If(test.negated(), vec![Stmt::Break], Vec::new()));
    stmts
}
