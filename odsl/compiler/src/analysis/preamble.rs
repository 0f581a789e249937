//! The header and the imports of a file.

use std::path::{Path, PathBuf};

use super::project::forget_rust_tokens;
use crate::load::disk::crate_root;
use crate::rust::{self, Target};
use crate::syntax::tokens::{Sort, code};

/// What a file says about its place among others.
#[derive(Debug, Default)]
pub struct Preamble {
    /// The name in its header.
    pub module: Option<String>,
    /// The modules that it imports.
    pub imports: Vec<String>,
    /// The files and folders that it imports by their paths, as only Rust can.
    pub paths: Vec<PathBuf>,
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

    /// Reads it from the macros in a Rust file. `None` if there are none, or if the Rust is broken
    /// around them, which is for Rust's own tools to report.
    pub fn of_rust(path: &Path, text: &str) -> Option<Self> {
        // This spares nearly all files the tokeniser.
        let mut marks = text.match_indices("op").chain(text.match_indices("dialect"));
        marks.find(|&(start, _)| text[..start].trim_end().ends_with(['[', ':']))?;

        let targets = rust::file::imports(text);
        forget_rust_tokens();
        let mut preamble = Preamble::default();
        for target in targets? {
            match target {
                Target::Module(name) => preamble.imports.push(name),
                Target::Path(named) => preamble.paths.push(crate_root(path).join(named)),
            }
        }
        Some(preamble)
    }
}
