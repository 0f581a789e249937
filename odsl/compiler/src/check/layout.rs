//! Flattens a definition and its classes into one list of members, with overrides applied.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::origin::{Ancestor, Descent};
use super::report::{Checked, Stop, recover};
use super::scope::{Closure, Entity, Scope, application, noun_of};
use super::stmt::binding_names;
use super::variable::Variable;
use super::{Checker, Fact, Lazy};
use crate::diagnostic::Diagnostic;
use crate::model::{self, Arity, DefinitionId, DefinitionKind, FieldKind, Storage, TraitId, Ty};
use crate::source::Span;
use crate::syntax::ast::{self, BinaryOp, ExprKind, Ident, MemberKind, StmtKind};

pub(super) struct Layout<'a> {
    pub(super) id: DefinitionId,
    pub(super) kind: DefinitionKind,
    pub(super) fields: Vec<Field<'a>>,
    pub(super) lets: Vec<(&'a ast::Stmt, Scope<'a>)>,
    pub(super) variables: Vec<Variable<'a>>,
    /// Each with its position in `Checker::callables`.
    pub(super) methods: Vec<(&'a str, usize)>,
    pub(super) traits: Vec<TraitId>,
    /// The members that have no name of their own, inherited ones first.
    pub(super) members: Vec<(&'a ast::Member, Scope<'a>)>,
    pub(super) names: HashMap<&'a str, Member>,
    /// Every member, inherited ones first.
    pub(super) descent: Vec<Descent<'a>>,
    /// A class or a field had an error, so complaints about what is missing would be noise.
    pub(super) is_damaged: bool,
}

pub(super) struct Field<'a> {
    pub(super) ast: &'a ast::Field,
    pub(super) scope: Scope<'a>,
    /// The pattern for each of its values.
    pub(super) item: Option<Closure<'a>>,
    pub(super) model: model::Field,
}

/// What a name inside a definition stands for, as a position in the layout.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Member {
    Field(usize),
    Let(usize),
    Variable(usize),
    Poisoned,
}

impl<'a> Layout<'a> {
    /// Whether it has a `generic if`.
    pub(super) fn restricts_syntax(&self) -> bool {
        self.members.iter().any(|(member, _)| matches!(member.kind, MemberKind::Generic(_)))
    }

    pub(super) fn method(&self, name: &str) -> Option<usize> {
        self.methods.iter().find(|method| method.0 == name).map(|method| method.1)
    }

    /// The positions of the fields of one kind.
    pub(super) fn indices(&self, kind: FieldKind) -> impl Iterator<Item = usize> {
        (0..self.fields.len()).filter(move |&index| self.fields[index].model.kind == kind)
    }

    /// The positions of the regions that have a default.
    pub(super) fn default_bodies(&self) -> impl Iterator<Item = usize> {
        self.indices(FieldKind::Region).filter(|&index| self.fields[index].ast.default.is_some())
    }

    /// What `select` takes from the last member that it accepts.
    pub(super) fn last<T>(
        &self,
        select: impl Fn(&'a MemberKind) -> Option<T>,
    ) -> Option<(T, &Scope<'a>)> {
        self.members.iter().rev().find_map(|(member, scope)| Some((select(&member.kind)?, scope)))
    }
}

impl<'a> Checker<'a> {
    pub(super) fn layout(&mut self, id: DefinitionId) -> Checked<Rc<Layout<'a>>> {
        match self.declarations[id.0].layout.clone() {
            Lazy::Done(layout) => return layout,
            Lazy::Running => {
                let definition = &self.model[id];
                let message = format!("`{}` is defined in terms of itself", definition.full_name);
                return Err(self.error("cycle", definition.span, message));
            }
            Lazy::Waiting => self.declarations[id.0].layout = Lazy::Running,
        }
        // What is being expanded around this first use has no bearing on the definition.
        let outer = std::mem::take(&mut self.expanding);
        let span = self.model[id].span;
        let layout = self.metered(|this| this.nested(span, |this| this.make_layout(id))).0;
        self.expanding = outer;
        let layout = layout.map(Rc::new);
        self.declarations[id.0].layout = Lazy::Done(layout.clone());
        layout
    }

