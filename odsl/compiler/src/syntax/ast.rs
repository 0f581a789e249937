//! What was typed, with spans. Names are not resolved, and patterns are plain expressions.

mod bytecode;
mod isa;
mod pass;

pub(crate) use self::bytecode::{Bytecode, Stored};
pub(crate) use self::isa::{Entry, Family, Form, IsaItem, IsaMember, OperandKind};
pub(crate) use self::pass::{Legality, Pass, PassClause};
use crate::source::{FileId, Span};

#[derive(Debug)]
pub(crate) struct File {
    pub(crate) id: FileId,
    pub(crate) header: Header,
    pub(crate) items: Vec<Item>,
}

/// `dialect name;`, `partial dialect name;` or `library name;`
#[derive(Debug)]
pub(crate) struct Header {
    pub(crate) docs: Docs,
    pub(crate) kind: ModuleKind,
    pub(crate) stance: Option<Stance>,
    pub(crate) name: Ident,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ModuleKind {
    Dialect,
    PartialDialect,
    Library,
}

/// The word before something that one file leaves to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stance {
    Open,
    Supply,
}

#[derive(Clone, Debug)]
pub(crate) struct Ident {
    pub(crate) text: String,
    pub(crate) span: Span,
}

/// The lines of a doc comment, each without its `///` and one following space.
pub(crate) type Docs = Vec<Ident>;

#[derive(Debug)]
pub(crate) struct Item {
    pub(crate) docs: Docs,
    pub(crate) stance: Option<Stance>,
    pub(crate) kind: ItemKind,
    pub(crate) span: Span,
}

#[derive(Debug)]
pub(crate) enum ItemKind {
    /// `import name;`
    Import(Ident),
    /// `const NAME: ty = value;`
    Const {
        name: Ident,
        ty: Option<Ty>,
        value: Expr,
    },
    Constraint(Constraint),
    Function(Function),
    /// `hook fn name(params) { stmts }`
    Hook(Function),
    Fragment(Fragment),
    /// `open fn name;`
    OpenFunction(Ident),
    /// `open syntax Name;`
    OpenFragment(Ident),
    Enum(Enum),
    /// `feature Name;`
    Feature(Ident),
    /// `version 1.2;`, with the numbers as they were written.
    Version(Ident),
    Template(Template),
    Definition(Definition),
    Extension(Extension),
    Isa(IsaItem),
    Rewrite(Rewrite),
    Pass(Pass),
    PassClause(PassClause),
    /// The ops that hold the dialect's constants.
    Constants(Vec<Expr>),
    /// `view Name of op { field = value; ... }`
    View {
        name: Ident,
        base: Expr,
        fixed: Vec<(Ident, Expr)>,
    },
    /// `for binding in list { items }`
    For {
        binding: Binding,
        list: Expr,
        items: Vec<Item>,
    },
}

/// `constraint Name(params): subject = pattern called "text";`
#[derive(Debug)]
pub(crate) struct Constraint {
    pub(crate) name: Ident,
    pub(crate) params: Vec<Param>,
    pub(crate) subject: Option<Ty>,
    pub(crate) pattern: Expr,
    pub(crate) called: Option<Text>,
}

/// `fn name(params) -> ty`, then a body.
#[derive(Debug)]
pub(crate) struct Function {
    pub(crate) name: Ident,
    pub(crate) params: Vec<Param>,
    pub(crate) result: Option<Ty>,
    pub(crate) body: FunctionBody,
}

#[derive(Debug)]
pub(crate) enum FunctionBody {
    /// `= expr;` or a block.
    Expr(Expr),
    /// `extern fn ... = rust::path;`
    Extern(Ident),
    /// `;`, in an interface or a class.
    Missing,
}

/// `syntax Name(params) = format;`
#[derive(Debug)]
pub(crate) struct Fragment {
    pub(crate) name: Ident,
    pub(crate) params: Vec<Param>,
    pub(crate) body: FragmentBody,
}

#[derive(Debug)]
pub(crate) enum FragmentBody {
    Format(Vec<Element>),
    /// `extern syntax ... = parse::path, print::path;`
    Extern {
        parse: Ident,
        print: Ident,
    },
}

/// `enum Name: storage { cases }` or `flags Name: storage sep "," { cases }`
#[derive(Debug)]
pub(crate) struct Enum {
    pub(crate) name: Ident,
    pub(crate) is_flags: bool,
    pub(crate) storage: Option<Ident>,
    pub(crate) separator: Option<Ident>,
    pub(crate) cases: Vec<Case>,
}

/// `keyword as RustName = value`; the keyword may be quoted.
#[derive(Debug)]
pub(crate) struct Case {
    pub(crate) docs: Docs,
    pub(crate) keyword: Ident,
    pub(crate) rust_name: Option<Ident>,
    pub(crate) value: Option<Expr>,
}

