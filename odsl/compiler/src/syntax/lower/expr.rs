//! Operands: atoms with their signs and suffixes.

use super::item::{lower_defined, lower_ty};
use super::literal::{lower_number, lower_text};
use super::operator::lower_operators;
use super::stmt::{lower_binding, lower_block, lower_stmts};
use super::{Depth, Lowerer, Result};
use crate::source::Span;
use crate::syntax::ast::{Applied, Arg, BinaryOp, Clause, Dim, Expr, ExprKind, ShapedKind};
use crate::syntax::grammar::{Pair, Parts, Rule, first_child, only_groups};

pub(super) fn lower_exprs<'a>(lowerer: &mut Lowerer<'a>, pair: Pair<'a>) -> Result<Vec<Expr>> {
    lowerer.each(Parts::of(pair), lower_expr)
}

/// Lowers an `expr`, an `operand` or any atom.
pub(super) fn lower_expr<'a>(lowerer: &mut Lowerer<'a>, pair: Pair<'a>) -> Result<Expr> {
    let span = lowerer.span(&pair);
    let kind = match pair.as_rule() {
        Rule::expr | Rule::inner => return lower_operators(lowerer, pair, span),
        Rule::operand => return lower_operand(lowerer, pair, span),
        Rule::name | Rule::lone_name => match pair.as_str() {
            "true" => ExprKind::Bool(true),
            "false" => ExprKind::Bool(false),
            "absent" => ExprKind::Absent,
            "_" => ExprKind::Wildcard,
            _ => ExprKind::Name(lowerer.ident(pair)),
        },
        Rule::number | Rule::size => lower_number(lowerer, pair)?,
        Rule::string => ExprKind::Text(lower_text(lowerer, pair)?),
        Rule::question => ExprKind::Unknown,
        Rule::affine_map => ExprKind::AffineMap(pair.as_str().to_owned()),
        Rule::defined => {
            let (kind, name) = lower_defined(lowerer, pair);
            ExprKind::Defined(kind, name)
        }
        Rule::shaped => lower_shaped(lowerer, Parts::of(pair))?,
        Rule::applied => lower_applied(lowerer, Parts::of(pair))?,
        Rule::list => lower_list(lowerer, Parts::of(pair))?,
        Rule::parens if only_groups(&pair) => lower_expr(lowerer, Parts::of(pair).expect())?.kind,
        Rule::parens => ExprKind::Tuple(lower_exprs(lowerer, pair)?),
        Rule::block => lower_block(lowerer, pair)?,
        Rule::if_expr => lower_if_chain(lowerer, &mut Parts::of(pair), span)?,
        Rule::match_expr => lower_match_expr(lowerer, Parts::of(pair))?,
        Rule::fold => lower_fold(lowerer, Parts::of(pair))?,
        Rule::build => lower_build(lowerer, Parts::of(pair))?,
        rule => unreachable!("{rule:?} is no expression"),
    };
    Ok(Expr { kind, span })
}

fn lower_boxed<'a>(lowerer: &mut Lowerer<'a>, pair: Pair<'a>) -> Result<Box<Expr>> {
    lower_expr(lowerer, pair).map(Box::new)
}

fn lower_operand<'a>(lowerer: &mut Lowerer<'a>, pair: Pair<'a>, span: Span) -> Result<Expr> {
    let mut parts = pair.into_inner().peekable();
    lowerer.descend(span, Depth { nesting: 0, links: parts.len() - 1 }, |this| {
        let signs: Vec<_> =
            std::iter::from_fn(|| parts.next_if(|part| part.as_rule() == Rule::minus)).collect();
        let mut operand = lower_expr(this, parts.next().expect("an operand has an atom"))?;
        for suffix in parts {
            let span = operand.span.to(this.span(&suffix));
            operand = Expr { kind: lower_suffix(this, Box::new(operand), suffix)?, span };
        }
        Ok(signs.iter().rev().fold(operand, |operand, sign| Expr {
            span: this.span(sign).to(operand.span),
            kind: ExprKind::Negate(Box::new(operand)),
        }))
    })
}

