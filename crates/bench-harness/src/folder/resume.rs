//! Running a sweep into a folder: see what is there, refuse what conflicts, do the rest.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::journal::{self, Appender};
use super::manifest::{Manifest, sweeps_in};
use super::slot_set::SlotSet;
use super::{CURVES, JOURNAL, LOCK, ROUTES, RUNS, Records, is_sweep};
use crate::error::AtPath;
use crate::{Control, Error, Shard, Sweep};

/// Where a sweep's records go, and which of its runs belong there.
#[derive(Clone, Debug)]
pub struct Destination {
    /// The folder, which is made if need be.
    pub folder: PathBuf,
    /// The part of the sweep to do.
    pub shard: Shard,
    /// Other folders of the same sweep, or their parents, whose runs need not be done again.
    pub done_in: Vec<PathBuf>,
}

impl Destination {
    /// The whole sweep, into one folder.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into(), shard: Shard::default(), done_in: Vec::new() }
    }
}

/// How far a sweep, or one shard of it, has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// All its runs.
    pub runs: u64,
    /// Those that had been done before, and had not failed.
    pub kept: u64,
    /// Those done this time.
    pub new: u64,
    /// Those of the new that failed.
    pub failed: u64,
}

impl Tally {
    /// The runs still to do.
    pub fn left(&self) -> u64 {
        self.runs - self.kept - self.new
    }
}

/// What a destination holds before any run.
struct Stock {
    manifest: Manifest,
    done: SlotSet,
    journal_bytes: u64,
}

impl Sweep {
    /// Counts what [`Self::run_into`] would keep and do, and writes nothing.
    ///
    /// # Errors
    /// If a folder cannot be read or conflicts with this sweep.
    pub fn survey(&self, destination: &Destination) -> Result<Tally, Error> {
        refuse_strangers(&destination.folder)?;
        Ok(self.tally(destination.shard, &self.stock(destination)?.done))
    }

    /// Does the runs that a folder lacks or has as failed, then rewrites its tables.
    ///
    /// # Errors
    /// If the folder conflicts with this sweep or is in use, in which case it is left as it was,
    /// or if it cannot be written, in which case a later call resumes.
    pub fn run_into(&self, destination: &Destination, control: &Control) -> Result<Tally, Error> {
        let Destination { folder, shard, .. } = destination;
        refuse_strangers(folder)?;
        let _lock = lock(folder)?;
        let Stock { manifest, done, journal_bytes } = self.stock(destination)?;
        let appender = Appender::open(folder, journal_bytes)?;
        manifest.write(folder)?;

        let tally = self.tally(*shard, &done);
        let (new, failed) = (AtomicU64::new(0), AtomicU64::new(0));
        control.report(tally.kept, tally.runs);
        let left = self.share(*shard).filter(|(_, slot)| !done.contains(*slot));
        self.execute(control, left, |_, run| {
            appender.append(&run)?;
            failed.fetch_add(run.error.is_some().into(), Relaxed);
            control.report(tally.kept + new.fetch_add(1, Relaxed) + 1, tally.runs);
            Ok(())
        })?;
        appender.close()?;
        Records::gather(vec![folder.clone()], folder)?.write_tables(folder)?;
        Ok(Tally { new: new.into_inner(), failed: failed.into_inner(), ..tally })
    }

    fn tally(&self, shard: Shard, done: &SlotSet) -> Tally {
        self.share(shard).fold(Tally::default(), |tally, (_, slot)| Tally {
            runs: tally.runs + 1,
            kept: tally.kept + u64::from(done.contains(slot)),
            ..tally
        })
    }

    fn stock(&self, Destination { folder, shard, done_in }: &Destination) -> Result<Stock, Error> {
        let mut stock = Stock {
            manifest: Manifest::new(self),
            done: SlotSet::new(self.plan.slots()),
            journal_bytes: 0,
        };
        if is_sweep(folder) {
            let earlier = Manifest::read(folder)?;
            stock.journal_bytes = self.note_done(folder, &earlier, &mut stock)?;
            stock.manifest.shards = earlier.shards;
        }
        stock.manifest.shards.insert(*shard);
        for parent in done_in {
            for other in sweeps_in(parent)?.iter().filter(|other| *other != folder) {
                self.note_done(other, &Manifest::read(other)?, &mut stock)?;
            }
        }
        Ok(stock)
    }

    /// Notes a folder's finished runs. Each must be one that this sweep would do just so.
    fn note_done(
        &self,
        folder: &Path,
        theirs: &Manifest,
        Stock { manifest: ours, done, .. }: &mut Stock,
    ) -> Result<u64, Error> {
        let [then, now] = [&theirs.program_version, &ours.program_version];
        let conflict = ours.design.conflict_with(&theirs.design).or_else(|| {
            (then != now).then(|| format!("it was run by tourlab {then}, and this is {now}"))
        });
        let refuse = |cause: &str| Error::refused(folder, format!("{cause}; use a new folder"));
        journal::read(folder, |run, _| {
            match (&conflict, self.plan.locate(&run.key)) {
                _ if run.error.is_some() => {}
                (Some(cause), _) => return Err(refuse(cause)),
                (None, Some(slot)) => done.insert(slot),
                (None, None) => {
                    let cause = "a config may only be widened, and this one lacks a finished run";
                    return Err(refuse(&format!("{cause}: {}", run.key)));
                }
            }
            Ok(())
        })
    }
}

/// Refuses a folder in which a sweep would overwrite files that no manifest accounts for.
fn refuse_strangers(folder: &Path) -> Result<(), Error> {
    let has_content =
        |name: &&str| fs::metadata(folder.join(name)).is_ok_and(|file| file.len() > 0);
    match [RUNS, ROUTES, CURVES, JOURNAL].into_iter().find(has_content) {
        Some(name) if !is_sweep(folder) => Err(Error::refused(
            folder,
            format!("it has a {name} but no manifest; use a new folder"),
        )),
        _ => Ok(()),
    }
}

/// The system drops this lock when the process ends, however it ends.
fn lock(folder: &Path) -> Result<File, Error> {
    fs::create_dir_all(folder).at(folder)?;
    let path = folder.join(LOCK);
    let file = File::options().create(true).truncate(false).write(true).open(&path).at(&path)?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => Err(Error::refused(
            folder,
            "another sweep is writing here; wait for it, or give each shard its own folder",
        )),
        Err(TryLockError::Error(cause)) => Err(cause).at(&path),
    }
}
