/* Reading CMS's Italian format, and what task-maker adds to it. */
#include "package/cms/cms.h"

#include "base/path.h"
#include "base/text.h"
#include "package/formats.h"
#include "package/graders.h"
#include "package/programs.h"
#include "package/solutions.h"

bool cms_matches(struct reader *reader)
{
    /* Listings leave out names that end in .orig, as junk files. */
    SCOPED(drop_text) char *original = path_join(reader->top.path, "task.yaml.orig");
    if (listing_find(&reader->top, "task.yaml") || path_is_file(original))
        return true;
    /* Old contests keep TASK.yaml beside the task's folder. */
    SCOPED(drop_text) char *beside = xformat("%s.yaml", reader->top.path);
    SCOPED(drop_text) char *input = path_join(reader->top.path, "input/input0.txt");
    SCOPED(drop_text) char *recipe = path_join(reader->top.path, "gen/GEN");
    return path_is_file(beside) && (path_is_file(input) || path_is_file(recipe));
}

static bool find_manifest(struct cms *cms, const char **path)
{
    struct reader *reader = cms->reader;
    if (!reader_find(reader, reader->top.path, "task.yaml.orig", path))
        return false;
    cms->is_task_makers = *path != NULL;
    if (!*path && !reader_manifest(reader, "task.yaml", path))
        return false;
    if (!*path)
        *path = arena_format(reader->arena, "%s.yaml", reader->top.path);
    cms->manifest = path_name(*path);
    return reader_admit(reader, *path);
}

/* Most keys have an older, Italian name too. */
static const char *key_in_use(const struct cms *cms, const char *key, const char *older)
{
    return yaml_member(cms->yaml, key) ? key : older;
}

static bool refuse_look_alikes(const struct cms *cms)
{
    struct reader *reader = cms->reader;
    if (yaml_member(cms->yaml, "max_score") && listing_find(&reader->top, "managers"))
        return fail(reader->err, 0,
                    "Terry tasks, which give each contestant an input of their own, are not "
                    "supported");
    EACH (key, LIST("extends", "subtasks")) {
        if (yaml_member(cms->yaml, *key))
            return fail(reader->err, 0,
                        "the key %s belongs to another importer for CMS, and only the Italian "
                        "format is supported; describe the problem in a problem.json beside it",
                        *key);
    }
    return true;
}

/* A key without a value, like "", stands for the standard stream. */
static bool read_stream(struct cms *cms, const char *key, const char *usual, const char **stream)
{
    const char *name =
        cms->is_task_makers || cJSON_GetObjectItemCaseSensitive(cms->yaml, key) ? NULL : usual;
    return yaml_text(cms->reader, cms->yaml, key, &name) &&
           reader_stream_name(cms->reader, name, stream);
}

static bool read_settings(struct cms *cms, const char **task)
{
    struct reader *reader = cms->reader;
    struct problem *problem = reader->problem;
    const cJSON *yaml = cms->yaml;
    double seconds = 0, mib = 0, decimals = -1, processes = 1;
    *task = path_name(problem->folder);
    if (!refuse_look_alikes(cms) ||
        (!cms->is_task_makers &&
         !yaml_text(reader, yaml, key_in_use(cms, "name", "nome_breve"), task)) ||
        !yaml_text(reader, yaml, key_in_use(cms, "title", "nome"), &problem->title) ||
        !yaml_number(reader, yaml, key_in_use(cms, "time_limit", "timeout"), 0, MOST_SECONDS,
                     &seconds) ||
        !yaml_number(reader, yaml, key_in_use(cms, "memory_limit", "memlimit"), 0, MOST_MIB,
                     &mib) ||
        !yaml_number(reader, yaml, "score_precision", 0, 9, &decimals) ||
        !yaml_number(reader, yaml, "num_processes", 1, MOST_PROCESSES, &processes) ||
        !read_stream(cms, "infile", "input.txt", &problem->input_file) ||
        !read_stream(cms, "outfile", "output.txt", &problem->output_file))
        return false;
    reader_set_limits(reader, seconds, mib, 0);
    if (decimals >= 0)
        problem->rounding = (struct rounding){ROUND_TOTAL, (int)decimals};
    problem->communication.processes = (int)processes;
    if (yaml_is_true(yaml_member(yaml, "output_only")))
        problem->kind = KIND_OUTPUT_ONLY;
    return yaml_refuse_keys(reader, yaml, LIST("output_only_testcases"));
}

static bool read_channel(struct cms *cms)
{
    struct reader *reader = cms->reader;
    struct problem *problem = reader->problem;
    size_t index = problem->drivers.required && !cms->is_task_makers;
    if (!yaml_choice(reader, cms->yaml, "user_io", LIST("std_io", "fifo_io"), &index))
        return fail_in(reader->err, "%s", cms->manifest);
    problem->kind = KIND_COMMUNICATION;
    problem->communication.over_fifos = index == 1;
    problem->input_file = problem->output_file = NULL;
    problem->checker.source = (struct source){0};
    return true;
}

