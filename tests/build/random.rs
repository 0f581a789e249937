//! Random definitions with awkward names, whose methods hold random well-typed expressions.

use std::fmt::Write;

use fastrand::Rng;

/// Rust's keywords, and names that the framework or generated code uses.
const NAMES: &[&str] = &[
    "type",
    "yield",
    "gen",
    "crate",
    "super",
    "name",
    "build",
    "verify",
    "clone",
    "insert",
    "cast",
    "builder",
    "attribute",
    "new",
    "from_op",
    "as_op",
    "cx",
    "rt",
    "ir",
    "ctx",
    "op",
    "draft",
    "parser",
    "printer",
    "value",
    "args",
    "register",
    "given",
    "function",
    "text",
    "loop",
    "mut",
    "impl",
    "async",
    "dyn",
    "move",
    "hash",
    "into",
    "deref",
    "recipe",
    "_x",
    "aB",
    "Y",
    "drop",
    "params",
    "effects",
    "names",
    "item",
    "separator",
    "parse_subject",
    "verify_subject",
];
const TYPE_NAMES: &[&str] = &[
    "Result", "Option", "Value", "Some", "None", "Ok", "Err", "Vec", "String", "Into", "Op",
    "Type", "Attr", "Ir", "Context", "Enum", "Build", "TypedOp", "Datum", "Self", "Debug", "Copy",
    "DYNAMIC",
];
/// Each with a default.
const ATTRIBUTE_KINDS: &[(&str, &str)] = &[
    ("i1", "1"),
    ("i7", "-3"),
    ("ui64", "4"),
    ("i128", "5"),
    ("index", "6"),
    ("f16", "0.5"),
    ("bool", "true"),
    ("str", "\"s\""),
    ("symbol", "\"s\""),
    ("type", "i8"),
    ("array<i32>", "[1, 2]"),
    ("array<f32>", "[1.5]"),
    ("dense<i64>", "[3]"),
    ("[[str]]", "[[\"a\"], []]"),
    ("[map]", "[affine_map<(i) -> (i)>]"),
    ("[array<i64>]", "[[1]]"),
];

/// How many functions stand at the top of a dialect.
const FUNCTIONS: usize = 5;

/// Each has an end that every integer lies within.
const WIDE_RANGES: &[&str] =
    &["0..=9223372036854775807", "(-9223372036854775807 - 1)..1", "(?)..=9223372036854775807"];

/// Members that lead to a hook. `@` stands for a name of the op's own, and `F` for a function from
/// `int` to `int`.
const HOOKS: &[&str] = &[
    r#"region @: [_]; syntax attr-dict-with-keyword $@;"#,
    r#"successor @: [_]; syntax "[" $@ "]" attr-dict;"#,
    r#"operand @: [[i32]] sized sizes; syntax "(" for row in $@ sep "," ("[" $row "]") ")" attr-dict;"#,
    r#"attr @: i64; syntax let(shown = F(@)) $shown set($@ = F(shown)) attr-dict;"#,
    r#"attr @?: i64; syntax (when(F(@ ?? 0) > 1) "is" $@)? attr-dict;"#,
    r#"attr @: array<i64>; syntax "[" for one in $@ sep "," ($one) "]" attr-dict;"#,
    r#"operand @: Any; effect read(@) if F(1) > 0;"#,
    r#"result @: Any; name @ = "n{F(2)}"; infer @ = vector<F(3) x f32>;"#,
    r#"attr @: i64; builder of(number: int) { @ = F(number); }"#,
    r#"attr @: i64 in RANGE; require F(@) in RANGE;"#,
];

#[derive(Clone, PartialEq)]
enum Ty {
    Bool,
    Int,
    Float,
    Str,
    Type,
    List(Box<Ty>),
    Optional(Box<Ty>),
    Pair(Box<Ty>, Box<Ty>),
}

impl Ty {
    fn spelling(&self) -> String {
        match self {
            Ty::Bool => "bool".into(),
            Ty::Int => "int".into(),
            Ty::Float => "float".into(),
            Ty::Str => "str".into(),
            Ty::Type => "type".into(),
            Ty::List(item) => format!("[{}]", item.spelling()),
            Ty::Optional(content) => format!("{}?", content.spelling()),
            Ty::Pair(first, second) => format!("({}, {})", first.spelling(), second.spelling()),
        }
    }
}

/// The dialect `random{seed}`. Its op `subject` has no fields, and the methods `m0` to `m7`.
pub(crate) fn dialect(seed: u64) -> String {
    let mut generator = Generator { rng: Rng::with_seed(seed), locals: Vec::new() };
    let mut text = format!("dialect random{seed};\n");
    generator.declarations(&mut text).expect("writing to a string succeeds");
    text
}

