//! The manual's commands, run as written.
//!
//! In a `console` block, a line that begins with `$ ` is a command and the lines below it are what
//! it prints, where `...` stands for any text and the width of spaces is free. A command that
//! shows no output must succeed. `$ cat FILE` makes the file from the text shown, if it is missing.
//! In an `sh` block nothing is run, but every `tourlab` flag must exist.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::support::{Folder, Run, TOURLAB};

/// What may be run. Anything else, such as `cargo`, is passed over.
const PROGRAMS: [&str; 8] = ["tourlab", "cat", "echo", "grep", "head", "ls", "printf", "tail"];

fn workspace() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// Each page's path and text.
fn pages() -> Vec<(PathBuf, String)> {
    let docs = workspace().join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let paths = docs.chain([workspace().join("README.md")]);
    let pages = paths.filter(|path| path.extension() == Some("md".as_ref()));
    pages.filter_map(|path| Some((path.clone(), fs::read_to_string(path).ok()?))).collect()
}

fn blocks<'a>(page: &'a str, language: &'a str) -> impl Iterator<Item = &'a str> {
    let fenced = page.split("\n```").skip(1).step_by(2);
    fenced
        .filter_map(move |block| block.strip_prefix(language).filter(|rest| rest.starts_with('\n')))
}

fn copy_tree(from: &Path, to: &Path) {
    fs::create_dir(to).unwrap();
    for entry in from.read_dir().unwrap().map(Result::unwrap) {
        let copy = to.join(entry.file_name());
        if entry.path().is_dir() {
            copy_tree(&entry.path(), &copy);
        } else {
            fs::copy(entry.path(), copy).unwrap();
        }
    }
}

fn is_shown_by(printed: &str, shown: &str) -> bool {
    let squeezed = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ");
    let tidy = |text: &str| text.trim_end().lines().map(squeezed).collect::<Vec<_>>().join("\n");
    let (printed, shown) = (tidy(printed), tidy(shown));
    let mut pieces = Vec::from_iter(shown.split("...")).into_iter();
    let Some(rest) = pieces.next().and_then(|first| printed.strip_prefix(first)) else {
        return false;
    };
    let Some(last) = pieces.next_back() else { return rest.is_empty() };
    let rest = pieces.try_fold(rest, |rest, piece| Some(rest.split_once(piece)?.1));
    rest.is_some_and(|rest| rest.ends_with(last))
}

fn in_shell(folder: &Folder, command: &str) -> Run {
    let programs = Path::new(TOURLAB).parent().unwrap().display();
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("exec 2>&1\n{command}")]).current_dir(folder.root());
    shell.env("PATH", format!("{programs}:{}", std::env::var("PATH").unwrap()));
    shell.env("NO_COLOR", "1").output().unwrap().into()
}

#[test]
fn every_console_block_prints_what_it_shows() {
    let (mut commands, mut failures) = (0, String::new());
    for (path, page) in pages() {
        let folder = Folder::new();
        fs::remove_file(folder.path("stops.csv")).unwrap();
        for tree in ["instances", "configs"] {
            copy_tree(&workspace().join(tree), &folder.path(tree));
        }
        let page = page.replace("\\\n", "");
        for step in blocks(&page, "console").flat_map(|block| block.split("\n$ ").skip(1)) {
            let (command, shown) = step.split_once('\n').unwrap_or((step, ""));
            if let Some(file) =
                command.strip_prefix("cat ").filter(|file| !file.contains([' ', '*']))
                && !folder.path(file).exists()
            {
                folder.write(file, format!("{}\n", shown.trim_end()));
            } else if PROGRAMS.iter().any(|&program| command.split(' ').next() == Some(program)) {
                let Run { status, stdout, .. } = in_shell(&folder, command);
                commands += 1;
                if !if shown.trim().is_empty() { status == 0 } else { is_shown_by(&stdout, shown) }
                {
                    failures += &format!("\n{}\n$ {command}\n{stdout}", path.display());
                }
            }
        }
    }
    assert!(failures.is_empty(), "these print something other than the manual shows:\n{failures}");
    assert!(commands >= 10);
}

#[test]
fn every_flag_in_a_shell_block_exists() {
    let folder = Folder::new();
    for (path, page) in pages() {
        let page = page.replace("\\\n", "");
        for line in blocks(&page, "sh").flat_map(str::lines) {
            let Some(words) = line.strip_prefix("tourlab ") else { continue };
            let words: Vec<&str> =
                words.split(['#', '|']).next().unwrap().split_whitespace().collect();
            let help = folder.run(&format!("{} --help", words[0]));
            let is_known = |word: &&str| {
                let flag = word.split('=').next().unwrap();
                !flag.starts_with("--") || help.stdout.split_whitespace().any(|known| known == flag)
            };
            assert!(
                help.status == 0 && words[1..].iter().all(is_known),
                "{}: {line}",
                path.display()
            );
        }
    }
}

#[test]
fn dots_stand_for_any_text_and_nothing_else_does() {
    assert!(is_shown_by("a 12 s\nb\nc\n", "a ... s\n..."));
    assert!(
        !is_shown_by("a\nb", "a") && !is_shown_by("a\nb", "b...") && !is_shown_by("ab", "a...a")
    );
}
