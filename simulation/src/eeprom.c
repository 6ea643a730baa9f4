/* An EEPROM. bringup holds its bytes, so they outlive a restart. */
#include <zephyr/drivers/eeprom.h>

#include "sim.h"

struct eeprom {
    size_t size;
    bool is_read_only;
};

static int read_bytes(const struct device *dev, off_t offset, void *bytes, size_t size)
{
    return SIM_ASK(dev, "read", .args = {offset, size}, .reply = bytes, .reply_size = size);
}

static int write_bytes(const struct device *dev, off_t offset, const void *bytes, size_t size)
{
    if (((const struct eeprom *)dev->config)->is_read_only) {
        return -EACCES;
    }
    return SIM_ASK(dev, "write", .args = {offset}, .data = bytes, .size = size);
}

static size_t get_size(const struct device *dev)
{
    return ((const struct eeprom *)dev->config)->size;
}

static DEVICE_API(eeprom, api) = {.read = read_bytes, .write = write_bytes, .size = get_size};

#define DEFINE(node, part, size)                                                                   \
    static const struct eeprom eeprom_##part = {size, DT_PROP_OR(node, read_only, false)};         \
    SIM_DEFINE(DEVICE_DT_DEFINE, node, part, NULL, NULL, &eeprom_##part, POST_KERNEL,              \
               CONFIG_EEPROM_INIT_PRIORITY, &api)

SIM_EEPROM_PARTS(DEFINE)
