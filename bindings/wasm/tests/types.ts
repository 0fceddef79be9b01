// The JavaScript must be what shisan.d.ts declares.

import * as implementation from "../js/index.js";
import type * as declared from "../shisan.js";

type Public<T> = { [Name in keyof T]: T[Name] };

export const position: Public<declared.Position> = new implementation.Position();
export const engine: Public<declared.Engine> = new implementation.Engine();
export const record: Public<declared.GameRecord> = new implementation.GameRecord();
export const readRecords: typeof declared.readRecords = implementation.readRecords;
