//! The parts of a parser that choose or repeat.

use super::Target;
use super::parse::{Parser, parse_sequence};
use super::place::{targets, write_place};
use crate::lower::Lowering;
use crate::lower::body::Key;
use crate::lower::stmt::insist;
use crate::model::plan::{Expr, Stmt, Typed};
use crate::model::primitive::Primitive;
use crate::model::{Arity, Ty};
use crate::stage::{Checked, Cost, Stage};
use crate::typed::Definition;
use crate::typed::format::{Alternative, Node, Piece, Place, all_places};

/// The statements of each branch. Afterwards only what all of them fill in is certain.
pub(super) fn parse_branches<'b>(
    cx: &mut Lowering,
    owner: &Definition,
    branches: impl IntoIterator<Item = &'b Alternative>,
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

pub(super) fn parse_choice(
    cx: &mut Lowering,
    parser: Parser<'_>,
    piece: &Piece,
    alternatives: &[Alternative],
) -> Checked<()> {
    cx.charge(piece.span, Cost::chain(alternatives.len()))?;
    let alternatives: Vec<_> = alternatives.iter().filter(|it| !it.is_print_only).collect();
    let decision = &parser.decisions.by_choice[&(piece.id, false)];
    let mut blocks =
        parse_branches(cx, parser.owner, alternatives.iter().copied(), false, |cx, pieces| {
            parse_sequence(cx, parser, pieces)
        })?;
    let mut tests = decision.tests.clone();
    let is_empty =
        |it: &&Alternative| !it.pieces.iter().any(|piece| matches!(piece.node, Node::Literal(_)));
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

pub(super) fn parse_unordered(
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

pub(super) fn parse_list(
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
