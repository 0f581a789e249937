//! Makes the outlines of definitions, views and instructions, and of the helpers that they mention.

use std::collections::{BTreeSet, HashMap};
use std::mem;

use super::Checker;
use super::constant::docs_of;
use super::describe::describe;
use super::layout::{Layout, LetMember, layout_of};
use super::quote::{quote_expr, quote_node};
use super::scope::{Meaning, Scope, application};
use super::stmt::binding_names;
use crate::model::outline::{Effect, Guard, Helper, HelperKind, Outline, Row, Rule, RuleKind};
use crate::model::{Arity, DefinitionId, Docs, HelperId, InstructionId, ViewId};
use crate::source::Span;
use crate::stage::Stage;
use crate::syntax::ast::{
    self, Binding, ExprKind, FragmentBody, FunctionBody, ItemKind, MemberKind, Phase, Piece,
    StmtKind,
};
use crate::syntax::walk::{Node, walk};
use crate::typed::Variable;

type ScopedItem<'a> = (&'a ast::Item, Scope<'a>);

/// Outlines what the given modules declare. The checks must have found no error.
pub(super) fn outline<'a>(cx: &mut Checker<'a>, items: &[ScopedItem<'a>]) {
    let candidates = items.iter().filter_map(|(item, scope)| {
        let (_, name) = helper_name(item)?;
        Some((name.span, (*item, scope.clone())))
    });
    let mut outliner = Outliner {
        candidates: candidates.collect(),
        ids: HashMap::new(),
        waiting: Vec::new(),
        outline: Outline::default(),
        phase: None,
        guards: Vec::new(),
        cx,
    };
    outliner.definitions();
    outliner.views(items);
    outliner.hooks(items);
    outliner.instructions();
    while let Some((id, (item, scope))) = outliner.waiting.pop() {
        outliner.helper(id, item, &scope);
    }
}

struct Outliner<'c, 'a> {
    cx: &'c mut Checker<'a>,
    /// The items that become helpers once they are mentioned, by the spans of their names.
    candidates: HashMap<Span, ScopedItem<'a>>,
    ids: HashMap<Span, HelperId>,
    waiting: Vec<(HelperId, ScopedItem<'a>)>,
    /// The outline under construction, and where its next rule stands.
    outline: Outline,
    phase: Option<Phase>,
    guards: Vec<Guard>,
}

impl<'a> Outliner<'_, 'a> {
    fn definitions(&mut self) {
        for id in (0..self.cx.model.definitions.len()).map(DefinitionId) {
            if self.cx.model[self.cx.model[id].module].is_given
                && let Ok(layout) = layout_of(self.cx, id)
            {
                if self.cx.model[id].extends.is_none() {
                    self.fields(&layout);
                }
                self.members(&layout);
                self.cx.model[id].outline = mem::take(&mut self.outline);
            }
        }
    }

