//! What one file of a dialect leaves `open`, and another may `supply`.
//!
//! A supplied item is an ordinary one. While nothing supplies it, the rule, format or inference
//! that needs it is left out.

use std::collections::{HashMap, HashSet};
use std::mem;

use super::Checker;
use super::declare::Pending;
use super::expr::check_expr;
use super::scope::{Entity, Scope};
use crate::diagnostic::Diagnostic;
use crate::model::open::{Open, OpenKind};
use crate::model::{DefinitionId, DefinitionKind, ModuleId, Ty};
use crate::source::{FileId, Span};
use crate::stage::{Checked, Stage, Stop};
use crate::syntax::ast::{
    self, Element, ElementKind, ExprKind, Ident, ItemKind, MemberKind, Piece, Stance, TemplateKind,
};

#[derive(Default)]
pub(super) struct Overlays<'a> {
    /// What completes each open type or attribute, by the span of that one's name.
    completions: HashMap<Span, (&'a ast::Definition, Scope<'a>)>,
    /// The names in all `supply` items.
    entries: HashSet<Span>,
    /// The files that have such items.
    files: HashSet<FileId>,
    /// Each use of a supplied item in another file, with its entry.
    uses: Vec<(Span, Span)>,
    /// Inside something that may be left out: whether it must be.
    waits: Option<bool>,
}

/// An item that starts with `open` or `supply`.
struct Marked<'a> {
    item: &'a ast::Item,
    scope: Scope<'a>,
    kind: OpenKind,
    name: Ident,
}

/// Pairs each `supply` with what is open, and gives the items that are to be declared.
pub(super) fn match_overlays<'a>(cx: &mut Checker<'a>, items: Pending<'a>) -> Pending<'a> {
    let marked = items.iter().filter(|(item, _)| item.stance.is_some());
    let marked: Vec<_> = marked.filter_map(|(item, scope)| mark(cx, item, scope).ok()).collect();
    let (opens, supplies): (Vec<_>, Vec<_>) =
        marked.iter().partition(|it| it.item.stance == Some(Stance::Open));
    let (mut supplied, mut kept) = (HashMap::new(), HashSet::new());
    for supply in supplies {
        let Ok(open) = find_open(cx, &opens, supply) else { continue };
        if let Some(first) = supplied.insert(open.name.span, supply.name.span) {
            cx.reporter.duplicate(&supply.name.text, supply.name.span, first);
            continue;
        }
        cx.overlays.entries.insert(supply.name.span);
        cx.overlays.files.insert(supply.name.span.file);
        if let ItemKind::Definition(rest) = &supply.item.kind {
            cx.overlays.completions.insert(open.name.span, (rest, supply.scope.clone()));
            kept.insert(open.item.span);
        } else {
            kept.insert(supply.item.span);
        }
    }
    let left: Vec<_> =
        opens.into_iter().filter(|it| !supplied.contains_key(&it.name.span)).collect();
    for open in &left {
        let is_whole = matches!(&open.item.kind, ItemKind::Definition(it) if has_usable_syntax(it, open, &left));
        if !is_whole {
            leave_open(cx, open);
        }
        if is_whole || matches!(open.item.kind, ItemKind::Template(_)) {
            kept.insert(open.item.span);
        }
    }
    items.into_iter().filter(|(it, _)| it.stance.is_none() || kept.contains(&it.span)).collect()
}

fn mark<'a>(cx: &mut Checker<'a>, item: &'a ast::Item, scope: &Scope<'a>) -> Checked<Marked<'a>> {
    let (kind, name) = match &item.kind {
        ItemKind::OpenFunction(name) | ItemKind::Function(ast::Function { name, .. }) => {
            (OpenKind::Function, name.clone())
        }
        ItemKind::OpenFragment(name) | ItemKind::Fragment(ast::Fragment { name, .. }) => {
            (OpenKind::Fragment, name.clone())
        }
        ItemKind::Template(it) if it.kind == TemplateKind::Trait => {
            (OpenKind::Trait, it.name.clone())
        }
        ItemKind::Template(it) if it.kind == TemplateKind::Interface => {
            (OpenKind::Interface, it.name.clone())
        }
        ItemKind::Definition(ast::Definition { kind, name, .. })
            if let (false, [Piece::Text(text)]) =
                (*kind == DefinitionKind::Op, &name.pieces[..]) =>
        {
            (OpenKind::of(*kind), Ident { text: text.clone(), span: name.span })
        }
        _ => {
            let message = "only a function, a fragment, a trait, an interface, or a type or an \
                           attribute with a fixed name can be open";
            return Err(cx.error("misplaced", item.span, message.into()));
        }
    };
    Ok(Marked { item, scope: scope.clone(), kind, name })
}

