/* Building the jury's programs. */
#include "jury/programs.h"

#include "base/path.h"
#include "base/text.h"
#include "base/version.h"
#include "judge/workers.h"
#include "source/bundle.h"

struct jury_program *jury_find(const struct jury_programs *programs, const struct source *source)
{
    for (size_t i = 0; i < programs->count; i++) {
        if (programs->items[i]->source == source)
            return programs->items[i];
    }
    return NULL;
}

const struct program *jury_built(const struct jury_programs *programs, const struct source *source)
{
    const struct jury_program *item = jury_find(programs, source);
    return item && item->state == BUILD_DONE ? &item->program : NULL;
}

size_t jury_built_validators(const struct jury_programs *programs)
{
    const struct jury *jury = &programs->prepared->problem.jury;
    size_t count = 0;
    for (size_t i = 0; i < jury->validator_count; i++)
        count += jury_built(programs, &jury->validators[i].source) != NULL;
    return count;
}

const struct source *jury_first_validator(const struct jury_programs *programs)
{
    const struct jury *jury = &programs->prepared->problem.jury;
    EACH_IN (validator, jury->validators, jury->validator_count) {
        if (jury_built(programs, &validator->source))
            return &validator->source;
    }
    return NULL;
}

bool jury_can_validate(const struct jury_programs *programs)
{
    size_t count = programs->prepared->problem.jury.validator_count;
    return count && jury_built_validators(programs) == count;
}

struct jury_program *jury_want(struct jury_programs *programs, const struct source *source,
                               const char *role)
{
    struct jury_program *item = jury_find(programs, source);
    if (!item) {
        item = *PUSH(programs->items, programs->count) = xcalloc(1, sizeof *item);
        item->source = source;
        item->role = role;
    }
    return item;
}

bool jury_can_run(const struct source *source, struct error *reason)
{
    const struct language *language = NULL;
    const struct toolchain *toolchain = NULL;
    if (program_language(source, &language, reason))
        return toolchain_find(language, &toolchain, reason);
    /* The advice to pass --language is for submissions. */
    if (text_starts(reason->text, "cannot tell the language"))
        return fail(reason, 0, "its language is not known; add it in languages.json");
    return false;
}

void jury_want_validators(struct jury_programs *programs, bool optional)
{
    const struct jury *jury = &programs->prepared->problem.jury;
    for (size_t i = 0; i < jury->validator_count; i++) {
        struct jury_program *item = jury_want(programs, &jury->validators[i].source, "validator");
        bool is_viva = text_is(path_extension(item->source->path), ".viva");
        item->optional = optional;
        item->is_ctd = source_is_ctd(item->source);
        if (is_viva)
            error_set(&item->reason, 0, ".viva validators are not supported");
        if (is_viva || !(item->is_ctd || jury_can_run(item->source, &item->reason)))
            item->state = BUILD_SKIPPED;
    }
}

const struct source *jury_generator(const struct problem *problem, const char *name)
{
    for (size_t i = 0; i < problem->jury.generator_count; i++) {
        if (text_is(problem->jury.generators[i].name, name))
            return &problem->jury.generators[i];
    }
    return NULL;
}

const struct source *jury_solver(const struct problem *problem, const struct test *test)
{
    if (test->recipe && test->recipe->solver)
        return jury_generator(problem, test->recipe->solver);
    return problem->jury.main_solution ? &problem->jury.main_solution->source : NULL;
}

bool jury_want_generator(struct jury_programs *programs, const struct test *test)
{
    if (!test->recipe || !test->recipe->command)
        return false;
    const struct source *source =
        jury_generator(&programs->prepared->problem, test->recipe->command[0]);
    EACH (name, test->recipe->folder ? test->recipe->folder->built : NULL)
        jury_want(programs, jury_generator(&programs->prepared->problem, *name), "generator");
    return source && jury_want(programs, source, "generator");
}

bool jury_want_solver(struct jury_programs *programs, const struct test *test)
{
    const struct source *source = jury_solver(&programs->prepared->problem, test);
    return source && jury_want(programs, source, "reference solution");
}

/* GCC's words, and Clang's. */
static bool misses_testlib(const struct program *program)
{
    return program->message && (strstr(program->message, "testlib.h: No such file") ||
                                strstr(program->message, "'testlib.h' file not found"));
}

static void advise_on_testlib(struct jury_program *item)
{
    const char *path = item->source->path;
    SCOPED(drop_text) char *folder = path_is_folder(path) ? xstrdup(path) : path_parent(path);
    error_set(&item->reason, 0,
              "%s includes testlib.h, which is not there; download it from "
              "https://github.com/MikeMirzayanov/testlib and save it as %s/testlib.h",
              path, folder);
}

/* Its program is never started, and only names it in the cache. */
static bool read_ctd(struct jury_program *item)
{
    const char *path = item->source->path;
    struct program *program = &item->program;
    SCOPED(bundle_free) struct bundle bundle = {0};
    if (!bundle_gather_text(item->source, &bundle, &item->reason))
        return false;
    program->key = program->digest = hash_of_list(LIST("ctd", GRADER_VERSION, bundle.files->bytes));
    return ctd_parse(bundle.files->bytes, &program->arena, &item->ctd, &item->reason) ||
           fail_in(&item->reason, "%s cannot be read as Checktestdata", path);
}

struct builds {
    struct jury_program **pending;
    struct build_options options;
};

static bool build_one(void *context, struct sandbox_pool *pool, size_t index, struct error *err)
{
    (void)pool;
    const struct builds *builds = context;
    struct jury_program *item = builds->pending[index];
    struct build_options options = builds->options;
    options.runs_often = item->runs_often;
    if (item->is_ctd
            ? read_ctd(item)
            : program_build_or_fail(item->source, options, &item->program, &item->reason)) {
        item->state = BUILD_DONE;
        return true;
    }
    item->state = BUILD_FAILED;
    if (misses_testlib(&item->program))
        advise_on_testlib(item);
    return item->optional || fail(err, 0, "the %s: %s", item->role, item->reason.text);
}

bool jury_build(struct jury_programs *programs, const struct judge_options *options,
                struct error *err)
{
    SCOPED(drop_memory) struct jury_program **pending = NULL;
    size_t count = 0;
    for (size_t i = 0; i < programs->count; i++) {
        if (programs->items[i]->state == BUILD_PENDING)
            *PUSH(pending, count) = programs->items[i];
    }
    if (count && options->progress)
        options->progress("building the jury's programs", 0, 0);
    struct builds builds = {pending, {.no_cache = options->no_cache}};
    return workers_each(options->jobs, count, build_one, &builds, err);
}

void jury_programs_free(struct jury_programs *programs)
{
    for (size_t i = 0; i < programs->count; i++) {
        program_free(&programs->items[i]->program);
        free(programs->items[i]);
    }
    free(programs->items);
    programs->items = NULL;
    programs->count = 0;
}
