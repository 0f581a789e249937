//! Checks what the open files belong to, and tells the editor what has changed.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use gen_lsp_types as lsp;
use lsp_server::Notification;
use odsl_build::__analysis::{Analysis, Location};
use odsl_build::{Message, Place, Severity};

use super::discover::Survey;
use super::server::Server;
use super::workspace::Workspace;

/// What the editor was last told about each file.
#[derive(Default)]
pub(super) struct Published(BTreeMap<PathBuf, lsp::PublishDiagnosticsParams>);

impl Published {
    /// A file that is opened again starts its versions over.
    pub(super) fn forget_version(&mut self, path: &Path) {
        self.0.entry(path.to_owned()).and_modify(|params| params.version = None);
    }
}

impl Server {
    pub(super) fn check(&mut self) -> Vec<Notification> {
        self.needs_check = false;
        let mut survey = Survey::new(&self.workspace);
        let open = self.workspace.buffers.keys();
        let projects: Vec<_> = open.map(|path| (path.clone(), survey.project(path))).collect();

        let mut found: BTreeMap<PathBuf, Vec<lsp::Diagnostic>> = BTreeMap::new();
        for (open, project) in projects {
            let analysis = self.analyse(project);
            for message in analysis.report().messages() {
                let (path, diagnostic) = convert(&self.workspace, &analysis, message, &open);
                let in_file = found.entry(path).or_default();
                // Several projects can hold one file.
                if !in_file.contains(&diagnostic) {
                    in_file.push(diagnostic);
                }
            }
            found.entry(open).or_default();
        }

        let mut before = std::mem::take(&mut self.published.0);
        let mut news = Vec::new();
        for (path, diagnostics) in found {
            let version = self.workspace.buffers.get(&path).map(|buffer| buffer.version);
            let uri = self.workspace.uri(&path);
            let params = lsp::PublishDiagnosticsParams { uri, version, diagnostics };
            match before.remove(&path) {
                Some(old) if old == params => {}
                Some(old) if old.uri != params.uri => news.extend([cleared(old), params.clone()]),
                _ => news.push(params.clone()),
            }
            self.published.0.insert(path, params);
        }
        news.extend(before.into_values().map(cleared));
        let method = "textDocument/publishDiagnostics";
        news.into_iter().map(|params| Notification::new(method.into(), params)).collect()
    }
}

fn cleared(old: lsp::PublishDiagnosticsParams) -> lsp::PublishDiagnosticsParams {
    lsp::PublishDiagnosticsParams { uri: old.uri, version: None, diagnostics: Vec::new() }
}

/// A problem in a file that the user cannot edit, such as a shipped class that an op misuses, is
/// shown at a label in one of theirs, or else at the top of `open`.
fn convert(
    workspace: &Workspace,
    analysis: &Analysis,
    message: Message,
    open: &Path,
) -> (PathBuf, lsp::Diagnostic) {
    let main = message.place();
    let mut places = [main.clone()].into_iter().chain(message.labels().map(|(place, _)| place));
    let shown = places.find(|place| analysis.project().files.contains_key(place.path));
    let (path, bytes) = shown.clone().map_or((open, 0..0), |place| (place.path, place.bytes));

    let mut text = message.text().to_owned();
    let mut related = Vec::new();
    let origin = (shown.as_ref() != Some(&main)).then_some((main, "the problem shows here"));
    for (place, label) in origin.into_iter().chain(message.labels()) {
        if Some(&place) == shown.as_ref() {
            text += &format!("\n{label}");
            continue;
        }
        let Place { path, bytes, .. } = place;
        let locations = workspace.locations(analysis, &[Location { path, bytes }]);
        let locations = locations.into_iter().flatten();
        related
            .extend(locations.map(|it| lsp::DiagnosticRelatedInformation::new(it, label.into())));
    }
    text.extend(message.notes().map(|note| format!("\nnote: {note}")));
    text.extend(message.help().map(|help| format!("\nhelp: {help}")));

    let diagnostic = lsp::Diagnostic {
        range: workspace.lines(path, analysis.text(path)).range(bytes),
        severity: Some(match message.severity() {
            Severity::Warning => lsp::DiagnosticSeverity::Warning,
            _ => lsp::DiagnosticSeverity::Error,
        }),
        code: Some(message.code().to_owned().into()),
        code_description: None,
        source: Some("odsl".into()),
        message: text.into(),
        tags: None,
        related_information: Some(related).filter(|related| !related.is_empty()),
        data: None,
    };
    (path.to_owned(), diagnostic)
}
