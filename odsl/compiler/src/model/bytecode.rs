//! How definitions are laid out in bytecode, where they say so.

use odsl_ir::__private::Item;

use super::{FunctionId, Module};
use crate::source::Span;

#[derive(Clone, Debug)]
pub(crate) struct Version {
    pub(crate) numbers: Vec<u64>,
    pub(crate) span: Span,
}

#[derive(Debug, Default)]
pub(crate) struct Bytecode {
    /// Those of an op that its last `bytecode` lists.
    pub(crate) properties: Vec<Item>,
    /// The compact forms of a type or an attribute.
    pub(crate) encodings: Vec<Encoding>,
    /// What works out the items and the parameters of those, by the names that the runtime calls.
    pub(crate) methods: Vec<(&'static str, FunctionId)>,
    /// The members that say all this, as they were written.
    pub(crate) sources: Vec<String>,
}

#[derive(Debug)]
pub(crate) struct Encoding {
    pub(crate) code: u64,
    /// That of the code.
    pub(crate) span: Span,
    pub(crate) items: Vec<Item>,
    /// The slots that are `set`.
    pub(crate) restored: Vec<usize>,
}

impl Module {
    /// The numbers of its version, if it has one.
    pub(crate) fn version(&self) -> &[u64] {
        self.version.as_ref().map_or(&[], |it| &it.numbers)
    }
}
