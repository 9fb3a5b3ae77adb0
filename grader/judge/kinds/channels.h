/*
 * The pipes between a manager and the copies of a solution.
 *
 * The grader keeps every end, so that it decides when a reader sees the end of its input. Where a
 * program expects the path of a FIFO, it is given /proc/self/fd/N for a descriptor that is neither
 * end of the pipe. Opening that never blocks, so the order of opening cannot strand anybody.
 */
#pragma once

#include "compile/invoke.h"
#include "judge/kinds/pipes.h"

struct channel {
    int ends[2];
    int handle;         /* stands for the pipe in a path, or -1 */
    int watch;          /* for the writer's closing of that path, or -1 */
    bool writer_closed; /* or has had an end of its own from the start */
};

struct channels {
    struct channel *items;
    size_t count;
    int watcher; /* inotify, or -1 */
};
#define CHANNELS_NONE ((struct channels){.watcher = -1})

bool channels_open(struct channels *channels, size_t count, struct error *err);
void channels_close(struct channels *channels);

/* The extra descriptors of one program. */
struct channel_fds {
    int items[SANDBOX_MOST_EXTRA_FDS];
};

/* Both give a program one end of a channel, and add the argument that names it. */
bool channel_give_path(struct channels *channels, struct channel *channel, int end,
                       struct invocation *run, struct channel_fds *fds, struct error *err);
void channel_give_number(struct channel *channel, int end, struct invocation *run,
                         struct channel_fds *fds);

/* Brings every writer_closed up to date. */
void channels_notice_closings(struct channels *channels);
/* Lets the reader see the end of its input, once the writer has let go too. True the first time. */
bool channel_release(struct channel *channel);
/* The same, but only if the writer has let go already; otherwise the grader keeps its end. */
bool channel_release_if_closed(struct channel *channel);
