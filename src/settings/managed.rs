//! The managed sources: where each is, which one is selected, and what counts from the others.
//!
//! Only the files can be observed on Linux; the rest follows the documentation.

use std::sync::LazyLock;

use serde::Deserialize;

use super::environment::as_switch;
use super::fate::Fates;
use super::file::{Absence, Location, SettingsFile};
use super::providers::{BASE_URL, PROVIDERS, is_custom_endpoint};
use super::scope::FROM_THE_DOCS;
use crate::catalog::KEYS;
use crate::collections::IndexMap;
use crate::entry::{Scope, Verdict};
use crate::json::plist::PROFILE_DOMAIN;
use crate::json::{Key, Node};
use crate::machine::{Delivery, Platform, Role};
use crate::path::AbsPath;
use crate::site::Site;

const WSL_SWITCH: &str = "wslInheritsWindowsSettings";
const BEHAVIOR: &str = "managedSourcesBehavior";

/// `schemas/managed-sources.json`.
#[derive(Deserialize)]
#[serde(bound(deserialize = "'de: 'static"), deny_unknown_fields, rename_all = "camelCase")]
struct Exceptions {
    from_every_source: Vec<&'static str>,
    /// A list, and the lock under which it counts from every source.
    from_every_source_under_lock: IndexMap<&'static str, &'static str>,
    /// The machine's own value beats the server's.
    ahead_of_server: Vec<&'static str>,
    /// When sources merge, the strongest that has one of these owns it.
    owned_whole: Vec<&'static str>,
    from_selected_only: Vec<&'static str>,
}

static EXCEPTIONS: LazyLock<Exceptions> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../schemas/managed-sources.json"))
        .expect("schemas/managed-sources.json fits its format")
});

/// One source, with its files weakest first.
pub struct ManagedSource {
    pub delivery: Delivery,
    pub locations: Vec<Location>,
    /// It is on the Windows side of WSL, and counts only if that side says so.
    pub is_inherited: bool,
}

pub fn is_wsl(site: &Site) -> bool {
    site.machine.platform == Platform::Linux && site.machine.var("WSL_DISTRO_NAME").is_some()
}

fn files_in(site: &Site, folder: &AbsPath, extra: Option<(&str, &AbsPath)>) -> Vec<Location> {
    let drop_ins = folder.child("managed-settings.d");
    let names = site.machine.list(&drop_ins).into_iter().map(|(name, _)| name);
    let names = names
        .filter(|name| name.ends_with(".json") && !name.starts_with('.') && extra.is_none_or(|(own, _)| own != name));
    let mut files: Vec<_> =
        names.map(|name| (drop_ins.child(&name), name)).filter(|(path, _)| site.machine.is_file(path)).collect();
    files.extend(extra.map(|(name, path)| (path.clone(), name.to_owned())));
    files.sort_by(|(_, a), (_, b)| a.encode_utf16().cmp(b.encode_utf16()));
    [folder.child("managed-settings.json")]
        .into_iter()
        .chain(files.into_iter().map(|(path, _)| path))
        .map(Location::File)
        .collect()
}

/// Weakest first. `user_folder` holds the server's cache.
pub fn sources(site: &Site, user_folder: &AbsPath) -> Vec<ManagedSource> {
    let (machine, os) = (&site.machine, &site.machine.os_policy);
    let registry = |hive, json: &Option<String>| {
        json.iter().map(|json| Location::Registry { hive, json: json.clone() }).collect::<Vec<_>>()
    };
    let existing = |path: AbsPath| machine.exists(&path).then_some(Location::File(path));
    let profile = os.profile_folder.as_ref().filter(|_| machine.platform == Platform::Macos).and_then(|folder| {
        let name = format!("{PROFILE_DOMAIN}.plist");
        existing(folder.join(machine.var("USER").unwrap_or(machine.home.name())).child(&name))
            .or_else(|| existing(folder.child(&name)))
    });
    let drop_in = machine
        .draft
        .as_ref()
        .and_then(|mount| if let Role::DropIn(name) = &mount.role { Some((name.as_str(), &mount.file)) } else { None });
    let windows_folder = site.cwd.join("/mnt/c/Program Files/ClaudeCode");
    let on_windows_side = if is_wsl(site) && machine.exists(&windows_folder) {
        files_in(site, &windows_folder, None)
    } else {
        Vec::new()
    };
    let cache = os.server_cache.clone().unwrap_or_else(|| user_folder.child("remote-settings.json"));
    let mut sources = [
        (Delivery::Hkcu, registry("HKCU", &os.hkcu), is_wsl(site)),
        (Delivery::Files, files_in(site, &machine.managed_folder, drop_in), false),
        (Delivery::Files, on_windows_side, true),
        (Delivery::Mdm, profile.into_iter().chain(registry("HKLM", &os.hklm)).collect(), is_wsl(site)),
        (Delivery::Server, existing(cache).into_iter().collect(), false),
    ]
    .map(|(delivery, locations, is_inherited)| ManagedSource { delivery, locations, is_inherited });
    if let Some(mount) = machine.draft.as_ref().filter(|mount| mount.role == Role::Whole)
        && let Some(source) = sources.iter_mut().find(|source| source.delivery == mount.delivery)
    {
        (source.locations, source.is_inherited) = (vec![Location::File(mount.file.clone())], false);
    }
    sources.into()
}

