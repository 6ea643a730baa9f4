/* The interrupt-driven API of uart.c, which includes this. */

static int fill_fifo(const struct device *dev, const uint8_t *bytes, int size)
{
    sim_print(sim_part_of(dev), bytes, size);
    return size;
}

static int read_fifo(const struct device *dev, uint8_t *bytes, const int size)
{
    return size > 0 && poll_in(dev, bytes) == 0;
}

static void enable_tx(const struct device *dev)
{
    struct uart *uart = dev->data;

    if (!uart->interrupts_on_tx) {
        uart->interrupts_on_tx = true;
        sim_interrupt_now(dev);
    }
}

static void disable_tx(const struct device *dev)
{
    ((struct uart *)dev->data)->interrupts_on_tx = false;
}

static void enable_rx(const struct device *dev)
{
    struct uart *uart = dev->data;

    if (!uart->interrupts_on_rx) {
        uart->interrupts_on_rx = true;
        sim_interrupt_now(dev);
    }
}

static void disable_rx(const struct device *dev)
{
    ((struct uart *)dev->data)->interrupts_on_rx = false;
}

static int is_tx_ready(const struct device *dev)
{
    return ((struct uart *)dev->data)->interrupts_on_tx;
}

static int is_rx_ready(const struct device *dev)
{
    return has_byte(dev);
}

static int is_pending(const struct device *dev)
{
    return is_tx_ready(dev) || (((struct uart *)dev->data)->interrupts_on_rx && has_byte(dev));
}

static int always(const struct device *dev)
{
    return 1;
}

static void set_irq_callback(const struct device *dev, uart_irq_callback_user_data_t callback,
                             void *user_data)
{
    struct uart *uart = dev->data;

    uart->irq_callback = callback;
    uart->irq_user_data = user_data;
}

static void serve_interrupts(const struct device *dev)
{
    struct uart *uart = dev->data;

    if (uart->irq_callback != NULL && is_pending(dev)) {
        uart->irq_callback(dev, uart->irq_user_data);
    }
}
