/* The keys of problem.json for a course's assignment: "cases", "setup" and "provides". */
#include "package/native/manifest.h"

#include "base/clean_text.h"
#include "base/file.h"
#include "base/folder.h"
#include "base/path.h"
#include "base/text.h"
#include "check/compare.h"

#include <math.h>

enum { MOST_CASES = 10000, MOST_STATUS = 255, LONGEST_COMMAND = 32 * 1024 };

bool native_read_match(struct reader *reader, const cJSON *json, struct comparison *comparison)
{
    const char *name = NULL;
    struct error why;
    return json_text(json, "match", &reader->temporary, &name, reader->err) &&
           (!name || comparison_find(name, &comparison->mode, &why) ||
            fail(reader->err, 0, "\"match\" %s", why.text));
}

static bool read_command(struct reader *reader, const cJSON *json, const char *key,
                         const char **command)
{
    if (!json_text(json, key, reader->arena, command, reader->err))
        return false;
    if (*command && !(*command)[strspn(*command, BLANKS)])
        return fail(reader->err, 0, "\"%s\" is empty; write a shell command, or remove it", key);
    return !*command || strlen(*command) <= LONGEST_COMMAND ||
           fail(reader->err, 0, "\"%s\" is longer than %d bytes; put it in a script", key,
                LONGEST_COMMAND);
}

static bool check_inner_name(struct reader *reader, const char *name)
{
    SCOPED(list_free) struct list parts = list_of_pieces(name, "/");
    return (parts.count && *name != '/' && !list_has(parts.items, "..")) ||
           fail(reader->err, 0, "\"%s\" must be a path within the working folder", name);
}

/* It is then no test of its own, even if it is named like one. */
static bool find_file(struct reader *reader, const char *relative, const char **path)
{
    if (!reader_declared(reader, relative, path))
        return false;
    SCOPED(drop_text) char *real = path_resolve(*path);
    if (path_within(reader->top.path, real))
        return fail(reader->err, 0, "%s holds the whole problem; name the files in it", relative);
    *ARENA_PUSH(&reader->temporary, reader->claimed, reader->claimed_count) =
        arena_text(&reader->temporary, real);
    return true;
}

/* One member of an object that gives each name in the working folder a path in the problem's. */
static bool read_placed(struct reader *reader, const cJSON *item, const char **path)
{
    if (!item->string || !cJSON_IsString(item))
        return fail(reader->err, 0,
                    "it must give each name a path, as in {\"in.txt\": \"data/1.txt\"}");
    return check_inner_name(reader, item->string) && find_file(reader, item->valuestring, path);
}

static bool read_provides(struct reader *reader, const cJSON *provides)
{
    const char *path = NULL;
    if (cJSON_IsString(provides))
        return find_file(reader, provides->valuestring, &path) &&
               reader_provide(reader, path, path_is_folder(path) ? "" : path_name(path));
    if (!cJSON_IsArray(provides) && !cJSON_IsObject(provides))
        return fail(reader->err, 0, "it must be a list of files, such as [\"Makefile\"]");
    EACH_ITEM (item, provides) {
        const char *name = item->string ? item->string : cJSON_GetStringValue(item);
        if (!name)
            return fail(reader->err, 0, "each file must be a path in \" \"");
        if (!(item->string ? read_placed(reader, item, &path) : find_file(reader, name, &path)))
            return false;
        /* What is kept above the problem's folder lands at the top. */
        if (!reader_provide(reader, path, strstr(name, "../") ? path_name(path) : name))
            return false;
    }
    return true;
}

bool native_read_setup(struct reader *reader, const cJSON *json)
{
    const cJSON *provides = json_member(json, "provides");
    return read_command(reader, json, "setup", &reader->problem->drivers.setup) &&
           (!provides || read_provides(reader, provides) || fail_in(reader->err, "\"provides\""));
}

static bool place_file(struct reader *reader, const char *path, const char *place)
{
    SCOPED(drop_fd) int from = -1;
    SCOPED(drop_fd) int to = -1;
    SCOPED(drop_text) char *parent = path_parent(place);
    if (path_is_folder(path))
        return folder_make(parent, reader->err) && reader_copy_folder(reader, path, place);
    return file_open(path, &from, reader->err) && file_create(place, 0644, &to, reader->err) &&
           (clean_text_copy(from, to) || fail(reader->err, errno, "cannot copy %s", path));
}

static bool read_files(struct reader *reader, const cJSON *files, struct test *test)
{
    if (files && !cJSON_IsObject(files))
        return read_placed(reader, &(cJSON){0}, NULL);
    EACH_ITEM (item, files) {
        const char *path = NULL;
        if (!read_placed(reader, item, &path) ||
            (!test->files && !reader_scratch_folder(reader, &test->files)) ||
            !place_file(reader, path, reader_join(reader, test->files, item->string)))
            return false;
    }
    return true;
}

static bool read_writes(struct reader *reader, const cJSON *writes, struct test *test)
{
    struct written_file *files = NULL;
    if (writes && !cJSON_IsObject(writes))
        return read_placed(reader, &(cJSON){0}, NULL);
    EACH_ITEM (item, writes) {
        struct written_file *file = ARENA_PUSH(reader->arena, files, test->write_count);
        file->name = arena_text(reader->arena, item->string);
        if (!read_placed(reader, item, &file->answer))
            return false;
        if (!path_is_file(file->answer))
            return fail(reader->err, 0, "%s is no file; name one", item->valuestring);
    }
    test->writes = files;
    return true;
}

