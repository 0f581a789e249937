//! Has the checker try a translation, and gives up the least that makes it pass.

use std::collections::HashSet;
use std::path::Path;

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
        let parts = |error| match blame(&files, &refusals, error) {
            Some(part) => vec![part],
            None => blame_examples(&files, &refusals, error),
        };
        let blamed: Vec<_> = errors
            .flat_map(|error| parts(error).into_iter().map(move |part| (part, error)))
            .collect();
        if blamed.is_empty() {
            return Err(Error::refused(report));
        }
        let mut seen = HashSet::new();
        for (key, error) in blamed.into_iter().filter(|(key, _)| seen.insert(key.clone())) {
            refusals.0.entry(key).or_default().push(error.text().to_owned());
        }
    }
}

pub(crate) fn check(files: &[File]) -> Result<(), Report> {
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

/// An example brings in the shipped dialects that it uses, and those may need the shipped namesake
/// of what is being imported. Blames the examples that name the one with the error, or else all.
fn blame_examples(files: &[File], refusals: &Refusals, error: Message<'_>) -> Vec<(String, Part)> {
    let path = error.place().path;
    if files.iter().any(|file| file.path == path) {
        return Vec::new();
    }
    // A shipped file is `FOLDER/dialect.odsl` or in `FOLDER/dialect/`.
    let dialect =
        path.iter().nth(1).and_then(|name| Path::new(name).file_stem()).unwrap_or_default();
    let prefix = format!("{}.", dialect.display());
    let lines = files
        .iter()
        .flat_map(File::example_lines)
        .filter(|(_, record, part)| !refusals.is_spent(record, part));
    let (naming, others): (Vec<_>, Vec<_>) = lines.partition(|(line, ..)| line.contains(&prefix));
    let blamed = if naming.is_empty() { others } else { naming };
    blamed.into_iter().map(|(_, record, part)| (record.to_owned(), part.clone())).collect()
}