    pub(super) fn owner_layout(&self, scope: &Scope) -> Option<&Rc<Layout<'a>>> {
        match &self.declarations[scope.owner?.0].layout {
            Lazy::Done(Ok(layout)) => Some(layout),
            _ => None,
        }
    }

    pub(super) fn member(&self, name: &str, scope: &Scope) -> Option<(Rc<Layout<'a>>, Member)> {
        let layout = self.owner_layout(scope)?;
        layout.names.get(name).map(|&member| (Rc::clone(layout), member))
    }

    pub(super) fn member_names(&self, scope: &Scope) -> Vec<String> {
        let names = self.owner_layout(scope).into_iter().flat_map(|layout| layout.names.keys());
        names.map(|name| (*name).to_owned()).collect()
    }

    pub(super) fn method(&self, name: &str, scope: &Scope) -> Option<usize> {
        self.owner_layout(scope)?.method(name)
    }

    pub(super) fn method_names(&self, scope: &Scope) -> Vec<String> {
        let methods = self.owner_layout(scope).into_iter().flat_map(|layout| &layout.methods);
        methods.map(|method| method.0.to_owned()).collect()
    }

    pub(super) fn field_named(&mut self, layout: &Layout, name: &Ident) -> Checked<usize> {
        self.trace.note(name.span, Fact::LookedUpIn(self.model[layout.id].span));
        match layout.names.get(name.text.as_str()) {
            Some(Member::Field(index)) => Ok(*index),
            Some(Member::Poisoned) => Err(Stop::Reported),
            _ => Err(self.unknown("field", name, layout.fields.iter().map(|it| &it.model.name))),
        }
    }

    fn make_layout(&mut self, id: DefinitionId) -> Checked<Layout<'a>> {
        let (definition, scope) =
            (self.declarations[id.0].ast, self.declarations[id.0].scope.clone());
        let mut layout = Layout {
            id,
            kind: definition.kind,
            fields: Vec::new(),
            lets: Vec::new(),
            variables: Vec::new(),
            methods: Vec::new(),
            traits: Vec::new(),
            members: Vec::new(),
            names: HashMap::new(),
            descent: Vec::new(),
            is_damaged: false,
        };
        self.include(
            &mut layout,
            &definition.parents,
            &definition.members,
            &scope,
            &mut HashSet::new(),
        )?;
        let mut counts = HashMap::new();
        for field in &mut layout.fields {
            let count = counts.entry(field.model.kind).or_insert(0);
            field.model.index = *count;
            *count += 1;
        }
        self.find_sites(&mut layout);
        Ok(layout)
    }

    /// `included` has the classes without parameters, which count once however they are reached.
    fn include(
        &mut self,
        layout: &mut Layout<'a>,
        parents: &'a [ast::Expr],
        members: &'a [ast::Member],
        scope: &Scope<'a>,
        included: &mut HashSet<Span>,
    ) -> Checked<()> {
        for parent in parents {
            let (name, args) = application(parent);
            let Some(Entity::Template(template, home, id)) = self.callee(name, scope) else {
                return Err(self.expected_item("a class or trait", name, scope));
            };
            self.trace.note(parent.span, Fact::Inherits(template.name.span));
            let inner = self.bind_args(
                &template.params,
                &home.inside(scope.owner),
                args,
                parent.span,
                scope,
            )?;
            if template.params.is_empty() && included.contains(&template.name.span) {
                continue;
            }
            let first = layout.descent.len();
            self.expand(&template.name, parent.span, |this| {
                this.include(layout, &template.parents, &template.members, &inner, included)
            })?;
            let (has_params, members) = (!template.params.is_empty(), first..layout.descent.len());
            for own in &mut layout.descent[members.end - template.members.len()..] {
                own.class =
                    Some(Ancestor { name: &template.name, has_params, members: members.clone() });
            }
            included.insert(template.name.span);
            if let Some(id) = id.filter(|id| !layout.traits.contains(id)) {
                layout.traits.push(id);
            }
        }
        self.check_distinct(members.iter().flat_map(|member| declared_names(&member.kind)));
        self.check_distinct(members.iter().filter_map(|member| match &member.kind {
            MemberKind::Method(ast::Function { name, .. }) | MemberKind::Builder { name, .. } => {
                Some(name)
            }
            _ => None,
        }));
        let mut formats = members.iter().filter(|it| matches!(it.kind, MemberKind::Syntax(_)));
        if let (Some(first), Some(second)) = (formats.next(), formats.next()) {
            self.duplicate("syntax", second.span, first.span);
        }
        for member in members {
            layout.descent.push(Descent { member, class: None });
            let added = self.nested(member.span, |this| this.add_member(layout, member, scope));
            if recover(added)?.is_none() {
                layout.is_damaged = true;
                for name in declared_names(&member.kind) {
                    layout.names.insert(&name.text, Member::Poisoned);
                }
            }
        }
        Ok(())
    }

    fn add_member(
        &mut self,
        layout: &mut Layout<'a>,
        member: &'a ast::Member,
        scope: &Scope<'a>,
    ) -> Checked<()> {
        if !is_allowed(&member.kind, layout.kind) {
            let message = format!("this {} cannot have such a member", noun_of(layout.kind));
            let diagnostic = Diagnostic::error("misplaced", member.span, message);
            return Err(self.report(diagnostic.label(self.model[layout.id].span, "defined here")));
        }
        for name in declared_names(&member.kind) {
            let replaces = match (layout.names.get(name.text.as_str()), &member.kind) {
                (Some(Member::Field(old)), MemberKind::Field(new)) => {
                    layout.fields[*old].ast.kind == new.kind
                }
                (Some(Member::Let(_)), MemberKind::Stmt(_)) => true,
                (Some(Member::Variable(_)), MemberKind::Var { .. }) => true,
                (old, _) => matches!(old, None | Some(Member::Poisoned)),
            };
            if !replaces && self.was_reported(name.span) {
                return Err(Stop::Reported);
            } else if !replaces {
                let message = format!("`{}` is inherited as a member of another kind", name.text);
                return Err(self.error("duplicate", name.span, message));
            }
        }
        match &member.kind {
            MemberKind::Field(ast) => {
                self.check_keyword(ast, member.span, layout);
                let field = self.make_field(ast, &member.docs, scope)?;
                let next = Member::Field(layout.fields.len());
                match *layout.names.entry(&ast.name.text).or_insert(next) {
                    Member::Field(index) if index < layout.fields.len() => {
                        layout.fields[index] = field
                    }
                    _ => {
                        layout.names.insert(&ast.name.text, next);
                        layout.fields.push(field);
                    }
                }
            }
            MemberKind::Var { names, pattern } => {
                for name in names {
                    layout.names.insert(&name.text, Member::Variable(layout.variables.len()));
                    layout.variables.push(Variable::new(name, scope.close(pattern)));
                }
            }
            MemberKind::Stmt(stmt @ ast::Stmt { kind: StmtKind::Let { binding, .. }, .. }) => {
                for name in binding_names(binding) {
                    layout.names.insert(&name.text, Member::Let(layout.lets.len()));
                }
                layout.lets.push((stmt, scope.clone()));
            }
            MemberKind::Method(function) => {
                self.add_method(layout, function, &member.docs, scope)?
            }
            _ => layout.members.push((member, scope.clone())),
        }
        Ok(())
    }

    fn check_keyword(&mut self, field: &ast::Field, span: Span, layout: &Layout) {
        let (message, help) = match (layout.kind, field.kind, field.is_param) {
            (DefinitionKind::Op, _, true) => ("an op has no parameters", "write `attr`"),
            (DefinitionKind::Type | DefinitionKind::Attribute, FieldKind::Attr, false) => {
                ("only an op has attributes", "write `param`")
            }
            _ => return,
        };
        let diagnostic = Diagnostic::error("misplaced", span, message).help(help);
        self.report(diagnostic.label(self.model[layout.id].span, "defined here"));
    }

    fn add_method(
        &mut self,
        layout: &mut Layout<'a>,
        function: &'a ast::Function,
        docs: &'a ast::Docs,
        scope: &Scope<'a>,
    ) -> Checked<()> {
        let name = function.name.text.as_str();
        let Some(position) = layout.methods.iter().position(|method| method.0 == name) else {
            layout.methods.push((name, self.declare_callable(function, docs, scope)));
            return Ok(());
        };
        let inherited = layout.methods[position].1;
        let docs = if docs.is_empty() { self.callables[inherited].docs } else { docs };
        let index = self.declare_callable(function, docs, scope);
        let (old, new) = (self.callable_signature(inherited)?, self.callable_signature(index)?);
        let types = |signature: &model::Signature| {
            let params = signature.params.iter().map(|param| param.1.clone());
            params.chain([signature.result.clone()]).collect::<Vec<_>>()
        };
        if types(&old) != types(&new) {
            let message = format!("`{name}` has other types than the method that it replaces");
            let diagnostic = Diagnostic::error("bad-signature", new.span, message);
            return Err(self.report(diagnostic.label(old.span, "inherited from here")));
        }
        if !matches!(function.body, ast::FunctionBody::Missing) {
            layout.methods[position].1 = index;
        }
        Ok(())
    }

    fn make_field(
        &mut self,
        ast: &'a ast::Field,
        docs: &ast::Docs,
        scope: &Scope<'a>,
    ) -> Checked<Field<'a>> {
        let name = &ast.name;
        let mut item = ast.pattern.as_ref().map(|pattern| scope.close(pattern));
        let mut depth = 0;
        while ast.kind != FieldKind::Attr
            && let Some(inner) = item.as_ref().and_then(list_item)
        {
            (item, depth) = (Some(inner), depth + 1);
        }
        let storage = match (&item, ast.kind) {
            (Some(pattern), FieldKind::Attr) => self.field_storage(pattern)?,
            _ => Storage::Any,
        };
        let is_value = matches!(ast.kind, FieldKind::Operand | FieldKind::Result);
        let arity = match (depth, ast.optional, &ast.segments) {
            (0, false, None) if storage == Storage::Unit => Ok(Arity::Optional),
            (0, false, None) => Ok(Arity::Single),
            (0, true, None) if is_value || ast.kind == FieldKind::Attr => Ok(Arity::Optional),
            (0, true, None) => Err("a region or a successor cannot be optional; make it a list"),
            (1, false, None) => Ok(Arity::Variadic),
            (1.., true, _) => Err("a list cannot be optional; it can be empty"),
            (2, _, Some(sizes)) if ast.kind == FieldKind::Operand => {
                Ok(Arity::Nested(sizes.text.clone()))
            }
            _ => {
                Err("only operands can be a list of lists, written `[[...]] sized attribute_name`")
            }
        };
        let arity = arity.map_err(|message| self.error("bad-field", name.span, message.into()))?;
        let takes_default = match ast.kind {
            FieldKind::Attr => storage != Storage::Unit,
            kind => kind == FieldKind::Region && arity == Arity::Single,
        };
        if let Some(default) = ast.default.as_ref().filter(|_| !takes_default) {
            return Err(self.error(
                "bad-field",
                default.span,
                format!("`{}` cannot have a default", name.text),
            ));
        }
        let one = match ast.kind {
            FieldKind::Operand | FieldKind::Result => Ty::Value,
            FieldKind::Attr => self.stored_ty(&storage),
            FieldKind::Region => Ty::Region,
            FieldKind::Successor => Ty::Block,
        };
        let ty = match arity {
            Arity::Optional if storage != Storage::Unit && ast.default.is_none() => one.optional(),
            Arity::Single | Arity::Optional => one,
            Arity::Variadic => one.list(),
            Arity::Nested(_) => one.list().list(),
        };
        let model = model::Field {
            kind: ast.kind,
            name: name.text.clone(),
            docs: self.docs(docs, scope),
            span: name.span,
            index: 0,
            arity,
            storage,
            default: ast.default.as_ref().map(|default| default.span),
            ty,
            constraint: String::new(),
            sketch: Default::default(),
            is_inferred: false,
        };
        Ok(Field { ast, scope: scope.clone(), item, model })
    }
}

