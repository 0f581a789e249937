//! Translates the C++ expressions that are made of known idioms.

pub(crate) mod idioms;
pub(crate) mod tokens;

use std::sync::LazyLock;

use self::tokens::{inside, items, outer_positions, template_argument, tokens};
use crate::precedence::{Level, at_least, join, level};
use crate::tree::is_word;

/// Bounds the time and the stack that one expression can take.
const MAX_STEPS: usize = 2_000;
const MAX_TOKENS: usize = 600;
const MAX_LENGTH: usize = 10_000;

/// From the loosest.
const OPERATORS: [&[&str]; 6] =
    [&["||"], &["&&"], &["==", "!="], &["<", "<=", ">", ">="], &["+", "-"], &["*", "/", "%"]];

/// What the names in an expression mean.
pub(crate) trait Names {
    /// The pattern that tests for a class of types or attributes.
    fn class(&mut self, class: &str) -> Option<String>;
    /// The type of this class that is made from `arguments`.
    fn construct(&mut self, class: &str, arguments: &[String]) -> Option<String>;
    /// What a getter of a dialect's class gives for `object`.
    fn parameter(&mut self, class: &str, object: &str, getter: &str) -> Option<String>;
    /// The function that stands for one in C++ with so many arguments.
    fn open_function(&mut self, name: &str, arity: usize) -> String;
}

/// What the placeholders in a piece of C++ stand for.
#[derive(Clone, Copy, Default)]
pub(crate) struct Given<'a> {
    /// `$_self`
    pub(crate) subject: &'a str,
    /// `$0`, `$1` and so on.
    pub(crate) arguments: &'a [String],
    /// Whether a function, a method or a class that is not known becomes an open function.
    pub(crate) may_open: bool,
}

/// The same in odsl, with `subject` for `$_self`.
pub(crate) fn expression(code: &str, subject: &str, names: &mut dyn Names) -> Option<String> {
    expression_with(code, Given { subject, ..Given::default() }, names)
}

pub(crate) fn expression_with(
    code: &str,
    given: Given<'_>,
    names: &mut dyn Names,
) -> Option<String> {
    let tokens = tokens(code);
    let mut reader = Reader { given, names, steps: 0 };
    (tokens.len() <= MAX_TOKENS).then(|| reader.expression(&tokens))?
}

struct Reader<'a> {
    given: Given<'a>,
    names: &'a mut dyn Names,
    steps: usize,
}

