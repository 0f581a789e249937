//! Lists the `.odsl` files of this crate, so that adding one needs no edit to Rust.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=.");
    let mut paths = Vec::new();
    collect(Path::new("."), "", &mut paths)?;
    paths.sort();

    let mut list = String::from("&[\n");
    for path in paths {
        let text = format!(r#"include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/", {path:?}))"#);
        list += &format!("    ({path:?}, {text}),\n");
    }
    list += "]\n";
    let out_dir = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    fs::write(out_dir.join("files.rs"), list)
}

fn collect(folder: &Path, prefix: &str, paths: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.starts_with('.') {
            continue;
        }
        if entry.file_type()?.is_dir() {
            collect(&entry.path(), &format!("{prefix}{name}/"), paths)?;
        } else if name.ends_with(".odsl") {
            paths.push(format!("{prefix}{name}"));
        }
    }
    Ok(())
}
