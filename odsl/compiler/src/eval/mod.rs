//! The interpreter: runs the plans of a model with no Rust compiled.
//!
//! It only moves values between the runtime's primitives, as generated code does, so both give the
//! same results and the same messages.

mod describe;
mod hooks;
mod intern;
mod machine;
mod primitives;
mod steps;
mod unit;
mod value;

use std::sync::Arc;

use odsl_ir::__private::Cx;
use odsl_ir::{Context, Datum, Diagnostic, Result};

use self::describe::Storages;
use self::machine::{Ambient, Program};
#[cfg(feature = "__image")]
pub(crate) use self::unit::LazyCode;
pub(crate) use self::unit::Unit;
use crate::model::plan::Code;
use crate::model::{Model, ModuleId};

/// The value of a plain function without parameters. The model may still be under construction.
pub(crate) fn constant(model: &Model, ctx: &Context, code: &Code) -> Result<Datum> {
    let (cx, storages) = (Cx::new(ctx), Storages::default());
    Program { model, storages: &storages, lazy_code: None }
        .run(&cx, code, Ambient::None, &[])?
        .to_datum()
}

/// Like [`constant`], for any number of functions of a finished model.
pub(crate) fn constants(model: &Model, ctx: &Context) -> impl Fn(&Code) -> Result<Datum> {
    let storages = Storages::of(model);
    move |code| {
        let cx = Cx::new(ctx);
        Program { model, storages: &storages, lazy_code: None }
            .run(&cx, code, Ambient::None, &[])?
            .to_datum()
    }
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
    // A dialect that only an example uses is no part of what was asked for.
    let is_asked_for = model.reached_from(|id| model[id].is_given);
    let is_needed = model.reached_from(|id| is_asked_for[id.0] && wanted(&model[id].name));
    register_modules(model, ctx, &is_needed)
}

/// Like [`register`], with the dialects that only examples use.
pub(crate) fn register_for_examples(model: Arc<Model>, ctx: &mut Context) -> Result<()> {
    let all = vec![true; model.modules.len()];
    register_modules(model, ctx, &all)
}

fn register_modules(model: Arc<Model>, ctx: &mut Context, is_needed: &[bool]) -> Result<()> {
    let mut dialects = Vec::new();
    for (index, module) in model.modules.iter().enumerate() {
        if !module.is_registered() || !is_needed[index] {
            continue;
        }
        if !ctx.has_module(&module.name) && !ctx.dialects().any(|name| name == module.name) {
            dialects.push(ModuleId(index));
        } else if module.is_given {
            let message = format!("another dialect is already registered as '{}'", module.name);
            return Err(Diagnostic::error(message));
        }
    }
    let unit = Arc::new(Unit::new(model, None));
    dialects.into_iter().try_for_each(|module| unit.register(ctx, module))
}