fn lower_suffix<'a>(
    lowerer: &mut Lowerer<'a>,
    base: Box<Expr>,
    pair: Pair<'a>,
) -> Result<ExprKind> {
    let mut parts = Parts::of(pair.clone());
    Ok(match first_child(pair).as_rule() {
        Rule::dot => ExprKind::Member(base, lowerer.ident(parts.expect())),
        Rule::kw_as => ExprKind::Cast(base, lower_ty(lowerer, parts.expect())?),
        Rule::open_paren => ExprKind::Call(base, lower_args(lowerer, parts)?),
        _ => lower_index(lowerer, base, parts)?,
    })
}

fn lower_args<'a>(lowerer: &mut Lowerer<'a>, parts: Parts<'a>) -> Result<Vec<Arg>> {
    let mut args: Vec<Arg> = Vec::new();
    for pair in parts {
        let arg = match args.pop_if(|_| pair.as_rule() == Rule::clauses) {
            Some(Arg { name, value }) => {
                let span = value.span.to(lowerer.span(&pair));
                Arg { name, value: Expr { kind: lower_comprehension(lowerer, value, pair)?, span } }
            }
            None => {
                let mut parts = Parts::of(pair);
                let name = parts.take_if(Rule::label).map(|label| lowerer.ident(label));
                Arg { name, value: lower_expr(lowerer, parts.expect())? }
            }
        };
        args.push(arg);
    }
    Ok(super::trimmed(args))
}

fn lower_index<'a>(
    lowerer: &mut Lowerer<'a>,
    list: Box<Expr>,
    mut parts: Parts<'a>,
) -> Result<ExprKind> {
    if parts.eat(Rule::dots) {
        return Ok(ExprKind::Slice {
            list,
            from: None,
            to: lowerer.maybe(parts.next(), lower_boxed)?,
        });
    }
    let index = lower_expr(lowerer, parts.expect())?;
    if parts.eat(Rule::dots) {
        return Ok(ExprKind::Slice { list, from: Some(Box::new(index)), to: None });
    }
    Ok(match index.kind {
        ExprKind::Binary(BinaryOp::Range, from, to) => {
            ExprKind::Slice { list, from: Some(from), to: Some(to) }
        }
        _ => ExprKind::Index(list, Box::new(index)),
    })
}

fn lower_list<'a>(lowerer: &mut Lowerer<'a>, parts: Parts<'a>) -> Result<ExprKind> {
    let mut items = Vec::new();
    for pair in parts {
        match items.pop_if(|_| pair.as_rule() == Rule::clauses) {
            Some(value) => return lower_comprehension(lowerer, value, pair),
            None => items.push(lower_expr(lowerer, pair)?),
        }
    }
    Ok(ExprKind::List(items))
}

fn lower_comprehension<'a>(
    lowerer: &mut Lowerer<'a>,
    value: Expr,
    clauses: Pair<'a>,
) -> Result<ExprKind> {
    let span = lowerer.span(&clauses);
    let clauses = clauses.into_inner();
    // Each clause is a loop or a test around those after it.
    let depth = Depth { nesting: clauses.len() - 1, links: 0 };
    let clauses = lowerer.descend(span, depth, |this| this.each(clauses, lower_clause))?;
    Ok(ExprKind::Comprehension { value: Box::new(value), clauses })
}

fn lower_clause<'a>(lowerer: &mut Lowerer<'a>, pair: Pair<'a>) -> Result<Clause> {
    let mut parts = Parts::of(pair);
    Ok(match parts.take_if(Rule::binding) {
        Some(binding) => {
            Clause::For(lower_binding(lowerer, binding), lower_expr(lowerer, parts.expect())?)
        }
        None => Clause::If(lower_expr(lowerer, parts.expect())?),
    })
}

