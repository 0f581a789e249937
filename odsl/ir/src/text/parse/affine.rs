//! Affine expressions, maps and sets.

use smallvec::SmallVec;

use super::Parser;
use crate::intern::FastMap;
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

impl<'a> Parser<'a> {
    /// Parses `(dims)[symbols] -> (results)`.
    pub(crate) fn parse_affine_map(&mut self) -> Result<AffineMap> {
        let variables = self.parse_variables()?;
        self.expect(TokenKind::Arrow)?;
        let mut results = SmallVec::<[AffineExpr; 8]>::new();
        self.delimited(TokenKind::LParen, TokenKind::RParen, |parser| {
            parser.parse_affine_expr_over(&variables).map(|result| results.push(result))
        })?;
        AffineMap::new(self.ctx, variables.dims, variables.symbols, &results)
    }

    /// Parses `(dims)[symbols] : (constraints)`.
    pub(super) fn parse_affine_set(&mut self) -> Result<Attr> {
        let variables = self.parse_variables()?;
        self.expect(TokenKind::Colon)?;
        let mut constraints = Vec::new();
        self.delimited(TokenKind::LParen, TokenKind::RParen, |parser| {
            parser.parse_constraint(&variables).map(|constraint| constraints.push(constraint))
        })?;
        Attr::affine_set(self.ctx, variables.dims, variables.symbols, &constraints)
    }

    fn parse_variables(&mut self) -> Result<Variables<'a>> {
        let mut variables = Variables::default();
        let mut declare = |parser: &mut Self, count: &mut u32, variable: fn(u32) -> AffineExpr| {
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
        self.delimited(TokenKind::LParen, TokenKind::RParen, |parser| {
            declare(parser, &mut variables.dims, AffineExpr::dim)
        })?;
        if self.at(TokenKind::LSquare) {
            self.delimited(TokenKind::LSquare, TokenKind::RSquare, |parser| {
                declare(parser, &mut variables.symbols, AffineExpr::symbol)
            })?;
        }
        Ok(variables)
    }

    fn parse_constraint(&mut self, variables: &Variables<'a>) -> Result<AffineConstraint> {
        let left = self.parse_affine_expr_over(variables)?;
        let relation = self.peek();
        if !matches!(relation, TokenKind::Greater | TokenKind::Less | TokenKind::Equal)
            || self.nth(1).kind != TokenKind::Equal
        {
            return Err(self.mismatch("'>=', '<=' or '=='"));
        }
        self.bump();
        self.bump();
        let right = self.parse_affine_expr_over(variables)?;
        let (larger, smaller) =
            if relation == TokenKind::Less { (right, left) } else { (left, right) };
        let expr = AffineExpr::difference(self.ctx, larger, smaller);
        Ok(AffineConstraint { expr, is_equality: relation == TokenKind::Equal })
    }

    fn parse_affine_expr_over(&mut self, variables: &Variables<'a>) -> Result<AffineExpr> {
        self.parse_affine_expr(&mut |parser| {
            let Some(name) = parser.peek_keyword() else {
                return Err(parser.mismatch("an affine expression"));
            };
            let variable = variables.by_name.get(name).copied();
            let variable = variable
                .ok_or_else(|| parser.error(format!("'{name}' is not a dimension or a symbol")))?;
            parser.bump();
            Ok(variable)
        })
    }

    /// Parses an affine expression. `variable` parses any operand that is not a number, a negation
    /// or in parentheses.
    pub(crate) fn parse_affine_expr(
        &mut self,
        variable: &mut VariableParser<'_, 'a>,
    ) -> Result<AffineExpr> {
        let mut sum = self.parse_affine_term(variable)?;
        while self.at(TokenKind::Plus) || self.at(TokenKind::Minus) {
            let operator = self.bump();
            let term = self.parse_affine_term(variable)?;
            let term =
                if operator.kind == TokenKind::Minus { term.negated(self.ctx) } else { term };
            sum = self.combine(AffineOp::Add, sum, term, operator.start)?;
        }
        Ok(sum)
    }

    fn parse_affine_term(&mut self, variable: &mut VariableParser<'_, 'a>) -> Result<AffineExpr> {
        let mut product = self.parse_affine_operand(variable)?;
        loop {
            let op = match self.text(self.token) {
                "*" => AffineOp::Mul,
                "mod" => AffineOp::Mod,
                "floordiv" => AffineOp::FloorDiv,
                "ceildiv" => AffineOp::CeilDiv,
                _ => return Ok(product),
            };
            let start = self.bump().start;
            let right = self.parse_affine_operand(variable)?;
            if !right.is_symbolic(self.ctx)
                && (op != AffineOp::Mul || !product.is_symbolic(self.ctx))
            {
                let side = if op == AffineOp::Mul { "both sides" } else { "the right" };
                return Err(self.error_at(
                    start,
                    format!("'{}' with a dimension on {side} is not affine", op.spelling()),
                ));
            }
            product = self.combine(op, product, right, start)?;
        }
    }

    fn parse_affine_operand(
        &mut self,
        variable: &mut VariableParser<'_, 'a>,
    ) -> Result<AffineExpr> {
        match self.peek() {
            TokenKind::Int => {
                Ok(AffineExpr::constant(self.ctx, self.parse_unsigned("an affine constant")?))
            }
            TokenKind::Minus => self.nested(|parser| {
                parser.bump();
                Ok(parser.parse_affine_operand(variable)?.negated(parser.ctx))
            }),
            TokenKind::LParen => self.nested(|parser| {
                parser.bump();
                let inner = parser.parse_affine_expr(variable)?;
                parser.expect(TokenKind::RParen).map(|_| inner)
            }),
            _ => variable(self),
        }
    }

    /// A long sum is a deep tree, so it counts as nesting.
    fn combine(
        &mut self,
        op: AffineOp,
        left: AffineExpr,
        right: AffineExpr,
        offset: usize,
    ) -> Result<AffineExpr> {
        let expr = AffineExpr::binary(self.ctx, op, left, right);
        self.reach(expr.facts(self.ctx).depth.saturating_sub(self.depth), offset)?;
        Ok(expr)
    }
}
