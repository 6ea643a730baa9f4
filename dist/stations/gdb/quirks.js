"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.MONITOR_FAILURE = exports.quirksOf = exports.SERVERS = exports.OPENOCD_ON_ATTACH = void 0;
exports.OPENOCD_ON_ATTACH = 'set ::bringup_found [[target current] curstate]; halt';
exports.SERVERS = {
    openocd: {
        port: 3333,
        reset: ['reset halt'],
        onConnect: [],
        readsLive: true,
        unbreaksLive: true,
        checksZerosWith: 'mdw',
        readsOnceWith: { 1: 'mdb', 2: 'mdh', 4: 'mdw' },
        trapMeansOwnStop: true,
        stateBeforeWith: 'if {[info exists ::bringup_found]} {set ::bringup_found}',
    },
    jlink: {
        port: 2331,
        reset: ['reset', 'halt'],
        onConnect: ['halt'],
        commitsWritesWith: 'halt',
        unreadyValue: 0xdeadbeefn,
        rttPort: 19021,
    },
    pyocd: {
        port: 3333,
        reset: ['reset halt'],
        onConnect: ['halt', 'set vector-catch none'],
        readsLive: true,
        needsNonStop: true,
        mustDetach: true,
        resumesWhenLeft: true,
    },
    qemu: { port: 1234, reset: ['system_reset'], onConnect: [], isEmulator: true },
};
const quirksOf = (server) => exports.SERVERS[server];
exports.quirksOf = quirksOf;
exports.MONITOR_FAILURE = /^(error|transfer failed|unexpected error|failed to)/im;
