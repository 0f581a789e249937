//! Settles each choice in a format by look-ahead, or refuses it with text that would be misread.

use std::cell::Cell;
use std::collections::{HashMap, HashSet};

use super::graph::{Graph, Hazard, Key, Point, State};
use super::token::Token;
use crate::diagnostic::Diagnostic;
use crate::lower::Lowering;
use crate::model::DefinitionKind;
use crate::model::plan::Expr;
use crate::model::primitive::Primitive;
use crate::source::Span;
use crate::stage::{Checked, Stage, Stop, listing};
use crate::typed::format::{Format, Node, Space, descendants, is_keyword};
use crate::typed::{Definition, Program};

/// How many tokens a parser may look at before it chooses.
const LOOK_AHEAD: usize = 3;

pub(super) struct Decisions {
    pub(super) by_choice: HashMap<Key, Decision>,
    /// The text of some values could be misread, or `generic if` has excused that of all.
    pub(super) may_mislead: bool,
}

pub(super) struct Decision {
    /// For each branch but the last, the test that takes it, given that no earlier one was taken.
    pub(super) tests: Vec<Expr>,
    /// The test for the last branch and what all of them start with, if none can be empty.
    pub(super) last: Option<(Expr, String)>,
}

/// Tokens that two branches can both start with.
struct Clash(Vec<Token>);

/// A clash, and where it is in the format and in its graph.
struct Refusal {
    span: Span,
    state: State,
    clash: Clash,
    help: &'static str,
}

struct Analysis<'g> {
    graph: &'g Graph,
    /// The format's keywords that can also name an op.
    op_words: Vec<&'g str>,
    /// Whether a value's text could be such a word.
    may_name_op: &'g dyn Fn(&Token) -> bool,
    /// Set if one could where the op may end.
    may_end_early: Cell<bool>,
    /// Takes the earlier branch where look-ahead does not tell.
    is_greedy: bool,
}

pub(super) fn decide(cx: &mut Lowering, owner: &Definition, format: &Format) -> Checked<Decisions> {
    let end = if owner.kind == DefinitionKind::Op { Token::End } else { Token::literal(">") };
    let program = cx.program;
    let graph = Graph::of(format, end, cx.model, program);
    let graph = graph.map_err(|span| {
        cx.error("bad-format", span, "each item of a list must take some text".into())
    })?;
    let bare_ops = bare_op_names(cx, owner, format);
    let may_name_op = &|token: &Token| may_name_op(&bare_ops, program, token);
    let own_words = descendants(&format.pieces).into_iter().filter_map(|piece| match &piece.node {
        Node::Literal(text) if names_op(&bare_ops, text) => Some(text.as_str()),
        _ => None,
    });
    let (op_words, may_end_early) = (own_words.collect(), Cell::new(false));
    let mut analysis =
        Analysis { graph: &graph, op_words, may_name_op, may_end_early, is_greedy: false };
    let mut decisions = analysis.decisions();
    if decisions.is_err() && !owner.members.generic.is_empty() {
        analysis.is_greedy = true;
        decisions = analysis.decisions();
    }
    decisions.map_err(|Refusal { span, state, clash, help }| {
        refuse_clash(cx, owner, span, &graph.path_to(state), &clash, help)
    })
}

fn refuse_clash(
    cx: &mut Lowering,
    owner: &Definition,
    span: Span,
    before: &[Token],
    clash: &Clash,
    help: &str,
) -> Stop {
    let spell = |tokens: &[Token]| {
        let words: Vec<_> =
            tokens.iter().map(|token| token.words().0).filter(|word| !word.is_empty()).collect();
        words.join(" ").replace(" ,", ",")
    };
    let name = &cx.model[owner.id].full_name;
    let text = format!("{name} {}", spell(&[before, &clash.0].concat()));
    let note = match spell(&clash.0) {
        shared if shared.is_empty() => format!("`{}` can be read in two ways", text.trim_end()),
        shared => format!("in `{text}`, the last `{shared}` can be read in two ways"),
    };
    let way_out = if owner.kind == DefinitionKind::Op {
        "; or say with `generic if` when the op cannot use this format"
    } else {
        ""
    };
    let diagnostic = Diagnostic::error("ambiguous-format", span, "this format could be misread")
        .label(span, "the parser cannot tell where this starts or ends")
        .note(note)
        .help(format!("{help}{way_out}"));
    cx.report(diagnostic)
}

