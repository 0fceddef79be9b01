//! The compressed file of a proof, or of the prover's work; `docs/proofs.md` describes it.

use std::io::{BufRead, BufReader, BufWriter, Read, Write};

use anyhow::{Context, Result, bail, ensure};
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Answer, Attack, Attacks, Proof, Start};
use crate::error::Error;
use crate::game::{Color, Point, Position, Rule, Size, Stone, Symmetry};
use crate::study::input::read_all;

const PROOF: Kind = Kind { name: "proof", version: 2 };
/// With as many listed defences, a proof takes under 3 GB of memory.
const MAX_PACKED_ATTACKS: usize = 30_000_000;
const MAX_LISTED: usize = 100_000_000;
const MAX_HEAD_BYTES: u64 = 1 << 30;

/// What a file holds. Its first line names that, such as `shisan proof 2`.
#[derive(Clone, Copy)]
pub(crate) struct Kind {
    pub(crate) name: &'static str,
    pub(crate) version: u32,
}

/// A position, with the moves that led to it.
#[derive(Serialize, Deserialize)]
struct Game {
    rule: String,
    size: [u8; 2],
    /// The black stones, the white ones and the walls that were set up.
    set_up: [Vec<Point>; 3],
    first: Color,
    moves: Vec<Point>,
    moves_left: usize,
}

const STONES: [Stone; 3] = [Stone::Of(Color::Black), Stone::Of(Color::White), Stone::Wall];

impl Game {
    fn of(position: &Position) -> Game {
        let (start, size) = (position.start(), position.size());

        Game {
            rule: position.rule().to_string(),
            size: [size.width(), size.height()],
            set_up: STONES.map(|stone| start.points_of(stone)),
            first: start.to_move(),
            moves: position.moves().to_vec(),
            moves_left: position.moves_left(),
        }
    }

    fn position(self) -> Result<Position> {
        let (rule, size): (Rule, _) =
            (self.rule.parse()?, Size::new(self.size[0].into(), self.size[1].into())?);
        let stones = self.set_up.iter().zip(STONES);
        let stones = stones.flat_map(|(points, stone)| points.iter().map(move |&at| (at, stone)));
        let mut position = Position::set_up(rule, size, stones, self.first)?;
        self.moves.iter().try_for_each(|&point| position.play(point))?;
        position.set_draw_after(self.moves_left.saturating_add(position.stones().count()));
        super::sgf::check_is_open(&position)?;
        Ok(position)
    }
}

#[derive(Serialize, Deserialize)]
struct Head<T> {
    game: Game,
    attacks: usize,
    content: T,
}

impl Kind {
    fn prefix(self) -> String {
        format!("shisan {} ", self.name)
    }

    pub(crate) fn write(
        self,
        position: &Position,
        content: &impl Serialize,
        attacks: &Attacks,
    ) -> Vec<u8> {
        let write = || {
            let first_line = format!("{}{}\n", self.prefix(), self.version).into_bytes();
            // Most of a file is numbers that hardly repeat, so more effort gains little.
            let mut file = BufWriter::new(GzEncoder::new(first_line, Compression::new(2)));
            serde_json::to_writer(
                &mut file,
                &Head { game: Game::of(position), attacks: attacks.len(), content },
            )?;
            file.write_all(b"\n")?;
            for (index, attack) in attacks.iter().enumerate() {
                let place = |point| position.size().index(point);
                let link = |answer: Answer| {
                    (index - answer.index()) << 3 | usize::from(answer.symmetry().0)
                };
                let head =
                    [place(attack.point), attack.default.map_or(0, link), attack.listed.len()];
                let listed =
                    attack.listed.iter().flat_map(|&(at, answer)| [place(at), link(answer)]);
                head.into_iter()
                    .chain(listed)
                    .try_for_each(|number| write_number(&mut file, number))?;
            }
            file.into_inner()?.finish()
        };
        write().expect("memory takes every write")
    }

    /// The content's answers are not checked against the attacks.
    pub(crate) fn read<T: DeserializeOwned>(self, bytes: &[u8]) -> Result<(Position, T, Attacks)> {
        let Kind { name, version } = self;
        let rest = bytes.strip_prefix(self.prefix().as_bytes());
        let rest = rest.with_context(|| format!("it is not a file of Shisan's {name}"))?;
        let Some(body) = rest.strip_prefix(format!("{version}\n").as_bytes()) else {
            let digits = rest.iter().take(9).take_while(|byte| byte.is_ascii_digit());
            match String::from_iter(digits.map(|&digit| char::from(digit))) {
                other if other.parse() == Ok(version) => {
                    bail!("the {name} is damaged: its line ends were changed")
                }
                other => bail!("the {name} has version {other}, and this program reads {version}"),
            }
        };
        read_body(BufReader::new(GzDecoder::new(body)))
            .with_context(|| format!("the {name} is damaged"))
    }
}

