/* Logs the temperature and the battery twice a second, and blinks fast when the battery is low. */
#include <stdlib.h>
#include <zephyr/drivers/gpio.h>
#include <zephyr/drivers/hwinfo.h>
#include <zephyr/drivers/watchdog.h>
#include <zephyr/logging/log.h>
#include <zephyr/settings/settings.h>
#include <zephyr/sys/reboot.h>

#include "logger.h"

LOG_MODULE_REGISTER(logger);

#define LOW_BATTERY_MV 2200
#define WATCHDOG_MS 2000

static const struct gpio_dt_spec led = GPIO_DT_SPEC_GET(DT_ALIAS(led0), gpios);
static const struct device *const watchdog = DEVICE_DT_GET(DT_ALIAS(watchdog0));

static void blink(struct k_timer *timer)
{
    gpio_pin_toggle_dt(&led);
}
static K_TIMER_DEFINE(blinker, blink, NULL);

static void show_battery(bool is_low)
{
    static bool was_low;

    if (is_low && !was_low) {
        k_timer_start(&blinker, K_NO_WAIT, K_MSEC(125));
    } else if (!is_low) {
        k_timer_stop(&blinker);
        gpio_pin_set_dt(&led, 0);
    }
    was_low = is_low;
}

static void count_boot(void)
{
    uint32_t boots = 0, cause = 0;

    settings_load_one("logger/boots", &boots, sizeof(boots));
    boots++;
    settings_save_one("logger/boots", &boots, sizeof(boots));
    hwinfo_get_reset_cause(&cause);
    hwinfo_clear_reset_cause();
    LOG_INF("boot %u%s", boots, (cause & RESET_WATCHDOG) ? ", after the watchdog" : "");
}

static void factory_reset(void)
{
    LOG_INF("factory reset");
    settings_delete("logger/boots");
    sys_reboot(SYS_REBOOT_COLD);
}

int main(void)
{
    const struct wdt_timeout_cfg timeout = {.window.max = WATCHDOG_MS, .flags = WDT_FLAG_RESET_SOC};
    int channel = wdt_install_timeout(watchdog, &timeout);
    struct reading last = {0}, reading;

    if (channel < 0 || wdt_setup(watchdog, WDT_OPT_PAUSE_HALTED_BY_DBG) || settings_subsys_init()) {
        LOG_ERR("no watchdog or no storage");
        return 0;
    }
    count_boot();
    if (gpio_pin_configure_dt(&led, GPIO_OUTPUT_INACTIVE) || button_start(factory_reset) ||
        measure_start() || link_start()) {
        LOG_WRN("a device did not start");
        return 0;
    }
    for (;; k_msleep(500)) {
        /* If the sensor stays silent, the watchdog starts everything again. */
        if (measure(&reading) != 0) {
            continue;
        }
        wdt_feed(watchdog, channel);
        link_publish(&reading);
        show_battery(reading.battery_mv < LOW_BATTERY_MV);
        if (reading.centidegrees != last.centidegrees ||
            abs(reading.battery_mv - last.battery_mv) > 10) {
            LOG_INF("temp=%d batt=%u", reading.centidegrees, reading.battery_mv);
            last = reading;
        }
    }
}