impl Reader<'_> {
    fn expression(&mut self, tokens: &[String]) -> Option<String> {
        self.steps += 1;
        if self.steps > MAX_STEPS {
            return None;
        }
        if let Some(inner) = inside("(", tokens) {
            return self.expression(inner);
        } else if let Some(inner) = inside("{", tokens) {
            return Some(format!("[{}]", self.list(&items(inner))?.join(", ")));
        } else if let Some(position) = loosest_operator(tokens) {
            return self.binary(&tokens[..position], &tokens[position], &tokens[position + 1..]);
        }
        let text = match tokens {
            [only] => self.atom(only),
            [first, rest @ ..] if first == "!" => Some(negate(&self.expression(rest)?)),
            [first, rest @ ..] if first == "-" => {
                Some(format!("-{}", at_least(Level::Atom, &self.expression(rest)?)))
            }
            _ => (self.with_class(tokens).or_else(|| self.idiom(tokens)))
                .or_else(|| self.open_call(tokens)),
        };
        text.filter(|text| text.len() <= MAX_LENGTH)
    }

    fn list(&mut self, items: &[&[String]]) -> Option<Vec<String>> {
        items.iter().map(|item| self.expression(item)).collect()
    }

    fn atom(&self, token: &str) -> Option<String> {
        let digits = token.trim_end_matches(['u', 'U', 'l', 'L']);
        let is_octal = digits.len() > 1 && digits.starts_with('0') && digits.parse::<u64>().is_ok();
        match token {
            "$_self" => Some(self.given.subject.to_owned()),
            _ if let Some(Ok(position)) = token.strip_prefix('$').map(str::parse::<usize>) => {
                self.given.arguments.get(position).cloned()
            }
            "true" | "false" => Some(token.to_owned()),
            "ShapedType::kDynamic" => Some("?".to_owned()),
            _ if token.starts_with("$_") || is_octal => None,
            _ if token.starts_with('"') => Some(token.replace('{', "{{").replace('}', "}}")),
            _ if token.starts_with("0x") => Some(digits.to_owned()),
            _ if token.starts_with(|c: char| c.is_ascii_digit()) => {
                Some(decimal(digits.trim_end_matches(['f', 'F'])))
            }
            _ => token.strip_prefix('$').map(str::to_owned),
        }
    }

    fn binary(&mut self, left: &[String], operator: &str, right: &[String]) -> Option<String> {
        let (left, right) = (self.expression(left)?, self.expression(right)?);
        let (left_least, right_least) = match operator {
            "||" => return Some(join("or", &[left, right])),
            "&&" => return Some(join("and", &[left, right])),
            "+" | "-" => (Level::Sum, Level::Product),
            "*" | "/" | "%" => (Level::Product, Level::Atom),
            _ => (Level::Sum, Level::Sum),
        };
        Some(format!(
            "{} {operator} {}",
            at_least(left_least, &left),
            at_least(right_least, &right)
        ))
    }

    /// The forms that name a class, which may be any dialect's.
    fn with_class(&mut self, tokens: &[String]) -> Option<String> {
        let (first, rest) = tokens.split_first()?;
        let is_cast = ["cast", "dyn_cast", "static_cast", "ArrayRef"]
            .iter()
            .find_map(|template| template_argument(first, template));
        if let Some(class) = is_cast {
            if let [object @ .., dot, getter, open, _] = rest
                && (dot.as_str(), open.as_str()) == (".", "(")
            {
                let object = self.expression(inside("(", object)?)?;
                return self.names.parameter(class, &object, getter);
            }
            return self.expression(inside("(", rest)?);
        }
        let is_test = ["isa", "isa_and_nonnull"].iter().find_map(|it| template_argument(first, it));
        if let Some(classes) = is_test {
            let object = self.expression(inside("(", rest)?)?;
            return self.is_one_of(&object, classes);
        }
        let (class, arguments) = match rest {
            [_, getter, rest @ ..] if first == "$_builder" => {
                (template_argument(getter, "getType")?, rest)
            }
            _ => (first.strip_suffix("::get")?, rest),
        };
        let arguments = self.arguments(arguments)?;
        self.names.construct(class, &arguments)
    }

    fn is_one_of(&mut self, object: &str, classes: &str) -> Option<String> {
        let (mut patterns, mut tests) = (Vec::new(), Vec::new());
        for class in classes.split(',') {
            match self.names.class(class) {
                Some(pattern) => patterns.push(pattern),
                None if !self.given.may_open => return None,
                None => {
                    let name = format!("is{}", unqualified(class));
                    tests.push(format!("{}({object})", self.names.open_function(&name, 1)));
                }
            }
        }
        let known = (!patterns.is_empty()).then(|| at_least(Level::Either, &join("|", &patterns)));
        let tests: Vec<_> =
            known.map(|it| format!("{object} is {it}")).into_iter().chain(tests).collect();
        Some(join("or", &tests))
    }

    /// What is in the parentheses of a call, but for contexts and the like.
    fn arguments(&mut self, parentheses: &[String]) -> Option<Vec<String>> {
        let mut arguments = items(inside("(", parentheses)?);
        arguments.retain(
            |it| !matches!(it, [only] if ["$_ctxt", "$_builder", "$_loc"].contains(&&**only)),
        );
        arguments.retain(|it| !it.concat().ends_with(".getContext()"));
        self.list(&arguments)
    }

    /// A call of a function or a method that is not known. The object is the first argument.
    fn open_call(&mut self, tokens: &[String]) -> Option<String> {
        let start = outer_positions(tokens).last().filter(|_| self.given.may_open)?;
        let (object, callee) = match &tokens[..start] {
            [callee] => (None, callee),
            [object @ .., dot, callee] if dot == "." => (Some(self.expression(object)?), callee),
            _ => return None,
        };
        let name = match callee.strip_suffix("::get") {
            Some(class) => format!("get{}", unqualified(class)),
            None => unqualified(callee).to_owned(),
        };
        let arguments: Vec<_> =
            object.into_iter().chain(self.arguments(&tokens[start..])?).collect();
        let name = is_word(&name).then(|| self.names.open_function(&name, arguments.len()))?;
        Some(format!("{name}({})", arguments.join(", ")))
    }

    fn idiom(&mut self, code: &[String]) -> Option<String> {
        static TABLE: LazyLock<Vec<(Vec<String>, &str)>> = LazyLock::new(|| {
            idioms::EXPRESSIONS.iter().map(|(cpp, odsl)| (tokens(cpp), *odsl)).collect()
        });
        TABLE.iter().find_map(|(shape, template)| {
            let mut holes = Vec::new();
            fits(shape, code, &mut holes).then_some(())?;
            fill(template, &self.list(&holes)?)
        })
    }
}

fn unqualified(name: &str) -> &str {
    name.rsplit("::").next().unwrap_or(name)
}

/// A float needs a digit on each side of its point.
fn decimal(number: &str) -> String {
    let (mantissa, exponent) = number.split_at(number.find(['e', 'E']).unwrap_or(number.len()));
    match mantissa.strip_suffix('.').unwrap_or(mantissa) {
        whole if whole != number && !whole.contains('.') => format!("{whole}.0{exponent}"),
        _ => number.to_owned(),
    }
}

