require_native_sim_and_gcc("sanitize")

compile_own_sources_with(-fsanitize=undefined,float-cast-overflow -fno-sanitize-recover=all)
# gcc leaves out a variable with a section of its own, such as a ring buffer's bytes.
compile_own_sources_with(-fsanitize-sections=.noinit*)
target_link_options(native_simulator INTERFACE -fsanitize=undefined)
target_sources(native_simulator INTERFACE
  ${CMAKE_CURRENT_LIST_DIR}/history.c
  ${CMAKE_CURRENT_LIST_DIR}/options.c
)

zephyr_library_named(bringup_memory)
zephyr_library_sources(heaps.c)
foreach(call init alloc noalign_alloc aligned_alloc realloc aligned_realloc free usable_size)
  zephyr_link_libraries(-Wl,--wrap=sys_heap_${call})
endforeach()

# The allocator keeps its lists in the memory that is closed to everyone else.
compile_dependencies_with("^lib/(heap|os)/heap[^/]*$|/memory/heaps.c$" -fno-sanitize=address)
