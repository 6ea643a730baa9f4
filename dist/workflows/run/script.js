"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.planFor = planFor;
const api_1 = require("../../stations/api");
const read_1 = require("../../steps/read");
const short_form_1 = require("../../steps/short-form");
function planFor(script) {
    const { reject, stops } = script;
    const timeoutMs = script.timeoutS * 1000;
    const given = script.steps && (0, read_1.readStepsArgument)(script.steps);
    const needsStop = given ? !given.some(({ looks }) => looks) : script.expect.length === 0;
    const stopping = stops ? [(0, short_form_1.awaitStops)((0, api_1.describeMiss)(stops.goal, stops.condition), needsStop)] : [];
    if (given)
        return { steps: [...given, ...stopping], reject, timeoutMs };
    return {
        steps: (0, short_form_1.shortFormSteps)(script, stopping),
        reject,
        timeoutMs,
        hasOneLimit: true,
        allowsRestarts: true,
        forgivesExitCode: script.holdS === 0,
    };
}
