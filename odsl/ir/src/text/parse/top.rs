//! Which op a file stands for.

use crate::build::MODULE;
use crate::{Block, Diagnostic, Ir, Op, Result};

/// What a file is wanted as.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Top {
    Module,
    AnyOp,
}

impl Top {
    /// The op of a file that was read into the `body` of the module `wrapper`.
    pub(crate) fn choose(self, ir: &mut Ir<'_>, wrapper: Op, body: Block) -> Result<Op> {
        match body.first_op(ir).filter(|op| op.next(ir).is_none()) {
            Some(only) if self == Self::AnyOp || only.name(ir) == MODULE => {
                ir.detach_op(only);
                ir.erase(wrapper).map(|()| only)
            }
            _ if self == Self::Module => Ok(wrapper),
            _ => {
                let count = body.ops(ir).count();
                let message = format!("expected exactly one op at the top level, found {count}");
                Err(Diagnostic::error(message).at(body
                    .ops(ir)
                    .nth(1)
                    .unwrap_or(wrapper)
                    .location(ir)))
            }
        }
    }
}
