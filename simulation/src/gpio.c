/* A GPIO port. bringup works out each pin's level; this turns changes into interrupts. */
#include <zephyr/drivers/gpio.h>
#include <zephyr/drivers/gpio/gpio_utils.h>

#include "sim.h"

/* A level interrupt that its handler leaves standing comes again after this. */
#define LEVEL_REPEAT_US 10

struct port {
    struct gpio_driver_data common;
    sys_slist_t callbacks;
    gpio_flags_t flags[GPIO_MAX_PINS_PER_PORT];
    /* `sensed` are the pins whose level the firmware sees: inputs, and those that may float. */
    uint32_t written, sensed, last_levels;
    uint32_t on_edge, on_level, on_high, on_low;
};

static int configure(const struct device *dev, gpio_pin_t pin, gpio_flags_t flags)
{
    struct port *port = dev->data;
    bool is_output = flags & GPIO_OUTPUT;
    int pull = (flags & GPIO_PULL_UP) ? 1 : (flags & GPIO_PULL_DOWN) ? 0 : -1;
    /* Bit 0: it can pull the line low. Bit 1: it can pull it high. */
    int drives = !is_output                       ? 0
                 : !(flags & GPIO_SINGLE_ENDED)   ? 3
                 : (flags & GPIO_LINE_OPEN_DRAIN) ? 1
                                                  : 2;

    if (flags & (GPIO_OUTPUT_INIT_HIGH | GPIO_OUTPUT_INIT_LOW)) {
        WRITE_BIT(port->written, pin, flags & GPIO_OUTPUT_INIT_HIGH);
    }
    WRITE_BIT(port->sensed, pin, (flags & GPIO_INPUT) || drives == 1 || drives == 2);
    port->flags[pin] = flags;
    SIM_ASK(dev, "configure", .args = {pin, !!(flags & GPIO_INPUT), drives, pull, port->written});
    if ((port->on_edge | port->on_level) & BIT(pin)) {
        sim_interrupt_now(dev);
    }
    return 0;
}

#ifdef CONFIG_GPIO_GET_CONFIG
static int get_config(const struct device *dev, gpio_pin_t pin, gpio_flags_t *flags)
{
    *flags = ((struct port *)dev->data)->flags[pin];
    return 0;
}
#endif

static int get(const struct device *dev, gpio_port_value_t *value)
{
    struct port *port = dev->data;

    sim_note_poll();
    *value = SIM_ASK(dev, "read", .args = {port->written});
    return 0;
}

/* The search for races would take a lit LED for news to a button's handler. */
__attribute__((no_sanitize_thread)) static int
set_masked(const struct device *dev, gpio_port_pins_t mask, gpio_port_value_t value)
{
    struct port *port = dev->data;
    uint32_t changed = (port->written ^ value) & mask;

    port->written ^= changed;
    if (changed != 0) {
        SIM_TELL(dev, "write", .args = {port->written});
    }
    if (changed & port->sensed & (port->on_edge | port->on_level)) {
        sim_interrupt_now(dev);
    }
    sim_note_poll();
    return 0;
}

static int set_bits(const struct device *dev, gpio_port_pins_t pins)
{
    return set_masked(dev, pins, pins);
}

static int clear_bits(const struct device *dev, gpio_port_pins_t pins)
{
    return set_masked(dev, pins, 0);
}

static int toggle_bits(const struct device *dev, gpio_port_pins_t pins)
{
    return set_masked(dev, pins, ~((struct port *)dev->data)->written);
}

static void on_interrupt(const struct device *dev)
{
    struct port *port = dev->data;
    uint32_t watched = port->on_edge | port->on_level;
    uint32_t levels = SIM_ASK(dev, "watch", .args = {port->written, watched});
    uint32_t active = (levels & port->on_high) | (~levels & port->on_low);
    uint32_t edges = (levels ^ port->last_levels) & port->on_edge;
    uint32_t fired = active & (edges | port->on_level) & port->sensed;

    port->last_levels = levels;
    if (fired & port->on_level) {
        sim_interrupt_at(sim_part_of(dev), sim_now() + LEVEL_REPEAT_US);
    }
    gpio_fire_callbacks(&port->callbacks, dev, fired);
}

static int configure_interrupt(const struct device *dev, gpio_pin_t pin, enum gpio_int_mode mode,
                               enum gpio_int_trig trigger)
{
    struct port *port = dev->data;
    uint32_t watched = mode == GPIO_INT_MODE_DISABLED ? 0 : BIT(pin);
    uint32_t levels = SIM_ASK(dev, "watch", .args = {port->written, watched});

    WRITE_BIT(port->last_levels, pin, levels & BIT(pin));
    WRITE_BIT(port->on_edge, pin, mode == GPIO_INT_MODE_EDGE);
    WRITE_BIT(port->on_level, pin, mode == GPIO_INT_MODE_LEVEL);
    WRITE_BIT(port->on_high, pin, trigger & GPIO_INT_HIGH_1);
    WRITE_BIT(port->on_low, pin, trigger & GPIO_INT_LOW_0);
    if (mode == GPIO_INT_MODE_LEVEL) {
        sim_interrupt_at(sim_part_of(dev), sim_now() + LEVEL_REPEAT_US);
    }
    return 0;
}

static int manage_callback(const struct device *dev, struct gpio_callback *callback, bool set)
{
    return gpio_manage_callback(&((struct port *)dev->data)->callbacks, callback, set);
}

static int init(const struct device *dev)
{
    sim_connect(dev, on_interrupt);
    return 0;
}

static DEVICE_API(gpio, api) = {
    .pin_configure = configure,
#ifdef CONFIG_GPIO_GET_CONFIG
    .pin_get_config = get_config,
#endif
    .port_get_raw = get,
    .port_set_masked_raw = set_masked,
    .port_set_bits_raw = set_bits,
    .port_clear_bits_raw = clear_bits,
    .port_toggle_bits = toggle_bits,
    .pin_interrupt_configure = configure_interrupt,
    .manage_callback = manage_callback,
};

#define DEFINE(node, part, pins)                                                                   \
    static struct port port_##part;                                                                \
    static const struct gpio_driver_config config_##part = {GPIO_PORT_PIN_MASK_FROM_NGPIOS(pins)}; \
    SIM_DEFINE(DEVICE_DT_DEFINE, node, part, init, &port_##part, &config_##part, PRE_KERNEL_1,     \
               CONFIG_GPIO_INIT_PRIORITY, &api)

SIM_GPIO_PARTS(DEFINE)
