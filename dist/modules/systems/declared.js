"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.declared = void 0;
const glob_1 = require("../../system/glob");
exports.declared = {
    targets: () => undefined,
    async build({ dir, clean, declared: target }, tools) {
        if (!target)
            return { made: [] };
        if (clean && target.clean)
            await tools.run(target.clean);
        const named = () => target.artifacts?.flatMap((pattern) => (0, glob_1.glob)(dir, pattern));
        const { mustRemakeAll, env, onLine } = await tools.makeWatch.prepare(target.command, named());
        const forcing = mustRemakeAll
            ? { MAKEFLAGS: `B ${process.env.MAKEFLAGS?.replace(/^(?=\w+( |$))/, '-') ?? ''}` }
            : {};
        await tools.run(target.command, { env: { ...env, ...forcing }, onLine });
        const made = named();
        return { made: made ?? [], seen: made ? [] : tools.written(), watched: 'compiled' };
    },
};
