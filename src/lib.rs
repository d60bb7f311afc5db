//! Precedent works out what Claude Code does with a machine's configuration, and changes it safely.
//!
//! [`resolve`] turns a [`machine::Machine`] and a [`launch::Launch`] into a [`Report`]. Every "what if" is `resolve`
//! on another machine or launch. See `docs/architecture.md`.

pub mod catalog;
pub mod change;
pub mod collections;
pub mod conversation;
pub mod credentials;
pub mod definitions;
pub mod edit;
pub mod entry;
pub mod explanation;
mod expression;
pub mod hook_syntax;
pub mod hooks;
pub mod instructions;
pub mod json;
pub mod launch;
pub mod machine;
pub mod markdown;
pub mod mcp;
pub mod path;
pub mod permissions;
pub mod plugins;
pub mod policy;
pub mod problem;
pub mod release;
pub mod report;
pub mod running;
pub mod secrets;
pub mod settings;
pub mod site;
pub mod snapshot;
pub mod verify;
pub mod wording;

pub use report::{Report, resolve};
