//! `--lower-matrix-intrinsics`: turns `llvm.intr.matrix.*` into ops on column vectors.

mod memory;
mod vectors;

use std::collections::HashMap;

use odsl::prelude::*;
use odsl::{Builder, Diagnostic, Ir, Op, Outcome, Patterns, Result, Rewriter, Type, Value};
use odsl_dialects::llvm::{
    self, MatrixColumnMajorLoad, MatrixColumnMajorStore, MatrixMultiply, MatrixTranspose,
};
use odsl_driver::{Pass, PassOptions};

use self::memory::Columns;

/// Every element costs ops, so a larger matrix is refused instead of filling the memory.
const MAX_ELEMENTS: i64 = 1 << 16;

/// Lowers the matrix intrinsics of the `llvm` dialect to loads, stores, shuffles and arithmetic on
/// their columns. Those pass straight from one lowered op to the next, and are joined into a flat
/// vector only for other users.
#[derive(Clone, Copy, Debug)]
pub struct LowerMatrixIntrinsics;

impl Pass for LowerMatrixIntrinsics {
    const NAME: &str = "lower-matrix-intrinsics";
    const SUMMARY: &str = "Lower llvm.intr.matrix.* to ops on column vectors";

    fn new(_: &mut PassOptions<'_>) -> Result<Self> {
        Ok(Self)
    }

    fn run(&self, ir: &mut Ir<'_>, root: Op) -> Result<()> {
        let patterns = Patterns::new()
            .with(Lowering::load)
            .with(Lowering::store)
            .with(Lowering::multiply)
            .with(Lowering::transpose);
        let mut lowering = Lowering { waits_for_operands: true, ..Lowering::default() };
        patterns.apply(&mut lowering, ir, root)?;
        // What is left waits in a cycle, as only unreachable code and graph regions can.
        lowering.waits_for_operands = false;
        patterns.apply(&mut lowering, ir, root)?;

        for &join in lowering.joins.iter().rev() {
            if join.is_dead(ir)? {
                ir.erase(join)?;
            }
        }
        Ok(())
    }
}

#[derive(Default)]
struct Lowering {
    /// The columns of each flat vector that replaced the result of an intrinsic.
    columns: HashMap<Value, Vec<Value>>,
    /// The ops that put those vectors together, each after what it uses.
    joins: Vec<Op>,
    /// Whether an op is left until the intrinsics that it uses are lowered. Blocks need not stand
    /// in the order in which they run.
    waits_for_operands: bool,
}

impl Lowering {
    fn load(&mut self, op: MatrixColumnMajorLoad, rewriter: &mut Rewriter) -> Result<Outcome> {
        let ir = rewriter.ir();
        let (shape, element) = (Shape::new(op.rows(ir), op.columns(ir))?, element(ir, op.res(ir)));
        let (data, stride, is_volatile) = (op.data(ir), op.stride(ir), op.is_volatile(ir));
        let memory = Columns::new(rewriter, data, stride, element, is_volatile)?;
        let ty = Type::vector(rewriter.context(), &[shape.rows], element)?;
        let columns = (0..shape.columns).map(|column| memory.load(rewriter, column, ty));
        let columns = columns.collect::<Result<_>>()?;
        self.replace(rewriter, op.as_op(), columns)
    }

    fn store(&mut self, op: MatrixColumnMajorStore, rewriter: &mut Rewriter) -> Result<Outcome> {
        let ir = rewriter.ir();
        let (matrix, shape) = (op.matrix(ir), Shape::new(op.rows(ir), op.columns(ir))?);
        if self.must_wait(ir, &[matrix]) {
            return Ok(Outcome::Skipped);
        }
        let (data, stride, is_volatile) = (op.data(ir), op.stride(ir), op.is_volatile(ir));
        let element = element(ir, matrix);
        let memory = Columns::new(rewriter, data, stride, element, is_volatile)?;
        for (column, value) in (0..).zip(self.columns_of(rewriter, matrix, shape)?) {
            memory.store(rewriter, column, value)?;
        }
        rewriter.erase(op)?;
        Ok(Outcome::Rewritten)
    }

