/* A UART, with Zephyr's three APIs. Bytes arrive at the baud rate, and none is lost. */
#include <zephyr/drivers/uart.h>

#include "sim.h"

#define BITS_PER_BYTE_ON_LINE 10
#define NO_BYTE -1
/* Firmware that prints more than this in one go has to wait for the line. */
#define FREE_BYTES 4096

struct uart {
    struct uart_config config;
    int received;
    /* When the line can have brought another byte. */
    uint64_t next_byte_time;

    uart_irq_callback_user_data_t irq_callback;
    void *irq_user_data;
    bool interrupts_on_rx, interrupts_on_tx;

    uart_callback_t callback;
    void *user_data;
    struct uart_event_tx tx;
    uint64_t tx_end_time;
    /* rx.offset bytes of rx.buf have been announced, and rx.len more have come. */
    struct uart_event_rx rx;
    size_t rx_size, next_size;
    uint8_t *next_buffer;
    int32_t rx_timeout;
    uint64_t rx_idle_time;
};

static uint64_t byte_us(const struct uart *uart)
{
    return DIV_ROUND_UP(BITS_PER_BYTE_ON_LINE * USEC_PER_SEC, MAX(uart->config.baudrate, 1));
}

static bool has_byte(const struct device *dev)
{
    struct uart *uart = dev->data;

    if (uart->received == NO_BYTE && sim_now() >= uart->next_byte_time) {
        int byte = SIM_ASK(dev, "receive");

        if (byte >= 0) {
            uart->received = byte;
            uart->next_byte_time = sim_now() + byte_us(uart);
        }
    }
    return uart->received != NO_BYTE;
}

static int poll_in(const struct device *dev, unsigned char *byte)
{
    struct uart *uart = dev->data;

    if (!has_byte(dev)) {
        sim_note_poll();
        return -1;
    }
    *byte = uart->received;
    uart->received = NO_BYTE;
    return 0;
}

static void poll_out(const struct device *dev, unsigned char byte)
{
    static struct sim_burst printed;

    sim_print(sim_part_of(dev), &byte, 1);
    sim_charge(&printed, FREE_BYTES, byte_us(dev->data));
}

static __maybe_unused int configure(const struct device *dev, const struct uart_config *config)
{
    ((struct uart *)dev->data)->config = *config;
    return 0;
}

static __maybe_unused int get_config(const struct device *dev, struct uart_config *config)
{
    *config = ((struct uart *)dev->data)->config;
    return 0;
}

#ifdef CONFIG_UART_INTERRUPT_DRIVEN
#include "uart_interrupts.h"
#endif
#ifdef CONFIG_UART_ASYNC_API
#include "uart_async.h"
#endif

static uint64_t sooner(uint64_t time, bool matters, uint64_t other)
{
    return matters && other > sim_now() ? MIN(time, other) : time;
}

static void on_interrupt(const struct device *dev)
{
    struct uart *uart = dev->data;
    uint64_t next = SIM_NEVER;

    IF_ENABLED(CONFIG_UART_INTERRUPT_DRIVEN, (serve_interrupts(dev);))
    IF_ENABLED(CONFIG_UART_ASYNC_API, (serve_async(dev);))

    bool is_unserved =
        uart->interrupts_on_tx || (uart->interrupts_on_rx && uart->received != NO_BYTE);

    next = sooner(next, is_unserved, sim_now() + byte_us(uart));
    next = sooner(next, true, uart->next_byte_time);
    next = sooner(next, uart->tx.buf != NULL, uart->tx_end_time);
    next = sooner(next, uart->rx.len > 0, uart->rx_idle_time);
    sim_interrupt_at(sim_part_of(dev), next);
}

static int init(const struct device *dev)
{
    sim_connect(dev, on_interrupt);
    return 0;
}

static DEVICE_API(uart, api) = {
    .poll_in = poll_in,
    .poll_out = poll_out,
#ifdef CONFIG_UART_USE_RUNTIME_CONFIGURE
    .configure = configure,
    .config_get = get_config,
#endif
#ifdef CONFIG_UART_INTERRUPT_DRIVEN
    .fifo_fill = fill_fifo,
    .fifo_read = read_fifo,
    .irq_tx_enable = enable_tx,
    .irq_tx_disable = disable_tx,
    .irq_tx_ready = is_tx_ready,
    .irq_tx_complete = always,
    .irq_rx_enable = enable_rx,
    .irq_rx_disable = disable_rx,
    .irq_rx_ready = is_rx_ready,
    .irq_is_pending = is_pending,
    .irq_update = always,
    .irq_callback_set = set_irq_callback,
#endif
#ifdef CONFIG_UART_ASYNC_API
    .callback_set = set_callback,
    .tx = start_tx,
    .tx_abort = abort_tx,
    .rx_enable = start_rx,
    .rx_buf_rsp = give_buffer,
    .rx_disable = stop_rx,
#endif
};

#define DEFINE(node, part, baud)                                                                   \
    static struct uart uart_##part = {                                                             \
        .config = {.baudrate = baud,                                                               \
                   .stop_bits = UART_CFG_STOP_BITS_1,                                              \
                   .data_bits = UART_CFG_DATA_BITS_8},                                             \
        .received = NO_BYTE,                                                                       \
    };                                                                                             \
    SIM_DEFINE(DEVICE_DT_DEFINE, node, part, init, &uart_##part, NULL, PRE_KERNEL_1,               \
               CONFIG_SERIAL_INIT_PRIORITY, &api)

SIM_UART_PARTS(DEFINE)
