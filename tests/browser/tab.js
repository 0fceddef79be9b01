// The page, driven as a user does.

import { IS_FIREFOX } from "./browsers.js";

export class Tab {
  /** @param {import("playwright-core").Page} page */
  constructor(page) {
    this.page = page;
  }

  /** @param {string} name the accessible name of a button */
  press(name) {
    return this.page.getByRole("button", { name, exact: true }).click();
  }

  /** @param {string} selector @param {string | RegExp} text */
  sees(selector, text) {
    return this.page.locator(selector, { hasText: text }).first().waitFor();
  }

  /** @param {string | RegExp} text */
  status(text) {
    return this.sees("#status", text);
  }

  /** @param {string} selector @returns {Promise<string[]>} the points that bear such a mark */
  points(selector) {
    return this.page.$$eval(`#board ${selector}`, (marks) =>
      marks.map((mark) => mark.closest("[data-point]").dataset.point).sort(),
    );
  }

  /** Waits for the clicks so far, since the position before them may have as many. @param {number} count */
  async hasStones(count) {
    await this.page.waitForFunction(
      (count) =>
        document.querySelector("#moves:not([aria-busy=true])") &&
        document.querySelectorAll("#board .stone").length === count,
      count,
    );
  }

  /** Where a point is on the screen, by the board's printed coordinates. @param {string} point */
  locate(point) {
    return this.page.evaluate((point) => {
      const labels = [...document.querySelectorAll("#board .coordinate")];
      const [column, row] = point
        .match(/\D+|\d+/g)
        .map((text) => labels.find((label) => label.textContent === text).getBoundingClientRect());
      return [column.x + column.width / 2, row.y + row.height / 2];
    }, point);
  }

  /** @param {string} points set apart by spaces */
  async click(points) {
    // A dialog that was just confirmed covers the board until the server has answered.
    await this.page.waitForFunction(() => !document.querySelector("dialog:modal"));
    for (const point of points.split(" ")) await this.page.mouse.click(...(await this.locate(point)));
  }

  /** Playwright has no touch for Firefox, so there the page is sent a tap's events. @param {string} point */
  async tap(point) {
    const [clientX, clientY] = await this.locate(point);
    if (!IS_FIREFOX) return this.page.touchscreen.tap(clientX, clientY);
    for (const type of ["pointerdown", "pointerup", "click"]) {
      await this.page.dispatchEvent("#board", type, { clientX, clientY, pointerType: "touch" });
    }
  }

  /** @param {{mode: string, level?: number, rule?: string, size?: number, opening?: string}} choices */
  async newGame({ mode, level, rule = "freestyle", size = 15, opening = "" }) {
    await this.press("New game");
    await this.page.getByRole("radio", { name: mode }).check();
    if (level) await this.page.selectOption("#new-level", String(level));
    await this.page.selectOption("#new-opening", opening);
    await this.page.selectOption("#new-rule", rule);
    await this.page.selectOption("#new-size", String(size));
    await this.press("Start");
    await (opening ? this.sees("#opening-demand", /./) : this.sees("#variant", `${size}×${size}`));
    await this.isSettled();
  }

  /** Each step is the words that ask for it, and a point or a button. @param {[string, string][]} steps */
  async follow(steps) {
    for (const [demand, action] of steps) {
      await this.sees("#opening-demand", demand);
      await (/^[a-o]\d+$/.test(action) ? this.click(action) : this.press(action));
    }
    await this.isSettled();
  }

  /** Waits until every click and key so far has taken effect. */
  isSettled() {
    return this.page.waitForSelector("#moves:not([aria-busy=true])", { state: "attached" });
  }

  /** @param {string} hash */
  async goTo(hash) {
    await this.page.evaluate((hash) => (location.hash = hash), hash);
  }

  /** The dialog opens only once the games are read from the storage. */
  async showFiles() {
    if (!(await this.page.isVisible("#files-dialog"))) await this.press("Open & save");
    await this.page.waitForSelector("#files-dialog");
  }

  /** Opens the list of games. @returns {Promise<string[]>} its rows, the latest first */
  async list() {
    await this.showFiles();
    await this.page.waitForSelector("dialog[open] #game-list[aria-busy=false]", { state: "attached" });
    return this.page.locator("#game-list li").allTextContents();
  }

  /** @param {string | RegExp} text that of its row in the list */
  async openKept(text) {
    await this.list();
    await this.page.locator("#game-list li", { hasText: text }).getByRole("button").first().click();
    await this.page.waitForSelector("#files-dialog", { state: "hidden" });
  }

  /** @param {string} name @param {string | Buffer} content */
  async openFile(name, content) {
    await this.showFiles();
    await this.page.setInputFiles("#file", { name, mimeType: "text/plain", buffer: Buffer.from(content) });
  }

  /** It is made in the page, since Playwright sends none so large. @param {string} selector a field for files */
  pickHugeFile(selector) {
    return this.page.$eval(selector, (field) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new ArrayBuffer(65 << 20)], "huge.psq"));
      Object.assign(field, { files: dataTransfer.files }).dispatchEvent(new Event("change"));
    });
  }

  /**
   * Presses a button of Open & save, and closes that.
   * @param {string} name
   * @returns {Promise<Buffer>} the file that it saves
   */
  async download(name) {
    await this.list();
    await this.page.evaluate(() => {
      const create = (window.createObjectURL ??= URL.createObjectURL);
      // The site's workers have empty blobs for flags, and a picture on its way to PNG has a type.
      window.saved = new Promise((resolve) => {
        URL.createObjectURL = (blob) => (blob.size && !blob.type ? (resolve(blob.arrayBuffer()) ?? "#") : create(blob));
      });
      HTMLAnchorElement.prototype.click = () => {};
    });
    await this.press(name);
    const bytes = await this.page.evaluate(async () => [...new Uint8Array(await window.saved)]);
    await this.press("Close");
    return Buffer.from(bytes);
  }

  /** @returns {Promise<string>} the text of the file */
  async save(format = "SGF") {
    return String(await this.download(`Save ${format}`));
  }

  isLoaded() {
    return this.page.waitForSelector("main[aria-busy=false]", { state: "attached" });
  }

  async reload() {
    await this.isSettled();
    await this.page.reload();
    await this.isLoaded();
  }

  /** Waits until the address holds these moves. @param {string} moves */
  async isAt(moves) {
    await this.page.waitForFunction(
      (all) => (new URLSearchParams(location.hash.slice(1)).get("moves") ?? "") === all,
      moves,
    );
  }

  /** @returns {Promise<string>} The page's own timer for it is no longer, so it runs first. */
  address() {
    return this.page.evaluate(() => new Promise((resolve) => setTimeout(() => resolve(location.href), 100)));
  }

  /** @returns {Promise<string>} the moves on the board, by the address */
  async moves() {
    return new URLSearchParams(new URL(await this.address()).hash.slice(1)).get("moves") ?? "";
  }
}
