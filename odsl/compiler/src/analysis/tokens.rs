//! Tokens of text in any state, for what must work where the parser gives up.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sort {
    Word,
    String,
    /// A string that reaches the end of its line.
    OpenString,
    Comment,
    /// Any other character, or a `/*` that is never closed.
    Mark,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    pub(super) sort: Sort,
    pub(super) text: &'a str,
    pub(super) start: usize,
}

impl Token<'_> {
    pub(super) fn end(&self) -> usize {
        self.start + self.text.len()
    }
}

pub(super) fn is_word_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

pub(super) fn tokens(text: &str) -> impl Iterator<Item = Token<'_>> {
    let mut rest = text;
    std::iter::from_fn(move || {
        rest = rest.trim_ascii_start();
        let (sort, length) = match rest.chars().next()? {
            '"' => string(rest.as_bytes()),
            '/' if rest.starts_with("//") => (Sort::Comment, rest.find('\n').unwrap_or(rest.len())),
            '/' if rest.starts_with("/*") => block_comment(rest.as_bytes()),
            c if is_word_char(c) => {
                let word = rest.strip_prefix("r#").unwrap_or(rest);
                (Sort::Word, rest.len() - word.trim_start_matches(is_word_char).len())
            }
            c => (Sort::Mark, c.len_utf8()),
        };
        let token = Token { sort, text: &rest[..length], start: text.len() - rest.len() };
        rest = &rest[length..];
        Some(token)
    })
}

/// The tokens that are no comments.
pub(super) fn code(text: &str) -> impl Iterator<Item = Token<'_>> {
    tokens(text).filter(|token| token.sort != Sort::Comment)
}

fn string(bytes: &[u8]) -> (Sort, usize) {
    let mut length = 1;
    loop {
        match bytes[length..] {
            [b'"', ..] => return (Sort::String, length + 1),
            [b'\n', ..] | [] => return (Sort::OpenString, length),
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

/// What a file says about its place among others.
#[derive(Debug, Default)]
pub struct Preamble {
    /// The name in its header.
    pub module: Option<String>,
    /// The modules that it imports.
    pub imports: Vec<String>,
}

impl Preamble {
    /// Reads it from text that need not parse.
    pub fn of(text: &str) -> Self {
        let tokens: Vec<_> = code(text).collect();
        let mut preamble = Preamble::default();
        for pair in tokens.windows(2).filter(|pair| pair[1].sort == Sort::Word) {
            let name = || pair[1].text.trim_start_matches("r#").to_owned();
            match pair[0].text {
                "dialect" | "library" if pair[0].start <= tokens[1].start => {
                    preamble.module.get_or_insert_with(name);
                }
                "import" => preamble.imports.push(name()),
                _ => {}
            }
        }
        preamble
    }
}
