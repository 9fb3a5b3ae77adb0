/* Finding tests as pairs of files in a tree of folders. */
#include "package/pairs.h"

#include "base/path.h"
#include "base/text.h"
#include "package/test_names.h"
#include "package/validation_cases.h"

#include <ctype.h>
#include <strings.h>

struct data_file {
    struct test_name test_name;
    const char *folded_key; /* in lower case */
    const struct listing *folder;
    const struct entry *entry;
};

struct data_files {
    struct data_file *items;
    size_t count;
    struct list unused; /* the paths of files that look like tests, and are none */
};

/* A folder being searched. */
struct place {
    const struct listing *listing;
    const char *prefix; /* of its tests' names */
    bool sample;
    int depth;
};

/* Beside the tests in a problem's own folder, these hold other things. */
static bool holds_no_tests(const char *name)
{
    enum folder_use use = test_name_folder_use(name);
    return use == FOLDER_OF_PROGRAMS || use == FOLDER_OF_HAND_OUTS;
}

/* The name that a file has once it is decompressed. */
static const char *plain_name(struct reader *reader, const char *name)
{
    const char *ending = path_extension(name);
    if (strcasecmp(ending, ".gz") != 0)
        return name;
    return arena_format(&reader->temporary, "%.*s", (int)(ending - name), name);
}

/* A compiled program such as sol2 has a digit in its name too. */
static bool is_executable(const struct listing *folder, const struct entry *entry)
{
    SCOPED(drop_text) char *path = path_join(folder->path, entry->name);
    return !*path_extension(entry->name) && access(path, X_OK) == 0;
}

static void note_unused(const struct listing *folder, const struct entry *entry,
                        struct list *unused)
{
    if (test_name_looks_like_test(entry->name) && !is_executable(folder, entry))
        list_take(unused, path_join(folder->path, entry->name));
}

static void add_files(struct reader *reader, const struct listing *folder, enum test_role role,
                      struct data_files *files)
{
    EACH_ENTRY (entry, folder) {
        if (entry->is_folder)
            continue;
        const char *name = plain_name(reader, entry->name);
        SCOPED(drop_text) char *twin = name != entry->name ? path_join(folder->path, name) : NULL;
        struct test_name test_name = test_name_of_file(&reader->temporary, name, role);
        if (twin && path_is_file(twin)) {
            reader_warn(reader, reader_join(reader, folder->path, entry->name),
                        "it is not used, as %s lies beside it", name);
            continue;
        }
        if (!test_name.role) {
            note_unused(folder, entry, &files->unused);
            continue;
        }
        char *folded = arena_text(&reader->temporary, test_name.key);
        for (char *at = folded; *at; at++)
            *at = (char)tolower((unsigned char)*at);
        *PUSH(files->items, files->count) = (struct data_file){test_name, folded, folder, entry};
    }
}

static int compare_files(const void *left, const void *right)
{
    const struct data_file *a = left, *b = right;
    int order = text_natural_order(a->folded_key, b->folded_key);
    if (!order)
        order = a->test_name.rank - b->test_name.rank;
    return order ? order : strcmp(a->entry->name, b->entry->name);
}

/* Among files whose keys differ in letter case at most, the best partner for `file`. */
static const struct data_file *find_partner(const struct data_file *file,
                                            const struct data_file *alike, size_t count)
{
    const struct data_file *similar = NULL;
    bool rival = false;
    EACH_IN (other, alike, count) {
        bool exact = text_is(other->test_name.key, file->test_name.key);
        if (other->test_name.role == file->test_name.role)
            rival |= !exact && other->test_name.role == ROLE_INPUT;
        else if (exact)
            return other;
        else if (!similar)
            similar = other;
    }
    return rival ? NULL : similar;
}

static bool data_path(struct reader *reader, const struct data_file *file, const char **path)
{
    return reader_data_path(reader, file->folder, file->entry, path) &&
           (plain_name(reader, file->entry->name) == file->entry->name ||
            reader_decompress(reader, path));
}

