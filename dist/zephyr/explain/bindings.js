"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.propertiesOfBinding = exports.knownCompatibles = void 0;
const bindings_1 = require("../reference/bindings");
const knownCompatibles = (image) => image.reference().of(bindings_1.BINDINGS).names.filter(bindings_1.isCompatible);
exports.knownCompatibles = knownCompatibles;
const propertiesOf = ({ properties, child }) => [
    ...properties.map(({ name }) => name),
    ...(child ? propertiesOf(child) : []),
];
const propertiesOfBinding = (file, image) => propertiesOf((0, bindings_1.readBinding)(file, image.reference()));
exports.propertiesOfBinding = propertiesOfBinding;
