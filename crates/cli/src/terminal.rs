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

/// Rows under a header, indented and aligned: to the left for the columns in `text`, and else as
/// numbers, by their decimal points.
pub fn table(header: &[&str], text: &[&str], rows: &[Vec<String>]) -> String {
    let mut lines = vec![String::new(); rows.len() + 1];
    for (column, &title) in header.iter().enumerate() {
        let cells = rows.iter().map(|row| row.get(column).map_or("", String::as_str));
        let is_text = text.contains(&title);
        let fraction =
            |cell: &str| cell.find('.').filter(|_| !is_text).map_or(0, |at| cell.len() - at);
        let longest = cells.clone().map(fraction).max().unwrap_or(0);
        let padded = cells.map(|cell| cell.to_owned() + &" ".repeat(longest - fraction(cell)));
        let cells: Vec<String> = std::iter::once(title.to_owned()).chain(padded).collect();
        let width = cells.iter().map(|cell| cell.width()).max().unwrap_or(0);
        for (line, cell) in lines.iter_mut().zip(&cells) {
            let padding = " ".repeat(width - cell.width());
            line.extend(if is_text { ["  ", cell, &padding] } else { ["  ", &padding, cell] });
        }
    }
    let body: String = lines[1..].iter().flat_map(|line| [line.trim_end(), "\n"]).collect();
    format!("{FAINT}{}{FAINT:#}\n{body}", lines[0].trim_end())
}

/// One line of a summary: a label, and its value in the next column.
pub fn field(label: &str, value: impl Display) -> String {
    format!("  {FAINT}{label:<9}{FAINT:#}{value}\n")
}
