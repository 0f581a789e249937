//! Affine expressions, maps and sets.

use super::Printer;
use crate::{AffineExpr, AffineExprKind, AffineMapView, AffineOp, AffineSetView, stack};

const LEAST_LITERAL: i64 = -i64::MAX;

/// Writes a dimension or a symbol.
type VariablePrinter<'p, 'a> = dyn FnMut(&mut Printer<'a>, AffineExpr) + 'p;

impl<'a> Printer<'a> {
    /// Writes `(dims)[symbols] -> (results)`.
    pub(crate) fn affine_map(&mut self, map: AffineMapView<'_>) {
        self.variables(map.dims, map.symbols);
        self.write(" -> (");
        self.comma_separated(map.results.iter().copied(), Self::affine_expr);
        self.write(")");
    }

    pub(super) fn affine_set(&mut self, set: AffineSetView<'_>) {
        self.variables(set.dims, set.symbols);
        self.write(" : (");
        self.comma_separated(set.constraints, |printer, constraint| {
            printer.affine_expr(constraint.expr);
            printer.write(if constraint.is_equality { " == 0" } else { " >= 0" });
        });
        self.write(")");
    }

    fn variables(&mut self, dims: u32, symbols: u32) {
        self.write("(");
        self.comma_separated(0..dims, |printer, position| printer.variable("d", position));
        self.write(")");
        if symbols > 0 {
            self.write("[");
            self.comma_separated(0..symbols, |printer, position| printer.variable("s", position));
            self.write("]");
        }
    }

    fn variable(&mut self, letter: &str, position: u32) {
        self.write(letter);
        self.decimal(position);
    }

    /// Writes an expression over `d0`, `s0` and so on.
    pub(crate) fn affine_expr(&mut self, expr: AffineExpr) {
        self.affine_expr_with(expr, &mut |printer, variable| match variable.kind(printer.ctx) {
            AffineExprKind::Dim(position) => printer.variable("d", position),
            AffineExprKind::Symbol(position) => printer.variable("s", position),
            _ => unreachable!("only variables are passed here"),
        });
    }

    /// Writes an expression whose dimensions and symbols `variable` writes.
    pub(crate) fn affine_expr_with(
        &mut self,
        expr: AffineExpr,
        variable: &mut VariablePrinter<'_, 'a>,
    ) {
        stack::ensure(|| match expr.kind(self.ctx) {
            AffineExprKind::Dim(_) | AffineExprKind::Symbol(_) => variable(self, expr),
            // A literal has no sign of its own, and this one's magnitude is out of range.
            AffineExprKind::Constant(i64::MIN) => self.write("(-9223372036854775807 - 1)"),
            AffineExprKind::Constant(value) => self.int(value),
            AffineExprKind::Binary(AffineOp::Add, left, right) => {
                self.affine_expr_with(left, variable);
                self.addend(right, variable);
            }
            AffineExprKind::Binary(AffineOp::Mul, left, right)
                if right.as_constant(self.ctx) == Some(-1) =>
            {
                self.write("-");
                self.affine_operand(left, variable);
            }
            AffineExprKind::Binary(op, left, right) => {
                self.affine_operand(left, variable);
                for part in [" ", op.spelling(), " "] {
                    self.write(part);
                }
                self.affine_operand(right, variable);
            }
        });
    }

    /// Writes ` + term`, or a subtraction if the term has a negative coefficient.
    fn addend(&mut self, term: AffineExpr, variable: &mut VariablePrinter<'_, 'a>) {
        match (term.split_constant(self.ctx, AffineOp::Mul), term.as_constant(self.ctx)) {
            (Some((inner, -1)), _) => {
                self.write(" - ");
                if inner.split(self.ctx, AffineOp::Add).is_some() {
                    self.affine_operand(inner, variable);
                } else {
                    self.affine_expr_with(inner, variable);
                }
            }
            (Some((inner, factor @ LEAST_LITERAL..0)), _) => {
                self.write(" - ");
                self.affine_operand(inner, variable);
                self.write(" * ");
                self.decimal(factor.unsigned_abs());
            }
            (_, Some(value @ LEAST_LITERAL..0)) => {
                self.write(" - ");
                self.decimal(value.unsigned_abs());
            }
            _ => {
                self.write(" + ");
                self.affine_expr_with(term, variable);
            }
        }
    }

    /// Writes `expr`, in parentheses if it has an operator.
    fn affine_operand(&mut self, expr: AffineExpr, variable: &mut VariablePrinter<'_, 'a>) {
        let is_binary = matches!(expr.kind(self.ctx), AffineExprKind::Binary(..));
        self.write(if is_binary { "(" } else { "" });
        self.affine_expr_with(expr, variable);
        self.write(if is_binary { ")" } else { "" });
    }
}
