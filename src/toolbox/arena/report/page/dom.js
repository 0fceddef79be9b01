// Making elements and writing numbers. Names and messages only ever become text nodes.

const COLORS = ["#1f9486", "#d9772b", "#5b7fd6", "#c4528f", "#7a9a2a", "#8e68c9", "#b8931a", "#d2524a", "#3a9cc0"];

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} id the id of a list, a slider or a button */
function control(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/** @param {string} tag @param {string} className @param {...(Node | string)} children */
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/** @param {string} tag @param {Record<string, string | number>} attributes @param {...(Node | string)} children */
function drawn(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/** @template {HTMLElement | SVGElement} T @param {T} target @param {string} color @returns {T} */
function colored(target, color) {
  target.style.setProperty("--color", color);
  return target;
}

/** @param {number} engine */
function colorOf(engine) {
  return COLORS[engine % COLORS.length];
}

/** @param {string} name @param {string} color */
function nameTag(name, color) {
  return colored(element("span", "name", name), color);
}

/** @param {Cell[]} headings @param {Cell[][]} rows */
function table(headings, rows) {
  const head = element("tr", "", ...headings.map((heading) => element("th", "", heading)));
  const body = rows.map((row) => element("tr", "", ...row.map((cell) => element("td", "", cell))));
  return element("table", "", element("thead", "", head), element("tbody", "", ...body));
}

/** @param {number} value */
function count(value) {
  return value.toLocaleString("en");
}

/** @param {number} value @param {number} digits */
function signed(value, digits = 0) {
  const size = Math.abs(value).toFixed(digits);
  return Number(size) === 0 ? size : (value < 0 ? "−" : "+") + size;
}

/** @param {Maybe} ms */
function duration(ms) {
  if (ms === null) return "–";
  return ms >= 1000 ? `${Number((ms / 1000).toFixed(2))} s` : `${Number(ms.toFixed(ms < 10 ? 1 : 0))} ms`;
}