fn find_open<'m, 'a>(
    cx: &mut Checker<'a>,
    opens: &[&'m Marked<'a>],
    Marked { scope, kind, name, .. }: &Marked<'a>,
) -> Checked<&'m Marked<'a>> {
    let near = opens.iter().filter(|it| it.scope.module == scope.module);
    let (alike, others): (Vec<&&Marked>, Vec<_>) = near.partition(|it| it.kind == *kind);
    if let Some(open) = alike.iter().find(|it| it.name.text == name.text) {
        return Ok(open);
    }
    let Some(other) = others.iter().find(|it| it.name.text == name.text) else {
        let noun = format!("open `{}`", kind.keyword());
        return Err(cx.reporter.unknown(&noun, name, alike.iter().map(|it| &it.name.text)));
    };
    let message = format!("`{}` is to be supplied as `{}`", name.text, other.kind.keyword());
    let error = Diagnostic::error("wrong-kind", name.span, message);
    Err(cx.report(error.label(other.name.span, "left open here")))
}

/// Whether a type or an attribute has a format that needs none of the fragments that are `left`.
fn has_usable_syntax(definition: &ast::Definition, own: &Marked, left: &[&Marked]) -> bool {
    let is_left = |name: &Ident| {
        let is_meant =
            |it: &&Marked| it.name.text == name.text && it.scope.module == own.scope.module;
        left.iter().copied().filter(is_meant).any(|it| it.kind == OpenKind::Fragment)
    };
    definition.members.iter().any(|member| {
        matches!(&member.kind, MemberKind::Syntax(elements) if !calls_any(elements, &is_left))
    })
}

fn calls_any(elements: &[Element], is_wanted: &dyn Fn(&Ident) -> bool) -> bool {
    elements.iter().any(|element| match &element.kind {
        ElementKind::Call(name, _) => is_wanted(name),
        ElementKind::Group { alternatives, .. } | ElementKind::Oilist(alternatives) => {
            alternatives.iter().any(|it| calls_any(it, is_wanted))
        }
        ElementKind::IfElse { then, otherwise } => {
            calls_any(then, is_wanted) || calls_any(otherwise, is_wanted)
        }
        ElementKind::For { body, .. }
        | ElementKind::ParseOnly(body)
        | ElementKind::PrintOnly(body) => calls_any(body, is_wanted),
        _ => false,
    })
}

fn leave_open<'a>(cx: &mut Checker<'a>, &Marked { item, ref scope, kind, ref name }: &Marked<'a>) {
    let (module, position) = (scope.module, cx.model[scope.module].open.len());
    cx.model[module].open.push(Open {
        kind,
        name: name.text.clone(),
        span: name.span,
        signature: None,
    });
    match &item.kind {
        ItemKind::OpenFunction(name) | ItemKind::OpenFragment(name) => {
            if let Err(first) = cx.names.add_item(module, name, Entity::Open(module, position)) {
                cx.reporter.duplicate(&name.text, name.span, first);
            }
        }
        ItemKind::Definition(_) => cx.model[module].is_partial = true,
        _ => {}
    }
}

/// An `open dialect` is partial until some file starts with `supply dialect`.
pub(super) fn match_headers(cx: &mut Checker, headers: &[(&ast::Header, ModuleId)]) {
    let having = |stance| headers.iter().filter(move |it| it.0.stance == Some(stance));
    for &(_, module) in having(Stance::Open) {
        cx.model[module].is_partial |= having(Stance::Supply).all(|it| it.1 != module);
    }
    for &(header, module) in having(Stance::Supply) {
        if having(Stance::Open).all(|it| it.1 != module) {
            let message = format!("no file starts with `open dialect {};`", header.name.text);
            cx.error("header", header.name.span, message);
        }
    }
}

/// Gives a type or an attribute what has been supplied for it.
pub(super) fn complete(cx: &mut Checker, id: DefinitionId) {
    if let Some((rest, scope)) = cx.overlays.completions.remove(&cx.model[id].span) {
        cx.layouts.add_members(id, &rest.parents, &rest.members, &scope);
    }
}

/// The full name of the type or attribute that `callee` names, if that is still open.
pub(super) fn open_definition(cx: &Checker, callee: &ast::Expr, scope: &Scope) -> Option<String> {
    let ExprKind::Defined(kind, name) = &callee.kind else { return None };
    open_named(cx, *kind, name, scope)
        .map(|(module, it)| format!("{}.{}", cx.model[module].name, it.name))
}

pub(super) fn open_named<'c>(
    cx: &'c Checker,
    kind: DefinitionKind,
    name: &Ident,
    scope: &Scope,
) -> Option<(ModuleId, &'c Open)> {
    let find = |module: ModuleId, name: &str| {
        let mut open = cx.model[module].open.iter();
        Some((module, open.find(|it| it.kind == OpenKind::of(kind) && it.name == name)?))
    };
    let qualified = name.text.split_once('.');
    let qualified =
        qualified.and_then(|(module, rest)| find(cx.module_named(module, scope)?, rest));
    qualified.or_else(|| find(scope.module, &name.text))
}