static bool read_tools(struct cms *cms, const char *task, const struct listing *solutions)
{
    struct reader *reader = cms->reader;
    struct problem *problem = reader->problem;
    problem->checker.protocol = problem->manager.protocol = PROTOCOL_CMS;
    EACH (name, LIST("cor", "check")) {
        struct listing folder;
        const char *controller = NULL;
        if (!reader_list_inner(reader, reader->top.path, *name, &folder) ||
            !programs_find(reader, &folder, LIST("controller"), &controller) ||
            !programs_find_tool(reader, &folder, LIST("checker", "correttore"),
                                &problem->checker.source) ||
            (problem->kind != KIND_OUTPUT_ONLY &&
             !programs_find_tool(reader, &folder, LIST("manager"), &problem->manager.source)))
            return false;
        if (controller)
            return fail(reader->err, 0,
                        "%s: task-maker's controllers are not supported, only managers",
                        problem_short_path(problem, controller));
    }
    bool talks = problem->manager.source.path;
    const char *const *stems = LIST(talks ? "stub" : "grader", talks ? "grader" : NULL);
    if (!graders_read(reader, solutions, (struct graders){.task = task, .stems = stems}))
        return false;
    graders_finish(reader);
    return !talks || read_channel(cms);
}

static bool complete_tests(struct cms *cms)
{
    struct reader *reader = cms->reader;
    struct subtasks *all = &cms->all;
    enum problem_kind kind = reader->problem->kind;
    EACH_IN (test, all->tests, all->test_count) {
        test->comparison.mode = COMPARE_TOKENS_BY_LINE;
        if (kind == KIND_COMMUNICATION && !reader_empty_file(reader, &test->answer))
            return false;
    }
    for (size_t i = 0; cms->has_subtasks && i < all->count; i++) {
        struct subtask *subtask = &all->items[i];
        const char *number = arena_format(reader->arena, "%zu", i + 1);
        if (!subtask->name)
            subtask->name = subtasks_find(all, number) == all->count
                                ? number
                                : arena_format(reader->arena, "subtask %s", number);
        subtask->samples = !i && subtask->points == 0;
    }
    return true;
}

static void assign_validators(const struct cms *cms)
{
    for (size_t i = 0; i < cms->validation_count; i++) {
        if (cms->all.items[i].group && cms->validations[i].validator)
            reader_validate_group(cms->reader, cms->all.items[i].group, &cms->validations[i], 1);
    }
}

static bool read_solutions(struct reader *reader, const struct listing *folder)
{
    const char *official = NULL;
    if (!programs_find(reader, folder, LIST("solution", "soluzione"), &official))
        return false;
    EACH_ENTRY (entry, folder) {
        SCOPED(drop_text) char *stem = path_stem(entry->name);
        const char *path = NULL;
        if (entry->is_folder || !programs_is_source(entry->name) || text_starts(stem, "template") ||
            list_has(LIST("grader", "stub"), stem))
            continue;
        if (!reader_entry_path(reader, folder, entry, &path))
            return false;
        if (graders_own(reader->problem, path))
            continue;
        struct solution *solution = programs_add_solution(reader, path, entry->name);
        if (list_has(LIST("solution", "soluzione"), stem))
            solution_expect_by_name(reader, solution);
        if (!programs_add_headers(reader, &solution->source, folder) ||
            !cms_read_checks(reader, solution))
            return false;
    }
    programs_set_main(reader, official);
    return true;
}

static bool read_task(struct cms *cms)
{
    struct reader *reader = cms->reader;
    const char *top = reader->top.path, *task = NULL;
    struct listing solutions;
    if (!read_settings(cms, &task))
        return fail_in(reader->err, "%s", cms->manifest);
    if (!reader_list_inner(reader, top, "sol", &solutions) ||
        !reader_list_inner(reader, top, "gen", &cms->gen) ||
        !reader_list_inner(reader, top, "input", &cms->inputs) ||
        !reader_list_inner(reader, top, "output", &cms->outputs) ||
        !read_tools(cms, task, &solutions) || !cms_read_tests(cms))
        return false;
    if (!cms->all.test_count)
        return fail(reader->err, 0, "there are no tests; add gen/GEN, or input/input0.txt");
    if (!cms_read_scores(cms))
        return fail_in(reader->err, "%s", cms->manifest);
    if (!complete_tests(cms) || !subtasks_declare(reader, &cms->all))
        return false;
    assign_validators(cms);
    return read_solutions(reader, &solutions);
}

bool cms_read(struct reader *reader)
{
    struct cms cms = {.reader = reader};
    SCOPED(drop_json) cJSON *yaml = NULL;
    const char *path = NULL;
    if (!find_manifest(&cms, &path) || !yaml_load(reader, path, &yaml))
        return false;
    cms.yaml = yaml;
    reader->problem->tests_are_listed = true;
    return read_task(&cms) || fail_in(reader->err, "%s", reader->top.path);
}
