"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.readMemoryMap = readMemoryMap;
exports.greet = greet;
const packets_1 = require("../../formats/gdb/packets");
const xml_1 = require("../../formats/gdb/xml");
const limits_1 = require("../../system/limits");
const GREETING_S = 3;
const MAX_INCLUDES = 32;
const HEADER_BYTES = 48;
const OWN_FEATURES = 'qSupported:xmlRegisters=i386';
const PLAIN_ARM = (0, xml_1.parseTargetDescription)(Array.from({ length: 16 }, (_, number) => `<reg name="${['sp', 'lr', 'pc'][number - 13] ?? `r${number}`}" bitsize="32"/>`).join(''));
async function readDocument(link, object, name, chunkBytes) {
    for (let text = '';;) {
        const range = `${text.length.toString(16)},${chunkBytes.toString(16)}`;
        const reply = await link.request(`qXfer:${object}:read:${name}:${range}`);
        text += reply.slice(1);
        if (reply.startsWith('l'))
            return text;
        if (!/^m./s.test(reply) || text.length > limits_1.MiB)
            throw link.refusal(`send its ${name || object}`, reply);
    }
}
async function readDescription(link, chunkBytes) {
    let xml = await readDocument(link, 'features', 'target.xml', chunkBytes);
    for (let count = 0; count < MAX_INCLUDES; count++) {
        const include = (0, xml_1.firstInclude)(xml);
        if (!include)
            break;
        xml = include.fill(await readDocument(link, 'features', include.name, chunkBytes));
    }
    const description = (0, xml_1.parseTargetDescription)(xml);
    return description.registers.length > 0 ? description : PLAIN_ARM;
}
async function readMemoryMap({ link, hasMemoryMap, chunkBytes, }) {
    return hasMemoryMap ? (0, xml_1.parseMemoryMap)(await readDocument(link, 'memory-map', '', chunkBytes)) : [];
}
async function wasFoundHalted(link, quirks, stop) {
    if (quirks.trapMeansOwnStop && (0, packets_1.parseStopReply)(stop).signal === packets_1.SIGTRAP)
        return true;
    if (!quirks.stateBeforeWith)
        return undefined;
    return /^halted$/m.test((await link.tryMonitor(quirks.stateBeforeWith)).text) || undefined;
}
async function greet(link, quirks, timeoutS) {
    const offer = await link.request(OWN_FEATURES, quirks.isEmulator ? Math.min(timeoutS, GREETING_S) : timeoutS);
    const wasStoppedByUs = link.takeStopReply() !== undefined;
    const offers = (feature) => offer.split(';').includes(`${feature}+`);
    if (offers('QStartNoAckMode') && (await link.request('QStartNoAckMode')) === 'OK')
        link.acknowledges = false;
    for (const command of quirks.onConnect)
        await link.tryMonitor(command);
    const stop = await link.confirmHalted();
    const wasHalted = quirks.isEmulator ? !wasStoppedByUs : await wasFoundHalted(link, quirks, stop);
    if (quirks.needsNonStop && offers('QNonStop'))
        link.isNonStop = (await link.request('QNonStop:1')) === 'OK';
    const packetSize = Number.parseInt(/PacketSize=([0-9a-f]+)/i.exec(offer)?.[1] ?? '100', 16);
    const chunkBytes = Math.max(16, Math.min(8 * limits_1.KiB, (packetSize - HEADER_BYTES) / 2) & ~15);
    const description = offers('qXfer:features:read') ? await readDescription(link, chunkBytes) : PLAIN_ARM;
    const isCortexM = description.registers.some(({ name }) => name === 'XPSR');
    const readsLive = quirks.readsLive === true && isCortexM && (!quirks.needsNonStop || link.isNonStop);
    const hasMemoryMap = offers('qXfer:memory-map:read');
    return { link, quirks, description, chunkBytes, hasMemoryMap, readsLive, wasHalted };
}
