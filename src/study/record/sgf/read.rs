//! From an SGF tree to a record.

use anyhow::{Context, Result, ensure};

use super::comment::{self, COMMENT, TIME, VERBATIM};
use super::syntax::{Property, is_pass, read_point};
use super::*;
use crate::game::{Color, Size};
use crate::study::problem::{AtLine, Cause};
use crate::study::record::log::{Log, Parser};
use crate::study::record::replay::{Replay, STRICTEST};
use crate::study::record::text::excerpt;
use crate::study::record::{Defaults, Header, Move, NodeId, Note, Record, renlib};

pub(in crate::study::record) fn parser(text: &Text, defaults: Defaults) -> Parser<'_> {
    let mut trees = parse::Parser::new(text);
    Box::new(move |log| Some(trees.next()?.and_then(|syntax| read(&syntax, defaults, log))))
}

fn read(syntax: &Syntax, defaults: Defaults, log: &mut Log) -> Result<Record> {
    syntax.repair.iter().for_each(|fault| log.warn(fault));
    let header = header::begin(syntax, defaults, log)?;
    let record = Record { header, ..Record::new(defaults.size) };
    let mut reader = Reader { syntax, record, log, given_turn: None, replay: None, fault: None };
    let start = Place {
        parent: NodeId::ROOT,
        turn: None,
        is_trunk: true,
        is_fork: false,
        is_foreign: false,
        main: Some(NodeId::ROOT),
    };
    syntax.tree.descend(start, |id, place| {
        let line = syntax.node(id).line;
        reader.node(id, place).context(AtLine(line as usize)).map(Some)
    })?;
    reader.begin(None)?;
    let Reader { mut record, fault, .. } = reader;
    header::check_rule(&mut record.header, defaults, log);
    match fault {
        // One bad line is no reason to refuse a whole study.
        Some(fault) if record.tree.has_variations() => {
            log.warn_of(Cause::IllegalLine, format_args!("{fault:#}"))
        }
        Some(fault) => return Err(fault),
        None => {}
    }
    Ok(record.with_result().with_signposts())
}

/// Where the children of a node go.
#[derive(Clone, Copy)]
struct Place {
    parent: NodeId,
    /// `None` while the record's first player is due.
    turn: Option<Color>,
    /// Whether there has been no fork yet.
    is_trunk: bool,
    is_fork: bool,
    /// Whether a variation has changed the board in a way that is carried along unread.
    is_foreign: bool,
    /// The child that continues the main line.
    main: Option<NodeId>,
}

struct Reader<'a> {
    syntax: &'a Syntax<'a>,
    record: Record,
    log: &'a mut Log,
    /// What `PL` says before the first move.
    given_turn: Option<Color>,
    /// The main line, once the set-up is complete.
    replay: Option<Replay>,
    /// Its first illegal move.
    fault: Option<anyhow::Error>,
}

