//! The journal: one line of JSON for each run, in the order in which they ended.

use std::fs::{File, OpenOptions};
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use super::JOURNAL;
use crate::error::AtPath;
use crate::{Error, Run};

/// A line as it stands in a journal.
pub(super) struct Line<'a> {
    pub offset: u64,
    pub bytes: &'a [u8],
}

/// Visits each run of a folder's journal, which may be growing meanwhile. Returns the bytes up to
/// the last line's end; any beyond are a write that was cut short.
pub(super) fn read(
    folder: &Path,
    mut visit: impl FnMut(Run, Line<'_>) -> Result<(), Error>,
) -> Result<u64, Error> {
    let path = folder.join(JOURNAL);
    let mut reader = BufReader::with_capacity(1 << 16, File::open(&path).at(&path)?);
    let (mut offset, mut bytes) = (0, Vec::new());
    loop {
        bytes.clear();
        reader.read_until(b'\n', &mut bytes).at(&path)?;
        if bytes.last() != Some(&b'\n') {
            return Ok(offset);
        }
        // A power cut may garble a line. Its run is then missing, and is done again.
        if let Ok(run) = serde_json::from_slice(&bytes) {
            visit(run, Line { offset, bytes: &bytes })?;
        }
        offset += bytes.len() as u64;
    }
}

/// Appends runs from any thread, each in one write, so that a kill loses none that has ended.
pub(super) struct Appender {
    path: PathBuf,
    /// `None` once a write has failed, since a later line would be joined to its remains.
    file: Mutex<Option<File>>,
}

impl Appender {
    /// Opens or creates a journal, and cuts it to its whole lines.
    pub fn open(folder: &Path, whole_bytes: u64) -> Result<Self, Error> {
        let path = folder.join(JOURNAL);
        let cut = OpenOptions::new().create(true).truncate(false).write(true).open(&path);
        cut.and_then(|file| file.set_len(whole_bytes)).at(&path)?;
        let file = OpenOptions::new().append(true).open(&path).at(&path)?;
        Ok(Self { path, file: Mutex::new(Some(file)) })
    }

    /// Only the first write to fail is an error; later runs are dropped, to be done again.
    pub fn append(&self, run: &Run) -> Result<(), Error> {
        let mut line = serde_json::to_vec(run).at(&self.path)?;
        line.push(b'\n');
        let mut slot = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(mut file) = slot.take() {
            file.write_all(&line).at(&self.path)?;
            *slot = Some(file);
        }
        Ok(())
    }

    /// Waits for the disk, which is when a network file system owns up to being full.
    pub fn close(self) -> Result<(), Error> {
        let file = self.file.into_inner().unwrap_or_else(PoisonError::into_inner);
        file.map_or(Ok(()), |file| file.sync_data().at(&self.path))
    }
}
