"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.toLine = exports.keeperFile = void 0;
exports.readKeeperRecord = readKeeperRecord;
exports.readLine = readLine;
exports.answerOf = answerOf;
exports.resultOf = resultOf;
const json_1 = require("../../formats/json");
const failure_1 = require("../../system/failure");
const records_1 = require("../../system/records");
const station_1 = require("../station");
const keeperFile = (station) => (0, station_1.stationPath)(station, 'keeper.json');
exports.keeperFile = keeperFile;
function readKeeperRecord(station) {
    return (0, records_1.readCache)((0, exports.keeperFile)(station), (record) => Number.isInteger(record.process?.pid) && typeof record.socket === 'string');
}
const toLine = (message) => `${JSON.stringify(message)}\n`;
exports.toLine = toLine;
function readLine(stream) {
    return new Promise((resolve) => {
        let text = '';
        stream.setEncoding('utf8').on('error', () => { });
        stream.on('close', () => resolve(undefined));
        stream.on('data', (chunk) => {
            text += chunk;
            if (chunk.endsWith('\n'))
                resolve((0, json_1.tryParseJson)(text));
        });
    });
}
async function answerOf(work) {
    try {
        return { result: await work() };
    }
    catch (error) {
        const { code, message, details } = (0, failure_1.toFailure)(error);
        return { code, message, details };
    }
}
function resultOf(station, answer) {
    if (!answer) {
        throw new failure_1.Failure('STATION_ERROR', `The process that holds station ${station.name} ended during the operation. Try again; a flash must be repeated.`);
    }
    if ('code' in answer)
        throw new failure_1.Failure(answer.code, answer.message, answer.details);
    return answer.result;
}
