//! What the integration tests share. Each test file uses its own part of it.
#![allow(dead_code)]

pub mod case;
pub mod place;
pub mod sandbox;
pub mod scratch;
