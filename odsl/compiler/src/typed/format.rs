//! Assembly formats, as trees of [`Piece`]s with their fragments inlined.
//!
//! A format moves text into and out of *places*: fields, their types, and slots of its own.

use super::{Expr, Require};
use crate::model::{DefinitionId, EnumId, ExternId, FieldKind, Storage, Ty};
use crate::source::Span;
use crate::syntax::ast::Ident;

const PUNCTUATION: [&str; 18] =
    ["->", "...", ":", ",", "=", "<", ">", "(", ")", "{", "}", "[", "]", "?", "+", "-", "*", "|"];

pub(crate) struct Format {
    pub(crate) pieces: Vec<Piece>,
    pub(crate) span: Span,
    /// The attribute fields that the format itself spells.
    pub(crate) spelt: Vec<usize>,
    /// The names that the dictionaries leave out.
    pub(crate) hidden: Vec<String>,
    /// Those that they leave out on a condition.
    pub(crate) hidden_if: Vec<(Vec<String>, Expr)>,
    pub(crate) dictionaries: Vec<Dictionary>,
    /// The fragment that is the whole of it.
    pub(crate) fragment: Option<Ident>,
}

pub(crate) struct Piece {
    pub(crate) node: Node,
    pub(crate) span: Span,
    /// Unique in its format.
    pub(crate) id: usize,
    /// Known to take text here, though elsewhere such a piece can be empty.
    pub(crate) is_sure: bool,
}

pub(crate) enum Node {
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
    Untyped(Place, Expr),
    /// A float, as one of this type.
    Rounded(Place, Expr),
    /// The results of a map, with its operands for variables.
    Affine {
        map: Place,
        operands: Place,
        is_single: bool,
    },
    /// An affine expression over the names of dimensions and of symbols.
    NamedAffine(Place, [Expr; 2]),
    /// A region of one op in generic form, with no braces, and the types of that op's results.
    Wrapped {
        region: Place,
        types: Place,
    },
    Location(Place),
    Region(Place, RegionForm),
    /// `spacing_flows` from one alternative into the next, as in ODS's else-groups.
    Choice {
        alternatives: Vec<Alternative>,
        spacing_flows: bool,
    },
    /// Clauses in any order, each at most once.
    Unordered {
        clauses: Vec<Alternative>,
        has_commas: bool,
    },
    /// Each item is a slot and the list that it runs over.
    List {
        items: Vec<(usize, Place)>,
        separator: Option<Separator>,
        body: Vec<Piece>,
    },
    Let(usize),
    Set(Place, Expr),
    /// Entries for the parser to add, as if `attr-dict` had read them.
    SetDictionary(Expr),
    When(Expr),
    Require(Require),
    /// Each argument says whether it is only read.
    Extern {
        parse: ExternId,
        print: ExternId,
        args: Vec<(Place, Ty, bool)>,
    },
}

pub(crate) enum RegionForm {
    /// The entry arguments stand in a label.
    Labelled,
    /// Their names and their types stand outside.
    Named([Expr; 2]),
    /// They take the names and the types of these outer values.
    Shadowing([Expr; 2]),
    /// Like `Labelled`, but its terminator is always spelt.
    Terminated,
    /// One op on the same line.
    Inline,
}

#[derive(Clone)]
pub(crate) struct Separator {
    pub(crate) token: String,
    /// With the spaces that are printed around it.
    pub(crate) text: String,
}

impl Separator {
    pub(crate) fn comma() -> Self {
        Self { token: ",".into(), text: ", ".into() }
    }
}

