/* An I2C controller. bringup plays the devices on its bus. */
#include <zephyr/drivers/i2c.h>

#include "sim.h"

/* As at 100 kHz. Firmware that polls a register must let time pass. */
#define BYTE_US 90

static int configure(const struct device *dev, uint32_t config)
{
    *(uint32_t *)dev->data = config;
    return 0;
}

static int get_config(const struct device *dev, uint32_t *config)
{
    *config = *(uint32_t *)dev->data;
    return 0;
}

static int transfer(const struct device *dev, struct i2c_msg *messages, uint8_t count,
                    uint16_t address)
{
    int error = 0;

    for (struct i2c_msg *message = messages; error == 0 && message < messages + count; message++) {
        bool continues = message > messages && !(message->flags & I2C_MSG_RESTART) &&
                         !(message[-1].flags & (I2C_MSG_STOP | I2C_MSG_READ));

        k_busy_wait((message->len + 1) * BYTE_US);
        if (message->flags & I2C_MSG_READ) {
            error = SIM_ASK(dev, "read", .args = {address, message->len}, .reply = message->buf,
                            .reply_size = message->len);
        } else {
            error = SIM_ASK(dev, "write", .args = {address, continues}, .data = message->buf,
                            .size = message->len);
        }
    }
    return error;
}

static int register_target(const struct device *dev, struct i2c_target_config *config)
{
    return sim_unsupported(dev, "being an I2C target");
}

static DEVICE_API(i2c, api) = {
    .configure = configure,
    .get_config = get_config,
    .transfer = transfer,
    .target_register = register_target,
#ifdef CONFIG_I2C_RTIO
    .iodev_submit = i2c_iodev_submit_fallback,
#endif
};

#define DEFINE(node, part)                                                                         \
    static uint32_t config_##part = I2C_MODE_CONTROLLER | I2C_SPEED_SET(I2C_SPEED_STANDARD);       \
    SIM_DEFINE(I2C_DEVICE_DT_DEFINE, node, part, NULL, &config_##part, NULL, POST_KERNEL,          \
               CONFIG_I2C_INIT_PRIORITY, &api)

SIM_I2C_PARTS(DEFINE)
