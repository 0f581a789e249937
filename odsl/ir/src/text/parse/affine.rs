//! Affine expressions, maps and sets.

use smallvec::SmallVec;

use super::literals::parse_unsigned;
use super::values::read_value_name;
use super::{OpParser, Parser};
use crate::base::intern::FastMap;
use crate::context::affine;
use crate::hook::Cx;
use crate::ir::Operand;
use crate::text::token::TokenKind;
use crate::{AffineConstraint, AffineExpr, AffineMap, AffineOp, Attr, Result};

/// Parses a dimension or a symbol.
type VariableParser<'p, 'a> = dyn FnMut(&mut Parser<'a>) -> Result<AffineExpr> + 'p;

/// The names that `(dims)[symbols]` declares.
#[derive(Default)]
struct Variables<'a> {
    by_name: FastMap<&'a str, AffineExpr>,
    dims: u32,
    symbols: u32,
}

/// Parses `(dims)[symbols] -> (results)`.
pub(crate) fn parse_affine_map(parser: &mut Parser<'_>) -> Result<AffineMap> {
    let variables = parse_variables(parser)?;
    parser.expect(TokenKind::Arrow)?;
    let mut results = SmallVec::<[AffineExpr; 8]>::new();
    parser.delimited(TokenKind::LParen, TokenKind::RParen, |parser| {
        parse_affine_expr_over(parser, &variables).map(|result| results.push(result))
    })?;
    AffineMap::new(parser.ctx, variables.dims, variables.symbols, &results)
}

impl Parser<'_> {
    /// Reads an expression whose variables have these names.
    pub fn read_named_affine(&mut self, dims: &[&str], symbols: &[&str]) -> Result<AffineExpr> {
        let position = |names: &[&str], name: &str| {
            let position = u32::try_from(names.iter().position(|it| *it == name)?).ok();
            position.filter(|&it| it < AffineExpr::MAX_VARIABLES)
        };
        parse_named_expr(self, |name| {
            let dim = position(dims, name).map(AffineExpr::dim);
            dim.or_else(|| position(symbols, name).map(AffineExpr::symbol))
        })
    }
}

impl OpParser<'_, '_> {
    /// Reads expressions over values, as in `%i + 1, symbol(%n)`: just one, or else any number.
    pub fn read_affine<'c>(
        &mut self,
        cx: &'c Cx<'_>,
        is_single: bool,
    ) -> Result<(AffineMap, &'c [Operand])> {
        use TokenKind::{Int, LParen, Minus, ValueId};
        let Self { parser, scopes, .. } = self;
        let (mut variables, mut results) =
            (affine::Variables::default(), SmallVec::<[_; 4]>::new());
        let mut has_more = is_single
            || matches!(parser.peek(), ValueId | Int | Minus | LParen)
            || parser.at_literal(0, "symbol");
        while has_more {
            results.push(parse_affine_expr(parser, &mut |parser| {
                let is_symbol = parser.eat_keyword("symbol");
                if is_symbol {
                    parser.expect(LParen)?;
                } else if !parser.at(ValueId) {
                    return Err(parser.mismatch("an affine expression"));
                }
                let name = read_value_name(parser, scopes)?;
                if is_symbol {
                    parser.expect_closer(TokenKind::RParen)?;
                }
                variables.variable(name, is_symbol)
            })?);
            has_more = !is_single && parser.eat_separator();
        }
        let (map, operands) = variables.finish(cx.context(), &results)?;
        Ok((map, cx.list(&operands)))
    }
}

/// Parses `(dims)[symbols] : (constraints)`.
pub(super) fn parse_affine_set(parser: &mut Parser<'_>) -> Result<Attr> {
    let variables = parse_variables(parser)?;
    parser.expect(TokenKind::Colon)?;
    let mut constraints = Vec::new();
    parser.delimited(TokenKind::LParen, TokenKind::RParen, |parser| {
        parse_constraint(parser, &variables).map(|constraint| constraints.push(constraint))
    })?;
    Attr::affine_set(parser.ctx, variables.dims, variables.symbols, &constraints)
}

fn parse_variables<'a>(parser: &mut Parser<'a>) -> Result<Variables<'a>> {
    let mut variables = Variables::default();
    let mut declare =
        |parser: &mut Parser<'a>, count: &mut u32, variable: fn(u32) -> AffineExpr| {
            let Some(name) = parser.peek_keyword() else {
                return Err(parser.expected("the name of a variable"));
            };
            if *count == AffineExpr::MAX_VARIABLES {
                return Err(parser.error("there are too many variables"));
            }
            if variables.by_name.insert(name, variable(*count)).is_some() {
                return Err(parser.error(format!("'{name}' is declared twice")));
            }
            *count += 1;
            parser.bump();
            Ok(())
        };
    parser.delimited(TokenKind::LParen, TokenKind::RParen, |parser| {
        declare(parser, &mut variables.dims, AffineExpr::dim)
    })?;
    if parser.at(TokenKind::LSquare) {
        parser.delimited(TokenKind::LSquare, TokenKind::RSquare, |parser| {
            declare(parser, &mut variables.symbols, AffineExpr::symbol)
        })?;
    }
    Ok(variables)
}

