// All that sums a league up: its conditions, tables and history.

const EXHAUSTION = {
  games_repeat: "The games repeat move for move, so more of them would tell nothing.",
  too_few_openings: "The openings repeat, and are too few for the SPRT to decide.",
};

/** @param {Results} results */
function pointsOf({ wins, draws }) {
  return wins + draws / 2;
}

/** @param {Results} results */
function gamesOf({ wins, losses, draws }) {
  return wins + losses + draws;
}

/** @param {Results} results */
function percent(results) {
  return gamesOf(results) ? `${((100 * pointsOf(results)) / gamesOf(results)).toFixed(1)}%` : "–";
}

/** @param {Results} results */
function tallyText({ wins, losses, draws }) {
  return `+${count(wins)} −${count(losses)} =${count(draws)}`;
}

/** @param {Maybe} value @param {Maybe} error */
function withError(value, error) {
  return value === null ? "–" : signed(value) + (error === null ? "" : ` ± ${error.toFixed(0)}`);
}

/** @param {Limits} limits */
function limitsText({ turn_ms, match_ms, increment_ms, nodes }) {
  const clock = match_ms && `${duration(match_ms)} a game${increment_ms ? ` + ${duration(increment_ms)}` : ""}`;
  const turn = turn_ms < (match_ms ?? Infinity) && `${duration(turn_ms)} a move`;
  return [nodes && `${count(nodes)} nodes`, clock, turn].filter(Boolean).join(", ");
}

/** @param {League} league */
function conditionsText({ conditions, summary, games }) {
  const { rule, size, gauntlet, opening_rule, draw_after, openings } = conditions;
  const dates = [...new Set(games.map((game) => game.date).filter(Boolean))].sort();
  const source = openings.startsWith("generated") ? "generated" : count(parseInt(openings));
  return [
    `${rule[0].toUpperCase()}${rule.slice(1)} on ${size.join("×")}`,
    summary.engines.length > 2 && (gauntlet ? "gauntlet" : "round robin"),
    `${count(summary.played)} of ${count(summary.scheduled)} games`,
    opening_rule ?? `${source} opening${source === "1" ? "" : "s"}, played with both colours`,
    draw_after && `drawn at ${draw_after} stones`,
    dates.length > 1 ? `${dates[0]} to ${dates.at(-1)}` : dates[0],
  ]
    .filter(Boolean)
    .join(" · ");
}

/** @param {Summary} summary */
function verdictText({ engines, elo, elo_error, normalised_elo, normalised_elo_error, openings, sprt }) {
  if (engines.length > 2 || elo === null) return "";
  const source = `${count(openings)} opening${openings === 1 ? "" : "s"}`;
  const normalised = normalised_elo === null ? "" : ` (${withError(normalised_elo, normalised_elo_error)} normalised)`;
  const result = `${withError(elo, elo_error)} Elo${normalised}`;
  const text = `${engines[0].name} against ${engines[1].name}: ${result}, from ${source}.`;
  if (!sprt) return text;
  const decision = sprt.accepted ? `${sprt.accepted} accepted` : "no decision";
  const scale = sprt.model === "normalised" ? "normalised Elo" : "Elo";
  return `${text} SPRT of ${sprt.elo0} against ${sprt.elo1} ${scale}: LLR ${signed(sprt.llr, 2)}, ${decision}.`;
}

/** @param {Entry} entry @param {number} reach the rating at either end @param {string} color */
function intervalBar({ rating, rating_error }, reach, color) {
  if (rating === null || rating_error === null) return "";
  /** @param {number} value */
  const at = (value) => `${50 + (47 * value) / reach}%`;
  const ends = { x1: at(rating - rating_error), x2: at(rating + rating_error), y1: 7, y2: 7 };
  const line = drawn("line", { ...ends, stroke: color, "stroke-width": 4, opacity: 0.45 });
  const dot = drawn("circle", { cx: at(rating), cy: 7, r: 4, fill: color });
  return drawn("svg", { class: "interval", "aria-hidden": "true" }, line, dot);
}

/** @param {Results} results @param {() => void} onPick */
function crossCell(results, onPick) {
  if (!gamesOf(results)) return "·";
  const cell = element("button", "", count(pointsOf(results)), element("small", "", tallyText(results)));
  const lead = pointsOf(results) / gamesOf(results) - 0.5;
  cell.style.setProperty("--lead", lead > 0 ? "#2fa36b" : "#d9534a");
  cell.style.setProperty("--share", `${Math.abs(lead) * 70}%`);
  cell.addEventListener("click", onPick);
  return cell;
}

