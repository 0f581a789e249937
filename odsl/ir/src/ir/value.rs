//! Reading values and their uses.

use super::edges::Edge;
use super::records::Owner;
use super::{Block, Id, Ir, Op, Value};
use crate::{Location, Type};

/// Where a value comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Definition {
    /// The result of an op at a position.
    Result(Op, usize),
    /// The argument of a block at a position.
    Argument(Block, usize),
}

/// One operand of one op.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Use {
    /// The op that has the operand.
    pub user: Op,
    /// The position among all of its operands.
    pub index: usize,
}

impl Value {
    /// Whether the value is gone. This is the one method that accepts an erased value.
    #[inline]
    pub fn is_erased(self, ir: &Ir<'_>) -> bool {
        !ir.values.contains(self)
    }

    /// The type of the value.
    #[inline]
    pub fn ty(self, ir: &Ir<'_>) -> Type {
        ir.values[self].ty
    }

    /// The op or block that defines the value, and the value's position there.
    #[inline]
    pub fn definition(self, ir: &Ir<'_>) -> Definition {
        match ir.values[self].owner.unpack() {
            Owner::Op(index) => {
                let op = ir.ops.at(index);
                Definition::Result(op.id, self.index() - op.results.range().start)
            }
            Owner::Argument(argument) => {
                let argument = &ir.arguments.items[argument];
                Definition::Argument(argument.block, argument.index as usize)
            }
        }
    }

    /// The op that defines the value, unless the value is a block argument.
    #[inline]
    pub fn defining_op(self, ir: &Ir<'_>) -> Option<Op> {
        match ir.values[self].owner.unpack() {
            Owner::Op(index) => Some(ir.ops.at(index).id),
            Owner::Argument(_) => None,
        }
    }

    /// The block that defines the value, unless it is the result of a detached op.
    #[inline]
    pub fn parent_block(self, ir: &Ir<'_>) -> Option<Block> {
        match ir.values[self].owner.unpack() {
            Owner::Op(index) => ir.ops.at(index).parent,
            Owner::Argument(argument) => Some(ir.arguments.items[argument].block),
        }
    }

    /// The location of the block argument, or of the op that defines the result.
    pub fn location(self, ir: &Ir<'_>) -> Location {
        match ir.values[self].owner.unpack() {
            Owner::Op(index) => ir.ops.at(index).location,
            Owner::Argument(argument) => ir.arguments.items[argument].location,
        }
    }

    /// Whether any op has the value as an operand.
    #[inline]
    pub fn is_used(self, ir: &Ir<'_>) -> bool {
        ir.values[self].first_use.is_some()
    }

    /// The operands that hold the value, in no particular order.
    pub fn uses(self, ir: &Ir<'_>) -> impl Iterator<Item = Use> + Clone {
        ir.operands.uses(ir.values[self].first_use).map(|(edge, user)| Use::of(ir, user, edge))
    }

    /// The op of each use. An op that uses the value twice comes twice.
    pub fn users(self, ir: &Ir<'_>) -> impl Iterator<Item = Op> + Clone {
        ir.operands.uses(ir.values[self].first_use).map(|(_, user)| user)
    }
}

impl Use {
    fn of(ir: &Ir<'_>, user: Op, edge: Edge) -> Self {
        Self { user, index: edge.index() - ir.ops[user].operands.range().start }
    }
}
