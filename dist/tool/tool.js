"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.mayCall = exports.isReadOnly = void 0;
exports.tool = tool;
function tool(declaration) {
    return declaration;
}
const isReadOnly = ({ access }) => access === 'read' || access === 'probe';
exports.isReadOnly = isReadOnly;
const mayCall = ({ role }, { access }) => role === 'operate' || access === 'read';
exports.mayCall = mayCall;
