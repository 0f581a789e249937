//! A format as an automaton over token classes, with the points where its parser has a choice.

use std::collections::VecDeque;

use super::token::Token;
use crate::model::{DefinitionId, EnumId, Model, Storage};
use crate::source::Span;
use crate::typed::Program;
use crate::typed::format::{
    Alternative, AttrStart, Count, Dictionary, Format, Item, Node, Piece, is_keyword,
};

const AFFINE_OPERATORS: [&str; 6] = ["+", "-", "*", "mod", "floordiv", "ceildiv"];

pub(super) type State = usize;

/// Names a choice: a piece's id, and whether it is the choice to go round again.
pub(super) type Key = (usize, bool);

#[derive(Default)]
pub(super) struct Graph {
    /// An edge without a token takes no text.
    edges: Vec<Vec<(Option<Token>, State)>>,
    start: State,
    pub(super) points: Vec<Point>,
    pub(super) hazards: Vec<Hazard>,
    doubts: Vec<(State, Doubt)>,
}

/// Text before a state that may run together with what follows. Only some values make it so.
#[derive(Clone, Copy)]
enum Doubt {
    /// `4` before `x8`.
    Dimensions,
    /// `-` before `>`.
    Minus,
    /// `@a` before `::`.
    SymbolRef,
}

/// A choice that the generated parser makes.
pub(super) struct Point {
    pub(super) key: Key,
    pub(super) span: Span,
    pub(super) state: State,
    pub(super) branches: Vec<State>,
}

/// Text that the runtime takes as part of a piece whenever it follows it.
pub(super) struct Hazard {
    pub(super) span: Span,
    /// Where the rest of the format starts.
    pub(super) state: State,
    pub(super) taken: Vec<Token>,
    pub(super) help: &'static str,
}

pub(super) struct Builder<'m> {
    model: &'m Model,
    program: &'m Program,
    graph: Graph,
    /// A list whose body can be empty, if there is one.
    endless: Option<Span>,
}

impl Graph {
    /// The automaton, or else the span of a list that might never end.
    pub(super) fn of(
        format: &Format,
        end: Token,
        model: &Model,
        program: &Program,
    ) -> Result<Graph, Span> {
        let graph = Graph { edges: vec![Vec::new()], ..Graph::default() };
        let mut builder = Builder { model, program, graph, endless: None };
        let end = builder.step(end, 0);
        builder.graph.start = builder.sequence(&format.pieces, end);
        builder.endless.map_or(Ok(builder.graph), Err)
    }

    /// Whether two neighbouring pieces could be read as one.
    pub(super) fn may_run_together(&self) -> bool {
        let follows = |state, texts: &[&str]| {
            let tokens: Vec<_> = texts.iter().map(|text| Token::literal(text)).collect();
            !self.after(&[state], &tokens).is_empty()
        };
        self.doubts.iter().any(|&(state, doubt)| match doubt {
            Doubt::Dimensions => self.moves(&[state]).iter().any(|(token, _)| match token {
                Token::Literal(text) => text.starts_with('x'),
                other => *other == Token::Keyword,
            }),
            Doubt::Minus => follows(state, &[">"]),
            Doubt::SymbolRef => follows(state, &[":", ":"]),
        })
    }

    fn closure(&self, states: &[State]) -> Vec<State> {
        let mut seen = std::collections::HashSet::new();
        let mut found = Vec::new();
        let mut stack: Vec<_> = states.iter().rev().copied().collect();
        while let Some(state) = stack.pop() {
            if seen.insert(state) {
                found.push(state);
                stack.extend(
                    self.edges[state]
                        .iter()
                        .rev()
                        .filter(|edge| edge.0.is_none())
                        .map(|edge| edge.1),
                );
            }
        }
        found
    }

