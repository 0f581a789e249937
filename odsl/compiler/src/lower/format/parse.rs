//! Lowers a format to its parser.

use super::ambiguity::Decisions;
use super::complete::{check_covered, complete_parsed};
use super::parse_groups::{parse_choice, parse_list, parse_unordered};
use super::place::{declare_slot, empty_value, read_in, targets, write_place, write_type_list};
use crate::lower::Lowering;
use crate::lower::attr::decode;
use crate::lower::body::Key;
use crate::lower::coerce::coerce;
use crate::lower::expr::{Want, lower_as, lower_exact, lower_for, project};
use crate::lower::field::write_attr;
use crate::lower::stmt::{insist, lower_require};
use crate::model::plan::{Expr, Typed};
use crate::model::primitive::Primitive;
use crate::model::{Storage, Ty};
use crate::source::Span;
use crate::stage::{Checked, Stage};
use crate::typed::Definition;
use crate::typed::format::{Count, Dictionary, Format, Item, Node, Piece, Place, RegionForm};

/// What a parser is lowered from.
#[derive(Clone, Copy)]
pub(super) struct Parser<'s> {
    pub(super) owner: &'s Definition,
    pub(super) decisions: &'s Decisions,
}

/// Says whether the verifier makes sure of every type that the parser infers.
pub(super) fn lower_parser(
    cx: &mut Lowering,
    owner: &Definition,
    format: &Format,
    decisions: &Decisions,
) -> Checked<bool> {
    parse_sequence(cx, Parser { owner, decisions }, &format.pieces)?;
    let mut result = Ok(complete_parsed(cx, owner)?);
    for index in 0..owner.fields.len() {
        if let Err(stop) = check_covered(cx, owner, format, index) {
            result = Err(stop);
        }
    }
    result
}

pub(super) fn parse_sequence(
    cx: &mut Lowering,
    parser: Parser<'_>,
    pieces: &[Piece],
) -> Checked<()> {
    for piece in pieces {
        let is_text = !matches!(piece.node, Node::Set(..) | Node::Clear(_));
        let mut written = piece.places().into_iter().flat_map(|place| targets(parser.owner, place));
        if is_text && written.any(|target| cx.body.possible.contains(&target)) {
            return Err(cx.error("bad-format", piece.span, "the format has this already".into()));
        }
        cx.nested(piece.span, |cx| parse_piece(cx, parser, piece))?;
    }
    Ok(())
}

