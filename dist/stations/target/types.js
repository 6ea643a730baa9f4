"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.objectName = objectName;
async function objectName(address, symbols, types, shownAs) {
    const holder = symbols.variableAt(address);
    if (!holder)
        return undefined;
    const [name, offset] = [shownAs ?? holder.name, address - holder.address];
    return (await types?.kernelObjectAt(holder.name, offset)) ?? (offset > 0 ? `${name}+${offset}` : name);
}
