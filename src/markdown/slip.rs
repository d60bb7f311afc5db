//! Front matter that somebody plainly wrote, and that Claude Code does not read.

use super::Page;

impl Page {
    /// Whether some line starts like this field, in front matter or not.
    pub fn has_line_for(&self, field: &str) -> bool {
        self.text
            .split(['\n', '\r'])
            .any(|line| line.trim_start().strip_prefix(field).is_some_and(|rest| rest.starts_with(':')))
    }

    /// It starts with UTF-16's byte order mark, which is no UTF-8, or else with a letter and its zero byte.
    pub fn is_utf16(&self) -> bool {
        self.text.chars().take(2).any(|start| matches!(start, '\u{fffd}' | '\0')) && self.text.contains('\0')
    }

    /// The line of the slip, and a sentence on it.
    pub fn slip(&self) -> Option<(u32, String)> {
        if let Some(front_matter) = &self.front_matter {
            let (error, span) = (front_matter.error.as_ref()?, front_matter.span.clone());
            // It looks like a space, so YAML's own complaint would not lead anybody to it.
            if let Some(offset) = self.text[span.clone()].find(":\u{a0}") {
                let why = "Its front matter is not valid YAML: a no-break space follows a colon.";
                return Some((self.line_of(span.start + offset), why.to_owned()));
            }
            return Some((error.line, format!("Its front matter is not valid YAML: {}.", error.message)));
        }
        let why = match self.text.trim_start().lines().next()?.trim_end() {
            _ if self.is_utf16() => "It is saved as UTF-16, and must be UTF-8.",
            "---" if self.text.starts_with("---") => "Its front matter has no closing `---`.",
            "---" => "Its front matter must start on the very first line.",
            first if first.starts_with("---\r") => {
                "Its lines end in a lone carriage return, so it has no front matter."
            }
            _ => return None,
        };
        Some((1, why.to_owned()))
    }
}
