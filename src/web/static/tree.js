// The moves of a game as a tree. It is changed in place, and nothing here recurses.

export const PASS = "pass";

/**
 * A step that its parent does not list yet.
 * @param {Step | null} parent
 * @param {Notes} notes
 * @returns {Step}
 */
export function newStep(parent, { move, comment, labels, symbols, review, rate, foreign, rest }) {
  const number = (parent?.number ?? 0) + (move ? 1 : 0);
  return { parent, children: [], number, move, comment, labels, symbols, review, rate, foreign, rest };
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
  return steps[0];
}

/**
 * The tree as a list, in which each step follows its parent.
 * @param {Step} root
 * @param {Step[]} mainLine a line to put before its variations
 */
export function pack(root, mainLine = []) {
  /** @type {PackedStep[]} */
  const packed = [];
  const first = new Set(mainLine);
  const pending = [{ step: root, parent: 0 }];
  for (const { step, parent } of pending) {
    const { move, comment, labels, symbols, review, rate, foreign, rest } = step;
    const children = first.has(step)
      ? step.children.toSorted((a, b) => Number(first.has(b)) - Number(first.has(a)))
      : step.children;
    for (const child of children) pending.push({ step: child, parent: packed.length });
    packed.push({ parent, move, comment, labels, symbols, review, rate, foreign, rest });
  }
  return packed;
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
 * The moves that may follow `step`, past any steps that only make a remark.
 * @param {Step} step
 */
export function nextSteps(step) {
  const later = step.children.filter(({ foreign }) => !foreign);
  for (const { move, children } of later) {
    if (!move) for (const child of children) if (!child.foreign) later.push(child);
  }
  return later.filter(({ move }) => move);
}

/**
 * The steps of `moves` after `from`. Those that are new join the tree at `commit`.
 * @param {Step} from
 * @param {string[]} moves
 */
export function grow(from, moves) {
  /** @type {Step[]} */
  const steps = [];
  /** @type {(() => void) | undefined} */
  let commit;
  for (const move of moves) {
    const parent = steps.at(-1) ?? from;
    const known = nextSteps(parent).find((step) => step.move === move);
    const step = known ?? newStep(parent, { move });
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
