//! The report's page: as one file, and as the parts that a server gives to a watcher.

use anyhow::Result;
use include_dir::{Dir, include_dir};
use serde::Serialize;

use super::ResultFolders;
use super::league::{League, View};

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/toolbox/arena/report/page");

/// They run as one script, since a file cannot import modules. Each may use those before it.
const SCRIPTS: [&str; 6] =
    ["dom.js", "chart.js", "board.js", "standings.js", "games.js", "main.js"];
/// Where `index.html` takes its style and scripts.
const SLOT: &str = "<!-- parts -->";

fn file(name: &str) -> &'static str {
    FILES.get_file(name).and_then(|file| file.contents_utf8()).expect("a file of the page")
}

fn script() -> String {
    SCRIPTS.map(file).concat()
}

/// The media type and text of a part of the live page.
pub(crate) fn asset(path: &str) -> Option<(&'static str, String)> {
    let parts = r#"<link rel="stylesheet" href="report.css"><script type="module" src="report.js"></script>"#;
    Some(match path {
        "/" => ("text/html; charset=utf-8", file("index.html").replace(SLOT, parts)),
        "/report.css" => ("text/css; charset=utf-8", file("report.css").to_owned()),
        "/report.js" => ("text/javascript; charset=utf-8", script()),
        "/icon.svg" => ("image/svg+xml", file("icon.svg").to_owned()),
        _ => return None,
    })
}

pub(crate) struct Page {
    folders: ResultFolders,
    leagues: Vec<League>,
    /// Changes whenever the games are read anew, so that a watcher drops those that it has.
    reading: u32,
}

#[derive(Serialize)]
struct Data<'a> {
    title: Option<String>,
    reading: u32,
    /// The server is about to stop, and has no further news.
    is_last: bool,
    leagues: Vec<View<'a>>,
}

impl Page {
    /// What each such file starts with.
    pub(crate) const START: &str = "<!doctype html>\n<html lang=\"en\" data-report=\"shisan\">";

    pub(crate) fn read(folders: ResultFolders) -> Result<Page> {
        let mut page = Page { folders, leagues: Vec::new(), reading: 0 };
        page.read_anew()?;
        Ok(page)
    }

    fn read_anew(&mut self) -> Result<()> {
        let mut leagues: Vec<_> = self.folders.parts()?.into_iter().map(League::new).collect();
        leagues.iter_mut().try_for_each(League::read_on)?;
        (self.leagues, self.reading) = (leagues, fastrand::u32(1..));
        Ok(())
    }

    /// The present state as JSON, less the games of each league that a watcher `has` from a `reading`.
    pub(crate) fn news(&mut self, reading: u32, has: &[usize], is_last: bool) -> Result<String> {
        let is_same =
            self.folders.names()?.iter().eq(self.leagues.iter().map(|league| &league.name));
        if !is_same || self.leagues.iter_mut().try_for_each(League::read_on).is_err() {
            self.leagues.clear();
            self.read_anew()?;
        }
        self.json(if reading == self.reading { has } else { &[] }, true, is_last)
    }

    fn json(&self, has: &[usize], is_live: bool, is_last: bool) -> Result<String> {
        let counts = has.iter().copied().chain(std::iter::repeat(0));
        let views = self.leagues.iter().zip(counts).map(|(league, has)| league.view(has, is_live));
        let (title, reading) = (self.folders.title()?, if is_live { self.reading } else { 0 });
        Ok(serde_json::to_string(&Data { title, reading, is_last, leagues: views.collect() })?)
    }

    /// The whole page, which needs no other file.
    pub(crate) fn html(&self) -> Result<String> {
        // With no `<` in the data, no name can end its element.
        let data = self.json(&[], false, true)?.replace('<', "\\u003c");
        let parts = format!(
            "<style>\n{}</style>\n<script type=\"module\">\n{}</script>\n\
            <script id=\"data\" type=\"application/json\">{data}</script>",
            file("report.css"),
            script()
        );
        Ok(file("index.html").replace("icon.svg", "data:,").replace(SLOT, &parts))
    }
}
