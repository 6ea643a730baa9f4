/* Keeps the probes' bytes in a file. */
#include "../shared-file.h"

/* The linker sets these. */
extern char __start_bringup_probes[] __attribute__((weak));
extern char __stop_bringup_probes[] __attribute__((weak));

__attribute__((constructor(101))) static void share_probes(void)
{
    map_shared_file("BRINGUP_PROBES", __start_bringup_probes,
                    __stop_bringup_probes - __start_bringup_probes);
}
