//! Standard output and standard error: colour only on a terminal, and a closed pipe ends quietly.

use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, StdoutLock, Write};

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

pub const BOLD: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const DOUBTFUL: Style = AnsiColor::Yellow.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();

/// Prints text for people, which may have styles.
pub fn print(text: &str) -> io::Result<()> {
    forgive_closed_pipe(anstream::stdout().write_all(text.as_bytes()))
}

/// Prints bytes for programs, exactly as they are.
pub fn print_data(
    write: impl FnOnce(&mut BufWriter<StdoutLock<'_>>) -> io::Result<()>,
) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    forgive_closed_pipe(write(&mut out).and_then(|()| out.flush()))
}

fn forgive_closed_pipe(result: io::Result<()>) -> io::Result<()> {
    result.or_else(|error| if error.kind() == ErrorKind::BrokenPipe { Ok(()) } else { Err(error) })
}

pub fn warn(message: impl Display) {
    tell(DOUBTFUL, "warning", message);
}

pub fn error(message: impl Display) {
    tell(BAD, "error", message);
}

fn tell(style: Style, kind: &str, message: impl Display) {
    // If standard error is closed, there is nobody left to tell.
    let _ = writeln!(anstream::stderr(), "{style}{kind}:{style:#} {message}");
}

/// Rows under a header, indented and aligned: to the left for the columns in `text`, else right.
pub fn table(header: &[&str], text: &[&str], rows: &[Vec<String>]) -> String {
    let titles: Vec<String> = header.iter().map(ToString::to_string).collect();
    let width = |column: usize| {
        let cells = rows.iter().chain([&titles]).filter_map(|row| row.get(column));
        cells.map(|cell| cell.width()).max().unwrap_or(0)
    };
    let widths: Vec<usize> = (0..header.len()).map(width).collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(header).zip(&widths).map(|((cell, title), width)| {
            let padding = " ".repeat(width - cell.width());
            if text.contains(title) {
                format!("  {cell}{padding}")
            } else {
                format!("  {padding}{cell}")
            }
        });
        cells.collect::<String>().trim_end().to_owned()
    };
    let body: String = rows.iter().map(|row| line(row) + "\n").collect();
    format!("{FAINT}{}{FAINT:#}\n{body}", line(&titles))
}

/// One line of a summary: a label, and its value in the next column.
pub fn field(label: &str, value: impl Display) -> String {
    format!("  {FAINT}{label:<9}{FAINT:#}{value}\n")
}
