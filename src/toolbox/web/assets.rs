//! The page's files, embedded in the binary. Nothing else is ever served.

use std::borrow::Cow;

use fluent_syntax::parser::parse_runtime;
use include_dir::{Dir, include_dir};

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/toolbox/web/static");

/// The media type and text of the file at `path`.
pub(super) fn find(path: &str) -> Option<(&'static str, Cow<'static, str>)> {
    let name = if path == "/" { "index.html" } else { path.strip_prefix('/')? };
    let (stem, extension) = name.rsplit_once('.')?;
    let media_type = match extension {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "sgf" => "application/x-go-sgf; charset=utf-8",
        "svg" => "image/svg+xml",
        "json" => return Some(("application/json", text(name).map(Cow::from).or(messages(stem))?)),
        _ => return None,
    };
    Some((media_type, text(name)?.into()))
}

fn text(name: &str) -> Option<&'static str> {
    FILES.get_file(name)?.contents_utf8()
}

/// A Fluent file's syntax tree, so that the page needs no parser.
fn messages(stem: &str) -> Option<Cow<'static, str>> {
    let resource = parse_runtime(text(&format!("{stem}.ftl"))?).ok()?;
    serde_json::to_string(&resource).ok().map(Cow::from)
}
