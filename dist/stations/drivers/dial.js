"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.describeEndpoint = void 0;
exports.dial = dial;
const node_net_1 = require("node:net");
const failure_1 = require("../../system/failure");
const describeEndpoint = ({ host, port }) => `${host.includes(':') ? `[${host}]` : host}:${port}`;
exports.describeEndpoint = describeEndpoint;
function dial({ host, port }, timeoutS) {
    return new Promise((resolve, reject) => {
        const socket = (0, node_net_1.connect)({ host, port, noDelay: true, keepAlive: true, keepAliveInitialDelay: 5000 });
        const timer = setTimeout(() => socket.destroy(new Error(`no answer in ${timeoutS} s`)), timeoutS * 1000);
        socket.on('error', (error) => reject(new Error((0, failure_1.errorCode)(error) ?? error.message)));
        socket.on('close', () => clearTimeout(timer));
        socket.on('connect', () => {
            clearTimeout(timer);
            resolve(socket);
        });
    });
}
