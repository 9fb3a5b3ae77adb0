/* The walk through a Kattis package's data/ folder. */
#include "package/kattis/kattis.h"

#include "base/path.h"
#include "base/text.h"
#include "package/test_names.h"
#include "package/validation_cases.h"

/* A folder under data/. */
struct place {
    struct listing listing;
    const char *name; /* its path from data/ */
    struct kattis_settings settings;
    struct test pattern;       /* what its tests share */
    const enum case_kind *use; /* for cases that test the validators; else NULL */
    int depth;
    const struct plan *plan;
};

/* A test or a folder, by the name that orders it. */
struct item {
    const char *stem;
    const struct entry *entry;
};

static int compare_items(const void *left, const void *right)
{
    const struct item *a = left, *b = right;
    int order = strcmp(a->stem, b->stem);
    return order ? order : strcmp(a->entry->name, b->entry->name);
}

/* Sets *path to the file STEM + `ending` in the folder, or to NULL. */
static bool find_part(struct reader *reader, const struct place *place, const char *stem,
                      const char *ending, const char **path)
{
    SCOPED(drop_text) char *name = xformat("%s%s", stem, ending);
    const struct entry *entry = listing_search(&place->listing, name);
    const struct planned_file *planned = plan_find(place->plan, place->name, name);
    *path = planned && planned->absent ? planned->source : NULL;
    return !entry || (planned && planned->absent) ||
           reader_data_path(reader, &place->listing, entry, path);
}

static bool add_case(struct reader *reader, const struct place *place, const char *stem,
                     struct test test)
{
    struct problem *problem = reader->problem;
    struct validation_case added = {.kind = *place->use, .test = test};
    if (!find_part(reader, place, stem, ".out", &added.output))
        return false;
    if (added.kind != CASE_INVALID_INPUT && !(test.answer && added.output))
        reader_warn(reader, test.input, "this case is not used: it needs a .ans and a .out");
    else
        *ARENA_PUSH(reader->arena, problem->jury.validation_cases,
                    problem->jury.validation_case_count) = added;
    return true;
}

static bool read_test(struct kattis *kattis, const struct place *place, const struct item *item)
{
    struct reader *reader = kattis->reader;
    struct test test = place->pattern;
    const char *own_settings = NULL;
    test.name = reader_join(reader, place->name, item->stem);
    const struct planned_file *planned = plan_find(place->plan, place->name, item->entry->name);
    test.recipe = planned ? planned->recipe : NULL;
    if (!find_part(reader, place, item->stem, ".in", &test.input) ||
        !find_part(reader, place, item->stem, ".ans", &test.answer))
        return false;
    if (kattis->version != KATTIS_LEGACY &&
        (!find_part(reader, place, item->stem, ".files", &test.files) ||
         !reader_without_links(reader, &test.files) ||
         (!text_is(item->stem, "testdata") &&
          !find_part(reader, place, item->stem, ".yaml", &own_settings))))
        return false;
    if (own_settings) {
        struct kattis_settings settings = place->settings;
        if (!kattis_read_settings(kattis, own_settings, &settings))
            return false;
        if (!kattis_apply_settings(kattis, &settings, &test))
            return fail_in(reader->err, "%s", own_settings);
    }
    if (place->use)
        return add_case(reader, place, item->stem, test);
    if (test.recipe) {
        /* An answer without its input may belong to an earlier one. */
        test.answer = test.input && test.answer ? test.answer : test.recipe->given_answer;
        return reader_add_test(reader, test);
    }
    if (!test.answer && !kattis->interactive && reader->problem->most_passes == 1)
        return fail(reader->err, 0, "%s/%s has no answer file; add %s.ans", place->listing.path,
                    item->entry->name, item->stem);
    return (test.answer || reader_empty_file(reader, &test.answer)) &&
           reader_add_test(reader, test);
}

static bool read_folder(struct kattis *kattis, const struct place *outer, const char *name,
                        const enum case_kind *use);

/* A file that is no input is fine beside its test's input, or if it looks like no test. */
static void note_other_file(struct reader *reader, const struct listing *folder, const char *name,
                            struct list *unused)
{
    SCOPED(drop_text) char *stem = path_stem(name);
    SCOPED(drop_text) char *input = xformat("%s.in", stem);
    SCOPED(drop_text) char *path = path_join(folder->path, name);
    const char *ending = path_extension(name);
    if (listing_search(folder, input) ||
        list_has(LIST(".statement", ".download", ".interaction"), ending))
        return;
    if (text_is(ending, ".ans"))
        reader_lone_answer(reader, path);
    else if (test_name_looks_like_test(name))
        list_add(unused, path);
}

static bool read_members(struct kattis *kattis, const struct place *place)
{
    struct reader *reader = kattis->reader;
    SCOPED(drop_memory) struct item *items = NULL;
    SCOPED(list_free) struct list unused = {0};
    size_t count = 0;
    EACH_ENTRY (entry, &place->listing) {
        const char *ending = path_extension(entry->name);
        if (*entry->name == '-' || text_is(ending, ".files"))
            continue;
        SCOPED(drop_text) char *stem = path_stem(entry->name);
        if (entry->is_folder || text_is(ending, ".in")) {
            *PUSH(items, count) = (struct item){
                entry->is_folder ? entry->name : arena_text(&reader->temporary, stem), entry};
        } else if (!place->use) {
            note_other_file(reader, &place->listing, entry->name, &unused);
        }
    }
    reader_unused_tests(reader, &unused, "the format takes only NAME.in with NAME.ans");
    SORT(items, count, compare_items);
    for (size_t at = 0; at < count; at++) {
        const struct item *item = &items[at];
        if (!(item->entry->is_folder ? read_folder(kattis, place, item->stem, place->use)
                                     : read_test(kattis, place, item)))
            return false;
    }
    return true;
}

