"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.HTTP_OPTIONS = exports.COMMON_OPTIONS = exports.UsageError = void 0;
exports.parseFlag = parseFlag;
exports.parseOptions = parseOptions;
exports.unknownOption = unknownOption;
exports.expectNoWords = expectNoWords;
const nearest_1 = require("../formats/text/nearest");
class UsageError extends Error {
}
exports.UsageError = UsageError;
exports.COMMON_OPTIONS = {
    project: ['DIR', 'Where the searches for bringup.yaml, .west/ and .blueprint/ start.'],
    workspace: ['DIR', 'The Zephyr workspace. Default: ZEPHYR_WORKSPACE, else the nearest .west/.'],
    config: ['FILE', 'The config file, YAML or JSON. None is needed.'],
    west: ['PATH', "Default: west in the workspace's .venv, else on PATH."],
    toolsets: ['A,B', 'Offer only these: base, zephyr, modules, stations, debug, blueprint.'],
    'read-only': ['', 'Offer only the tools that change nothing.'],
    sequential: ['', 'Finish each request before the next. Implied when stdin is a file.'],
    'max-wait': ['S', 'The default and the most for wait_s. A longer job returns its id.'],
    help: ['', 'Show help.'],
    version: ['', 'Show the version.'],
};
exports.HTTP_OPTIONS = {
    host: ['HOST', 'The address to listen on. Default: 127.0.0.1.'],
    port: ['PORT', 'Default: 8000. 0 picks a free one.'],
    'tls-cert': ['FILE', 'Serve HTTPS with this certificate chain (PEM).'],
    'tls-key': ['FILE', "The certificate's private key (PEM)."],
    'no-tls': ['', 'Serve other machines without TLS, since a VPN encrypts.'],
    'token-file': ['FILE', 'Bearer tokens, as lines of NAME ROLE TOKEN.'],
    'oauth-issuer': ['URL', 'Accept access tokens from this authorization server.'],
    'oauth-audience': ['TEXT', "The audience of those tokens. Default: this server's URL."],
    'oauth-operators': ['A,B', 'The subjects, roles or groups that may operate. All others may read.'],
    'oauth-scope-prefix': ['TEXT', 'For issuers that want qualified scopes, such as api://ID/.'],
    'allow-origin': ['URL', 'Let web pages of this origin call the server. Repeat it for each.'],
    'public-url': ['URL', 'Where clients reach this server, behind a tunnel or proxy.'],
    'rate-limit': ['N', 'Requests a second for each caller; 0 for any. Default: 500 with authentication.'],
};
const OPTIONS = { ...exports.COMMON_OPTIONS, ...exports.HTTP_OPTIONS };
const LISTS = ['allow-origin', 'oauth-operators'];
function parseFlag(word) {
    const [, name, value] = /^--([a-z][\w-]*)(?:=(.*))?$/is.exec(word === '-h' ? '--help' : word) ?? [];
    return name === undefined ? undefined : { name: name.replaceAll('-', '_'), value };
}
function parseOptions(argv) {
    const options = {};
    const words = [];
    const left = [...argv];
    for (let word = left.shift(); word !== undefined; word = left.shift()) {
        if (word === '--')
            return { options, words: [...words, word, ...left] };
        const flag = parseFlag(word);
        const name = flag?.name.replaceAll('_', '-');
        if (!flag || !Object.hasOwn(OPTIONS, name))
            words.push(word);
        else if (OPTIONS[name][0] === '') {
            if (flag.value !== undefined)
                throw new UsageError(`--${name} takes no value.`);
            options[name] = '';
        }
        else {
            const value = flag.value ?? (left[0]?.startsWith('--') ? undefined : left.shift());
            if (value === undefined)
                throw new UsageError(`--${name} needs a value: --${name} ${OPTIONS[name][0]}`);
            options[name] = LISTS.includes(name) && name in options ? `${options[name]},${value}` : value;
        }
    }
    return { options, words };
}
function unknownOption(word, ownFlags = []) {
    const known = [...ownFlags, ...Object.keys(OPTIONS)].map((name) => `--${name}`);
    return new UsageError(`Unknown option ${word}. ${(0, nearest_1.suggest)(word, known)}`);
}
function expectNoWords([word]) {
    if (word !== undefined)
        throw word.startsWith('-') ? unknownOption(word) : new UsageError(`Unexpected "${word}".`);
}
