# Runs at the app's project() call, once Zephyr has resolved the real board's devicetree.
# It writes down what a build for that board would read, and stops before a compiler is needed.

zephyr_file(CONF_FILES ${BOARD_DIRECTORIES} DEFCONFIG board_defconfigs)
zephyr_get(EXTRA_ZEPHYR_MODULES VAR EXTRA_ZEPHYR_MODULES ZEPHYR_EXTRA_MODULES MERGE)
get_property(sources DIRECTORY PROPERTY CMAKE_CONFIGURE_DEPENDS)
string(CONFIGURE "${CONF_FILE}" fragments)
string(CONFIGURE "${EXTRA_CONF_FILE}" extra_fragments)

execute_process(
  COMMAND ${PYTHON_EXECUTABLE} ${CMAKE_CURRENT_LIST_DIR}/describe.py
          ${ZEPHYR_BASE} ${EDT_PICKLE} ${CMAKE_BINARY_DIR}/real-board.json
          "target=${BOARD}${BOARD_QUALIFIERS}"
          "defconfigs=${board_defconfigs}"
          "fragments=${fragments}"
          "extraFragments=${shield_conf_files};${extra_fragments}"
          "devicetreeRoots=${DTS_ROOT}"
          "dtcFlags=${EXTRA_DTC_FLAGS}"
          "extraModules=${EXTRA_ZEPHYR_MODULES}"
          "sources=${sources}"
  COMMAND_ERROR_IS_FATAL ANY
)

# CMake has no other way to stop early.
message(FATAL_ERROR "The board has been described.")
