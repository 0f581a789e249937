//! Has the checker try a translation, and gives up the least that makes it pass.

use std::collections::HashSet;

use odsl_build::{Compiler, Message, Place, Report, Severity};

use crate::Error;
use crate::refusals::Refusals;
use crate::render::{File, render};
use crate::translate::{Index, translate};
use crate::tree::{Module, Part};

/// Ends, since each round spends one of finitely many forms.
pub(crate) fn translate_until_checked(index: &Index<'_>) -> Result<Vec<Module>, Error> {
    let mut refusals = Refusals::default();
    loop {
        let modules = translate(index, &refusals);
        let files = render(&modules);
        let Err(report) = check(&files) else { return Ok(modules) };

        let errors = report.messages().filter(|message| message.severity() == Severity::Error);
        let blamed: Vec<_> =
            errors.filter_map(|error| Some((blame(&files, &refusals, error)?, error))).collect();
        if blamed.is_empty() {
            return Err(Error::refused(report));
        }
        let mut seen = HashSet::new();
        for (key, error) in blamed.into_iter().filter(|(key, _)| seen.insert(key.clone())) {
            refusals.0.entry(key).or_default().push(error.text().to_owned());
        }
    }
}

fn check(files: &[File]) -> Result<(), Report> {
    let add = |compiler: Compiler, file: &File| compiler.source(&file.path, &file.text);
    files.iter().fold(Compiler::new(), add).check().map(drop)
}

/// The smallest part that an error is about, and that has not been given up yet.
fn blame(files: &[File], refusals: &Refusals, error: Message<'_>) -> Option<(String, Part)> {
    let origin = |place: Place<'_>| {
        files.iter().find(|file| file.path == place.path)?.origin(place.bytes.start)
    };
    let places = [error.place()].into_iter().chain(error.labels().map(|(place, _)| place));
    let origins: Vec<_> = places.filter_map(origin).collect();
    let &(record, part) = origins.first()?;
    let suspects = match part {
        Part::Whole if error.code() == "rust-name" => [Part::RustName, Part::Whole],
        _ if origins.contains(&(record, &Part::Format)) => [Part::Format, Part::Whole],
        _ => [part.clone(), Part::Whole],
    };
    let part = suspects.into_iter().find(|part| !refusals.is_spent(record, part))?;
    Some((record.to_owned(), part))
}
