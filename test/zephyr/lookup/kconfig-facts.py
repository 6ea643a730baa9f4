"""Writes what Zephyr's kconfiglib knows of each definition. A build runs it as a Kconfig target."""
import json
import os
import sys

sys.path.insert(0, os.path.join(os.environ["ZEPHYR_BASE"], "scripts", "kconfig"))
import kconfiglib as k

kconfig = k.Kconfig(sys.argv[-1], warn=False)


def symbols_in(expression):
    return sorted(item.name for item in k.expr_items(expression) if isinstance(item, k.Symbol) and not item.is_constant)


def facts_of(node):
    # A member of a choice depends on the choice, and through it on what the choice needs.
    needs, above = set(), node
    while above:
        needs.update(symbols_in(above.dep) if above is node or isinstance(above.item, k.Choice) else [])
        above = above.parent
    return {
        "name": node.item.name,
        "file": os.path.normpath(os.path.join(kconfig.srctree, node.filename)),
        "line": node.linenr,
        "type": k.TYPE_TO_STR[node.item.orig_type],
        "title": node.prompt and node.prompt[0],
        "help": node.help,
        "needs": sorted(needs),
        "defaults": [k.expr_str(value) for value, *_ in node.defaults],
        "ranges": [f"{low.name} {high.name}" for low, high, *_ in node.ranges],
        "selects": [symbol.name for symbol, *_ in node.selects],
        "implies": [symbol.name for symbol, *_ in node.implies],
    }


with open(sys.argv[1], "w") as out:
    json.dump([facts_of(node) for symbol in kconfig.unique_defined_syms for node in symbol.nodes], out)
