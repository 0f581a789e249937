//! The one tokeniser. It takes text in any state, so it also serves where the parser gives up.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sort {
    Word,
    String,
    /// A string that reaches the end of its line.
    OpenString,
    Comment,
    /// Any other character, or a `/*` that is never closed.
    Mark,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token<'a> {
    pub(crate) sort: Sort,
    pub(crate) text: &'a str,
    pub(crate) start: usize,
}

impl Token<'_> {
    pub(crate) fn end(&self) -> usize {
        self.start + self.text.len()
    }
}

pub(crate) fn is_word_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

pub(crate) fn tokens(text: &str) -> impl Iterator<Item = Token<'_>> {
    let mut rest = text;
    std::iter::from_fn(move || {
        rest = rest.trim_ascii_start();
        let (sort, length) = first_token(rest)?;
        let token = Token { sort, text: &rest[..length], start: text.len() - rest.len() };
        rest = &rest[length..];
        Some(token)
    })
}

/// The sort and the length of the token that `text` starts with. Here white space is a mark.
pub(crate) fn first_token(text: &str) -> Option<(Sort, usize)> {
    Some(match text.chars().next()? {
        '"' => string(text.as_bytes()),
        '/' if text.starts_with("//") => (Sort::Comment, text.lines().next()?.len()),
        '/' if text.starts_with("/*") => block_comment(text.as_bytes()),
        c if is_word_char(c) => {
            let word = text.strip_prefix("r#").unwrap_or(text);
            (Sort::Word, text.len() - word.trim_start_matches(is_word_char).len())
        }
        c => (Sort::Mark, c.len_utf8()),
    })
}

/// The length of the words at the start of `text`, with the `joints` among and after them.
pub(crate) fn joined_length(text: &str, joints: &str) -> usize {
    let mut length = 0;
    while let Some((sort, more)) = first_token(&text[length..])
        && (sort == Sort::Word || joints.contains(&text[length..length + more]))
    {
        length += more;
    }
    length
}

/// The tokens that are no comments.
#[cfg(feature = "__analysis")]
pub(crate) fn code(text: &str) -> impl Iterator<Item = Token<'_>> {
    tokens(text).filter(|token| token.sort != Sort::Comment)
}

fn string(bytes: &[u8]) -> (Sort, usize) {
    let mut length = 1;
    loop {
        match bytes[length..] {
            [b'"', ..] => return (Sort::String, length + 1),
            [b'\n', ..] | [] => return (Sort::OpenString, length),
            [b'\\', b'\r', b'\n', ..] => length += 3,
            [b'\\', _, ..] => length += 2,
            [_, ..] => length += 1,
        }
    }
}

fn block_comment(bytes: &[u8]) -> (Sort, usize) {
    let (mut depth, mut length) = (1, 2);
    while depth > 0 {
        match bytes[length..] {
            [b'/', b'*', ..] => (depth, length) = (depth + 1, length + 2),
            [b'*', b'/', ..] => (depth, length) = (depth - 1, length + 2),
            [_, ..] => length += 1,
            [] => return (Sort::Mark, 2),
        }
    }
    (Sort::Comment, length)
}
