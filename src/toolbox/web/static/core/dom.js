// Finding and making elements. Text only ever enters the page as text nodes.

/** @typedef {Record<string, string | number | boolean>} Attributes */

/**
 * @template {Element} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [type]
 * @returns {T}
 */
export function find(id, type) {
  /** @type {Element | null} */
  const element = document.getElementById(id);
  if (!(element instanceof (type ?? HTMLElement))) throw new Error(`the page lacks #${id}`);
  return /** @type {T} */ (element);
}

/** @param {string} id */
export const button = (id) => find(id, HTMLButtonElement);

/**
 * Unlike `disabled`, this leaves a button its focus. `guards.js` stops its clicks.
 * @param {string} id
 * @param {boolean} isEnabled
 */
export const enable = (id, isEnabled) => (button(id).ariaDisabled = String(!isEnabled));

/** @param {EventTarget | null} target */
export const isTyping = (target) => target instanceof Element && target.matches("textarea, [type=text], [type=search]");

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @type {(symbol: string, title: string) => HTMLButtonElement} */
export const iconButton = (symbol, title) =>
  html(
    "button",
    { class: "quiet icon", title, "aria-label": title },
    svg("svg", {}, svg("use", { href: `#i-${symbol}` })),
  );

/**
 * Those of `items` whose text holds every word in a search box.
 * @type {<T>(search: HTMLInputElement, items: T[], textOf: (item: T) => string) => T[]}
 */
export function matching(search, items, textOf) {
  const words = search.value.toLowerCase().split(/\s+/);
  return items.filter((item) => {
    const text = textOf(item).toLowerCase();
    return words.every((word) => text.includes(word));
  });
}

/**
 * The radio buttons that share a name.
 * @param {HTMLFormElement} form
 * @param {string} name
 */
export const radios = (form, name) => /** @type {RadioNodeList} */ (form.elements.namedItem(name));
