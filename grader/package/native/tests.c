/* The tests of a native problem: the files in its tests folder, joined with its recipe. */
#include "package/native/jury.h"

#include "base/path.h"
#include "base/text.h"
#include "package/test_names.h"

#define USUAL_RECIPE "tests.txt"
#define USUAL_FOLDER "tests"

struct search {
    struct reader *reader;
    const char *recipe; /* its path, or NULL */
    struct pairs planned;
    struct listing folder; /* its path need not exist yet */
};

static bool read_recipe(struct search *search, const cJSON *json)
{
    struct reader *reader = search->reader;
    const char *named = NULL;
    if (!json_text(json, "recipe", &reader->temporary, &named, reader->err) ||
        (named && !reader_declared(reader, named, &search->recipe)))
        return fail_in(reader->err, "%s/problem.json: \"recipe\"", reader->top.path);
    const struct entry *usual = named ? NULL : listing_find(&reader->top, USUAL_RECIPE);
    if (usual && !usual->is_folder &&
        !reader_entry_path(reader, &reader->top, usual, &search->recipe))
        return false;
    if (!search->recipe || native_read_recipe(reader, search->recipe, &search->planned))
        return true;
    struct error cause = *reader->err;
    return fail(
        reader->err, 0, "%s: %s%s", reader->problem->folder, cause.text,
        named || search->planned.count ? "" : " (if the file is no recipe for tests, rename it)");
}

static bool choose_folder(struct search *search, const cJSON *json)
{
    struct reader *reader = search->reader;
    const char *named = NULL, *path = NULL;
    if (!json_text(json, "tests", &reader->temporary, &named, reader->err))
        return fail_in(reader->err, "%s/problem.json", reader->top.path);
    search->folder = reader->top;
    if (!named) {
        if (!pairs_usual_folder(reader, &search->folder))
            return false;
        bool at_top = search->folder.entries == reader->top.entries;
        if (search->planned.count && at_top && !pairs_in_sight(reader, &reader->top))
            search->folder =
                (struct listing){.path = reader_join(reader, reader->top.path, USUAL_FOLDER)};
        return true;
    }
    if (reader_declared(reader, named, &path))
        return text_is(path, reader->top.path) || reader_list(reader, path, &search->folder);
    /* `generate` will make the folder, if the one above it is there. */
    SCOPED(drop_text) char *parent = path_parent(named);
    bool absent = !path && *named && *named != '/' && !path_is_junk(path_name(named));
    if (!search->planned.count || !absent || !reader_declared(reader, parent, &path))
        return fail_in(reader->err, "%s/problem.json: \"tests\"", reader->top.path);
    search->folder = (struct listing){.path = reader_join(reader, path, path_name(named))};
    return true;
}

/* 0 for a folder of samples, 1 for a test's own name, 2 for any other folder. */
static int rank_of(const char *part, const char *rest)
{
    return !rest ? 1 : test_name_is_sample(part) ? 0 : 2;
}

/* The order in which pairs_find() meets tests, so that writing one does not move it. */
static int compare_places(const void *left, const void *right)
{
    SCOPED(drop_text) char *one = xstrdup(((const struct pair *)left)->name);
    SCOPED(drop_text) char *other = xstrdup(((const struct pair *)right)->name);
    int order = 0;
    for (char *a = one, *b = other; !order && a && b;) {
        const char *part_a = strsep(&a, "/"), *part_b = strsep(&b, "/");
        order = rank_of(part_a, a) - rank_of(part_b, b);
        order = order ? order : text_natural_order(part_a, part_b);
    }
    return order;
}

