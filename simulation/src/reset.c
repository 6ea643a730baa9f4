/* Rebooting, and what hwinfo says about the chip and its last reset. */
#include <string.h>
#include <zephyr/drivers/hwinfo.h>

#include "sim.h"

void sys_arch_reboot(int type)
{
    sim_restart(SIM_RESTART_SOFTWARE, SIM_BOARD);
}

#ifdef CONFIG_HWINFO
static bool is_cause_cleared;

int z_impl_hwinfo_get_reset_cause(uint32_t *cause)
{
    static const uint32_t flags[] = {
        [SIM_RESTART_ASKED] = RESET_PIN,
        [SIM_RESTART_SOFTWARE] = RESET_SOFTWARE,
        [SIM_RESTART_WATCHDOG] = RESET_WATCHDOG,
    };
    int64_t last = sim_wire_ask(&(struct sim_message){.part = SIM_BOARD, .verb = "cause"});

    *cause = is_cause_cleared ? 0 : last < 0 ? RESET_POR : flags[last];
    return 0;
}

int z_impl_hwinfo_clear_reset_cause(void)
{
    is_cause_cleared = true;
    return 0;
}

int z_impl_hwinfo_get_supported_reset_cause(uint32_t *supported)
{
    *supported = RESET_POR | RESET_PIN | RESET_SOFTWARE | RESET_WATCHDOG;
    return 0;
}

ssize_t z_impl_hwinfo_get_device_id(uint8_t *buffer, size_t length)
{
    static const uint8_t id[] = {1, 2, 3, 4, 5, 6, 7, 8};

    length = MIN(length, sizeof(id));
    memcpy(buffer, id, length);
    return length;
}
#endif
