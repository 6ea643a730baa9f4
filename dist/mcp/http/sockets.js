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
    seats = new Map();
    constructor(limit) {
        this.limit = limit;
    }
    add(socket) {
        if (this.seats.size >= this.limit && !this.dropOldestIdle()) {
            socket.destroy();
            return;
        }
        const peer = peerOf(socket);
        const seat = { socket, requests: 0 };
        this.seats.set(peer, seat);
        socket.once('close', () => this.seats.get(peer) === seat && this.seats.delete(peer));
    }
    seatOf(socket) {
        return this.seats.get(peerOf(socket)) ?? { socket, requests: 0 };
    }
    dropOldestIdle() {
        for (const [peer, { socket, requests }] of this.seats) {
            if (requests > 0)
                continue;
            socket.destroy();
            return this.seats.delete(peer);
        }
        return false;
    }
}
exports.Sockets = Sockets;
