//! Runs `odsl-mc` as a user does.

use std::fs;
use std::process::Command;

const DOT: &str = "\tv_dot4c_i32_i8 v1, s2, v3";

/// The status, the output, and the first line of each error, for a file that holds `input`.
fn mc(arguments: &[&str], input: impl AsRef<[u8]>) -> (i32, String, Vec<String>) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("in.s"), input).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_odsl-mc"));
    let output = command.current_dir(&folder).args(arguments).arg("in.s").output().unwrap();
    let stderr = String::from_utf8(output.stderr).unwrap();
    let errors = stderr.lines().filter(|line| line.contains("error: ")).map(str::to_owned);
    (output.status.code().unwrap(), String::from_utf8(output.stdout).unwrap(), errors.collect())
}

#[test]
fn assembly_goes_on_past_comments_and_errors() {
    let input = "# one\n.text\n\n/* two\n*/ v_dot4c_i32_i8 v1, s2, v3 ; three\r\n  nop // four\n\
                 v_dot4c_i32_i8 v1, /* five */ s2, v3\n/* six";
    let (status, output, errors) = mc(&["-mcpu=gfx1012", "-show-encoding"], input);
    assert_eq!(output, format!("{DOT} ; encoding: [0x02,0x06,0x02,0x1a]\n").repeat(2));
    let expected = [
        "in.s:6:3: error: unknown instruction `nop`",
        "in.s:8:1: error: this comment is not closed",
    ];
    assert_eq!(errors, expected);
    assert_eq!(status, 1);
}

#[test]
fn bytes_run_on_across_lines_and_each_mistake_is_located() {
    let input = "0x02 0x06\n0x02,0x1a\n 0xff,0xff,0xff,0xff,0xff\n2 6 256 26\n\
                 [0x02,0x06] [2,6,2,26]\n0xff,0x06,0x02,0x1a,0x01\n";
    let (status, output, errors) = mc(&["--mcpu=gfx1011", "--disassemble"], input);
    assert_eq!(output, format!("{DOT}\n").repeat(2));
    let expected = [
        "in.s:3:2: error: unknown encoding: no instruction of gfx1011 fits",
        "in.s:4:5: error: expected a byte, but found `256`",
        "in.s:5:2: error: truncated encoding: it ends after 2 of at least 4 bytes",
        "in.s:6:1: error: truncated encoding: it ends after 5 of at least 8 bytes",
    ];
    assert_eq!(errors, expected);
    assert_eq!(status, 1);
}

#[test]
fn the_status_tells_success_from_a_wrong_call() {
    assert_eq!(mc(&["--mcpu", "gfx1011"], DOT), (0, format!("{DOT}\n"), Vec::new()));
    assert_eq!(mc(&["--mcpu=gfx1010"], DOT).0, 2);
    assert_eq!(mc(&[], DOT).0, 2);
}

#[test]
fn a_mark_moves_no_error_and_a_wrong_encoding_is_named() {
    let errors = |input: &[u8]| mc(&["--mcpu=gfx1011"], input).2;
    assert_eq!(errors("\u{feff}\tnop".as_bytes()), ["in.s:1:2: error: unknown instruction `nop`"]);
    let latin =
        "in.s:1:6: error: this file is not valid UTF-8: it has the byte 0xE9; save it as UTF-8";
    assert_eq!(errors(b"; caf\xe9"), [latin]);
}
