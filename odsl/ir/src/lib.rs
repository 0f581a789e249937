//! The odsl runtime: an SSA IR with nested regions that reads and writes MLIR text.

mod affine;
mod attrs;
mod context;
mod diagnostic;
mod dialect;
mod intern;
mod location;
mod name;
mod number;
mod source;
mod stack;
mod support;
mod text;
mod types;

pub use affine::{
    AffineConstraint, AffineExpr, AffineExprKind, AffineMap, AffineMapView, AffineOp, AffineSetView,
};
pub use attrs::{Attr, AttrKind, Blob, DenseArray, DenseElements, NamedAttr, Resource};
pub use context::Context;
pub use diagnostic::{Diagnostic, Result, Severity};
pub use dialect::parametric::{Opaque, Parametric};
pub use location::{Location, LocationKind, Position};
pub use name::Name;
pub use number::FloatKind;
pub use source::Source;
pub use stack::MAX_NESTING;
pub use text::resources::ExternalResources;
pub use types::{DYNAMIC, Signedness, Type, TypeKind};

/// What generated code and the interpreter call. Each version is frozen once it is released.
#[doc(hidden)]
pub mod __private {
    pub mod v1 {
        pub use crate::dialect::field::{AttrDef, EnumDef, Presence, Storage};
        pub use crate::dialect::parametric::{
            DefaultParamsHook, ParametricDef, Params, ParseParamsHook, PrintParamsHook,
            VerifyParamsHook,
        };
        pub use crate::support::cx::Cx;
        pub use crate::text::parse::{Checkpoint, DeferredLocation, Parser, TrailingLocation};
        pub use crate::text::print::Printer;
        pub use crate::text::token::{Token, TokenKind};
    }
}
