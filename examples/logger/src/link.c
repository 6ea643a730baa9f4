/* The request is a5 01. The answer is a5 81, the temperature and the battery, low bytes first. */
#include <zephyr/drivers/uart.h>
#include <zephyr/kernel.h>
#include <zephyr/sys/byteorder.h>

#include "logger.h"

#define START 0xa5
#define READ 0x01
#define ANSWER 0x80

static const struct device *const uart = DEVICE_DT_GET(DT_ALIAS(link));
static uint8_t answer[6] = {START, READ | ANSWER};

static void on_uart(const struct device *dev, void *unused)
{
    static uint8_t previous;
    uint8_t byte;

    while (uart_irq_update(dev) && uart_irq_rx_ready(dev) && uart_fifo_read(dev, &byte, 1) == 1) {
        if (previous == START && byte == READ) {
            ARRAY_FOR_EACH(answer, i) {
                uart_poll_out(dev, answer[i]);
            }
        }
        previous = byte;
    }
}

void link_publish(const struct reading *reading)
{
    unsigned int key = irq_lock();

    sys_put_le16(reading->centidegrees, &answer[2]);
    sys_put_le16(reading->battery_mv, &answer[4]);
    irq_unlock(key);
}

int link_start(void)
{
    int error = uart_irq_callback_set(uart, on_uart);

    uart_irq_rx_enable(uart);
    return error;
}