static bool add_pair(struct reader *reader, const struct place *place,
                     const struct data_file *input, const struct data_file *answer,
                     struct pairs *pairs)
{
    struct pair pair = {.name = reader_join(reader, place->prefix, input->test_name.name),
                        .sample = place->sample};
    if (!data_path(reader, input, &pair.input))
        return false;
    struct problem *problem = reader->problem;
    bool lacks_answer = !answer && !pairs->may_lack_answers && !problem->interactor.source.path &&
                        !problem->manager.source.path && !reader->options.interactive &&
                        !reader->options.has_objective;
    if (lacks_answer && reader->options.sets_aside) {
        *ARENA_PUSH(reader->arena, problem->unanswered, problem->unanswered_count) =
            (struct test){.name = pair.name, .input = pair.input};
        return true;
    }
    if (lacks_answer)
        return fail(reader->err, 0,
                    "%s/%s has no answer file; add one, such as %s.ans, or move it away",
                    input->folder->path, input->entry->name, input->test_name.name);
    if (answer ? !data_path(reader, answer, &pair.answer)
               : !pairs->may_lack_answers && !reader_empty_file(reader, &pair.answer))
        return false;
    if (pairs->count == MOST_TESTS)
        return fail(reader->err, 0, "%s: more than %d tests", place->listing->path, MOST_TESTS);
    *ARENA_PUSH(&reader->temporary, pairs->items, pairs->count) = pair;
    return true;
}

static bool pair_alike(struct reader *reader, const struct place *place,
                       const struct data_file *alike, size_t count, struct list *unused,
                       struct pairs *pairs)
{
    bool has_sure_input = false;
    for (size_t i = 0; i < count; i++)
        has_sure_input |= alike[i].test_name.role == ROLE_INPUT && !alike[i].test_name.doubtful;
    EACH_IN (file, alike, count) {
        const struct data_file *partner = find_partner(file, alike, count);
        if (file->test_name.doubtful && (!partner || has_sure_input)) {
            /* A second answer to a test that is used is no loss. */
            if (!has_sure_input || file->test_name.role == ROLE_INPUT)
                note_unused(file->folder, file->entry, unused);
            continue;
        }
        if (file->test_name.role == ROLE_INPUT) {
            /* A program `a` beside `a.out` is no test. */
            if (file->test_name.doubtful && text_is(partner->entry->name, "a.out"))
                continue;
            if (!add_pair(reader, place, file, partner, pairs))
                return false;
        } else if (!partner) {
            reader_lone_answer(reader, reader_join(reader, file->folder->path, file->entry->name));
        }
    }
    return true;
}

static bool pair_files(struct reader *reader, const struct place *place, struct data_files *files,
                       struct pairs *pairs)
{
    SORT(files->items, files->count, compare_files);
    for (size_t start = 0, end = 0; start < files->count; start = end) {
        while (end < files->count &&
               text_is(files->items[end].folded_key, files->items[start].folded_key))
            end++;
        if (!pair_alike(reader, place, files->items + start, end - start, &files->unused, pairs))
            return false;
    }
    reader_unused_tests(reader, &files->unused,
                        "name each pair like 1.in and 1.ans, and move other files away");
    return true;
}

static void drop_files(struct data_files *files)
{
    free(files->items);
    list_free(&files->unused);
}

static bool list_entry(struct reader *reader, const struct listing *folder,
                       const struct entry *entry, struct listing **inner)
{
    const char *path = NULL;
    *inner = arena_alloc(&reader->temporary, sizeof **inner);
    if (!reader_data_path(reader, folder, entry, &path) || !reader_list(reader, path, *inner))
        return false;
    reader_drop_claimed(reader, *inner);
    return true;
}

