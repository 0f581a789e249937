//! From a format as it was written to pieces, element by element.

use super::groups::{anchor, choice, clause, parse_only};
use super::lists::for_list;
use super::structs::struct_of;
use crate::check::Checker;
use crate::check::expr::{check_as, check_expr, check_settled, expect_ty};
use crate::check::field::check_written;
use crate::check::layout::Layout;
use crate::check::scope::{Meaning, Scope};
use crate::check::stmt::check_require;
use crate::diagnostic::Diagnostic;
use crate::model::{DefinitionKind, FieldKind, Ty};
use crate::source::{Sources, Span};
use crate::stage::{Checked, Meter, Reporter, Stage, Stop, recover};
use crate::syntax::ast::{self, Element, ElementKind};
use crate::typed::format::{
    Alternative, Dictionary, Node, Piece, Place, Separator, Slot, Space, descendants, is_literal,
};
use crate::typed::{Definition, Expr};

pub(super) struct Resolver<'c, 'a> {
    pub(super) cx: &'c mut Checker<'a>,
    pub(super) layout: &'c Layout<'a>,
    /// The pieces of the innermost group so far.
    pub(super) current: Alternative,
    pub(super) depth: usize,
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

    pub(super) fn slots(&mut self) -> &mut Vec<Slot> {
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
            true => struct_of(self, &places, span)?,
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
                if element.anchor { anchor(this, start, element.span) } else { Ok(()) }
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
                choice(self, &written, *optional, false, span, scope)?
            }
            ElementKind::IfElse { then, otherwise } => {
                choice(self, &[then, otherwise], false, true, span, scope)?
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
                    vec![parse_only(self, elements, span, scope)?, Alternative::default()];
                Node::Choice { alternatives, spacing_flows: false }
            }
            ElementKind::PrintOnly(_) => {
                return Err(self.refuse(
                    span,
                    "`print-only` is a whole alternative, beside one that reads its text",
                ));
            }
            ElementKind::Oilist(clauses) => {
                let clauses = clauses.iter().map(|it| clause(self, it, span, scope));
                Node::Unordered { clauses: clauses.collect::<Checked<_>>()?, has_commas: false }
            }
            ElementKind::For { items, separator, body } => {
                return for_list(self, items, separator, body, span, scope);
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
