/*
 * What the grader and a runner from source/unit/runners/ say to each other. Nothing that a
 * submission prints or leaves in a file is part of it.
 *
 * The runner reads the list of tests from its standard input, a line for each: "run" or "leave",
 * the file, the class and the function, with tabs between. It reads a token from descriptor 21,
 * before any of the submission's code runs. It then writes reports to descriptor 20: the token, an
 * event, a tab, the line numbers (from 0) of the tests that it is about, a tab, a text and a NUL.
 * After "load" and "start" it waits for a byte on 21, so that the grader can take the time.
 */
#pragma once

#include "base/buffer.h"

enum unit_event {
    EVENT_LOAD,     /* what runs next is shared by these tests, and is their failure if it fails */
    EVENT_START,    /* of a test, or of one of its cases */
    EVENT_PASS,     /* from here to EVENT_SKIP: how that went */
    EVENT_FAIL,     /* an assertion */
    EVENT_ERROR,    /* another exception */
    EVENT_MEMORY,   /* the runtime's exception for that */
    EVENT_TIMEOUT,  /* by a limit that the test itself sets */
    EVENT_UNLOADED, /* its file could not be imported */
    EVENT_SKIP,
    EVENT_SHARE,    /* the text is the share of its points that the test has given itself */
    EVENT_END,      /* it has no more cases */
    EVENT_UNLISTED, /* the text names a test of the jury's that is not on the list */
    EVENT_FAULT,    /* the text says what this machine lacks */
    EVENT_DONE,
};

struct unit_report {
    enum unit_event event;
    const char *numbers, *text; /* until the next receive */
};

struct unit_channel {
    int reports, answers;
    int runner_ends[2];
    char token[33];
    struct buffer received;
    size_t taken;
};

bool unit_channel_open(struct unit_channel *channel, struct error *err);
/* Once the runner has its ends. */
void unit_channel_release(struct unit_channel *channel);
void unit_channel_close(struct unit_channel *channel);

/* Takes in reports until the runner awaits an answer or the time is up. False if it has hung up. */
bool unit_channel_receive(struct unit_channel *channel, int64_t timeout_us);
/* False if there is no more. What lacks the token is passed over. */
bool unit_channel_next(struct unit_channel *channel, struct unit_report *report);
void unit_channel_answer(const struct unit_channel *channel);
