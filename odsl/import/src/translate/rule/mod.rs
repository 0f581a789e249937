//! DRR patterns, as rules.

mod result;
mod source;

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use heck::{ToKebabCase, ToSnakeCase};

use self::result::right_side;
use self::source::{constraint, left_side};
use super::Translator;
use super::index::{dialect_of, name_of};
use super::names::word;
use super::open::{open_expression, open_function};
use crate::cpp::{self, Given};
use crate::gap::Gap;
use crate::precedence::join;
use crate::records::{Argument, Dag, Record};
use crate::tree::{Item, Member, Part, Section};

/// Each `either` doubles the rules of a pattern.
const MAX_EITHERS: u32 = 4;

/// Why a pattern is left out.
type Translated<T> = Result<T, String>;

/// One rule as it is put together.
struct Rule<'t, 'a> {
    translator: &'t mut Translator<'a>,
    /// What each `$name` stands for.
    bound: HashMap<String, String>,
    conditions: Vec<String>,
    /// A bit for each `either`, which says that its two sides change places.
    swaps: u32,
    eithers: u32,
}

/// A pattern belongs to `--canonicalize` if the op that it starts with has a canonicalizer and it
/// builds nothing but constants of other dialects. Others join a pass that is named after their file.
pub(super) fn add_rules(translator: &mut Translator<'_>) {
    let index = translator.index;
    let mut patterns: Vec<_> =
        index.patterns.iter().filter_map(|&it| Some((it, it.dag("sourcePattern")?))).collect();
    patterns.sort_by_key(|&(pattern, source)| Reverse(benefit(pattern, source)));
    let (mut groups, mut homes) = (BTreeMap::<_, Vec<_>>::new(), HashMap::new());
    for (pattern, source) in patterns {
        let own = index.dialects.iter().find(|it| name_of(**it) == dialect_of(source.operator));
        let pass = (own.is_none() || !is_canonical(pattern, source.operator))
            .then(|| word(pattern.place().0.trim_end_matches(".td")).to_kebab_case());
        let mut home = *own.unwrap_or(&index.dialects[0]);
        if let Some(pass) = &pass {
            home = *homes.entry(pass.clone()).or_insert(home);
        }
        (translator.dialect, translator.namespace) = (name_of(home), home.text("cppNamespace"));
        let group = pass.map_or(String::new(), |name| format!("pass {name}"));
        let members = groups.entry((translator.dialect, group.clone())).or_default();
        members.extend(rules(translator, pattern, source, &group));
    }
    for ((dialect, head), members) in groups {
        translator.dialect = dialect;
        let name = if head.is_empty() { "canonicalize".to_owned() } else { head.clone() };
        translator.add(Item {
            record: head.clone(),
            name,
            section: Section::Rule,
            head,
            members,
            ..Item::default()
        });
    }
}

fn ops_in<'a>(dag: Dag<'a>) -> Vec<Record<'a>> {
    let inner = dag.arguments().filter_map(|it| it.dag).flat_map(ops_in);
    Some(dag.operator).filter(|it| it.is("Op")).into_iter().chain(inner).collect()
}

fn benefit(pattern: Record<'_>, source: Dag<'_>) -> i64 {
    let delta = pattern.arguments("benefitDelta").find_map(|it| it.int);
    (ops_in(source).len() as i64).saturating_add(delta.unwrap_or(0))
}

fn is_canonical(pattern: Record<'_>, root: Record<'_>) -> bool {
    let is_near =
        |op: Record<'_>| dialect_of(op) == dialect_of(root) || op.text("opName") == "constant";
    root.flag("hasCanonicalizer") && pattern.dags("resultPatterns").flat_map(ops_in).all(is_near)
}

