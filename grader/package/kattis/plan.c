/* Laying the files that generators.yaml names over those that data/ holds. */
#include "package/kattis/plan.h"

#include "base/path.h"
#include "base/text.h"

#include <sys/stat.h>

static int compare_names(const void *left, const void *right)
{
    return strcmp(((const struct planned_file *)left)->name,
                  ((const struct planned_file *)right)->name);
}

const struct planned_file *plan_find(const struct plan *plan, const char *folder, const char *name)
{
    if (!plan->count)
        return NULL;
    SCOPED(drop_text) char *path = path_join(folder, name);
    return bsearch(&(struct planned_file){.name = path}, plan->files, plan->count,
                   sizeof *plan->files, compare_names);
}

void plan_complete(struct reader *reader, const struct plan *plan, const char *folder,
                   struct listing *listing)
{
    struct listing whole = {.path = arena_format(reader->arena, "%s/data%s%s", reader->top.path,
                                                 *folder ? "/" : "", folder)};
    EACH_IN (file, plan->files, plan->count) {
        if (!file->absent || (*folder && !path_within(file->name, folder)))
            continue;
        const char *rest = file->name + strlen(folder) + (*folder != '\0');
        int length = (int)strcspn(rest, "/");
        struct entry entry = {.name = arena_format(&reader->temporary, "%.*s", length, rest),
                              .is_folder = rest[length]};
        if (length && !listing_search(listing, entry.name) &&
            !(whole.count && text_is(whole.entries[whole.count - 1].name, entry.name)))
            *ARENA_PUSH(&reader->temporary, whole.entries, whole.count) = entry;
    }
    if (!whole.count)
        return;
    for (size_t i = 0; i < listing->count; i++)
        *ARENA_PUSH(&reader->temporary, whole.entries, whole.count) = listing->entries[i];
    listing_sort(&whole);
    *listing = whole;
}

struct census {
    size_t tests, unplanned;
};

static bool count_tests(struct reader *reader, const struct plan *plan, const char *folder,
                        int depth, struct census *census)
{
    struct listing listing;
    SCOPED(drop_text) char *data = path_join(reader->top.path, "data");
    size_t warnings = reader->problem->warning_count;
    if (depth > DEEPEST_FOLDER || !reader_list_inner(reader, data, folder, &listing))
        return depth > DEEPEST_FOLDER;         /* reading the tests says so */
    reader->problem->warning_count = warnings; /* they are made again then */
    EACH_ENTRY (entry, &listing) {
        SCOPED(drop_text) char *inner = path_join(folder, entry->name);
        bool is_test = !entry->is_folder && text_ends(entry->name, ".in");
        census->tests += is_test;
        /* `--save` puts its tests among the planned ones. */
        census->unplanned += is_test && !plan_find(plan, folder, entry->name) &&
                             !text_starts(entry->name, "stress-") &&
                             !text_starts(entry->name, "harden-");
        if (entry->is_folder && !count_tests(reader, plan, inner, depth + 1, census))
            return false;
    }
    return true;
}

static bool put_in_force(struct reader *reader, struct plan *plan)
{
    struct jury *jury = &reader->problem->jury;
    jury->tests_folder = reader_join(reader, reader->top.path, "data");
    EACH_IN (file, plan->files, plan->count) {
        const char *place = reader_join(reader, jury->tests_folder, file->name);
        struct stat status;
        if (file != plan->files && text_is(file[-1].name, file->name))
            return fail(reader->err, 0, "generators/generators.yaml names %s twice; rename one",
                        file->name);
        file->absent = lstat(place, &status) < 0;
        if (!file->recipe)
            *ARENA_PUSH(reader->arena, jury->copies, jury->copy_count) =
                (struct copied_file){file->source, place};
    }
    return true;
}

bool plan_read(struct reader *reader, bool without_answers, struct plan *plan)
{
    struct jury *jury = &reader->problem->jury;
    SCOPED(drop_text) char *path = path_join(reader->top.path, "generators/generators.yaml");
    SCOPED(drop_text)
    char *generated_list = path_join(reader->top.path, "data/" GENERATED_LIST_NAME);
    if (!path_is_file(path))
        return true;
    size_t warnings = reader->problem->warning_count;
    bool read =
        reader_admit(reader, path) && plan_read_generators(reader, path, without_answers, plan);
    const char *error = read ? NULL : arena_text(reader->arena, reader->err->text);
    plan->count = read ? plan->count : 0;
    SORT(plan->files, plan->count, compare_names);
    struct census census = {0};
    if (!count_tests(reader, plan, "secret", 0, &census))
        return false;
    if (path_is_file(generated_list) || !census.tests || (read && !census.unplanned))
        return read ? put_in_force(reader, plan) : fail(reader->err, 0, "%s", error);
    reader->problem->warning_count = warnings;
    plan->count = 0;
    jury->recipe_error = error ? error
                               : "data/secret holds tests that generators/generators.yaml does not "
                                 "name; remove them, or name them there";
    return true;
}
