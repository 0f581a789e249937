//! Reads the text of a pipeline, such as `builtin.module(func.func(cse, canonicalize{trace}))`.

use super::manager::{ANY, PassManager};
use super::options::group_len;
use super::registry::PassRegistry;
use crate::{Diagnostic, Result};

/// Real pipelines nest three or four deep. This keeps all recursion over one short.
const MAX_DEPTH: usize = 128;

impl PassManager {
    /// Reads a pipeline as `--pass-pipeline` takes it, with the passes of `registry`.
    ///
    /// # Errors
    /// The first fault in the text, with its column.
    pub fn parse(text: &str, registry: &PassRegistry) -> Result<Self> {
        let mut parser = Parser { text, offset: 0, registry };
        let (start, anchor) = parser.name();
        if !parser.eat('(') {
            let message =
                "a pipeline starts with the op that it runs on, as in 'builtin.module(cse)'";
            return Err(parser.error_at(start, message));
        }
        parser.check_anchor(start, anchor)?;
        let mut manager = Self::new(anchor);
        parser.parse_steps(&mut manager, 1)?;
        if parser.skip_spaces().is_empty() { Ok(manager) } else { Err(parser.expected("the end")) }
    }
}

struct Parser<'a> {
    text: &'a str,
    offset: usize,
    registry: &'a PassRegistry,
}

impl<'a> Parser<'a> {
    /// Reads what follows a `(`, up to and with its `)`.
    fn parse_steps(&mut self, manager: &mut PassManager, depth: usize) -> Result<()> {
        if depth > MAX_DEPTH {
            let message = format!("pipelines nest more than {MAX_DEPTH} deep");
            return Err(self.error_at(self.offset, &message));
        }
        while !self.eat(')') {
            self.parse_step(manager, depth)?;
            if !self.eat(',') && !self.skip_spaces().starts_with(')') {
                return Err(self.expected("',' or ')'"));
            }
        }
        Ok(())
    }

    fn parse_step(&mut self, manager: &mut PassManager, depth: usize) -> Result<()> {
        let (start, name) = self.name();
        if name.is_empty() {
            return Err(self.expected("the name of a pass or an op, or ')'"));
        }
        if self.eat('(') {
            self.check_anchor(start, name)?;
            return self.parse_steps(manager.nest(name), depth + 1);
        }
        let entry = self.registry.get(name).map_err(|it| self.error_at(start, it.message()))?;
        let added = manager.add_entry(entry, self.parse_options()?);
        added.map(drop).map_err(|error| self.error_at(start, &format!("{name}: {error}")))
    }

    fn parse_options(&mut self) -> Result<&'a str> {
        let rest = self.skip_spaces();
        if !rest.starts_with('{') {
            return Ok("");
        }
        let len =
            group_len(rest).ok_or_else(|| self.error_at(self.offset, "this '{' has no '}'"))?;
        self.offset += len;
        Ok(&rest[1..len - 1])
    }

    /// A name without a dialect would match no op, and its passes would silently not run.
    fn check_anchor(&self, start: usize, name: &str) -> Result<()> {
        if name == ANY || name.contains('.') {
            return Ok(());
        }
        Err(self
            .error_at(start, &format!("'{name}' is neither the full name of an op nor '{ANY}'")))
    }

    /// The next name, which may be empty, and where it starts.
    fn name(&mut self) -> (usize, &'a str) {
        let (rest, start) = (self.skip_spaces(), self.offset);
        let len = rest.find(|c: char| c.is_whitespace() || "(){},".contains(c));
        self.offset += len.unwrap_or(rest.len());
        (start, &self.text[start..self.offset])
    }

    fn eat(&mut self, punctuation: char) -> bool {
        let is_next = self.skip_spaces().starts_with(punctuation);
        self.offset += usize::from(is_next);
        is_next
    }

    /// Gives the text that is left.
    fn skip_spaces(&mut self) -> &'a str {
        let rest = self.text[self.offset..].trim_start();
        self.offset = self.text.len() - rest.len();
        rest
    }

    fn expected(&self, what: &str) -> Diagnostic {
        self.error_at(self.offset, &format!("expected {what}"))
    }

    fn error_at(&self, offset: usize, message: &str) -> Diagnostic {
        let column = self.text[..offset].chars().count() + 1;
        Diagnostic::error(format!("column {column} of the pipeline: {message}"))
    }
}
