require_native_sim_and_gcc("sanitize")

# gcc calls a hook at each access. Ours stand in for ThreadSanitizer's, which knows no interrupts.
set(hooked -fsanitize=thread -Wno-tsan)
compile_own_sources_with(${hooked} -fsanitize-coverage=trace-pc)

# The ways by which a thread hands something over to a handler. The scheduler, the clock and the
# log are none of them, though every thread and handler uses those.
compile_dependencies_with("^kernel/(events|mem_slab|msg_q|pipes?|queue|sem|stack|timer).c$" ${hooked})
compile_dependencies_with("^lib/(heap/|utils/|os/(heap|ring_buffer|spsc))" ${hooked})
compile_dependencies_with("(^|/)drivers/|/simulation/src/" ${hooked})
compile_dependencies_with("^drivers/(console|timer)/|/instruments/" -fno-sanitize=thread)
compile_dependencies_with("/simulation/src/(parts|polling|timer).c$" -fno-sanitize=thread)

zephyr_library_named(bringup_races)
zephyr_library_sources(calls.c detector.c hooks.c)
foreach(call irq_enable irq_unlock irq_offload sw_set_pending_IRQ)
  zephyr_link_libraries(-Wl,--wrap=posix_${call})
endforeach()
