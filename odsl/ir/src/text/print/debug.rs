//! `Debug` that shows IR. An id alone cannot, since it does not know its [`Ir`].

use std::fmt;

use crate::{Definition, Ir, Op, Value};

impl Op {
    /// For `dbg!` and `{:?}`: the id, the place in a file and the text. The op may be erased.
    pub fn debug<'a>(self, ir: &'a Ir<'_>) -> impl fmt::Debug + 'a {
        fmt::from_fn(move |f| {
            if self.is_erased(ir) {
                return write!(f, "{self:?}, erased");
            }
            write!(f, "{self:?}")?;
            if let Some(at) = self.location(ir).position(ir.context()) {
                write!(f, " at {}:{}:{}", at.file.as_str(ir.context()), at.line, at.column)?;
            }
            write!(f, ": {}", self.display(ir).to_string().trim_end())
        })
    }
}

impl Value {
    /// For `dbg!` and `{:?}`: the id, the type and what defines it. The value may be erased.
    pub fn debug<'a>(self, ir: &'a Ir<'_>) -> impl fmt::Debug + 'a {
        fmt::from_fn(move |f| {
            if self.is_erased(ir) {
                return write!(f, "{self:?}, erased");
            }
            write!(f, "{self:?}: {}, ", self.ty(ir).display(ir.context()))?;
            match self.definition(ir) {
                Definition::Result(op, index) => write!(f, "result {index} of {:?}", op.debug(ir)),
                Definition::Argument(block, index) => {
                    write!(f, "argument {index} of {block:?}")?;
                    block.parent_op(ir).map_or(Ok(()), |op| write!(f, " in '{}'", op.name(ir)))
                }
            }
        })
    }
}
