//! Turns tokens into text.
//!
//! prettyplease does the formatting. It has no notion of blank lines, never puts a function on one
//! line, and opens a line for every bracket, so its output is rearranged here.

use std::path::Path;

use proc_macro2::TokenStream;

use super::docs::visible;
use super::tighten::tighten;

pub(super) const MAX_WIDTH: usize = 100;

/// The start of a file, which says which `sources` it came from.
pub(super) fn header<'a>(sources: impl IntoIterator<Item = &'a Path>) -> String {
    // Folders are left out, so that the text is the same wherever the command is run.
    let names = sources.into_iter().filter_map(Path::file_name);
    let mut names: Vec<_> = names.map(|name| name.to_string_lossy().replace('\n', " ")).collect();
    names.sort();
    let from = if names.is_empty() { "the definitions".to_owned() } else { names.join(", ") };
    format!("// Change {}, and run `odslc gen` again.\n", visible(&from))
}

/// Adds `items` to `file`, after a blank line.
pub(super) fn items(items: TokenStream, file: &mut String) {
    let items = syn::parse2(items).expect("the emitter writes valid Rust");
    file.push('\n');
    arrange(&tighten(&prettyplease::unparse(&items)), file);
}

fn arrange(lines: &[String], out: &mut String) {
    let lines: Vec<_> = lines.iter().map(String::as_str).collect();
    let (mut rest, mut previous, mut in_impl) = (&lines[..], "", false);
    while let [line, ..] = *rest {
        if !line.starts_with(' ') {
            in_impl = line.starts_with("impl");
        }
        if starts_item(previous, line, in_impl) {
            out.push('\n');
        }
        let joined = one_line_function(rest);
        out.push_str(joined.as_deref().unwrap_or(line));
        out.push('\n');
        let taken = if joined.is_some() { 3 } else { 1 };
        (previous, rest) = (rest[taken - 1], &rest[taken..]);
    }
}

/// Whether a blank line belongs between the two.
fn starts_item(previous: &str, line: &str, in_impl: bool) -> bool {
    let is_comment = previous.trim_start().starts_with("//");
    let follows_item = !is_comment && previous.ends_with(['}', ';']);
    if line.starts_with(' ') {
        return in_impl && follows_item && line.starts_with("    ///");
    }
    match line.split(' ').next() {
        Some("use") => previous.starts_with("#!"),
        _ if line.starts_with("#!") => is_comment,
        _ if line.starts_with(['}', ')', ']']) => false,
        _ => follows_item || previous.starts_with("#!"),
    }
}

fn one_line_function(lines: &[&str]) -> Option<String> {
    let [head, body, end, ..] = *lines else { return None };
    let signature = head.strip_prefix(end.strip_suffix('}')?)?;
    let is_function = signature.starts_with("fn ") || signature.starts_with("pub fn ");
    let joined =
        (is_function && head.ends_with('{')).then(|| format!("{head} {} }}", body.trim_start()));
    joined.filter(|line| line.len() <= MAX_WIDTH)
}
