/* An ADC. bringup turns millivolts into a reading, by the channel's settings. */
#include <zephyr/drivers/adc.h>

#include "sim.h"

/* The input that a gain brings to a million stands for that gain. */
#define GAIN_UNIT 1000000

struct converter {
    uint32_t ready;
    struct adc_channel_cfg channels[32];
};

static int set_up(const struct device *dev, const struct adc_channel_cfg *channel)
{
    struct converter *adc = dev->data;

    adc->channels[channel->channel_id] = *channel;
    adc->ready |= BIT(channel->channel_id);
    return 0;
}

static int sample(const struct device *dev, const struct adc_sequence *sequence, uint8_t *place,
                  size_t width)
{
    struct converter *adc = dev->data;

    for (uint32_t left = sequence->channels; left != 0; left &= left - 1, place += width) {
        const struct adc_channel_cfg *channel = &adc->channels[find_lsb_set(left) - 1];
        int32_t inverse_gain = GAIN_UNIT;

        adc_gain_invert(channel->gain, &inverse_gain);
        int error = SIM_ASK(dev, "sample",
                            .args = {channel->channel_id, inverse_gain, channel->reference,
                                     sequence->resolution, channel->differential},
                            .reply = place, .reply_size = width);

        if (error != 0) {
            return error;
        }
    }
    return 0;
}

static int read_sequence(const struct device *dev, const struct adc_sequence *sequence)
{
    static const struct adc_sequence_options once;
    const struct adc_sequence_options *options = sequence->options ? sequence->options : &once;
    const struct converter *adc = dev->data;
    size_t width = sequence->resolution > 16 ? sizeof(int32_t) : sizeof(int16_t);
    size_t row = width * POPCOUNT(sequence->channels);

    if (row == 0 || (sequence->channels & ~adc->ready) || !IN_RANGE(sequence->resolution, 1, 32)) {
        return -EINVAL;
    }
    if (sequence->buffer_size < row * (options->extra_samplings + 1)) {
        return -ENOMEM;
    }
    for (uint16_t index = 0;;) {
        sim_note_poll();
        int error = sample(dev, sequence, (uint8_t *)sequence->buffer + index * row, width);

        if (error != 0) {
            return error;
        }
        enum adc_action action =
            options->callback ? options->callback(dev, sequence, index) : ADC_ACTION_CONTINUE;

        if (action == ADC_ACTION_FINISH ||
            (action == ADC_ACTION_CONTINUE && index++ == options->extra_samplings)) {
            return 0;
        }
        k_usleep(options->interval_us);
    }
}

#ifdef CONFIG_ADC_ASYNC
static int read_async(const struct device *dev, const struct adc_sequence *sequence,
                      struct k_poll_signal *signal)
{
    if (sequence->options != NULL) {
        return sim_unsupported(dev, "adc_read_async with options");
    }
    int error = read_sequence(dev, sequence);

    if (error == 0 && signal != NULL) {
        k_poll_signal_raise(signal, 0);
    }
    return error;
}
#endif

#define DEFINE(node, part, internal_mv)                                                            \
    static struct converter converter_##part;                                                      \
    static DEVICE_API(adc,                                                                         \
                      api_##part) = {.channel_setup = set_up,                                      \
                                     .read = read_sequence,                                        \
                                     .ref_internal = internal_mv,                                  \
                                     IF_ENABLED(CONFIG_ADC_ASYNC, (.read_async = read_async))};    \
    SIM_DEFINE(DEVICE_DT_DEFINE, node, part, NULL, &converter_##part, NULL, POST_KERNEL,           \
               CONFIG_ADC_INIT_PRIORITY, &api_##part)

SIM_ADC_PARTS(DEFINE)
