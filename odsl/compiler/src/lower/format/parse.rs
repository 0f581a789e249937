//! Lowers a format to its parser, and checks that nothing is left unread.

use super::Target;
use super::ambiguity::Decisions;
use super::place::{declare_slot, empty_value, read_in, targets, write_place, write_type_list};
use crate::diagnostic::Diagnostic;
use crate::lower::Lowering;
use crate::lower::attr::decode;
use crate::lower::body::Key;
use crate::lower::coerce::coerce;
use crate::lower::expr::{Want, lower_as, lower_exact, lower_for};
use crate::lower::field::write_attr;
use crate::lower::hooks::write_default_body;
use crate::lower::infer::{complete_types, infer_types};
use crate::lower::stmt::{insist, lower_require};
use crate::model::plan::{Expr, Stmt, Typed};
use crate::model::primitive::Primitive;
use crate::model::{Arity, DefinitionKind, FieldKind, Storage, Ty};
use crate::source::Span;
use crate::stage::{Checked, Cost, Stage};
use crate::typed::format::{
    Alternative, Count, Dictionary, Format, Item, Node, Piece, Place, all_places,
};
use crate::typed::{self, Definition};

/// What a parser is lowered from.
#[derive(Clone, Copy)]
struct Parser<'s> {
    owner: &'s Definition,
    decisions: &'s Decisions,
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

/// Fills in what the text leaves out, and says whether all the inferred types are exact.
pub(super) fn complete_parsed(cx: &mut Lowering, owner: &Definition) -> Checked<bool> {
    let mut is_exact = true;
    if owner.kind == DefinitionKind::Op {
        infer_types(cx, owner, |cx, index, inferred| {
            is_exact &= inferred.is_exact;
            complete_types(cx, owner, index, inferred)
        })?;
    }
    let is_read = |index: &usize| cx.body.possible.contains(&Target::Field(*index));
    let (read, unread): (Vec<_>, Vec<_>) = owner.default_bodies().partition(is_read);
    if read.is_empty() && cx.model[owner.id].hooks.bodies.is_some() {
        cx.body.run(Primitive::AddDefaultBodies.on([]));
        unread.into_iter().for_each(|index| cx.body.learn(Target::Field(index)));
    } else {
        unread.into_iter().try_for_each(|index| write_default_body(cx, owner, index))?;
    }
    Ok(is_exact)
}

fn check_covered(
    cx: &mut Lowering,
    owner: &Definition,
    format: &Format,
    index: usize,
) -> Checked<()> {
    let field = &owner.fields[index].model;
    let (target, name) = (Target::Field(index), &field.name);
    let is_mentioned = cx.body.possible.contains(&target);
    let is_covered = match field.kind {
        FieldKind::Result => true,
        FieldKind::Attr if owner.kind == DefinitionKind::Op && !is_mentioned => {
            !format.dictionaries.is_empty() || owner.can_be_absent(Place::Field(index))
        }
        _ if owner.can_be_absent(Place::Field(index)) => is_mentioned,
        _ => cx.body.certain.contains(&target),
    };
    let has_types = !matches!(field.kind, FieldKind::Operand | FieldKind::Result)
        || cx.body.certain.contains(&Target::Types(index));
    let noun = field.kind.noun(owner.kind);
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
    Err(cx.report(diagnostic.label(field.span, "declared here").help(help)))
}

