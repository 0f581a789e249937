//! The driver of rewrite patterns.

use odsl::prelude::*;
use odsl::{Ir, Op, Outcome, Patterns, Result, Rewriter};

use crate::dialects::lossy::OnceOp;
use crate::dialects::toy::{AddiOp, ConstantOp, Costed, MuliOp, RelayOp, SettingsOp};
use crate::support::{generated, parse};

fn fold_sum(_: &mut (), op: AddiOp, rewriter: &mut Rewriter) -> Result<Outcome> {
    let ir = rewriter.ir();
    let constants = [op.lhs(ir), op.rhs(ir)].map(|operand| {
        operand.defining_op(ir)?.cast::<ConstantOp>(ir)?.value(ir).as_int(ir.context())
    });
    let [Some(lhs), Some(rhs)] = constants else { return Ok(Outcome::Skipped) };
    let sum = ConstantOp::of(lhs + rhs).insert(rewriter)?;
    rewriter.replace_with(op, sum)?;
    Ok(Outcome::Rewritten)
}

fn erase_unused(_: &mut (), op: ConstantOp, rewriter: &mut Rewriter) -> Result<Outcome> {
    if op.result(rewriter.ir()).is_used(rewriter.ir()) {
        return Ok(Outcome::Skipped);
    }
    rewriter.erase(op).map(|()| Outcome::Rewritten)
}

fn nested(ir: &Ir<'_>, module: Op) -> Vec<String> {
    module.walk(ir).skip(1).map(|op| crate::support::text(ir, op)).collect()
}

#[test]
fn users_and_operands_of_a_rewritten_op_are_tried_again() -> Result<()> {
    let ctx = generated();
    let mut ir = Ir::new(&ctx);
    // Each op comes before what it uses, so one sweep would not do.
    let text = "%r = toy.relay %c : i64
                %c = toy.addi %b, %b : i64
                %b = toy.addi %a, %a : i64
                %a = toy.constant(3 : i64)";
    let module = parse(&mut ir, text);
    let rewrites =
        Patterns::new().with(fold_sum).with(erase_unused).apply(&mut (), &mut ir, module)?;
    assert_eq!(rewrites, 4);
    assert_eq!(nested(&ir, module), ["toy.relay %cst : i64", "toy.constant(12 : i64)"]);
    Ok(())
}

#[test]
fn an_op_that_is_changed_in_place_is_tried_again() -> Result<()> {
    let count_down = |_: &mut (), op: SettingsOp, rewriter: &mut Rewriter| match op
        .count(rewriter.ir())
    {
        0 => Ok(Outcome::Skipped),
        count => rewriter.modify(op, |ir| op.set_count(ir, count - 1)).map(|()| Outcome::Rewritten),
    };
    let ctx = generated();
    let mut ir = Ir::new(&ctx);
    let module = parse(&mut ir, "toy.settings 5");
    assert_eq!(Patterns::new().with(count_down).apply(&mut (), &mut ir, module)?, 5);
    Ok(())
}

#[test]
fn a_pattern_on_an_interface_sees_each_op_that_has_it() -> Result<()> {
    let add_cost = |total: &mut i64, op: Costed, rewriter: &mut Rewriter| {
        *total += op.cost(rewriter.ir())?;
        Ok(Outcome::Skipped)
    };
    let ctx = generated();
    let mut ir = Ir::new(&ctx);
    let module = parse(
        &mut ir,
        "%a = toy.constant(3 : i8)\n%b = toy.divi %a, %a : i8\n%c = toy.muli %b, %a : i8",
    );
    let mut total = 0;
    Patterns::new().with(add_cost).apply(&mut total, &mut ir, module)?;
    assert_eq!(total, 21);
    Ok(())
}

#[test]
fn patterns_that_undo_each_other_meet_the_limit() {
    let to_product = |_: &mut (), op: AddiOp, rewriter: &mut Rewriter| {
        let new = MuliOp::builder(op.lhs(rewriter.ir()), op.rhs(rewriter.ir())).insert(rewriter)?;
        rewriter.replace_with(op, new).map(|()| Outcome::Rewritten)
    };
    let to_sum = |_: &mut (), op: MuliOp, rewriter: &mut Rewriter| {
        let new = AddiOp::builder(op.lhs(rewriter.ir()), op.rhs(rewriter.ir())).insert(rewriter)?;
        rewriter.replace_with(op, new).map(|()| Outcome::Rewritten)
    };
    let ctx = generated();
    let mut ir = Ir::new(&ctx);
    let module = parse(&mut ir, "%a = toy.constant(3 : i8)\n%b = toy.addi %a, %a : i8");
    let error =
        Patterns::new().with(to_product).with(to_sum).apply(&mut (), &mut ir, module).unwrap_err();
    assert_eq!(error.message(), "'toy.addi' op is still being rewritten after 128 rewrites");
}

