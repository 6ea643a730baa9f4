/* Which device is which part, and the one interrupt that they share. */
#include <string.h>
#include <zephyr/irq.h>

#include "posix_board_if.h"
#include "sim.h"

/* bringup finds this in the program's file, so an image needs nothing beside it. */
static const char description[] = "bringup simulated board:" SIM_DESCRIPTION;

const struct device *sim_devices[SIM_MAX_PARTS];
static sim_handler_t handlers[SIM_MAX_PARTS];

int sim_part_of(const struct device *dev)
{
    for (int part = 1; part < SIM_MAX_PARTS; part++) {
        if (sim_devices[part] == dev) {
            return part;
        }
    }
    posix_print_error_and_exit("%s was used before its driver had started.\n", dev->name);
    CODE_UNREACHABLE;
}

void sim_connect(const struct device *dev, sim_handler_t handler)
{
    handlers[sim_part_of(dev)] = handler;
}

void sim_interrupt_now(const struct device *dev)
{
    sim_mark_pending(sim_part_of(dev));
    posix_sw_set_pending_IRQ(SIM_IRQ);
}

int64_t sim_result(int64_t answer)
{
    static const int errors[] = {0, EIO, ENOTSUP, EINVAL, ENODATA};

    return answer < 0 ? -errors[-answer] : answer;
}

int sim_unsupported(const struct device *dev, const char *what)
{
    SIM_ASK(dev, "unsupported", .data = what, .size = strlen(what));
    return -ENOTSUP;
}

int sim_power_action(const struct device *dev, enum pm_device_action action)
{
    return 0;
}

__weak void sim_watchdog_note_sleep(bool is_asleep)
{
}

void __real_arch_cpu_idle(void);

void __wrap_arch_cpu_idle(void)
{
    sim_watchdog_note_sleep(true);
    __real_arch_cpu_idle();
}

static void dispatch(const void *unused)
{
    sim_watchdog_note_sleep(false);
    for (int part = sim_take_pending(); part >= 0; part = sim_take_pending()) {
        if (part == SIM_BOARD) {
            sim_timer_interrupt();
        } else if (handlers[part] != NULL) {
            handlers[part](sim_devices[part]);
        }
    }
}

static int connect_interrupt(void)
{
    /* Passing the description keeps the linker from dropping it. */
    IRQ_CONNECT(SIM_IRQ, 1, dispatch, description, 0);
    irq_enable(SIM_IRQ);
    return 0;
}
SYS_INIT(connect_interrupt, PRE_KERNEL_2, 99);
