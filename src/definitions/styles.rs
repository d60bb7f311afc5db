//! Output styles.

use super::known::KNOWN;
use super::roots::Roots;
use super::{Definition, Kind, shadow};
use crate::entry::{Place, Source, Status, Verdict};
use crate::json::{Key, Node};
use crate::plugins::Plugin;
use crate::problem::{Code, Problem};
use crate::settings::{Settings, key_subject};

pub fn resolve(settings: &Settings, plugins: &[Plugin], problems: &mut Vec<Problem>) -> Vec<Definition> {
    let roots = Roots { settings, kind: Kind::OutputStyle };
    let mut styles = Vec::new();
    for root in
        [roots.managed()].into_iter().chain(roots.project()).chain([roots.user()]).chain(roots.of_plugins(plugins))
    {
        for (path, _) in root.files(settings) {
            let Some(stem) = path.name().strip_suffix(".md") else { continue };
            let mut style = root.read(settings, Kind::OutputStyle, stem, &path);
            style.name = style.fields.text("name").map_or(style.name, |name| root.prefixed(name));
            styles.push(style);
        }
    }
    styles.extend(
        KNOWN
            .built_in_styles
            .iter()
            .map(|name| Definition::new(Kind::OutputStyle, name, Source::BuiltIn, Place::named("built in"))),
    );
    styles.iter_mut().for_each(|style| style.identity = style.name.to_lowercase());
    shadow(&mut styles);

    let chosen = settings.key_claim("outputStyle").filter(|claim| claim.value != "");
    let wanted = chosen.as_ref().and_then(|claim| claim.value.as_str()).unwrap_or("default").to_lowercase();
    let is_forced = |style: &Definition| {
        style.source == Source::Plugin && style.fields.get("force-for-plugin").and_then(Node::as_bool) == Some(true)
    };
    let position =
        |is_it: &dyn Fn(&Definition) -> bool| styles.iter().position(|style| style.verdict.acts() && is_it(style));
    let (forced, named) = (position(&is_forced), position(&|style| style.identity == wanted));
    for (index, style) in styles.iter_mut().enumerate().filter(|(_, style)| style.verdict.acts()) {
        style.verdict = match (Some(index) == forced, Some(index) == forced.or(named)) {
            (true, _) => {
                Verdict::new(Status::Effective, "applied", "Its plugin forces it, over any `outputStyle` setting.")
            }
            (_, true) => Verdict::new(Status::Effective, "applied", "`outputStyle` selects it."),
            _ => Verdict::new(Status::Effective, "available", "`outputStyle` can select it."),
        };
    }
    if let Some(claim) = chosen.filter(|_| named.is_none() && !wanted.contains(':')) {
        let by_file = styles.iter().find(|style| {
            style.place.file.as_ref().is_some_and(|file| file.name().to_lowercase() == format!("{wanted}.md"))
        });
        let hint = by_file.map_or_else(String::new, |style| {
            format!(" `{}` goes by the `name` in its front matter, `{}`.", style.place, style.name)
        });
        let message =
            format!("No output style is called {}, so none is applied.{hint}", crate::site::quoted("", &claim.value));
        problems.push(
            Problem::new(Code::NameNotFound, claim.place, message).about(key_subject(&Key::dotted("outputStyle"))),
        );
    }
    styles
}
