"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.binding = void 0;
const value_1 = require("../../formats/json/value");
const text_1 = require("../../formats/text/text");
const devicetree_1 = require("../../formats/zephyr/devicetree");
const kconfig_1 = require("../../formats/zephyr/kconfig");
const search_1 = require("../../jobs/diagnosis/search");
const bindings_1 = require("../reference/bindings");
const symbols_1 = require("../reference/symbols");
const example_node_1 = require("./example-node");
const PROPERTY_BYTES = 1900;
const MOST_DRIVERS = 3;
function describeProperty(property) {
    const { name, type, required, deprecated, description, enum: values } = property;
    return {
        name,
        type,
        required: required || undefined,
        deprecated: deprecated || undefined,
        default: property.default,
        const: property.const,
        enum: values && values.length > 16 ? (0, text_1.firstOf)(values.map(String), 12) : values,
        description: (0, text_1.clip)((0, text_1.firstSentence)(description), 110),
    };
}
function describeProperties({ properties }, bytes) {
    const shown = properties
        .filter(({ name, required, isSpecific }) => name !== 'compatible' && (required || isSpecific))
        .sort((a, b) => Number(b.required) - Number(a.required));
    let left = bytes;
    const full = shown.map(describeProperty).filter((property) => {
        left -= (0, value_1.jsonBytes)(property);
        return left > 0 || property.required;
    });
    return {
        full,
        named: (0, text_1.firstOf)(shown.slice(full.length).map(({ name }) => name), 30),
    };
}
function driversOf(compatible, { reference }) {
    const symbols = reference.of(symbols_1.SYMBOLS);
    const flag = (0, kconfig_1.compatibleFlag)(compatible);
    const names = [...new Set(symbols.sourcesOf(`CONFIG_${flag}`).flatMap(({ drivers = [] }) => drivers))];
    return names
        .flatMap((name) => {
        const homes = (0, symbols_1.homesOf)(symbols.sourcesOf(`CONFIG_${name}`).flatMap(({ definitions }) => definitions));
        const home = homes.find(({ needs, defaults }) => [...needs, ...defaults].join().includes(flag));
        if (!home || home.needs.some((need) => names.includes(need)))
            return [];
        return { symbol: `CONFIG_${name}`, needs: home.needs.filter((need) => need !== flag) };
    })
        .slice(0, MOST_DRIVERS);
}
exports.binding = {
    subject: bindings_1.BINDINGS,
    noun: 'compatible',
    spellings: (query) => [query.replaceAll('"', '')],
    heading(name, [file], { reference }) {
        if (!file || !(0, bindings_1.isCompatible)(name))
            return undefined;
        const line = (0, search_1.findLine)([file], (text) => text.startsWith('compatible:'))?.line ?? 1;
        return { summary: (0, text_1.firstSentence)((0, bindings_1.readBinding)(file, reference).description), file, line };
    },
    async details(name, files, asking) {
        const [main, ...variants] = files.map((file) => ({ file, ...(0, bindings_1.readBinding)(file, asking.reference) }));
        if (!main)
            return {};
        const read = (await asking.board?.nodes()) ?? [];
        const nodes = typeof read === 'string' ? [] : read;
        const own = describeProperties(main, main.child ? PROPERTY_BYTES / 2 : PROPERTY_BYTES);
        const ofChild = main.child && describeProperties(main.child, PROPERTY_BYTES - (0, value_1.jsonBytes)(own.full));
        const example = (0, example_node_1.exampleNode)(name, main, nodes);
        const remarks = [
            typeof read === 'string' && read,
            main.missing.length > 0 && `It includes ${main.missing.join(', ')}, which could not be read.`,
            example.remark,
        ];
        return {
            on_bus: main.onBus,
            bus: main.buses,
            properties: own.full,
            more_properties: own.named,
            child_properties: ofChild?.full,
            more_child_properties: ofChild?.named,
            cells: main.cells,
            drivers: driversOf(name, asking),
            example: example.text,
            on_board: (0, text_1.firstOf)(nodes
                .filter((node) => (0, devicetree_1.stringsOf)(node, 'compatible').includes(name))
                .map((node) => `${(0, devicetree_1.phandleOf)(node)} (${(0, devicetree_1.statusOf)(node)})`), 10),
            variants: variants.map(({ file, onBus, properties }) => ({
                on_bus: onBus,
                file,
                required: properties.flatMap(({ name, required }) => (required && name !== 'compatible' ? name : [])),
            })),
            note: remarks.filter(Boolean).join(' '),
        };
    },
};
