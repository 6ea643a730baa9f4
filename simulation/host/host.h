/* What the stand-in drivers may ask of the code that runs outside Zephyr, on the host's libc. */
#ifndef SIM_HOST_H
#define SIM_HOST_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Parts are numbered from 1. This number is the board itself. */
#define SIM_BOARD 0
#define SIM_MAX_PARTS 256
#define SIM_ARGS 5
#define SIM_IRQ 8
#define SIM_NEVER UINT64_MAX

struct sim_message {
    int part;
    const char *verb;
    int64_t args[SIM_ARGS];
    const void *data;
    size_t size;
    /* Where the bytes of the answer go. */
    void *reply;
    size_t reply_size;
};

enum sim_restart_cause {
    SIM_RESTART_ASKED,
    SIM_RESTART_SOFTWARE,
    SIM_RESTART_WATCHDOG,
};

/* wire.c */
void sim_wire_tell(const struct sim_message *message);
int64_t sim_wire_ask(const struct sim_message *message);

/* console.c */
void sim_print(int part, const void *bytes, size_t size);
void sim_flush_printed(void);

/* clock.c. Times are microseconds since this boot. */
uint64_t sim_now(void);
void sim_note_event(void);
void sim_interrupt_at(int part, uint64_t time);
void sim_mark_pending(int part);
/* Gives a part whose interrupt is pending and clears that, or gives -1. */
int sim_take_pending(void);
void sim_watchdog_bites_at(int part, uint64_t time);
__attribute__((noreturn)) void sim_restart(enum sim_restart_cause cause, int part);

#endif
