//! The interpreter: runs the plans of a model with no Rust compiled.
//!
//! It only moves values between the runtime's primitives, as generated code does, so both give the
//! same results and the same messages.

mod describe;
mod hooks;
mod intern;
mod machine;
mod primitives;
mod value;

use std::sync::Arc;

use odsl_ir::__private::v1::Cx;
use odsl_ir::{Context, Datum, Diagnostic, Result};

use self::describe::Storages;
use self::hooks::Payload;
use self::machine::{Ambient, Program};
use crate::model::plan::Code;
use crate::model::{Model, ModuleId};

/// Marks the error for a plan that calls Rust, which can only run compiled.
pub(crate) const NEEDS_EXTERN: &str = "needs the extern";

/// The value of a plain function without parameters. The model may still be under construction.
pub(crate) fn constant(model: &Model, ctx: &Context, code: &Code) -> Result<Datum> {
    let (cx, storages) = (Cx::new(ctx), Storages::default());
    Program { model, storages: &storages }.run(&cx, code, Ambient::None, &[])?.to_datum()
}

/// Registers the dialects of `model`. One that is merely imported is left out if the context has
/// a dialect of that name, so interpreted dialects can build on generated ones.
///
/// Fails, and registers nothing, if the name of a given dialect is taken.
pub(crate) fn register(model: Arc<Model>, ctx: &mut Context) -> Result<()> {
    register_where(model, ctx, &|_| true)
}

/// Like [`register`], for the modules whose names are `wanted` and all that they import.
pub(crate) fn register_where(
    model: Arc<Model>,
    ctx: &mut Context,
    wanted: &dyn Fn(&str) -> bool,
) -> Result<()> {
    let mut is_needed = vec![false; model.modules.len()];
    let mut pending: Vec<_> =
        (0..model.modules.len()).map(ModuleId).filter(|&id| wanted(&model[id].name)).collect();
    while let Some(id) = pending.pop() {
        if !std::mem::replace(&mut is_needed[id.0], true) {
            pending.extend(&model[id].imports);
        }
    }

    let mut dialects = Vec::new();
    for (index, module) in model.modules.iter().enumerate() {
        if module.is_library || !is_needed[index] {
            continue;
        }
        if !ctx.dialects().any(|name| name == module.name) {
            dialects.push(ModuleId(index));
        } else if module.is_given {
            let message = format!("another dialect is already registered as '{}'", module.name);
            return Err(Diagnostic::error(message));
        }
    }
    let storages = Arc::new(Storages::of(&model));
    for module in dialects {
        let payload = Payload::new(Arc::clone(&model), Arc::clone(&storages), module);
        ctx.register_with(describe::dialect(&payload, module), Arc::new(payload))?;
    }
    Ok(())
}
