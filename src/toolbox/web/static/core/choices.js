// The levels, rules, sizes and encodings that the page offers.

import { counted } from "./notices.js";

/** The names of the levels, from the first. */
export const LEVELS = ["Beginner", "Casual", "Keen", "Strong", "Expert", "Full strength"];

const SIDES = { least: 5, most: 32 };

export const HUMAN = 0;
export const DEFAULT_LEVEL = 2;

/** @type {Record<string, {name: string, note: string}>} */
export const RULES = {
  freestyle: { name: "Freestyle", note: "Five or more in a row wins." },
  standard: { name: "Standard", note: "Exactly five in a row wins. Six or more do not count." },
  renju: { name: "Renju", note: "Five wins, but black may not make a double three, a double four or an overline." },
  caro: { name: "Caro", note: "Five wins unless the opponent has closed both ends. Six or more always win." },
  "caro-exact": { name: "Caro, exact", note: "Exactly five wins, unless the opponent has closed both ends." },
};

const RENJU_OFFERS = "black offers fifth moves, and white keeps one.";

/** @type {Record<string, {name: string, hasOffers?: boolean, note: string}>} */
export const OPENINGS = {
  swap: { name: "Swap", note: "Black places three stones, and white picks a colour." },
  swap2: { name: "Swap2", note: "Black places three stones. White picks a colour, or adds two and lets black pick." },
  pro: { name: "Pro", note: "Black starts on the centre, and its second stone lies outside the central 5×5." },
  "long-pro": { name: "Long Pro", note: "As Pro, with the second black stone outside the central 7×7." },
  rif: { name: "RIF", hasOffers: true, note: "White may swap after three stones, and keeps one of two fifth moves." },
  yamaguchi: { name: "Yamaguchi", hasOffers: true, note: `Black opens and declares a number; later ${RENJU_OFFERS}` },
  "soosyrv-8": {
    name: "Soosõrv-8",
    hasOffers: true,
    note: `White declares up to 8 with stone 4; then ${RENJU_OFFERS}`,
  },
  "taraguchi-10": {
    name: "Taraguchi-10",
    hasOffers: true,
    note: "A swap after each stone, or ten fifth moves on offer.",
  },
};

/**
 * What the list of moves calls a step of an opening that places no stone.
 * @param {string} action
 */
export function actionName(action) {
  if (Number(action) > 0) return counted(Number(action), "fifth");
  return { SWAP: "swap", STAY: "stay", ADD: "add two" }[action] ?? `offer ${action}`;
}

/** @param {Player} player */
export const playerName = (player) => (player === HUMAN ? "Human" : `Level ${player} · ${LEVELS[player - 1]}`);

export const levelOptions = () => LEVELS.map((_, index) => new Option(playerName(index + 1), String(index + 1)));

/** @param {HTMLSelectElement} select */
export const offerRules = (select) =>
  select.append(...Object.entries(RULES).map(([value, { name }]) => new Option(name, value)));

/** @param {Size} size */
export const sizeText = ({ width, height }) => (width === height ? `${width}` : `${width}x${height}`);

/** @param {Size} size */
const sizeOption = (size) => new Option(`${size.width}×${size.height}`, sizeText(size));

/** @param {HTMLSelectElement} select */
export function offerSizes(select) {
  for (let side = SIDES.least; side <= SIDES.most; side += 1) select.append(sizeOption({ width: side, height: side }));
}

/**
 * A rectangle is offered once a game has brought it.
 * @param {HTMLSelectElement} select
 * @param {Size} size
 */
export function showSize(select, size) {
  if (![...select.options].some(({ value }) => value === sizeText(size))) select.append(sizeOption(size));
  select.value = sizeText(size);
}

/** @param {HTMLSelectElement} select */
export function readSize(select) {
  const [width, height = width] = select.value.split("x").map(Number);
  return { width, height };
}

/** @param {Size & {rule: string}} variant */
export const variantName = ({ rule, width, height }) => `${RULES[rule].name} · ${width}×${height}`;

/** By their names in the Encoding Standard. */
const ENCODINGS = {
  "UTF-8": "Unicode",
  GBK: "Simplified Chinese",
  Big5: "Traditional Chinese",
  Shift_JIS: "Japanese",
  "EUC-JP": "Japanese",
  "EUC-KR": "Korean",
  "windows-1251": "Cyrillic",
  "KOI8-R": "Cyrillic",
  IBM866: "Cyrillic",
  "windows-1252": "Western European",
  "windows-1250": "Central European",
  "windows-1257": "Baltic",
  "windows-1253": "Greek",
  "windows-1254": "Turkish",
  "windows-1255": "Hebrew",
  "windows-1256": "Arabic",
  "windows-1258": "Vietnamese",
  "windows-874": "Thai",
};

/** @param {HTMLSelectElement} select */
export const offerEncodings = (select) =>
  select.append(...Object.entries(ENCODINGS).map(([name, script]) => new Option(`${name} · ${script}`, name)));

/**
 * Any other is offered once a file has brought it.
 * @param {HTMLSelectElement} select
 * @param {string} encoding
 */
export function showEncoding(select, encoding) {
  if (![...select.options].some(({ value }) => value === encoding)) select.append(new Option(encoding, encoding));
  select.value = encoding;
}
