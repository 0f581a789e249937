//! Walks the classes of a definition, and adds each member to its layout.

use std::cell::{Cell, OnceCell};
use std::collections::{HashMap, HashSet};
use std::mem;
use std::rc::Rc;

use super::Checker;
use super::call::bind_args;
use super::extension::check_added;
use super::field::make_field;
use super::function::callable_signature;
use super::layout::{FieldMember, Layout, LetMember, Member, Part, declared_names, layout_of};
use super::overlay::note_use;
use super::scope::{Entity, Scope, application};
use super::stmt::binding_names;
use crate::diagnostic::Diagnostic;
use crate::model::{DefinitionId, DefinitionKind, Extends, FieldKind, Signature};
use crate::source::{Sources, Span};
use crate::stage::{Checked, Meter, Reporter, Stage, Stop};
use crate::syntax::ast::{self, ElementKind, ExprKind, MemberKind, StmtKind};
use crate::trace::Fact;
use crate::typed::format::is_literal;
use crate::typed::{
    Ancestor, Definition, Descent, Field, Members, Purpose, Variable, VariableKind,
};

/// A layout under construction.
struct Flattener<'c, 'a> {
    cx: &'c mut Checker<'a>,
    layout: Layout<'a>,
    variables: Vec<Variable>,
    descent: Vec<Descent>,
    /// The classes without parameters, which count once however they are reached.
    included: HashSet<Span>,
}

pub(super) fn flatten_definition<'a>(
    cx: &mut Checker<'a>,
    id: DefinitionId,
    parts: &[Part<'a>],
) -> Checked<Layout<'a>> {
    let kind = cx.model[id].kind;
    let mut layout = Layout {
        id,
        kind,
        fields: Vec::new(),
        lets: Vec::new(),
        variables: Vec::new(),
        methods: Vec::new(),
        traits: Vec::new(),
        members: Vec::new(),
        names: HashMap::new(),
        is_damaged: false,
        has_checked_patterns: Cell::new(false),
    };
    if let Some(Extends::Definition(target)) = cx.model[id].extends {
        let target = layout_of(cx, target)?;
        (layout.fields, layout.methods) = (target.fields.clone(), target.methods.clone());
        layout.names = target.names.clone();
        layout.names.retain(|_, member| matches!(member, Member::Field(_)));
        // The target's own verifier sees to those.
        layout.has_checked_patterns.set(true);
    }
    let mut flattener = Flattener {
        cx,
        layout,
        variables: Vec::new(),
        descent: Vec::new(),
        included: HashSet::new(),
    };
    for part in parts {
        flattener.include(part.parents, part.members, &part.scope)?;
    }
    let Flattener { mut layout, variables, descent, .. } = flattener;
    let (mut counts, mut fields) = (HashMap::new(), Vec::with_capacity(layout.fields.len()));
    for FieldMember { ast, model, .. } in &mut layout.fields {
        let count = counts.entry(model.kind).or_insert(0);
        Rc::make_mut(model).index = mem::replace(count, *count + 1);
        let written = ast.pattern.as_ref().map_or(model.span, |pattern| pattern.span);
        fields.push(Field {
            model: Rc::clone(model),
            pattern: None,
            item: None,
            written,
            words: String::new(),
            default: None,
            inferred: None,
        });
    }
    let (opening, is_damaged) = (opening(&layout), layout.is_damaged);
    cx.program.definitions[id.0] = Some(Definition {
        id,
        kind,
        fields,
        variables,
        descent,
        opening,
        is_damaged,
        slots: Vec::new(),
        members: Members::default(),
    });
    Ok(layout)
}