    /// The tokens that can come next, each with where it leads.
    pub(super) fn moves(&self, states: &[State]) -> Vec<(Token, Vec<State>)> {
        let mut moves: Vec<(Token, Vec<State>)> = Vec::new();
        for (token, next) in self.closure(states).into_iter().flat_map(|state| &self.edges[state]) {
            let Some(token) = token else { continue };
            match moves.iter_mut().find(|known| known.0 == *token) {
                Some(known) => known.1.push(*next),
                None => moves.push((token.clone(), vec![*next])),
            }
        }
        moves
    }

    /// Where tokens like these lead; nowhere if they cannot come next.
    pub(super) fn after(&self, states: &[State], tokens: &[Token]) -> Vec<State> {
        tokens.iter().fold(states.to_vec(), |states, token| {
            let moves = self.moves(&states).into_iter();
            let is_like = |other: &Token| *other != Token::Unknown && other.overlaps(token);
            moves.filter(|(other, _)| is_like(other)).flat_map(|(_, next)| next).collect()
        })
    }

    /// A short text that leads to `goal`.
    pub(super) fn path_to(&self, goal: State) -> Vec<Token> {
        let mut came_from = vec![None; self.edges.len()];
        let mut queue = VecDeque::from([self.start]);
        while let Some(state) = queue.pop_front() {
            for (token, next) in &self.edges[state] {
                if came_from[*next].is_none() && *next != self.start {
                    came_from[*next] = Some((state, token));
                    if token.is_none() { queue.push_front(*next) } else { queue.push_back(*next) }
                }
            }
        }
        let steps = std::iter::successors(came_from[goal], |(state, _)| came_from[*state]);
        let mut path: Vec<_> = steps.filter_map(|(_, token)| token.clone()).collect();
        path.reverse();
        path
    }
}

/// Each method builds backwards: it takes the state after its text and gives the one before.
impl<'m> Builder<'m> {
    fn fork(&mut self, branches: &[State]) -> State {
        self.graph.edges.push(branches.iter().map(|&next| (None, next)).collect());
        self.graph.edges.len() - 1
    }

    fn step(&mut self, token: Token, next: State) -> State {
        self.graph.edges.push(vec![(Some(token), next)]);
        self.graph.edges.len() - 1
    }

    /// A token and any text after it.
    fn opening(&mut self, token: Token, next: State) -> State {
        let rest = self.step(Token::Unknown, next);
        self.step(token, rest)
    }

    fn any_of(&mut self, tokens: impl IntoIterator<Item = Token>, next: State) -> State {
        self.graph.edges.push(tokens.into_iter().map(|token| (Some(token), next)).collect());
        self.graph.edges.len() - 1
    }

    /// Makes `state` a choice among `branches`.
    fn choose_at(&mut self, state: State, key: Key, span: Span, branches: Vec<State>) -> State {
        self.graph.edges[state] = branches.iter().map(|&next| (None, next)).collect();
        self.graph.points.push(Point { key, span, state, branches });
        state
    }

    fn choose(&mut self, piece: &Piece, branches: Vec<State>) -> State {
        let state = self.fork(&[]);
        self.choose_at(state, (piece.id, false), piece.span, branches)
    }

    /// `start`, or straight on to `next` unless the piece is sure to be there.
    fn maybe(&mut self, piece: &Piece, start: State, next: State) -> State {
        if piece.is_sure { start } else { self.choose(piece, vec![start, next]) }
    }

    fn hazard(&mut self, span: Span, state: State, taken: &[Token], help: &'static str) {
        self.graph.hazards.push(Hazard { span, state, taken: taken.to_vec(), help });
    }

    fn sequence(&mut self, pieces: &[Piece], next: State) -> State {
        pieces.iter().rev().fold(next, |next, piece| self.piece(piece, next))
    }

