//! The benchmark's ops in pliron. The rules that its macros cannot state are written once, here,
//! so that each op costs rustc as little as it can.

use pliron::builtin::attributes::{IntegerAttr, StringAttr};
use pliron::builtin::op_interfaces::{
    NOpdsInterface, OneResultInterface, SameOperandsAndResultType, SameOperandsType,
    SameResultsType,
};
use pliron::builtin::types::IntegerType;
use pliron::common_traits::Verify;
use pliron::context::{Context, Ptr};
use pliron::derive::pliron_op;
use pliron::op::Op;
use pliron::operation::Operation;
use pliron::result::Result;
use pliron::r#type::Typed;
use pliron::value::Value;
use pliron::verify_err;

include!(env!("BENCH_OPS"));

fn check(
    ctx: &Context,
    op: Ptr<Operation>,
    width: Option<&IntegerAttr>,
    tag: Option<&StringAttr>,
    limit: i64,
) -> Result<()> {
    let op = op.deref(ctx);
    let ty = op.get_type(0).deref(ctx);
    if !ty.downcast_ref::<IntegerType>().is_some_and(IntegerType::is_signless) {
        return verify_err!(op.loc(), "needs signless integers");
    }
    if !width.is_some_and(|it| it.value().bw() == 64 && it.value().to_i64() <= limit) {
        return verify_err!(op.loc(), "needs a 64-bit `width` of at most {}", limit);
    }
    if tag.is_none() {
        return verify_err!(op.loc(), "needs a `tag`");
    }
    Ok(())
}
