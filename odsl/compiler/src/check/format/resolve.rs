//! From a format as it was written to pieces: groups, choices and lists.

use crate::check::Checker;
use crate::check::expr::{check_as, check_expr, check_settled, expect_ty};
use crate::check::field::check_written;
use crate::check::layout::Layout;
use crate::check::scope::{Meaning, Scope};
use crate::check::stmt::check_require;
use crate::diagnostic::Diagnostic;
use crate::model::{DefinitionKind, FieldKind, Storage, Ty};
use crate::source::{Sources, Span};
use crate::stage::{Checked, Meter, Reporter, Stage, Stop, recover};
use crate::syntax::ast::{self, Element, ElementKind, Ident};
use crate::typed::format::{
    Alternative, Anchor, Count, Dictionary, Item, Node, Piece, Place, Separator, Slot, Space,
    all_places, descendants, is_keyword, is_literal,
};
use crate::typed::{Definition, Expr, Literal};

pub(super) struct Resolver<'c, 'a> {
    pub(super) cx: &'c mut Checker<'a>,
    pub(super) layout: &'c Layout<'a>,
    /// The pieces of the innermost group so far.
    pub(super) current: Alternative,
    depth: usize,
    ids: usize,
}

impl Stage for Resolver<'_, '_> {
    fn sources(&self) -> &Sources {
        self.cx.sources()
    }

    fn reporter(&mut self) -> &mut Reporter {
        self.cx.reporter()
    }

    fn meter(&mut self) -> &mut Meter {
        self.cx.meter()
    }
}

impl<'c, 'a> Resolver<'c, 'a> {
    pub(super) fn new(cx: &'c mut Checker<'a>, layout: &'c Layout<'a>) -> Self {
        Resolver { cx, layout, current: Alternative::default(), depth: 0, ids: 0 }
    }

    pub(super) fn owner(&self) -> &Definition {
        &self.cx.program[self.layout.id]
    }

    pub(super) fn has_trait(&self, name: &str) -> bool {
        self.layout.traits.iter().any(|&id| self.cx.model[id].full_name == name)
    }

    fn slots(&mut self) -> &mut Vec<Slot> {
        &mut self.cx.program[self.layout.id].slots
    }

    pub(super) fn refuse(&mut self, span: Span, message: impl Into<String>) -> Stop {
        self.cx.error("bad-format", span, message.into())
    }

    pub(super) fn push(&mut self, node: Node, span: Span) {
        self.ids += 1;
        let piece = Piece { node, span, id: self.ids, is_sure: false };
        for place in piece.places() {
            if let Place::Slot(index) = place {
                let slot = &mut self.cx.program[self.layout.id].slots[index];
                slot.is_written_deeper |= self.depth > slot.depth;
            }
        }
        self.current.pieces.push(piece);
    }

    pub(super) fn literal(&mut self, text: &str, span: Span) {
        self.push(Node::Literal(text.to_owned()), span);
    }

    /// The pieces that `fill` makes, as a group of their own.
    pub(super) fn group(
        &mut self,
        fill: impl FnOnce(&mut Self) -> Checked<()>,
    ) -> Checked<Alternative> {
        let outer = std::mem::take(&mut self.current);
        self.depth += 1;
        let result = fill(self);
        self.depth -= 1;
        let group = std::mem::replace(&mut self.current, outer);
        result.map(|()| group)
    }

    pub(super) fn default_format(&mut self, span: Span) -> Checked<()> {
        let places: Vec<_> = (0..self.layout.fields.len()).map(Place::Field).collect();
        if places.is_empty() {
            return Ok(());
        }
        self.literal("<", span);
        match places.iter().any(|&place| self.owner().can_be_absent(place)) {
            true => self.struct_of(&places.iter().map(|&it| (it, "")).collect::<Vec<_>>(), span)?,
            false => self.comma_separated(&places, span)?,
        }
        self.literal(">", span);
        Ok(())
    }

