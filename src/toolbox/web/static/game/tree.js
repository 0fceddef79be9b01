// The moves of a game as a tree. It is changed in place, and nothing here recurses.

export const PASS = "pass";

/** @type {(notes: Notes) => Notes} */
function notesOf({ move, action, by, own, withEngine, end, comment, labels, symbols, review, rate, foreign, rest }) {
  return { move, action, by, own, withEngine, end, comment, labels, symbols, review, rate, foreign, rest };
}

/**
 * A step that its parent does not list yet.
 * @param {Step | null} parent
 * @param {Notes} notes
 * @returns {Step}
 */
export function newStep(parent, notes) {
  const number = (parent?.number ?? 0) + (notes.move ? 1 : 0);
  return Object.assign(notesOf(notes), { parent, children: [], number });
}

/**
 * A step and all that follow it, each after its parent.
 * @param {Step} first
 */
export function descendants(first) {
  const steps = [first];
  for (const { children } of steps) for (const child of children) steps.push(child);
  return steps;
}

/**
 * @param {Step[]} steps the root, and then each after its parent
 * @returns {PackedStep[]}
 */
export function pack(steps) {
  /** @type {Map<Step | null, number>} */
  const places = new Map();
  return steps.map((step, place) => {
    places.set(step, place);
    return Object.assign(notesOf(step), { parent: places.get(step.parent) ?? 0 });
  });
}

/** @param {PackedStep[]} packed */
export function unpack(packed) {
  /** @type {Step[]} */
  const steps = [];
  for (const notes of packed) {
    const step = newStep(steps[notes.parent] ?? null, notes);
    step.parent?.children.push(step);
    steps.push(step);
  }
  return steps;
}

/** @param {Step} step */
export const hasNotes = ({ comment, labels, symbols, review, rest }) =>
  Boolean(comment || labels || symbols || review || rest);

/**
 * The comments, and then the labels that are more than a letter or a number.
 * @param {Step[]} steps
 */
export function textOf(steps) {
  const labels = steps.flatMap(({ labels = [] }) =>
    labels.flatMap(([, text]) => (/^(\w|\d+)$/.test(text) ? [] : text)),
  );
  return [...new Set([...steps.flatMap(({ comment }) => comment ?? []), ...labels])].join("\n");
}

/**
 * From the root to `step`, and on by the first child at each fork.
 * @param {Step} step
 */
export function lineThrough(step) {
  const line = [];
  for (let /** @type {Step | null} */ earlier = step; earlier; earlier = earlier.parent) line.push(earlier);
  line.reverse();
  for (let [later] = step.children; later; [later] = later.children) line.push(later);
  return line;
}

/**
 * Which child a line takes at each step.
 * @param {Step[]} line
 */
export const pathOf = (line) => line.slice(1).map((step, index) => line[index].children.indexOf(step));

/**
 * The line that follows `path` as far as it leads.
 * @param {Step} root
 * @param {number[]} path
 */
export const lineAlong = (root, path) => lineThrough(path.reduce((step, index) => step.children[index] ?? step, root));

/** @param {Step[]} steps */
export const movesOf = (steps) => steps.flatMap(({ move }) => move ?? []);

/**
 * The moves and the opening's steps that may follow `step`, past any steps that only make a remark.
 * @param {Step} step
 */
export function nextSteps(step) {
  const later = step.children.filter(({ foreign }) => !foreign);
  for (const { move, action, children } of later) {
    if (!move && !action) for (const child of children) if (!child.foreign) later.push(child);
  }
  return later.filter(({ move, action }) => move || action);
}

/**
 * The step that `moves` lead to from the root, if any: on `line` if that has one.
 * @param {Step[]} line
 * @param {string[]} moves
 */
export function stepAfter(line, moves) {
  const reached = [line[0]];
  for (const step of reached) {
    if (step.number === moves.length) continue;
    for (const next of nextSteps(step)) if (!next.move || next.move === moves[step.number]) reached.push(next);
  }
  const found = reached.filter(({ number }) => number === moves.length);
  return found.find((step) => line.includes(step)) ?? found.at(0);
}

/**
 * The steps of `plays` after `from`. Those that are new join the tree at `commit`.
 * @param {Step} from
 * @param {Notes[]} plays
 */
export function grow(from, plays) {
  /** @type {Step[]} */
  const steps = [];
  /** @type {(() => void) | undefined} */
  let commit;
  for (const play of plays) {
    const parent = steps.at(-1) ?? from;
    const known = nextSteps(parent).find((step) =>
      play.action ? step.action === play.action : step.move === play.move,
    );
    const step = known ?? newStep(parent, { ...play, own: true });
    if (commit) parent.children.push(step);
    else if (!known) commit = () => parent.children.push(step);
    steps.push(step);
  }
  return { steps, commit };
}

/** @param {Step} step */
export const siblings = (step) => step.parent?.children ?? [step];

/** @param {Step} step */
export const startsVariation = (step) => siblings(step)[0] !== step;

/** @param {Step} step */
export function makeFirst(step) {
  const all = siblings(step);
  all.unshift(...all.splice(all.indexOf(step), 1));
}
