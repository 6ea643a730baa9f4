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
exports.INSTRUCTIONS = exports.TOOLSETS = void 0;
const tools_1 = require("./base/tools");
const tools_2 = require("./blueprint/tools");
const tools_3 = require("./jobs/tools");
const tools_4 = require("./modules/tools");
const debug_tools_1 = require("./stations/debug-tools");
const tools_5 = require("./stations/tools");
const tools_6 = require("./workflows/tools");
const tools_7 = require("./zephyr/tools");
exports.TOOLSETS = {
    base: [...tools_1.baseTools, tools_6.doctor],
    zephyr: [...tools_7.zephyrTools, tools_6.runTests, ...tools_3.jobTools],
    modules: [...(0, tools_4.moduleTools)(() => Promise.resolve().then(() => __importStar(require('./workflows/modules')))), ...tools_3.jobTools],
    stations: [tools_6.runFirmware, ...tools_5.stationTools, ...tools_3.jobTools],
    debug: [...debug_tools_1.debuggerTools, ...debug_tools_1.inspectionTools],
    blueprint: (0, tools_2.blueprintTools)(() => Promise.resolve().then(() => __importStar(require('./workflows/gates')))),
};
exports.INSTRUCTIONS = [
    {
        tools: ['lookup'],
        text: 'Zephyr versions differ, so never guess a Kconfig symbol, binding or function: ask lookup, then edit.',
    },
    {
        tools: ['run_firmware'],
        text: 'To see whether a change works, call run_firmware with steps that act on it and check the outcome. It builds, runs and gives one verdict. Start with simulate: true, which needs no hardware, and measure: ["coverage"].',
    },
    {
        tools: ['build_status'],
        text: 'A failed job names the line to edit: see error, then diagnostics[0], failed_step, fault.frames or causes. Fix that and call again.',
    },
    {
        tools: ['run_firmware', 'run_tests'],
        text: 'After a pass, read what did not run: coverage.changed_missed, changed_absent and simulated.left_out. Save the steps as APP/scenarios/NAME.yaml, which run_tests repeats. Then run on the real board, and say which of the two you saw pass.',
    },
    { tools: ['build', 'clean'], text: 'build only compiles, and notices edits, so skip pristine and clean.' },
    { tools: ['create_app'], text: 'create_app starts an app, or copies a sample.' },
    { tools: ['build_config', 'build_size'], text: 'build_config and build_size show what an image became.' },
    {
        tools: ['start_module_build'],
        text: 'start_module_build compiles what is no Zephyr app, with make, CMake, cargo and others.',
    },
    {
        tools: ['build_status'],
        text: 'If a job is still running, call build_status with its build_id and wait_s; do not start it again.',
    },
    {
        tools: ['station_acquire', 'station_flash', 'station_release'],
        text: 'To debug by hand: station_acquire, station_flash, the other station tools, then station_release. Stations are shared.',
    },
    {
        tools: ['run_firmware', 'station_eval', 'station_run_to'],
        text: 'A wrong value needs no printk: pass break_at or watch to run_firmware, or use station_run_to and station_eval.',
    },
    {
        tools: ['pipeline_advance', 'pdca_update'],
        text: 'Record progress with pipeline_advance or pdca_update, passing job ids as evidence.',
    },
    { tools: ['doctor'], text: 'If the setup seems broken, call doctor.' },
];
