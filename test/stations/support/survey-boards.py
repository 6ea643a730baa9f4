"""Lays out, for every board target of a Zephyr tree, what its build folder would say about the board.

Usage: survey-boards.py ZEPHYR OUT

It prints each target's folder, and the names of its board's cores.

Configuring a thousand boards takes hours. So Kconfig sees only the files of the SoCs and the boards,
and one CMake process runs each board.cmake with Zephyr's own functions.
"""
import argparse
import json
import os
import re
import subprocess
import sys
from pathlib import Path

zephyr, out = map(Path, sys.argv[1:3])
sys.path[:0] = [str(zephyr / 'scripts'), str(zephyr / 'scripts/kconfig')]
os.environ.update(ZEPHYR_BASE=str(zephyr), srctree=str(zephyr))
import kconfiglib
import list_boards


def symbol(text):
    return re.sub(r'\W', '_', text).upper()


def find_targets():
    roots = argparse.Namespace(
        board_roots=[zephyr], soc_roots=[zephyr], arch_roots=[zephyr], board=None, board_dir=[])
    for board in list_boards.find_v2_boards(roots).values():
        for qualifier in list_boards.board_v2_qualifiers(board):
            # A board need not support every core of its SoC.
            if board_files(board, qualifier, '.dts'):
                yield board, qualifier


def load_kconfig(targets):
    symbols = {symbol(name) for board, qualifier in targets for name in (board.name, f'{board.name}/{qualifier}')}
    files = {board.dir / f'Kconfig.{board.name}' for board, _ in targets}
    files |= {path.parent / 'Kconfig.soc' for path in (zephyr / 'soc').rglob('soc.yml')}
    (out / 'Kconfig').write_text('\n'.join([
        *(f'config {name}\n\tstring' for name in ('SOC', 'SOC_SERIES', 'SOC_FAMILY', 'SOC_PART_NUMBER')),
        *(f'config BOARD_{name}\n\tbool "{name}"' for name in symbols),
        *(f'osource "{path}"' for path in sorted(files)),
    ]))
    return kconfiglib.Kconfig(str(out / 'Kconfig'), warn=False)


def board_files(board, qualifier, ending):
    """Zephyr lets the file of a board with one SoC leave the SoC out of its name."""
    parts = qualifier.split('/')
    stems = ['_'.join([board.name, *parts]), '_'.join([board.name, *parts[1:]])]
    return [path for stem in dict.fromkeys(stems) if (path := board.dir / (stem + ending)).is_file()]


def config_of(kconfig, board, qualifier):
    chosen = [kconfig.syms[f'BOARD_{symbol(name)}'] for name in (board.name, f'{board.name}/{qualifier}')]
    config = {}
    for each in chosen:
        each.set_value('y')
    pending = list(chosen)
    while pending:
        each = pending.pop()
        config[f'CONFIG_{each.name}'] = 'y'
        pending += [other for other, *_ in each.selects if other.str_value == 'y' and f'CONFIG_{other.name}' not in config]
    for name in ('SOC', 'SOC_SERIES', 'SOC_FAMILY', 'SOC_PART_NUMBER'):
        config[f'CONFIG_{name}'] = f'"{kconfig.syms[name].str_value}"'
    for each in chosen:
        each.unset_value()
    for path in reversed(board_files(board, qualifier, '_defconfig')):
        config.update(re.findall(r'^(CONFIG_\w+)=(".*"|\S+)', path.read_text(), re.M))
    for path in board_files(board, qualifier, '.yaml')[:1]:
        config.update((f'CONFIG_{symbol(arch)}', 'y') for arch in re.findall(r'^arch: *(\w+)', path.read_text(), re.M))
    revision = f'@{board.revision_default}' if board.revision_default else ''
    return {
        'CONFIG_FLASH_BASE_ADDRESS': '0x0', 'CONFIG_FLASH_LOAD_OFFSET': '0x0', 'CONFIG_SRAM_BASE_ADDRESS': '0x0',
        'CONFIG_SRAM_SIZE': '1024', 'CONFIG_FLASH_SIZE': '1024', 'CONFIG_BOARD': f'"{board.name}"', 'CONFIG_BOARD_TARGET': f'"{board.name}{revision}/{qualifier}"',
        **{name: value for name, value in config.items() if value != 'n'},
    }


DTS_FOLDERS = [path for path in (zephyr / 'dts').iterdir() if path.is_dir()] + [zephyr / 'dts', zephyr / 'boards']


def devicetree(path, seen):
    def included(match):
        found = next((file for folder in (path.parent, *DTS_FOLDERS) if (file := folder / match[1]).is_file()), None)
        return devicetree(found, seen) if found and found not in seen else ''
    seen.add(path)
    return re.sub(r'^[ \t]*#include ["<](.*\.dtsi?)[">]', included, path.read_text(), flags=re.M)


