"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.controlOf = controlOf;
const board_1 = require("./board");
const emulator_1 = require("./emulator");
const program_1 = require("./program");
function controlOf(held) {
    const { simulator, probe } = held.parts;
    if (!simulator)
        return (0, board_1.boardControl)(held);
    return probe ? (0, emulator_1.emulatorControl)(held, simulator, probe) : (0, program_1.programControl)(held, simulator);
}
