//! The typed tree: what the definitions mean, before anything is said of how to run it.
//!
//! Classes, loops, constants and fragments are expanded, every name is an id or a link, and every
//! expression and pattern has a type and a span. The text of a member stands here once, however
//! many plans are made from it. A part that had an error is left out.

mod definition;
mod expr;
pub(crate) mod format;
mod pattern;
pub(crate) mod rule;
mod site;

use std::collections::HashMap;
use std::rc::Rc;

pub(crate) use self::definition::{
    Ancestor, Builder, Definition, Descent, Effect, Field, Given, Members, Purpose, Variable,
    VariableKind,
};
pub(crate) use self::expr::{
    Among, Argument, Binding, Blame, Expr, Function, Kind, Let, Literal, Local, Message, Read,
    Require, Row, Stmt, Table,
};
pub(crate) use self::pattern::{Constraint, Pattern, Size, Test, size_positions};
pub(crate) use self::site::{Site, SiteStep, find_sites};
use crate::model::{ClauseId, DefinitionId, InstructionId, ModuleId, Ty, ViewId};

/// All that is left to lower. What needs no plan is in the model already.
#[derive(Default)]
pub(crate) struct Program {
    /// By `DefinitionId`.
    pub(crate) definitions: Vec<Option<Definition>>,
    /// The functions that stand alone.
    pub(crate) functions: Vec<Rc<Function>>,
    pub(crate) hooks: Vec<(ModuleId, Rc<Function>)>,
    /// The functions and methods that are called from inside themselves.
    pub(crate) recursive: HashMap<usize, Rc<Function>>,
    /// The constants, and the constraints without parameters, which may have faults though unused.
    pub(crate) constants: Vec<Expr>,
    pub(crate) constraints: Vec<Rc<Constraint>>,
    pub(crate) views: Vec<View>,
    /// In the order in which they are tried.
    pub(crate) rules: Vec<rule::Rule>,
    pub(crate) clauses: Vec<Clause>,
    pub(crate) instructions: Vec<InstructionRules>,
    /// The ops that can be named without their dialect, where that is the default one.
    pub(crate) bare_ops: Vec<(ModuleId, String)>,
}

/// What a pass says of an op or a type.
pub(crate) struct Clause {
    pub(crate) id: ClauseId,
    pub(crate) subject: (Local, Ty),
    pub(crate) answer: Expr,
}

/// What a view fixes: positions among the fields of its base, each with a value.
pub(crate) struct View {
    pub(crate) id: ViewId,
    pub(crate) fixed: Vec<(usize, Expr)>,
}

/// The rules of an instruction, on the codes of its operands.
pub(crate) struct InstructionRules {
    pub(crate) id: InstructionId,
    pub(crate) operands: Vec<Local>,
    pub(crate) stmts: Vec<Stmt>,
}

impl std::ops::Index<DefinitionId> for Program {
    type Output = Definition;

    fn index(&self, id: DefinitionId) -> &Definition {
        self.definitions[id.0].as_ref().expect("what mentions a member has laid out its definition")
    }
}

impl std::ops::IndexMut<DefinitionId> for Program {
    fn index_mut(&mut self, id: DefinitionId) -> &mut Definition {
        self.definitions[id.0].as_mut().expect("what mentions a member has laid out its definition")
    }
}
