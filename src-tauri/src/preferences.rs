//! What the window remembers between starts, in `window.json` of the data folder. Losing it costs nothing.

use std::io;
use std::sync::Mutex;

use precedent::path::AbsPath;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::session::lock;

const FORMAT: u64 = 1;
const MAX_RECENT: usize = 8;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct WindowSize {
    pub width: f64,
    pub height: f64,
    pub maximized: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Remembered {
    format: u64,
    /// The last one first.
    recent_folders: Vec<String>,
    window: WindowSize,
}

impl Default for Remembered {
    fn default() -> Self {
        let window = WindowSize { width: 1280.0, height: 800.0, maximized: false };
        Self { format: FORMAT, recent_folders: Vec::new(), window }
    }
}

pub struct Preferences {
    /// None if nothing may be saved.
    file: Option<AbsPath>,
    remembered: Mutex<Remembered>,
}

impl Preferences {
    pub fn load(data_folder: Option<AbsPath>) -> Self {
        let file = data_folder.map(|folder| folder.child("window.json"));
        let read = |file: &AbsPath| serde_json::from_slice::<Value>(&std::fs::read(file.as_std()).ok()?).ok();
        let stored = file.as_ref().and_then(read).unwrap_or_default();
        // A newer Precedent's file is neither read nor overwritten.
        if stored["format"].as_u64() > Some(FORMAT) {
            return Self { file: None, remembered: Mutex::default() };
        }
        Self { file, remembered: Mutex::new(serde_json::from_value(stored).unwrap_or_default()) }
    }

    pub fn recent_folders(&self) -> Vec<AbsPath> {
        lock(&self.remembered).recent_folders.iter().filter_map(|folder| AbsPath::parse(folder)).collect()
    }

    pub fn window_size(&self) -> WindowSize {
        lock(&self.remembered).window
    }

    pub fn remember_folder(&self, folder: &AbsPath) {
        self.update(|Remembered { recent_folders, .. }| {
            recent_folders.retain(|known| known != folder.as_str());
            recent_folders.insert(0, folder.as_str().to_owned());
            recent_folders.truncate(MAX_RECENT);
        });
    }

    pub fn remember_window(&self, size: WindowSize) {
        self.update(|remembered| remembered.window = size);
    }

    fn update(&self, change: impl FnOnce(&mut Remembered)) {
        let mut remembered = lock(&self.remembered);
        change(&mut remembered);
        if let Some(Err(error)) = self.file.as_ref().map(|file| save(file, &remembered)) {
            eprintln!("precedent-desktop: cannot save the preferences: {error}");
        }
    }
}

fn save(file: &AbsPath, remembered: &Remembered) -> io::Result<()> {
    crate::files::replace(file, &serde_json::to_vec_pretty(remembered)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after_opening(stored: &str, folders: &[&str]) -> (Vec<AbsPath>, String) {
        let scratch = tempfile::tempdir().unwrap();
        let (file, data_folder) = (scratch.path().join("window.json"), AbsPath::from_std(scratch.path()));
        std::fs::write(&file, stored).unwrap();
        for folder in folders {
            Preferences::load(data_folder.clone()).remember_folder(&AbsPath::parse(folder).unwrap());
        }
        (Preferences::load(data_folder).recent_folders(), std::fs::read_to_string(file).unwrap())
    }

    #[test]
    fn a_damaged_file_is_replaced_and_the_last_folder_comes_first() {
        let (recent, _) = after_opening("{", &["/a", "/b", "/a"]);
        assert_eq!(recent.iter().map(AbsPath::as_str).collect::<Vec<_>>(), ["/a", "/b"]);
    }

    #[test]
    fn a_newer_format_is_left_alone() {
        let newer = r#"{"format": 2, "recentFolders": ["/b"]}"#;
        assert_eq!(after_opening(newer, &["/a"]), (Vec::new(), newer.to_owned()));
    }
}
