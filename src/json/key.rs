//! Dotted paths into a JSON document.

use std::fmt;
use std::str::FromStr;

/// `permissions.allow`, `enabledPlugins."a.b@team"`. A list item's segment is its index.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Key(Vec<String>);

impl Key {
    pub fn of<S: Into<String>>(segments: impl IntoIterator<Item = S>) -> Self {
        Self(segments.into_iter().map(Into::into).collect())
    }

    /// For paths in code and in the catalogue, whose segments hold no dot.
    pub fn dotted(path: &str) -> Self {
        Self::of(path.split('.'))
    }

    pub fn child(&self, segment: impl ToString) -> Self {
        Self(self.0.iter().cloned().chain([segment.to_string()]).collect())
    }

    pub fn prefix(&self, length: usize) -> Self {
        Self(self.0[..length].to_vec())
    }

    pub fn parent(&self) -> Self {
        self.prefix(self.len().saturating_sub(1))
    }

    pub fn name(&self) -> &str {
        self.0.last().map_or("", String::as_str)
    }

    pub fn is(&self, dotted: &str) -> bool {
        self.0.iter().eq(dotted.split('.'))
    }

    pub fn is_under(&self, dotted: &str) -> bool {
        let mut own = self.0.iter();
        dotted.split('.').all(|segment| own.next().is_some_and(|own| own == segment))
    }
}

impl std::ops::Deref for Key {
    type Target = [String];

    fn deref(&self) -> &[String] {
        &self.0
    }
}

impl FromStr for Key {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let bad = || format!("`{text}` is not a key: join names with dots, and quote a name that holds a dot");
        let mut segments = Vec::new();
        let mut rest = text;
        loop {
            let end = if rest.starts_with('"') {
                let mut strings = serde_json::Deserializer::from_str(rest).into_iter::<String>();
                segments.push(strings.next().and_then(Result::ok).ok_or_else(bad)?);
                strings.byte_offset()
            } else {
                let name = rest.split('.').next().filter(|name| !name.is_empty()).ok_or_else(bad)?;
                segments.push(name.to_owned());
                name.len()
            };
            match &rest[end..] {
                "" => return Ok(Self(segments)),
                more => rest = more.strip_prefix('.').ok_or_else(bad)?,
            }
        }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, segment) in self.0.iter().enumerate() {
            if index > 0 {
                formatter.write_str(".")?;
            }
            if segment.is_empty() || segment.contains(['.', '"']) || segment.trim() != segment {
                serde_json::Value::from(segment.as_str()).fmt(formatter)?;
            } else {
                formatter.write_str(segment)?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_segment_with_a_dot_is_quoted() {
        let key = Key::of(["enabledPlugins", "a.b@team", "x"]);
        assert_eq!(key.to_string(), r#"enabledPlugins."a.b@team".x"#);
        assert_eq!(key.to_string().parse(), Ok(key));
    }

    #[test]
    fn empty_and_unclosed_segments_are_refused() {
        for text in ["", "a..b", "a.", r#"a."b"#, r#""a"b"#] {
            assert!(text.parse::<Key>().is_err(), "{text}");
        }
    }
}
