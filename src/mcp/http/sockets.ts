import type { Socket } from 'node:net';

export interface OpenSocket {
  socket: Socket;
  /** Requests of known callers that it carries now. */
  requests: number;
}

/** Requests arrive on a TLS socket, and connections on the TCP socket beneath it. Both have these addresses. */
const peerOf = (socket: Socket): string =>
  `${socket.remotePort} ${socket.remoteAddress} ${socket.localAddress}`;

/** Settles when what was written has been sent, or the socket has closed. */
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
  private readonly open = new Map<string, OpenSocket>();

  constructor(private readonly limit: number) {}

  add(socket: Socket): void {
    if (this.open.size >= this.limit && !this.dropOldestIdle()) {
      socket.destroy();
      return;
    }
    const peer = peerOf(socket);
    const entry = { socket, requests: 0 };
    this.open.set(peer, entry);
    socket.once('close', () => this.open.get(peer) === entry && this.open.delete(peer));
  }

  entryOf(socket: Socket): OpenSocket {
    return this.open.get(peerOf(socket)) ?? { socket, requests: 0 };
  }

  private dropOldestIdle(): boolean {
    for (const [peer, { socket, requests }] of this.open) {
      if (requests > 0) continue;
      socket.destroy();
      return this.open.delete(peer);
    }
    return false;
  }
}
