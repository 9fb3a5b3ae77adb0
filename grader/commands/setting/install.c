/* Writing generated files into a package, and removing those whose lines are gone. */
#include "commands/setting/install.h"

#include "base/file.h"
#include "base/folder.h"
#include "base/path.h"
#include "base/text.h"
#include "package/package.h"

#include <stdio.h>

#define DRAFTS ".generating"

static bool is_another_problems(const struct problem *problem, const char *folder)
{
    if (path_within(folder, problem->folder) || path_within(problem->folder, folder))
        return false;
    SCOPED(drop_text) char *parent = path_parent(folder);
    return package_has_manifest(folder) || is_another_problems(problem, parent);
}

/* The package says where its files go, and a link in it must not lead the writing elsewhere. */
static bool check_way(const struct problem *problem, const char *place, struct error *err)
{
    SCOPED(drop_text) char *folder = path_parent(place);
    struct stat status;
    if (lstat(folder, &status) < 0 && errno == ENOENT && !path_is_junk(path_name(folder)))
        return check_way(problem, folder, err);
    SCOPED(drop_text) char *real = path_real(folder);
    SCOPED(drop_text) char *inside = path_join(folder, "x");
    if (real && text_is(real, folder) && path_is_folder(folder) &&
        !is_another_problems(problem, folder) &&
        (root_allows(problem->allowed_root, inside) || root_allows(problem->folder, inside)))
        return true;
    return fail(err, 0, "cannot write %s: %s is a link, or no folder of the problem; make it one",
                place, folder);
}

/* Someone may have saved a file there while the tests were being made. */
static bool check_place(const struct generated_list *list, const struct change *change,
                        struct error *err)
{
    struct holding holding;
    return generated_list_inspect(list, change->place, &holding, err) &&
           (holding.kind != HOLDS_THEIRS ||
            fail(err, 0, "%s changed meanwhile; run this again", change->place));
}

static bool remove_file(const char *place, const char *top, struct error *err)
{
    return folder_prune(place, top) || fail(err, errno, "cannot remove %s", place);
}

static bool move_in(const struct stale_check *check, const char *drafts, bool answers,
                    struct error *err)
{
    for (size_t i = 0; i < check->change_count; i++) {
        const struct change *change = &check->changes[i];
        SCOPED(drop_text) char *draft = xformat("%s/%zu", drafts, i);
        if (change->kind != CHANGE_REMOVE && change->is_answer == answers &&
            rename(draft, change->place) < 0)
            return fail(err, errno, "cannot write %s", change->place);
    }
    return true;
}

static bool prepare(const struct problem *problem, const struct stale_check *check,
                    const char *drafts, struct error *err)
{
    for (size_t i = 0; i < check->change_count; i++) {
        const struct change *change = &check->changes[i];
        SCOPED(drop_text) char *draft = xformat("%s/%zu", drafts, i);
        if (!path_within(change->place, problem->jury.tests_folder))
            return fail(err, 0, "cannot write %s: it lies outside %s", change->place,
                        problem->jury.tests_folder);
        if (!check_way(problem, change->place, err) ||
            !check_place(&check->generated_list, change, err) ||
            (change->kind != CHANGE_REMOVE && !file_copy(change->from, draft, 0666, err)))
            return false;
    }
    for (size_t i = 0; i < check->change_count; i++) {
        SCOPED(drop_text) char *folder = path_parent(check->changes[i].place);
        if (!folder_make(folder, err) || !folder_check_writable(folder, err))
            return false;
    }
    return true;
}

/* It leaves out the files that are gone, and the digests that were replaced. */
static bool write_final_list(const char *folder, const struct stale_check *check, struct error *err)
{
    SCOPED(generated_list_free) struct generated_list changed = {0};
    SCOPED(generated_list_free) struct generated_list final = {0};
    EACH_IN (change, check->changes, check->change_count) {
        generated_list_add(&changed, change->place, change->digest);
        if (change->kind != CHANGE_REMOVE)
            generated_list_add(&final, change->place, change->digest);
    }
    generated_list_sort(&changed);
    for (size_t i = 0; i < check->generated_list.count; i++) {
        const struct generated_file *entry = &check->generated_list.entries[i];
        if (!generated_list_find(&changed, entry->path) && path_is_file(entry->path))
            generated_list_add(&final, entry->path, entry->digest);
    }
    return generated_list_write(folder, &final, err);
}

bool install_changes(const struct problem *problem, struct stale_check *check, struct error *err)
{
    const char *folder = problem->jury.tests_folder;
    if (!check->change_count)
        return true;
    SCOPED(drop_text) char *inside = path_join(folder, "x");
    if (!check_way(problem, inside, err))
        return false;
    SCOPED(drop_folder) char *drafts = path_join(folder, DRAFTS);
    folder_remove(drafts);
    if (!folder_make(drafts, err) || !prepare(problem, check, drafts, err))
        return false;
    const struct change *end = check->changes + check->change_count;
    for (const struct change *change = check->changes; change < end; change++) {
        if (change->kind != CHANGE_REMOVE)
            generated_list_add(&check->generated_list, change->place, change->digest);
    }
    if (!generated_list_write(folder, &check->generated_list, err))
        return false;
    for (const struct change *change = check->changes; change < end; change++) {
        if (change->kind == CHANGE_REPLACE && change->is_answer &&
            !remove_file(change->place, NULL, err))
            return false;
    }
    if (!move_in(check, drafts, false, err) || !move_in(check, drafts, true, err))
        return false;
    for (const struct change *change = check->changes; change < end; change++) {
        if (change->kind == CHANGE_REMOVE && !remove_file(change->place, folder, err))
            return false;
    }
    return write_final_list(folder, check, err);
}
