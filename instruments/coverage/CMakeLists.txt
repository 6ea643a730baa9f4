# A line that only calls an inlined function has no code of its own. With this, Zephyr's headers
# leave ALWAYS_INLINE to the compiler.
compile_own_sources_with(-DCONFIG_COVERAGE=1)

# An emulator tells which instructions ran. A program on this machine has to note that itself.
if(NOT CONFIG_ARCH_POSIX)
  return()
endif()

require_native_sim_and_gcc("coverage")
if(NOT CMAKE_HOST_SYSTEM_PROCESSOR MATCHES "x86_64|i.86")
  message(FATAL_ERROR "Coverage of native_sim needs an x86 machine. Use a board that QEMU runs.")
endif()

# gcc runs the `as` that it finds in a folder named by -B. ccache knows that folder by its name alone.
file(SHA1 ${CMAKE_CURRENT_LIST_DIR}/add-probes.sh version)
configure_file(add-probes.sh ${version}/as COPYONLY FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
compile_own_sources_with(-B${CMAKE_CURRENT_BINARY_DIR}/${version}/ -pipe -fno-lto)
