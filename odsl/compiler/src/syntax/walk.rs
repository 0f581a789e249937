//! Visits the parts of a tree, and keeps track of the names that are bound on the way.

use super::ast::{
    Binding, Clause, Dim, Element, ElementKind, Expr, ExprKind, FormatArg, Ident, Piece, Require,
    Stmt, StmtKind, Text,
};

/// What a walk starts from, and what it shows to its visitor.
#[derive(Clone, Copy)]
pub(crate) enum Node<'a> {
    Expr(&'a Expr),

    Format(&'a [Element]),
    /// The name of a directive or a fragment that a format calls.
    Callee(&'a Ident),
}

/// Shows `visit` each expression and callee under `root`, outer ones first, with the names that are
/// bound around it. `visit` says whether to go inside.
pub(crate) fn walk<'a>(root: Node<'a>, mut visit: impl FnMut(Node<'a>, &[&'a str]) -> bool) {
    let mut walker = Walker { bound: Vec::new(), visit: &mut visit };
    match root {
        Node::Expr(expr) => walker.expr(expr),

        Node::Format(elements) => walker.format(elements),
        Node::Callee(name) => walker.callee(name),
    }
}

struct Walker<'a, 'v> {
    bound: Vec<&'a str>,
    visit: &'v mut dyn FnMut(Node<'a>, &[&'a str]) -> bool,
}

impl<'a> Walker<'a, '_> {
    fn expr(&mut self, expr: &'a Expr) {
        if (self.visit)(Node::Expr(expr), &self.bound) {
            let outer = self.bound.len();
            stacker::maybe_grow(64 << 10, 1 << 20, || self.parts(&expr.kind));
            self.bound.truncate(outer);
        }
    }

    fn exprs(&mut self, exprs: impl IntoIterator<Item = &'a Expr>) {
        exprs.into_iter().for_each(|expr| self.expr(expr));
    }

    fn parts(&mut self, kind: &'a ExprKind) {
        match kind {
            ExprKind::Bool(_)
            | ExprKind::Int(_)
            | ExprKind::Float(_)
            | ExprKind::Absent
            | ExprKind::Unknown
            | ExprKind::Wildcard
            | ExprKind::Name(_)
            | ExprKind::Defined(..)
            | ExprKind::AffineMap(_) => {}
            ExprKind::Text(text) => self.text(text),
            ExprKind::Shaped { dims, element, .. } => {
                self.exprs(dims.iter().flatten().filter_map(|dim| match dim {
                    Dim::One(size) => Some(size),
                    Dim::Rest(sizes, _) => sizes.as_ref(),
                }));
                self.expr(element);
            }
            ExprKind::Applied(_, inner)
            | ExprKind::Member(inner, _)
            | ExprKind::Not(inner)
            | ExprKind::Negate(inner)
            | ExprKind::Cast(inner, _) => self.expr(inner),
            ExprKind::List(items) | ExprKind::Tuple(items) => self.exprs(items),
            ExprKind::Comprehension { value, clauses } => {
                for clause in clauses {
                    match clause {
                        Clause::For(binding, list) => self.bind(binding, list),
                        Clause::If(condition) => self.expr(condition),
                    }
                }
                self.expr(value);
            }
            ExprKind::Fold { name, start, binding, list, step } => {
                self.expr(start);
                self.bind(binding, list);
                self.bound.push(&name.text);
                self.expr(step);
            }
            ExprKind::Call(callee, args) => {
                self.expr(callee);
                self.exprs(args.iter().map(|arg| &arg.value));
            }
            ExprKind::Index(left, right) | ExprKind::Binary(_, left, right) => {
                self.exprs([&**left, right]);
            }
            ExprKind::Slice { list, from, to } => {
                self.expr(list);
                self.exprs(from.as_deref().into_iter().chain(to.as_deref()));
            }
            ExprKind::If { condition, then, otherwise } => {
                self.exprs([&**condition, then].into_iter().chain(otherwise.as_deref()));
            }
            ExprKind::Match { subject, arms } => {
                self.expr(subject);
                self.exprs(arms.iter().flat_map(|(pattern, value)| [pattern, value]));
            }
            ExprKind::Block { stmts, tail } => {
                stmts.iter().for_each(|stmt| self.stmt(stmt));
                self.exprs(tail.as_deref());
            }
            ExprKind::Build { arguments, types, stmts } => {
                self.expr(types);
                self.bound.push(&arguments.text);
                stmts.iter().for_each(|stmt| self.stmt(stmt));
            }
        }
    }

