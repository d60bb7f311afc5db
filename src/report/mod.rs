//! `resolve`: everything that can be said about one launch on one machine.

mod calls;
mod clean;
mod comparison;
mod effects;
mod facts;
mod inventory;
mod items;
mod overview;
mod views;
mod why;

use std::sync::OnceLock;

pub use clean::CleanLaunch;
pub use comparison::Comparison;
pub use effects::{Direction, Effect, diff};
pub use facts::facts;
pub use overview::{Overview, SourceRow};
pub use views::{Attachment, PermissionsView};

use crate::collections::HashSet;
use crate::credentials::{Credentials, plain_text_problems};
use crate::definitions::{self, Definition, Definitions};
use crate::hooks::{self, Hooks};
use crate::instructions::{AtLaunch, Memory, Survey, leftovers};
use crate::launch::Launch;
use crate::machine::Machine;
use crate::mcp::{self, Servers};
use crate::permissions::{self, Judge, Permissions};
use crate::plugins::{self, Plugin};
use crate::problem::{Code, Problem};
use crate::settings::Settings;
use crate::site::Site;

/// Settings and permissions are resolved at once, the other sections on first use.
pub struct Report {
    pub settings: Settings,
    pub permissions: Permissions,
    sections: Sections,
}

#[derive(Default)]
struct Sections {
    plugins: OnceLock<Vec<Plugin>>,
    definitions: OnceLock<Definitions>,
    hooks: OnceLock<Hooks>,
    servers: OnceLock<Servers>,
    credentials: OnceLock<Credentials>,
    memory: OnceLock<Memory>,
    at_launch: OnceLock<AtLaunch>,
    survey: OnceLock<Survey>,
    refusals: OnceLock<Vec<Problem>>,
    settings_problems: OnceLock<Vec<Problem>>,
    near_problems: OnceLock<Vec<Problem>>,
    problems: OnceLock<Vec<Problem>>,
}

/// Reads only through `machine`, writes nothing, runs nothing, and never fails: bad input becomes a problem.
pub fn resolve(machine: &Machine, launch: &Launch) -> Report {
    let mut settings =
        Settings::resolve(Site::new(machine, launch), &[permissions::screen, crate::hook_syntax::screen]);
    let sections = Sections::default();
    if settings.get("agent").is_none() && plugins::may_name_an_agent(&settings) {
        let plugins = sections.plugins.get_or_init(|| plugins::resolve(&settings));
        settings.plugin_agent = plugins::default_agent(&settings.site, plugins);
    }
    let names_an_agent =
        settings.get("agent").is_some() || settings.plugin_agent.is_some() || launch.flags.has("--agent");
    let main_agent = names_an_agent.then(|| {
        let plugins = sections.plugins.get_or_init(|| plugins::resolve(&settings));
        let definitions = sections.definitions.get_or_init(|| Definitions::resolve(&settings, plugins));
        definitions::main_agent(&settings, &definitions.all)
    });
    settings.agent_denials = main_agent.flatten().map(Definition::denial_claims).unwrap_or_default();
    settings.apply_model(main_agent.flatten().and_then(Definition::model_claim));
    hooks::hold_back(&mut settings);
    let permissions = Permissions::resolve(&mut settings);
    Report { settings, permissions, sections }
}

/// Gravest first. Where two sections report the same entry, the later one knows more.
fn sorted<'a>(problems: impl DoubleEndedIterator<Item = &'a Problem>) -> Vec<Problem> {
    let mut seen = HashSet::default();
    let latest = problems
        .rev()
        .filter(|problem| problem.code != Code::WrongFile || problem.origin.is_none_or(|origin| seen.insert(origin)));
    let mut problems: Vec<_> = latest.cloned().collect();
    problems.reverse();
    problems.sort_by(|a, b| {
        let rank = |problem: &Problem| (problem.severity, problem.code != Code::LaunchRefused);
        (rank(a), &a.place.file, a.place.line).cmp(&(rank(b), &b.place.file, b.place.line))
    });
    problems
}

