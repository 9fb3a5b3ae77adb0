/* Writing generated files into a package, and removing those whose lines are gone. */
#include "commands/setting/install.h"

#include "base/file.h"
#include "base/folder.h"
#include "base/path.h"
#include "base/text.h"
#include "package/package.h"

#include <fcntl.h>
#include <stdio.h>

#define DRAFTS ".generating"

static void drop_drafts(char **folder)
{
    folder_remove(*folder);
    free(*folder);
}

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
    if (lstat(folder, &status) < 0 && errno == ENOENT && !path_is_litter(path_name(folder)))
        return check_way(problem, folder, err);
    SCOPED(drop_text) char *real = path_real(folder);
    SCOPED(drop_text) char *inside = path_join(folder, "x");
    if (real && text_is(real, folder) && path_is_folder(folder) &&
        !is_another_problems(problem, folder) &&
        (reach_allows(problem->reach, inside) || reach_allows(problem->folder, inside)))
        return true;
    return fail(err, 0, "cannot write %s: %s is a link, or no folder of the problem; make it one",
                place, folder);
}

static bool write_draft(const struct change *change, const char *draft, struct error *err)
{
    SCOPED(drop_fd) int from = -1;
    if (!file_open(change->from, &from, err))
        return false;
    SCOPED(drop_fd) int to = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    return (to >= 0 && fd_copy(from, to, fd_size(from)) && close(take_fd(&to)) == 0) ||
           fail(err, errno, "cannot write %s", change->place);
}

/* Someone may have saved a file there while the tests were being made. */
static bool check_place(const struct ledger *ledger, const struct change *change, struct error *err)
{
    struct holding holding;
    return ledger_inspect(ledger, change->place, &holding, err) &&
           (holding.kind != HOLDS_THEIRS ||
            fail(err, 0, "%s changed meanwhile; run this again", change->place));
}

static bool remove_file(const char *place, const char *top, struct error *err)
{
    if (unlink(place) < 0 && errno != ENOENT)
        return fail(err, errno, "cannot remove %s", place);
    SCOPED(drop_text) char *folder = path_parent(place);
    while (top && !text_is(folder, top) && rmdir(folder) == 0) {
        SCOPED(drop_text) char *inner = folder;
        folder = path_parent(inner);
    }
    return true;
}

static bool move_in(const struct survey *survey, const char *drafts, bool answers,
                    struct error *err)
{
    for (size_t i = 0; i < survey->change_count; i++) {
        const struct change *change = &survey->changes[i];
        SCOPED(drop_text) char *draft = xformat("%s/%zu", drafts, i);
        if (change->kind != CHANGE_REMOVE && change->is_answer == answers &&
            rename(draft, change->place) < 0)
            return fail(err, errno, "cannot write %s", change->place);
    }
    return true;
}

static bool prepare(const struct problem *problem, const struct survey *survey, const char *drafts,
                    struct error *err)
{
    for (size_t i = 0; i < survey->change_count; i++) {
        const struct change *change = &survey->changes[i];
        SCOPED(drop_text) char *draft = xformat("%s/%zu", drafts, i);
        if (!path_within(change->place, problem->jury.tests_folder))
            return fail(err, 0, "cannot write %s: it lies outside %s", change->place,
                        problem->jury.tests_folder);
        if (!check_way(problem, change->place, err) || !check_place(&survey->ledger, change, err) ||
            (change->kind != CHANGE_REMOVE && !write_draft(change, draft, err)))
            return false;
    }
    for (size_t i = 0; i < survey->change_count; i++) {
        SCOPED(drop_text) char *folder = path_parent(survey->changes[i].place);
        if (!folder_make(folder, err) ||
            (access(folder, W_OK) < 0 && !fail(err, errno, "cannot write in %s", folder)))
            return false;
    }
    return true;
}

/* The ledger without the files that are gone, and the digests that were replaced. */
static bool write_final_ledger(const char *folder, const struct survey *survey, struct error *err)
{
    SCOPED(ledger_free) struct ledger changed = {0};
    SCOPED(ledger_free) struct ledger final = {0};
    for (const struct change *change = survey->changes;
         change < survey->changes + survey->change_count; change++) {
        ledger_add(&changed, change->place, change->digest);
        if (change->kind != CHANGE_REMOVE)
            ledger_add(&final, change->place, change->digest);
    }
    ledger_sort(&changed);
    for (size_t i = 0; i < survey->ledger.count; i++) {
        const struct ledger_entry *entry = &survey->ledger.entries[i];
        if (!ledger_find(&changed, entry->path) && path_is_file(entry->path))
            ledger_add(&final, entry->path, entry->digest);
    }
    return ledger_write(folder, &final, err);
}

bool install_changes(const struct problem *problem, struct survey *survey, struct error *err)
{
    const char *folder = problem->jury.tests_folder;
    if (!survey->change_count)
        return true;
    SCOPED(drop_text) char *inside = path_join(folder, "x");
    if (!check_way(problem, inside, err))
        return false;
    SCOPED(drop_drafts) char *drafts = path_join(folder, DRAFTS);
    folder_remove(drafts);
    if (!folder_make(drafts, err) || !prepare(problem, survey, drafts, err))
        return false;
    const struct change *end = survey->changes + survey->change_count;
    for (const struct change *change = survey->changes; change < end; change++) {
        if (change->kind != CHANGE_REMOVE)
            ledger_add(&survey->ledger, change->place, change->digest);
    }
    if (!ledger_write(folder, &survey->ledger, err))
        return false;
    for (const struct change *change = survey->changes; change < end; change++) {
        if (change->kind == CHANGE_REPLACE && change->is_answer &&
            !remove_file(change->place, NULL, err))
            return false;
    }
    if (!move_in(survey, drafts, false, err) || !move_in(survey, drafts, true, err))
        return false;
    for (const struct change *change = survey->changes; change < end; change++) {
        if (change->kind == CHANGE_REMOVE && !remove_file(change->place, folder, err))
            return false;
    }
    return write_final_ledger(folder, survey, err);
}
