"use strict";
var __createBinding = (this && this.__createBinding) || (Object.create ? (function(o, m, k, k2) {
    if (k2 === undefined) k2 = k;
    var desc = Object.getOwnPropertyDescriptor(m, k);
    if (!desc || ("get" in desc ? !m.__esModule : desc.writable || desc.configurable)) {
      desc = { enumerable: true, get: function() { return m[k]; } };
    }
    Object.defineProperty(o, k2, desc);
}) : (function(o, m, k, k2) {
    if (k2 === undefined) k2 = k;
    o[k2] = m[k];
}));
var __setModuleDefault = (this && this.__setModuleDefault) || (Object.create ? (function(o, v) {
    Object.defineProperty(o, "default", { enumerable: true, value: v });
}) : function(o, v) {
    o["default"] = v;
});
var __importStar = (this && this.__importStar) || (function () {
    var ownKeys = function(o) {
        ownKeys = Object.getOwnPropertyNames || function (o) {
            var ar = [];
            for (var k in o) if (Object.prototype.hasOwnProperty.call(o, k)) ar[ar.length] = k;
            return ar;
        };
        return ownKeys(o);
    };
    return function (mod) {
        if (mod && mod.__esModule) return mod;
        var result = {};
        if (mod != null) for (var k = ownKeys(mod), i = 0; i < k.length; i++) if (k[i] !== "default") __createBinding(result, mod, k[i]);
        __setModuleDefault(result, mod);
        return result;
    };
})();
Object.defineProperty(exports, "__esModule", { value: true });
exports.explainBuild = explainBuild;
const node_path_1 = require("node:path");
const generated_1 = require("../../jobs/built/generated");
const digest_1 = require("../../system/digest");
const files_1 = require("../../system/files");
const records_1 = require("../../system/records");
const KEPT_NAME = 'bringup-warnings.json';
async function explainBuild(findings, build) {
    const explain = async () => (await Promise.resolve().then(() => __importStar(require('./findings')))).explainFindings(findings, build);
    const { dir, app } = build;
    const config = ['.', (0, node_path_1.basename)(app.path)]
        .map((image) => (0, files_1.statOf)((0, generated_1.dotConfigOf)((0, node_path_1.join)(dir, image))))
        .findLast(Boolean);
    if (!config || findings.some(({ severity }) => severity === 'error'))
        return explain();
    const key = (0, digest_1.digest)(JSON.stringify([findings, dir, config.mtimeMs]));
    const kept = (0, records_1.readCache)((0, node_path_1.join)(dir, KEPT_NAME), ({ result }) => Array.isArray(result?.diagnostics));
    if (kept?.key === key)
        return kept.result;
    const result = await explain();
    try {
        (0, records_1.writeRecord)((0, node_path_1.join)(dir, KEPT_NAME), { key, result }, { durable: false });
    }
    catch {
    }
    return result;
}