/// Why this launch fetches no server-managed settings.
fn unfetched(site: &Site, files: &[SettingsFile]) -> Option<String> {
    let in_files = |name: &str| {
        files
            .iter()
            .filter(|file| file.loads() && file.delivery != Some(Delivery::Server))
            .find_map(|file| file.accepted.get("env")?.text(name))
    };
    let value = |name: &str| in_files(name).or_else(|| site.machine.var(name)).filter(|value| !value.is_empty());
    let is_on = |switch: &&str| value(switch).and_then(as_switch) == Some(true);
    let is_custom = value(BASE_URL).is_some_and(is_custom_endpoint);
    let cause = is_custom.then_some(BASE_URL).or_else(|| PROVIDERS.iter().map(|(switch, _)| *switch).find(is_on))?;
    Some(format!("With `{cause}` set, Claude Code does not use server-managed settings."))
}

fn has_policy(file: &SettingsFile) -> bool {
    file.loads() && file.written.members().any(|(name, _)| name != WSL_SWITCH && name != BEHAVIOR)
}

/// Takes `dotted` out of what a file gives.
fn withdraw(file: &mut SettingsFile, dotted: &str, verdict: &Verdict, fates: &mut Fates) {
    let (parent, name) = dotted.rsplit_once('.').map_or((None, dotted), |(parent, name)| (Some(parent), name));
    let holder = match parent {
        Some(parent) => file.accepted.find_mut(parent),
        None => Some(&mut file.accepted),
    };
    if let Some(node) = holder.and_then(|holder| holder.remove(name)) {
        fates.mark(node.origin, verdict.clone());
    }
}

/// Leaves only the `kept` keys below `node`.
fn keep_only(node: &mut Node, key: &Key, kept: &[&str], verdict: &Verdict, fates: &mut Fates) {
    let Some(members) = node.members_mut() else { return };
    members.retain(|name, member| {
        let key = key.child(name);
        if kept.iter().any(|dotted| key.is(dotted)) {
            return true;
        }
        if kept.iter().any(|dotted| Key::dotted(dotted).starts_with(&key)) {
            keep_only(member, &key, kept, verdict, fates);
            return !member.is_empty();
        }
        fates.mark(member.origin, verdict.clone());
        false
    });
}

