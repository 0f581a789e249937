//! Where a new crate takes odsl from.

use std::path::{Path, PathBuf};

use crate::failure::Failure;

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// The packages that a crate with a dialect needs.
const PACKAGES: [&str; 6] =
    ["odsl", "odsl-build", "odsl-defs", "odsl-driver", "odsl-ir", "odsl-macros"];

pub(crate) enum Origin {
    Checkout(PathBuf),
    Git {
        url: String,
        revision: Option<&'static str>,
    },
    /// A registry, or else the folder in which the packages were unpacked.
    Packages(Option<&'static Path>),
}

impl Origin {
    /// Where this program was built from.
    pub(crate) fn own() -> Result<Self, Failure> {
        if let Some(url) = option_env!("ODSL_GIT_URL") {
            return Ok(Self::Git {
                url: url.to_owned(),
                revision: option_env!("ODSL_GIT_REVISION"),
            });
        }
        let folder = Path::new(env!("CARGO_MANIFEST_DIR"));
        if folder.ends_with(format!("odslc-{VERSION}")) {
            let is_from_registry = folder.ancestors().any(|it| it.ends_with("registry/src"));
            return Ok(Self::Packages(folder.parent().filter(|_| !is_from_registry)));
        }
        Self::checkout(folder.ancestors().nth(2).unwrap_or(folder)).map_err(|Failure(error)| {
            Failure(error + "\nhelp: this odslc was built there; say where odsl is now with `--path` or `--git`")
        })
    }

    pub(crate) fn checkout(folder: &Path) -> Result<Self, Failure> {
        if !folder.join("odsl/api/Cargo.toml").is_file() {
            return Err(Failure(format!("error: `{}` is no checkout of odsl", folder.display())));
        }
        Ok(Self::Checkout(std::path::absolute(folder)?))
    }

    /// The keys by which a manifest finds the crate that a checkout has in `folder`.
    pub(crate) fn dependency(&self, folder: &str) -> String {
        match self {
            Self::Checkout(checkout) => path_key(&checkout.join(folder)),
            Self::Git { url, revision: None } => key("git", url),
            Self::Git { url, revision: Some(it) } => {
                format!("{}, {}", key("git", url), key("rev", it))
            }
            Self::Packages(_) => key("version", VERSION),
        }
    }

    /// What a manifest needs at its end to find packages that no registry has.
    pub(crate) fn patches(&self) -> String {
        let Self::Packages(Some(folder)) = self else { return String::new() };
        let patch = |name| {
            format!("{name} = {{ {} }}\n", path_key(&folder.join(format!("{name}-{VERSION}"))))
        };
        format!("\n[patch.crates-io]\n{}", PACKAGES.map(patch).concat())
    }
}

fn path_key(path: &Path) -> String {
    key("path", &path.to_string_lossy())
}

/// A string in JSON is one in TOML too.
fn key(name: &str, value: &str) -> String {
    format!("{name} = {}", serde_json::Value::from(value))
}
