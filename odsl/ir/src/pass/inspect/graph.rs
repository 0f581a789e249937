//! Drawing IR in the language of Graphviz.

use std::fmt::{Display, Write as _};
use std::io::{self, Write};

use super::to_stderr;
use crate::base::intern::FastMap;
use crate::pass::definition::Pass;
use crate::pass::options::PassOptions;
use crate::{Attr, Block, Definition, Ir, Op, Result, Type, Value};

/// `--view-op-graph`, which draws a node for each op and block argument, a box around each block
/// and each op with regions, and an edge for each use and each branch.
#[derive(Clone, Copy, Debug)]
pub struct ViewOpGraph {
    max_label_len: usize,
    shows_attrs: bool,
    shows_types: bool,
    shows_data_flow: bool,
    shows_control_flow: bool,
}

impl Default for ViewOpGraph {
    fn default() -> Self {
        Self {
            max_label_len: 40,
            shows_attrs: true,
            shows_types: true,
            shows_data_flow: true,
            shows_control_flow: false,
        }
    }
}

impl Pass for ViewOpGraph {
    const NAME: &str = "view-op-graph";
    const TITLE: &str = "ViewOpGraph";
    const SUMMARY: &str = "Draw the IR for Graphviz, on standard error (options: max-label-len, \
        print-attrs, print-result-types, print-data-flow-edges, print-control-flow-edges)";

    fn new(options: &mut PassOptions<'_>) -> Result<Self> {
        let mut pass = Self::default();
        pass.max_label_len = options.take("max-label-len")?.unwrap_or(pass.max_label_len);
        for (key, is_on) in [
            ("print-attrs", &mut pass.shows_attrs),
            ("print-result-types", &mut pass.shows_types),
            ("print-data-flow-edges", &mut pass.shows_data_flow),
            ("print-control-flow-edges", &mut pass.shows_control_flow),
        ] {
            *is_on = options.take(key)?.unwrap_or(*is_on);
        }
        Ok(pass)
    }

    fn run(&self, ir: &mut Ir<'_>, root: Op) -> Result<()> {
        to_stderr(|out| self.write(ir, root, out))
    }

    fn is_sequential(&self) -> bool {
        true
    }
}

impl ViewOpGraph {
    /// Writes the graph of `root` and the ops in it.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write(&self, ir: &Ir<'_>, root: Op, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "digraph G {{\nnode [shape = box];")?;
        let mut drawing =
            Drawing { style: self, ir, out, nodes: FastMap::default(), texts: FastMap::default() };
        drawing.write_nodes(root)?;
        // An edge inside a cluster would pull both of its ends into it.
        root.walk(ir).try_for_each(|op| drawing.write_edges(op))?;
        writeln!(drawing.out, "}}")
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Node {
    Op(Op),
    Argument(Value),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Shown {
    Attr(Attr),
    Type(Type),
}

enum Step {
    Op(Op),
    Block(Block),
    CloseCluster,
}

struct Drawing<'a> {
    style: &'a ViewOpGraph,
    ir: &'a Ir<'a>,
    out: &'a mut dyn Write,
    /// Numbered in the order of the text, so that equal IR gives an equal graph.
    nodes: FastMap<Node, usize>,
    /// Many ops may share one large attribute.
    texts: FastMap<Shown, String>,
}

impl Drawing<'_> {
    fn write_nodes(&mut self, root: Op) -> io::Result<()> {
        let (ir, mut steps, mut clusters) = (self.ir, vec![Step::Op(root)], 0..);
        while let Some(step) = steps.pop() {
            let style = match step {
                Step::Op(op) if !op.regions(ir).is_empty() => Some("solid"),
                Step::Block(_) => Some("dotted"),
                _ => None,
            };
            if let Some((style, number)) = style.zip(style.and_then(|_| clusters.next())) {
                writeln!(self.out, "subgraph cluster_{number} {{\nstyle = {style};")?;
                steps.push(Step::CloseCluster);
            }
            match step {
                Step::Op(op) => {
                    let label = self.label_of(op);
                    self.write_node(Node::Op(op), &label, "")?;
                    let blocks = op.regions(ir).iter().flat_map(|region| region.blocks(ir));
                    steps.extend(blocks.rev().map(Step::Block));
                }
                Step::Block(block) => {
                    for (index, &argument) in block.arguments(ir).iter().enumerate() {
                        let label = format!("argument {index}{}", self.type_line(argument));
                        self.write_node(Node::Argument(argument), &label, ", shape = ellipse")?;
                    }
                    steps.extend(block.ops(ir).rev().map(Step::Op));
                }
                Step::CloseCluster => writeln!(self.out, "}}")?,
            }
        }
        Ok(())
    }

