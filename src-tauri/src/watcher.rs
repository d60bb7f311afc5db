//! Tells when anything that a report read, missed or listed has changed.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

use notify::event::ModifyKind;
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher as _};
use precedent::collections::HashSet;
use precedent::machine::{Machine, Record};
use precedent::path::AbsPath;

use crate::session::Resolution;

/// One save is several events: a write, a rename, a change of mode.
const SETTLE: Duration = Duration::from_millis(15);
/// A build that keeps changing a listed folder must not keep the report resolving.
const MIN_PAUSE: Duration = Duration::from_millis(100);
/// Watches are a resource that the user's other programs need too.
const MAX_FOLDERS: usize = 4000;
/// File times are coarser than the clock.
const TIME_SLACK: Duration = Duration::from_millis(20);

enum Message {
    Follow(Arc<Resolution>),
    Changed(Event),
}

pub struct Watcher(Sender<Message>);

impl Watcher {
    pub fn start(on_change: impl Fn() + Send + 'static) -> Self {
        let (sender, inbox) = channel();
        let events = sender.clone();
        std::thread::spawn(move || {
            // Access events are dropped at once: resolving causes them.
            let forward = move |event: notify::Result<Event>| {
                if let Some(event) = event.ok().filter(|event| !event.kind.is_access()) {
                    let _ = events.send(Message::Changed(event));
                }
            };
            match notify::recommended_watcher(forward) {
                Ok(system) => Watch {
                    system,
                    launch_folder: None,
                    record: Record::default(),
                    folders: HashSet::default(),
                    chosen_for: None,
                }
                .run(&inbox, on_change),
                Err(error) => eprintln!("precedent-desktop: cannot watch files, so refresh by hand: {error}"),
            }
        });
        Self(sender)
    }

    /// Call it after each use of a report, whose record grows as its sections are computed.
    pub fn follow(&self, resolution: Arc<Resolution>) {
        let _ = self.0.send(Message::Follow(resolution));
    }
}

struct Watch {
    system: RecommendedWatcher,
    launch_folder: Option<AbsPath>,
    record: Record,
    folders: HashSet<AbsPath>,
    /// The size of the record for which `folders` were chosen; none once the disk has changed.
    chosen_for: Option<usize>,
}

fn matters(event: &Event, record: &Record) -> bool {
    let changes_names = !matches!(event.kind, EventKind::Modify(ModifyKind::Data(_) | ModifyKind::Metadata(_)));
    let is_recorded =
        |path: AbsPath| record.paths.contains(&path) || (changes_names && record.listed.contains(&path.folder()));
    event.need_rescan() || event.paths.iter().filter_map(|path| AbsPath::from_std(path)).any(is_recorded)
}

/// A record holds every folder above a path too, so a missing path's nearest folder is among these.
fn folders_to_watch(record: &Record) -> HashSet<AbsPath> {
    let parents: HashSet<_> = record.paths.iter().filter_map(AbsPath::parent).collect();
    let mut folders: Vec<_> = parents.union(&record.listed).collect();
    folders.sort_by_cached_key(|folder| (folder.as_str().matches('/').count(), *folder));
    // Through a link, a folder would be reported under a second name. The record has the real one.
    let is_real = |folder: &&AbsPath| folder.as_std().symlink_metadata().is_ok_and(|found| found.is_dir());
    folders.into_iter().filter(is_real).take(MAX_FOLDERS).cloned().collect()
}

impl Watch {
    fn run(mut self, inbox: &Receiver<Message>, on_change: impl Fn()) {
        let mut earliest = Instant::now();
        while let Ok(message) = inbox.recv() {
            if !self.handle(message) {
                continue;
            }
            let due = earliest.max(Instant::now() + SETTLE);
            while let Some(left) = due.checked_duration_since(Instant::now()) {
                inbox.recv_timeout(left).into_iter().for_each(|message| _ = self.handle(message));
            }
            on_change();
            earliest = Instant::now() + MIN_PAUSE;
        }
    }

    /// Whether the report is out of date.
    fn handle(&mut self, message: Message) -> bool {
        match message {
            Message::Follow(resolution) => self.follow(&resolution),
            Message::Changed(event) => {
                if matches!(event.kind, EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_))) {
                    event.paths.iter().filter_map(|path| AbsPath::from_std(path)).for_each(|path| self.forget(&path));
                }
                let is_outdated = matters(&event, &self.record);
                self.chosen_for.take_if(|_| is_outdated);
                is_outdated
            }
        }
    }

    /// A watch ends with its folder, so one that comes back under the same name needs a new watch.
    fn forget(&mut self, gone: &AbsPath) {
        if self.folders.contains(gone) {
            for folder in self.folders.extract_if(|folder| folder.is_within(gone)) {
                let _ = self.system.unwatch(folder.as_std());
            }
        }
    }

    /// Whether something changed between being read and being watched.
    fn follow(&mut self, resolution: &Resolution) -> bool {
        // A snapshot's paths are another machine's.
        let machines =
            [&resolution.own_machine, resolution.machine()].into_iter().filter(|machine| machine.snapshot.is_none());
        let folder = Some(&resolution.report().site().cwd);
        if self.launch_folder.as_ref() != folder {
            self.launch_folder = folder.cloned();
            (self.record, self.chosen_for) = Default::default();
        }
        // A new report's record starts small. What the last one read is kept, as its views are about to ask again.
        for record in machines.map(Machine::record) {
            self.record.paths.extend(record.paths);
            self.record.listed.extend(record.listed);
        }
        let size = self.record.paths.len() + self.record.listed.len();
        if self.chosen_for.replace(size) == Some(size) {
            return false;
        }

        let wanted = folders_to_watch(&self.record);
        for folder in self.folders.extract_if(|folder| !wanted.contains(folder)) {
            let _ = self.system.unwatch(folder.as_std());
        }
        let mut added: HashSet<_> = wanted.difference(&self.folders).cloned().collect();
        added.retain(|folder| self.system.watch(folder.as_std(), RecursiveMode::NonRecursive).is_ok());
        self.folders = wanted;

        let is_newer = |path: &AbsPath| {
            let modified = path.as_std().metadata().and_then(|found| found.modified());
            modified.is_ok_and(|time| time + TIME_SLACK >= resolution.began)
        };
        let paths = self.record.paths.iter().filter(|path| added.contains(&path.folder()));
        paths.chain(self.record.listed.intersection(&added)).any(is_newer)
    }
}

#[cfg(test)]
mod tests {
    use notify::event::{CreateKind, DataChange};

    use super::*;

    #[test]
    fn only_recorded_paths_and_new_names_in_listed_folders_matter() {
        let root = AbsPath::from_std(&std::env::temp_dir()).unwrap();
        let record = Record {
            paths: HashSet::from_iter([root.child("read.json")]),
            listed: HashSet::from_iter([root.child("agents")]),
            ..Record::default()
        };
        let (written, created) =
            (EventKind::Modify(ModifyKind::Data(DataChange::Any)), EventKind::Create(CreateKind::File));
        for (kind, name, expected) in [
            (written, "read.json", true),
            (created, "other.json", false),
            (created, "agents/new.md", true),
            (written, "agents/never-read.log", false),
        ] {
            let event = Event::new(kind).add_path(root.child(name).as_std().to_owned());
            assert_eq!(matters(&event, &record), expected, "{name}");
        }
    }
}
