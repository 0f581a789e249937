//! Ops that were read before, by their text without the names of their operands. A file has the
//! same few lines over and over, and each means what it meant the first time.
//!
//! A line is cut into pieces, each of which ends with the `%` of an operand or with the newline.
//! The pieces form a tree. Whatever is amiss, the op is read in full, which also finds any error.

use smallvec::SmallVec;

use super::OpParser;
use super::aliases::{Cost, afford};
use super::scope::Binding;
use crate::base::intern::FastMap;
use crate::ir::{Draft, Id, OpParts, OperandSource, ValueName};
use crate::text::lexer::suffix_end;
use crate::text::token::TokenKind;
use crate::{Attr, Block, Op, OpKind, Type, Value};

/// A longer line is read anew each time.
const LONGEST: usize = 320;
const MAX_OPERANDS: usize = 8;
/// How many pieces are kept.
const CAPACITY: usize = 1 << 13;

#[derive(Default)]
pub(super) struct Precedents<'a> {
    /// The root comes first.
    nodes: Vec<Node<'a>>,
    children: FastMap<(usize, &'a [u8]), usize>,
}

#[derive(Default)]
struct Node<'a> {
    /// The piece that followed last time, and its node. Trying that first takes no search.
    likely: Option<(&'a [u8], usize)>,
    /// Present at the end of a line.
    op: Option<Box<Precedent>>,
}

struct Precedent {
    default_dialect: &'static str,
    cost: Cost,
    /// The length of the line's end, which is no part of the op.
    newline: usize,
    kind: OpKind,
    operands: SmallVec<[Hole; 4]>,
    result_types: SmallVec<[Type; 2]>,
    slots: SmallVec<[Option<Attr>; 4]>,
    discardable: Attr,
}

/// Where an operand comes from.
#[derive(Clone, Copy)]
struct Hole {
    /// Which name of the line it has, and the number after that.
    name: usize,
    number: u32,
    ty: Type,
}

/// An op that has just been read, and ends with the line on which it starts.
pub(super) struct Line {
    start: usize,
    newline: usize,
    operands: SmallVec<[ValueName; MAX_OPERANDS]>,
}

impl<'a> Precedents<'a> {
    pub(super) fn forget(&mut self) {
        if !self.nodes.is_empty() {
            *self = Self::default();
        }
    }

    /// The piece that `text` starts with, and the node that it leads to from `parent`.
    #[inline]
    fn step(&mut self, parent: usize, text: &'a [u8]) -> Option<(&'a [u8], usize)> {
        let likely = &mut self.nodes.get_mut(parent)?.likely;
        if !likely.is_some_and(|(piece, _)| starts_with(text, piece)) {
            let piece = first_piece(text)?;
            *likely = Some((piece, *self.children.get(&(parent, piece))?));
        }
        *likely
    }

    /// The node that `piece` leads to from `parent`, which is added if need be.
    fn child(&mut self, parent: usize, piece: &'a [u8]) -> usize {
        *self.children.entry((parent, piece)).or_insert_with(|| {
            self.nodes.push(Node::default());
            self.nodes.len() - 1
        })
    }
}

/// Most pieces are too short for a call of `memcmp` to pay.
#[inline]
fn starts_with(text: &[u8], piece: &[u8]) -> bool {
    let Some(start) = text.get(..piece.len()) else { return false };
    match (start.last_chunk::<8>(), piece.last_chunk::<8>()) {
        (Some(ours), Some(theirs)) => ours == theirs && start == piece,
        _ => start.iter().zip(piece).all(|(ours, theirs)| ours == theirs),
    }
}

#[inline]
fn first_piece(text: &[u8]) -> Option<&[u8]> {
    memchr::memchr2(b'%', b'\n', &text[..text.len().min(LONGEST)]).map(|end| &text[..=end])
}

#[inline]
fn at_op_end(parser: &OpParser<'_, '_>) -> bool {
    parser.at(TokenKind::ValueId) && parser.equal_after(parser.token).is_some()
        || parser.at_op_end(0)
}

