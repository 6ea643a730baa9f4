import { dirname } from 'node:path';
import type { Setting } from '../../../system/yaml-file';
import { flasherThrough } from '../../gdb/load';
import type { Power } from '../../parts/parts';
import type { Pool } from '../../parts/pool';
import type { Station } from '../../station';
import type { Endpoint } from '../dial';
import type { Driver } from '../driver';
import { runStationCommand } from '../run-command';
import { OwnedProbe } from '../runners/owned-server';
import { forgetWiring } from '../runners/wiring';
import { placeConsole } from './console';
import { DEBUG_PROBE, mayHave, type PlaceHold, type PlaceRequest, POWER_SWITCH } from './hold';
import { placeServerCommand, planServer } from './probe';

const DEFAULT_PORT = 20408;
const FLASH_S = 600;
const POWER_S = 120;

interface Settings extends PlaceRequest {
  runner?: string;
  cwd: string;
}

function readCoordinator(setting: Setting): Endpoint {
  const text = setting.optional?.text() ?? process.env.LG_COORDINATOR;
  if (!text) return setting.refuse('is missing. Add it, or set LG_COORDINATOR');
  const [, name, address, port = DEFAULT_PORT] =
    /^(?:([\w.-]+)|\[([\da-f:.]+)\])(?::(\d+))?$/i.exec(text) ?? [];
  const host = name ?? address;
  if (host && Number(port) > 0 && Number(port) < 65536) return { host, port: Number(port) };
  const source = setting.optional ? '' : ' from LG_COORDINATOR';
  const age = /^wss?:/.test(text) ? '. That is the address of a labgrid before 25.0, which is too old' : '';
  return setting.refuse(`must be HOST or HOST:PORT, not "${text}"${source}${age}`);
}

/** HTTP/2 loads only for a station that needs it. */
const poolOfPlaces = (wish: PlaceRequest, station: Station): Pool<PlaceHold> => ({
  places: async () => (await import('./pool')).places(wish),
  confirm: async (hold) => (await import('./pool')).confirm(hold),
  giveBack: async (hold) => (await import('./pool')).giveBack(hold),
  async hold(events, signal) {
    // It names the probe of the last place.
    forgetWiring(station);
    await (await import('./pool')).hold(wish, events, signal);
  },
});

/** The call's environment names the coordinator, the place and its holder. */
const clientPower = (cwd: string): Power => ({
  isCommand: true,
  async cycle(call) {
    const { LG_COORDINATOR = '', LG_PLACE = '' } = call.env;
    const words = ['labgrid-client', '-x', LG_COORDINATOR, `--place=${LG_PLACE}`, 'power', 'cycle'];
    const advise = (): string => 'See its output, or give the station commands.power_cycle';
    await runStationCommand({ words, cwd, timeoutS: POWER_S, advise }, call);
  },
});

/** A place in a lab that labgrid coordinates. */
export const labgrid: Driver<Settings> = {
  key: 'labgrid',
  isTarget: true,
  companionKeys: ['runner'],
  source: 'labgrid',
  read(setting, _project, station) {
    setting.withKeys('coordinator', 'place', 'tags');
    const place = setting.get('place').optional?.text();
    const tags = setting.get('tags').entries();
    if (!place === (tags.length === 0)) setting.refuse('needs either place or tags');
    return {
      coordinator: readCoordinator(setting.get('coordinator')),
      place: place || undefined,
      tags: Object.fromEntries(tags.map(([key, value]) => [key, value.text()])),
      runner: station.get('runner').optional?.text(),
      cwd: dirname(setting.file),
    };
  },
  parts(settings, station) {
    const probe = new OwnedProbe(station, (start, call) => placeServerCommand(station, start, call));
    return {
      pool: poolOfPlaces(settings, station),
      console: placeConsole(station),
      flasher: flasherThrough(probe, FLASH_S),
      probe: mayHave(station, DEBUG_PROBE) ? probe : undefined,
      power: mayHave(station, POWER_SWITCH) ? clientPower(settings.cwd) : undefined,
    };
  },
  amend({ runner }, station, { flasher, probe }) {
    if (!flasher || !probe) return {};
    const check: typeof flasher.check = async (firmware, call) => {
      // A flash command needs no debug server.
      await planServer(station, runner, firmware, call).catch((error) => {
        if (!flasher.isCommand) throw error;
      });
      if (probe instanceof OwnedProbe) probe.allowReset();
      await flasher.check?.(firmware, call);
    };
    return { flasher: { ...flasher, check } };
  },
};