fn lower_if_chain<'a>(
    lowerer: &mut Lowerer<'a>,
    parts: &mut Parts<'a>,
    span: Span,
) -> Result<ExprKind> {
    let condition = lower_boxed(lowerer, parts.expect())?;
    let then = lower_boxed(lowerer, parts.expect())?;
    let otherwise = match parts.take_if(Rule::kw_if) {
        Some(keyword) => {
            let span = lowerer.span(&keyword).to(span);
            let link = Depth { nesting: 0, links: 1 };
            let kind = lowerer.descend(span, link, |this| lower_if_chain(this, parts, span))?;
            Some(Box::new(Expr { kind, span }))
        }
        None => lowerer.maybe(parts.next(), lower_boxed)?,
    };
    Ok(ExprKind::If { condition, then, otherwise })
}

fn lower_match_expr<'a>(lowerer: &mut Lowerer<'a>, mut parts: Parts<'a>) -> Result<ExprKind> {
    let subject = lower_boxed(lowerer, parts.expect())?;
    let mut arms = Vec::new();
    while let Some(pattern) = parts.next() {
        arms.push((lower_expr(lowerer, pattern)?, lower_expr(lowerer, parts.expect())?));
    }
    Ok(ExprKind::Match { subject, arms })
}

fn lower_fold<'a>(lowerer: &mut Lowerer<'a>, mut parts: Parts<'a>) -> Result<ExprKind> {
    Ok(ExprKind::Fold {
        name: lowerer.ident(parts.expect()),
        start: lower_boxed(lowerer, parts.expect())?,
        binding: lower_binding(lowerer, parts.expect()),
        list: lower_boxed(lowerer, parts.expect())?,
        step: lower_boxed(lowerer, parts.expect())?,
    })
}

fn lower_build<'a>(lowerer: &mut Lowerer<'a>, mut parts: Parts<'a>) -> Result<ExprKind> {
    Ok(ExprKind::Build {
        arguments: lowerer.ident(parts.expect()),
        types: lower_boxed(lowerer, parts.expect())?,
        stmts: lower_stmts(lowerer, parts.expect())?,
    })
}

fn lower_applied<'a>(lowerer: &mut Lowerer<'a>, mut parts: Parts<'a>) -> Result<ExprKind> {
    let kind = match parts.expect().as_str() {
        "complex" => Applied::Complex,
        "array" => Applied::Array,
        "dense" => Applied::Dense,
        _ => Applied::Type,
    };
    Ok(ExprKind::Applied(kind, lower_boxed(lowerer, parts.expect())?))
}

fn lower_shaped<'a>(lowerer: &mut Lowerer<'a>, mut parts: Parts<'a>) -> Result<ExprKind> {
    let kind = match parts.expect().as_str() {
        "vector" => ShapedKind::Vector,
        "tensor" => ShapedKind::Tensor,
        _ => ShapedKind::MemRef,
    };
    if let Some(element) = parts.after(Rule::star) {
        return Ok(ExprKind::Shaped { kind, dims: None, element: lower_boxed(lowerer, element)? });
    }
    let mut extents: Vec<_> = parts.map(first_child).collect();
    let element = extents.pop().expect("a shape has an extent");
    if element.as_rule() == Rule::rest {
        let message = "a shape ends with its element type";
        return Err(lowerer.error(lowerer.span(&element), message, "for any type, add `x _`"));
    }
    let dims = Some(lowerer.each(extents.into_iter(), lower_dim)?);
    Ok(ExprKind::Shaped { kind, dims, element: lower_boxed(lowerer, element)? })
}

fn lower_dim<'a>(lowerer: &mut Lowerer<'a>, pair: Pair<'a>) -> Result<Dim> {
    let span = lowerer.span(&pair);
    match pair.as_rule() {
        Rule::rest => {
            let (level, shape) = (Depth { nesting: 1, links: 0 }, Parts::of(pair).next());
            let shape = lowerer.descend(span, level, |this| this.maybe(shape, lower_expr))?;
            Ok(Dim::Rest(shape, span))
        }
        Rule::inner if pair.clone().into_inner().len() > 1 => {
            let message = "a size with an operator needs parentheses";
            Err(lowerer.error(span, message, "write it as in `vector<(4 | 8) x f32>`"))
        }
        _ => lower_expr(lowerer, pair).map(Dim::One),
    }
}
