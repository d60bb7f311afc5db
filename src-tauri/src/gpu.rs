//! On Linux the window paints without the GPU. Lists of text gain nothing from it, and its driver costs an eighth of the
//! start and a quarter of the memory. GTK and WebKitGTK load it before any call could stop them, so variables do.

use std::sync::LazyLock;

const OFF: [(&str, &str); 2] = [("GDK_GL", "disable"), ("WEBKIT_DISABLE_COMPOSITING_MODE", "1")];

/// The variables that the window gives itself, and keeps from an editor. None if the user has set either.
pub static VARIABLES: LazyLock<&[(&str, &str)]> = LazyLock::new(|| {
    let is_chosen = OFF.iter().any(|(name, _)| std::env::var_os(name).is_some());
    if cfg!(target_os = "linux") && !is_chosen { &OFF } else { &[] }
});
