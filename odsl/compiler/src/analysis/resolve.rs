//! Links each mention to what it stands for.
//!
//! Bound names follow from the text alone. For all others the checker's trace decides. Only where
//! it has nothing, as after an error, is a name looked up here, so that half-typed text
//! has links too.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::index::{DeclarationId, Index, Kind, Link, Mention, Role, Scope, Sigil, Space};
use crate::check::built_in_kind;
use crate::load::PRELUDE;
use crate::model::Model;
use crate::source::Span;
use crate::syntax::ast::Ident;
use crate::trace::Fact;

type Targets = Vec<DeclarationId>;

impl Index {
    pub(super) fn resolve(&mut self, model: &Model, facts: BTreeSet<(Span, Fact)>) {
        self.facts = facts;
        self.list_items(model);
        self.list_members(model);
        // What the last word of each mention stands for.
        let mut ends = Vec::new();
        let mut links = Vec::new();
        for mention in &self.mentions {
            let found = Resolver { index: self, model }.links(mention, &ends);
            ends.push(found.last().map(|link| link.targets.clone()).unwrap_or_default());
            links.extend(found);
        }
        self.links = links;
    }

    fn list_items(&mut self, model: &Model) {
        for id in self.ids().rev() {
            if self[id].kind.space() == Some(Space::Item) {
                let key = (self[id].scope.module.0, Space::Item, self[id].name.clone());
                self.items.insert(key, id);
            }
        }
        // Only the model has the names that loops compute.
        for it in &model.definitions {
            let key = (it.module.0, Space::Definition(it.kind.into()), it.name.clone());
            self.items.extend(self.declared_at.get(&it.span).map(|&id| (key, id)));
        }
    }

    fn list_members(&mut self, model: &Model) {
        let mut parents: HashMap<_, Targets> = HashMap::new();
        for mention in &self.mentions {
            let (Role::Parent(span), Some(owner)) = (mention.role, mention.scope.owner) else {
                continue;
            };
            let mut classes = self.traced(span, Fact::Inherits);
            if classes.is_empty() {
                let link = Resolver { index: self, model }.links(mention, &[]).pop();
                classes.extend(link.into_iter().flat_map(|link| link.targets));
            }
            parents.entry(owner).or_default().extend(classes);
        }
        for id in self.ids() {
            let lineage = lineage(id, &parents);
            let members = lineage.iter().flat_map(|&class| &self[class].children).copied();
            let members: Targets = members.filter(|&it| !self[it].kind.is_local()).collect();
            if !members.is_empty() {
                self.members.insert(id, members);
            }
            for class in lineage.into_iter().filter(|&class| class != id) {
                self.heirs.entry(class).or_default().push(id);
            }
        }
    }

    fn facts_on(&self, span: Span) -> impl Iterator<Item = Fact> {
        let facts = self.facts.range((span, Fact::BuiltIn)..);
        facts.take_while(move |(at, _)| *at == span).map(|&(_, fact)| fact)
    }

    pub(super) fn is_built_in(&self, span: Span) -> bool {
        self.facts.contains(&(span, Fact::BuiltIn))
    }

    /// The declarations in the facts of one `sort` about the name at `span`.
    pub(super) fn traced(&self, span: Span, sort: fn(Span) -> Fact) -> Targets {
        let declared = self.facts_on(span).filter_map(|fact| match fact {
            Fact::Item(it) | Fact::LookedUpIn(it) | Fact::Inherits(it) if sort(it) == fact => {
                self.declared_at.get(&it)
            }
            _ => None,
        });
        declared.copied().collect()
    }

    /// The members of `container`, without those that later ones replace.
    pub(super) fn members_of(&self, container: DeclarationId) -> Targets {
        let mut members = Targets::new();
        for &id in self.members.get(&container).into_iter().flatten() {
            let key = |id: DeclarationId| (self[id].kind.space(), &self[id].name);
            match members.iter_mut().find(|other| key(**other) == key(id)) {
                Some(replaced) => *replaced = id,
                None => members.push(id),
            }
        }
        members
    }

    /// The bound names, innermost first.
    pub(super) fn locals(&self, scope: Scope) -> impl Iterator<Item = DeclarationId> {
        std::iter::successors(scope.local, |&id| self[id].scope.local)
    }
}

