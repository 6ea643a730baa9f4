/*
 * Lines to and from bringup, on stdout and stdin. src/formats/simulation/wire.ts has the format.
 */
#define _GNU_SOURCE
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "host.h"

#define REMEMBERED 61
#define REMEMBERED_BYTES 24

/* Answers that hold until bringup gives one that does not. They spare most round trips. */
static struct remembered {
    struct sim_message question;
    int64_t number;
    uint8_t reply[REMEMBERED_BYTES];
} remembered[REMEMBERED];

static void write_line(char kind, const struct sim_message *message)
{
    static FILE *wire;
    const uint8_t *bytes = message->data;

    if (wire == NULL) {
        wire = fdopen(STDOUT_FILENO, "w");
    }
    fprintf(wire, "\x1e%c %" PRIu64 " %d %s", kind, sim_now(), message->part, message->verb);
    for (int i = 0; i < SIM_ARGS; i++) {
        fprintf(wire, " %" PRId64, message->args[i]);
    }
    putc_unlocked(' ', wire);
    for (size_t i = 0; i < message->size; i++) {
        putc_unlocked("0123456789abcdef"[bytes[i] >> 4], wire);
        putc_unlocked("0123456789abcdef"[bytes[i] & 15], wire);
    }
    putc_unlocked('\n', wire);
    fflush(wire);
}

static int64_t read_answer(const struct sim_message *question, bool *holds)
{
    static char *line;
    static size_t capacity;
    uint8_t *reply = question->reply;
    char *hex;

    if (getline(&line, &capacity, stdin) < 0) {
        _exit(EXIT_FAILURE);
    }
    *holds = line[0] == '=';
    int64_t number = strtoll(line + 1, &hex, 10);

    hex++;
    for (size_t i = 0; i < question->reply_size && *hex != '\n'; i++, hex += 2) {
        reply[i] = strtoul((char[]){hex[0], hex[1], '\0'}, NULL, 16);
    }
    return number;
}

static struct remembered *place_of(const struct sim_message *question)
{
    uint32_t hash = question->part * 7 + question->verb[0];

    for (int i = 0; i < SIM_ARGS; i++) {
        hash = hash * 31 + question->args[i];
    }
    return &remembered[hash % REMEMBERED];
}

static bool is_same(const struct sim_message *a, const struct sim_message *b)
{
    return a->verb == b->verb && a->part == b->part && a->reply_size == b->reply_size &&
           memcmp(a->args, b->args, sizeof(a->args)) == 0;
}

void sim_wire_tell(const struct sim_message *message)
{
    sim_flush_printed();
    write_line('!', message);
    sim_note_event();
}

int64_t sim_wire_ask(const struct sim_message *question)
{
    struct remembered *place = place_of(question);
    bool holds;

    if (is_same(&place->question, question)) {
        if (question->reply != NULL) {
            memcpy(question->reply, place->reply, question->reply_size);
        }
        return place->number;
    }

    sim_flush_printed();
    write_line('?', question);
    int64_t number = read_answer(question, &holds);

    if (!holds) {
        memset(remembered, 0, sizeof(remembered));
        sim_note_event();
    } else if (question->size == 0 && question->reply_size <= REMEMBERED_BYTES) {
        *place = (struct remembered){.question = *question, .number = number};
        if (question->reply != NULL) {
            memcpy(place->reply, question->reply, question->reply_size);
        }
    }
    return number;
}
