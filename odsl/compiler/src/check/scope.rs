//! The names that are bound around an expression, and what a name can stand for.

use std::rc::Rc;

use super::function::CallableId;
use crate::model::{
    DataTypeId, DefinitionId, EnumId, ModuleId, OperandKindId, PassId, TraitId, Ty,
};
use crate::syntax::ast::{self, ExprKind, Ident};
use crate::typed::Expr;
use crate::typed::format::Place;

/// The names that can be seen from one place in the source.
#[derive(Clone)]
pub(super) struct Scope<'a> {
    pub(super) module: ModuleId,
    /// The definition whose members can be named.
    pub(super) owner: Option<DefinitionId>,
    /// The pass that this stands in, whose options can be named.
    pub(super) pass: Option<PassId>,
    /// Directly inside a `means`.
    pub(super) is_meaning: bool,
    /// The type of a `constant(...)` that is given none, if its place says.
    pub(super) demanded: Option<Rc<Expr>>,
    innermost: Option<Rc<Link<'a>>>,
}

struct Link<'a> {
    name: &'a str,
    meaning: Meaning<'a>,
    outer: Option<Rc<Link<'a>>>,
}

#[derive(Clone)]
pub(super) enum Meaning<'a> {
    /// The id of a local, and its type.
    Local(usize, Ty),
    Constant(Expr),
    /// An argument of a class, a constraint or a fragment, checked where it is used. One without a
    /// type may be a pattern or a function as well as a value.
    Argument(Closure<'a>, Option<Ty>),
    Place(DefinitionId, Place),
    /// A token given to a fragment.
    Literal(&'a str),
    /// Its definition had an error.
    Poisoned,
}

/// An expression with the scope that it was written in.
#[derive(Clone)]
pub(super) struct Closure<'a> {
    pub(super) expr: &'a ast::Expr,
    pub(super) scope: Scope<'a>,
}

#[derive(Clone)]
pub(super) enum Entity<'a> {
    Const(&'a Ident, Option<&'a ast::Ty>, Closure<'a>),
    Constraint(&'a ast::Constraint, Scope<'a>),
    Function(CallableId),
    Fragment(&'a ast::Fragment, Scope<'a>),
    Enum(EnumId),
    Feature(&'a str),
    Template(&'a ast::Template, Scope<'a>, Option<TraitId>),
    View,
    /// A function or a fragment that nothing supplies, by its position among those of its module.
    Open(ModuleId, usize),
    Op(DefinitionId),
    OperandKind(OperandKindId),
    DataType(DataTypeId),
}

impl<'a> Scope<'a> {
    pub(super) fn of(module: ModuleId) -> Self {
        Scope {
            module,
            owner: None,
            pass: None,
            is_meaning: false,
            demanded: None,
            innermost: None,
        }
    }

    pub(super) fn inside(&self, owner: Option<DefinitionId>) -> Self {
        Scope { owner, ..self.clone() }
    }

    pub(super) fn in_pass(&self, pass: PassId) -> Self {
        Scope { pass: Some(pass), ..self.clone() }
    }

    pub(super) fn demanding(&self, ty: Option<Expr>) -> Self {
        Scope { demanded: ty.map(Rc::new), ..self.clone() }
    }

    pub(super) fn with(&self, name: &'a str, meaning: Meaning<'a>) -> Self {
        let link = Link { name, meaning, outer: self.innermost.clone() };
        Scope { innermost: Some(Rc::new(link)), demanded: self.demanded.clone(), ..*self }
    }

    /// A scope in which `names` stand for nothing, and are not blamed for it.
    pub(super) fn hiding(&self, names: impl IntoIterator<Item = &'a Ident>) -> Self {
        names
            .into_iter()
            .fold(self.clone(), |scope, name| scope.with(&name.text, Meaning::Poisoned))
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &'a str> {
        self.links().map(|link| link.name)
    }

    pub(super) fn close(&self, expr: &'a ast::Expr) -> Closure<'a> {
        Closure { expr, scope: self.clone() }
    }

    fn links(&self) -> impl Iterator<Item = &Link<'a>> {
        std::iter::successors(self.innermost.as_deref(), |link| link.outer.as_deref())
    }

    pub(super) fn get(&self, name: &str) -> Option<&Meaning<'a>> {
        self.links().find(|link| link.name == name).map(|link| &link.meaning)
    }

    /// Looks through arguments that have no type to what was given for them.
    pub(super) fn follow(&self, expr: &'a ast::Expr) -> Closure<'a> {
        let mut closure = self.close(expr);
        while let ExprKind::Name(name) = &closure.expr.kind
            && let Some(Meaning::Argument(given, None)) = closure.scope.get(&name.text)
        {
            closure = given.clone();
        }
        closure
    }
}

impl Drop for Link<'_> {
    /// A block of many `let`s makes a chain too long to drop by recursion.
    fn drop(&mut self) {
        let mut next = self.outer.take();
        while let Some(mut link) = next.and_then(Rc::into_inner) {
            next = link.outer.take();
        }
    }
}

impl Entity<'_> {
    /// Whether it names a kind of value or of attribute, and so hides a built-in one.
    pub(super) fn is_kind(&self) -> bool {
        matches!(self, Entity::Constraint(..) | Entity::Enum(_) | Entity::Template(_, _, Some(_)))
    }

    pub(super) fn noun(&self) -> &'static str {
        match self {
            Entity::Const(..) => "a constant",
            Entity::Constraint(..) => "a constraint",
            Entity::Function(_) => "a function",
            Entity::Fragment(..) => "a syntax fragment",
            Entity::Enum(_) => "an enum",
            Entity::Feature(_) => "a feature",
            Entity::Template(_, _, None) => "a class",
            Entity::Template(..) => "a trait",
            Entity::View => "a view",
            Entity::Open(..) => "an open item",
            Entity::Op(_) => "an op",
            Entity::OperandKind(_) => "an operand kind",
            Entity::DataType(_) => "a data type",
        }
    }
}

/// A name and its arguments, which are none if it stands alone.
pub(super) fn application(expr: &ast::Expr) -> (&ast::Expr, &[ast::Arg]) {
    match &expr.kind {
        ExprKind::Call(callee, args) => (callee, args),
        _ => (expr, &[]),
    }
}
