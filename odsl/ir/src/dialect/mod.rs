//! Descriptions of dialects and of what they define.

mod cases;
pub(crate) mod field;
mod info;
pub(crate) mod op;
pub(crate) mod parametric;
pub(crate) mod registry;
mod trait_names;

pub(crate) use self::field::{Arity, AttrDef, FieldDef, Presence, Storage};
pub(crate) use self::info::{Grouping, OpInfo, Slot, Traits};
pub(crate) use self::op::OpDef;
pub(crate) use self::registry::{DialectDef, dialect_of};
