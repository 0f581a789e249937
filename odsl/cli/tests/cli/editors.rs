//! What ships for editors: the lines in `docs/editors.md`, and the TextMate grammar.

use std::collections::BTreeSet;
use std::process::Command;
use std::{env, fs};

use serde_json::Value;
use snapbox::cmd::cargo_bin;

use crate::{TOY, folder_with};

const PAGE: &str = include_str!("../../../../docs/editors.md");
const GRAMMAR: &str = include_str!("../../../compiler/src/syntax/grammar.pest");
const TEXTMATE: &str = include_str!("../../../editors/vscode/odsl.tmLanguage.json");

/// From 0.11 on, Neovim runs the very lines of the page. `ODSL_NVIM` picks the program.
#[test]
fn neovim_is_served() {
    let lines = PAGE.split_once("```lua\n").unwrap().1.split_once("```").unwrap().0;
    let saved = TOY
        .replace("operand x: Integer", "/* 🦀é */ operand x: Intger")
        .replace("    result", "result");
    let root = folder_with(&[
        ("my dialects/toy.odsl", &saved),
        ("documented.lua", lines),
        ("session.lua", include_str!("editors/session.lua")),
    ]);
    let bin = cargo_bin!("odslc").parent().unwrap().to_owned();
    let path = env::var_os("PATH").unwrap_or_default();
    let program = env::var_os("ODSL_NVIM").unwrap_or("nvim".into());
    if !crate::has(&program) {
        return;
    }
    let mut nvim = Command::new(program);
    nvim.env("PATH", env::join_paths([bin].into_iter().chain(env::split_paths(&path))).unwrap());
    for folder in ["CACHE", "CONFIG", "DATA", "STATE"] {
        nvim.env(format!("XDG_{folder}_HOME"), root.path().join(".home"));
    }
    nvim.args(["--clean", "--headless", "-n", "-c", "luafile session.lua", "-c", "cquit"]);
    let output = nvim.current_dir(&root).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let edited = fs::read_to_string(root.path().join("my dialects/toy.odsl")).unwrap();
    let renamed = TOY.replace("operand x", "/* 🦀é */ operand input").replace("(x)", "(input)");
    assert_eq!(edited, renamed.replace("$x", "$input"));
}

/// The words that the grammar quotes.
fn grammar_words() -> BTreeSet<&'static str> {
    let rules = GRAMMAR.lines().filter(|line| !line.trim_start().starts_with("//"));
    let quoted = rules.flat_map(|line| line.split('"').filter(|it| !it.contains(' ')));
    quoted
        .filter(|it| it.len() > 1 && it.chars().all(|c| c.is_ascii_lowercase() || c == '_'))
        .collect()
}

/// The words in the alternatives of each rule that names a keyword.
fn textmate_keywords(rule: &Value, words: &mut BTreeSet<String>) {
    let is_keyword = |scope: &Value| {
        scope.as_str().is_some_and(|it| it.starts_with("keyword") || it.starts_with("storage"))
    };
    if [&rule["name"], &rule["captures"]["1"]["name"], &rule["beginCaptures"]["1"]["name"]]
        .into_iter()
        .any(is_keyword)
        && let Some(pattern) = rule["match"].as_str().or(rule["begin"].as_str())
    {
        // A class such as `\b` is no letter of a word.
        let plain = pattern.split('\\').map(|part| part.get(1..).unwrap_or_default());
        let found =
            plain.flat_map(|part| part.split(|c: char| !c.is_ascii_lowercase() && c != '_'));
        words.extend(found.filter(|word| word.len() > 1).map(str::to_owned));
    }
    let inner = rule
        .as_object()
        .into_iter()
        .flat_map(|it| it.values())
        .chain(rule.as_array().into_iter().flatten());
    inner.for_each(|rule| textmate_keywords(rule, words));
}

#[test]
fn highlighting_has_the_keywords_of_the_grammar() {
    let mut words = BTreeSet::new();
    textmate_keywords(&serde_json::from_str(TEXTMATE).unwrap(), &mut words);
    let (words, grammar) = (words.iter().map(String::as_str).collect(), grammar_words());
    assert_eq!(Vec::from_iter(grammar.symmetric_difference(&words)), Vec::<&&str>::new());
}

#[test]
fn completion_has_the_keywords_of_the_grammar() {
    let offered = odsl_build::__analysis::keywords().flat_map(|word| word.split('-')).collect();
    let differing = Vec::from_iter(grammar_words().symmetric_difference(&offered).copied());
    // To the grammar, five of these are names. The other is for the prelude.
    assert_eq!(differing, ["absent", "false", "intrinsic", "it", "self", "true"]);
}
