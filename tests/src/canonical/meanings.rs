//! The meanings of the scalar ops, against what LLVM computes on edge values.

use std::collections::BTreeSet;
use std::fmt::Write;

use fastrand::Rng;
use odsl::{Context, FloatKind, Ir, Op, Source};
use odsl_ir::__private::{Ending, Evaluator, Scalar};

use super::{BACK_ENDS, llvm};

const DIALECTS: [&str; 4] = ["arith.", "complex.", "index.", "math."];
const TYPES: [&str; 8] = ["i1", "i8", "i32", "i64", "index", "f32", "f64", "complex<f32>"];
const INPUTS: usize = 60;
/// These have no operand, or one that is no number of `TYPES`.
const LEFT_OUT: [&str; 7] = [
    "arith.constant",
    "arith.scaling_extf",
    "arith.scaling_truncf",
    "complex.constant",
    "index.bool.constant",
    "index.constant",
    "index.sizeof",
];

/// These must agree in every bit, as all of `arith` and `index` must.
const EXACT_IN_MATH: &str = "absf ceil clampf copysign floor fma round roundeven sqrt trunc";
const EXACT_IN_COMPLEX: &str = "add bitcast conj create im neg re sub";

const C_LIBRARY: &str = "func.func private @expm1f(f32) -> f32
func.func private @expm1(f64) -> f64
func.func private @hypotf(f32, f32) -> f32
";

/// One op with its types, in generic form.
struct Use {
    name: &'static str,
    properties: String,
    operands: Vec<&'static str>,
    results: Vec<&'static str>,
}

impl Use {
    fn text(&self) -> String {
        let operands =
            Vec::from_iter((0..self.operands.len()).map(|index| format!("%x{index}"))).join(", ");
        let (name, count, types) =
            (self.name, self.results.len(), [self.operands.join(", "), self.results.join(", ")]);
        format!(
            "%r:{count} = \"{name}\"({operands}) {} : ({}) -> ({})\n",
            self.properties, types[0], types[1]
        )
    }

    /// Absent unless it verifies.
    fn parse(&self, ir: &mut Ir<'_>) -> Option<Op> {
        let sources = self
            .operands
            .iter()
            .enumerate()
            .map(|(index, ty)| format!("%x{index} = \"t.source\"() : () -> {ty}\n"));
        let module =
            ir.parse(Source::new("use.mlir", &(String::from_iter(sources) + &self.text()))).ok()?;
        module.verify(ir).ok().and_then(|()| module.walk(ir).last())
    }
}

/// MLIR fails to lower the others, or makes a loop that never ends.
fn has_lowering(name: &str, operands: &[&str]) -> bool {
    match name {
        "math.ipowi" | "math.fpowi" => !operands.contains(&"index") && !operands.contains(&"i1"),
        "arith.addui_extended" => !operands.contains(&"index"),
        _ => true,
    }
}

/// Every way to use an op on `TYPES`, where the last operand and the last result may have types of their own.
fn uses(ctx: &Context, name: &'static str) -> Vec<Use> {
    let properties: Vec<String> = match name {
        "arith.cmpi" => (0..10).map(|it| format!("<{{predicate = {it}}}>")).collect(),
        "arith.cmpf" => (0..16).map(|it| format!("<{{predicate = {it}}}>")).collect(),
        "index.cmp" => "eq ne slt sle sgt sge ult ule ugt uge"
            .split(' ')
            .map(|it| format!("<{{pred = #index<cmp_predicate {it}>}}>"))
            .collect(),
        _ => vec![String::new()],
    };
    let (mut ir, mut found) = (Ir::new(ctx), Vec::new());
    let mut shapes = BTreeSet::new();
    for (a, b) in TYPES.into_iter().flat_map(|a| TYPES.map(|b| (a, b))) {
        shapes.extend([
            (vec![a], vec![b]),
            (vec![a, a], vec![b]),
            (vec![a, b], vec![a]),
            (vec![a, b, b], vec![b]),
        ]);
        shapes.extend([
            (vec![a], vec![a, a]),
            (vec![a, a], vec![a, a]),
            (vec![a, a], vec![a, "i1"]),
        ]);
    }
    for (operands, results) in shapes {
        let with = |properties: &String| Use {
            name,
            properties: properties.clone(),
            operands: operands.clone(),
            results: results.clone(),
        };
        if has_lowering(name, &operands) && with(&properties[0]).parse(&mut ir).is_some() {
            found.extend(properties.iter().map(with));
        }
    }
    found
}