impl Reader<'_> {
    fn node(&mut self, id: NodeId, mut place: Place) -> Result<Place> {
        let (tree, properties) = (&self.syntax.tree, self.syntax.node(id));
        let (is_main, parent) = (place.main == Some(id), place.parent);
        let size = self.record.header.size;
        let is_start = place.is_trunk && self.replay.is_none();
        let edits = [SET_UP[0], SET_UP[1], REMOVE].iter().any(|name| properties.has(name));
        if is_start {
            self.set_up(properties)?;
        } else if is_main && edits {
            let removed = properties.points(REMOVE, size)?;
            ensure!(removed.is_empty(), "AE removes stones, which no move can");
            self.play_stones(properties, SET_UP, &mut place)?;
        }
        if is_main && !is_start {
            self.hand_turn(properties, &mut place)?;
        }
        let played = lone_move(properties, size);
        let is_carried = !is_main && (edits || played.is_none());
        match played {
            Some(played) if !is_carried => {
                self.play(played, is_main.then_some(properties.line), &mut place)?
            }
            _ if is_main => self.play_stones(properties, MOVE, &mut place)?,
            _ => place.is_foreign |= edits || MOVE.iter().any(|name| properties.has(name)),
        }

        // The root's remarks are on the position that is set up, even if it holds a move too.
        let is_root = id == NodeId::ROOT || (is_start && edits && place.parent == NodeId::ROOT);
        let own = if is_root {
            Some(NodeId::ROOT)
        } else {
            Some(place.parent).filter(|&own| own != parent)
        };
        let mut node =
            own.map(|own| std::mem::take(&mut self.record.tree[own])).unwrap_or_default();
        node.time = node.played.and_then(|_| properties.get(TIME)?.parse().ok());
        let mut comments = properties.values(COMMENT).collect::<Vec<_>>();
        let is_verbatim = properties.get(VERBATIM).is_some_and(|value| value == "1");
        for property in properties.all {
            let name = &*property.name();
            if name == COMMENT {
                let text = std::mem::take(&mut comments).join("\n");
                match if is_root { text.trim() } else { &text } {
                    text if is_verbatim => node.add_comment(text),
                    text => comment::read(text, size, &mut node),
                }
                continue;
            }
            let is_read = (STONE_PROPERTIES.contains(&name) && !is_carried)
                || (name == TURN && is_main)
                || (name == TIME && node.time.is_some())
                || (name == VERBATIM && is_verbatim)
                || FILE_PROPERTIES.contains(&name);
            let header = &mut self.record.header;
            if !(is_read || (place.is_trunk && header::take(header, name, &property.value()))) {
                annotate(&mut node, property, header, id == NodeId::ROOT);
            }
        }
        match own {
            Some(own) => self.record.tree[own] = node,
            // An empty node matters only as a variation.
            None if node.notes.is_empty() && !place.is_fork => {}
            None => place.parent = self.record.tree.add(parent, node),
        }
        let (is_fork, main) =
            (tree.only_child(id).is_none(), tree.first_child(id).filter(|_| is_main));
        Ok(Place { is_trunk: place.is_trunk && !is_fork, is_fork, main, ..place })
    }

    fn set_up(&mut self, properties: Properties) -> Result<()> {
        let (size, set_up) = (self.record.header.size, &mut self.record.set_up);
        for removed in properties.points(REMOVE, size)? {
            set_up.iter_mut().for_each(|stones| stones.retain(|&point| point != removed));
        }
        for color in Color::BOTH {
            set_up[color].extend(properties.points(SET_UP[color], size)?);
            ensure!(
                set_up[color].len() <= size.area(),
                "more stones are set up than the board holds"
            );
        }
        self.given_turn = read_turn(properties, self.log).or(self.given_turn);
        Ok(())
    }

    /// Ends the set-up. The turn is `PL`'s, else that of the first move, else white's only if
    /// black has more stones.
    fn begin(&mut self, mover: Option<Color>) -> Result<&mut Replay> {
        let replay = match self.replay.take() {
            Some(replay) => replay,
            None => {
                let [black, white] = &self.record.set_up;
                let by_count = Color::BOTH[usize::from(black.len() > white.len())];
                self.record.first = self.given_turn.or(mover).unwrap_or(by_count);
                Replay::new(self.record.main_line().start(STRICTEST)?)
            }
        };
        Ok(self.replay.insert(replay))
    }

    /// Adds a move, after a pass if it is out of turn. A move of the main line has its `line`.
    fn play(&mut self, played: Move, line: Option<u32>, place: &mut Place) -> Result<()> {
        let number = self.begin(Some(played.color))?.count + 1;
        if place.turn.unwrap_or(self.record.first) != played.color && !place.is_foreign {
            if let Some(line) = line {
                self.log.warn(format_args!(
                    "line {line}: move {number} is missing, and was taken as a pass"
                ));
            }
            self.play(Move::pass(!played.color), line, place)?;
        }
        if let (Some(line), Some(replay), None) = (line, &mut self.replay, &self.fault) {
            self.fault = replay.play(played).context(AtLine(line as usize)).err();
        }
        place.parent = self.record.tree.add(place.parent, Node::of(played));
        place.turn = Some(!played.color);
        Ok(())
    }

    /// Stones that the main line sets up after its start, or several in one move, go by turns.
    fn play_stones(
        &mut self,
        properties: Properties,
        names: [&str; 2],
        place: &mut Place,
    ) -> Result<()> {
        let number = self.replay.as_ref().map_or(0, |replay| replay.count) + 1;
        let points = |name| properties.points(name, self.record.header.size);
        let [black, white] =
            names.map(|name| points(name).with_context(|| format!("move {number}")));
        let stones = [black?, white?];
        if stones.iter().any(|stones| !stones.is_empty()) {
            self.begin(None)?;
            let moves = Move::by_turns(&stones, place.turn.unwrap_or(self.record.first));
            if moves.iter().any(|played| played.point.is_none()) {
                self.log.warn(format_args!(
                    "line {}: its stones were taken as moves, with passes between them",
                    properties.line
                ));
            }
            for played in moves {
                self.play(played, Some(properties.line), place)?;
            }
            // Rectangles on top of each other could ask for millions of nodes.
            if let Some(fault) = &self.fault {
                bail!("{}", fault.root_cause());
            }
        }
        Ok(())
    }

    /// A later `PL` that gives the turn to the side that is not due means a pass.
    fn hand_turn(&mut self, properties: Properties, place: &mut Place) -> Result<()> {
        let Some(turn) = read_turn(properties, self.log) else { return Ok(()) };
        self.begin(Some(turn))?;
        if place.turn.unwrap_or(self.record.first) != turn {
            self.play(Move::pass(!turn), Some(properties.line), place)?;
        }
        Ok(())
    }
}

/// The move of a node that holds just one, on the board or a pass.
fn lone_move(properties: Properties, size: Size) -> Option<Move> {
    let mut moves = properties.all.iter().filter_map(|property| {
        let name = property.name();
        Some((Color::BOTH.into_iter().find(|&color| name == MOVE[color])?, property.value()))
    });
    let (color, value) = moves.next().filter(|_| moves.next().is_none())?;
    let point =
        if is_pass(&value, size) { None } else { Some(read_point(value.trim(), size).ok()?) };
    Some(Move { color, point })
}

fn read_turn(properties: Properties, log: &mut Log) -> Option<Color> {
    let value = properties.get(TURN)?;
    match value.trim().to_lowercase().as_str() {
        "" => None,
        "b" | "black" | "1" | "黑" | "黒" => Some(Color::Black),
        "w" | "white" | "2" | "白" => Some(Color::White),
        _ => {
            log.warn(format_args!(
                "line {}: PL[{}] names neither B nor W, so the stones tell whose turn it is",
                properties.line,
                excerpt(&value)
            ));
            None
        }
    }
}

/// What is not understood is carried along: the root's in the header.
fn annotate(node: &mut Node, property: &Property, header: &mut Header, is_root: bool) {
    let (name, value) = (property.name(), property.value());
    let point = |text| read_point(text, header.size).ok();
    let note = if name == LABEL {
        value.split_once(':').and_then(|(at, text)| Some(Note::Label(point(at)?, text.to_owned())))
    } else {
        let mark = MARKS.into_iter().find(|(_, own)| name == *own);
        mark.and_then(|(symbol, _)| Some(Note::Mark(point(&value)?, symbol)))
    };
    match note {
        Some(note) => node.add(note),
        None if is_root && !renlib::is_flag(&name) => {
            header.properties.push((name.into(), value.into()))
        }
        None => node.add(Note::Property(name.into(), value.into())),
    }
}