def zephyrs_functions():
    """Those that a board.cmake calls, from Zephyr's own file."""
    text = (zephyr / 'cmake/modules/extensions.cmake').read_text()
    pattern = r'^(function|macro)\((_?board_(?:check|set|runner|finalize|emu)\w*|set_ifndef)\b.*?^end\1\(\)'
    return [match[0] for match in re.finditer(pattern, text, re.M | re.S)]


CMAKE = r'''
add_custom_target(runners_yaml_props_target)
set(TYPES FLASH DEBUG SIM ROBOT)
set(HWMv2 TRUE)
foreach(name assert dt_nodelabel dt_chosen board_set_rimage_target)
  function(${name})
  endfunction()
endforeach()
function(dt_reg_addr variable)
  set(${variable} 0x0 PARENT_SCOPE)
endfunction()
function(describe folder)
  include(${BOARD_DIR}/board.cmake OPTIONAL)
  get_property(runners GLOBAL PROPERTY ZEPHYR_RUNNERS)
  set_property(GLOBAL PROPERTY ZEPHYR_RUNNERS)
  if(runners)
    list(JOIN runners ", " names)
    set(text "runners: [${names}]\nflash-runner: ${BOARD_FLASH_RUNNER}\ndebug-runner: ${BOARD_DEBUG_RUNNER}\n")
    string(APPEND text "config:\n  board_dir: ${BOARD_DIR}\n  elf_file: zephyr.elf\n  hex_file: zephyr.hex\n")
    string(APPEND text "  bin_file: zephyr.bin\n  uf2_file: zephyr.uf2\n  gdb: gdb\nargs:\n")
    list(REMOVE_DUPLICATES runners)
    foreach(runner ${runners})
      string(MAKE_C_IDENTIFIER ${runner} id)
      get_property(args GLOBAL PROPERTY BOARD_RUNNER_ARGS_${id})
      string(APPEND text "  ${runner}:\n")
      foreach(arg ${args})
        string(APPEND text "    - ${arg}\n")
      endforeach()
    endforeach()
    file(WRITE ${folder}/zephyr/runners.yaml "${text}")
  endif()
  get_property(ids GLOBAL PROPERTY USED_RUNNERS)
  foreach(id ${ids} ${runners})
    string(MAKE_C_IDENTIFIER ${id} id)
    set_property(GLOBAL PROPERTY BOARD_RUNNER_ARGS_${id})
    set_property(GLOBAL PROPERTY BOARD_RUNNER_ARGS_EXPLICIT_${id})
  endforeach()
  set_property(GLOBAL PROPERTY USED_RUNNERS)
endfunction()
function(board_runner_args runner)
  set_property(GLOBAL APPEND PROPERTY USED_RUNNERS ${runner})
  _board_runner_args(${ARGV})
endfunction()
function(message)
endfunction()
'''

targets = list(find_targets())
kconfig = load_kconfig(targets)
script = [f'cmake_minimum_required(VERSION 3.20)\nproject(survey NONE)\nset(ZEPHYR_BASE {zephyr})', *zephyrs_functions(), CMAKE]
found = {}
for board, qualifier in targets:
    name = f'{board.name}/{qualifier}'
    folder = out / symbol(name)
    clusters = [cluster.name for soc in board.socs for cluster in soc.cpuclusters]
    found[name] = {'folder': str(folder), 'clusters': clusters}
    config = config_of(kconfig, board, qualifier)
    (folder / 'zephyr').mkdir(parents=True)
    (folder / 'CMakeCache.txt').write_text(f'CACHED_BOARD:STRING={name}\nZEPHYR_BASE:PATH={zephyr}\n')
    (folder / 'zephyr/.config').write_text(''.join(f'{key}={value}\n' for key, value in config.items()))
    (folder / 'zephyr/zephyr.dts').write_text(devicetree(board_files(board, qualifier, '.dts')[0], set()))
    (folder / 'zephyr/zephyr.hex').write_text(':00000001FF\n')
    for ending in ('elf', 'bin', 'uf2'):
        (folder / f'zephyr/zephyr.{ending}').touch()
    variables = {
        **config, 'BOARD': board.name, 'BOARD_QUALIFIERS': f'/{qualifier}', 'BOARD_DIR': board.dir,
        'BOARD_REVISION': board.revision_default or '', 'PROJECT_BINARY_DIR': folder / 'zephyr',
        'ZEPHYR_HAL_ESPRESSIF_MODULE_DIR': '/hal',
    }
    script += ['function(target)', *(f'set({key} {value})' for key, value in variables.items()),
               f'describe({folder})', 'endfunction()', 'target()']
(out / 'CMakeLists.txt').write_text('\n'.join(script))
subprocess.run(['cmake', '-Wno-dev', '-GNinja', '-S', out, '-B', out / 'cmake'], check=True, stdout=sys.stderr)
json.dump(found, sys.stdout)