    fn piece(&mut self, piece: &Piece, next: State) -> State {
        let doubt = match &piece.node {
            Node::Dimensions(_) => Some(Doubt::Dimensions),
            Node::Literal(text) if text == "-" => Some(Doubt::Minus),
            Node::Read { item: Item::Stored(Storage::SymbolRef), .. } => Some(Doubt::SymbolRef),
            _ => None,
        };
        self.graph.doubts.extend(doubt.map(|doubt| (next, doubt)));
        match &piece.node {
            Node::Literal(text) => self.step(Token::literal(text), next),
            Node::Read { item, count: Count::One, .. } => self.item(item, piece.span, next),
            Node::Read { item, count: Count::Optional, .. } => {
                let start = self.item(item, piece.span, next);
                self.maybe(piece, start, next)
            }
            Node::Read { item, count: Count::Many, .. } => {
                let class = if *item == Item::Value { Token::Value } else { Token::Type };
                let after = self.fork(&[next]);
                let again = self.fork(&[after]);
                self.hazard(
                    piece.span,
                    after,
                    &[Token::literal(","), class],
                    "put brackets around the list, or a keyword after it",
                );
                let start = self.item(item, piece.span, again);
                self.graph.edges[again].push((Some(Token::literal(",")), start));
                self.maybe(piece, start, next)
            }
            Node::FunctionalType(_) => self.opening(Token::literal("("), next),
            // It is never printed, so it matters only that nothing else is taken for it.
            Node::Dictionary(Dictionary::UnprintedProperties) => {
                self.hazard(
                    piece.span,
                    next,
                    &[Token::literal("<")],
                    "put a literal after the dictionary",
                );
                next
            }
            Node::Dictionary(kind) => {
                let (opener, help) = match kind {
                    Dictionary::Attrs | Dictionary::AttrsWithBareEnums => {
                        ("{", "use `attr-dict-with-keyword`, or put a literal after the dictionary")
                    }
                    Dictionary::AttrsWithKeyword => {
                        ("attributes", "put a literal after the dictionary")
                    }
                    Dictionary::Properties | Dictionary::UnprintedProperties => {
                        ("<", "put a literal after the dictionary")
                    }
                };
                self.optional_opening(piece, opener, help, next)
            }
            Node::Location(_) => {
                self.optional_opening(piece, "loc", "put a literal after the location", next)
            }
            Node::Dimensions(_) => {
                let rest = self.step(Token::Unknown, next);
                self.any_of([Token::Number, Token::literal("?")], rest)
            }
            Node::Shape { .. } => {
                let rest = self.step(Token::Unknown, next);
                self.any_of(
                    [Token::Number, Token::literal("?"), Token::literal("*"), Token::Type],
                    rest,
                )
            }
            Node::Untyped(..) => self.step(Token::Attr, next),
            Node::Rounded(..) => self.step(Token::Number, next),
            Node::Affine { is_single, .. } => self.affine(piece.span, *is_single, next),
            Node::NamedAffine(..) => self.named_affine(piece.span, next),
            Node::Wrapped { .. } => self.opening(Token::Str, next),
            Node::Region(..) => self.opening(Token::literal("{"), next),
            Node::Choice { alternatives, .. } => {
                let branches = alternatives
                    .iter()
                    .filter(|it| !it.is_print_only)
                    .map(|it| self.sequence(&it.pieces, next))
                    .collect();
                self.choose(piece, branches)
            }
            Node::Unordered { clauses, has_commas } => {
                self.unordered(piece, clauses, *has_commas, next)
            }
            Node::List { separator, body, .. } => {
                let again = self.fork(&[]);
                let start = self.sequence(body, again);
                if self.graph.closure(&[start]).contains(&again) {
                    self.endless = Some(piece.span);
                }
                let more = separator
                    .as_ref()
                    .map_or(start, |it| self.step(Token::literal(&it.token), start));
                self.choose_at(again, (piece.id, true), piece.span, vec![more, next]);
                self.maybe(piece, start, next)
            }
            Node::Extern { .. } => self.step(Token::Unknown, next),
            Node::Space(_) | Node::SetDictionary(_) | Node::Flag(_) | Node::Clear(_) => next,
            Node::Let(_) | Node::Set(..) | Node::When(_) | Node::Require(..) => next,
        }
    }

