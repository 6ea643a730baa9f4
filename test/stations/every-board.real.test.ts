// Every board target of a Zephyr tree: what bringup would do with it, against what Zephyr's own runners would do.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { readFacts } from '../../src/jobs/built/facts';
import { ADAPTERS, runnersThrough, valuesOf } from '../../src/stations/drivers/runners/adapters';
import { westFlashWords } from '../../src/stations/drivers/runners/flashers';
import { consolePortOf } from '../../src/stations/drivers/runners/known-boards';
import { serverArguments, serverPlans } from '../../src/stations/drivers/runners/servers';
import { findProgram } from '../../src/system/programs';
import { ZEPHYR_WORKSPACE } from '../support/needs';
import { hasModule } from '../support/real-zephyr';
import { tempFolder } from '../support/sandbox';

const UNIT = { serial: '683123456', port: '/dev/ttyUSB7' };
const PORTS = { gdb: 40000, rtt: 40100, swo: 40200, telnet: 40300 };
const KINDS = ADAPTERS.filter(
  ({ name }, index) => ADAPTERS.findIndex((other) => other.name === name) === index,
);

/** Runs a script of `support` in west's own Python, which has what Zephyr's scripts need. */
function python(script, args, input = undefined) {
  const [, interpreter] = /^#!(\S+)/.exec(readFileSync(findProgram('west'), 'latin1'));
  const words = ['-B', join(__dirname, 'support', script), join(ZEPHYR_WORKSPACE, 'zephyr'), ...args];
  const options = { input: JSON.stringify(input), maxBuffer: 1 << 28, stdio: 'pipe' };
  return JSON.parse(String(execFileSync(interpreter, words, options)));
}

/** Gives each case west's answer: its command lines, or its error. */
function askWest(cases, command, wordsOf) {
  const answers = python(
    'ask-west.py',
    [],
    cases.map((each) => [each.folder, command, wordsOf(each)]),
  );
  return cases.map((each, index) => ({ ...each, west: answers[index] }));
}

const namesOf = (cases) => [...new Set(cases.map(({ name }) => name))];
const assertNone = (cases) => assert.deepEqual(namesOf(cases), [], JSON.stringify(cases[0]));

/** Stands in for OpenOCD's `init`, so that no adapter is opened. It prints what would happen, and ends. */
const REPORT = `proc init {} {
  set ported {}
  foreach each [target names] { if {[$each cget -gdb-port] == ${PORTS.gdb}} { set ported $each } }
  echo "would connect: [capture reset_config] first=[gdb_port] ported=$ported events=[[lindex [target names] 0] cget -event gdb-attach]"
  shutdown
}`;