    fn views(&mut self, items: &[ScopedItem<'a>]) {
        let views = items.iter().filter_map(|(item, scope)| match &item.kind {
            ItemKind::View { fixed, .. } => Some((fixed, scope)),
            _ => None,
        });
        for (index, (fixed, scope)) in views.enumerate() {
            for (field, value) in fixed {
                let value = self.expr(value, scope);
                self.outline.values.push((field.text.clone(), value));
            }
            self.cx.model[ViewId(index)].outline = mem::take(&mut self.outline);
        }
    }

    fn hooks(&mut self, items: &[ScopedItem<'a>]) {
        for (item, scope) in items {
            if let ItemKind::Hook(hook) = &item.kind
                && self.cx.model[scope.module].is_given
            {
                self.mention(&hook.name.text, scope);
                self.cx.model[scope.module].hook_outlines.append(&mut self.outline.uses);
            }
        }
    }

    fn instructions(&mut self) {
        for (index, members) in mem::take(&mut self.cx.isa.members).iter().enumerate() {
            members.iter().for_each(|(member, scope)| self.member(member, scope));
            self.cx.model[InstructionId(index)].outline = mem::take(&mut self.outline);
        }
    }

    fn fields(&mut self, layout: &Layout<'a>) {
        for field in &layout.fields {
            let name = || field.model.name.clone();
            if let Some(pattern) = &field.ast.pattern {
                self.note_mentions(Node::Expr(pattern), &field.scope);
            }
            if let Some(default) = &field.ast.default {
                let value = self.expr(default, &field.scope);
                self.outline.values.push((name(), value));
            }
            if let (Arity::Variadic | Arity::Nested(_), Some(pattern)) =
                (&field.model.arity, &field.ast.pattern)
                && !matches!(field.scope.follow(pattern).expr.kind, ExprKind::List(_))
            {
                let pattern = self.expr(pattern, &field.scope);
                self.add(RuleKind::Matches { field: name(), pattern });
            }
        }
        for (index, pattern) in layout.variables.iter().enumerate() {
            let Variable { name, sites, .. } = &self.cx.program[layout.id].variables[index];
            let sharers: BTreeSet<_> = sites.iter().map(|site| site.field).collect();
            let fields: Vec<_> =
                sharers.into_iter().map(|it| layout.fields[it].model.name.clone()).collect();
            if fields.is_empty() {
                continue;
            }
            let name = name.text.clone();
            let constraint = pattern.as_ref().map(|pattern| {
                self.note_mentions(Node::Expr(pattern.expr), &pattern.scope);
                describe(self.cx, pattern.expr, &pattern.scope)
            });
            self.add(RuleKind::Variable { name, constraint, fields });
        }
    }

    fn members(&mut self, layout: &Layout<'a>) {
        for (index, _) in layout.current_lets() {
            let LetMember { binding, value, scope, .. } = &layout.lets[index];
            self.add_let(binding, value, scope);
        }
        layout.members.iter().for_each(|(member, scope)| self.member(member, scope));
        let meaning =
            layout.last(|it| if let MemberKind::Means(block) = it { Some(block) } else { None });
        self.outline.meaning = meaning.map(|(block, scope)| self.expr(block, scope));
        if let Some((elements, scope)) =
            layout.syntax().filter(|_| self.cx.model[layout.id].syntax.is_some())
        {
            let span = elements.first().zip(elements.last()).map(|(a, z)| a.span.to(z.span));
            let text = span.map(|span| self.quote(Node::Format(elements), span, scope));
            self.outline.syntax = Some(text.unwrap_or_default());
        }
    }

    fn member(&mut self, member: &'a ast::Member, scope: &Scope<'a>) {
        let first_rule = self.outline.rules.len();
        match &member.kind {
            MemberKind::Stmt(stmt) => drop(self.stmt(stmt, scope)),
            MemberKind::Verify { phase, stmts } => {
                self.phase = Some(*phase);
                self.stmts(stmts, scope);
                self.phase = None;
            }
            MemberKind::Effect { kind, target, resource, condition } => {
                let [target, condition] =
                    [target, condition].map(|it| it.as_ref().map(|it| self.expr(it, scope)));
                let resource = resource.as_ref().map(|it| it.text.clone());
                self.outline.effects.push(Effect {
                    kind: kind.text.clone(),
                    target,
                    resource,
                    condition,
                });
            }
            _ => {}
        }
        if let Some(rule) = self.outline.rules.get_mut(first_rule) {
            rule.docs = docs_of(self.cx, &member.docs, scope);
        }
    }

    fn helper(&mut self, id: HelperId, item: &'a ast::Item, scope: &Scope<'a>) {
        let (params, body) = match &item.kind {
            ItemKind::Const { value, .. } => (&[][..], Node::Expr(value)),
            ItemKind::Constraint(it) => (&it.params[..], Node::Expr(&it.pattern)),
            ItemKind::Function(ast::Function {
                params, body: FunctionBody::Expr(body), ..
            })
            | ItemKind::Hook(ast::Function { params, body: FunctionBody::Expr(body), .. }) => {
                (&params[..], Node::Expr(body))
            }
            ItemKind::Fragment(ast::Fragment {
                params, body: FragmentBody::Format(it), ..
            }) => (&params[..], Node::Format(it)),
            _ => (&[][..], Node::Format(&[])),
        };
        let scope = scope.hiding(params.iter().map(|param| &param.name));
        let source = match (&item.kind, body) {
            (
                ItemKind::Function(ast::Function { result: None, .. }) | ItemKind::Hook(_),
                Node::Expr(body),
            ) => {
                self.run(body, &scope);
                let head = Span { end: body.span.start, ..item.span };
                let head = quote_node(self.cx, Node::Format(&[]), head, &scope);
                head.trim_end_matches([' ', '\n', '=']).to_owned()
            }
            _ => self.quote(body, item.span, &scope),
        };
        self.cx.model[id].source = source;
        self.cx.model[id].outline = mem::take(&mut self.outline);
    }

    fn stmts(&mut self, stmts: &'a [ast::Stmt], scope: &Scope<'a>) -> Scope<'a> {
        stmts.iter().fold(scope.clone(), |scope, stmt| self.stmt(stmt, &scope))
    }

    /// Adds the rules in a statement, and gives the scope after it.
    fn stmt(&mut self, stmt: &'a ast::Stmt, scope: &Scope<'a>) -> Scope<'a> {
        match &stmt.kind {
            StmtKind::Let { binding, value, .. } => {
                self.add_let(binding, value, scope);
                return scope.hiding(binding_names(binding));
            }
            StmtKind::Require(rule) => {
                let condition = self.expr(&rule.condition, scope);
                let message = rule.message.as_ref().map(|text| self.message(text, scope));
                self.add(RuleKind::Require { condition, message });
            }
            StmtKind::For { binding, list, body } => {
                let list = self.expr(list, scope);
                self.guards.push(Guard::For { binding: self.binding(binding), list });
                self.stmts(body, &scope.hiding(binding_names(binding)));
                self.guards.pop();
            }
            StmtKind::Table(table) => {
                let head = self.row(&table.head, scope);
                let rows = table.rows.iter().map(|row| self.row(row, scope)).collect();
                self.add(RuleKind::Table { head, rows });
            }
            StmtKind::Expr(expr) => self.run(expr, scope),
            // A meaning is quoted whole.
            StmtKind::Verdict { .. } | StmtKind::Assign { .. } => {}
        }
        scope.clone()
    }