#[test]
fn erasing_what_is_used_is_an_error() {
    let erase = |_: &mut (), op: RelayOp, rewriter: &mut Rewriter| {
        rewriter.erase(op).map(|()| Outcome::Rewritten)
    };
    let ctx = generated();
    let mut ir = Ir::new(&ctx);
    let module = parse(&mut ir, "%a = toy.relay %b : i8\n%b = toy.relay %a : i8");
    let error = Patterns::new().with(erase).apply(&mut (), &mut ir, module).unwrap_err();
    assert_eq!(error.message(), "'toy.relay' op cannot be erased while it is used");
}

#[test]
fn an_op_is_tried_again_when_only_something_deep_inside_it_changed() -> Result<()> {
    let erase_if_idle = |_: &mut (), op: OnceOp, rewriter: &mut Rewriter| {
        if op.as_op().walk(rewriter.ir()).any(|it| it.cast::<ConstantOp>(rewriter.ir()).is_some()) {
            return Ok(Outcome::Skipped);
        }
        rewriter.erase(op).map(|()| Outcome::Rewritten)
    };
    let ctx = generated();
    let mut ir = Ir::new(&ctx);
    let module = parse(&mut ir, "lossy.once { lossy.scope { %a = toy.constant(3 : i8) } }");
    Patterns::new().with(erase_if_idle).with(erase_unused).apply(&mut (), &mut ir, module)?;
    assert_eq!(nested(&ir, module), [""; 0]);
    Ok(())
}

#[test]
fn a_pattern_that_builds_and_then_skips_meets_the_limit() {
    let litter = |_: &mut (), _: ConstantOp, rewriter: &mut Rewriter| {
        ConstantOp::of(0).insert(rewriter).map(|_| Outcome::Skipped)
    };
    let ctx = generated();
    let mut ir = Ir::new(&ctx);
    let module = parse(&mut ir, "%a = toy.constant(3 : i8)");
    let error = Patterns::new().with(litter).limit(5).apply(&mut (), &mut ir, module).unwrap_err();
    assert!(
        error.message().ends_with("by a pattern that changes the IR and then skips"),
        "{error}"
    );
}

#[test]
fn what_is_inserted_after_an_erasure_takes_the_place_of_the_erased_op() -> Result<()> {
    let to_constant = |_: &mut (), op: SettingsOp, rewriter: &mut Rewriter| {
        let count = op.count(rewriter.ir());
        rewriter.erase(op)?;
        ConstantOp::of(count.into()).insert(rewriter).map(|_| Outcome::Rewritten)
    };
    let ctx = generated();
    let mut ir = Ir::new(&ctx);
    let module = parse(&mut ir, "toy.settings 1\nlossy.cached\ntoy.settings 2");
    Patterns::new().with(to_constant).apply(&mut (), &mut ir, module)?;
    assert_eq!(
        nested(&ir, module),
        ["toy.constant(1 : i64)", "lossy.cached", "toy.constant(2 : i64)"]
    );
    Ok(())
}

#[test]
#[should_panic(expected = "declares the trait 'Costed'; did you mean 'toy.Costed'?")]
fn asking_for_a_trait_that_nothing_declares_is_a_mistake() {
    let ctx = generated();
    let mut ir = Ir::new(&ctx);
    let module = parse(&mut ir, "");
    assert!(!module.has_trait(&ir, "toy.Costed"));
    module.has_trait(&ir, "Costed");
}

#[test]
fn an_edit_made_straight_on_the_ir_is_heard_too() -> Result<()> {
    fn forward(_: &mut (), op: RelayOp, rewriter: &mut Rewriter) -> Result<Outcome> {
        let (op, ir) = (Op::from(op), rewriter.ir_mut());
        ir.replace_op(op, &[op.operands(ir)[0]]).map(|()| Outcome::Rewritten)
    }
    let ctx = generated();
    let mut ir = Ir::new(&ctx);
    let text = "%a = toy.constant(3 : i64)
                %r = toy.relay %a : i64";
    let module = parse(&mut ir, text);
    let rewrites =
        Patterns::new().with(forward).with(erase_unused).apply(&mut (), &mut ir, module)?;
    assert_eq!((rewrites, nested(&ir, module)), (2, Vec::new()));
    Ok(())
}
