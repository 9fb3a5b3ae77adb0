/* A TPS task's tests: those in tests/, and those that gen/data describes in their absence. */
#include "package/tps/tps.h"

#include "base/text.h"

bool tps_list_stored(struct tps *tps)
{
    struct reader *reader = tps->reader;
    if (!reader_list_inner(reader, reader->top.path, "tests", &tps->stored.listing))
        return false;
    tps->stored.tests =
        arena_alloc(&reader->temporary, (tps->stored.listing.count + 1) * sizeof(size_t));
    return true;
}

static const struct entry *stored_file(const struct tps *tps, const char *test, const char *ending)
{
    SCOPED(drop_text) char *name = xformat("%s%s", test, ending);
    const struct entry *entry = listing_search(&tps->stored.listing, name);
    return entry && !entry->is_folder ? entry : NULL;
}

/* Sets the files of a test that tests/ has; it leaves the others NULL. */
static bool find_stored(struct tps *tps, struct test *test)
{
    struct reader *reader = tps->reader;
    const struct entry *input = stored_file(tps, test->name, ".in");
    const struct entry *answer = input ? stored_file(tps, test->name, ".out") : NULL;
    return (!input || reader_data_path(reader, &tps->stored.listing, input, &test->input)) &&
           (!answer || reader_data_path(reader, &tps->stored.listing, answer, &test->answer));
}

bool tps_put_stored(struct tps *tps, size_t subtask, const char *name)
{
    struct reader *reader = tps->reader;
    const struct entry *input = stored_file(tps, name, ".in");
    if (!input)
        return fail(reader->err, 0, "tests/%s.in does not exist; add it or correct the name", name);
    size_t *known = &tps->stored.tests[input - tps->stored.listing.entries];
    if (!*known) {
        struct test test = {.name = arena_text(reader->arena, name)};
        if (!find_stored(tps, &test) || !subtasks_add_test(reader, &tps->all, test))
            return false;
        *known = tps->all.test_count;
    }
    return subtasks_put(reader, &tps->all, subtask, *known - 1);
}

static bool read_mapping(struct tps *tps, const char *path)
{
    struct reader *reader = tps->reader;
    struct lines lines;
    if (!reader_lines(reader, path, &lines))
        return false;
    for (const char *line; (line = lines_next(&lines));) {
        SCOPED(list_free) struct list words = list_of_pieces(line, BLANKS);
        size_t subtask = subtasks_find(&tps->all, words.items[0]);
        if (words.count != 2 || subtask == tps->all.count)
            return fail(reader->err, 0,
                        "%s: a line must be a subtask of subtasks.json and a test's name",
                        lines_place(reader->arena, &lines));
        if (!tps_put_stored(tps, subtask, words.items[1]))
            return fail_in(reader->err, "%s", lines_place(reader->arena, &lines));
    }
    return true;
}

/* Stored tests need no recipes, but `stress` and `harden` make new inputs with them. */
static void attach_recipes(struct tps *tps)
{
    struct reader *reader = tps->reader;
    struct subtasks sets = {0};
    if (!tps_read_data(tps, &sets)) {
        reader->problem->jury.recipe_error = arena_text(reader->arena, reader->err->text);
        return;
    }
    for (size_t i = 0; i < sets.test_count; i++) {
        const struct entry *input = stored_file(tps, sets.tests[i].name, ".in");
        size_t known = input ? tps->stored.tests[input - tps->stored.listing.entries] : 0;
        if (known)
            tps->all.tests[known - 1].recipe = sets.tests[i].recipe;
    }
}

static bool take_sets(struct tps *tps, const struct subtasks *sets, bool use_stored)
{
    tps->all.tests = sets->tests;
    tps->all.test_count = sets->test_count;
    for (size_t i = 0; use_stored && i < sets->test_count; i++) {
        if (!find_stored(tps, &sets->tests[i]))
            return false;
    }
    for (size_t i = 0; i < tps->all.count; i++) {
        size_t set = subtasks_find(sets, tps->all.items[i].name);
        tps->all.items[i].tests = set < sets->count ? sets->items[set].tests : (struct indexes){0};
    }
    return true;
}

bool tps_read_tests(struct tps *tps)
{
    struct reader *reader = tps->reader;
    const char *mapping = NULL;
    if (!reader_find(reader, reader->top.path, "tests/mapping", &mapping))
        return false;
    struct error stored_fault = {"there are no tests; add gen/data, or tests/ with its mapping"};
    if (mapping && !read_mapping(tps, mapping)) {
        stored_fault = *reader->err;
    } else if (tps->all.test_count) {
        attach_recipes(tps);
        return true;
    }
    struct subtasks sets = {0};
    if (!tps_read_data(tps, &sets))
        return false;
    if (sets.count)
        return take_sets(tps, &sets, mapping != NULL);
    return fail(reader->err, 0, "%s", stored_fault.text);
}
