//! Steps: the commonest statements of parsers, printers and verifiers, as rows of a table.
//!
//! A row costs rustc a fraction of the calls that it stands for, and the interpreter has no
//! expressions to walk.

use std::mem;

use odsl_ir::Type;

use super::walk::{self, Node};
use super::{Code, Expr, LocalId, Position, Role, Stmt};
use crate::model::primitive::Primitive as P;
use crate::model::{FunctionId, Storage, Ty};

/// A single step reads better as the call that it stands for.
const MIN_STEPS: usize = 2;

/// The op that a printer or a verifier is about.
const OP: Expr = Expr::Local(LocalId(0));

/// A field whose members have types.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "__image", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Group {
    Operand(Position),
    Result(Position),
}

/// A variant of the runtime's `Read`, `Write` or `Check`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "__image", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Step {
    ReadLiteral(String),
    ReadOperand(Position),
    ReadOperands(Position),
    ReadAttr(Position, Storage),
    ReadAttrDict,
    ReadType(Group),
    ReadTypes(Group),
    CopyType(Group, Group),
    FixType(
        Group,
        #[cfg_attr(feature = "__image", serde(with = "crate::model::wire::scalar"))] Type,
    ),
    WriteText(String),
    WriteOperand(Position),
    WriteOperands(Position),
    WriteAttr(Position, Storage),
    WriteAttrDict(Vec<String>),
    WriteType(Group),
    WriteTypes(Group),
    CheckOperand(Position, FunctionId, String),
    CheckResult(Position, FunctionId, String),
    CheckAttr(Position, FunctionId, String),
    CheckSameType(Group, Group, String),
}

