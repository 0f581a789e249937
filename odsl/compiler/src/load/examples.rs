//! Finds the dialects that examples use. One need not be imported for that, since an example often
//! shows an op in a function, which the op itself has no need of.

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
    let words =
        code.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && !"_.%@".contains(c)));
    let names = words.filter_map(|word| Some(word.split_once('.')?.0));
    names.filter(|name| name.starts_with(char::is_alphabetic))
}
