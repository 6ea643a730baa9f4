/* A display. bringup holds its picture. */
#include <zephyr/drivers/display.h>

#include "sim.h"

#define MONOCHROME (PIXEL_FORMAT_MONO01 | PIXEL_FORMAT_MONO10)
#define COLOR (PIXEL_FORMAT_RGB_888 | PIXEL_FORMAT_ARGB_8888 | PIXEL_FORMAT_RGB_565)

static int blank(const struct device *dev)
{
    SIM_TELL(dev, "blank", .args = {true});
    return 0;
}

static int unblank(const struct device *dev)
{
    SIM_TELL(dev, "blank", .args = {false});
    return 0;
}

static int draw(const struct device *dev, const uint16_t x, const uint16_t y,
                const struct display_buffer_descriptor *area, const void *pixels)
{
    const struct display_capabilities *display = dev->data;
    enum display_pixel_format format = display->current_pixel_format;
    size_t size = area->pitch * area->height * DISPLAY_BITS_PER_PIXEL(format) / BITS_PER_BYTE;

    SIM_TELL(dev, "format", .args = {format});
    return SIM_ASK(dev, "draw", .args = {x, y, area->width, area->height, area->pitch},
                   .data = pixels, .size = MIN(size, area->buf_size));
}

static void get_capabilities(const struct device *dev, struct display_capabilities *capabilities)
{
    *capabilities = *(struct display_capabilities *)dev->data;
}

static int set_format(const struct device *dev, const enum display_pixel_format format)
{
    struct display_capabilities *display = dev->data;

    if (!(display->supported_pixel_formats & format)) {
        return -ENOTSUP;
    }
    display->current_pixel_format = format;
    return 0;
}

static int set_orientation(const struct device *dev, const enum display_orientation orientation)
{
    return orientation == DISPLAY_ORIENTATION_NORMAL ? 0 : sim_unsupported(dev, "rotating");
}

static int ignore_level(const struct device *dev, const uint8_t level)
{
    return 0;
}

static DEVICE_API(display, api) = {
    .blanking_on = blank,
    .blanking_off = unblank,
    .write = draw,
    .get_capabilities = get_capabilities,
    .set_pixel_format = set_format,
    .set_orientation = set_orientation,
    .set_brightness = ignore_level,
    .set_contrast = ignore_level,
};

#define DEFINE(node, part, width, height, format)                                                  \
    static struct display_capabilities display_##part = {                                          \
        .x_resolution = width,                                                                     \
        .y_resolution = height,                                                                    \
        .current_pixel_format = format,                                                            \
        .supported_pixel_formats = ((format)&MONOCHROME) ? MONOCHROME : COLOR | (format),          \
        .screen_info = ((format)&MONOCHROME) ? SCREEN_INFO_MONO_VTILED : 0,                        \
    };                                                                                             \
    SIM_DEFINE(DEVICE_DT_DEFINE, node, part, NULL, &display_##part, NULL, POST_KERNEL,             \
               CONFIG_DISPLAY_INIT_PRIORITY, &api)

SIM_DISPLAY_PARTS(DEFINE)