    fn affine(&mut self, span: Span, is_single: bool, next: State) -> State {
        let starts = [Token::Value, Token::Number, Token::literal("("), Token::literal("symbol")];
        let of_list = starts.iter().cloned().chain([Token::literal(",")]).filter(|_| !is_single);
        for taken in AFFINE_OPERATORS.map(Token::literal).into_iter().chain(of_list) {
            self.hazard(span, next, &[taken], "put brackets around the expressions");
        }
        let rest = self.step(Token::Unknown, next);
        let start = self.any_of(starts, rest);
        if is_single { start } else { self.fork(&[start, next]) }
    }

    fn named_affine(&mut self, span: Span, next: State) -> State {
        let operators = AFFINE_OPERATORS.map(Token::literal);
        for taken in &operators {
            self.hazard(span, next, std::slice::from_ref(taken), "put brackets around it");
        }
        let rest = self.step(Token::Unknown, next);
        let more = self.any_of(operators, rest);
        let after_name = self.fork(&[next, more]);
        let others = [Token::Number, Token::literal("-"), Token::literal("(")];
        let branches = [self.step(Token::Keyword, after_name), self.any_of(others, rest)];
        self.fork(&branches)
    }

    /// Something that the runtime reads if its first token is there.
    fn optional_opening(
        &mut self,
        piece: &Piece,
        opener: &str,
        help: &'static str,
        next: State,
    ) -> State {
        let start = self.opening(Token::literal(opener), next);
        if piece.is_sure {
            return start;
        }
        self.hazard(piece.span, next, &[Token::literal(opener)], help);
        self.fork(&[start, next])
    }

    fn unordered(
        &mut self,
        piece: &Piece,
        clauses: &[Alternative],
        has_commas: bool,
        next: State,
    ) -> State {
        let (choice, again) = (self.fork(&[]), self.fork(&[]));
        let starts: Vec<_> = clauses
            .iter()
            .map(|it| self.sequence(&it.pieces, if has_commas { again } else { choice }))
            .collect();
        if has_commas {
            let any = self.fork(&starts);
            let more = self.step(Token::literal(","), any);
            self.choose_at(again, (piece.id, true), piece.span, vec![more, next]);
        }
        self.choose_at(choice, (piece.id, false), piece.span, [starts, vec![next]].concat())
    }

