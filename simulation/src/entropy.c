/* A source of random bytes, which follow from the run's seed. */
#include <zephyr/drivers/entropy.h>

#include "sim.h"

static int get(const struct device *dev, uint8_t *bytes, uint16_t size)
{
    return SIM_ASK(dev, "get", .args = {size}, .reply = bytes, .reply_size = size);
}

static int get_in_interrupt(const struct device *dev, uint8_t *bytes, uint16_t size, uint32_t flags)
{
    get(dev, bytes, size);
    return size;
}

static DEVICE_API(entropy, api) = {.get_entropy = get, .get_entropy_isr = get_in_interrupt};

#define DEFINE(node, part)                                                                         \
    SIM_DEFINE(DEVICE_DT_DEFINE, node, part, NULL, NULL, NULL, PRE_KERNEL_1,                       \
               CONFIG_ENTROPY_INIT_PRIORITY, &api)

SIM_ENTROPY_PARTS(DEFINE)
