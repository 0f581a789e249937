//! The declarations and the mentions in passes.

use super::Collector;
use crate::analysis::index::{Kind, Role};
use crate::syntax::ast::{self, ExprKind, PassClause};

/// Its items belong to the module, so the pass does not contain them.
pub(super) fn collect_pass(cx: &mut Collector, pass: &ast::Pass, item: &ast::Item) {
    match pass.is_extension {
        true => cx.word(&pass.name, Role::Callee),
        false => _ = cx.declare(Kind::Pass, &pass.name, pass.name.span, &item.docs),
    }
    pass.items.iter().for_each(|item| cx.item(item));
}

pub(super) fn collect_clause(cx: &mut Collector, clause: &PassClause, item: &ast::Item) {
    match clause {
        PassClause::Option(option) => {
            cx.open(Kind::Constant, &option.name, item.span, &item.docs);
            cx.ty(&option.ty);
            cx.exprs(&option.default);
        }
        PassClause::Convert { pattern, value } => {
            cx.expr(value);
            cx.scope.is_pattern = true;
            cx.expr(pattern);
        }
        PassClause::Legality { ops, condition, .. } => {
            for op in ops {
                match &op.kind {
                    ExprKind::Name(name)
                        if cx.model.modules.iter().any(|it| it.name == name.text) =>
                    {
                        cx.word(name, Role::Module)
                    }
                    _ => cx.callee(op, Role::Callee),
                }
            }
            cx.exprs(condition);
        }
        PassClause::Require(stmt) => cx.stmt(stmt),
    }
}