static bool read_settings(struct kattis *kattis, struct place *place)
{
    const char *path = NULL;
    if (!kattis_settings_path(kattis, place->listing.path, &path) ||
        !kattis_read_settings(kattis, path, &place->settings))
        return false;
    /* What is inherited has passed already, so a bad flag is this file's or the manifest's. */
    return kattis_apply_settings(kattis, &place->settings, &place->pattern) ||
           fail_in(kattis->reader->err, "%s",
                   path ? path
                        : reader_join(kattis->reader, kattis->reader->top.path, "problem.yaml"));
}

/* A group without tests would pass, and could so earn points or excuse a failure. */
static void forget_last_group(struct problem *problem)
{
    problem->groups[problem->groups[--problem->group_count].parent].member_count--;
}

static bool read_folder(struct kattis *kattis, const struct place *outer, const char *name,
                        const enum case_kind *use)
{
    struct reader *reader = kattis->reader;
    struct problem *problem = reader->problem;
    struct place place = *outer;
    place.name = reader_join(reader, outer->name, name);
    place.use = use;
    place.pattern.sample |= text_is(place.name, "sample");
    if (!reader_check_depth(reader, outer->listing.path, ++place.depth) ||
        !reader_list_inner(reader, outer->listing.path, name, &place.listing))
        return false;
    plan_complete(reader, place.plan, place.name, &place.listing);
    if (!place.listing.path)
        return true;
    if (!read_settings(kattis, &place))
        return false;
    const struct own_scoring *own = &place.settings.own;
    bool is_subtask = own->given && !place.pattern.sample &&
                      (place.depth == 2 || own->has_max_score || own->has_rule);
    bool is_group = !use && (kattis->legacy_grading || place.depth == 1 || is_subtask);
    if (!is_group)
        return read_members(kattis, &place);
    if (!kattis_add_group(kattis, &place.settings, outer->pattern.group, place.name,
                          &place.pattern.group) ||
        !read_members(kattis, &place))
        return false;
    if (problem->groups[place.pattern.group].member_count) {
        kattis_close_group(kattis, place.pattern.group);
        return true;
    }
    forget_last_group(problem);
    if (place.depth > 1)
        reader_lacks_test(reader, place.listing.path, problem->scored ? DOUBT_TESTS : DOUBT_NONE,
                          "this group has no tests, and is left out; add its tests, or remove it");
    return true;
}

/* Tools keep inputs that are no tests in folders of these names. */
static bool holds_tests(struct reader *reader, const struct listing *data,
                        const struct entry *entry)
{
    struct listing folder;
    if (!entry->is_folder)
        return true;
    if (list_has(LIST("bad", "fuzz", "testing_tool_test"), entry->name) ||
        text_starts(entry->name, "invalid") ||
        !reader_list_inner(reader, data->path, entry->name, &folder))
        return false;
    EACH_ENTRY (inner, &folder) {
        if (inner->is_folder || text_ends(inner->name, ".ans"))
            return true;
    }
    return false;
}

static bool read_other_folders(struct kattis *kattis, const struct place *data)
{
    EACH_ENTRY (entry, &data->listing) {
        enum case_kind kind;
        const enum case_kind *use = validation_case_folder(entry->name, &kind) ? &kind : NULL;
        if (use && !read_folder(kattis, data, entry->name, use))
            return false;
        if (!use && (entry->is_folder || text_ends(entry->name, ".in")) &&
            !list_has(LIST("sample", "secret"), entry->name))
            reader_doubt(kattis->reader,
                         holds_tests(kattis->reader, &data->listing, entry) ? DOUBT_TESTS
                                                                            : DOUBT_NONE,
                         reader_join(kattis->reader, data->listing.path, entry->name),
                         "it is not used: tests belong in data/sample and data/secret");
    }
    return true;
}

bool kattis_read_data(struct kattis *kattis)
{
    struct reader *reader = kattis->reader;
    struct problem *problem = reader->problem;
    struct place data = {.name = "", .settings = kattis_default_settings(), .plan = &kattis->plan};
    if (!reader_list_inner(reader, problem->folder, "data", &data.listing))
        return false;
    plan_complete(reader, data.plan, "", &data.listing);
    if (!data.listing.path)
        return fail(reader->err, 0, "%s has no data/ folder; put tests in data/secret",
                    problem->folder);
    if (!read_settings(kattis, &data) ||
        !kattis_add_group(kattis, &data.settings, 0, "", &data.pattern.group) ||
        !read_folder(kattis, &data, "sample", NULL))
        return false;
    size_t samples = problem->test_count;
    if (!read_folder(kattis, &data, "secret", NULL))
        return false;
    if (problem->test_count == samples) {
        /* On the samples alone, wrong programs would be accepted. */
        if (!samples || listing_search(&data.listing, "secret") ||
            (listing_find(&reader->top, "generators") && !kattis->plan.count))
            return fail(
                reader->err, 0,
                "%s/secret has no tests; add some, or run the package's generators%s",
                data.listing.path,
                problem->absent_test
                    ? "; a test is NAME.in with NAME.ans, and NAME has only letters, digits and _.-"
                    : "");
        reader_warn(reader, data.listing.path, "it has only samples, and no secret tests");
    }
    kattis_close_group(kattis, 0);
    return read_other_folders(kattis, &data);
}
