//! Classes of MLIR tokens: which can be mistaken for which, and how a parser tests for each.

use crate::model::plan::Expr;
use crate::model::primitive::Primitive;
use crate::model::scalar_type;
use crate::typed::format::is_keyword;

const TYPE_WORDS: [&str; 5] = ["vector", "tensor", "memref", "complex", "tuple"];

const ATTR_STARTS: [&str; 16] = [
    "[",
    "{",
    "(",
    "-",
    "true",
    "false",
    "unit",
    "dense",
    "sparse",
    "array",
    "loc",
    "strided",
    "distinct",
    "affine_map",
    "affine_set",
    "dense_resource",
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Token {
    Literal(String),
    Keyword,
    Number,
    Str,
    Symbol,
    Value,
    Block,
    /// The classes from here on stand for text of any length.
    Hash,
    Bang,
    NonFunctionType,
    Type,
    NonDictionaryAttr,
    Attr,
    /// The rest of something whose first token was given, or what an extern directive reads.
    Unknown,
    /// Whatever follows the op.
    End,
}

impl Token {
    pub(super) fn literal(text: &str) -> Token {
        Token::Literal(text.to_owned())
    }

    pub(super) fn is(&self, text: &str) -> bool {
        matches!(self, Token::Literal(own) if own == text)
    }

    /// Whether a parser can look past it.
    pub(super) fn is_single(&self) -> bool {
        use Token::*;
        matches!(self, Literal(_) | Keyword | Number | Str | Symbol | Value | Block)
    }

    /// Whether some text could start as either. `End` is tested apart, so it overlaps only itself.
    pub(super) fn overlaps(&self, other: &Token) -> bool {
        self == other || self.covers(other) || other.covers(self)
    }

    fn covers(&self, other: &Token) -> bool {
        use Token::*;
        match (self, other) {
            (Unknown, _) => true,
            (Keyword, Literal(text)) => is_keyword(text),
            (Number, Literal(text)) => text == "-",
            (NonFunctionType, Literal(text)) => {
                scalar_type(text).is_some() || TYPE_WORDS.contains(&text.as_str())
            }
            (NonFunctionType, Keyword | Bang) => true,
            (Type, _) => other.is("(") || NonFunctionType.overlaps(other),
            (NonDictionaryAttr, _) => !other.is("{") && (*other == Attr || Attr.covers(other)),
            (Attr, Literal(text)) if ATTR_STARTS.contains(&text.as_str()) => true,
            (Attr, _) => {
                matches!(other, Number | Str | Symbol | Hash | Type | NonDictionaryAttr)
                    || Type.covers(other)
            }
            _ => false,
        }
    }

    /// Whether the next op, block or alias could start with it.
    pub(super) fn may_follow_op(&self) -> bool {
        match self {
            Token::Literal(text) => text == "}" || is_keyword(text),
            other => !matches!(other, Token::Number | Token::Symbol | Token::End),
        }
    }

    /// Whether it could be a closing bracket.
    pub(super) fn may_close(&self) -> bool {
        matches!(self, Token::End | Token::Unknown)
            || [")", "]", "}", ">"].iter().any(|it| self.is(it))
    }

    /// The test for it, `ahead` tokens on.
    pub(super) fn probe(&self, ahead: usize) -> Option<Expr> {
        let ahead = Expr::index(ahead);
        let primitive = match self {
            Token::Literal(text) => return Some(Primitive::At.on([ahead, Expr::text(text)])),
            Token::NonFunctionType => {
                let parenthesis = Primitive::At.on([ahead.clone(), Expr::text("(")]);
                return Some(Primitive::AtType.on([ahead]).and(parenthesis.negated()));
            }
            Token::NonDictionaryAttr => {
                let brace = Primitive::At.on([ahead.clone(), Expr::text("{")]);
                return Some(Primitive::AtAttr.on([ahead]).and(brace.negated()));
            }
            Token::Unknown => return None,
            Token::Keyword => Primitive::AtKeyword,
            Token::Number => Primitive::AtNumber,
            Token::Str => Primitive::AtString,
            Token::Symbol => Primitive::AtSymbol,
            Token::Value => Primitive::AtValue,
            Token::Block => Primitive::AtBlock,
            Token::Hash => Primitive::AtHash,
            Token::Bang => Primitive::AtBang,
            Token::Type => Primitive::AtType,
            Token::Attr => Primitive::AtAttr,
            Token::End => Primitive::AtOpEnd,
        };
        Some(primitive.on([ahead]))
    }

    /// An example of it, and its name in messages.
    pub(super) fn words(&self) -> (&str, String) {
        let (example, name) = match self {
            Token::Literal(text) => return (text, format!("`{text}`")),
            Token::Keyword => ("word", "a keyword"),
            Token::Number => ("1", "a number"),
            Token::Str => ("\"text\"", "a string"),
            Token::Symbol => ("@name", "a symbol"),
            Token::Value => ("%a", "a value"),
            Token::Block => ("^bb1", "a block"),
            Token::Hash => ("#alias", "an attribute"),
            Token::Bang => ("!alias", "a type"),
            Token::NonFunctionType | Token::Type => ("i32", "a type"),
            Token::NonDictionaryAttr | Token::Attr => ("\"text\"", "an attribute"),
            Token::Unknown => ("...", "more"),
            Token::End => ("", "the end of the op"),
        };
        (example, name.to_owned())
    }
}
