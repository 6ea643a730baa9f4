"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.listBreakpoints = void 0;
const mi_1 = require("../../../formats/gdb/mi");
const listBreakpoints = async (gdb) => (0, mi_1.tuplesOf)((0, mi_1.tupleOf)((await gdb.send('-break-list')).BreakpointTable).body);
exports.listBreakpoints = listBreakpoints;
