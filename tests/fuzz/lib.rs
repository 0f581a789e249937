//! What the fuzz targets share. The ordinary tests run each property on its seeds.

pub mod properties;
pub mod seeds;

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

/// Words that no seed need hold, and that code is apt to get wrong.
const EXTREMES: [&str; 10] = [
    "0",
    "-1",
    "65536",
    "4294967296",
    "9223372036854775807",
    "1.0e999",
    "é",
    "\r\n",
    "\u{feff}",
    "import ub;",
];

/// Puts the seeds where cargo-fuzz looks for those of `target`, and their words in a dictionary
/// beside that folder.
pub fn plant<T: AsRef<[u8]>>(target: &str, seeds: fn(&Path) -> Vec<T>) {
    let here = Path::new(env!("CARGO_MANIFEST_DIR"));
    let (seeds, corpus) = (seeds(&here.join("../..")), here.join("corpus").join(target));
    fs::create_dir_all(&corpus).unwrap();
    let mut words = BTreeSet::from(EXTREMES.map(str::as_bytes));
    for (index, seed) in seeds.iter().map(T::as_ref).enumerate() {
        fs::write(corpus.join(format!("seed-{index}")), seed).unwrap();
        let lines = seed.split(|&byte| byte == b'\n');
        let code = lines.filter(|line| !line.trim_ascii_start().starts_with(b"//"));
        let is_in_word = |byte: &u8| byte.is_ascii_alphanumeric() || b"_.-#!".contains(byte);
        let found = code.flat_map(|line| line.split(move |byte| !is_in_word(byte)));
        words.extend(found.filter(|word| (2..=64).contains(&word.len())));
    }
    let entry = |word: &[u8]| word.iter().map(|byte| format!("\\x{byte:02x}")).collect::<String>();
    let entries: String = words.iter().map(|word| format!("\"{}\"\n", entry(word))).collect();
    fs::write(corpus.with_extension("dict"), entries).unwrap();
}
