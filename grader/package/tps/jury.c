/* A TPS task's validators and solutions, and what the verdicts in solutions.json promise. */
#include "package/tps/tps.h"

#include "base/path.h"
#include "base/shell_words.h"
#include "base/text.h"
#include "package/programs.h"
#include "package/solutions.h"

enum { MOST_VALIDATORS = 100, MOST_SOLUTIONS = 1000 };

/* The runs of validators that the tests of one subtask get. */
struct calls {
    struct validator_args *items;
    size_t count;
};

static bool find_validator(struct reader *reader, const char *file, struct tool **validator)
{
    SCOPED(drop_text) char *name = path_join("validator", file);
    struct tool tool = {.on_call = true};
    const char *path = NULL;
    if (!reader_declared(reader, name, &path))
        return false;
    *validator = reader_validator_at(reader, path);
    if (*validator)
        return true;
    if (!programs_tool(reader, path, &tool.source))
        return false;
    tool.source.name = arena_text(reader->arena, name);
    *validator = reader_add_validator(reader, tool);
    return true;
}

/* `subtask` is NULL for the validators of every test, which also check inputs of no subtask. */
static bool add_calls(struct reader *reader, const cJSON *object, const char *key,
                      const char *subtask, struct calls *calls)
{
    const char *const *commands = NULL;
    if (!json_list(object, key, &reader->temporary, &commands, reader->err))
        return false;
    if (list_length(commands) > MOST_VALIDATORS)
        return fail(reader->err, 0, "\"%s\" may have %d entries", key, MOST_VALIDATORS);
    EACH (command, commands) {
        SCOPED(drop_text) char *line = text_replace(*command, "{subtask}", subtask ? subtask : "");
        SCOPED(list_free) struct list words = {0};
        struct tool *validator = NULL;
        if (!shell_words(line, &words, reader->err))
            return false;
        if (words.count && !strchr(words.items[0], '.'))
            reader_warn(reader, "subtasks.json",
                        "the validator \"%s\" is a shell command, and is not run", line);
        if (!words.count || !strchr(words.items[0], '.'))
            continue;
        if (!find_validator(reader, words.items[0], &validator))
            return false;
        const char *const *args = arena_list(reader->arena, words.items) + 1;
        if (!subtask)
            validator->args = args;
        *ARENA_PUSH(reader->arena, calls->items, calls->count) =
            (struct validator_args){.validator = validator->source.name, .args = args};
    }
    return true;
}

bool tps_read_validators(struct tps *tps, const cJSON *manifest)
{
    struct reader *reader = tps->reader;
    struct problem *problem = reader->problem;
    struct calls global = {0};
    if (!add_calls(reader, manifest, "global_validators", NULL, &global))
        return false;
    for (size_t index = 1; index < problem->group_count; index++) {
        const struct group *group = &problem->groups[index];
        const cJSON *own = json_member(json_member(manifest, "subtasks"), group->name);
        struct calls calls = {0};
        for (size_t i = 0; i < global.count; i++)
            *ARENA_PUSH(reader->arena, calls.items, calls.count) = global.items[i];
        if (!add_calls(reader, manifest, "subtask_sensitive_validators", group->name, &calls) ||
            !add_calls(reader, own, "validators", group->name, &calls))
            return false;
        reader_validate_group(reader, index, calls.items, calls.count);
    }
    return true;
}

static const struct promise {
    const char *verdict;
    struct expectation expectation;
    enum timing_role timing_role;
} promises[] = {
    {"model_solution", {.permitted = SET_AC}, TIMING_FAST_ENOUGH},
    {"correct", {.permitted = SET_AC}, TIMING_FAST_ENOUGH},
    {"incorrect", {.required = SET_WA}, TIMING_NONE},
    {"time_limit", {.required = SET_TLE}, TIMING_TOO_SLOW},
    {"memory_limit", {.required = SET_CRASH}, TIMING_NONE},
    {"runtime_error", {.required = SET_CRASH}, TIMING_NONE},
    {"time_limit_and_runtime_error", {.required = SET_TLE | SET_CRASH}, TIMING_NONE},
    {"protocol_violation", {.required = SET_FAILURE}, TIMING_NONE},
    {"partially_correct", {.partial = true}, TIMING_NONE},
    {"failed", {.partial = true}, TIMING_NONE},
};

static const struct promise *find_promise(struct reader *reader, const char *file,
                                          const char *verdict)
{
    const struct promise *promise = ROW_NAMED(promises, verdict);
    if (!promise)
        reader_warn(reader, file, "the verdict %s is not one of TPS's, and promises nothing",
                    verdict);
    return promise;
}

static void expect_of_subtask(struct reader *reader, struct solution *solution,
                              const struct group *group, const struct promise *promise)
{
    struct expectation expectation = promise->expectation;
    expectation.origin = "solutions.json";
    expectation.scope = subtasks_scope(reader, group->name);
    if (text_is(promise->verdict, "partially_correct"))
        expectation.overall = SET_AC;
    if (expectation.permitted) {
        expectation.has_score = true;
        expectation.least_score = expectation.most_score = group->max_score;
    }
    /* A share of no points cannot be seen. */
    expectation.partial &= group->max_score > 0;
    if (expectation.partial || expectation.permitted || expectation.required || expectation.overall)
        solution_expect(reader, solution, expectation);
}

