"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.stationTools = void 0;
exports.stationTools = [];
