//! Loads the built-in templates and a user's own, and says where a mistake in one is.

use std::path::Path;
use std::sync::Arc;
use std::{fmt, fs, io};

use tera::{Context, ErrorKind, Tera};

use super::assets::{Reading, is_asset, quoted};
use super::places::Names;
use super::{DocFormat, filters};

/// What reaches a built-in template even if a user's has its name.
const BUILT_IN_PREFIX: &str = "default:";

macro_rules! embed {
    ($($name:literal),* $(,)?) => { &[$(($name, include_str!(concat!("templates/", $name)))),*] };
}

#[rustfmt::skip]
const BUILT_IN: &[(&str, &str)] = embed![
    "index.md", "dialect.md", "definition.md", "parts.md",
    "isa.md", "isa-instructions.md", "isa-operands.md",
    "index.rst", "dialect.rst", "definition.rst", "parts.rst",
    "isa.rst", "isa-instructions.rst", "isa-operands.rst",
    "index.html", "dialect.html", "definition.html", "parts.html",
    "isa.html", "isa-instructions.html", "isa-operands.html",
    "layout.html", "style.css", "site.js", "search-index.js",
];

/// A mistake in a template, or a folder of templates that cannot be read. It names the file and
/// the line.
#[derive(Clone, Debug)]
pub struct TemplateError(String);

impl TemplateError {
    /// Whether the first place that it names is in the file at `path`.
    fn lies_in(&self, path: &str) -> bool {
        let place = self.0.lines().find_map(|line| line.trim_start().strip_prefix("--> "));
        let rest = place.and_then(|place| place.strip_prefix(path));
        rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(':'))
    }
}

impl fmt::Display for TemplateError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for TemplateError {}

pub(super) struct Templates {
    tera: Tera,
    format: DocFormat,
    /// The user's templates. Tera knows each by its path, so that its messages do too.
    own: Vec<Source>,
}

struct Source {
    name: String,
    path: String,
    text: String,
    reading: Reading,
}

impl Source {
    /// Without its last line break, a template can be included anywhere.
    fn template(&self) -> String {
        match self.reading {
            Reading::Verbatim => quoted(self.text.trim_end()),
            Reading::Template | Reading::Undecided => self.text.trim_end().to_owned(),
        }
    }
}

impl Templates {
    /// `common` has the variables that every template gets.
    pub(super) fn load(
        format: DocFormat,
        folder: Option<&Path>,
        names: &Arc<Names>,
        common: &Context,
    ) -> Result<Self, TemplateError> {
        let own = folder.map_or(Ok(Vec::new()), |folder| read_folder(folder, format))?;
        let mut templates = Templates { tera: Tera::new(), format, own };
        loop {
            let compiled = templates.compile(folder, names);
            let Err(error) = compiled.and_then(|()| templates.try_undecided(common)) else {
                return Ok(templates);
            };
            match templates.own.iter_mut().find(|it| error.lies_in(&it.path)) {
                Some(it) if it.reading == Reading::Undecided => it.reading = Reading::Verbatim,
                _ => return Err(error),
            }
        }
    }

    fn compile(&mut self, folder: Option<&Path>, names: &Arc<Names>) -> Result<(), TemplateError> {
        let own_prefix = folder.map(|folder| folder.join("").display().to_string());
        let built_in = built_in(self.format)
            .map(|(name, text)| (format!("{BUILT_IN_PREFIX}{name}"), text.trim_end().to_owned()));
        let all = built_in.chain(self.own.iter().map(|it| (it.path.clone(), it.template())));

        let mut tera = Tera::new();
        tera.autoescape_on([".html"]);
        filters::register(&mut tera, self.format, names);
        let added = tera
            .set_fallback_prefixes(own_prefix.into_iter().chain([BUILT_IN_PREFIX.to_owned()]))
            .and_then(|()| tera.add_raw_templates(all));
        self.tera = tera;
        added.map_err(|error| self.explain(&error, None))
    }

    fn try_undecided(&self, common: &Context) -> Result<(), TemplateError> {
        let mut undecided = self.own.iter().filter(|it| it.reading == Reading::Undecided);
        undecided.try_for_each(|it| self.render(&it.name, common).map(drop))
    }

