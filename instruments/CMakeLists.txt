# Each instrument has a folder, and an option in Kconfig.

include(sources.cmake)

function(require_native_sim_and_gcc measure)
  if(NOT CMAKE_C_COMPILER_ID STREQUAL "GNU" OR NOT TARGET native_simulator)
    message(FATAL_ERROR "On this machine, ${measure} needs the board native_sim, and gcc.")
  endif()
endfunction()

if(CONFIG_BRINGUP_UNOPTIMISED)
  compile_own_sources_with(-O0 -g -U_FORTIFY_SOURCE)
endif()

add_subdirectory_ifdef(CONFIG_BRINGUP_COVERAGE coverage)
add_subdirectory_ifdef(CONFIG_BRINGUP_MEMORY_CHECKS memory)
add_subdirectory_ifdef(CONFIG_BRINGUP_RACE_CHECKS races)
add_subdirectory_ifdef(CONFIG_BRINGUP_STACKS stacks)
add_subdirectory_ifdef(CONFIG_BRINGUP_HEAP heap)

if(CONFIG_ARCH_POSIX AND (CONFIG_BRINGUP_COVERAGE OR CONFIG_BRINGUP_HEAP))
  target_sources(native_simulator INTERFACE ${CMAKE_CURRENT_LIST_DIR}/share.c)
endif()