    fn bind(&mut self, binding: &'a Binding, value: &'a Expr) {
        self.expr(value);
        let mut pending = vec![binding];
        while let Some(binding) = pending.pop() {
            match binding {
                Binding::Name(name) => self.bound.push(&name.text),
                Binding::Tuple(parts, _) => pending.extend(parts),
            }
        }
    }

    fn text(&mut self, text: &'a Text) {
        for piece in &text.pieces {
            if let Piece::Hole(expr) = piece {
                self.expr(expr);
            }
        }
    }

    fn require(&mut self, rule: &'a Require) {
        self.expr(&rule.condition);
        rule.message.iter().for_each(|message| self.text(message));
        self.exprs(&rule.at);
        if let Some((text, at)) = rule.note.as_deref() {
            self.text(text);
            self.exprs(at);
        }
    }

    fn stmt(&mut self, stmt: &'a Stmt) {
        match &stmt.kind {
            StmtKind::Let { binding, value, .. } => self.bind(binding, value),
            StmtKind::Require(rule) => self.require(rule),
            StmtKind::For { binding, list, body } => {
                let outer = self.bound.len();
                self.bind(binding, list);
                body.iter().for_each(|stmt| self.stmt(stmt));
                self.bound.truncate(outer);
            }
            StmtKind::Table(table) => {
                for row in [&table.head].into_iter().chain(&table.rows) {
                    self.exprs(row.keys.iter().chain(&row.values));
                }
            }
            StmtKind::Expr(expr)
            | StmtKind::Verdict { condition: expr, .. }
            | StmtKind::Assign { value: expr, .. } => self.expr(expr),
        }
    }

    fn callee(&mut self, name: &'a Ident) {
        (self.visit)(Node::Callee(name), &self.bound);
    }

    fn format(&mut self, elements: &'a [Element]) {
        elements.iter().for_each(|element| self.element(element));
    }

    fn element(&mut self, element: &'a Element) {
        match &element.kind {
            ElementKind::Literal(_) | ElementKind::Variable(_) | ElementKind::Word(_) => {}
            ElementKind::Call(name, args) => {
                self.callee(name);
                for arg in args {
                    match arg {
                        FormatArg::Element(element) => self.element(element),
                        FormatArg::Expr(expr) => self.expr(expr),
                    }
                }
            }
            ElementKind::Group { alternatives, .. } | ElementKind::Oilist(alternatives) => {
                alternatives.iter().for_each(|elements| self.format(elements));
            }
            ElementKind::IfElse { then, otherwise } => {
                self.format(then);
                self.format(otherwise);
            }
            ElementKind::Indented(elements)
            | ElementKind::ParseOnly(elements)
            | ElementKind::PrintOnly(elements) => self.format(elements),
            ElementKind::For { items, body, .. } => {
                let outer = self.bound.len();
                self.bound.extend(items.iter().map(|(name, _)| name.text.as_str()));
                self.format(body);
                self.bound.truncate(outer);
            }
            ElementKind::Let(name, value) => {
                self.expr(value);
                self.bound.push(&name.text);
            }
            ElementKind::Set(_, expr) | ElementKind::When(expr) => self.expr(expr),
            ElementKind::Require(rule) => self.require(rule),
        }
    }
}