    fn write_node(&mut self, node: Node, label: &str, more: &str) -> io::Result<()> {
        let number = self.nodes.len();
        self.nodes.insert(node, number);
        writeln!(self.out, "n{number} [label = \"{label}\"{more}];")
    }

    fn label_of(&mut self, op: Op) -> String {
        let (ir, ctx) = (self.ir, self.ir.context());
        let mut label = escaped(op.name(ir), usize::MAX);
        if self.style.shows_attrs {
            let discardable = op.discardable_attrs(ir).as_dictionary(ctx).unwrap_or_default();
            for attr in op.inherent_attrs(ir).chain(discardable.iter().copied()) {
                let name = escaped(attr.name.as_str(ctx), self.style.max_label_len);
                let value = self.text_of(Shown::Attr(attr.value), attr.value.display(ctx));
                let _ = write!(label, "\\n{name} = {value}");
            }
        }
        label.extend(op.results(ir).iter().map(|&result| self.type_line(result)));
        label
    }

    fn type_line(&mut self, value: Value) -> String {
        if !self.style.shows_types {
            return String::new();
        }
        let (ty, ctx) = (value.ty(self.ir), self.ir.context());
        format!("\\n: {}", self.text_of(Shown::Type(ty), ty.display(ctx)))
    }

    fn text_of(&mut self, shown: Shown, text: impl Display) -> &str {
        self.texts
            .entry(shown)
            .or_insert_with(|| escaped(&text.to_string(), self.style.max_label_len))
    }

    fn write_edges(&mut self, op: Op) -> io::Result<()> {
        let ir = self.ir;
        if self.style.shows_data_flow {
            for (position, &value) in op.operands(ir).iter().enumerate() {
                let (source, tail) = match value.definition(ir) {
                    Definition::Result(source, index) if source.results(ir).len() > 1 => {
                        (Node::Op(source), format!(", taillabel = \"#{index}\""))
                    }
                    Definition::Result(source, _) => (Node::Op(source), String::new()),
                    Definition::Argument(..) => (Node::Argument(value), String::new()),
                };
                self.write_edge(source, op, format_args!("label = \"{position}\"{tail}"))?;
            }
        }
        let next = op.next(ir).filter(|_| self.style.shows_control_flow);
        let targets = op.successors(ir).iter().filter_map(|block| block.first_op(ir));
        targets.chain(next).try_for_each(|to| self.write_edge(Node::Op(op), to, "style = dashed"))
    }

    /// Leaves out an edge with an end outside the root.
    fn write_edge(&mut self, from: Node, to: Op, style: impl Display) -> io::Result<()> {
        match (self.nodes.get(&from), self.nodes.get(&Node::Op(to))) {
            (Some(from), Some(to)) => writeln!(self.out, "n{from} -> n{to} [{style}];"),
            _ => Ok(()),
        }
    }
}

/// At most `limit` characters of `text`, spelt so that a quoted label shows just those.
fn escaped(text: &str, limit: usize) -> String {
    let (mut label, mut rest) = (String::new(), text.chars());
    for each in rest.by_ref().take(limit) {
        match each {
            '"' | '\\' => label.extend(['\\', each]),
            // Graphviz reads HTML entities in every label.
            '&' => label.push_str("&amp;"),
            _ if each.is_control() => label.extend(['\\'].into_iter().chain(each.escape_default())),
            _ => label.push(each),
        }
    }
    label + if rest.next().is_some() { "..." } else { "" }
}
