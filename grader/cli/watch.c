/*
 * The parent only sleeps on its watcher, and starts and stops rounds. A round tells it, over a
 * socket, which files it is about to read and which tests have failed.
 */
#include "cli/watch.h"

#include "base/clock.h"
#include "base/file.h"
#include "base/interrupt.h"
#include "base/text.h"
#include "cli/console.h"
#include "cli/outputs.h"
#include "cli/run.h"
#include "commands/uses.h"
#include "report/terminal/terminal.h"

#include <poll.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>

enum {
    AFTER_SAVE_US = 5000,      /* "save all" writes several files */
    AFTER_REMOVAL_US = 250000, /* an editor may take the old file away before it writes the new */
    MOST_RETRIED = 5,
};

/* A message is one of these letters, a text and a NUL. */
enum message_kind {
    USES_FILE = 'f',
    USES_TEST_FOLDER = 't',
    USES_NO_MORE = 'e', /* the parent answers with a byte, once it watches them all */
    TESTS_RAN = 'r',
    TEST_FAILED = 'x',
};

struct watch {
    const struct arguments *arguments;
    struct watcher watcher;
    struct uses uses, coming;
    struct list failed;
    pid_t round; /* or 0 */
    int socket;  /* to it */
    struct buffer unread;
    int64_t due_us; /* when the next round starts; negative if none is due */
};

/* In a round. */
static int to_parent = -1;
static bool shown_early;

static void drop_watch(struct watch *watch)
{
    watcher_close(&watch->watcher);
    uses_free(&watch->uses);
    uses_free(&watch->coming);
    list_free(&watch->failed);
    drop_fd(&watch->socket);
    buffer_free(&watch->unread);
}

static void tell(enum message_kind kind, const char *const *texts)
{
    SCOPED(buffer_free) struct buffer messages = {0};
    EACH (text, texts) {
        buffer_add(&messages, &(char){(char)kind}, 1);
        buffer_add(&messages, *text, strlen(*text) + 1);
    }
    fd_write(to_parent, messages.bytes, messages.length);
}

void watch_note_results(const struct results *results)
{
    SCOPED(list_free) struct list failed = {0};
    size_t ran = 0;
    if (to_parent < 0)
        return;
    if (shown_early)
        console_clear();
    for (size_t i = 0; i < results->grading_count; i++) {
        const struct grading *grading = results->gradings[i];
        for (size_t at = 0; at < grading->test_count; at++) {
            const struct test_result *test = &grading->tests[at];
            ran += test->verdict != VERDICT_SKIP;
            if (verdict_failed(test->verdict) && failed.count < MOST_RETRIED)
                list_add(&failed, test->name);
        }
    }
    if (ran)
        tell(TESTS_RAN, LIST(""));
    if (failed.count < ran)
        tell(TEST_FAILED, failed.items);
}

/* If they still fail, that is shown at once, as progress, while the whole is graded. */
static void retry_failures(const struct arguments *arguments, const struct list *failed)
{
    struct request request = arguments->request;
    request.tests = *failed;
    request.explain = false;
    SCOPED(results_free) struct results results = {0};
    enum status status = command_judge(&request, &results, IGNORE_ERROR);
    console_end_progress();
    if (status != STATUS_NOT_GOOD || interrupted() || results.gradings[0]->verdict == VERDICT_CE)
        return;
    const struct screen screen = {stderr, console_style_of(STDERR_FILENO)};
    for (size_t i = 0; i < results.grading_count; i++)
        terminal_grading(&screen, results.gradings[i]);
    screen_line(&screen, TONE_FAINT, "Those failed last time too. Grading the rest.");
    shown_early = true;
}

static void begin_round(const struct arguments *arguments, const struct list *failed)
{
    SCOPED(uses_free) struct uses uses = {0};
    if (arguments->command->bit == FOR_RUN)
        uses_of_run(&arguments->request, arguments->input, &uses);
    else
        uses_of_judge(&arguments->request, &uses);
    tell(USES_FILE, uses.files.items);
    tell(USES_TEST_FOLDER, uses.test_folders.items);
    tell(USES_NO_MORE, LIST(""));
    char answer = 0;
    if (read(to_parent, &answer, 1) == 1 && failed->count)
        retry_failures(arguments, failed);
}

/* Signals wait meanwhile: the child must have its own way to hear of them first. */
static bool start_round(struct watch *watch, struct error *err)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) < 0)
        return fail(err, errno, "cannot start a round");
    sigset_t all, before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    pid_t pid = fork();
    int cause = errno;
    if (pid == 0) {
        close(interrupt_fd());
        interrupt_catch();
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        to_parent = ends[1];
    } else {
        close(ends[1]);
    }
    sigprocmask(SIG_SETMASK, &before, NULL);
    watch->socket = ends[0];
    watch->round = GREATER(pid, 0);
    watch->due_us = -1;
    return pid >= 0 || fail(err, cause, "cannot start a round");
}

