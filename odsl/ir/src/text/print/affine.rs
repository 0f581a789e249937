//! Affine expressions, maps and sets.

use smallvec::SmallVec;

use super::{OpPrinter, Printer};
use crate::base::stack;
use crate::{AffineExpr, AffineExprKind, AffineMap, AffineMapView, AffineOp, AffineSetView, Value};

const LEAST_LITERAL: i64 = -i64::MAX;

/// Writes a dimension or a symbol.
type VariablePrinter<'p, 'a> = dyn FnMut(&mut Printer<'a>, AffineExpr) + 'p;

/// Writes `(dims)[symbols] -> (results)`.
pub(crate) fn print_affine_map(printer: &mut Printer<'_>, map: AffineMapView<'_>) {
    print_variables(printer, map.dims, map.symbols);
    printer.write(" -> (");
    printer.comma_separated(map.results.iter().copied(), print_affine_expr);
    printer.write(")");
}

impl Printer<'_> {
    /// Writes `expr` with these names for its variables. One that has none is a `?`, which no
    /// parser takes.
    pub fn write_named_affine(&mut self, expr: AffineExpr, dims: &[&str], symbols: &[&str]) {
        print_affine_expr_with(self, expr, &mut |printer, variable| {
            let name = match variable.kind(printer.ctx) {
                AffineExprKind::Dim(position) => dims.get(position as usize),
                AffineExprKind::Symbol(position) => symbols.get(position as usize),
                _ => unreachable!("only variables are passed here"),
            };
            printer.write(name.unwrap_or(&"?"));
        });
    }
}

impl OpPrinter<'_, '_> {
    /// Writes the results of `map` with the names of its `operands`, as in `%i + 1, symbol(%n)`.
    pub fn write_affine(&mut self, map: AffineMap, operands: &[Value]) {
        if self.is_collecting() {
            return;
        }
        // The names are written first and taken back, since an expression needs the whole printer.
        let (map, start) = (map.view(self.context()), self.hold());
        let mut ends = SmallVec::<[usize; 8]>::from_slice(&[0]);
        for &operand in operands {
            self.write_operand(operand);
            ends.push(self.out.len() - start);
        }
        let names: SmallVec<[u8; 64]> = self.out.drain(start..).collect();
        self.release();
        let name = |position: u32| &names[ends[position as usize]..ends[position as usize + 1]];
        self.comma_separated(map.results, |printer, &result| {
            print_affine_expr_with(printer, result, &mut |printer, variable| match variable
                .kind(printer.ctx)
            {
                AffineExprKind::Dim(position) => printer.out.extend_from_slice(name(position)),
                AffineExprKind::Symbol(position) => printer
                    .out
                    .extend([b"symbol(", name(map.dims + position), b")"].into_iter().flatten()),
                _ => unreachable!("only variables are passed here"),
            });
        });
    }
}

pub(super) fn print_affine_set(printer: &mut Printer<'_>, set: AffineSetView<'_>) {
    print_variables(printer, set.dims, set.symbols);
    printer.write(" : (");
    printer.comma_separated(set.constraints, |printer, constraint| {
        print_affine_expr(printer, constraint.expr);
        printer.write(if constraint.is_equality { " == 0" } else { " >= 0" });
    });
    printer.write(")");
}

fn print_variables(printer: &mut Printer<'_>, dims: u32, symbols: u32) {
    printer.write("(");
    printer.comma_separated(0..dims, |printer, position| print_variable(printer, "d", position));
    printer.write(")");
    if symbols > 0 {
        printer.write("[");
        printer.comma_separated(0..symbols, |printer, position| {
            print_variable(printer, "s", position)
        });
        printer.write("]");
    }
}

fn print_variable(printer: &mut Printer<'_>, letter: &str, position: u32) {
    printer.write(letter);
    printer.decimal(position);
}

/// Writes an expression over `d0`, `s0` and so on.
pub(crate) fn print_affine_expr(printer: &mut Printer<'_>, expr: AffineExpr) {
    print_affine_expr_with(
        printer,
        expr,
        &mut |printer, variable| match variable.kind(printer.ctx) {
            AffineExprKind::Dim(position) => print_variable(printer, "d", position),
            AffineExprKind::Symbol(position) => print_variable(printer, "s", position),
            _ => unreachable!("only variables are passed here"),
        },
    );
}

/// Writes an expression whose dimensions and symbols `variable` writes.
fn print_affine_expr_with<'a>(
    printer: &mut Printer<'a>,
    expr: AffineExpr,
    variable: &mut VariablePrinter<'_, 'a>,
) {
    stack::ensure(|| match expr.kind(printer.ctx) {
        AffineExprKind::Dim(_) | AffineExprKind::Symbol(_) => variable(printer, expr),
        // A literal has no sign of its own, and this one's magnitude is out of range.
        AffineExprKind::Constant(i64::MIN) => printer.write("(-9223372036854775807 - 1)"),
        AffineExprKind::Constant(value) => printer.int(value),
        AffineExprKind::Binary(AffineOp::Add, left, right) => {
            print_affine_expr_with(printer, left, variable);
            print_addend(printer, right, variable);
        }
        AffineExprKind::Binary(AffineOp::Mul, left, right)
            if right.as_constant(printer.ctx) == Some(-1) =>
        {
            printer.write("-");
            print_affine_operand(printer, left, variable);
        }
        AffineExprKind::Binary(op, left, right) => {
            print_affine_operand(printer, left, variable);
            for part in [" ", op.spelling(), " "] {
                printer.write(part);
            }
            print_affine_operand(printer, right, variable);
        }
    });
}

/// Writes ` + term`, or a subtraction if the term has a negative coefficient.
fn print_addend<'a>(
    printer: &mut Printer<'a>,
    term: AffineExpr,
    variable: &mut VariablePrinter<'_, 'a>,
) {
    match (term.split_constant(printer.ctx, AffineOp::Mul), term.as_constant(printer.ctx)) {
        (Some((inner, -1)), _) => {
            printer.write(" - ");
            if inner.split(printer.ctx, AffineOp::Add).is_some() {
                print_affine_operand(printer, inner, variable);
            } else {
                print_affine_expr_with(printer, inner, variable);
            }
        }
        (Some((inner, factor @ LEAST_LITERAL..0)), _) => {
            printer.write(" - ");
            print_affine_operand(printer, inner, variable);
            printer.write(" * ");
            printer.decimal(factor.unsigned_abs());
        }
        (_, Some(value @ LEAST_LITERAL..0)) => {
            printer.write(" - ");
            printer.decimal(value.unsigned_abs());
        }
        _ => {
            printer.write(" + ");
            print_affine_expr_with(printer, term, variable);
        }
    }
}

/// Writes `expr`, in parentheses if it has an operator.
fn print_affine_operand<'a>(
    printer: &mut Printer<'a>,
    expr: AffineExpr,
    variable: &mut VariablePrinter<'_, 'a>,
) {
    let is_binary = matches!(expr.kind(printer.ctx), AffineExprKind::Binary(..));
    printer.write(if is_binary { "(" } else { "" });
    print_affine_expr_with(printer, expr, variable);
    printer.write(if is_binary { ")" } else { "" });
}
