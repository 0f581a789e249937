//! Flattens a definition and its classes into one list of members, with overrides applied.

use std::cell::{Cell, OnceCell};
use std::collections::HashMap;
use std::mem;
use std::rc::Rc;

use super::function::CallableId;
use super::inherit::flatten_definition;
use super::overlay::on_its_own;
use super::scope::{Closure, Scope};
use super::stmt::binding_names;
use super::{Checker, Lazy};
use crate::model::{self, DefinitionId, DefinitionKind, Docs, FieldKind, TraitId};
use crate::stage::{Checked, Stage};
use crate::syntax::ast::{self, Element, Ident, MemberKind, StmtKind};
use crate::typed::Let;

/// By `DefinitionId`.
#[derive(Default)]
pub(super) struct Layouts<'a> {
    declarations: Vec<Declaration<'a>>,
    /// Those with variables that no constant has been evaluated with yet.
    with_variables: Vec<Rc<Layout<'a>>>,
    /// Of the extensions that have one.
    pub(super) patterns: HashMap<DefinitionId, Closure<'a>>,
}

/// The body of a definition, or of an `extend` of it.
#[derive(Clone)]
pub(super) struct Part<'a> {
    pub(super) parents: &'a [ast::Expr],
    pub(super) members: &'a [ast::Member],
    pub(super) scope: Scope<'a>,
}

struct Declaration<'a> {
    parts: Vec<Part<'a>>,
    layout: Lazy<Rc<Layout<'a>>>,
}

pub(super) struct Layout<'a> {
    pub(super) id: DefinitionId,
    pub(super) kind: DefinitionKind,
    pub(super) fields: Vec<FieldMember<'a>>,
    pub(super) lets: Vec<LetMember<'a>>,
    /// The pattern of each variable, if it is one for types.
    pub(super) variables: Vec<Option<Closure<'a>>>,
    pub(super) methods: Vec<(&'a str, CallableId)>,
    pub(super) traits: Vec<TraitId>,
    /// The members that have no name of their own, inherited ones first.
    pub(super) members: Vec<(&'a ast::Member, Scope<'a>)>,
    pub(super) names: HashMap<&'a str, Member>,
    /// A class or a field had an error, so complaints about what is missing would be noise.
    pub(super) is_damaged: bool,
    pub(super) has_checked_patterns: Cell<bool>,
}

#[derive(Clone)]
pub(super) struct FieldMember<'a> {
    pub(super) ast: &'a ast::Field,
    pub(super) scope: Scope<'a>,
    /// The pattern for each of its values.
    pub(super) item: Option<Closure<'a>>,
    pub(super) model: Rc<model::Field>,
}

pub(super) struct LetMember<'a> {
    pub(super) binding: &'a ast::Binding,
    pub(super) ty: Option<&'a ast::Ty>,
    pub(super) value: &'a ast::Expr,
    pub(super) scope: Scope<'a>,
    pub(super) checked: OnceCell<Checked<Rc<Let>>>,
}

/// What a name inside a definition stands for, as a position in the layout.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Member {
    Field(usize),
    Let(usize),
    Variable(usize),
    Poisoned,
}

impl<'a> Layouts<'a> {
    /// The layout of the definition that `scope` lies in, once that is finished.
    pub(super) fn around(&self, scope: &Scope) -> Option<&Rc<Layout<'a>>> {
        match &self.declarations[scope.owner?.0].layout {
            Lazy::Done(Ok(layout)) => Some(layout),
            _ => None,
        }
    }

    pub(super) fn is_under_way(&self, id: DefinitionId) -> bool {
        matches!(self.declarations[id.0].layout, Lazy::Running)
    }

    pub(super) fn take_unchecked_with_variables(&mut self) -> Vec<Rc<Layout<'a>>> {
        mem::take(&mut self.with_variables)
    }

    /// The members that each definition writes itself.
    pub(super) fn own_members(&self) -> impl Iterator<Item = &'a [ast::Member]> {
        self.declarations.iter().flat_map(|it| &it.parts).map(|it| it.members)
    }

    /// Adds the body of an `extend` to a definition, unless that has been laid out.
    pub(super) fn add_members(
        &mut self,
        id: DefinitionId,
        parents: &'a [ast::Expr],
        members: &'a [ast::Member],
        scope: &Scope<'a>,
    ) -> bool {
        let declaration = &mut self.declarations[id.0];
        declaration.parts.push(Part { parents, members, scope: scope.inside(Some(id)) });
        matches!(declaration.layout, Lazy::Waiting)
    }
}

