zephyr_library_named(bringup_stacks)
zephyr_library_sources(stacks.c)
zephyr_link_libraries(-Wl,--wrap=z_thread_monitor_exit)
