"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.STEP_KINDS = void 0;
const eval_1 = require("./eval");
const expect_1 = require("./expect");
const hex_1 = require("./hex");
const inputs_1 = require("./inputs");
const match_1 = require("./match");
const outputs_1 = require("./outputs");
const reset_1 = require("./reset");
const send_1 = require("./send");
const wait_1 = require("./wait");
exports.STEP_KINDS = [
    expect_1.expect,
    match_1.match,
    send_1.send,
    hex_1.sendHex,
    hex_1.expectHex,
    wait_1.wait,
    reset_1.reset,
    reset_1.expectReset,
    eval_1.evalStep,
    inputs_1.press,
    inputs_1.set,
    outputs_1.check,
    outputs_1.pulses,
    outputs_1.screenshot,
];
