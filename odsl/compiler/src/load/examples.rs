//! Finds the dialects that examples use. One need not be imported for that, since an example often
//! shows an op in a function, which the op itself has no need of.

use crate::syntax::tokens::{Sort, tokens};

/// What stands before the first dot of each word in the checked examples of a file.
pub(super) fn dialects_used(source: &str) -> impl Iterator<Item = &str> {
    let mut is_in_example = false;
    let comments = source.lines().filter_map(|line| line.trim_start().strip_prefix("///"));
    let code = comments.filter(move |line| {
        let info = line.trim_start().trim_start_matches(['`', '~']);
        let is_fence = line.trim_start().len() - info.len() >= 3;
        if is_fence {
            is_in_example = info.trim_start().starts_with("mlir") && !info.contains("unchecked");
        }
        is_in_example && !is_fence
    });
    // The name of an op in generic form is in quotes.
    code.flat_map(|line| line.split('"')).flat_map(|line| {
        let starts_name = move |start: usize| !line[..start].ends_with(['.', '%', '@']);
        let words = tokens(line).filter(move |it| it.sort == Sort::Word && starts_name(it.start));
        let names = words.filter(move |it| line[it.end()..].starts_with('.'));
        names.map(|it| it.text).filter(|name| name.starts_with(char::is_alphabetic))
    })
}