impl Report {
    pub fn site(&self) -> &Site {
        &self.settings.site
    }

    /// The same report with secrets shown in its values.
    pub fn revealing(mut self) -> Self {
        self.settings.site.reveal = true;
        self
    }

    pub fn plugins(&self) -> &[Plugin] {
        self.sections.plugins.get_or_init(|| plugins::resolve(&self.settings))
    }

    pub fn definitions(&self) -> &Definitions {
        self.sections.definitions.get_or_init(|| Definitions::resolve(&self.settings, self.plugins()))
    }

    pub fn main_agent(&self) -> Option<&Definition> {
        // `resolve` has filled this in if anything names an agent.
        definitions::main_agent(&self.settings, &self.sections.definitions.get()?.all)
    }

    pub fn hooks(&self) -> &Hooks {
        self.sections.hooks.get_or_init(|| Hooks::resolve(&self.settings, self.plugins(), self.main_agent()))
    }

    pub fn servers(&self) -> &Servers {
        self.sections.servers.get_or_init(|| Servers::resolve(&self.settings, self.plugins(), self.main_agent()))
    }

    pub fn credentials(&self) -> &Credentials {
        self.sections.credentials.get_or_init(|| Credentials::resolve(&self.settings))
    }

    pub fn memory(&self) -> &Memory {
        self.sections.memory.get_or_init(|| Memory::resolve(&self.settings))
    }

    pub fn judge(&self) -> Judge<'_> {
        Judge {
            settings: &self.settings,
            permissions: &self.permissions,
            memory_folder: self.memory().active_folder().cloned(),
            main_agent_tools: self.main_agent().map(Definition::tool_limits).unwrap_or_default(),
            extensions: self,
            folder: self.site().cwd.clone(),
            has_run_a_command: true,
        }
    }

    pub fn at_launch(&self) -> &AtLaunch {
        self.sections.at_launch.get_or_init(|| AtLaunch::resolve(&self.judge(), self.memory()))
    }

    /// The one section that walks the project's tree.
    pub fn survey(&self) -> &Survey {
        self.sections.survey.get_or_init(|| Survey::resolve(&self.judge(), self.at_launch()))
    }

    fn refusals(&self) -> &[Problem] {
        self.sections.refusals.get_or_init(|| {
            let settings = &self.settings;
            settings
                .refusals()
                .into_iter()
                .chain(definitions::flag_refusal(settings))
                .chain(mcp::refusals(settings))
                .collect()
        })
    }

    /// Why Claude Code would not start.
    pub fn refusal(&self) -> Option<&Problem> {
        self.refusals().first()
    }

    /// The problems of the settings files and the flags.
    pub fn settings_problems(&self) -> &[Problem] {
        let settings = &self.settings;
        self.sections.settings_problems.get_or_init(|| {
            sorted([self.refusals(), &settings.problems(), &self.permissions.problems(settings)].into_iter().flatten())
        })
    }

    /// The problems that can be found without walking the project's tree.
    pub fn near_problems(&self) -> &[Problem] {
        self.sections.near_problems.get_or_init(|| {
            let (settings, servers, hooks) = (&self.settings, self.servers(), self.hooks());
            sorted(
                [
                    self.settings_problems(),
                    &self.plugins().iter().filter_map(Plugin::problem).collect::<Vec<_>>(),
                    &self.definitions().problems,
                    &hooks.problems,
                    &servers.problems,
                    &self.credentials().problems,
                    &plain_text_problems(settings, &servers.all),
                    &leftovers(settings, self.at_launch(), &hooks.all),
                ]
                .into_iter()
                .flatten(),
            )
        })
    }

    /// Every problem, gravest first.
    pub fn problems(&self) -> &[Problem] {
        self.sections.problems.get_or_init(|| {
            sorted(
                [self.near_problems(), &self.survey().problems(&self.settings, self.at_launch(), self.memory())]
                    .into_iter()
                    .flatten(),
            )
        })
    }
}
