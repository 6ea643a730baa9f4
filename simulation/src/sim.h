/* What every stand-in driver uses. The parts' behaviour is in bringup; these only pass calls on. */
#ifndef SIM_H
#define SIM_H

#include <zephyr/device.h>
#include <zephyr/kernel.h>
#include <zephyr/pm/device.h>

#include "host.h"
/* Generated. SIM_<KIND>_PARTS(fn) calls fn(node, part, ...) for each part of that kind. */
#include "simulated_board.h"

typedef void (*sim_handler_t)(const struct device *dev);

struct sim_burst {
    uint64_t time;
    int count;
};

int sim_part_of(const struct device *dev);
/* The handler runs as an interrupt: at a time that was set, or when an input has changed. */
void sim_connect(const struct device *dev, sim_handler_t handler);
void sim_interrupt_now(const struct device *dev);
/* Turns the codes of src/formats/simulation/wire.ts into this C library's errno values. */
int64_t sim_result(int64_t answer);
/* Notes for the user that the app wanted something that is not simulated, and gives -ENOTSUP. */
int sim_unsupported(const struct device *dev, const char *what);
/* Counts one more act in this instant. Once there are `free_count`, they all take their time. */
void sim_charge(struct sim_burst *burst, int free_count, uint32_t us_each);
void sim_note_poll(void);
void sim_timer_interrupt(void);
/* The core goes to sleep, or an interrupt wakes it. */
void sim_watchdog_note_sleep(bool is_asleep);
int sim_power_action(const struct device *dev, enum pm_device_action action);

#define SIM_MESSAGE(dev, ...) (&(struct sim_message){.part = sim_part_of(dev), .verb = __VA_ARGS__})
/* SIM_TELL(dev, "verb", .args = {1, 2}) does not wait for bringup. SIM_ASK does. */
#define SIM_TELL(dev, ...) sim_wire_tell(SIM_MESSAGE(dev, __VA_ARGS__))
#define SIM_ASK(dev, ...) sim_result(sim_wire_ask(SIM_MESSAGE(dev, __VA_ARGS__)))

extern const struct device *sim_devices[SIM_MAX_PARTS];

/* Defines the node's device with `define`, which is DEVICE_DT_DEFINE or a subsystem's own. */
#define SIM_DEFINE(define, node, part, init, ...)                                                  \
    static int init_##part(const struct device *dev)                                               \
    {                                                                                              \
        int (*own_init)(const struct device *) = init;                                             \
                                                                                                   \
        sim_devices[part] = dev;                                                                   \
        return own_init == NULL ? 0 : own_init(dev);                                               \
    }                                                                                              \
    PM_DEVICE_DT_DEFINE(node, sim_power_action, PM_DEVICE_ISR_SAFE);                               \
    define(node, init_##part, PM_DEVICE_DT_GET(node), __VA_ARGS__);

#endif
