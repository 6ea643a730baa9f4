/*
 * Code takes no simulated time, so a loop that waits by polling would never end. A use of a pin,
 * a UART or the clock, or a yield, therefore costs a microsecond once there have been many.
 */
#include "sim.h"

#define FREE_POLLS 200

void sim_charge(struct sim_burst *burst, int free_count, uint32_t us_each)
{
    if (burst->time != sim_now()) {
        *burst = (struct sim_burst){.time = sim_now()};
    }
    if (++burst->count == free_count) {
        k_busy_wait(free_count * us_each);
    }
}

void sim_note_poll(void)
{
    static struct sim_burst polls;

    sim_charge(&polls, FREE_POLLS, 1);
}

void __real_z_impl_k_yield(void);

void __wrap_z_impl_k_yield(void)
{
    sim_note_poll();
    __real_z_impl_k_yield();
}
