import { clip } from '../../formats/text/text';
import type { ToolContext } from '../../tool/context';
import { operate } from '../access/door';
import { type StationArguments, stationCallOf } from '../access/station-call';
import { listPeripherals, type PeripheralList, type RegisterList, readRegisters } from './peripheral';
import { withDevice } from './svd-file';
import type { ThreadList } from './threads';

export function listThreads(args: StationArguments, context: ToolContext): Promise<ThreadList> {
  return operate(stationCallOf(args, context), 'threads', undefined, ({ ask }) => ask('threads', {}));
}

export function showPeripheral(
  args: StationArguments & { name: string | undefined; offset: number },
  context: ToolContext,
): Promise<PeripheralList | RegisterList> {
  const { name, offset } = args;
  const call = stationCallOf(args, context);
  return operate(call, 'peripheral', 'memory', ({ ask, details }) => {
    details.name = name && clip(name, 100);
    return withDevice<PeripheralList | RegisterList>(call.station, async (device) =>
      name === undefined
        ? listPeripherals(device, offset)
        : readRegisters(
            device,
            name,
            offset,
            async (accesses) => (await ask('readEachOnce', { accesses })).data,
          ),
    );
  });
}
