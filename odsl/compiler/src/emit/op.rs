//! The structs of ops and of views.

use std::fmt::Display;

use super::builder::Builders;
use super::docs::Doc;
use super::names::{self, ident};
use super::scope::Scope;
use super::snippet::{List, Snippet, snippet};
use super::writer::{Function, Writer};
use super::{accessors, description, methods};
use crate::model::{Definition, DefinitionId, DefinitionKind, Field, FunctionId, View};

/// What every one-field struct derives.
pub(super) const DERIVES: &str = "#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]";

pub(super) fn item(scope: &Scope, out: &mut Writer, id: DefinitionId) {
    let op = &scope.model[id];
    let name = names::definition(op);
    let builders = Builders::new(scope, &name, op, &[]);
    handle(out, &doc(scope, op, "op"), &name, scope.api("Op"));
    out.block(format_args!("impl {name}"), |out| {
        builders.constructors(out);
        op.fields.iter().for_each(|field| accessors::getter(scope, out, field));
        let settable = op.fields.iter().filter(|field| accessors::has_setter(field));
        settable.for_each(|field| accessors::setter(scope, out, field));
        op.callable_methods().for_each(|method| methods::of_op(scope, out, &method.signature));
    });
    let def = snippet!("{}(&{})", scope.std("Some"), scope.description(id));
    let cast = snippet!("{}::cast(ir, op, Self)", scope.rt());
    typed_op(scope, out, &name, Some(def), cast.into(), "self.0");
    builders.builder(out);
    description::op(scope, out, id);
}

pub(super) fn view(scope: &Scope, out: &mut Writer, view: &View) {
    let (op, base) = (&scope.model[view.base], scope.definition(view.base));
    let name = names::item(&view.name);
    let builders = Builders::new(scope, &name, op, &view.fixed);
    let fixed = || view.fixed.iter().map(|&(position, value)| (&op.fields[position], value));

    let fields: Vec<_> = fixed().map(|(field, _)| format!("`{}`", field.name)).collect();
    let summary = match &fields[..] {
        [] => format!("A view of `{}`.", op.full_name),
        fields => format!("A view of `{}` that fixes {}.", op.full_name, fields.join(" and ")),
    };
    let doc =
        Doc::of(&view.docs).text(&format!("{summary} It derefs to that op, for its accessors."));
    handle(out, &doc, &name, &base);
    out.block(format_args!("impl {name}"), |out| {
        builders.constructors(out);
        fixed().for_each(|(field, value)| fixed_value(scope, out, field, value));
    });
    out.block(format_args!("impl ::core::ops::Deref for {name}"), |out| {
        out.line(format_args!("type Target = {base};"));
        out.line("fn deref(&self) -> &Self::Target { &self.0 }");
    });
    let slots = fixed().map(|(field, it)| snippet!("({}, {})", field.index, scope.function(it)));
    let cast = List::new(snippet!("{}::view(ir, op, Self, &[", scope.rt()), slots, "])");
    typed_op(scope, out, &name, Some(snippet!("{base}::DEF")), cast, "self.0.as_op()");
    builders.builder(out);
}

/// The functions that tell what a view gives `field`.
fn fixed_value(scope: &Scope, out: &mut Writer, field: &Field, value: FunctionId) {
    let (rt, attr, value) = (scope.rt(), scope.api("Attr"), scope.function(value));
    let ctx = snippet!("ctx: &{}", scope.api("Context"));
    let head = |prefix| snippet!("pub fn {}", ident(&names::derived(prefix, &field.name)));
    let doc =
        |start| Doc::default().text(&format!("{start} that this view gives `{}`.", field.name));
    let default = Function {
        head: head("default"),
        params: vec![ctx.clone()],
        result: Some(scope.result_of(&attr)),
        body: snippet!("{rt}::fixed(ctx, {value})").into(),
    };
    out.wrapper(&doc("The value"), default);
    let is_default = Function {
        head: head("is_default"),
        params: vec![ctx, snippet!("attr: {attr}")],
        result: Some("bool".into()),
        body: snippet!("{rt}::is_fixed(ctx, attr, {value})").into(),
    };
    out.wrapper(&doc("Whether `attr` is the value"), is_default);
}

/// A struct whose one field is `inner`.
pub(super) fn handle(out: &mut Writer, doc: &Doc, name: &str, inner: impl Display) {
    out.doc(doc);
    out.line(DERIVES);
    out.line(format_args!("pub struct {name}({inner});"));
}

/// The impl of `TypedOp`. `cast` may use `ir` and `op`.
pub(super) fn typed_op(
    scope: &Scope,
    out: &mut Writer,
    name: &str,
    def: Option<Snippet>,
    cast: List,
    as_op: &str,
) {
    let (op, ir) = (scope.api("Op"), scope.api("Ir"));
    out.block(format_args!("impl {} for {name}", scope.api("TypedOp")), |out| {
        if let Some(def) = def {
            let ty = scope.option_of(format_args!("&'static {}", scope.hidden("OpDef")));
            out.line(format_args!("const DEF: {ty} = {def};"));
        }
        out.line("#[inline]");
        out.function(Function {
            head: "fn from_op".into(),
            params: vec![snippet!("ir: &{ir}"), snippet!("op: {op}")],
            result: Some(scope.option_of("Self")),
            body: cast,
        });
        out.line(format_args!("fn as_op(self) -> {op} {{ {as_op} }}"));
    });
}

/// The comment on the struct of a definition, which `noun` says the kind of.
pub(super) fn doc(scope: &Scope, definition: &Definition, noun: &str) -> Doc {
    let sigil = match definition.kind {
        DefinitionKind::Op => "",
        DefinitionKind::Type => "!",
        DefinitionKind::Attribute => "#",
    };
    let traits = definition.traits.iter().map(|&id| format!("`{}`", scope.model[id].full_name));
    let traits = match traits.collect::<Vec<_>>().join(", ") {
        none if none.is_empty() => none,
        traits => format!(" Its traits: {traits}."),
    };
    let summary = format!("The {noun} `{sigil}{}`.{traits}", definition.full_name);
    let doc = Doc::of(&definition.docs).text(&summary);
    match definition.syntax {
        Some(syntax) => doc.source("Syntax", scope.sources.text(syntax)),
        None => doc,
    }
}
