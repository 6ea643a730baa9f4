"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.findUsedSignals = findUsedSignals;
const format_error_1 = require("../../formats/format-error");
const circuit_1 = require("../../formats/simulation/circuit");
const failure_1 = require("../../system/failure");
function addUart(circuit, name, { uarts }) {
    const number = circuit.uart(name) ?? 0;
    if (number === circuit.uart())
        throw new format_error_1.FormatError(`${name} is the console. Leave uart out.`);
    const other = uarts.get(number) ?? name;
    if (other !== name)
        throw new format_error_1.FormatError(`${name} is the same UART as ${other}. Use one name for it.`);
    uarts.set(number, name);
}
function findUsedSignals(circuit, uses) {
    const used = { outputs: [], uarts: new Map() };
    const trial = new circuit_1.Circuit(circuit.board, { seed: 0, storage: new Map(), now: () => 0 });
    for (const [index, { inputs = {}, button, outputs = [], uart, display }] of uses.entries()) {
        try {
            for (const [name, value] of Object.entries(inputs))
                trial.input(name)(value);
            if (button !== undefined)
                trial.checkButton(button);
            for (const name of outputs)
                if (!used.outputs.some(([known]) => known === name))
                    used.outputs.push([name, circuit.output(name)]);
            if (uart !== undefined)
                addUart(circuit, uart, used);
            if (display)
                trial.picture();
        }
        catch (error) {
            throw error instanceof format_error_1.FormatError
                ? new failure_1.Failure('INVALID_ARGUMENTS', `steps[${index}]: ${error.message}`)
                : error;
        }
    }
    return used;
}
