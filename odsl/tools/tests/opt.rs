//! Runs `odsl-opt` as a user does.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Child, Command, Stdio};

const EMPTY_MODULE: &str = "module {\n}\n\n";

struct Outcome {
    status: i32,
    stdout: String,
    stderr: String,
}

fn spawn(arguments: &[&str]) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_odsl-opt"));
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command.spawn().unwrap()
}

fn finish(mut child: Child, input: impl AsRef<[u8]>) -> Outcome {
    // A wrong call ends before it reads anything.
    _ = child.stdin.take().unwrap().write_all(input.as_ref());
    let output = child.wait_with_output().unwrap();
    Outcome {
        status: output.status.code().unwrap(),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

fn opt(arguments: &[&str], input: impl AsRef<[u8]>) -> Outcome {
    finish(spawn(arguments), input)
}

#[test]
fn chunks_fail_alone_and_count_lines_from_the_top() {
    let outcome = opt(&["-split-input-file"], "\n// -----\n\n  modul {}\n// -----\n// ---------\n");
    assert_eq!(outcome.status, 1);
    assert_eq!(outcome.stdout, format!("{EMPTY_MODULE}// -----\n// -----\n{EMPTY_MODULE}"));
    assert_eq!(
        outcome.stderr,
        "<stdin>:4:3: error: the dialect 'builtin' has no op 'builtin.modul'; \
         did you mean 'builtin.module'?\n  modul {}\n  ^\n"
    );
}

#[test]
fn unregistered_dialects_need_their_flag() {
    let text = "\u{feff}\"a.b\"() {m = affine_map<(i) -> (i)>} : () -> ()";
    assert!(opt(&[], text).stderr.contains("--allow-unregistered-dialect"));
    let flags =
        ["-allow-unregistered-dialect", "--mlir-print-local-scope", "-mlir-print-op-generic"];
    assert_eq!(
        opt(&flags, text).stdout,
        "\"builtin.module\"() ({\n  \"a.b\"() {m = affine_map<(d0) -> (d0)>} : () -> ()\n}) : () -> ()\n"
    );
}

#[test]
fn the_output_file_is_replaced_only_on_success() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.mlir");
    let name = path.to_str().unwrap();
    fs::write(&path, "module{}").unwrap();
    assert_eq!(opt(&["--split-input-file", "-o", name], "module {}\n// -----\n}").status, 1);
    assert_eq!(fs::read_to_string(&path).unwrap(), "module{}");
    assert_eq!(opt(&[name, "-o", name], "").status, 0);
    assert_eq!(fs::read_to_string(&path).unwrap(), EMPTY_MODULE);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let mut child = spawn(&[]);
    drop(child.stdout.take());
    let outcome = finish(child, "module {}\n".repeat(20_000));
    assert_eq!((outcome.status, &*outcome.stderr), (0, ""));
}

#[test]
fn bytecode_is_written_on_request_and_told_by_its_start() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.mlir");
    let (name, text) = (path.to_str().unwrap(), "module @m {\n}\n\n");
    assert_eq!(opt(&["--emit-bytecode", "--verify-roundtrip", "-o", name], text).status, 0);
    let bytes = fs::read(&path).unwrap();
    assert!(bytes.starts_with(b"ML\xefR"));
    assert_eq!([opt(&[name], "").stdout, opt(&[], &bytes).stdout], [text; 2]);

    let cut = opt(&["--emit-bytecode", "-o", name], &bytes[..5]);
    let message = "at offset 5: the file is cut short: it needs 1 more byte, and has 0";
    assert_eq!((cut.status, cut.stderr), (1, format!("<stdin>:0:0: error: {message}\n")));
    assert_eq!(fs::read(&path).unwrap(), bytes);
    assert_eq!(opt(&["--emit-bytecode", "--split-input-file"], "\n// -----\n").status, 2);
}