fn parse_piece(cx: &mut Lowering, parser: Parser<'_>, piece: &Piece) -> Checked<()> {
    let (owner, span) = (parser.owner, piece.span);
    match &piece.node {
        Node::Literal(text) => cx.body.run(Primitive::Expect.on([Expr::text(text)])),
        Node::Read { place, item, count } => {
            let read = |cx: &mut Lowering| parse_read(cx, owner, *place, item, *count, span);
            if *count == Count::One || piece.is_sure {
                return read(cx);
            }
            // A slot must get a value either way, and one that outlives the branch.
            if let (Place::Slot(_), Some(empty)) = (place, empty_value(&owner.parsed_ty(*place))) {
                let ty = owner.parsed_ty(*place);
                let value = read_item(cx, item, *count)?;
                let value = coerce(cx, value, &ty, span)?;
                let value = parser.test(piece, false).choose(value, empty);
                return write_place(cx, owner, *place, value.of(ty), span);
            }
            let stmts = cx.block(read)?;
            cx.body.branch(parser.test(piece, false), stmts, Vec::new());
        }
        Node::FunctionalType([inputs, results]) => {
            let ty = Expr::Local(
                cx.body.bind("function", Primitive::ReadFunctionType.on([]).of(Ty::Type)),
            );
            write_type_list(cx, owner, *inputs, Primitive::Inputs.on([ty.clone()]), span)?;
            write_type_list(cx, owner, *results, Primitive::Outputs.on([ty]), span)?;
        }
        Node::Dictionary(kind) => cx.body.run(match kind {
            Dictionary::Attrs => Primitive::ReadAttrDict.on([]),
            Dictionary::AttrsWithKeyword => Primitive::ReadKeywordAttrDict.on([]),
            Dictionary::AttrsWithBareEnums => Primitive::ReadBareAttrDict.on([]),
            Dictionary::Properties | Dictionary::UnprintedProperties => {
                Primitive::ReadPropDict.on([])
            }
        }),
        Node::Dimensions(places) => parse_dimensions(cx, owner, places, span)?,
        Node::Shape { sizes, element } => {
            let mut shape = Primitive::ReadShape.on([]).of(Ty::Int.list().optional());
            if !matches!(owner.place_ty(*sizes), Ty::Optional(_)) {
                shape = shape.expr.required("the rank").of(Ty::Int.list());
            }
            write_place(cx, owner, *sizes, shape, span)?;
            write_place(cx, owner, *element, Primitive::ReadType.on([]).of(Ty::Type), span)?;
        }
        Node::Untyped(place, ty) => {
            let ty = lower_exact(cx, ty)?;
            write_place(cx, owner, *place, Primitive::ReadUntyped.on([ty]).of(Ty::Attr), span)?;
        }
        Node::Rounded(place, ty) => {
            let number = Primitive::ReadRounded.on([lower_exact(cx, ty)?]);
            write_place(cx, owner, *place, number.of(Ty::Float), span)?;
        }
        Node::Affine { map, operands, is_single } => write_affine(
            cx,
            owner,
            [*map, *operands],
            Primitive::ReadAffine.on([Expr::Bool(*is_single)]),
            span,
        )?,
        Node::NamedAffine(place, [dims, symbols]) => {
            let names = [lower_exact(cx, dims)?, lower_exact(cx, symbols)?];
            write_place(
                cx,
                owner,
                *place,
                Primitive::ReadNamedAffine.on(names).of(Ty::Affine),
                span,
            )?;
        }
        Node::Wrapped { region, types } => {
            let read =
                Expr::Local(cx.body.bind("wrapped", Primitive::ReadWrapped.on([]).of(Ty::Region)));
            write_region(cx, owner, *region, read.clone(), span)?;
            write_type_list(cx, owner, *types, Primitive::WrappedTypes.on([read]), span)?;
        }
        Node::Location(place) => {
            let name = read_in(cx, owner, *place, Want::Values, span)?;
            let name = coerce(cx, name, &Ty::Operand, span)?;
            cx.body.run(Primitive::ReadLocation.on([name]));
        }
        Node::Region(place, RegionForm::Terminated) => {
            write_region(cx, owner, *place, Primitive::ReadTerminatedRegion.on([]), span)?
        }
        Node::Region(place, form) => {
            let read = match form {
                RegionForm::Shadowing(_) => Primitive::ReadShadowingRegion,
                _ => Primitive::ReadRegion,
            };
            let region = read.on(region_arguments(cx, form)?);
            write_region(cx, owner, *place, region, span)?;
        }
        Node::Choice { alternatives, .. } => parse_choice(cx, parser, piece, alternatives)?,
        Node::Unordered { clauses, has_commas } => {
            parse_unordered(cx, parser, piece, clauses, *has_commas)?
        }
        Node::List { items, separator, body } => {
            parse_list(cx, parser, piece, items, separator.as_ref().map(|it| &*it.token), body)?
        }
        Node::Extern { parse, args, .. } => {
            let mut given = Vec::new();
            for (place, ty, _) in args.iter().filter(|arg| arg.2) {
                let value = read_in(cx, owner, *place, Want::Types, span)?;
                given.push(coerce(cx, value, ty, span)?);
            }
            let result = cx.model[*parse].signature.result.clone();
            let read = Expr::Local(cx.body.bind("read", Expr::Extern(*parse, given).of(result)));
            for (position, (place, ty, _)) in args.iter().filter(|arg| !arg.2).enumerate() {
                write_place(
                    cx,
                    owner,
                    *place,
                    read.clone().project(position).of(ty.clone()),
                    span,
                )?;
            }
        }
        _ => parse_textless(cx, owner, piece)?,
    }
    Ok(())
}

/// What the parser does for a piece that takes no text.
pub(super) fn parse_textless(cx: &mut Lowering, owner: &Definition, piece: &Piece) -> Checked<()> {
    let span = piece.span;
    match &piece.node {
        Node::Flag(place) => write_place(cx, owner, *place, Expr::Bool(true).of(Ty::Bool), span)?,
        Node::Clear(place) => {
            let ty = owner.parsed_ty(*place);
            let empty = empty_value(&ty).expect("only such places are cleared");
            write_place(cx, owner, *place, empty.of(ty), span)?;
        }
        Node::Let(slot) => declare_slot(cx, owner, *slot),
        Node::Set(place, value) => {
            let lowered = lower_for(cx, value, Want::of(&owner.place_ty(*place)))?;
            write_place(cx, owner, *place, lowered, value.span)?;
        }
        Node::SetDictionary(value) => {
            let dictionary = lower_exact(cx, value)?;
            cx.body.run(Primitive::AddAttrs.on([dictionary]));
        }
        Node::Require(rule) => lower_require(cx, rule)?,
        _ => {}
    }
    Ok(())
}

/// The names and the types of a region's entry arguments, as far as they stand outside it.
pub(super) fn region_arguments(cx: &mut Lowering, form: &RegionForm) -> Checked<[Expr; 2]> {
    let (RegionForm::Named([names, types]) | RegionForm::Shadowing([names, types])) = form else {
        return Ok([Ty::Operand, Ty::Type].map(|item| Expr::List(item, Vec::new())));
    };
    let names = lower_as(cx, names, &Ty::Operand.list())?;
    Ok([names, lower_exact(cx, types)?])
}