/// The names of ops without their dialect that a keyword of the format could be taken for.
///
/// A parser does so only at the start of a line. So the ops of dialects that the author cannot see
/// matter only to a format that starts lines.
fn bare_op_names<'p>(cx: &Lowering<'p>, owner: &Definition, format: &Format) -> Vec<&'p str> {
    let pieces = descendants(&format.pieces);
    let starts_lines = pieces.iter().any(|piece| matches!(piece.node, Node::Space(Space::Newline)));
    let in_sight = cx.model.in_sight(cx.model[owner.id].module);
    let seen = cx.program.bare_ops.iter().filter(|it| starts_lines || in_sight.contains(&it.0));
    seen.map(|(_, name)| name.as_str()).collect()
}

fn names_op(bare_ops: &[&str], word: &str) -> bool {
    ["module", "unrealized_conversion_cast"].contains(&word)
        || is_keyword(word) && word.contains('.')
        || bare_ops.contains(&word)
}

fn may_name_op(bare_ops: &[&str], program: &Program, token: &Token) -> bool {
    match token {
        Token::Literal(word) => names_op(bare_ops, word),
        Token::Keyword => true,
        Token::Type | Token::NonFunctionType | Token::Attr | Token::NonDictionaryAttr => {
            program.bare_ops.iter().any(|(_, name)| token.overlaps(&Token::literal(name)))
        }
        _ => false,
    }
}