#[derive(Default)]
pub(crate) struct Alternative {
    pub(crate) pieces: Vec<Piece>,
    /// It is printed if any of these is present.
    pub(crate) anchors: Vec<Anchor>,
    /// The parser leaves its text to another alternative.
    pub(crate) is_print_only: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Anchor {
    Place(Place),
    Dictionary,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Space {
    Remove,
    Add,
    Newline,
    /// By a number of levels.
    Indent(i64),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Dictionary {
    Attrs,
    AttrsWithKeyword,
    AttrsWithBareEnums,
    Properties,
    /// `parse-only(prop-dict)`
    UnprintedProperties,
}

/// What one item of a place looks like as text.
#[derive(Clone, PartialEq)]
pub(crate) enum Item {
    Value,
    Block,
    Type,
    NonFunctionType,
    /// An alias, or a type of a dialect.
    PrefixedType,
    /// A type without its `!dialect.name`.
    ShortType(DefinitionId),
    /// A type without its `!dialect.`, if it is of this one.
    /// With `true`, its names hide those of builtin types.
    TypeIn(String, bool),
    /// An attribute as it stands in a dictionary.
    Attr,
    NonDictionaryAttr,
    /// The same, of a kind that starts so and would not take a `:` after it for its own.
    ClosedAttr(AttrStart),
    /// An attribute in the short form of its storage.
    Stored(Storage),
    /// The same as an item of a list that has no brackets.
    Bare(Storage),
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
    /// The same in quotes.
    QuotedCase(EnumId),
    BigInt,
    /// The key of a resource of this dialect.
    Resource(String),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum AttrStart {
    Hash,
    Any,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Count {
    One,
    Optional,
    /// Values or types, with commas. Other lists become [`Node::List`].
    Many,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    /// A position among the definition's fields.
    Field(usize),
    Types(usize),
    /// A position in the definition's `slots`.
    Slot(usize),
    AllOperands,
    AllTypes(FieldKind),
}

impl Place {
    /// The values, if these are their types.
    pub(crate) fn owner(self) -> Self {
        match self {
            Place::Types(index) => Place::Field(index),
            Place::AllTypes(FieldKind::Operand) => Place::AllOperands,
            other => other,
        }
    }
}

/// A place that a `let` or a `for` of a format makes.
pub(crate) struct Slot {
    pub(crate) name: String,
    /// As the printer sees it; the parser has names for values.
    pub(crate) ty: Ty,
    /// What a `let` prints. A `for`'s slot has none.
    pub(crate) value: Option<Expr>,
    /// How many groups stand around its declaration, and whether one more may write it.
    pub(crate) depth: usize,
    pub(crate) is_written_deeper: bool,
}

impl Slot {
    /// Whether it has a value that stands for there being no text.
    pub(crate) fn can_be_cleared(&self) -> bool {
        matches!(self.ty, Ty::List(_) | Ty::Optional(_) | Ty::Bool)
    }
}

impl Piece {
    /// The places that this piece itself fills in, without those of the groups inside it.
    pub(crate) fn places(&self) -> Vec<Place> {
        match &self.node {
            Node::Read { place, .. } | Node::Region(place, _) | Node::Set(place, _) => vec![*place],
            Node::Flag(place)
            | Node::Clear(place)
            | Node::Untyped(place, _)
            | Node::NamedAffine(place, _)
            | Node::Rounded(place, _) => vec![*place],
            Node::Wrapped { region, types } => vec![*region, *types],
            Node::Affine { map, operands, .. } => vec![*map, *operands],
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

    pub(crate) fn children(&self) -> Vec<&[Piece]> {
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
pub(crate) fn descendants(pieces: &[Piece]) -> Vec<&Piece> {
    let mut found: Vec<_> = pieces.iter().collect();
    let mut next = 0;
    while let Some(&piece) = found.get(next) {
        found.extend(piece.children().into_iter().flatten());
        next += 1;
    }
    found
}

pub(crate) fn all_places(pieces: &[Piece]) -> Vec<Place> {
    descendants(pieces).into_iter().flat_map(Piece::places).collect()
}

pub(crate) fn is_keyword(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && text.chars().all(|c| c.is_ascii_alphanumeric() || "_$.".contains(c))
}

pub(crate) fn is_literal(text: &str) -> bool {
    is_keyword(text) || PUNCTUATION.contains(&text)
}
