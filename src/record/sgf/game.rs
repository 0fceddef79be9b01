//! Between a tree's main line and a game.

use anyhow::{Context, Result, ensure};

use super::{Node, Parser, Tree, point_value};
use crate::game::{Color, Point, Size};
use crate::record::collect_games;
use crate::record::game::{Game, GameResult, Replay, rule_named};

pub(crate) const MOVE: [&str; 2] = ["B", "W"];
pub(crate) const SET_UP: [&str; 2] = ["AB", "AW"];
pub(super) const PLAYER: [&str; 2] = ["PB", "PW"];

pub(in crate::record) fn read(text: &str, size: Size) -> Result<Vec<Game>> {
    collect_games((Parser::new(text).zip(1..)).map(|(tree, number)| {
        tree.and_then(|tree| read_game(&tree, size)).with_context(|| format!("game {number}"))
    }))
}

fn read_game(tree: &Tree, default_size: Size) -> Result<Game> {
    let root = &tree[Tree::ROOT];
    let size = tree.size().with_context(|| format!("line {}", root.line))?;
    let mut replay = Replay::new(size.unwrap_or(default_size));
    let (mut times, mut comments) = (Vec::new(), Vec::new());
    for node in tree.main_line() {
        let before = replay.position().moves().len();
        read_node(node, &mut replay).with_context(|| format!("line {}", node.line))?;
        let count = replay.position().moves().len();
        let Some(comment) = node.get("C").filter(|_| count > before && !std::ptr::eq(node, root))
        else {
            continue;
        };
        // c-gomoku-cli keeps a move's time in its comment, and so do we.
        if let Some(time) = comment.strip_suffix("ms").and_then(|time| time.parse().ok()) {
            times.resize(count - 1, 0);
            times.push(time);
        } else {
            comments.resize(count - 1, String::new());
            comments.push(comment.to_owned());
        }
    }
    let text = |name| root.get(name).unwrap_or_default().trim().to_owned();
    let game = replay.finish(rule_named(&text("RU")));
    Ok(Game {
        times,
        comments,
        players: PLAYER.map(text),
        result: read_result(&text("RE")).or(game.result),
        comment: text("C"),
        ..game
    })
}

fn read_node(node: &Node, replay: &mut Replay) -> Result<()> {
    let size = replay.position().size();
    ensure!(node.points("AE", size)?.is_empty(), "AE removes stones, which no move can");
    // Stones that are set up become moves, by turns.
    for names in [SET_UP, MOVE] {
        if let Some(turn) = node.turn().filter(|_| names == MOVE) {
            let mover = replay.position().to_move();
            ensure!(
                turn == mover,
                "PL gives {turn} the turn, but after these stones it is {mover}'s"
            );
        }
        let number = replay.position().moves().len() + 1;
        let points = |name| node.points(name, size).with_context(|| format!("move {number}"));
        let mut stones: [std::vec::IntoIter<Point>; 2] =
            [points(names[0])?.into_iter(), points(names[1])?.into_iter()];
        while stones.iter().any(|stones| stones.len() > 0) {
            let mover = replay.position().to_move();
            let point = stones[mover].next().with_context(|| {
                let (number, other) = (replay.position().moves().len() + 1, !mover);
                format!(
                    "move {number} is illegal: {} is {other}'s, in {mover}'s turn",
                    names[other]
                )
            })?;
            replay.play(Some(point), names[mover])?;
        }
    }
    Ok(())
}

fn read_result(value: &str) -> Option<GameResult> {
    match value.to_ascii_uppercase().as_bytes() {
        [b'B', b'+', ..] => Some(GameResult::Win(Color::Black)),
        [b'W', b'+', ..] => Some(GameResult::Win(Color::White)),
        b"0" | b"DRAW" => Some(GameResult::Draw),
        _ => None,
    }
}

impl Node {
    /// The side to move, if `PL` names it.
    pub(super) fn turn(&self) -> Option<Color> {
        let value = self.get("PL")?.trim();
        Color::BOTH.into_iter().find(|&color| value.eq_ignore_ascii_case(MOVE[color]))
    }
}

impl Tree {
    /// A tree with `game` as its only line.
    pub(crate) fn of(game: &Game) -> Tree {
        Tree::begun_by(Color::Black, game)
    }

    pub(super) fn begun_by(first: Color, game: &Game) -> Tree {
        let mut tree = Tree::new(game.size);
        let result = match game.result {
            Some(GameResult::Win(winner)) => format!("{}+", MOVE[winner]),
            Some(GameResult::Draw) => "0".to_owned(),
            None => String::new(),
        };
        let facts = [
            ("RU", &game.rule.map(|rule| rule.to_string()).unwrap_or_default()),
            (PLAYER[Color::Black], &game.players[Color::Black]),
            (PLAYER[Color::White], &game.players[Color::White]),
            ("RE", &result),
            ("C", &game.comment),
        ];
        for (name, value) in facts.into_iter().filter(|(_, value)| !value.is_empty()) {
            tree[Tree::ROOT].add(name, value);
        }
        let mut id = Tree::ROOT;
        for (index, &point) in game.moves.iter().enumerate() {
            id = tree.add_child(id);
            tree[id].add(MOVE[(first as usize + index) % 2], point_value(point));
            let comment = game.comments.get(index).filter(|comment| !comment.is_empty()).cloned();
            if let Some(text) = comment.or_else(|| Some(format!("{}ms", game.times.get(index)?))) {
                tree[id].add("C", text);
            }
        }
        tree
    }
}