impl Analysis<'_> {
    /// Fails with the clash that comes first in the format.
    fn decisions(&self) -> Result<Decisions, Refusal> {
        let mut refusals = Vec::new();
        for &Hazard { span, state, ref taken, help } in &self.graph.hazards {
            if !self.is_greedy && !self.graph.after(&[state], taken).is_empty() {
                refusals.push(Refusal { span, state, clash: Clash(taken.clone()), help });
            }
        }
        let mut by_choice = HashMap::new();
        for point @ &Point { key, span, state, .. } in &self.graph.points {
            let help = "start it with a keyword of its own";
            match self.decision(point) {
                Ok(decision) => drop(by_choice.insert(key, decision)),
                Err(clash) => refusals.push(Refusal { span, state, clash, help }),
            }
        }
        let first = refusals.into_iter().min_by_key(|refusal| refusal.span);
        let may_mislead =
            self.is_greedy || self.may_end_early.get() || self.graph.may_run_together();
        first.map_or(Ok(Decisions { by_choice, may_mislead }), Err)
    }

    fn decision(&self, point: &Point) -> Result<Decision, Clash> {
        let Point { branches, .. } = point;
        let tests = (1..branches.len())
            .map(|next| self.tell_apart(&branches[next - 1..next], &branches[next..], 0));
        let tests = tests.collect::<Result<_, _>>()?;
        let starts: Vec<_> =
            self.graph.moves(branches).into_iter().map(|(token, _)| token).collect();
        let last = self
            .tell_apart(&branches[branches.len() - 1..], &[], 0)
            .ok()
            .filter(|_| !starts.contains(&Token::End));
        let mut names: Vec<_> = starts.iter().map(|token| token.words().1).collect();
        names.dedup();
        Ok(Decision { tests, last: last.map(|test| (test, listing(&names, "or"))) })
    }

    /// The test that holds for text from `ours` and not for text from `theirs`.
    fn tell_apart(&self, ours: &[State], theirs: &[State], depth: usize) -> Result<Expr, Clash> {
        let (ours, theirs) = (self.graph.moves(ours), self.graph.moves(theirs));
        let can_end = |moves: &[(Token, _)]| moves.iter().any(|(token, _)| *token == Token::End);
        for (moves, others) in [(&ours, &theirs), (&theirs, &ours)] {
            if can_end(others) && !self.is_greedy {
                moves
                    .iter()
                    .try_for_each(|(token, next)| self.check_unlike_next_op(token, next))?;
            }
        }
        let mut test = Expr::Bool(false);
        if can_end(&ours) && can_end(&theirs) && !self.is_greedy {
            return Err(Clash(Vec::new()));
        }
        for (token, next) in &ours {
            let clash = |rest: Vec<Token>| Clash([vec![token.clone()], rest].concat());
            let mut probe = token.probe(depth).ok_or_else(|| clash(Vec::new()))?;
            // The usual test takes a comma before a closing bracket for a trailing one.
            if token.is(",") && self.graph.moves(next).iter().any(|(it, _)| it.may_close()) {
                probe = Primitive::AtComma.on([Expr::index(depth)]);
            }
            if can_end(&theirs) && token.may_follow_op() {
                let is_word =
                    matches!(token, Token::Literal(text) if is_keyword(text) && text != "loc");
                let at_end = if is_word { Primitive::AtOpLine } else { Primitive::AtOpEnd };
                probe = probe.and(at_end.on([Expr::index(depth)]).negated());
            }
            let rivals: Vec<_> = theirs.iter().filter(|(other, _)| token.overlaps(other)).collect();
            if let Some((rival, _)) = rivals.first() {
                let can_look_on = depth + 1 < LOOK_AHEAD
                    && token.is_single()
                    && rivals.iter().all(|it| it.0.is_single());
                let after: Vec<_> = rivals.iter().flat_map(|it| it.1.clone()).collect();
                // The narrower of two classes is the better example.
                let example = if rival.is_single() && !token.is_single() { rival } else { token };
                let deeper = match can_look_on {
                    true => {
                        self.tell_apart(next, &after, depth + 1).map_err(|Clash(rest)| clash(rest))
                    }
                    false => Err(Clash(vec![example.clone()])),
                };
                probe = probe.and(if self.is_greedy {
                    deeper.unwrap_or(Expr::Bool(true))
                } else {
                    deeper?
                });
            }
            test = test.or(probe);
        }
        Ok(test)
    }

    /// Whether all text from `states` starts with values and a colon, as that in the parentheses of
    /// no generic op does.
    fn has_typed_values(&self, states: &[State]) -> bool {
        let (mut seen, mut pending) = (HashSet::new(), states.to_vec());
        while let Some(state) = pending.pop() {
            for (token, next) in self.graph.moves(&[state]) {
                if token == Token::Value || token.is(",") {
                    pending.extend(next.into_iter().filter(|&it| seen.insert(it)));
                } else if !token.is(":") {
                    return false;
                }
            }
        }
        true
    }

    /// Refuses text of the op's own that the runtime would take for the start of the next op.
    fn check_unlike_next_op(&self, token: &Token, next: &[State]) -> Result<(), Clash> {
        self.may_end_early.set(self.may_end_early.get() || (self.may_name_op)(token));
        let literal = Token::literal;
        let endings = match token {
            Token::Literal(text) if text == "}" || self.op_words.contains(&text.as_str()) => {
                vec![vec![]]
            }
            Token::Value => vec![
                vec![literal("=")],
                vec![literal(":"), Token::Number],
                vec![literal(","), Token::Value, literal("=")],
            ],
            Token::Block => vec![vec![literal(":")], vec![literal("(")]],
            Token::Str if self.has_typed_values(&self.graph.after(next, &[literal("(")])) => {
                Vec::new()
            }
            Token::Str | Token::Attr | Token::NonDictionaryAttr => vec![vec![literal("(")]],
            _ if token.is("loc") => vec![vec![literal("(")]],
            Token::Hash | Token::Bang | Token::Type | Token::NonFunctionType => {
                vec![vec![literal("=")]]
            }
            _ => Vec::new(),
        };
        match endings.into_iter().find(|ending| !self.graph.after(next, ending).is_empty()) {
            Some(ending) => Err(Clash([vec![token.clone()], ending].concat())),
            None => Ok(()),
        }
    }
}
