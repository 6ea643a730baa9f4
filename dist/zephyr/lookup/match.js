"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.firstOf = void 0;
const firstOf = (items, count) => items.length > count ? [...items.slice(0, count - 1), `and ${items.length - count + 1} more`] : items;
exports.firstOf = firstOf;
