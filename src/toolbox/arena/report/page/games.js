// The list of a league's games, and one of them to step through.

const GAMES_PER_PAGE = 20;
const FORFEITS = ["time", "crash", "illegal_move", "output"];
/** The score at which the graph shows three quarters of its height, as engines' scales go. */
const CLEAR_LEAD = 300;

class Games {
  /** @type {Game | undefined} */
  #game;
  #ply = 0;
  #page = 0;

  /** @param {League} league @param {(game: Game) => void} onOpen */
  constructor(league, onOpen) {
    this.league = league;
    this.onOpen = onOpen;
    for (const id of ["engine", "opponent"]) {
      const names = league.summary.engines.map(({ name }, index) => new Option(name, String(index)));
      byId(id).replaceChildren(new Option(`Any ${id}`, ""), ...names);
    }
    control("outcome").value = "all";
    byId("filters").onchange = () => this.list(0);
    byId("earlier").onclick = () => this.list(this.#page - 1);
    byId("later").onclick = () => this.list(this.#page + 1);
    byId("to-start").onclick = () => this.#goTo(0);
    byId("back").onclick = () => this.#goTo(this.#ply - 1);
    byId("forward").onclick = () => this.#goTo(this.#ply + 1);
    byId("to-end").onclick = () => this.#goTo(Infinity);
    byId("ply").oninput = () => this.#goTo(Number(control("ply").value));
    byId("viewer").hidden = true;
    document.onkeydown = ({ key, target, altKey, metaKey }) => {
      const isTaken = altKey || metaKey || target instanceof HTMLSelectElement || target instanceof HTMLInputElement;
      if (!isTaken && key === "ArrowLeft") this.#goTo(this.#ply - 1);
      if (!isTaken && key === "ArrowRight") this.#goTo(this.#ply + 1);
    };
  }

  /** @param {League} league the same one, with its news */
  update(league) {
    this.league = league;
    if (this.#game) this.#goTo(this.#ply);
    else this.open(league.games[0]);
    this.list(this.#page);
  }

  /** @param {number} engine @param {number} opponent */
  listPairing(engine, opponent) {
    control("engine").value = String(engine);
    control("opponent").value = String(opponent);
    control("outcome").value = "all";
    this.list(0);
    byId("filters").scrollIntoView();
  }

  /** With no engine chosen, a game is won or lost as black sees it. */
  #chosen() {
    const [engine, opponent, outcome] = ["engine", "opponent", "outcome"].map((id) => control(id).value);
    const sides = [engine, opponent].filter(Boolean).map(Number);
    const fits = (/** @type {Game} */ { engines, loser, ending }) => {
      const own = engine ? Number(engine) : (engines.find((index) => !sides.includes(index)) ?? engines[0]);
      if (!sides.every((side) => engines.includes(side))) return false;
      if (outcome === "forfeit") return FORFEITS.includes(ending);
      return ["all", ending, loser === null ? "drawn" : loser === own ? "lost" : "won"].includes(outcome);
    };
    return this.league.games.filter(fits).sort((a, b) => a.number - b.number);
  }

  /** @param {number} page */
  list(page) {
    const { games, summary } = this.league;
    const [chosen, first] = [this.#chosen(), page * GAMES_PER_PAGE];
    const shown = chosen.slice(first, first + GAMES_PER_PAGE);
    const rows = shown.map((game) => [
      element("button", "", `Game ${game.number}`),
      ...game.engines.map((index) => {
        const hasWon = game.loser !== null && game.loser !== index;
        return element(hasWon ? "b" : "span", "", summary.engines[index].name);
      }),
      resultText(game),
      String(game.points.length),
      element("span", FORFEITS.includes(game.ending) ? "bad" : "", game.reason),
    ]);
    byId("list").replaceChildren(table(["", "Black", "White", "Result", "Stones", "Ending"], rows));
    for (const [index, row] of document.querySelectorAll("#list tbody tr").entries()) {
      row.classList.toggle("chosen", shown[index].number === this.#game?.number);
      row.addEventListener("click", () => {
        document.querySelector("#list .chosen")?.classList.remove("chosen");
        row.classList.add("chosen");
        this.open(shown[index]);
        this.onOpen(shown[index]);
        byId("viewer").scrollIntoView({ block: "nearest" });
      });
    }
    const range = shown.length
      ? `${count(first + 1)}–${count(first + shown.length)} of ${count(chosen.length)}`
      : "None";
    const isCut = games.length < summary.played;
    byId("shown").textContent = range + (isCut ? `, among the first ${count(games.length)} played` : "");
    control("earlier").disabled = page === 0;
    control("later").disabled = first + GAMES_PER_PAGE >= chosen.length;
    this.#page = page;
  }

  /** @param {Game | undefined} game */
  open(game) {
    if (!game) return;
    const [black, white] = game.engines.map((index) => this.league.summary.engines[index].name);
    this.#game = game;
    byId("viewer").hidden = false;
    byId("pairing").textContent = `Game ${game.number}: ${black} ${resultText(game)} ${white}`;
    byId("reason").textContent = [game.reason, game.date].filter(Boolean).join(" · ");
    const steps = (game.steps ?? []).map((step) => {
      const button = element("button", "", stepText(step, this.league));
      button.addEventListener("click", () => this.#goTo(step.stones));
      return element("li", "", button);
    });
    byId("opening").replaceChildren(...steps);
    control("ply").max = String(game.points.length);
    this.#goTo(Infinity);
  }

  /** @param {number} wanted */
  #goTo(wanted) {
    if (!this.#game) return;
    const [{ points, scores, depths, times, engines, steps = [] }, { board, conditions, summary }] = [
      this.#game,
      this.league,
    ];
    const ply = (this.#ply = Math.max(0, Math.min(points.length, wanted)));
    control("ply").value = String(ply);
    const offers = steps.find(({ kind, stones }) => kind === "offer" && stones === ply)?.points;
    byId("board").replaceChildren(drawBoard(board, points.slice(0, ply), offers));

    const rows = ["Black", "White"].map((side, color) => {
      const last = ply - 1 - ((ply + 1 + color) % 2);
      const name = nameTag(`${side}: ${summary.engines[engines[color]].name}`, colorOf(engines[color]));
      if (last < 0) return [name, "", "", "", ""];
      const move = `${last + 1}. ${pointName(points[last], conditions.size[1])}`;
      const time = times[last] === null ? "opening" : duration(times[last]);
      return [name, move, scoreText(scores[last]), String(depths[last] ?? "–"), time];
    });
    byId("last-moves").replaceChildren(table(["", "Move", "Own score", "Depth", "Time"], rows));

    /** @param {number} score */
    const height = (score) => score / (Math.abs(score) + CLEAR_LEAD);
    const series = engines.map((engine, color) => ({
      name: summary.engines[engine].name,
      color: colorOf(engine),
      points: scores.flatMap((score, index) => {
        if (score === null || index % 2 !== color) return [];
        return [/** @type {[number, number, number]} */ ([index + 1, height(color ? -score : score), 0])];
      }),
    }));
    byId("scores").hidden = series.every((line) => line.points.length === 0);
    drawChart(byId("scores"), {
      label: "Score for black",
      series,
      height: 260,
      end: Math.max(points.length, 1),
      range: [-1, 1],
      levels: [0],
      marks: [-1000, -300, -100, 0, 100, 300, 1000].map((score) => [height(score), signed(score)]),
      cursor: ply,
      onPick: (move) => this.#goTo(move),
    });
  }
}

/** @param {OpeningStep} step @param {League} league */
function stepText({ engine, kind, color, points, fifths }, { summary, conditions }) {
  const [side, where] = [["black", "white"][color], points.map((at) => pointName(at, conditions.size[1])).join(", ")];
  const words = {
    place: `places ${where}`,
    swap: `swaps, and takes ${side}`,
    stay: `stays ${side}`,
    add: "chooses to add two stones",
    declare: `declares ${fifths} fifth move${fifths === 1 ? "" : "s"}`,
    offer: `offers ${where}`,
    keep: `keeps ${where}`,
  };
  return `${summary.engines[engine].name} ${words[kind]}`;
}

/** Black's points first. @param {Game} game */
function resultText({ engines, loser }) {
  return loser === null ? "½–½" : loser === engines[1] ? "1–0" : "0–1";
}
