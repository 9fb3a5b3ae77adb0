/*
 * The cache's entries and its bound. Whoever uses an entry renews its modification time.
 *
 * Measuring the cache takes longer than grading a submission, so the file `size` holds a running
 * estimate, and the cache is measured only when that passes the bound.
 */
#include "base/cache.h"

#include "base/arena.h"
#include "base/clock.h"
#include "base/file.h"
#include "base/folder.h"
#include "base/hash.h"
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

enum { DEFAULT_MIB = 1024, MOST_MIB = 1 << 30, BLOCK = 4096 };

static const char *const sections[] = {"builds",    "hardening", "headers",
                                       "generated", "results",   NULL};

struct entry {
    const char *path;
    struct timespec used;
    int64_t bytes;
};

struct usage {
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

char *cache_make_section(const char *section)
{
    SCOPED(drop_text) char *folder = place_cache() ? path_join(place_cache(), section) : NULL;
    return folder && folder_make(folder, IGNORE_ERROR) ? take_text(&folder) : NULL;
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

static char *entry_path(const char *section, const char *key)
{
    const char *cache = place_cache();
    return cache ? xformat("%s/%s/%s", cache, section, key) : NULL;
}

/* Copies where the file system has no hard links. */
static bool link_tree(const char *from, const char *to)
{
    struct stat status;
    if (lstat(from, &status) < 0)
        return false;
    if (S_ISREG(status.st_mode))
        return link(from, to) == 0 ||
               (file_copy(from, to, 0600, IGNORE_ERROR) && chmod(to, status.st_mode & 0777) == 0);
    SCOPED(drop_stream) DIR *stream = S_ISDIR(status.st_mode) ? opendir(from) : NULL;
    bool linked = stream && mkdir(to, 0755) == 0 && chmod(to, 0755) == 0;
    for (const char *name; linked && (name = folder_next(stream));) {
        SCOPED(drop_text) char *source = path_join(from, name);
        SCOPED(drop_text) char *target = path_join(to, name);
        linked = link_tree(source, target);
    }
    return linked;
}

bool cache_copy(const char *from, char **copy)
{
    SCOPED(drop_text) char *path = NULL;
    if (!place_scratch_name(&path, IGNORE_ERROR) || !link_tree(from, path))
        return false;
    *copy = take_text(&path);
    return true;
}

char *cache_find(const char *section, const char *key)
{
    SCOPED(drop_text) char *entry = entry_path(section, key);
    return entry && utimensat(AT_FDCWD, entry, NULL, 0) == 0 ? take_text(&entry) : NULL;
}

bool cache_borrow(const char *section, const char *key, char **copy)
{
    SCOPED(drop_text) char *entry = cache_find(section, key);
    return entry && cache_copy(entry, copy);
}

void cache_keep(const char *section, const char *key, const char *made)
{
    SCOPED(drop_text) char *entry = entry_path(section, key);
    SCOPED(drop_text) char *folder = cache_make_section(section);
    SCOPED(drop_text) char *draft = NULL;
    if (!entry || !folder || !cache_copy(made, &draft))
        return;
    cache_grew(entry_bytes(draft));
    if (rename(draft, entry) < 0 && folder_remove(entry))
        rename(draft, entry);
}

void cache_forget(const char *section, const char *key)
{
    SCOPED(drop_text) char *entry = entry_path(section, key);
    if (entry)
        folder_remove(entry);
}

/* The digest is the name of a second, empty entry, which exists only for the right content. */
static char *seal_of(const char *key, const char *path)
{
    struct digest digest;
    return hash_of_file(path, &digest, IGNORE_ERROR) ? xformat("%s.%s", key, digest.hex) : NULL;
}

bool cache_find_file(const char *section, const char *key, char **copy)
{
    SCOPED(drop_text) char *path = NULL;
    SCOPED(drop_text) char *seal = cache_borrow(section, key, &path) ? seal_of(key, path) : NULL;
    SCOPED(drop_text) char *entry = seal ? entry_path(section, seal) : NULL;
    if (!entry || utimensat(AT_FDCWD, entry, NULL, 0) < 0)
        return false;
    *copy = take_text(&path);
    return true;
}

void cache_keep_file(const char *section, const char *key, const char *made)
{
    cache_keep(section, key, made);
    SCOPED(drop_text) char *seal = seal_of(key, made);
    SCOPED(drop_text) char *entry = seal ? entry_path(section, seal) : NULL;
    if (entry && file_write(entry, "", 0, IGNORE_ERROR))
        cache_grew(BLOCK);
}

static void measure_section(struct usage *usage, const char *cache, const char *section)
{
    SCOPED(drop_text) char *folder = path_join(cache, section);
    SCOPED(drop_stream) DIR *stream = opendir(folder);
    for (const char *name; (name = folder_next(stream));) {
        const char *path = arena_format(&usage->arena, "%s/%s", folder, name);
        struct stat status;
        if (lstat(path, &status) < 0)
            continue;
        int64_t bytes = entry_bytes(path);
        *ARENA_PUSH(&usage->arena, usage->entries, usage->count) =
            (struct entry){path, status.st_mtim, bytes};
        usage->bytes += bytes;
    }
}

static int by_use(const void *a, const void *b)
{
    int64_t left = timespec_to_us(((const struct entry *)a)->used);
    int64_t right = timespec_to_us(((const struct entry *)b)->used);
    return ORDER(left, right);
}

/* Returns the bytes that are left. */
static int64_t shrink(const char *cache, int64_t bound)
{
    struct usage usage = {0};
    EACH (section, sections)
        measure_section(&usage, cache, *section);
    SORT(usage.entries, usage.count, by_use);
    int64_t goal = bound - bound / 8; /* so that the next run need not measure again */
    for (size_t i = 0; i < usage.count && usage.bytes > goal; i++) {
        const struct entry *entry = &usage.entries[i];
        if (folder_remove(entry->path))
            usage.bytes -= entry->bytes;
    }
    arena_free(&usage.arena);
    return usage.bytes;
}

void cache_trim(void)
{
    int64_t bound = 0;
    struct error ignored; /* a cache that is too large is no reason to fail a run */
    int64_t grown = atomic_exchange(&grown_bytes, 0);
    if (!grown || !place_cache_lasts() || !cache_bound(&bound, &ignored))
        return;
    SCOPED(drop_text) char *path = path_join(place_cache(), "size");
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
        estimate = shrink(place_cache(), bound);
    if (ftruncate(fd, 0) == 0)
        dprintf(fd, "%" PRId64, estimate);
}