struct Generator {
    rng: Rng,
    locals: Vec<(&'static str, Ty)>,
}

impl Generator {
    fn declarations(&mut self, out: &mut String) -> std::fmt::Result {
        let [cases, flags, interface, renamed] = self.distinct(TYPE_NAMES);
        let [a, b, c, d] = self.distinct(NAMES);
        writeln!(out, "enum {cases}: i8 {{ {a}, {b} = 200, \"{c}-2\" }}")?;
        writeln!(out, "flags {flags}: i64 sep \"|\" {{ {c} = 1, {d} = 0x4000000000 }}")?;
        writeln!(out, "interface {interface} {{ fn {a}({b}: {cases}) -> [{flags}] = []; }}")?;
        let (kind, default) = self.pick(ATTRIBUTE_KINDS);
        writeln!(out, "type {a} {{ param {b}: {kind} = {default}; param {c}?: {cases}; }}")?;
        writeln!(out, "attribute {a}: EnumAttribute({flags});")?;

        writeln!(out, "op {d} as {renamed} {{")?;
        let own = [
            (cases.to_owned(), format!("{cases}.{b}")),
            (format!("#{a}"), format!("{flags}.{c}")),
            (format!("[{cases}]"), "[]".to_owned()),
        ];
        for name in self.distinct::<7>(NAMES) {
            let (kind, default) = match self.rng.u8(..4) {
                0 => self.pick(&own),
                _ => {
                    let (kind, default) = self.pick(ATTRIBUTE_KINDS);
                    (kind.to_owned(), default.to_owned())
                }
            };
            let member = self.pick(&[
                format!("attr {name}: {kind};"),
                format!("attr {name}?: {kind};"),
                format!("attr {name}: {kind} = {default};"),
                format!("attr {name}?: {kind} = {default};"),
                format!("attr {name}: unit;"),
                format!("operand {name}: Any;"),
                format!("operand {name}?: i32;"),
                format!("operand {name}: [[Any]] sized {name}_sizes;"),
                format!("result {name}: [Any];"),
                format!("result {name}?: i32;"),
                format!("region {name};"),
                format!("successor {name};"),
                format!(
                    "fn {name}({a}: [str], {b}: {flags}?) -> (str, bool) = ({a}[0], has({b}));"
                ),
            ]);
            writeln!(out, "    {member}")?;
        }
        writeln!(out, "}}\nop subject: {interface} {{")?;
        for index in 0..8 {
            let ty = self.ty(2);
            writeln!(out, "    fn m{index}() -> {} = {};", ty.spelling(), self.expr(&ty, 3))?;
        }
        writeln!(out, "    require {};\n}}", self.expr(&Ty::Bool, 3))?;
        self.hooks(out)
    }

