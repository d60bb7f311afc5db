//! Many fixes as one plan. Each is made on the result of the one before, since a fix moves what stands after it.

use super::draft::Draft;
use super::error::Refusal;
use super::plan::Plan;
use crate::collections::HashSet;
use crate::launch::{Flags, Launch};
use crate::problem::{Code, Fix, Problem};
use crate::report::{Report, diff, resolve};
use crate::wording::count;

/// Each fix takes a new resolve, so one plan holds no more.
const MAX_FIXES: usize = 200;

#[derive(Default)]
pub struct FixSelection {
    pub code: Option<Code>,
    /// As the user typed it.
    pub file: Option<String>,
    pub safe: bool,
    /// Which of each problem's fixes, from 0.
    pub choice: usize,
}

impl FixSelection {
    /// The problems that it is about, each with the fix that it would take.
    pub fn among<'a>(&self, report: &'a Report) -> impl Iterator<Item = (&'a Problem, &'a Fix)> {
        let file = self.file.as_ref().map(|file| report.site().expand(file));
        let is_wanted = move |problem: &&Problem| {
            self.code.is_none_or(|code| code == problem.code) && (file.is_none() || problem.place.file == file)
        };
        report
            .problems()
            .iter()
            .filter(is_wanted)
            .filter_map(|problem| Some((problem, problem.fixes.get(self.choice)?)))
    }

    pub fn plan(&self, report: &Report) -> Result<Plan, Refusal> {
        let (mut draft, mut tried) = (Draft::new(report), HashSet::default());
        let (mut made, mut passed_over, mut refusal) = (Vec::new(), Vec::new(), None);
        // Lines move as fixes are made, so a problem is known by its words.
        let identity =
            |problem: &Problem| (problem.place.file.clone(), problem.message.replace(|c: char| c.is_ascii_digit(), ""));
        let asked: HashSet<_> = self.among(report).map(|(problem, _)| identity(problem)).collect();
        while made.len() < MAX_FIXES {
            // Once a value has moved to where it works, the offer to delete the original is another decision.
            let is_asked_for = |(problem, fix): &(&Problem, &Fix)| !fix.discards || asked.contains(&identity(problem));
            let next = self
                .among(draft.report())
                .filter(is_asked_for)
                .find(|(problem, _)| !tried.contains(&identity(problem)));
            let Some((problem, fix)) = next.map(|(problem, fix)| (problem.clone(), fix.clone())) else { break };
            let (mut attempt, name) = (draft.clone(), format!("`{}`: {}", problem.place, fix.title));
            let objection = match attempt.make(&fix.change).and_then(|()| attempt.refuse_new_faults()) {
                Err(refused) => Some(refusal.insert(refused).to_string()),
                Ok(()) => self.safe.then(|| risk(&draft, &attempt, &problem, &fix)).flatten(),
            };
            if objection.is_some() || attempt.files == draft.files {
                tried.insert(identity(&problem));
                passed_over.extend(objection.map(|why| format!("Left out: {name}. {why}")));
            } else {
                draft = attempt;
                made.push(name);
            }
        }
        match (&made[..], refusal) {
            ([], Some(refusal)) if !self.safe => return Err(refusal),
            ([], _) if !self.safe => return Err(Refusal::NotSet("No such problem here has that fix.".to_owned())),
            _ => {}
        }
        let title = match &made[..] {
            [] if passed_over.is_empty() => "Nothing here has a fix".to_owned(),
            [] => "No correction is safe to make without a choice".to_owned(),
            [only] => only.clone(),
            _ => format!("Make {}", count(made.len(), "correction")),
        };
        let listed = made.iter().filter(|_| made.len() > 1).map(|name| format!("{name}."));
        let more =
            (made.len() == MAX_FIXES).then(|| format!("One plan holds {MAX_FIXES} fixes; ask again for the rest."));
        draft.notes = listed.chain(draft.notes).chain(passed_over).chain(more).collect();
        draft.checked(&title)
    }
}

/// Why a fix should not be made unasked.
fn risk(before: &Draft<'_>, after: &Draft<'_>, problem: &Problem, fix: &Fix) -> Option<String> {
    let is_from_repository = problem.place.file.as_ref().is_none_or(|file| !before.is_personal(file));
    let touches_personal = after
        .files
        .iter()
        .any(|(real, change)| after.is_personal(&change.path) && before.files.get(real) != Some(change));
    if is_from_repository && touches_personal {
        return Some("It would carry a repository's value into your own settings.".to_owned());
    }
    if fix.discards {
        return Some("It would throw away what somebody wrote.".to_owned());
    }
    if after.outward_link().is_some() {
        return Some("The file is a link out of its repository.".to_owned());
    }
    // What waits for trust, or is set aside in `auto` mode, would start in another launch, so two are tried.
    let launch = Launch { assume_trust: true, ..before.base.site().launch.clone() };
    let plain = Launch { flags: Flags::parse(&["-p", "--permission-mode", "default"]), ..launch.clone() };
    let effects = |launch: &Launch| {
        diff(&resolve(&before.report().site().machine, launch), &resolve(&after.report().site().machine, launch))
    };
    let widening = [launch, plain].iter().flat_map(effects).find(|effect| effect.widens)?;
    Some(format!("It would widen what Claude may do. {}", widening.text))
}
