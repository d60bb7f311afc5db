//! A preview as a page to pass around: Markdown, or one HTML file that needs nothing else.

use super::groups::ChangeGroup;
use super::preview::PolicyPreview;
use crate::report::Direction;
use crate::secrets::mask_text;
use crate::wording::{count, grouped, series};

const STYLE: &str = "body{font:15px/1.5 system-ui,sans-serif;max-width:60rem;margin:2rem auto;padding:0 1rem}\
    :root{color-scheme:light dark}code{font:.9em ui-monospace,monospace;overflow-wrap:anywhere}\
    h2{border-bottom:1px solid #8884}li{margin:.3rem 0}";

/// A line, with those that stand under it.
pub struct Line(pub String, pub Vec<Line>);

impl ChangeGroup {
    pub fn heading(&self) -> &'static str {
        match self.direction {
            _ if self.loses_protection => "Protection that is lost",
            Direction::Stops => "Stops working",
            Direction::Starts => "Starts",
            Direction::Changes => "Value changes",
        }
    }
}

impl PolicyPreview {
    pub fn summary(&self) -> String {
        let changing = format!("It changes {} of {}", grouped(self.projects_changed), count(self.projects, "project"));
        let verdict = if self.failures.is_empty() {
            "The draft passes.".to_owned()
        } else {
            format!("The draft does not pass: {}.", series(&self.failures, "and"))
        };
        format!("{changing}, and stops {}. {verdict}", count(self.entries_stopped, "entry"))
    }

    /// The whole preview as headed lists, which every form of it shows. Code stands between backticks.
    pub fn outline(&self) -> Vec<(&'static str, Vec<Line>)> {
        let leaf = |text: String| Line(text, Vec::new());
        let mistake = |problem: &crate::problem::Problem| {
            Line(
                format!(
                    "{} [{}] `{}`: {}",
                    problem.severity.name(),
                    problem.code.name(),
                    problem.place,
                    problem.message
                ),
                problem.details.iter().cloned().map(leaf).collect(),
            )
        };
        let change = |group: &ChangeGroup| {
            let item = |item: &super::ChangedItem| {
                let accepted = if item.is_accepted { " Accepted." } else { "" };
                Line(
                    format!("{} ({}){accepted}", item.text, count(item.projects, "project")),
                    item.places
                        .iter()
                        .filter(|place| !place.label.is_empty())
                        .map(|place| leaf(format!("`{place}`")))
                        .collect(),
                )
            };
            let is_one_value = group.direction == Direction::Changes;
            let below = if is_one_value {
                group.items.iter().flat_map(|own| item(own).1).collect()
            } else {
                group.items.iter().map(item).collect()
            };
            let is_own_cause = group.title.starts_with(&format!("`{}`", group.cause));
            // A cause is a key or a file, unless it is a phrase.
            let tick = if group.cause.contains(' ') { "" } else { "`" };
            let cause = if is_own_cause { String::new() } else { format!(", because of {tick}{}{tick}", group.cause) };
            Line(format!("{}, in {}{cause}", group.title, count(group.projects, "project")), below)
        };
        let gap = |gap: &super::Gap| {
            let value = gap.value.as_ref().map_or_else(String::new, |value| format!(": {value}"));
            leaf(format!(
                "{} {}",
                gap.gap,
                gap.closed_by
                    .as_ref()
                    .map_or_else(|| "No key closes this.".to_owned(), |key| format!("`{key}{value}` closes this."))
            ))
        };
        let by_project = |(project, what): &(String, String)| leaf(format!("`{project}`: {what}"));
        let expectation = |result: &super::ExpectationResult| {
            let outcome = if result.failures.is_empty() {
                "Holds".to_owned()
            } else {
                format!("Fails in {}", count(result.failures.len(), "project"))
            };
            Line(format!("{outcome}: {}", result.text), result.failures.iter().map(by_project).collect())
        };
        let mut sections = vec![("Mistakes in the draft", self.mistakes.iter().map(mistake).collect::<Vec<_>>())];
        sections.extend(
            self.changes
                .chunk_by(|a, b| a.heading() == b.heading())
                .map(|groups| (groups[0].heading(), groups.iter().map(change).collect())),
        );
        sections.push(("What a developer or a repository can still change", self.gaps.iter().map(gap).collect()));
        sections.push(("Expectations", self.expectations.iter().map(expectation).collect()));
        sections.push(("Projects with broken files", self.broken_projects.iter().map(by_project).collect()));
        sections.retain(|(_, lines)| !lines.is_empty());
        sections
    }
}

/// Masks a sentence, and spells its prose and its code each in their own way.
fn spelt(sentence: &str, prose: fn(&str) -> String, code: fn(&str) -> String) -> String {
    let one_line = mask_text(sentence).replace(char::is_control, " ");
    one_line.split('`').enumerate().map(|(index, part)| if index % 2 == 0 { prose(part) } else { code(part) }).collect()
}

fn markdown(sentence: &str) -> String {
    let escaped = |text: &str| {
        text.chars()
            .flat_map(|character| "\\*_[]<>#|~&!".contains(character).then_some('\\').into_iter().chain([character]))
            .collect()
    };
    spelt(sentence, escaped, |code| if code.trim().is_empty() { String::new() } else { format!("`{code}`\u{200b}") })
        .replace("`\u{200b}`", "` `")
        .replace('\u{200b}', "")
}

pub fn to_markdown(preview: &PolicyPreview) -> String {
    fn list(lines: &[Line], depth: usize) -> String {
        lines
            .iter()
            .map(|Line(text, below)| format!("{}- {}\n{}", "  ".repeat(depth), markdown(text), list(below, depth + 1)))
            .collect()
    }
    let sections: String =
        preview.outline().iter().map(|(heading, lines)| format!("\n## {heading}\n\n{}", list(lines, 0))).collect();
    format!(
        "# Policy preview of {}\n\n{}\n\n{}\n{sections}",
        markdown(&format!("`{}`", preview.draft)),
        markdown(&preview.summary()),
        markdown(&preview.baseline.join(" "))
    )
}

fn html(sentence: &str) -> String {
    spelt(
        sentence,
        |prose| html_escape::encode_text(prose).into_owned(),
        |code| format!("<code>{}</code>", html_escape::encode_text(code)),
    )
}

pub fn to_html(preview: &PolicyPreview) -> String {
    fn list(lines: &[Line]) -> String {
        let item = |Line(text, below): &Line| match below.is_empty() {
            true => format!("<li>{}</li>\n", html(text)),
            false => format!("<li><details><summary>{}</summary>{}</details></li>\n", html(text), list(below)),
        };
        format!("<ul>\n{}</ul>", lines.iter().map(item).collect::<String>())
    }
    let sections: String =
        preview.outline().iter().map(|(heading, lines)| format!("<h2>{heading}</h2>\n{}\n", list(lines))).collect();
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
         <title>Policy preview</title>\n<style>{STYLE}</style>\n<h1>Policy preview of {}</h1>\n<p><strong>{}</strong></p>\n<p>{}</p>\n{sections}</html>\n",
        html(&format!("`{}`", preview.draft)),
        html(&preview.summary()),
        html(&preview.baseline.join(" ")),
    )
}
