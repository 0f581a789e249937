//! Follows the tutorials. A block whose fence says `file=PATH` is added to that file, and one that says
//! `written=PATH` must equal it. In a `console` block each `$ command` must print what follows it.

use std::path::{Path, PathBuf};
use std::{env, fs};

use snapbox::cmd::{Command, cargo_bin};

const PAGES: [&str; 2] = ["docs/tutorial.md", "docs/tutorial-compiler.md"];

#[test]
fn the_tutorial_works_as_far_as_it_needs_no_rustc() {
    PAGES.iter().for_each(|page| follow(page, false));
}

#[test]
#[ignore = "compiles odsl a second time"]
fn the_tutorial_works() {
    PAGES.iter().for_each(|page| follow(page, true));
}

fn follow(page: &str, runs_cargo: bool) {
    let page = fs::read_to_string(crate::checkout().join(page)).unwrap();
    let root = tempfile::tempdir().unwrap();
    let mut reader = Reader { folder: root.path().to_owned(), runs_cargo, commands: 0 };

    let mut lines = page.lines();
    while let Some(fence) = lines.find(|line| line.starts_with("```")) {
        let info = fence.trim_start_matches('`');
        let closer = &fence[..fence.len() - info.len()];
        let block = lines.by_ref().take_while(|line| *line != closer);
        let block: String = block.flat_map(|line| [line, "\n"]).collect();
        match info.split_once(' ').and_then(|(_, rest)| rest.split_once('=')) {
            Some(("file", path)) => reader.add(path, &block),
            Some(("written", path)) => reader.expect(path, &block),
            None if info == "console" => {
                format!("\n{block}").split("\n$ ").skip(1).for_each(|step| reader.run(step));
            }
            _ => panic!("nothing tests the block `{fence}`"),
        }
    }
    assert!(reader.commands >= 4);
}

struct Reader {
    folder: PathBuf,
    runs_cargo: bool,
    commands: usize,
}

impl Reader {
    fn add(&self, path: &str, text: &str) {
        let path = self.folder.join(path);
        let old = fs::read_to_string(&path).map(|old| old + "\n").unwrap_or_default();
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, old + text).unwrap();
    }

    /// Where cargo is not run, the page stands in for what it would have written.
    fn expect(&self, path: &str, text: &str) {
        match fs::read_to_string(self.folder.join(path)) {
            Err(_) if !self.runs_cargo => self.add(path, text),
            written => assert_eq!(written.unwrap().trim_end(), text.trim_end(), "{path}"),
        }
    }

    fn run(&mut self, step: &str) {
        let (line, expected) = step.split_once('\n').unwrap_or((step, ""));
        let (line, file) = line.split_once(" > ").map_or((line, None), |it| (it.0, Some(it.1)));
        let words =
            line.split(' ').map(|it| it.replace("$ODSL", crate::checkout().to_str().unwrap()));
        let words = Vec::from_iter(words);
        let words = Vec::from_iter(words.iter().map(String::as_str));
        let command = match words[..] {
            ["cd", folder] => return self.folder.push(folder),
            ["odslc", ..] => Command::new(cargo_bin!("odslc")).args(&words[1..]),
            ["cargo", ..] if self.runs_cargo => {
                let own = || Path::new(env!("CARGO_TARGET_TMPDIR")).join("tutorial").into();
                let target = env::var_os("TUTORIAL_TARGET_DIR").unwrap_or_else(own);
                Command::new(env!("CARGO")).args(&words[1..]).env("CARGO_TARGET_DIR", target)
            }
            ["cargo", ..] => return,
            ["mlir-translate-22" | "lli-22", ..]
                if ["mlir-translate-22", "lli-22"].iter().all(crate::has) =>
            {
                Command::new(words[0]).args(&words[1..])
            }
            ["mlir-translate-22" | "lli-22", ..] => return,
            _ => panic!("nothing tests the command `{line}`"),
        };
        let outcome = command.current_dir(&self.folder).assert();
        let outcome = outcome.code(i32::from(expected.contains("error")));
        self.commands += 1;
        if let Some(file) = file {
            return fs::write(self.folder.join(file), &outcome.get_output().stdout).unwrap();
        }
        // What cargo says of a test run is left out of the page.
        if words[..2] != ["cargo", "test"] {
            let output = outcome.get_output();
            let said = String::from_utf8([&*output.stderr, &*output.stdout].concat()).unwrap();
            assert_eq!(said.trim_end(), expected.trim_end(), "$ {line}");
        }
    }
}
