"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.Sockets = void 0;
exports.drained = drained;
const peerOf = (socket) => `${socket.remotePort} ${socket.remoteAddress} ${socket.localAddress}`;
function drained(socket) {
    return new Promise((resolve) => {
        const settle = () => {
            socket.off('drain', settle).off('close', settle);
            resolve();
        };
        if (socket.writableNeedDrain)
            socket.setMaxListeners(0).on('drain', settle).on('close', settle);
        else
            resolve();
    });
}
class Sockets {
    limit;
    open = new Map();
    constructor(limit) {
        this.limit = limit;
    }
    add(socket) {
        if (this.open.size >= this.limit && !this.dropOldestIdle()) {
            socket.destroy();
            return;
        }
        const peer = peerOf(socket);
        const entry = { socket, requests: 0 };
        this.open.set(peer, entry);
        socket.once('close', () => this.open.get(peer) === entry && this.open.delete(peer));
    }
    entryOf(socket) {
        return this.open.get(peerOf(socket)) ?? { socket, requests: 0 };
    }
    dropOldestIdle() {
        for (const [peer, { socket, requests }] of this.open) {
            if (requests > 0)
                continue;
            socket.destroy();
            return this.open.delete(peer);
        }
        return false;
    }
}
exports.Sockets = Sockets;