    pub(super) fn sequence(&mut self, elements: &'a [Element], scope: &Scope<'a>) -> Checked<()> {
        let mut scope = scope.clone();
        let mut result = Ok(());
        for element in elements {
            let start = self.current.pieces.len();
            let step = self.nested(element.span, |this| {
                this.element(element, &mut scope)?;
                if element.anchor { this.anchor(start, element.span) } else { Ok(()) }
            });
            if recover(step)?.is_none() {
                result = Err(Stop::Reported);
                if let ElementKind::Let(name, _) = &element.kind {
                    scope = scope.with(&name.text, Meaning::Poisoned);
                }
            }
        }
        result
    }

    fn element(&mut self, element: &'a Element, scope: &mut Scope<'a>) -> Checked<()> {
        let (span, owner) = (element.span, self.layout.id);
        let node = match &element.kind {
            ElementKind::Literal(text) => self.token(text, span)?,
            ElementKind::Variable(name) => match scope.get(&name.text) {
                Some(Meaning::Literal(text)) => self.token(text, span)?,
                _ => return self.read_element(element, scope),
            },
            ElementKind::Word(word) => match word.text.as_str() {
                "attr-dict" => self.dictionary(Dictionary::Attrs, span)?,
                "attr-dict-with-keyword" => self.dictionary(Dictionary::AttrsWithKeyword, span)?,
                "attr-dict-with-bare-enums" => {
                    self.dictionary(Dictionary::AttrsWithBareEnums, span)?
                }
                "prop-dict" if self.depth > 0 => {
                    return Err(self.refuse(span, "`prop-dict` cannot stand in a group"));
                }
                "prop-dict" => self.dictionary(Dictionary::Properties, span)?,
                _ => return self.read_element(element, scope),
            },
            ElementKind::Call(name, args) => return self.call(element, name, args, scope),
            ElementKind::Group { alternatives, optional } => {
                let written: Vec<_> = alternatives.iter().map(Vec::as_slice).collect();
                self.choice(&written, *optional, false, span, scope)?
            }
            ElementKind::IfElse { then, otherwise } => {
                self.choice(&[then, otherwise], false, true, span, scope)?
            }
            ElementKind::Indented(_) if self.layout.kind != DefinitionKind::Op => {
                return Err(self.refuse(span, "only ops are printed on several lines"));
            }
            ElementKind::Indented(elements) => {
                self.push(Node::Space(Space::Indent(1)), span);
                self.sequence(elements, scope)?;
                Node::Space(Space::Indent(-1))
            }
            ElementKind::ParseOnly(elements)
                if let [Element { kind: ElementKind::Word(word), .. }] = &elements[..]
                    && word.text == "prop-dict" =>
            {
                self.dictionary(Dictionary::UnprintedProperties, span)?
            }
            ElementKind::ParseOnly(elements) => {
                let alternatives =
                    vec![self.parse_only(elements, span, scope)?, Alternative::default()];
                Node::Choice { alternatives, spacing_flows: false }
            }
            ElementKind::PrintOnly(_) => {
                return Err(self.refuse(
                    span,
                    "`print-only` is a whole alternative, beside one that reads its text",
                ));
            }
            ElementKind::Oilist(clauses) => {
                let clauses = clauses.iter().map(|clause| self.clause(clause, span, scope));
                Node::Unordered { clauses: clauses.collect::<Checked<_>>()?, has_commas: false }
            }
            ElementKind::For { items, separator, body } => {
                return self.for_list(items, separator, body, span, scope);
            }
            ElementKind::Let(name, value) => {
                let value = check_settled(self.cx, value, scope, None)?;
                let slot = self.slot(&name.text, value.ty.clone(), self.depth);
                self.slots()[slot].value = Some(value);
                *scope = scope.with(&name.text, Meaning::Place(owner, Place::Slot(slot)));
                Node::Let(slot)
            }
            ElementKind::Set(place, value) if matches!(&place.kind, ElementKind::Word(it) if it.text == "attr-dict") =>
            {
                self.dictionary(Dictionary::Attrs, span)?;
                Node::SetDictionary(check_as(self.cx, value, scope, &Ty::Attr)?)
            }
            ElementKind::Set(place, value) => {
                let place = self.place(place, scope)?;
                Node::Set(place, self.set_value(place, value, scope)?)
            }
            ElementKind::When(_) if self.depth == 0 => {
                return Err(self.refuse(span, "`when` belongs in an alternative"));
            }
            ElementKind::When(condition) => {
                Node::When(check_as(self.cx, condition, scope, &Ty::Bool)?)
            }
            ElementKind::Require(rule) => Node::Require(check_require(self.cx, rule, true, scope)?),
        };
        self.push(node, span);
        Ok(())
    }

