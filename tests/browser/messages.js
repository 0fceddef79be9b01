// The languages' files against the page's source. It needs no browser.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { parse, Visitor } from "@fluent/syntax";
import ts from "typescript";

const PAGE = path.join(import.meta.dirname, "../../src/toolbox/web/static");
/** What `core/language.js` can format. */
const SUPPORTED =
  /^(Message|Identifier|Pattern|TextElement|Placeable|SelectExpression|Variant|NumberLiteral|(Variable|Message)Reference|Comment)$/;

/** Each message that the page can ask for, by the types of the calls to `t`, with the variables that all of them give. */
function usedMessages() {
  const used = new Map();
  const note = (id, names) => used.set(id, used.get(id)?.filter((name) => names.includes(name)) ?? names);
  const markup = readFileSync(path.join(PAGE, "index.html"), "utf8");
  for (const [, id] of markup.matchAll(/ data-t(?:-\w+)?="([^"]*)"/g)) note(id, []);
  const { config } = ts.readConfigFile(path.join(import.meta.dirname, "tsconfig.json"), ts.sys.readFile);
  const { fileNames, options } = ts.parseJsonConfigFileContent(config, ts.sys, import.meta.dirname);
  const program = ts.createProgram(fileNames, options);
  const checker = program.getTypeChecker();
  const choices = (node) => [checker.getTypeAtLocation(node)].flatMap((type) => (type.isUnion() ? type.types : type));
  function visit(node) {
    if (ts.isCallExpression(node) && node.expression.getText() === "t") {
      const [id, values] = node.arguments;
      const names = values ? choices(values).flatMap((type) => type.getProperties().map(({ name }) => name)) : [];
      for (const type of choices(id)) note(type.value ?? assert.fail(`${node.getText()} may name any message`), names);
    }
    ts.forEachChild(node, visit);
  }
  for (const name of fileNames) if (!name.endsWith("/language.js")) visit(program.getSourceFile(name));
  return used;
}

/** The variables and the other messages that a message refers to. */
class References extends Visitor {
  variables = [];
  messages = [];

  genericVisit(node) {
    assert.match(node.type, SUPPORTED);
    if (node.type === "VariableReference") this.variables.push(node.id.name);
    if (node.type === "MessageReference") this.messages.push(node.id.name);
    super.genericVisit(node);
  }
}

function messagesOf(file) {
  const messages = new Map();
  for (const entry of parse(readFileSync(path.join(PAGE, "locales", file), "utf8"), { withSpans: false }).body) {
    assert.notEqual(entry.type, "Junk", entry.content);
    if (entry.type.endsWith("Comment")) continue;
    assert.ok(!messages.has(entry.id.name), `${entry.id.name} stands twice`);
    messages.set(entry.id.name, new References());
    messages.get(entry.id.name).visit(entry);
  }
  return messages;
}

let used;

for (const file of readdirSync(path.join(PAGE, "locales"))) {
  test(`${file} has every message that the page uses, and no other`, () => {
    const [messages, reached, faults] = [messagesOf(file), new Set(), []];
    function check(id, given) {
      reached.add(id);
      if (!messages.has(id)) return faults.push(`${id} is missing`);
      const { variables, messages: others } = messages.get(id);
      for (const name of variables) if (!given.includes(name)) faults.push(`${id} is not given $${name}`);
      for (const other of others) check(other, given);
    }
    for (const [id, given] of (used ??= usedMessages())) check(id, given);
    for (const id of messages.keys()) if (!reached.has(id)) faults.push(`${id} is unused`);
    assert.deepEqual(faults, []);
  });
}
