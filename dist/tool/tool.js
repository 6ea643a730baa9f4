"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.isReadOnly = void 0;
exports.tool = tool;
function tool(declaration) {
    return declaration;
}
const isReadOnly = ({ access }) => access === 'read' || access === 'probe';
exports.isReadOnly = isReadOnly;
