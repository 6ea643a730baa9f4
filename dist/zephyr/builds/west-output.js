"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.WestOutput = void 0;
const node_path_1 = require("node:path");
const output_1 = require("../../jobs/building/output");
const MAX_FRAGMENTS = 200;
const RERUNS_CMAKE = '] Re-running CMake...';
class WestOutput extends output_1.BuildOutput {
    fragments = [];
    fragmentsOfImage = {};
    reranCMake = false;
    hasOtherBuildCommand = false;
    firstOfImage = 0;
    read(line) {
        super.read(line);
        this.reranCMake ||= line.endsWith(RERUNS_CMAKE);
        this.hasOtherBuildCommand ||= /ignoring project .* extension command "build"/.test(line);
        const fragment = /^(?:Loaded|Merged) configuration '(.+)'$/.exec(line)?.[1];
        if (fragment && !fragment.endsWith('/.config') && this.fragments.length < MAX_FRAGMENTS)
            this.fragments.push(fragment);
        const saved = /^(?:Configuration saved to|No change to configuration in) '(.+)'$/.exec(line)?.[1];
        if (saved && this.fragments.length > this.firstOfImage) {
            this.fragmentsOfImage[(0, node_path_1.dirname)((0, node_path_1.dirname)(saved))] = this.fragments.slice(this.firstOfImage);
            this.firstOfImage = this.fragments.length;
        }
    }
}
exports.WestOutput = WestOutput;
