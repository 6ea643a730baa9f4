"""Answers from Zephyr's edtlib. Usage: ZEPHYR_BASE bindings | ZEPHYR_BASE nodes, with the sources on stdin."""
import glob
import json
import logging
import os
import sys
import tempfile

sys.dont_write_bytecode = True
zephyr, question = sys.argv[1:]
sys.path.insert(0, os.path.join(zephyr, "scripts/dts/python-devicetree/src"))
from devicetree import edtlib

logging.disable()
paths = glob.glob(os.path.join(zephyr, "dts/bindings/**/*.yaml"), recursive=True)


def facts_of(binding):
    properties = {
        name: [spec.type, bool(spec.required), bool(spec.deprecated), spec.default, spec.const, spec.enum]
        for name, spec in binding.prop2specs.items()
    }
    child = binding.child_binding and facts_of(binding.child_binding)
    return {"onBus": binding.on_bus, "cells": binding.specifier2cells, "properties": properties, "child": child}


def complaints(source):
    """All that edtlib has against a devicetree. By itself it would stop at the first."""
    found = []
    edtlib._err = found.append
    with tempfile.NamedTemporaryFile("w", suffix=".dts") as file:
        file.write(source)
        file.flush()
        edtlib.EDT(file.name, [os.path.join(zephyr, "dts/bindings")])
    return found


if question == "bindings":
    found = edtlib.bindings_from_paths(paths, ignore_errors=True)
    json.dump({binding.path: facts_of(binding) for binding in found}, sys.stdout)
else:
    json.dump(complaints(sys.stdin.read()), sys.stdout)
