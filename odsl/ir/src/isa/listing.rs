//! Whole files of assembly, or of bytes written as numbers.

use std::iter;

use super::cursor::{Cursor, integer};
use super::{Error, Instruction, Result, Target};
use crate::base::unicode::BYTE_ORDER_MARK;

/// The one section that instructions go to. Naming it changes nothing.
const TEXT_SECTION: &str = ".text";

const LINE_ENDS: [char; 2] = ['\n', '\r'];

pub(super) fn assemble(target: &Target, text: &str) -> impl Iterator<Item = Result<Instruction>> {
    let (code, unclosed) = without_comments(text, target.comment);
    let mut next = 0;
    let instructions = iter::from_fn(move || {
        loop {
            let (start, line) = (next, code.get(next..)?.split(LINE_ENDS).next()?);
            next += line.len() + 1;
            if !matches!(line.trim_ascii(), "" | TEXT_SECTION) {
                return Some(target.parse(line).map_err(|error| {
                    let offset = start + error.offset();
                    error.at(offset)
                }));
            }
        }
    });
    instructions.chain(unclosed.map(Err))
}

/// Bytes that no bracket or mistake divides.
#[derive(Default)]
struct Run {
    bytes: Vec<u8>,
    /// Where each is written.
    offsets: Vec<usize>,
    /// What ended the run, if that was a mistake.
    error: Option<Error>,
}

pub(super) fn disassemble(
    target: &Target,
    text: &str,
) -> impl Iterator<Item = Result<Instruction>> {
    let (code, unclosed) = without_comments(text, target.comment);
    let instructions = runs(&code).into_iter().flat_map(move |Run { bytes, offsets, error }| {
        let mut next = 0;
        let decoded = iter::from_fn(move || {
            let offset = *offsets.get(next)?;
            let result = target.decode(&bytes[next..]);
            next = match &result {
                Ok(instruction) => next + instruction.size(),
                Err(_) => {
                    let line_end =
                        text[offset..].find(LINE_ENDS).map_or(text.len(), |it| offset + it);
                    offsets.partition_point(|&other| other < line_end)
                }
            };
            Some(result.map_err(|error| error.at(offset)))
        });
        decoded.chain(error.map(Err))
    });
    instructions.chain(unclosed.map(Err))
}

fn runs(code: &str) -> Vec<Run> {
    let (mut runs, mut run, mut start) = (Vec::new(), Run::default(), 0);
    for line in code.split_inclusive(LINE_ENDS) {
        let mut cursor = Cursor::new(line);
        while !cursor.is_at_end() {
            let (offset, token) = (start + cursor.offset(), cursor.token());
            match (token, integer(token).map(u8::try_from)) {
                (",", _) => {}
                ("[" | "]", _) => runs.push(std::mem::take(&mut run)),
                (_, Ok(Ok(byte))) => {
                    run.bytes.push(byte);
                    run.offsets.push(offset);
                }
                _ => {
                    // The whole line is in doubt, and its start would only look truncated.
                    let kept = run.offsets.partition_point(|&other| other < start);
                    run.bytes.truncate(kept);
                    run.offsets.truncate(kept);
                    let message = format!("expected a byte, but found `{}`", token.escape_debug());
                    let error = Error::of_lookalike(token).unwrap_or(Error::new(message));
                    run.error = Some(error.at(offset));
                    runs.push(std::mem::take(&mut run));
                    break;
                }
            }
        }
        start += line.len();
    }
    runs.push(run);
    runs
}

/// Turns comments and a byte-order mark into spaces, so that offsets stay. The error is for a `/*`
/// that is not closed.
fn without_comments(text: &str, marker: &str) -> (String, Option<Error>) {
    let (mut code, mut is_line_blank) = (String::with_capacity(text.len()), true);
    while let Some(c) = text[code.len()..].chars().next() {
        let rest = &text[code.len()..];
        let len = if let Some(comment) = rest.strip_prefix("/*") {
            let Some(end) = comment.find("*/") else {
                let error = Error::new("this comment is not closed").at(code.len());
                return (code, Some(error));
            };
            end + "/**/".len()
        } else if rest.starts_with("//") || rest.starts_with(marker) || (is_line_blank && c == '#')
        {
            rest.find(LINE_ENDS).unwrap_or(rest.len())
        } else if code.is_empty() && rest.starts_with(BYTE_ORDER_MARK) {
            BYTE_ORDER_MARK.len()
        } else {
            is_line_blank = LINE_ENDS.contains(&c) || (is_line_blank && c.is_ascii_whitespace());
            code.push(c);
            continue;
        };
        code.extend(iter::repeat_n(' ', len));
    }
    (code, None)
}