impl<'a> Layout<'a> {
    pub(super) fn method(&self, name: &str) -> Option<CallableId> {
        self.methods.iter().find(|method| method.0 == name).map(|method| method.1)
    }

    /// The positions of the `let`s that are not replaced, each with one of its names.
    pub(super) fn current_lets(&self) -> impl Iterator<Item = (usize, &'a Ident)> {
        self.lets.iter().enumerate().filter_map(|(index, it)| {
            let is_current =
                |name: &&Ident| self.names.get(name.text.as_str()) == Some(&Member::Let(index));
            Some((index, binding_names(it.binding).into_iter().find(is_current)?))
        })
    }

    /// The format that it writes or inherits.
    pub(super) fn syntax(&self) -> Option<(&'a [Element], &Scope<'a>)> {
        self.last(|member| if let MemberKind::Syntax(it) = member { Some(&it[..]) } else { None })
    }

    /// The positions of the fields of one kind.
    pub(super) fn indices(&self, kind: FieldKind) -> impl Iterator<Item = usize> {
        (0..self.fields.len()).filter(move |&index| self.fields[index].model.kind == kind)
    }

    /// What `select` takes from the last member that it accepts.
    pub(super) fn last<T>(
        &self,
        select: impl Fn(&'a MemberKind) -> Option<T>,
    ) -> Option<(T, &Scope<'a>)> {
        self.members.iter().rev().find_map(|(member, scope)| Some((select(&member.kind)?, scope)))
    }
}

/// Adds a definition with nothing in it yet to the model.
pub(super) fn add_definition<'a>(
    cx: &mut Checker<'a>,
    kind: DefinitionKind,
    name: &Ident,
    parents: &'a [ast::Expr],
    members: &'a [ast::Member],
    scope: &Scope<'a>,
) -> DefinitionId {
    let id = DefinitionId(cx.model.definitions.len());
    cx.model.definitions.push(model::Definition {
        kind,
        extends: None,
        module: scope.module,
        full_name: format!("{}.{}", cx.model[scope.module].name, name.text),
        name: name.text.clone(),
        rust_name: None,
        docs: Docs::default(),
        span: name.span,
        fields: Vec::new(),
        traits: Vec::new(),
        features: Vec::new(),
        caches: Vec::new(),
        default_dialect: None,
        terminator: None,
        alias: None,
        hooks: model::Hooks::default(),
        methods: Vec::new(),
        builders: Vec::new(),
        syntax: None,
        bytecode: Default::default(),
        outline: Default::default(),
    });
    cx.program.definitions.push(None);
    cx.layouts.declarations.push(Declaration {
        parts: vec![Part { parents, members, scope: scope.inside(Some(id)) }],
        layout: Lazy::Waiting,
    });
    id
}

pub(super) fn remove_last_definition(cx: &mut Checker) {
    cx.model.definitions.pop();
    cx.program.definitions.pop();
    cx.layouts.declarations.pop();
    cx.layouts.with_variables.clear();
}

/// Lays a definition out at its first use, which also puts its skeleton in the typed tree.
pub(super) fn layout_of<'a>(cx: &mut Checker<'a>, id: DefinitionId) -> Checked<Rc<Layout<'a>>> {
    match &cx.layouts.declarations[id.0].layout {
        Lazy::Done(layout) => return layout.clone(),
        Lazy::Running => {
            let definition = &cx.model[id];
            let message = format!("`{}` is defined in terms of itself", definition.full_name);
            return Err(cx.error("cycle", definition.span, message));
        }
        Lazy::Waiting => cx.layouts.declarations[id.0].layout = Lazy::Running,
    }
    // What is being expanded around this first use has no bearing on the definition.
    let outer = mem::take(&mut cx.expanding);
    let (parts, span) = (cx.layouts.declarations[id.0].parts.clone(), cx.model[id].span);
    let flatten = |cx: &mut Checker<'a>| cx.nested(span, |cx| flatten_definition(cx, id, &parts));
    let layout = on_its_own(cx, |cx| cx.metered(flatten).0.map(Rc::new));
    cx.expanding = outer;
    cx.layouts.declarations[id.0].layout = Lazy::Done(layout.clone());
    cx.layouts.with_variables.extend(
        layout
            .iter()
            .filter(|it| it.kind != DefinitionKind::Op && !it.variables.is_empty())
            .cloned(),
    );
    layout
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
