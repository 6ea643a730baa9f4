"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.FATAL_HANDLER = exports.INTERRUPT_STACK = exports.IDLE_STACK = exports.IDLE_THREADS = exports.MAIN_THREAD = exports.THREAD_ENTRY = void 0;
exports.THREAD_ENTRY = 'z_thread_entry';
exports.MAIN_THREAD = 'z_main_thread';
exports.IDLE_THREADS = 'z_idle_threads';
exports.IDLE_STACK = 'z_idle_stacks';
exports.INTERRUPT_STACK = 'z_interrupt_stacks';
exports.FATAL_HANDLER = 'z_fatal_error';
