//! Which credential fills each header of a request, and which are passed over. No secret leaves this module.

mod plain_text;

use serde::Serialize;
use serde_json::Value;
use ts_rs::TS;

pub use plain_text::{plain_text_in, plain_text_problems};

use crate::collections::IndexSet;
use crate::entry::{Item, Place, Scope, Source, Status, Subject, SubjectKind, Verdict};
use crate::json::Node;
use crate::machine::Platform;
use crate::problem::{Code, Problem};
use crate::settings::Settings;

pub const TOKEN: &str = "ANTHROPIC_AUTH_TOKEN";
pub const KEY: &str = "ANTHROPIC_API_KEY";
pub const HELPER: &str = "apiKeyHelper";
const OAUTH: &str = "CLAUDE_CODE_OAUTH_TOKEN";
const CUSTOM: &str = "ANTHROPIC_CUSTOM_HEADERS";
const HEADERS: [&str; 2] = ["Authorization", "x-api-key"];
pub const LOGIN: &str = "claude.ai login";
const CONSOLE: &str = "Console key";

#[derive(Clone, Debug, Serialize, TS)]
pub struct Header {
    pub name: &'static str,
    /// What fills it; none if it is not sent.
    pub source: Option<Item>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Credentials {
    /// What is sent, in a sentence.
    pub summary: String,
    /// `Authorization` and `x-api-key`, which are filled separately.
    pub headers: Vec<Header>,
    /// Every source that is present, in the order in which they are tried.
    pub sources: Vec<Item>,
    #[serde(skip)]
    pub problems: Vec<Problem>,
}

fn source(name: &str, summary: &str, scope: Source, place: Place, verdict: Verdict) -> Item {
    let subject = Subject::new(SubjectKind::Credential, (name, scope, &place.file));
    Item {
        subject,
        group: "Credentials".to_owned(),
        name: name.to_owned(),
        summary: summary.to_owned(),
        scope,
        place,
        verdict,
        fields: Value::Null,
    }
}

/// Of a cascade, strongest first, the first counts; an empty one cancels the others and gives nothing itself.
fn cascade(name: &str, summary: &str, values: Vec<(Source, Place, bool)>) -> Vec<Item> {
    let winner = values.first().map(|(_, place, _)| place.clone()).unwrap_or_default();
    let item = |(index, (scope, place, is_empty)): (usize, (Source, Place, bool))| {
        let verdict = match (index, is_empty) {
            (0, false) => Verdict::effective(""),
            (0, true) => Verdict::ignored("empty", "An empty value sends nothing, and cancels the weaker ones."),
            _ => Verdict::overridden(format!("The value at `{winner}` wins.")),
        };
        source(name, summary, scope, place, verdict)
    };
    values.into_iter().enumerate().map(item).collect()
}

/// Whether `ANTHROPIC_CUSTOM_HEADERS` has a line for this header, which replaces whatever would fill it.
fn is_custom(settings: &Settings, header: &str) -> bool {
    let lines = settings.environment.get(CUSTOM).into_iter().flat_map(|variable| variable.value.lines());
    lines.filter_map(|line| line.split_once(':')).any(|(name, _)| name.trim().eq_ignore_ascii_case(header))
}

fn candidates(settings: &Settings) -> Vec<Item> {
    let site = &settings.site;
    let variable = |name: &str, summary| {
        let values = settings.environment.cascade(name).iter().rev();
        cascade(
            name,
            summary,
            values
                .map(|variable| (variable.source, settings.variable_place(name, variable), variable.value.is_empty()))
                .collect(),
        )
    };
    let helpers = settings
        .each(HELPER)
        .rev()
        .map(|(file, node)| (file.scope.into(), settings.place(node.origin), node.as_str() == Some("")));
    let has_custom_credential = HEADERS.iter().any(|header| is_custom(settings, header));
    let mut items = [
        if has_custom_credential { variable(CUSTOM, "headers written out by hand") } else { Vec::new() },
        variable(TOKEN, "a bearer token"),
        variable(KEY, "an API key"),
        cascade(HELPER, "a command that prints a key", helpers.collect()),
        variable(OAUTH, "a long-lived login token"),
    ]
    .concat();

    let stored = settings.config_folder.child(".credentials.json");
    if let Some(login) = site.read_json(&stored).and_then(|mut file| file.remove("claudeAiOauth")).filter(Node::is_map)
    {
        let verdict = match login.get("scopes") {
            Some(scopes) if !scopes.strings().any(|scope| scope == "user:inference") => {
                Verdict::ignored("no access", "This login may not make model requests, so it is not sent.")
            }
            _ => Verdict::effective(""),
        };
        items.push(source(LOGIN, "stored by /login", Source::User, site.place(&stored, None), verdict));
    } else if site.machine.platform == Platform::Macos && settings.global.names().any(|name| name == "oauthAccount") {
        let verdict = Verdict::unknown("On macOS the login is in the keychain, which Precedent does not open.");
        items.push(source(LOGIN, "stored by /login", Source::User, Place::named("keychain"), verdict));
    }
    let console = settings.global.member("primaryApiKey").filter(|key| key.as_str().is_some_and(|key| !key.is_empty()));
    items.extend(console.map(|key| {
        source(CONSOLE, "stored by /login", Source::GlobalConfig, settings.place(key.origin), Verdict::effective(""))
    }));
    items
}

/// Why a source that is set is not tried at all.
fn bar(settings: &Settings, item: &Item) -> Option<Verdict> {
    let by_provider = settings.cloud_provider().and_then(|(switch, _)| settings.variable_claim(switch));
    let provider = by_provider.map(|claim| {
        Verdict::overridden(format!(
            "{} sends requests to a cloud provider, with that provider's credentials.",
            claim.phrase
        ))
    });
    let is_read_when_bare =
        matches!(item.name.as_str(), CUSTOM | TOKEN | KEY) || (item.name == HELPER && item.scope == Scope::Flag.into());
    let bare = settings.minimal_mode().filter(|_| settings.safe_mode().is_none() && !is_read_when_bare);
    let was_refused = || {
        let (key, responses) =
            (&settings.environment.get(KEY)?.value, settings.global.member("customApiKeyResponses")?);
        let is_refused = responses.get("rejected")?.strings().any(|ending| !ending.is_empty() && key.ends_with(ending));
        is_refused.then(|| {
            Verdict::ignored(
                "declined",
                "You declined this key in the terminal's dialog; a `-p` launch still sends it.",
            )
        })
    };
    provider
        .or_else(|| bare.map(|claim| Verdict::ignored("switched off", format!("{} does not use it.", claim.phrase))))
        .or_else(|| (item.name == KEY && settings.site.launch.is_terminal()).then(was_refused)?)
}

impl Credentials {
    pub fn resolve(settings: &Settings) -> Self {
        let mut sources = candidates(settings);
        for item in &mut sources {
            item.verdict.yield_to(bar(settings, item));
        }
        let first = |names: &[&str]| {
            names.iter().find_map(|name| sources.iter().position(|item| item.name == *name && item.verdict.acts()))
        };
        let filled = match (first(&[TOKEN, HELPER]), first(&[KEY, HELPER]), first(&[OAUTH, LOGIN])) {
            (None, None, None) => [None, first(&[CONSOLE])],
            (None, None, login) => [login, None],
            (bearer, key, _) => [bearer, key],
        };
        let custom = first(&[CUSTOM]).filter(|_| filled != [None, None]);
        let filled = [0, 1].map(|index| custom.filter(|_| is_custom(settings, HEADERS[index])).or(filled[index]));
        let phrase = |item: &Item| match item.scope {
            Source::Shell => format!("`{}` in the shell", item.name),
            _ => format!("`{}` at `{}`", item.name, item.place),
        };
        let winners: IndexSet<_> = filled.iter().flatten().map(|index| phrase(&sources[*index])).collect();
        let winners = crate::wording::series(winners, "and");

        let mut problems = Vec::new();
        let overriding = filled
            .iter()
            .flatten()
            .next()
            .map(|index| sources[*index].clone())
            .filter(|item| matches!(item.name.as_str(), CUSTOM | TOKEN | KEY | HELPER));
        for (index, item) in sources.iter_mut().enumerate().filter(|(_, item)| item.verdict.acts()) {
            let own: Vec<_> = HEADERS
                .iter()
                .zip(filled)
                .filter(|(_, filler)| *filler == Some(index))
                .map(|(name, _)| format!("`{name}`"))
                .collect();
            if own.is_empty() {
                item.verdict =
                    Verdict::new(Status::Overridden, "passed over", format!("It is not used, because of {winners}."));
                let message = format!(
                    "You are logged in, but requests carry {winners} instead; if they fail with 401, that is why."
                );
                problems.extend(overriding.as_ref().filter(|_| item.name == LOGIN).map(|winner| {
                    Problem::new(Code::LoginPassedOver, winner.place.clone(), message).about(winner.subject.clone())
                }));
            } else if item.verdict.status == Status::Effective {
                item.verdict = Verdict::new(
                    Status::Effective,
                    "sent",
                    format!("It fills {}.", crate::wording::series(own, "and")),
                );
            }
        }
        let summary = match filled {
            [None, None] if settings.cloud_provider().is_some() => {
                "Requests go to a cloud provider, with that provider's credentials.".to_owned()
            }
            [None, None] => "Nothing is set and nobody is logged in, so no request is sent.".to_owned(),
            [Some(bearer), Some(key)] if bearer != key => {
                format!("Each request carries two different credentials: {winners}.")
            }
            _ => format!("Requests carry {winners}."),
        };
        let headers = HEADERS
            .into_iter()
            .zip(filled)
            .map(|(name, filler)| Header { name, source: filler.map(|index| sources[index].clone()) })
            .collect();
        Self { summary, headers, sources, problems }
    }
}
