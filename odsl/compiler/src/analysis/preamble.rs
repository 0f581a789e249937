//! The header and the imports of a file.

use crate::syntax::tokens::{Sort, code};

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
