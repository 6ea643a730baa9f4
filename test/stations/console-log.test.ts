import assert from 'node:assert/strict';
import { EventEmitter } from 'node:events';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { ConsoleLog, consoleEnd, readConsole } from '../../src/stations/console/log';
import { MiB } from '../../src/system/limits';
import { tempFolder } from '../support/sandbox';

test('the log keeps its last 16 MiB, and cursors count on across parts and writers', (t) => {
  t.mock.timers.enable({ apis: ['setTimeout'] });
  const station = { folder: tempFolder(t) };
  for (const letters of ['abcdefghi', 'jklmnopqrstu']) {
    const source = Object.assign(new EventEmitter(), { pause: () => source });
    new ConsoleLog(station, { onOutput() {}, onGap() {} }).capture(source);
    for (const letter of letters) source.emit('data', Buffer.alloc(MiB, letter));
  }
  const read = (cursor) => {
    const { start, bytes } = readConsole(station, cursor, 4);
    return [start, String(bytes)];
  };
  assert.equal(readdirSync(join(station.folder, 'console')).length, 4);
  assert.equal(consoleEnd(station), 21 * MiB);
  assert.deepEqual(read(0), [8 * MiB, 'iiii']);
  assert.deepEqual(read(12 * MiB - 1), [12 * MiB - 1, 'lmmm']);
  assert.deepEqual(read(21 * MiB - 1), [21 * MiB - 1, 'u']);
});