/// `class Name(params): parents { members }`, or the same ending in `;`.
#[derive(Debug)]
pub(crate) struct Template {
    pub(crate) kind: TemplateKind,
    pub(crate) name: Ident,
    /// What follows `for`.
    pub(crate) subject: Option<DefinitionKind>,
    pub(crate) params: Vec<Param>,
    pub(crate) parents: Vec<Expr>,
    pub(crate) members: Vec<Member>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TemplateKind {
    Class,
    Trait,
    IntrinsicTrait,
    Interface,
}

/// `op name as RustName: parents { members }`, or the same ending in `;`.
#[derive(Debug)]
pub(crate) struct Definition {
    pub(crate) kind: DefinitionKind,
    /// Dotted words, or a string with `{}` holes.
    pub(crate) name: Text,
    pub(crate) rust_name: Option<Text>,
    pub(crate) parents: Vec<Expr>,
    pub(crate) members: Vec<Member>,
}

/// `extend target: parents { members }`
#[derive(Debug)]
pub(crate) struct Extension {
    /// With `type` or `attribute` before it, the target is a pattern.
    pub(crate) subject: Option<DefinitionKind>,
    pub(crate) target: Expr,
    pub(crate) parents: Vec<Expr>,
    pub(crate) members: Vec<Member>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "__image", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum DefinitionKind {
    Op,
    Type,
    Attribute,
}

impl DefinitionKind {
    pub(crate) fn noun(self) -> &'static str {
        match self {
            DefinitionKind::Op => "op",
            DefinitionKind::Type => "type",
            DefinitionKind::Attribute => "attribute",
        }
    }
}

/// `name: ty = default`
#[derive(Debug)]
pub(crate) struct Param {
    pub(crate) name: Ident,
    pub(crate) ty: Ty,
    pub(crate) default: Option<Expr>,
}

#[derive(Debug)]
pub(crate) struct Ty {
    pub(crate) kind: TyKind,
    pub(crate) span: Span,
}

#[derive(Debug)]
pub(crate) enum TyKind {
    /// `int`, `Name`, `dialect.name`; the text holds the dots.
    Named(Ident),
    /// `!name` or `#name`
    Defined(DefinitionKind, Ident),
    /// `[ty]`
    List(Box<Ty>),
    /// `ty?`
    Optional(Box<Ty>),
    /// `(a, b)`
    Tuple(Vec<Ty>),
}

#[derive(Debug)]
pub(crate) struct Member {
    pub(crate) docs: Docs,
    pub(crate) kind: MemberKind,
    pub(crate) span: Span,
}

#[derive(Debug)]
pub(crate) enum MemberKind {
    Field(Field),
    /// `var A, B: pattern;`
    Var {
        names: Vec<Ident>,
        pattern: Expr,
    },
    Stmt(Stmt),
    /// `verify regions { stmts }` or `verify symbols { stmts }`
    Verify {
        phase: Phase,
        stmts: Vec<Stmt>,
    },
    Method(Function),
    /// `syntax format;`
    Syntax(Vec<Element>),
    /// `generic if condition;`
    Generic(Expr),
    /// `hide "name", ... if condition;`
    Hide(Vec<Ident>, Option<Expr>),
    /// `cache "name";`
    Cache(Ident),
    /// `infer field = value;`
    Infer {
        field: Ident,
        value: Expr,
    },
    /// `builder name(params) { field = value; ... }`
    Builder {
        name: Ident,
        params: Vec<Param>,
        fields: Vec<(Ident, Expr)>,
    },
    /// `effect kind(target) on "resource" if condition;`
    Effect {
        kind: Ident,
        target: Option<Expr>,
        resource: Option<Ident>,
        condition: Option<Expr>,
    },
    /// `name field = hint;`
    Name {
        field: Ident,
        hint: Expr,
    },
    /// `terminator op(operands) shown if condition;`
    Terminator {
        op: Expr,
        shown: Option<Expr>,
    },
    /// `default dialect name;`
    DefaultDialect(Ident),
    /// `available Feature, ...;`
    Available(Vec<Expr>),
    /// `alias "name";`
    Alias(Ident),
    /// `allow warning-code, ...;`
    Allow(Vec<Ident>),
    Isa(IsaMember),
    Bytecode(Bytecode),
    /// A block.
    Means(Expr),
    Rewrite(Rewrite),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Phase {
    Regions,
    Symbols,
}

/// `loose attr name;` or `operand name?: pattern sized segments = default shown;`
#[derive(Debug)]
pub(crate) struct Field {
    pub(crate) kind: FieldKind,
    /// Whether its keyword is `param`.
    pub(crate) is_param: bool,
    pub(crate) is_loose: bool,
    pub(crate) is_shown: bool,
    pub(crate) name: Ident,
    pub(crate) optional: bool,
    pub(crate) pattern: Option<Expr>,
    pub(crate) segments: Option<Ident>,
    pub(crate) default: Option<Expr>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "__image", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum FieldKind {
    Operand,
    Result,
    /// `attr` in an op, `param` in a type or an attribute.
    Attr,
    Region,
    Successor,
}

impl FieldKind {
    pub(crate) fn noun(self, owner: DefinitionKind) -> &'static str {
        match self {
            FieldKind::Operand => "operand",
            FieldKind::Result => "result",
            FieldKind::Attr if owner == DefinitionKind::Op => "attribute",
            FieldKind::Attr => "parameter",
            FieldKind::Region => "region",
            FieldKind::Successor => "successor",
        }
    }
}

#[derive(Debug)]
pub(crate) struct Stmt {
    pub(crate) kind: StmtKind,
    pub(crate) span: Span,
}

#[derive(Debug)]
pub(crate) enum StmtKind {
    /// `let binding: ty = value;`
    Let {
        binding: Binding,
        ty: Option<Ty>,
        value: Expr,
    },
    Require(Require),
    /// `for binding in list { stmts }`
    For {
        binding: Binding,
        list: Expr,
        body: Vec<Stmt>,
    },
    Table(Table),
    /// `poison if condition;` and its kin.
    Verdict {
        word: Ident,
        condition: Expr,
    },
    /// What a meaning gives a result.
    Assign {
        result: Ident,
        value: Expr,
    },
    /// `expr;`, or an `if` or a `match` with no `;`.
    Expr(Expr),
}

/// `require condition else "message" at op note "more" at other`
#[derive(Debug)]
pub(crate) struct Require {
    pub(crate) condition: Expr,
    pub(crate) message: Option<Text>,
    pub(crate) at: Option<Expr>,
    pub(crate) note: Option<Box<(Text, Option<Expr>)>>,
}

/// `table keys => values { patterns => patterns; ... }`
#[derive(Debug)]
pub(crate) struct Table {
    pub(crate) head: Row,
    pub(crate) rows: Vec<Row>,
}

#[derive(Debug)]
pub(crate) struct Row {
    pub(crate) keys: Vec<Expr>,
    pub(crate) values: Vec<Expr>,
    pub(crate) span: Span,
}

/// A name (`_` included), or a tuple of bindings.
#[derive(Debug)]
pub(crate) enum Binding {
    Name(Ident),
    Tuple(Vec<Binding>, Span),
}

/// A string with its escapes resolved. `{expr}` is a hole; `{{` and `}}` are braces.
#[derive(Debug)]
pub(crate) struct Text {
    pub(crate) pieces: Vec<Piece>,
    pub(crate) span: Span,
}

#[derive(Debug)]
pub(crate) enum Piece {
    Text(String),
    Hole(Expr),
}

#[derive(Debug)]
pub(crate) struct Expr {
    pub(crate) kind: ExprKind,
    /// Includes any parentheses around the expression.
    pub(crate) span: Span,
}

impl Expr {
    /// `a.b.c` as one name.
    pub(crate) fn path(&self) -> Option<Ident> {
        let text = match &self.kind {
            ExprKind::Name(name) => name.text.clone(),
            ExprKind::Member(base, name) => format!("{}.{}", base.path()?.text, name.text),
            _ => return None,
        };
        Some(Ident { text, span: self.span })
    }
}

#[derive(Debug)]
pub(crate) enum ExprKind {
    Bool(bool),
    /// A literal above `i64::MAX` that fits 64 bits keeps those bits.
    Int(i64),
    Float(f64),
    Text(Text),
    /// `absent`
    Absent,
    /// `?`
    Unknown,
    /// `_`
    Wildcard,
    /// Any other word, `self` and `it` included.
    Name(Ident),
    /// `!name` or `#name`; the text holds the dots.
    Defined(DefinitionKind, Ident),
    /// `affine_map<...>`, as typed.
    AffineMap(String),
    /// `vector<dims x element>`, likewise `tensor` and `memref`. No dims stands for `* x`.
    Shaped {
        kind: ShapedKind,
        dims: Option<Vec<Dim>>,
        element: Box<Expr>,
    },
    /// `complex<x>`, `array<x>`, `dense<x>` or `type<x>`
    Applied(Applied, Box<Expr>),
    List(Vec<Expr>),
    Tuple(Vec<Expr>),
    /// `[value for ... if ...]`; as a call's only argument it needs no brackets.
    Comprehension {
        value: Box<Expr>,
        clauses: Vec<Clause>,
    },
    /// `fold name = start for binding in list { step }`
    Fold {
        name: Ident,
        start: Box<Expr>,
        binding: Binding,
        list: Box<Expr>,
        step: Box<Expr>,
    },
    /// `base.name`; the name may be a tuple index.
    Member(Box<Expr>, Ident),
    Call(Box<Expr>, Vec<Arg>),
    Index(Box<Expr>, Box<Expr>),
    /// `list[from..to]`
    Slice {
        list: Box<Expr>,
        from: Option<Box<Expr>>,
        to: Option<Box<Expr>>,
    },
    Not(Box<Expr>),
    Negate(Box<Expr>),
    /// `a not in b` and `a is not b` are `Not` around one of these.
    Binary(BinaryOp, Box<Expr>, Box<Expr>),
    /// `value as ty`
    Cast(Box<Expr>, Ty),
    /// `if condition { ... } else ...`
    If {
        condition: Box<Expr>,
        then: Box<Expr>,
        otherwise: Option<Box<Expr>>,
    },
    /// `match subject { pattern => value, ... }`
    Match {
        subject: Box<Expr>,
        arms: Vec<(Expr, Expr)>,
    },
    /// `{ stmts tail }`. A last `if` or `match` with no `;` is the tail.
    Block {
        stmts: Vec<Stmt>,
        tail: Option<Box<Expr>>,
    },
    /// `build arguments: types { stmts }`
    Build {
        arguments: Ident,
        types: Box<Expr>,
        stmts: Vec<Stmt>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ShapedKind {
    Vector,
    Tensor,
    MemRef,
}

#[derive(Debug)]
pub(crate) enum Dim {
    One(Expr),
    /// `..` or `..shape`: any number of dimensions.
    Rest(Option<Expr>, Span),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Applied {
    Complex,
    Array,
    Dense,
    Type,
}

#[derive(Debug)]
pub(crate) enum Clause {
    For(Binding, Expr),
    If(Expr),
}

/// `value` or `name = value`
#[derive(Debug)]
pub(crate) struct Arg {
    pub(crate) name: Option<Ident>,
    pub(crate) value: Expr,
}

/// From the loosest to the tightest; operators on one line bind alike. `not` stands between `and`
/// and the comparisons. `implies` groups to the right, and comparisons and ranges do not chain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub(crate) enum BinaryOp {
    Named, Where, Implies,
    Or,
    And,
    Equal, NotEqual, Less, LessEqual, Greater, GreaterEqual, In, Is,
    /// `??`
    OrElse,
    Range, RangeInclusive,
    BitOr,
    BitXor,
    BitAnd,
    ShiftLeft, ShiftRight,
    /// `++`
    Concat, Add, Subtract,
    Multiply, Divide, Remainder,
}

/// One piece of an assembly format.
#[derive(Debug)]
pub(crate) struct Element {
    pub(crate) kind: ElementKind,
    /// Followed by `^`.
    pub(crate) anchor: bool,
    pub(crate) span: Span,
}

#[derive(Debug)]
pub(crate) enum ElementKind {
    /// A quoted token, or the spacing `""`, `" "` or `"\n"`. Braces are plain text here.
    Literal(String),
    /// `$name`
    Variable(Ident),
    /// A directive that never takes arguments: `attr-dict` and its variants, `prop-dict`,
    /// `operands`, `results`, `regions`, `successors` or `params`.
    Word(Ident),
    /// A directive or a fragment with its arguments. The name may hold dots and dashes.
    Call(Ident, Vec<FormatArg>),
    /// `(a | b)`, with `?` after it if `optional`.
    Group { alternatives: Vec<Vec<Element>>, optional: bool },
    /// `(then) : (otherwise)?`
    IfElse { then: Vec<Element>, otherwise: Vec<Element> },
    /// `indented(elements)`
    Indented(Vec<Element>),
    /// `parse-only(elements)`
    ParseOnly(Vec<Element>),
    /// `print-only(elements)`
    PrintOnly(Vec<Element>),
    /// `oilist(a | b)`
    Oilist(Vec<Vec<Element>>),
    /// `for name in place, ... sep "," (body)`
    For { items: Vec<(Ident, Element)>, separator: Vec<Ident>, body: Vec<Element> },
    /// `let(name = value)`
    Let(Ident, Expr),
    /// `set(place = value)`
    Set(Box<Element>, Expr),
    /// `when(condition)`
    When(Expr),
    /// `require(condition else "message")`
    Require(Require),
}

#[derive(Debug)]
pub(crate) enum FormatArg {
    /// A whole argument that is a literal, a `$name`, a word, or a call on such arguments with at
    /// least one `$name` or word inside.
    Element(Element),
    Expr(Expr),
}

/// `rule name: left if condition => right;`
#[derive(Debug)]
pub(crate) struct Rewrite {
    pub(crate) name: Text,
    pub(crate) left: Expr,
    pub(crate) condition: Option<Expr>,
    pub(crate) right: Expr,
}
