//! Records of what the checker met: how it resolved each name, for editors, and the rules, for tests.

use std::cell::RefCell;
use std::collections::BTreeSet;

use crate::model::plan::Expr;
use crate::source::Span;

/// What was found out about a name. A declaration is known by the span of its own name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fact {
    /// It is a word of the language, such as `index`, even if a field has the same name.
    BuiltIn,
    /// It stands for this item.
    Item(Span),
    /// It was looked for among the members, cases or forms of this item.
    LookedUpIn(Span),
    /// It stands among the parents of a definition, and brings in this class.
    Inherits(Span),
}

/// One name can have many facts, since a class is checked wherever it is used. The default trace
/// keeps none.
#[derive(Default)]
pub(crate) struct Trace {
    pub(crate) facts: Option<RefCell<BTreeSet<(Span, Fact)>>>,
    /// With these, the message of each rule also says where the rule is written.
    pub(crate) rules: Option<RefCell<BTreeSet<Span>>>,
}

/// Stands around the place of a rule, at the end of its message.
const MARK: char = '\u{1}';

/// `message` without its mark, whose rule is added to `rules`.
#[cfg(feature = "__variants")]
pub(crate) fn unmark_rules(message: &str, rules: &mut Vec<Span>) -> String {
    let rule = |mark: &str| {
        let mut numbers = mark.split(' ').map(|number| number.parse().ok());
        let [file, start, end] = [numbers.next()??, numbers.next()??, numbers.next()??];
        Some(Span { file: crate::source::FileId(file), start, end })
    };
    rules.extend(message.split(MARK).skip(1).step_by(2).filter_map(rule));
    message.split(MARK).step_by(2).collect()
}

impl Trace {
    /// The message of the rule at `rule`, marked if rules are traced.
    pub(crate) fn of_rule(&self, rule: Span, message: Expr) -> Expr {
        let Some(rules) = &self.rules else { return message };
        rules.borrow_mut().insert(rule);
        let Span { file, start, end } = rule;
        Expr::joined([message, Expr::text(format!("{MARK}{} {start} {end}{MARK}", file.0))])
    }

    pub(crate) fn note(&self, name: Span, fact: Fact) {
        if let Some(facts) = &self.facts {
            facts.borrow_mut().insert((name, fact));
        }
    }
}
