//! Renaming. A new name is tried out, and refused if any name would change its meaning.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::Path;

use super::index::{DeclarationId, Kind, Link, Role};
use super::{Analysis, Location, PRELUDE, Trees};
use crate::diagnostic::Severity;
use crate::source::{Span, is_embedded};
use crate::syntax::tokens::is_word_char;

/// Why a name cannot be changed, as a sentence for the user.
pub type Refusal = String;

/// The words that mean something of their own wherever a value can stand.
const RESERVED: [&str; 9] = ["_", "absent", "false", "if", "it", "match", "not", "self", "true"];

impl Analysis {
    /// The name at `offset`, if it can be changed.
    pub fn prepare_rename(&self, path: &Path, offset: usize) -> Result<Range<usize>, Refusal> {
        self.renamable(path, offset).map(|(span, _)| self.location(span).bytes)
    }

    /// The places where `new` must be written for the name at `offset` to become it.
    pub fn rename(
        &self,
        path: &Path,
        offset: usize,
        new: &str,
    ) -> Result<Vec<Location<'_>>, Refusal> {
        let (_, family) = self.renamable(path, offset)?;
        let declaration = &self.index[*family.first().expect("a name has a declaration")];
        let old = &declaration.name;
        check_spelling(new, declaration.kind)?;
        self.check_known(old, declaration.kind)?;

        let spans = self.index.occurrences(&family, true);
        let mut project = self.project.clone();
        for Location { path, bytes } in spans.iter().rev().map(|&span| self.location(span)) {
            let Some(Some(text)) = project.files.get_mut(path) else {
                return Err(format!(
                    "`{old}` is used in `{}`, which cannot change",
                    path.display()
                ));
            };
            text.replace_range(bytes, new);
        }
        self.check_same(&Analysis::new(project, self.depth, &mut Trees::default()), &family)
            .map_err(|why| format!("`{old}` cannot become `{new}`: {why}"))?;
        Ok(spans.into_iter().map(|span| self.location(span)).collect())
    }

    fn renamable(
        &self,
        path: &Path,
        offset: usize,
    ) -> Result<(Span, BTreeSet<DeclarationId>), Refusal> {
        let (span, targets) = self.name_at(path, offset).ok_or("there is no declared name here")?;
        let family = self.index.family(targets);
        for declaration in family.iter().map(|&id| &self.index[id]) {
            let module = &self.model[declaration.scope.module].name;
            let why = match declaration.kind {
                _ if module == PRELUDE => "belongs to the prelude",
                _ if is_embedded(self.sources.path(declaration.span.file)) => "ships with odsl",
                _ if declaration.is_computed() => "is a name that is computed",
                Kind::Module => "is a module, which its files are named after",
                _ => continue,
            };
            return Err(format!("`{}` {why}", self.sources.text(span)));
        }
        Ok((span, family))
    }

    /// Refuses to go on where an error may hide a use of `name`.
    fn check_known(&self, name: &str, kind: Kind) -> Result<(), Refusal> {
        let last = name.rsplit('.').next().unwrap_or(name);
        let holds = |text: &str| text.split(|c| !is_word_char(c)).any(|word| word == last);
        if let Some(path) = self.unparsed.iter().find(|path| self.text(path).is_some_and(holds)) {
            return Err(format!("`{}` may use `{name}`: mend its errors first", path.display()));
        }
        // Only types tell what these mean.
        let is_doubtful = |link: &&Link| match link.role {
            Role::Projection { .. } => matches!(kind, Kind::Field | Kind::Method),
            role => role == Role::Value && kind == Kind::Case,
        };
        let unknown = self.index.links.iter().filter(|link| link.targets.is_empty());
        let mut doubtful =
            unknown.filter(is_doubtful).filter(|it| !self.index.is_built_in(it.span));
        match doubtful.find(|link| self.sources.text(link.span) == name) {
            None => Ok(()),
            Some(link) => Err(format!(
                "it is not known what `{name}` means at {}, which follows an error or is never used",
                self.place(link.span)
            )),
        }
    }

    fn check_same(&self, after: &Analysis, family: &BTreeSet<DeclarationId>) -> Result<(), String> {
        let mut errors = self.errors();
        for (code, text) in after.errors() {
            match errors.iter().position(|error| error.0 == code) {
                Some(known) => drop(errors.swap_remove(known)),
                None => return Err(text.to_owned()),
            }
        }
        if self.index.declarations.len() != after.index.declarations.len() {
            return Err("it would not parse".to_owned());
        }
        let meant = |link: &&Link| !matches!(link.role, Role::Prose(_));
        let mut pairs =
            self.index.links.iter().filter(meant).zip(after.index.links.iter().filter(meant));
        if let Some((link, _)) = pairs.find(|(old, new)| old.targets != new.targets) {
            let (name, place) = (self.sources.text(link.span), self.place(link.span));
            return Err(format!("`{name}` at {place} would change its meaning"));
        }
        // A member with the name of an inherited one is no error, but replaces it.
        match after.index.family(family.iter().copied().collect()).difference(family).next() {
            Some(&other) => {
                Err(format!("that name is taken at {}", self.place(self.index[other].name_span)))
            }
            None => Ok(()),
        }
    }

    /// Not those of examples, which may spell a name in ways that only the dialect knows.
    fn errors(&self) -> Vec<(&'static str, &str)> {
        let messages = self.report.messages().filter(|it| it.severity() == Severity::Error);
        messages.filter(|it| it.code() != "bad-example").map(|it| (it.code(), it.text())).collect()
    }

    fn place(&self, span: Span) -> String {
        let (line, _) = self.sources.line_and_column(span);
        format!("{}:{line}", self.sources.path(span.file).display())
    }
}

fn check_spelling(name: &str, kind: Kind) -> Result<(), Refusal> {
    let may_have_dots =
        matches!(kind, Kind::Op | Kind::Type | Kind::Attribute | Kind::Instruction | Kind::Target);
    let is_word = |word: &str| !word.is_empty() && word.chars().all(is_word_char);
    let is_name = if may_have_dots { name.split('.').all(is_word) } else { is_word(name) };
    if !is_name || name.starts_with(|c: char| c.is_ascii_digit()) {
        return Err(format!(
            "`{name}` is no name: use ASCII letters, digits and `_`, and no digit first"
        ));
    }
    if !may_have_dots && RESERVED.contains(&name) {
        return Err(format!("`{name}` is a word of the language"));
    }
    Ok(())
}
