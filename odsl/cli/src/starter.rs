//! `odslc new`: a crate to start from.

use std::fs;
use std::path::{Path, PathBuf};

use odsl_build::Compiler;

use crate::failure::Failure;
use crate::origin::Origin;

#[derive(clap::Args)]
pub(crate) struct New {
    /// The folder to make. The crate and its dialect are named after it
    #[arg(value_name = "DIR")]
    pub(crate) folder: PathBuf,

    /// Take odsl from this git repository, not from where this odslc was built
    #[arg(long, value_name = "URL")]
    pub(crate) git: Option<String>,

    /// Take odsl from the checkout in this folder, not from where this odslc was built
    #[arg(long, value_name = "DIR", conflicts_with = "git")]
    pub(crate) path: Option<PathBuf>,
}

const DIALECT: &str = include_str!("../starter/dialect.odsl.in");

const FILES: &[(&str, &str)] = &[
    ("Cargo.toml", include_str!("../starter/Cargo.toml.in")),
    (".gitignore", include_str!("../starter/gitignore.in")),
    ("build.rs", include_str!("../starter/build.rs.in")),
    ("dialects/{{name}}.odsl", DIALECT),
    ("src/lib.rs", include_str!("../starter/lib.rs.in")),
    ("src/main.rs", include_str!("../starter/main.rs.in")),
    ("tests/dialect.rs", include_str!("../starter/test.rs.in")),
];

/// Crates that the new one uses, and so cannot be named after.
const TAKEN: &[&str] = &["alloc", "core", "odsl", "odsl_driver", "std", "test"];

pub(crate) fn create(args: &New) -> Result<(), Failure> {
    let folder = std::path::absolute(&args.folder)?;
    let package = folder.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let name = package.replace('-', "_");
    if !is_usable(&name) {
        return Err(Failure(format!(
            "error: `{package}` cannot name a crate and a dialect; choose a word such as `toy`"
        )));
    }
    if folder.exists() && !fs::read_dir(&folder).is_ok_and(|mut it| it.next().is_none()) {
        return Err(Failure(format!("error: `{}` already exists", args.folder.display())));
    }

    let origin = match (&args.git, &args.path) {
        (Some(url), _) => Origin::Git { url: url.clone(), revision: None },
        (None, Some(checkout)) => Origin::checkout(checkout)?,
        (None, None) => Origin::own()?,
    };
    let values = [
        ("{{name}}", name),
        ("{{package}}", package),
        ("{{odsl}}", origin.dependency("odsl/api")),
        ("{{odsl-driver}}", origin.dependency("odsl/driver")),
        ("{{patches}}\n", origin.patches()),
    ];
    let fill =
        |text: &str| values.iter().fold(text.to_owned(), |text, it| text.replace(it.0, &it.1));
    FILES.iter().try_for_each(|(path, text)| write(&folder.join(fill(path)), &fill(text)))
}

/// Whether the dialect passes the checker, and its Rust module needs no escaping.
fn is_usable(name: &str) -> bool {
    let checked = Compiler::new().source("new.odsl", DIALECT.replace("{{name}}", name)).check();
    let declaration = format!("pub mod {name};");
    !TAKEN.contains(&name)
        && checked.and_then(|checked| checked.generate()).is_ok_and(|generated| {
            generated.files().any(|(_, text)| text.lines().any(|line| line == declaration))
        })
}

fn write(path: &Path, text: &str) -> Result<(), Failure> {
    fs::create_dir_all(path.parent().unwrap_or(path))
        .and_then(|()| fs::write(path, text))
        .map_err(|error| Failure(format!("error: cannot write `{}`: {error}", path.display())))
}