    /// Adds the rules in an expression that has no value.
    fn run(&mut self, expr: &'a ast::Expr, scope: &Scope<'a>) {
        match &expr.kind {
            ExprKind::Block { stmts, tail } => {
                let scope = self.stmts(stmts, scope);
                tail.iter().for_each(|tail| self.run(tail, &scope));
            }
            ExprKind::If { condition, then, otherwise } => {
                let condition = self.expr(condition, scope);
                let branches =
                    [(Guard::If as fn(_) -> _, Some(then)), (Guard::Unless, otherwise.as_ref())];
                for (guard, branch) in branches {
                    self.guards.push(guard(condition.clone()));
                    branch.iter().for_each(|branch| self.run(branch, scope));
                    self.guards.pop();
                }
            }
            _ => {
                let code = self.expr(expr, scope);
                let callee = scope.follow(application(expr).0);
                let callee =
                    callee.expr.path().and_then(|it| self.mention(&it.text, &callee.scope));
                self.add(RuleKind::Run { code, callee });
            }
        }
    }

    fn add_let(&mut self, binding: &Binding, value: &'a ast::Expr, scope: &Scope<'a>) {
        let value = self.expr(value, scope);
        self.add(RuleKind::Let { binding: self.binding(binding), value });
    }

    fn add(&mut self, kind: RuleKind) {
        let (phase, guards) = (self.phase, self.guards.clone());
        self.outline.rules.push(Rule { docs: Docs::default(), phase, guards, kind });
    }

