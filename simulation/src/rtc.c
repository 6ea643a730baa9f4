/* A real-time clock. bringup keeps its time, so it runs on through a restart. */
#include <zephyr/drivers/rtc.h>

#include "sim.h"

static int set_time(const struct device *dev, const struct rtc_time *time)
{
    return SIM_ASK(dev, "set", .data = time, .size = sizeof(*time));
}

static int get_time(const struct device *dev, struct rtc_time *time)
{
    sim_note_poll();
    return SIM_ASK(dev, "get", .reply = time, .reply_size = sizeof(*time));
}

#ifdef CONFIG_RTC_ALARM
static int set_alarm(const struct device *dev, uint16_t id, uint16_t mask,
                     const struct rtc_time *time)
{
    return sim_unsupported(dev, "an alarm");
}
#endif

static DEVICE_API(rtc, api) = {
    .set_time = set_time,
    .get_time = get_time,
#ifdef CONFIG_RTC_ALARM
    .alarm_set_time = set_alarm,
#endif
};

#define DEFINE(node, part, ...)                                                                    \
    SIM_DEFINE(DEVICE_DT_DEFINE, node, part, NULL, NULL, NULL, POST_KERNEL,                        \
               CONFIG_RTC_INIT_PRIORITY, &api)

SIM_RTC_PARTS(DEFINE)
