//! Whatever format the checker accepts, what it prints parses back to the same op.

use std::collections::BTreeSet;

use fastrand::Rng;

use crate::dialect::Demo;

const FORMATS: usize = 600;
const LITERALS: [&str; 12] = [",", ":", "=", "->", "to", "i32", "unit", "up", "loc", "*", "-", "{"];
const BRACKETS: [(&str, &str); 4] = [("(", ")"), ("[", "]"), ("<", ">"), ("{", "}")];
const TYPES: [&str; 4] = ["i32", "(i32) -> i32", "!test.opaque", "tensor<2xf32>"];
/// What can stand after an op in a block.
const FOLLOWERS: [&str; 7] = [
    "%r = \"test.next\"() : () -> i32",
    "%r:2 = \"test.next\"() : () -> (i32, i32)",
    "\"test.next\"() : () -> ()",
    "demo.next",
    "module {}",
    "^next: \"test.next\"() : () -> ()",
    "",
];

/// How often a field can be there.
#[derive(Clone, Copy, PartialEq)]
enum Count {
    One,
    Optional,
    Many,
}

#[derive(Clone, Copy)]
enum Kind {
    Operand,
    Result,
    /// Its kind, and values of it.
    Attr(&'static str, &'static [&'static str]),
    Region,
}

const ATTRS: [Kind; 8] = [
    Kind::Attr("i32", &["1 : i32", "-2 : i32"]),
    Kind::Attr("str", &["\"text\""]),
    Kind::Attr("unit", &["unit"]),
    Kind::Attr("array<i64>", &["array<i64>", "array<i64: 1, 2>"]),
    Kind::Attr("Way", &["0 : i32", "1 : i32"]),
    Kind::Attr("#way", &["#demo.way<up>"]),
    Kind::Attr("type", &["i32", "(i32) -> i32"]),
    Kind::Attr("attr", &["\"text\"", "{x}", "[1]", "3 : i8", "@name", "i32"]),
];

struct Definition {
    /// Field `n` is called `f{n}`.
    fields: Vec<(Kind, Count)>,
    format: String,
}

impl Definition {
    fn random(random: &mut Rng) -> Self {
        let (mut fields, mut parts) = (Vec::new(), Vec::new());
        for n in 0..random.usize(1..4) {
            let count =
                random.choice([Count::One, Count::Optional, Count::Optional, Count::Many]).unwrap();
            let (kind, count) = match random.u8(..8) {
                0..3 => (Kind::Operand, count),
                3 => (Kind::Result, count),
                4 => (Kind::Region, Count::One),
                _ => (
                    random.choice(ATTRS).unwrap(),
                    if count == Count::One { count } else { Count::Optional },
                ),
            };
            let can_be_absent = count != Count::One || matches!(kind, Kind::Region);
            let anchor = if can_be_absent && random.u8(..4) > 0 { "^" } else { "" };
            let part = match kind {
                Kind::Operand => format!("$f{n}{anchor} {} type($f{n})", literal(random)),
                Kind::Result => format!("type($f{n}){anchor}"),
                _ => format!("$f{n}{anchor}"),
            };
            let part = match random.u8(..4) {
                0 => part,
                1 => {
                    let (open, close) = random.choice(BRACKETS).unwrap();
                    format!("\"{open}\" {part} \"{close}\"")
                }
                _ => format!("{} {} {part}", literal(random), literal(random)),
            };
            parts.push(if anchor.is_empty() { part } else { format!("({part})?") });
            parts.push(literal(random));
            fields.push((kind, count));
        }
        let dictionary =
            random.choice(["attr-dict", "attr-dict-with-keyword", "prop-dict attr-dict"]);
        parts.insert(random.usize(..=parts.len()), dictionary.unwrap().to_owned());
        Self { fields, format: parts.join(" ") }
    }

    /// The definition, on one line.
    fn source(&self, name: usize) -> String {
        let fields = self.fields.iter().enumerate().map(|(n, &(kind, count))| {
            let (word, pattern) = match kind {
                Kind::Operand => ("operand", "Any"),
                Kind::Result => ("result", "Any"),
                Kind::Attr(kind, _) => ("attr", kind),
                Kind::Region => ("region", "_"),
            };
            match count {
                Count::One => format!("{word} f{n}: {pattern};"),
                Count::Optional => format!("{word} f{n}?: {pattern};"),
                Count::Many => format!("{word} f{n}: [{pattern}];"),
            }
        });
        let fields: String = fields.collect();
        format!("op op{name} {{ {fields} allow mixed-spelling; syntax {}; }}\n", self.format)
    }

    /// An op in generic form that has the fields whose bits are set in `present`, and all required.
    fn instance(&self, name: usize, present: usize, random: &mut Rng) -> String {
        let (mut operands, mut results) = (Groups::default(), Groups::default());
        let (mut properties, mut regions) = (Vec::new(), Vec::new());
        for (n, &(kind, count)) in self.fields.iter().enumerate() {
            let is_present = present >> n & 1 == 1;
            let size = match count {
                Count::One => 1,
                Count::Optional => usize::from(is_present),
                Count::Many => usize::from(is_present) * random.usize(1..4),
            };
            match kind {
                Kind::Operand => operands.add(count, size, random),
                Kind::Result => results.add(count, size, random),
                Kind::Attr(_, values) if size == 1 => {
                    properties.push(format!("f{n} = {}", random.choice(values).unwrap()))
                }
                Kind::Attr(..) => {}
                Kind::Region => {
                    regions.push(if is_present { "{ \"test.end\"() : () -> () }" } else { "{}" })
                }
            }
        }
        properties.extend(operands.sizes("operand").into_iter().chain(results.sizes("result")));
        let names = match results.items.len() {
            0 => String::new(),
            count => format!("%own:{count} ="),
        };
        let values: Vec<_> =
            operands.items.iter().map(|position| format!("%v#{position}")).collect();
        let regions =
            if regions.is_empty() { String::new() } else { format!("({})", regions.join(", ")) };
        format!(
            "{names} \"demo.op{name}\"({}) {} {regions} {} : ({}) -> ({})",
            values.join(", "),
            if properties.is_empty() {
                String::new()
            } else {
                format!("<{{{}}}>", properties.join(", "))
            },
            if random.bool() { "{extra}" } else { "" },
            operands.types(),
            results.types(),
        )
    }
}

/// The operands or the results of one op.
#[derive(Default)]
struct Groups {
    /// Positions in `TYPES`.
    items: Vec<usize>,
    sizes: Vec<String>,
    variable: usize,
}

impl Groups {
    fn add(&mut self, count: Count, size: usize, random: &mut Rng) {
        self.items.extend((0..size).map(|_| random.usize(..TYPES.len())));
        self.sizes.push(size.to_string());
        self.variable += usize::from(count != Count::One);
    }

    fn sizes(&self, kind: &str) -> Option<String> {
        (self.variable > 1)
            .then(|| format!("{kind}SegmentSizes = array<i32: {}>", self.sizes.join(", ")))
    }

    fn types(&self) -> String {
        self.items.iter().map(|&position| TYPES[position]).collect::<Vec<_>>().join(", ")
    }
}

/// A literal, or half the time nothing.
fn literal(random: &mut Rng) -> String {
    if random.bool() { format!("\"{}\"", random.choice(LITERALS).unwrap()) } else { String::new() }
}

#[test]
fn accepted_formats_round_trip() {
    const SHARED: &str =
        "enum Way { up, down } attribute way: EnumAttribute(Way); op next { syntax attr-dict; }\n";
    const FIRST_LINE: usize = 3;

    let mut random = Rng::with_seed(5);
    let definitions: Vec<_> = (0..FORMATS).map(|_| Definition::random(&mut random)).collect();
    let source = |names: &BTreeSet<usize>| {
        SHARED.to_owned()
            + &names.iter().map(|&name| definitions[name].source(name)).collect::<String>()
    };
    let mut accepted: BTreeSet<_> = (0..FORMATS).collect();
    let report = Demo::try_new(&source(&accepted)).err().expect("some formats are ambiguous");
    for message in report.messages() {
        assert_eq!(message.code(), "ambiguous-format", "{}", message.text());
        accepted.remove(&(message.place().line - FIRST_LINE));
    }
    assert_eq!(accepted.len(), 438, "the checker has become stricter or laxer");

    let demo = Demo::new(&source(&accepted));
    for name in accepted {
        let definition = &definitions[name];
        for present in 0..1 << definition.fields.len() {
            let follower = random.choice(FOLLOWERS).unwrap();
            let op = definition.instance(name, present, &mut random);
            let values =
                format!("%v:{} = \"test.values\"() : () -> ({})", TYPES.len(), TYPES.join(", "));
            // Only a terminator may end a block of a region that has several.
            let end = if follower.starts_with('^') { "\"test.end\"() : () -> ()" } else { "" };
            let text =
                format!("{values}\n\"test.scope\"() ({{\n{op}\n{end}\n{follower}\n}}) : () -> ()");
            let context = format!("{}{text}", definition.source(name));
            let custom = demo.print(&text, false).expect(&context);
            assert!(custom.contains(&format!(" demo.op{name}")), "{context}\nprinted:\n{custom}");
            assert_eq!(
                demo.print(&custom, true),
                demo.print(&text, true),
                "{context}\nprinted:\n{custom}"
            );
        }
    }
}
