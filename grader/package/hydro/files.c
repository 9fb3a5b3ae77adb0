/* The tests of a Hydro problem whose configuration lists none: by file names or config.ini. */
#include "package/hydro/hydro.h"

#include "base/path.h"
#include "base/text.h"

#include <strings.h>

static const struct listing *folder_with(const struct hydro *hydro, const char *name)
{
    if (listing_search(&hydro->data, name))
        return &hydro->data;
    if (listing_search(&hydro->inputs, name))
        return &hydro->inputs;
    return listing_search(&hydro->outputs, name) ? &hydro->outputs : NULL;
}

bool hydro_file(struct hydro *hydro, const char *name, const char **path)
{
    struct reader *reader = hydro->reader;
    const struct listing *folder = folder_with(hydro, name);
    if (text_is(name, "/dev/null"))
        return reader_empty_file(reader, path);
    if (!reader_find(reader, (folder ? folder : &hydro->data)->path, name, path))
        return false;
    return (*path && path_is_file(*path)) ||
           fail(reader->err, 0, "the file %s does not exist; add it or correct the name", name);
}

bool hydro_convert_ini(struct hydro *hydro, const char *path)
{
    struct reader *reader = hydro->reader;
    struct lines lines;
    int64_t count = 0;
    if (!reader_lines(reader, path, &lines))
        return false;
    const char *line = lines_next(&lines);
    if (!line || !text_to_integer(line, &count) || count > MOST_SUBTASKS)
        return fail(reader->err, 0, "the first line must be the number of tests, at most %d",
                    MOST_SUBTASKS);
    cJSON *subtasks = yaml_list_in(hydro->config, "subtasks");
    for (; count > 0; count--) {
        SCOPED(list_free) struct list fields = {0};
        list_split(&fields, (line = lines_next(&lines)) ? line : "", "|");
        if (fields.count < 4)
            return fail(reader->err, 0, "line %zu must be INPUT|ANSWER|SECONDS|POINTS|KIB",
                        lines.number);
        SCOPED(drop_text) char *time = xformat("%ss", fields.items[2]);
        SCOPED(drop_text)
        char *memory = fields.count > 4 ? xformat("%sk", fields.items[4]) : xstrdup("256m");
        cJSON *subtask =
            yaml_add_map(subtasks, LIST("score", fields.items[3], "time", time, "memory", memory));
        yaml_add_map(yaml_list_in(subtask, "cases"),
                     LIST("input", fields.items[0], "output", fields.items[1]));
    }
    return true;
}

struct found_case {
    const char *input, *answer;
    long number, subtask; /* the subtask is -1 if the name has none */
};

static size_t digits_before(const char *name, size_t end)
{
    while (end && is_digit(name[end - 1]))
        end--;
    return end;
}

/* Reads "a3", "a2-3", "a2_3" and "3-anything". False if the stem has no number in such a place. */
static bool read_numbers(const char *stem, struct found_case *found)
{
    size_t length = strlen(stem), start = digits_before(stem, length);
    size_t leading = strspn(stem, DIGITS);
    found->subtask = -1;
    if (start == length) {
        found->number = strtol(stem, NULL, 10);
        return leading && stem[leading] && strchr("-_", stem[leading]);
    }
    found->number = strtol(stem + start, NULL, 10);
    if (start > 1 && strchr("-_", stem[start - 1]) && is_digit(stem[start - 2]))
        found->subtask = strtol(stem + digits_before(stem, start - 1), NULL, 10);
    return true;
}

/* Adds the names that the answer to an input may have. None if the file is not named as one. */
static void guess_answers(const char *name, struct found_case *found, struct list *answers)
{
    const char *extension = path_extension(name);
    SCOPED(drop_text) char *stem = path_stem(name);
    if (strncasecmp(extension, ".in", 3) == 0 && is_digit(extension[3])) {
        *found = (struct found_case){.number = strtol(extension + 3, NULL, 10), .subtask = -1};
        EACH (ending, LIST("ou", "out", "OU", "OUT"))
            list_take(answers, xformat("%s.%s%s", stem, *ending, extension + 3));
        return;
    }
    bool is_text = strcasecmp(extension, ".txt") == 0;
    if (is_text && strcasecmp(path_extension(stem), ".in") == 0)
        stem[strlen(stem) - strlen(".in")] = '\0';
    if ((!is_text && strcasecmp(extension, ".in") != 0) || !read_numbers(stem, found))
        return;
    SCOPED(drop_text) char *lower = text_replace(stem, "input", "output");
    SCOPED(drop_text) char *renamed = text_replace(lower, "INPUT", "OUTPUT");
    EACH (ending, LIST("out", "OUT", "out.txt", "OUT.TXT", "ans", "ANS", "ans.txt", "ANS.TXT")) {
        list_take(answers, xformat("%s.%s", stem, *ending));
        list_take(answers, xformat("%s.%s", renamed, *ending));
    }
    if (!text_is(stem, renamed))
        list_take(answers, xformat("%s.txt", renamed));
}

