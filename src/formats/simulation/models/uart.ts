import { ENODATA } from '../wire';
import type { Model, World } from './model';

/** The receiving half. What the firmware sends goes to the board's listener. */
export function uartModel(world: World): Model & { feed(bytes: Buffer): void } {
  let waiting: Buffer = Buffer.alloc(0);
  return {
    hear() {
      const [byte] = waiting;
      waiting = waiting.subarray(1);
      return byte === undefined ? { number: ENODATA, holds: true } : { number: byte };
    },
    restart() {
      waiting = Buffer.alloc(0);
    },
    feed(bytes) {
      waiting = Buffer.concat([waiting, bytes]);
      world.interrupt();
    },
  };
}
