//! Lists the declarations and the mentions in syntax trees: here, those of items and members.

mod expr;
mod pass;
mod words;

use self::pass::{collect_clause, collect_pass};
use super::index::{Declaration, DeclarationId, Index, Kind, Role, Scope};
use crate::model::{Model, ModuleId};
use crate::source::{Sources, Span};
use crate::syntax::ast::{
    self, DefinitionKind, FragmentBody, FunctionBody, Ident, IsaItem, IsaMember, ItemKind,
    MemberKind, Piece, StmtKind, TemplateKind, TyKind,
};

pub(super) fn collect<'a>(
    sources: &Sources,
    model: &Model,
    files: impl Iterator<Item = &'a ast::File>,
) -> Index {
    let mut index = Index::default();
    for file in files {
        let module = model.modules.iter().position(|module| module.files.contains(&file.id));
        let module = ModuleId(module.expect("the checker gives every file a module"));
        let scope = Scope { module, owner: None, local: None, is_pattern: false };
        let mut collector = Collector { sources, model, index: &mut index, scope, container: None };
        let ast::Header { docs, name, .. } = &file.header;
        let header = collector.declare(Kind::Module, name, name.span, docs);
        collector.index.headers.insert(file.id, header);
        file.items.iter().for_each(|item| collector.item(item));
    }
    index
}

struct Collector<'a> {
    sources: &'a Sources,
    model: &'a Model,
    index: &'a mut Index,
    scope: Scope,
    container: Option<DeclarationId>,
}