fn read_body<T: DeserializeOwned>(mut file: impl BufRead) -> Result<(Position, T, Attacks)> {
    let mut line = Vec::new();
    file.by_ref().take(MAX_HEAD_BYTES).read_until(b'\n', &mut line)?;
    let head: Head<T> = serde_json::from_slice(&line)?;
    ensure!(
        head.attacks <= MAX_PACKED_ATTACKS,
        "it is over the limit of {MAX_PACKED_ATTACKS} attacks"
    );
    let position = head.game.position()?;
    let (size, mut all_listed) = (position.size(), 0);
    let (points, mut attacks) = (Vec::from_iter(size.points()), Attacks::new(size));
    for index in 0..head.attacks {
        let point = |place: usize| points.get(place).copied().context("a point is off the board");
        let answer = |link: usize| {
            let earlier = index.checked_sub(link >> 3).filter(|&earlier| earlier < index);
            let symmetry = Symmetry::of(size).nth(link & 7);
            earlier
                .zip(symmetry)
                .map(|(earlier, symmetry)| Answer::new(earlier, symmetry))
                .context("an answer leads nowhere")
        };
        let mut attack = Attack::new(point(read_number(&mut file)?)?);
        attack.default =
            Some(read_number(&mut file)?).filter(|&link| link > 0).map(answer).transpose()?;
        let count = read_number(&mut file)?;
        all_listed += count.min(size.area());
        ensure!(all_listed <= MAX_LISTED, "it is over the limit of {MAX_LISTED} defences");
        for _ in 0..count {
            let defence = point(read_number(&mut file)?)?;
            ensure!(
                attack.listed.iter().all(|&(other, _)| other != defence),
                "a defence is listed twice"
            );
            attack.listed.push((defence, answer(read_number(&mut file)?)?));
        }
        ensure!(attacks.add(attack).index() == index, "an attack is held twice");
    }
    // The checksum is tested at the end of the stream.
    ensure!(file.fill_buf()?.is_empty(), "it goes on after its last attack");
    Ok((position, head.content, attacks))
}

/// Seven bits a byte, the lowest first (LEB128).
fn write_number(file: &mut impl Write, mut number: usize) -> std::io::Result<()> {
    while number >= 128 {
        file.write_all(&[number as u8 | 128])?;
        number >>= 7;
    }
    file.write_all(&[number as u8])
}

fn read_number(file: &mut impl Read) -> Result<usize> {
    let (mut number, mut byte) = (0, [0]);
    for shift in (0..32).step_by(7) {
        file.read_exact(&mut byte)?;
        number |= usize::from(byte[0] & 127) << shift;
        if byte[0] < 128 {
            return Ok(number);
        }
    }
    bail!("a number is too long")
}

impl Proof {
    /// The proof as a compressed file, which holds one of any size.
    pub fn to_bytes(&self) -> Vec<u8> {
        PROOF.write(&self.position, &self.start, &self.attacks)
    }

    /// Reads the proofs of a file of at most 256 MiB, in SGF or compressed, without checking them.
    pub fn read(file: impl Read) -> Result<Vec<Proof>, Error> {
        let bytes = read_all(file)?;
        match Proof::is_packed(&bytes) {
            true => Ok(vec![Proof::from_packed(&bytes)?]),
            false => Proof::from_sgf(&bytes),
        }
    }

    pub(crate) fn is_packed(bytes: &[u8]) -> bool {
        bytes.starts_with(PROOF.prefix().as_bytes())
    }

    pub(crate) fn from_packed(bytes: &[u8]) -> Result<Proof> {
        let (position, start, attacks): (_, Start, _) = PROOF.read(bytes)?;
        let size = position.size();
        let is_held = |answer: &Answer| {
            answer.is_among(attacks.len()) && Symmetry::of(size).any(|own| own == answer.symmetry())
        };
        let mut points = match &start {
            Start::Attack(_) => Vec::new(),
            Start::Defence { answers, spared } => {
                answers.listed.iter().map(|(point, _)| point).chain(spared).copied().collect()
            }
        };
        let count = points.len();
        points.retain(|&point| size.contains(point));
        points.sort_unstable();
        points.dedup();
        ensure!(
            points.len() == count && start.answers().iter().all(is_held),
            "the proof's start is damaged"
        );
        Ok(Proof { position, attacks: Box::new(attacks), start })
    }
}