/// `id` after all that it inherits from, each once. There may be cycles.
fn lineage(id: DeclarationId, parents: &HashMap<DeclarationId, Targets>) -> Targets {
    let (mut lineage, mut seen, mut pending) = (Vec::new(), HashSet::new(), vec![(id, false)]);
    while let Some((id, is_expanded)) = pending.pop() {
        if is_expanded {
            lineage.push(id);
        } else if seen.insert(id) {
            pending.push((id, true));
            pending.extend(parents.get(&id).into_iter().flatten().rev().map(|&it| (it, false)));
        }
    }
    lineage
}

struct Resolver<'a> {
    index: &'a Index,
    model: &'a Model,
}

impl Resolver<'_> {
    fn links(&self, mention: &Mention, ends: &[Targets]) -> Vec<Link> {
        let Mention { words, role, .. } = mention;
        let link = |span, targets| Link { span, targets, role: *role };
        let mut links = Vec::new();
        let mut done = 0;
        if let Some((start, end, targets)) = self.long_name(mention) {
            links.extend((start > 0).then(|| link(words[0].span, self.module(&words[0]))));
            links.push(link(words[start].span.to(words[end].span), targets));
            done = end + 1;
        }
        if matches!(role, Role::Prose(_)) {
            return links;
        }
        for (position, word) in words.iter().enumerate().skip(done) {
            let is_last = position + 1 == words.len();
            let is_called =
                is_last && matches!(role, Role::Callee | Role::Projection { is_called: true });
            let targets = match links.last() {
                None if !matches!(role, Role::Projection { .. }) => match is_last {
                    true => self.lone_name(word, *role, mention.scope, ends),
                    false => or_else(self.value(word, mention.scope), || self.module(word)),
                },
                base => {
                    let space = if is_called { Space::Method } else { Space::Value };
                    let bases = base.into_iter().flat_map(|link| &link.targets).copied();
                    let enums = bases.filter(|&id| self.index[id].kind == Kind::Enum);
                    let containers = self.index.traced(word.span, Fact::LookedUpIn);
                    let targets = self.member(enums.chain(containers), space, word);
                    links.push(Link {
                        role: Role::Projection { is_called },
                        ..link(word.span, targets)
                    });
                    continue;
                }
            };
            links.push(link(word.span, targets));
        }
        links
    }

    /// The longest run of words that names an item through its module, or a type or an attribute
    /// without it: its first and last position, and that item.
    fn long_name(&self, mention: &Mention) -> Option<(usize, usize, Targets)> {
        let Mention { words, role, scope } = mention;
        let spaces = match *role {
            Role::Projection { .. } => return None,
            Role::Defined(sigil) | Role::Prose(sigil) if sigil != Sigil::Op => {
                &[Space::Definition(sigil)][..]
            }
            _ => &[Space::Definition(Sigil::Op), Space::Item],
        };
        let find = |module: usize, words: &[Ident]| {
            let name = words.iter().map(|it| it.text.as_str()).collect::<Vec<_>>().join(".");
            let mut found =
                spaces.iter().map(|&it| self.index.items.get(&(module, it, name.clone())));
            found.find_map(|id| id.copied())
        };
        let first = words.first()?;
        let module = self.model.modules.iter().position(|it| it.name == first.text);
        let qualified = module.and_then(|module| {
            (1..words.len()).rev().find_map(|end| {
                let traced = self.index.traced(words[0].span.to(words[end].span), Fact::Item);
                let targets = or_else(traced, || Vec::from_iter(find(module, &words[1..=end])));
                (!targets.is_empty()).then_some((1, end, targets))
            })
        });
        qualified.or_else(|| {
            let id = matches!(role, Role::Defined(_)).then(|| find(scope.module.0, words))??;
            Some((0, words.len() - 1, vec![id]))
        })
    }

    fn lone_name(&self, word: &Ident, role: Role, scope: Scope, ends: &[Targets]) -> Targets {
        let index = self.index;
        let local = self.local(word, scope);
        match role {
            Role::Value => self.value(word, scope),
            Role::Callee | Role::Parent(_) | Role::Ty
                if local.is_some_and(|id| index[id].holds_names) =>
            {
                Vec::from_iter(local)
            }
            Role::Callee => self.member_or_item(word, Space::Method, scope),
            Role::Parent(_) => self.item(word, scope, |kind| kind.has_members()),
            Role::Ty => self.item(word, scope, |kind| matches!(kind, Kind::Enum | Kind::Trait)),
            Role::Directive => self.item(word, scope, |kind| kind == Kind::Fragment),
            Role::Place if local.is_some() => Vec::from_iter(local),
            Role::Place | Role::Field => or_else(self.traced_member(word, Space::Value), || {
                self.own_member(word, Space::Value, scope)
            }),
            Role::Module => self.module(word),
            Role::Filled => Vec::from_iter(local),
            Role::Label(callee) => {
                let children = ends[callee].iter().flat_map(|&id| &index[id].children).copied();
                let params = children.filter(|&id| index[id].kind == Kind::Parameter);
                or_else(params.filter(|&id| index[id].name == word.text).collect(), || {
                    self.member(ends[callee].iter().copied(), Space::Value, word)
                })
            }
            Role::Defined(_) | Role::Projection { .. } | Role::Prose(_) => Vec::new(),
        }
    }

    fn value(&self, word: &Ident, scope: Scope) -> Targets {
        if let Some(local) = self.local(word, scope) {
            return vec![local];
        }
        let is_built_in = match self.index.facts_on(word.span).next() {
            Some(_) => self.index.is_built_in(word.span),
            None => scope.is_pattern && built_in_kind(&word.text).is_some(),
        };
        if is_built_in { Vec::new() } else { self.member_or_item(word, Space::Value, scope) }
    }

    fn local(&self, word: &Ident, scope: Scope) -> Option<DeclarationId> {
        self.index.locals(scope).find(|&id| self.index[id].name == word.text)
    }

    fn member_or_item(&self, word: &Ident, space: Space, scope: Scope) -> Targets {
        let traced =
            or_else(self.traced_member(word, space), || self.index.traced(word.span, Fact::Item));
        let near = or_else(traced, || self.own_member(word, space, scope));
        or_else(near, || self.item(word, scope, |_| true))
    }

    fn traced_member(&self, word: &Ident, space: Space) -> Targets {
        self.member(self.index.traced(word.span, Fact::LookedUpIn), space, word)
    }

    /// A class may mention what only its heirs declare.
    fn own_member(&self, word: &Ident, space: Space, scope: Scope) -> Targets {
        or_else(self.member(scope.owner, space, word), || {
            let heirs = scope.owner.and_then(|owner| self.index.heirs.get(&owner));
            self.member(heirs.into_iter().flatten().copied(), space, word)
        })
    }

    fn member(
        &self,
        containers: impl IntoIterator<Item = DeclarationId>,
        space: Space,
        word: &Ident,
    ) -> Targets {
        let fits = |&id: &DeclarationId| {
            self.index[id].name == word.text && self.index[id].kind.space() == Some(space)
        };
        let last = |container| self.index.members.get(&container)?.iter().copied().rfind(fits);
        containers.into_iter().filter_map(last).collect::<BTreeSet<_>>().into_iter().collect()
    }

    fn item(&self, word: &Ident, scope: Scope, fits: fn(Kind) -> bool) -> Targets {
        or_else(self.index.traced(word.span, Fact::Item), || {
            let prelude = self.model.modules.iter().position(|module| module.name == PRELUDE);
            let find = |module| self.index.items.get(&(module, Space::Item, word.text.clone()));
            let found = find(scope.module.0).or_else(|| find(prelude?)).copied();
            found.into_iter().filter(|&id| fits(self.index[id].kind)).collect()
        })
    }

    /// The header that documents the module, or else its first.
    fn module(&self, word: &Ident) -> Targets {
        let Some(module) = self.model.modules.iter().find(|it| it.name == word.text) else {
            return Vec::new();
        };
        let documented = module.docs.0.first().map(|(_, span)| span.file);
        let header = self.index.headers.get(&documented.unwrap_or(module.span.file));
        header.into_iter().copied().collect()
    }
}

fn or_else(first: Targets, second: impl FnOnce() -> Targets) -> Targets {
    if first.is_empty() { second() } else { first }
}