static void join_planned(struct search *search, struct pairs *pairs)
{
    size_t found_count = pairs->count;
    SORT(pairs->items, found_count, compare_places);
    for (size_t i = 0; i < search->planned.count; i++) {
        const struct pair *planned = &search->planned.items[i];
        struct pair *found = found_count ? bsearch(planned, pairs->items, found_count,
                                                   sizeof *planned, compare_places)
                                         : NULL;
        if (found)
            found->recipe = planned->recipe;
        else
            *ARENA_PUSH(&search->reader->temporary, pairs->items, pairs->count) = *planned;
    }
    SORT(pairs->items, pairs->count, compare_places);
}

/* Without a checker, nothing reads the answer to a dialogue. */
static bool needs_answers(const struct search *search)
{
    const struct problem *problem = search->reader->problem;
    bool converses = problem->interactor.source.path || problem->manager.source.path;
    if (search->reader->options.has_objective)
        return false;
    return !converses || (search->planned.count && problem->checker.source.path);
}

/* The path that was found has its links resolved. */
static bool lies_at(const char *found, const char *place)
{
    return text_is(found, place) || path_is_file(place);
}

static bool give_places(const struct search *search, struct pair *pair)
{
    struct reader *reader = search->reader;
    const char *input = arena_format(reader->arena, "%s/%s.in", search->folder.path, pair->name);
    const char *answer = arena_format(reader->arena, "%s/%s.ans", search->folder.path, pair->name);
    if (!needs_answers(search))
        answer = NULL;
    bool elsewhere = pair->input && !lies_at(pair->input, input);
    if (pair->recipe && elsewhere)
        return fail(reader->err, 0, "%s: the test %s is there already, as %s; rename one of them",
                    pair->recipe->origin, pair->name, pair->input);
    if (!pair->recipe)
        pair->recipe = reader_recipe(reader, (struct recipe){0});
    pair->recipe->input_place = elsewhere ? NULL : input;
    /* An answer by another name, such as NAME.out, is the setter's own. */
    if (answer && !elsewhere && (!pair->answer || lies_at(pair->answer, answer)))
        pair->recipe->answer_place = answer;
    return answer || pair->answer || reader_empty_file(reader, &pair->answer);
}

/* The recipe is no stray test, and an answer whose input it makes is no orphan. */
static void forget_warnings(const struct search *search, size_t first)
{
    struct problem *problem = search->reader->problem;
    size_t kept = first;
    for (size_t i = first; i < problem->warning_count; i++) {
        const char *file = problem->warnings[i].file;
        bool explained = text_is(file, search->recipe);
        for (size_t at = 0; at < search->planned.count && !explained; at++) {
            const char *place = search->planned.items[at].recipe->answer_place;
            explained = place && text_is(place, file);
        }
        if (!explained)
            problem->warnings[kept++] = problem->warnings[i];
    }
    problem->warning_count = kept;
}

bool native_find_tests(struct reader *reader, const cJSON *json, struct pairs *pairs)
{
    struct jury *jury = &reader->problem->jury;
    struct search search = {.reader = reader};
    size_t first_warning = reader->problem->warning_count;
    if (!read_recipe(&search, json) || !choose_folder(&search, json))
        return false;
    reader_drop_claimed(reader, &search.folder);
    pairs->may_be_empty |= search.planned.count > 0;
    pairs->may_lack_answers = jury->main_solution || !needs_answers(&search);
    pairs->may_hold_cases = true;
    if (!pairs_find(reader, &search.folder, pairs))
        return false;
    if (search.planned.count)
        join_planned(&search, pairs);
    jury->tests_folder = arena_text(reader->arena, search.folder.path);
    for (size_t i = 0; i < pairs->count; i++) {
        if (!give_places(&search, &pairs->items[i]))
            return false;
    }
    if (search.recipe)
        forget_warnings(&search, first_warning);
    /* A generator.cpp that the recipe calls is not meant to be given SEED SIZE. */
    for (size_t i = 0; i < jury->generator_count && !json_member(json, "generator"); i++) {
        if (jury->generator.path && text_is(jury->generators[i].path, jury->generator.path))
            jury->generator = (struct source){0};
    }
    return true;
}