/// Decides what each managed source gives. `files` holds every scope, and each managed file knows its source's rank.
pub fn select(site: &Site, files: &mut [SettingsFile], inherited: &[usize], fates: &mut Fates) {
    let opts_in = |file: &SettingsFile| file.accepted.get(WSL_SWITCH).and_then(Node::as_bool) == Some(true);
    let is_inherited = |file: &SettingsFile| file.delivery.is_some() && inherited.contains(&file.rank);
    let windows_agrees =
        files.iter().any(|file| is_inherited(file) && file.delivery != Some(Delivery::Hkcu) && opts_in(file));
    let unfetched = unfetched(site, files);
    for file in files.iter_mut().filter(|file| file.exists) {
        if is_inherited(file) && !(windows_agrees && (file.delivery != Some(Delivery::Hkcu) || opts_in(file))) {
            file.absence = Some(Absence::Unused(format!(
                "WSL reads the Windows policy only where that sets `{WSL_SWITCH}`.{FROM_THE_DOCS}"
            )));
        } else if let (Some(Delivery::Server), Some(why)) = (file.delivery, &unfetched) {
            file.absence = Some(Absence::Unused(why.clone()));
        }
    }
    let Some((top, delivery)) =
        files.iter().filter(|file| has_policy(file)).filter_map(|file| Some((file.rank, file.delivery?))).max()
    else {
        return;
    };
    let of_top = || files.iter().rev().filter(|file| file.delivery.is_some() && file.rank == top);
    let merges = of_top().find_map(|file| file.written.text(BEHAVIOR)) == Some("merge");
    let takes_parent = of_top().find_map(|file| file.accepted.text("parentSettingsBehavior")) == Some("merge")
        || delivery == Delivery::Hkcu;
    for parent in files.iter_mut().filter(|file| {
        file.scope == Scope::Managed && file.delivery.is_none() && file.absence.is_none() && !takes_parent
    }) {
        parent.absence = Some(Absence::Displaced);
    }
    if files.iter().any(|file| file.delivery.is_some() && file.rank < top && has_policy(file)) {
        combine(files, top, delivery, merges, fates);
    }
}

fn combine(files: &mut [SettingsFile], top: usize, selected: Delivery, merges: bool, fates: &mut Fates) {
    let is_admins =
        |file: &SettingsFile| file.loads() && file.delivery.is_some_and(|delivery| delivery != Delivery::Hkcu);
    let holder = |files: &[SettingsFile], dotted: &str, counts: &dyn Fn(&SettingsFile, &Node) -> bool| {
        files
            .iter()
            .filter(|file| is_admins(file) && file.accepted.find(dotted).is_some_and(|node| counts(file, node)))
            .map(|file| file.rank)
            .max()
    };
    let skipped = Verdict::ignored(
        "source skipped",
        format!("Claude Code uses {} alone, as the strongest source with a policy.{FROM_THE_DOCS}", selected.phrase()),
    );
    let beaten = Verdict::overridden(format!("Another managed source decides this key.{FROM_THE_DOCS}"));
    let locked = EXCEPTIONS
        .from_every_source_under_lock
        .iter()
        .filter(|(_, lock)| holder(files, lock, &|_, node| node.as_bool() == Some(true)).is_some());
    let local_pins: Vec<_> = EXCEPTIONS
        .ahead_of_server
        .iter()
        .copied()
        .filter(|pin| selected == Delivery::Server && holder(files, pin, &|file, _| file.rank < top).is_some())
        .collect();
    let kept: Vec<_> =
        EXCEPTIONS.from_every_source.iter().chain(locked.map(|(list, _)| list)).chain(&local_pins).copied().collect();

    for file in files.iter_mut().filter(|file| file.loads() && file.delivery.is_some()) {
        if file.rank == top {
            local_pins.iter().for_each(|pin| withdraw(file, pin, &beaten, fates));
        } else if file.rank < top && merges && is_admins(file) {
            EXCEPTIONS
                .from_selected_only
                .iter()
                .filter(|key| !local_pins.contains(key))
                .for_each(|key| withdraw(file, key, &beaten, fates));
        } else if file.rank < top {
            let kept = if is_admins(file) { &kept[..] } else { &[] };
            keep_only(&mut file.accepted, &Key::default(), kept, &skipped, fates);
            file.skipped = has_policy(file).then(|| skipped.clone());
        }
    }
    // What is left merges by rank, except that a list may have one owner, and a restriction wins from any source.
    let mut give_to = |files: &mut [SettingsFile], dotted: &str, owner: Option<usize>| {
        let others = files.iter_mut().filter(|file| is_admins(file) && owner.is_some_and(|owner| owner != file.rank));
        others.for_each(|file| withdraw(file, dotted, &beaten, fates));
    };
    for dotted in &EXCEPTIONS.owned_whole {
        let owner = holder(files, dotted, &|_, _| true);
        give_to(files, dotted, owner);
    }
    for (key, shape) in KEYS.iter() {
        if let Some(strict) = shape.strict_value().filter(|strict| strict.is_boolean() || strict.is_string()) {
            let owner = holder(files, &key.to_string(), &|_, node| node.equals(strict));
            give_to(files, &key.to_string(), owner);
        }
    }
}
