//! Visits everything in a plan.

use super::{Code, Expr, Stmt};

#[derive(Clone, Copy)]
pub(crate) enum Node<'a> {
    Stmt(&'a Stmt),
    Expr(&'a Expr),
}

type Visit<'v, 'a> = &'v mut dyn FnMut(Node<'a>);

pub(crate) fn code<'a>(code: &'a Code, visit: Visit<'_, 'a>) {
    stmts(&code.stmts, visit);
    expr(&code.value, visit);
}

fn stmts<'a>(list: &'a [Stmt], visit: Visit<'_, 'a>) {
    for stmt in list {
        visit(Node::Stmt(stmt));
        match stmt {
            Stmt::Gather(_) | Stmt::Steps(_) | Stmt::Break => {}
            Stmt::Let(_, value)
            | Stmt::Assign(_, value)
            | Stmt::Push(_, value)
            | Stmt::Do(value) => {
                expr(value, visit);
            }
            Stmt::If(condition, then, otherwise) => {
                expr(condition, visit);
                stmts(then, visit);
                stmts(otherwise, visit);
            }
            Stmt::For(_, list, body) | Stmt::IfPresent(_, list, body) => {
                expr(list, visit);
                stmts(body, visit);
            }
            Stmt::Attempt { args, .. } => exprs(args, visit),
            Stmt::Loop(body) => stmts(body, visit),
            Stmt::Fail(message, at) => exprs([message].into_iter().chain(at), visit),
        }
    }
}

pub(crate) fn exprs<'a>(list: impl IntoIterator<Item = &'a Expr>, visit: Visit<'_, 'a>) {
    list.into_iter().for_each(|each| expr(each, visit));
}

fn expr<'a>(node: &'a Expr, visit: Visit<'_, 'a>) {
    visit(Node::Expr(node));
    match node {
        Expr::Unit
        | Expr::Bool(_)
        | Expr::Int(_)
        | Expr::Field(_)
        | Expr::Key(_)
        | Expr::Float(_)
        | Expr::Str(_)
        | Expr::Scalar(_)
        | Expr::Absent(_)
        | Expr::Local(_)
        | Expr::Gathered(_)
        | Expr::Test(_)
        | Expr::Storage(_)
        | Expr::Enum(_) => {}
        Expr::Present(operand)
        | Expr::IsPresent(operand)
        | Expr::Project(operand, _)
        | Expr::Not(operand) => expr(operand, visit),
        Expr::OrElse(left, right)
        | Expr::And(left, right)
        | Expr::Or(left, right)
        | Expr::Compare(_, left, right)
        | Expr::Each { list: left, body: right, .. } => exprs([&**left, right], visit),
        Expr::If(condition, then, otherwise) => exprs([&**condition, then, otherwise], visit),
        Expr::Block(list, value) => {
            stmts(list, visit);
            expr(value, visit);
        }
        Expr::List(_, operands)
        | Expr::Tuple(operands)
        | Expr::Format(operands)
        | Expr::Primitive(_, operands)
        | Expr::Call(_, operands)
        | Expr::Recurse(_, operands)
        | Expr::Extern(_, operands) => exprs(operands, visit),
        Expr::Method { op, args, .. } => exprs([&**op].into_iter().chain(args), visit),
    }
}
