//! Each `tests/twins/NAME.rs` declares with macros what `NAME.odsl` does in the language. Both must
//! give the same Rust.

use std::fs;

use odsl_build::Compiler;
use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::Item;

const DIALECTS: [&str; 2] = ["amdgpu", "nn"];

/// One token on each line. A comma that ends a group is left out, since that is layout.
fn formatted(items: Vec<Item>) -> String {
    lines(items.iter().map(ToTokens::to_token_stream).collect())
}

fn lines(tokens: TokenStream) -> String {
    let line = |token| match token {
        TokenTree::Group(group) => {
            let inner = lines(group.stream());
            format!("{:?}\n{}end\n", group.delimiter(), inner.strip_suffix(",\n").unwrap_or(&inner))
        }
        token => format!("{token}\n"),
    };
    tokens.into_iter().map(line).collect()
}

fn generated(dialect: &str, extension: &str) -> String {
    let checked =
        Compiler::new().path(format!("tests/twins/{dialect}.{extension}")).check().unwrap();
    let generated = checked.generate().unwrap();
    let (_, text) = generated.files().find(|(name, _)| *name == format!("{dialect}.rs")).unwrap();
    formatted(syn::parse_file(text).unwrap().items)
}

fn expanded(dialect: &str) -> String {
    let text = fs::read_to_string(format!("tests/twins/{dialect}.rs")).unwrap();
    let mut module: syn::ItemMod = syn::parse_str(&text).unwrap();
    let mark = module.attrs.pop().unwrap();
    let args = mark.meta.require_list().map(|list| list.tokens.clone()).unwrap_or_default();
    let tokens = odsl_build::__macros::dialect(args, module.into_token_stream());

    let outer: syn::ItemMod = syn::parse2(tokens).unwrap();
    match outer.content.unwrap().1.remove(0) {
        Item::Mod(inner) => formatted(inner.content.unwrap().1),
        other => panic!("{}", other.to_token_stream()),
    }
}

#[test]
fn the_macro_expands_to_what_the_file_generates() {
    for dialect in DIALECTS {
        snapbox::assert_data_eq!(
            expanded(dialect),
            snapbox::Data::text(generated(dialect, "odsl")).raw()
        );
    }
}

#[test]
fn the_compiler_reads_both_alike() {
    for dialect in DIALECTS {
        let expected = snapbox::Data::text(generated(dialect, "odsl")).raw();
        snapbox::assert_data_eq!(generated(dialect, "rs"), expected);
    }
}