#[test]
fn input_that_is_not_text_is_named_as_such() {
    let latin = opt(&[], b"\n// caf\xe9");
    assert!(latin.stderr.starts_with("<stdin>:2:7: error: this file is not valid UTF-8"));
    assert_eq!(latin.status, 1);
    let wide: Vec<_> = "\u{feff}module {}".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(
        opt(&[], wide).stderr,
        "<stdin>:1:1: error: this file is not valid UTF-8: it has the byte 0xFF; save it as UTF-8\n"
    );
}

#[test]
fn the_caret_is_under_the_error_after_a_mark_tabs_and_wide_characters() {
    let outcome = opt(&[], "\u{feff}\t#a = [\"尺é\", b]\r\n");
    assert!(outcome.stderr.starts_with("<stdin>:1:16: error:"), "{}", outcome.stderr);
    assert!(
        outcome.stderr.ends_with("\n #a = [\"尺é\", b]\n             ^\n"),
        "{}",
        outcome.stderr
    );
}

#[test]
fn markers_and_announcements_may_end_in_crlf() {
    let text = "modul // expected-error {{no op}}\r\n// -----\r\nmodule {}\r\n";
    let outcome = opt(&["--verify-diagnostics", "--split-input-file"], text);
    assert_eq!((outcome.status, outcome.stdout), (0, format!("// -----\n{EMPTY_MODULE}")));
}

#[test]
fn wrong_calls_have_a_status_of_their_own() {
    assert_eq!(opt(&["--no-such-flag"], "").status, 2);
    assert_eq!(opt(&["--dialects=nonesuch"], "").status, 2);
    assert_eq!(opt(&["no/such/file.mlir"], "").status, 1);
}

#[test]
fn dialects_and_timing_are_reported_on_request() {
    let dialects = opt(&["--show-dialects", "--dialects=builtin"], "");
    assert_eq!(dialects.stdout, "Available Dialects: builtin\n");
    let timed = opt(&["--mlir-timing"], "");
    assert_eq!(timed.stdout, EMPTY_MODULE);
    assert!(["Parser", "Verifier", "Output", "Total"].iter().all(|row| timed.stderr.contains(row)));
}

#[test]
fn announced_diagnostics_are_a_success() {
    let outcome = opt(
        &["--verify-diagnostics", "--split-input-file"],
        "module @a {} // expected-note {{first defined}}
         // expected-error @+1 {{a second time}}
         module @a {}
         // -----
         // expected-note@below {{here}}
         // expected-error-re@+2 {{symbol '{{[a-z]+}}' a}}
         module @b {}
         module @b {}
         // -----
         modul
         // expected-error@above {{no op}}
         // -----
         module {}",
    );
    assert_eq!((outcome.status, &*outcome.stderr), (0, ""));
    assert!(outcome.stdout.ends_with(EMPTY_MODULE));
}

#[test]
fn unannounced_and_missing_diagnostics_are_errors() {
    let outcome = opt(&["--verify-diagnostics"], "// expected-error {{no op}}\nmodul");
    let errors: Vec<_> = outcome.stderr.lines().filter(|line| line.starts_with('<')).collect();
    assert_eq!((outcome.status, errors.len()), (1, 2));
    assert!(errors[0].starts_with("<stdin>:2:1: error: unexpected error: the dialect"));
    assert_eq!(errors[1], "<stdin>:1:4: error: the expected error \"no op\" did not come");
    let broken = opt(&["--verify-diagnostics"], "// expected-error-re {{{{(}}}}");
    assert!(broken.stderr.starts_with("<stdin>:1:4: error: the regular expression is invalid"));
}

#[test]
fn a_size_too_large_for_its_attribute_is_not_cut_short() {
    let text = "func.func @f(%a: vector<16xf16>, %c: vector<8xf32>) {
      %d = amdgpu.wmma 16x16x4294967312 %a * %a + %c : vector<16xf16>, vector<16xf16>, vector<8xf32>
      return
    }";
    let outcome = opt(&[], text);
    assert_eq!(outcome.status, 1);
    assert!(outcome.stderr.starts_with("<stdin>:2:"), "{}", outcome.stderr);
    assert!(outcome.stderr.contains("out of range for 'i32'"), "{}", outcome.stderr);
}

