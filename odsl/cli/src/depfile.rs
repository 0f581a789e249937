//! The rule that tells Make or Ninja when to generate again.
//!
//! The two read the same few escapes, and for other odd characters no spelling suits both. A path
//! with one of those is listed through a symbolic link, which both follow.

use std::fs::{self, File};
use std::io::{self, Write as _};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

pub(crate) struct Depfile {
    path: PathBuf,
    /// The one generated file that stands for all.
    target: PathBuf,
    /// Hidden, so that no search for definitions enters it.
    links: PathBuf,
}

impl Depfile {
    /// Fails if `path` is, or is about to be, anything but a rule, so that a slip destroys nothing.
    pub(crate) fn new(path: &Path, target: PathBuf) -> io::Result<Self> {
        let is_rule = |text: String| {
            let first_line = text.lines().next();
            first_line.is_none_or(|line| line.ends_with(".rs:") || line.ends_with(".rs: \\"))
        };
        let refusal = if path.extension().is_some_and(|it| it == "rs") {
            format!("`{}` is the name of a Rust file, not of a rule", path.display())
        } else if path.exists() && !(path.is_file() && fs::read_to_string(path).is_ok_and(is_rule))
        {
            format!("`{}` is in the way: odsl did not write it", path.display())
        } else {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let name = name.replace(|c: char| !is_plain(c), "_");
            let links = path.with_file_name(format!(".{name}.links"));
            return Ok(Self { path: path.to_owned(), target, links });
        };
        Err(io::Error::new(io::ErrorKind::AlreadyExists, refusal))
    }

    /// Writes the rule, and then runs `generate`. In that order, no output is left without a rule.
    pub(crate) fn write(
        &self,
        dependencies: &[PathBuf],
        generate: impl FnOnce() -> io::Result<()>,
    ) -> io::Result<()> {
        self.write_rule(dependencies).map_err(|error| {
            io::Error::new(error.kind(), format!("cannot write `{}`: {error}", self.path.display()))
        })?;
        generate()?;
        // Generating leaves a file alone if it is right, which would make it look stale for ever.
        let modified = |path: &PathBuf| fs::metadata(path).and_then(|it| it.modified()).ok();
        if dependencies.iter().filter_map(modified).max() > modified(&self.target) {
            File::options().append(true).open(&self.target)?.set_modified(SystemTime::now())?;
        }
        Ok(())
    }

    fn write_rule(&self, dependencies: &[PathBuf]) -> io::Result<()> {
        for link in fs::read_dir(&self.links).into_iter().flatten() {
            Some(link?.path()).filter(|it| it.is_symlink()).map_or(Ok(()), fs::remove_file)?;
        }
        let mut names = Vec::new();
        for (number, path) in dependencies.iter().enumerate() {
            names.push(spelling(path).map_or_else(|| self.link(number, path), Ok)?);
        }
        let mut rule = spell_target(&self.target) + ":";
        names.iter().for_each(|name| rule.extend([" \\\n  ", name]));
        rule += "\n";
        // Without a rule of its own, a source that was deleted would stop Make.
        names.iter().for_each(|name| rule.extend(["\n", name, ":\n"]));
        if fs::read_to_string(&self.path).is_ok_and(|old| old == rule) {
            return Ok(());
        }
        let path = std::path::absolute(&self.path)?;
        let folder = path.parent().unwrap_or(&path);
        fs::create_dir_all(folder)?;
        let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        file.write_all(rule.as_bytes())?;
        file.persist(&path)?;
        Ok(())
    }

    /// The spelling of a new link to `path`.
    fn link(&self, number: usize, path: &Path) -> io::Result<String> {
        let link = self.links.join(number.to_string());
        let name = spelling(&link).ok_or_else(|| {
            io::Error::other(format!(
                "Make and Ninja can read neither `{}` nor a path beside the rule",
                path.display()
            ))
        })?;
        fs::create_dir_all(&self.links)?;
        symlink::symlink_auto(std::path::absolute(path)?, link).map(|()| name)
    }
}

/// How both Make and Ninja read `path`, if they can. It is tried from the current folder too.
fn spelling(path: &Path) -> Option<String> {
    const DIRECTIVES: &str = "define else endef endif export ifdef ifeq ifndef ifneq include load \
        override private sinclude undefine unexport vpath";
    let is_safe = |text: &&str| {
        text.chars().all(|c| is_plain(c) || std::path::is_separator(c))
            && !text.ends_with([' ', ':', ')'])
            && !DIRECTIVES.split(' ').chain([""]).any(|word| word == *text)
    };
    let relative = std::env::current_dir().ok().and_then(|here| path.strip_prefix(here).ok());
    let mut texts = [Some(path), relative].into_iter().filter_map(|it| it?.to_str());
    texts.find(is_safe).map(escape)
}

fn is_plain(c: char) -> bool {
    c.is_alphanumeric() || !c.is_ascii() || "_-.+,@ #$:()".contains(c)
}

/// No link can stand for the target, so it is spelt for Make if it cannot be for both. With
/// `deps = gcc`, Ninja does not look at it.
fn spell_target(path: &Path) -> String {
    let text = escape(&path.to_string_lossy());
    if spelling(path).is_some() {
        text
    } else {
        text.replace('=', "$(if ,,=)").replace(';', "\\;").replace('%', "\\%")
    }
}

fn escape(text: &str) -> String {
    let text = text.replace(' ', "\\ ").replace('#', "\\#").replace('$', "$$");
    // On Windows a colon can only be that of a drive, which Make and Ninja know as such.
    if cfg!(windows) { text } else { text.replace(':', "\\:") }
}