test(
  'real Zephyr: each board is flashed and attached to as west would, or is refused',
  hasModule('', 'soc/nordic'),
  async (t) => {
    const boards = Object.entries(python('survey-boards.py', [tempFolder(t)])).map(
      ([name, { folder, clusters }]) => ({
        name,
        folder,
        clusters,
        facts: readFacts(folder),
      }),
    );
    const pairs = boards.flatMap((board) =>
      board.facts.runners ? KINDS.map((adapter) => ({ ...board, adapter })) : [],
    );
    const distinct = (cases) => [
      ...new Map(cases.map((each) => [`${each.name} ${each.runner}`, each])).values(),
    ];
    const flashes = askWest(
      distinct(
        pairs.flatMap((pair) =>
          runnersThrough(pair.adapter, pair.facts.runners).map((runner) => ({ ...pair, runner })),
        ),
      ),
      'flash',
      ({ folder, runner, facts }) => westFlashWords(folder, runner, facts, UNIT).slice(2),
    );
    const attaches = askWest(
      distinct(
        pairs
          .filter(({ adapter }) => adapter.isProbe)
          .flatMap((pair) =>
            serverPlans(pair.facts, { ...UNIT, adapter: pair.adapter }).map((plan) => ({
              ...pair,
              plan,
              runner: plan.server,
            })),
          ),
      ),
      'attach',
      ({ runner }) => ['-r', runner],
    );
    const works = ({ west }) => Array.isArray(west);

    await t.test('west refuses a flash only where it would without our options', () => {
      // The UF2 runner looks for a mounted drive.
      const refused = flashes.filter((each) => !works(each) && each.runner !== 'uf2');
      assertNone(askWest(refused, 'flash', ({ runner }) => ['-r', runner]).filter(works));
    });

    await t.test('each flash names the unit, and erases no whole chip', () => {
      const lines = flashes.filter(works).map((each) => ({ ...each, line: each.west.flat().join(' ') }));
      assertNone(lines.filter(({ line }) => !line.includes(UNIT.serial) && !line.includes(UNIT.port)));
      assertNone(
        lines.filter(({ line }) =>
          /--erase all|ERASE_ALL|--chiperase|--recover|mass_erase|-e chip|erase.flash/.test(line),
        ),
      );
    });

    await t.test("each debug server gets the scripts, the chip and the options that west's would", () => {
      const OURS =
        /^(-c (init|targets|halt|(tcl|telnet|gdb)_port \d+)|-(select|port|endian|singlerun|rtttelnetport|p|T|ir)( .*)?|-speed auto)$/;
      const SPELLED = { '-t': '--target', '-f': '--frequency' };
      const lacking = attaches.filter(works).map(({ west: [[, ...words]], plan, ...board }) => {
        const options = words
          .join('\0')
          .split(/\0(?=-[a-zA-Z-])/)
          .map((option) => option.replaceAll('\0', ' '));
        const spelled = (option) =>
          plan.server === 'pyocd' ? option.replace(/^-\w\b/, (flag) => SPELLED[flag] ?? flag) : option;
        const lacks = options.filter(
          (option) => !OURS.test(option) && !plan.args.join(' ').includes(spelled(option)),
        );
        return { name: board.name, lacks };
      });
      assertNone(lacking.filter(({ lacks }) => lacks.length > 0));
    });

    await t.test('no two cores of a chip get the same debug server', () => {
      const cores = new Map();
      for (const { name, plan, clusters } of attaches.filter(works)) {
        const [board, soc, core] = name.split('/');
        if (!clusters.includes(core)) continue;
        const key = [board, soc, ...plan.args].join(' ');
        cores.set(key, new Set([...(cores.get(key) ?? []), `${board}/${soc}/${core} ${plan.server}`]));
      }
      assert.deepEqual(
        [...cores.values()].filter(({ size }) => size > 1),
        [],
      );
    });

    await t.test("each board's console is found in its devicetree", () => {
      const namesOne = ({ folder }) =>
        /^\s*zephyr,console =/m.test(readFileSync(join(folder, 'zephyr/zephyr.dts'), 'utf8'));
      assertNone(
        pairs.filter(({ facts }) => facts.console.kind === 'uart' && !facts.console.labels).filter(namesOne),
      );
    });

    await t.test('no two cores with consoles of their own are read from one port', () => {
      const uarts = new Map();
      for (const { name, clusters, facts } of pairs) {
        const [board, soc, core, variant] = name.split('/');
        const port = consolePortOf(facts) ?? 0;
        if (!clusters.includes(core) || variant || facts.console.kind !== 'uart' || port === 'unknown')
          continue;
        const key = `${board}/${soc} ${port}`;
        uarts.set(key, new Set([...(uarts.get(key) ?? []), facts.console.labels?.[0]]));
      }
      assert.deepEqual(
        [...uarts].filter(([, { size }]) => size > 1),
        [],
      );
    });

    const judged = [];
    await t.test(
      'OpenOCD would connect with no reset, to the core that the board names',
      { skip: !findProgram('openocd') },
      () => {
        const outputs = new Map();
        for (const { name, plan, facts } of attaches.filter(({ runner }) => runner === 'openocd')) {
          const args = ['-c', REPORT, ...serverArguments(plan, { ports: PORTS, mayReset: false })];
          if (!outputs.has(args.join())) outputs.set(args.join(), String(spawnSync('openocd', args).stderr));
          const [, report] = /would connect: (.*)/s.exec(outputs.get(args.join())) ?? [];
          // Otherwise it has ended with an error before it connected, as for a script that only a vendor's OpenOCD has.
          if (!report) continue;
          judged.push({ name });
          assert.doesNotMatch(report, /connect_assert_srst/, name);
          assert.doesNotMatch(report.split('events=')[1].split('\n')[0], /reset/, name);
          const [handle] = valuesOf(facts.runners.args.openocd, '--target-handle');
          const [client = 3333] =
            facts.runners.args.openocd.join(' ').match(/(?<=client-port[= ]|remote :)\d+/) ?? [];
          assert.match(
            report,
            handle
              ? RegExp(`ported=\\S+\\.${handle.split('.').at(-1)} `)
              : RegExp(`first=${PORTS.gdb + 3333 - client}\\s`),
            name,
          );
        }
        assert.ok(namesOf(judged).includes('nucleo_h745zi_q/stm32h745xx/m4'));
      },
    );

    const counts = {
      targets: boards,
      'with a runner': pairs,
      flashed: flashes.filter((each) => works(each) || each.runner === 'uf2'),
      'with a debug server': attaches.filter(works),
      'judged by OpenOCD': judged,
    };
    t.diagnostic(
      Object.entries(counts)
        .map(([what, cases]) => `${namesOf(cases).length} ${what}`)
        .join(', '),
    );
  },
);
