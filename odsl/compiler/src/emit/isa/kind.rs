//! An operand kind: an enum of its forms, or a struct if it has just one with a payload.

use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote};

use crate::emit::docs::Doc;
use crate::emit::names::{self, ident};
use crate::emit::op;
use crate::emit::scope::Scope;
use crate::model::OperandKindId;
use crate::model::isa::{Family, Form, Ints, Notation, OperandKind, Shape};

pub(super) fn item(scope: &Scope, kind: &OperandKind) -> TokenStream {
    let (isa, derives) = (scope.api("isa"), op::derives());
    let (name, written_name) = (ident(&names::item(&kind.name)), &kind.name);
    let noun = match kind.family {
        Family::Registers => "register class",
        Family::Operand => "operand kind",
        Family::Modifier => "modifier",
    };
    let doc = Doc::of(&kind.docs).text(&format!("The {noun} `{written_name}`."));
    let form_doc = |form| Doc::of(&(form as &Form).docs).text(&spelling(scope, form));
    let declaration = match only_form(kind) {
        Some(form) => {
            let (doc, payload) = (form_doc(form), payload_type(scope, form.shape));
            quote!(pub struct #name(#doc pub #payload);)
        }
        None => {
            let variants = printed(kind).map(|(_, form)| {
                let (doc, variant) = (form_doc(form), ident(&names::item(&form.name)));
                let payload = payload_type(scope, form.shape).map(|ty| quote!((#ty)));
                quote!(#doc #variant #payload)
            });
            quote!(pub enum #name { #(#variants),* })
        }
    };
    let forms = kind.forms.iter().map(|form| description(scope, form));
    let (packs, unpacks): (Vec<_>, Vec<_>) =
        printed(kind).map(|(position, form)| conversions(scope, kind, position, form)).unzip();
    let (some, none, outcome) =
        (scope.std("Some"), scope.std("None"), scope.option_of(quote!(Self)));
    let wrappers = wrappers(scope, kind);
    quote! {
        #doc
        #derives
        #declaration

        impl #isa::TypedOperand for #name {
            const KIND: &'static rt::KindDef =
                &rt::KindDef::new(#written_name, &[#(#forms),*]);
            fn to_value(self) -> #isa::Result<rt::OperandValue> {
                match self { #(#packs),* }
            }
            fn from_value(value: rt::OperandValue) -> #outcome {
                #some(match Self::KIND.unpack(value)? { #(#unpacks,)* _ => return #none })
            }
        }

        #wrappers
    }
}

pub(super) fn path(scope: &Scope, id: OperandKindId) -> TokenStream {
    scope.item(scope.model[id].module, &names::item(&scope.model[id].name)).into_token_stream()
}

/// The `&'static KindDef` of a kind.
pub(super) fn def(scope: &Scope, id: OperandKindId) -> TokenStream {
    let (kind, isa) = (path(scope, id), scope.api("isa"));
    quote!(<#kind as #isa::TypedOperand>::KIND)
}

/// The expression for the form at `position`, which is text, integers or a list.
pub(super) fn value(
    scope: &Scope,
    id: OperandKindId,
    position: usize,
    payload: i64,
) -> TokenStream {
    let (kind, owner) = (&scope.model[id], path(scope, id));
    let constructor = constructor(kind, &kind.forms[position], owner);
    match kind.forms[position].shape {
        Shape::Ints(..) => {
            let payload = int(payload);
            quote!(#constructor(#payload))
        }
        Shape::List { len, bits, .. } => {
            let items = (0..len as u32).map(|at| int(payload >> (at * bits) & ((1 << bits) - 1)));
            quote!(#constructor([#(#items),*]))
        }
        _ => constructor,
    }
}

pub(super) fn int(value: impl Into<i64>) -> Literal {
    Literal::i64_unsuffixed(value.into())
}

/// The forms that are no aliases, with their positions.
fn printed(kind: &OperandKind) -> impl Iterator<Item = (usize, &Form)> {
    kind.forms.iter().enumerate().filter(|(_, form)| !form.is_alias)
}

fn only_form(kind: &OperandKind) -> Option<&Form> {
    let mut forms = printed(kind).map(|(_, form)| form);
    let has_payload =
        |form: &&Form| !matches!(form.shape, Shape::Text | Shape::Absent | Shape::Float(_));
    forms.next().filter(has_payload).filter(|_| forms.next().is_none())
}

fn constructor(kind: &OperandKind, form: &Form, owner: TokenStream) -> TokenStream {
    let variant = ident(&names::item(&form.name));
    if only_form(kind).is_some() { owner } else { quote!(#owner::#variant) }
}

fn payload_type(scope: &Scope, shape: Shape) -> Option<TokenStream> {
    Some(match shape {
        Shape::Text | Shape::Absent | Shape::Float(_) => return None,
        Shape::Literal(bits) => ident(&format!("u{bits}")).into_token_stream(),
        Shape::Ints(ints, _) => ident(smallest_type(ints)).into_token_stream(),
        Shape::List { len, .. } => {
            let len = Literal::usize_unsuffixed(len);
            quote!([u8; #len])
        }
        Shape::Nested(id) => path(scope, id),
    })
}

fn smallest_type(Ints { first, last, .. }: Ints) -> &'static str {
    let types = [
        ("u8", 0, u8::MAX.into()),
        ("u16", 0, u16::MAX.into()),
        ("u32", 0, u32::MAX.into()),
        ("i8", i8::MIN.into(), i8::MAX.into()),
        ("i16", i16::MIN.into(), i16::MAX.into()),
        ("i32", i32::MIN.into(), i32::MAX.into()),
    ];
    types.iter().find(|&&(_, min, max)| min <= first && last <= max).map_or("i64", |it| it.0)
}

/// The arms of `to_value` and of `from_value` for a form.
fn conversions(
    scope: &Scope,
    kind: &OperandKind,
    position: usize,
    form: &Form,
) -> (TokenStream, TokenStream) {
    let (own, at) = (constructor(kind, form, quote!(Self)), Literal::usize_unsuffixed(position));
    let ty = payload_type(scope, form.shape);
    let (pack, unpack) = match form.shape {
        Shape::Text | Shape::Absent | Shape::Float(_) => {
            return (quote!(#own => Self::KIND.pack(#at)), quote!((#at, _) => #own));
        }
        Shape::Literal(_) => (quote!(pack_literal(#at, it.into())), quote!(it.literal? as #ty)),
        Shape::Ints(..) => (quote!(pack_int(#at, it.into())), quote!(it.code as #ty)),
        Shape::List { bits, .. } => {
            let bits = int(bits);
            (quote!(pack_list(#at, &it, #bits)), quote!(it.items(#bits)))
        }
        Shape::Nested(_) => (quote!(pack_nested(#at, it)), quote!(#ty::from_value(it)?)),
    };
    (quote!(#own(it) => Self::KIND.#pack), quote!((#at, it) => #own(#unpack)))
}

/// `From` for each kind that this one holds with no text around it, however deep.
fn wrappers(scope: &Scope, kind: &OperandKind) -> TokenStream {
    let (name, from) = (ident(&names::item(&kind.name)), scope.std("From"));
    let mut seen = Vec::new();
    let mut impls = TokenStream::new();
    for (form, direct) in plainly_nested(kind) {
        let own = constructor(kind, form, quote!(Self));
        let mut pending = vec![direct];
        while let Some(id) = pending.pop() {
            if seen.contains(&id) {
                continue;
            }
            seen.push(id);
            pending.extend(plainly_nested(&scope.model[id]).map(|(_, inner)| inner));
            let (inner, payload) =
                (path(scope, id), if id == direct { quote!(it) } else { quote!(it.into()) });
            impls.extend(quote! {
                impl #from<#inner> for #name {
                    fn from(it: #inner) -> Self { #own(#payload) }
                }
            });
        }
    }
    impls
}

fn plainly_nested(kind: &OperandKind) -> impl Iterator<Item = (&Form, OperandKindId)> {
    printed(kind).filter_map(|(_, form)| match form.shape {
        Shape::Nested(id) if form.before.is_empty() && form.after.is_empty() => Some((form, id)),
        _ => None,
    })
}

fn description(scope: &Scope, form: &Form) -> TokenStream {
    let Form { before, after, .. } = form;
    let shape = match form.shape {
        Shape::Text => quote!(text(#before)),
        Shape::Absent => quote!(absent()),
        Shape::Float(value) => {
            let value = Literal::f64_unsuffixed(value);
            quote!(float(#value))
        }
        Shape::Literal(bits) => {
            let size = int(bits / 8);
            quote!(literal(#size))
        }
        Shape::Ints(Ints { first, last, step }, notation) => {
            let (numbers, notation) =
                ([first, last, step].map(int), ident(&format!("{notation:?}")));
            quote!(ints(#(#numbers,)* rt::Notation::#notation))
        }
        Shape::List { shortest, len, bits } => {
            let numbers = [shortest, len, bits as usize].map(Literal::usize_unsuffixed);
            quote!(list(#(#numbers),*))
        }
        Shape::Nested(id) => {
            let def = def(scope, id);
            quote!(nested(#def))
        }
    };
    let has_text = form.shape != Shape::Text && !(before.is_empty() && after.is_empty());
    let between = has_text.then(|| quote!(.between(#before, #after)));
    let base = (form.base != 0).then(|| int(form.base)).map(|base| quote!(.at(#base)));
    let reversed = form.is_reversed.then(|| quote!(.reversed()));
    let alias = form.is_alias.then(|| quote!(.alias()));
    quote!(rt::Form::#shape #between #base #reversed #alias)
}

/// A sentence on how a form is written.
fn spelling(scope: &Scope, form: &Form) -> String {
    let Form { before, after, .. } = form;
    let written = |payload: &str| match format!("{before}{payload}{after}") {
        text if text.contains('`') => format!("`` {text} ``"),
        text => format!("`{text}`"),
    };
    match form.shape {
        Shape::Text => format!("Written {}.", written("")),
        Shape::Absent => "Not written.".to_owned(),
        Shape::Float(value) => format!("Written {}.", written(&format!("{value:?}"))),
        Shape::Literal(bits) => format!("Any {bits} bits, which follow the instruction."),
        Shape::Ints(Ints { first, last, step }, notation) => {
            let [first, last] = [first, last].map(|value| match notation {
                Notation::Hex if value >= 0 => written(&format!("{value:#x}")),
                _ => written(&value.to_string()),
            });
            let steps = if step == 1 { String::new() } else { format!(", in steps of {step}") };
            format!("From {first} to {last}{steps}.")
        }
        Shape::List { len, bits, .. } => {
            format!("Written {}, with {len} items from 0 to {}.", written("[...]"), (1 << bits) - 1)
        }
        Shape::Nested(id) => {
            format!("Written {}.", written(&format!("<{}>", scope.model[id].name)))
        }
    }
}
