/*
 * Code takes no simulated time, so a loop that waits by polling would never end. A use of a pin,
 * a UART or the clock, or a yield, therefore costs a microsecond once there have been many.
 */
#include "sim.h"

#define FREE_POLLS 200

void sim_note_poll(void)
{
    static uint64_t instant;
    static int polls;

    if (instant != sim_now()) {
        instant = sim_now();
        polls = 0;
    }
    if (++polls == FREE_POLLS) {
        k_busy_wait(FREE_POLLS);
    }
}

void __real_z_impl_k_yield(void);

void __wrap_z_impl_k_yield(void)
{
    sim_note_poll();
    __real_z_impl_k_yield();
}