    fn row(&mut self, row: &'a ast::Row, scope: &Scope<'a>) -> Row {
        let [keys, values] = [&row.keys, &row.values]
            .map(|cells| cells.iter().map(|cell| self.expr(cell, scope)).collect());
        Row { keys, values }
    }

    fn binding(&self, binding: &Binding) -> String {
        match binding {
            Binding::Name(name) => name.text.clone(),
            Binding::Tuple(_, span) => self.cx.spell(*span),
        }
    }

    /// A message with its holes in braces, but for those that are the same for every op.
    fn message(&mut self, text: &'a ast::Text, scope: &Scope<'a>) -> String {
        let piece = |piece: &'a Piece| match piece {
            Piece::Text(text) => text.clone(),
            Piece::Hole(expr) => match (application(expr), quote_expr(self.cx, expr, scope)) {
                ((callee, [pattern]), _)
                    if callee.path().is_some_and(|it| it.text == "describe") =>
                {
                    describe(self.cx, &pattern.value, scope)
                }
                (_, number) if number.parse::<i64>().is_ok() => number,
                (_, code) => format!("{{{code}}}"),
            },
        };
        text.pieces.iter().map(piece).collect()
    }

    fn expr(&mut self, expr: &'a ast::Expr, scope: &Scope<'a>) -> String {
        self.quote(Node::Expr(expr), expr.span, scope)
    }

    fn quote(&mut self, node: Node<'a>, span: Span, scope: &Scope<'a>) -> String {
        self.note_mentions(node, scope);
        quote_node(self.cx, node, span, scope)
    }

    fn note_mentions(&mut self, root: Node<'a>, scope: &Scope<'a>) {
        let mut pending = vec![(root, scope.clone())];
        let mut followed = Vec::new();
        while let Some((root, scope)) = pending.pop() {
            walk(root, |node, bound| {
                let name = match node {
                    Node::Expr(expr) => expr.path().map(|name| name.text),
                    Node::Callee(name) => Some(name.text.clone()),
                    Node::Format(_) => None,
                };
                let Some(name) = name.filter(|name| !bound.contains(&name.as_str())) else {
                    return true;
                };
                match scope.get(&name) {
                    Some(Meaning::Argument(given, _)) if !followed.contains(&given.expr.span) => {
                        followed.push(given.expr.span);
                        pending.push((Node::Expr(given.expr), given.scope.clone()));
                    }
                    None if self.cx.member(&name, &scope).is_none() => {
                        self.mention(&name, &scope);
                    }
                    _ => {}
                }
                true
            });
        }
    }

    /// Notes that the outline uses the helper that `name` stands for, if it stands for one.
    fn mention(&mut self, name: &str, scope: &Scope<'a>) -> Option<HelperId> {
        let cx = &mut *self.cx;
        let (item, home) = self.candidates.get(&cx.declaration_of(name, scope)?)?;
        let (module, (kind, name)) = (home.module, helper_name(item)?);
        let id = *self.ids.entry(item.span).or_insert_with(|| {
            let id = HelperId(cx.model.helpers.len());
            let (name, docs) = (name.text.clone(), docs_of(cx, &item.docs, home));
            let (source, outline) = Default::default();
            cx.model.helpers.push(Helper { kind, module, name, docs, source, outline });
            self.waiting.push((id, (item, home.clone())));
            id
        });
        if !self.outline.uses.contains(&id) {
            self.outline.uses.push(id);
        }
        Some(id)
    }
}

fn helper_name(item: &ast::Item) -> Option<(HelperKind, &ast::Ident)> {
    match &item.kind {
        ItemKind::Const { name, .. } => Some((HelperKind::Constant, name)),
        ItemKind::Constraint(constraint) => Some((HelperKind::Constraint, &constraint.name)),
        ItemKind::Function(function) | ItemKind::Hook(function) => {
            Some((HelperKind::Function, &function.name))
        }
        ItemKind::Fragment(fragment) => Some((HelperKind::Fragment, &fragment.name)),
        _ => None,
    }
}
