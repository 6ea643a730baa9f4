// `doctor --station`: each part of one station in turn.
import { release } from 'node:os';
import { type Check, failedWith, passed } from '../system/check';
import { Failure } from '../system/failure';
import { PRODUCT } from '../system/identity';
import type { ToolContext } from '../tool/context';
import { operate } from './access/door';
import { type StationArguments, stationCallOf } from './access/station-call';
import { driversOf, partsOf } from './drivers/all';
import type { Pool } from './parts/pool';

function checkPool(pool: Pool): Promise<Check> {
  return pool.places().then(
    (places) => passed('lab', places.map(({ name, holder }) => `${name} (${holder ?? 'free'})`).join(', ')),
    (error) => failedWith('lab', error),
  );
}

export async function examineStation(args: StationArguments, context: ToolContext): Promise<Check[]> {
  if (context.caller.role !== 'operate')
    throw new Failure('FORBIDDEN', 'Trying a station needs the operate role. Leave station out.');
  const call = stationCallOf(args, context);
  const { station } = call;
  const drivers = driversOf(station);
  const keys = drivers.map(([{ key }]) => key).join(' and ');
  const system = `bringup ${PRODUCT.version} on ${process.platform} ${release()}`;
  const checks = [passed('station', `${station.name}, with ${keys}; ${system}`)];
  for (const [driver, settings] of drivers)
    checks.push(...((await driver.examine?.(settings, station)) ?? []));
  const { probe, simulator, pool } = partsOf(station);
  if (pool) checks.push(await checkPool(pool));
  if (simulator || !(probe || pool)) return checks;
  try {
    const tried = await operate(call, 'examine', undefined, ({ ask }) => ask('examine', {}));
    return [...checks, ...tried.checks];
  } catch (error) {
    context.signal.throwIfAborted();
    return [...checks, failedWith('access', error)];
  }
}
