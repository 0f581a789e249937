//! A table by the kinds of ops, for what a driver looks up at every op.

use super::OpKind;

/// A value for each registered kind that was met, and one for all that are not registered.
#[derive(Debug)]
pub(crate) struct KindMap<T> {
    /// One more than the position of each kind's value. Few of a context's kinds have any.
    positions: Vec<u32>,
    values: Vec<T>,
}

impl<T> Default for KindMap<T> {
    fn default() -> Self {
        Self { positions: Vec::new(), values: Vec::new() }
    }
}

impl<T> KindMap<T> {
    #[inline]
    pub(crate) fn get_or_insert_with(&mut self, kind: OpKind, make: impl FnOnce() -> T) -> &T {
        let row = if kind.is_registered() { kind.index() + 1 } else { 0 };
        match self.positions.get(row) {
            Some(&position) if position > 0 => &self.values[position as usize - 1],
            _ => self.insert(row, make),
        }
    }

    #[cold]
    fn insert(&mut self, row: usize, make: impl FnOnce() -> T) -> &T {
        self.positions.resize(self.positions.len().max(row + 1), 0);
        self.positions[row] = self.values.len() as u32 + 1;
        self.values.push_mut(make())
    }
}
