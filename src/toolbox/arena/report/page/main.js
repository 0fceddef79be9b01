// Which league is shown, and where the data comes from: the file itself, or a server while it is watched.

const RETRY_MS = 1000;

/** @type {Contest} */
let contest = { title: null, reading: 0, is_last: false, leagues: [] };
/** @type {Games | undefined} */
let gamesView;

/** The address holds the league and the game, so that either can be linked to. */
function chosen() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const league = contest.leagues.find(({ name }) => name === fields.get("league")) ?? contest.leagues.at(0);
  return { league, number: Number(fields.get("game")) };
}

/** @param {League} league @param {Game} [game] */
function address({ name }, game) {
  return `#${new URLSearchParams({ ...(name && { league: name }), ...(game && { game: String(game.number) }) })}`;
}

/** @param {League} league */
function showResults(league) {
  showStandings(league, (engine, opponent) => gamesView?.listPairing(engine, opponent));
  showHistory(league);
  gamesView?.update(league);
}

function showAll() {
  const { league, number } = chosen();
  if (!league) return;
  const names = league.summary.engines.map(({ name }) => name);
  const title = contest.title ?? (names.length === 2 ? names.join(" against ") : `A match of ${names.length} engines`);
  document.title = byId("title").textContent = title;
  const tabs = contest.leagues.map((each) => {
    const tab = element("button", "", each.name ?? "");
    tab.setAttribute("aria-current", String(each === league));
    tab.addEventListener("click", () => (location.hash = address(each)));
    return tab;
  });
  const hadFocus = byId("leagues").contains(document.activeElement);
  byId("leagues").replaceChildren(...(tabs.length > 1 ? tabs : []));
  if (hadFocus) tabs[contest.leagues.indexOf(league)].focus();
  byId("report").hidden = false;
  gamesView = new Games(league, (game) => history.replaceState(null, "", address(league, game)));
  gamesView.open(league.games.find((game) => game.number === number));
  showUnderWay(league);
  showResults(league);
  if (number) byId("games").scrollIntoView();
}

/** Says whether there was any. */
async function fetchNews() {
  const has = [contest.reading, ...contest.leagues.map(({ games }) => games.length)];
  const response = await fetch(`news/${has.join("/")}`).catch(() => undefined);
  if (!response?.ok) {
    byId("state").textContent = response ? (await response.json()).error : "No longer live: the server has stopped";
    return false;
  }
  const [earlier, played] = [contest, chosen().league?.summary.played];
  contest = await response.json();
  contest.leagues.forEach((league, index) => {
    if (league.first > 0) league.games = earlier.leagues[index].games.concat(league.games);
  });
  byId("state").textContent = stateText();
  const { league } = chosen();
  if (contest.reading !== earlier.reading) showAll();
  else if (league) {
    showUnderWay(league);
    if (league.summary.played !== played) showResults(league);
  }
  return true;
}

function stateText() {
  if (!contest.is_last) return "Live";
  const isOver = (/** @type {League} */ { summary }) =>
    summary.played === summary.scheduled || summary.sprt?.accepted || summary.exhausted;
  return contest.leagues.every(isOver) ? "Final standings" : "Standings at the end of this run";
}

/** The server sets the pace, since a timer in a hidden tab may sleep through the last news. */
async function watch() {
  while (!contest.is_last) {
    if (!(await fetchNews().catch(() => false))) await new Promise((resume) => setTimeout(resume, RETRY_MS));
  }
}

let shownWidth = innerWidth;
addEventListener("hashchange", showAll);
addEventListener("resize", () => {
  const { league } = chosen();
  // A phone's height changes as it scrolls.
  if (league && shownWidth !== innerWidth) showResults(league);
  shownWidth = innerWidth;
});
const embedded = document.getElementById("data")?.textContent;
if (embedded) {
  contest = JSON.parse(embedded);
  showAll();
} else {
  watch();
}
