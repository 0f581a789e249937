//! Gathers the data of the instruction sets' pages from the model.

mod bits;
pub(super) mod data;
mod forms;
mod listing;

use std::collections::{BTreeMap, BTreeSet};

use super::data::{Link, Section};
use super::markup::{prose, text_of};
use super::places::{Places, Target};
use super::rules::rules;
use crate::model::isa::{Family, Instruction, Operand, OperandRole, Shape};
use crate::model::{
    DataTypeId, Docs, EncodingId, InstructionId, Model, ModuleId, OperandKindId, TargetId,
};

type Placed<Id> = (Id, Link);

/// The targets that have the same instructions, and the places of all that those mention.
pub(super) struct Set<'a> {
    model: &'a Model,
    targets: Vec<TargetId>,
    /// Those that declare the targets and the instructions.
    pub(super) modules: BTreeSet<ModuleId>,
    /// The listing, the instructions one by one, and their operands.
    pages: [String; 3],
    encodings: Vec<(Placed<EncodingId>, Vec<Placed<InstructionId>>)>,
    kinds: BTreeMap<OperandKindId, Link>,
    data_types: BTreeMap<DataTypeId, Link>,
}

/// The instruction sets of the given modules.
pub(super) fn sets<'a>(model: &'a Model, places: &mut Places) -> Vec<Set<'a>> {
    let mut targets: Vec<_> = (0..model.targets.len()).map(TargetId).collect();
    targets.retain(|&id| model[model[id].module].is_given);
    targets.sort_by_key(|&id| &model[id].name);
    let mut groups: Vec<(Vec<TargetId>, Vec<InstructionId>)> = Vec::new();
    for target in targets {
        let all = (0..model.instructions.len()).map(InstructionId);
        let own: Vec<_> = all.filter(|&id| model[target].has(&model[id])).collect();
        match groups.iter_mut().find(|(_, instructions)| *instructions == own) {
            Some((targets, _)) => targets.push(target),
            None if own.is_empty() => {}
            None => groups.push((vec![target], own)),
        }
    }
    groups.into_iter().map(|(targets, own)| Set::new(model, targets, own, places)).collect()
}

impl<'a> Set<'a> {
    fn new(
        model: &'a Model,
        targets: Vec<TargetId>,
        mut instructions: Vec<InstructionId>,
        places: &mut Places,
    ) -> Self {
        let page = places.add_page(&model[targets[0]].name, "syntax");
        let [instructions_page, operands_page] = ["instructions", "operands"]
            .map(|topic| places.add_page(&format!("{page} {topic}"), "page"));

        let mut modules: BTreeSet<_> = targets.iter().map(|&id| model[id].module).collect();
        modules.extend(instructions.iter().map(|&id| model[id].module));
        let operands = || instructions.iter().flat_map(|&id| &model[id].operands);
        let mut pending: Vec<_> = operands().map(|operand| operand.kind).collect();
        let mut kinds = BTreeMap::new();
        while let Some(id) = pending.pop() {
            kinds.entry(id).or_insert_with(|| {
                pending.extend(model[id].forms.iter().filter_map(|form| match form.shape {
                    Shape::Nested(inner) => Some(inner),
                    _ => None,
                }));
                places.add_section(&operands_page, family_name(model[id].family), &model[id].name)
            });
        }
        let data_types: BTreeSet<_> = operands().filter_map(|operand| operand.data_type).collect();
        let data_types = (data_types.into_iter())
            .map(|id| (id, places.add_section(&operands_page, "data type", &model[id].name)))
            .collect();

        instructions.sort_by_key(|&id| {
            let Instruction { encoding, mnemonics, .. } = &model[id];
            (&model[*encoding].name, *encoding, &mnemonics[0])
        });
        let encoding = |members: &[InstructionId]| {
            let id = model[members[0]].encoding;
            let mut place = |it: InstructionId| {
                (it, places.add_section(&instructions_page, "instruction", &model[it].name))
            };
            let members = members.iter().copied().map(&mut place).collect();
            ((id, places.add_section(&page, "encoding", &model[id].name)), members)
        };
        let groups = instructions.chunk_by(|&a, &b| model[a].encoding == model[b].encoding);
        let encodings = groups.map(encoding).collect();
        let pages = [page, instructions_page, operands_page];
        Set { model, targets, modules, pages, encodings, kinds, data_types }
    }

