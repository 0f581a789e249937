//! What dialects define, as data. The code that goes with it belongs to higher layers.

mod cases;
pub(crate) mod encoding;
pub(crate) mod extension;
pub(crate) mod field;
mod info;
mod kind;
mod kind_map;
pub(crate) mod parametric;
pub(crate) mod pass;
pub(crate) mod registry;
mod shape;
mod trait_names;

pub(crate) use self::field::{Arity, AttrDef, FieldDef, Presence, Storage};
pub(crate) use self::info::{Grouping, OpInfo, Slot, Traits};
pub use self::kind::OpKind;
pub(crate) use self::kind_map::KindMap;
pub(crate) use self::registry::dialect_of;
pub(crate) use self::shape::DialectShape;
pub use self::shape::{OpShape, ParametricShape};