fn parse_constraint<'a>(
    parser: &mut Parser<'a>,
    variables: &Variables<'a>,
) -> Result<AffineConstraint> {
    let left = parse_affine_expr_over(parser, variables)?;
    let relation = parser.peek();
    if !matches!(relation, TokenKind::Greater | TokenKind::Less | TokenKind::Equal)
        || parser.nth(1).kind != TokenKind::Equal
    {
        return Err(parser.mismatch("'>=', '<=' or '=='"));
    }
    parser.bump();
    parser.bump();
    let right = parse_affine_expr_over(parser, variables)?;
    let (larger, smaller) = if relation == TokenKind::Less { (right, left) } else { (left, right) };
    let expr = AffineExpr::difference(parser.ctx, larger, smaller);
    Ok(AffineConstraint { expr, is_equality: relation == TokenKind::Equal })
}

fn parse_affine_expr_over<'a>(
    parser: &mut Parser<'a>,
    variables: &Variables<'a>,
) -> Result<AffineExpr> {
    parse_named_expr(parser, |name| variables.by_name.get(name).copied())
}

fn parse_named_expr(
    parser: &mut Parser<'_>,
    variable_named: impl Fn(&str) -> Option<AffineExpr>,
) -> Result<AffineExpr> {
    parse_affine_expr(parser, &mut |parser| {
        let Some(name) = parser.peek_keyword() else {
            return Err(parser.mismatch("an affine expression"));
        };
        let variable = variable_named(name)
            .ok_or_else(|| parser.error(format!("'{name}' is not a dimension or a symbol")))?;
        parser.bump();
        Ok(variable)
    })
}

/// Parses an affine expression. `variable` parses any operand that is not a number, a negation
/// or in parentheses.
fn parse_affine_expr<'a>(
    parser: &mut Parser<'a>,
    variable: &mut VariableParser<'_, 'a>,
) -> Result<AffineExpr> {
    let mut sum = parse_affine_term(parser, variable)?;
    while parser.at(TokenKind::Plus) || parser.at(TokenKind::Minus) {
        let operator = parser.bump();
        let term = parse_affine_term(parser, variable)?;
        let term = if operator.kind == TokenKind::Minus { term.negated(parser.ctx) } else { term };
        sum = combine(parser, AffineOp::Add, sum, term, operator.start)?;
    }
    Ok(sum)
}

fn parse_affine_term<'a>(
    parser: &mut Parser<'a>,
    variable: &mut VariableParser<'_, 'a>,
) -> Result<AffineExpr> {
    let mut product = parse_affine_operand(parser, variable)?;
    loop {
        let op = match parser.text(parser.token) {
            "*" => AffineOp::Mul,
            "mod" => AffineOp::Mod,
            "floordiv" => AffineOp::FloorDiv,
            "ceildiv" => AffineOp::CeilDiv,
            _ => return Ok(product),
        };
        let start = parser.bump().start;
        let right = parse_affine_operand(parser, variable)?;
        if !op.keeps_affine(parser.ctx, product, right) {
            let side = if op == AffineOp::Mul { "both sides" } else { "the right" };
            return Err(parser.error_at(
                start,
                format!("'{}' with a dimension on {side} is not affine", op.spelling()),
            ));
        }
        product = combine(parser, op, product, right, start)?;
    }
}

fn parse_affine_operand<'a>(
    parser: &mut Parser<'a>,
    variable: &mut VariableParser<'_, 'a>,
) -> Result<AffineExpr> {
    match parser.peek() {
        TokenKind::Int => {
            Ok(AffineExpr::constant(parser.ctx, parse_unsigned(parser, "an affine constant")?))
        }
        TokenKind::Minus => parser.nested(|parser| {
            parser.bump();
            Ok(parse_affine_operand(parser, variable)?.negated(parser.ctx))
        }),
        TokenKind::LParen => parser.nested(|parser| {
            parser.bump();
            let inner = parse_affine_expr(parser, variable)?;
            parser.expect(TokenKind::RParen).map(|_| inner)
        }),
        _ => variable(parser),
    }
}

/// A long sum is a deep tree, so it counts as nesting.
fn combine(
    parser: &mut Parser<'_>,
    op: AffineOp,
    left: AffineExpr,
    right: AffineExpr,
    offset: usize,
) -> Result<AffineExpr> {
    let expr = AffineExpr::binary(parser.ctx, op, left, right);
    parser.reach(expr.facts(parser.ctx).depth.saturating_sub(parser.depth), offset)?;
    Ok(expr)
}
