//! Writing a file so that it is either whole or as it was.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;

use crate::Error;
use crate::error::AtPath;

/// Writes beside `path`, then renames. The draft's name is fixed, so the next attempt clears
/// whatever a kill has left.
pub(crate) fn replace(
    path: &Path,
    write: impl FnOnce(&mut BufWriter<File>) -> Result<(), Error>,
) -> Result<(), Error> {
    let draft = path.with_added_extension("part");
    let attempt = || {
        let mut file = BufWriter::with_capacity(1 << 16, File::create(&draft).at(path)?);
        write(&mut file)?;
        file.flush().and_then(|()| file.get_ref().sync_data()).at(path)?;
        fs::rename(&draft, path).at(path)
    };
    attempt().inspect_err(|_| drop(fs::remove_file(&draft)))
}
