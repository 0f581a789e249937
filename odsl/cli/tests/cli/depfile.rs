//! `odslc gen --depfile`, in builds that Make and Ninja really run.

use std::fs::{self, File};
use std::path::Path;
use std::time::Duration;

use snapbox::cmd::{Command, cargo_bin};
use tempfile::TempDir;

use crate::{TOY, folder_with, has, odslc};

#[test]
fn imports_are_listed_and_each_source_has_a_rule() {
    let root = folder_with(&[
        ("my toy.odsl", "dialect toy; import sizes; op nop;"),
        ("lib/sizes.odsl", "library sizes; const RANK = 4;"),
    ]);
    for _ in 0..2 {
        odslc(&root, "gen -I lib -o out --depfile out.d").arg("my toy.odsl").assert().success();
        assert_eq!(
            fs::read_to_string(root.path().join("out.d")).unwrap(),
            "out/mod.rs: \\\n  my\\ toy.odsl \\\n  lib \\\n  lib/sizes.odsl\n\n\
             my\\ toy.odsl:\n\nlib:\n\nlib/sizes.odsl:\n"
        );
    }
}

#[cfg(unix)]
#[test]
fn a_path_is_escaped_and_listed_once() {
    let root = folder_with(&[("my defs/é #1/$a:b.odsl", TOY)]);
    let args = ["my defs", "./my defs", "-I", "my defs/../my defs"];
    odslc(&root, "gen -o out --depfile out.d").args(args).assert().success();
    let rules = fs::read_to_string(root.path().join("out.d")).unwrap();
    let dependencies: Vec<_> = rules.split("\n\n").next().unwrap().split(" \\\n  ").collect();
    assert_eq!(
        dependencies[1..],
        [r"my\ defs", r"my\ defs/é\ \#1", r"my\ defs/é\ \#1/$$a\:b.odsl"]
    );
}

#[test]
fn a_rule_never_takes_the_place_of_the_output() {
    let root = folder_with(&[("toy.odsl", TOY)]);
    odslc(&root, "gen toy.odsl -o out --depfile out/toy.rs").assert().code(1);
    assert!(!root.path().join("out").exists());
}

#[cfg(unix)]
#[test]
fn make_and_ninja_rerun_just_when_something_changed() {
    let command = format!("echo >>runs; '{}' gen defs -o out --depfile out.d", odslc_path());
    let makefile = format!("out/mod.rs:\n\t{command}\n-include out.d\n");
    let ninja = format!(
        "rule gen\n  command = {command}\n  depfile = out.d\n  deps = gcc\n  restat = 1\nbuild out/mod.rs: gen\n"
    );
    for (tool, name, text) in [("make", "Makefile", &makefile), ("ninja", "build.ninja", &ninja)] {
        if !has(tool) {
            continue;
        }
        for odd in
            ["plain", "two words", "key=value", "one;two", "50%", "a(b)", "it's", "end:", "end "]
        {
            let source = format!("defs/{odd}/second.odsl");
            let root =
                folder_with(&[(name, text), ("defs/toy.odsl", TOY), (&source, "dialect second;")]);
            let build = Build { tool, root };
            let source = build.root.path().join(source);
            let context = format!("{tool} with {odd}");
            assert_eq!([build.run(), build.run()], [1, 1], "{context}");

            fs::write(&source, "dialect second; // The Rust stays as it is.").unwrap();
            assert_eq!([build.run(), build.run()], [2, 2], "{context}");

            fs::remove_file(&source).unwrap();
            assert_eq!([build.run(), build.run()], [3, 3], "{context}");
            assert!(!build.root.path().join("out/second.rs").exists(), "{context}");
        }
    }
}

fn odslc_path() -> String {
    cargo_bin!("odslc").display().to_string()
}

struct Build {
    tool: &'static str,
    root: TempDir,
}

impl Build {
    /// Builds, and gives how often `odslc` has run in all.
    fn run(&self) -> usize {
        Command::new(self.tool).current_dir(&self.root).assert().success();
        // A clock may be too coarse to tell the next edit from this build.
        let newest = fs::metadata(self.root.path().join("out/mod.rs")).unwrap().modified().unwrap();
        while touch(&self.root.path().join("clock")) <= newest {
            std::thread::sleep(Duration::from_millis(2));
        }
        fs::read_to_string(self.root.path().join("runs")).unwrap().lines().count()
    }
}

fn touch(path: &Path) -> std::time::SystemTime {
    File::create(path).unwrap().metadata().unwrap().modified().unwrap()
}
