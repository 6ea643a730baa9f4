"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.Zephyr = void 0;
const elf_1 = require("../../../formats/images/elf");
const heaps_1 = require("./heaps");
const hosted_threads_1 = require("./hosted-threads");
const names_1 = require("./names");
const overflow_1 = require("./overflow");
const stack_peaks_1 = require("./stack-peaks");
const stack_use_1 = require("./stack-use");
const state_1 = require("./state");
const thread_list_1 = require("./thread-list");
const threads_1 = require("./threads");
const HALT = 'arch_system_halt';
const FATAL_ERROR = { kind: 'fatal_error' };
const RADIO_OPTIONS = ['BT', 'IEEE802154', 'WIFI', 'LORA', 'MPSL', 'ESB'].map((name) => `CONFIG_${name}`);
const MARKS = [names_1.THREAD_ENTRY, names_1.MAIN_THREAD, HALT, 'z_cstart', 'CONFIG_ARCH', ...RADIO_OPTIONS];
class Zephyr {
    symbols;
    static threadEntry = names_1.THREAD_ENTRY;
    threadEntry = names_1.THREAD_ENTRY;
    outermost = [names_1.THREAD_ENTRY, 'z_cstart'];
    startUp = [names_1.THREAD_ENTRY, 'bg_thread_main'];
    lastWords = new Map([HALT, names_1.FATAL_HANDLER, 'k_fatal_halt'].map((name) => [name, FATAL_ERROR]));
    halt = HALT;
    hostedInterrupt = names_1.HOSTED_INTERRUPT;
    mainThread;
    idleStack;
    interruptStack;
    constructor(symbols) {
        this.symbols = symbols;
        this.mainThread = symbols.find(names_1.MAIN_THREAD);
        this.idleStack = symbols.find(names_1.IDLE_STACK);
        this.interruptStack = symbols.find(names_1.INTERRUPT_STACK);
    }
    static in(symbols) {
        return MARKS.some((name) => symbols.find(name)) ? new Zephyr(symbols) : undefined;
    }
    get fatalError() {
        const { symbols } = this;
        const address = symbols.find('CONFIG_ZTEST') ? undefined : symbols.find(names_1.FATAL_HANDLER)?.address;
        return address && (0, elf_1.withoutThumbBit)(address, symbols.elf.machine);
    }
    get hasRadio() {
        return RADIO_OPTIONS.some((option) => this.symbols.find(option));
    }
    get deferredLog() {
        const delayMs = this.symbols.constant('CONFIG_LOG_PROCESS_THREAD_SLEEP_MS');
        const startMs = this.symbols.constant('CONFIG_LOG_PROCESS_THREAD_STARTUP_DELAY_MS');
        return delayMs ? { delayMs, startMs, counter: this.symbols.find('buffered_cnt') } : undefined;
    }
    get knowsEveryWaker() {
        return (0, state_1.knowsEveryWaker)(this.symbols);
    }
    get whyNoThreads() {
        return this.mainThread
            ? "Zephyr's threads are read on Cortex-M and RISC-V only."
            : 'This Zephyr image has no threads (CONFIG_MULTITHREADING=n).';
    }
    savedAt(member) {
        const { symbols } = this;
        return symbols.constant(`__struct_arch_esf_${member}`) ?? symbols.constant(`__z_arch_esf_t_${member}`);
    }
    currentThread(memory) {
        return (0, thread_list_1.currentThread)(memory, this.symbols);
    }
    async isIdle(memory) {
        const idle = this.symbols.find(names_1.IDLE_THREADS);
        return idle !== undefined && (await this.currentThread(memory)) === idle.address;
    }
    async threadName(address, types, memory) {
        const layout = memory && (await (0, thread_list_1.threadLayout)(this.symbols, types));
        const thread = layout && (await memory.bytes(address, layout.size));
        return (thread && (0, threads_1.givenName)(thread, layout)) ?? (0, threads_1.variableName)(address, this.symbols, types);
    }
    async readThreads(unwinder, naming, running) {
        const { symbols } = this;
        const layout = await (0, thread_list_1.threadLayout)(symbols, naming.types);
        if (!layout)
            return undefined;
        const reading = { ...naming, symbols, layout, memory: unwinder };
        const found = await (0, threads_1.readThreads)(reading, running);
        return { ...found, measureStacks: () => (0, stack_use_1.measureStacks)(reading, found.threads) };
    }
    readHostedThreads(program, naming) {
        return (0, hosted_threads_1.readHostedThreads)(program, this.symbols, naming);
    }
    readState(memory, naming, threads) {
        return (0, state_1.readState)({ ...naming, memory, symbols: this.symbols }, threads);
    }
    async isIdleForGood(memory) {
        return (await this.isIdle(memory)) && (0, state_1.staysIdle)(memory, this.symbols);
    }
    readStackPeaks(core, memory) {
        return (0, stack_peaks_1.readStackPeaks)(core, memory, this.symbols);
    }
    glanceAtStacks(unwinder) {
        return (0, stack_peaks_1.glanceAtStacks)(unwinder, this.symbols);
    }
    readHeapLedger(memory) {
        return (0, heaps_1.readHeapLedger)(memory, this.symbols);
    }
    heapsIn(ledger, reader) {
        return (0, heaps_1.heapsIn)(ledger, this.symbols, reader);
    }
    logLevelOf(module) {
        const { symbols } = this;
        if (!symbols.find('CONFIG_LOG'))
            return 0;
        const level = symbols.bytesOf(`log_const_${module}`)?.[(0, elf_1.wordBytesOf)(symbols.elf)];
        return level === undefined
            ? undefined
            : Math.min(level, symbols.constant('CONFIG_LOG_MAX_LEVEL') ?? level);
    }
    findOverflow(unwinder, frames) {
        return (0, overflow_1.findOverflow)(unwinder, this.symbols, frames);
    }
    overflowAt(sp) {
        return (0, overflow_1.overflowAt)(sp, this.symbols);
    }
}
exports.Zephyr = Zephyr;