impl<'a> Flattener<'_, 'a> {
    fn include(
        &mut self,
        parents: &'a [ast::Expr],
        members: &'a [ast::Member],
        scope: &Scope<'a>,
    ) -> Checked<()> {
        for parent in parents {
            match self.include_class(parent, scope) {
                // The members of a class that nothing uses have faults of their own to find.
                Err(_) if self.cx.names.is_guessing() => self.layout.is_damaged = true,
                included => included?,
            }
        }
        let reporter = &mut self.cx.reporter;
        reporter.check_distinct(members.iter().flat_map(|member| declared_names(&member.kind)));
        reporter.check_distinct(members.iter().filter_map(|member| match &member.kind {
            MemberKind::Method(ast::Function { name, .. }) | MemberKind::Builder { name, .. } => {
                Some(name)
            }
            _ => None,
        }));
        let mut formats = members.iter().filter(|it| matches!(it.kind, MemberKind::Syntax(_)));
        if let (Some(first), Some(second)) = (formats.next(), formats.next()) {
            reporter.duplicate("syntax", second.span, first.span);
        }
        for member in members {
            self.descent.push(Descent { purpose: purpose(&member.kind), class: None });
            if self.nested(member.span, |this| this.add_member(member, scope)).is_err() {
                self.layout.is_damaged = true;
                for name in declared_names(&member.kind) {
                    self.layout.names.insert(&name.text, Member::Poisoned);
                }
            }
        }
        Ok(())
    }

    fn include_class(&mut self, parent: &'a ast::Expr, scope: &Scope<'a>) -> Checked<()> {
        let (name, args) = application(parent);
        let Some(Entity::Template(class, home, id)) = self.cx.callee(name, scope) else {
            self.cx.names.be_certain(name.span);
            return Err(self.cx.expected_item("a class or trait", name, scope));
        };
        note_use(self.cx, &class.name, parent.span);
        let owner = &self.cx.model[self.layout.id];
        if let Some(subject) = class.subject.filter(|&it| it != owner.kind) {
            let message = format!(
                "`{}` is for {}s, not for {}s",
                class.name.text,
                subject.noun(),
                owner.kind.noun()
            );
            return Err(self.cx.error("wrong-kind", name.span, message));
        }
        if owner.extends.is_some() && id.is_some_and(|id| self.cx.model[id].is_intrinsic) {
            let message = format!(
                "the runtime acts on `{}`, so only an item's own dialect can give it",
                class.name.text
            );
            return Err(self.cx.error("misplaced", name.span, message));
        }
        self.cx.env.trace.note(parent.span, Fact::Inherits(class.name.span));
        let inner =
            bind_args(self.cx, &class.params, &home.inside(scope.owner), args, parent.span, scope)?;
        if class.params.is_empty() && self.included.contains(&class.name.span) {
            return Ok(());
        }
        let first = self.descent.len();
        self.cx.enter(&class.name, parent.span)?;
        let included =
            self.nested(parent.span, |this| this.include(&class.parents, &class.members, &inner));
        self.cx.leave();
        included?;
        let (has_params, end) = (!class.params.is_empty(), self.descent.len());
        let ancestor =
            Rc::new(Ancestor { name: class.name.clone(), has_params, members: first..end });
        for own in &mut self.descent[end - class.members.len()..] {
            own.class = Some(Rc::clone(&ancestor));
        }
        self.included.insert(class.name.span);
        self.layout.traits.extend(id.filter(|id| !self.layout.traits.contains(id)));
        Ok(())
    }

    fn add_member(&mut self, member: &'a ast::Member, scope: &Scope<'a>) -> Checked<()> {
        let Flattener { cx, layout, variables, .. } = self;
        check_added(cx, layout.id, member)?;
        check_placement(cx, layout, member)?;
        match &member.kind {
            MemberKind::Field(ast) => {
                check_keyword(cx, ast, member.span, layout);
                let field = make_field(cx, ast, &member.docs, scope)?;
                if let Some(&Member::Field(index)) = layout.names.get(ast.name.text.as_str()) {
                    layout.fields[index] = field;
                } else {
                    layout.names.insert(&ast.name.text, Member::Field(layout.fields.len()));
                    layout.fields.push(field);
                }
            }
            MemberKind::Var { names, pattern } => {
                let kind = match &pattern.kind {
                    ExprKind::Name(word) if word.text == "dim" => VariableKind::Dim,
                    ExprKind::Name(word) if word.text == "shape" => VariableKind::Shape,
                    _ => VariableKind::Type,
                };
                for name in names {
                    layout.names.insert(&name.text, Member::Variable(variables.len()));
                    layout
                        .variables
                        .push((kind == VariableKind::Type).then(|| scope.close(pattern)));
                    variables.push(Variable { name: name.clone(), kind, sites: Vec::new() });
                }
            }
            MemberKind::Stmt(ast::Stmt { kind: StmtKind::Let { binding, ty, value }, .. }) => {
                for name in binding_names(binding) {
                    layout.names.insert(&name.text, Member::Let(layout.lets.len()));
                }
                layout.lets.push(LetMember {
                    binding,
                    ty: ty.as_ref(),
                    value,
                    scope: scope.clone(),
                    checked: OnceCell::new(),
                });
            }
            MemberKind::Method(function) => add_method(cx, layout, function, &member.docs, scope)?,
            _ => layout.members.push((member, scope.clone())),
        }
        Ok(())
    }
}

impl Stage for Flattener<'_, '_> {
    fn sources(&self) -> &Sources {
        self.cx.sources()
    }

    fn reporter(&mut self) -> &mut Reporter {
        self.cx.reporter()
    }

    fn meter(&mut self) -> &mut Meter {
        self.cx.meter()
    }
}

/// Refuses a member that its definition cannot have, or that replaces one of another kind.
fn check_placement<'a>(
    cx: &mut Checker<'a>,
    layout: &Layout<'a>,
    member: &ast::Member,
) -> Checked<()> {
    if !is_allowed(&member.kind, layout.kind) {
        let message = format!("this {} cannot have such a member", layout.kind.noun());
        let diagnostic = Diagnostic::error("misplaced", member.span, message);
        return Err(cx.report(diagnostic.label(cx.model[layout.id].span, "defined here")));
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
        if !replaces && cx.reporter.was_reported(name.span) {
            return Err(Stop::Reported);
        } else if !replaces {
            let message = format!("`{}` is inherited as a member of another kind", name.text);
            return Err(cx.error("duplicate", name.span, message));
        }
    }
    Ok(())
}

