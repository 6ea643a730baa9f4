"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.adviseRenamedSymbol = adviseRenamedSymbol;
const headers_1 = require("../reference/headers");
const renames_1 = require("./renames");
function adviseRenamedSymbol(symbol, image) {
    const isAlike = (name) => /[a-z]/.test(name) === /[a-z]/.test(symbol);
    const exists = (name) => {
        if (symbol.startsWith('CONFIG_'))
            return image.kconfig().names.some((each) => `CONFIG_${each}` === name);
        return isAlike(name) && image.reference().of(headers_1.HEADERS).has(name);
    };
    return (0, renames_1.adviseRename)(symbol, exists, image.zephyrBase);
}
