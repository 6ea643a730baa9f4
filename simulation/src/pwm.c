/* A PWM controller that counts in nanoseconds. */
#include <zephyr/drivers/pwm.h>

#include "sim.h"

static int set_cycles(const struct device *dev, uint32_t channel, uint32_t period, uint32_t pulse,
                      pwm_flags_t flags)
{
    SIM_TELL(dev, "set", .args = {channel, period, pulse, !!(flags & PWM_POLARITY_INVERTED)});
    return 0;
}

static int get_rate(const struct device *dev, uint32_t channel, uint64_t *cycles)
{
    *cycles = NSEC_PER_SEC;
    return 0;
}

static DEVICE_API(pwm, api) = {.set_cycles = set_cycles, .get_cycles_per_sec = get_rate};

#define DEFINE(node, part)                                                                         \
    SIM_DEFINE(DEVICE_DT_DEFINE, node, part, NULL, NULL, NULL, POST_KERNEL,                        \
               CONFIG_PWM_INIT_PRIORITY, &api)

SIM_PWM_PARTS(DEFINE)
