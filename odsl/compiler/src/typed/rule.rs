//! Rules in their normal form: rows of questions about the places around an op.
//!
//! The search for rules that never fire and the decision tree read this and nothing else.

use super::{Expr, Local};
use crate::model::rule::{Literal, OpShape, Part, Reading, Shape};
use crate::model::{Known, RuleId, Ty};

pub(crate) struct Rule {
    pub(crate) id: RuleId,
    /// One for each name of the left side.
    pub(crate) params: Vec<(Local, Ty)>,
    /// Whether it fires. If so, it has described its edits.
    pub(crate) body: Expr,
    /// One for each way round that its commutative ops can stand.
    pub(crate) rows: Vec<Row>,
    /// It fires whenever a row holds.
    pub(crate) is_sure: bool,
}

#[derive(Clone, Default, PartialEq)]
pub(crate) struct Row {
    /// Each comes after those that make its place exist.
    pub(crate) questions: Vec<Question>,
    /// The place of each name.
    pub(crate) places: Vec<Option<Path>>,
}

/// The way from the op that is rewritten to something near it.
pub(crate) type Path = Vec<Hop>;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Hop {
    Part(Part),
    Item(usize),
    /// From a value to the op that gives it, if any does.
    Source,
    /// From a value to its constant, if it has one of that kind.
    Constant(Reading),
    /// Into an optional.
    Content,
}

#[derive(Clone, PartialEq)]
pub(crate) struct Question {
    pub(crate) path: Path,
    pub(crate) ask: Ask,
}

#[derive(Clone, PartialEq)]
pub(crate) enum Ask {
    IsPresent(bool),
    Is(Known),
    Length(usize),
    Literal(Literal),
    Same(Path),
}

impl Question {
    /// Whether both cannot hold.
    fn excludes(&self, other: &Self) -> bool {
        self.path == other.path
            && self.ask != other.ask
            && matches!(
                (&self.ask, &other.ask),
                (Ask::IsPresent(_), Ask::IsPresent(_))
                    | (Ask::Length(_), Ask::Length(_))
                    | (Ask::Is(Known::Definition(_)), Ask::Is(Known::Definition(_)))
            )
    }
}

impl Row {
    /// The rows of a left side that binds so many names.
    pub(crate) fn all_of(left: &OpShape, names: usize) -> Vec<Self> {
        Self { questions: Vec::new(), places: vec![None; names] }.with_op(left, &[])
    }

    /// Whether no op can match both.
    pub(crate) fn excludes(&self, other: &Self) -> bool {
        self.questions.iter().any(|ours| other.questions.iter().any(|theirs| ours.excludes(theirs)))
    }

    /// Whether it matches all that `other` does.
    pub(crate) fn covers(&self, other: &Self) -> bool {
        self.questions.iter().all(|question| other.questions.contains(question))
    }

    fn asking(mut self, path: &[Hop], ask: Ask) -> Self {
        self.questions.push(Question { path: path.to_vec(), ask });
        self
    }

    fn naming(mut self, name: usize, path: &[Hop]) -> Self {
        match self.places[name].clone() {
            // In one order, so that equal questions look equal.
            Some(first) if *first < *path => self.asking(path, Ask::Same(first)),
            Some(first) => self.asking(&first, Ask::Same(path.to_vec())),
            None => {
                self.places[name] = Some(path.to_vec());
                self
            }
        }
    }

    /// Asks that the optional one hop on is present, and returns the way to its content.
    fn entering(self, path: &[Hop], hop: Option<Hop>) -> (Self, Path) {
        let optional = [path, hop.as_slice()].concat();
        (self.asking(&optional, Ask::IsPresent(true)), [&optional[..], &[Hop::Content]].concat())
    }

    fn with_all<'s>(self, shapes: impl Iterator<Item = (Path, &'s Shape)>) -> Vec<Self> {
        shapes.fold(vec![self], |rows, (path, shape)| {
            rows.into_iter().flat_map(|row| row.with(shape, &path)).collect()
        })
    }

    fn with_op(self, op: &OpShape, path: &[Hop]) -> Vec<Self> {
        let row = op.name.into_iter().fold(self, |row, name| row.naming(name, path));
        let place = |index: usize| [path, &[Hop::Part(op.parts[index].0)]].concat();
        let is_symmetric = !op.is_commutative || op.parts[0].1 == op.parts[1].1;
        let orders = if is_symmetric { &[0][..] } else { &[0, 1] };
        let in_order = |&swap: &usize| {
            let shapes = op.parts.iter().enumerate().map(|(index, part)| {
                (place(if index < 2 { index ^ swap } else { index }), &part.1)
            });
            row.clone().with_all(shapes)
        };
        orders.iter().flat_map(in_order).collect()
    }

    fn with(self, shape: &Shape, path: &[Hop]) -> Vec<Self> {
        match shape {
            Shape::Any => vec![self],
            Shape::Absent => vec![self.asking(path, Ask::IsPresent(false))],
            Shape::Named(name, inner) => self.naming(*name, path).with(inner, path),
            Shape::Literal(Literal::Bool(value)) => {
                let (row, _) = self.entering(path, Some(Hop::Constant(Reading::Bool)));
                vec![row.asking(path, Ask::Literal(Literal::Int(i64::from(*value))))]
            }
            Shape::Literal(literal) => vec![self.asking(path, Ask::Literal(*literal))],
            Shape::Constant(reading, inner) => {
                let (row, content) = self.entering(path, Some(Hop::Constant(*reading)));
                row.with(inner, &content)
            }
            Shape::Present(inner) => {
                let (row, content) = self.entering(path, None);
                row.with(inner, &content)
            }
            Shape::ResultOf(op) => {
                let (row, source) = self.entering(path, Some(Hop::Source));
                row.asking(&source, Ask::Is(op.known)).with_op(op, &source)
            }
            Shape::Items(items) => {
                let places = items
                    .iter()
                    .enumerate()
                    .map(|(index, item)| ([path, &[Hop::Item(index)]].concat(), item));
                self.asking(path, Ask::Length(items.len())).with_all(places)
            }
        }
    }
}
