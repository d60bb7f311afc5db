//! The manual's two reference pages and the JSON Schemas are made here. `UPDATE_DOCS=1 cargo test --test references` rewrites them.

use precedent::catalog::{CATALOG, Facts, KEYS, json_schema, name_of};
use precedent::entry::Scope;
use precedent::hook_syntax::EVENTS;
use precedent::problem::Code;

fn page(lines: Vec<String>) -> String {
    format!("<!-- Made by tests/references.rs. -->\n\n{}\n", lines.join("\n"))
}

fn is_current(name: &str, text: String) {
    let path = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(name);
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(&path, &text).unwrap();
    }
    let written = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    assert!(written == text, "{name} is stale. Run: UPDATE_DOCS=1 cargo test --test references");
}

fn row(cells: &[&str]) -> String {
    format!("| {} |", cells.iter().map(|cell| cell.replace('|', "\\|")).collect::<Vec<_>>().join(" | "))
}

#[test]
fn the_key_reference_is_current() {
    let mut lines = vec![format!(
        "# Keys\n\nEvery settings key of Claude Code {}, and the scopes in which it works. `precedent why KEY` explains one for your launch.",
        CATALOG.release
    )];
    for category in &CATALOG.categories {
        lines.push(format!("\n## {category}\n\n| Key | Works in | Since | What it does |\n| --- | --- | --- | --- |"));
        for (key, shape) in KEYS.iter().filter(|(key, _)| Facts::of(key).category() == Some(category)) {
            let scopes = Facts::of(key).scopes().into_iter().map(Scope::name).collect::<Vec<_>>().join(", ");
            let since = shape.since.as_ref().map(ToString::to_string).unwrap_or_default();
            let scopes = if scopes.is_empty() { "no settings file" } else { &scopes };
            lines.push(row(&[
                &format!("`{}`", name_of(key)),
                scopes,
                &since,
                Facts::of(key).description().unwrap_or_default(),
            ]));
        }
    }
    is_current("docs/keys.md", page(lines));
}

#[test]
fn the_problem_reference_is_current() {
    let head = "# Problem codes\n\n`precedent check` exits 1 on an error or a warning, and 0 on notes. `precedent fix CODE` repairs one kind, and \
        `check --ignore CODE` silences it.\n\n| Code | Severity | Meaning |\n| --- | --- | --- |";
    let rows =
        Code::ALL.iter().map(|code| row(&[&format!("`{}`", code.name()), code.severity().name(), code.summary()]));
    is_current("docs/problems.md", page([head.to_owned()].into_iter().chain(rows).collect()));
}

#[test]
fn the_schemas_are_current() {
    for scope in [Scope::User, Scope::Project, Scope::Local, Scope::Managed] {
        is_current(
            &format!("schemas/settings/{}.schema.json", scope.name()),
            format!("{}\n", json_schema(scope, &EVENTS.events)),
        );
    }
}