fn parse_sequence(cx: &mut Lowering, parser: Parser<'_>, pieces: &[Piece]) -> Checked<()> {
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
            Dictionary::Properties => Primitive::ReadPropDict.on([]),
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
        Node::Location(place) => {
            let name = read_in(cx, owner, *place, Want::Values, span)?;
            let name = coerce(cx, name, &Ty::Operand, span)?;
            cx.body.run(Primitive::ReadLocation.on([name]));
        }
        Node::Region(place, arguments) => {
            let region = Primitive::ReadRegion.on(region_arguments(cx, arguments)?);
            write_region(cx, owner, *place, region, span)?;
        }
        Node::Choice { alternatives, .. } => parse_choice(cx, parser, piece, alternatives)?,
        Node::Unordered { clauses, has_commas } => {
            parse_unordered(cx, parser, piece, clauses, *has_commas)?
        }
        Node::List { items, separator, body } => {
            parse_list(cx, parser, piece, items, separator.as_deref(), body)?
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
pub(super) fn region_arguments(
    cx: &mut Lowering,
    given: &Option<[typed::Expr; 2]>,
) -> Checked<[Expr; 2]> {
    let Some([names, types]) = given else {
        return Ok([Ty::Operand, Ty::Type].map(|item| Expr::List(item, Vec::new())));
    };
    let names = lower_as(cx, names, &Ty::Operand.list())?;
    Ok([names, lower_exact(cx, types)?])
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
                .on([Expr::text(&cx.model[*id].full_name)])
                .of(cx.model.ty_of(*id)));
        }
        (Item::ArgumentAttrs, _) => {
            return read_item(cx, &Item::Stored(Storage::Dictionary), count);
        }
        (Item::Stored(storage), _) => {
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

/// The statements of each branch. Afterwards only what all of them fill in is certain.
pub(super) fn parse_branches(
    cx: &mut Lowering,
    owner: &Definition,
    branches: &[Alternative],
    can_skip: bool,
    fill: impl Fn(&mut Lowering, &[Piece]) -> Checked<()>,
) -> Checked<Vec<Vec<Stmt>>> {
    let before = (cx.body.certain.clone(), cx.body.possible.clone());
    let (mut certain, mut possible) = (can_skip.then(|| before.0.clone()), before.1.clone());
    let mut blocks = Vec::new();
    for branch in branches {
        (cx.body.certain, cx.body.possible) = before.clone();
        blocks.push(cx.block(|cx| fill(cx, &branch.pieces))?);
        certain =
            Some(certain.map_or_else(|| cx.body.certain.clone(), |it| &it & &cx.body.certain));
        possible.append(&mut cx.body.possible);
    }
    let mut certain = certain.unwrap_or(before.0);
    // A group that the text leaves out is empty, which is knowledge too.
    certain.extend(possible.iter().filter(|target| match target {
        Target::Field(index) | Target::Types(index) => {
            owner.fields[*index].model.arity != Arity::Single
        }
        Target::Slot(_) => false,
    }));
    (cx.body.certain, cx.body.possible) = (certain, possible);
    Ok(blocks)
}

fn parse_choice(
    cx: &mut Lowering,
    parser: Parser<'_>,
    piece: &Piece,
    alternatives: &[Alternative],
) -> Checked<()> {
    cx.charge(piece.span, Cost::chain(alternatives.len()))?;
    let decision = &parser.decisions.by_choice[&(piece.id, false)];
    let mut blocks = parse_branches(cx, parser.owner, alternatives, false, |cx, pieces| {
        parse_sequence(cx, parser, pieces)
    })?;
    let mut tests = decision.tests.clone();
    let is_empty =
        |it: &Alternative| !it.pieces.iter().any(|piece| matches!(piece.node, Node::Literal(_)));
    let rest = match &decision.last {
        Some((test, expected)) if alternatives.len() > 1 && !alternatives.iter().any(is_empty) => {
            tests.push(test.clone());
            vec![Stmt::Do(Primitive::Unexpected.on([Expr::text(expected)]))]
        }
        _ => blocks.pop().unwrap_or_default(),
    };
    let chain = chain(tests, blocks, rest);
    cx.body.branch(Expr::Bool(true), chain, Vec::new());
    Ok(())
}

fn parse_unordered(
    cx: &mut Lowering,
    parser: Parser<'_>,
    piece: &Piece,
    clauses: &[Alternative],
    has_commas: bool,
) -> Checked<()> {
    cx.charge(piece.span, Cost::chain(clauses.len()))?;
    let key = |clause: &Alternative| match &clause.pieces[0].node {
        Node::Literal(text) => text.clone(),
        _ => unreachable!("a clause starts with a literal"),
    };
    let mut blocks = parse_branches(cx, parser.owner, clauses, true, |cx, pieces| {
        parse_sequence(cx, parser, pieces)
    })?;
    let mut flags = Vec::new();
    for (clause, block) in clauses.iter().zip(&mut blocks) {
        let seen = cx.body.bind(&format!("has_{}", key(clause)), Expr::Bool(false).of(Ty::Bool));
        let twice = vec![Stmt::Fail(Expr::text(format!("`{}` is given twice", key(clause))), None)];
        block.splice(
            1..1,
            [Stmt::If(Expr::Local(seen), twice, Vec::new()), Stmt::Assign(seen, Expr::Bool(true))],
        );
        flags.push(seen);
    }
    let mut turn = chain(
        parser.decisions.by_choice[&(piece.id, false)].tests.clone(),
        blocks,
        vec![Stmt::Break],
    );
    if has_commas {
        turn.extend(go_on(parser.test(piece, true), Some(",")));
    }
    cx.body.emit(Stmt::Loop(turn));
    for (clause, seen) in clauses.iter().zip(flags).filter(|(clause, _)| clause.anchors.is_empty())
    {
        insist(cx, Expr::Local(seen), |_| Ok(Expr::text(format!("`{}` is missing", key(clause)))))?;
    }
    learn_required(cx, parser.owner, clauses);
    Ok(())
}

/// Notes that the clauses with no anchor were all there.
pub(super) fn learn_required(cx: &mut Lowering, owner: &Definition, clauses: &[Alternative]) {
    let required = clauses.iter().filter(|clause| clause.anchors.is_empty());
    let places = required.flat_map(|clause| all_places(&clause.pieces));
    cx.body.certain.extend(places.flat_map(|place| targets(owner, place)));
}

/// Starts a list for each item's slot to add to, and gives what they will have gathered.
pub(super) fn gather_items(
    cx: &mut Lowering,
    owner: &Definition,
    items: &[(usize, Place)],
) -> Vec<Typed> {
    let gather = |&(slot, _): &(usize, Place)| {
        let ty = owner.parsed_ty(Place::Slot(slot)).list();
        let list = cx.body.local(&format!("{}_list", owner.slots[slot].name), ty.clone());
        cx.body.emit(Stmt::Gather(list));
        cx.body.cache(Key::Items(slot), list);
        Expr::Gathered(list).of(ty)
    };
    items.iter().map(gather).collect()
}

fn parse_list(
    cx: &mut Lowering,
    parser: Parser<'_>,
    piece: &Piece,
    items: &[(usize, Place)],
    separator: Option<&str>,
    body: &[Piece],
) -> Checked<()> {
    let lists = gather_items(cx, parser.owner, items);
    let mut turn = cx.block(|cx| parse_sequence(cx, parser, body))?;
    for (position, &(slot, _)) in items.iter().enumerate() {
        let filled = if position == 0 { &cx.body.certain } else { &cx.body.possible };
        if !filled.contains(&Target::Slot(slot)) {
            let how_often = if position == 0 { "on every turn" } else { "at all" };
            let message = format!(
                "the list does not fill in `{}` {how_often}",
                parser.owner.slots[slot].name
            );
            return Err(cx.error("incomplete-format", piece.span, message));
        }
    }
    turn.extend(go_on(parser.test(piece, true), separator));
    let enter = if piece.is_sure { Expr::Bool(true) } else { parser.test(piece, false) };
    cx.body.branch(enter, vec![Stmt::Loop(turn)], Vec::new());
    for (&(_, place), list) in items.iter().zip(lists) {
        write_place(cx, parser.owner, place, list, piece.span)?;
    }
    Ok(())
}

impl Parser<'_> {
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
