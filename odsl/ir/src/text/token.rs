//! The tokens of MLIR text.

/// A stretch of source text and what it is.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) struct Token {
    /// What it is.
    pub(crate) kind: TokenKind,
    /// The offset of its first byte.
    pub(crate) start: usize,
    /// The offset just past its last byte.
    pub(crate) end: usize,
}

/// What a [`Token`] is. Keywords are [`TokenKind::Word`]s.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum TokenKind {
    /// The end of the text.
    End,
    /// Text that is no token.
    Invalid,
    /// `name`, `i32`, `arith.addi`
    Word,
    /// `%name`
    ValueId,
    /// `^name`
    BlockId,
    /// `@name` or `@"name"`
    SymbolId,
    /// `#name`
    HashId,
    /// `!name`
    BangId,
    /// `42` or `0x2A`
    Int,
    /// `1.5e3`
    Float,
    /// `"text"`
    String,
    /// `{-#`
    MetadataBegin,
    /// `#-}`
    MetadataEnd,
    Arrow,
    Colon,
    Comma,
    Ellipsis,
    Equal,
    Greater,
    Less,
    LBrace,
    RBrace,
    LParen,
    RParen,
    LSquare,
    RSquare,
    Minus,
    Plus,
    Question,
    Slash,
    Star,
    Bar,
}

impl TokenKind {
    #[inline]
    pub(crate) const fn is_closer(self) -> bool {
        matches!(
            self,
            Self::RParen | Self::RSquare | Self::RBrace | Self::Greater | Self::MetadataEnd
        )
    }

    /// How a message refers to it.
    pub(crate) const fn description(self) -> &'static str {
        match self {
            Self::End => "the end of the input",
            Self::Invalid => "invalid text",
            Self::Word => "a keyword",
            Self::ValueId => "a value",
            Self::BlockId => "a block name",
            Self::SymbolId => "a symbol",
            Self::HashId => "a name that starts with '#'",
            Self::BangId => "a name that starts with '!'",
            Self::Int => "an integer",
            Self::Float => "a float",
            Self::String => "a string",
            Self::MetadataBegin => "'{-#'",
            Self::MetadataEnd => "'#-}'",
            Self::Arrow => "'->'",
            Self::Colon => "':'",
            Self::Comma => "','",
            Self::Ellipsis => "'...'",
            Self::Equal => "'='",
            Self::Greater => "'>'",
            Self::Less => "'<'",
            Self::LBrace => "'{'",
            Self::RBrace => "'}'",
            Self::LParen => "'('",
            Self::RParen => "')'",
            Self::LSquare => "'['",
            Self::RSquare => "']'",
            Self::Minus => "'-'",
            Self::Plus => "'+'",
            Self::Question => "'?'",
            Self::Slash => "'/'",
            Self::Star => "'*'",
            Self::Bar => "'|'",
        }
    }
}
