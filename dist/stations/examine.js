"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.examineStation = examineStation;
const node_os_1 = require("node:os");
const check_1 = require("../system/check");
const failure_1 = require("../system/failure");
const identity_1 = require("../system/identity");
const door_1 = require("./access/door");
const station_call_1 = require("./access/station-call");
const all_1 = require("./drivers/all");
function checkPool(pool) {
    return pool.places().then((places) => (0, check_1.passed)('lab', places.map(({ name, holder }) => `${name} (${holder ?? 'free'})`).join(', ')), (error) => (0, check_1.failedWith)('lab', error));
}
async function examineStation(args, context) {
    if (context.caller.role !== 'operate')
        throw new failure_1.Failure('FORBIDDEN', 'Trying a station needs the operate role. Leave station out.');
    const call = (0, station_call_1.stationCallOf)(args, context);
    const { station } = call;
    const drivers = (0, all_1.driversOf)(station);
    const keys = drivers.map(([{ key }]) => key).join(' and ');
    const system = `bringup ${identity_1.PRODUCT.version} on ${process.platform} ${(0, node_os_1.release)()}`;
    const checks = [(0, check_1.passed)('station', `${station.name}, with ${keys}; ${system}`)];
    for (const [driver, settings] of drivers)
        checks.push(...((await driver.examine?.(settings, station)) ?? []));
    const { probe, simulator, pool } = (0, all_1.partsOf)(station);
    if (pool)
        checks.push(await checkPool(pool));
    if (simulator || !(probe || pool))
        return checks;
    try {
        const tried = await (0, door_1.operate)(call, 'examine', undefined, ({ ask }) => ask('examine', {}));
        return [...checks, ...tried.checks];
    }
    catch (error) {
        context.signal.throwIfAborted();
        return [...checks, (0, check_1.failedWith)('access', error)];
    }
}
