//! The output files that an agent lists in its manifest. Nudge reads them unconfined, so it trusts none of it.

use std::{
    fs::{self, File},
    io::{self, Read},
    path::{Path, PathBuf},
    time::Duration,
};

use base64::{Engine, engine::general_purpose::STANDARD};
use nudge_api::{Attempt, ConfirmArtifact, Error, Link, ReserveArtifact, Result, UploadArtifact, limits};
use nudge_system::{Home, files, secret};
use serde::Deserialize;

use crate::turn::Site;

const UNUSED_LIFE: Duration = Duration::from_secs(30 * 24 * 60 * 60);

/// A folder of the job's own, outside the user's.
pub struct Outputs {
    pub folder: PathBuf,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Listed {
    path: PathBuf,
    name: Option<String>,
    content_type: Option<String>,
}

impl Outputs {
    pub fn prepare(home: &Home, job: &str) -> io::Result<Self> {
        let folder = home.agent_home("outputs").join(job);
        files::create_private_folder(&folder)?;
        files::touch(&folder);
        Ok(Self { folder: dunce::canonicalize(folder)? })
    }

    pub fn manifest(&self) -> PathBuf {
        self.folder.join("manifest.json")
    }

    /// Call it once the agent is gone. Files before a faulty one are kept.
    pub async fn upload(&self, board: &Link, attempt: &Attempt, site: &Site) -> Result<()> {
        if self.manifest().symlink_metadata().is_err() {
            return Ok(());
        }
        let places = [self.folder.clone(), dunce::canonicalize(&site.working)?];
        let text = read_inside(&self.manifest(), &places[..1], limits::MANIFEST_BYTES);
        // A faulty list must not fail the next attempt too.
        fs::remove_file(self.manifest()).or_else(|_| fs::remove_dir_all(self.manifest()))?;
        let text = text?;
        if text.len() > limits::MANIFEST_BYTES {
            return Err(Error::invalid("The manifest is larger than the limit of 64 KiB."));
        }
        let listed: Vec<Listed> = serde_json::from_slice(text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&text))
            .map_err(|error| Error::invalid(format!("The manifest is not a JSON list of files: {error}.")))?;
        if listed.len() > limits::OUTPUT_FILES {
            return Err(Error::invalid(limits::TOO_MANY_OUTPUT_FILES));
        }
        for Listed { path, name, content_type } in listed {
            let bytes = read_inside(
                &site.working.join(path.strip_prefix(&site.real).unwrap_or(&path)),
                &places,
                limits::OUTPUT_FILE_BYTES,
            )?;
            let name = name.unwrap_or_else(|| path.file_name().unwrap_or_default().to_string_lossy().into_owned());
            let content_type = content_type.unwrap_or_else(|| "application/octet-stream".into());
            let (size, fingerprint) = (bytes.len() as i64, secret::fingerprint(&bytes));
            let reservation =
                board.call(ReserveArtifact { attempt: attempt.clone(), name, content_type, size, fingerprint }).await?;
            let Some(upload_id) = reservation.upload_id else { continue };
            board
                .call(UploadArtifact {
                    attempt: attempt.clone(),
                    upload_id: upload_id.clone(),
                    data: STANDARD.encode(bytes),
                })
                .await?;
            board.call(ConfirmArtifact { attempt: attempt.clone(), upload_id }).await?;
        }
        Ok(())
    }
}

/// Removes the folders of jobs that have long had no turn.
pub fn prune(home: &Home) {
    let holders = nudge_agents::job_settings_folders(home).into_iter().chain([home.agent_home("outputs")]);
    for folder in holders.filter_map(|holder| fs::read_dir(holder).ok()).flatten().flatten() {
        if folder
            .metadata()
            .and_then(|it| it.modified())
            .is_ok_and(|used| used.elapsed().is_ok_and(|age| age > UNUSED_LIFE))
        {
            fs::remove_dir_all(folder.path()).ok();
        }
    }
}

/// Reads one byte past the limit, so that the caller can tell.
fn read_inside(path: &Path, places: &[PathBuf], limit: usize) -> Result<Vec<u8>> {
    let refuse =
        |why: &str| Error::invalid(format!("{} {why}.", nudge_api::limits::excerpt(&path.display().to_string(), 300)));
    let real = dunce::canonicalize(path).map_err(|_| refuse("does not exist"))?;
    if !places.iter().any(|place| real.starts_with(place)) {
        return Err(refuse("is outside the job's folders"));
    }
    if !real.symlink_metadata()?.is_file() {
        return Err(refuse("is not an ordinary file"));
    }
    let (file, mut bytes) = (File::open(&real)?, Vec::new());
    #[cfg(unix)]
    {
        use std::os::unix::fs::MetadataExt;
        // Another job in the same folder may have swapped a link in meanwhile.
        let (opened, named) = (file.metadata()?, real.symlink_metadata()?);
        if opened.nlink() > 1
            || (opened.dev(), opened.ino()) != (named.dev(), named.ino())
            || real.canonicalize()? != real
        {
            return Err(refuse("is a link to a file that may be outside the job's folders"));
        }
    }
    file.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
