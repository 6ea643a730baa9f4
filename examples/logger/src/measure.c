#include <zephyr/drivers/adc.h>
#include <zephyr/drivers/sensor.h>

#include "logger.h"

static const struct device *const sensor = DEVICE_DT_GET_ONE(bosch_bme280);
static const struct adc_dt_spec battery = ADC_DT_SPEC_GET(DT_PATH(zephyr_user));

int measure_start(void)
{
    return device_is_ready(sensor) ? adc_channel_setup_dt(&battery) : -ENODEV;
}

int measure(struct reading *reading)
{
    struct sensor_value temperature;
    int16_t raw;
    struct adc_sequence sequence = {.buffer = &raw, .buffer_size = sizeof(raw)};

    if (sensor_sample_fetch(sensor) ||
        sensor_channel_get(sensor, SENSOR_CHAN_AMBIENT_TEMP, &temperature) ||
        adc_sequence_init_dt(&battery, &sequence) || adc_read_dt(&battery, &sequence)) {
        return -EIO;
    }
    int32_t millivolts = MAX(raw, 0);
    int error = adc_raw_to_millivolts_dt(&battery, &millivolts);

    reading->centidegrees = sensor_value_to_milli(&temperature) / 10;
    reading->battery_mv = millivolts;
    return error;
}
