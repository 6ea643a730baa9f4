"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.digest = exports.sha256 = void 0;
const node_crypto_1 = require("node:crypto");
const sha256 = (content) => (0, node_crypto_1.createHash)('sha256').update(content).digest('hex');
exports.sha256 = sha256;
const digest = (text) => (0, exports.sha256)(text).slice(0, 16);
exports.digest = digest;
