//! Other releases, the installed one, and those that are running.

use precedent::verify::{DEFAULT_TIME_LIMIT, Options};
use precedent::{running, verify};
use tauri::AppHandle;
use tauri::ipc::Channel;

use super::reply::{Reply, reply};
use crate::job::Job;
use crate::launch_form::read_release;

#[tauri::command]
pub async fn compare(app: AppHandle, release: String) -> Reply {
    reply(app, move |_, now| Ok(now.report().compare(read_release(&release)?))).await
}

#[tauri::command]
pub async fn running_launches(app: AppHandle) -> Reply {
    reply(app, |_, now| Ok(running::list(&now.own_machine)?)).await
}

/// What a verification would run that cannot be switched off. It starts nothing.
#[tauri::command]
pub async fn cautions(app: AppHandle) -> Reply {
    reply(app, |_, now| {
        now.refuse_snapshot()?;
        Ok(verify::cautions(now.machine(), &now.report().site().launch)?)
    })
    .await
}

/// Starts the user's Claude Code. `accepted` are the ids of the cautions that they agreed to.
#[tauri::command]
pub async fn verify(app: AppHandle, accepted: Vec<String>, progress: Channel<&'static str>) -> Reply {
    reply(app, move |session, now| {
        now.refuse_snapshot()?;
        let options = Options {
            accepted: &accepted,
            time_limit: DEFAULT_TIME_LIMIT,
            cancel: &session.jobs.start(Job::Verify),
            progress: &|stage| _ = progress.send(stage.text()),
        };
        Ok(verify::verify(now.machine(), &now.report().site().launch, &options)?)
    })
    .await
}

#[tauri::command]
pub async fn cancel(app: AppHandle, job: Job) -> Reply {
    reply(app, move |session, _| {
        session.jobs.cancel(job);
        Ok(())
    })
    .await
}