/* Such files say how a test is run, or what else it must do, in a way that is each author's own. */
static void doubt_commands(struct reader *reader, const struct place *place,
                           const struct pair *pairs, size_t count)
{
    static const char *const words[] = {"args",    "arg", "argv",   "arguments", "cmd",  "cmdline",
                                        "command", "run", "params", "flags",     "opts", "options",
                                        "rc",      "ret", "status", "exit",      NULL};
    EACH_ENTRY (entry, place->listing) {
        SCOPED(drop_text) char *stem = path_stem(entry->name);
        const char *ending = path_extension(entry->name);
        bool is_script = text_is(ending, ".sh"), is_plain = !*ending || text_is(ending, ".txt");
        /* FOLDER/run.sh beside its only test, or NAME.args and argsNAME.txt beside NAME. */
        bool found = count == 1 && place->depth && (is_script || is_plain) &&
                     list_has_in_any_case(words, stem);
        SCOPED(drop_text) char *word = xstrndup(stem, strcspn(stem, DIGITS "_-."));
        found |=
            (is_script || is_plain) && strpbrk(stem, DIGITS) && list_has_in_any_case(words, word);
        bool by_ending = is_script || (*ending && list_has_in_any_case(words, ending + 1));
        for (size_t i = 0; by_ending && !found && i < count; i++)
            found =
                text_is(path_name(pairs[i].name), stem) && (!is_script || strpbrk(stem, DIGITS));
        if (found && !entry->is_folder) {
            reader_doubt(reader, DOUBT_SETTINGS,
                         reader_join(reader, place->listing->path, entry->name),
                         "it seems to say how a test is run, and is not used; describe such tests "
                         "in a problem.json, or remove it");
            return;
        }
    }
}

/* The tests of one folder, taken together with its input/ and output/. */
static bool find_own(struct reader *reader, const struct place *place, struct pairs *pairs)
{
    SCOPED(drop_files) struct data_files files = {0};
    const struct listing *folder = place->listing;
    add_files(reader, folder, ROLE_NONE, &files);
    EACH_ENTRY (entry, folder) {
        enum test_role role = entry->is_folder ? test_name_of_folder(entry->name) : ROLE_NONE;
        struct listing *inner = NULL;
        if (!role)
            continue;
        if (!list_entry(reader, folder, entry, &inner))
            return false;
        for (size_t j = 0; j < inner->count; j++) {
            if (inner->entries[j].is_folder)
                return fail(reader->err, 0,
                            "%s/%s: folders inside %s/ are not read; put an input/ and an "
                            "output/ into each folder of tests",
                            inner->path, inner->entries[j].name, entry->name);
        }
        add_files(reader, inner, role, &files);
    }
    size_t before = pairs->count;
    if (!pair_files(reader, place, &files, pairs))
        return false;
    if (pairs->count > before)
        doubt_commands(reader, place, pairs->items + before, pairs->count - before);
    if (folder->entries != reader->top.entries)
        reader_unused_tools(reader, folder);
    return true;
}

static int compare_folders(const void *left, const void *right)
{
    const struct entry *a = left, *b = right;
    return text_natural_order(a->name, b->name);
}

static bool find_under(struct reader *reader, const struct place *place, struct pairs *pairs);

static bool find_in_subfolders(struct reader *reader, const struct place *place, bool samples,
                               struct pairs *pairs)
{
    const struct listing *folder = place->listing;
    bool at_top = folder->entries == reader->top.entries;
    SCOPED(drop_memory) struct entry *chosen = NULL;
    size_t count = 0;
    EACH_ENTRY (entry, folder) {
        bool holds_cases = pairs->may_hold_cases && !place->depth &&
                           validation_cases_lie_in(reader->problem, entry->name);
        if (entry->is_folder && !holds_cases && test_name_is_sample(entry->name) == samples &&
            !test_name_of_folder(entry->name) && !(at_top && holds_no_tests(entry->name)))
            *PUSH(chosen, count) = *entry;
    }
    SORT(chosen, count, compare_folders);
    for (size_t i = 0; i < count; i++) {
        struct listing *inner = NULL;
        if (!list_entry(reader, folder, &chosen[i], &inner))
            return false;
        struct place next = {inner, reader_join(reader, place->prefix, chosen[i].name),
                             place->sample || samples, place->depth + 1};
        if (!find_under(reader, &next, pairs))
            return false;
    }
    return true;
}