static bool read_status(const cJSON *json, struct wanted_status *status, struct error *err)
{
    double value = 0;
    if (!json_number(json, "status", 0, MOST_STATUS, &value, err))
        return false;
    if (json_member(json, "status"))
        *status = (struct wanted_status){EXIT_STATED, (int)value};
    return value == floor(value) || fail(err, 0, "\"status\" must be a whole number");
}

static bool read_texts(struct reader *reader, const cJSON *json, struct test *test)
{
    const char *input = NULL, *output = NULL;
    if (!json_text(json, "input", &reader->temporary, &input, reader->err) ||
        !json_text(json, "output", &reader->temporary, &output, reader->err))
        return false;
    test->any_output = !output;
    return (input ? reader_scratch_file(reader, NULL, input, &test->input)
                  : reader_empty_file(reader, &test->input)) &&
           (output ? reader_scratch_file(reader, NULL, output, &test->answer)
                   : reader_empty_file(reader, &test->answer));
}

static bool check_case(struct reader *reader, const cJSON *json, const struct test *test)
{
    const struct problem *problem = reader->problem;
    if (test->command && json_member(json, "args"))
        return fail(reader->err, 0,
                    "it has both \"command\" and \"args\"; put the arguments in the command");
    if (json_member(json, "match") && test->any_output && !test->write_count)
        return fail(reader->err, 0, "it has a \"match\" but no \"output\" to match; add one");
    if (json_member(json, "match") && problem->checker.source.path)
        return fail(reader->err, 0,
                    "\"match\" does not apply beside a checker; remove one of them");
    return !test->name || *test->name || fail(reader->err, 0, "its \"name\" is empty; give it one");
}

static bool read_case(struct reader *reader, const cJSON *json, struct test *test)
{
    static const char *const keys[] = {"name",   "points", "public", "args",  "command", "input",
                                       "output", "match",  "status", "files", "writes",  NULL};
    struct error *err = reader->err;
    test->comparison.mode_is_own = json_member(json, "match");
    return json_only_keys(json, keys, err) &&
           json_text(json, "name", reader->arena, &test->name, err) &&
           json_number(json, "points", 0, MOST_POINTS, &test->points, err) &&
           json_bool(json, "public", &test->sample, err) &&
           json_list(json, "args", reader->arena, &test->args, err) &&
           read_command(reader, json, "command", &test->command) &&
           native_read_match(reader, json, &test->comparison) &&
           read_status(json, &test->status, err) && read_texts(reader, json, test) &&
           (read_files(reader, json_member(json, "files"), test) || fail_in(err, "\"files\"")) &&
           (read_writes(reader, json_member(json, "writes"), test) || fail_in(err, "\"writes\"")) &&
           check_case(reader, json, test);
}

static bool has_test_named(const struct subtasks *all, const char *name)
{
    for (size_t i = 0; i < all->test_count; i++) {
        if (text_is(all->tests[i].name, name))
            return true;
    }
    return false;
}

static bool suits_kind(const struct problem *problem, const struct test *test)
{
    return (problem->kind == KIND_BATCH && problem->most_passes <= 1) ||
           !(test->command || test->write_count || test->status.rule != EXIT_ZERO);
}

bool native_read_cases(struct reader *reader, const cJSON *json, struct test pattern,
                       struct subtasks *cases)
{
    const cJSON *list = json_member(json, "cases");
    if (list && (!cJSON_IsArray(list) || cJSON_GetArraySize(list) > MOST_CASES))
        return fail(reader->err, 0, "\"cases\" must be a list in [ ] of at most %d", MOST_CASES);
    pattern.points = 1;
    EACH_ITEM (item, list) {
        struct test test = pattern;
        if (!read_case(reader, item, &test) ||
            (!suits_kind(reader->problem, &test) &&
             !fail(reader->err, 0,
                   "\"command\", \"status\" and \"writes\" are for a batch problem of one pass; "
                   "remove them")))
            return fail_in(reader->err, "\"cases\": case %zu", cases->test_count + 1);
        if (!subtasks_add_test(reader, cases, test))
            return false;
    }
    return true;
}

bool native_place_cases(struct reader *reader, const struct subtasks *cases, struct subtasks *all)
{
    for (size_t i = 0; i < cases->test_count; i++) {
        struct test test = cases->tests[i];
        struct subtask *subtask = &all->items[all->count - 1];
        const char *number = arena_format(reader->arena, "%zu", i + 1);
        if (!test.name) /* a test in files may have that number too */
            test.name = has_test_named(all, number) ? arena_format(reader->arena, "case %s", number)
                                                    : number;
        if (has_test_named(all, test.name))
            return fail(reader->err, 0,
                        "\"cases\": case %s: another test is named \"%s\"; rename one", number,
                        test.name);
        subtask->points += subtask->tests_have_points ? test.points : 0;
        if (!subtasks_append(reader, all, test))
            return false;
    }
    return true;
}
