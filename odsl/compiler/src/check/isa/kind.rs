//! Operand kinds: each code has one text, and each text one code.

use std::collections::HashSet;
use std::rc::Rc;

use odsl_ir::FloatKind;

use super::codes::Pattern;
use super::form::{bad_form, check_form, check_small};
use crate::check::isa::codes;
use crate::check::scope::Meaning;
use crate::check::{Checker, Lazy};
use crate::diagnostic::Diagnostic;
use crate::model::isa::{Form, Ints, Shape};
use crate::model::{OperandKindId, Ty};
use crate::source::Span;
use crate::stage::{Checked, Stage, Stop};
use crate::typed::Literal;

/// Leaves are compared in pairs.
const MAX_LEAVES: usize = 1024;

/// A form that nests no kind, with the texts and the offsets of the forms around it applied.
#[derive(Clone)]
pub(super) struct Leaf {
    /// The position of the outermost form in its kind.
    form: usize,
    /// Without spaces, as is `after`.
    pub(super) before: String,
    pub(super) shape: Shape,
    pub(super) after: String,
    pub(super) codes: Ints,
    pub(super) is_alias: bool,
}

impl Leaf {
    pub(super) fn is_number(&self) -> bool {
        match self.shape {
            Shape::Literal(_) => true,
            Shape::Ints(..) | Shape::Float(_) => self.before.is_empty(),
            _ => false,
        }
    }

    /// Whether some text would be read as either.
    pub(super) fn reads_like(&self, other: &Leaf) -> bool {
        let is_wrapped_alike = self.before == other.before && self.after == other.after;
        let spells = |text: &Leaf, number: &Leaf, ints: Ints| {
            let whole = format!("{}{}", text.before, text.after);
            let digits =
                whole.strip_prefix(&number.before).and_then(|it| it.strip_suffix(&number.after));
            digits.and_then(|it| it.parse().ok()).is_some_and(|value| ints.contains(value))
        };
        match (self.shape, other.shape) {
            (Shape::Literal(_), _) => other.is_number(),
            (_, Shape::Literal(_)) => self.is_number(),
            (Shape::Text, Shape::Text) => {
                self.before.clone() + &self.after == other.before.clone() + &other.after
            }
            (Shape::Text, Shape::Ints(ints, _)) => spells(self, other, ints),
            (Shape::Ints(ints, _), Shape::Text) => spells(other, self, ints),
            (Shape::Ints(one, _), Shape::Ints(another, _)) => {
                is_wrapped_alike && codes::shared(one, another).next().is_some()
            }
            (Shape::Float(one), Shape::Float(another)) => is_wrapped_alike && one == another,
            // Zero has the same bits in every format.
            (Shape::Float(zero), Shape::Ints(ints, _))
            | (Shape::Ints(ints, _), Shape::Float(zero)) => {
                is_wrapped_alike && zero.to_bits() == 0 && ints.contains(0)
            }
            (Shape::List { .. }, Shape::List { .. }) => is_wrapped_alike,
            _ => false,
        }
    }
}

/// Whether some text would be read as either kind.
pub(super) fn read_alike(one: &[Leaf], other: &[Leaf]) -> bool {
    one.iter().any(|one| other.iter().any(|other| one.reads_like(other)))
}

/// Why an inline constant would not be read back. Floats are told apart by their bits in `floats`,
/// and next to a literal all numbers are, as signed integers of its width.
pub(super) fn unreadable_number(leaves: &[Leaf], floats: FloatKind) -> Option<String> {
    let width = leaves.iter().find_map(|leaf| match leaf.shape {
        Shape::Literal(width) => Some(width),
        _ => None,
    });
    let ranges = || {
        leaves.iter().filter(|_| width.is_some()).filter_map(|leaf| match leaf.shape {
            Shape::Ints(ints, _) if leaf.is_number() => Some(ints),
            _ => None,
        })
    };
    let half = 1_i64 << (width.unwrap_or(floats.width()) - 1);
    if let Some(ints) = ranges().find(|ints| ints.first < -half || ints.last >= half) {
        return Some(format!("{}..={} is wider than a signed literal", ints.first, ints.last));
    }
    let mut seen = HashSet::new();
    leaves.iter().find_map(|leaf| {
        let Shape::Float(value) = leaf.shape else { return None };
        let bits = floats.from_f64(value);
        let signed = (bits as i64 ^ half) - half;
        let problem = if floats.rounded(value).is_none() || bits as i64 >= 2 * half {
            "does not fit"
        } else if !seen.insert((&leaf.before, bits)) || ranges().any(|it| it.contains(signed)) {
            "has the bits of another constant"
        } else {
            return None;
        };
        Some(format!("the {} {value:?} {problem}", floats.keyword()))
    })
}

/// Patterns for all the codes of a kind.
pub(super) fn patterns(leaves: &[Leaf]) -> impl Iterator<Item = Pattern> {
    leaves.iter().filter(|leaf| !leaf.is_alias).flat_map(|leaf| codes::patterns(leaf.codes))
}

/// Checks a kind at its first use, which is at `span`.
pub(super) fn kind_leaves(cx: &mut Checker, id: OperandKindId, span: Span) -> Checked<Rc<[Leaf]>> {
    if let Lazy::Done(leaves) = &cx.isa.kinds[id.0].leaves {
        return leaves.clone();
    }
    let name = &cx.isa.kinds[id.0].ast.name;
    let leaves = cx.expand(name, span, |cx| check_kind(cx, id)).map(Rc::from);
    cx.isa.kinds[id.0].leaves = Lazy::Done(leaves.clone());
    leaves
}

