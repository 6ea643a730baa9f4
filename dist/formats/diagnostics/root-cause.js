"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.rootCauseFirst = rootCauseFirst;
const PASSES_ON = /failed with return code|^failed to preprocess devicetree|failed command indexes|^Invalid (BOARD|SHIELD); see above|^No SOURCES given|^command failed|^Error during configuration|CMake configure failed for|_COMPILER not set, after/;
const DERAILS = /^expected |^unknown type name|^missing terminating|^unterminated |^stray |does not name a type/;
const MAY_EXPLAIN_ERRORS = /implicit declaration|undeclared function/;
const passesOn = ({ message }) => PASSES_ON.test(message);
function withoutFollowOns(errors) {
    const derailed = new Set();
    const symbols = new Set();
    return errors.filter((finding, index) => {
        const { kind, message, places, step, subject } = finding;
        if (passesOn(finding))
            return false;
        if (errors
            .slice(0, index)
            .some((earlier) => /^(toolchain|python_package|board|scenario)$/.test(earlier.kind) && !passesOn(earlier)))
            return false;
        if (kind === 'cmake' && errors.some((other) => /^(kconfig|devicetree|shield)$/.test(other.kind)))
            return false;
        if (/^(link_|region_)/.test(kind))
            return !symbols.has(kind + subject) && symbols.add(kind + subject);
        if (kind !== 'compile')
            return true;
        const unit = step ?? places.at(-1)?.file ?? '';
        if (derailed.has(unit))
            return false;
        if (DERAILS.test(message))
            derailed.add(unit);
        return true;
    });
}
function rootCauseFirst(findings, tellingLines) {
    const allErrors = findings.filter(({ severity }) => severity === 'error');
    const errors = withoutFollowOns(allErrors);
    if (errors.length === 0) {
        const message = tellingLines || allErrors[0]?.message || 'The build failed without a message.';
        errors.push({
            severity: 'error',
            kind: 'unknown',
            message,
            places: [],
            hint: 'build_log has the whole output.',
        });
    }
    const mayBeCause = ({ severity, kind, message }) => severity === 'warning' && (kind === 'kconfig_warning' || MAY_EXPLAIN_ERRORS.test(message));
    return [...errors, ...findings.filter(mayBeCause)];
}
