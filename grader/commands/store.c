/*
 * Stored results. Each program has a log in the cache's results/, named by its build key, with a
 * line for each test that it has run:
 *
 *     KEY CHECKSUM GIVEN_KIND GIVEN_VALUE OVERTIME_US EVIDENCE JSON
 *
 * A checker's or a validator's log has other text after the checksum.
 *
 * Lines are only appended, so graders need no lock to share a log. A line that was torn or damaged
 * fails its checksum and is passed over; of two with one key, the later counts.
 */
#include "commands/store.h"

#include "base/cache.h"
#include "base/file.h"
#include "base/folder.h"
#include "base/interrupt.h"
#include "base/path.h"
#include "base/places.h"
#include "base/text.h"
#include "judge/run_key.h"
#include "report/json/parts.h"

#include <fcntl.h>
#include <inttypes.h>
#include <pthread.h>
#include <sys/stat.h>

#define PAYLOAD_AT ((size_t)2 * (DIGEST_LENGTH + 1))
#define LINE_END "\x1f" /* stands for one within a payload */
#define LARGEST_LOG (64 * MIB)

/* A log as it was when first read. */
struct log {
    struct digest program;
    struct buffer text;
    const char **lines; /* the sound ones, by key and then by place */
    size_t line_count;
    uint64_t last_use;
};

struct store {
    struct result_store hooks;
    char *folder; /* NULL if there is nowhere to keep anything */
    bool write_only;

    pthread_mutex_t mutex; /* guards what follows */
    struct log *logs;      /* those of the programs being graded now */
    size_t log_count;
    uint64_t uses;
};

static struct digest checksum(const char *key, const char *payload)
{
    struct hash hash = {0};
    hash_bytes(&hash, key, DIGEST_LENGTH);
    hash_text(&hash, payload);
    return hash_finish(&hash);
}

static bool is_sound(const char *line)
{
    return strlen(line) > PAYLOAD_AT && memcmp(checksum(line, line + PAYLOAD_AT).hex,
                                               line + DIGEST_LENGTH + 1, DIGEST_LENGTH) == 0;
}

static int by_key(const void *a, const void *b)
{
    return memcmp(*(const char *const *)a, *(const char *const *)b, DIGEST_LENGTH);
}

static int by_key_and_place(const void *a, const void *b)
{
    const char *left = *(const char *const *)a;
    const char *right = *(const char *const *)b;
    int order = by_key(a, b);
    return order ? order : ORDER(left, right);
}

static void log_free(struct log *log)
{
    buffer_free(&log->text);
    free(log->lines);
    *log = (struct log){0};
}

static void log_read(const struct store *store, struct log *log)
{
    SCOPED(drop_text) char *path = path_join(store->folder, log->program.hex);
    if (access(path, F_OK) < 0) /* asked first, as another store may start it at any moment */
        return;
    if (!file_read(path, LARGEST_LOG, &log->text, IGNORE_ERROR)) {
        folder_remove(path); /* too large, or no longer a file: start it again */
        return;
    }
    utimensat(AT_FDCWD, path, NULL, 0);
    char *end = log->text.bytes + log->text.length;
    for (char *line = log->text.bytes; line < end;) {
        char *line_end = strchrnul(line, '\n');
        *line_end = '\0';
        if (is_sound(line))
            *PUSH(log->lines, log->line_count) = line;
        line = line_end + 1;
    }
    SORT(log->lines, log->line_count, by_key_and_place);
}

static const struct log *log_of(struct store *store, const struct digest *program)
{
    struct log *log = store->logs;
    for (struct log *other = log; other < store->logs + store->log_count; other++) {
        if (text_is(other->program.hex, program->hex)) {
            other->last_use = ++store->uses;
            return other;
        }
        log = other->last_use < log->last_use ? other : log;
    }
    log_free(log);
    *log = (struct log){.program = *program, .last_use = ++store->uses};
    log_read(store, log);
    return log;
}

