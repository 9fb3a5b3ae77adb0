/*
 * Output folders. The new content is first copied whole into a hidden draft, which then takes the
 * folder's place in one step. Only where the folder has to stay, as someone's working folder or for
 * the sake of other files in it, are the draft's entries moved in one by one.
 */
#include "base/output_folder.h"

#include "base/file.h"
#include "base/folder.h"
#include "base/hash.h"
#include "base/path.h"
#include "base/text.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>

/* For each file, its digest, its path in the folder and a NUL. */
#define LIST_NAME ".grader-files"

static struct digest digest_of(const char *path)
{
    struct digest digest = {""};
    hash_of_file(path, &digest, IGNORE_ERROR);
    return digest;
}

static bool is_plain_folder(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static bool add_listed(const char *folder, const struct buffer *list, struct list *ours,
                       struct error *err)
{
    for (const char *entry = buffer_text(list); entry < buffer_text(list) + list->length;
         entry += strlen(entry) + 1) {
        SCOPED(drop_text) char *path = path_join(folder, entry + strnlen(entry, DIGEST_LENGTH));
        SCOPED(drop_text) char *real = path_is_file(path) ? path_real(path) : NULL;
        if (!real || !text_is(real, path))
            continue;
        if (strncmp(entry, digest_of(path).hex, DIGEST_LENGTH) != 0)
            return fail(err, 0,
                        "%s has been changed since it was written; move it away, or choose another "
                        "folder",
                        path);
        list_add(ours, path);
    }
    return true;
}

/* The paths of what an earlier run left in the real path `folder`, sorted. */
static bool find_ours(const char *folder, output_sign *is_ours, struct list *ours,
                      struct error *err)
{
    SCOPED(drop_text) char *list_path = path_join(folder, LIST_NAME);
    SCOPED(buffer_free) struct buffer list = {0};
    if (path_is_file(list_path)) {
        if (!file_read(list_path, GIB, &list, err) || !add_listed(folder, &list, ours, err))
            return false;
        list_add(ours, list_path);
    } else if (is_ours) {
        SCOPED(drop_stream) DIR *stream = opendir(folder);
        for (const char *name; (name = folder_next(stream));) {
            SCOPED(drop_text) char *path = path_join(folder, name);
            if (is_ours(path))
                list_add(ours, path);
        }
    }
    list_sort(ours, strcmp);
    return true;
}

static int by_text(const void *text, const void *item)
{
    return strcmp(text, *(const char *const *)item);
}

static bool is_among(const struct list *ours, const char *path)
{
    return ours->count && bsearch(path, ours->items, ours->count, sizeof *ours->items, by_text);
}

static bool holds_only(const char *folder, const struct list *ours)
{
    SCOPED(drop_stream) DIR *stream = opendir(folder);
    for (const char *name; (name = folder_next(stream));) {
        SCOPED(drop_text) char *path = path_join(folder, name);
        if (is_plain_folder(path) ? !holds_only(path, ours) : !is_among(ours, path))
            return false;
    }
    return stream != NULL;
}

static void remove_ours(const char *folder, const struct list *ours)
{
    for (size_t i = ours->count; i-- > 0;) /* the list is among the first, and so goes late */
        folder_prune(ours->items[i], folder);
}

/* It keeps scripts executable and follows the user's umask. `list` may be NULL. */
static bool copy_tree(const char *made, const char *draft, const char *inner, struct buffer *list,
                      struct error *err)
{
    SCOPED(drop_text) char *from = path_join(made, inner);
    SCOPED(drop_text) char *to = path_join(draft, inner);
    SCOPED(list_free) struct list names = {0};
    if (!path_is_folder(from)) {
        if (list) {
            buffer_add_text(list, digest_of(from).hex);
            buffer_add(list, inner, strlen(inner) + 1);
        }
        return file_copy(from, to, access(from, X_OK) ? 0666 : 0777, err);
    }
    if (!folder_make(to, err) || !folder_list(from, &names, err))
        return false;
    EACH (name, names.items) {
        SCOPED(drop_text) char *path = path_join(inner, *name);
        if (!copy_tree(made, draft, path, list, err))
            return false;
    }
    return true;
}

static bool check_room(const char *from, const char *to, const struct list *ours, struct error *err)
{
    struct stat status;
    if (lstat(to, &status) < 0 || is_among(ours, to))
        return true;
    if (!S_ISDIR(status.st_mode) || !path_is_folder(from))
        return (S_ISREG(status.st_mode) && text_is(digest_of(from).hex, digest_of(to).hex)) ||
               fail(err, 0, "%s is in the way; move it, or choose another folder", to);
    SCOPED(drop_stream) DIR *stream = opendir(from);
    for (const char *name; (name = folder_next(stream));) {
        SCOPED(drop_text) char *source = path_join(from, name);
        SCOPED(drop_text) char *target = path_join(to, name);
        if (!check_room(source, target, ours, err))
            return false;
    }
    return true;
}

static bool move_in(const char *from, const char *to, struct error *err)
{
    SCOPED(list_free) struct list names = {0};
    if (!is_plain_folder(to))
        return rename(from, to) == 0 || fail(err, errno, "cannot write %s", to);
    if (!folder_list(from, &names, err))
        return false;
    EACH (name, names.items) {
        SCOPED(drop_text) char *source = path_join(from, *name);
        SCOPED(drop_text) char *target = path_join(to, *name);
        if (!move_in(source, target, err))
            return false;
    }
    return true;
}

static bool can_be_swapped(const char *folder, const struct stat *status, const struct list *ours)
{
    SCOPED(drop_text) char *parent = path_parent(folder);
    SCOPED(drop_text) char *current = path_real(".");
    struct stat above;
    return stat(parent, &above) == 0 && above.st_dev == status->st_dev &&
           access(parent, W_OK) == 0 && status->st_uid == geteuid() &&
           !(current && path_within(current, folder)) && holds_only(folder, ours);
}

static bool deliver(const char *made, const char *folder, const struct list *ours, bool with_list,
                    struct error *err)
{
    struct stat old;
    bool exists = stat(folder, &old) == 0;
    bool swaps = exists && can_be_swapped(folder, &old, ours);
    SCOPED(drop_text) char *parent = path_parent(folder);
    SCOPED(drop_folder) char *draft = path_draft(exists && !swaps ? folder : parent);
    SCOPED(drop_text) char *list_path = path_join(draft, LIST_NAME);
    SCOPED(buffer_free) struct buffer list = {0};
    if (!folder_make(draft, err))
        return false;
    swaps = swaps && chown(draft, -1, old.st_gid) == 0 && chmod(draft, old.st_mode & 07777) == 0;
    if (!copy_tree(made, draft, "", with_list ? &list : NULL, err) ||
        (with_list && !file_write(list_path, buffer_text(&list), list.length, err)))
        return false;
    if (swaps && holds_only(folder, ours) &&
        renameat2(AT_FDCWD, draft, AT_FDCWD, folder, RENAME_EXCHANGE) == 0)
        return true;
    if (!check_room(draft, folder, ours, err))
        return false;
    remove_ours(folder, ours);
    return move_in(draft, folder, err);
}

bool output_folder_check_new(const char *path, struct error *err)
{
    struct stat status;
    SCOPED(list_free) struct list names = {0};
    if (lstat(path, &status) < 0)
        return errno == ENOENT || fail(err, errno, "cannot write %s", path);
    if (!path_is_folder(path))
        return fail(err, 0, "%s exists already; remove it, or choose another name", path);
    return folder_list(path, &names, err) &&
           (!names.count || fail(err, 0, "%s is not empty; name a new or an empty folder", path));
}

bool output_folder_create(const char *made, const char *path, struct error *err)
{
    SCOPED(drop_text) char *folder = path_resolve(path);
    return output_folder_check_new(path, err) &&
           (deliver(made, folder, &(struct list){0}, false, err) || fail_in(err, "%s", path));
}

bool output_folder_check(const char *path, output_sign *is_ours, bool *only_ours, struct error *err)
{
    SCOPED(drop_text) char *folder = path_resolve(path);
    SCOPED(list_free) struct list ours = {0};
    if (!folder_check_writable(path, err) || !find_ours(folder, is_ours, &ours, err))
        return false;
    *only_ours = !path_is_folder(folder) || holds_only(folder, &ours);
    return true;
}

bool output_folder_replace(const char *made, const char *path, output_sign *is_ours,
                           struct error *err)
{
    SCOPED(drop_text) char *folder = path_resolve(path);
    SCOPED(drop_text) char *parent = path_parent(folder);
    SCOPED(list_free) struct list ours = {0};
    if (!folder_make(parent, err))
        return false;
    SCOPED(drop_fd) int lock = open(parent, O_RDONLY | O_CLOEXEC); /* shards share a folder */
    flock(lock, LOCK_EX);
    return find_ours(folder, is_ours, &ours, err) && deliver(made, folder, &ours, true, err);
}

bool output_folder_withdraw(const char *path, output_sign *is_ours)
{
    SCOPED(drop_text) char *folder = path_resolve(path);
    SCOPED(list_free) struct list ours = {0};
    if (!find_ours(folder, is_ours, &ours, IGNORE_ERROR))
        return false;
    remove_ours(folder, &ours);
    return ours.count > 0;
}
