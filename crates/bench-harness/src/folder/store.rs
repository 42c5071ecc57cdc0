//! Runs by slot, kept on disk so that any number of them take no memory.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::JOURNAL;
use super::journal::Line;
use crate::error::AtPath;
use crate::{Error, Run};

/// The bytes of an entry of the index: a line's offset and its length.
const ENTRY: u64 = 16;

pub(super) struct Store {
    /// One journal, or a copy of the lines of several, which may be more than can be open at once.
    lines: File,
    is_copy: bool,
    index: File,
    scratch: PathBuf,
}

impl Store {
    /// An empty store for the lines of these folders, with its nameless files in `scratch`.
    pub fn new(folders: &[PathBuf], scratch: &Path) -> Result<Self, Error> {
        let temporary = || tempfile::tempfile_in(scratch).at(scratch);
        let lines = match folders {
            [only] => File::open(only.join(JOURNAL)).at(&only.join(JOURNAL))?,
            _ => temporary()?,
        };
        let is_copy = folders.len() != 1;
        Ok(Self { lines, is_copy, index: temporary()?, scratch: scratch.to_owned() })
    }

    pub fn put(&mut self, slot: u64, line: &Line<'_>) -> Result<(), Error> {
        let mut put = || -> io::Result<()> {
            let mut offset = line.offset;
            if self.is_copy {
                offset = self.lines.seek(SeekFrom::End(0))?;
                self.lines.write_all(line.bytes)?;
            }
            let entry = [offset, line.bytes.len() as u64].map(u64::to_le_bytes);
            self.index.seek(SeekFrom::Start(slot * ENTRY))?;
            self.index.write_all(entry.as_flattened())
        };
        put().at(&self.scratch)
    }

    /// The run last put in a slot.
    pub fn get(&mut self, slot: u64) -> Result<Run, Error> {
        let mut get = || -> io::Result<Run> {
            let mut entry = [[0; 8]; 2];
            self.index.seek(SeekFrom::Start(slot * ENTRY))?;
            self.index.read_exact(entry.as_flattened_mut())?;
            let [offset, length] = entry.map(u64::from_le_bytes);
            let mut line = vec![0; length as usize];
            self.lines.seek(SeekFrom::Start(offset))?;
            self.lines.read_exact(&mut line)?;
            Ok(serde_json::from_slice(&line)?)
        };
        get().at(&self.scratch)
    }
}
