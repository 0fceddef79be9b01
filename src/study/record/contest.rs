//! The records of China's computer games contest:
//! `{[C5][black][white][result][date and place][event];B(H,8);W(H,9)MARK[1]}`.

use anyhow::{Context, Result, bail, ensure};

use super::log::{Log, Parser};
use super::replay::LineBuilder;
use super::text::{count_lines, excerpt, is_separator};
use super::{GameResult, NodeId, Record};
use crate::game::Color;
use crate::study::problem::{AtLine, Cause};

/// Where the first record is. Its tag names the game: `C5` is ours, and `C6` is Connect6.
pub(super) fn find(text: &str) -> Option<usize> {
    let is_tag = |tag: &[u8]| {
        matches!(tag, [b'[', b'A'..=b'Z' | b'a'..=b'z', b'0'..=b'9' | b'A'..=b'Z', b']', ..])
    };
    let mut starts = text.match_indices('{').map(|(start, _)| start);
    starts.find(|&start| is_tag(text[start + 1..].trim_start().as_bytes()))
}

pub(super) fn parser(mut rest: &str) -> Parser<'_> {
    let mut line = 1;
    Box::new(move |log| {
        let start = find(rest)? + 1;
        let end = find(&rest[start..]).map_or(rest.len(), |length| start + length);
        let (game, first_line) = (&rest[start..end], line + count_lines(&rest[..start]));
        (rest, line) = (&rest[end..], first_line + count_lines(game));
        Some(read_game(game, log).context(AtLine(first_line)))
    })
}

/// Takes `[text]` from the start of `rest`.
fn bracketed<'a>(rest: &mut &'a str) -> Option<&'a str> {
    let field;
    (field, *rest) = rest.trim_start().strip_prefix('[')?.split_once(']')?;
    Some(field.trim())
}

fn read_game(mut rest: &str, log: &mut Log) -> Result<Record> {
    let mut fields = std::iter::from_fn(|| bracketed(&mut rest));
    let [tag, black, white, result, date, event] =
        [(); 6].map(|()| fields.next().unwrap_or_default());
    ensure!(
        tag.eq_ignore_ascii_case("C5"),
        Cause::OtherGame.saying(format_args!("[{}] is another game; gomoku is [C5]", excerpt(tag)))
    );
    // The contest forbids black the fouls of renju.
    let mut builder = LineBuilder::renju();
    fields.for_each(|field| builder.record.tree[NodeId::ROOT].add_comment(field));
    let header = &mut builder.record.header;
    header.players = [black, white].map(str::to_owned);
    (header.date, header.event) = (date.to_owned(), event.to_owned());
    match GameResult::read(result) {
        None => builder.record.tree[NodeId::ROOT].add_comment(result),
        result => header.set_result(result),
    }
    loop {
        rest = rest.trim_start_matches(is_separator);
        if rest.is_empty() {
            log.warn_of(Cause::MayBeCutOff, "it lacks its last }, and may be cut off");
        }
        if rest.is_empty() || rest.starts_with('}') {
            return Ok(builder.finish());
        }
        read_move(&mut rest, &mut builder, log)?;
    }
}

/// Takes `B(H,8)` from the start of `rest`, with the remark that may follow it.
fn read_move(rest: &mut &str, builder: &mut LineBuilder, log: &mut Log) -> Result<()> {
    let parts = rest.split_once([')', '）']).and_then(|(inside, after)| {
        let (color, label) = inside.split_once(['(', '（'])?;
        let color = ["B", "W"].iter().position(|name| color.trim().eq_ignore_ascii_case(name))?;
        Some((Color::BOTH[color], label.replace(is_separator, ""), after.trim_start()))
    });
    let Some((color, label, after)) = parts else {
        bail!("move {} ({}) is not a move, such as B(H,8)", builder.number(), excerpt(rest));
    };
    builder.hand_turn(color, log)?;
    let point = builder.size().parse_label(&label).ok();
    let node = builder.place(point, || excerpt(&label))?;
    *rest = after.strip_prefix("MARK").unwrap_or(after);
    if let Some(remark) = bracketed(rest) {
        node.add_comment(&format!("MARK {remark}"));
    }
    Ok(())
}
