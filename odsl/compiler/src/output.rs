//! Brings a folder in line with generated files, and harms nothing else in it.

use std::fmt;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

/// Generated Rust or documentation, not yet written.
#[derive(Clone, Debug)]
pub struct Generated {
    files: Vec<(String, String)>,
}

/// A way in which a folder differs from what was generated.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Difference {
    /// The file is not there.
    Missing(PathBuf),
    /// The file has other contents.
    Outdated(PathBuf),
    /// The file was generated once, and no longer is.
    Obsolete(PathBuf),
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (path, state) = match self {
            Self::Missing(path) => (path, "missing"),
            Self::Outdated(path) => (path, "out of date"),
            Self::Obsolete(path) => (path, "no longer generated"),
        };
        write!(f, "`{}` is {state}", path.display())
    }
}

impl Generated {
    pub(crate) fn new(files: Vec<(String, String)>) -> Self {
        let stamped = |(name, mut text): (String, String)| {
            text.insert_str(0, &format!("{}\n", stamp(&name)));
            (name, text)
        };
        Generated { files: files.into_iter().map(stamped).collect() }
    }

    /// The path within the folder, and the text, of each file.
    pub fn files(&self) -> impl ExactSizeIterator<Item = (&str, &str)> {
        self.files.iter().map(|(name, text)| (name.as_str(), text.as_str()))
    }

    /// What [`write`](Self::write) would mend in `folder`. It fails where that would.
    pub fn compare(&self, folder: impl AsRef<Path>) -> io::Result<Vec<Difference>> {
        Ok(self.plan(folder.as_ref())?.into_iter().map(|(difference, _)| difference).collect())
    }

    /// Writes the files that are missing or outdated in `folder`, removes those that were generated
    /// once and no longer are, and says which these were.
    ///
    /// Each file is replaced in one step, once all are written. If a file that was not generated
    /// stands in the way, this fails and changes nothing.
    pub fn write(&self, folder: impl AsRef<Path>) -> io::Result<Vec<Difference>> {
        let folder = folder.as_ref();
        let plan = self.plan(folder)?;
        fs::create_dir_all(folder).map_err(failed("create", folder))?;

        let mut staged = Vec::new();
        for (difference, text) in &plan {
            if let Difference::Missing(path) | Difference::Outdated(path) = difference {
                let inner = path.parent().unwrap_or(folder);
                fs::create_dir_all(inner).map_err(failed("create", inner))?;
                staged.push((stage(inner, text).map_err(failed("write", path))?, path));
            }
        }
        for (file, path) in staged {
            file.persist(path).map_err(|error| failed("write", path)(error.error))?;
        }
        for (difference, _) in &plan {
            if let Difference::Obsolete(path) = difference {
                fs::remove_file(path).map_err(failed("remove", path))?;
                // This takes only a folder that is now empty.
                _ = path.parent().filter(|&inner| inner != folder).map(fs::remove_dir);
            }
        }
        Ok(plan.into_iter().map(|(difference, _)| difference).collect())
    }

    /// Each difference, with the text that the file should have.
    fn plan(&self, folder: &Path) -> io::Result<Vec<(Difference, &str)>> {
        let mut plan = Vec::new();
        for (name, text) in self.files() {
            let path = folder.join(name);
            match path.symlink_metadata() {
                Err(error) if error.kind() == io::ErrorKind::NotFound => {
                    plan.push((Difference::Missing(path), text));
                }
                Err(error) => return Err(failed("read", &path)(error)),
                Ok(_) if !is_stamped(&path, name) => {
                    let message =
                        format!("`{}` is in the way: odsl did not write it", path.display());
                    return Err(io::Error::new(io::ErrorKind::AlreadyExists, message));
                }
                Ok(_) if has_text(&path, text).map_err(failed("read", &path))? => {}
                Ok(_) => plan.push((Difference::Outdated(path), text)),
            }
        }
        for name in file_names(folder).map_err(failed("read", folder))? {
            let path = folder.join(&name);
            // Output of another kind may share the folder.
            if self.files().any(|(ours, _)| Path::new(ours).extension() == path.extension())
                && self.files().all(|(ours, _)| !ours.eq_ignore_ascii_case(&name))
                && is_stamped(&path, &name)
            {
                plan.push((Difference::Obsolete(path), ""));
            }
        }
        Ok(plan)
    }
}

/// The first line of a generated file. With the name in it, a copy that someone keeps under another
/// name is theirs.
fn stamp(name: &str) -> String {
    let (open, close) = match name.rsplit('.').next() {
        Some("md" | "html") => ("<!--", " -->"),
        Some("css") => ("/*", " */"),
        Some("rst") => ("..", ""),
        _ => ("//", ""),
    };
    format!("{open} {name} is @generated by odsl. Do not edit it.{close}")
}

