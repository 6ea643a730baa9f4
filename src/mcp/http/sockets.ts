import type { Socket } from 'node:net';

export interface Seat {
  socket: Socket;
  /** Requests of known callers that it carries now. */
  requests: number;
}

/** A TLS socket and the TCP socket beneath it share nothing public but this. */
const peerOf = (socket: Socket): string =>
  `${socket.remotePort} ${socket.remoteAddress} ${socket.localAddress}`;

/** Settles when what was written has left, or never will. */
export function drained(socket: Socket): Promise<void> {
  return new Promise((resolve) => {
    const settle = (): void => {
      socket.off('drain', settle).off('close', settle);
      resolve();
    };
    if (socket.writableNeedDrain) socket.setMaxListeners(0).on('drain', settle).on('close', settle);
    else resolve();
  });
}

/** Bounds the open connections. Silent ones make way for new ones, so they cannot lock anybody out. */
export class Sockets {
  private readonly seats = new Map<string, Seat>();

  constructor(private readonly limit: number) {}

  add(socket: Socket): void {
    if (this.seats.size >= this.limit && !this.dropOldestIdle()) {
      socket.destroy();
      return;
    }
    const peer = peerOf(socket);
    const seat = { socket, requests: 0 };
    this.seats.set(peer, seat);
    socket.once('close', () => this.seats.get(peer) === seat && this.seats.delete(peer));
  }

  seatOf(socket: Socket): Seat {
    return this.seats.get(peerOf(socket)) ?? { socket, requests: 0 };
  }

  private dropOldestIdle(): boolean {
    for (const [peer, { socket, requests }] of this.seats) {
      if (requests > 0) continue;
      socket.destroy();
      return this.seats.delete(peer);
    }
    return false;
  }
}
