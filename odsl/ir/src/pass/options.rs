//! The options of a pass, from text such as `a=1 b c="x y"`.

use std::fmt::Display;
use std::str::FromStr;

use crate::base::bail;
use crate::{Diagnostic, Result};

/// The `key=value` pairs that a pass was given. A bare `key` means `key=true`.
///
/// A value that has spaces stands in quotes or braces, which are no part of it.
#[derive(Debug)]
pub struct PassOptions<'a> {
    given: Vec<(&'a str, &'a str)>,
    taken: Vec<String>,
}

impl<'a> PassOptions<'a> {
    pub(super) fn one(key: &'a str, value: &'a str) -> Self {
        Self { given: vec![(key, value)], taken: Vec::new() }
    }

    /// What `create` makes of the options in `text`, all of which it must take.
    pub(super) fn read<T>(
        text: &str,
        create: impl FnOnce(&mut PassOptions<'_>) -> Result<T>,
    ) -> Result<T> {
        let mut options = PassOptions { given: split(text)?, taken: Vec::new() };
        let created = create(&mut options)?;
        options.finish().map(|()| created)
    }

    /// The value of the option `key`, if it was given. Of several, the last one counts.
    ///
    /// # Errors
    /// If it is no `T`.
    pub fn take<T: FromStr<Err: Display>>(&mut self, key: &str) -> Result<Option<T>> {
        self.taken.push(key.to_owned());
        let Some(&(_, value)) = self.given.iter().rfind(|option| option.0 == key) else {
            return Ok(None);
        };
        // LLVM has more spellings of a boolean than Rust.
        let respelt = match value {
            "1" | "True" | "TRUE" => "true",
            "0" | "False" | "FALSE" => "false",
            _ => value,
        };
        let wrong =
            |error| Diagnostic::error(format!("'{value}' is no value for '{key}': {error}"));
        value.parse().or_else(|error| respelt.parse().map_err(|_| wrong(error))).map(Some)
    }

    fn finish(self) -> Result<()> {
        let is_taken = |key| self.taken.iter().any(|taken| taken == key);
        let Some((key, _)) = self.given.iter().find(|option| !is_taken(option.0)) else {
            return Ok(());
        };
        let known = if self.taken.is_empty() { "none".to_owned() } else { self.taken.join(", ") };
        bail!("there is no option '{key}'; it takes {known}")
    }
}

fn split(text: &str) -> Result<Vec<(&str, &str)>> {
    let (mut given, mut rest) = (Vec::new(), text.trim_start());
    while !rest.is_empty() {
        let (option, after) = rest.split_at(len_until(rest, char::is_whitespace)?);
        let (key, value) = option.split_once('=').unwrap_or((option, "true"));
        let is_one_group = group_len(value) == Some(value.len());
        given.push((key, if is_one_group { &value[1..value.len() - 1] } else { value }));
        rest = after.trim_start();
    }
    Ok(given)
}

/// How much of `text` comes before the first end that is outside quotes and braces.
fn len_until(text: &str, is_end: impl Fn(char) -> bool) -> Result<usize> {
    let mut len = 0;
    while let Some(next) = text[len..].chars().next().filter(|&next| !is_end(next)) {
        len += match group_len(&text[len..]) {
            Some(group) => group,
            None if matches!(next, '{' | '"' | '\'') => {
                bail!("the {next} in '{text}' is not closed")
            }
            None => next.len_utf8(),
        };
    }
    Ok(len)
}

/// If `text` starts with a quote or a brace that is closed, the length up to and with the closer.
pub(super) fn group_len(text: &str) -> Option<usize> {
    let (mut depth, mut quote) = (0_usize, None);
    for (index, byte) in text.bytes().enumerate() {
        match (quote, byte) {
            (Some(open), _) if open == byte => quote = None,
            (Some(_), _) => {}
            (None, b'"' | b'\'') => quote = Some(byte),
            (None, b'{') => depth += 1,
            (None, _) if depth == 0 => return None,
            (None, b'}') => depth -= 1,
            (None, _) => {}
        }
        if depth == 0 && quote.is_none() {
            return Some(index + 1);
        }
    }
    None
}
