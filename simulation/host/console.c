/* Gathers what UARTs and printf send into one message for each line, in order with all others. */
#define _GNU_SOURCE
#include <signal.h>
#include <stdio.h>

#include "host.h"
#include "nsi_hws_models_if.h"
#include "nsi_tasks.h"

static uint8_t printed[256];
static size_t printed_size;
static int printing_part;
static uint64_t flush_time = NSI_NEVER;

void sim_flush_printed(void)
{
    struct sim_message message = {
        .part = printing_part, .verb = "print", .data = printed, .size = printed_size};

    printed_size = 0;
    if (message.size > 0) {
        sim_wire_tell(&message);
    }
}

void sim_print(int part, const void *bytes, size_t size)
{
    if (part != printing_part) {
        sim_flush_printed();
        printing_part = part;
    }
    for (const uint8_t *byte = bytes; size > 0; byte++, size--) {
        printed[printed_size++] = *byte;
        if (*byte == '\n' || printed_size == sizeof(printed)) {
            sim_flush_printed();
        }
    }
    if (flush_time == NSI_NEVER) {
        flush_time = sim_now();
        nsi_hws_find_next_event();
    }
}

/* The rest of a line, such as a prompt, leaves before time moves on. */
static void flush_when_idle(void)
{
    flush_time = NSI_NEVER;
    sim_flush_printed();
}
NSI_HW_EVENT(flush_time, flush_when_idle, 998);

static ssize_t print_from_libc(void *cookie, const char *text, size_t size)
{
    (void)cookie;
    sim_print(SIM_BOARD, text, size);
    return size;
}

static void tell_time_of_end(void)
{
    sim_wire_tell(&(struct sim_message){.part = SIM_BOARD, .verb = "time"});
}
NSI_TASK(tell_time_of_end, ON_EXIT_POST, 900);

/* The instruction faults again after this, and then ends the program. */
static void on_fault(int signal)
{
    (void)signal;
    tell_time_of_end();
}

static void take_over_output(void)
{
    static const int faults[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE};
    const struct sigaction once = {.sa_handler = on_fault, .sa_flags = SA_RESETHAND};
    struct sigaction earlier;

    stdout = stderr = fopencookie(NULL, "w", (cookie_io_functions_t){.write = print_from_libc});
    setbuf(stdout, NULL);
    for (size_t i = 0; i < sizeof(faults) / sizeof(faults[0]); i++) {
        /* A sanitizer has handlers of its own. */
        if (sigaction(faults[i], NULL, &earlier) == 0 && earlier.sa_handler == SIG_DFL) {
            sigaction(faults[i], &once, NULL);
        }
    }
}
NSI_TASK(take_over_output, PRE_BOOT_3, 100);
