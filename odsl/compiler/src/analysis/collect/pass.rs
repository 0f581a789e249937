//! The declarations and the mentions in passes.

use super::Collector;
use crate::analysis::index::{Kind, Role};
use crate::syntax::ast::{self, ExprKind, PassClause};

impl Collector<'_> {
    /// Its items belong to the module, so the pass does not contain them.
    pub(super) fn pass(&mut self, pass: &ast::Pass, item: &ast::Item) {
        match pass.is_extension {
            true => self.word(&pass.name, Role::Callee),
            false => _ = self.declare(Kind::Pass, &pass.name, pass.name.span, &item.docs),
        }
        pass.items.iter().for_each(|item| self.item(item));
    }

    pub(super) fn clause(&mut self, clause: &PassClause, item: &ast::Item) {
        match clause {
            PassClause::Option(option) => {
                self.open(Kind::Constant, &option.name, item.span, &item.docs);
                self.ty(&option.ty);
                self.exprs(&option.default);
            }
            PassClause::Convert { pattern, value } => {
                self.expr(value);
                self.scope.is_pattern = true;
                self.expr(pattern);
            }
            PassClause::Legality { ops, condition, .. } => {
                for op in ops {
                    match &op.kind {
                        ExprKind::Name(name)
                            if self.model.modules.iter().any(|it| it.name == name.text) =>
                        {
                            self.word(name, Role::Module)
                        }
                        _ => self.callee(op, Role::Callee),
                    }
                }
                self.exprs(condition);
            }
            PassClause::Require(stmt) => self.stmt(stmt),
        }
    }
}
