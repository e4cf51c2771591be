//! Fetches an archive, checks it, and unpacks it.

use std::{
    fs::File,
    io::{self, BufReader, Seek},
    path::{Component, Path, PathBuf},
    time::{Duration, Instant},
};

use nudge_api::{Error, Result, http_client};
use sha2::{Digest, Sha256};
use tokio::io::AsyncWriteExt;

use super::Installer;

const LARGEST_DOWNLOAD: u64 = 2 << 30;
const SILENCE: Duration = Duration::from_secs(60);
const BETWEEN_REPORTS: Duration = Duration::from_millis(150);

impl Installer<'_> {
    /// What is no archive is the program itself, and is saved as `bare`.
    pub(super) async fn download(
        &self,
        what: &str,
        url: &str,
        sha256: Option<&str>,
        folder: &Path,
        bare: &Path,
    ) -> Result<()> {
        let step = format!("Downloading {what}");
        self.report(&step, 0, None);
        let mut response = get(url).await?;
        let mut file = tokio::fs::File::from_std(tempfile::tempfile_in(folder)?);
        let (total, mut done, mut hash, mut reported) = (response.content_length(), 0, Sha256::new(), None::<Instant>);
        while let Some(chunk) = response.chunk().await.map_err(unreachable)? {
            done += chunk.len() as u64;
            if done > LARGEST_DOWNLOAD {
                return Err(Error::invalid("The download is larger than the limit of 2 GiB, so it was stopped."));
            }
            hash.update(&chunk);
            file.write_all(&chunk).await?;
            if reported.is_none_or(|reported| reported.elapsed() > BETWEEN_REPORTS) {
                self.report(&step, done, total);
                reported = Some(Instant::now());
            }
        }
        file.flush().await?;
        let found: String = hash.finalize().iter().map(|byte| format!("{byte:02x}")).collect();
        if sha256.is_some_and(|expected| !expected.eq_ignore_ascii_case(&found)) {
            return Err(Error::unavailable(format!(
                "The download of {what} does not match its checksum, so it was thrown away. Try again."
            )));
        }

        self.report(&format!("Unpacking {what}"), 0, None);
        let name = url.split(['?', '#']).next().unwrap_or_default().to_lowercase();
        let (file, folder, bare) = (file.into_std().await, folder.to_owned(), bare.to_owned());
        let unpacked =
            tokio::task::spawn_blocking(move || unpack(file, &name, &folder, &bare)).await.map_err(Error::internal)?;
        unpacked.map_err(|error| {
            Error::unavailable(format!(
                "{what} could not be unpacked ({error}). Check that the disk has room, then try again."
            ))
        })
    }
}

/// Programs come over HTTPS only, except from this computer itself.
pub async fn get(url: &str) -> Result<reqwest::Response> {
    let url =
        reqwest::Url::parse(url).map_err(|error| Error::invalid(format!("{url} is not a web address: {error}.")))?;
    let client = http_client().connect_timeout(SILENCE).read_timeout(SILENCE);
    let client = match url.host_str() {
        Some("127.0.0.1" | "localhost" | "[::1]") => client.no_proxy(),
        _ => client.https_only(true),
    };
    client
        .build()
        .map_err(unreachable)?
        .get(url)
        .send()
        .await
        .and_then(reqwest::Response::error_for_status)
        .map_err(unreachable)
}

pub fn unreachable(error: reqwest::Error) -> Error {
    Error::unavailable(format!("The download failed. Check your internet connection, then try again.\n{error}"))
}

/// A relative path that cannot leave the folder.
pub fn inside(folder: &Path, path: impl AsRef<Path>) -> io::Result<PathBuf> {
    let path = path.as_ref();
    if path.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir)) {
        return Ok(folder.join(path).components().collect());
    }
    Err(io::Error::other(format!("{} would be outside the agent's folder, so nothing was installed", path.display())))
}

fn unpack(mut file: File, name: &str, folder: &Path, bare: &Path) -> io::Result<()> {
    file.rewind()?;
    let mut file = BufReader::new(file);
    let is = |endings: &[&str]| endings.iter().any(|ending| name.ends_with(ending));
    if is(&[".zip"]) {
        let mut archive = zip::ZipArchive::new(file)?;
        for index in 0..archive.len() {
            inside(folder, &*archive.by_index_raw(index)?.name()?)?;
        }
        Ok(archive.extract(folder)?)
    } else if is(&[".tar.gz", ".tgz"]) {
        untar(flate2::bufread::MultiGzDecoder::new(file), folder)
    } else if is(&[".tar.bz2", ".tbz2"]) {
        untar(bzip2::bufread::MultiBzDecoder::new(file), folder)
    } else {
        std::fs::create_dir_all(bare.parent().unwrap_or(folder))?;
        io::copy(&mut file, &mut File::create(bare)?).map(drop)
    }
}

fn untar(source: impl io::Read, folder: &Path) -> io::Result<()> {
    for entry in tar::Archive::new(source).entries()? {
        let mut entry = entry?;
        // The library would skip such an entry in silence; it does refuse to write through links.
        inside(folder, entry.path()?)?;
        entry.unpack_in(folder)?;
    }
    Ok(())
}
