//! Numbers the values that stand for variables in an expression such as `%i + symbol(%n)`.

use std::hash::Hash;

use super::{AffineExpr, AffineMap};
use crate::base::bail;
use crate::base::intern::FastMap;
use crate::{Context, Result};

/// Gives each value a position when it is first met, and keeps the role that it had there.
pub(crate) struct Variables<T> {
    known: FastMap<T, AffineExpr>,
    dims: Vec<T>,
    symbols: Vec<T>,
}

impl<T> Default for Variables<T> {
    fn default() -> Self {
        Self { known: FastMap::default(), dims: Vec::new(), symbols: Vec::new() }
    }
}

impl<T: Copy + Eq + Hash> Variables<T> {
    pub(crate) fn variable(&mut self, value: T, is_symbol: bool) -> Result<AffineExpr> {
        if let Some(&known) = self.known.get(&value) {
            return Ok(known);
        }
        let list = if is_symbol { &mut self.symbols } else { &mut self.dims };
        let position = list.len() as u32;
        if position == AffineExpr::MAX_VARIABLES {
            bail!("there are too many variables");
        }
        list.push(value);
        let variable =
            if is_symbol { AffineExpr::symbol(position) } else { AffineExpr::dim(position) };
        self.known.insert(value, variable);
        Ok(variable)
    }

    /// The map that has `results`, and its operands.
    pub(crate) fn finish(
        mut self,
        ctx: &Context,
        results: &[AffineExpr],
    ) -> Result<(AffineMap, Vec<T>)> {
        let map = AffineMap::new(ctx, self.dims.len() as u32, self.symbols.len() as u32, results)?;
        self.dims.append(&mut self.symbols);
        Ok((map, self.dims))
    }
}