impl Code {
    /// Turns runs of its statements into steps, and drops the locals that only those read.
    pub(crate) fn tabulate(&mut self) {
        let is_about_op = self.locals[..self.params].first().is_some_and(|it| it.ty == Ty::Op);
        if self.role == Role::ParseOp || is_about_op {
            let (mut finder, is_short) = (Finder::new(self), self.stmts.len() < MIN_STEPS);
            finder.tabulate(&mut self.stmts, if is_short { 1 } else { MIN_STEPS });
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Uses {
    reads: usize,
    is_assigned: bool,
    /// Steps have taken over all its reads.
    is_unneeded: bool,
}

struct Finder {
    role: Role,
    /// The value of each local that just holds a field of the op, or its type.
    fields: Vec<Option<Expr>>,
    uses: Vec<Uses>,
}

impl Finder {
    fn new(code: &Code) -> Self {
        let mut uses = vec![Uses::default(); code.locals.len()];
        walk::code(code, &mut |node| match node {
            Node::Expr(Expr::Local(local)) => uses[local.0].reads += 1,
            Node::Stmt(Stmt::Assign(local, _)) => uses[local.0].is_assigned = true,
            _ => {}
        });
        Self { role: code.role, fields: vec![None; code.locals.len()], uses }
    }

    fn tabulate(&mut self, stmts: &mut Vec<Stmt>, least: usize) {
        let mut rest = mem::take(stmts).into_iter();
        while rest.len() > 0 {
            let (steps, length) = self.run(rest.as_slice());
            let is_table = steps.len() >= least;
            stmts.extend(is_table.then_some(Stmt::Steps(steps)));
            // Reading a field has no effect, so it can wait until after the table.
            for mut stmt in rest.by_ref().take(length.max(1)) {
                match &mut stmt {
                    Stmt::Do(call) if is_table => {
                        self.release(call);
                        continue;
                    }
                    Stmt::If(_, then, otherwise) => {
                        self.tabulate(then, MIN_STEPS);
                        self.tabulate(otherwise, MIN_STEPS);
                    }
                    Stmt::For(.., body) | Stmt::Loop(body) => self.tabulate(body, MIN_STEPS),
                    _ => {}
                }
                stmts.push(stmt);
            }
        }
        stmts.retain(|it| !matches!(it, Stmt::Let(local, _) if self.uses[local.0].is_unneeded));
        stmts.shrink_to_fit();
    }

    /// The steps that `stmts` start with, and how many statements they span.
    fn run(&mut self, stmts: &[Stmt]) -> (Vec<Step>, usize) {
        let mut steps = Vec::new();
        let belongs = |stmt: &&Stmt| match stmt {
            Stmt::Let(local, value) if !self.uses[local.0].is_assigned && self.is_field(value) => {
                self.fields[local.0] = Some(value.clone());
                true
            }
            Stmt::Do(call) => self.step(call).map(|step| steps.push(step)).is_some(),
            _ => false,
        };
        let length = stmts.iter().take_while(belongs).count();
        steps.shrink_to_fit();
        (steps, length)
    }

    fn step(&self, call: &Expr) -> Option<Step> {
        let (primitive, args) = self.call(call)?;
        match self.role {
            Role::ParseOp => self.read(primitive, args),
            Role::PrintOp => self.write(primitive, args),
            Role::Plain => self.check(primitive, args),
            _ => None,
        }
    }

    fn read(&self, primitive: P, args: &[Expr]) -> Option<Step> {
        let (at, value) = match (primitive, args) {
            (P::Expect, [Expr::Str(text)]) => return Some(Step::ReadLiteral(text.clone())),
            (P::ReadAttrDict, []) => return Some(Step::ReadAttrDict),
            (P::SetAttr, [Expr::Field(at), Expr::Present(value)]) => {
                let (P::ReadStored, [Expr::Storage(how)]) = self.call(value)? else { return None };
                return Some(Step::ReadAttr(at.clone(), how.clone()));
            }
            (_, [Expr::Field(at), value]) => (at.clone(), value),
            _ => return None,
        };
        let group = match primitive {
            P::SetOperandType | P::SetOperandTypes => Group::Operand,
            _ => Group::Result,
        };
        Some(match (primitive, self.call(value), value) {
            (P::SetOperand, Some((P::ReadOperand, _)), _) => Step::ReadOperand(at),
            (P::SetOperands, Some((P::ReadOperands, _)), _) => Step::ReadOperands(at),
            (P::SetOperandTypes | P::SetResultTypes, Some((P::ReadTypes, _)), _) => {
                Step::ReadTypes(group(at))
            }
            _ if !matches!(primitive, P::SetOperandType | P::SetResultType) => return None,
            (_, Some((P::ReadType, _)), _) => Step::ReadType(group(at)),
            (_, Some((P::DraftOperandType, [Expr::Field(model)])), _) => {
                Step::CopyType(group(at), Group::Operand(model.clone()))
            }
            (_, Some((P::DraftResultType, [Expr::Field(model)])), _) => {
                Step::CopyType(group(at), Group::Result(model.clone()))
            }
            (.., &Expr::Scalar(ty)) => Step::FixType(group(at), ty),
            _ => return None,
        })
    }

    fn write(&self, primitive: P, args: &[Expr]) -> Option<Step> {
        let text = |it: &Expr| if let Expr::Str(text) = it { Some(text.clone()) } else { None };
        Some(match (primitive, args) {
            (P::Write, [literal]) => Step::WriteText(text(literal)?),
            (P::WriteOperand, [value]) => Step::WriteOperand(self.position(value, P::Operand)?),
            (P::WriteOperands, [list]) => Step::WriteOperands(self.position(list, P::Operands)?),
            (P::WriteStored, [attr, Expr::Storage(how)]) => {
                Step::WriteAttr(self.position(attr, P::Attr)?, how.clone())
            }
            (P::WriteAttrDict, [OP, Expr::List(_, elided)]) => {
                Step::WriteAttrDict(elided.iter().map(text).collect::<Option<_>>()?)
            }
            (P::WriteType, [ty]) => Step::WriteType(self.typed_group(ty)?),
            (P::WriteTypes, [types]) => Step::WriteTypes(self.typed_group(types)?),
            _ => return None,
        })
    }

    fn check(&self, primitive: P, args: &[Expr]) -> Option<Step> {
        let [OP, Expr::Field(at), test, Expr::Str(fits)] = args else { return None };
        let (at, fits) = (at.clone(), fits.clone());
        Some(match (primitive, test) {
            (P::CheckOperand, &Expr::Test(test)) => Step::CheckOperand(at, test, fits),
            (P::CheckResult, &Expr::Test(test)) => Step::CheckResult(at, test, fits),
            (P::CheckAttr, &Expr::Test(test)) => Step::CheckAttr(at, test, fits),
            (P::CheckOperandType, ty) => {
                Step::CheckSameType(Group::Operand(at), self.typed_group(ty)?, fits)
            }
            (P::CheckResultType, ty) => {
                Step::CheckSameType(Group::Result(at), self.typed_group(ty)?, fits)
            }
            _ => return None,
        })
    }

    /// The primitive that gives the value of `expr`, and its arguments.
    fn call<'e>(&'e self, expr: &'e Expr) -> Option<(P, &'e [Expr])> {
        match expr {
            Expr::Local(local) => self.call(self.fields[local.0].as_ref()?),
            Expr::Primitive(primitive, args) => Some((*primitive, args)),
            _ => None,
        }
    }

    /// The group or the slot of the op that `expr` reads with `getter`.
    fn position(&self, expr: &Expr, getter: P) -> Option<Position> {
        let (primitive, [OP, Expr::Field(at)]) = self.call(expr)? else { return None };
        (primitive == getter).then(|| at.clone())
    }

    /// The field of the op whose type or types `expr` is.
    fn typed_group(&self, expr: &Expr) -> Option<Group> {
        let (value, operand, result) = match self.call(expr)? {
            (P::TypeOf, [value]) => (value, P::Operand, P::Result),
            (P::TypesOf, [values]) => (values, P::Operands, P::Results),
            _ => return None,
        };
        let as_operand = self.position(value, operand).map(Group::Operand);
        as_operand.or_else(|| self.position(value, result).map(Group::Result))
    }

    fn is_field(&self, expr: &Expr) -> bool {
        let getters = [P::Operand, P::Operands, P::Result, P::Results, P::Attr];
        getters.into_iter().any(|getter| self.position(expr, getter).is_some())
            || self.typed_group(expr).is_some()
    }

    /// Takes back the uses that `expr` makes of fields.
    fn release(&mut self, expr: &Expr) {
        match expr {
            Expr::Local(local) if let Some(value) = self.fields[local.0].clone() => {
                let uses = &mut self.uses[local.0];
                uses.reads -= 1;
                uses.is_unneeded = uses.reads == 0;
                if uses.is_unneeded {
                    self.release(&value);
                }
            }
            Expr::Primitive(_, args) => args.iter().for_each(|it| self.release(it)),
            _ => {}
        }
    }
}
