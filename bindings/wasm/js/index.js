export { Engine } from "./engine.js";
export { Position } from "./position.js";
export { GameRecord, readRecords, writeRecords } from "./records.js";
