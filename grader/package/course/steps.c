/* Making a problem of Classroom's tests. */
#include "package/course/course.h"

#include "base/clock.h"
#include "base/text.h"
#include "package/solutions.h"

#include <math.h>

enum {
    MOST_STEPS = 300,
    RUNNER_MIB = 2048,
    /* Classroom's form proposes ten minutes, which an endless loop would cost in every test. */
    PROPOSED_MINUTES = 10,
    PROGRAM_SECONDS = 20,
    SCRIPT_SECONDS = 60,
};

static bool has_step_named(const struct steps *steps, const char *name)
{
    for (size_t i = 0; i < steps->count; i++) {
        if (text_is(steps->items[i].name, name))
            return true;
    }
    return false;
}

bool steps_add(struct reader *reader, struct steps *steps, struct step step)
{
    if (steps->count == MOST_STEPS)
        return fail(reader->err, 0, "there are more than %d tests; split the assignment",
                    MOST_STEPS);
    SCOPED(drop_text) char *name = text_replace(step.name ? step.name : "", "\n", " ");
    const char *given = text_trim(name);
    step.name = *given ? arena_text(reader->arena, given)
                       : arena_format(reader->arena, "%zu", steps->count + 1);
    for (int number = 2; has_step_named(steps, step.name); number++)
        step.name = arena_format(reader->arena, "%s (%d)", given, number);
    if (!course_offline(reader, step.setup, &step.setup) ||
        !course_offline(reader, step.run, &step.run))
        return false;
    *ARENA_PUSH(&reader->temporary, steps->items, steps->count) = step;
    return true;
}

static int64_t time_of(const struct step *step, const struct shell_script *script)
{
    if (step->minutes > 0 && step->minutes != PROPOSED_MINUTES)
        return llround(fmin(fmax(step->minutes * 60, LEAST_SECONDS), MOST_SECONDS) * SECOND_US);
    bool is_one_run = step->call || (step->output && !replay_builds(script));
    return (is_one_run ? PROGRAM_SECONDS : SCRIPT_SECONDS) * SECOND_US;
}

static bool is_command(const struct step *step)
{
    return !step->call && !step->only_prepares;
}

/* A setup that every test has is run once. If it fails, so would they all. */
static bool share_one_setup(const struct steps *steps, const char **setup)
{
    *setup = NULL;
    EACH_IN (step, steps->items, steps->count) {
        if (!step->only_prepares && (step->call || (*setup && !text_is(*setup, step->setup))))
            return false;
        *setup = step->only_prepares ? *setup : step->setup;
    }
    return *setup != NULL;
}

static void set_setup(struct reader *reader, const struct steps *steps, const char *shared)
{
    SCOPED(list_free) struct list commands = {0};
    EACH_IN (step, steps->items, steps->count) {
        if (step->only_prepares && !step->call && *step->run)
            list_take(&commands, xformat("(set -e\n%s\n) || exit", step->run));
    }
    if (shared && *shared)
        list_add(&commands, shared);
    SCOPED(drop_text) char *setup = list_join(commands.items, "\n");
    reader->problem->drivers.setup = *setup ? arena_text(reader->arena, setup) : NULL;
}

static bool add_test(struct reader *reader, const struct steps *steps, size_t index,
                     bool with_setup)
{
    const struct step *step = &steps->items[index];
    /* Students find the tests in their own repositories. */
    struct test test = {.name = step->name, .sample = true};
    struct shell_script script;
    if ((!step->call && !replay_command(reader, steps, index, with_setup, &test.command)) ||
        !course_parse(reader, test.command, &script))
        return false;
    test.limits.time_us = time_of(step, &script);
    reader->problem->groups[0].max_score += step->points;
    if (step->call)
        return unit_steps_add(reader, step, test);
    test.points = step->points;
    test.binary = true;
    test.comparison = step->comparison;
    test.any_output = !step->output;
    return reader_scratch_file(reader, NULL, step->input ? step->input : "", &test.input) &&
           reader_scratch_file(reader, NULL, step->output ? step->output : "", &test.answer) &&
           reader_add_test(reader, test);
}

static bool provide_files(struct reader *reader, const struct steps *steps)
{
    SCOPED(teacher_files_free) struct teacher_files files = {0};
    list_extend(&files.withheld, LIST("autograding.json", "classroom.yml", ".github/workflows",
                                      ".github/classroom/autograding.json"));
    EACH_IN (step, steps->items, steps->count) {
        if (!step->call &&
            !(teacher_files_study(reader, &files, step->setup, false) &&
              teacher_files_study(reader, &files, step->run, is_command(step) && !step->output)))
            return fail_in(reader->err, "%s", step->origin);
        SCOPED(drop_text) char *whole = xformat("%s\n%s", step->setup, step->run);
        if (step->output && !step->call && !teacher_files_spare_program(reader, &files, whole))
            return false;
    }
    return teacher_files_provide(reader, &files);
}

bool steps_declare(struct reader *reader, struct steps *steps)
{
    struct problem *problem = reader->problem;
    const char *setup = NULL;
    if (!unit_steps_read(reader, steps))
        return false;
    bool shared = share_one_setup(steps, &setup);
    set_setup(reader, steps, shared ? setup : NULL);
    reader_set_limits(reader, 0, RUNNER_MIB, 0);
    reader_add_group(reader, 0, (struct group){.name = "", .score_rule = SCORE_SUM});
    for (size_t i = 0; i < steps->count; i++) {
        if (!steps->items[i].only_prepares && !add_test(reader, steps, i, !shared))
            return fail_in(reader->err, "%s", steps->items[i].origin);
    }
    if (!problem->test_count)
        return fail(reader->err, 0, "it has no tests; add some");
    problem->scored = problem->groups[0].max_score > 0;
    reader_widen_limits(reader);
    return provide_files(reader, steps) && solutions_read_usual(reader);
}