    fn set_value(
        &mut self,
        place: Place,
        value: &'a ast::Expr,
        scope: &Scope<'a>,
    ) -> Checked<Expr> {
        let ty = self.owner().place_ty(place);
        if let Place::Field(index) = place {
            return check_written(self.cx, &self.layout.fields[index].model, value, scope);
        }
        let value = check_expr(self.cx, value, scope, Some(&ty))?;
        // One type stands for that of each operand in a group.
        let is_operand = matches!(place, Place::Types(it) if self.layout.fields[it].model.kind == FieldKind::Operand);
        let is_for_each = is_operand && matches!(value.ty.plain(), Ty::Type | Ty::Value);
        expect_ty(self.cx, &value, if is_for_each { &Ty::Type } else { &ty }).map(|()| value)
    }

    pub(super) fn slot(&mut self, name: &str, ty: Ty, depth: usize) -> usize {
        self.slots().push(Slot {
            name: name.to_owned(),
            ty,
            value: None,
            depth,
            is_written_deeper: false,
        });
        self.owner().slots.len() - 1
    }

    pub(super) fn token(&mut self, text: &str, span: Span) -> Checked<Node> {
        Ok(match text {
            "" => Node::Space(Space::Remove),
            " " => Node::Space(Space::Add),
            "\n" if self.layout.kind == DefinitionKind::Op => Node::Space(Space::Newline),
            _ if is_literal(text) => Node::Literal(text.to_owned()),
            _ => {
                let message = format!("{text:?} is not one token of MLIR text");
                let note =
                    "a literal is a keyword or one of `-> ... : , = < > ( ) { } [ ] ? + - * |`";
                return Err(self
                    .cx
                    .report(Diagnostic::error("bad-format", span, message).note(note)));
            }
        })
    }

    fn dictionary(&mut self, kind: Dictionary, span: Span) -> Checked<Node> {
        match self.layout.kind {
            DefinitionKind::Op => Ok(Node::Dictionary(kind)),
            _ => Err(self.refuse(span, "only ops have a dictionary; use `struct(params)`")),
        }
    }

    /// Makes the pieces from `start` on decide whether their group is printed.
    fn anchor(&mut self, start: usize, span: Span) -> Checked<()> {
        if self.depth == 0 {
            return Err(self.refuse(span, "`^` belongs in a group, as in `(\"key\" $value^)?`"));
        }
        let pieces = &self.current.pieces[start..];
        let places = all_places(pieces).into_iter().filter(|&place| {
            // A slot that these pieces make is theirs alone.
            let is_inner = |piece: &&Piece| match &piece.node {
                Node::Let(slot) => place == Place::Slot(*slot),
                Node::List { items, .. } => items.iter().any(|item| place == Place::Slot(item.0)),
                _ => false,
            };
            self.owner().can_be_absent(place) && !descendants(pieces).iter().any(is_inner)
        });
        let mut anchors: Vec<_> = places.map(Anchor::Place).collect();
        match pieces {
            [Piece { node: Node::Dictionary(_), .. }] => anchors.push(Anchor::Dictionary),
            [Piece { node: Node::List { items, .. }, .. }] => {
                anchors = vec![Anchor::Place(items[0].1)]
            }
            _ => {}
        }
        if anchors.is_empty() {
            return Err(self.refuse(span, "this is always there, so it cannot be an anchor"));
        }
        anchors.dedup();
        self.current.anchors.extend(anchors);
        Ok(())
    }

