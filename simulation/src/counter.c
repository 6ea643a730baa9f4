/* A counter that counts up on the simulated clock. */
#include <zephyr/drivers/counter.h>

#include "sim.h"

#define CHANNELS 4

/* Times here are in ticks since the counter was first started, which never wrap. */
struct counter {
    bool is_running;
    uint64_t start_time, ticks_at_start;
    /* When the value was last 0 for certain. */
    uint64_t origin;
    struct counter_top_cfg top;
    struct alarm {
        struct counter_alarm_cfg config;
        uint64_t due;
    } alarms[CHANNELS];
};

static uint64_t ticks_now(const struct device *dev)
{
    const struct counter *counter = dev->data;
    uint64_t rate = counter_get_frequency(dev);
    uint64_t us = counter->is_running ? sim_now() - counter->start_time : 0;

    return counter->ticks_at_start + us / USEC_PER_SEC * rate +
           us % USEC_PER_SEC * rate / USEC_PER_SEC;
}

static uint64_t lap_of(const struct counter *counter)
{
    return (uint64_t)counter->top.ticks + 1;
}

static uint32_t value_of(const struct device *dev)
{
    const struct counter *counter = dev->data;

    return (ticks_now(dev) - counter->origin) % lap_of(counter);
}

static int await_next(const struct device *dev)
{
    const struct counter *counter = dev->data;
    uint64_t rate = counter_get_frequency(dev);
    uint64_t due = counter->top.callback ? counter->origin + lap_of(counter) : SIM_NEVER;
    uint64_t time = SIM_NEVER;

    ARRAY_FOR_EACH(counter->alarms, i) {
        if (counter->alarms[i].config.callback != NULL) {
            due = MIN(due, counter->alarms[i].due);
        }
    }
    if (counter->is_running && due != SIM_NEVER) {
        uint64_t ticks = MAX(due, counter->ticks_at_start) - counter->ticks_at_start;

        time = counter->start_time + ticks / rate * USEC_PER_SEC +
               DIV_ROUND_UP(ticks % rate * USEC_PER_SEC, rate);
    }
    sim_interrupt_at(sim_part_of(dev), time);
    return 0;
}

static int set_running(const struct device *dev, bool is_running)
{
    struct counter *counter = dev->data;

    counter->ticks_at_start = ticks_now(dev);
    counter->start_time = sim_now();
    counter->is_running = is_running;
    return await_next(dev);
}

static int start(const struct device *dev)
{
    return set_running(dev, true);
}

static int stop(const struct device *dev)
{
    return set_running(dev, false);
}

static int get_value(const struct device *dev, uint32_t *ticks)
{
    sim_note_poll();
    *ticks = value_of(dev);
    return 0;
}

static int set_alarm(const struct device *dev, uint8_t id, const struct counter_alarm_cfg *config)
{
    struct counter *counter = dev->data;
    struct alarm *alarm = &counter->alarms[id];
    uint64_t wait = config->ticks;

    if (config->ticks > counter->top.ticks) {
        return -EINVAL;
    }
    if (alarm->config.callback != NULL) {
        return -EBUSY;
    }
    if (config->flags & COUNTER_ALARM_CFG_ABSOLUTE) {
        wait = (wait + lap_of(counter) - value_of(dev)) % lap_of(counter);
    }
    *alarm = (struct alarm){.config = *config, .due = ticks_now(dev) + MAX(wait, 1)};
    return await_next(dev);
}

static int cancel_alarm(const struct device *dev, uint8_t id)
{
    ((struct counter *)dev->data)->alarms[id].config.callback = NULL;
    return await_next(dev);
}

static int set_top(const struct device *dev, const struct counter_top_cfg *config)
{
    struct counter *counter = dev->data;
    uint32_t value = (config->flags & COUNTER_TOP_CFG_DONT_RESET) ? value_of(dev) : 0;
    bool is_late = value > config->ticks;

    counter->origin = ticks_now(dev) - (is_late ? 0 : value);
    counter->top = *config;
    await_next(dev);
    return is_late ? -ETIME : 0;
}

static uint32_t get_top(const struct device *dev)
{
    return ((struct counter *)dev->data)->top.ticks;
}

static uint32_t get_pending(const struct device *dev)
{
    return 0;
}

static void on_interrupt(const struct device *dev)
{
    struct counter *counter = dev->data;

    if (counter->top.callback != NULL && ticks_now(dev) >= counter->origin + lap_of(counter)) {
        counter->origin = ticks_now(dev) - value_of(dev);
        counter->top.callback(dev, counter->top.user_data);
    }
    ARRAY_FOR_EACH(counter->alarms, i) {
        struct alarm alarm = counter->alarms[i];

        if (alarm.config.callback != NULL && ticks_now(dev) >= alarm.due) {
            counter->alarms[i].config.callback = NULL;
            alarm.config.callback(dev, i, value_of(dev), alarm.config.user_data);
        }
    }
    await_next(dev);
}

static int init(const struct device *dev)
{
    sim_connect(dev, on_interrupt);
    return 0;
}

static DEVICE_API(counter, api) = {
    .start = start,
    .stop = stop,
    .get_value = get_value,
    .set_alarm = set_alarm,
    .cancel_alarm = cancel_alarm,
    .set_top_value = set_top,
    .get_top_value = get_top,
    .get_pending_int = get_pending,
};

#define DEFINE(node, part, rate, max)                                                              \
    static struct counter counter_##part = {.top.ticks = max};                                     \
    static const struct counter_config_info info_##part = {.max_top_value = max,                   \
                                                           .freq = rate,                           \
                                                           .flags = COUNTER_CONFIG_INFO_COUNT_UP,  \
                                                           .channels = CHANNELS};                  \
    SIM_DEFINE(DEVICE_DT_DEFINE, node, part, init, &counter_##part, &info_##part, PRE_KERNEL_1,    \
               CONFIG_COUNTER_INIT_PRIORITY, &api)

SIM_COUNTER_PARTS(DEFINE)
/* Zephyr drives a real-time clock as a counter, unless the app asks for the RTC API. */
#ifndef CONFIG_RTC
SIM_RTC_PARTS(DEFINE)
#endif
