//! The pest parser, and a cursor over what it matched.

use pest::iterators::Pairs;

#[derive(pest_derive::Parser)]
#[grammar = "syntax/grammar.pest"]
pub(super) struct Grammar;

pub(super) type Pair<'a> = pest::iterators::Pair<'a, Rule>;

impl Rule {
    /// Whether the rule is punctuation or a keyword.
    pub(super) fn is_token(self) -> bool {
        self >= Rule::comma
    }
}

/// The children of a pair, in order. Tokens are passed over unless they are asked for.
pub(super) struct Parts<'a>(Pairs<'a, Rule>);

impl<'a> Parts<'a> {
    pub(super) fn of(pair: Pair<'a>) -> Self {
        Parts(pair.into_inner())
    }

    /// The next child, which the grammar guarantees.
    pub(super) fn expect(&mut self) -> Pair<'a> {
        self.next().expect("the grammar requires another part")
    }

    /// The next child if it is a `rule`, with nothing but tokens before it.
    pub(super) fn take_if(&mut self, rule: Rule) -> Option<Pair<'a>> {
        let mut ahead = self.0.clone();
        let pair = ahead.find(|pair| pair.as_rule() == rule || !pair.as_rule().is_token())?;
        (pair.as_rule() == rule).then(|| {
            self.0 = ahead;
            pair
        })
    }

    /// Passes `token` if it comes before the next child.
    pub(super) fn eat(&mut self, token: Rule) -> bool {
        self.take_if(token).is_some()
    }

    /// The next child, if `token` introduces it.
    pub(super) fn after(&mut self, token: Rule) -> Option<Pair<'a>> {
        self.eat(token).then(|| self.expect())
    }
}

impl<'a> Iterator for Parts<'a> {
    type Item = Pair<'a>;

    fn next(&mut self) -> Option<Pair<'a>> {
        self.0.find(|pair| !pair.as_rule().is_token())
    }
}

/// The first child of a pair that always has one, be it a token or not.
pub(super) fn first_child(pair: Pair<'_>) -> Pair<'_> {
    pair.into_inner().next().expect("the grammar requires a part")
}

/// Whether parentheses hold one thing and no comma, and so make no tuple.
pub(super) fn only_groups(parens: &Pair<'_>) -> bool {
    parens.clone().into_inner().len() == 3
}
