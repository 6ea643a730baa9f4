/* A flash memory. bringup holds its bytes, so they outlive a restart. */
#include <zephyr/drivers/flash.h>

#include "sim.h"

struct geometry {
    struct flash_parameters parameters;
    struct flash_pages_layout layout;
};

static int read_bytes(const struct device *dev, off_t offset, void *bytes, size_t size)
{
    return SIM_ASK(dev, "read", .args = {offset, size}, .reply = bytes, .reply_size = size);
}

static int write_bytes(const struct device *dev, off_t offset, const void *bytes, size_t size)
{
    return SIM_ASK(dev, "write", .args = {offset}, .data = bytes, .size = size);
}

static int erase(const struct device *dev, off_t offset, size_t size)
{
    return SIM_ASK(dev, "erase", .args = {offset, size});
}

static const struct flash_parameters *get_parameters(const struct device *dev)
{
    return &((const struct geometry *)dev->config)->parameters;
}

static int get_size(const struct device *dev, uint64_t *size)
{
    const struct geometry *geometry = dev->config;

    *size = (uint64_t)geometry->layout.pages_count * geometry->layout.pages_size;
    return 0;
}

static __maybe_unused void get_layout(const struct device *dev,
                                      const struct flash_pages_layout **layout, size_t *count)
{
    *layout = &((const struct geometry *)dev->config)->layout;
    *count = 1;
}

static DEVICE_API(flash, api) = {
    .read = read_bytes,
    .write = write_bytes,
    .erase = erase,
    .get_parameters = get_parameters,
    .get_size = get_size,
#ifdef CONFIG_FLASH_PAGE_LAYOUT
    .page_layout = get_layout,
#endif
};

#define DEFINE(node, part, size, page_size, write_size)                                            \
    static const struct geometry geometry_##part = {                                               \
        .parameters = {.write_block_size = write_size, .erase_value = 0xff},                       \
        .layout = {.pages_count = (size) / (page_size), .pages_size = page_size},                  \
    };                                                                                             \
    SIM_DEFINE(DEVICE_DT_DEFINE, node, part, NULL, NULL, &geometry_##part, POST_KERNEL,            \
               CONFIG_FLASH_INIT_PRIORITY, &api)

SIM_FLASH_PARTS(DEFINE)
