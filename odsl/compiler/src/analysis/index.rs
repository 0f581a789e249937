//! The declarations in a project, the mentions of names, and the links between them.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use crate::model::{DefinitionKind, ModuleId};
use crate::source::{FileId, Span};
use crate::syntax::ast::Ident;
use crate::trace::Fact;

/// What a name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[expect(missing_docs, reason = "each is the language's own word")]
pub enum Kind {
    Module,
    Op,
    Type,
    Attribute,
    View,
    Class,
    Trait,
    Constraint,
    Constant,
    Function,
    Fragment,
    Feature,
    Rule,
    Pass,
    Enum,
    Case,
    Field,
    /// A `var`, or a `let` among members.
    Variable,
    Method,
    Builder,
    Parameter,
    /// Bound by a `let`, a loop or a fold.
    Local,
    Target,
    Instruction,
    OperandKind,
    Form,
    DataType,
    Bits,
    Keyword,
}

/// Names in different spaces neither clash with nor hide each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Space {
    Item,
    Definition(Sigil),
    Value,
    Method,
    Builder,
    Bits,
}

/// What a definition's name starts with: nothing, `!` or `#`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Sigil {
    Op,
    Type,
    Attribute,
}

impl From<DefinitionKind> for Sigil {
    fn from(kind: DefinitionKind) -> Self {
        match kind {
            DefinitionKind::Op => Sigil::Op,
            DefinitionKind::Type => Sigil::Type,
            DefinitionKind::Attribute => Sigil::Attribute,
        }
    }
}

impl Kind {
    /// Where a declaration is found by its name, unless that is only through the scope.
    pub(super) fn space(self) -> Option<Space> {
        use Kind::*;
        Some(match self {
            View | Class | Trait | Constraint | Constant | Function | Fragment | Feature | Enum
            | OperandKind | DataType => Space::Item,
            Op => Space::Definition(Sigil::Op),
            Type => Space::Definition(Sigil::Type),
            Attribute => Space::Definition(Sigil::Attribute),
            Case | Field | Variable | Form => Space::Value,
            Method => Space::Method,
            Builder => Space::Builder,
            Bits => Space::Bits,
            Module | Rule | Pass | Parameter | Local | Target | Instruction | Keyword => {
                return None;
            }
        })
    }

    pub(super) fn is_local(self) -> bool {
        matches!(self, Kind::Parameter | Kind::Local)
    }

    /// Whether its body is a list of members.
    pub(super) fn has_members(self) -> bool {
        use Kind::*;
        matches!(self, Op | Type | Attribute | Class | Trait | Target | Instruction)
    }
}

/// Declarations are numbered in the order of the text, so renaming keeps their numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct DeclarationId(pub(super) usize);

pub(super) struct Declaration {
    /// A name with holes is as it is written, quotes included.
    pub(super) name: String,
    pub(super) kind: Kind,
    /// Without quotes, unless the name has holes or escapes.
    pub(super) name_span: Span,
    pub(super) span: Span,
    pub(super) docs: String,
    pub(super) container: Option<DeclarationId>,
    pub(super) children: Vec<DeclarationId>,
    /// What can be seen from where it stands.
    pub(super) scope: Scope,
    /// It is a parameter or a loop variable that can stand for an item, and not only for a value.
    pub(super) holds_names: bool,
}

impl Declaration {
    pub(super) fn is_computed(&self) -> bool {
        self.name.starts_with('"')
    }
}

#[derive(Clone, Copy)]
pub(super) struct Scope {
    pub(super) module: ModuleId,
    /// The definition or class whose members can be named.
    pub(super) owner: Option<DeclarationId>,
    /// The innermost bound name. Its own scope leads to the next.
    pub(super) local: Option<DeclarationId>,
    /// In a field's pattern, a word such as `index` hides a field.
    pub(super) is_pattern: bool,
}

/// Words joined by dots, where they are used.
pub(super) struct Mention {
    pub(super) words: Vec<Ident>,
    pub(super) role: Role,
    pub(super) scope: Scope,
}

/// What the place of a mention says about its meaning.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Value,
    Callee,
    /// Among the parents of the owner, in the expression with this span.
    Parent(Span),
    /// After a dot, on something that is no name.
    Projection {
        is_called: bool,
    },
    /// In a type annotation.
    Ty,
    Defined(Sigil),
    /// `$name`
    Place,
    /// Where only a field can stand.
    Field,
    Directive,
    Module,
    /// Before the `=` of an argument, in a call of the mention at this position.
    Label(usize),
    /// `${name}` in a doc comment.
    Filled,
    /// A full name in a doc comment, such as that of an op in an example.
    Prose(Sigil),
}

