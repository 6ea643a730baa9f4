// Takes and frees the host station until its input ends. Its output says when each hold begins and ends.
const { writeSync } = require('node:fs');
const { setImmediate: breathe } = require('node:timers/promises');
const { takeStationForRun, findStation } = require('../../../dist/stations/api');
const { acquire, release } = require('../../../dist/stations/access/leasing');
const { beginActivity } = require('../../../dist/stations/access/activity');
const { currentLease } = require('../../../dist/stations/lease');
const { locateProject } = require('../../../dist/system/project');
const { Connection, localCaller } = require('../../../dist/tool/context');

const project = locateProject({});
const station = findStation({ project }, 'host');
const visit = { project, caller: localCaller(), signal: new AbortController().signal };
const context = { ...visit, connection: new Connection('stdio'), leaveLane() {}, progress() {} };
const racer = process.argv[2];

/** As run_firmware does: the lease ends with this process. */
async function borrow(sessionId) {
  const loan = await takeStationForRun({ ...visit, stations: [station], sessionId });
  return () => loan.release({ stop: false });
}

/** As the tools do: a short lease, which an operation holds open. Undefined if refused or lapsed. */
async function lease(sessionId, wait_s) {
  const args = { station: 'host', session_id: sessionId, timeout: 0.1, wait_s };
  const activity = await acquire(args, context).then(() => beginActivity(station, { ...visit, sessionId }));
  const end = () => activity.end().then(() => release(args, context));
  return currentLease(station)?.session_id === sessionId ? end : void (await activity.end());
}

function unlessLocked(error) {
  if (error.code !== 'STATION_LOCKED') throw error;
}

async function race() {
  for (let round = 0; ; round++) {
    const name = `${racer}-${round}`;
    const end = await (round % 3 ? lease(name, round % 3 === 1 ? 600 : 0) : borrow(name)).catch(unlessLocked);
    if (!end) continue;
    writeSync(1, `${round % 3 ? 'leased' : 'borrowed'} ${racer}\n`);
    await breathe();
    writeSync(1, `freeing ${racer}\n`);
    await end().catch(unlessLocked);
  }
}

process.stdin.on('end', process.exit).resume();
race();
