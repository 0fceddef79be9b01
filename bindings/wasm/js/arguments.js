// Checks of what callers pass, so that an error names the argument.

/** @param {unknown} value */
const shown = (value) => (typeof value === "string" ? JSON.stringify(value.slice(0, 40)) : String(value));

/**
 * @param {string} name
 * @param {unknown} value
 * @param {number} least
 * @param {number} [most]
 */
export function whole(name, value, least, most = Number.MAX_SAFE_INTEGER) {
  if (typeof value !== "number") throw new TypeError(`${name} must be a number, not ${shown(value)}`);
  if (Number.isInteger(value) && least <= value && value <= most) return value;
  const range = most === Number.MAX_SAFE_INTEGER ? `of at least ${least}` : `from ${least} to ${most}`;
  throw new RangeError(`${name} must be a whole number ${range}, not ${value}`);
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function text(name, value) {
  if (typeof value !== "string") throw new TypeError(`${name} must be a string, not ${shown(value)}`);
  return value;
}

/**
 * A misspelt option would otherwise be a silent default.
 * @param {unknown} options
 * @param {string[]} known
 */
export function checkOptions(options, known) {
  if (typeof options !== "object" || !options) throw new TypeError(`options must be an object, not ${shown(options)}`);
  const stranger = Object.keys(options).find((name) => !known.includes(name));
  if (stranger) throw new TypeError(`${shown(stranger)} is none of the options ${known.join(", ")}`);
}

/** @param {import("../shisan.js").Size} size */
export function sides(size) {
  const [width, height] = Array.isArray(size) ? size : [size, size];
  return { width: whole("size", width, 5, 32), height: whole("size", height, 5, 32) };
}

/**
 * The bytes of a file. Text is decoded already, so a byte-order mark overrules the encoding that it may name.
 * @param {string} name
 * @param {string | Uint8Array | ArrayBuffer} file
 */
export function fileBytes(name, file) {
  const encoded = typeof file === "string" ? new TextEncoder().encode(file.replace(/^\ufeff?/, "\ufeff")) : file;
  const bytes = encoded instanceof ArrayBuffer ? new Uint8Array(encoded) : encoded;
  if (!ArrayBuffer.isView(bytes)) throw new TypeError(`${name} must be a string, a Uint8Array or an ArrayBuffer`);
  return bytes;
}
