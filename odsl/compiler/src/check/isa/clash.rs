//! Instructions of one target that its bytes or its text would not tell apart.
//!
//! Both tests look for one place in which two instructions differ. They never miss a clash, but know
//! nothing of rules, or of differences that only several operands together make.

use std::rc::Rc;

use super::codes::Pattern;
use super::kind::{Leaf, patterns, read_alike};
use crate::check::{Checker, Lazy};
use crate::diagnostic::Diagnostic;
use crate::model::isa::{Instruction, Operand, OperandRole, Syntax};
use crate::stage::Stage;

/// An instruction, with what is needed to compare it.
struct Profile<'m> {
    instruction: &'m Instruction,
    fixed: Pattern,
    /// The bytes match one pattern of each list: that of the fixed bits, and one for each operand.
    choices: Vec<Vec<Pattern>>,
    /// By operand.
    leaves: Vec<Rc<[Leaf]>>,
}

pub(super) fn check_clashes(cx: &mut Checker) {
    let profiles: Vec<_> = cx.model.instructions.iter().map(|it| profile_of(cx, it)).collect();
    let clashes =
        (0..profiles.len()).filter_map(|at| find_clash(cx, &profiles[at], &profiles[..at]));
    for diagnostic in clashes.collect::<Vec<_>>() {
        cx.report(diagnostic);
    }
}

fn find_clash(cx: &Checker, own: &Profile, earlier: &[Profile]) -> Option<Diagnostic> {
    let Instruction { name, span, .. } = own.instruction;
    let targets: Vec<_> = cx.model.targets.iter().filter(|it| it.has(own.instruction)).collect();
    if targets.is_empty() {
        let help = "declare a `target` in this module with every feature that it needs";
        let message = format!("no target has `{name}`");
        return Some(Diagnostic::error("no-target", *span, message).help(help));
    }
    if let Some(target) = targets.iter().find(|it| own.mentions(&it.comment)) {
        let message = format!("`{name}` may hold `{}`, which starts a comment", target.comment);
        let diagnostic = Diagnostic::error("ambiguous", *span, message);
        return Some(diagnostic.label(target.span, "on this target"));
    }
    earlier.iter().find_map(|other| {
        let (verb, help) = if own.decodes_like(other) {
            ("decode", "give them different fixed bits, or operands whose codes differ")
        } else if own.reads(other) || other.reads(own) {
            ("read", "give them different mnemonics, operands or required modifiers")
        } else {
            return None;
        };
        let target = &targets.iter().find(|it| it.has(other.instruction))?.name;
        let message = format!("`{}` and `{name}` {verb} alike on {target}", other.instruction.name);
        let diagnostic = Diagnostic::error("ambiguous", *span, message).help(help);
        Some(diagnostic.label(other.instruction.span, "the other instruction"))
    })
}

fn profile_of<'m>(cx: &Checker, instruction: &'m Instruction) -> Profile<'m> {
    let leaves_of = |operand: &Operand| match &cx.isa.kinds[operand.kind.0].leaves {
        Lazy::Done(Ok(leaves)) => Rc::clone(leaves),
        _ => unreachable!("the kinds of a checked instruction are checked"),
    };
    let leaves: Vec<_> = instruction.operands.iter().map(leaves_of).collect();
    let (mask, bits) = instruction.fixed_bits();
    let fixed = Pattern { mask, bits };
    let operands = leaves.iter().enumerate().map(|(index, leaves)| {
        patterns(leaves).map(|code| placed(instruction, index, code)).collect()
    });
    let choices = [vec![fixed]].into_iter().chain(operands).collect();
    Profile { instruction, fixed, choices, leaves }
}

/// A pattern for the code of an operand, as one for the instruction.
fn placed(instruction: &Instruction, index: usize, code: Pattern) -> Pattern {
    instruction.fields_of(index).fold(Pattern::default(), |word, (field, from)| {
        let moved = |bits: u128| bits >> from << field.at & field.mask();
        Pattern { mask: word.mask | moved(code.mask), bits: word.bits | moved(code.bits) }
    })
}

impl Profile<'_> {
    fn decodes_like(&self, other: &Profile) -> bool {
        let can_agree = |one: &[Pattern], another: &[Pattern]| {
            one.iter().any(|one| another.iter().any(|&another| one.meet(another).is_some()))
        };
        self.fixed.meet(other.fixed).is_some()
            && self.choices.iter().all(|one| other.choices.iter().all(|it| can_agree(one, it)))
    }

    fn mentions(&self, marker: &str) -> bool {
        let in_syntax = |piece: &Syntax| matches!(piece, Syntax::Text(it) if it.contains(marker));
        let in_form = |leaf: &Leaf| leaf.before.contains(marker) || leaf.after.contains(marker);
        self.instruction.syntax.iter().any(in_syntax)
            || self.leaves.iter().any(|leaves| leaves.iter().any(in_form))
    }

    /// Whether it may accept what `other` prints.
    fn reads(&self, other: &Profile) -> bool {
        let (own, printed) = (self.instruction, other.instruction);
        let agree = |pieces: (&Syntax, &Syntax)| match pieces {
            (Syntax::Operand(one), Syntax::Operand(another)) => {
                read_alike(&self.leaves[*one], &other.leaves[*another])
            }
            (Syntax::Text(one), Syntax::Text(another)) => one.trim() == another.trim(),
            _ => false,
        };
        own.mnemonics.iter().any(|it| it.eq_ignore_ascii_case(&printed.mnemonics[0]))
            && own.syntax.len() == printed.syntax.len()
            && own.syntax.iter().zip(&printed.syntax).all(agree)
            && self.is_served_by(other)
            && other.is_served_by(self)
    }

    /// Whether `other` has a modifier like each that this one requires.
    fn is_served_by(&self, other: &Profile) -> bool {
        let mut required = self.modifiers().filter(|(modifier, _)| modifier.default.is_none());
        required.all(|(_, own)| other.modifiers().any(|(_, leaves)| read_alike(own, leaves)))
    }

    fn modifiers(&self) -> impl Iterator<Item = (&Operand, &Rc<[Leaf]>)> {
        let operands = self.instruction.operands.iter().zip(&self.leaves);
        operands.filter(|(operand, _)| operand.role == OperandRole::Modifier)
    }
}