/** @param {League} league @param {(engine: number, opponent: number) => void} onPairing */
function showStandings(league, onPairing) {
  const { summary, conditions } = league;
  const ranked = summary.engines.map((entry, index) => ({ ...entry, index }));
  ranked.sort((a, b) => (b.rating ?? -1e9) - (a.rating ?? -1e9));
  const reach = Math.max(1, ...ranked.map((entry) => Math.abs(entry.rating ?? 0) + (entry.rating_error ?? 0)));
  /** @param {string} id @param {Cell[]} headings @param {(entry: Entry & {index: number}) => Cell[]} cells */
  const fill = (id, headings, cells) => {
    const rows = ranked.map((entry, rank) => [
      nameTag(`${rank + 1}. ${entry.name}`, colorOf(entry.index)),
      ...cells(entry),
    ]);
    byId(id).replaceChildren(table(["Engine", ...headings], rows));
  };

  byId("conditions").textContent = conditionsText(league);
  byId("verdict").textContent = [verdictText(summary), summary.exhausted && EXHAUSTION[summary.exhausted]]
    .filter(Boolean)
    .join(" ");
  fill("standings", ["Rating", "", "Points", "Score", "Won, lost, drawn", "As black", "As white"], (entry) => [
    element("b", "", withError(entry.rating, entry.rating_error)),
    intervalBar(entry, reach, colorOf(entry.index)),
    `${count(pointsOf(entry))} of ${count(entry.games)}`,
    percent(entry),
    tallyText(entry),
    percent(entry.black),
    percent(entry.white),
  ]);
  byId("method").textContent =
    "Ratings are in Elo, fitted to all games at once, with a mean of zero and 95% intervals." +
    " All games of one opening are one sample." +
    (summary.ratings_bounded
      ? " Some engines took every point from the rest, so each pairing counts one more draw."
      : "");

  const ranks = ranked.map((entry, rank) =>
    element("span", "", `${rank + 1}`, element("span", "wide", ranked.length > 6 ? "" : `. ${entry.name}`)),
  );
  fill("cross", ranks, (entry) =>
    ranked.map(({ index }) => crossCell(entry.against[index], () => onPairing(entry.index, index))),
  );
  const headings = ["Limits", "Mean move", "Longest", "Time-outs", "Crashes", "Illegal moves", "Bad output", "Fouls"];
  fill("conduct", headings, ({ index, mean_move_ms, longest_move_ms, lost_by }) => [
    limitsText(conditions.engines[index]),
    duration(mean_move_ms),
    duration(longest_move_ms),
    ...Object.values(lost_by).map((games) => element("span", games ? "bad" : "", count(games))),
  ]);
}

/** Bounds that hold all but the wild start of some lines. @param {Series[]} series @param {number[]} levels */
function rangeOf(series, levels) {
  const values = series.flatMap(({ points }) => {
    const [, last = 0, error = 0] = points.at(-1) ?? [];
    return [...points.slice(Math.floor(points.length / 10)).map(([, value]) => value), last - error, last + error];
  });
  const [low, high] = [Math.min(...values, ...levels), Math.max(...values, ...levels)];
  const spare = (high - low) / 10 || 10;
  return [low - spare, high + spare];
}

/** @param {League} league */
function showHistory({ history, summary: { engines, played, sprt } }) {
  /** @param {number} index @param {(moment: League["history"][0]) => Maybe[]} pick @returns {Series} */
  const line = (index, pick) => ({
    name: engines[index].name,
    color: colorOf(index),
    points: history.flatMap((moment) => {
      const [value, error] = pick(moment);
      return value === null ? [] : [/** @type {[number, number, number]} */ ([moment.games, value, error ?? 0])];
    }),
  });
  const series = history[0].ratings.map((_, index) => line(index, (moment) => moment.ratings[index]));
  const plots = [{ label: engines.length > 2 ? "Rating by games" : "Elo by games", series, levels: [0] }];
  if (sprt) {
    const llr = line(0, (moment) => [moment.llr]);
    plots.push({ label: "LLR by games", series: [llr], levels: [sprt.lower_bound, sprt.bound] });
  }
  const frames = plots.map(() => element("div", ""));
  byId("history").replaceChildren(...frames);
  plots.forEach((plot, index) => {
    drawChart(frames[index], {
      ...plot,
      height: 260,
      end: Math.max(played, 2),
      range: rangeOf(plot.series, plot.levels),
    });
  });
}
