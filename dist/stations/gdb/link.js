"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.GdbLink = void 0;
const packets_1 = require("../../formats/gdb/packets");
const text_1 = require("../../formats/text/text");
const failure_1 = require("../../system/failure");
const quirks_1 = require("./quirks");
const MAX_RETRIES = 5;
const INTERRUPT = Buffer.from([3]);
const STEP_MS = 1000;
const BUSY = 'It is probably busy with another debugger, as it serves one at a time. Close that one.';
class GdbLink {
    socket;
    name;
    timeoutS;
    running = false;
    acknowledges = true;
    isNonStop = false;
    onStop;
    onClose;
    stopReply;
    resumesWithReply = false;
    failure;
    awaited;
    unanswered = 0;
    lastReply = Promise.resolve('');
    answered = false;
    lastSent = Buffer.alloc(0);
    retries = 0;
    output = '';
    constructor(socket, name, timeoutS) {
        this.socket = socket;
        this.name = name;
        this.timeoutS = timeoutS;
        const reader = new packets_1.PacketReader();
        socket.on('data', (chunk) => {
            try {
                for (const event of reader.read(chunk))
                    this.receive(event);
            }
            catch (error) {
                this.fail('STATION_ERROR', `does not speak the GDB protocol (${(0, failure_1.errorMessage)(error)}). Check the port.`);
            }
        });
        const onEnd = () => this.fail('STATION_UNREACHABLE', `closed the connection. ${this.answered ? 'Check its log.' : BUSY}`);
        socket.on('error', onEnd).on('end', onEnd).on('close', onEnd).write('+');
    }
    get isOpen() {
        return !this.failure;
    }
    checkOpen() {
        if (this.failure)
            throw this.failure;
    }
    takeStopReply() {
        const { stopReply } = this;
        this.stopReply = undefined;
        return stopReply;
    }
    request(body, timeoutS = this.timeoutS) {
        return this.exchange((0, packets_1.encodePacket)(body), 'reply', timeoutS);
    }
    async command(body, action, timeoutS) {
        const reply = await this.request(body, timeoutS);
        if (reply !== 'OK')
            throw this.refusal(action, reply);
    }
    async tryMonitor(command, timeoutS) {
        this.output = '';
        const reply = await this.request(`qRcmd,${Buffer.from(command).toString('hex')}`, timeoutS);
        const text = (0, packets_1.isHex)(reply) && !(0, packets_1.isErrorReply)(reply) ? Buffer.from(reply, 'hex').toString() : '';
        return { ok: !(0, packets_1.isErrorReply)(reply) && !quirks_1.MONITOR_FAILURE.test(text), text: (this.output + text).trim() };
    }
    async monitor(command, timeoutS) {
        const { ok, text } = await this.tryMonitor(command, timeoutS);
        if (!ok)
            throw this.refusal(`run "${command}"`, text || 'no reason given');
    }
    async confirmHalted() {
        await this.exchange((0, packets_1.encodePacket)('?'), 'stop', this.timeoutS);
        return this.takeStopReply() ?? '';
    }
    async interrupt() {
        if (this.running)
            await this.awaitStopAfter(this.isNonStop ? (0, packets_1.encodePacket)('vCont;t') : INTERRUPT);
    }
    async step() {
        const timer = setTimeout(() => this.socket.write(INTERRUPT), STEP_MS);
        this.running = true;
        await this.awaitStopAfter((0, packets_1.encodePacket)(this.isNonStop ? 'vCont;s' : 's')).finally(() => clearTimeout(timer));
        return this.takeStopReply() ?? '';
    }
    async resume() {
        if (this.running)
            return;
        this.stopReply = undefined;
        if (this.isNonStop) {
            this.resumesWithReply = true;
            await this.command('vCont;c', 'resume the core');
        }
        else {
            this.send((0, packets_1.encodePacket)('c'));
            this.running = true;
        }
    }
    async detach() {
        if (!this.isNonStop)
            await this.interrupt();
        await this.request('D');
    }
    refusal(action, reply) {
        const said = (0, text_1.clip)(reply, 200) || 'not supported';
        return new failure_1.Failure('STATION_ERROR', `${this.name} could not ${action} (${said}). Check its log.`);
    }
    async close() {
        if (this.socket.destroyed)
            return;
        const timer = setTimeout(() => this.socket.destroy(), 500);
        await new Promise((resolve) => this.socket.end().on('close', resolve));
        clearTimeout(timer);
    }
    async awaitStopAfter(request) {
        if (!this.isNonStop)
            return void (await this.exchange(request, 'stop', this.timeoutS));
        await this.exchange(request, 'reply', this.timeoutS);
        if (this.running)
            await this.exchange(Buffer.of(), 'stop', this.timeoutS);
    }
    send(bytes) {
        this.checkOpen();
        [this.lastSent, this.retries] = [bytes, 0];
        this.socket.write(bytes);
    }
    exchange(bytes, kind, timeoutS) {
        const start = () => this.exchangeNow(bytes, kind, timeoutS);
        const reply = (this.unanswered++ > 0 ? this.lastReply.then(start, start) : start()).finally(() => {
            this.unanswered--;
        });
        this.lastReply = reply;
        return reply;
    }
    async exchangeNow(bytes, kind, timeoutS) {
        const advice = () => (this.answered ? 'Check the probe, or try station_recover.' : BUSY);
        const timer = setTimeout(() => this.fail('STATION_TIMEOUT', `gave no answer in ${timeoutS} s. ${advice()}`), timeoutS * 1000);
        try {
            return await new Promise((resolve, reject) => {
                this.awaited = { kind, resolve, reject };
                this.send(bytes);
            });
        }
        finally {
            clearTimeout(timer);
        }
    }
    receive(event) {
        if (event.kind === 'notification')
            this.deliver(event.body.replace(/^Stop:/, ''));
        else if (event.kind === 'packet') {
            if (this.acknowledges)
                this.socket.write('+');
            this.deliver(event.body);
        }
        else if (event.kind === 'damaged' || (event.kind === 'resend' && this.acknowledges)) {
            if (!this.acknowledges || ++this.retries > MAX_RETRIES)
                throw new Error('packets keep arriving damaged');
            this.socket.write(event.kind === 'resend' ? this.lastSent : '-');
        }
    }
    deliver(body) {
        if ((0, packets_1.isOutput)(body)) {
            this.output = (this.output + Buffer.from(body.slice(1), 'hex').toString()).slice(-1000);
            return;
        }
        const kind = (0, packets_1.isStopReply)(body) ? 'stop' : 'reply';
        if (kind === 'stop') {
            this.stopReply ??= body;
            this.running = false;
        }
        else {
            this.answered = true;
            if (this.resumesWithReply)
                [this.running, this.stopReply] = [true, undefined];
            this.resumesWithReply = false;
        }
        if (this.awaited?.kind === kind) {
            this.awaited.resolve(body);
            this.awaited = undefined;
        }
        else if (kind === 'stop')
            this.onStop?.();
    }
    fail(code, what) {
        this.failure ??= new failure_1.Failure(code, `${this.name} ${what}`);
        this.awaited?.reject(this.failure);
        this.socket.destroy();
        this.onClose?.();
    }
}
exports.GdbLink = GdbLink;
