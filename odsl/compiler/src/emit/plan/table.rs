//! Finds the runs of statements that the runtime can take as a table of steps.
//!
//! Only a function's outermost statements are looked at: there, nothing else has borrowed the
//! parser, the printer or the draft.

use super::Local;
use crate::emit::scope::Scope;
use crate::emit::snippet::{List, Snippet, snippet};
use crate::emit::{description, types};
use crate::model::plan::{Code, Expr, LocalId, Role, Stmt};
use crate::model::primitive::Primitive as P;

/// A single step reads better as the call that it stands for.
const MIN_STEPS: usize = 2;

/// A stretch of a function.
pub(super) enum Piece<'a> {
    Stmt(&'a Stmt),
    Table(Vec<Step<'a>>),
}

/// A variant of the runtime's `Read`, `Write` or `Check`, with its arguments.
pub(super) struct Step<'a>(&'static str, Vec<Argument<'a>>);

#[derive(Clone, Copy)]
enum Argument<'a> {
    Constant(&'a Expr),
    /// A variant of the runtime's `Field`, and the position of the group.
    Field(&'static str, &'a Expr),
}

/// Divides the statements of `code`. The uses of `locals` that steps take over are deducted, and a
/// local that is left with none is left out.
pub(super) fn arrange<'a>(code: &'a Code, locals: &mut [Local]) -> Vec<Piece<'a>> {
    let mut finder = Finder { role: code.role, fields: vec![None; code.locals.len()] };
    let (mut pieces, mut rest) = (Vec::new(), &code.stmts[..]);
    while !rest.is_empty() {
        // Reading a field has no effect, so it can wait until after the table.
        let (mut steps, mut calls, mut lets) = (Vec::new(), Vec::new(), Vec::new());
        for stmt in rest {
            match stmt {
                Stmt::Let(local, value)
                    if !locals[local.0].is_assigned && finder.is_field(value) =>
                {
                    finder.fields[local.0] = Some(value);
                    lets.push(Piece::Stmt(stmt));
                }
                Stmt::Do(call) if let Some(step) = finder.step(call) => {
                    steps.push(step);
                    calls.push(call);
                }
                _ => break,
            }
        }
        let run;
        (run, rest) = rest.split_at((steps.len() + lets.len()).max(1));
        if steps.len() >= MIN_STEPS || steps.len() == code.stmts.len() {
            calls.iter().for_each(|call| finder.release(call, locals));
            pieces.extend([Piece::Table(steps)].into_iter().chain(lets));
        } else {
            pieces.extend(run.iter().map(Piece::Stmt));
        }
    }
    pieces.retain(
        |it| !matches!(it, Piece::Stmt(Stmt::Let(local, _)) if locals[local.0].is_unneeded),
    );
    pieces
}

struct Finder<'a> {
    role: Role,
    /// The value of each local that just holds a field of the op, or its type.
    fields: Vec<Option<&'a Expr>>,
}

