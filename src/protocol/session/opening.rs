//! The commands of the opening rules: Gomocup's swap2, Yixin-Board's steps, and our own for all.

use std::io::Write;

use anyhow::{Result, bail, ensure};

use super::Session;
use crate::engine::opener::Opener;
use crate::game::{Action, Opening, OpeningRule, Point};
use crate::protocol::command::Task;
use crate::protocol::game::ManagerBoard;
use crate::protocol::inbox::Activity;
use crate::protocol::settings::DEFAULT_TURN;

/// How much of a turn a decision takes.
#[derive(Clone, Copy, PartialEq)]
enum Share {
    Whole,
    /// The turn goes on, since a move may follow in it.
    Most,
}

fn placed(stones: &[Point]) -> Vec<Action> {
    stones.iter().copied().map(Action::Point).collect()
}

fn points(actions: &[Action]) -> Vec<Point> {
    actions
        .iter()
        .filter_map(|action| if let Action::Point(point) = action { Some(*point) } else { None })
        .collect()
}

fn yes_or_no(is_yes: bool) -> &'static str {
    if is_yes { "YES" } else { "NO" }
}

impl<W: Write> Session<W> {
    pub(super) fn opening_board(&mut self, rule: OpeningRule, actions: &[Action]) -> Result<()> {
        let decision = self.decide(rule, actions, Share::Whole)?;
        self.replies.actions(&decision);
        Ok(())
    }

    pub(super) fn swap2_board(&mut self, stones: &[Point]) -> Result<()> {
        ensure!(
            matches!(stones.len(), 0 | 3 | 5),
            "SWAP2BOARD takes 0, 3 or 5 stones, not {}",
            stones.len()
        );
        let for_white = if stones.len() == 3 { Action::Stay } else { Action::Swap };
        let share = if stones.is_empty() { Share::Whole } else { Share::Most };
        let decision = self.decide_swap2(stones, share)?;
        if decision == [for_white] {
            return self.answer(self.game()?, Task::Move);
        }
        self.end_turn();
        match &decision[..] {
            [_black] => self.replies.actions(&[Action::Swap]),
            added => self.replies.points(&points(added)),
        }
        Ok(())
    }

    pub(super) fn swap2_offer(&mut self) -> Result<()> {
        let stones = points(&self.decide_swap2(&[], Share::Whole)?);
        self.replies.numbered_moves("SWAP2", 1, &stones);
        Ok(())
    }

    /// Yixin-Board wants only the colour; if that is white, it then asks for the move.
    pub(super) fn swap2_step(&mut self, needed: usize) -> Result<()> {
        let (number, for_black) = if needed == 3 { (1, Action::Swap) } else { (2, Action::Stay) };
        let game = self.game()?;
        let count = game.order.len();
        ensure!(count == needed, "this step of swap2 needs {needed} stones, not {count}");
        match &self.decide_swap2(&game.by_turns(), Share::Whole)?[..] {
            [choice] => self
                .replies
                .message(format_args!("SWAP2 SWAP{number} {}", yes_or_no(*choice == for_black))),
            added => self.replies.numbered_moves("SWAP2", 4, &points(added)),
        }
        Ok(())
    }

    fn decide_swap2(&mut self, stones: &[Point], share: Share) -> Result<Vec<Action>> {
        // Its errors name the point.
        self.board_after(stones)?;
        let mut actions = placed(stones);
        if stones.len() > 3 {
            actions.insert(3, Action::Add);
        }
        self.decide(OpeningRule::Swap2, &actions, share)
    }

    /// Step `number` of Yixin-Board's Soosõrv, in which `count` fifth moves are declared.
    pub(super) fn soosyrv_step(
        &mut self,
        number: u8,
        count: Option<u8>,
        stones: &[Point],
    ) -> Result<()> {
        let needed = [0, 3, 3, 4, 4, 5][usize::from(number) - 1];
        let fits = stones.len() == needed || (number == 6 && stones.len() > needed);
        ensure!(fits, "this step of Soosõrv needs {needed} stones, not {}", stones.len());
        // Who holds which colour makes no difference to the best step.
        let mut actions = placed(&stones[..needed.min(3)]);
        if number >= 3 {
            actions.push(Action::Stay);
        }
        if let Some(&[fourth, ref offers @ ..]) = stones.get(3..) {
            actions.extend([
                Action::Point(fourth),
                Action::Declare(count.unwrap_or(offers.len() as u8)),
            ]);
            actions.extend((number >= 5).then_some(Action::Stay));
        }
        let decision = match stones.get(4..) {
            // The board lets a person make symmetric offers.
            Some(offers @ [_, ..]) => {
                let opening = self.opening(OpeningRule::Soosyrv8, &actions)?;
                let kept =
                    self.as_opener(Share::Whole, |opener| opener.keep(opening.position(), offers))?;
                self.set_game(self.board_after(&[&stones[..4], &kept].concat())?);
                placed(&kept)
            }
            _ => self.decide(OpeningRule::Soosyrv8, &actions, Share::Whole)?,
        };
        let mut say = |text: &str| self.replies.message(format_args!("SOOSORV {text}"));
        match (number, &decision[..]) {
            (1, stones) => self.replies.numbered_moves("SOOSORV", 1, &points(stones)),
            (2 | 4, [choice]) => {
                say(&format!("SWAP{} {}", number / 2, yes_or_no(*choice == Action::Swap)))
            }
            (3, [Action::Point(Point { x, y }), Action::Declare(count)]) => {
                say(&format!("MOVE4 {x} {y} {count}"))
            }
            (5, offers) => {
                say("MOVE5 REFRESH");
                points(offers).iter().for_each(|Point { x, y }| say(&format!("MOVE5 {x} {y}")));
                say("MOVE5 DONE");
            }
            (6, [Action::Point(Point { x, y })]) => say(&format!("MOVE5C {x} {y}")),
            _ => bail!("there is no such step"),
        }
        Ok(())
    }

    fn board_after(&self, moves: &[Point]) -> Result<ManagerBoard> {
        ManagerBoard::new(self.size()?).after(moves)
    }

    fn opening(&self, rule: OpeningRule, actions: &[Action]) -> Result<Opening> {
        Opening::new(rule, self.settings.rule()?, self.size()?)?.after(actions)
    }

    /// Decides, and puts the stones on our board.
    fn decide(
        &mut self,
        rule: OpeningRule,
        actions: &[Action],
        share: Share,
    ) -> Result<Vec<Action>> {
        let opening = self.opening(rule, actions)?;
        let decision = self.as_opener(share, |opener| opener.decide(&opening))?;
        self.set_game(self.board_after(opening.after(&decision)?.position().moves())?);
        Ok(decision)
    }

    /// It always ends by itself, since Yixin-Board cannot stop every step.
    fn as_opener<T>(
        &mut self,
        share: Share,
        work: impl FnOnce(&mut Opener) -> Result<T>,
    ) -> Result<T> {
        let mut limits = self.settings.limits(self.size()?, self.turn_began.elapsed());
        if limits.is_endless() {
            limits.turn = Some(DEFAULT_TURN);
        }
        if share == Share::Most {
            limits.turn = limits.turn.map(|turn| turn - turn / 3);
        }
        let activity = Activity::Answering { endless: false, yixin: self.settings.yixin };
        let result = self
            .inbox
            .during(activity, |stop| work(&mut Opener { engine: &mut self.engine, limits, stop }));
        if share == Share::Whole {
            self.end_turn();
        }
        result
    }
}
