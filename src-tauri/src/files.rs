//! Writing the window's own files: preferences and exports. Settings are written by the library alone.

use std::io::{self, Write};

use precedent::path::AbsPath;

/// Atomic, and readable by the owner alone: an exported policy can hold secrets.
pub fn replace(file: &AbsPath, bytes: &[u8]) -> io::Result<()> {
    std::fs::create_dir_all(file.folder().as_std())?;
    let mut temporary = tempfile::NamedTempFile::new_in(file.folder().as_std())?;
    temporary.write_all(bytes)?;
    temporary.persist(file.as_std())?;
    Ok(())
}
