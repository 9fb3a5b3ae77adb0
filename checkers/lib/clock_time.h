/* Times of day as clock-gallery's checker, validator and generator count and print them. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

enum {
    GALLERY_MAX_N = 1000,
    DAY_SECONDS = 86400,
    GALLERY_MAX_OFFSET = DAY_SECONDS / 2,
    GALLERY_MIN_OFFSET = 1 - GALLERY_MAX_OFFSET,
    CLOCK_FACE_LENGTH = sizeof "HH:MM:SS" - 1,
};

struct clock_face {
    char text[CLOCK_FACE_LENGTH + 1];
};

static inline int clock_wrap(int seconds)
{
    return (seconds % DAY_SECONDS + DAY_SECONDS) % DAY_SECONDS;
}

static inline struct clock_face clock_show(int seconds)
{
    struct clock_face face;
    unsigned time = (unsigned)clock_wrap(seconds);
    snprintf(face.text, sizeof face.text, "%02u:%02u:%02u", time / 3600 % 24, time / 60 % 60,
             time % 60);
    return face;
}

/* Takes exactly HH:MM:SS, from 00:00:00 to 23:59:59. */
static inline bool clock_parse(const char *text, size_t length, int *seconds)
{
    if (length != CLOCK_FACE_LENGTH || text[2] != ':' || text[5] != ':')
        return false;
    *seconds = 0;
    for (size_t field = 0; field < length; field += sizeof "HH:" - 1) {
        const char *digits = text + field;
        if (digits[0] < '0' || digits[0] > '5' || digits[1] < '0' || digits[1] > '9')
            return false;
        *seconds = *seconds * 60 + (digits[0] - '0') * 10 + (digits[1] - '0');
    }
    return *seconds < DAY_SECONDS;
}
