/*
 * Keeping the cache within its bound. Measuring it takes longer than grading a submission, so the
 * file `size` holds a running estimate, and the cache is measured only when that passes the bound.
 */
#include "base/cache.h"

#include "base/arena.h"
#include "base/clock.h"
#include "base/file.h"
#include "base/folder.h"
#include "base/path.h"
#include "base/places.h"
#include "base/text.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>

enum { DEFAULT_MIB = 1024, MOST_MIB = 1 << 30, BLOCK = 4096, DAY_SECONDS = 24 * 60 * 60 };

static const struct shelf {
    const char *name;
    bool used_in_place; /* so that removing an entry could break a running grader */
} shelves[] = {{"builds", true}, {"headers", true}, {"generated", true}, {"results", false}};

struct entry {
    const char *path;
    struct timespec used;
    int64_t bytes;
    bool used_in_place;
};

struct survey {
    struct arena arena;
    struct entry *entries;
    size_t count;
    int64_t bytes;
};

static _Atomic int64_t grown_bytes;

bool cache_bound(int64_t *bytes, struct error *err)
{
    const char *setting = getenv("GRADER_CACHE_MIB");
    int64_t mib = DEFAULT_MIB;
    if (setting && *setting && (!text_to_integer(setting, &mib) || mib < 0 || mib > MOST_MIB))
        return fail(err, 0, "GRADER_CACHE_MIB is \"%s\"; set it to a whole number of MiB", setting);
    *bytes = mib * MIB;
    return true;
}

void cache_grew(int64_t bytes)
{
    grown_bytes += bytes;
}

static int64_t entry_bytes(const char *path)
{
    SCOPED(drop_fd) int entry = open(path, O_RDONLY | O_NONBLOCK | O_NOFOLLOW | O_CLOEXEC);
    bool is_folder = entry >= 0 && path_is_folder(path);
    return GREATER(fd_size(entry), BLOCK) + (is_folder ? folder_bytes(entry) : 0);
}

void cache_added(const char *entry)
{
    cache_grew(entry_bytes(entry));
}

static void survey_shelf(struct survey *survey, const char *cache, const struct shelf *shelf)
{
    SCOPED(drop_text) char *folder = path_join(cache, shelf->name);
    SCOPED(drop_stream) DIR *stream = opendir(folder);
    for (const char *name; (name = folder_next(stream));) {
        const char *path = arena_format(&survey->arena, "%s/%s", folder, name);
        struct stat status;
        if (lstat(path, &status) < 0)
            continue;
        int64_t bytes = entry_bytes(path);
        *ARENA_PUSH(&survey->arena, survey->entries, survey->count) =
            (struct entry){path, status.st_mtim, bytes, shelf->used_in_place};
        survey->bytes += bytes;
    }
}

static int by_use(const void *a, const void *b)
{
    int64_t left = timespec_to_us(((const struct entry *)a)->used);
    int64_t right = timespec_to_us(((const struct entry *)b)->used);
    return (left > right) - (left < right);
}

/* Returns the bytes that are left. */
static int64_t shrink(const char *cache, int64_t bound)
{
    struct survey survey = {0};
    for (size_t i = 0; i < COUNT_OF(shelves); i++)
        survey_shelf(&survey, cache, &shelves[i]);
    if (survey.count)
        qsort(survey.entries, survey.count, sizeof *survey.entries, by_use);
    bool shared = place_cache_is_busy();
    int64_t goal = bound - bound / 8; /* so that the next run need not measure again */
    for (size_t i = 0; i < survey.count && survey.bytes > goal; i++) {
        const struct entry *entry = &survey.entries[i];
        struct stat now;
        bool renewed = lstat(entry->path, &now) == 0 &&
                       timespec_to_us(now.st_mtim) != timespec_to_us(entry->used);
        bool in_use =
            shared && entry->used_in_place && time(NULL) - entry->used.tv_sec < DAY_SECONDS;
        if (!renewed && !in_use && folder_remove(entry->path))
            survey.bytes -= entry->bytes;
    }
    arena_free(&survey.arena);
    return survey.bytes;
}

void cache_trim(void)
{
    const char *cache = NULL;
    int64_t bound = 0;
    struct error ignored; /* a cache that is too large is no reason to fail a run */
    int64_t grown = atomic_exchange(&grown_bytes, 0);
    if (!grown || !place_cache_lasts() || !place_cache(&cache, &ignored) ||
        !cache_bound(&bound, &ignored))
        return;
    SCOPED(drop_text) char *path = path_join(cache, "size");
    SCOPED(drop_fd) int fd = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (fd < 0)
        return;
    flock(fd, LOCK_EX);
    SCOPED(buffer_free) struct buffer text = {0};
    fd_read(fd, 0, 32, &text);

    /* A killed grader never adds its share, so the estimate errs upward by a little each run. */
    int64_t estimate = 0;
    bool known =
        text_to_integer(buffer_text(&text), &estimate) && estimate >= 0 && estimate <= bound;
    estimate = known ? estimate + grown + bound / 256 : INT64_MAX;
    if (estimate > bound)
        estimate = shrink(cache, bound);
    if (ftruncate(fd, 0) == 0)
        dprintf(fd, "%" PRId64, estimate);
}