    /// The templates that each give one file of the same name: the index, styles and scripts.
    pub(super) fn single_files(&self) -> Vec<String> {
        let own = self.own.iter().map(|source| source.name.as_str());
        let mut names: Vec<_> = built_in(self.format).map(|(name, _)| name).chain(own).collect();
        names
            .retain(|name| is_asset(name) || *name == format!("index.{}", self.format.extension()));
        names.sort_unstable();
        names.dedup();
        names.into_iter().map(str::to_owned).collect()
    }

    pub(super) fn render(&self, name: &str, context: &Context) -> Result<String, TemplateError> {
        if let Some(own) = self.own.iter().find(|it| it.name == name)
            && own.reading == Reading::Verbatim
        {
            return Ok(own.text.clone());
        }
        let text = self.tera.render(name, context).map_err(|it| self.explain(&it, Some(name)))?;
        Ok(format!("{}\n", text.trim()))
    }

    /// Tera gives the place of most errors. This finds that of the others.
    fn explain(&self, error: &tera::Error, rendered: Option<&str>) -> TemplateError {
        let message = error.to_string();
        if message.starts_with("error: ") {
            return TemplateError(message);
        }
        let culprits: Vec<&str> = match error.kind() {
            ErrorKind::MissingParent { parent: name, .. } | ErrorKind::TemplateNotFound(name) => {
                vec![name]
            }
            ErrorKind::CircularExtend { .. } => vec!["extends"],
            ErrorKind::CircularInclude { .. } => vec!["include"],
            _ if message.contains("recursion") => {
                self.own.iter().flat_map(|source| recursive_calls(&source.text)).collect()
            }
            _ => message.split('`').skip(1).step_by(2).collect(),
        };
        // A template that the message names is the likeliest.
        let mut suspects: Vec<_> = self.own.iter().collect();
        suspects.sort_by_key(|it| (!message.contains(&it.path), Some(&*it.name) != rendered));
        let line_in = |source: &&Source| {
            let is_culprit = |line: &str| culprits.iter().any(|culprit| line.contains(culprit));
            Some(format!("{}:{}", source.path, source.text.lines().position(is_culprit)? + 1))
        };
        match suspects.iter().find_map(line_in).or_else(|| Some(suspects.first()?.path.clone())) {
            Some(place) => TemplateError(format!("error: {message}\n --> {place}")),
            None => TemplateError(format!("error: {message}")),
        }
    }
}

/// Each `<name` with which a component calls itself.
fn recursive_calls(template: &str) -> impl Iterator<Item = &str> {
    template.split("endcomponent").filter_map(|piece| {
        let (name, body) = piece.split_once("component ")?.1.split_once('(')?;
        body.matches(&format!("<{name} ")).next()
    })
}

fn built_in<'a>(format: DocFormat) -> impl Iterator<Item = (&'a str, &'a str)> {
    BUILT_IN.iter().copied().filter(move |(name, _)| belongs_to(name, format))
}

fn belongs_to(name: &str, format: DocFormat) -> bool {
    Path::new(name).extension().is_some_and(|it| it == format.extension())
        || (format == DocFormat::Html && is_asset(name))
}

fn read_folder(folder: &Path, format: DocFormat) -> Result<Vec<Source>, TemplateError> {
    let unreadable = |path: &Path, error: io::Error| {
        TemplateError(format!("error: cannot read `{}`: {error}", path.display()))
    };
    let mut sources = Vec::new();
    for entry in fs::read_dir(folder).map_err(|error| unreadable(folder, error))? {
        let path = entry.map_err(|error| unreadable(folder, error))?.path();
        let name = path.file_name().and_then(|name| name.to_str());
        if let Some(name) = name.filter(|name| belongs_to(name, format) && path.is_file()) {
            let text = fs::read_to_string(&path).map_err(|error| unreadable(&path, error))?;
            let text = text.trim_start_matches('\u{feff}').to_owned();
            let (reading, path) = (Reading::of(name, &text), path.display().to_string());
            sources.push(Source { name: name.to_owned(), path, text, reading });
        }
    }
    sources.sort_by(|a, b| a.name.cmp(&b.name));

    let known: Vec<_> = built_in(format).map(|(name, _)| name).collect();
    let has_effect = |it: &Source| {
        known.contains(&it.name.as_str()) || is_asset(&it.name) || it.text.contains("endcomponent")
    };
    if !sources.iter().any(has_effect) {
        return Err(TemplateError(format!(
            "error: nothing in `{}` replaces a template\nhelp: the templates of this format are {}",
            folder.display(),
            known.join(", "),
        )));
    }
    Ok(sources)
}
