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
exports.subjectOf = void 0;
exports.twisterJob = twisterJob;
const invoke_1 = require("../../tool/invoke");
const request_1 = require("../../zephyr/twister/request");
const tools_1 = require("../tools");
const subjectOf = ({ path, board, filter, station }) => ({
    path,
    ...(board && { board }),
    ...(filter && { filter }),
    ...(station && { station }),
});
exports.subjectOf = subjectOf;
async function twisterJob(args, context) {
    const { station } = args;
    const tests = { ...(0, request_1.resolveTests)(context, args), station };
    const job = { kind: 'tests', subject: (0, exports.subjectOf)(args), blank: request_1.NO_TESTS };
    const { measure, budget, sanitize, repeat, seed } = args;
    const isMeasured = measure.length + budget.length > 0 || sanitize || repeat !== undefined || seed !== undefined;
    if (station === undefined && !isMeasured && !args.simulate) {
        const caller = (0, invoke_1.whyForbidden)(tools_1.runFirmware, context) ? undefined : context.caller;
        const input = { tests, caller };
        return { ...job, runner: require.resolve('./twister-job'), input, shareable: true };
    }
    const { input, blank } = await (await Promise.resolve().then(() => __importStar(require('./suites-request')))).suitesRequest(tests, args, context);
    return { ...job, blank: { ...request_1.NO_TESTS, ...blank }, runner: require.resolve('./suites-job'), input };
}
