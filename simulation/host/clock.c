/* Simulated time: standing still until bringup says how far to run, interrupts, and restarts. */
#define _GNU_SOURCE
#include <sched.h>
#include <time.h>
#include <unistd.h>

#include "host.h"
#include "irq_ctrl.h"
#include "nsi_cmdline.h"
#include "nsi_hws_models_if.h"
#include "nsi_tasks.h"
#include "nsi_tracing.h"

#define HEARTBEAT_US 100000

static struct {
    uint64_t interrupt_time;
    uint64_t bite_time;
    bool is_pending;
} parts[SIM_MAX_PARTS];
static int part_count;

static uint64_t interrupt_time = NSI_NEVER;
static uint64_t bite_time = NSI_NEVER;
static uint64_t heartbeat_time = HEARTBEAT_US;
static uint64_t stop_time;
static int biting_part;
static bool stops_at_event;

uint64_t sim_now(void)
{
    return nsi_hws_get_time();
}

static void make_room_for(int part)
{
    for (; part_count <= part; part_count++) {
        parts[part_count].interrupt_time = parts[part_count].bite_time = SIM_NEVER;
    }
}

static void find_next_interrupt(void)
{
    interrupt_time = NSI_NEVER;
    for (int part = 0; part < part_count; part++) {
        interrupt_time = NSI_MIN(interrupt_time, parts[part].interrupt_time);
    }
    nsi_hws_find_next_event();
}

void sim_interrupt_at(int part, uint64_t time)
{
    make_room_for(part);
    parts[part].interrupt_time = NSI_MAX(time, sim_now());
    find_next_interrupt();
}

void sim_mark_pending(int part)
{
    make_room_for(part);
    parts[part].is_pending = true;
}

int sim_take_pending(void)
{
    for (int part = 0; part < part_count; part++) {
        if (parts[part].is_pending) {
            parts[part].is_pending = false;
            return part;
        }
    }
    return -1;
}

static void raise_interrupts(void)
{
    for (int part = 0; part < part_count; part++) {
        if (parts[part].interrupt_time <= sim_now()) {
            parts[part].interrupt_time = SIM_NEVER;
            parts[part].is_pending = true;
        }
    }
    find_next_interrupt();
    hw_irq_ctrl_set_irq(SIM_IRQ);
}
NSI_HW_EVENT(interrupt_time, raise_interrupts, 10);

void sim_restart(enum sim_restart_cause cause, int part)
{
    char **argv;
    int argc;

    sim_wire_ask(
        &(struct sim_message){.part = SIM_BOARD, .verb = "restart", .args = {cause, part}});
    nsi_get_cmd_line_args(&argc, &argv);
    execv(argv[0], argv);
    nsi_print_warning("The simulated board could not be restarted.\n");
    _exit(1);
}

void sim_watchdog_bites_at(int part, uint64_t time)
{
    make_room_for(part);
    parts[part].bite_time = time;
    for (int other = 0; other < part_count; other++) {
        part = parts[other].bite_time < parts[part].bite_time ? other : part;
    }
    biting_part = part;
    bite_time = parts[part].bite_time;
    nsi_hws_find_next_event();
}

static void bite(void)
{
    sim_restart(SIM_RESTART_WATCHDOG, biting_part);
}
NSI_HW_EVENT(bite_time, bite, 950);

/* Once in each second of the host, so that quiet firmware is not taken for a stopped clock. */
static void show_progress(void)
{
    static time_t last;

    heartbeat_time += HEARTBEAT_US;
    if (time(NULL) != last) {
        last = time(NULL);
        sim_wire_tell(&(struct sim_message){.part = SIM_BOARD, .verb = "time"});
    }
}
NSI_HW_EVENT(heartbeat_time, show_progress, 990);

void sim_note_event(void)
{
    if (stops_at_event) {
        stop_time = sim_now();
        nsi_hws_find_next_event();
    }
}

/* It comes after all else that happens at its time, so the firmware has gone idle or waits. */
static void stand_still(void)
{
    /* Whether to stop at the next event, then each part whose inputs have changed, then zeros. */
    uint8_t orders[SIM_MAX_PARTS + 1] = {0};
    int64_t until = sim_wire_ask(&(struct sim_message){
        .part = SIM_BOARD, .verb = "still", .reply = orders, .reply_size = sizeof(orders)});

    for (const uint8_t *part = &orders[1]; *part != 0; part++) {
        sim_mark_pending(*part);
        hw_irq_ctrl_set_irq(SIM_IRQ);
    }
    stops_at_event = orders[0];
    stop_time = until;
    nsi_hws_find_next_event();
}
NSI_HW_EVENT(stop_time, stand_still, 999);
/* Inputs can be set before the first instruction. */
NSI_TASK(stand_still, PRE_BOOT_3, 999);

/* Only one thread runs at a time, and handing over to another core takes far longer. */
static void stay_on_one_core(void)
{
    cpu_set_t cores;

    CPU_ZERO(&cores);
    CPU_SET(sched_getcpu(), &cores);
    sched_setaffinity(0, sizeof(cores), &cores);
}
NSI_TASK(stay_on_one_core, PRE_BOOT_1, 0);
