//! The answers that the page starts with, so that its first frame has rows in it and waits for no command.

use serde::Serialize;
use ts_rs::TS;

use super::frame::Frame;
use super::reply::masked;
use super::views::ListedSetting;
use crate::session::Session;

#[derive(Serialize, TS)]
pub struct FirstAnswers {
    frame: Frame,
    settings: Vec<ListedSetting>,
}

/// A script for the page, masked like every other answer.
pub fn script(session: &Session) -> String {
    let now = session.current();
    let answers =
        masked(FirstAnswers { frame: Frame::new(session, &now), settings: ListedSetting::list(now.report(), false) });
    // As a string to parse, since a key such as `__proto__` means something else in JavaScript than in JSON.
    format!("window.firstAnswers = JSON.parse({});", serde_json::Value::from(answers.to_string()))
}
