//! Seeded random programs must print the same under `lli` before and after.
//!
//! They are free of poison and undefined behaviour. Constants and recent values are favoured, so that rules fire.

use std::fmt::Write;

use fastrand::Rng;

use super::{canonicalized, llvm, lowered};

const INTEGERS: [&str; 9] = ["i1", "i5", "i8", "i16", "i32", "i33", "i64", "i128", "index"];
const FLOATS: [&str; 2] = ["f32", "f64"];
const FUNCTIONS: usize = 60;
const MAX_DEPTH: usize = 3;

type Ty = &'static str;

struct Writer {
    random: Rng,
    text: String,
    /// Those in scope.
    values: Vec<(String, Ty)>,
    cells: Vec<(String, Ty)>,
    names: usize,
    depth: usize,
}

impl Writer {
    fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.random.usize(..options.len())]
    }

    fn word(&mut self, words: &'static str) -> &'static str {
        self.pick(&Vec::from_iter(words.split(' ')))
    }

    fn name(&mut self) -> String {
        self.names += 1;
        format!("%v{}", self.names)
    }

    /// Adds an op whose result no later op picks.
    fn aside(&mut self, op: &str) -> String {
        let name = self.name();
        _ = writeln!(self.text, "{name} = {op}");
        name
    }

    fn define(&mut self, op: &str, ty: Ty) -> String {
        let name = self.aside(op);
        self.values.push((name.clone(), ty));
        name
    }

    fn int(&mut self, value: i64, ty: Ty) -> String {
        let unused = 64 - width(ty).min(64);
        self.aside(&format!(
            "\"arith.constant\"() <{{value = {} : {ty}}}> : () -> {ty}",
            value << unused >> unused
        ))
    }

    fn value(&mut self, ty: Ty) -> String {
        let known: Vec<_> = self
            .values
            .iter()
            .rev()
            .filter(|it| it.1 == ty)
            .take(3)
            .map(|it| it.0.clone())
            .collect();
        if let Some(value) = self.random.choice(known).filter(|_| self.random.u8(..3) > 0) {
            return value;
        }
        if FLOATS.contains(&ty) {
            let number = self.word("0.0 -0.0 1.0 -1.0 2.0 0.1 -7.5 1.0e30");
            return self.aside(&format!("arith.constant {number} : {ty}"));
        }
        let top = 1 << (width(ty).min(64) - 1);
        let number = self.pick(&[0, 0, 1, 1, -1, -1, 2, 3, 8, -100, top, !top]);
        self.int(number, ty)
    }

    fn ty(&mut self) -> Ty {
        let recent = self.values.last().map(|it| it.1).filter(|_| self.random.u8(..4) > 0);
        recent.unwrap_or_else(|| self.pick(&[&INTEGERS[..], &FLOATS].concat()))
    }

    fn integer_op(&mut self, ty: Ty) {
        let (a, b) = (self.value(ty), self.value(ty));
        let op = match self.random.u8(..10) {
            0 => {
                let op = format!(
                    "arith.cmpi {}, {a}, {b} : {ty}",
                    self.word("eq ne slt sle sgt sge ult ule ugt uge")
                );
                return drop(self.define(&op, "i1"));
            }
            1 => return self.cast(&a, ty),
            2 if width(ty) > 1 => {
                let (name, divisor) = (
                    self.word("divsi divui remsi remui ceildivsi ceildivui floordivsi"),
                    self.pick(&[1, 2, 3, 8]),
                );
                format!("arith.{name} {a}, {} : {ty}", self.int(divisor, ty))
            }
            3 => {
                let (name, places) =
                    (self.word("shli shrsi shrui"), self.random.u32(..width(ty).min(4)));
                format!("arith.{name} {a}, {} : {ty}", self.int(places.into(), ty))
            }
            4 if ty == "index" => {
                format!("index.{} {a}, {b}", self.word("add sub mul maxs minu and or xor"))
            }
            5 if ty == "index" => format!(
                "affine.apply affine_map<(i, j) -> ({})>({a}, {b})",
                self.pick(&["i + j * 2", "i - j + 3", "j"])
            ),
            4 => format!("math.{} {a} : {ty}", self.word("absi ctpop ctlz cttz")),
            _ => format!(
                "arith.{} {a}, {b} : {ty}",
                self.word("addi addi subi subi muli andi ori xori minsi maxsi minui maxui")
            ),
        };
        self.define(&op, ty);
    }

    fn cast(&mut self, value: &str, from: Ty) {
        let to = self.pick(&[&INTEGERS[..], &FLOATS].concat());
        let op = match (from, to) {
            _ if from == to || FLOATS.contains(&to) && (from == "index" || from == "i128") => {
                return;
            }
            (_, "f32" | "f64") => self.word("sitofp uitofp"),
            ("index", _) | (_, "index") => self.word("index_cast index_castui"),
            _ if width(from) < width(to) => self.word("extsi extui"),
            _ => "trunci",
        };
        self.define(&format!("arith.{op} {value} : {from} to {to}"), to);
    }

    fn float_op(&mut self, ty: Ty) {
        let (a, b) = (self.value(ty), self.value(ty));
        let (op, ty) = match self.random.u8(..8) {
            0 => (
                format!(
                    "arith.cmpf {}, {a}, {b} : {ty}",
                    self.word("oeq ogt ole one ord ueq ult une uno")
                ),
                "i1",
            ),
            1 if ty == "f32" => (format!("arith.extf {a} : f32 to f64"), "f64"),
            1 => (format!("arith.truncf {a} : f64 to f32"), "f32"),
            2 => (
                format!(
                    "{} {a} : {ty}",
                    self.word(
                        "arith.negf arith.negf math.absf math.floor math.sqrt math.roundeven"
                    )
                ),
                ty,
            ),
            _ => (
                format!(
                    "arith.{} {a}, {b} : {ty}",
                    self.word("addf subf mulf divf remf minimumf maximumf")
                ),
                ty,
            ),
        };
        self.define(&op, ty);
    }

    fn memory_op(&mut self, ty: Ty) {
        let (value, cell) =
            (self.value(ty), self.cells.iter().rfind(|it| it.1 == ty).map(|it| it.0.clone()));
        let Some(cell) = cell else {
            let two = self.int(2, "index");
            let cell = self.aside(&format!("memref.alloca({two}) : memref<?x{ty}>"));
            _ = writeln!(
                self.text,
                "affine.for %each = 0 to 2 {{ memref.store {value}, {cell}[%each] : memref<?x{ty}> }}"
            );
            return self.cells.push((cell, ty));
        };
        let (any, one) = (self.value("index"), self.int(1, "index"));
        let place = format!(
            "{cell}[{}] : memref<?x{ty}>",
            self.aside(&format!("arith.andi {any}, {one} : index"))
        );
        match self.random.bool() {
            true => _ = writeln!(self.text, "memref.store {value}, {place}"),
            false => drop(self.define(&format!("memref.load {place}"), ty)),
        }
    }

    /// A few ops in a scope of their own, and then a value of each type.
    fn inside(&mut self, arguments: &[(String, Ty)], gives: &[Ty]) -> String {
        let outer = (self.values.len(), self.cells.len());
        self.values.extend_from_slice(arguments);
        self.depth += 1;
        let count = self.random.usize(..4);
        self.ops(count);
        let given = Vec::from_iter(gives.iter().map(|ty| self.value(ty))).join(", ");
        self.depth -= 1;
        self.values.truncate(outer.0);
        self.cells.truncate(outer.1);
        format!("{given} : {}", gives.join(", "))
    }

    fn control_op(&mut self, ty: Ty) {
        let (types, name) = ([ty, self.ty()], self.name());
        let (list, starts) = (types.join(", "), types.map(|ty| self.value(ty)));
        let carried = types.map(|ty| (self.name(), ty));
        let pairs = format!("{} = {}, {} = {}", carried[0].0, starts[0], carried[1].0, starts[1]);
        let (condition, counter) = (self.value("i1"), self.name());
        let (low, high, step) =
            (self.random.i64(0..3), self.random.i64(0..5), self.random.i64(1..3));
        let bounds = [low, high, step].map(|it| self.int(it, "index"));
        let with_counter = [&carried[..], &[(counter.clone(), "index")]].concat();
        let (head, arguments, end): (_, &[_], _) = match self.random.u8(..4) {
            0 => (
                format!(
                    "scf.for {counter} = {} to {} step {} iter_args({pairs}) -> ({list})",
                    bounds[0], bounds[1], bounds[2]
                ),
                &with_counter,
                "scf",
            ),
            1 => (
                format!(
                    "affine.for {counter} = {low} to {high} step {step} iter_args({pairs}) -> ({list})"
                ),
                &with_counter,
                "affine",
            ),
            _ => (format!("scf.if {condition} -> ({list})"), &[], "scf"),
        };
        for head in [format!("{name}:2 = {head}")]
            .into_iter()
            .chain(arguments.is_empty().then(|| "else".to_owned()))
        {
            _ = writeln!(self.text, "{head} {{");
            let given = self.inside(arguments, &types);
            _ = writeln!(self.text, "{end}.yield {given}\n}}");
        }
        self.values.extend([(format!("{name}#0"), types[0]), (format!("{name}#1"), types[1])]);
    }

    /// Two blocks that join again.
    fn diamond(&mut self, ty: Ty) {
        let (condition, joined, label) = (self.value("i1"), self.name(), self.names);
        _ = writeln!(self.text, "cf.cond_br {condition}, ^yes{label}, ^no{label}");
        for side in ["yes", "no"] {
            _ = writeln!(self.text, "^{side}{label}:");
            let given = self.inside(&[], &[ty]);
            _ = writeln!(self.text, "cf.br ^both{label}({given})");
        }
        _ = writeln!(self.text, "^both{label}({joined}: {ty}):");
        self.values.push((joined, ty));
    }

    fn emit(&mut self, ty: Ty) {
        let (value, otherwise) = (self.value(ty), self.value(ty));
        // The bits of a NaN are not part of what a program computes.
        let is_shown = if FLOATS.contains(&ty) {
            self.aside(&format!("arith.cmpf ord, {value}, {value} : {ty}"))
        } else {
            self.value("i1")
        };
        let otherwise = if FLOATS.contains(&ty) {
            self.aside(&format!("arith.constant 42.0 : {ty}"))
        } else {
            otherwise
        };
        let shown = self.aside(&format!("arith.select {is_shown}, {value}, {otherwise} : {ty}"));
        self.text += &llvm::emit(&shown[1..], ty);
    }

    fn ops(&mut self, count: usize) {
        for _ in 0..count {
            let ty = self.ty();
            match self.random.u8(..20) {
                0 | 1 if self.depth < MAX_DEPTH => self.control_op(ty),
                2 if self.depth == 0 => self.diamond(ty),
                3 | 4 => self.memory_op(ty),
                5..=7 => self.emit(ty),
                8 => {
                    let op = format!(
                        "arith.select {}, {}, {} : {ty}",
                        self.value("i1"),
                        self.value(ty),
                        self.value(ty)
                    );
                    self.define(&op, ty);
                }
                _ if FLOATS.contains(&ty) => self.float_op(ty),
                _ => self.integer_op(ty),
            }
        }
    }
}

