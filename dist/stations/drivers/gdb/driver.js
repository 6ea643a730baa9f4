"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.RemoteGdbDriver = exports.GdbDriver = void 0;
const failure_1 = require("../../../system/failure");
const target_record_1 = require("../../target-record");
const dial_1 = require("../dial");
const handshake_1 = require("./handshake");
const link_1 = require("./link");
const load_1 = require("./load");
const target_1 = require("./target");
class GdbDriver {
    bench;
    protocol;
    current;
    entry;
    constructor(bench, protocol) {
        this.bench = bench;
        this.protocol = protocol;
    }
    get inUse() {
        return this.isAttached;
    }
    get isAttached() {
        return this.current?.link.isOpen ?? false;
    }
    async attach() {
        if (this.current?.link.isOpen)
            return this.current;
        const { server, timeoutS } = this.protocol;
        const { socket, name } = await this.open();
        const link = new link_1.GdbLink(socket, name, timeoutS);
        try {
            const facts = await (0, handshake_1.greet)(link, server, timeoutS);
            if (facts.wasRunning ?? !(0, target_record_1.readTargetRecord)(this.bench.station).halted)
                link.resume();
            this.current = new target_1.GdbTarget(link, facts, server);
            return this.current;
        }
        catch (error) {
            await link.close();
            throw error;
        }
    }
    attachForFlashing() {
        return this.attach();
    }
    async connect() {
        return (await this.attach()).core();
    }
    async architecture() {
        return (await this.attach()).facts.architecture;
    }
    cpu() {
        return this.attach();
    }
    async reset() {
        await this.boot(await this.attach());
    }
    async flash(image, verify) {
        const { signal } = this.bench;
        const parts = await (0, load_1.planLoad)(await this.attach(), image);
        signal.throwIfAborted();
        const target = await this.attachForFlashing();
        (0, target_record_1.updateTargetRecord)(this.bench.station, { halted: true });
        await (0, load_1.load)(target, parts, { verify, signal, timeoutS: this.protocol.flashTimeoutS });
        this.entry = target.server === 'qemu' && !target.isCortexM ? image.elf?.entry : undefined;
        await this.boot(target);
        return verify;
    }
    async close() {
        await this.current?.link.close();
        this.current = undefined;
    }
    async boot(target) {
        await target.resetAndHalt();
        if (this.entry !== undefined)
            await target.setRegister('PC', this.entry);
        await this.bench.markBoot();
        await this.beforeStart?.(target);
        await target.go();
    }
}
exports.GdbDriver = GdbDriver;
class RemoteGdbDriver extends GdbDriver {
    settings;
    constructor(bench, settings) {
        super(bench, settings);
        this.settings = settings;
    }
    async open() {
        const { settings } = this;
        const name = `The GDB server at ${(0, dial_1.describeEndpoint)(settings)}`;
        try {
            return { socket: await (0, dial_1.dial)(settings, settings.timeoutS), name };
        }
        catch (error) {
            throw new failure_1.Failure('STATION_UNREACHABLE', `${name} cannot be reached (${(0, failure_1.errorMessage)(error)}). Start ${settings.server}, or check gdb: in the config.`);
        }
    }
    disconnect() {
        return this.close();
    }
}
exports.RemoteGdbDriver = RemoteGdbDriver;
