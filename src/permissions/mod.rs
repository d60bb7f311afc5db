//! Permission rules, the starting mode, the working directories, and the decision on a tool call.

mod bash;
mod broad;
mod call;
mod condition;
mod confinement;
mod cover;
mod directories;
mod extensions;
mod files;
mod finding;
mod flag;
mod inert;
mod invocation;
mod judge;
mod known;
mod mode;
mod moves;
mod paths;
mod plain;
mod review;
mod rules;
mod sed;
mod shell;
mod shown;
mod spellings;
mod syntax;
mod tools;
mod touch;
mod view;
mod wildcard;
mod word;

pub use call::Call;
pub use extensions::{Extensions, Skill};
pub use finding::Decision;
pub use judge::Judge;
pub use known::KNOWN;
pub use mode::Mode;
pub use rules::{Rule, anchor, carry_rule};
pub use syntax::{Behavior, Spec, quoted_rule, screen, split_flag};
pub use tools::ToolLimits;
pub use view::{Answer, PartAnswer, RuleRow};
pub use wildcard::matches as matches_wildcard;

use crate::path::AbsPath;
use crate::settings::Settings;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Read,
    Write,
}

#[derive(Clone)]
pub struct Permissions {
    /// Every rule that was written, in force or not: deny rules first, then ask, then allow.
    pub rules: Vec<Rule>,
    pub mode: Mode,
    /// The working directories beside the launch folder.
    pub directories: Vec<AbsPath>,
    /// Indexes of a rule, and of the like rule that covers it.
    needless: Vec<(usize, usize)>,
}

impl Permissions {
    /// Also marks in `settings` the entries that are held back, inert or always beaten.
    pub fn resolve(settings: &mut Settings) -> Self {
        let mode = mode::decide(settings);
        rules::hold_back(settings, mode);
        let directories = directories::resolve(settings);
        let mut rules = rules::pool(settings, mode);
        let needless = review::review(settings, &mut rules);
        Self { rules, mode, directories, needless }
    }

    /// Adds an allow rule that a skill brings along.
    pub fn grant(&mut self, settings: &Settings, text: &str) {
        self.rules.push(Rule::without_a_file(settings, self.mode, Behavior::Allow, text));
    }

    /// The rules that Claude Code holds, including those that can never decide anything.
    pub fn listed(&self) -> impl Iterator<Item = &Rule> {
        self.rules.iter().filter(|rule| rule.is_listed)
    }

    /// Whether some rule here restricts all that `rule`, a deny or ask rule from elsewhere, does, and as strictly.
    pub fn still_restricts(&self, rule: &Rule) -> bool {
        self.in_force()
            .any(|own| own.behavior <= rule.behavior && own.spec.tool == rule.spec.tool && cover::covers(own, rule))
    }

    /// The rules that can decide a call.
    pub fn in_force(&self) -> impl Iterator<Item = &Rule> {
        self.rules.iter().filter(|rule| rule.verdict.acts())
    }
}