impl<'a> Finder<'a> {
    fn step(&self, call: &'a Expr) -> Option<Step<'a>> {
        let (primitive, args) = self.call(call)?;
        match self.role {
            Role::ParseOp => self.read(primitive, args),
            Role::PrintOp => self.write(primitive, args),
            Role::Plain => self.check(primitive, args),
            _ => None,
        }
    }

    fn read(&self, primitive: P, args: &'a [Expr]) -> Option<Step<'a>> {
        let (group, value) = match (primitive, args) {
            (P::Expect, [text]) => return constants("Literal", [text]),
            (P::ReadAttrDict, []) => return constants("AttrDict", []),
            (P::SetAttr, [slot, Expr::Present(value)]) => {
                let (P::ReadStored, [storage]) = self.call(value)? else { return None };
                return constants("Attr", [slot, storage]);
            }
            (_, [group @ Expr::Int(_), value]) => (group, value),
            _ => return None,
        };
        let field = match primitive {
            P::SetOperandType | P::SetOperandTypes => Argument::Field("Operand", group),
            _ => Argument::Field("Result", group),
        };
        let sets_type = matches!(primitive, P::SetOperandType | P::SetResultType);
        let same = |kind, model| Some(Step("SameType", vec![field, Argument::Field(kind, model)]));
        match (primitive, self.call(value)) {
            (P::SetOperand, Some((P::ReadOperand, _))) => constants("Operand", [group]),
            (P::SetOperands, Some((P::ReadOperands, _))) => constants("Operands", [group]),
            (P::SetOperandTypes | P::SetResultTypes, Some((P::ReadTypes, _))) => {
                Some(Step("Types", vec![field]))
            }
            _ if !sets_type => None,
            (_, Some((P::ReadType, _))) => Some(Step("Type", vec![field])),
            (_, Some((P::DraftOperandType, [model @ Expr::Int(_)]))) => same("Operand", model),
            (_, Some((P::DraftResultType, [model @ Expr::Int(_)]))) => same("Result", model),
            _ => Some(Step("FixedType", vec![field, constant(value)?])),
        }
    }

    fn write(&self, primitive: P, args: &'a [Expr]) -> Option<Step<'a>> {
        match (primitive, args) {
            (P::Write, [text]) => constants("Text", [text]),
            (P::WriteOperand, [value]) => constants("Operand", [self.position(value, P::Operand)?]),
            (P::WriteOperands, [list]) => {
                constants("Operands", [self.position(list, P::Operands)?])
            }
            (P::WriteStored, [attr, storage]) => {
                constants("Attr", [self.position(attr, P::Attr)?, storage])
            }
            (P::WriteAttrDict, [OP, elided]) => constants("AttrDict", [elided]),
            (P::WriteType, [ty]) => Some(Step("Type", vec![self.typed_field(ty)?])),
            (P::WriteTypes, [types]) => Some(Step("Types", vec![self.typed_field(types)?])),
            _ => None,
        }
    }

    fn check(&self, primitive: P, args: &'a [Expr]) -> Option<Step<'a>> {
        let [OP, position @ Expr::Int(_), test, fits] = args else { return None };
        let same = |kind| {
            let field = Argument::Field(kind, position);
            Some(Step("SameType", vec![field, self.typed_field(test)?, constant(fits)?]))
        };
        match primitive {
            P::CheckOperand => constants("Operand", [position, test, fits]),
            P::CheckResult => constants("Result", [position, test, fits]),
            P::CheckAttr => constants("Attr", [position, test, fits]),
            P::CheckOperandType => same("Operand"),
            P::CheckResultType => same("Result"),
            _ => None,
        }
    }

    /// The primitive that gives the value of `expr`, and its arguments.
    fn call(&self, expr: &'a Expr) -> Option<(P, &'a [Expr])> {
        match expr {
            Expr::Local(local) => self.call(self.fields[local.0]?),
            Expr::Primitive(primitive, args) => Some((*primitive, args)),
            _ => None,
        }
    }

    /// The group or the slot of the op that `expr` reads with `getter`.
    fn position(&self, expr: &'a Expr, getter: P) -> Option<&'a Expr> {
        let (primitive, [OP, position @ Expr::Int(_)]) = self.call(expr)? else { return None };
        (primitive == getter).then_some(position)
    }

    /// The field of the op whose type or types `expr` is.
    fn typed_field(&self, expr: &'a Expr) -> Option<Argument<'a>> {
        let (value, operand, result) = match self.call(expr)? {
            (P::TypeOf, [value]) => (value, P::Operand, P::Result),
            (P::TypesOf, [values]) => (values, P::Operands, P::Results),
            _ => return None,
        };
        let field = |kind, getter| Some(Argument::Field(kind, self.position(value, getter)?));
        field("Operand", operand).or_else(|| field("Result", result))
    }

    fn is_field(&self, expr: &'a Expr) -> bool {
        let getters = [P::Operand, P::Operands, P::Result, P::Results, P::Attr];
        getters.into_iter().any(|getter| self.position(expr, getter).is_some())
            || self.typed_field(expr).is_some()
    }

    /// Takes back the uses that `expr` makes of fields.
    fn release(&self, expr: &Expr, locals: &mut [Local]) {
        match expr {
            Expr::Local(local) if let Some(value) = self.fields[local.0] => {
                locals[local.0].reads -= 1;
                if locals[local.0].reads == 0 {
                    locals[local.0].is_unneeded = true;
                    self.release(value, locals);
                }
            }
            Expr::Primitive(_, args) => args.iter().for_each(|it| self.release(it, locals)),
            _ => {}
        }
    }
}

/// The op that a printer or a verifier is about.
const OP: Expr = Expr::Local(LocalId(0));

fn constants<'a, const N: usize>(variant: &'static str, args: [&'a Expr; N]) -> Option<Step<'a>> {
    Some(Step(variant, args.into_iter().map(constant).collect::<Option<_>>()?))
}

fn constant(expr: &Expr) -> Option<Argument<'_>> {
    let is_constant = match expr {
        Expr::Int(_) | Expr::Str(_) | Expr::Scalar(_) | Expr::Storage(_) | Expr::Test(_) => true,
        Expr::List(_, items) => items.iter().all(|item| matches!(item, Expr::Str(_))),
        _ => false,
    };
    is_constant.then_some(Argument::Constant(expr))
}

impl Step<'_> {
    /// As a value of the enum `owner`.
    pub(super) fn spell(&self, scope: &Scope, owner: &Snippet) -> Snippet {
        let Self(variant, args) = self;
        if args.is_empty() {
            return snippet!("{owner}::{variant}");
        }
        let args = args.iter().map(|arg| match *arg {
            Argument::Constant(value) => spell_constant(scope, value),
            Argument::Field(kind, position) => {
                snippet!("{}::{kind}({})", scope.hidden("Field"), spell_constant(scope, position))
            }
        });
        snippet!("{owner}::{variant}{}", List::new("(", args, ")"))
    }
}

fn spell_constant(scope: &Scope, value: &Expr) -> Snippet {
    match value {
        Expr::Int(value) => snippet!("{value}"),
        Expr::Str(text) => snippet!("{text:?}"),
        Expr::Scalar(ty) => types::scalar(scope, *ty),
        Expr::Storage(stored) => description::storage_value(scope, stored),
        Expr::Test(function) => snippet!("{}", scope.function(*function)),
        Expr::List(_, items) => {
            snippet!("{}", List::new("&[", items.iter().map(|it| spell_constant(scope, it)), "]"))
        }
        _ => unreachable!("a step holds only constants"),
    }
}
