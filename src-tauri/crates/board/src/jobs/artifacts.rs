//! Output files: reserved, uploaded, then confirmed, each step under the attempt's lease.

use std::{fs, io::Read, path::Path, time::Duration};

use base64::{Engine, engine::general_purpose::STANDARD};
use nudge_api::{
    Artifact, Attempt, ConfirmArtifact, Done, Error, FileContent, GetArtifact, Job, Reservation, ReserveArtifact,
    Result, Time, UploadArtifact, limits,
};
use nudge_store::{Sql, with};
use nudge_system::{files, secret};

use super::{leases::enter_attempt, transitions};
use crate::work::Work;

const RESERVATION: Duration = Duration::from_secs(15 * 60);

pub fn get_artifact(work: &mut Work, GetArtifact { artifact_id, preview }: GetArtifact) -> Result<FileContent> {
    let gone = || Error::not_found("That output file is not here. Have the agent make it again.");
    let query = "SELECT job_id FROM artifacts WHERE id = ?1 AND expires_at IS NULL";
    let job_id: String = work.sql.find(query, with![&artifact_id])?.ok_or_else(gone)?;
    work.enter_job(&job_id).map_err(|_| gone())?;
    let (file, mut bytes) = (fs::File::open(work.files.join(artifact_id)).map_err(|_| gone())?, Vec::new());
    (&file)
        .take(if preview == Some(true) { limits::PREVIEW_BYTES as u64 } else { u64::MAX })
        .read_to_end(&mut bytes)?;
    Ok(FileContent { truncated: file.metadata()?.len() > bytes.len() as u64, data: STANDARD.encode(bytes) })
}

pub fn reserve_artifact(work: &mut Work, input: ReserveArtifact) -> Result<Reservation> {
    let ReserveArtifact { attempt, name, content_type, size, fingerprint } = input;
    let job = enter_attempt(work, &attempt)?;
    limits::output_file(&name, &content_type, size.try_into().unwrap_or(u64::MAX))?;
    let abandon = "UPDATE artifacts SET expires_at = 0 WHERE job_id = ?1 AND attempt <> ?2 AND expires_at IS NOT NULL";
    work.sql.execute(abandon, with![&job.id, job.attempt])?;
    remove_expired_artifacts(work.sql, work.files)?;
    let same = "SELECT 1 FROM artifacts WHERE job_id = ?1 AND name = ?2 AND fingerprint = ?3 AND expires_at IS NULL";
    if work.sql.find::<i64>(same, with![&job.id, &name, &fingerprint])?.is_some() {
        return Ok(Reservation { upload_id: None });
    }
    if work.sql.value::<i64>("SELECT COUNT(*) FROM artifacts WHERE job_id = ?1", with![&job.id])?
        >= limits::OUTPUT_FILES as i64
    {
        return Err(Error::invalid(limits::TOO_MANY_OUTPUT_FILES));
    }
    let id = secret::new_id("file");
    work.sql.execute(
        "INSERT INTO artifacts VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)",
        with![&id, &job.id, job.attempt, name, content_type, size, fingerprint, work.now.after(RESERVATION)],
    )?;
    Ok(Reservation { upload_id: Some(id) })
}

pub fn upload_artifact(work: &mut Work, UploadArtifact { attempt, upload_id, data }: UploadArtifact) -> Result<Done> {
    let (_, size, _) = enter_reservation(work, &attempt, &upload_id)?;
    let bytes = STANDARD.decode(data).ok().filter(|bytes| bytes.len() as i64 == size).ok_or_else(mismatch)?;
    files::create_private_folder(work.files)?;
    files::replace(&work.files.join(upload_id), &bytes)?;
    Ok(Done {})
}

pub fn confirm_artifact(work: &mut Work, ConfirmArtifact { attempt, upload_id }: ConfirmArtifact) -> Result<Done> {
    let (job, _, fingerprint) = enter_reservation(work, &attempt, &upload_id)?;
    fs::read(work.files.join(&upload_id))
        .ok()
        .filter(|bytes| secret::fingerprint(bytes) == fingerprint)
        .ok_or_else(mismatch)?;
    work.sql.execute("UPDATE artifacts SET expires_at = NULL WHERE id = ?1", with![&upload_id])?;
    transitions::record_change(work, &job).map(|()| Done {})
}

pub fn remove_expired_artifacts(sql: &mut Sql, folder: &Path) -> Result<()> {
    for id in sql.column::<String>("DELETE FROM artifacts WHERE expires_at < ?1 RETURNING id", with![Time::now()])? {
        // Nothing may have been uploaded.
        fs::remove_file(folder.join(id)).ok();
    }
    Ok(())
}

pub(super) fn of_job(sql: &mut Sql, job_id: &str) -> Result<Vec<Artifact>> {
    let query =
        "SELECT id, name, content_type, size FROM artifacts WHERE job_id = ?1 AND expires_at IS NULL ORDER BY id";
    sql.all(query, with![job_id], |row| {
        Ok(Artifact { id: row.take()?, name: row.take()?, content_type: row.take()?, size: row.take()? })
    })
}

/// Also gives the size and the fingerprint that were reserved.
fn enter_reservation(work: &mut Work, attempt: &Attempt, id: &str) -> Result<(Job, i64, String)> {
    let job = enter_attempt(work, attempt)?;
    let query =
        "SELECT size, fingerprint FROM artifacts WHERE id = ?1 AND job_id = ?2 AND attempt = ?3 AND expires_at > ?4";
    let found =
        work.sql.first(query, with![id, &job.id, job.attempt, work.now], |row| Ok((row.take()?, row.take()?)))?;
    let (size, fingerprint) =
        found.ok_or_else(|| Error::conflict("That upload is not reserved, or has expired. Reserve it again."))?;
    Ok((job, size, fingerprint))
}

fn mismatch() -> Error {
    Error::invalid("The upload is not the file that was reserved. Upload it again.")
}
