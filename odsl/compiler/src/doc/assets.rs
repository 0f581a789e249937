//! Tells a user's style sheet or script that is a template from one that only has the same marks.
//!
//! Both kinds live in one folder under any name. What renders is a template, so a folder that works
//! keeps its result; what does not is copied, unless it was plainly meant as a template.

/// How a file in the folder of templates is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reading {
    /// A mistake in it is an error.
    Template,
    /// A template until a mistake is found in it, and `Verbatim` from then on.
    Undecided,
    Verbatim,
}

pub(super) fn is_asset(name: &str) -> bool {
    name.ends_with(".css") || name.ends_with(".js")
}

impl Reading {
    pub(super) fn of(name: &str, text: &str) -> Self {
        if !is_asset(name) || has_tag_about_site(text) {
            Self::Template
        } else if has_false_comment(text) {
            Self::Verbatim
        } else {
            Self::Undecided
        }
    }
}

/// A template that gives `text`, whatever is in it.
pub(super) fn quoted(text: &str) -> String {
    text.replace('{', "{{ '{' }}")
}

/// Whether a tag names a variable of ours, or a built-in template.
fn has_tag_about_site(text: &str) -> bool {
    text.split('}').any(|piece| {
        let start = [piece.find("{{"), piece.find("{%")].into_iter().flatten().min();
        let tag = &piece[start.unwrap_or(piece.len())..];
        let mut words = tag.split(|c: char| !c.is_alphanumeric() && c != '_');
        words.any(|word| matches!(word, "dialects" | "instruction_sets"))
            || tag.contains("\"default:")
            || tag.contains("'default:")
    })
}

/// Whether tera would drop code, from the `{#` of `@media print{#id{top:0}}` up to some later `#}`.
fn has_false_comment(text: &str) -> bool {
    let is_code = |comment: &str| {
        let depth = comment.chars().try_fold(0usize, |depth, c| match c {
            '{' => Some(depth + 1),
            '}' => depth.checked_sub(1),
            _ => Some(depth),
        });
        depth.is_none() && comment.starts_with(|c: char| !c.is_whitespace() && c != '-')
    };
    let closed = text.rsplit_once("#}").map_or("", |(closed, _)| closed);
    let mut comments = closed.split("#}").filter_map(|piece| Some(piece.split_once("{#")?.1));
    // Whoever writes a raw block has seen to such marks.
    !text.contains("endraw") && comments.any(is_code)
}
