"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.ToolCall = void 0;
const REPEAT_PROGRESS_MS = 15_000;
class ToolCall {
    caller;
    connection;
    progressToken;
    notify;
    project;
    maxWaitS;
    tools;
    cancelled = false;
    ended = false;
    controller;
    reported = -1;
    repeat;
    constructor(server, caller, connection, progressToken, notify) {
        this.caller = caller;
        this.connection = connection;
        this.progressToken = progressToken;
        this.notify = notify;
        this.project = server.project;
        this.maxWaitS = server.maxWaitS;
        this.tools = server.tools;
        if (progressToken !== undefined)
            this.repeatLater({ message: 'working' });
    }
    get signal() {
        this.controller ??= new AbortController();
        return this.controller.signal;
    }
    cancel(reason) {
        this.cancelled = true;
        this.interrupt(reason);
    }
    interrupt(reason) {
        this.controller ??= new AbortController();
        this.controller.abort(reason);
    }
    end() {
        this.ended = true;
        clearTimeout(this.repeat);
    }
    progress({ message, done = 0, total }) {
        const { progressToken } = this;
        if (progressToken === undefined || this.ended || this.cancelled)
            return;
        const progress = done > this.reported ? done : Math.round(this.reported * 1000 + 1) / 1000;
        this.reported = progress;
        this.repeatLater({ message, done, total });
        const params = {
            progressToken,
            progress,
            total: total !== undefined && total >= progress ? total : undefined,
            message,
        };
        this.notify({ jsonrpc: '2.0', method: 'notifications/progress', params });
    }
    leaveLane() {
    }
    repeatLater(progress) {
        clearTimeout(this.repeat);
        this.repeat = setTimeout(() => this.progress(progress), REPEAT_PROGRESS_MS);
    }
}
exports.ToolCall = ToolCall;
