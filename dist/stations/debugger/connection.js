"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.DebuggerConnection = void 0;
const process_1 = require("../gdb/mi/process");
const stub_1 = require("./stub");
class DebuggerConnection {
    gdb;
    stub;
    constructor(gdb) {
        this.gdb = gdb;
    }
    async openAnew(target, registers) {
        await this.close();
        const stub = new stub_1.Stub(target);
        stub.show(registers);
        this.stub = stub;
        await this.gdb.send(`-target-select remote ${await stub.listen()}`).catch(async (error) => {
            await this.close();
            throw error;
        });
        return stub;
    }
    async refresh(target, registers) {
        if (this.stub?.target.core === target.core) {
            this.stub.show(registers);
            if ((await this.gdb.console('maintenance flush register-cache').catch(process_1.unlessRefused)) !== undefined)
                return;
        }
        await this.openAnew(target, registers);
    }
    async close() {
        const { stub, gdb } = this;
        if (!stub)
            return;
        this.stub = undefined;
        await gdb.send('-target-disconnect').catch(() => gdb.close());
        await stub.close();
    }
}
exports.DebuggerConnection = DebuggerConnection;
