//! Assembly formats. One tree of [`Piece`]s, with fragments inlined, gives the parser, the printer
//! and the replay that checks one against the other.
//!
//! A format moves text into and out of *places*: fields, their types, and slots of its own.

mod ambiguity;
mod fragment;
mod graph;
mod loss;
mod parse;
mod place;
mod print;
pub(super) mod read;
mod replay;
mod resolve;
mod spacing;
mod token;

use self::loss::Judge;
use super::Checker;
use super::layout::Layout;
use super::lint::{MIXED_SPELLING, Spelling};
use super::origin::Hook;
use super::scope::{Closure, Scope};
use crate::model::plan::Role;
use crate::model::{DefinitionId, DefinitionKind, EnumId, ExternId, FieldKind, Storage, Ty};
use crate::source::Span;
use crate::syntax::ast::{self, MemberKind};

struct Format<'a> {
    pieces: Vec<Piece<'a>>,
    span: Span,
    /// The attribute fields that the format itself spells.
    spelt: Vec<usize>,
    /// The names that the dictionaries leave out.
    hidden: Vec<String>,
    dictionaries: Vec<Dictionary>,
}

struct Piece<'a> {
    node: Node<'a>,
    span: Span,
    /// Unique in its format.
    id: usize,
    /// Known to take text here, though elsewhere such a piece can be empty.
    is_sure: bool,
}

