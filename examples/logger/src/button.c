#include <zephyr/drivers/gpio.h>
#include <zephyr/kernel.h>

#include "logger.h"

#define LONG_PRESS K_SECONDS(1)

static const struct gpio_dt_spec button = GPIO_DT_SPEC_GET(DT_ALIAS(sw0), gpios);
static struct gpio_callback callback;
static void (*long_press_handler)(void);

static void on_held(struct k_work *work)
{
    long_press_handler();
}
static K_WORK_DELAYABLE_DEFINE(held, on_held);

static void on_edge(const struct device *port, struct gpio_callback *self, uint32_t pins)
{
    if (gpio_pin_get_dt(&button) > 0) {
        k_work_reschedule(&held, LONG_PRESS);
    } else {
        k_work_cancel_delayable(&held);
    }
}

int button_start(void (*on_long_press)(void))
{
    long_press_handler = on_long_press;
    gpio_init_callback(&callback, on_edge, BIT(button.pin));
    return gpio_pin_configure_dt(&button, GPIO_INPUT) || gpio_add_callback_dt(&button, &callback) ||
           gpio_pin_interrupt_configure_dt(&button, GPIO_INT_EDGE_BOTH);
}
