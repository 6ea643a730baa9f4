"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.pythonReader = exports.packageOf = void 0;
const finding_1 = require("./finding");
const PACKAGES = {
    elftools: 'pyelftools',
    yaml: 'PyYAML',
    serial: 'pyserial',
    pkg_resources: '"setuptools<81"',
};
const packageOf = (module) => Object.hasOwn(PACKAGES, module) ? String(PACKAGES[module]) : module;
exports.packageOf = packageOf;
const pythonReader = (emit) => {
    let frames;
    return (line) => {
        const module = /No module named '?(\w+)/.exec(line)?.[1];
        if (module) {
            const hint = `Install it for the Python that builds: pip install ${(0, exports.packageOf)(module)}`;
            emit({
                severity: 'error',
                kind: 'python_package',
                message: `No module named '${module}'`,
                places: [],
                subject: module,
                hint,
            });
            frames = undefined;
            return true;
        }
        if (line === 'Traceback (most recent call last):')
            frames = [];
        else if (!frames)
            return false;
        else if (line.startsWith(' ')) {
            const [, file, lineNumber] = /^ +File "([^<].*)", line (\d+)/.exec(line) ?? [];
            if (file)
                frames = [(0, finding_1.place)(file, lineNumber), ...frames.slice(0, 40)];
        }
        else {
            const isException = /^[\w.]+(Error|Exception|Exit)\b/.test(line);
            if (isException)
                emit({ severity: 'error', kind: 'python', message: line, places: frames });
            frames = undefined;
            return isException;
        }
        return true;
    };
};
exports.pythonReader = pythonReader;
