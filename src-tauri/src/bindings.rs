//! Keeps `ui/src/bindings.ts` equal to the Rust types that cross to the page.

use std::any::TypeId;
use std::collections::BTreeMap;

use precedent::edit::HistoryRow;
use precedent::entry::Place;
use precedent::explanation::Explanation;
use precedent::settings::SettingRow;
use ts_rs::{Config, TS, TypeVisitor};

use crate::commands::edit::{KeyForm, Planned, Wish};
use crate::commands::frame::Frame;
use crate::failure::Failure;
use crate::launch_form::LaunchChange;

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../ui/src/bindings.ts");
const UPDATE: &str = "UPDATE_BINDINGS=1 cargo test -p precedent-desktop";

struct Declarations {
    config: Config,
    by_name: BTreeMap<String, (TypeId, String)>,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if T::output_path().is_none() {
            return;
        }
        let (name, id) = (T::ident(&self.config), TypeId::of::<T>());
        let text = format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl(&self.config));
        match self.by_name.insert(name.clone(), (id, text.clone())) {
            Some((known_id, known)) => assert!(known_id == id || known == text, "two types are called {name}"),
            None => T::visit_dependencies(self),
        }
    }
}

fn generate() -> String {
    let mut all = Declarations { config: Config::new().with_large_int("number"), by_name: BTreeMap::new() };
    all.visit::<Explanation>();
    all.visit::<Failure>();
    all.visit::<Frame>();
    all.visit::<HistoryRow>();
    all.visit::<KeyForm>();
    all.visit::<LaunchChange>();
    all.visit::<Place>();
    all.visit::<Planned>();
    all.visit::<SettingRow>();
    all.visit::<Wish>();
    let declarations = all.by_name.into_values().map(|(_, text)| text).collect::<Vec<_>>().join("\n");
    let lines = declarations.lines().map(|line| line.trim_end().to_owned() + "\n");
    format!("// Generated from the Rust types by: {UPDATE}\n\n{}", lines.collect::<String>())
}

#[test]
fn the_typescript_types_are_current() {
    let generated = generate();
    let is_current = std::fs::read_to_string(FILE).is_ok_and(|text| text.replace("\r\n", "\n") == generated);
    if !is_current {
        assert!(std::env::var_os("UPDATE_BINDINGS").is_some(), "ui/src/bindings.ts is stale. Run: {UPDATE}");
        std::fs::write(FILE, generated).unwrap();
    }
}