#[test]
fn ops_that_their_syntax_would_change_stay_generic() {
    let text = r#"func.func @f(%n: index, %m: memref<2xf32>) {
      scf.parallel (%i) = (%n) to (%n) step (%n) {
        "scf.reduce"() {marked} : () -> ()
      }
      "linalg.add"(%m, %m, %m) <{operandSegmentSizes = array<i32: 2, 1>}> ({
      ^bb0(%x: f32, %y: f32, %z: f32):
        %d = arith.subf %x, %y : f32
        linalg.yield %d : f32
      }) : (memref<2xf32>, memref<2xf32>, memref<2xf32>) -> ()
      return
    }"#;
    let printed = opt(&[], text).stdout;
    assert!(printed.contains(r#""scf.reduce"() {marked}"#), "{printed}");
    assert!(printed.contains(r#""linalg.add"("#) && printed.contains("arith.subf"), "{printed}");
    assert_eq!(opt(&[], &printed).stdout, printed);
}

#[cfg(unix)]
#[test]
fn output_goes_through_a_link_and_into_a_device() {
    let folder = tempfile::tempdir().unwrap();
    let [link, target] = ["link", "target"].map(|name| folder.path().join(name));
    std::os::unix::fs::symlink("target", &link).unwrap();
    assert_eq!(opt(&["-o", link.to_str().unwrap()], "").status, 0);
    assert!(link.is_symlink());
    assert_eq!(fs::read_to_string(target).unwrap(), EMPTY_MODULE);
    assert_eq!(opt(&["-o", "/dev/stdout"], "").stdout, EMPTY_MODULE);
}

#[test]
fn an_error_at_a_call_site_names_each_caller() {
    let text = r#"%0 = "ub.poison"() <{value = 1}> : () -> i8
        loc(callsite("inner.c":1:2 at callsite("middle.c":3:4 at "outer.c":5:6)))"#;
    let stderr = opt(&[], text).stderr;
    let places: Vec<_> = stderr.lines().filter_map(|line| line.split_once(": ")).collect();
    assert_eq!(
        places.iter().map(|it| it.0).collect::<Vec<_>>(),
        ["inner.c:1:2", "middle.c:3:4", "outer.c:5:6"]
    );
}

#[test]
fn impossible_ops_are_refused_and_their_near_misses_are_not() {
    let cases = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/cases");
    let flags = ["--allow-unregistered-dialect", "--split-input-file", "--verify-diagnostics"];
    for (folder, announces) in [("refused", true), ("accepted", false)] {
        for entry in cases.join(folder).read_dir().unwrap() {
            let path = entry.unwrap().path();
            let text = fs::read_to_string(&path).unwrap();
            for part in text.split("// -----") {
                assert_eq!(part.contains("expected-error"), announces, "{part}");
            }
            let outcome = opt(&flags, text);
            assert_eq!((outcome.status, &*outcome.stderr), (0, ""), "{}", path.display());
        }
    }
}

#[test]
fn a_dialect_is_loaded_however_the_input_names_it() {
    let barrier = "module {\n  nvvm.barrier0\n}\n\n";
    assert_eq!(opt(&[], "nvvm.barrier0").stdout, barrier);
    let escaped = r#""\6Evvm.barrier0"() : () -> ()"#;
    assert_eq!(opt(&["--allow-unregistered-dialect"], escaped).stdout, barrier);
    let bytecode = spawn(&["--emit-bytecode"]);
    bytecode.stdin.as_ref().unwrap().write_all(barrier.as_bytes()).unwrap();
    let bytecode = bytecode.wait_with_output().unwrap().stdout;
    assert_eq!(opt(&["--allow-unregistered-dialect"], bytecode).stdout, barrier);

    let attribute = opt(&[], "module attributes {a.b = #omp<procbindkind nowhere>} {}");
    assert!(attribute.stderr.contains("'nowhere'"), "{}", attribute.stderr);
    let key = opt(&[], "module attributes {nvvm.kernel} {}");
    assert_eq!(key.status, 1, "only a function can be a kernel");
    assert!(opt(&["--show-dialects"], "").stdout.contains(",wasmssa,"));
}