/*
 * TPS holds a verdict against each subtask, but only prints a mismatch, so juries leave "except"
 * out where they mean the solution as a whole, and rarely list the samples in it.
 */
static bool expect(struct reader *reader, struct solution *solution, const char *verdict,
                   const cJSON *exceptions, const char *origin)
{
    const struct problem *problem = reader->problem;
    const struct promise *usual = find_promise(reader, solution->source.path, verdict);
    bool by_subtask = exceptions && exceptions->child;
    if (usual && !by_subtask) {
        struct expectation expectation = usual->expectation;
        expectation.origin = origin;
        solution_expect(reader, solution, expectation);
    }
    if (usual && (!by_subtask || usual->timing_role == TIMING_TOO_SLOW))
        solution->timing_role = usual->timing_role;
    for (const cJSON *item = by_subtask ? exceptions->child : NULL; item; item = item->next) {
        if (!cJSON_IsString(item))
            return fail(reader->err, 0, "\"except\" must map subtasks to verdicts");
        if (reader_group_named(reader, item->string) == problem->group_count)
            reader_warn(reader, solution->source.path,
                        "solutions.json names the subtask %s, which has no tests", item->string);
    }
    for (size_t i = 1; by_subtask && i < problem->group_count; i++) {
        const struct group *group = &problem->groups[i];
        const cJSON *own = json_member(exceptions, group->name);
        const struct promise *promise =
            own ? find_promise(reader, solution->source.path, own->valuestring) : usual;
        if (promise && (own || group->max_score > 0 || promise->expectation.permitted))
            expect_of_subtask(reader, solution, group, promise);
    }
    return true;
}

static bool read_listed(struct reader *reader, const cJSON *item, const char **model)
{
    SCOPED(drop_text) char *relative = path_join("solution", item->string);
    const cJSON *exceptions = json_member(item, "except");
    const char *verdict = NULL, *path = NULL;
    if (!json_text(item, "verdict", &reader->temporary, &verdict, reader->err) ||
        !reader_find(reader, reader->top.path, relative, &path))
        return false;
    if (!verdict || (exceptions && !cJSON_IsObject(exceptions)))
        return fail(reader->err, 0, "it needs a \"verdict\", and may have an object \"except\"");
    if (!path) {
        reader_warn(reader, "solutions.json", "%s does not exist", relative);
        return true;
    }
    if (text_is(verdict, "model_solution") && !*model)
        *model = path;
    return expect(reader, programs_add_solution(reader, path, item->string), verdict, exceptions,
                  "solutions.json");
}

static bool read_source_solutions(struct reader *reader, const char **model)
{
    SCOPED(drop_json) cJSON *root = NULL;
    const char *path = NULL;
    if (!reader_json(reader, "solutions.json", &path, &root))
        return false;
    if (root && (!cJSON_IsObject(root) || cJSON_GetArraySize(root) > MOST_SOLUTIONS))
        return fail(reader->err, 0, "solutions.json must be an object with at most %d solutions",
                    MOST_SOLUTIONS);
    EACH_ITEM (item, root) {
        if (!read_listed(reader, item, model))
            return fail_in(reader->err, "solutions.json: %s", item->string);
    }
    return true;
}

/* An export drops "except", so a solution in correct/ may be meant for only some subtasks. */
static void allow_exceptions(struct solution *solution)
{
    solution->timing_role = TIMING_NONE;
    solution->expectations[0].required = SET_AC;
    solution->expectations[0].permitted_is_advice = true;
}

static bool read_exported_solutions(struct reader *reader, const char **model)
{
    struct listing verdicts, files;
    if (!reader_list_inner(reader, reader->top.path, "solutions", &verdicts))
        return false;
    for (size_t i = 0; i < verdicts.count; i++) {
        const char *verdict = verdicts.entries[i].name;
        if (!reader_list_inner(reader, verdicts.path, verdict, &files))
            return false;
        bool promises_something = files.count && find_promise(reader, files.path, verdict);
        for (size_t at = 0; at < files.count; at++) {
            const char *path = NULL;
            if (!programs_is_source(files.entries[at].name))
                continue;
            if (!reader_entry_path(reader, &files, &files.entries[at], &path))
                return false;
            if (text_is(verdict, "model_solution") && !*model)
                *model = path;
            struct solution *solution =
                programs_add_solution(reader, path, reader_join(reader, verdict, path_name(path)));
            if (promises_something)
                expect(reader, solution, verdict, NULL,
                       arena_format(reader->arena, "the folder %s", verdict));
            if (text_is(verdict, "correct") && listing_search(&verdicts, "model_solution"))
                allow_exceptions(solution);
        }
    }
    return true;
}

bool tps_read_solutions(struct tps *tps)
{
    const char *model = NULL;
    if (!(tps->is_export ? read_exported_solutions : read_source_solutions)(tps->reader, &model))
        return false;
    solutions_choose_main(tps->reader);
    programs_set_main(tps->reader, model);
    return true;
}
