"""Says what Zephyr's own runners would run, and runs none of it.

Usage: ask-west.py ZEPHYR < QUESTIONS

Each question is [folder, command, words], where the words follow `west COMMAND`.
Each answer is the list of command lines, or the text of west's error.
"""
import argparse
import contextlib
import functools
import io
import json
import logging
import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

os.environ['ZEPHYR_BASE'] = sys.argv[1]
sys.path[:0] = [f'{sys.argv[1]}/scripts/west_commands', f'{sys.argv[1]}/scripts']
import run_common
import runners
import yaml
from runners import core, jlink, linkserver, openocd

logging.disable()
ran = []


def record(*words, **_):
    ran.extend([str(word) for word in line] for line in words if isinstance(line, list))
    process = mock.MagicMock(returncode=0, stdout=io.BytesIO())
    process.__enter__.return_value = process
    return process


for name in ('call', 'check_call', 'popen_ignore_int', 'run_client', 'run_server_and_client'):
    setattr(core.ZephyrBinaryRunner, name, record)
subprocess.Popen = record
core.ZephyrBinaryRunner.require = staticmethod(lambda program, path=None: program)
core.ZephyrBinaryRunner.check_output = lambda *_, **__: b'Open On-Chip Debugger 0.12.0'
jlink.MISSING_REQUIREMENTS = False
jlink.JLinkBinaryRunner.jlink_version = (8, 0, 0)
linkserver.LinkServerBinaryRunner.linkserver_version_str = 'v24.12.21'
openocd.ELFFile = lambda _: SimpleNamespace(header={'e_entry': 0})


@functools.cache
def parser_for(command, runner=None):
    parser = argparse.ArgumentParser(allow_abbrev=False)
    run_common.add_parser_common(SimpleNamespace(name=command), parser=parser)
    if runner:
        runners.get_runner_cls(runner).add_parser(parser)
    return parser


def answer(folder, command, words):
    ran.clear()
    complaint = io.StringIO()
    try:
        with contextlib.redirect_stderr(complaint), contextlib.redirect_stdout(complaint):
            own, others = parser_for(command).parse_known_args(words)
            path = Path(folder) / 'zephyr/runners.yaml'
            listed = yaml.load(path.read_text(), yaml.CSafeLoader)
            args = parser_for(command, own.runner).parse_args((listed['args'][own.runner] or []) + others)
            config = run_common.get_runner_config(folder, path, listed, args)
            runners.get_runner_cls(own.runner).create(config, args).run(command)
    except SystemExit:
        return complaint.getvalue().strip().splitlines()[-1]
    except Exception as error:
        return repr(error)
    return list(ran)


json.dump([answer(*question) for question in json.load(sys.stdin)], sys.stdout)
