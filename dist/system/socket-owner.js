"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.isFromOwnUser = isFromOwnUser;
exports.tellsSocketOwners = tellsSocketOwners;
const node_events_1 = require("node:events");
const promises_1 = require("node:fs/promises");
const node_net_1 = require("node:net");
const node_os_1 = require("node:os");
const TABLES = ['/proc/net/tcp', '/proc/net/tcp6'];
const ATTEMPTS = 3;
let reading = Promise.resolve();
let nextReading;
function readTables() {
    nextReading ??= reading.then(async () => {
        nextReading = undefined;
        return (await Promise.all(TABLES.map((path) => (0, promises_1.readFile)(path, 'latin1').catch(() => '')))).join('');
    });
    reading = nextReading;
    return nextReading;
}
const plain = (address) => address.replace(/^::ffff:(?=.*\.)/, '');
function addressIn(hex) {
    const bytes = Buffer.from(hex, 'hex');
    if ((0, node_os_1.endianness)() === 'LE')
        bytes.swap32();
    if (bytes.length === 4)
        return bytes.join('.');
    const address = bytes.toString('hex').replace(/.{4}(?!$)/g, '$&:');
    return plain(new node_net_1.SocketAddress({ address, family: 'ipv6' }).address);
}
function ownerIn(tables, local, remote) {
    const [from, to] = [local, remote].map(({ port }) => port.toString(16).padStart(4, '0'));
    const rows = new RegExp(`: (\\w+):${from} (\\w+):${to} (?:\\S+ +){4}(\\d+) +\\S+ (\\d+)`, 'gi');
    for (const [, here = '', there = '', uid, inode] of tables.matchAll(rows)) {
        if (inode === '0')
            continue;
        if (addressIn(here) === plain(local.address) && addressIn(there) === plain(remote.address))
            return Number(uid);
    }
    return undefined;
}
async function isFromOwnUser(socket) {
    const { remoteAddress, remotePort, localAddress, localPort } = socket;
    if (!remoteAddress || !remotePort || !localAddress || !localPort)
        return false;
    const [theirs, ours] = [
        { address: remoteAddress, port: remotePort },
        { address: localAddress, port: localPort },
    ];
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
        const owner = ownerIn(await readTables(), theirs, ours);
        if (owner !== undefined)
            return owner === process.geteuid?.();
    }
    return false;
}
async function tellsSocketOwners() {
    const server = (0, node_net_1.createServer)().listen(0, '127.0.0.1');
    const client = new node_net_1.Socket();
    try {
        await (0, node_events_1.once)(server, 'listening');
        client.connect(server.address().port, '127.0.0.1');
        const [[accepted]] = await Promise.all([(0, node_events_1.once)(server, 'connection'), (0, node_events_1.once)(client, 'connect')]);
        return await isFromOwnUser(accepted.on('error', () => { }));
    }
    finally {
        client.destroy();
        server.close();
    }
}
