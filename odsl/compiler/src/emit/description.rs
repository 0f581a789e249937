//! The static tables that describe a dialect and its definitions to the runtime.

use std::collections::BTreeSet;

use odsl_ir::__private::{Extended, Item};
use proc_macro2::{Ident, Literal, TokenStream};
use quote::{ToTokens, quote};

use super::docs::Doc;
use super::items::Items;
use super::names::{self, ident};
use super::scope::Scope;
use super::{methods, private, types};
use crate::model::bytecode::Encoding;
use crate::model::extension::Extension;
use crate::model::pass::{Pass, PassOption};
use crate::model::plan::{Expr, Stmt};
use crate::model::primitive::Primitive;
use crate::model::{
    Arity, Case, Definition, DefinitionId, DefinitionKind, Field, FieldKind, Hooks, Model,
    ModuleId, Storage, Ty,
};

/// The description of the dialect, and its `register` function.
pub(super) fn dialect(scope: &Scope, out: &mut Items) {
    let (model, name) = (scope.model, &scope.model[scope.module].name);
    let def = scope.private.borrow_mut().namer.fresh(&names::description(name, "DIALECT"));
    let imports = imported_dialects(model, scope.module).into_iter().map(|(name, module)| {
        let register = scope.item(module, "register");
        quote!((#name, #register))
    });
    let doc = match model[scope.module].is_library {
        true => {
            "Registers the library's passes, and the dialects that it imports unless their names are taken."
        }
        false => "Registers the dialect, and those that it imports unless their names are taken.",
    };
    let doc = Doc::new(doc).paragraph("# Errors\nIf another dialect has its name.");
    let mut calls = Calls::default();
    let kinds = [
        ("ops", DefinitionKind::Op),
        ("types", DefinitionKind::Type),
        ("attributes", DefinitionKind::Attribute),
    ];
    for (method, kind) in kinds {
        let members = model.definitions_of(scope.module, kind);
        let defs = members.map(|id| scope.description(id));
        let defs = quote!(#(#defs),*);
        calls.one(method, (!defs.is_empty()).then(|| quote!(rt::defs![#defs])));
    }
    calls.list(
        "extensions",
        model.extensions_of(scope.module).iter().map(|it| extension(scope, it)),
    );
    calls.list("constants", model[scope.module].constants.iter().map(|&id| &model[id].full_name));
    calls.list("passes", model.passes_of(scope.module).map(|it| pass(model, it)));
    calls.flag("library", model[scope.module].is_library);
    calls.flag("resources", model[scope.module].has_resources);
    calls.list(
        "version",
        model[scope.module].version().iter().map(|&it| Literal::u64_unsuffixed(it)),
    );
    calls.list("unused_traits", model.unused_traits(scope.module));
    calls.flag("partial", model[scope.module].is_partial);
    calls.flag("extension", scope.options.is_extension);
    let (context, result) = (scope.api("Context"), scope.result_of(quote!(())));
    out.push(quote! {
        #doc
        pub fn register(ctx: &mut #context) -> #result { rt::register(ctx, &#def, &[#(#imports),*]) }
    });
    out.push_in_macro("describe", calls.finish(&def, "DialectDef", name));
}

fn extension(
    scope: &Scope,
    Extension { target, traits, methods, rules }: &Extension,
) -> TokenStream {
    let target = match target {
        Extended::Op(name) => quote!(Op(#name)),
        Extended::Type(name) => quote!(Type(#name)),
        Extended::Attr(name) => quote!(Attr(#name)),
        Extended::Trait(name) => quote!(Trait(#name)),
        Extended::Pass(name) => quote!(Pass(#name)),
        Extended::Types => quote!(Types),
        Extended::Attrs => quote!(Attrs),
        Extended::Dialect(name) => quote!(Dialect(#name)),
    };
    let rows = methods.iter().map(|&(name, id)| {
        let (function, positions) =
            (private::function(scope, id), (0..scope.model[id].code.params).map(types::index));
        quote!((#name, #function(#(#positions),*)))
    });
    let rules = (!rules.is_empty()).then(|| quote!(.rules(&[#(#rules),*])));
    quote!(rt::extension!(#target, [#(#traits),*], [#(#rows),*]) #rules)
}

fn pass(model: &Model, pass: &Pass) -> TokenStream {
    let option = |it: &PassOption| {
        let kind = match it.ty {
            Ty::Bool => quote!(Bool),
            Ty::Int => quote!(Int),
            Ty::Float => quote!(Float),
            Ty::Enum(id) => {
                let cases = model[id]
                    .cases
                    .iter()
                    .map(|Case { keyword, value, .. }| quote!((#keyword, #value)));
                quote!(Cases(&[#(#cases),*]))
            }
            _ => quote!(Str),
        };
        let (name, default) = (it.flag(), it.default.as_ref());
        let default = default.map_or(
            quote!(::core::option::Option::None),
            |it| quote!(::core::option::Option::Some(#it)),
        );
        quote!(rt::OptionDef { name: #name, kind: rt::OptionKind::#kind, default: #default })
    };
    let (options, constants) =
        (pass.options.iter().map(option), pass.constants.iter().map(|&id| &model[id].full_name));
    let (name, summary, is_shipped) = (&pass.full_name, pass.summary(), pass.is_shipped);
    quote!(rt::PassDef { name: #name, summary: #summary, options: &[#(#options),*], constants: &[#(#constants),*], is_shipped: #is_shipped })
}

/// The dialects that `module` imports, itself or through libraries, in the order of their names.
fn imported_dialects(model: &Model, module: ModuleId) -> BTreeSet<(&str, ModuleId)> {
    let dialects =
        model.in_sight(module).into_iter().filter(|&it| it != module && model[it].is_registered());
    dialects.map(|it| (model[it].name.as_str(), it)).collect()
}

pub(super) fn op(scope: &Scope, id: DefinitionId) -> TokenStream {
    let (op, mut calls) = (&scope.model[id], Calls::default());
    let kinds = [
        ("operands", FieldKind::Operand),
        ("results", FieldKind::Result),
        ("regions", FieldKind::Region),
        ("successors", FieldKind::Successor),
    ];
    for (method, kind) in kinds {
        calls.list(method, op.fields_of(kind).map(group));
    }
    calls.list("attrs", op.fields_of(FieldKind::Attr).map(|it| slot(scope, it)));
    calls.traits(scope, op);
    calls.list("loose", op.loose_attrs());
    calls.list("properties", op.bytecode.properties.iter().map(item));
    calls.list("shown", op.shown_attrs());
    calls.list("caches", op.caches.iter());
    calls.list("features", op.features.iter());
    calls.one("default_dialect", op.default_dialect.as_ref());
    calls.one("terminator", op.terminator.map(|it| &scope.model[it].full_name));
    let model = result_like(scope.model, op);
    calls.one("result_like", model.map(types::index));
    let complete = op.hooks.complete.filter(|_| model.is_none());
    calls.hooks(scope, Hooks { complete, ..op.hooks });
    calls.list("methods", op.callable_methods().map(|it| methods::row(scope, it)));
    calls.list("builders", op.callable_builders().map(|it| methods::row(scope, it)));
    let item = calls.finish(scope.description(id), "OpDef", &op.full_name);
    scope.visibility().into_iter().chain([item]).collect()
}

/// The operand whose type the op's one result gets, if its builders infer nothing else.
fn result_like(model: &Model, op: &Definition) -> Option<usize> {
    let is_single = |field: &Field| field.arity == Arity::Single;
    let stmts = &model[op.hooks.complete?].code.stmts;
    let mut results = op.fields_of(FieldKind::Result);
    let result = results.next().filter(|it| is_single(it) && results.next().is_none())?;
    let copies_type_of = |operand: &Field| {
        let ty = Primitive::DraftOperandType.on([Expr::field(operand)]);
        let copy = Stmt::Do(Primitive::SetResultType.on([Expr::field(result), ty]));
        let is_missing = Primitive::HasResultTypes.on([Expr::field(result)]).negated();
        *stmts == [Stmt::If(is_missing, vec![copy], Vec::new())]
    };
    op.fields_of(FieldKind::Operand)
        .find(|it| is_single(it) && copies_type_of(it))
        .map(|it| it.index)
}

pub(super) fn parametric(scope: &Scope, id: DefinitionId) -> TokenStream {
    let (defined, mut calls) = (&scope.model[id], Calls::default());
    calls.list("params", defined.fields.iter().map(|it| slot(scope, it)));
    calls.traits(scope, defined);
    calls.one("alias", defined.alias.as_ref());
    calls.list("encodings", defined.bytecode.encodings.iter().map(encoding));
    calls.hooks(scope, defined.hooks);
    let (def, ty) = (scope.description(id), "ParametricDef");
    scope.visibility().into_iter().chain([calls.finish(def, ty, &defined.full_name)]).collect()
}

fn encoding(Encoding { code, items, restored, .. }: &Encoding) -> TokenStream {
    let (code, items) = (Literal::u64_unsuffixed(*code), items.iter().map(item));
    let restored = restored.iter().copied().map(types::index);
    quote!((#code, [#(#items),*], [#(#restored),*]))
}

fn item(item: &Item) -> TokenStream {
    let wire = ident(&format!("{:?}", item.wire));
    let start =
        item.slot.map(types::index).map_or(quote!(computed(#wire)), |it| quote!(slot(#wire, #it)));
    let (list, optional) =
        (item.is_list.then(|| quote!(.list())), item.is_optional.then(|| quote!(.optional())));
    quote!(#start #list #optional)
}

/// The calls that fill in a description. Unlike a literal, they let its struct gain fields.
#[derive(Default)]
struct Calls(TokenStream);

impl Calls {
    /// `.method(argument)`, if there is one.
    fn one(&mut self, method: &str, argument: Option<impl ToTokens>) {
        if let Some(argument) = argument {
            let method = ident(method);
            self.0.extend(quote!(.#method(#argument)));
        }
    }

    fn flag(&mut self, method: &str, is_set: bool) {
        self.one(method, is_set.then_some(true));
    }

    /// `.method([items])`, if there are any.
    fn list(&mut self, method: &str, items: impl Iterator<Item = impl ToTokens>) {
        let items = quote!(#(#items),*);
        self.one(method, (!items.is_empty()).then(|| quote!([#items])));
    }

    fn traits(&mut self, scope: &Scope, definition: &Definition) {
        let names = definition.traits.iter().map(|&id| &scope.model[id].full_name);
        self.list("traits", names);
    }

    fn hooks(&mut self, scope: &Scope, hooks: Hooks) {
        let all = [
            ("parse", hooks.parse),
            ("print", hooks.print),
            ("replay", hooks.replay),
            ("verify", hooks.verify),
            ("verify_regions", hooks.verify_regions),
            ("verify_symbols", hooks.verify_symbols),
            ("defaults", hooks.defaults),
            ("complete", hooks.complete),
            ("bodies", hooks.bodies),
            ("names", hooks.names),
            ("effects", hooks.effects),
            ("means", hooks.means),
            ("terminator_operands", hooks.terminator_operands),
        ];
        for (hook, function) in all {
            self.one(hook, function.map(|id| private::hook(scope, id)));
        }
        self.flag("rehearsed", hooks.is_rehearsed);
        self.flag("bare_name", hooks.has_bare_name);
        let slots = (hooks.bare_strings != 0).then(|| Literal::u64_unsuffixed(hooks.bare_strings));
        self.one("bare_strings", slots);
    }

    /// The static `item`, of type `ty`, that describes what is called `name`.
    fn finish(self, item: &Ident, ty: &str, name: &str) -> TokenStream {
        let (ty, calls) = (ident(ty), self.0);
        quote!(static #item: #ty = new(#name) #calls;)
    }
}

fn group(field: &Field) -> TokenStream {
    let name = &field.name;
    match &field.arity {
        Arity::Single => quote!(single(#name)),
        Arity::Optional => quote!(optional(#name)),
        Arity::Variadic => quote!(variadic(#name)),
        Arity::Nested(sizes) => quote!(nested(#name, #sizes)),
    }
}

fn slot(scope: &Scope, field: &Field) -> TokenStream {
    let presence = ident(match (field.arity == Arity::Optional, field.has_constant_default()) {
        (false, false) => "required",
        (false, true) => "defaulted",
        (true, false) => "optional",
        (true, true) => "optional_defaulted",
    });
    let (name, storage) = (&field.name, private::storage(scope, &field.storage));
    quote!(#presence(#name, #storage))
}

/// The runtime's `Storage`, inside a constant.
pub(super) fn storage(scope: &Scope, stored: &Storage) -> TokenStream {
    let typed = |variant, &ty| {
        let (variant, ty) = (ident(variant), types::scalar(scope, ty));
        quote!(#variant(#ty))
    };
    let variant = match stored {
        Storage::Any => quote!(Any),
        Storage::Unit => quote!(Unit),
        Storage::Bool => quote!(Bool),
        Storage::Flag => quote!(Flag),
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
    let owner = scope.hidden("Storage");
    quote!(#owner::#variant)
}