impl Collector<'_> {
    fn declare(&mut self, kind: Kind, name: &Ident, span: Span, docs: &[Ident]) -> DeclarationId {
        docs.iter().for_each(|line| self.doc_line(line));
        let id = DeclarationId(self.index.declarations.len());
        self.index.declared_at.insert(name.span, id);
        self.index.declarations.push(Declaration {
            name: name.text.clone(),
            kind,
            name_span: self.unquoted(name),
            span,
            docs: docs.iter().map(|line| line.text.as_str()).collect::<Vec<_>>().join("\n"),
            container: self.container,
            children: Vec::new(),
            scope: self.scope,
            holds_names: false,
        });
        if let Some(container) = self.container {
            self.index.declarations[container.0].children.push(id);
        }
        id
    }

    /// Declares a name that hides others until the end of the current scope.
    fn bind(&mut self, kind: Kind, name: &Ident, span: Span, holds_names: bool) {
        if name.text != "_" {
            let id = self.declare(kind, name, span, &[]);
            self.index.declarations[id.0].holds_names = holds_names;
            self.scope.local = Some(id);
        }
    }

    fn scoped(&mut self, fill: impl FnOnce(&mut Self)) {
        let outer = (self.scope, self.container);
        fill(self);
        (self.scope, self.container) = outer;
    }

    fn item(&mut self, item: &ast::Item) {
        self.scoped(|this| this.open_item(item));
    }

    fn open_item(&mut self, item: &ast::Item) {
        let open =
            |this: &mut Self, kind, name: &Ident| this.open(kind, name, item.span, &item.docs);
        match &item.kind {
            ItemKind::Import(name) => self.word(name, Role::Module),
            ItemKind::Const { name, ty, value } => {
                open(self, Kind::Constant, name);
                ty.iter().for_each(|ty| self.ty(ty));
                self.expr(value);
            }
            ItemKind::Constraint(it) => {
                open(self, Kind::Constraint, &it.name);
                it.subject.iter().for_each(|ty| self.ty(ty));
                self.params(&it.params);
                self.expr(&it.pattern);
                it.called.iter().for_each(|text| self.text(text));
            }
            ItemKind::Function(it) | ItemKind::Hook(it) => {
                open(self, Kind::Function, &it.name);
                self.function(it);
            }
            ItemKind::Fragment(it) => {
                open(self, Kind::Fragment, &it.name);
                self.params(&it.params);
                if let FragmentBody::Format(elements) = &it.body {
                    self.format(elements);
                }
            }
            ItemKind::Enum(it) => {
                open(self, Kind::Enum, &it.name);
                for ast::Case { docs, keyword, value, .. } in &it.cases {
                    self.exprs(value);
                    let span = keyword.span.to(value.as_ref().map_or(keyword.span, |it| it.span));
                    self.scope.local = Some(self.declare(Kind::Case, keyword, span, docs));
                }
            }
            ItemKind::Rewrite(rule) => self.rule(rule, item.span, &item.docs),
            ItemKind::Pass(pass) => collect_pass(self, pass, item),
            ItemKind::PassClause(clause) => collect_clause(self, clause, item),
            ItemKind::Constants(ops) => ops.iter().for_each(|op| self.callee(op, Role::Callee)),
            ItemKind::Version(_) => {}
            ItemKind::OpenFunction(name) => open(self, Kind::Function, name),
            ItemKind::OpenFragment(name) => open(self, Kind::Fragment, name),
            ItemKind::Feature(name) => open(self, Kind::Feature, name),
            ItemKind::Template(it) | ItemKind::Isa(IsaItem::Encoding(it)) => {
                let kind = if it.kind == TemplateKind::Class { Kind::Class } else { Kind::Trait };
                open(self, kind, &it.name);
                self.params(&it.params);
                self.body(&it.parents, &it.members);
            }
            ItemKind::Definition(it) => {
                let kind = match it.kind {
                    DefinitionKind::Op => Kind::Op,
                    DefinitionKind::Type => Kind::Type,
                    DefinitionKind::Attribute => Kind::Attribute,
                };
                let name = self.computed_name(&it.name);
                open(self, kind, &name);
                it.rust_name.iter().for_each(|text| self.text(text));
                self.body(&it.parents, &it.members);
            }
            ItemKind::Extension(it) => {
                self.scoped(|this| {
                    this.scope.is_pattern = it.subject.is_some();
                    this.expr(&it.target);
                });
                let text = format!(
                    "extend {}",
                    crate::syntax::one_line(self.sources.text(it.target.span))
                );
                open(
                    self,
                    Kind::Class,
                    &Ident {
                        text,
                        span: Span { end: item.span.start + "extend".len() as u32, ..item.span },
                    },
                );
                self.body(&it.parents, &it.members);
            }
            ItemKind::View { name, base, fixed } => {
                open(self, Kind::View, name);
                self.callee(base, Role::Callee);
                self.assignments(fixed);
            }
            ItemKind::For { binding, list, items } => {
                self.expr(list);
                self.binding(binding, Kind::Local, None, true);
                items.iter().for_each(|item| self.item(item));
            }
            ItemKind::Isa(isa @ (IsaItem::Target(it) | IsaItem::Instruction(it))) => {
                let is_target = matches!(isa, IsaItem::Target(_));
                let name = self.computed_name(&it.name);
                open(self, if is_target { Kind::Target } else { Kind::Instruction }, &name);
                self.body(&it.parents, &it.members);
            }
            ItemKind::Isa(IsaItem::DataType { name, .. }) => open(self, Kind::DataType, name),
            ItemKind::Isa(IsaItem::Kind(it)) => {
                open(self, Kind::OperandKind, &it.name);
                for form in &it.forms {
                    self.exprs(form.payload.iter().chain(&form.code));
                    let id = self.declare(Kind::Form, &form.name, form.span, &form.docs);
                    if form.payload.is_none() {
                        self.scope.local = Some(id);
                    }
                }
            }
        }
    }

    /// Declares what contains all that follows in the current scope.
    fn open(&mut self, kind: Kind, name: &Ident, span: Span, docs: &[Ident]) {
        self.container = Some(self.declare(kind, name, span, docs));
    }

    fn computed_name(&mut self, name: &ast::Text) -> Ident {
        self.text(name);
        let text = match name.pieces.as_slice() {
            [Piece::Text(text)] if !text.is_empty() => text,
            _ => self.sources.text(name.span),
        };
        Ident { text: text.to_owned(), span: name.span }
    }

    fn rule(&mut self, rule: &ast::Rewrite, span: Span, docs: &[Ident]) {
        let name = self.computed_name(&rule.name);
        self.open(Kind::Rule, &name, span, docs);
        // A rule reaches the fields of its op through `self` alone.
        self.scope.owner = None;
        // Which names bind depends on what else they mean, and the checker has found that out.
        let checked = self.model.rules.iter().find(|it| it.span == rule.name.span);
        for (text, span) in checked.into_iter().flat_map(|it| &it.names) {
            span.inspect(|&span| {
                self.bind(Kind::Local, &Ident { text: text.clone(), span }, span, false)
            });
        }
        self.exprs([&rule.left].into_iter().chain(&rule.condition).chain([&rule.right]));
    }

    fn function(&mut self, function: &ast::Function) {
        function.result.iter().for_each(|ty| self.ty(ty));
        self.params(&function.params);
        if let FunctionBody::Expr(body) = &function.body {
            self.expr(body);
        }
    }

    /// No parameter sees the others.
    fn params(&mut self, params: &[ast::Param]) {
        for param in params {
            self.ty(&param.ty);
            self.exprs(&param.default);
        }
        for ast::Param { name, ty, default } in params {
            let span = name.span.to(default.as_ref().map_or(ty.span, |it| it.span));
            let holds_names =
                matches!(&ty.kind, TyKind::Named(it) if crate::check::UNTYPED.contains(&&*it.text));
            self.bind(Kind::Parameter, name, span, holds_names);
        }
    }

    fn body(&mut self, parents: &[ast::Expr], members: &[ast::Member]) {
        self.scope.owner = self.container;
        for parent in parents {
            match &parent.kind {
                ast::ExprKind::Call(name, args) => self.call(name, Role::Parent(parent.span), args),
                _ => self.callee(parent, Role::Parent(parent.span)),
            }
        }
        for member in members {
            self.scoped(|this| this.member(member));
        }
    }

    fn member(&mut self, member: &ast::Member) {
        let open =
            |this: &mut Self, kind, name: &Ident| this.open(kind, name, member.span, &member.docs);
        match &member.kind {
            MemberKind::Field(field) => {
                open(self, Kind::Field, &field.name);
                self.exprs(&field.default);
                self.scope.is_pattern = true;
                self.exprs(&field.pattern);
            }
            MemberKind::Var { names, pattern } => {
                for name in names {
                    self.declare(Kind::Variable, name, member.span, &member.docs);
                }
                self.scope.is_pattern = true;
                self.expr(pattern);
            }
            MemberKind::Stmt(ast::Stmt { kind: StmtKind::Let { binding, ty, value }, .. }) => {
                ty.iter().for_each(|ty| self.ty(ty));
                self.expr(value);
                self.binding(binding, Kind::Variable, Some(member.span), false);
            }
            MemberKind::Stmt(stmt) => self.stmt(stmt),
            MemberKind::Verify { stmts, .. } => self.stmts(stmts),
            MemberKind::Method(function) => {
                open(self, Kind::Method, &function.name);
                self.function(function);
            }
            MemberKind::Builder { name, params, fields } => {
                open(self, Kind::Builder, name);
                self.params(params);
                self.assignments(fields);
            }
            MemberKind::Bytecode(bytecode) => self.bytecode(bytecode),
            MemberKind::Syntax(elements) => self.format(elements),
            MemberKind::Rewrite(rule) => self.rule(rule, member.span, &member.docs),
            MemberKind::Generic(expr)
            | MemberKind::Means(expr)
            | MemberKind::Isa(IsaMember::Width(expr)) => self.expr(expr),
            MemberKind::Cache(_) => {}
            MemberKind::Hide(names, condition) => {
                self.exprs(condition);
                for name in names {
                    self.word(&Ident { span: self.unquoted(name), ..name.clone() }, Role::Field);
                }
            }
            MemberKind::Infer { field, value } | MemberKind::Name { field, hint: value } => {
                self.word(field, Role::Field);
                self.expr(value);
            }
            MemberKind::Effect { target, condition, .. } => {
                self.exprs(target.iter().chain(condition));
            }
            MemberKind::Terminator { op, shown } => {
                match &op.kind {
                    ast::ExprKind::Call(name, args) => self.call(name, Role::Callee, args),
                    _ => self.callee(op, Role::Callee),
                }
                self.exprs(shown);
            }
            MemberKind::DefaultDialect(name) => self.word(name, Role::Module),
            MemberKind::Available(features) => {
                features.iter().for_each(|feature| self.callee(feature, Role::Callee));
            }
            MemberKind::Isa(IsaMember::Mnemonics(names)) => self.exprs(names),
            MemberKind::Isa(IsaMember::Modifier { name, kind, default, .. }) => {
                open(self, Kind::Field, name);
                self.exprs([kind].into_iter().chain(default));
            }
            MemberKind::Isa(IsaMember::Bits { name, range, value }) => {
                open(self, Kind::Bits, name);
                if value.is_none() {
                    self.word(name, Role::Field);
                }
                self.exprs([range].into_iter().chain(value));
            }
            MemberKind::Alias(_)
            | MemberKind::Allow(_)
            | MemberKind::Isa(IsaMember::Comment(_)) => {}
        }
    }

    /// Only a `set` sees the items that are worked out.
    fn bytecode(&mut self, ast::Bytecode { items, restored, .. }: &ast::Bytecode) {
        for item in items {
            match &item.value {
                Some(value) => self.expr(value),
                None => item.names.iter().for_each(|name| self.word(name, Role::Field)),
            }
        }
        for name in items.iter().filter(|it| it.value.is_some()).flat_map(|it| &it.names) {
            self.bind(Kind::Parameter, name, name.span, false);
        }
        self.assignments(restored);
    }

    fn assignments(&mut self, assignments: &[(Ident, ast::Expr)]) {
        for (field, value) in assignments {
            self.word(field, Role::Field);
            self.expr(value);
        }
    }
}
