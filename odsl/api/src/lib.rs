//! What generated dialects and their users depend on.
//!
//! A [`Context`] holds dialects, types and attributes, and an [`Ir`] holds ops. Generated structs
//! are typed handles to those: [`Op::cast`] gives one, and their builders end with [`Build`].
//!
//! ```
//! use odsl::{Context, Type};
//!
//! let ctx = Context::new();
//! let vector = Type::vector(&ctx, &[4], Type::F32)?;
//! assert_eq!(ctx.parse_type("vector<4xf32>")?, vector);
//! # Ok::<(), odsl::Diagnostic>(())
//! ```

#[doc(inline)]
pub use odsl_ir::*;
#[cfg(feature = "macros")]
pub use odsl_macros::{dialect, include_dialects, op};

/// The compiler, for build scripts. It needs the feature `build`.
#[cfg(feature = "build")]
pub mod build {
    pub use odsl_build::{
        Checked, Compiler, Difference, Generated, Message, Place, Report, Severity,
    };
}

/// The traits that generated types get methods from. They are imported without their names.
pub mod prelude {
    pub use odsl_ir::{Build as _, Enum as _, TypedAttr as _, TypedOp as _, TypedType as _};
}
