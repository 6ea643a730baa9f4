"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.suits = exports.JOB_KINDS = exports.DEMANDS = void 0;
exports.DEMANDS = ['build', 'tests', 'run'];
exports.JOB_KINDS = {
    build: ['build', 'module', 'run'],
    tests: ['tests'],
    run: ['run'],
};
const suits = ({ kind, status, opened }, demand) => opened?.includes(demand) ?? (exports.JOB_KINDS[demand].includes(kind) && status === 'complete');
exports.suits = suits;
