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
exports.coverage = void 0;
const api_1 = require("../../../stations/api");
exports.coverage = {
    field: 'coverage',
    options: ['BRINGUP_COVERAGE'],
    obstacle: (station) => (0, api_1.isSimulated)(station) ? undefined : 'hardware does not tell which lines ran. Pass simulate, or use QEMU',
    addsUp: true,
    async read({ job, run, sourceDir, part }) {
        const [{ coverageOfRun }, { reportOf }] = await Promise.all([Promise.resolve().then(() => __importStar(require('./collect'))), Promise.resolve().then(() => __importStar(require('./report')))]);
        const lines = coverageOfRun(run);
        const lcov = job.file(part === undefined ? 'coverage.info' : `coverage-${part}.info`);
        return { fields: { coverage: lines ? await reportOf(lines, lcov, sourceDir) : null } };
    },
    async sum(job, results, folder) {
        const { reportOf, sumOfReports } = await Promise.resolve().then(() => __importStar(require('./report')));
        const lines = sumOfReports(results.flatMap(({ coverage }) => coverage ?? []));
        return { coverage: await reportOf(lines, job.file('coverage.info'), folder) };
    },
};
