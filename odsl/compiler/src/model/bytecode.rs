//! How definitions are laid out in bytecode, where they say so.

use odsl_ir::__private::Item;

use super::{FunctionId, Module};
use crate::source::Span;

#[derive(Clone, Debug)]
#[cfg_attr(feature = "__image", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Version {
    pub(crate) numbers: Vec<u64>,
    pub(crate) span: Span,
}

#[derive(Debug, Default)]
#[cfg_attr(feature = "__image", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Bytecode {
    /// Those of an op that its last `bytecode` lists.
    #[cfg_attr(feature = "__image", serde(with = "crate::model::wire::items"))]
    pub(crate) properties: Vec<Item>,
    /// The compact forms of a type or an attribute.
    pub(crate) encodings: Vec<Encoding>,
    /// What works out the items and the parameters of those, by the names that the runtime calls.
    pub(crate) methods: Vec<(String, FunctionId)>,
    /// The members that say all this, as they were written.
    #[cfg_attr(feature = "__image", serde(skip))]
    pub(crate) sources: Vec<String>,
}

#[derive(Debug)]
#[cfg_attr(feature = "__image", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Encoding {
    pub(crate) code: u64,
    /// That of the code.
    pub(crate) span: Span,
    #[cfg_attr(feature = "__image", serde(with = "crate::model::wire::items"))]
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
