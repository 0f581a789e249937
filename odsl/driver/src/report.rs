//! Telling the user what went wrong.

use std::fmt::Write as _;

use odsl_ir::{Context, Diagnostic, Location, LocationKind, Severity};
use unicode_width::UnicodeWidthStr as _;

use crate::failure::write_stderr;
use crate::input::Chunk;

/// How many bytes of a long line are quoted on each side of an error.
const QUOTE_RADIUS: usize = 120;

/// How much of a call stack is shown.
const MOST_CALLERS: usize = 10;

/// Prints diagnostics and their notes as LLVM does: each with its line of text and a caret.
pub(crate) fn report<'d>(ctx: &Context, chunk: Chunk<'_>, diagnostics: &'d [Diagnostic]) {
    let lines: Vec<&str> = chunk.text.lines().collect();
    let mut text = String::new();
    let own = |it: &'d Diagnostic| (it.severity(), it.message(), it.location());
    let with_callers = |it| {
        let notes = callers(ctx, it).map(|at| (Severity::Note, "called from here", Some(at)));
        std::iter::once(own(it)).chain(notes).chain(it.notes().iter().map(own))
    };
    for (severity, message, location) in diagnostics.iter().flat_map(with_callers) {
        let Some(at) = location.and_then(|location| location.position(ctx)) else {
            _ = writeln!(text, "<unknown>:0: {severity}: {message}");
            continue;
        };
        let file = at.file.as_str(ctx);
        _ = writeln!(text, "{file}:{}:{}: {severity}: {message}", at.line, at.column);
        let index = at.line.checked_sub(chunk.first_line).filter(|_| file == chunk.file);
        if let Some(line) = index.and_then(|index| lines.get(index as usize)) {
            quote(&mut text, line, at.column.saturating_sub(1) as usize);
        }
    }
    write_stderr(&text);
}

/// The calls through which the place of a diagnostic was inlined, from the innermost outwards.
fn callers(ctx: &Context, diagnostic: &Diagnostic) -> impl Iterator<Item = Location> {
    let is_call = |it: &&Location| matches!(it.kind(ctx), LocationKind::CallSite { .. });
    let (mut pending, mut frames) = (Vec::from_iter(diagnostic.location()), Vec::new());
    while let Some(location) = pending.pop().filter(|_| frames.len() <= MOST_CALLERS) {
        match location.kind(ctx) {
            LocationKind::CallSite { callee, caller } => pending.extend([caller, callee]),
            LocationKind::Name { child, .. } if child != Location::UNKNOWN => pending.push(child),
            LocationKind::Fused { locations, .. }
                if let Some(&call) = locations.iter().find(is_call) =>
            {
                pending.push(call)
            }
            _ => frames.extend(location.position(ctx).map(|_| location)),
        }
    }
    frames.into_iter().skip(1)
}

/// Each diagnostic, followed by its notes.
pub(crate) fn with_notes(diagnostics: &[Diagnostic]) -> impl Iterator<Item = &Diagnostic> {
    diagnostics.iter().flat_map(|diagnostic| std::iter::once(diagnostic).chain(diagnostic.notes()))
}

pub(crate) fn quote(text: &mut String, line: &str, offset: usize) {
    let caret = line.floor_char_boundary(offset);
    let start = line.floor_char_boundary(caret.saturating_sub(QUOTE_RADIUS));
    let end = line.floor_char_boundary(caret + QUOTE_RADIUS);
    let ellipsis = |is_cut| if is_cut { "..." } else { "" };
    let (before, after) = (ellipsis(start > 0), ellipsis(end < line.len()));
    let printable = |part: &str| part.replace(char::is_control, " ");
    let shown = printable(&line[start..end]);
    let indent = before.len() + printable(&line[start..caret]).width();
    _ = writeln!(text, "{before}{shown}{after}\n{:indent$}^", "");
}