/// The types of the numbers that a value is made of.
fn parts(ty: &'static str) -> Vec<&'static str> {
    if ty.starts_with("complex") { vec!["f32"; 2] } else { vec![ty] }
}

fn width(ty: &str) -> u32 {
    ty[1..].parse().unwrap_or(64)
}

fn edge(ty: &str, random: &mut Rng) -> u64 {
    let Some(kind) = FloatKind::from_keyword(ty) else {
        let top = 1_u64 << (width(ty) - 1);
        return random
            .choice([
                0,
                1,
                2,
                3,
                7,
                u64::MAX,
                u64::MAX - 1,
                top,
                top - 1,
                top + 1,
                width(ty).into(),
                0x5A5A_1234_F0F0_9876,
            ])
            .unwrap();
    };
    let size = random
        .choice([
            0.0,
            0.5,
            1.0,
            1.5,
            2.0,
            2.5,
            3.0,
            0.1,
            100.75,
            1e-42,
            3e9,
            3e38,
            f64::INFINITY,
            f64::NAN,
        ])
        .unwrap();
    kind.from_f64(if random.bool() { size } else { -size }) as u64
}

fn scalar(ty: &str, words: &[u64]) -> Scalar {
    match (FloatKind::from_keyword(ty), words) {
        (_, &[real, imaginary]) => Scalar::complex(FloatKind::F32, real.into(), imaginary.into()),
        (Some(kind), _) => Scalar::float(kind, words[0].into()),
        (None, _) => Scalar::int(words[0].into()),
    }
}

/// A function that applies the op to each row of words, and emits the results.
fn function(number: usize, each: &Use, rows: &[Vec<u64>]) -> String {
    let table = format!("memref<{}x{}xi64>", rows.len(), rows[0].len());
    let signed = Vec::from_iter(
        rows.iter().map(|row| Vec::from_iter(row.iter().map(|it| it.cast_signed()))),
    );
    let mut text =
        format!("memref.global \"private\" constant @rows{number} : {table} = dense<{signed:?}>\n");
    _ = writeln!(
        text,
        "func.func @use{number}() {{\n%rows = memref.get_global @rows{number} : {table}\naffine.for %row = 0 to {} {{",
        rows.len()
    );
    let mut column = 0..;
    for (index, ty) in each.operands.iter().enumerate() {
        let names = if parts(ty).len() == 1 {
            vec![format!("x{index}")]
        } else {
            vec![format!("re{index}"), format!("im{index}")]
        };
        for ((name, part), column) in names.iter().zip(parts(ty)).zip(&mut column) {
            let bits = format!("i{}", width(part));
            let narrow = if width(part) < 64 { "trunci" } else { "bitcast" };
            _ = writeln!(text, "%{name}_word = affine.load %rows[%row, {column}] : {table}");
            _ = writeln!(text, "%{name}_bits = arith.{narrow} %{name}_word : i64 to {bits}");
            _ = writeln!(
                text,
                "%{name} = arith.{} %{name}_bits : {bits} to {part}",
                if part == "index" { "index_cast" } else { "bitcast" }
            );
        }
        if let [real, imaginary] = &names[..] {
            _ = writeln!(text, "%x{index} = complex.create %{real}, %{imaginary} : {ty}");
        }
    }
    text += &lowerable(each);
    for (index, ty) in each.results.iter().enumerate() {
        for (part, taken) in parts(ty).into_iter().zip(["re", "im"]) {
            _ = match part == *ty {
                true => writeln!(
                    text,
                    "%y{taken}{index} = builtin.unrealized_conversion_cast %r#{index} : {ty} to {ty}"
                ),
                false => writeln!(text, "%y{taken}{index} = complex.{taken} %r#{index} : {ty}"),
            };
            text += &llvm::emit(&format!("y{taken}{index}"), part);
        }
    }
    text + "}\nreturn\n}\n"
}

/// The op, or what stands in for it where MLIR's lowering is absent, wrong or rough.
fn lowerable(each: &Use) -> String {
    let ty = each.operands[0];
    let of_class = |bits: u32| {
        format!("%r = \"llvm.intr.is.fpclass\"(%x0) <{{bit = {bits} : i32}}> : ({ty}) -> i1\n")
    };
    match each.name {
        "math.isinf" => of_class(0x204),
        "math.isnormal" => of_class(0x108),
        "math.clampf" => {
            format!("%low = arith.minimumf %x0, %x2 : {ty}\n%r = arith.maximumf %low, %x1 : {ty}\n")
        }
        "index.ceildivs" => "%r = arith.ceildivsi %x0, %x1 : index\n".to_owned(),
        "math.expm1" if ty == "f32" => "%r = func.call @expm1f(%x0) : (f32) -> f32\n".to_owned(),
        "math.expm1" => "%r = func.call @expm1(%x0) : (f64) -> f64\n".to_owned(),
        "complex.abs" => "%r = func.call @hypotf(%re0, %im0) : (f32, f32) -> f32\n".to_owned(),
        _ => each.text(),
    }
}

/// Whether two results differ only as a library function or a formula of several roundings may.
fn is_near(name: &str, ty: &str, texts: &[String; 2]) -> bool {
    let slack = if ty == "f64" { 1e-13 } else { 1e-5 };
    let is_exact = match name.split_once('.') {
        Some(("math", op)) => EXACT_IN_MATH.split(' ').any(|it| it == op),
        Some(("complex", op)) => EXACT_IN_COMPLEX.split(' ').any(|it| it == op),
        _ => true,
    };
    let [ours, theirs] = texts.each_ref().map(|text| {
        let parts = text.trim_matches(['(', ')']).split(", ");
        Vec::from_iter(parts.map(|part| part.parse().unwrap_or(f64::NAN)))
    });
    let size = ours.iter().copied().fold(0.0, f64::hypot);
    let is_close = |(a, b): (&f64, &f64)| (a - b).abs() <= slack * size;
    !is_exact && ty.contains('f') && size.is_finite() && ours.iter().zip(&theirs).all(is_close)
}

#[test]
fn the_meanings_are_what_llvm_computes() {
    if !llvm::is_installed() {
        return;
    }
    let (ctx, mut random) = (&BACK_ENDS[0], Rng::with_seed(1));
    let names = ctx
        .op_kinds()
        .map(|kind| kind.name(ctx))
        .filter(|name| DIALECTS.iter().any(|it| name.starts_with(it)));
    let (mut program, mut calls, mut expected, mut untested) =
        ([llvm::EMIT, C_LIBRARY].concat(), String::new(), Vec::new(), BTreeSet::new());
    for name in names.filter(|name| !LEFT_OUT.contains(name)) {
        untested.insert(name);
        for each in uses(ctx, name) {
            let draw =
                |_| {
                    Vec::from_iter(each.operands.iter().map(|ty| {
                        Vec::from_iter(parts(ty).iter().map(|part| edge(part, &mut random)))
                    }))
                };
            let inputs: Vec<_> = (0..INPUTS).map(draw).collect();
            let [generated, interpreted] = BACK_ENDS.each_ref().map(|ctx| {
                let mut ir = Ir::new(ctx);
                let (op, mut evaluator) = (each.parse(&mut ir).unwrap(), Evaluator::new(&ir));
                let results = |words: &Vec<Vec<u64>>| {
                    let found = evaluator
                        .evaluate(
                            op,
                            each.operands
                                .iter()
                                .zip(words)
                                .map(|(ty, words)| Some(scalar(ty, words))),
                            64,
                        )
                        .unwrap();
                    (found.ending == Ending::Defined && !found.is_inexact)
                        .then(|| Vec::from_iter(found.results.into_iter().flatten()))
                };
                Vec::from_iter(inputs.iter().map(results))
            });
            assert_eq!(
                format!("{generated:?}"),
                format!("{interpreted:?}"),
                "the back ends differ on {name}"
            );
            let (rows, results): (Vec<_>, Vec<_>) = inputs
                .iter()
                .zip(generated)
                .filter_map(|(words, it)| Some((words.concat(), it?)))
                .unzip();
            if !rows.is_empty() {
                untested.remove(name);
                program += &function(expected.len(), &each, &rows);
                _ = writeln!(calls, "call @use{}() : () -> ()", expected.len());
                expected.push((each, rows, results));
            }
        }
    }

    let output = llvm::run(&format!("{program}func.func @start() {{\n{calls}return\n}}"));
    let (mut output, mut wrong) = (&output[..], Vec::new());
    for (each, rows, results) in &expected {
        let mut first = None;
        for (row, (result, ty)) in rows
            .iter()
            .zip(results)
            .flat_map(|(row, all)| all.iter().zip(&each.results).map(move |it| (row, it)))
        {
            let words = output.split_off(..parts(ty).len()).unwrap();
            let found = scalar(ty, words);
            let texts = [result, &found].map(|it| it.display(width(ty)).to_string());
            if !result.is_same(&found, width(ty)) && !is_near(each.name, ty, &texts) {
                let [ours, theirs] = texts;
                first.get_or_insert(format!(
                    "{}  on {row:x?} means {ours}, but LLVM gives {theirs}",
                    each.text()
                ));
            }
        }
        wrong.extend(first);
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    let inexact = BTreeSet::from(["complex.atan2", "complex.pow", "complex.powi"]);
    assert_eq!(untested, inexact, "these have no exact meaning on any input");
}
