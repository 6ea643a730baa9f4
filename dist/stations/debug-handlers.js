"use strict";
var __createBinding = (this && this.__createBinding) || (Object.create ? (function(o, m, k, k2) {
    if (k2 === undefined) k2 = k;
    var desc = Object.getOwnPropertyDescriptor(m, k);
    if (!desc || ("get" in desc ? !m.__esModule : desc.writable || desc.configurable)) {
      desc = { enumerable: true, get: function() { return m[k]; } };
    }
    Object.defineProperty(o, k2, desc);
}) : (function(o, m, k, k2) {
    if (k2 === undefined) k2 = k;
    o[k2] = m[k];
}));
var __setModuleDefault = (this && this.__setModuleDefault) || (Object.create ? (function(o, v) {
    Object.defineProperty(o, "default", { enumerable: true, value: v });
}) : function(o, v) {
    o["default"] = v;
});
var __importStar = (this && this.__importStar) || (function () {
    var ownKeys = function(o) {
        ownKeys = Object.getOwnPropertyNames || function (o) {
            var ar = [];
            for (var k in o) if (Object.prototype.hasOwnProperty.call(o, k)) ar[ar.length] = k;
            return ar;
        };
        return ownKeys(o);
    };
    return function (mod) {
        if (mod && mod.__esModule) return mod;
        var result = {};
        if (mod != null) for (var k = ownKeys(mod), i = 0; i < k.length; i++) if (k[i] !== "default") __createBinding(result, mod, k[i]);
        __setModuleDefault(result, mod);
        return result;
    };
})();
Object.defineProperty(exports, "__esModule", { value: true });
exports.stationEval = stationEval;
exports.stationRunTo = stationRunTo;
exports.listThreads = listThreads;
exports.showPeripheral = showPeripheral;
exports.decodeCrash = decodeCrash;
const text_1 = require("../formats/text/text");
const failure_1 = require("../system/failure");
const files_1 = require("../system/files");
const limits_1 = require("../system/limits");
const user_path_1 = require("../tool/user-path");
const validate_1 = require("../tool/validate");
const door_1 = require("./access/door");
const station_call_1 = require("./access/station-call");
const plan_1 = require("./debugger/plan");
const handlers_1 = require("./handlers");
const peripheral_1 = require("./inspection/peripheral");
const svd_file_1 = require("./inspection/svd-file");
function stationEval(args, context) {
    const { expressions, thread, frame } = args;
    return (0, door_1.operate)((0, station_call_1.stationCallOf)(args, context), 'eval', undefined, ({ ask, details }) => {
        details.expressions = (0, text_1.clip)(expressions.join('; '), 300);
        if (expressions.length === 0)
            throw (0, validate_1.invalidArgument)('expressions', 'needs at least one.');
        (0, plan_1.checkExpressionList)(expressions);
        return ask('evaluate', { expressions, thread, frame });
    });
}
function stationRunTo(args, context) {
    const { break_at, watch, step, restart, timeout_s } = args;
    return (0, door_1.operate)((0, station_call_1.stationCallOf)(args, context), 'run_to', undefined, ({ ask, details }) => {
        Object.assign(details, {
            break_at: break_at && (0, text_1.clip)(break_at, 300),
            watch: watch && (0, text_1.clip)(watch, 300),
            step,
            restart,
        });
        const plan = (0, plan_1.planOf)(args);
        if (!plan)
            throw new failure_1.Failure('INVALID_ARGUMENTS', 'Pass one of "break_at", "watch" and "step".');
        return ask('runTo', { ...plan, restart, timeoutS: timeout_s });
    });
}
function listThreads(args, context) {
    return (0, door_1.operate)((0, station_call_1.stationCallOf)(args, context), 'threads', undefined, ({ ask }) => ask('threads', {}));
}
function showPeripheral(args, context) {
    const { name, offset } = args;
    const call = (0, station_call_1.stationCallOf)(args, context);
    return (0, door_1.operate)(call, 'peripheral', 'memory', ({ ask, details }) => {
        details.name = name && (0, text_1.clip)(name, 100);
        return (0, svd_file_1.withDevice)(call.station, async (device) => name === undefined
            ? (0, peripheral_1.listPeripherals)(device, offset)
            : (0, peripheral_1.readPeripheralRegisters)(device, name, offset, async (accesses) => (await ask('readEachOnce', { accesses })).data));
    });
}
function readLog({ text, log_path }, context) {
    if (text !== undefined && log_path)
        throw (0, validate_1.invalidArgument)('log_path', 'cannot go with text. Pass one.');
    if (text !== undefined)
        return Buffer.from(text);
    if (!log_path)
        throw (0, validate_1.invalidArgument)('text', 'or log_path is required.');
    const path = (0, user_path_1.resolveUserPath)(context, log_path);
    const bytes = (0, files_1.readBytes)(path, limits_1.LIMITS.jobLogBytes);
    if (!bytes)
        throw (0, validate_1.invalidArgument)('log_path', `names ${path}, which does not exist.`);
    return bytes;
}
async function decodeCrash(args, context) {
    const log = readLog(args, context);
    const firmware = await (0, handlers_1.chooseFirmware)({ ...args, address: undefined }, context);
    return (await Promise.resolve().then(() => __importStar(require('./inspection/decode-crash')))).decodeLog(log, firmware);
}