    /// Each column of the product is the sum of the left columns, scaled by one right column.
    fn multiply(&mut self, op: MatrixMultiply, rewriter: &mut Rewriter) -> Result<Outcome> {
        let ir = rewriter.ir();
        let (lhs, rhs) = (op.lhs(ir), op.rhs(ir));
        if self.must_wait(ir, &[lhs, rhs]) {
            return Ok(Outcome::Skipped);
        }
        let (rows, inner, columns) = (op.lhs_rows(ir), op.lhs_columns(ir), op.rhs_columns(ir));
        let (rows, is_float) =
            (Shape::new(rows, columns).map(|_| rows)?, element(ir, lhs).is_float());
        let left = self.columns_of(rewriter, lhs, Shape::new(rows, inner)?)?;
        let right = self.columns_of(rewriter, rhs, Shape::new(inner, columns)?)?;

        let mut product = Vec::with_capacity(right.len());
        for factors in right {
            let mut sum = None;
            for (lane, &column) in (0..).zip(&left) {
                let factor = vectors::splat(rewriter, factors, lane, rows.into())?;
                let term = vectors::multiply(rewriter, column, factor, is_float)?;
                sum =
                    Some(sum.map_or(Ok(term), |sum| vectors::add(rewriter, sum, term, is_float))?);
            }
            product.extend(sum);
        }
        self.replace(rewriter, op.as_op(), product)
    }

    fn transpose(&mut self, op: MatrixTranspose, rewriter: &mut Rewriter) -> Result<Outcome> {
        let ir = rewriter.ir();
        let (matrix, shape) = (op.matrix(ir), Shape::new(op.rows(ir), op.columns(ir))?);
        if self.must_wait(ir, &[matrix]) {
            return Ok(Outcome::Skipped);
        }
        let row_type = Type::vector(ir.context(), &[shape.columns], element(ir, matrix))?;
        let columns = self.columns_of(rewriter, matrix, shape)?;
        let lanes =
            (0..shape.rows.max(shape.columns)).map(|lane| vectors::constant(rewriter, lane));
        let lanes = lanes.collect::<Result<Vec<_>>>()?;
        let blank = llvm::MlirPoisonOp::builder(row_type).insert(rewriter)?.res(rewriter.ir());

        let mut rows = Vec::new();
        for &from in lanes.iter().take(shape.rows as usize) {
            let mut row = blank;
            for (&column, &to) in columns.iter().zip(&lanes) {
                let element = llvm::ExtractelementOp::builder(column, from).insert(rewriter)?;
                let element = element.res(rewriter.ir());
                row = llvm::InsertelementOp::builder(row, element, to)
                    .insert(rewriter)?
                    .res(rewriter.ir());
            }
            rows.push(row);
        }
        self.replace(rewriter, op.as_op(), rows)
    }

    fn must_wait(&self, ir: &Ir<'_>, matrices: &[Value]) -> bool {
        let is_intrinsic = |op: Op| {
            op.cast::<MatrixColumnMajorLoad>(ir).is_some()
                || op.cast::<MatrixMultiply>(ir).is_some()
                || op.cast::<MatrixTranspose>(ir).is_some()
        };
        self.waits_for_operands
            && matrices.iter().filter_map(|it| it.defining_op(ir)).any(is_intrinsic)
    }

    /// One vector may be used as matrices of several shapes, and is then split anew.
    fn columns_of(&self, builder: &mut Builder, matrix: Value, shape: Shape) -> Result<Vec<Value>> {
        match self.columns.get(&matrix) {
            Some(columns) if columns.len() as i64 == shape.columns => Ok(columns.clone()),
            _ => vectors::split(builder, matrix, shape.rows),
        }
    }

    fn replace(&mut self, rewriter: &mut Rewriter, op: Op, columns: Vec<Value>) -> Result<Outcome> {
        let matrix = vectors::join(rewriter, &columns, &mut self.joins)?;
        rewriter.replace(op, &[matrix])?;
        self.columns.insert(matrix, columns);
        Ok(Outcome::Rewritten)
    }
}

#[derive(Clone, Copy)]
struct Shape {
    rows: i64,
    columns: i64,
}

impl Shape {
    fn new(rows: i32, columns: i32) -> Result<Self> {
        let (rows, columns) = (i64::from(rows), i64::from(columns));
        if rows * columns > MAX_ELEMENTS {
            let message = format!(
                "has a {rows}×{columns} matrix, but at most {MAX_ELEMENTS} elements can be lowered"
            );
            return Err(Diagnostic::error(message));
        }
        Ok(Self { rows, columns })
    }
}

fn element(ir: &Ir<'_>, vector: Value) -> Type {
    vector.ty(ir).element(ir.context()).expect("a verified matrix is a vector")
}
