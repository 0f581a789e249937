//! Runs lowered matrix intrinsics with `lli`, and compares the numbers with those from plain Rust.

use std::fmt::Write;

use crate::{ODSL_OPT, has, run, try_run};

const LOWER: &str = "--lower-matrix-intrinsics";
const ELEMENTS: [&str; 4] = ["f32", "f64", "i32", "i64"];

/// What memory holds where nothing is stored.
const UNTOUCHED: i64 = -99;

/// Loads `A` and `B`, and stores `(A·B)ᵀ·A` with a stride and `A·B` as one flat vector after it.
struct Kernel {
    element: &'static str,
    /// `A` is `m`×`k`, and `B` is `k`×`n`.
    m: usize,
    k: usize,
    n: usize,
    stride: usize,
    stride_type: &'static str,
    has_constant_stride: bool,
}

/// Every shape of the product up to 8×8, with the other choices in rotation.
fn kernels() -> Vec<Kernel> {
    // 200 is negative as an `i8`, and twice it overflows.
    let strides = [("i64", 8), ("i32", 11), ("i8", 200), ("i128", 9), ("i16", 8)];
    let kernel = |index: usize| {
        let (m, n) = (index / 8 + 1, index % 8 + 1);
        let (stride_type, stride) = strides[index % strides.len()];
        let (element, k) = (ELEMENTS[(m + n) % 4], (3 * m + 5 * n + index / 16) % 8 + 1);
        Kernel {
            element,
            m,
            k,
            n,
            stride,
            stride_type,
            has_constant_stride: index.is_multiple_of(3),
        }
    };
    (0..64).map(kernel).collect()
}

impl Kernel {
    /// The input, which holds `A` from its start and `B` one element later.
    fn input(&self) -> Vec<i64> {
        (0..8 * self.stride as i64 + 1).map(|at| (at * at + 3 * at) % 11 - 5).collect()
    }

    fn flat_offset(&self) -> usize {
        self.k * self.stride
    }

    fn expected(&self) -> Vec<i64> {
        let (input, &Self { m, k, n, stride, .. }) = (self.input(), self);
        let a = |row, column| input[column * stride + row];
        let b = |row, column| a(row + 1, column);
        let product = |row, column| (0..k).map(|i| a(row, i) * b(i, column)).sum::<i64>();
        let mut output = vec![UNTOUCHED; self.flat_offset()];
        for (row, column) in (0..n).flat_map(|row| (0..k).map(move |column| (row, column))) {
            output[column * stride + row] = (0..m).map(|i| product(i, row) * a(i, column)).sum();
        }
        output.extend((0..m * n).map(|at| product(at % m, at / m)));
        output
    }

    fn mlir(&self, name: usize) -> String {
        let &Self { element, m, k, n, stride, stride_type, .. } = self;
        let [a, b, c, d] =
            [m * k, k * n, m * n, n * k].map(|size| format!("vector<{size}x{element}>"));
        let used = if self.has_constant_stride { "%constant" } else { "%given" };
        let shape = |rows, columns| format!("rows = {rows} : i32, columns = {columns} : i32");
        let access = |rows, columns| {
            format!("<stride = {used}> {{isVolatile = false, {}}}", shape(rows, columns))
        };
        let sizes = |m, k, n| {
            format!("{{lhs_rows = {m} : i32, lhs_columns = {k} : i32, rhs_columns = {n} : i32}}")
        };
        let pointer = format!("!llvm.ptr stride {stride_type}");
        format!(
            "llvm.func @kernel{name}(%in: !llvm.ptr, %out: !llvm.ptr, %given: {stride_type}) {{
                %constant = llvm.mlir.constant({stride} : {stride_type}) : {stride_type}
                %next = llvm.getelementptr %in[1] : (!llvm.ptr) -> !llvm.ptr, {element}
                %flat = llvm.getelementptr %out[{}] : (!llvm.ptr) -> !llvm.ptr, {element}
                %a = llvm.intr.matrix.column.major.load %in, {} : {a} from {pointer}
                %b = llvm.intr.matrix.column.major.load %next, {} : {b} from {pointer}
                %c = llvm.intr.matrix.multiply %a, %b {} : ({a}, {b}) -> {c}
                llvm.store %c, %flat {{alignment = 4}} : {c}, !llvm.ptr
                %again = llvm.load %flat {{alignment = 4}} : !llvm.ptr -> {c}
                %t = llvm.intr.matrix.transpose %again {{{}}} : {c} into {c}
                %d = llvm.intr.matrix.multiply %t, %a {} : ({c}, {a}) -> {d}
                llvm.intr.matrix.column.major.store %d, %out, {} : {d} to {pointer}
                llvm.return
            }}\n",
            self.flat_offset(),
            access(m, k),
            access(k, n),
            sizes(m, k, n),
            shape(m, n),
            sizes(n, m, k),
            access(n, k),
        )
    }

    fn bytes(&self, numbers: &[i64]) -> Vec<u8> {
        let encode = |&number: &i64| match self.element {
            "f32" => (number as f32).to_ne_bytes().to_vec(),
            "f64" => (number as f64).to_ne_bytes().to_vec(),
            "i32" => (number as i32).to_ne_bytes().to_vec(),
            _ => number.to_ne_bytes().to_vec(),
        };
        numbers.iter().flat_map(encode).collect()
    }

    /// Floats are compared as numbers, since a sum of products may be a negative zero.
    fn take_numbers(&self, bytes: &mut &[u8], count: usize) -> Vec<f64> {
        let decode = |bytes: &[u8]| match self.element {
            "f32" => f32::from_ne_bytes(bytes.try_into().unwrap()).into(),
            "f64" => f64::from_ne_bytes(bytes.try_into().unwrap()),
            "i32" => i32::from_ne_bytes(bytes.try_into().unwrap()).into(),
            _ => i64::from_ne_bytes(bytes.try_into().unwrap()) as f64,
        };
        let size = self.bytes(&[0]).len();
        bytes.split_off(..size * count).unwrap().chunks(size).map(decode).collect()
    }
}

