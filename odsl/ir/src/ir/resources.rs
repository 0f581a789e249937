//! The part of a file's `{-# ... #-}` section that belongs to no dialect.

use crate::Name;

/// What a file has under `external_resources`. Nothing here reads it; it is kept to be printed.
#[derive(Clone, Default, PartialEq, Eq, Debug)]
pub(crate) struct ExternalResources {
    pub(crate) groups: Vec<ExternalGroup>,
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub(crate) struct ExternalGroup {
    pub(crate) owner: Name,
    pub(crate) entries: Vec<(Name, ExternalValue)>,
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub(crate) enum ExternalValue {
    Bool(bool),
    String(Name),
    Blob(crate::Blob),
}
