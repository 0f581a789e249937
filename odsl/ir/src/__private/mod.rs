//! What generated code, the interpreter and odsl's other crates use. It changes from one release
//! to the next.

mod builders;
mod structs;
mod tables;
mod values;

/// Counts the releases in which this module changed. `release!` accepts the same number.
pub const RELEASE: usize = 4;

/// What a hook that has no value gives.
pub type Done = crate::Result<()>;

pub use crate::base::key::Key;
pub use crate::base::unicode::{BYTE_ORDER_MARK, Lookalike, curly_closer};
pub use crate::base::wording::did_you_mean;
pub use crate::bytecode::read::bytecode_dialects;
pub use crate::context::attrs::scalar::Scalar;
pub use crate::context::dialect::encoding::{Encoding, Item, Wire};
pub use crate::context::dialect::extension::Extended;
pub use crate::context::dialect::field::{Arity, AttrDef, EnumDef, FieldDef, Presence, Storage};
pub use crate::context::dialect::parametric::Params;
pub use crate::context::dialect::pass::{Duty, OptionDef, OptionKind, PassDef};
pub use crate::context::dialect::{OpShape, ParametricShape};
pub use crate::context::number::{ApFloat, BigInt};
pub use crate::define::{DialectDef, ExtensionDef, OpDef, ParametricDef, register};
pub use crate::hook::{
    BuildHook, Call, Cx, Effects, Ending, Evaluation, Evaluator, ExtensionHook, Method, MethodHook,
    call_method,
};
pub use crate::ir::{Body, Draft, Label, Operand, Term};
pub use crate::isa::operand::OperandValue;
pub use crate::isa::table::{
    Form, InstructionDef, KindDef, Notation, OperandDef, RulesHook, Slice, Syntax, target,
};
pub use crate::pass::trials::{Trial, apply_rule, run_pass, try_rule};
pub use crate::primitive::digest::{Digest, digest_all};
pub use crate::primitive::show::Show;
pub use crate::primitive::steps::{self, Check, Field, Read, Write};
pub use crate::primitive::{
    affine, attrs, blocks, bodies, constants, conversions, exact, fields, ints, lists, locations,
    maps, meanings, neighbors, numbers, ops, replay, rewrites, show, strings, types,
};
pub use crate::text::parse::{OpParser, Parser};
pub use crate::text::print::{Names, OpPrinter, Printer};
pub use crate::typed::calls::{argument, ask, call, datum_items, datum_members, recall};
pub use crate::typed::convert::{FromDatum, Leaf, Lower, Raise, ToDatum, case, datum};
pub use crate::typed::fill::Fill;
pub use crate::typed::read::{
    Fixed, Stored, attr, attr_param, fixed, is_fixed, operand, region, result, successor,
    type_param, view,
};
pub use crate::typed::recipe::{
    Part, Recipe, make_attr, make_type, set, set_operand, set_successor,
};
pub use crate::typed::{
    attr_has_trait, cast, debug_wrapper, has_trait, is_attr, is_type, show_case, type_has_trait,
};
pub use crate::{
    __odsl_attempt as attempt, __odsl_builder as builder, __odsl_calls as calls,
    __odsl_defs as defs, __odsl_describe as describe, __odsl_enum_traits as enum_traits,
    __odsl_extension as extension, __odsl_fail as fail, __odsl_key as key, __odsl_op as op,
    __odsl_parts as parts, __odsl_read as read, __odsl_release as release, __odsl_start as start,
    __odsl_typed as typed, __odsl_write as write,
};
