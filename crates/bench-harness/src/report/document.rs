//! A report's content, and its forms: Markdown, one HTML page, LaTeX, and files of CSV and SVG.

use std::fs;
use std::path::{Path, PathBuf};

use crate::error::AtPath;
use crate::table::{escape_html, escape_latex, escape_markdown};
use crate::{Error, Table};

/// The most rows of a table on a page. Its CSV file has them all.
const PAGE_ROWS: usize = 40;

const STYLE: &str = include_str!("page.css");

/// The start of a document in which a table shrinks if it is too wide.
const PREAMBLE: &str = r"\documentclass{article}
\usepackage[margin=2cm]{geometry}
\usepackage{graphicx}
\newcommand{\fitted}[1]{\begin{center}\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{\input{#1}}\end{center}}
\setlength{\parindent}{0pt}
\setlength{\parskip}{1ex}
\begin{document}
";

pub(super) struct Document {
    title: String,
    blocks: Vec<Block>,
    /// Texts by their paths within the report's folder.
    files: Vec<(String, String)>,
}

/// All text is plain, and is escaped for each form.
enum Block {
    Heading { level: usize, text: String },
    Text(String),
    Listing(String),
    Table { name: String, caption: String, table: Table },
    Figure { name: String, caption: String, svg: String },
}

impl Document {
    pub fn new(title: &str) -> Self {
        let blocks = vec![Block::Heading { level: 1, text: title.to_owned() }];
        Self { title: title.to_owned(), blocks, files: Vec::new() }
    }

    pub fn heading(&mut self, text: &str) {
        self.blocks.push(Block::Heading { level: 2, text: text.to_owned() });
    }

    pub fn subheading(&mut self, text: &str) {
        self.blocks.push(Block::Heading { level: 3, text: text.to_owned() });
    }

    pub fn text(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Text(text.into()));
    }

    pub fn listing(&mut self, text: &str) {
        self.blocks.push(Block::Listing(text.to_owned()));
    }

    /// Adds a table for the page and for LaTeX, and its counterpart for CSV.
    pub fn table(&mut self, name: String, caption: &str, page: Table, data: Table) {
        let mut caption = caption.to_owned();
        if page.len() > PAGE_ROWS {
            let rows = page.len();
            caption += &format!(" The first {PAGE_ROWS} of {rows} rows; see tables/{name}.csv.");
        }
        let table = page.head(PAGE_ROWS);
        self.files.push((format!("tables/{name}.tex"), table.latex()));
        self.data(name.clone(), data);
        self.blocks.push(Block::Table { name, caption, table });
    }

    /// Adds a table that is written as CSV alone.
    pub fn data(&mut self, name: String, data: Table) {
        self.files.push((format!("tables/{name}.csv"), data.csv()));
    }

    pub fn figure(&mut self, name: String, caption: &str, svg: String) {
        self.files.push((format!("figures/{name}.svg"), svg.clone()));
        self.blocks.push(Block::Figure { name, caption: caption.to_owned(), svg });
    }

    /// Writes every form, and returns the HTML page's path.
    pub fn write(&self, folder: &Path) -> Result<PathBuf, Error> {
        for within in ["tables", "figures"].map(|name| folder.join(name)) {
            fs::create_dir_all(&within).at(&within)?;
        }
        let write = |name: &str, text: &str| {
            let path = folder.join(name);
            fs::write(&path, text).at(&path).map(|()| path)
        };
        for (name, text) in &self.files {
            write(name, text)?;
        }
        write("report.md", &self.joined(Block::markdown))?;
        write(
            "report.tex",
            &format!("{PREAMBLE}{}\\end{{document}}\n", self.joined(Block::latex)),
        )?;
        write("report.html", &self.html())
    }

    fn joined(&self, form: fn(&Block) -> String) -> String {
        let parts = self.blocks.iter().map(form).filter(|part| !part.is_empty());
        parts.collect::<Vec<_>>().join("\n")
    }

    fn html(&self) -> String {
        let (title, body) = (escape_html(&self.title), self.joined(Block::html));
        format!(
            r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>{title}</title>
<style>
{STYLE}</style>
</head>
<body>
{body}</body>
</html>
"#
        )
    }
}

impl Block {
    fn markdown(&self) -> String {
        let plain = escape_markdown;
        match self {
            Self::Heading { level, text } => format!("{} {}\n", "#".repeat(*level), plain(text)),
            Self::Text(text) => plain(text) + "\n",
            Self::Listing(text) => text
                .lines()
                .map(|line| format!("    {line}").trim_end().to_owned() + "\n")
                .collect(),
            Self::Table { caption, table, .. } => {
                format!("{}\n\n{}", plain(caption), table.markdown())
            }
            Self::Figure { name, caption, .. } => {
                format!("{}\n\n![{name}](figures/{name}.svg)\n", plain(caption))
            }
        }
    }

    fn html(&self) -> String {
        let plain = escape_html;
        let captioned = |caption: &str, content: &str| {
            let caption = plain(caption);
            format!(
                "<figure>\n<figcaption>{caption}</figcaption>\n<div>{content}</div>\n</figure>\n"
            )
        };
        match self {
            Self::Heading { level, text } => format!("<h{level}>{}</h{level}>\n", plain(text)),
            Self::Text(text) => format!("<p>{}</p>\n", plain(text)),
            Self::Listing(text) => {
                format!("<pre>{}</pre>\n", text.lines().map(plain).collect::<Vec<_>>().join("\n"))
            }
            Self::Table { caption, table, .. } => captioned(caption, &table.html()),
            Self::Figure { caption, svg, .. } => captioned(caption, svg),
        }
    }

    /// The tables under their main headings. LaTeX cannot include SVG.
    fn latex(&self) -> String {
        let plain = escape_latex;
        match self {
            Self::Heading { level: 1, text } => format!("\\section*{{{}}}\n", plain(text)),
            Self::Heading { level: 2, text } => format!("\\subsection*{{{}}}\n", plain(text)),
            Self::Text(text) => plain(text) + "\n",
            Self::Table { name, caption, .. } => {
                format!("{}\n\\nopagebreak\\fitted{{tables/{name}.tex}}\n", plain(caption))
            }
            Self::Heading { .. } | Self::Listing(_) | Self::Figure { .. } => String::new(),
        }
    }
}