    fn item(&mut self, item: &Item, span: Span, next: State) -> State {
        let truth = || [Token::literal("true"), Token::literal("false")];
        let token = match item {
            Item::Value => Token::Value,
            Item::Block => Token::Block,
            Item::Type | Item::Stored(Storage::Type) => Token::Type,
            Item::TypeIn(..) => {
                let branches =
                    [self.item(&Item::Type, span, next), self.opening(Token::Keyword, next)];
                return self.fork(&branches);
            }
            Item::Bare(Storage::Dialect(id)) if self.opening_of(*id).is_none() => {
                let branches =
                    [self.or_alias(None, Token::Hash, next), self.opening(Token::Keyword, next)];
                return self.fork(&branches);
            }
            Item::Bare(storage) => return self.item(&Item::Stored(storage.clone()), span, next),
            Item::NonDictionaryAttr => Token::NonDictionaryAttr,
            Item::ClosedAttr(AttrStart::Hash) => Token::Hash,
            Item::ClosedAttr(AttrStart::Any) => Token::Attr,
            Item::NonFunctionType => Token::NonFunctionType,
            Item::PrefixedType => return self.step(Token::Bang, next),
            Item::Attr | Item::Stored(Storage::Any) => Token::Attr,
            Item::Stored(Storage::Int(odsl_ir::Type::I1))
            | Item::Bool
            | Item::Stored(Storage::Bool) => {
                return self.any_of(truth(), next);
            }
            Item::Int
            | Item::BigInt
            | Item::Float
            | Item::Stored(Storage::Int(_) | Storage::Float(_)) => Token::Number,
            Item::Str | Item::QuotedCase(_) | Item::Stored(Storage::String) => Token::Str,
            Item::Symbol | Item::Stored(Storage::Symbol) => Token::Symbol,
            Item::Stored(Storage::Unit) => Token::literal("unit"),
            Item::Stored(Storage::Flag) => {
                return self.any_of(truth().into_iter().chain([Token::literal("unit")]), next);
            }
            Item::Keyword | Item::Resource(_) => {
                return self.any_of([Token::Keyword, Token::Str], next);
            }
            Item::Stored(Storage::Enum(id)) => {
                let tokens: Vec<_> = self.case_tokens(*id).chain([Token::Str]).collect();
                return self.any_of(tokens, next);
            }
            Item::Case(id) => return self.case(*id, span, next),
            Item::Map => return self.opening(Token::literal("("), next),
            Item::Stored(Storage::SymbolRef) => return self.opening(Token::Symbol, next),
            Item::Stored(Storage::Dictionary) | Item::ArgumentAttrs => {
                return self.opening(Token::literal("{"), next);
            }
            Item::Stored(Storage::DenseArray(_)) => return self.opening(Token::literal("["), next),
            Item::Stored(Storage::Array(_)) => {
                return self.or_alias(Some("[".into()), Token::Hash, next);
            }
            Item::Stored(Storage::DenseInts(_)) => {
                return self.or_alias(Some("dense".into()), Token::Hash, next);
            }
            Item::Stored(Storage::AffineMap) => {
                return self.or_alias(Some("affine_map".into()), Token::Hash, next);
            }
            Item::ShortType(id) => {
                return self.or_alias(self.opening_of(*id), Token::Bang, next);
            }
            Item::Stored(Storage::DialectEnum(wrapper, id))
                if self.opening_of(*wrapper).is_none() =>
            {
                let branches = [self.case(*id, span, next), self.step(Token::Hash, next)];
                return self.fork(&branches);
            }
            Item::Stored(Storage::Dialect(id) | Storage::DialectEnum(id, _)) => {
                return self.or_alias(self.opening_of(*id), Token::Hash, next);
            }
        };
        let is_attr = matches!(token, Token::Attr | Token::NonDictionaryAttr | Token::Hash);
        if is_attr && !matches!(item, Item::ClosedAttr(_)) {
            let help =
                "a `:` after an attribute starts its type; name its kind, or put a literal between";
            self.hazard(span, next, &[Token::literal(":")], help);
        }
        if is_attr || matches!(token, Token::Type | Token::NonFunctionType) {
            self.hazard(
                span,
                next,
                &[Token::literal("<")],
                "a `<` here starts parameters; put a keyword before it",
            );
        }
        self.step(token, next)
    }

    /// The first literal of a type's or an attribute's short form, if it has one.
    fn opening_of(&self, id: DefinitionId) -> Option<String> {
        self.program.definitions[id.0].as_ref()?.opening.clone()
    }

    /// A short form that starts with `first`, or the full form or an alias.
    fn or_alias(&mut self, first: Option<String>, alias: Token, next: State) -> State {
        let short = self.opening(first.map_or(Token::Attr, Token::Literal), next);
        let branches = [short, self.step(alias, next)];
        self.fork(&branches)
    }

    fn case(&mut self, id: EnumId, span: Span, mut next: State) -> State {
        let it = &self.model[id];
        if let Some(separator) = &it.separator {
            let separator = Token::literal(separator.trim());
            self.hazard(
                span,
                next,
                std::slice::from_ref(&separator),
                "put brackets around the flags",
            );
            let more = self.opening(separator, next);
            next = self.fork(&[next, more]);
        }
        self.any_of(self.case_tokens(id), next)
    }

    fn case_tokens(&self, id: EnumId) -> impl Iterator<Item = Token> + use<'m> {
        let keywords = self.model[id].cases.iter().map(|case| case.keyword.as_str());
        keywords.map(|word| if is_keyword(word) { Token::literal(word) } else { Token::Str })
    }
}
