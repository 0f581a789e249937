//! Factors what the ops of one TableGen class share into an odsl class.

use std::collections::{BTreeMap, HashSet};

use heck::ToUpperCamelCase;

use crate::translate::names::{Names, without_prefix};
use crate::tree::{Item, Member, Module, Part, Section};

pub(crate) fn factor(module: &mut Module) {
    let mut names = Names::of(module);
    let mut families = BTreeMap::<_, Vec<usize>>::new();
    for (position, op) in module.items.iter().enumerate() {
        let outline: Vec<_> = fields(op).map(outline).collect();
        if let Some(class) = op.class.clone().filter(|_| !outline.is_empty()) {
            families.entry((class, outline)).or_default().push(position);
        }
    }
    let mut families: Vec<_> = families.into_iter().filter(|(_, ops)| ops.len() > 1).collect();
    // The largest family of a class gets its plain name.
    families.sort_by_key(|(_, ops)| std::cmp::Reverse(ops.len()));

    let mut classes = BTreeMap::new();
    for ((class, _), positions) in families {
        let mut ops: Vec<_> = positions.iter().map(|&at| module.items[at].clone()).collect();
        classes.insert(positions[0], extract(&names.claim(without_prefix(&class)), &mut ops));
        positions.into_iter().zip(ops).for_each(|(at, op)| module.items[at] = op);
    }
    for (position, class) in classes.into_iter().rev() {
        module.items.insert(position, class);
    }
}

fn is_field(member: &Member) -> bool {
    matches!(member.part, Part::Field(_))
}

fn fields(op: &Item) -> impl Iterator<Item = &Member> {
    op.members.iter().filter(|member| is_field(member))
}

/// All that is written for a field, but for a constraint that could be a parameter.
fn outline(field: &Member) -> Vec<String> {
    let notes = field.notes.iter().map(|note| note.text.clone());
    notes.chain(field.docs.clone()).chain([with_constraint(field, "")]).collect()
}

fn with_constraint(field: &Member, constraint: &str) -> String {
    let mut text = field.text.clone();
    if let Some(bytes) = field.constraint.clone() {
        text.replace_range(bytes, constraint);
    }
    text
}

/// Moves what `ops` share into a class. Their fields differ at most in their constraints.
fn extract(name: &str, ops: &mut [Item]) -> Item {
    let first = ops[0].clone();
    let mut class = Item { section: Section::Op, source: first.source.clone(), ..Item::default() };
    // Each parameter, with its argument for each op.
    let mut params: Vec<(String, Vec<String>)> = Vec::new();
    for (position, field) in fields(&first).enumerate() {
        let alike = ops.iter().filter_map(|op| fields(op).nth(position));
        let arguments: Vec<_> =
            alike.filter_map(|it| Some(it.text[it.constraint.clone()?].to_owned())).collect();
        let mut field = field.clone();
        if let Part::Field(name) = &field.part
            && arguments.iter().collect::<HashSet<_>>().len() > 1
        {
            let known = params.iter().position(|(_, known)| *known == arguments);
            let param = known.unwrap_or_else(|| {
                let param =
                    unmentioned(format!("{}Type", name.to_upper_camel_case()), &first, &params);
                params.push((param, arguments));
                params.len() - 1
            });
            field.text = with_constraint(&field, &params[param].0);
        }
        class.members.push(field);
    }
    let is_shared = |member: &&Member| ops.iter().all(|op| op.members.contains(member));
    class
        .members
        .extend(first.members.iter().filter(|it| !is_field(it)).filter(is_shared).cloned());
    class.traits = first.traits;
    class.traits.retain(|name| ops.iter().all(|op| op.traits.contains(name)));

    let applied = |arguments: Vec<String>| match arguments.is_empty() {
        true => name.to_owned(),
        false => format!("{name}({})", arguments.join(", ")),
    };
    let declared = params.iter().map(|(param, _)| format!("{param}: constraint")).collect();
    class.head = format!("class {}", applied(declared));
    for (position, op) in ops.iter_mut().enumerate() {
        op.members.retain(|member| !is_field(member) && !class.members.contains(member));
        op.traits.retain(|name| !class.traits.contains(name));
        op.traits.insert(0, applied(params.iter().map(|(_, it)| it[position].clone()).collect()));
    }
    class
}

/// A name for a parameter. It would hide whatever the class mentions by that name, even in a comment.
fn unmentioned(mut name: String, op: &Item, params: &[(String, Vec<String>)]) -> String {
    let docs = op.members.iter().flat_map(|member| &member.docs);
    let texts = op.members.iter().map(|member| &member.text).chain(docs).chain(&op.traits);
    let words = texts.flat_map(|text| text.split(|c: char| !c.is_alphanumeric() && c != '_'));
    let taken: HashSet<_> = words.chain(params.iter().map(|param| param.0.as_str())).collect();
    while taken.contains(name.as_str()) {
        name.push('_');
    }
    name
}
