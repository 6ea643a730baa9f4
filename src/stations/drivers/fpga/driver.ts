import { setTimeout as sleep } from 'node:timers/promises';
import { formatIntelHex } from '../../../formats/images/intel-hex';
import { lastLines } from '../../../formats/text/text';
import { Failure } from '../../../system/failure';
import { checkMachine, checkNotForSlot } from '../../images/image';
import type { Image } from '../../parts/firmware';
import type { Call, Flasher, Power } from '../../parts/parts';
import { readTargetRecord } from '../../target-record';
import type { Endpoint } from '../dial';
import type { Driver } from '../driver';
import { readEndpoint, readTimeouts, type Timeouts } from '../settings';
import { askController, controllerFailure, demand } from './controller';
import { ControllerCore } from './core';

const POWER_UP_MS = 500;
const VOLTAGES = [1.8, 2.5, 3.3];

interface Settings extends Endpoint, Timeouts {
  voltage?: number;
}

async function identify(settings: Settings, { signal }: Call): Promise<string> {
  const answer = await askController(settings, {
    method: 'POST',
    path: '/jlink/connect',
    timeoutS: settings.timeoutS,
    signal,
  });
  const text = [answer.stdout, answer.error].filter((part) => typeof part === 'string').join('\n');
  const core = /(?<!\S)([A-Z][\w+-]{0,39}) identified\./.exec(text)?.[1];
  if (core && answer.success !== false) return core;
  if (/0xFFFFFFFF/i.test(text))
    throw new Failure(
      'TARGET_LOCKED',
      'The target is locked: it reads 0xFFFFFFFF. station_recover cures that.',
    );
  const said = lastLines(text.trim(), 400) || 'it gave no reason';
  throw controllerFailure(
    settings,
    'STATION_UNREACHABLE',
    `found no core (${said}). Check the power, or try station_recover.`,
  );
}

function uploadOf({ isPlaced, format, segments, bytes }: Image, verify: boolean): FormData {
  const content = isPlaced && format !== 'hex' ? formatIntelHex(segments) : bytes;
  const form = new FormData();
  form.set('firmware', new Blob([content]), isPlaced ? 'firmware.hex' : 'firmware.bin');
  form.set('verify', String(verify));
  return form;
}

const flasherOf = (settings: Settings): Flasher => ({
  async check({ images }) {
    for (const image of images) {
      checkMachine(image, 'arm');
      checkNotForSlot(image);
    }
  },
  async flash({ images }, { verify }, { signal }) {
    for (const image of images)
      await demand(settings, {
        method: 'POST',
        path: '/jlink/flash',
        body: uploadOf(image, verify),
        timeoutS: settings.flashTimeoutS,
        signal,
      });
    return { verified: verify };
  },
});

const powerOf = (settings: Settings): Power => ({
  async cycle({ signal }) {
    const body = new Blob([JSON.stringify({ action: 'cycle', voltage: settings.voltage })], {
      type: 'application/json',
    });
    await demand(settings, {
      method: 'POST',
      path: '/jlink/power',
      body,
      timeoutS: settings.timeoutS,
      signal,
    });
    await sleep(POWER_UP_MS);
  },
});

/** An FPGA board with a J-Link, behind the lab controller's HTTP API. */
export const fpga: Driver<Settings> = {
  key: 'fpga',
  isTarget: true,
  read(setting) {
    setting.withKeys('host', 'port', 'voltage', 'timeout', 'flash_timeout');
    const voltage = setting.get('voltage').optional?.number();
    if (voltage !== undefined && !VOLTAGES.includes(voltage))
      setting.get('voltage').refuse(`must be one of ${VOLTAGES.join(', ')}`);
    return { ...readEndpoint(setting, { port: 5000 }), voltage, ...readTimeouts(setting, 30) };
  },
  parts: (settings, station) => ({
    probe: {
      canWrite: false,
      attach: async ({ signal }) => new ControllerCore(settings, signal, readTargetRecord(station).halted),
      identify: (call) => identify(settings, call),
    },
    flasher: flasherOf(settings),
    power: settings.voltage === undefined ? undefined : powerOf(settings),
    remedies: { power: 'It has no fpga.voltage, and a guess could harm the board. Add it to the config' },
  }),
};
