"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.explainFindings = explainFindings;
const stored_1 = require("../../formats/diagnostics/stored");
const format_error_1 = require("../../formats/format-error");
const explain_1 = require("../../jobs/diagnosis/explain");
const layout_1 = require("../../jobs/diagnosis/layout");
const report_1 = require("../../jobs/diagnosis/report");
const failure_1 = require("../../system/failure");
const app_files_1 = require("./app-files");
const board_1 = require("./board");
const build_rules_1 = require("./build-rules");
const compile_1 = require("./compile");
const devicetree_1 = require("./devicetree");
const image_build_1 = require("./image-build");
const init_order_1 = require("./init-order");
const interrupts_1 = require("./interrupts");
const kconfig_1 = require("./kconfig");
const kconfig_overrides_1 = require("./kconfig-overrides");
const modules_1 = require("./modules");
const setup_1 = require("./setup");
const simulated_1 = require("./simulated");
const sysbuild_1 = require("./sysbuild");
const undefined_symbol_1 = require("./undefined-symbol");
const MAX_EXPLAINED = 12;
function explainOverflow({ largest, places, hint = '' }, image) {
    const isItsSize = (value) => Math.abs(Number(value) / (largest?.size ?? 0) - 1) < 0.1;
    const option = image
        .assignments()
        .findLast((assignment) => image.isOwn(assignment) && isItsSize(assignment.value));
    const bootloader = ` Turn options off in ${image.userFile('conf')}, or make boot_partition larger.`;
    return {
        ...(option && places.length === 0 && { places: [(0, image_build_1.fileAndLine)(option)] }),
        ...(image.otherImage === 'mcuboot' && { hint: (hint + bootloader).trim() }),
    };
}
function explainCMake(finding, image) {
    if (finding.problem === 'missing_file')
        return (0, app_files_1.explainMissingFile)(finding.subject, image);
    if (finding.problem === 'missing_image_source')
        return (0, sysbuild_1.explainMissingImage)(finding.subject, image);
    const project = finding.problem === 'unknown_name' && (0, modules_1.projectNamedIn)(finding.subject, (0, modules_1.missingProjects)(image));
    return project ? (0, modules_1.explainMissingModule)(project, finding.places, image) : {};
}
function explainCause(finding, image) {
    switch (finding.kind) {
        case 'compile':
        case 'compile_warning':
            return (0, compile_1.explainCompile)(finding, image);
        case 'kconfig':
        case 'kconfig_warning':
            return (0, kconfig_1.explainKconfig)(finding, image);
        case 'devicetree':
        case 'devicetree_warning':
            return (0, devicetree_1.explainDevicetree)(finding, image);
        case 'link_undefined':
            return (0, undefined_symbol_1.explainUndefinedSymbol)(finding, image);
        case 'region_overflow':
            return explainOverflow(finding, image);
        case 'interrupt':
            return (0, interrupts_1.explainInterrupt)(finding, image);
        case 'init_order':
            return (0, init_order_1.explainInitOrder)(finding, image);
        case 'board':
            return (0, board_1.explainBoard)(finding, image);
        case 'shield':
            return (0, board_1.explainShield)(finding.subject, image);
        case 'missing_file':
            return (0, app_files_1.explainMissingFile)((0, layout_1.absolute)(finding.subject, image.folders), image);
        case 'cmake':
            return explainCMake(finding, image);
        case 'python_package':
            return (0, setup_1.explainMissingPackage)(finding.subject, image);
        case 'python':
            return (0, setup_1.explainTraceback)(finding, image);
        case 'toolchain':
            return finding.lacks === 'compiler' ? { hint: setup_1.TOOLCHAIN_HINT } : {};
        default:
            return {};
    }
}
async function explainIfReadable(finding, image) {
    try {
        (0, explain_1.explainFromFiles)(finding, image.folders, image.build.mapFile);
        return (0, simulated_1.explainForSimulation)(finding, await explainCause(finding, image), image);
    }
    catch (error) {
        if (error instanceof failure_1.Failure || error instanceof format_error_1.FormatError || (0, failure_1.errorCode)(error))
            return {};
        throw error;
    }
}
function withoutRepeats(findings) {
    const objects = new Set();
    return findings.filter((finding) => {
        const object = finding.kind === 'link_undefined' && finding.object;
        return !(object && /^zephyr[\\/]/.test(object)) || (!objects.has(object) && objects.add(object));
    });
}
function inImage(explained, image) {
    const other = image.isSysbuild ? undefined : image.otherImage;
    const found = explained.places.map((place) => place.file.startsWith('<') ? place : { ...place, file: (0, layout_1.absolute)(place.file, image.folders) });
    const isAbroad = explained.severity === 'error' && !image.ownPlace(found);
    const asking = isAbroad && ((0, build_rules_1.optionThatBuilds)(found, image)?.place ?? (other && (0, sysbuild_1.lineAskingFor)(other, image.build)));
    return {
        ...explained,
        message: other ? `In the ${other} image: ${explained.message}` : explained.message,
        places: asking ? [...found, asking] : found,
        image: other,
    };
}
async function explainFindings(findings, build) {
    const images = new Map();
    const imageNamed = (name) => {
        const image = images.get(name) ?? new image_build_1.ImageBuild(build, name);
        images.set(name, image);
        return image;
    };
    const app = imageNamed(undefined);
    const cause = findings[0]?.severity === 'error' ? findings[0] : undefined;
    const incomplete = cause && (0, app_files_1.incompleteApp)(cause, build);
    if (incomplete)
        return (0, report_1.toDiagnostics)([incomplete], app.folders);
    const explained = [];
    const unsaid = cause ? [] : (0, kconfig_overrides_1.silentOverrides)(findings, app);
    for (const finding of [...unsaid, ...structuredClone(withoutRepeats(findings)).map(stored_1.withFacts)]) {
        const image = imageNamed(finding.image);
        const explanation = explained.length < MAX_EXPLAINED ? await explainIfReadable(finding, image) : {};
        explained.push(inImage({ ...finding, ...explanation }, image));
    }
    const [first, ...rest] = explained;
    const all = cause && first ? [...(0, setup_1.fullDisk)(build), first, ...(0, setup_1.oddPathWarning)(build, first), ...rest] : explained;
    return (0, report_1.toDiagnostics)(all, app.folders);
}
