//! Whole definitions, as generated code and the interpreter make them, and the `builtin` dialect.

pub(crate) mod builtin;
mod dialect;
mod extension;
mod op;
mod parametric;

pub use self::dialect::{DialectDef, Registration, register};
pub use self::extension::ExtensionDef;
pub use self::op::OpDef;
pub use self::parametric::ParametricDef;
