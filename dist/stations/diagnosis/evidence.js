"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.stoppedProgramOf = void 0;
const stoppedProgramOf = (evidence) => evidence.fatalError ?? (evidence.source === 'exit' ? evidence.exit : undefined);
exports.stoppedProgramOf = stoppedProgramOf;
