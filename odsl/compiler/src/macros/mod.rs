//! What the macros expand to.
//!
//! Generated items go in a private module, where none of the user's names can reach them, and are
//! re-exported from there.

mod blame;

use std::path::PathBuf;
use std::sync::Arc;

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::ext::IdentExt;
use syn::parse::{ParseStream, Parser};
use syn::{Error, Ident, Item, ItemMod, ItemStruct, LitStr, Result, Token};

use self::blame::Blame;
use crate::compile::{Checked, Compiler};
use crate::emit;
use crate::model::rule::Tree;
use crate::model::{Known, Model, Module, ModuleId};
use crate::report::Report;
use crate::rust::attributes::{Helper, rust_path};
use crate::rust::{STACK, Translation, definition, dialect};
use crate::source::{self, FileId};

/// The text of a macro's own item is the first source of its compilation.
const OWN_FILE: FileId = FileId(0);

/// Expands `#[op(args)] item`.
pub fn op(args: TokenStream, item: TokenStream) -> TokenStream {
    stacker::grow(STACK, || {
        let Ok(item) = syn::parse2::<ItemStruct>(item) else {
            return Error::new(Span::call_site(), "`#[op]` goes on a struct").into_compile_error();
        };
        let (vis, name) = (&item.vis, &item.ident);
        lone_op(mark("op", args), &item).unwrap_or_else(|error| {
            // The name stays defined, so that its uses add no errors of their own.
            let error = error.into_compile_error();
            quote!(#error #[allow(dead_code)] #vis struct #name;)
        })
    })
}

fn lone_op(mark: Helper, item: &ItemStruct) -> Result<TokenStream> {
    let Expansion { body, names, beside } = expand(definition::lone_op(&mark, item)?)?;
    let (vis, module) = (&item.vis, format_ident!("__odsl_{}", item.ident.unraw()));
    let own = Ident::new(&emit::item_name(&item.ident.unraw().to_string()), item.ident.span());
    let others = names.iter().filter(|name| own != name).map(|name| format_ident!("{name}"));
    Ok(quote! {
        #[allow(non_snake_case)]
        mod #module {
            #body

            impl #own {
                /// Adds the op to its dialect, which need not be registered otherwise, and
                /// registers what it imports.
                ///
                /// # Errors
                /// If the dialect has another op of this name.
                pub fn register(ctx: &mut ::odsl::Context) -> ::odsl::Result<()> {
                    register(ctx)
                }
            }
        }
        #[allow(unused_imports)]
        #vis use #module::{#own #(, #others)*};
        #beside
    })
}

