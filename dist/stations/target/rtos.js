"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.mayHaltToWatch = void 0;
const RADIO_OPTIONS = ['BT', 'IEEE802154', 'WIFI', 'LORA', 'MPSL', 'ESB'];
const mayHaltToWatch = (configured, symbols) => configured ?? !RADIO_OPTIONS.some((option) => symbols?.find(`CONFIG_${option}`));
exports.mayHaltToWatch = mayHaltToWatch;
