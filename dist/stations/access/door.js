"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.record = record;
exports.recordFailure = recordFailure;
exports.prepare = prepare;
exports.audited = audited;
exports.inTurn = inTurn;
exports.callKeeper = callKeeper;
exports.askInTurn = askInTurn;
exports.operate = operate;
const text_1 = require("../../formats/text/text");
const failure_1 = require("../../system/failure");
const holder_1 = require("../../system/holder");
const lock_1 = require("../../system/lock");
const project_1 = require("../../system/project");
const capabilities_1 = require("../capabilities");
const config_1 = require("../config");
const client_1 = require("../keeper/client");
const wire_1 = require("../keeper/wire");
const station_1 = require("../station");
const activity_1 = require("./activity");
const audit_1 = require("./audit");
function record({ project, station, caller, sessionId }, entry, since) {
    const settings = (0, config_1.readAudit)(project);
    try {
        (0, audit_1.appendAudit)(settings, {
            timestamp: new Date().toISOString(),
            station: station.name,
            operation: entry.operation,
            session_id: sessionId ?? null,
            caller: caller.name,
            result: entry.result,
            duration_ms: Math.max(0, Date.now() - since),
            details: entry.details,
        });
        return undefined;
    }
    catch (error) {
        return `This is missing from the audit log in ${settings.folder}. ${(0, failure_1.toFailure)(error).message}`;
    }
}
function recordFailure(call, operation, error, since, details = {}) {
    const { code, message } = (0, failure_1.toFailure)(error);
    const result = code === 'STATION_LOCKED' || code === 'FORBIDDEN' ? 'refused' : 'error';
    record(call, { operation, result, details: { ...details, code, error: (0, text_1.clip)(message, 300) } }, since);
}
function prepare(project) {
    (0, holder_1.expectManyLocks)((0, project_1.statePathForWriting)(project));
    (0, audit_1.prepareAudit)((0, config_1.readAudit)(project));
}
async function audited(call, operation, work) {
    const since = Date.now();
    const details = {};
    try {
        const result = await work(details);
        const warning = record(call, { operation, result: 'success', details }, since);
        return warning ? { ...result, warning } : result;
    }
    catch (error) {
        recordFailure(call, operation, error, since, details);
        throw error;
    }
}
async function inTurn(station, work, signal) {
    for (;;) {
        try {
            return await (0, lock_1.withLock)((0, station_1.stationPath)(station, 'turn'), work, { signal, overtakes: true });
        }
        catch (error) {
            if (!(error instanceof wire_1.TurnLost))
                throw error;
        }
    }
}
function callKeeper({ station, signal }, check, request) {
    const inItsTurn = ({ ticket }) => {
        check();
        return client_1.KeeperLine.open(station, { ...request, ticket }, signal).catch((error) => {
            if ((0, capabilities_1.poolOf)(station))
                check();
            throw error;
        });
    };
    return inTurn(station, inItsTurn, signal);
}
function askInTurn(call, check) {
    return async (operation, args) => {
        const { line, result } = await callKeeper(call, check, { operation, args });
        line.close();
        return result;
    };
}
function operate(call, operation, needs, work) {
    const { project, station } = call;
    prepare(project);
    return audited(call, operation, async (details) => {
        const { check, end } = await (0, activity_1.beginActivity)(station, call);
        try {
            if (needs && !(0, capabilities_1.capabilitiesOf)(station).includes(needs))
                throw (0, capabilities_1.unsupported)(station, needs);
            return await work({ ask: askInTurn(call, check), check, details });
        }
        finally {
            await end();
        }
    });
}
