//! The files of one paper's results, held until they are written or compared.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

/// The folder for all that depends on the clock, which no check compares.
const TIMINGS: &str = "timings";

/// Texts by their paths within the paper's folder.
#[derive(Default)]
pub struct Files {
    texts: BTreeMap<PathBuf, String>,
    spared: BTreeSet<PathBuf>,
}

impl Files {
    /// Adds a file that must come out the same on any machine, at any thread count.
    pub fn add(&mut self, path: &str, text: impl Into<String>) {
        let earlier = self.texts.insert(path.into(), text.into());
        assert!(earlier.is_none(), "{path} is generated twice");
    }

    /// Adds a file that depends on the clock, under `timings/`.
    pub fn add_timing(&mut self, path: &str, text: impl Into<String>) {
        self.add(&format!("{TIMINGS}/{path}"), text);
    }

    /// Leaves alone a committed file or folder that this run has no input for.
    pub fn spare(&mut self, path: &str) {
        self.spared.insert(path.into());
    }

    pub(super) fn write(&self, folder: &Path) -> Result<()> {
        for (path, text) in &self.texts {
            let path = folder.join(path);
            let written = path
                .parent()
                .map_or(Ok(()), fs::create_dir_all)
                .and_then(|()| fs::write(&path, text));
            written.with_context(|| format!("cannot write {}", path.display()))?;
        }
        Ok(())
    }

    pub(super) fn remove_strays(&self, folder: &Path) -> Result<()> {
        for path in self.strays(folder, Path::new(""))? {
            fs::remove_file(&path).with_context(|| format!("cannot remove {}", path.display()))?;
        }
        Ok(())
    }

    /// A line for each file of a folder that is missing, different or not generated.
    pub(super) fn differences(&self, folder: &Path) -> Result<Vec<String>> {
        let compare = |(path, text): (&PathBuf, &String)| {
            let file = folder.join(path);
            let fault = match fs::read_to_string(&file) {
                Err(error) => format!("cannot be read: {error}"),
                Ok(found) if path.starts_with(TIMINGS) || found == *text => return None,
                Ok(found) => {
                    let same = found.split('\n').zip(text.split('\n')).take_while(|(a, b)| a == b);
                    format!("differs at line {}", same.count() + 1)
                }
            };
            Some(format!("{} {fault}", file.display()))
        };
        let strays = self.strays(folder, Path::new(""))?.into_iter();
        let strays = strays.map(|path| format!("{} is not generated", path.display()));
        Ok(self.texts.iter().filter_map(compare).chain(strays).collect())
    }

    /// The files below `folder/within` that are neither generated nor spared, hidden ones aside.
    fn strays(&self, folder: &Path, within: &Path) -> Result<Vec<PathBuf>> {
        let mut strays = Vec::new();
        if !folder.is_dir() {
            return Ok(strays);
        }
        for entry in fs::read_dir(folder.join(within))? {
            let entry = entry?;
            let path = within.join(entry.file_name());
            if self.spared.contains(&path) || entry.file_name().to_string_lossy().starts_with('.') {
                continue;
            } else if entry.file_type()?.is_dir() {
                strays.extend(self.strays(folder, &path)?);
            } else if !self.texts.contains_key(&path) {
                strays.push(entry.path());
            }
        }
        strays.sort();
        Ok(strays)
    }

    /// What a snapshot holds: every file's name, each page whole, and the head of each CSV file.
    /// Lines marked † come from the searches, which are free to improve, and are left out.
    #[cfg(test)]
    pub(super) fn digest(&self) -> String {
        let describe = |(path, text): (&PathBuf, &String)| {
            let shown = match path.extension().and_then(|extension| extension.to_str()) {
                _ if path.starts_with(TIMINGS) => 0,
                Some("md") => usize::MAX,
                Some("csv") => 12,
                _ => 0,
            };
            let lines = text.split_inclusive('\n').filter(|line| !line.contains('†'));
            let head: String = lines.take(shown).collect();
            format!("==> {} <==\n{head}", path.display())
        };
        self.texts.iter().map(describe).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn files(table: &str, seconds: &str) -> Files {
        let mut files = Files::default();
        files.add("tables/a.csv", table);
        files.add_timing("seconds.csv", seconds);
        files
    }

    #[test]
    fn a_check_sees_every_difference_but_timings() {
        let folder = tempfile::tempdir().unwrap();
        let folder = folder.path();
        let differences = |files: &Files| files.differences(folder).unwrap().concat();
        assert!(differences(&files("", "")).contains("a.csv cannot be read"));

        files("x\n1\n", "0.5").write(folder).unwrap();
        assert_eq!(differences(&files("x\n1\n", "0.7")), "");
        assert!(differences(&files("x\n2\n", "0.5")).ends_with("a.csv differs at line 2"));

        fs::write(folder.join("tables/b.csv"), "").unwrap();
        assert!(differences(&files("x\n1\n", "0.5")).ends_with("b.csv is not generated"));
    }

    #[test]
    fn strays_go_and_spared_files_stay() {
        let folder = tempfile::tempdir().unwrap();
        let folder = folder.path();
        let mut files = files("x\n", "0.5");
        files.spare("authors.md");
        files.write(folder).unwrap();
        for name in ["authors.md", "stray.md"] {
            fs::write(folder.join(name), "").unwrap();
        }
        files.remove_strays(folder).unwrap();
        let exists =
            ["authors.md", "stray.md", "tables/a.csv"].map(|name| folder.join(name).exists());
        assert_eq!(exists, [true, false, true]);
    }
}
