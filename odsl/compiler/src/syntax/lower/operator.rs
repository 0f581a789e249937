//! Groups a flat run of operands and operators by precedence.

use std::iter::Peekable;

use pest::iterators::Pairs;

use super::expr::lower_expr;
use super::{Depth, Lowerer, Result, without_spaces};
use crate::source::Span;
use crate::syntax::ast::{BinaryOp, Expr, ExprKind};
use crate::syntax::grammar::{Pair, Rule};

/// From the loosest to the tightest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::syntax) enum Precedence {
    Any,
    Named,
    Where,
    Implies,
    Or,
    And,
    Not,
    Comparison,
    OrElse,
    Range,
    BitOr,
    BitXor,
    BitAnd,
    Shift,
    Sum,
    Product,
}

impl Precedence {
    pub(in crate::syntax) fn of(operator: &str) -> Precedence {
        Operator::of(operator).precedence
    }
}

#[derive(Clone, Copy)]
struct Operator {
    op: BinaryOp,
    precedence: Precedence,
    /// `not in` or `is not`
    is_negated: bool,
}

impl Operator {
    fn of(text: &str) -> Operator {
        let text = without_spaces(text);
        let (op, precedence) = match &*text {
            "@" => (BinaryOp::Named, Precedence::Named),
            "where" => (BinaryOp::Where, Precedence::Where),
            "implies" => (BinaryOp::Implies, Precedence::Implies),
            "or" => (BinaryOp::Or, Precedence::Or),
            "and" => (BinaryOp::And, Precedence::And),
            "==" => (BinaryOp::Equal, Precedence::Comparison),
            "!=" => (BinaryOp::NotEqual, Precedence::Comparison),
            "<" => (BinaryOp::Less, Precedence::Comparison),
            "<=" => (BinaryOp::LessEqual, Precedence::Comparison),
            ">" => (BinaryOp::Greater, Precedence::Comparison),
            ">=" => (BinaryOp::GreaterEqual, Precedence::Comparison),
            "in" | "notin" => (BinaryOp::In, Precedence::Comparison),
            "is" | "isnot" => (BinaryOp::Is, Precedence::Comparison),
            "??" => (BinaryOp::OrElse, Precedence::OrElse),
            ".." => (BinaryOp::Range, Precedence::Range),
            "..=" => (BinaryOp::RangeInclusive, Precedence::Range),
            "|" => (BinaryOp::BitOr, Precedence::BitOr),
            "^" => (BinaryOp::BitXor, Precedence::BitXor),
            "&" => (BinaryOp::BitAnd, Precedence::BitAnd),
            "<<" => (BinaryOp::ShiftLeft, Precedence::Shift),
            ">>" => (BinaryOp::ShiftRight, Precedence::Shift),
            "++" => (BinaryOp::Concat, Precedence::Sum),
            "+" => (BinaryOp::Add, Precedence::Sum),
            "-" => (BinaryOp::Subtract, Precedence::Sum),
            "*" => (BinaryOp::Multiply, Precedence::Product),
            "/" => (BinaryOp::Divide, Precedence::Product),
            "%" => (BinaryOp::Remainder, Precedence::Product),
            text => unreachable!("`{text}` is no operator"),
        };
        Operator { op, precedence, is_negated: text.contains("not") }
    }

    /// What an operator must bind tighter than, to be part of this one's right side.
    fn right_floor(self) -> Precedence {
        match self.op {
            BinaryOp::Implies => Precedence::Where,
            // In `a ?? b ?? c`, both `a` and `b` may be absent.
            BinaryOp::OrElse => Precedence::Comparison,
            _ => self.precedence,
        }
    }
}

type Run<'a> = Peekable<Pairs<'a, Rule>>;

pub(super) fn lower_operators<'a>(
    lowerer: &mut Lowerer<'a>,
    pair: Pair<'a>,
    span: Span,
) -> Result<Expr> {
    let run = pair.into_inner();
    let is_link = |part: &Pair<'_>| !matches!(part.as_rule(), Rule::operand | Rule::lone_name);
    let links = run.clone().filter(is_link).count();
    lowerer.descend(span, Depth { nesting: 1, links }, |this| {
        lower_tighter_than(this, Precedence::Any, &mut run.peekable())
    })
}

/// Takes from `run` for as long as its operators bind tighter than `floor`.
fn lower_tighter_than<'a>(
    lowerer: &mut Lowerer<'a>,
    floor: Precedence,
    run: &mut Run<'a>,
) -> Result<Expr> {
    let first = run.next().expect("an operand follows each operator");
    let mut left = if first.as_rule() == Rule::kw_not {
        let inner = lower_tighter_than(lowerer, floor.max(Precedence::Not), run)?;
        Expr { span: lowerer.span(&first).to(inner.span), kind: ExprKind::Not(Box::new(inner)) }
    } else {
        lower_expr(lowerer, first)?
    };

    let mut previous = Precedence::Any;
    while let Some(pair) = run.next_if(|pair| Operator::of(pair.as_str()).precedence > floor) {
        let operator = Operator::of(pair.as_str());
        if operator.precedence == previous {
            lower_refuse_chain(lowerer, previous, &pair)?;
        }
        previous = operator.precedence;

        let right = lower_tighter_than(lowerer, operator.right_floor(), run)?;
        let span = left.span.to(right.span);
        let kind = ExprKind::Binary(operator.op, Box::new(left), Box::new(right));
        left = Expr { kind, span };
        if operator.is_negated {
            left = Expr { kind: ExprKind::Not(Box::new(left)), span };
        }
    }
    Ok(left)
}

fn lower_refuse_chain<'a>(
    lowerer: &mut Lowerer<'a>,
    precedence: Precedence,
    second: &Pair<'a>,
) -> Result<()> {
    let (message, help) = match (precedence, second.as_str()) {
        (Precedence::Comparison, ">") => (
            "comparisons cannot be chained",
            "join them with `and`; if these are arguments, write `Name(...)`",
        ),
        (Precedence::Comparison, _) => ("comparisons cannot be chained", "join them with `and`"),
        (Precedence::Range, _) => ("ranges cannot be chained", "join lists with `++`"),
        _ => return Ok(()),
    };
    Err(lowerer.error(lowerer.span(second), message, help))
}
