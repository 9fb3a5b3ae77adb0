/* Finding the jury's test files, and making tests of their functions. */
#include "package/unit_tests.h"

#include "base/path.h"
#include "base/text.h"
#include "package/pairs.h"
#include "package/solutions.h"
#include "source/unit/listing.h"

#include <strings.h>

enum { MOST_FILES = 1000 };

struct search {
    struct reader *reader;
    struct unit_tests found;
    struct list test_files;
};

static void drop_search(struct search *search)
{
    list_free(&search->test_files);
}

static bool is_named_like_test(const char *name)
{
    for (size_t i = 0; i < framework_count(); i++) {
        if (framework_names_test(framework_at(i), name))
            return true;
    }
    return false;
}

static bool is_setting(const char *name)
{
    for (size_t i = 0; i < framework_count(); i++) {
        if (list_has(framework_at(i)->settings, path_name(name)))
            return true;
    }
    return false;
}

static bool is_for_tests(const char *folder)
{
    return strcasecmp(path_name(folder), "test") == 0 ||
           strcasecmp(path_name(folder), "tests") == 0;
}

static bool add_file(struct search *search, const char *path, const char *name, bool has_tests)
{
    struct unit_tests *found = &search->found;
    if (has_tests && !list_has(search->test_files.items, name))
        list_add(&search->test_files, name);
    for (size_t i = 0; i < found->file_count; i++) {
        if (text_is(found->files[i].name, name))
            return true;
    }
    if (found->file_count == MOST_FILES)
        return fail(search->reader->err, 0, "the unit tests have more than %d files; name fewer",
                    MOST_FILES);
    *ARENA_PUSH(search->reader->arena, found->files, found->file_count) =
        (struct added_file){.path = path, .name = arena_text(search->reader->arena, name)};
    return true;
}

/* How much of a folder is taken. */
enum depth { TOP_FILES, ALL_BELOW, WHOLE };

/* Python's frameworks go by a file's name; the others run whatever is compiled. */
static bool has_tests(const char *path, const char *name, enum depth depth)
{
    bool may_have = is_named_like_test(name) || (depth == WHOLE && !text_ends(name, ".py"));
    return may_have && unit_file_framework(path, name);
}

static bool search_folder(struct search *search, const char *path, const char *name,
                          enum depth depth, int level)
{
    struct reader *reader = search->reader;
    struct listing listing;
    if (level > DEEPEST_FOLDER)
        return fail(reader->err, 0, "%s: folders are nested more than %d deep", path,
                    DEEPEST_FOLDER);
    if (!reader_list(reader, path, &listing))
        return false;
    listing_sort(&listing);
    size_t files_before = search->found.file_count, tests_before = search->test_files.count;
    EACH_IN (entry, listing.entries, listing.count) {
        SCOPED(drop_text) char *inner = path_join(name, entry->name);
        const char *inner_path = NULL;
        bool is_passed_over =
            entry->is_folder ? depth == TOP_FILES || text_is(entry->name, "__pycache__") ||
                                   (!level && text_starts(entry->name, "solution"))
                             : entry->is_special || (depth != WHOLE && !is_named_like_test(inner) &&
                                                     !is_setting(inner));
        if (is_passed_over)
            continue;
        if (!reader_entry_path(reader, &listing, entry, &inner_path))
            return false;
        bool tests = !entry->is_folder && has_tests(inner_path, inner, depth);
        if (entry->is_folder && !search_folder(search, inner_path, inner,
                                               is_for_tests(inner) ? WHOLE : depth, level + 1))
            return false;
        if (!entry->is_folder && (tests || depth == WHOLE || is_setting(inner)) &&
            !add_file(search, inner_path, inner, tests))
            return false;
    }
    if (is_for_tests(name) && search->test_files.count == tests_before && level)
        search->found.file_count = files_before; /* it has tests of another kind */
    return true;
}

static bool search_usual_places(struct search *search)
{
    struct reader *reader = search->reader;
    if (!search_folder(search, reader->top.path, "", TOP_FILES, 0))
        return false;
    EACH (name, LIST("test", "tests", "src/test")) {
        const char *path = NULL;
        if (!reader_find(reader, reader->top.path, *name, &path) ||
            (path && path_is_folder(path) && !search_folder(search, path, *name, WHOLE, 1)))
            return false;
    }
    return true;
}

static bool search_path(struct search *search, const char *given)
{
    struct reader *reader = search->reader;
    SCOPED(list_free) struct list kept = {0};
    SCOPED(list_free) struct list steps = list_of_pieces(given, "/\\");
    EACH (step, steps.items) {
        if (!text_is(*step, "."))
            list_add(&kept, *step);
    }
    SCOPED(drop_text) char *name = list_join(kept.items, "/");
    const char *path = reader->top.path;
    if (*given == '/' || list_has(kept.items, ".."))
        return fail(reader->err, 0, "%s must lie in the problem's folder; copy it there", given);
    if (*name && !reader_declared(reader, name, &path))
        return false;
    if (path_is_folder(path))
        return search_folder(search, path, name, is_for_tests(name) ? WHOLE : ALL_BELOW, 0);
    return add_file(search, path, name, !is_setting(name) && language_of_file(name));
}

