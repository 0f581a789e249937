//! Records the git repository that cargo took this crate from, if it did, for `odslc new`.

use std::fs;
use std::path::Path;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let folder = std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default();
    if let Some((url, revision)) = git_source(Path::new(&folder)) {
        println!("cargo::rustc-env=ODSL_GIT_URL={url}");
        println!("cargo::rustc-env=ODSL_GIT_REVISION={revision}");
    }
}

/// Cargo fetches into `git/db/NAME`, and checks a commit out to `git/checkouts/NAME/REVISION`.
fn git_source(crate_folder: &Path) -> Option<(String, String)> {
    let checkout = crate_folder.parent()?.parent()?;
    let repository = checkout.parent()?;
    let checkouts = repository.parent().filter(|it| it.ends_with("git/checkouts"))?;
    let database = checkouts.with_file_name("db").join(repository.file_name()?);
    let fetched = fs::read_to_string(database.join("FETCH_HEAD")).ok()?;
    let description = fetched.lines().next()?.rsplit('\t').next()?;
    let url = description.split_once("' of ").map_or(description, |(_, url)| url);
    Some((url.to_owned(), checkout.file_name()?.to_str()?.to_owned()))
}
