//! Games that start from a set-up position: any stones (`AB`, `AW`), and either side to move (`PL`).

use anyhow::{Context, Result, ensure};

use super::game::{MOVE, PLAYER, SET_UP};
use super::{Node, Tree, is_sgf, point_value, read_trees};
use crate::game::{Color, Position, Rule, Size, Stone};
use crate::record::game::{Game, rule_named};
use crate::record::text;

/// Reads a file of one game whose root sets a position up; any other file gives `None`.
/// The game holds the moves from there on. `rule` and `size` are for a file that states none.
pub(crate) fn read_puzzle(
    bytes: &[u8],
    rule: Rule,
    size: Size,
) -> Result<Option<(Position, Game)>> {
    if !is_sgf(&text::decode(bytes)?) {
        return Ok(None);
    }
    let sets_up =
        |tree: &Tree| ["AB", "AW", "PL"].iter().any(|&name| tree[Tree::ROOT].get(name).is_some());
    match read_trees(bytes).as_deref() {
        Ok([tree]) if sets_up(tree) => read(tree, rule, size).map(Some),
        _ => Ok(None),
    }
}

fn read(tree: &Tree, rule: Rule, size: Size) -> Result<(Position, Game)> {
    let root = &tree[Tree::ROOT];
    let text = |name| root.get(name).unwrap_or_default().trim().to_owned();
    let mut position = read_start(tree, rule_named(&text("RU")).unwrap_or(rule), size)
        .with_context(|| format!("line {}", root.line))?;
    let size = position.size();
    let mut comments = Vec::new();
    for node in tree.main_line() {
        let mut play = || {
            let mover = position.to_move();
            let edits = ["AB", "AW", "AE"].iter().any(|&name| node.get(name).is_some());
            ensure!(std::ptr::eq(node, root) || !edits, "stones are set up after the start");
            ensure!(node.get(MOVE[!mover]).is_none(), "it is {mover}'s turn");
            for point in node.points(MOVE[mover], size)? {
                position.play(point)?;
                comments.push(node.get("C").unwrap_or_default().to_owned());
            }
            Ok(())
        };
        play().with_context(|| format!("line {}: move {}", node.line, comments.len() + 1))?;
    }
    let game =
        Game { players: PLAYER.map(text), comment: text("C"), comments, ..Game::of(&position) };
    Ok((position, game))
}

/// The turn is `PL`'s, else that of the first move, else white's only if black has more stones.
fn read_start(tree: &Tree, rule: Rule, size: Size) -> Result<Position> {
    let (root, size) = (&tree[Tree::ROOT], tree.size()?.unwrap_or(size));
    let points = [root.points(SET_UP[0], size)?, root.points(SET_UP[1], size)?];
    let mover =
        |node: &Node| Color::BOTH.into_iter().find(|&color| node.get(MOVE[color]).is_some());
    let turn = (root.turn().or_else(|| tree.main_line().find_map(mover)))
        .unwrap_or(if points[0].len() > points[1].len() { Color::White } else { Color::Black });
    let stones =
        Color::BOTH.map(|color| points[color].iter().map(move |&point| (point, Stone::Of(color))));
    Ok(Position::set_up(rule, size, stones.into_iter().flatten(), turn)?)
}

impl Tree {
    /// A tree in which the moves of `game` follow the stones of `start`.
    pub(crate) fn of_puzzle(start: &Position, game: &Game) -> Tree {
        let mut tree = Tree::begun_by(start.to_move(), game);
        for color in Color::BOTH {
            for (point, _) in start.stones().filter(|&(_, stone)| stone == Stone::Of(color)) {
                tree[Tree::ROOT].add(SET_UP[color], point_value(point));
            }
        }
        tree[Tree::ROOT].add("PL", MOVE[start.to_move()]);
        tree
    }
}
