/* A Bluetooth controller with no peer. bringup answers each HCI command. */
#include <zephyr/bluetooth/buf.h>
#include <zephyr/drivers/bluetooth.h>

#include "sim.h"

static int open_controller(const struct device *dev, bt_hci_recv_t receive)
{
    *(bt_hci_recv_t *)dev->data = receive;
    return 0;
}

static int close_controller(const struct device *dev)
{
    SIM_TELL(dev, "close");
    return 0;
}

static int send_packet(const struct device *dev, struct net_buf *packet)
{
    uint8_t bytes[sizeof(struct bt_hci_evt_hdr) + UINT8_MAX];
    int size = SIM_ASK(dev, "send", .data = packet->data, .size = packet->len, .reply = bytes,
                       .reply_size = sizeof(bytes));

    net_buf_unref(packet);
    if (size > 0) {
        struct net_buf *event = bt_buf_get_evt(bytes[0], false, K_FOREVER);

        net_buf_add_mem(event, bytes, size);
        (*(bt_hci_recv_t *)dev->data)(dev, event);
    }
    return 0;
}

static DEVICE_API(bt_hci, api) = {
    .open = open_controller,
    .close = close_controller,
    .send = send_packet,
};

#define DEFINE(node, part)                                                                         \
    static bt_hci_recv_t receive_##part;                                                           \
    SIM_DEFINE(DEVICE_DT_DEFINE, node, part, NULL, &receive_##part, NULL, POST_KERNEL,             \
               CONFIG_KERNEL_INIT_PRIORITY_DEVICE, &api)

SIM_BLUETOOTH_PARTS(DEFINE)