fn loosest_operator(tokens: &[String]) -> Option<usize> {
    let is_operator = |token: &str| OPERATORS.iter().any(|level| level.contains(&token));
    OPERATORS.iter().find_map(|operators| {
        let is_binary = |&position: &usize| {
            position > 0
                && operators.contains(&tokens[position].as_str())
                && !is_operator(&tokens[position - 1])
        };
        outer_positions(tokens).filter(is_binary).last()
    })
}

/// Whether `code` has this `shape`. A hole takes balanced tokens, and no comma between them.
fn fits<'a>(shape: &[String], code: &'a [String], holes: &mut Vec<&'a [String]>) -> bool {
    let Some((first, shape)) = shape.split_first() else { return code.is_empty() };
    if !first.starts_with('_') {
        return code.first() == Some(first) && fits(shape, &code[1..], holes);
    }
    let filled = holes.len();
    for end in outer_positions(code) {
        holes.truncate(filled);
        holes.extend((first != "_").then_some(&code[..end]));
        if end > 0 && fits(shape, &code[end..], holes) {
            return true;
        } else if matches!(code[end].as_str(), "," | ")" | "]" | "}") {
            break;
        }
    }
    false
}

/// A hole that is glued to a letter, as in `i_0`, takes only a number.
fn fill(template: &str, holes: &[String]) -> Option<String> {
    let mut pieces = template.split('_');
    let mut text = pieces.next()?.to_owned();
    for piece in pieces {
        let Some(number) = piece.chars().next().and_then(|digit| digit.to_digit(10)) else {
            text.extend(["_", piece]);
            continue;
        };
        let (hole, after) = (holes.get(number as usize)?, &piece[1..]);
        if text.ends_with(char::is_alphabetic) {
            hole.parse::<u32>().ok()?;
        }
        let is_argument = (text.ends_with(['(', '[']) || text.ends_with(", "))
            && after.starts_with([')', ']', ',']);
        text += &at_least(if is_argument { Level::Where } else { Level::Atom }, hole);
        text += after;
    }
    Some(text)
}

pub(crate) fn negate(condition: &str) -> String {
    match condition.strip_prefix("it < ") {
        Some(bound) if level(bound) > Level::Comparison => format!("it >= {bound}"),
        _ => format!("not {}", at_least(Level::Atom, condition)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Builtin;

    impl Names for Builtin {
        fn class(&mut self, class: &str) -> Option<String> {
            idioms::look_up(idioms::CLASSES, class).map(str::to_owned)
        }

        fn construct(&mut self, _: &str, _: &[String]) -> Option<String> {
            None
        }

        fn parameter(&mut self, _: &str, _: &str, _: &str) -> Option<String> {
            None
        }

        fn open_function(&mut self, name: &str, _: usize) -> String {
            name.to_owned()
        }
    }

    fn read(code: &str) -> Option<String> {
        expression(code, "it", &mut Builtin)
    }

    #[test]
    fn idioms_compose() {
        for (cpp, odsl) in [
            ("::llvm::isa<::mlir::VectorType, TensorType>($_self)", "it is Vector | Tensor"),
            ("VectorType::get({4}, $_builder.getIntegerType(8))", "vector<4 x i8>"),
            (
                "cast<ShapedType>($a.getType()).getRank() - (1 - 2) > -1",
                "rank(type(a)) - (1 - 2) > -1",
            ),
            ("($_self.isF32() || $_self.isIndex()) && true", "(it is f32 or it is index) and true"),
            ("IntegerType::get($_ctxt, $_self.getShape()[0])", "integer_type(shape(it)[0])"),
            ("!$_self.getValue().isNegative()", "it >= 0"),
            ("1e-3f - 2. + 0x1e-3", "1.0e-3 - 2.0 + 0x1e - 3"),
        ] {
            assert_eq!(read(cpp).as_deref(), Some(odsl), "{cpp}");
        }
    }

    #[test]
    fn what_is_unknown_is_left_open_by_its_name() {
        let given = Given { subject: "it", arguments: &["x".to_owned()], may_open: true };
        for (cpp, odsl) in [
            ("!ns::isLucky($_self.getShape(), $_ctxt)", "not isLucky(shape(it))"),
            ("isa<IndexType, a::Widget>($0)", "x is index or isWidget(x)"),
            ("cast<Widget>($_self).getParts(1).size() > 2", "len(getParts(it, 1)) > 2"),
        ] {
            assert_eq!(expression_with(cpp, given, &mut Builtin).as_deref(), Some(odsl), "{cpp}");
        }
    }

    #[test]
    fn other_code_is_not_guessed_at() {
        let deep = format!("{}1{}", "(".repeat(10_000), ")".repeat(10_000));
        for cpp in ["", "isLucky($_self)", "$_self.getRank(", "isa<Widget>($_self)", "010", &deep] {
            assert_eq!(read(cpp), None, "{cpp}");
        }
    }
}
