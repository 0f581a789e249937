//! Descriptions of dialects and of what they define.

pub(crate) mod field;
pub(crate) mod parametric;
