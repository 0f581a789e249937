//! The hooks of a dialect: functions that the runtime calls by name.

use std::rc::Rc;

use super::Checker;
use crate::diagnostic::Diagnostic;
use crate::model::{ModuleId, Ty};
use crate::stage::{Checked, Stage};
use crate::syntax::ast::Ident;
use crate::typed::Function;

const POSITIONED: &[(&str, Ty)] =
    &[("holder", Ty::Op), ("position", Ty::Int), ("name", Ty::Str), ("value", Ty::Attr)];

const HOOKS: [(&str, &[(&str, Ty)]); 4] = [
    ("verify_unknown_op", &[("unknown", Ty::Op)]),
    ("verify_attribute", &[("holder", Ty::Op), ("name", Ty::Str), ("value", Ty::Attr)]),
    ("verify_argument_attribute", POSITIONED),
    ("verify_result_attribute", POSITIONED),
];

pub(super) fn add_hook(
    cx: &mut Checker,
    dialect: ModuleId,
    name: &Ident,
    function: Rc<Function>,
) -> Checked<()> {
    if cx.model[dialect].is_library {
        return Err(cx.error("header", name.span, "only a dialect has hooks".into()));
    }
    let Some((_, params)) = HOOKS.iter().find(|hook| hook.0 == name.text) else {
        return Err(cx.reporter.unknown("hook", name, HOOKS.map(|hook| hook.0)));
    };
    let signature = &function.signature;
    if signature.result != Ty::Unit
        || !signature.params.iter().map(|it| &it.1).eq(params.iter().map(|it| &it.1))
    {
        let params: Vec<_> =
            params.iter().map(|(name, ty)| format!("{name}: {}", cx.model.spell_ty(ty))).collect();
        let error = Diagnostic::error(
            "bad-signature",
            name.span,
            format!("`{}` has other types than this hook needs", name.text),
        );
        return Err(cx.report(error.help(format!(
            "write `hook fn {}({})`",
            name.text,
            params.join(", ")
        ))));
    }
    cx.program.hooks.push((dialect, function));
    Ok(())
}
