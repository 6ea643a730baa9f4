"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
const node_child_process_1 = require("node:child_process");
const node_fs_1 = require("node:fs");
const node_path_1 = require("node:path");
const node_v8_1 = require("node:v8");
const devicetree_1 = require("../../formats/zephyr/devicetree");
const digest_1 = require("../../system/digest");
const files_1 = require("../../system/files");
const { BRINGUP_RECORDS: folder = '', ...env } = process.env;
const [python = '', ...words] = process.argv.slice(2);
const valuesOf = (option) => words.filter((_word, index) => option.test(words[index - 1] ?? ''));
const write = (file, content) => (0, files_1.writeAtomically)(file, content, { durable: false });
function lastRun(record) {
    try {
        return (0, node_v8_1.deserialize)((0, node_fs_1.readFileSync)(record));
    }
    catch {
        return undefined;
    }
}
function replay({ stdout, written }) {
    for (const [file, content] of written)
        write(file, content);
    process.stdout.write(stdout);
}
function runAndRecord(record, read) {
    const { status, stdout, stderr, error } = (0, node_child_process_1.spawnSync)(python, words, { env, maxBuffer: Infinity });
    if (error)
        throw error;
    process.stdout.write(stdout);
    process.stderr.write(stderr);
    process.exitCode = status ?? 1;
    const outputs = valuesOf(/^--[\w-]+-out$/);
    if (status !== 0 || stderr.length > 0 || !outputs.every(files_1.isFile))
        return;
    const run = { read, stdout, written: outputs.map((file) => [file, (0, node_fs_1.readFileSync)(file)]) };
    write(record, (0, node_v8_1.serialize)(run));
}
const record = (0, node_path_1.join)(folder, (0, digest_1.sha256)(JSON.stringify([python, process.cwd(), words])));
const read = valuesOf(/^--(dts|edt-pickle)$/)
    .map((file) => (0, digest_1.sha256)((0, node_fs_1.readFileSync)(file)))
    .join();
const last = lastRun(record);
const namesFiles = valuesOf(/^--dts$/).some((file) => (0, devicetree_1.filesNamedIn)((0, node_fs_1.readFileSync)(file, 'utf8')).length > 0);
if (last?.read === read && !namesFiles)
    replay(last);
else
    runAndRecord(record, read);
