// What the module asks of JavaScript. Whoever calls into it sets these first.

export const host = {
  /** @type {(text: string) => void} */
  send: () => {},
  /** @type {(wait: boolean) => Uint8Array | undefined} */
  receive: () => undefined,
  isStopped: () => false,
  /** A trap has no message of its own. */
  panic: "",
};

/** @param {string} text */
export const send = (text) => host.send(text);
/** @param {boolean} wait */
export const receive = (wait) => host.receive(wait);
export const isStopped = () => host.isStopped();
/** @param {string} message */
export const notePanic = (message) => void (host.panic = message);