/// One rule for each order that the pattern's `either`s allow.
fn rules<'a>(
    translator: &mut Translator<'a>,
    pattern: Record<'a>,
    source: Dag<'a>,
    group: &str,
) -> Vec<Member> {
    let (file, line) = pattern.place();
    let name = match pattern.is_anonymous() {
        true => format!(
            "{}_{}",
            source.operator.text("opName"),
            pattern.name.trim_start_matches("anonymous_")
        ),
        false => pattern.name.to_snake_case(),
    };
    let (name, part) = (word(&name), Part::Rule(pattern.name.to_owned()));
    let left_out = |why: &str| {
        vec![Member::note(
            part.clone(),
            Gap::Rewrite,
            format!("the pattern at {file}:{line} is left out: {why}"),
        )]
    };
    if let Some(why) = translator.refusals.of(group, &part).last() {
        return left_out(why);
    }
    let mut members = Vec::new();
    for swaps in 0.. {
        let mut rule =
            Rule { translator, bound: HashMap::new(), conditions: Vec::new(), swaps, eithers: 0 };
        let suffix = if swaps == 0 { String::new() } else { format!("_{swaps}") };
        match sides(&mut rule, pattern, source) {
            Ok(_) if rule.eithers > MAX_EITHERS => return left_out("it has too many `either`s"),
            Ok(sides) => {
                members.push(Member::new(part.clone(), format!("rule {name}{suffix}: {sides};")))
            }
            Err(why) => return left_out(&why),
        }
        if swaps + 1 == 1 << rule.eithers {
            break;
        }
    }
    members
}

fn sides<'a>(rule: &mut Rule<'_, 'a>, pattern: Record<'a>, source: Dag<'a>) -> Translated<String> {
    let left = left_side(rule, source)?;
    for dag in pattern.dags("constraints") {
        let arguments =
            dag.arguments().map(|it| rule.value_of(it)).collect::<Translated<Vec<_>>>()?;
        let subject = dag.name.map(|name| rule.bound_to(name)).transpose()?;
        let condition = constraint(rule, dag.operator, subject.as_deref(), &arguments)?;
        rule.conditions.push(condition);
    }
    let right = right_side(rule, pattern, source.operator)?;
    let guard = if rule.conditions.is_empty() {
        String::new()
    } else {
        format!(" if {}", join("and", &rule.conditions))
    };
    Ok(format!("{left}{guard} => {right}"))
}

impl<'a> Rule<'_, 'a> {
    /// What `$name` or `$name__1` stands for.
    fn bound_to(&self, name: &str) -> Translated<String> {
        self.bound.get(name).cloned().ok_or_else(|| format!("nothing binds `${name}`"))
    }

    fn value_of(&self, argument: Argument<'a>) -> Translated<String> {
        self.bound_to(argument.name.ok_or("a constraint has an argument that is no `$name`")?)
    }

    /// Lets `$name` and its kin stand for these results.
    fn bind_results(&mut self, name: &str, results: &[String]) {
        let all =
            if let [only] = results { only.clone() } else { format!("[{}]", results.join(", ")) };
        self.bound.insert(name.to_owned(), all);
        for (position, result) in results.iter().enumerate() {
            self.bound.insert(format!("{name}__{position}"), result.clone());
        }
    }

    /// The full name of an op, whose dialect is then imported.
    fn op_name(&mut self, op: Record<'a>) -> String {
        self.translator.import(dialect_of(op));
        format!("{}.{}", dialect_of(op), op.text("opName"))
    }

    /// The C++ of a record. Unless it is made of idioms, a record with a name is supplied by that.
    fn native(&mut self, record: Record<'a>, code: &str, given: Given<'_>) -> Translated<String> {
        if let Some(text) = cpp::expression_with(code, given, self.translator) {
            return Ok(text);
        } else if record.is_anonymous() {
            let text = open_expression(self.translator, code, given);
            return text
                .ok_or_else(|| format!("`{code}` needs a name, so that an overlay can supply it"));
        }
        let subject = (!given.subject.is_empty()).then(|| given.subject.to_owned());
        let arguments: Vec<_> =
            subject.into_iter().chain(given.arguments.iter().cloned()).collect();
        let function = open_function(self.translator, &word(record.name), arguments.len());
        Ok(format!("{function}({})", arguments.join(", ")))
    }
}

/// The name and the constraint of each of an op's operands and attributes.
fn parameters(op: Record<'_>) -> Vec<(String, Record<'_>)> {
    let declared = op.arguments("arguments").enumerate().filter_map(|(position, it)| {
        let (record, name) = (it.record?, it.name.map_or(format!("operand{position}"), word));
        Some((
            name,
            record.record("constraint").filter(|_| record.is("OpVariable")).unwrap_or(record),
        ))
    });
    declared.collect()
}

fn is_attribute(constraint: Record<'_>) -> bool {
    constraint.is("Attr") || constraint.is("Property")
}
