/* The pipes between the grader and a framework's runner. */
#include "judge/unit/channel.h"

#include "base/clock.h"
#include "base/file.h"
#include "base/list.h"
#include "base/text.h"
#include "sandbox/sandbox.h"

#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <sys/random.h>

enum { CHUNK = 64 * 1024, MOST_HELD = 4 * CHUNK };

static const char *const event_names[] = {
    [EVENT_LOAD] = "load",       [EVENT_START] = "start",       [EVENT_PASS] = "pass",
    [EVENT_FAIL] = "fail",       [EVENT_ERROR] = "error",       [EVENT_MEMORY] = "memory",
    [EVENT_TIMEOUT] = "timeout", [EVENT_UNLOADED] = "unloaded", [EVENT_SKIP] = "skip",
    [EVENT_SHARE] = "share",     [EVENT_END] = "end",           [EVENT_UNLISTED] = "unlisted",
    [EVENT_FAULT] = "fault",     [EVENT_DONE] = "done",         NULL};

bool unit_channel_open(struct unit_channel *channel, struct error *err)
{
    int reports[2] = {-1, -1}, answers[2] = {-1, -1};
    bool opened = sandbox_pipe(reports, err) && sandbox_pipe(answers, err);
    *channel =
        (struct unit_channel){reports[0], answers[1], .runner_ends = {reports[1], answers[0]}};
    if (!opened)
        return false;
    unsigned char random[(sizeof channel->token - 1) / 2];
    if (getrandom(random, sizeof random, 0) != sizeof random)
        return fail(err, errno, "cannot get random bytes");
    for (size_t i = 0; i < sizeof random; i++)
        snprintf(channel->token + 2 * i, 3, "%02x", random[i]);
    return (fcntl(channel->reports, F_SETFL, O_NONBLOCK) == 0 &&
            fcntl(channel->answers, F_SETFL, O_NONBLOCK) == 0 &&
            fd_write(channel->answers, channel->token, strlen(channel->token))) ||
           fail(err, errno, "cannot set up a pipe");
}

/* The end that answers are read from stays open here, so that answering never raises SIGPIPE. */
void unit_channel_release(struct unit_channel *channel)
{
    drop_fd(&channel->runner_ends[0]);
}

void unit_channel_close(struct unit_channel *channel)
{
    drop_fd(&channel->reports);
    drop_fd(&channel->answers);
    drop_fd(&channel->runner_ends[0]);
    drop_fd(&channel->runner_ends[1]);
    buffer_free(&channel->received);
}

static bool awaits_answer(const struct unit_channel *channel)
{
    const struct buffer *received = &channel->received;
    if (!received->length || received->bytes[received->length - 1])
        return false;
    const char *before = memrchr(received->bytes, '\0', received->length - 1);
    const char *last = strstr(before ? before + 1 : received->bytes, channel->token);
    last = last ? last + strlen(channel->token) : "";
    return text_starts(last, event_names[EVENT_LOAD]) ||
           text_starts(last, event_names[EVENT_START]);
}

static void forget_taken(struct unit_channel *channel)
{
    struct buffer *received = &channel->received;
    size_t left = received->length - channel->taken;
    if (left >= MOST_HELD) /* no report is that long */
        left = 0;
    buffer_reserve(received, CHUNK);
    memmove(received->bytes, received->bytes + received->length - left, left);
    buffer_resize(received, left);
    channel->taken = 0;
}

bool unit_channel_receive(struct unit_channel *channel, int64_t timeout_us)
{
    struct buffer *received = &channel->received;
    int64_t deadline_us = clock_now_us() + timeout_us;
    forget_taken(channel);
    while (received->length < MOST_HELD && !awaits_answer(channel)) {
        struct timespec left = us_to_timespec(GREATER(deadline_us - clock_now_us(), 0));
        if (ppoll(&(struct pollfd){channel->reports, POLLIN, 0}, 1, &left, NULL) <= 0)
            break;
        ssize_t got = read(channel->reports, buffer_reserve(received, CHUNK), CHUNK);
        buffer_resize(received, received->length + (size_t)GREATER(got, 0));
        if (got == 0)
            return false;
    }
    return true;
}

static bool parse(const struct unit_channel *channel, char *record, struct unit_report *report)
{
    char *rest = strstr(record, channel->token);
    if (!rest)
        return false;
    rest += strlen(channel->token);
    const char *name = strsep(&rest, "\t"), *numbers = strsep(&rest, "\t");
    size_t event = 0;
    if (!rest || !list_choose(event_names, name, &event, IGNORE_ERROR))
        return false;
    *report = (struct unit_report){(enum unit_event)event, numbers, rest};
    return true;
}

bool unit_channel_next(struct unit_channel *channel, struct unit_report *report)
{
    const struct buffer *received = &channel->received;
    while (channel->taken < received->length) {
        char *record = received->bytes + channel->taken;
        size_t length = strlen(record);
        if (channel->taken + length == received->length)
            break;
        channel->taken += length + 1;
        if (parse(channel, record, report))
            return true;
    }
    return false;
}

void unit_channel_answer(const struct unit_channel *channel)
{
    fd_write(channel->answers, ".", 1);
}
