"""Writes a resolved devicetree as JSON: the RealBoard of src/formats/simulation/real-board.ts."""

import json
import pickle
import re
import sys
from pathlib import Path

zephyr, edt_pickle, output = map(Path, sys.argv[1:4])
sys.path.insert(0, str(zephyr / "scripts/dts/python-devicetree/src"))

PLAIN_TYPES = ("int", "string", "boolean", "string-array")


def describe_binding(node):
    if not node.binding_path or not node.matching_compat:
        return None
    path = Path(node.binding_path).resolve()
    folder = re.search(r".*/bindings/([^/]+)/", path.as_posix())
    return {
        "folder": folder[1] if folder else "",
        "isZephyrs": path.is_relative_to((zephyr / "dts").resolve()),
    }


def describe_links(node):
    """Properties such as `gpios`, with connectors followed to the controller behind them."""
    return [
        {"property": name, "controller": entry.controller.path, "cells": entry.data}
        for name, prop in node.props.items()
        if prop.type == "phandle-array"
        for entry in prop.val
        if entry
    ]


def sensor_channels_of(node):
    """The channels that the source of the node's driver mentions."""
    symbol = "DT_HAS_" + re.sub(r"\W", "_", node.matching_compat).upper() + "_ENABLED"
    folders = [path.parent for path, text in sensor_kconfigs.items() if symbol in text]
    code = "".join(path.read_text("utf-8") for folder in folders for path in folder.glob("*.[ch]"))
    return sorted({name.lower() for name in re.findall(r"\bSENSOR_CHAN_(\w+)", code)})


def describe_node(node):
    binding = describe_binding(node)
    is_sensor = binding and binding["folder"] == "sensor"
    return {
        "path": node.path,
        "names": node.aliases + node.labels,
        "compatibles": node.compats,
        "binding": binding,
        "buses": node.buses,
        "onBuses": node.on_buses,
        "registers": [{"address": reg.addr, "size": reg.size} for reg in node.regs],
        "properties": {
            name: prop.val
            for name, prop in node.props.items()
            if prop.type in PLAIN_TYPES and prop.val is not False and name != "compatible"
        },
        "links": describe_links(node),
        "sensorChannels": sensor_channels_of(node) if is_sensor else None,
    }


def all_sensor_channels():
    """In the order of `enum sensor_channel`, which differs between releases."""
    header = (zephyr / "include/zephyr/drivers/sensor.h").read_text("utf-8")
    members = header.split("enum sensor_channel {")[1].split("SENSOR_CHAN_ALL,")[0]
    return [name.lower() for name in re.findall(r"^\s*SENSOR_CHAN_(\w+),", members, re.M)]


def without_blanks(value):
    return {key: item for key, item in value.items() if item not in (None, [], {})}


edt = pickle.loads(edt_pickle.read_bytes())
sensor_kconfigs = {
    path: path.read_text("utf-8") for path in (zephyr / "drivers/sensor").rglob("Kconfig*")
}
given = dict(argument.split("=", 1) for argument in sys.argv[4:])
target = given.pop("target")
# Zephyr also takes spaces between Kconfig fragments.
for name in ("fragments", "extraFragments"):
    given[name] = given[name].replace(" ", ";")
files = {name: [item for item in text.split(";") if item] for name, text in given.items()}
files["sources"] += sorted({node.binding_path for node in edt.nodes if node.binding_path})
board = {
    "target": target,
    "chosen": {name: node.path for name, node in edt.chosen_nodes.items()},
    "nodes": [without_blanks(describe_node(node)) for node in edt.nodes if node.status == "okay"],
    "sensorChannels": all_sensor_channels(),
}
output.write_text(json.dumps({"board": board, "files": files}), "utf-8")
