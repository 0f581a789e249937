//! Checks what the open files belong to, and tells the editor what has changed.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use gen_lsp_types as lsp;
use lsp_server::Notification;
use odsl_build::__analysis::{Analysis, Depth, Location};
use odsl_build::{Message, Place, Severity};

use super::discover::Survey;
use super::server::Server;
use super::workspace::Workspace;

type Findings = BTreeMap<PathBuf, Vec<lsp::Diagnostic>>;

impl Server {
    /// Publishes what is known by now. The rest takes another call, when the worker has finished.
    pub(super) fn check(&mut self) -> Vec<Notification> {
        self.needs_check = false;
        let mut survey = Survey::new(&self.workspace);
        let open = self.workspace.buffers.keys();
        let mut projects: Vec<_> = open.map(|path| (path.clone(), survey.project(path))).collect();
        projects.retain(|(_, project)| !project.files.is_empty());

        let (mut found, mut is_final) = (Findings::new(), true);
        for (open, project) in projects {
            let analysis = self.analyse(project, Depth::Names);
            is_final &= self.analyses.finish(analysis.project());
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

        let news = match is_final {
            true => self.published.replace(&self.workspace, found),
            false => self.published.anticipate(&self.workspace, found),
        };
        let method = "textDocument/publishDiagnostics";
        news.into_iter().map(|params| Notification::new(method.into(), params)).collect()
    }
}

/// What the editor knows.
#[derive(Default)]
pub(super) struct Published {
    /// What it was last told about each file.
    shown: BTreeMap<PathBuf, lsp::PublishDiagnosticsParams>,
    /// What was found the last time that slow stages were still to run.
    early: Findings,
}

impl Published {
    /// A file that is opened again starts its versions over.
    pub(super) fn forget_version(&mut self, path: &Path) {
        self.shown.entry(path.to_owned()).and_modify(|params| params.version = None);
    }

    /// The news in all that there is to find. Only these carry the version of their file.
    fn replace(
        &mut self,
        workspace: &Workspace,
        found: Findings,
    ) -> Vec<lsp::PublishDiagnosticsParams> {
        let mut before = std::mem::take(&mut self.shown);
        let mut news = Vec::new();
        for (path, diagnostics) in found {
            let version = workspace.buffers.get(&path).map(|buffer| buffer.version);
            let uri = workspace.uri(&path);
            let params = lsp::PublishDiagnosticsParams { uri, version, diagnostics };
            match before.remove(&path) {
                Some(old) if old == params => {}
                Some(old) if old.uri != params.uri => news.extend([cleared(old), params.clone()]),
                _ => news.push(params.clone()),
            }
            self.shown.insert(path, params);
        }
        news.extend(before.into_values().map(cleared));
        news
    }

    /// The news in what the quick stages found. A file for which that has not changed is left as it
    /// is, so that its slow diagnostics do not blink at each key.
    fn anticipate(
        &mut self,
        workspace: &Workspace,
        found: Findings,
    ) -> Vec<lsp::PublishDiagnosticsParams> {
        let before = std::mem::replace(&mut self.early, found);
        let mut news = Vec::new();
        for path in BTreeSet::from_iter(before.keys().chain(self.early.keys())) {
            let [old, new] =
                [&before, &self.early].map(|it| it.get(path).map_or(&[][..], Vec::as_slice));
            let shown = self.shown.get(path);
            if new != old && new != shown.map_or(&[][..], |it| &it.diagnostics) {
                let uri = shown.map_or_else(|| workspace.uri(path), |it| it.uri.clone());
                let params =
                    lsp::PublishDiagnosticsParams { uri, version: None, diagnostics: new.to_vec() };
                news.push(params.clone());
                self.shown.insert(path.clone(), params);
            }
        }
        news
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
