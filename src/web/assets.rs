//! The page's files, embedded in the binary. Nothing else is ever served.

macro_rules! embed {
    ($($name:literal,)*) => { &[$(($name, include_str!(concat!("static/", $name)))),*] };
}

const FILES: &[(&str, &str)] = embed![
    "actions.js",
    "address.js",
    "analysis.js",
    "api.js",
    "board.css",
    "board.js",
    "choices.js",
    "controls.css",
    "cursor.js",
    "dom.js",
    "files.js",
    "flow.js",
    "game-card.js",
    "game.js",
    "graph.js",
    "icon.svg",
    "index.html",
    "keeper.js",
    "main.js",
    "messages.js",
    "moves.js",
    "new-game.js",
    "page.css",
    "points.js",
    "proof.js",
    "review.js",
    "set-up.js",
    "settings.js",
    "sound.js",
    "state.js",
    "storage.js",
    "thinker.js",
];

/// The media type and text of the file at `path`.
pub(super) fn find(path: &str) -> Option<(&'static str, &'static str)> {
    let wanted = if path == "/" { "index.html" } else { path.strip_prefix('/')? };
    let (name, text) = FILES.iter().find(|(name, _)| *name == wanted)?;
    let media_type = match name.rsplit('.').next()? {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => return None,
    };
    Some((media_type, text))
}