fn is_stamped(path: &Path, name: &str) -> bool {
    let stamp = stamp(name);
    let first_line = |file: File| BufReader::new(file.take(stamp.len() as u64 + 2)).lines().next();
    path.symlink_metadata().is_ok_and(|metadata| metadata.is_file())
        && File::open(path)
            .ok()
            .and_then(first_line)
            .is_some_and(|line| line.is_ok_and(|line| line == stamp))
}

/// A checkout may have turned the line ends into CRLF.
fn has_text(path: &Path, text: &str) -> io::Result<bool> {
    Ok(str::from_utf8(&fs::read(path)?).is_ok_and(|found| found.replace("\r\n", "\n") == text))
}

/// What is in `folder`, and the Rust in the folders directly inside it, as `inner/name.rs`.
fn file_names(folder: &Path) -> io::Result<Vec<String>> {
    let mut names = entries(folder)?;
    for inner in names.clone() {
        // Only a folder that stands beside a module of its name can hold our files.
        if is_stamped(&folder.join(format!("{inner}.rs")), &format!("{inner}.rs")) {
            names.extend(entries(&folder.join(&inner))?.iter().map(|it| format!("{inner}/{it}")));
        }
    }
    names.sort();
    Ok(names)
}

fn entries(folder: &Path) -> io::Result<Vec<String>> {
    if !folder.is_dir() {
        return Ok(Vec::new());
    }
    let names = fs::read_dir(folder)?.map(|entry| Ok(entry?.file_name().into_string().ok()));
    names.filter_map(Result::transpose).collect()
}

/// Writes a file that removes itself unless it is put in place.
fn stage(folder: &Path, text: &str) -> io::Result<TempPath> {
    // `File::create_new` gives the usual permissions, where `tempfile` would give private ones.
    let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    file.write_all(text.as_bytes())?;
    Ok(file.into_temp_path())
}

fn failed(action: &str, path: &Path) -> impl FnOnce(io::Error) -> io::Error {
    move |error| {
        io::Error::new(error.kind(), format!("cannot {action} `{}`: {error}", path.display()))
    }
}

#[cfg(test)]
mod tests {
    use super::Difference::{Missing, Obsolete, Outdated};
    use super::*;

    fn generated(files: &[(&str, &str)]) -> Generated {
        Generated::new(files.iter().map(|&(name, text)| (name.into(), text.into())).collect())
    }

    #[test]
    fn only_what_differs_is_touched() -> io::Result<()> {
        let root = tempfile::tempdir()?;
        let folder = root.path().join("new folder");
        let [a, b, c, d] = ["a.rs", "b.rs", "c.rs", "d.rs"].map(|name| folder.join(name));
        generated(&[("a.rs", "1\n"), ("b.rs", "2\n"), ("c.rs", "3\n")]).write(&folder)?;
        let with_crlf = fs::read_to_string(&a)?.replace('\n', "\r\n");
        fs::write(&a, &with_crlf)?;
        fs::copy(&c, folder.join("copy.rs"))?;
        fs::write(folder.join("own.rs"), "fn own() {}")?;

        let next = generated(&[("a.rs", "1\n"), ("b.rs", "two\n"), ("d.rs", "4\n")]);
        let differences = [Outdated(b), Missing(d), Obsolete(c)];
        assert_eq!(next.compare(&folder)?, differences);
        assert_eq!(next.write(&folder)?, differences);
        assert_eq!(next.compare(&folder)?, []);
        assert_eq!(fs::read_to_string(&a)?, with_crlf);
        assert_eq!(file_names(&folder)?, ["a.rs", "b.rs", "copy.rs", "d.rs", "own.rs"]);
        assert_eq!(fs::read_dir(&folder)?.count(), 5);
        Ok(())
    }

    #[test]
    fn the_folder_of_a_module_comes_and_goes_with_its_files() -> io::Result<()> {
        let folder = tempfile::tempdir()?;
        generated(&[("a.rs", ""), ("a/x.rs", ""), ("a/y.rs", "")]).write(&folder)?;
        generated(&[("a.rs", ""), ("a/x.rs", "")]).write(&folder)?;
        assert_eq!(file_names(folder.path())?, ["a", "a.rs", "a/x.rs"]);
        generated(&[("b.rs", "")]).write(&folder)?;
        assert_eq!(file_names(folder.path())?, ["b.rs"]);
        Ok(())
    }

    #[test]
    fn a_foreign_file_stops_everything() -> io::Result<()> {
        let folder = tempfile::tempdir()?;
        fs::write(folder.path().join("b.rs"), "mine")?;
        let error = generated(&[("a.rs", "1"), ("b.rs", "2")]).write(&folder).unwrap_err();
        assert_eq!(error.kind(), io::ErrorKind::AlreadyExists);
        assert_eq!(file_names(folder.path())?, ["b.rs"]);
        assert_eq!(fs::read_to_string(folder.path().join("b.rs"))?, "mine");
        Ok(())
    }
}