/// Reads an op that has a precedent, from its name at `start` up to its location, and appends it to `block`.
#[inline]
pub(super) fn follow(parser: &mut OpParser<'_, '_>, start: usize, block: Block) -> Option<Op> {
    let (text, before) = (parser.parser.text.as_bytes(), parser.checkpoint());
    let mut names = [Binding { first: Value::VACANT, count: 0 }; MAX_OPERANDS];
    let (mut node, mut at, mut free) = (0, start, names.iter_mut());
    loop {
        let piece;
        (piece, node) = parser.precedents.step(node, &text[at..])?;
        at += piece.len();
        if piece.ends_with(b"\n") {
            break;
        }
        let name = &text[at - 1..suffix_end(text, at)];
        *free.next()? = parser.scopes.lookup(name)?;
        at += name.len() - 1;
    }

    let known = parser.precedents.nodes[node].op.as_deref()?;
    let mut operands = [Value::VACANT; MAX_OPERANDS];
    for (position, &Hole { name, number, ty }) in known.operands.iter().enumerate() {
        // A format can tell whether two names are the same.
        let is_new = |value: &Value| operands[..position].iter().all(|other| other != value);
        operands[position] =
            names[name].get(number).filter(|it| is_new(it) && it.ty(parser.ir) == ty)?;
    }
    let location = parser.location_at(start);
    parser.parser.seek(at - known.newline);
    if !std::ptr::eq(known.default_dialect, parser.default_dialect)
        || !at_op_end(parser)
        || !afford(&mut parser.parser, known.cost)
    {
        parser.rewind(before);
        return None;
    }
    let op = parser.ir.create_op(&OpParts {
        kind: known.kind,
        location,
        operands: &operands[..known.operands.len()],
        result_types: &known.result_types,
        slots: &known.slots,
        discardable: known.discardable,
        regions: &[],
        successors: &[],
    });
    parser.ir.link_op(op, block, None);
    Some(op)
}

impl Line {
    /// That of the op which was read from `start` on into `draft`, if it can be a precedent.
    #[inline]
    pub(super) fn of(parser: &OpParser<'_, '_>, start: usize, draft: &Draft) -> Option<Self> {
        let newline = match parser.text.as_bytes()[parser.previous_end..] {
            [b'\n', ..] => 1,
            [b'\r', b'\n', ..] => 2,
            _ => return None,
        };
        // Only a format that the compiler can see through is sure to end where the next op starts.
        let is_opaque =
            parser.syntaxes.get(draft.kind.index()).is_some_and(|it| it.needs_rehearsal);
        let has_control =
            draft.regions.all().next().is_some() || draft.successors.all().next().is_some();
        if has_control || is_opaque || parser.previous_end - start > LONGEST || !at_op_end(parser) {
            return None;
        }
        let mut operands = SmallVec::new();
        for operand in draft.operands.all() {
            match operand.0 {
                OperandSource::Name(name) if operands.len() < MAX_OPERANDS => {
                    operands.push(name);
                }
                _ => return None,
            }
        }
        Some(Self { start, newline, operands })
    }
}

/// Makes a precedent of `op`, which was read from `line` just now.
pub(super) fn set(parser: &mut OpParser<'_, '_>, line: &Line, op: Op, cost: Cost) -> Option<()> {
    let (ir, end) = (&*parser.ir, parser.parser.previous_end + line.newline);
    let (text, known) = (&parser.parser.text.as_bytes()[..end], &mut parser.precedents);
    let values = op.operands(ir);
    if op.has_control(ir) || (1..values.len()).any(|at| values[..at].contains(&values[at])) {
        return None;
    }
    if known.nodes.is_empty() || known.nodes.len() >= CAPACITY {
        *known = Precedents { nodes: vec![Node::default()], ..Precedents::default() };
    }
    let hole = |(name, value): (&ValueName, &Value)| Hole {
        name: line.operands.iter().filter(|other| other.start < name.start).count(),
        number: name.number,
        ty: value.ty(ir),
    };
    let (mut node, mut at) = (0, line.start);
    for _ in &line.operands {
        let piece = first_piece(&text[at..])?;
        // A `%` may also stand in a string, or before a name that is no operand.
        at = line.operands.iter().find(|name| name.start == at + piece.len() - 1)?.end;
        node = known.child(node, piece);
    }
    let last = first_piece(&text[at..]).filter(|piece| at + piece.len() == end)?;
    let node = known.child(node, last);
    known.nodes[node].op = Some(Box::new(Precedent {
        default_dialect: parser.default_dialect,
        cost,
        newline: line.newline,
        kind: op.kind(ir),
        operands: line.operands.iter().zip(op.operands(ir)).map(hole).collect(),
        result_types: op.results(ir).iter().map(|result| result.ty(ir)).collect(),
        slots: SmallVec::from_slice(op.slots(ir)),
        discardable: op.discardable_attrs(ir),
    }));
    Some(())
}
