"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.Changes = void 0;
const node_path_1 = require("node:path");
const diff_1 = require("../../../formats/coverage/diff");
const source_files_1 = require("../../../jobs/building/source-files");
const paths_1 = require("../../../system/paths");
const programs_1 = require("../../../system/programs");
async function git(cwd, ...args) {
    const { ok, stdout } = await (0, programs_1.captureOutput)('git', ['--literal-pathspecs', '--no-optional-locks', ...args], {
        cwd,
    });
    return ok ? stdout : undefined;
}
const PLAIN_DIFF = ['--no-color', '--no-ext-diff', '--no-textconv', '--no-renames', '--text'];
const pathsIn = (root, listing) => listing.split('\0').flatMap((path) => (path ? (0, node_path_1.join)(root, path) : []));
async function readRepository(root) {
    const [known, edited] = await Promise.all([
        git(root, 'ls-tree', '-r', '-z', '--name-only', 'HEAD'),
        git(root, 'diff', ...PLAIN_DIFF, '-z', '--name-only', 'HEAD'),
    ]);
    if (known === undefined || edited === undefined)
        return undefined;
    return { known: new Set(pathsIn(root, known)), edited: new Set(pathsIn(root, edited)) };
}
class Changes {
    repositories = new Map();
    async of(path) {
        const file = (0, paths_1.realPath)(path);
        const repository = await this.repositoryAt((0, node_path_1.dirname)(file));
        if (!repository)
            return undefined;
        if (!repository.known.has(file))
            return () => true;
        if (!repository.edited.has(file))
            return () => false;
        const options = [...PLAIN_DIFF, '--unified=0', '--inter-hunk-context=0'];
        const diff = await git((0, node_path_1.dirname)(file), 'diff', ...options, 'HEAD', '--', (0, node_path_1.basename)(file));
        const lines = diff === undefined ? undefined : (0, diff_1.addedLines)(diff);
        return lines && ((line) => lines.has(line));
    }
    async filesUnder(folder) {
        const listings = await Promise.all([
            git(folder, 'ls-files', '-z', '--others', '--exclude-standard'),
            git(folder, 'diff', ...PLAIN_DIFF, '-z', '--name-only', '--relative', '--diff-filter=d', 'HEAD'),
        ]);
        return pathsIn(folder, listings.join(''));
    }
    repositoryAt(folder) {
        const root = (0, source_files_1.repositoryOf)(folder);
        if (root && !this.repositories.has(root))
            this.repositories.set(root, readRepository(root));
        return root ? this.repositories.get(root) : undefined;
    }
}
exports.Changes = Changes;
