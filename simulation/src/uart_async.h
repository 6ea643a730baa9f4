/* The asynchronous API of uart.c, which includes this. */

static void notify(const struct device *dev, struct uart_event event)
{
    struct uart *uart = dev->data;

    if (uart->callback != NULL) {
        uart->callback(dev, &event, uart->user_data);
    }
}

static int set_callback(const struct device *dev, uart_callback_t callback, void *user_data)
{
    struct uart *uart = dev->data;

    uart->callback = callback;
    uart->user_data = user_data;
    return 0;
}

static int start_tx(const struct device *dev, const uint8_t *bytes, size_t size, int32_t timeout)
{
    struct uart *uart = dev->data;

    if (uart->tx.buf != NULL) {
        sim_note_poll();
        return -EBUSY;
    }
    uart->tx = (struct uart_event_tx){.buf = bytes, .len = size};
    uart->tx_end_time = sim_now() + size * byte_us(uart);
    sim_interrupt_now(dev);
    return 0;
}

static int abort_tx(const struct device *dev)
{
    struct uart *uart = dev->data;
    const uint8_t *unsent = uart->tx.buf;

    if (unsent == NULL) {
        return -EFAULT;
    }
    uart->tx.buf = NULL;
    notify(dev, (struct uart_event){.type = UART_TX_ABORTED, .data.tx.buf = unsent});
    return 0;
}

static void announce_received(const struct device *dev)
{
    struct uart *uart = dev->data;
    struct uart_event_rx news = uart->rx;

    uart->rx.offset += news.len;
    uart->rx.len = 0;
    if (news.len > 0) {
        notify(dev, (struct uart_event){.type = UART_RX_RDY, .data.rx = news});
    }
}

static void release(const struct device *dev, uint8_t *buffer)
{
    if (buffer != NULL) {
        notify(dev, (struct uart_event){.type = UART_RX_BUF_RELEASED, .data.rx_buf.buf = buffer});
    }
}

static int give_buffer(const struct device *dev, uint8_t *buffer, size_t size)
{
    struct uart *uart = dev->data;

    if (uart->rx.buf == NULL || uart->next_buffer != NULL) {
        return uart->rx.buf == NULL ? -EACCES : -EBUSY;
    }
    uart->next_buffer = buffer;
    uart->next_size = size;
    return 0;
}

/* Releases the buffer in use, and goes on with `buffer`, or stops if that is NULL. */
static void switch_to(const struct device *dev, uint8_t *buffer, size_t size)
{
    struct uart *uart = dev->data;
    uint8_t *used = uart->rx.buf;
    uint8_t *unused = uart->next_buffer == buffer ? NULL : uart->next_buffer;

    uart->rx = (struct uart_event_rx){.buf = buffer};
    uart->rx_size = size;
    uart->next_buffer = NULL;
    release(dev, used);
    release(dev, unused);
    notify(dev, (struct uart_event){.type = buffer ? UART_RX_BUF_REQUEST : UART_RX_DISABLED});
}

static int start_rx(const struct device *dev, uint8_t *buffer, size_t size, int32_t timeout)
{
    struct uart *uart = dev->data;

    if (uart->rx.buf != NULL) {
        return -EBUSY;
    }
    uart->rx_timeout = timeout;
    switch_to(dev, buffer, size);
    sim_interrupt_now(dev);
    return 0;
}

static int stop_rx(const struct device *dev)
{
    struct uart *uart = dev->data;

    announce_received(dev);
    if (uart->rx.buf == NULL) {
        return -EFAULT;
    }
    switch_to(dev, NULL, 0);
    return 0;
}

static void serve_async(const struct device *dev)
{
    struct uart *uart = dev->data;
    struct uart_event_rx *rx = &uart->rx;

    /* The buffer is read only now, so firmware that reuses it too soon sends the wrong bytes. */
    if (uart->tx.buf != NULL && sim_now() >= uart->tx_end_time) {
        struct uart_event done = {.type = UART_TX_DONE, .data.tx = uart->tx};

        sim_print(sim_part_of(dev), uart->tx.buf, uart->tx.len);
        uart->tx.buf = NULL;
        notify(dev, done);
    }
    if (rx->buf != NULL && has_byte(dev)) {
        poll_in(dev, &rx->buf[rx->offset + rx->len++]);
        uart->rx_idle_time =
            uart->rx_timeout == SYS_FOREVER_US ? SIM_NEVER : sim_now() + uart->rx_timeout;
    }
    if (rx->offset + rx->len == uart->rx_size || sim_now() >= uart->rx_idle_time) {
        announce_received(dev);
    }
    if (rx->buf != NULL && rx->offset == uart->rx_size) {
        switch_to(dev, uart->next_buffer, uart->next_size);
    }
}
