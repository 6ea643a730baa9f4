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
exports.warmUp = exports.run = void 0;
const tables_1 = require("../../jobs/building/tables");
const spawn_1 = require("../../stations/keeper/spawn");
const job_1 = require("../../zephyr/twister/job");
const kept_builds_1 = require("../../zephyr/twister/kept-builds");
const last_run_1 = require("../../zephyr/twister/last-run");
const run = async (job, { tests, caller }) => {
    const outcome = caller && (0, last_run_1.lastRunOf)(tests) && (await (await Promise.resolve().then(() => __importStar(require('./rerun')))).rerun(job, tests, caller));
    if (outcome === 'concluded')
        return;
    await (0, job_1.runTwister)(job, tests);
    if (outcome === 'doubtful')
        (0, last_run_1.insistOnTwister)(tests);
};
exports.run = run;
const warmUp = async ({ tests, caller }) => {
    (0, tables_1.readTablesAhead)((0, kept_builds_1.memoryOf)(tests));
    if (!caller || !(0, last_run_1.lastRunOf)(tests))
        return;
    (0, spawn_1.startKeeperAhead)();
    await Promise.resolve().then(() => __importStar(require('./rerun')));
};
exports.warmUp = warmUp;
