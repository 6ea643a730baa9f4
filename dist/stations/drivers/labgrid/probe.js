"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.planServer = planServer;
exports.placeServerCommand = placeServerCommand;
const node_crypto_1 = require("node:crypto");
const words_1 = require("../../../formats/text/words");
const failure_1 = require("../../../system/failure");
const child_1 = require("../../child");
const adapters_1 = require("../runners/adapters");
const flashers_1 = require("../runners/flashers");
const protection_1 = require("../runners/protection");
const servers_1 = require("../runners/servers");
const wiring_1 = require("../runners/wiring");
const far_server_1 = require("./far-server");
const hold_1 = require("./hold");
const ssh_1 = require("./ssh");
const FAR_PORTS = [20_500, 32_000];
const PLAIN_WORD = /^[\w.:-]+$/;
function probeOf(station) {
    const advice = 'Check that its exporter runs, or give the station commands.flash';
    const { params, proxy } = (0, hold_1.resourceOfPlace)(station, hold_1.DEBUG_PROBE, 'debug probe', advice);
    const location = String(params.path);
    if (!PLAIN_WORD.test(location))
        throw new failure_1.Failure('STATION_ERROR', `The exporter gives ${JSON.stringify(location)} as a probe's USB path. Fix its config.`);
    const id = (value) => Number(value).toString(16).padStart(4, '0');
    return { host: proxy ?? params.host, location, vendor: id(params.vendor_id), product: id(params.model_id) };
}
async function onExporter(station, script, { env, signal }) {
    const { host } = probeOf(station);
    const ssh = new child_1.Child(station, (0, ssh_1.shellWords)(host), env);
    const stop = () => void ssh.stop();
    ssh.keepMessages(ssh.process.stdout, ssh.process.stderr).process.stdin?.end(`${script}\nexit 0\n`);
    signal.addEventListener('abort', stop);
    const { code } = await ssh.ended.finally(() => signal.removeEventListener('abort', stop));
    signal.throwIfAborted();
    if (code !== 0)
        throw new failure_1.Failure('STATION_UNREACHABLE', `The exporter ${host} cannot be reached by ssh. ${(0, ssh_1.sshAdvice)(host)}.`, {
            output: await ssh.started.then(() => ssh.messages.trim().slice(-500), String),
        });
    return ssh.messages;
}
async function askExporter(station, programs, call) {
    const script = `echo; echo "serial=$(cat "$BRINGUP_USB_ROOT/sys/bus/usb/devices/"${(0, words_1.quoteWord)(probeOf(station).location)}/serial 2>/dev/null)"
for name in ${programs.map(words_1.quoteWord).join(' ')}; do command -v "$name" >/dev/null && echo "has=$name"; done`;
    const lines = (await onExporter(station, script, call)).split('\n');
    const serial = lines.find((line) => line.startsWith('serial='))?.slice('serial='.length) ?? '';
    return {
        serial: PLAIN_WORD.test(serial) ? serial : undefined,
        installed: programs.filter((name) => lines.includes(`has=${name}`)),
    };
}
async function planServer(station, runner, { main }, call) {
    const { facts } = main;
    if (!facts?.runners)
        return;
    const there = { ...facts, runners: { ...facts.runners, openocd: undefined, openocdSearch: [] } };
    const { location, vendor, product } = probeOf(station);
    const adapter = [(0, adapters_1.adapterOf)({ vendor, product, name: '' })].find((known) => known?.isProbe);
    const plansFor = (serial) => (0, servers_1.serverPlans)(there, { adapter, serial, location }, runner).filter(({ server }) => !runner || server === runner);
    const known = plansFor(undefined);
    const { serial, installed } = await askExporter(station, ['nrfutil', ...known.flatMap(({ programs }) => programs)], call);
    const objectionTo = (plan) => (0, protection_1.jlinkObjection)((0, servers_1.jlinkDeviceOf)(plan), {
        isChosen: runner !== undefined,
        hasNrfutil: installed.includes('nrfutil'),
    });
    const present = plansFor(serial)
        .filter(({ args }) => serial !== undefined || args.includes(`adapter usb location ${location}`))
        .map((plan) => ({ ...plan, programs: plan.programs.filter((name) => installed.includes(name)) }))
        .filter(({ programs }) => programs.length > 0);
    const servers = present.filter((plan) => !objectionTo(plan));
    (0, wiring_1.saveWiring)(station, { console: facts.console, isShared: false, servers });
    if (servers.length > 0)
        return;
    const advice = known.length > 0
        ? `Install one of these there: ${(0, flashers_1.describeSources)(known.map(({ server }) => server))}. A probe with no serial number needs openocd`
        : 'The board names none for this probe; check runner: in the config';
    throw new failure_1.Failure('FLASHER_NOT_FOUND', `The exporter has no debug server for this board. ${present.map(objectionTo)[0] ?? advice}.`);
}
async function placeServerCommand(station, start, call) {
    const { host } = probeOf(station);
    const [plan] = (0, wiring_1.readWiring)(station)?.servers ?? [];
    if (!plan?.programs[0])
        throw new failure_1.Failure('STATION_UNREACHABLE', `Only a Zephyr build tells which chip station ${station.name} has. Flash one first in each lease.`);
    const device = (0, servers_1.jlinkDeviceOf)(plan);
    const { serial, installed = [] } = device ? await askExporter(station, ['nrfutil'], call) : {};
    if (installed.length > 0)
        await (0, protection_1.checkUnprotected)(device, serial, (words) => onExporter(station, `${words.map(words_1.quoteWord).join(' ')} </dev/null`, call));
    const first = (0, node_crypto_1.randomInt)(...FAR_PORTS);
    const far = Object.fromEntries(servers_1.PORT_NAMES.map((name, index) => [name, first + index]));
    const forwards = ['gdb', 'rtt'].flatMap((name) => [
        '-L',
        `127.0.0.1:${start.ports[name]}:127.0.0.1:${far[name]}`,
    ]);
    return {
        server: plan.server,
        words: (0, ssh_1.shellWords)(host, forwards),
        env: call.env,
        remoteScript: (0, far_server_1.serverScript)(plan.programs[0], (0, servers_1.serverArguments)(plan, { ...start, ports: far })),
    };
}
