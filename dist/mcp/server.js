"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.SHUTDOWN_GRACE_MS = exports.STOP_SIGNALS = void 0;
exports.STOP_SIGNALS = ['SIGTERM', 'SIGINT', 'SIGHUP'];
exports.SHUTDOWN_GRACE_MS = 5000;
