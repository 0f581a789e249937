//! The links of the README and the docs lead somewhere, and to every page.

use std::fs;
use std::path::{Path, PathBuf};

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use crate::support::repository;

fn pages() -> Vec<PathBuf> {
    let docs = fs::read_dir(repository("docs")).unwrap().map(|entry| entry.unwrap().path());
    docs.chain([repository("README.md")]).map(|page| page.canonicalize().unwrap()).collect()
}

/// Each link of `page` within the repository, as a file and the anchor in it, which may be empty.
fn links(page: &Path) -> Vec<(PathBuf, String)> {
    let resolve = |url: &str| {
        let (file, anchor) = url.split_once('#').unwrap_or((url, ""));
        let file = if file.is_empty() { page.to_owned() } else { page.with_file_name(file) };
        let file = file.canonicalize().unwrap_or_else(|_| panic!("{page:?} links to {url}"));
        (file, anchor.to_owned())
    };
    let text = fs::read_to_string(page).unwrap();
    let link = |event| match event {
        Event::Start(Tag::Link { dest_url: url, .. }) if !url.contains("://") => {
            Some(resolve(&url))
        }
        _ => None,
    };
    Parser::new_ext(&text, Options::ENABLE_TABLES).filter_map(link).collect()
}

/// The anchors that GitHub gives the headings of `page`.
fn anchors(page: &Path) -> Vec<String> {
    let (mut anchors, mut heading) = (Vec::new(), String::new());
    for event in Parser::new(&fs::read_to_string(page).unwrap()) {
        match event {
            Event::Start(Tag::Heading { .. }) => heading.clear(),
            Event::Text(text) | Event::Code(text) => heading.push_str(&text),
            Event::End(TagEnd::Heading(_)) => {
                heading.retain(|c| c.is_alphanumeric() || " -_".contains(c));
                anchors.push(heading.to_lowercase().replace(' ', "-"));
            }
            _ => {}
        }
    }
    anchors
}

#[test]
fn every_link_has_its_file_and_heading() {
    for page in pages() {
        for (file, anchor) in links(&page).into_iter().filter(|link| !link.1.is_empty()) {
            assert!(anchors(&file).contains(&anchor), "{page:?} links to {file:?}#{anchor}");
        }
    }
}

#[test]
fn the_readme_leads_to_every_page() {
    let readme = repository("README.md").canonicalize().unwrap();
    let linked: Vec<_> = links(&readme).into_iter().map(|link| link.0).collect();
    let mut unlisted = pages();
    unlisted.retain(|page| *page != readme && !linked.contains(page));
    assert_eq!(unlisted, [] as [PathBuf; 0]);
}
