//! Settles each choice in a format by look-ahead, or refuses it with text that would be misread.

use std::collections::HashMap;

use super::Format;
use super::graph::{Graph, Key, Point, State};
use super::token::Token;
use crate::check::Checker;
use crate::check::layout::Layout;
use crate::check::report::{Checked, Stop, listing};
use crate::diagnostic::Diagnostic;
use crate::model::plan::Expr;
use crate::model::primitive::Primitive;
use crate::model::{DefinitionId, DefinitionKind};
use crate::source::Span;
use crate::syntax::ast::{ElementKind, MemberKind};

/// How many tokens a parser may look at before it chooses.
const LOOK_AHEAD: usize = 3;

pub(super) type Decisions = HashMap<Key, Decision>;

pub(super) struct Decision {
    /// For each branch but the last, the test that takes it, given that no earlier one was taken.
    pub(super) tests: Vec<Expr>,
    /// The test for the last branch and what all of them start with, if none can be empty.
    pub(super) last: Option<(Expr, String)>,
}

/// Tokens that two branches can both start with.
struct Clash(Vec<Token>);

struct Analysis<'g> {
    graph: &'g Graph,
    /// Words that can name an op without its dialect.
    bare_ops: Vec<&'g str>,
    /// Takes the earlier branch where look-ahead does not tell.
    is_greedy: bool,
}

impl<'a> Checker<'a> {
    pub(super) fn decide(&mut self, layout: &Layout<'a>, format: &Format) -> Checked<Decisions> {
        let end = if layout.kind == DefinitionKind::Op { Token::End } else { Token::literal(">") };
        let starts = self.short_starts(layout);
        let graph = Graph::of(format, end, &self.model, &|id| starts.get(&id).cloned());
        let graph = graph.map_err(|span| {
            self.error("bad-format", span, "each item of a list must take some text".into())
        })?;
        let is_greedy =
            layout.members.iter().any(|(member, _)| matches!(member.kind, MemberKind::Generic(_)));
        let bare_ops = self.bare_op_names(format);
        let analysis = Analysis {
            graph: &graph,
            bare_ops: bare_ops.iter().map(String::as_str).collect(),
            is_greedy,
        };
        let mut clashes = Vec::new();
        for hazard in graph.hazards.iter().filter(|_| !is_greedy) {
            if !graph.after(&[hazard.state], &hazard.taken).is_empty() {
                clashes.push((hazard.span, hazard.state, Clash(hazard.taken.clone()), hazard.help));
            }
        }
        let mut decisions = Decisions::new();
        for point in &graph.points {
            match analysis.decision(point) {
                Ok(decision) => drop(decisions.insert(point.key, decision)),
                Err(clash) => clashes.push((
                    point.span,
                    point.state,
                    clash,
                    "start it with a keyword of its own",
                )),
            }
        }
        clashes.sort_by_key(|clash| clash.0);
        match clashes.into_iter().next() {
            Some((span, state, clash, help)) => {
                Err(self.refuse_clash(layout, span, &graph.path_to(state), &clash, help))
            }
            None => Ok(decisions),
        }
    }

    fn refuse_clash(
        &mut self,
        layout: &Layout,
        span: Span,
        before: &[Token],
        clash: &Clash,
        help: &str,
    ) -> Stop {
        let spell = |tokens: &[Token]| {
            let words: Vec<_> = tokens
                .iter()
                .map(|token| token.words().0)
                .filter(|word| !word.is_empty())
                .collect();
            words.join(" ").replace(" ,", ",")
        };
        let name = &self.model[layout.id].full_name;
        let text = format!("{name} {}", spell(&[before, &clash.0].concat()));
        let note = match spell(&clash.0) {
            shared if shared.is_empty() => format!("`{}` can be read in two ways", text.trim_end()),
            shared => format!("in `{text}`, the last `{shared}` can be read in two ways"),
        };
        let way_out = if layout.kind == DefinitionKind::Op {
            "; or say with `generic if` when the op cannot use this format"
        } else {
            ""
        };
        let diagnostic =
            Diagnostic::error("ambiguous-format", span, "this format could be misread")
                .label(span, "the parser cannot tell where this starts or ends")
                .note(note)
                .help(format!("{help}{way_out}"));
        self.report(diagnostic)
    }

    /// The literal that the short form of each type and attribute in sight starts with.
    fn short_starts(&mut self, layout: &Layout) -> HashMap<DefinitionId, String> {
        let module = self.model[layout.id].module;
        let modules = [module].into_iter().chain(self.model[module].imports.clone());
        let ids = modules.flat_map(|module| self.namespaces[module.0].parametrics.clone());
        let mut starts = HashMap::new();
        for id in ids.collect::<Vec<_>>() {
            let Ok(layout) = self.layout(id) else { continue };
            let format = layout
                .last(|member| if let MemberKind::Syntax(it) = member { Some(it) } else { None });
            let mut first = format.and_then(|(elements, _)| elements.first()).map(|it| &it.kind);
            if let Some(ElementKind::Group { alternatives, .. }) = first {
                first = alternatives.first().and_then(|it| it.first()).map(|it| &it.kind);
            }
            match first {
                Some(ElementKind::Literal(text)) if super::token::is_literal(text) => {
                    starts.insert(id, text.clone())
                }
                None => starts.insert(id, "<".to_owned()),
                _ => None,
            };
        }
        starts
    }

    /// The format's keywords that also name an op where its dialect is the default one.
    fn bare_op_names(&self, format: &Format) -> Vec<String> {
        let names_op = |word: &str| {
            let key = (DefinitionKind::Op, word.to_owned());
            self.namespaces.iter().any(|namespace| {
                namespace.may_be_default && namespace.definitions.contains_key(&key)
            })
        };
        let literals =
            super::descendants(&format.pieces).into_iter().filter_map(|piece| match &piece.node {
                super::Node::Literal(text) => Some(text.clone()),
                _ => None,
            });
        literals.filter(|word| word == "module" || word.contains('.') || names_op(word)).collect()
    }
}

impl Analysis<'_> {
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
                probe = probe.and(Primitive::AtOpEnd.on([Expr::index(depth)]).negated());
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

    /// Refuses text of the op's own that the runtime would take for the start of the next op.
    fn check_unlike_next_op(&self, token: &Token, next: &[State]) -> Result<(), Clash> {
        let literal = Token::literal;
        let endings = match token {
            Token::Literal(text) if text == "}" || self.bare_ops.contains(&text.as_str()) => {
                vec![vec![]]
            }
            Token::Value => vec![
                vec![literal("=")],
                vec![literal(":"), Token::Number],
                vec![literal(","), Token::Value, literal("=")],
            ],
            Token::Block => vec![vec![literal(":")], vec![literal("(")]],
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
