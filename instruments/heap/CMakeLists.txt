zephyr_library_named(bringup_heap)
zephyr_library_sources(ledger.c calls.c)
zephyr_link_libraries(-Wl,--undefined=bringup_heaps)

foreach(call init alloc noalign_alloc aligned_alloc realloc aligned_realloc free)
  zephyr_link_libraries(-Wl,--wrap=sys_heap_${call})
endforeach()
foreach(call k_malloc k_calloc k_aligned_alloc k_realloc
             k_heap_alloc k_heap_calloc k_heap_aligned_alloc k_heap_realloc
             malloc calloc aligned_alloc realloc free strdup _Znwj _Znaj _Znwm _Znam
             z_pend_curr)
  zephyr_link_libraries(-Wl,--wrap=${call})
endforeach()

if(CONFIG_ARCH_POSIX)
  require_native_sim_and_gcc("heap")
endif()
