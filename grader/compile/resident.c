/* A program that stays running in a sandbox, and answers requests. */
#include "compile/resident.h"

#include "base/clock.h"
#include "base/file.h"
#include "base/interrupt.h"
#include "base/text.h"

#include <fcntl.h>
#include <poll.h>

enum { STARTING_SECONDS = 20, LIFE_SECONDS = 24 * 3600, LOOK_MS = 100, PIECE_BYTES = 8192 };

bool resident_start(struct resident *resident, const char *identity)
{
    struct invocation *run = &resident->run;
    resident->identity = xstrdup(identity);
    for (size_t i = 0; i < COUNT_OF(resident->requests); i++)
        resident->requests[i] = resident->answers[i] = -1;
    if (!sandbox_pipe(resident->requests, IGNORE_ERROR) ||
        !sandbox_pipe(resident->answers, IGNORE_ERROR) ||
        fcntl(resident->requests[1], F_SETFL, O_NONBLOCK) < 0)
        return false;
    run->spec.limits.cpu_us = run->spec.limits.wall_us = LIFE_SECONDS * SECOND_US;
    run->spec.input = resident->requests[0];
    run->spec.output = resident->answers[1];
    bool started = sandbox_start(run->sandbox, &run->spec, &run->result, IGNORE_ERROR);
    drop_fd(&resident->answers[1]);
    SCOPED(buffer_free) struct buffer ready = {0};
    return started &&
           resident_await(resident, STARTING_SECONDS * SECOND_US, PIECE_BYTES, &ready) ==
               RESIDENT_ANSWERED &&
           text_is(ready.bytes, "0");
}

bool resident_ask(const struct resident *resident, const char *request, size_t length)
{
    return fd_write(resident->requests[1], request, length);
}

enum resident_answer resident_await(const struct resident *resident, int64_t timeout_us,
                                    size_t most_bytes, struct buffer *answer)
{
    int64_t deadline_us = clock_now_us() + timeout_us;
    while (!answer->length || answer->bytes[answer->length - 1]) {
        int64_t left_us = deadline_us - clock_now_us();
        if (interrupted() || answer->length > most_bytes)
            return RESIDENT_GONE;
        if (left_us <= 0)
            return RESIDENT_BUSY;
        int wait_ms = (int)LESSER(left_us / MS_US + 1, LOOK_MS);
        if (poll(&(struct pollfd){resident->answers[0], POLLIN, 0}, 1, wait_ms) <= 0)
            continue;
        ssize_t got = read(resident->answers[0], buffer_reserve(answer, PIECE_BYTES), PIECE_BYTES);
        if (got <= 0)
            return RESIDENT_GONE;
        buffer_resize(answer, answer->length + (size_t)got);
    }
    return RESIDENT_ANSWERED;
}

void resident_close(struct resident *resident)
{
    sandbox_pool_close(&resident->pool);
    resident->run.spec.input = 0;
    invoke_free(&resident->run);
    for (size_t i = 0; resident->identity && i < COUNT_OF(resident->requests); i++) {
        drop_fd(&resident->requests[i]);
        drop_fd(&resident->answers[i]);
    }
    free(resident->identity);
    *resident = (struct resident){0};
}
