//! Follows the core, for the tray and for notifications.

use std::{collections::BTreeMap, time::Duration};

use nudge_api::{Approval, Change, Follow, GetComputer, Job, JobState, Link, ListJobs, ListNeedsYou, Result, limits};
use tauri::AppHandle;
use tauri_plugin_notification::NotificationExt;

use crate::tray;

#[derive(Clone, Default, PartialEq)]
pub struct Overview {
    pub paused: bool,
    pub approvals: Vec<Approval>,
    /// By id: the jobs that have not ended, and those whose result nobody has dealt with.
    pub jobs: BTreeMap<String, Job>,
}

impl Overview {
    pub fn running(&self) -> impl Iterator<Item = &Job> {
        self.jobs.values().filter(|job| job.state == JobState::Running)
    }

    pub fn needing_you(&self) -> usize {
        self.jobs.values().filter(|job| job.needs_you).count() + self.approvals.len()
    }
}

pub async fn keep_current(app: AppHandle, link: Link) {
    loop {
        if let Err(error) = follow(&app, &link).await {
            tracing::warn!("the tray lost sight of the board: {error}");
            tokio::time::sleep(Duration::from_secs(5)).await;
        }
    }
}

async fn follow(app: &AppHandle, link: &Link) -> Result<()> {
    let (mut cursor, mut overview) = (None, Overview::default());
    loop {
        let found = link.call(Follow { cursor }).await?;
        cursor = Some(found.cursor);
        let before = overview.clone();
        if found.reset {
            let limit = Some(limits::LARGEST_PAGE);
            let open = link.call(ListJobs { limit, ..ListJobs::default() }).await?.jobs;
            let ended = link.call(ListNeedsYou { limit, cursor: None }).await?.jobs;
            overview.jobs = open.into_iter().chain(ended).map(|job| (job.id.clone(), job)).collect();
            overview.paused = link.call(GetComputer { check: Some(false) }).await?.computer.paused;
        }
        for change in found.changes {
            match change {
                Change::Job { job } if job.state.is_open() || job.needs_you => {
                    _ = overview.jobs.insert(job.id.clone(), job)
                }
                Change::Job { job } => _ = overview.jobs.remove(&job.id),
                Change::Computer { computer } => {
                    for new in computer.approvals.iter().filter(|approval| !overview.approvals.contains(approval)) {
                        notify(app, &format!("{} asks for permission", new.agent_name), &new.title);
                    }
                    (overview.paused, overview.approvals) = (computer.paused, computer.approvals);
                }
                Change::Notification { notification } if !notification.read => {
                    notify(app, &notification.card_title, &notification.text)
                }
                _ => {}
            }
        }
        if found.reset || overview != before {
            tray::show(app, overview.clone());
        }
    }
}

fn notify(app: &AppHandle, title: &str, text: &str) {
    // Linux's notification servers read the body as markup.
    let body =
        if cfg!(target_os = "linux") { text.replace('&', "&amp;").replace('<', "&lt;") } else { text.to_owned() };
    if let Err(error) = app.notification().builder().title(limits::excerpt(title, 80)).body(body).show() {
        tracing::warn!("a notification could not be shown: {error}");
    }
}
