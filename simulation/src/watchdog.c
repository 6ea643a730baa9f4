/* A watchdog. It restarts the board also while interrupts are locked. */
#include <zephyr/drivers/watchdog.h>

#include "sim.h"

#define CHANNELS 8
/* The time that a channel's callback has before the restart. */
#define GRACE_US 60

struct watchdog {
    struct channel {
        struct wdt_timeout_cfg config;
        uint64_t fed_time;
    } channels[CHANNELS];
    int count;
    bool is_running, pauses_in_sleep;
};

#define DEVICE_OF(node, part) DEVICE_DT_GET(node),
static const struct device *const devices[] = {SIM_WATCHDOG_PARTS(DEVICE_OF)};
static uint64_t asleep_since = SIM_NEVER;

static uint64_t after_feeding(const struct channel *channel, uint32_t ms)
{
    return channel->fed_time + (uint64_t)ms * USEC_PER_MSEC;
}

static bool resets(const struct channel *channel)
{
    return (channel->config.flags & WDT_FLAG_RESET_MASK) != WDT_FLAG_RESET_NONE;
}

static void set_deadlines(const struct device *dev)
{
    struct watchdog *watchdog = dev->data;
    bool is_paused = watchdog->pauses_in_sleep && asleep_since != SIM_NEVER;
    uint64_t bark = SIM_NEVER, bite = SIM_NEVER;

    for (int i = 0; watchdog->is_running && !is_paused && i < watchdog->count; i++) {
        const struct channel *channel = &watchdog->channels[i];
        uint64_t due = after_feeding(channel, channel->config.window.max);

        if (channel->config.callback != NULL && due > sim_now()) {
            bark = MIN(bark, due);
        }
        if (resets(channel)) {
            bite = MIN(bite, channel->config.callback ? due + GRACE_US : due);
        }
    }
    sim_interrupt_at(sim_part_of(dev), bark);
    sim_watchdog_bites_at(sim_part_of(dev), bite);
}

void sim_watchdog_note_sleep(bool is_asleep)
{
    uint64_t slept = asleep_since == SIM_NEVER ? 0 : sim_now() - asleep_since;

    asleep_since = is_asleep ? sim_now() : SIM_NEVER;
    ARRAY_FOR_EACH(devices, i) {
        struct watchdog *watchdog = devices[i]->data;

        if (watchdog->pauses_in_sleep) {
            ARRAY_FOR_EACH(watchdog->channels, id) {
                watchdog->channels[id].fed_time += slept;
            }
            set_deadlines(devices[i]);
        }
    }
}

static int install(const struct device *dev, const struct wdt_timeout_cfg *config)
{
    struct watchdog *watchdog = dev->data;

    if (watchdog->is_running) {
        return -EBUSY;
    }
    if (config->window.max == 0 || config->window.min > config->window.max) {
        return -EINVAL;
    }
    if (watchdog->count == CHANNELS) {
        return -ENOMEM;
    }
    watchdog->channels[watchdog->count].config = *config;
    return watchdog->count++;
}

static int start(const struct device *dev, uint8_t options)
{
    struct watchdog *watchdog = dev->data;

    if (watchdog->is_running) {
        return -EBUSY;
    }
    ARRAY_FOR_EACH(watchdog->channels, i) {
        watchdog->channels[i].fed_time = sim_now();
    }
    watchdog->is_running = true;
    watchdog->pauses_in_sleep = options & WDT_OPT_PAUSE_IN_SLEEP;
    set_deadlines(dev);
    return 0;
}

static int disable(const struct device *dev)
{
    struct watchdog *watchdog = dev->data;
    bool was_running = watchdog->is_running;

    *watchdog = (struct watchdog){0};
    set_deadlines(dev);
    return was_running ? 0 : -EFAULT;
}

static int feed(const struct device *dev, int id)
{
    struct watchdog *watchdog = dev->data;

    if (id < 0 || id >= watchdog->count) {
        return -EINVAL;
    }
    struct channel *channel = &watchdog->channels[id];

    if (watchdog->is_running && resets(channel) &&
        sim_now() < after_feeding(channel, channel->config.window.min)) {
        sim_restart(SIM_RESTART_WATCHDOG, sim_part_of(dev));
    }
    channel->fed_time = sim_now();
    set_deadlines(dev);
    return 0;
}

static void bark(const struct device *dev)
{
    struct watchdog *watchdog = dev->data;

    for (int i = 0; i < watchdog->count; i++) {
        const struct channel *channel = &watchdog->channels[i];

        if (channel->config.callback != NULL &&
            after_feeding(channel, channel->config.window.max) <= sim_now()) {
            channel->config.callback(dev, i);
        }
    }
    set_deadlines(dev);
}

static int init(const struct device *dev)
{
    sim_connect(dev, bark);
    return 0;
}

static DEVICE_API(wdt, api) = {
    .setup = start,
    .disable = disable,
    .install_timeout = install,
    .feed = feed,
};

#define DEFINE(node, part)                                                                         \
    static struct watchdog watchdog_##part;                                                        \
    SIM_DEFINE(DEVICE_DT_DEFINE, node, part, init, &watchdog_##part, NULL, PRE_KERNEL_1,           \
               CONFIG_KERNEL_INIT_PRIORITY_DEVICE, &api)

SIM_WATCHDOG_PARTS(DEFINE)
