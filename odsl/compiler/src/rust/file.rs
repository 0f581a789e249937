//! Finds the definitions in a `.rs` file, for tools that do not run rustc.

use std::ops::Range;

use odsl_ir::__private::Lookalike;
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use syn::{Error, Item, Result};

use super::attributes::Helper;
use super::{STACK, Translation, Unit, definition, dialect};
use crate::diagnostic::Diagnostic;
use crate::source::{FileId, Piece, Span};

/// Far beyond any real code, and within what [`STACK`] has room for.
const MAX_NESTING: usize = 256;

/// Each unit in `text`, with the bytes of `text` behind each of its pieces.
pub(crate) fn units(
    file: FileId,
    text: &str,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<(Unit, Vec<Piece>)> {
    let span = |Range { start, end }: Range<usize>| {
        // The token of a doc comment takes in the first half of a CRLF.
        let end = end - usize::from(text[start..end].ends_with('\r'));
        Span { file, start: start as u32, end: end as u32 }
    };
    let found = stacker::grow(STACK, || match marked_items(text) {
        Ok(items) => items.into_iter().map(translate).collect(),
        Err(error) => vec![Err(error)],
    });

    let mut units = Vec::new();
    for outcome in found {
        match outcome {
            Ok(Translation { unit, marks }) => {
                let piece = |(bytes, token): (_, proc_macro2::Span)| Piece {
                    bytes,
                    original: span(token.byte_range()),
                };
                units.push((unit, marks.into_iter().map(piece).collect()));
            }
            Err(errors) => diagnostics.extend(errors.into_iter().map(|error| {
                Diagnostic::error("rust", span(error.span().byte_range()), error.to_string())
            })),
        }
    }
    units
}

/// What the units in `text` import. `None` if it has none, or if rustc would not get as far as to
/// run their macros.
#[cfg(feature = "__analysis")]
pub(crate) fn imports(text: &str) -> Option<Vec<super::Target>> {
    stacker::grow(STACK, || {
        let items = marked_items(text).ok()?;
        let parsed = items.iter().map(|item| syn::parse2(item.clone()).ok());
        // Other crates have an `#[op]` for functions.
        let is_unit = |item: &Item| matches!(item, Item::Struct(_) | Item::Mod(_));
        parsed.collect::<Option<Vec<_>>>()?.iter().any(is_unit).then(|| {
            let units = items.into_iter().filter_map(|item| translate(item).ok());
            units.flat_map(|it| it.unit.imports).map(|import| import.target).collect()
        })
    })
}

/// The tokens of each item that is marked `#[op]` or `#[dialect]`.
fn marked_items(text: &str) -> Result<Vec<TokenStream>> {
    let tokens = text.parse::<TokenStream>().map_err(|error| {
        let first = text[error.span().byte_range().start..].chars().next();
        let message = first.and_then(Lookalike::of).map(Lookalike::message);
        Error::new(error.span(), message.as_deref().unwrap_or("this is not valid Rust"))
    })?;
    if let Some(error) = too_deep(&tokens, 0) {
        return Err(error);
    }
    let mut found = Vec::new();
    search_items(tokens, &mut found);
    Ok(found)
}

fn too_deep(tokens: &TokenStream, depth: usize) -> Option<Error> {
    tokens.clone().into_iter().find_map(|token| match token {
        TokenTree::Group(group) if depth == MAX_NESTING => {
            Some(Error::new(group.span_open(), format!("this is nested more than {depth} deep")))
        }
        TokenTree::Group(group) => too_deep(&group.stream(), depth + 1),
        _ => None,
    })
}

/// Only marked items are parsed, so the rest of the file may use any syntax.
fn search_items(tokens: TokenStream, found: &mut Vec<TokenStream>) {
    let tokens: Vec<_> = tokens.into_iter().collect();
    let ends_item = |token: &TokenTree| match token {
        TokenTree::Group(group) => group.delimiter() == Delimiter::Brace,
        other => is_punct(other, ';'),
    };
    for item in tokens.split_inclusive(ends_item) {
        let inner_attributes = item
            .chunks_exact(3)
            .take_while(|it| is_punct(&it[0], '#') && is_punct(&it[1], '!'))
            .count();
        let item = &item[inner_attributes * 3..];
        if item.chunks_exact(2).take_while(|pair| is_punct(&pair[0], '#')).any(|it| is_mark(&it[1]))
        {
            found.push(item.iter().cloned().collect());
        } else if let Some(TokenTree::Group(body)) = item.last() {
            // What a macro is given, or defined as, is not yet an item.
            if !item.iter().rev().take(3).any(|token| is_punct(token, '!')) {
                search_items(body.stream(), found);
            }
        }
    }
}

fn is_punct(token: &TokenTree, c: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == c)
}

fn is_mark(attribute: &TokenTree) -> bool {
    let TokenTree::Group(group) = attribute else { return false };
    let path = group.stream().into_iter().take_while(|token| !matches!(token, TokenTree::Group(_)));
    matches!(path.last(), Some(TokenTree::Ident(name)) if name == "op" || name == "dialect")
}

fn translate(tokens: TokenStream) -> Result<Translation> {
    let mut item = syn::parse2(tokens.clone())?;
    if let Item::Struct(item) = &mut item
        && let Some(mark) = Helper::take(&mut item.attrs, &["op"])
    {
        definition::lone_op(&mark, item)
    } else if let Item::Mod(module) = &mut item
        && let Some(mark) = Helper::take(&mut module.attrs, &["dialect"])
    {
        dialect::translate(&mark, module)
    } else {
        Err(Error::new_spanned(tokens, "`#[op]` goes on a struct, and `#[dialect]` on a module"))
    }
}
