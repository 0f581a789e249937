//! Runs programs with the tools of MLIR and LLVM.

use std::io::Write;
use std::process::{Command, Stdio};

use odsl_test_support::has;

const LOWERING: [&str; 10] = [
    "--lower-affine",
    "--convert-complex-to-standard",
    "--convert-math-to-funcs",
    "--convert-math-to-llvm=approximate-log1p=false",
    "--convert-math-to-libm",
    // Unlike `--arith-expand`, it keeps the sign of a zero through `maximumf`.
    "--convert-arith-to-llvm",
    "--convert-scf-to-cf",
    "--expand-strided-metadata",
    "--convert-to-llvm",
    "--reconcile-unrealized-casts",
];

/// What a program declares to have a number printed.
pub(super) const EMIT: &str = "func.func private @emit(i64)\n";
const EMIT_IN_LLVM: &str = r#"
@format = constant [6 x i8] c"%llu\0A\00"
declare i32 @printf(ptr, ...)
define void @emit(i64 %number) {
  call i32 (ptr, ...) @printf(ptr @format, i64 %number)
  ret void
}
define i32 @main() {
  call void @start()
  ret i32 0
}"#;

pub(super) fn is_installed() -> bool {
    ["mlir-opt-22", "mlir-translate-22", "lli-22"].into_iter().all(has)
}

pub(super) fn pipe(program: &str, arguments: &[&str], input: &str) -> String {
    let mut command = Command::new(program);
    let mut child = command
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success(), "{program}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// The numbers that the function `start` emits.
pub(super) fn run(program: &str) -> Vec<u64> {
    run_lowered(&pipe("mlir-opt-22", &LOWERING, program))
}

/// The same for a program that is in the `llvm` dialect already.
pub(super) fn run_lowered(program: &str) -> Vec<u64> {
    let translated = pipe("mlir-translate-22", &["--mlir-to-llvmir"], program);
    let whole = translated.replace("declare void @emit(i64)", EMIT_IN_LLVM);
    pipe("lli-22", &["-O0"], &whole).lines().map(|line| line.parse().unwrap()).collect()
}

/// The ops that emit the bits of `%{name}`, which is an integer, an `index` or a float.
pub(super) fn emit(name: &str, ty: &str) -> String {
    let to_bits = match (ty, ty[1..].parse::<u32>()) {
        ("index", _) => format!("arith.index_cast %{name} : index to i64"),
        (_, Ok(width)) if ty.starts_with('f') => {
            let bits = format!("{name}_bits");
            return format!(
                "%{bits} = arith.bitcast %{name} : {ty} to i{width}\n{}",
                emit(&bits, &format!("i{width}"))
            );
        }
        (_, Ok(..=63)) => format!("arith.extui %{name} : {ty} to i64"),
        (_, Ok(65..)) => format!("arith.trunci %{name} : {ty} to i64"),
        _ => return format!("func.call @emit(%{name}) : (i64) -> ()\n"),
    };
    format!("%{name}_word = {to_bits}\nfunc.call @emit(%{name}_word) : (i64) -> ()\n")
}
