/* The system timer. native_sim's own has an event for each tick, which makes a long wait slow. */
#include <zephyr/drivers/timer/system_timer.h>

#include "sim.h"

#define TICKS_PER_SECOND CONFIG_SYS_CLOCK_TICKS_PER_SEC
#define SOON_AFTER_WRAP_MS (10 * 60 * MSEC_PER_SEC)

static uint64_t uptime_at_boot;
static uint64_t announced;

static uint64_t count_at(uint64_t rate)
{
    uint64_t uptime = uptime_at_boot + sim_now();

    return uptime / USEC_PER_SEC * rate + uptime % USEC_PER_SEC * rate / USEC_PER_SEC;
}

static uint64_t time_of(uint64_t tick)
{
    return tick / TICKS_PER_SECOND * USEC_PER_SEC +
           DIV_ROUND_UP(tick % TICKS_PER_SECOND * USEC_PER_SEC, TICKS_PER_SECOND) - uptime_at_boot;
}

uint64_t sys_clock_cycle_get_64(void)
{
    sim_note_poll();
    return count_at(CONFIG_SYS_CLOCK_HW_CYCLES_PER_SEC);
}

uint32_t sys_clock_cycle_get_32(void)
{
    return sys_clock_cycle_get_64();
}

uint32_t sys_clock_elapsed(void)
{
    sim_note_poll();
    return IS_ENABLED(CONFIG_TICKLESS_KERNEL) ? count_at(TICKS_PER_SECOND) - announced : 0;
}

void sys_clock_set_timeout(int32_t ticks, bool idle)
{
    /* Elapsed ticks must fit in 32 bits, so even an idle kernel is woken now and then. */
    int32_t wait = ticks == K_TICKS_FOREVER ? INT32_MAX / 2 : CLAMP(ticks, 1, INT32_MAX / 2);

    if (!IS_ENABLED(CONFIG_TICKLESS_KERNEL)) {
        wait = 1;
    }
    sim_interrupt_at(SIM_BOARD, time_of(count_at(TICKS_PER_SECOND) + wait));
}

void sim_timer_interrupt(void)
{
    while (announced < count_at(TICKS_PER_SECOND)) {
        int32_t ticks = MIN(count_at(TICKS_PER_SECOND) - announced, INT32_MAX);

        announced += ticks;
        sys_clock_announce(ticks);
    }
}

void sys_clock_disable(void)
{
    sim_interrupt_at(SIM_BOARD, SIM_NEVER);
}

int64_t __real_z_impl_k_uptime_ticks(void);

/* bringup notes who reads the uptime soon after 32 bits of its milliseconds have wrapped. */
int64_t __wrap_z_impl_k_uptime_ticks(void)
{
    uint64_t ms = count_at(MSEC_PER_SEC);

    if (ms > UINT32_MAX && ms - UINT32_MAX < SOON_AFTER_WRAP_MS) {
        uintptr_t caller = (uintptr_t)__builtin_return_address(0);

        sim_wire_ask(&(struct sim_message){.part = SIM_BOARD, .verb = "wrapped", .args = {caller}});
    }
    return __real_z_impl_k_uptime_ticks();
}

static int start_timer(void)
{
    uptime_at_boot = sim_wire_ask(&(struct sim_message){.part = SIM_BOARD, .verb = "uptime"});
    sys_clock_set_timeout(K_TICKS_FOREVER, false);
    sim_timer_interrupt();
    return 0;
}
SYS_INIT(start_timer, PRE_KERNEL_2, CONFIG_SYSTEM_CLOCK_INIT_PRIORITY);