/// `P` for a pattern that starts with `[P]`.
pub(super) fn list_item<'a>(pattern: &Closure<'a>) -> Option<Closure<'a>> {
    let Closure { expr, scope } = pattern.scope.follow(pattern.expr);
    match &expr.kind {
        ExprKind::List(items) if items.len() == 1 => Some(scope.close(&items[0])),
        ExprKind::Binary(BinaryOp::BitAnd | BinaryOp::Where, first, _) => {
            list_item(&scope.close(first))
        }
        _ => None,
    }
}

pub(super) fn declared_names(member: &MemberKind) -> Vec<&Ident> {
    match member {
        MemberKind::Field(field) => vec![&field.name],
        MemberKind::Var { names, .. } => names.iter().collect(),
        MemberKind::Stmt(ast::Stmt { kind: StmtKind::Let { binding, .. }, .. }) => {
            binding_names(binding).into_iter().filter(|name| name.text != "_").collect()
        }
        _ => Vec::new(),
    }
}

fn is_allowed(member: &MemberKind, kind: DefinitionKind) -> bool {
    match member {
        MemberKind::Field(field) if field.kind == FieldKind::Attr => true,
        MemberKind::Var { .. } | MemberKind::Stmt(_) | MemberKind::Method(_) => true,
        MemberKind::Syntax(_) | MemberKind::Allow(_) => true,
        MemberKind::Isa(_) => false,
        MemberKind::Alias(_) => kind != DefinitionKind::Op,
        _ => kind == DefinitionKind::Op,
    }
}