/// What `check` gives, or `None` if it needs something that is still open.
pub(super) fn unless_open<'a, T>(
    cx: &mut Checker<'a>,
    check: impl FnOnce(&mut Checker<'a>) -> Checked<T>,
) -> Checked<Option<T>> {
    let (result, waits) = with_waiting(cx, Some(false), check);
    if waits == Some(true) { Ok(None) } else { result.map(Some) }
}

/// For what is checked once, whoever uses it first. It can need nothing that is open.
pub(super) fn on_its_own<'a, T>(
    cx: &mut Checker<'a>,
    check: impl FnOnce(&mut Checker<'a>) -> T,
) -> T {
    with_waiting(cx, None, check).0
}

fn with_waiting<'a, T>(
    cx: &mut Checker<'a>,
    waits: Option<bool>,
    check: impl FnOnce(&mut Checker<'a>) -> T,
) -> (T, Option<bool>) {
    let outer = mem::replace(&mut cx.overlays.waits, waits);
    let result = check(cx);
    (result, mem::replace(&mut cx.overlays.waits, outer))
}

/// Stops at the use of the open item that is `declared` there.
pub(super) fn wait_for(cx: &mut Checker, declared: Span, span: Span) -> Stop {
    if let Some(waits) = &mut cx.overlays.waits {
        *waits = true;
        return Stop::Reported;
    }
    let message =
        format!("nothing supplies `{}`, and this cannot do without it", cx.spell(declared));
    let error = Diagnostic::error("unsupplied", span, message).label(declared, "left open here");
    cx.report(
        error.help("only `assumed(...)`, an op's `syntax`, an `infer` and a `rule` wait for it"),
    )
}

/// Stops at a call of an open function, and notes the signature that the call asks for.
pub(super) fn call_open<'a>(
    cx: &mut Checker<'a>,
    (module, position): (ModuleId, usize),
    args: &'a [ast::Arg],
    span: Span,
    scope: &Scope<'a>,
    result: Option<&Ty>,
) -> Stop {
    let param = |arg: &'a ast::Arg| {
        let ty = check_expr(cx, &arg.value, scope, None).ok().map(|it| it.ty);
        (param_name(&arg.value), ty)
    };
    let params = args.iter().map(param).collect();
    note_signature(cx, (module, position), params, result, span)
}

/// The last name in an argument such as `type(x)`.
fn param_name(arg: &ast::Expr) -> Option<String> {
    match &arg.kind {
        ExprKind::Call(_, args) => param_name(&args.first()?.value),
        _ => arg.path()?.text.rsplit('.').next().map(str::to_owned),
    }
}

/// Keeps what the first use gives an open item, for those who are to supply it.
pub(super) fn note_signature(
    cx: &mut Checker,
    (module, position): (ModuleId, usize),
    params: Vec<(Option<String>, Option<Ty>)>,
    result: Option<&Ty>,
    span: Span,
) -> Stop {
    let spell = |ty: Option<&Ty>| ty.map_or("_".to_owned(), |ty| cx.model.spell_ty(ty));
    let mut taken = HashSet::new();
    let params = params.iter().enumerate().map(|(position, (name, ty))| {
        let name = name.clone().filter(|name| name != "self" && taken.insert(name.clone()));
        format!("{}: {}", name.unwrap_or(format!("arg{position}")), spell(ty.as_ref()))
    });
    let mut signature = format!("({})", params.collect::<Vec<_>>().join(", "));
    if cx.model[module].open[position].kind == OpenKind::Function {
        signature += &format!(" -> {}", spell(result));
    }
    let open = &mut cx.model[module].open[position];
    open.signature.get_or_insert(signature);
    let declared = open.span;
    wait_for(cx, declared, span)
}

/// Notes that the item called `name` is used at `span`.
pub(super) fn note_use(cx: &mut Checker, name: &Ident, span: Span) {
    let overlays = &mut cx.overlays;
    if overlays.entries.contains(&name.span) && !overlays.files.contains(&span.file) {
        overlays.uses.push((span, name.span));
    }
}

/// Moves the errors in those uses to the entry, since that is the one that can be edited.
pub(super) fn blame_entries(cx: &mut Checker) {
    const MISFITS: [&str; 3] = ["arguments", "type-mismatch", "wrong-kind"];
    let (uses, sources) = (mem::take(&mut cx.overlays.uses), cx.env.sources);
    let mut blamed = HashSet::new();
    cx.reporter.revise(|error| {
        let holds = |outer: &Span| outer.file == error.span.file && outer.to(error.span) == *outer;
        let around = uses.iter().filter(|it| MISFITS.contains(&error.code) && holds(&it.0));
        let Some(&(_, entry)) = around.min_by_key(|it| it.0.end - it.0.start) else {
            return Some(error);
        };
        let message = format!("`{}` does not fit its use", sources.text(entry));
        blamed
            .insert(entry)
            .then(|| Diagnostic::error(error.code, entry, message).label(error.span, error.message))
    });
}
