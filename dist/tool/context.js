"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.Connection = void 0;
exports.localCaller = localCaller;
function localCaller() {
    return { name: process.env.USER || process.env.USERNAME || 'local', role: 'operate', remote: false };
}
class Connection {
    transport;
    isShared;
    lastJobId;
    leases = new Map();
    lanes = new Map();
    constructor(transport, isShared = false) {
        this.transport = transport;
        this.isShared = isShared;
    }
}
exports.Connection = Connection;