fn width(ty: &str) -> u32 {
    ty[1..].parse().unwrap_or(64)
}

/// Functions that take a value of each type, and `start`, which calls each a few times.
fn program(seed: u64) -> String {
    let mut writer = Writer {
        random: Rng::with_seed(seed),
        text: llvm::EMIT.to_owned(),
        values: Vec::new(),
        cells: Vec::new(),
        names: 0,
        depth: 0,
    };
    let types = [&INTEGERS[..], &FLOATS].concat();
    for number in 0..FUNCTIONS {
        writer.values = types.iter().map(|&ty| (format!("%{ty}"), ty)).collect();
        let parameters = Vec::from_iter(types.iter().map(|ty| format!("%{ty}: {ty}"))).join(", ");
        _ = writeln!(writer.text, "func.func @f{number}({parameters}) {{");
        writer.ops(40);
        types.iter().for_each(|ty| writer.emit(ty));
        writer.text += "return\n}\n";
        writer.cells.clear();
    }
    writer.values.clear();
    writer.text += "func.func @start() {\n";
    for number in (0..FUNCTIONS).flat_map(|number| [number; 4]) {
        let arguments = Vec::from_iter(types.iter().map(|ty| writer.value(ty))).join(", ");
        _ = writeln!(writer.text, "call @f{number}({arguments}) : ({}) -> ()", types.join(", "));
    }
    writer.text + "return\n}\n"
}

#[test]
fn random_programs_print_the_same_when_canonicalized_and_when_lowered() {
    let seeds = std::env::var("ODSL_SEEDS").map_or(1, |count| count.parse().unwrap());
    for seed in (0..seeds).take_while(|_| llvm::is_installed()) {
        let before = program(seed);
        let after = canonicalized(&before).unwrap();
        assert!(after.lines().count() < before.lines().count() / 2, "too few rules have fired");
        let expected = llvm::run(&before);
        for (pass, found) in [
            ("canonicalized", llvm::run(&after)),
            ("lowered", llvm::run_lowered(&lowered(&before))),
        ] {
            let first_wrong =
                expected.iter().zip(&found).position(|(expected, found)| expected != found);
            assert_eq!(
                (first_wrong, found.len()),
                (None, expected.len()),
                "{pass}, at seed {seed}"
            );
        }
    }
}
