//! The builders of ops and of views.

use super::docs::Doc;
use super::names::{self, Namer, ident};
use super::scope::Scope;
use super::snippet::{List, Snippet, snippet};
use super::writer::{Function, Writer};
use super::{accessors, methods};
use crate::model::{Arity, Definition, Field, FieldKind, FunctionId, Method, Storage};

/// Whether `builder` takes the field as an argument. The others are set by name.
pub(super) fn is_required(field: &Field) -> bool {
    let can_be_left_out = field.arity == Arity::Optional
        || field.kind == FieldKind::Region
        || field.default.is_some()
        || field.is_inferred;
    !can_be_left_out
}

/// The builder of one struct, and the functions that start it.
pub(super) struct Builders<'a> {
    scope: &'a Scope<'a>,
    built: &'a str,
    name: String,
    op: &'a Definition,
    fixed: &'a [(usize, FunctionId)],
}

impl<'a> Builders<'a> {
    /// For the struct `built`, which is `op` with the `fixed` fields of a view.
    pub(super) fn new(
        scope: &'a Scope<'a>,
        built: &'a str,
        op: &'a Definition,
        fixed: &'a [(usize, FunctionId)],
    ) -> Self {
        Self { scope, built, name: names::builder(built), op, fixed }
    }

    /// The functions that start a builder, for the impl of the op or the view.
    pub(super) fn constructors(&self, out: &mut Writer) {
        let mut namer = Namer::default();
        let (params, parts) = (self.free_fields().filter(|field| is_required(field)))
            .map(|field| {
                let name = namer.fresh(&names::value(&field.name));
                let ty = accessors::written_type(self.scope, field, "'a ");
                (snippet!("{name}: {ty}"), accessors::part(self.scope, field, &name))
            })
            .unzip();
        let doc = Doc::new(
            "Starts a new op from its required fields. The builder takes the others by name.",
        );
        out.wrapper(&doc, self.constructor("builder", params, parts));
        self.op.callable_builders().for_each(|named| self.named(out, named));
    }

    /// The builder's own struct and impls.
    pub(super) fn builder(&self, out: &mut Writer) {
        let Self { scope, built, name, .. } = self;
        let recipe = scope.hidden("Recipe");
        out.doc(&Doc::new(&format!(
            "Builds a [`{built}`]. End with [`insert`](odsl::Build::insert) or [`build`](odsl::Build::build)."
        )));
        out.line("#[derive(Debug)]");
        out.line("#[must_use]");
        out.line(format_args!("pub struct {name}<'a>({recipe}<'a>);"));

        let mut options = self.free_fields().filter(|field| !is_required(field)).peekable();
        if options.peek().is_some() {
            out.block(format_args!("impl<'a> {name}<'a>"), |out| {
                options.for_each(|field| option(scope, out, field));
            });
        }
        out.block(format_args!("impl<'a> {}<'a> for {name}<'a>", scope.api("Build")), |out| {
            out.line(format_args!("type Op = {built};"));
            out.line(format_args!("fn recipe(&mut self) -> &mut {recipe}<'a> {{ &mut self.0 }}"));
        });
    }

    fn free_fields(&self) -> impl Iterator<Item = &Field> {
        let is_free = |position| self.fixed.iter().all(|it| it.0 != position);
        self.op.fields.iter().enumerate().filter(move |it| is_free(it.0)).map(|it| it.1)
    }

    fn named(&self, out: &mut Writer, Method { signature, .. }: &Method) {
        let (params, arguments) = methods::parameters(self.scope, signature, &[]);
        let (name, part) = (&signature.name, self.scope.hidden("Part"));
        let part = List::new(snippet!("{part}::builder({name:?}, ["), arguments, "])");
        let doc =
            Doc::of(&signature.docs).text(&format!("Starts a new op with the builder `{name}`."));
        let name = names::member(self.op.kind, name);
        out.wrapper(&doc, self.constructor(&name, params, vec![snippet!("{part}")]));
    }

    fn constructor(&self, name: &str, params: Vec<Snippet>, mut parts: Vec<Snippet>) -> Function {
        let (scope, builder) = (self.scope, &self.name);
        parts.extend(self.fixed.iter().map(|&(position, value)| {
            let (slot, value) = (self.op.fields[position].index, scope.function(value));
            snippet!("{}::fixed({slot}, {value})", scope.hidden("Part"))
        }));
        Function {
            head: snippet!("pub fn {}<'a>", ident(name)),
            params,
            result: Some(snippet!("{builder}<'a>")),
            body: List::new(snippet!("{builder}({}::new([", scope.hidden("Recipe")), parts, "]))"),
        }
    }
}

/// The method of a builder that sets `field`.
fn option(scope: &Scope, out: &mut Writer, field: &Field) {
    let summary = match field.kind {
        FieldKind::Result => format!("Gives the type of the result `{}`", field.name),
        _ => format!("Gives the {} `{}`", accessors::noun(field), field.name),
    };
    let otherwise = match field.kind {
        _ if field.is_inferred => "is inferred",
        FieldKind::Region if field.default.is_some() => "is built",
        FieldKind::Region => "is empty",
        _ if field.default.is_some() => "has its default",
        _ => "is absent",
    };
    let doc = Doc::default().text(&format!("{summary}, which otherwise {otherwise}."));

    // Taking an option lets a field be copied from another op. A slice could not be coerced to it.
    let is_slice = matches!(field.arity, Arity::Variadic | Arity::Nested(_))
        || matches!(
            field.storage,
            Storage::Array(_) | Storage::DenseArray(_) | Storage::DenseInts(_)
        );
    let ty = accessors::written_type(scope, field, "'a ");
    let (ty, value) = if is_slice || !accessors::is_removable(field) {
        (ty, "value")
    } else {
        (snippet!("impl {}<{}>", scope.std("Into"), scope.option_of(ty)), "value.into()")
    };
    let option = Function {
        head: snippet!("pub fn {}", ident(&names::option(&field.name))),
        params: vec!["self".into(), snippet!("value: {ty}")],
        result: Some("Self".into()),
        body: snippet!("Self(self.0.with({}))", accessors::part(scope, field, value)).into(),
    };
    out.wrapper(&doc, option);
}
