//! The odsl runtime: an SSA IR with nested regions that reads and writes MLIR text.

mod affine;
mod attrs;
mod builtin;
mod byte_text;
mod context;
mod datum;
mod diagnostic;
mod dialect;
mod intern;
mod ir;
pub mod isa;
mod location;
mod name;
mod number;
mod parallel;
mod rewrite;
mod source;
mod stack;
mod support;
mod text;
mod types;
mod unicode;
mod verify;
mod wording;

pub use affine::{
    AffineConstraint, AffineExpr, AffineExprKind, AffineMap, AffineMapView, AffineOp, AffineSetView,
};
pub use attrs::{Attr, AttrKind, Blob, DenseArray, DenseElements, NamedAttr, Resource};
pub use context::Context;
pub use datum::Datum;
pub use diagnostic::{Diagnostic, Result, Severity};
pub use dialect::parametric::{Opaque, Parametric};
pub use dialect::registry::OpKind;
pub use ir::{
    Block, BlockPoint, Builder, Definition, Dominance, Effect, EffectKind, InsertPoint, Ir,
    Mapping, Op, OpBuilder, Region, Rows, SymbolTables, Use, Value, Walk,
};
pub use location::{Location, LocationKind, Position};
pub use name::Name;
pub use number::FloatKind;
pub use rewrite::{Outcome, Patterns, Rewriter};
pub use source::Source;
pub use stack::MAX_NESTING;
pub use support::typed::directive::{DirectiveParser, DirectivePrinter};
pub use support::typed::recipe::Build;
pub use support::typed::{Enum, Registration, TypedAttr, TypedOp, TypedType};
pub use text::print::PrintOptions;
pub use types::{DYNAMIC, Signedness, Type, TypeKind};
pub use verify::Diagnostics;

/// What generated code and the interpreter call. It changes from one release to the next.
#[doc(hidden)]
pub mod __private {
    /// For the other odsl crates, which pin this one exactly.
    pub mod unicode {
        pub use crate::unicode::{BYTE_ORDER_MARK, Lookalike, curly_closer, wide_encoding};
    }

    pub mod v1 {
        pub use crate::dialect::field::{Arity, AttrDef, EnumDef, FieldDef, Presence, Storage};
        pub use crate::dialect::op::{
            BuildHook, CallHook, DraftHook, EffectsHook, NamesHook, OpDef, ParseHook, PrintHook,
            ReplayHook, VerifyHook,
        };
        pub use crate::dialect::parametric::{
            DefaultParamsHook, ParametricDef, Params, ParseParamsHook, PrintParamsHook,
            VerifyParamsHook,
        };
        pub use crate::dialect::registry::DialectDef;
        pub use crate::ir::{Draft, Effects, Operand};
        pub use crate::isa::operand::OperandValue;
        pub use crate::isa::table::{
            Form, InstructionDef, KindDef, Notation, OperandDef, RulesHook, Slice, Syntax, target,
        };
        pub use crate::support::body::{Body, Term};
        pub use crate::support::cx::Cx;
        pub use crate::support::digest::{Digest, digest_all};
        pub use crate::support::fields::Test;
        pub use crate::support::show::Show;
        pub use crate::support::steps::{Check, Field, Read, Write, check, read, write};
        pub use crate::support::typed::calls::{Gather, call};
        pub use crate::support::typed::convert::{
            FromDatum, Leaf, Lower, Raise, ToDatum, case, datum,
        };
        pub use crate::support::typed::read::{
            Fixed, Stored, attr, attr_param, fixed, is_fixed, operand, region, result, successor,
            type_param, view,
        };
        pub use crate::support::typed::recipe::{
            Part, Recipe, make_attr, make_type, set, set_operand, set_successor,
        };
        pub use crate::support::typed::{cast, has_trait, is_attr, is_type, register, show_case};
        pub use crate::text::parse::{OpParser, Parser};
        pub use crate::text::print::{Names, OpPrinter, Printer};
    }
}