/// Expands `#[dialect(args)] item`.
pub fn dialect(args: TokenStream, item: TokenStream) -> TokenStream {
    stacker::grow(STACK, || {
        let Ok(mut module) = syn::parse2::<ItemMod>(item) else {
            let message = "`#[dialect]` goes on a module";
            return Error::new(Span::call_site(), message).into_compile_error();
        };
        let added = match dialect::translate(&mark("dialect", args), &mut module).and_then(expand) {
            Ok(Expansion { body, beside, .. }) => quote! {
                mod __odsl { #body }
                #[allow(unused_imports, unreachable_pub)]
                pub use __odsl::*;
                #beside
            },
            Err(error) => error.into_compile_error(),
        };
        let Some((_, items)) = &mut module.content else { return added };
        items.push(Item::Verbatim(added));
        module.into_token_stream()
    })
}

/// Expands `include_dialects!(args)`.
pub fn include(args: TokenStream) -> TokenStream {
    let included = || {
        let blame = Blame::default();
        let checked = include_args.parse2(args)?.check().map_err(|it| blame.errors(&it))?;
        let items = emit::inline(&checked.model, &checked.sources, &checked.emit_options)
            .map_err(|found| blame.errors(&Report::new(Arc::clone(&checked.sources), found)))?;
        let beside = beside(&checked, &blame);
        Ok(quote!(#items #beside))
    };
    stacker::grow(STACK, included).unwrap_or_else(Error::into_compile_error)
}

/// Reads `"path", include = "folder", extern name = rust::path`.
fn include_args(input: ParseStream<'_>) -> Result<Compiler> {
    let mut compiler = Compiler::new();
    loop {
        compiler = if input.peek(LitStr) {
            compiler.path(crate_root().join(input.parse::<LitStr>()?.value()))
        } else if input.parse::<Option<Token![extern]>>()?.is_some() {
            let name = Ident::parse_any(input)?.unraw().to_string();
            input.parse::<Token![=]>()?;
            compiler.extern_path(name, from_inside(&rust_path(input)?))
        } else if input.fork().parse::<Ident>().is_ok_and(|word| word == "include") {
            input.parse::<Ident>()?;
            input.parse::<Token![=]>()?;
            compiler.include_dir(crate_root().join(input.parse::<LitStr>()?.value()))
        } else {
            return Err(input.error("expected a path, `include = \"...\"` or `extern name = ...`"));
        };
        if !input.is_empty() {
            input.parse::<Token![,]>()?;
        }
        if input.is_empty() {
            return Ok(compiler);
        }
    }
}

fn mark(name: &str, args: TokenStream) -> Helper {
    Helper { name: name.to_owned(), span: Span::call_site(), args }
}

fn crate_root() -> PathBuf {
    std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default().into()
}

struct Expansion {
    /// The contents of the private module.
    body: TokenStream,
    /// Its public types.
    names: Vec<String>,
    /// Items that make rustc track files and show warnings.
    beside: TokenStream,
}

fn expand(Translation { unit, marks }: Translation) -> Result<Expansion> {
    let is_lone = unit.is_lone;
    let blame = Blame::new(&unit, marks);
    let mut checked =
        Compiler::new().unit(unit, crate_root()).check().map_err(|it| blame.errors(&it))?;
    let beside = beside(&checked, &blame);
    let Checked { model, sources, emit_options: options, .. } = &mut checked;
    let model = Arc::get_mut(model).expect("the context of the examples is gone");
    let own = model.modules.iter().position(|module| module.files.contains(&OWN_FILE));
    let mut module = ModuleId(own.expect("a file that is checked is in a module"));
    if is_lone {
        module = split_off(model, module);
    }
    options.is_extension = is_lone;
    let paths = model.externs.iter_mut().map(|function| &mut function.path);
    for path in paths.chain(options.externs.iter_mut().map(|(_, path)| path)) {
        *path = from_inside(path);
    }

    let body = emit::module_body(model, sources, options, module).map_err(|mut found| {
        for diagnostic in &mut found {
            diagnostic.help = Some("say where with `#[import(... as rust::path)]`".to_owned());
        }
        blame.errors(&Report::new(Arc::clone(sources), found))
    })?;
    Ok(Expansion { body, names: emit::item_names(model, module).collect(), beside })
}

/// Moves what a lone op declares to a module of its own, so that only that is generated. The rest
/// of its dialect becomes an import.
fn split_off(model: &mut Model, whole: ModuleId) -> ModuleId {
    let own = ModuleId(model.modules.len());
    let enums = model.enums.iter_mut().map(|it| (it.span, &mut it.module));
    let traits = model.traits.iter_mut().map(|it| (it.span, &mut it.module));
    let views = model.views.iter_mut().map(|it| (it.span, &mut it.module));
    let definitions = model.definitions.iter_mut().map(|it| (it.span, &mut it.module));
    for (span, module) in enums.chain(traits).chain(views).chain(definitions) {
        if span.file == OWN_FILE {
            *module = own;
        }
    }

    let has_others = model.definitions.iter().any(|definition| definition.module == whole);
    let is_own =
        |tree: &Tree| matches!(tree.root, Known::Definition(id) if model[id].module == own);
    let trees = model[whole].trees.iter().copied().filter(is_own).collect();
    let rest = &mut model[whole];
    let module = Module {
        name: rest.name.clone(),
        docs: Default::default(),
        files: vec![OWN_FILE],
        open: Vec::new(),
        hooks: Vec::new(),
        hook_outlines: Vec::new(),
        constants: rest.constants.clone(),
        version: rest.version.clone(),
        has_passes: false,
        trees,
        imports: rest.imports.iter().copied().chain(has_others.then_some(whole)).collect(),
        ..*rest
    };
    rest.is_given = false;
    rest.files.retain(|&file| file != OWN_FILE);
    // The emitter tells by this span whether the rest ships with odsl.
    if let Some(&file) = rest.files.first() {
        rest.span = source::Span { file, start: 0, end: 0 };
    }
    model.modules.push(module);
    own
}

/// What a path in the user's scope is called in a module inside that scope.
fn from_inside(path: &str) -> String {
    if path.starts_with("::") || path.split("::").next() == Some("crate") {
        return path.to_owned();
    }
    format!("super::{}", path.strip_prefix("self::").unwrap_or(path))
}

fn beside(checked: &Checked, blame: &Blame) -> TokenStream {
    let files = checked.dependencies().iter().filter(|path| path.is_file());
    let files = files.filter_map(|path| Some(std::path::absolute(path).ok()?.to_str()?.to_owned()));
    let warnings = blame.warnings(checked.warnings());
    quote!(#(const _: &[::core::primitive::u8] = ::core::include_bytes!(#files);)* #warnings)
}
