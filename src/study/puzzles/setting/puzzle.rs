//! A puzzle that has been found, and its record.

use crate::game::{Point, Position};
use crate::study::puzzles::exercise::{GOOD_MOVE, PROPERTY, VERSION};
use crate::study::puzzles::{Kind, Task};
use crate::study::record::{Move, Node, NodeId, Record};

const NAME: &str = "GN";

pub(crate) struct Puzzle {
    pub(crate) position: Position,
    pub(crate) task: Task,
    /// Each right move, and the play against the stubbornest defence.
    pub(crate) lines: Vec<Vec<Point>>,
}

impl Puzzle {
    /// A diagram, with a variation for each right move. Its stones keep the order of the game.
    pub(crate) fn to_record(&self, name: &str) -> Record {
        let Puzzle { position, task, lines } = self;
        let mut record = Record::of(position);
        for (played, _) in record.main_line().moves {
            record.set_up[played.color].extend(played.point);
        }
        let mover = position.to_move();
        (record.first, record.tree) = (mover, Default::default());
        let value = format!("{VERSION} {} {}", task.kind.name(), task.rating);
        record.header.properties = vec![(NAME.into(), name.into()), (PROPERTY.into(), value)];
        let goal = match task.kind {
            Kind::Vcf => "wins by fours",
            Kind::Vct => "wins by threats",
            Kind::Foul => "wins by forcing a foul",
            Kind::Defence => "has one defence",
        };
        let side = ["Black", "White"][mover];
        record.tree[NodeId::ROOT].add_comment(&format!("{side} {goal}. Grade {}.", task.grade()));
        for line in lines {
            let mut last = NodeId::ROOT;
            for (&point, color) in line.iter().zip([mover, !mover].into_iter().cycle()) {
                let mut node = Node::of(Move::stone(color, point));
                if last == NodeId::ROOT {
                    node.set_property(GOOD_MOVE, "1");
                }
                last = record.tree.add(last, node);
            }
        }
        record
    }
}
