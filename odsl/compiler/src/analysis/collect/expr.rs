//! The names in expressions, statements, type annotations and formats.

use super::Collector;
use crate::analysis::index::{Kind, Mention, Role};
use crate::source::Span;
use crate::syntax::ast::{
    Arg, Binding, Clause, Dim, Element, ElementKind, Expr, ExprKind, FormatArg, Piece, Require,
    Stmt, StmtKind, Text, Ty, TyKind,
};

impl Collector<'_> {
    pub(super) fn exprs<'e>(&mut self, exprs: impl IntoIterator<Item = &'e Expr>) {
        exprs.into_iter().for_each(|expr| self.expr(expr));
    }

    pub(super) fn expr(&mut self, expr: &Expr) {
        stacker::maybe_grow(64 << 10, 1 << 20, || self.scoped(|this| this.parts(expr)));
    }

    fn parts(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::Bool(_)
            | ExprKind::Int(_)
            | ExprKind::Float(_)
            | ExprKind::Absent
            | ExprKind::Unknown
            | ExprKind::Wildcard
            | ExprKind::AffineMap(_) => {}
            // On the left of a rule, this is where it is bound.
            ExprKind::Name(name) if self.index.declared_at.contains_key(&name.span) => {}
            ExprKind::Name(_) | ExprKind::Member(..) | ExprKind::Defined(..) => {
                self.callee(expr, Role::Value);
            }
            ExprKind::Call(callee, args) => self.call(callee, Role::Callee, args),
            ExprKind::Text(text) => self.text(text),
            ExprKind::Shaped { dims, element, .. } => {
                self.exprs(dims.iter().flatten().filter_map(|dim| match dim {
                    Dim::One(size) => Some(size),
                    Dim::Rest(sizes, _) => sizes.as_ref(),
                }));
                self.expr(element);
            }
            ExprKind::Applied(_, inner) | ExprKind::Not(inner) | ExprKind::Negate(inner) => {
                self.expr(inner);
            }
            ExprKind::Cast(value, ty) => {
                self.expr(value);
                self.ty(ty);
            }
            ExprKind::List(items) | ExprKind::Tuple(items) => self.exprs(items),
            ExprKind::Comprehension { value, clauses } => {
                for clause in clauses {
                    match clause {
                        Clause::For(binding, list) => self.each(binding, list),
                        Clause::If(condition) => self.expr(condition),
                    }
                }
                self.expr(value);
            }
            ExprKind::Fold { name, start, binding, list, step } => {
                self.exprs([&**start, list]);
                self.bind(Kind::Local, name, name.span, false);
                self.binding(binding, Kind::Local, None, false);
                self.expr(step);
            }
            ExprKind::Index(left, right) | ExprKind::Binary(_, left, right) => {
                self.exprs([&**left, right]);
            }
            ExprKind::Slice { list, from, to } => {
                self.exprs([&**list].into_iter().chain(from.as_deref()).chain(to.as_deref()));
            }
            ExprKind::If { condition, then, otherwise } => {
                self.exprs([&**condition, then].into_iter().chain(otherwise.as_deref()));
            }
            ExprKind::Match { subject, arms } => {
                self.expr(subject);
                self.exprs(arms.iter().flat_map(|(pattern, value)| [pattern, value]));
            }
            ExprKind::Block { stmts, tail } => {
                self.stmts(stmts);
                self.exprs(tail.as_deref());
            }
            ExprKind::Build { arguments, types, stmts } => {
                self.expr(types);
                self.bind(Kind::Local, arguments, arguments.span, false);
                self.stmts(stmts);
            }
        }
    }

    /// An expression that has `role` if it is a name. That mention is the last one made.
    pub(super) fn callee(&mut self, expr: &Expr, role: Role) {
        let (mut root, mut words) = (expr, Vec::new());
        while let ExprKind::Member(base, word) = &root.kind {
            words.push(word.clone());
            root = base;
        }
        let role = match &root.kind {
            ExprKind::Name(name) => {
                words.push(name.clone());
                role
            }
            ExprKind::Defined(kind, name) if words.is_empty() => {
                return self.dotted(name, Role::Defined((*kind).into()));
            }
            _ => {
                self.expr(root);
                Role::Projection { is_called: role != Role::Value }
            }
        };
        words.reverse();
        self.index.mentions.push(Mention { words, role, scope: self.scope });
    }

    pub(super) fn call(&mut self, callee: &Expr, role: Role, args: &[Arg]) {
        self.callee(callee, role);
        let label = Role::Label(self.index.mentions.len() - 1);
        for Arg { name, value } in args {
            name.iter().for_each(|name| self.word(name, label));
            self.expr(value);
        }
    }

    pub(super) fn ty(&mut self, ty: &Ty) {
        match &ty.kind {
            TyKind::Named(name) => self.dotted(name, Role::Ty),
            TyKind::Defined(kind, name) => self.dotted(name, Role::Defined((*kind).into())),
            TyKind::List(inner) | TyKind::Optional(inner) => self.ty(inner),
            TyKind::Tuple(items) => items.iter().for_each(|item| self.ty(item)),
        }
    }

    pub(super) fn text(&mut self, text: &Text) {
        for piece in &text.pieces {
            if let Piece::Hole(expr) = piece {
                self.expr(expr);
            }
        }
    }

    /// `span` is that of the whole `let`, if there is one.
    pub(super) fn binding(
        &mut self,
        binding: &Binding,
        kind: Kind,
        span: Option<Span>,
        holds_names: bool,
    ) {
        match binding {
            Binding::Name(name) => self.bind(kind, name, span.unwrap_or(name.span), holds_names),
            Binding::Tuple(parts, _) => {
                parts.iter().for_each(|part| self.binding(part, kind, span, holds_names));
            }
        }
    }

    fn each(&mut self, binding: &Binding, list: &Expr) {
        self.expr(list);
        self.binding(binding, Kind::Local, None, false);
    }

    pub(super) fn stmts(&mut self, stmts: &[Stmt]) {
        stmts.iter().for_each(|stmt| self.stmt(stmt));
    }

    pub(super) fn stmt(&mut self, stmt: &Stmt) {
        match &stmt.kind {
            StmtKind::Let { binding, ty, value } => {
                ty.iter().for_each(|ty| self.ty(ty));
                self.expr(value);
                self.binding(binding, Kind::Local, Some(stmt.span), false);
            }
            StmtKind::Require(rule) => self.require(rule),
            StmtKind::For { binding, list, body } => self.scoped(|this| {
                this.each(binding, list);
                this.stmts(body);
            }),
            StmtKind::Table(table) => {
                for row in [&table.head].into_iter().chain(&table.rows) {
                    self.exprs(row.keys.iter().chain(&row.values));
                }
            }
            StmtKind::Expr(expr) | StmtKind::Verdict { condition: expr, .. } => self.expr(expr),
            StmtKind::Assign { result, value } => {
                self.word(result, Role::Field);
                self.expr(value);
            }
        }
    }

    fn require(&mut self, rule: &Require) {
        self.expr(&rule.condition);
        rule.message.iter().for_each(|message| self.text(message));
        self.exprs(&rule.at);
        if let Some((text, at)) = rule.note.as_deref() {
            self.text(text);
            self.exprs(at);
        }
    }

    pub(super) fn format(&mut self, elements: &[Element]) {
        self.scoped(|this| elements.iter().for_each(|element| this.element(element)));
    }

    fn element(&mut self, element: &Element) {
        match &element.kind {
            ElementKind::Literal(_) | ElementKind::Word(_) => {}
            ElementKind::Variable(name) => self.word(name, Role::Place),
            ElementKind::Call(name, args) => {
                self.dotted(name, Role::Directive);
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
            ElementKind::For { items, body, .. } => self.scoped(|this| {
                items.iter().for_each(|(_, list)| this.element(list));
                for (name, list) in items {
                    this.bind(Kind::Local, name, name.span.to(list.span), false);
                }
                this.format(body);
            }),
            ElementKind::Let(name, value) => {
                self.expr(value);
                self.bind(Kind::Local, name, element.span, false);
            }
            ElementKind::Set(place, value) => {
                self.element(place);
                self.expr(value);
            }
            ElementKind::When(condition) => self.expr(condition),
            ElementKind::Require(rule) => self.require(rule),
        }
    }
}