/* The next round need not wait until this one has cleaned up. */
static void stop_round(struct watch *watch)
{
    if (watch->round)
        kill(watch->round, SIGTERM);
    watch->round = 0;
    drop_fd(&watch->socket);
    uses_free(&watch->coming);
    buffer_free(&watch->unread);
}

static void take_message(struct watch *watch, enum message_kind kind, const char *text)
{
    struct error err;
    switch (kind) {
    case USES_FILE:
        list_add(&watch->coming.files, text);
        break;
    case USES_TEST_FOLDER:
        list_add(&watch->coming.test_folders, text);
        break;
    case USES_NO_MORE:
        uses_free(&watch->uses);
        watch->uses = watch->coming;
        watch->coming = (struct uses){0};
        if (!uses_watch(&watch->uses, &watch->watcher, &err))
            console_complain("%s", err.text);
        fd_write(watch->socket, "", 1);
        break;
    case TESTS_RAN:
        list_free(&watch->failed);
        break;
    case TEST_FAILED:
        list_add(&watch->failed, text);
        break;
    }
}

static void end_round(struct watch *watch)
{
    int status = 0;
    waitpid(watch->round, &status, 0);
    watch->round = 0;
    stop_round(watch);
    if (interrupted())
        return;
    if (WIFSIGNALED(status))
        console_complain("this round was ended by the signal %d", WTERMSIG(status));
    const struct screen screen = {stderr, console_style_of(STDERR_FILENO)};
    screen_line(&screen, TONE_FAINT, "Watching for a save; Ctrl-C stops.");
}

static void hear_round(struct watch *watch)
{
    struct buffer *unread = &watch->unread;
    ssize_t got = read(watch->socket, buffer_reserve(unread, 64 * KIB), 64 * KIB);
    if (got <= 0) {
        end_round(watch);
        return;
    }
    size_t length = unread->length + (size_t)got;
    size_t at = 0;
    for (const char *end; (end = memchr(unread->bytes + at, '\0', length - at));) {
        take_message(watch, (enum message_kind)unread->bytes[at], unread->bytes + at + 1);
        at = (size_t)(end - unread->bytes) + 1;
    }
    memmove(unread->bytes, unread->bytes + at, length - at);
    buffer_resize(unread, length - at);
}

static bool is_touched(const struct watch *watch, const struct list *paths)
{
    EACH (path, paths->items) {
        if (uses_touched(&watch->uses, *path) && !outputs_include(watch->arguments, *path))
            return true;
    }
    return false;
}

static void hear_watcher(struct watch *watch)
{
    SCOPED(changes_free) struct changes changes = {0};
    watcher_read(&watch->watcher, &changes);
    bool saved = is_touched(watch, &changes.saved);
    if (!saved && !is_touched(watch, &changes.removed) && !is_touched(watch, &changes.folders))
        return;
    stop_round(watch);
    watch->due_us = clock_now_us() + (saved ? AFTER_SAVE_US : AFTER_REMOVAL_US);
}

/* False when nobody reads the output any more. */
static bool await_event(struct watch *watch)
{
    struct pollfd events[] = {{watch->socket, POLLIN, 0},
                              {watch->watcher.fd, POLLIN, 0},
                              {STDOUT_FILENO, 0, 0},
                              {interrupt_fd(), POLLIN, 0}};
    struct timespec left = us_to_timespec(GREATER(watch->due_us - clock_now_us(), 0));
    ppoll(events, COUNT_OF(events), watch->due_us < 0 ? NULL : &left, NULL);
    if (events[0].revents)
        hear_round(watch);
    if (events[1].revents)
        hear_watcher(watch);
    while (!watch->round && waitpid(-1, NULL, WNOHANG) > 0)
        continue;
    return !events[2].revents;
}

enum status watch_run(struct arguments *arguments, enum status (*once)(const struct arguments *))
{
    SCOPED(drop_watch) struct watch watch = {arguments, .watcher.fd = -1, .socket = -1};
    struct error err;
    bool sound = watcher_open(&watch.watcher, &err) &&
                 (arguments->command->bit != FOR_RUN || run_keep_input(arguments, &err));
    for (bool first = true; sound && !interrupted();) {
        if (watch.due_us >= 0 && watch.due_us <= clock_now_us()) {
            if (!first)
                console_clear();
            first = false;
            sound = start_round(&watch, &err);
        }
        if (to_parent >= 0) {
            drop_fd(&watch.socket);
            begin_round(arguments, &watch.failed);
            return interrupted() ? STATUS_JUDGE_ERROR : once(arguments);
        }
        if (sound && !await_event(&watch))
            break;
    }
    stop_round(&watch);
    while (wait(NULL) > 0)
        continue;
    if (!sound)
        console_complain("%s", err.text);
    return sound ? STATUS_GOOD : STATUS_WRONG_CALL;
}