static bool find_under(struct reader *reader, const struct place *place, struct pairs *pairs)
{
    if (!reader_check_depth(reader, place->listing->path, place->depth))
        return false;
    const struct listing *folder = place->listing;
    SCOPED(drop_text) char *secret = path_join(folder->path, "data/secret");
    if (folder->entries != reader->top.entries &&
        (listing_find(folder, "problem.json") || listing_find(folder, "problem.yaml") ||
         listing_find(folder, "problem.xml") ||
         (place->depth && path_is_folder(secret) && listing_find(folder, "submissions"))))
        return fail(reader->err, 0, "%s holds whole problems; name one of them, such as %s",
                    reader->top.path, folder->path);
    return find_in_subfolders(reader, place, true, pairs) && find_own(reader, place, pairs) &&
           find_in_subfolders(reader, place, false, pairs);
}

bool pairs_find(struct reader *reader, const struct listing *folder, struct pairs *pairs)
{
    size_t warnings = reader->problem->warning_count;
    if (!find_under(reader, &(struct place){.listing = folder, .prefix = ""}, pairs))
        return false;
    if (pairs->count || pairs->may_be_empty)
        return true;
    const struct problem *problem = reader->problem;
    if (problem->unanswered_count && pairs->may_be_unanswered)
        return true;
    if (problem->unanswered_count)
        return fail(reader->err, 0,
                    "no input in %s has an answer file; `grader run SOURCE --input FILE` runs a "
                    "program on one",
                    folder->path);
    const char *stray = problem->warning_count > warnings ? problem->warnings[warnings].file : NULL;
    return fail(reader->err, 0, "%s has no tests; add pairs of files such as 1.in and 1.ans%s%s%s",
                folder->path, stray ? " (" : "", stray ? problem_short_path(problem, stray) : "",
                stray ? " is not part of such a pair)" : "");
}

/* Whether an entry is a test's input, or a folder of inputs, samples or a subtask's tests. */
static bool shows_tests(struct reader *reader, const struct entry *entry)
{
    const char *name = entry->name;
    if (entry->is_folder)
        return test_name_folder_use(name) == FOLDER_OF_SOME_TESTS;
    struct test_name test_name =
        test_name_of_file(&reader->temporary, plain_name(reader, name), ROLE_NONE);
    return test_name.role && (!test_name.doubtful || strcasecmp(name, "output.txt") == 0);
}

static bool holds_all_tests(const struct entry *entry)
{
    return entry->is_folder && test_name_folder_use(entry->name) == FOLDER_OF_ALL_TESTS;
}

static void warn_of_tests_beside(struct reader *reader, const struct entry *chosen)
{
    const struct listing *top = &reader->top;
    SCOPED(list_free) struct list unused = {0};
    EACH_ENTRY (entry, top) {
        struct listing *inner = NULL;
        if (!entry->is_folder)
            note_unused(top, entry, &unused);
        else if (entry != chosen && !holds_no_tests(entry->name) &&
                 list_entry(reader, top, entry, &inner) && pairs_in_sight(reader, inner))
            list_take(&unused, path_join(top->path, entry->name));
    }
    SCOPED(drop_text)
    char *advice = xformat("tests are read from %s/ alone, so move it there or away", chosen->name);
    reader_unused_tests(reader, &unused, advice);
}

bool pairs_usual_folder(struct reader *reader, struct listing *folder)
{
    const struct entry *only = NULL;
    *folder = reader->top;
    EACH_ENTRY (entry, folder) {
        bool usual = holds_all_tests(entry);
        if ((usual && only) || shows_tests(reader, entry))
            return true;
        if (usual)
            only = entry;
    }
    if (only)
        warn_of_tests_beside(reader, only);
    const char *path = NULL;
    if (only &&
        !(reader_data_path(reader, &reader->top, only, &path) && reader_list(reader, path, folder)))
        return false;
    reader_drop_claimed(reader, folder);
    return true;
}

bool pairs_in_sight(struct reader *reader, const struct listing *folder)
{
    EACH_ENTRY (entry, folder) {
        if (shows_tests(reader, entry) || holds_all_tests(entry))
            return true;
    }
    return false;
}
