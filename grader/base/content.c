/* Hashing files once for as long as they stay the same. */
#include "base/content.h"

#include "base/clock.h"
#include "base/folder.h"
#include "base/path.h"

#include <pthread.h>
#include <search.h>
#include <string.h>

enum { DEEPEST = 40, COARSEST_STAMP_US = 2000000 };

struct known_file {
    struct stamp {
        int64_t device, inode, size, changed_s, changed_ns, modified_s, modified_ns;
    } stamp;
    struct digest digest;
};

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static void *known_files; /* a tree, which lasts as long as the process */

static int by_stamp(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(struct stamp));
}

int64_t content_now_us(void)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME_COARSE, &now);
    return timespec_to_us(now);
}

/* A file that is written again within the same tick of the clock keeps its stamp. */
static bool has_settled(const struct stat *status)
{
    int64_t tick_us = status->st_ctim.tv_nsec ? 0 : COARSEST_STAMP_US;
    return timespec_to_us(status->st_ctim) + tick_us < content_now_us();
}

static bool recall(struct known_file *file)
{
    pthread_mutex_lock(&mutex);
    struct known_file **found = tfind(file, &known_files, by_stamp);
    if (found)
        file->digest = (*found)->digest;
    pthread_mutex_unlock(&mutex);
    return found != NULL;
}

static void remember(const struct known_file *file)
{
    struct known_file *copy = xcalloc(1, sizeof *copy);
    *copy = *file;
    pthread_mutex_lock(&mutex);
    struct known_file **place = tsearch(copy, &known_files, by_stamp);
    if (!place || *place != copy)
        free(copy);
    pthread_mutex_unlock(&mutex);
}

static bool add_file(struct hash *content, const char *path, const struct stat *status,
                     struct error *err)
{
    struct known_file file = {.stamp = {(int64_t)status->st_dev, (int64_t)status->st_ino,
                                        status->st_size, status->st_ctim.tv_sec,
                                        status->st_ctim.tv_nsec, status->st_mtim.tv_sec,
                                        status->st_mtim.tv_nsec}};
    if (!recall(&file)) {
        bool settled = has_settled(status);
        if (!hash_of_file(path, &file.digest, err))
            return false;
        if (settled)
            remember(&file);
    }
    hash_text(content, file.digest.hex);
    return true;
}

static bool add_tree(struct hash *content, struct hash *stamps, const char *path, int depth,
                     struct error *err)
{
    struct stat status;
    if (stat(path, &status) < 0)
        return fail(err, errno, "cannot open %s", path);
    if (stamps)
        hash_stamp(stamps, &status, true);
    if (!S_ISDIR(status.st_mode))
        return add_file(content, path, &status, err);
    if (depth > DEEPEST)
        return fail(err, 0, "%s: folders are nested more than %d deep", path, DEEPEST);
    SCOPED(list_free) struct list names = {0};
    if (!folder_list(path, &names, err))
        return false;
    hash_list(content, names.items);
    EACH (name, names.items) {
        SCOPED(drop_text) char *inner = path_join(path, *name);
        hash_number(content, access(inner, X_OK));
        if (!add_tree(content, stamps, inner, depth + 1, err))
            return false;
    }
    return true;
}

bool content_add(struct hash *content, struct hash *stamps, const char *path, struct error *err)
{
    hash_number(content, path != NULL);
    return !path || add_tree(content, stamps, path, 0, err);
}
