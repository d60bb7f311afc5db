//! What hooks need to know of a call: whether their `if` matches it, and whether they can waive its question.

use super::call::Call;
use super::extensions::names_skill;
use super::finding::Decision;
use super::judge::Judge;
use super::rules::Rule;
use super::syntax::Behavior;
use super::wildcard::CommandPattern;
use super::{paths, shell, spellings};

impl Judge<'_> {
    /// `condition` is written like a rule, and matches like an ask rule, except that any file tool can have a path.
    pub fn meets(&self, condition: &str, call: &Call) -> bool {
        let site = &self.settings.site;
        let rule = Rule::without_a_file(self.settings, self.mode(), Behavior::Ask, condition);
        let by_content = |content: &str| match call.access() {
            Some(_) => !paths::matching(site, &[&self.folder], &[&rule], &self.expand(call.subject())).is_empty(),
            None if call.tool == "Bash" => {
                let (script, pattern) = (shell::parse(call.subject()), CommandPattern::of(content));
                script.parts.iter().flat_map(spellings::for_deny).any(|spelling| pattern.matches(&spelling))
            }
            None => call.tool == "Skill" && names_skill(content, call.subject()),
        };
        rule.names_tool(&call.tool)
            && (rule.matches_generally(call) || rule.spec.content.as_deref().is_some_and(by_content))
    }

    /// Whether the call is open, and neither a rule nor a safety check stands against it.
    pub fn can_be_waived(&self, call: &Call) -> bool {
        let open: Vec<_> =
            self.decide(call).into_iter().filter(|finding| finding.decision != Decision::Allow).collect();
        !open.is_empty() && open.iter().all(|finding| !finding.is_firm)
    }
}
