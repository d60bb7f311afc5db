//! Keeps `ui/src/bindings.ts` equal to the Rust types that cross to the page.

use std::any::TypeId;
use std::collections::BTreeMap;

use precedent::credentials::Credentials;
use precedent::definitions::AgentForm;
use precedent::edit::{Completions, HistoryRow, HookForm, KeyForm, SourceView};
use precedent::entry::{Place, Verdict};
use precedent::explanation::Explanation;
use precedent::instructions::{CodexComparison, InstructionsView};
use precedent::permissions::Answer;
use precedent::report::{Attachment, CleanLaunch, Comparison, PermissionsView};
use precedent::verify::{Caution, Verification};
use ts_rs::{Config, TS, TypeVisitor};

use crate::commands::edit::{Planned, Wish};
use crate::commands::files::{Openable, Savable, Saved};
use crate::commands::first::FirstAnswers;
use crate::commands::frame::Frame;
use crate::commands::keychain::StoredSecret;
use crate::commands::policy::{DeskState, Previewed};
use crate::desk::DeskChange;
use crate::failure::Failure;
use crate::job::Job;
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
    macro_rules! visit {
        ($($root:ty),*) => { $(all.visit::<$root>();)* };
    }
    // What the commands take and return. The types inside them are found by themselves.
    visit!(Failure, Frame, LaunchChange, Place, Verdict, Explanation, FirstAnswers);
    visit!(PermissionsView, Answer, InstructionsView, CodexComparison, Attachment, CleanLaunch, Credentials);
    visit!(Openable, Savable, Saved, DeskState, DeskChange, Previewed);
    visit!(Job, Comparison, Caution, Verification);
    visit!(Wish, Planned, HistoryRow, KeyForm, HookForm, AgentForm, SourceView, Completions, StoredSecret);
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
