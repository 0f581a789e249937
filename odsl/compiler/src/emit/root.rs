//! The file that declares the generated modules and lists their dialects.
//!
//! It has no inner attributes, so that it works as a module and under `include!` alike.

use std::collections::BTreeSet;

use odsl_ir::__private::RELEASE;
use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::isa;
use super::names::{self, ident};
use crate::load::PRELUDE;
use crate::model::{Model, ModuleId};

/// With `bodies`, one for each of `given`, the modules are inline.
pub(super) fn root(model: &Model, given: &[ModuleId], bodies: &[TokenStream]) -> TokenStream {
    let gate = |module| has_features(model).then(|| gate(model, given, module)).flatten();
    let modules = given.iter().enumerate().map(|(index, &module)| {
        let (name, file, gate) =
            (names::module(&model[module]), names::file(&model[module]), gate(module));
        let path = (file != format!("{name}.rs")).then(|| quote!(#[path = #file]));
        let name = ident(&name);
        match bodies.get(index) {
            Some(body) => quote!(#gate pub mod #name { #body }),
            None if is_on_request(model, module) => {
                quote!(#[rustfmt::skip] #gate pub use self::on_request::#name;)
            }
            None => quote!(#[rustfmt::skip] #gate #path pub mod #name;),
        }
    });
    let dialects = given.iter().filter(|&&module| model[module].is_registered()).map(|&module| {
        let (name, gate) = (&model[module].name, gate(module));
        let module = ident(&names::module(&model[module]));
        quote!(#gate (#name, self::#module::register))
    });
    let targets = given.iter().flat_map(|&module| isa::targets(model, module)).map(|target| {
        let (gate, name) = (gate(target.module), ident(&names::target(&target.name)));
        let module = ident(&names::module(&model[target.module]));
        quote!(#gate &self::#module::#name)
    });
    let targets: Vec<_> = targets.collect();
    let targets = (!targets.is_empty()).then(|| {
        quote! {
            #[doc = " The targets of every instruction set."]
            #[rustfmt::skip]
            #[allow(dead_code, unreachable_pub)]
            pub static TARGETS: &[&::odsl::isa::Target] = &[#(#targets),*];
        }
    });
    let release = Literal::usize_unsuffixed(RELEASE);
    quote! {
        ::odsl::__private::release!(#release);
        #(#modules)*
        #targets

        #[doc = " The name of each dialect or library of passes, and the function that registers it."]
        #[rustfmt::skip]
        #[allow(dead_code, unreachable_pub)]
        pub const DIALECTS: &[::odsl::Registration] = &[#(#dialects),*];

        #[doc = " Registers every dialect in [`DIALECTS`], and those that they import."]
        #[doc = ""]
        #[doc = " # Errors"]
        #[doc = " If another dialect has the name of one."]
        #[rustfmt::skip]
        #[allow(dead_code, unreachable_pub)]
        pub fn register_all(ctx: &mut ::odsl::Context) -> ::odsl::Result<()> {
            DIALECTS.iter().try_for_each(|(_, register)| register(ctx))
        }
    }
}

/// Whoever generates the prelude is building `odsl-dialects`, which has a feature per dialect.
fn has_features(model: &Model) -> bool {
    model.modules.iter().any(|module| module.is_given && module.name == PRELUDE)
}

/// Whether the Rust of `module` is left to the build script of `odsl-dialects`.
pub(super) fn is_on_request(model: &Model, module: ModuleId) -> bool {
    has_features(model) && odsl_defs::ON_REQUEST.contains(&&*model[module].name)
}

/// Compiles `module` if any dialect that needs it is asked for. Features cannot say so themselves,
/// since imports may form cycles.
fn gate(model: &Model, given: &[ModuleId], module: ModuleId) -> Option<TokenStream> {
    if model[module].name == PRELUDE {
        return None;
    }
    let mut users = BTreeSet::from([module]);
    let imports_one =
        |user: ModuleId, of: &BTreeSet<_>| model[user].imports.iter().any(|it| of.contains(it));
    while let Some(&user) =
        given.iter().find(|&&it| !users.contains(&it) && imports_one(it, &users))
    {
        users.insert(user);
    }
    let is_product =
        |it: ModuleId| model[it].is_registered() || isa::targets(model, it).next().is_some();
    let products = given.iter().filter(|&&it| users.contains(&it) && is_product(it));
    let default = (!is_on_request(model, module)).then_some("default");
    let features = default.into_iter().chain(products.map(|&it| &*model[it].name));
    Some(quote!(#[cfg(any(#(feature = #features),*))]))
}
