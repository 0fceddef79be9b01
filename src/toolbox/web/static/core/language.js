// The page's words. Each language is a Fluent file in `locales/`, which arrives here already parsed.

/** Each under its own name. @type {Record<string, string>} */
export const LANGUAGES = {
  en: "English",
  "zh-Hans": "简体中文",
  "zh-Hant": "繁體中文",
  ja: "日本語",
  ko: "한국어",
  ru: "Русский",
  vi: "Tiếng Việt",
};
const RETRY_MS = 1500;
/** What each attribute of `index.html` fills in. */
const MARKUP = {
  "data-t": ["textContent"],
  "data-t-label": ["ariaLabel"],
  "data-t-title": ["title", "ariaLabel"],
  "data-t-placeholder": ["placeholder"],
};

/**
 * The part of Fluent's syntax tree that our files use: variables, other messages and selections.
 * @typedef {string | {elements: {value?: string, expression?: Expression}[]}} Pattern
 * @typedef {{key: {name?: string, value?: string}, value: Pattern, default?: boolean}} Branch
 * @typedef {{type?: string, id: {name: string}, selector?: Expression, variants: Branch[]}} Expression
 * @typedef {Record<string, unknown>} Values
 */

/** @type {Map<string, Pattern>} */
const messages = new Map();
let [numbers, plurals] = [new Intl.NumberFormat("en"), new Intl.PluralRules("en")];

export const language = () => document.documentElement.lang;

/**
 * The first of the browser's languages that we have. Chinese goes by its script, which a region implies.
 * @param {readonly string[]} wanted
 */
function bestOf(wanted) {
  const names = wanted.filter(Boolean).flatMap((tag) => {
    try {
      const { language, script } = new Intl.Locale(tag).maximize();
      return [`${language}-${script}`, language];
    } catch {
      return [];
    }
  });
  return names.find((name) => Object.hasOwn(LANGUAGES, name)) ?? "en";
}

/**
 * @param {Expression} expression
 * @param {Values} values
 * @returns {string}
 */
function evaluate({ type, id, selector, variants }, values) {
  if (type === "MessageReference") return t(id.name, values);
  const value = values[(selector?.id ?? id).name];
  if (!selector) return typeof value === "number" ? numbers.format(value) : String(value);
  const keys = [String(value), typeof value === "number" && plurals.select(value)];
  const chosen = variants.find(({ key }) => keys.includes(key.name ?? key.value ?? ""));
  return format((chosen ?? variants.find((variant) => variant.default))?.value, values);
}

/**
 * @param {Pattern | undefined} pattern
 * @param {Values} values
 * @returns {string}
 */
function format(pattern, values) {
  if (typeof pattern !== "object") return pattern ?? "";
  return pattern.elements.map(({ value, expression }) => (expression ? evaluate(expression, values) : value)).join("");
}

/**
 * A message in the user's language. A test reads the type of `id`, so that must be a union of known strings.
 * @template {string} Id
 * @param {Id} id
 * @param {object} [values]
 */
export function t(id, values = {}) {
  if (!messages.has(id)) console.error(`there is no message ${id}`);
  return format(messages.get(id), /** @type {Values} */ (values)) || id;
}

/** Facts in a row, but for those that are lacking. @param {unknown[]} facts */
export const dotted = (...facts) => facts.filter(Boolean).join(" · ");

/**
 * It tries until it has the file, since the page is of no use without.
 * @param {string} name
 * @returns {Promise<{body: {id?: {name: string}, value: Pattern}[]}>}
 */
async function download(name) {
  for (let /** @type {RequestCache} */ cache = "default"; ; cache = "reload") {
    try {
      return await (await fetch(`locales/${name}.json`, { cache })).json();
    } catch {
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

/**
 * Nothing may call `t` before this has ended.
 * @param {string} chosen in the settings, if any
 */
export async function loadLanguage(chosen) {
  const name = bestOf([chosen, ...navigator.languages]);
  for (const { id, value } of (await download(name)).body) if (id) messages.set(id.name, value);
  [numbers, plurals] = [new Intl.NumberFormat(name), new Intl.PluralRules(name)];
  document.documentElement.lang = name;
  for (const [attribute, properties] of Object.entries(MARKUP)) {
    for (const element of document.querySelectorAll(`[${attribute}]`)) {
      for (const property of properties) Reflect.set(element, property, t(element.getAttribute(attribute) ?? ""));
    }
  }
}