/// Gives two places the map and the operands that `read` gives as a pair.
pub(super) fn write_affine(
    cx: &mut Lowering,
    owner: &Definition,
    places: [Place; 2],
    read: Expr,
    span: Span,
) -> Checked<()> {
    let pair = cx.body.bind("affine", read.of(Ty::Tuple(vec![Ty::Map, Ty::Operand.list()])));
    places.into_iter().enumerate().try_for_each(|(part, place)| {
        write_place(cx, owner, place, project(cx.body.read(pair), part), span)
    })
}

pub(super) fn write_region(
    cx: &mut Lowering,
    owner: &Definition,
    place: Place,
    region: Expr,
    span: Span,
) -> Checked<()> {
    // The draft cannot be lent to the reader while it is being written to.
    let region = cx.body.bind("region", region.of(Ty::Region));
    write_place(cx, owner, place, cx.body.read(region), span)?;
    if let Place::Field(index) = place {
        cx.body.cache(Key::Field(index), region);
    }
    Ok(())
}

fn parse_read(
    cx: &mut Lowering,
    owner: &Definition,
    place: Place,
    item: &Item,
    count: Count,
    span: Span,
) -> Checked<()> {
    if let (Place::Field(index), Some(attr)) = (place, read_attr(item)) {
        write_attr(cx, owner, index, attr.present());
        return Ok(());
    }
    let value = read_item(cx, item, count)?;
    write_place(cx, owner, place, value, span)
}

fn read_item(cx: &mut Lowering, item: &Item, count: Count) -> Checked<Typed> {
    let (primitive, ty) = match (item, count) {
        (Item::Value, Count::Many) => (Primitive::ReadOperands, Ty::Operand.list()),
        (_, Count::Many) => (Primitive::ReadTypes, Ty::Type.list()),
        (Item::Value, _) => (Primitive::ReadOperand, Ty::Operand),
        (Item::Block, _) => (Primitive::ReadSuccessor, Ty::Block),
        (Item::Type | Item::NonFunctionType | Item::PrefixedType, _) => {
            (Primitive::ReadType, Ty::Type)
        }
        (Item::Attr | Item::NonDictionaryAttr | Item::ClosedAttr(_), _) => {
            (Primitive::ReadAttr, Ty::Attr)
        }
        (Item::Int, _) => (Primitive::ReadInt, Ty::Int),
        (Item::BigInt, _) => (Primitive::ReadBigInt, Ty::BigInt),
        (Item::Resource(dialect), _) => {
            return Ok(Primitive::ReadResource.on([Expr::text(dialect)]).of(Ty::Attr));
        }
        (Item::QuotedCase(id), _) => {
            return Ok(Primitive::ReadQuotedCase.on([Expr::Enum(*id)]).of(Ty::Enum(*id)));
        }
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
                .on([Expr::text(&cx.model[*id].full_name)])
                .of(cx.model.ty_of(*id)));
        }
        (Item::TypeIn(dialect, is_first), _) => {
            return Ok(Primitive::ReadTypeIn
                .on([Expr::text(dialect), Expr::Bool(*is_first)])
                .of(Ty::Type));
        }
        (Item::ArgumentAttrs, _) => {
            return read_item(cx, &Item::Stored(Storage::Dictionary), count);
        }
        (Item::Stored(storage) | Item::Bare(storage), _) => {
            return decode(cx, storage, Primitive::ReadStored.on([Expr::Storage(storage.clone())]));
        }
    };
    Ok(primitive.on([]).of(ty))
}

fn parse_dimensions(
    cx: &mut Lowering,
    owner: &Definition,
    places: &[Place],
    span: Span,
) -> Checked<()> {
    let sizes = Primitive::ReadDimensions.on([]).of(Ty::Int.list());
    if let [list] = places {
        return write_place(cx, owner, *list, sizes, span);
    }
    let sizes = Expr::Local(cx.body.bind("sizes", sizes));
    let count = Primitive::Len.on([sizes.clone()]);
    let message = Expr::text(format!("expected {} sizes, found ", places.len()));
    insist(cx, count.clone().equals(Expr::index(places.len())), |_| {
        Ok(Expr::joined([message, count]))
    })?;
    for (position, &place) in places.iter().enumerate() {
        let size = Primitive::Item.on([sizes.clone(), Expr::index(position), Expr::text("sizes")]);
        write_place(cx, owner, place, size.of(Ty::Int), span)?;
    }
    Ok(())
}

impl Parser<'_> {
    /// Whether the text has this piece, or has it once more.
    pub(super) fn test(self, piece: &Piece, again: bool) -> Expr {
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
