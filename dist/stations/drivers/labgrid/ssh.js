"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.sshAdvice = exports.shellWords = exports.sshWords = void 0;
exports.hostName = hostName;
const failure_1 = require("../../../system/failure");
const OPTIONS = [
    'BatchMode=yes',
    'ConnectTimeout=10',
    'ServerAliveInterval=5',
    'ExitOnForwardFailure=yes',
    'ControlMaster=no',
];
function hostName(name) {
    if (typeof name === 'string' && /^[\w:][\w.:@-]*$/.test(name))
        return name;
    throw new failure_1.Failure('STATION_ERROR', `The exporter gives ${JSON.stringify(name)} as its host. Fix its config.`);
}
const sshWords = (host, options) => [
    'ssh',
    '-T',
    ...OPTIONS.flatMap((option) => ['-o', option]),
    ...options,
    hostName(host),
];
exports.sshWords = sshWords;
const shellWords = (host, options = []) => [
    ...(0, exports.sshWords)(host, options),
    'sh',
];
exports.shellWords = shellWords;
const sshAdvice = (host) => `Check that "ssh ${host}" logs in with no prompt`;
exports.sshAdvice = sshAdvice;