fn check_kind(cx: &mut Checker, id: OperandKindId) -> Checked<Vec<Leaf>> {
    let (kind, mut scope) = (cx.isa.kinds[id.0].ast, cx.isa.kinds[id.0].scope.clone());
    cx.reporter.check_distinct(kind.forms.iter().filter(|it| !it.is_alias).map(|it| &it.name));
    let (mut forms, mut leaves) = (Vec::new(), Vec::new());
    for written in &kind.forms {
        let form = check_form(cx, written, kind.family, &scope)?;
        leaves.extend(leaves_of(cx, &form, forms.len())?);
        if leaves.len() > MAX_LEAVES {
            let message =
                format!("this kind has more than {MAX_LEAVES} forms, nested ones included");
            return Err(cx.error("limit", kind.name.span, message));
        }
        if form.shape == Shape::Text {
            let code = Meaning::Constant(Literal::Int(form.base).at(Ty::Int, form.span));
            scope = scope.with(&written.name.text, code);
        }
        forms.push(form);
    }
    if forms.iter().all(|form| form.is_alias) {
        return Err(bad_form(cx, kind.name.span, &format!("`{}` has no forms", kind.name.text)));
    }
    check_leaves(cx, &forms, &leaves)?;
    check_literal(cx, &forms, &leaves)?;
    cx.model[id].forms = forms;
    Ok(leaves)
}

fn leaves_of(cx: &mut Checker, form: &Form, position: usize) -> Checked<Vec<Leaf>> {
    let plain = |codes| {
        let (before, after) = (String::new(), String::new());
        vec![Leaf { form: position, before, shape: form.shape, after, codes, is_alias: false }]
    };
    let mut leaves = match form.shape {
        Shape::Ints(ints, _) => plain(ints),
        Shape::List { len, bits, .. } => {
            plain(Ints { first: 0, last: (1 << (len as u32 * bits)) - 1, step: 1 })
        }
        Shape::Nested(id) => {
            let leaves = kind_leaves(cx, id, form.span)?;
            if leaves.iter().any(|it| matches!(it.shape, Shape::Literal(_) | Shape::Absent)) {
                let message = "a kind that has a literal or `absent` cannot be part of another";
                return Err(bad_form(cx, form.span, message));
            }
            leaves.to_vec()
        }
        _ => plain(Ints { first: 0, last: 0, step: 1 }),
    };
    for leaf in &mut leaves {
        let (one, other) = (form.code(leaf.codes.first), form.code(leaf.codes.last));
        leaf.codes.first = check_small(cx, one.min(other), form.span)?;
        leaf.codes.last = check_small(cx, one.max(other), form.span)?;
        leaf.before.insert_str(0, &form.before.replace(' ', ""));
        leaf.after.push_str(&form.after.replace(' ', ""));
        leaf.is_alias |= form.is_alias;
        leaf.form = position;
    }
    Ok(leaves)
}

fn check_leaves(cx: &mut Checker, forms: &[Form], leaves: &[Leaf]) -> Checked<()> {
    let is_literal = |leaf: &Leaf| matches!(leaf.shape, Shape::Literal(_));
    for (position, leaf) in leaves.iter().enumerate() {
        let form = &forms[leaf.form];
        for earlier in leaves[..position].iter().filter(|earlier| earlier.form != leaf.form) {
            let other = &forms[earlier.form];
            if !(leaf.is_alias || earlier.is_alias)
                && let Some(shared) = codes::shared(leaf.codes, earlier.codes).next()
            {
                let problem = format!("share the code {}", shared.bits as i64);
                return Err(forms_clash(cx, form, other, &problem));
            }
            if is_literal(leaf) == is_literal(earlier) && leaf.reads_like(earlier) {
                return Err(forms_clash(cx, form, other, "can be written alike"));
            }
        }
        if leaf.is_alias {
            let printed = leaves.iter().filter(|it| !it.is_alias && !is_literal(it));
            let covered = printed.flat_map(|it| codes::shared(leaf.codes, it.codes));
            let all: u128 = codes::patterns(leaf.codes).map(Pattern::count).sum();
            if is_literal(leaf) || covered.map(Pattern::count).sum::<u128>() < all {
                let message = format!("the alias `{}` has a code that no form has", form.name);
                return Err(bad_form(cx, form.span, &message));
            }
        }
    }
    Ok(())
}

fn check_literal(cx: &mut Checker, forms: &[Form], leaves: &[Leaf]) -> Checked<()> {
    let is_bare = |form: &&Form| matches!(form.shape, Shape::Literal(_)) && form.before.is_empty();
    match forms.iter().find(is_bare) {
        Some(form) if leaves.iter().filter(|leaf| leaf.is_number()).count() > 1 => {
            let message = "this literal cannot be told from the other numbers of its kind";
            let help = "give it text to print around those, as in `\"lit(\" literal(32) \")\"`";
            Err(cx.report(Diagnostic::error("ambiguous", form.span, message).help(help)))
        }
        _ => Ok(()),
    }
}

fn forms_clash(cx: &mut Checker, form: &Form, earlier: &Form, problem: &str) -> Stop {
    let message = format!("`{}` and `{}` {problem}", earlier.name, form.name);
    let diagnostic = Diagnostic::error("ambiguous", form.span, message);
    cx.report(diagnostic.label(earlier.span, "the other form"))
}
