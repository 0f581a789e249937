//! The static tables that describe a dialect and its definitions to the runtime.

use std::collections::BTreeSet;

use proc_macro2::TokenStream;
use quote::quote;

use super::docs::Doc;
use super::names::{self, ident};
use super::scope::{Private, Scope};
use super::types;
use crate::model::{
    Arity, Definition, DefinitionId, DefinitionKind, Field, FieldKind, Method, Model, ModuleId,
    Storage,
};

/// The description of the dialect, and its `register` function.
pub(super) fn dialect(scope: &Scope) -> TokenStream {
    let (model, rt) = (scope.model, scope.rt());
    let name = &model[scope.module].name;
    let members = |method, kind| {
        let statics = model.definitions_of(scope.module, kind).map(|id| scope.description(id));
        list(method, statics.map(|name| quote!(&#name)))
    };
    let ops = members("ops", DefinitionKind::Op);
    let types = members("types", DefinitionKind::Type);
    let attributes = members("attributes", DefinitionKind::Attribute);
    let partial = model[scope.module].is_partial.then(|| quote!(.partial()));
    let extension = scope.options.is_extension.then(|| quote!(.extension()));
    let imports = imported_dialects(model, scope.module).into_iter().map(|(name, module)| {
        let register = scope.item(module, "register");
        quote!((#name, #register))
    });
    let doc =
        Doc::new("Registers the dialect, and those that it imports unless their names are taken.")
            .paragraph("# Errors\nIf another dialect has its name.");
    let description = ident(&names::description(name, "DIALECT"));
    let (context, result) = (scope.api("Context"), scope.result_of(quote!(())));
    quote! {
        #doc
        pub fn register(ctx: &mut #context) -> #result {
            #rt::register(ctx, &#description, &[#(#imports),*])
        }

        static #description: #rt::DialectDef = #rt::DialectDef::new(#name) #ops #types #attributes #partial #extension;
    }
}

/// The dialects that `module` imports, itself or through libraries, in the order of their names.
fn imported_dialects(model: &Model, module: ModuleId) -> BTreeSet<(&str, ModuleId)> {
    let (mut seen, mut pending) = (BTreeSet::from([module]), model[module].imports.clone());
    while let Some(import) = pending.pop() {
        if seen.insert(import) && model[import].is_library {
            pending.extend(&model[import].imports);
        }
    }
    let dialects = seen.into_iter().filter(|&it| it != module && !model[it].is_library);
    dialects.map(|it| (model[it].name.as_str(), it)).collect()
}

pub(super) fn op(scope: &Scope, id: DefinitionId) -> TokenStream {
    let (op, rt) = (&scope.model[id], scope.rt());
    let kinds = [
        ("operands", FieldKind::Operand),
        ("results", FieldKind::Result),
        ("regions", FieldKind::Region),
        ("successors", FieldKind::Successor),
    ];
    let groups =
        kinds.map(|(method, kind)| list(method, op.fields_of(kind).map(|it| group(scope, it))));
    let attrs = list("attrs", op.fields_of(FieldKind::Attr).map(|it| attr(scope, it)));
    let (traits, hooks) = (traits(scope, op), hooks(scope, op));
    let features = list("features", op.features.iter().map(|it| quote!(#it)));
    let default_dialect = op.default_dialect.as_ref().map(|it| quote!(.default_dialect(#it)));
    let terminator = op.terminator.map(|it| &scope.model[it].full_name);
    let terminator = terminator.map(|it| quote!(.terminator(#it)));
    let dispatcher = |hook: &str, table: Vec<&Method>, private: fn(_) -> Private| {
        let table = table.iter().map(|it| (it.signature.name.clone(), it.function));
        (table.len() > 0).then(|| {
            let function =
                scope.private(private(table.collect()), || format!("{hook} {}", op.name));
            let hook = ident(hook);
            quote!(.#hook(#function))
        })
    };
    let call = dispatcher("call", op.callable_methods().collect(), Private::Methods);
    let build = dispatcher("build", op.callable_builders().collect(), Private::Builders);
    let (description, name) = (scope.description(id), &op.full_name);
    quote! {
        static #description: #rt::OpDef = #rt::OpDef::new(#name)
            #(#groups)* #attrs #traits #features #default_dialect #terminator #hooks #call #build;
    }
}

pub(super) fn parametric(scope: &Scope, id: DefinitionId) -> TokenStream {
    let (defined, rt) = (&scope.model[id], scope.rt());
    let params = list("params", defined.fields.iter().map(|it| attr(scope, it)));
    let (traits, hooks) = (traits(scope, defined), hooks(scope, defined));
    let alias = defined.alias.as_ref().map(|it| quote!(.alias(#it)));
    let (description, name) = (scope.description(id), &defined.full_name);
    quote! {
        static #description: #rt::ParametricDef = #rt::ParametricDef::new(#name) #params #traits #alias #hooks;
    }
}

/// `.method(&[items])`, unless there are none.
fn list(method: &str, items: impl Iterator<Item = TokenStream>) -> Option<TokenStream> {
    let (method, items) = (ident(method), items.collect::<Vec<_>>());
    (!items.is_empty()).then(|| quote!(.#method(&[#(#items),*])))
}

fn traits(scope: &Scope, definition: &Definition) -> Option<TokenStream> {
    let names = definition.traits.iter().map(|&id| &scope.model[id].full_name);
    list("traits", names.map(|name| quote!(#name)))
}

fn hooks(scope: &Scope, definition: &Definition) -> TokenStream {
    let hooks = &definition.hooks;
    let all = [
        ("parse", hooks.parse),
        ("print", hooks.print),
        ("prints_generic", hooks.prints_generic),
        ("verify", hooks.verify),
        ("verify_regions", hooks.verify_regions),
        ("verify_symbols", hooks.verify_symbols),
        ("defaults", hooks.defaults),
        ("complete", hooks.complete),
        ("names", hooks.names),
        ("effects", hooks.effects),
    ];
    let present = all.into_iter().filter_map(|(hook, it)| Some((ident(hook), scope.function(it?))));
    present.map(|(hook, function)| quote!(.#hook(#function))).collect()
}

fn group(scope: &Scope, field: &Field) -> TokenStream {
    let (rt, name) = (scope.rt(), &field.name);
    match &field.arity {
        Arity::Single => quote!(#rt::FieldDef::single(#name)),
        Arity::Optional => quote!(#rt::FieldDef::optional(#name)),
        Arity::Variadic => quote!(#rt::FieldDef::variadic(#name)),
        Arity::Nested(sizes) => quote!(#rt::FieldDef::nested(#name, #sizes)),
    }
}

fn attr(scope: &Scope, field: &Field) -> TokenStream {
    let presence = ident(match (field.arity == Arity::Optional, field.default.is_some()) {
        (false, false) => "required",
        (false, true) => "defaulted",
        (true, false) => "optional",
        (true, true) => "optional_defaulted",
    });
    let (rt, name, storage) = (scope.rt(), &field.name, storage(scope, &field.storage));
    quote!(#rt::AttrDef::#presence(#name, #storage))
}

/// A constant expression of the runtime's `Storage`.
pub(super) fn storage(scope: &Scope, stored: &Storage) -> TokenStream {
    let typed = |variant, &ty| {
        let (variant, ty) = (ident(variant), types::scalar(scope, ty));
        quote!(#variant(#ty))
    };
    let variant = match stored {
        Storage::Any => quote!(Any),
        Storage::Unit => quote!(Unit),
        Storage::Bool => quote!(Bool),
        Storage::Int(ty) => typed("Int", ty),
        Storage::Float(ty) => typed("Float", ty),
        Storage::String => quote!(String),
        Storage::Symbol => quote!(Symbol),
        Storage::SymbolRef => quote!(SymbolRef),
        Storage::Type => quote!(Type),
        Storage::AffineMap => quote!(AffineMap),
        Storage::Dictionary => quote!(Dictionary),
        Storage::DenseArray(ty) => typed("DenseArray", ty),
        Storage::DenseInts(ty) => typed("DenseInts", ty),
        Storage::Array(item) => {
            let item = storage(scope, item);
            quote!(Array(&#item))
        }
        Storage::Enum(id) => {
            let cases = scope.enum_def(*id);
            quote!(Enum(#cases))
        }
        Storage::Dialect(id) => {
            let name = &scope.model[*id].full_name;
            quote!(Dialect(#name))
        }
        Storage::DialectEnum(id, cases) => {
            let (name, cases) = (&scope.model[*id].full_name, scope.enum_def(*cases));
            quote!(DialectEnum(#name, #cases))
        }
    };
    let rt = scope.rt();
    quote!(#rt::Storage::#variant)
}
