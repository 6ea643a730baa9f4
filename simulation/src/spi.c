/* An SPI controller. bringup plays the devices on its bus. */
#include <zephyr/drivers/spi.h>
#ifdef CONFIG_SPI_RTIO
#include <zephyr/drivers/spi/rtio.h>
#endif

#include "sim.h"

/* Firmware that polls a register must let time pass. */
#define TRANSFER_US 50

static int transceive(const struct device *dev, const struct spi_config *config,
                      const struct spi_buf_set *tx, const struct spi_buf_set *rx)
{
    size_t offset = 0;

    if (SPI_OP_MODE_GET(config->operation) != SPI_OP_MODE_MASTER) {
        return sim_unsupported(dev, "being an SPI target");
    }
    k_busy_wait(TRANSFER_US);
    for (size_t i = 0; tx != NULL && i < tx->count; i++) {
        const struct spi_buf *out = &tx->buffers[i];

        SIM_TELL(dev, "send", .args = {out->len}, .data = out->buf,
                 .size = out->buf ? out->len : 0);
    }
    for (size_t i = 0; rx != NULL && i < rx->count; offset += rx->buffers[i++].len) {
        const struct spi_buf *in = &rx->buffers[i];

        if (in->buf != NULL) {
            SIM_ASK(dev, "receive", .args = {config->slave, offset, in->len}, .reply = in->buf,
                    .reply_size = in->len);
        }
    }
    return SIM_ASK(dev, "finish", .args = {config->slave});
}

#ifdef CONFIG_SPI_ASYNC
static int transceive_async(const struct device *dev, const struct spi_config *config,
                            const struct spi_buf_set *tx, const struct spi_buf_set *rx,
                            spi_callback_t callback, void *user_data)
{
    int error = transceive(dev, config, tx, rx);

    if (callback != NULL) {
        callback(dev, error, user_data);
    }
    return 0;
}
#endif

static int release(const struct device *dev, const struct spi_config *config)
{
    return 0;
}

static DEVICE_API(spi, api) = {
    .transceive = transceive,
    .release = release,
#ifdef CONFIG_SPI_ASYNC
    .transceive_async = transceive_async,
#endif
#ifdef CONFIG_SPI_RTIO
    .iodev_submit = spi_rtio_iodev_default_submit,
#endif
};

#define DEFINE(node, part)                                                                         \
    SIM_DEFINE(SPI_DEVICE_DT_DEFINE, node, part, NULL, NULL, NULL, POST_KERNEL,                    \
               CONFIG_SPI_INIT_PRIORITY, &api)

SIM_SPI_PARTS(DEFINE)