fn check_keyword(cx: &mut Checker, field: &ast::Field, span: Span, layout: &Layout) {
    let (message, help) = match (layout.kind, field.kind, field.is_param) {
        (DefinitionKind::Op, _, true) => ("an op has no parameters", "write `attr`"),
        (DefinitionKind::Type | DefinitionKind::Attribute, FieldKind::Attr, false) => {
            ("only an op has attributes", "write `param`")
        }
        _ => return,
    };
    let diagnostic = Diagnostic::error("misplaced", span, message).help(help);
    cx.report(diagnostic.label(cx.model[layout.id].span, "defined here"));
}

fn add_method<'a>(
    cx: &mut Checker<'a>,
    layout: &mut Layout<'a>,
    function: &'a ast::Function,
    docs: &'a ast::Docs,
    scope: &Scope<'a>,
) -> Checked<()> {
    let name = function.name.text.as_str();
    let Some(position) = layout.methods.iter().position(|method| method.0 == name) else {
        layout.methods.push((name, cx.callables.declare(function, docs, scope)));
        return Ok(());
    };
    let inherited = layout.methods[position].1;
    let docs = if docs.is_empty() { cx.callables[inherited].docs } else { docs };
    let index = cx.callables.declare(function, docs, scope);
    let (old, new) = (callable_signature(cx, inherited)?, callable_signature(cx, index)?);
    let types = |signature: &Signature| {
        let params = signature.params.iter().map(|param| param.1.clone());
        params.chain([signature.result.clone()]).collect::<Vec<_>>()
    };
    if types(&old) != types(&new) {
        let message = format!("`{name}` has other types than the method that it replaces");
        let diagnostic = Diagnostic::error("bad-signature", new.span, message);
        return Err(cx.report(diagnostic.label(old.span, "inherited from here")));
    }
    if cx.callables[inherited].scope.owner != Some(layout.id) {
        // It is that of what is extended, which takes the place of an interface's default.
        if cx.expanding.is_empty() {
            return Err(cx.reporter.duplicate(name, new.span, old.span));
        }
    } else if !matches!(function.body, ast::FunctionBody::Missing) {
        layout.methods[position].1 = index;
    }
    Ok(())
}

fn is_allowed(member: &MemberKind, kind: DefinitionKind) -> bool {
    match member {
        MemberKind::Field(field) if field.kind == FieldKind::Attr => true,
        MemberKind::Var { .. } | MemberKind::Stmt(_) | MemberKind::Method(_) => true,
        MemberKind::Syntax(_) | MemberKind::Allow(_) | MemberKind::Bytecode(_) => true,
        MemberKind::Isa(_) => false,
        MemberKind::Alias(_) => kind != DefinitionKind::Op,
        _ => kind == DefinitionKind::Op,
    }
}

fn purpose(member: &MemberKind) -> Purpose {
    match member {
        MemberKind::Field(it) => {
            Purpose::Field { name: it.name.span, kind: it.kind, has_default: it.default.is_some() }
        }
        MemberKind::Var { .. } => Purpose::Variable,
        MemberKind::Stmt(ast::Stmt { kind: StmtKind::Let { .. }, .. }) => Purpose::Let,
        MemberKind::Stmt(_) => Purpose::Rule,
        MemberKind::Verify { phase, .. } => Purpose::Phase(*phase),
        MemberKind::Method(ast::Function { name, .. }) | MemberKind::Builder { name, .. } => {
            Purpose::Function(name.span)
        }
        MemberKind::Syntax(_) => Purpose::Syntax,
        MemberKind::Hide(..)
        | MemberKind::Cache(_)
        | MemberKind::Generic(_)
        | MemberKind::Terminator { .. } => Purpose::SyntaxOption,
        MemberKind::Infer { .. } => Purpose::Infer,
        MemberKind::Name { .. } => Purpose::Name,
        MemberKind::Effect { .. } => Purpose::Effect,
        MemberKind::Means(_) => Purpose::Meaning,
        _ => Purpose::Other,
    }
}

/// The literal that the short form of a type or an attribute starts with.
fn opening(layout: &Layout) -> Option<String> {
    let mut first = layout.syntax().and_then(|(elements, _)| elements.first()).map(|it| &it.kind);
    if let Some(ElementKind::Group { alternatives, .. }) = first {
        first = alternatives.first().and_then(|it| it.first()).map(|it| &it.kind);
    }
    match first {
        Some(ElementKind::Literal(text)) if is_literal(text) => Some(text.clone()),
        None => Some("<".to_owned()),
        _ => None,
    }
}
