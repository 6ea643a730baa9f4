/* Any sensor. Zephyr serves sensor_read from these calls too. */
#include <zephyr/drivers/sensor.h>

#include "sim.h"

#define DEFAULT_SAMPLE_US (100 * USEC_PER_MSEC)

struct sensor {
    const struct device *dev;
    const struct sensor_trigger *trigger;
    sensor_trigger_handler_t handler;
    struct k_work work;
    struct sensor_value attributes[SENSOR_ATTR_COMMON_COUNT];
};

static int fetch(const struct device *dev, enum sensor_channel channel)
{
    sim_note_poll();
    return SIM_ASK(dev, "fetch");
}

static int get(const struct device *dev, enum sensor_channel channel, struct sensor_value *values)
{
    struct sensor_value axes[3];
    int count = SIM_ASK(dev, "get", .args = {channel}, .reply = axes, .reply_size = sizeof(axes));

    for (int i = 0; i < count; i++) {
        values[i] = axes[i];
    }
    return MIN(count, 0);
}

static int set_attribute(const struct device *dev, enum sensor_channel channel,
                         enum sensor_attribute attribute, const struct sensor_value *value)
{
    if (attribute < SENSOR_ATTR_COMMON_COUNT) {
        ((struct sensor *)dev->data)->attributes[attribute] = *value;
    }
    return SIM_ASK(dev, "probe");
}

static int get_attribute(const struct device *dev, enum sensor_channel channel,
                         enum sensor_attribute attribute, struct sensor_value *value)
{
    if (attribute >= SENSOR_ATTR_COMMON_COUNT) {
        return sim_unsupported(dev, "reading a driver's own attribute");
    }
    *value = ((struct sensor *)dev->data)->attributes[attribute];
    return SIM_ASK(dev, "probe");
}

static void await_sample(const struct device *dev)
{
    struct sensor *sensor = dev->data;
    int64_t micro_hz = sensor_value_to_micro(&sensor->attributes[SENSOR_ATTR_SAMPLING_FREQUENCY]);
    uint64_t wait = micro_hz > 0 ? 1000000LL * USEC_PER_SEC / micro_hz : DEFAULT_SAMPLE_US;

    sim_interrupt_at(sim_part_of(dev), sensor->handler ? sim_now() + MAX(wait, 1) : SIM_NEVER);
}

static int set_trigger(const struct device *dev, const struct sensor_trigger *trigger,
                       sensor_trigger_handler_t handler)
{
    struct sensor *sensor = dev->data;

    if (trigger->type != SENSOR_TRIG_DATA_READY) {
        return sim_unsupported(dev, "a trigger other than data-ready");
    }
    sensor->trigger = trigger;
    sensor->handler = handler;
    await_sample(dev);
    return SIM_ASK(dev, "probe");
}

static void call_handler(struct k_work *work)
{
    struct sensor *sensor = CONTAINER_OF(work, struct sensor, work);

    if (sensor->handler != NULL && SIM_ASK(sensor->dev, "probe") == 0) {
        sensor->handler(sensor->dev, sensor->trigger);
    }
}

static void on_sample(const struct device *dev)
{
    k_work_submit(&((struct sensor *)dev->data)->work);
    await_sample(dev);
}

static int init(const struct device *dev)
{
    struct sensor *sensor = dev->data;

    sensor->dev = dev;
    k_work_init(&sensor->work, call_handler);
    sim_connect(dev, on_sample);
    return SIM_ASK(dev, "probe");
}

static DEVICE_API(sensor, api) = {
    .sample_fetch = fetch,
    .channel_get = get,
    .attr_set = set_attribute,
    .attr_get = get_attribute,
    .trigger_set = set_trigger,
};

#define DEFINE(node, part)                                                                         \
    static struct sensor sensor_##part;                                                            \
    SIM_DEFINE(SENSOR_DEVICE_DT_DEFINE, node, part, init, &sensor_##part, NULL, POST_KERNEL,       \
               CONFIG_SENSOR_INIT_PRIORITY, &api)

SIM_SENSOR_PARTS(DEFINE)