/// LLVM IR that calls each kernel, and writes its output buffer to standard output.
fn harness(kernels: &[Kernel]) -> Result<String, std::fmt::Error> {
    let (mut globals, mut calls) = (String::new(), String::new());
    for (index, kernel) in kernels.iter().enumerate() {
        let blank = kernel.bytes(&vec![UNTOUCHED; kernel.expected().len()]);
        for (name, bytes) in [("in", &kernel.bytes(&kernel.input())), ("out", &blank)] {
            let text: String = bytes.iter().map(|byte| format!("\\{byte:02X}")).collect();
            writeln!(
                globals,
                "@{name}{index} = global [{} x i8] c\"{text}\", align 8",
                bytes.len()
            )?;
        }
        let Kernel { stride_type, stride, .. } = kernel;
        writeln!(
            calls,
            "call void @kernel{index}(ptr @in{index}, ptr @out{index}, {stride_type} {stride})"
        )?;
        writeln!(calls, "call i64 @write(i32 1, ptr @out{index}, i64 {})", blank.len())?;
    }
    Ok(format!(
        "{globals}declare i64 @write(i32, ptr, i64)\ndefine i32 @main() {{\n{calls}ret i32 0\n}}\n"
    ))
}

#[test]
fn lowered_programs_give_the_right_numbers() {
    let kernels = kernels();
    let source: String = kernels.iter().enumerate().map(|(index, it)| it.mlir(index)).collect();
    let lowered = run(ODSL_OPT, &[LOWER], &source);
    assert!(!lowered.contains("llvm.intr"));
    if !has("mlir-translate-22") || !has("lli-22") {
        return;
    }
    let program =
        run("mlir-translate-22", &["--mlir-to-llvmir"], &lowered) + &harness(&kernels).unwrap();
    let output = try_run("lli-22", &["-O0"], program.as_bytes());
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));

    let mut bytes = &output.stdout[..];
    for (index, kernel) in kernels.iter().enumerate() {
        let expected: Vec<_> = kernel.expected().into_iter().map(|it| it as f64).collect();
        assert_eq!(
            kernel.take_numbers(&mut bytes, expected.len()),
            expected,
            "{}",
            kernel.mlir(index)
        );
    }
}

#[test]
fn a_huge_matrix_is_refused() {
    let input = "llvm.func @f(%m: vector<1000000xf32>) {
        %t = llvm.intr.matrix.transpose %m {rows = 1000 : i32, columns = 1000 : i32}
            : vector<1000000xf32> into vector<1000000xf32>
        llvm.return
    }";
    let output = try_run(ODSL_OPT, &[LOWER], input.as_bytes());
    let message = "<stdin>:2:14: error: 'llvm.intr.matrix.transpose' op has a 1000×1000 matrix, \
        but at most 65536 elements can be lowered (in pass 'lower-matrix-intrinsics' on 'builtin.module')\n";
    assert!(
        output.stderr.starts_with(message.as_bytes()),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    assert_eq!((output.status.code(), &output.stdout[..]), (Some(1), &b""[..]));
}
