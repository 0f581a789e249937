//! Finds the `mlir` blocks in a doc comment.

use odsl_ir::Position;

use crate::diagnostic::Diagnostic;
use crate::source::Span;

pub(super) struct Example<'a> {
    /// The line that opens the block.
    pub(super) fence: Span,
    /// A part of the message with which it must fail.
    pub(super) expected_error: Option<String>,
    /// It is what the example before it turns into.
    pub(super) is_result: bool,
    /// Those that a pass is run with, to give this result.
    pub(super) options: &'a str,
    lines: Vec<(&'a str, Span)>,
}

/// The examples that are to be checked.
pub(super) fn examples<'a>(
    comment: &[(&'a str, Span)],
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<Example<'a>> {
    let mut examples = Vec::new();
    let mut rest = comment;
    while let [(line, fence), after @ ..] = rest {
        rest = after;
        let Some((marks, info)) = split_fence(line) else { continue };
        let closes =
            |line| split_fence(line).is_some_and(|it| it.0.starts_with(marks) && it.1.is_empty());
        let end = after.iter().position(|(line, _)| closes(line));
        let lines = &after[..end.unwrap_or(after.len())];
        rest = after.get(lines.len() + 1..).unwrap_or_default();

        let (language, mode) = info.split_once([' ', ',']).unwrap_or((info, ""));
        let options =
            mode.trim().strip_prefix("result options=\"").and_then(|it| it.strip_suffix('"'));
        let mode = if options.is_some() { "result" } else { mode };
        let error = |message| Diagnostic::error("bad-example", *fence, message);
        let expected_error = match (language, mode.trim()) {
            ("mlir", _) if end.is_none() => {
                diagnostics.push(error("this example is never closed"));
                continue;
            }
            ("mlir", "" | "result") => None,
            ("mlir", mode) if mode != "unchecked" => match quoted_error(mode) {
                Some(part) => Some(part),
                None => {
                    let help = "write `mlir`, `mlir result`, `mlir unchecked` or `mlir error=\"part of the message\"`";
                    diagnostics.push(error("this is no kind of example").help(help));
                    continue;
                }
            },
            _ => continue,
        };
        examples.push(Example {
            fence: *fence,
            expected_error,
            is_result: mode.trim() == "result",
            options: options.unwrap_or_default(),
            lines: wrap_bare_values(lines),
        });
    }
    examples
}

/// The backticks or tildes of a fence, and what follows them.
fn split_fence(line: &str) -> Option<(&str, &str)> {
    let line = line.trim();
    let mark = line.chars().next().filter(|mark| matches!(mark, '`' | '~'))?;
    let (marks, info) = line.split_at(line.len() - line.trim_start_matches(mark).len());
    // A line that starts with inline code opens no block.
    (marks.len() >= 3 && !info.contains(marks)).then_some((marks, info.trim_start()))
}

fn quoted_error(mode: &str) -> Option<String> {
    let part = mode.strip_prefix("error=\"")?.strip_suffix('"')?;
    (!part.is_empty()).then(|| part.replace("\\\"", "\""))
}

/// If each line is just a type or an attribute, which is no IR, puts each on a module of its own.
fn wrap_bare_values<'a>(lines: &[(&'a str, Span)]) -> Vec<(&'a str, Span)> {
    let code = || lines.iter().filter(|(line, _)| !is_blank(line));
    let is_bare = |line: &str| {
        let after_name = line.trim().strip_prefix(['!', '#']).map(|rest| {
            rest.trim_start_matches(|c: char| c.is_alphanumeric() || "_.$".contains(c)).trim_start()
        });
        after_name.is_some_and(|rest| !rest.starts_with('='))
    };
    if !code().all(|(line, _)| is_bare(line)) {
        return lines.to_vec();
    }
    let wrap = |&(line, span): &(&'a str, Span)| {
        let end = Span { start: span.end, ..span };
        [("module attributes {example.value =", span), (line, span), ("} {}", end)]
    };
    code().flat_map(wrap).collect()
}

fn is_blank(line: &str) -> bool {
    line.trim().is_empty() || line.trim().starts_with("//")
}

impl Example<'_> {
    pub(super) fn text(&self) -> String {
        self.lines.iter().map(|(line, _)| *line).collect::<Vec<_>>().join("\n")
    }

    /// The token in the `.odsl` file that is at `position` in [`text`](Self::text).
    pub(super) fn span_at(&self, position: Position) -> Option<Span> {
        let &(line, span) = self.lines.get((position.line as usize).checked_sub(1)?)?;
        // Columns mean nothing in a line whose `${name}`s were filled in.
        if line.len() != (span.end - span.start) as usize || span.start == span.end {
            return Some(span);
        }
        let start = line.floor_char_boundary((position.column as usize).saturating_sub(1));
        let mut token = line[start..].chars();
        let first = token.next().map_or(0, char::len_utf8);
        let is_inner = |c: &char| c.is_ascii_alphanumeric() || "_.".contains(*c);
        let end = start + first + token.take_while(is_inner).count();
        Some(Span { start: span.start + start as u32, end: span.start + end as u32, ..span })
    }
}
