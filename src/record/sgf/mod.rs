//! Smart Game Format (<https://www.red-bean.com/sgf/>): trees, and the games on their main lines.

mod game;
mod parse;
mod puzzle;
mod tree;

use anyhow::Result;
use encoding_rs::{BIG5, Encoding, GB18030, SHIFT_JIS, UTF_8};

use super::text;
pub(super) use game::read;
pub(crate) use game::{MOVE, SET_UP};
use parse::Parser;
pub(crate) use puzzle::read_puzzle;
pub(crate) use tree::{Node, NodeId, Tree, point_value};

/// Reads every tree of a file, whatever its encoding. An error names the line.
pub(crate) fn read_trees(bytes: &[u8]) -> Result<Vec<Tree>> {
    Parser::new(&redecode(bytes, text::decode(bytes)?)).collect()
}

pub(super) fn is_sgf(text: &str) -> bool {
    let text = text.trim_start();
    text.starts_with('(') || (!text.starts_with('#') && parse::find_tree(text).is_some())
}

/// Improves on the `guessed` text of a file in a legacy encoding.
///
/// The second byte of a Chinese or Japanese character may be `]` or `\`, so the wrong encoding
/// breaks the syntax or swallows properties. `CA` is often wrong too, so it only settles ties.
pub(super) fn redecode(bytes: &[u8], guessed: String) -> String {
    if text::unicode_encoding(bytes).is_some() {
        return guessed;
    }
    let declared = (guessed.split_once("CA[").and_then(|(_, rest)| rest.split_once(']')))
        .and_then(|(label, _)| Encoding::for_label(label.as_bytes()))
        .filter(|&encoding| encoding != UTF_8 && encoding.is_ascii_compatible());
    let decode = |encoding| text::decode_as(bytes, encoding);
    let properties = |text: &String| {
        Parser::new(text).map(|tree| Some(tree.ok()?.property_count())).sum::<Option<usize>>()
    };
    (declared.into_iter().map(decode))
        .chain([guessed])
        .chain([UTF_8, GB18030, SHIFT_JIS, BIG5].into_iter().map(decode))
        .min_by_key(|text| std::cmp::Reverse(properties(text)))
        .unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn variations_and_escapes_read_back() {
        let text =
            "(;SZ[9]XY[a][b\\]\\\\];B[aa]\n(;W[bb]C[two\nlines]\n(;B[cc])\n(;B[dd]))\n(;W[ee]))\n";
        let trees = read_trees(text.replace("two", "t\\\nwo").as_bytes()).unwrap();
        let [tree] = &trees[..] else { panic!("{trees:?}") };
        assert_eq!(tree[Tree::ROOT].values("XY").collect::<Vec<_>>(), ["a", "b]\\"]);
        assert_eq!(tree.main_line().last().unwrap().get("B"), Some("cc"));
        assert_eq!(tree.to_string(), text);
    }
}
