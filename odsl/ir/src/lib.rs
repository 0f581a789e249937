//! The odsl runtime: an SSA IR with nested regions that reads and writes MLIR's text and bytecode.

// Each layer uses only those before it.
mod base;
mod context;

mod hook;
mod ir;

mod build;
mod text;
mod verify;

mod bytecode;
mod primitive;
mod typed;

mod define;

pub mod builtin;
pub mod isa;
mod pass;
mod rewrite;

pub use base::diagnostic::{Diagnostic, Location, Result, Severity};
pub use base::stack::MAX_NESTING;
pub use build::{Builder, OpBuilder};
pub use bytecode::is_bytecode;
pub use context::Context;
pub use context::affine::{
    AffineConstraint, AffineExpr, AffineExprKind, AffineMap, AffineMapView, AffineOp, AffineSetView,
};
pub use context::attrs::{Attr, AttrKind, Blob, DenseArray, DenseElements, NamedAttr, Resource};
pub use context::dialect::OpKind;
pub use context::dialect::parametric::{Opaque, Parametric};
pub use context::location::{LocationKind, Position};
pub use context::name::Name;
pub use context::number::FloatKind;
pub use context::source::Source;
pub use context::types::{DYNAMIC, Signedness, Type, TypeKind};
pub use define::Registration;
pub use hook::{Effect, EffectKind};
pub use ir::{
    Block, BlockPoint, Datum, Definition, Dominance, Edit, InsertPoint, Ir, Listener, Mapping, Op,
    Region, Rows, SymbolTables, Use, Value, Walk,
};
pub use pass::{
    Canonicalize, Cse, Dce, Inline, LoopInvariantCodeMotion, PrintOpStats,
    ReconcileUnrealizedCasts, StripDebugInfo, SymbolDce, ViewOpGraph,
};
pub use pass::{
    Pass, PassEntry, PassManager, PassObserver, PassOptions, PassRegistry, PassRun, PassTime,
    RunOptions, Transform,
};
pub use rewrite::{Outcome, Patterns, Rewriter};
pub use text::print::PrintOptions;
pub use typed::directive::{DirectiveParser, DirectivePrinter};
pub use typed::recipe::Build;
pub use typed::{Enum, TypedAttr, TypedOp, TypedType};
pub use verify::Diagnostics;

#[doc(hidden)]
pub mod __private;