/* pytest reads the conftest.py of every folder on the way to a test. */
static bool add_settings(struct search *search, const struct framework *framework)
{
    struct reader *reader = search->reader;
    EACH (file, search->test_files.items) {
        for (const char *end = *file; end; end = strchr(end, '/'), end += end != NULL) {
            EACH (setting, framework->settings) {
                SCOPED(drop_text)
                char *name = xformat("%.*s%s", (int)(end - *file), *file, *setting);
                const char *path = NULL;
                if (!reader_find(reader, reader->top.path, name, &path) ||
                    (path && !add_file(search, path, name, false)))
                    return false;
            }
        }
    }
    return true;
}

static void warn_of_disabled(struct reader *reader)
{
    const struct unit_tests *tests = &reader->problem->unit_tests;
    const struct unit_test *first = NULL;
    size_t count = 0;
    for (size_t i = 0; i < tests->function_count; i++) {
        if (tests->functions[i].disabled && !count++)
            first = &tests->functions[i];
    }
    if (first)
        reader_warn(reader, reader_join(reader, reader->top.path, first->file),
                    count == 1 ? "%s is marked to be skipped, and is left out"
                               : "%s and %zu more are marked to be skipped, and are left out",
                    first->name, count - 1);
}

bool unit_tests_read(struct reader *reader, const char *framework_id, const char *const *paths)
{
    SCOPED(drop_search)
    struct search search = {.reader = reader, .found = reader->problem->unit_tests};
    EACH (path, paths) {
        if (!search_path(&search, *path))
            return false;
    }
    if (!list_length(paths) && !search_usual_places(&search))
        return false;
    const struct framework *framework = NULL;
    search.found.framework = framework_id;
    if (!unit_tests_list(&search.found, search.test_files.items, reader->arena, reader->err) ||
        !framework_find(search.found.framework, &framework, reader->err) ||
        !add_settings(&search, framework))
        return false;
    reader->problem->unit_tests = search.found;
    for (size_t i = 0; i < search.found.file_count; i++) {
        SCOPED(drop_text) char *real = path_resolve(search.found.files[i].path);
        *ARENA_PUSH(&reader->temporary, reader->claimed, reader->claimed_count) =
            arena_text(&reader->temporary, real);
    }
    warn_of_disabled(reader);
    return true;
}

bool unit_tests_in_sight(struct reader *reader)
{
    SCOPED(drop_search) struct search search = {.reader = reader};
    return search_usual_places(&search) && search.test_files.count;
}

bool unit_tests_are_all(struct reader *reader)
{
    SCOPED(drop_search) struct search search = {.reader = reader};
    if (!search_usual_places(&search) || !search.test_files.count)
        return false;
    struct listing folder;
    struct pairs pairs = {0};
    size_t warning_count = reader->problem->warning_count;
    bool has_pairs = pairs_usual_folder(reader, &folder) && pairs_find(reader, &folder, &pairs);
    reader->problem->warning_count = warning_count;
    *reader->err->text = '\0';
    if (has_pairs)
        reader_warn(reader, reader_join(reader, reader->top.path, search.test_files.items[0]),
                    "its unit tests are not run, as there are inputs and answers; to run them, "
                    "write {\"unit_tests\": {}} in problem.json");
    return !has_pairs;
}

bool unit_tests_make(struct reader *reader, const struct unit_test *function, struct test *test)
{
    test->unit = function;
    test->name = test->name ? reader_join(reader, test->name, function->name) : function->name;
    test->points = function->points;
    test->sample |= function->is_public;
    return reader_empty_file(reader, &test->input) && reader_empty_file(reader, &test->answer);
}

bool unit_tests_add(struct reader *reader, const bool *chosen, struct test pattern)
{
    const struct unit_tests *tests = &reader->problem->unit_tests;
    for (size_t i = 0; i < tests->function_count; i++) {
        struct test test = pattern;
        if (!tests->functions[i].disabled && (!chosen || chosen[i]) &&
            !(unit_tests_make(reader, &tests->functions[i], &test) &&
              reader_add_test(reader, test)))
            return false;
    }
    return true;
}

bool unit_tests_read_folder(struct reader *reader)
{
    struct problem *problem = reader->problem;
    struct listing solutions;
    if (!unit_tests_read(reader, NULL, NULL))
        return fail_in(reader->err, "%s", problem->folder);
    problem->format = problem->unit_tests.framework;
    problem->scored = true;
    unit_tests_warn_of_neighbours(reader);
    reader_add_group(reader, 0, (struct group){.name = "", .score_rule = SCORE_SUM});
    if (!unit_tests_add(reader, NULL, (struct test){0}) ||
        !reader_list_inner(reader, reader->top.path, "solutions", &solutions) ||
        !solutions_read(reader, &solutions, FOLDERS_NATIVE))
        return false;
    for (size_t i = 0; i < problem->test_count; i++)
        problem->groups[0].max_score += problem->tests[i].points;
    solutions_choose_main(reader);
    return true;
}
