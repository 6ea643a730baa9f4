"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.isSysbuildChoice = exports.namesScenario = void 0;
exports.sortExtraArgs = sortExtraArgs;
const validate_1 = require("../../tool/validate");
const WEST_OPTIONS = [
    { names: ['-d', '--build-dir', '-b', '--board', '-s', '--source-dir'], role: 'reserved', takesValue: true },
    {
        names: [
            '-S',
            '--snippet',
            '--shield',
            '--extra-conf',
            '--extra-dtc-overlay',
            '-T',
            '--test-item',
            '--cmake-opt',
        ],
        role: 'configure',
        takesValue: true,
    },
    { names: ['-t', '--target', '--domain'], role: 'partial', takesValue: true },
    {
        names: ['--cmake-only', '-n', '--just-print', '--dry-run', '--recon', '-h', '--help'],
        role: 'partial',
        takesValue: false,
    },
    { names: ['-o', '--build-opt'], role: 'plain', takesValue: true },
];
const RESERVED_BY_CMAKE = /^(-[BS]|-D(BOARD|APP_DIR)[:=])/;
const refuse = (reason) => {
    throw (0, validate_1.invalidArgument)('extra_args', reason);
};
const refuseReserved = (word) => refuse(`cannot hold ${word}: the app and board arguments decide the folders and the board.`);
function lookUp(word) {
    const isLong = word.startsWith('--');
    const name = isLong ? word.replace(/=.*/s, '') : word.slice(0, 2);
    if (!isLong && /^-[cfn]./.test(word))
        refuse(`must give each of the options in ${word} by itself.`);
    const exact = WEST_OPTIONS.find(({ names }) => names.includes(name));
    const isStart = ({ names }) => isLong && name !== '--cmake' && names.some((full) => full.startsWith(name));
    return { option: exact ?? WEST_OPTIONS.find(isStart), hasValue: name !== word };
}
function sortExtraArgs(words) {
    const sorted = { west: [], configure: [], cmake: [], pristine: false, partial: false };
    const left = [...words];
    for (let word = left.shift(); word !== undefined; word = left.shift()) {
        if (word === '--')
            sorted.cmake.push(...left.splice(0).filter((rest) => rest !== '--'));
        else if (word.startsWith('-D'))
            sorted.cmake.push(word === '-D' ? `-D${left.shift() ?? refuse('ends in -D. Add NAME=VALUE.')}` : word);
        else if (/^(-p|--pristine)(=?(always|auto|never))?$/.test(word)) {
            const value = /^(always|auto|never)$/.test(left[0] ?? '') ? left.shift() : word;
            sorted.pristine = !/(auto|never)$/.test(value ?? '');
        }
        else if (!word.startsWith('-'))
            refuse(`has the stray word "${word}". Write -DNAME=VALUE or --option=VALUE.`);
        else {
            const { option, hasValue } = lookUp(word);
            if (option?.role === 'reserved')
                refuseReserved(word);
            const value = option?.takesValue && !hasValue
                ? (left.shift() ?? refuse(`ends in ${word}. Add its value.`))
                : undefined;
            const parts = value === undefined ? [word] : value.startsWith('-') ? [`${word}=${value}`] : [word, value];
            sorted[option?.role === 'configure' ? 'configure' : 'west'].push(...parts);
            sorted.partial ||= option?.role === 'partial';
        }
    }
    const reserved = sorted.cmake.find((word) => RESERVED_BY_CMAKE.test(word));
    return reserved === undefined ? sorted : refuseReserved(reserved);
}
const namesScenario = ({ configure }) => configure.some((word) => /^(-T|--te)/.test(word));
exports.namesScenario = namesScenario;
const isSysbuildChoice = (word) => word.endsWith('sysbuild');
exports.isSysbuildChoice = isSysbuildChoice;
