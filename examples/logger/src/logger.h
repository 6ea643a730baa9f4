#ifndef LOGGER_H
#define LOGGER_H

#include <stdint.h>

struct reading {
    int16_t centidegrees;
    uint16_t battery_mv;
};

int measure_start(void);
int measure(struct reading *reading);

/* Calls on_long_press once the button has been held for a second. */
int button_start(void (*on_long_press)(void));

/* Answers each request on the link with the latest reading. */
int link_start(void);
void link_publish(const struct reading *reading);

#endif