struct found_cases {
    struct found_case *items;
    size_t count;
};

static void find_in(struct hydro *hydro, const struct listing *folder, struct found_cases *cases)
{
    struct reader *reader = hydro->reader;
    enum problem_kind kind = reader->problem->kind;
    for (size_t i = 0; i < folder->count; i++) {
        const char *name = folder->entries[i].name;
        SCOPED(list_free) struct list answers = {0};
        struct found_case found = {0};
        guess_answers(name, &found, &answers);
        found.input = name;
        EACH (answer, answers.items) {
            if (!found.answer && folder_with(hydro, *answer))
                found.answer = arena_text(&reader->temporary, *answer);
        }
        bool surely_input = strcasecmp(path_extension(name), ".in") == 0;
        if (!found.answer && answers.count && surely_input &&
            (kind == KIND_INTERACTIVE || kind == KIND_COMMUNICATION))
            found.answer = "/dev/null";
        if (found.answer)
            *ARENA_PUSH(&reader->temporary, cases->items, cases->count) = found;
        else if (surely_input)
            reader_lacks_test(
                reader, reader_join(reader, folder->path, name), DOUBT_TESTS,
                answers.count ? "it is no test, as it has no answer; add one, or remove it"
                              : "it is no test, as its name has no number; rename or remove it");
    }
}

static void warn_of_lone_answers(struct hydro *hydro, const struct found_cases *cases)
{
    SCOPED(list_free) struct list lone = {0};
    const struct listing *folders[] = {&hydro->data, &hydro->outputs};
    for (size_t at = 0; at < COUNT_OF(folders); at++) {
        const struct listing *folder = folders[at];
        bool *used = arena_alloc(&hydro->reader->temporary, folder->count + 1);
        for (size_t i = 0; i < cases->count; i++) {
            const struct entry *answer = listing_search(folder, cases->items[i].answer);
            if (answer)
                used[answer - folder->entries] = true;
        }
        for (size_t i = 0; i < folder->count; i++) {
            const char *name = folder->entries[i].name, *ending = path_extension(name);
            if (!used[i] && (strcasecmp(ending, ".out") == 0 || strcasecmp(ending, ".ans") == 0))
                list_take(&lone, path_join(folder->path, name));
        }
    }
    reader_unused_tests(hydro->reader, &lone, "add its input, or remove it");
}

static int compare_cases(const void *left, const void *right)
{
    const struct found_case *a = left, *b = right;
    if (labs(a->subtask) != labs(b->subtask))
        return labs(a->subtask) < labs(b->subtask) ? -1 : 1;
    if (a->number != b->number)
        return a->number < b->number ? -1 : 1;
    return text_natural_order(a->input, b->input);
}

/* The subtask that the configuration has with this id, or else a new one. */
static cJSON *subtask_for(cJSON *subtasks, const struct found_case *found)
{
    SCOPED(drop_text) char *id = xformat("%ld", labs(found->subtask));
    for (cJSON *subtask = subtasks->child; subtask; subtask = subtask->next) {
        const char *own = cJSON_GetStringValue(yaml_member(subtask, "id"));
        if (own && text_is(own, id))
            return subtask;
    }
    return yaml_add_map(subtasks, LIST("id", id, "type", found->subtask < 0 ? "sum" : "min"));
}

bool hydro_find_cases(struct hydro *hydro)
{
    struct found_cases cases = {0};
    find_in(hydro, &hydro->data, &cases);
    find_in(hydro, &hydro->inputs, &cases);
    if (!cases.count)
        return fail(hydro->reader->err, 0,
                    "there are no tests; name them as 1.in and 1.out, or list them as cases");
    warn_of_lone_answers(hydro, &cases);
    SORT(cases.items, cases.count, compare_cases);
    cJSON *subtasks = yaml_list_in(hydro->config, "subtasks"), *subtask = NULL;
    for (size_t i = 0, opened = 0; i < cases.count; i++) {
        const struct found_case *found = &cases.items[i];
        if (!i || labs(found->subtask) != labs(found[-1].subtask)) {
            if (++opened > MOST_SUBTASKS)
                return fail(hydro->reader->err, 0, "the files' names make more than %d subtasks",
                            MOST_SUBTASKS);
            subtask = subtask_for(subtasks, found);
        }
        yaml_add_map(yaml_list_in(subtask, "cases"),
                     LIST("input", found->input, "output", found->answer));
    }
    return true;
}
