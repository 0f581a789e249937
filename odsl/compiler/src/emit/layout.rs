//! Turns tokens into the text of a file.
//!
//! prettyplease does the formatting. It has no notion of blank lines, never puts a function on one
//! line, and opens a line for every bracket, so its output is rearranged here.

use std::path::Path;

use proc_macro2::TokenStream;

use super::docs::visible;
use super::tighten::{MAX_WIDTH, tighten};

/// A file that says which `sources` it came from.
pub(super) fn file<'a>(sources: impl IntoIterator<Item = &'a Path>, items: TokenStream) -> String {
    // Folders are left out, so that the text is the same wherever the command is run.
    let names = sources.into_iter().filter_map(Path::file_name);
    let mut names: Vec<_> = names.map(|name| name.to_string_lossy().replace('\n', " ")).collect();
    names.sort();
    let from = if names.is_empty() { "the definitions".to_owned() } else { names.join(", ") };
    let mut text = format!("// Change {}, and run `odslc gen` again.\n\n", visible(&from));

    let file = syn::parse2(items).expect("the emitter writes valid Rust");
    arrange(&tighten(&prettyplease::unparse(&file)), &mut text);
    text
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
        let joined = if in_impl { one_line_function(rest) } else { None };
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
    let [head, body, "    }", ..] = *lines else { return None };
    let is_function = head.starts_with("    fn ") || head.starts_with("    pub fn ");
    let joined = format!("{head} {} }}", body.trim_start());
    (is_function && head.ends_with('{') && joined.len() <= MAX_WIDTH).then_some(joined)
}