    /// To its first page, by the names of its targets.
    pub(super) fn link(&self) -> Link {
        let names: Vec<_> = self.targets.iter().map(|&id| self.model[id].name.clone()).collect();
        Link {
            name: super::rules::listing(&names),
            page: Some(self.pages[0].clone()),
            anchor: None,
        }
    }

    pub(super) fn data(&self, places: &Places) -> data::InstructionSet {
        let model = self.model;
        let [page, instructions_page, operands_page] = self.pages.clone();
        let modules = self.modules.iter().filter_map(|&id| places.link(Target::Module(id)));
        let targets = self.targets.iter().map(|&id| data::Target {
            name: model[id].name.clone(),
            description: text_of(&model[id].docs),
            features: model[id].features.clone(),
        });
        let encodings = self.encodings.iter().map(|((id, link), members)| {
            let members: Vec<_> = members.iter().map(|(id, link)| (&model[*id], link)).collect();
            let details = members.iter().map(|(it, link)| self.instruction(it, link, places));
            data::Encoding {
                section: section(link, "encoding", &model[*id].docs),
                listing: self.listing(&members),
                layouts: bits::layouts(&members),
                instructions: details.collect(),
            }
        });
        let kinds = self.kinds.iter().map(|(&id, link)| data::OperandKind {
            section: section(link, family_name(model[id].family), &model[id].docs),
            forms: model[id].forms.iter().map(|form| self.form(form)).collect(),
        });
        let mut kinds: Vec<_> = kinds.collect();
        kinds.sort_by(|a, b| a.section.link.name.cmp(&b.section.link.name));
        let (modifiers, operand_kinds) =
            kinds.into_iter().partition(|it| it.section.kind == "modifier");
        let data_types =
            self.data_types.iter().map(|(&id, link)| section(link, "data type", &model[id].docs));
        data::InstructionSet {
            name: self.link().name,
            page,
            kind: "instruction set",
            prose: prose(&model[model[self.targets[0]].module].docs),
            instructions_page,
            operands_page,
            targets: targets.collect(),
            modules: modules.cloned().collect(),
            encodings: encodings.collect(),
            operand_kinds,
            modifiers,
            data_types: data_types.collect(),
        }
    }

    fn instruction(&self, it: &Instruction, link: &Link, places: &Places) -> data::Instruction {
        let helper = |&id| places.link(Target::Helper(it.module, id)).cloned();
        let helpers: Vec<Link> = it.outline.uses.iter().filter_map(helper).collect();
        data::Instruction {
            section: section(link, "instruction", &it.docs),
            mnemonics: it.mnemonics.clone(),
            syntax: self.syntax(it),
            features: it.features.clone(),
            operands: it.operands.iter().map(|operand| self.operand(operand)).collect(),
            fields: bits::fields(it),
            words: bits::words(it),
            rules: rules(self.model, &it.outline, &helpers),
            helpers,
        }
    }

    fn operand(&self, operand: &Operand) -> data::Operand {
        let forms = &self.model[operand.kind].forms;
        data::Operand {
            name: operand.name.clone(),
            description: text_of(&operand.docs),
            role: match operand.role {
                OperandRole::Destination => "destination",
                OperandRole::Source => "source",
                OperandRole::Modifier => "modifier",
            },
            kind: self.kinds[&operand.kind].clone(),
            data_type: operand.data_type.map(|id| self.data_types[&id].clone()),
            is_optional: operand.default.is_some(),
            default: operand.default.and_then(|it| forms::spell(&forms[it.form], it.payload)),
        }
    }
}

fn section(link: &Link, kind: &'static str, docs: &Docs) -> Section {
    Section { link: link.clone(), prose: prose(docs), kind }
}

fn family_name(family: Family) -> &'static str {
    match family {
        Family::Registers => "registers",
        Family::Operand => "operand",
        Family::Modifier => "modifier",
    }
}

/// A part of some syntax that links nowhere.
fn punctuation(text: &str) -> Link {
    Link { name: text.to_owned(), page: None, anchor: None }
}