    fn choice(
        &mut self,
        written: &[&'a [Element]],
        optional: bool,
        spacing_flows: bool,
        span: Span,
        scope: &Scope<'a>,
    ) -> Checked<Node> {
        let first_slot = self.owner().slots.len();
        let mut alternatives = Vec::new();
        for (position, elements) in written.iter().enumerate() {
            let mut alternative = match elements {
                [Element { kind: ElementKind::ParseOnly(inner), span, .. }] => {
                    self.parse_only(inner, *span, scope)?
                }
                [Element { kind: ElementKind::PrintOnly(inner), .. }]
                    if position + 1 < written.len() =>
                {
                    Alternative {
                        is_print_only: true,
                        ..self.group(|this| this.sequence(inner, scope))?
                    }
                }
                _ => self.group(|this| this.sequence(elements, scope))?,
            };
            self.settle(&mut alternative);
            let is_guard = |piece: &Piece| matches!(piece.node, Node::When(_) | Node::Set(..));
            let is_guarded =
                !alternative.anchors.is_empty() || alternative.pieces.iter().any(is_guard);
            if !is_guarded && (optional || position + 1 < written.len()) {
                let span =
                    elements.first().zip(elements.last()).map_or(span, |(a, b)| a.span.to(b.span));
                let help = "mark the field that decides with `^`, or add `when(...)`";
                let diagnostic =
                    Diagnostic::error("bad-format", span, "nothing says when this is printed");
                return Err(self.cx.report(diagnostic.help(help)));
            }
            alternatives.push(alternative);
        }
        if optional {
            // A list's item that the group leaves out is empty, so that the lists stay in step.
            let places = alternatives.iter().flat_map(|it| all_places(&it.pieces));
            let mut items: Vec<_> = places
                .filter_map(|it| if let Place::Slot(slot) = it { Some(slot) } else { None })
                .collect();
            items.retain(|&slot| slot < first_slot && self.owner().slots[slot].value.is_none());
            items.retain(|&slot| self.owner().slots[slot].can_be_cleared());
            items.sort_unstable();
            items.dedup();
            let clear = |this: &mut Self| {
                items.into_iter().for_each(|slot| this.push(Node::Clear(Place::Slot(slot)), span));
                Ok(())
            };
            alternatives.push(self.group(clear)?);
        }
        Ok(Node::Choice { alternatives, spacing_flows })
    }

    /// An alternative that is never printed. It is taken only if its first piece has text.
    fn parse_only(
        &mut self,
        elements: &'a [Element],
        span: Span,
        scope: &Scope<'a>,
    ) -> Checked<Alternative> {
        self.group(|this| {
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

    fn clause(
        &mut self,
        elements: &'a [Element],
        span: Span,
        scope: &Scope<'a>,
    ) -> Checked<Alternative> {
        let mut clause = self.group(|this| {
            this.sequence(elements, scope)?;
            if this.current.anchors.is_empty() { this.anchor(0, span) } else { Ok(()) }
        })?;
        if !matches!(clause.pieces.first(), Some(Piece { node: Node::Literal(_), .. })) {
            return Err(self.refuse(
                elements.first().map_or(span, |it| it.span),
                "a clause starts with a literal",
            ));
        }
        self.settle(&mut clause);
        Ok(clause)
    }

    /// Uses what is known inside a group that is printed: that its anchor is there.
    pub(super) fn settle(&mut self, group: &mut Alternative) {
        let mut anchors: Vec<_> = group
            .anchors
            .iter()
            .map(
                |&it| {
                    if let Anchor::Place(place) = it { Anchor::Place(place.owner()) } else { it }
                },
            )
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
                _ => piece
                    .places()
                    .first()
                    .is_some_and(|&place| anchor == Anchor::Place(place.owner())),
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

    fn for_list(
        &mut self,
        items: &'a [(Ident, Element)],
        separator: &[Ident],
        body: &'a [Element],
        span: Span,
        scope: &Scope<'a>,
    ) -> Checked<()> {
        self.cx.reporter.check_distinct(items.iter().map(|item| &item.0));
        let separator = self.separator(separator)?;
        let mut sources = Vec::new();
        for (name, list) in items {
            sources.push((name.text.as_str(), self.place(list, scope)?, list.span));
        }
        self.list(&sources, separator, span, |this, slots| {
            let owner = this.layout.id;
            let bind = |scope: Scope<'a>, ((name, _), &slot): (&'a (Ident, _), _)| {
                scope.with(&name.text, Meaning::Place(owner, Place::Slot(slot)))
            };
            this.sequence(body, &items.iter().zip(slots).fold(scope.clone(), bind))
        })
    }

    /// A token, with `""` on each side where it has no space.
    fn separator(&mut self, written: &[Ident]) -> Checked<Option<Separator>> {
        let texts: Vec<_> = written.iter().map(|it| it.text.as_str()).collect();
        let (before, token, after) = match texts[..] {
            [] => return Ok(None),
            [token] => (" ", token, " "),
            ["", token] => ("", token, " "),
            [token, ""] => (" ", token, ""),
            ["", token, ""] => ("", token, ""),
            _ => {
                return Err(self.refuse(
                    written[1].span,
                    "a separator is one token, with `\"\"` where it has no space",
                ));
            }
        };
        let span = written[0].span.to(written[written.len() - 1].span);
        if !is_literal(token) {
            return Err(self.refuse(span, format!("{token:?} is not one token of MLIR text")));
        }
        if is_keyword(token) && written.len() > 1 {
            return Err(self.refuse(span, "without its spaces, this word would run into the items"));
        }
        let before = if token == "," { "" } else { before };
        Ok(Some(Separator { token: token.to_owned(), text: [before, token, after].concat() }))
    }

    /// A list over `sources`, whose body `fill` makes from a slot for each.
    pub(super) fn list(
        &mut self,
        sources: &[(&str, Place, Span)],
        separator: Option<Separator>,
        span: Span,
        fill: impl FnOnce(&mut Self, &[usize]) -> Checked<()>,
    ) -> Checked<()> {
        let first_slot = self.owner().slots.len();
        let mut items = Vec::new();
        for &(name, place, span) in sources {
            let ty = match self.owner().place_ty(place) {
                Ty::Optional(content) => *content,
                ty => ty,
            };
            let Ty::List(item) = ty else {
                let message = format!("expected a list, found {}", self.cx.model.show(&ty));
                return Err(self.cx.error("type-mismatch", span, message));
            };
            items.push((self.slot(name, *item, self.depth + 1), place));
        }
        let slots: Vec<_> = items.iter().map(|item| item.0).collect();
        let Alternative { pieces: body, anchors, .. } = self.group(|this| fill(this, &slots))?;
        let is_outer = |place: &Place| match *place {
            Place::Slot(slot) => slot < first_slot,
            _ => true,
        };
        if let Some(piece) =
            descendants(&body).into_iter().find(|piece| piece.places().iter().any(is_outer))
        {
            return Err(self.refuse(piece.span, "a list can fill in only its own items"));
        }
        if !anchors.is_empty() {
            return Err(
                self.refuse(span, "`^` belongs in a group or after the list, not in its body")
            );
        }
        self.push(Node::List { items, separator, body }, span);
        Ok(())
    }
}
