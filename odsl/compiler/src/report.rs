//! Diagnostics as callers see them: as data, or rendered like rustc's.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use crate::diagnostic::{Diagnostic, Severity};
use crate::source::{FileId, Sources, Span};

/// The errors and warnings of one compilation, with the text that they point into.
///
/// `Display` and `Debug` both render it without colour, so that `unwrap` shows it readably.
#[derive(Clone)]
pub struct Report {
    sources: Arc<Sources>,
    diagnostics: Vec<Diagnostic>,
}

impl Report {
    pub(crate) fn new(sources: Arc<Sources>, mut diagnostics: Vec<Diagnostic>) -> Self {
        for Diagnostic { span, labels, .. } in &mut diagnostics {
            for span in labels.iter_mut().map(|(span, _)| span).chain([span]) {
                *span = sources.original(*span);
            }
        }
        Report { sources, diagnostics }
    }

    /// The errors and warnings, in the order in which they are rendered.
    pub fn messages(&self) -> impl ExactSizeIterator<Item = Message<'_>> {
        self.diagnostics.iter().map(|diagnostic| Message { sources: &self.sources, diagnostic })
    }

    /// Whether there is nothing to say.
    pub fn is_empty(&self) -> bool {
        self.diagnostics.is_empty()
    }

    /// Like `to_string`, with ANSI colours.
    pub fn to_colored_string(&self) -> String {
        self.render(&Renderer::styled())
    }

    fn render(&self, renderer: &Renderer) -> String {
        let rendered = self.messages().map(|message| renderer.render(&[message.group()]));
        rendered.collect::<Vec<_>>().join("\n\n")
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(&Renderer::plain()))
    }
}

impl fmt::Debug for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Report {}

/// One error or warning in a [`Report`].
#[derive(Clone, Copy)]
pub struct Message<'a> {
    sources: &'a Sources,
    diagnostic: &'a Diagnostic,
}

impl<'a> Message<'a> {
    /// Whether it is an error or a warning.
    pub fn severity(self) -> Severity {
        self.diagnostic.severity
    }

    /// The kind of problem, such as `unknown-name`.
    pub fn code(self) -> &'static str {
        self.diagnostic.code
    }

    /// The problem, in one line. Its wording may change in any release.
    pub fn text(self) -> &'a str {
        &self.diagnostic.message
    }

    /// Where the problem is.
    pub fn place(self) -> Place<'a> {
        Place::new(self.sources, self.diagnostic.span)
    }

    /// Remarks on pieces of source.
    pub fn labels(self) -> impl Iterator<Item = (Place<'a>, &'a str)> {
        let labels = self.diagnostic.labels.iter();
        labels.map(move |(span, text)| (Place::new(self.sources, *span), text.as_str()))
    }

    /// Remarks that have no place.
    pub fn notes(self) -> impl Iterator<Item = &'a str> {
        self.diagnostic.notes.iter().map(String::as_str)
    }

    /// How the problem might be mended.
    pub fn help(self) -> Option<&'a str> {
        self.diagnostic.help.as_deref()
    }

    pub(crate) fn file(self) -> FileId {
        self.diagnostic.span.file
    }

    fn group(self) -> Group<'a> {
        let level = match self.severity() {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
        };
        let mut group = Group::with_title(level.primary_title(self.text()).id(self.code()));
        for file in self.files() {
            let path = self.sources.path(file).to_string_lossy();
            group = match self.sources.file_text(file) {
                "" => group.element(Origin::path(path)),
                text => group.element(self.snippet(file, path, text)),
            };
        }
        group
            .elements(self.notes().map(|note| Level::NOTE.message(printable(note))))
            .elements(self.help().map(|help| Level::HELP.message(printable(help))))
    }

    /// The files that the message points into, its own first.
    fn files(self) -> Vec<FileId> {
        let mut files = vec![self.diagnostic.span.file];
        for (span, _) in &self.diagnostic.labels {
            if !files.contains(&span.file) {
                files.push(span.file);
            }
        }
        files
    }

    fn snippet(
        self,
        file: FileId,
        path: Cow<'a, str>,
        text: &'a str,
    ) -> Snippet<'a, Annotation<'a>> {
        let Diagnostic { span: main, labels, .. } = self.diagnostic;
        let bare_main = labels.iter().all(|(span, _)| span != main).then_some((main, None));
        let labels = labels.iter().map(|(span, label)| (span, Some(label.as_str())));
        let marks = bare_main.into_iter().chain(labels).filter(|(span, _)| span.file == file);
        let marks: Vec<_> = marks.collect();
        // The renderer reads all that it is given, for each message. A mark at the very end of the
        // text is shown on the line before it.
        let first = marks.iter().map(|(span, _)| span.start).min().unwrap_or(0);
        let last = marks.iter().map(|(span, _)| span.end).max().unwrap_or(0);
        let (line, Range { start, .. }) = self.sources.line_at(file, first.saturating_sub(1));
        let lines = &text[start..self.sources.line_at(file, last).1.end];
        let annotations = marks.into_iter().map(|(span, label)| {
            let kind = if span == main { AnnotationKind::Primary } else { AnnotationKind::Context };
            kind.span(span.start as usize - start..span.end as usize - start).label(label)
        });
        Snippet::source(lines).line_start(line).path(path).annotations(annotations)
    }
}

impl fmt::Display for Message<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Renderer::plain().render(&[self.group()]))
    }
}

impl fmt::Debug for Message<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The renderer passes notes on as they are, and they may quote control characters from a file.
fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n', "\u{fffd}")
}

/// A piece of a source file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place<'a> {
    /// The file, spelt as it was given or found.
    pub path: &'a Path,
    /// Offsets into its text, not counting a byte-order mark.
    pub bytes: Range<usize>,
    /// The line where it starts, from one.
    pub line: usize,
    /// The character in that line where it starts, from one.
    pub column: usize,
}

impl<'a> Place<'a> {
    fn new(sources: &'a Sources, span: Span) -> Self {
        let (line, column) = sources.line_and_column(span);
        let bytes = span.start as usize..span.end as usize;
        Place { path: sources.path(span.file), bytes, line, column }
    }
}
