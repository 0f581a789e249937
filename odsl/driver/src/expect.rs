//! `--verify-diagnostics`: matches diagnostics against comments such as `expected-error {{text}}`.
//!
//! `@+1`, `@-1`, `@above`, `@below` and `@unknown` say where the diagnostic is. With `-re`, a part
//! of the text in double braces is a regular expression.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use clap::ValueEnum;
use odsl_ir::{Context, Diagnostic, Location, Name};
use regex_lite::Regex;

use crate::input::Chunk;
use crate::report::with_notes;

static ANNOUNCEMENT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(concat!(
        r"expected-(?<severity>error|warning|remark|note)(?<re>-re)? *",
        r"(@(?<place>[+-][0-9]+|above|below|unknown))? *\{\{(?<text>.*)\}\}\s*$",
    ))
    .expect("the pattern is valid")
});

/// Which diagnostics are checked: all, or only those that are announced.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum Strictness {
    #[value(alias = "")]
    All,
    OnlyExpected,
}

struct Expectation<'a> {
    /// Where the comment is.
    location: Location,
    severity: &'a str,
    text: &'a str,
    pattern: Option<Regex>,
    is_met: bool,
}

/// Expectations by the line that they are about. `None` is for diagnostics with no position.
type Expectations<'a> = BTreeMap<Option<i64>, Vec<Expectation<'a>>>;

/// An error for each diagnostic that was not announced, and each announcement that was not met.
pub(crate) fn check_expectations(
    ctx: &Context,
    chunk: Chunk<'_>,
    diagnostics: &[Diagnostic],
    strictness: Strictness,
) -> Vec<Diagnostic> {
    let mut expectations = match collect(ctx, chunk) {
        Ok(expectations) => expectations,
        Err(error) => return vec![error],
    };
    let mut errors = Vec::new();
    for diagnostic in with_notes(diagnostics) {
        let location = diagnostic.location().unwrap_or(Location::UNKNOWN);
        let position = location.position(ctx);
        let candidates = match position {
            Some(at) if at.file.as_str(ctx) != chunk.file => None,
            _ => expectations.get_mut(&position.map(|at| at.line.into())),
        };
        let matching = candidates.into_iter().flatten().filter(|each| each.matches(diagnostic));
        match matching.min_by_key(|each| each.is_met) {
            Some(expectation) => expectation.is_met = true,
            None if strictness == Strictness::OnlyExpected => {}
            None => {
                let message = format!("unexpected {}: {diagnostic}", diagnostic.severity());
                errors.push(Diagnostic::error(message).at(location));
            }
        }
    }
    for unmet in expectations.values().flatten().filter(|each| !each.is_met) {
        let message = format!("the expected {} \"{}\" did not come", unmet.severity, unmet.text);
        errors.push(Diagnostic::error(message).at(unmet.location));
    }
    errors
}

impl Expectation<'_> {
    fn matches(&self, diagnostic: &Diagnostic) -> bool {
        let message = diagnostic.message();
        diagnostic.severity().to_string() == self.severity
            && self.pattern.as_ref().map_or(message.contains(self.text), |re| re.is_match(message))
    }
}

fn collect<'a>(ctx: &Context, chunk: Chunk<'a>) -> Result<Expectations<'a>, Diagnostic> {
    let file = Name::new(ctx, chunk.file);
    let mut expectations = Expectations::new();
    // `@above` and `@below` skip the lines that are announcements themselves.
    let mut last_plain_line = 0;
    let mut waiting_for_below = Vec::new();
    for (number, line) in chunk.lines() {
        let here = i64::from(number);
        let Some(found) = line.contains("expected-").then(|| ANNOUNCEMENT.captures(line)).flatten()
        else {
            last_plain_line = here;
            if !waiting_for_below.is_empty() {
                expectations.entry(Some(here)).or_default().append(&mut waiting_for_below);
            }
            continue;
        };
        let part = |name| found.name(name).map_or("", |part| part.as_str());
        let column = u32::try_from(found.get(0).map_or(0, |all| all.start()) + 1);
        let location = Location::file(ctx, file, number, column.unwrap_or(u32::MAX));
        let pattern = found.name("re").map(|_| compile(part("text"))).transpose();
        let expectation = Expectation {
            location,
            severity: part("severity"),
            text: part("text"),
            pattern: pattern.map_err(|message| Diagnostic::error(message).at(location))?,
            is_met: false,
        };
        let line = match part("place") {
            "below" => {
                waiting_for_below.push(expectation);
                continue;
            }
            "" => Some(here),
            "above" => Some(last_plain_line),
            "unknown" => None,
            offset => Some(here.saturating_add(offset.parse().unwrap_or(i64::MAX))),
        };
        expectations.entry(line).or_default().push(expectation);
    }
    // No line is below these, so they stay unmet.
    expectations.entry(Some(i64::MAX)).or_default().append(&mut waiting_for_below);
    Ok(expectations)
}

/// Literal text with `{{regular expressions}}` in it, as one regular expression.
fn compile(mut text: &str) -> Result<Regex, String> {
    let mut pattern = String::new();
    while let Some((literal, rest)) = text.split_once("{{") {
        let (expression, rest) = rest.split_once("}}").ok_or("this '{{' has no '}}'")?;
        pattern += &format!("{}(?:{expression})", regex_lite::escape(literal));
        text = rest;
    }
    Regex::new(&(pattern + &regex_lite::escape(text)))
        .map_err(|error| format!("the regular expression is invalid: {error}"))
}
