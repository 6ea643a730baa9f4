"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.INSTRUCTIONS = exports.TOOLSETS = void 0;
const tools_1 = require("./base/tools");
const tools_2 = require("./blueprint/tools");
const tools_3 = require("./jobs/tools");
const tools_4 = require("./modules/tools");
const tools_5 = require("./stations/tools");
const tools_6 = require("./zephyr/tools");
exports.TOOLSETS = {
    base: tools_1.baseTools,
    zephyr: [...tools_6.zephyrTools, ...tools_3.jobTools],
    modules: tools_4.moduleTools,
    stations: tools_5.stationTools,
    blueprint: tools_2.blueprintTools,
};
exports.INSTRUCTIONS = '';
