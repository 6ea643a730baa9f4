"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.declared = void 0;
const glob_1 = require("../glob");
exports.declared = {
    targets: () => undefined,
    async build({ dir, clean, declared: target }, bench) {
        if (!target)
            return [];
        if (clean && target.clean)
            await bench.run(target.clean);
        await bench.run(target.command);
        return target.artifacts?.flatMap((pattern) => (0, glob_1.glob)(dir, pattern)) ?? bench.written();
    },
};
