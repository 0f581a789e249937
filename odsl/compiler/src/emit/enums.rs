//! Enums and sets of flags.

use std::collections::HashMap;

use proc_macro2::{Ident, Literal, TokenStream};
use quote::quote;

use super::docs::Doc;
use super::names::{self, ident};
use super::scope::Scope;
use super::{op, types};
use crate::model::{Case, Enum, EnumId};

pub(super) fn item(scope: &Scope, id: EnumId) -> TokenStream {
    let declared = &scope.model[id];
    let (name, written_name) = (ident(&names::item(&declared.name)), &declared.name);
    let Shape { declaration, from_value, value } = match declared.separator {
        Some(_) => flags(declared, &name),
        None => plain(scope, declared, &name),
    };
    let what = if declared.separator.is_some() { "set of flags" } else { "enum" };
    let doc = Doc::of(&declared.docs).text(&format!("The {what} `{written_name}`."));
    let cases = declared.cases.iter().map(|case| {
        let (keyword, value) = (&case.keyword, Literal::i64_unsuffixed(case.value));
        quote!((#keyword, #value))
    });
    let separator = declared.separator.as_ref().map(|it| quote!(.flags(#it)));
    let (derives, storage) = (op::derives(), types::scalar(scope, declared.storage));
    let (enum_trait, outcome) = (scope.api("Enum"), scope.option_of(quote!(Self)));
    quote! {
        #doc
        #derives
        #declaration

        impl #enum_trait for #name {
            const DEF: &'static rt::EnumDef =
                &rt::EnumDef::new(#written_name, #storage, &[#(#cases),*]) #separator;
            #[inline]
            fn from_value(value: i64) -> #outcome { #from_value }
            fn value(self) -> i64 { #value }
        }

        rt::enum_traits!(#name);
    }
}

/// What differs between an enum and a set of flags.
struct Shape {
    declaration: TokenStream,
    /// The bodies of the methods of these names.
    from_value: TokenStream,
    value: TokenStream,
}

fn plain(scope: &Scope, declared: &Enum, name: &Ident) -> Shape {
    let (some, none) = (scope.std("Some"), scope.std("None"));
    let (mut variants, mut arms, mut aliases) = (Vec::new(), Vec::new(), Vec::new());
    let mut by_value = HashMap::new();
    for case in &declared.cases {
        let (doc, variant) = (case_doc(case), ident(&names::case(declared, case)));
        let value = Literal::i64_unsuffixed(case.value);
        let first = by_value.entry(case.value).or_insert_with(|| variant.clone());
        if *first == variant {
            variants.push(quote!(#doc #variant = #value));
            arms.push(quote!(#value => #some(Self::#variant)));
        } else {
            aliases.push(quote!(#doc pub const #variant: Self = Self::#first;));
        }
    }
    let aliases = (!aliases.is_empty())
        .then(|| quote!(#[allow(non_upper_case_globals)] impl #name { #(#aliases)* }));
    // A plain discriminant is an `isize`, which may have only 32 bits.
    let is_wide = declared.cases.iter().any(|case| i32::try_from(case.value).is_err());
    let repr = is_wide.then(|| quote!(#[repr(i64)]));
    Shape {
        declaration: quote!(#repr pub enum #name { #(#variants),* } #aliases),
        from_value: quote!(match value { #(#arms,)* _ => #none }),
        value: if variants.is_empty() { quote!(match self {}) } else { quote!(self as i64) },
    }
}

fn flags(declared: &Enum, name: &Ident) -> Shape {
    let constants = declared.cases.iter().map(|case| {
        let (doc, constant) = (case_doc(case), ident(&names::case(declared, case)));
        let bits = hexadecimal(case.value);
        quote!(#doc pub const #constant: Self = Self(#bits);)
    });
    let operators = [("BitOr", "bitor", quote!(|)), ("BitAnd", "bitand", quote!(&))].map(
        |(operator, method, symbol)| {
            let (operator, method) = (ident(operator), ident(method));
            quote! {
                impl ::core::ops::#operator for #name {
                    type Output = Self;
                    fn #method(self, other: Self) -> Self { Self(self.0 #symbol other.0) }
                }
            }
        },
    );
    let all = hexadecimal(declared.cases.iter().fold(0, |all, case| all | case.value));
    Shape {
        declaration: quote! {
            #[derive(Default)]
            pub struct #name(u64);

            impl #name {
                #(#constants)*

                #[doc = " Whether every flag of `other` is set."]
                pub fn contains(self, other: Self) -> bool { self.0 & other.0 == other.0 }

                #[doc = " The flags that `other` does not have."]
                pub fn without(self, other: Self) -> Self { Self(self.0 & !other.0) }
            }

            #(#operators)*
        },
        from_value: quote!((value as u64 & !#all == 0).then_some(Self(value as u64))),
        value: quote!(self.0 as i64),
    }
}

fn hexadecimal(bits: i64) -> Literal {
    format!("{bits:#x}").parse().expect("a hexadecimal number is a literal")
}

fn case_doc(case: &Case) -> Doc {
    Doc::of(&case.docs).text(&format!("Written `{}`.", case.keyword))
}