    /// Functions, and ops and types that call them from each kind of hook.
    fn hooks(&mut self, out: &mut String) -> std::fmt::Result {
        let names = self.distinct::<{ 2 * FUNCTIONS }>(NAMES);
        let (functions, fields) = names.split_at(FUNCTIONS);
        for (index, function) in functions.iter().enumerate() {
            let own = self.pick(fields);
            writeln!(out, "fn {function}({own}: int) -> int = {own} % 7 + 1;")?;
            let members = self.pick(HOOKS).replace("RANGE", self.pick(WIDE_RANGES));
            let members = members.replace("F(", &format!("{function}(")).replace('@', own);
            writeln!(out, "op hooked{index} {{ {members} require {function}(0) > 0; }}")?;
        }
        let (function, own) = (self.pick(functions), self.pick(fields));
        let syntax =
            format!("let(shown = {function}({own})) $shown set(${own} = {function}(shown))");
        let members = format!("param {own}: i64; require {function}({own}) > 0;");
        writeln!(out, "type hooked {{ {members} syntax \"<\" {syntax} \">\"; }}")
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())].clone()
    }

    fn distinct<const N: usize>(&mut self, pool: &[&'static str]) -> [&'static str; N] {
        let mut pool = pool.to_vec();
        self.rng.shuffle(&mut pool);
        std::array::from_fn(|index| pool[index])
    }

    fn ty(&mut self, depth: u32) -> Ty {
        match self.rng.u8(..if depth == 0 { 5 } else { 9 }) {
            0 => Ty::Bool,
            1 => Ty::Int,
            2 => Ty::Float,
            3 => Ty::Str,
            4 => Ty::Type,
            5 | 6 => Ty::List(self.ty(depth - 1).into()),
            7 => Ty::Optional(self.ty(0).into()),
            _ => Ty::Pair(self.ty(depth - 1).into(), self.ty(0).into()),
        }
    }

    /// Generates `body` with one more local, and gives its name too.
    fn with_local(
        &mut self,
        ty: Ty,
        body: impl FnOnce(&mut Self) -> String,
    ) -> (&'static str, String) {
        let name = self.pick(NAMES);
        let outer = self.locals.clone();
        self.locals.retain(|local| local.0 != name);
        self.locals.push((name, ty));
        let body = body(self);
        self.locals = outer;
        (name, body)
    }

    /// An expression whose type is exactly `ty`.
    fn expr(&mut self, ty: &Ty, depth: u32) -> String {
        let fitting: Vec<_> = self.locals.iter().filter(|it| it.1 == *ty).map(|it| it.0).collect();
        if !fitting.is_empty() && self.rng.bool() {
            return self.pick(&fitting).to_owned();
        }
        let Some(depth) = depth.checked_sub(1) else { return self.literal(ty, 0) };
        match (self.rng.u8(..8), ty) {
            (0, _) => {
                let [condition, then, otherwise] =
                    [&Ty::Bool, ty, ty].map(|ty| self.expr(ty, depth));
                format!("(if {condition} {{ {then} }} else {{ {otherwise} }})")
            }
            (1, _) => {
                let bound = self.ty(2);
                let value = self.expr(&bound, depth);
                let (name, body) = self.with_local(bound, |this| this.expr(ty, depth));
                format!("({{ let {name} = {value}; {body} }})")
            }
            (2, _) => format!("{}[0]", self.expr(&Ty::List(ty.clone().into()), depth)),
            (3, _) => {
                let [subject, first, other] = [&Ty::Int, ty, ty].map(|ty| self.expr(ty, depth));
                format!("(match {subject} {{ 1 | 2 => {first}, _ => {other} }})")
            }
            (4, Ty::Bool | Ty::Int | Ty::Float | Ty::Str | Ty::Type) => {
                let optional = self.expr(&Ty::Optional(ty.clone().into()), depth);
                format!("({optional} ?? {})", self.expr(ty, depth))
            }
            _ => self.operation(ty, depth),
        }
    }

    fn operation(&mut self, ty: &Ty, depth: u32) -> String {
        let other = self.ty(1);
        let others = Ty::List(other.clone().into());
        let (operands, operators): ([&Ty; 2], &[&str]) = match (self.rng.u8(..4), ty) {
            (0, Ty::Bool) => ([ty, ty], &["and", "or", "implies"]),
            (1, Ty::Bool) => ([&other, &other], &["==", "!="]),
            (2, Ty::Bool) => ([&other, &others], &["in", "not in"]),
            (0 | 1, Ty::Int) => ([ty, ty], &["+", "-", "*", "/", "%", "&", "<<"]),
            (0, Ty::List(_)) => ([ty, ty], &["++"]),
            (_, Ty::Int) => return format!("len({})", self.expr(&others, depth)),
            (_, Ty::Str) => {
                let value = self.expr(&other, depth);
                return format!("({{ let shown = {value}; \"{{{{}}}} {{shown}}\" }})");
            }
            (3, Ty::Bool) | (1, Ty::List(_)) => {
                let (list, item) =
                    (self.expr(&others, depth), if let Ty::List(item) = ty { item } else { ty });
                let (name, body) = self.with_local(other, |this| this.expr(item, depth));
                let each = format!("{body} for {name} in {list}");
                return if *ty == Ty::Bool { format!("any({each})") } else { format!("[{each}]") };
            }
            _ => return self.literal(ty, depth),
        };
        let [left, right] = operands.map(|ty| self.expr(ty, depth));
        format!("({left} {} {right})", self.pick(operators))
    }

    fn literal(&mut self, ty: &Ty, depth: u32) -> String {
        match ty {
            Ty::Bool => self.pick(&["true", "false"]).into(),
            Ty::Int => self.pick(&["0", "1", "2", "(-7)", "3000000000", "(?)"]).into(),
            Ty::Float => self.pick(&["0.0", "(-2.5)", "1.0e300"]).into(),
            Ty::Str => self.pick(&["\"\"", "\"{{}}\"", "\"a\\n\\\"(\""]).into(),
            Ty::Type => self.pick(&["i32", "ui3", "f8E5M2", "(vector<2 x f32>)"]).into(),
            Ty::List(item) => {
                let items: Vec<_> =
                    (0..self.rng.usize(1..3)).map(|_| self.expr(item, depth)).collect();
                let end = self.rng.usize(0..=4);
                format!("[{}]{}", items.join(", "), if end == 0 { "[0..0]" } else { "" })
            }
            Ty::Optional(content) => {
                let [condition, content] = [&Ty::Bool, content].map(|ty| self.expr(ty, depth));
                format!("(if {condition} {{ {content} }} else {{ absent }})")
            }
            Ty::Pair(first, second) => {
                format!("({}, {})", self.expr(first, depth), self.expr(second, depth))
            }
        }
    }
}