/// A name, and the declarations that it stands for.
pub(super) struct Link {
    pub(super) span: Span,
    /// None if it is unknown.
    pub(super) targets: Vec<DeclarationId>,
    pub(super) role: Role,
}

#[derive(Default)]
pub(super) struct Index {
    pub(super) declarations: Vec<Declaration>,
    /// By the spans that the checker knows them by.
    pub(super) declared_at: HashMap<Span, DeclarationId>,
    pub(super) headers: BTreeMap<FileId, DeclarationId>,
    pub(super) mentions: Vec<Mention>,

    // The rest is filled in by `resolve`.
    pub(super) facts: BTreeSet<(Span, Fact)>,
    pub(super) items: BTreeMap<(usize, Space, String), DeclarationId>,
    /// The members of each container: inherited ones first, and replaced ones too.
    pub(super) members: BTreeMap<DeclarationId, Vec<DeclarationId>>,
    /// All that inherits from each class.
    pub(super) heirs: HashMap<DeclarationId, Vec<DeclarationId>>,
    pub(super) links: Vec<Link>,
}

impl std::ops::Index<DeclarationId> for Index {
    type Output = Declaration;

    fn index(&self, id: DeclarationId) -> &Declaration {
        &self.declarations[id.0]
    }
}

impl Index {
    pub(super) fn ids(&self) -> impl DoubleEndedIterator<Item = DeclarationId> + use<> {
        (0..self.declarations.len()).map(DeclarationId)
    }

    /// The name that touches `point`, and what it declares or stands for.
    pub(super) fn name_at(&self, point: Span) -> Option<(Span, Vec<DeclarationId>)> {
        let links = self.links.iter().filter(|link| !link.targets.is_empty());
        let link = links.rev().find(|link| contains(link.span, point));
        link.map(|link| (link.span, link.targets.clone())).or_else(|| {
            let id = self.ids().find(|&id| contains(self[id].name_span, point))?;
            Some((self[id].name_span, vec![id]))
        })
    }

    /// The declarations that must share their name with `start`: those that replace each other, and
    /// those that one mention stands for.
    pub(super) fn family(&self, start: Vec<DeclarationId>) -> BTreeSet<DeclarationId> {
        let Some(first) = start.first().map(|&id| &self[id]) else { return BTreeSet::new() };
        let is_namesake = |id: &DeclarationId| self[*id].name == first.name;
        let mut ties: Vec<Vec<_>> = Vec::new();
        for members in self.members.values() {
            let mut namesakes: Vec<_> = members.iter().copied().filter(is_namesake).collect();
            namesakes.sort_by_key(|&id| self[id].kind.space());
            let spaces = namesakes.chunk_by(|&a, &b| self[a].kind.space() == self[b].kind.space());
            ties.extend(spaces.map(<[_]>::to_vec));
        }
        for link in self.links.iter().filter(|link| link.targets.iter().any(is_namesake)) {
            // `bits x: ...;` declares a bit field and mentions an operand in one word.
            ties.push(
                link.targets.iter().chain(self.declared_at.get(&link.span)).copied().collect(),
            );
        }
        ties.push(self.headers.values().copied().filter(is_namesake).collect());

        let mut family = BTreeSet::from_iter(start);
        loop {
            let touches = |tie: &mut Vec<_>| tie.iter().any(|id| family.contains(id));
            let reached: Vec<_> = ties.extract_if(.., touches).flatten().collect();
            if reached.is_empty() {
                return family;
            }
            family.extend(reached);
        }
    }

    pub(super) fn occurrences(
        &self,
        family: &BTreeSet<DeclarationId>,
        with_declarations: bool,
    ) -> BTreeSet<Span> {
        let links = self.links.iter().filter(|it| it.targets.iter().any(|id| family.contains(id)));
        let declared = family.iter().filter(|_| with_declarations).map(|&id| self[id].name_span);
        links.map(|link| link.span).chain(declared).collect()
    }
}

pub(super) fn contains(outer: Span, inner: Span) -> bool {
    outer.file == inner.file && outer.start <= inner.start && inner.end <= outer.end
}
