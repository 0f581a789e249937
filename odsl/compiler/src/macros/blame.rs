//! Hands diagnostics to rustc, at the tokens that they are about.

use std::ops::Range;

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;
use syn::Error;

use super::OWN_FILE;
use crate::Severity;
use crate::report::{Message, Report};
use crate::rust::{Target, Unit};

/// The default one is for a macro that has only files.
#[derive(Default)]
pub(super) struct Blame {
    marks: Vec<(Range<usize>, Span)>,
    /// The first mention of a file, where messages about any file are shown.
    file_mention: Option<Span>,
}

impl Blame {
    pub(super) fn new(unit: &Unit, marks: Vec<(Range<usize>, Span)>) -> Self {
        let blame = Blame { marks, file_mention: None };
        let import = unit.imports.iter().find(|import| matches!(import.target, Target::Path(_)));
        Blame { file_mention: import.map(|import| blame.token_at(import.bytes.start)), ..blame }
    }

    pub(super) fn errors(&self, report: &Report) -> Error {
        let messages = report.messages().filter(|message| message.severity() == Severity::Error);
        let mut errors = messages.map(|message| {
            let (ends, text) = self.locate(message);
            // An error spans from the first of its tokens to the last.
            let ends = ends.map(|span| Ident::new("_", span));
            Error::new_spanned(quote!(#(#ends)*), text)
        });
        let mut all = errors.next().expect("a stage that fails reports an error");
        all.extend(errors);
        all
    }

    /// On stable Rust, a macro can warn only by using something that is deprecated.
    pub(super) fn warnings(&self, report: &Report) -> TokenStream {
        let warning = |message| {
            let ([span, _], text) = self.locate(message);
            let name = Ident::new("ODSL_WARNING", span);
            quote!(const _: () = { #[deprecated(note = #text)] const #name: () = (); #name };)
        };
        report.messages().map(warning).collect()
    }

    /// The first and the last token that `message` is about, and its text.
    fn locate(&self, message: Message<'_>) -> ([Span; 2], String) {
        if self.marks.is_empty() || message.file() != OWN_FILE {
            // rustc puts its own word for the severity in front.
            let rendered = message.to_string();
            let text = rendered.split_once("]: ").map_or(&*rendered, |(_, rest)| rest);
            return ([self.file_mention.unwrap_or_else(Span::call_site); 2], text.to_owned());
        }
        let notes = message.notes().map(|note| format!("\nnote: {note}"));
        let help = message.help().map(|help| format!("\nhelp: {help}"));
        let Range { start, end } = message.place().bytes;
        let ends = [start, end.saturating_sub(1).max(start)].map(|at| self.token_at(at));
        (ends, message.text().to_owned() + &notes.chain(help).collect::<String>())
    }

    /// The last token that starts at or before `position`.
    fn token_at(&self, position: usize) -> Span {
        let count = self.marks.partition_point(|(bytes, _)| bytes.start <= position);
        self.marks[count.saturating_sub(1)].1
    }
}