char *store_recall(struct store *store, const struct program *program, struct digest key)
{
    if (!store->folder || store->write_only)
        return NULL;
    const char *wanted = key.hex;
    pthread_mutex_lock(&store->mutex);
    const struct log *log = log_of(store, &program->key);
    const char **line =
        log->lines ? bsearch(&wanted, log->lines, log->line_count, sizeof *line, by_key) : NULL;
    while (line && line + 1 < log->lines + log->line_count && by_key(line, line + 1) == 0)
        line++;
    char *payload = line ? text_replace(*line + PAYLOAD_AT, LINE_END, "\n") : NULL;
    pthread_mutex_unlock(&store->mutex);
    return payload;
}

/* What cannot be kept is only run again next time, so failures here go unreported. */
void store_remember(const struct store *store, const struct program *program, struct digest key,
                    const char *payload)
{
    if (!store->folder || interrupted())
        return;
    SCOPED(drop_text) char *flat = text_replace(payload, "\n", LINE_END);
    /* The line end comes first, to part this line from one that was torn. */
    SCOPED(drop_text)
    char *line = xformat("\n%s %s %s", key.hex, checksum(key.hex, flat).hex, flat);
    SCOPED(drop_text) char *path = path_join(store->folder, program->key.hex);
    SCOPED(drop_fd)
    int log = open(path, O_WRONLY | O_CREAT | O_APPEND | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC, 0600);
    if (log < 0)
        return;
    cache_grew((int64_t)strlen(line) + (fd_size(log) ? 0 : 4 * KIB));
    fd_write(log, line, strlen(line));
}

/* 0: none; 1: excerpts; 2: the dialogue too. */
static int evidence_wanted(const struct test_run *test_run)
{
    bool has_dialogue = test_run->prepared->problem.kind == KIND_INTERACTIVE;
    return test_run->wants_evidence ? 1 + (test_run->wants_dialogue && has_dialogue) : 0;
}

static bool find(void *context, const struct test_run *test_run, const struct run_key *key,
                 struct arena *arena, struct test_result *result)
{
    SCOPED(drop_text) char *payload = store_recall(context, test_run->program, key->digest);
    if (!payload)
        return false;
    char *rest = payload;
    struct given_score given = {.kind = strtol(rest, &rest, 10)};
    given.value = strtod(rest, &rest);
    int64_t overtime_us = strtoll(rest, &rest, 10);
    long evidence = strtol(rest, &rest, 10);
    if (!json_to_test(rest, arena, result, IGNORE_ERROR))
        return false;
    result->given = given;
    result->reused = true;
    /* The stored run may have been asked to say less than this one is. */
    bool stopped_sooner = test_was_stopped(result) && overtime_us < test_run->overtime_us;
    bool lacks_evidence = result->verdict != VERDICT_AC && evidence < evidence_wanted(test_run);
    return !stopped_sooner && !lacks_evidence;
}

static void keep(void *context, const struct test_run *test_run, const struct run_key *key,
                 const struct test_result *result)
{
    struct test_result unnamed = *result;
    unnamed.name = "";
    SCOPED(drop_json) cJSON *object = json_from_test(unnamed);
    SCOPED(drop_text) char *json = json_to_text(object, false);
    SCOPED(drop_text)
    char *payload = xformat("%d %a %" PRId64 " %d %s", result->given.kind, result->given.value,
                            test_run->overtime_us, evidence_wanted(test_run), json);
    store_remember(context, test_run->program, key->digest, payload);
}

struct store *store_open(struct judge_options *options)
{
    struct store *store = xcalloc(1, sizeof *store);
    *store = (struct store){.hooks = {find, keep, store},
                            .write_only = options->no_cache,
                            .mutex = PTHREAD_MUTEX_INITIALIZER,
                            .log_count = 2 * (size_t)GREATER(options->jobs, 1)};
    store->logs = xcalloc(store->log_count, sizeof *store->logs);
    if (place_cache_lasts()) {
        store->folder = cache_make_section("results");
        options->store = &store->hooks;
    }
    return store;
}

void store_close(struct store **store)
{
    if (!*store)
        return;
    for (size_t i = 0; i < (*store)->log_count; i++)
        log_free(&(*store)->logs[i]);
    free((*store)->logs);
    free((*store)->folder);
    free(*store);
}
