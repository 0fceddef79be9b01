// The levels, rules, sizes and encodings that the page offers.

import { t } from "./language.js";

export const LEVELS = /** @type {const} */ (["beginner", "casual", "keen", "strong", "expert", "full"]);

const SIDES = { least: 5, most: 32 };

export const HUMAN = 0;
export const DEFAULT_LEVEL = 2;

/** @type {Rule[]} */
const RULES = ["freestyle", "standard", "renju", "caro", "caro-exact"];
/** Those in which black offers fifth moves. @type {OpeningRule[]} */
export const RENJU_OPENINGS = ["rif", "yamaguchi", "soosyrv-8", "taraguchi-10"];
/** @type {OpeningRule[]} */
export const OPENINGS = ["swap", "swap2", "pro", "long-pro", ...RENJU_OPENINGS];
const FOULS = /** @type {const} */ ({
  "double three": "double-three",
  "double four": "double-four",
  overline: "overline",
});

/**
 * @param {unknown} name
 * @returns {name is OpeningRule}
 */
export const isOpeningRule = (name) => OPENINGS.some((rule) => rule === name);

/** @param {Variant} variant */
export const isOffered = ({ rule, width, height }) =>
  RULES.includes(rule) && [width, height].every((side) => side >= SIDES.least && side <= SIDES.most);

/** @param {Foul} foul */
export const foulWords = (foul) => ({ foul: t(`foul-${FOULS[foul]}`), why: t(`foul-${FOULS[foul]}-why`) });

/**
 * What the list of moves calls a step of an opening that places no stone.
 * @param {string} action
 */
export function actionName(action) {
  if (Number(action) > 0) return t("step-fifths", { count: Number(action) });
  return action === "SWAP" || action === "STAY" || action === "ADD"
    ? t(`step-${action}`)
    : t("step-offer", { point: action });
}

/** @param {Player} level */
export const playerName = (level) =>
  level === HUMAN ? t("human") : `${t("level-number", { level })} · ${t(`level-${LEVELS[level - 1]}`)}`;

export const levelOptions = () => LEVELS.map((_, index) => new Option(playerName(index + 1), String(index + 1)));

/** @param {HTMLSelectElement} select */
export const offerRules = (select) => select.append(...RULES.map((rule) => new Option(t(`rule-${rule}`), rule)));

/** @param {HTMLSelectElement} select */
export const readRule = (select) => RULES[select.selectedIndex];

/** @param {Size} size */
export const sizeText = ({ width, height }) => (width === height ? `${width}` : `${width}x${height}`);

/** @param {Size} size */
const sizeOption = (size) => new Option(`${size.width}×${size.height}`, sizeText(size));

/** @param {HTMLSelectElement} select */
export function offerSizes(select) {
  for (let side = SIDES.least; side <= SIDES.most; side += 1) select.append(sizeOption({ width: side, height: side }));
}

/**
 * A rectangle or a rare encoding is offered once a game has brought it.
 * @param {HTMLSelectElement} select
 * @param {HTMLOptionElement} option
 */
function showOption(select, option) {
  if (![...select.options].some(({ value }) => value === option.value)) select.append(option);
  select.value = option.value;
}

/** @type {(select: HTMLSelectElement, size: Size) => void} */
export const showSize = (select, size) => showOption(select, sizeOption(size));

/** @param {HTMLSelectElement} select */
export function readSize(select) {
  const [width, height = width] = select.value.split("x").map(Number);
  return { width, height };
}

/** @param {Variant} variant */
export const variantName = ({ rule, width, height }) => `${t(`rule-${rule}`)} · ${width}×${height}`;

/** By their names in the Encoding Standard. */
const ENCODINGS = /** @type {const} */ ({
  "UTF-8": "unicode",
  GBK: "simplified-chinese",
  Big5: "traditional-chinese",
  Shift_JIS: "japanese",
  "EUC-JP": "japanese",
  "EUC-KR": "korean",
  "windows-1251": "cyrillic",
  "KOI8-R": "cyrillic",
  IBM866: "cyrillic",
  "windows-1252": "western-european",
  "windows-1250": "central-european",
  "windows-1257": "baltic",
  "windows-1253": "greek",
  "windows-1254": "turkish",
  "windows-1255": "hebrew",
  "windows-1256": "arabic",
  "windows-1258": "vietnamese",
  "windows-874": "thai",
});

/** @param {HTMLSelectElement} select */
export const offerEncodings = (select) =>
  select.append(
    ...Object.entries(ENCODINGS).map(([name, script]) => new Option(`${name} · ${t(`script-${script}`)}`, name)),
  );

/** @type {(select: HTMLSelectElement, encoding: string) => void} */
export const showEncoding = (select, encoding) => showOption(select, new Option(encoding, encoding));
