"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.kconfigFilesOf = void 0;
exports.explainKconfig = explainKconfig;
exports.explainMissingFunction = explainMissingFunction;
const node_path_1 = require("node:path");
const nearest_1 = require("../../formats/nearest");
const layout_1 = require("../../jobs/diagnosis/layout");
const files_1 = require("../../system/files");
const kconfig_tree_1 = require("../inspect/kconfig-tree");
const kconfigFilesOf = ({ imageDir, app, workspace }) => (0, kconfig_tree_1.kconfigFiles)(imageDir, app.path, workspace.zephyrBase);
exports.kconfigFilesOf = kconfigFilesOf;
const symbolNames = new WeakMap();
function nearestSymbols(name, around) {
    const names = symbolNames.get(around) ?? (0, kconfig_tree_1.definitionsIn)((0, exports.kconfigFilesOf)(around)).map((definition) => definition.name);
    symbolNames.set(around, names);
    return (0, nearest_1.nearest)(name, names).map((close) => `CONFIG_${close}`);
}
function cure({ message, subject = '', places }, around) {
    if (/malformed line 'CONFIG_\w+=/.test(message) && /sysbuild[^\\/]*$/.test(places[0]?.file ?? ''))
        return "Sysbuild's own options start with SB_CONFIG_.";
    if (/malformed line|the value ' /.test(message))
        return 'Write CONFIG_NAME=value, with no spaces around "=".';
    if (message.includes('undefined symbol')) {
        const close = nearestSymbols(subject, around);
        return close.length > 0
            ? `Did you mean ${close.join(', ')}?`
            : 'Remove the line, or add the module that defines the symbol.';
    }
    if (message.includes('has no prompt'))
        return `Remove the line, and enable an option that selects CONFIG_${subject}.`;
    if (message.includes('malformed string'))
        return 'Put the value in double quotes.';
    if (message.includes('has type bool'))
        return 'A bool is y or n.';
    const off = [...message.matchAll(/(?:: |, )([A-Z]\w+) \(=n\)/g)].map(([, name]) => `CONFIG_${name}`);
    if (off.length > 0)
        return `It has no effect while these are off: ${off.join(', ')}. Enable what it needs, or remove the line.`;
    return /got the value 'y'/.test(message)
        ? 'Another option selects it; build_config names that one.'
        : undefined;
}
function explainKconfig(finding, around) {
    const fragments = around.fragments.length > 0 ? around.fragments : [(0, node_path_1.join)(around.app.path, 'prj.conf')];
    finding.hint = cure(finding, around);
    if (finding.places.length === 0) {
        const selectors = [...finding.message.matchAll(/ - (\w+), with value/g)].map(([, name]) => name);
        const assigned = (0, kconfig_tree_1.assignmentsIn)(fragments).findLast(({ name }) => name === finding.subject || selectors.includes(name));
        finding.places = assigned ? [{ file: assigned.file, line: assigned.line }] : [];
    }
    const file = finding.places[0]?.file;
    if (file && (0, kconfig_tree_1.isCommandLineFragment)(file))
        Object.assign(finding, { places: [], message: `In extra_args: ${finding.message}` });
    else if (file && finding.severity === 'warning' && !(0, layout_1.isUserFile)(file, around.layout))
        finding.hint = undefined;
}
function sourcesUnder(dir) {
    return (0, files_1.listFolder)(dir).flatMap((entry) => {
        if (entry.isDirectory())
            return sourcesUnder((0, node_path_1.join)(dir, entry.name));
        return entry.name.endsWith('.c') ? [(0, node_path_1.join)(dir, entry.name)] : [];
    });
}
function optionsGuarding(source, zephyrBase) {
    const options = [];
    for (let path = source; path.length > zephyrBase.length; path = (0, node_path_1.dirname)(path)) {
        const name = path.slice((0, node_path_1.dirname)(path).length + 1);
        const calls = (0, files_1.readOrEmpty)((0, node_path_1.join)((0, node_path_1.dirname)(path), 'CMakeLists.txt')).matchAll(/_ifdef\s*\(\s*CONFIG_(\w+)([^)]*)\)/g);
        options.unshift([...calls].find(([, , rest = '']) => rest.split(/[\s/]+/).includes(name))?.[1] ?? '');
    }
    return [...new Set(options.filter(Boolean))];
}
function explainMissingFunction(finding, { workspace: { zephyrBase }, imageDir }) {
    const { subject = '' } = finding;
    if (/^(k_(m|c|aligned_)alloc|k_free)$/.test(subject))
        finding.hint = 'The kernel heap is off. Set CONFIG_HEAP_MEM_POOL_SIZE in prj.conf.';
    else if (/^(z_impl_)?sys_(cs)?rand(32)?_get$/.test(subject))
        finding.hint =
            'Set CONFIG_ENTROPY_GENERATOR=y in prj.conf or, on a board without one, CONFIG_TEST_RANDOM_GENERATOR=y.';
    else if (zephyrBase && /^\w+_\w+$/.test(subject)) {
        const definition = new RegExp(`^\\w[^;()\\n]*[ *](z_impl_)?${subject}\\(`, 'm');
        const defines = (file) => {
            const text = (0, files_1.readOrEmpty)(file);
            return text.includes(`${subject}(`) && definition.test(text);
        };
        const source = ['kernel', 'lib', 'subsys', 'drivers']
            .flatMap((name) => sourcesUnder((0, node_path_1.join)(zephyrBase, name)))
            .find(defines);
        const values = (0, kconfig_tree_1.finalValues)(imageDir);
        const off = source ? optionsGuarding(source, zephyrBase).filter((name) => values.get(name) !== 'y') : [];
        if (off.length > 0)
            finding.hint = `Zephyr defines it in ${source}. Set ${off.map((name) => `CONFIG_${name}=y`).join(' and ')} in prj.conf.`;
    }
}
