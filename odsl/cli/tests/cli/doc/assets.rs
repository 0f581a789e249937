//! Style sheets and scripts in the folder of templates.

use std::collections::BTreeMap;

use odsl_build::{Compiler, DocFormat, TemplateError};

use crate::{TOY, folder_with};

/// Each file of the site, without the first line, which marks it as generated.
fn site_with(files: &[(&str, &str)]) -> Result<BTreeMap<String, String>, TemplateError> {
    let folder = folder_with(files);
    let checked = Compiler::new().source("toy.odsl", TOY).check().unwrap();
    let site = checked.document(DocFormat::Html, Some(folder.path()))?;
    let unmarked = |text: &str| text.split_once('\n').unwrap().1.to_owned();
    Ok(site.files().map(|(name, text)| (name.to_owned(), unmarked(text))).collect())
}

const PLAIN: &[(&str, &str)] = &[
    ("style.css", "@media print{#menu{display:none}}"),
    ("closed.css", "@media print{#menu{top:0}}\na::after{content:'#}'}\n"),
    ("site.js", "\nconst hello = '{{ user }}';\n\n"),
    ("tags.js", "const row = '{% for x %}';\n"),
    ("filter.js", "const price = '{{ 1 | currency }}';\n"),
    ("parent.js", "{% extends 'base' %}\n"),
    ("private.js", "class A{#x=1;f(){{return this.#x}}}\n"),
];

#[test]
fn one_that_is_no_template_is_copied() {
    let site = site_with(PLAIN).unwrap();
    for &(name, text) in PLAIN {
        assert_eq!(site[name], text);
    }
}

#[test]
fn one_that_is_a_template_is_rendered_beside_those_that_are_not() {
    let templates = [
        ("more.css", "{% include \"default:style.css\" %}\n{% include \"style.css\" %}"),
        ("names.js", "{% for it in dialects %}{{ it.name | json }}{% endfor %}"),
        ("sizes.css", "{# In pixels. #}{% set gap = 4 %}a { top: {{ 2 * gap }}px }"),
        ("raw.css", "{% raw %}a{#b{}} #}{% endraw %}"),
    ];
    let site = site_with(&[PLAIN, &templates[..]].concat()).unwrap();
    assert!(site["more.css"].starts_with(":root {"));
    assert!(site["more.css"].ends_with("}\n@media print{#menu{display:none}}\n"));
    assert_eq!(site["names.js"], "\"toy\"\n");
    assert_eq!(site["sizes.css"], "a { top: 8px }\n");
    assert_eq!(site["raw.css"], "a{#b{}} #}\n");
}

#[test]
fn a_mistake_in_one_that_is_plainly_a_template_is_located() {
    for mistake in ["{{ dialects | no_such_filter }}", "{% include 'default:absent.js' %}"] {
        let text = format!("// A comment.\n{mistake}\n");
        let error = site_with(&[PLAIN[0], ("own.js", text.as_str())]).unwrap_err().to_string();
        assert!(error.contains("own.js:2"), "{error}");
    }
}