enum Node<'a> {
    Literal(String),
    Space(Space),
    Read {
        place: Place,
        item: Item,
        count: Count,
    },
    /// A unit attribute that stands for the text around it.
    Flag(Place),
    /// Gives a place the empty value of its type.
    Clear(Place),
    FunctionalType([Place; 2]),
    Dictionary(Dictionary),
    Dimensions(Vec<Place>),
    Shape {
        sizes: Place,
        element: Place,
    },
    /// An attribute without its type, which is this.
    Untyped(Place, Closure<'a>),
    Location(Place),
    /// With the names and types of its entry arguments, if they stand outside it.
    Region(Place, Option<[Closure<'a>; 2]>),
    /// `spacing_flows` from one alternative into the next, as in ODS's else-groups.
    Choice {
        alternatives: Vec<Alternative<'a>>,
        spacing_flows: bool,
    },
    /// Clauses in any order, each at most once.
    Unordered {
        clauses: Vec<Alternative<'a>>,
        has_commas: bool,
    },
    /// Each item is a slot and the list that it runs over.
    List {
        items: Vec<(usize, Place)>,
        separator: Option<String>,
        body: Vec<Piece<'a>>,
    },
    Let(usize),
    Set(Place, Closure<'a>),
    /// Entries for the parser to add, as if `attr-dict` had read them.
    SetDictionary(Closure<'a>),
    When(Closure<'a>),
    Require(&'a ast::Require, Scope<'a>),
    /// Each argument says whether it is only read.
    Extern {
        parse: ExternId,
        print: ExternId,
        args: Vec<(Place, Ty, bool)>,
    },
}

#[derive(Default)]
struct Alternative<'a> {
    pieces: Vec<Piece<'a>>,
    /// It is printed if any of these is present.
    anchors: Vec<Anchor>,
}

#[derive(Clone, Copy, PartialEq)]
enum Anchor {
    Place(Place),
    Dictionary,
}

#[derive(Clone, Copy, PartialEq)]
enum Space {
    Remove,
    Add,
    Newline,
    /// By a number of levels.
    Indent(i64),
}

#[derive(Clone, Copy, PartialEq)]
enum Dictionary {
    Attrs,
    AttrsWithKeyword,
    AttrsWithBareEnums,
    Properties,
}

/// What one item of a place looks like as text.
#[derive(Clone, PartialEq)]
enum Item {
    Value,
    Block,
    Type,
    NonFunctionType,
    /// A type without its `!dialect.name`.
    ShortType(DefinitionId),
    /// An attribute as it stands in a dictionary.
    Attr,
    NonDictionaryAttr,
    /// The same, of a kind that starts so and would not take a `:` after it for its own.
    ClosedAttr(token::Token),
    /// An attribute in the short form of its storage.
    Stored(Storage),
    /// The dictionary of a region's argument.
    ArgumentAttrs,
    Int,
    Float,
    Bool,
    Str,
    Keyword,
    Symbol,
    Map,
    Case(EnumId),
}

#[derive(Clone, Copy, PartialEq)]
enum Count {
    One,
    Optional,
    /// Values or types, with commas. Other lists become [`Node::List`].
    Many,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Place {
    /// A position among the layout's fields.
    Field(usize),
    Types(usize),
    /// A position in `Checker::slots`.
    Slot(usize),
    AllOperands,
    AllTypes(FieldKind),
}

impl Place {
    /// The values, if these are their types.
    fn owner(self) -> Self {
        match self {
            Place::Types(index) => Place::Field(index),
            Place::AllTypes(FieldKind::Operand) => Place::AllOperands,
            other => other,
        }
    }
}

/// The smallest thing that a parser or a builder fills in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Target {
    Field(usize),
    Types(usize),
    Slot(usize),
}

/// A place that a `let` or a `for` of a format makes.
pub(super) struct Slot<'a> {
    name: String,
    /// As the printer sees it; the parser has names for values.
    ty: Ty,
    /// What a `let` prints. A `for`'s slot has none.
    value: Option<Closure<'a>>,
    /// How many groups stand around its declaration, and whether one more may write it.
    depth: usize,
    is_written_deeper: bool,
}

impl<'a> Piece<'a> {
    /// The places that this piece itself fills in, without those of the groups inside it.
    fn places(&self) -> Vec<Place> {
        match &self.node {
            Node::Read { place, .. } | Node::Region(place, _) | Node::Set(place, _) => vec![*place],
            Node::Flag(place) | Node::Clear(place) | Node::Untyped(place, _) => vec![*place],
            Node::FunctionalType(places) => places.to_vec(),
            Node::Dimensions(places) => places.clone(),
            Node::Shape { sizes, element } => vec![*sizes, *element],
            Node::List { items, .. } => items.iter().map(|item| item.1).collect(),
            Node::Extern { args, .. } => {
                args.iter().filter(|arg| !arg.2).map(|arg| arg.0).collect()
            }
            _ => Vec::new(),
        }
    }

    fn children(&self) -> Vec<&[Piece<'a>]> {
        match &self.node {
            Node::Choice { alternatives, .. } | Node::Unordered { clauses: alternatives, .. } => {
                alternatives.iter().map(|it| it.pieces.as_slice()).collect()
            }
            Node::List { body, .. } => vec![body],
            _ => Vec::new(),
        }
    }
}

/// The pieces and all that are inside them.
fn descendants<'p, 'a>(pieces: &'p [Piece<'a>]) -> Vec<&'p Piece<'a>> {
    let mut found: Vec<_> = pieces.iter().collect();
    let mut next = 0;
    while let Some(&piece) = found.get(next) {
        found.extend(piece.children().into_iter().flatten());
        next += 1;
    }
    found
}

fn all_places(pieces: &[Piece]) -> Vec<Place> {
    descendants(pieces).into_iter().flat_map(Piece::places).collect()
}

impl<'a> Checker<'a> {
    /// Makes the parser and the printer of a definition.
    pub(super) fn lower_syntax(&mut self, layout: &Layout<'a>) -> Option<Spelling> {
        if layout.is_damaged {
            return None;
        }
        self.slots.clear();
        let format = self.resolve_format(layout).ok()??;
        let decisions = self.decide(layout, &format).ok()?;
        let is_op = layout.kind == DefinitionKind::Op;
        let roles = if is_op {
            (Role::ParseOp, Role::PrintOp)
        } else {
            (Role::ParseParams, Role::PrintParams)
        };
        let mut infers_exactly = true;
        let parse = self.hook(layout, Hook::Parse, roles.0, |this| {
            infers_exactly = this.lower_parser(layout, &format, &decisions)?;
            Ok(())
        })?;
        let print =
            self.hook(layout, Hook::Print, roles.1, |this| this.lower_printer(layout, &format))?;
        let judge = Judge { model: &self.model, layout, format: &format };
        let may_lose = !(infers_exactly && judge.is_lossless());
        // A type is tried once however often it is used, so it needs no replay to be quick.
        let is_rehearsed =
            decisions.may_mislead || judge.has_unforeseen_text() || may_lose && !is_op;
        let replay = (may_lose && is_op).then(|| replay::lower(self, layout, &format)).flatten();
        let hooks = &mut self.model[layout.id].hooks;
        (hooks.parse, hooks.print) = (Some(parse), Some(print));
        (hooks.replay, hooks.is_rehearsed) = (replay, is_rehearsed);

        let is_allowed = layout.members.iter().any(|(member, _)| {
            matches!(&member.kind, MemberKind::Allow(codes) if codes.iter().any(|it| it.text == MIXED_SPELLING))
        });
        (is_op && !is_allowed).then_some(Spelling { op: layout.id, in_syntax: format.spelt })
    }
}
