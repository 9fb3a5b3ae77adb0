/* From the call of `grader stress` to its problem, and back to a call that repeats a failure. */
#include "commands/stress/setup.h"

#include "base/clock.h"
#include "base/path.h"
#include "base/shell_words.h"
#include "base/text.h"
#include "class/folder.h"
#include "package/package.h"

#include <inttypes.h>

const char *stress_problem_operand(const struct request *request)
{
    return request->operands[1] ? request->operands[0] : NULL;
}

/* Its one test stands for the generated ones, and is never run itself. */
static void make_loose_problem(struct problem *problem)
{
    problem->id = problem->title = "stress";
    problem->format = "plain";
    problem->limits = package_default_limits();
    problem->most_passes = 1;
    *ARENA_PUSH(&problem->arena, problem->tests, problem->test_count) =
        (struct test){.name = "stress", .input = "/dev/null", .answer = "/dev/null"};
}

static bool take_program(const char *option, const char *path, struct problem *problem,
                         struct source *source, struct error *err)
{
    SCOPED(drop_text) char *real = path_real(path);
    if (!real)
        return fail(err, errno, "%s %s", option, path);
    source->path = arena_text(&problem->arena, real);
    source->name = path;
    return true;
}

/* The option's value is a file, or else a command: a file or a generator's name, and arguments. */
static bool take_generator(const char *value, struct problem *problem, struct error *err)
{
    struct jury *jury = &problem->jury;
    SCOPED(list_free) struct list words = {0};
    if (access(value, F_OK) == 0 || !shell_words(value, &words, err) || !words.count) {
        list_free(&words);
        list_add(&words, value);
    }
    SCOPED(list_free) struct list args = {0};
    bool seeded = false;
    EACH (word, words.items + 1) {
        list_take(&args, text_replace(*word, "{i}", RECIPE_SEED));
        seeded = seeded || strstr(args.items[args.count - 1], RECIPE_SEED);
    }
    if (args.count && !seeded)
        list_add(&args, RECIPE_SEED);
    jury->generator_args = arena_list(&problem->arena, args.items);
    const char *name = arena_text(&problem->arena, words.items[0]);
    const struct source *own = access(name, F_OK) < 0 ? jury_generator(problem, name) : NULL;
    jury->generator = own ? *own : (struct source){.is_tool = true};
    return own || take_program("--generator", name, problem, &jury->generator, err);
}

static bool take_programs(const struct request *request, struct problem *problem, struct error *err)
{
    const struct stress_request *stress = &request->stress;
    if (stress->generator && !take_generator(stress->generator, problem, err))
        return false;
    if (stress->reference) {
        struct solution *reference = arena_alloc(&problem->arena, sizeof *reference);
        problem->jury.main_solution = reference;
        reference->source.drivers = &problem->drivers;
        if (!take_program("--reference", stress->reference, problem, &reference->source, err))
            return false;
        /* It is read as the submission is, but built without -D and --debug. */
        struct build_choices *choices = arena_alloc(&problem->arena, sizeof *choices);
        choices->include_folders = request->build.include_folders;
        reference->source.choices = choices;
        reference->source.problem = problem;
        class_choose_program(&reference->source, request->encoding, &problem->arena);
    }
    if (!stress->validator)
        return true;
    problem->jury.validators = arena_alloc(&problem->arena, sizeof *problem->jury.validators);
    problem->jury.validator_count = 1;
    *problem->jury.validators = (struct tool){.source.is_tool = true, .protocol = PROTOCOL_TESTLIB};
    problem->tests[problem->test_count - 1].validator_args_count = 0;
    return take_program("--validator", stress->validator, problem,
                        &problem->jury.validators->source, err);
}

static bool check_programs(const struct request *request, const struct problem *problem,
                           struct error *err)
{
    if (problem_unit_tests_alone(problem))
        return fail(err, 0,
                    "%s has only unit tests, for which no inputs can be made; use `grader judge`",
                    problem->id);
    if (random_inputs_possible(problem))
        return true;
    const char *save = request->stress.save;
    if (stress_problem_operand(request))
        return fail(
            err, 0,
            "%s has no recipe, and no generator that takes SEED SIZE; pass --generator FILE",
            problem->id);
    if (save && *save)
        return fail(err, 0,
                    "--save took %s for its path, which leaves no problem; put --save last, or "
                    "pass --generator FILE",
                    save);
    return fail(err, 0,
                "name a problem and a submission, or pass --generator FILE; see `grader stress "
                "--help`");
}

bool stress_load(const struct request *request, struct prepared_problem *prepared,
                 struct error *err)
{
    const char *operand = stress_problem_operand(request);
    if (!operand)
        make_loose_problem(&prepared->problem);
    if (!(operand ? command_load(request, operand, prepared, err)
                  : command_override(request, prepared, err)))
        return false;
    if (!prepared->problem.test_count)
        return fail(err, 0, "%s has no test to take the settings from; add one", operand);
    return take_programs(request, &prepared->problem, err) &&
           check_programs(request, &prepared->problem, err);
}

static void add_word(struct buffer *command, const char *option, const char *value)
{
    if (!value)
        return;
    SCOPED(drop_text) char *word = text_shell_word(value);
    /* An operand that starts with a dash is a file, and would be taken for an option. */
    buffer_format(command, " %s%s%s", option, *option ? " " : *value == '-' ? "./" : "", word);
}

static void add_limit(struct buffer *command, const char *option, int64_t amount, int64_t unit)
{
    if (amount)
        buffer_format(command, " %s %.10g", option, (double)amount / (double)unit);
}

char *stress_command(const struct request *request, const struct attempt *failure)
{
    struct buffer command = {0};
    add_word(&command, "", program_invocation_name);
    buffer_add_text(&command, " stress");
    EACH (operand, request->operands)
        add_word(&command, "", *operand);
    add_word(&command, "--generator", request->stress.generator);
    add_word(&command, "--reference", request->stress.reference);
    add_word(&command, "--validator", request->stress.validator);
    SCOPED(list_free) struct list words = {0};
    overrides_as_options(&request->overrides, &words);
    if (request->build.debug)
        list_add(&words, "--debug");
    EACH (name, request->build.defines.items)
        list_extend(&words, LIST("-D", *name));
    EACH (folder, request->build.include_folders.items)
        list_extend(&words, LIST("-I", *folder));
    EACH (word, words.items) {
        SCOPED(drop_text) char *quoted = text_shell_word(*word);
        buffer_format(&command, " %s", quoted);
    }
    add_word(&command, "--language", request->language);
    add_word(&command, "--encoding", request->encoding);
    add_word(&command, "--languages", request->languages);
    add_limit(&command, "--time-limit", request->limits.time_us, SECOND_US);
    add_limit(&command, "--memory-limit", request->limits.memory_bytes, MIB);
    add_limit(&command, "--output-limit", request->limits.output_bytes, MIB);
    buffer_format(&command, " --seed %" PRId64 " --size %" PRId64 " --runs 1", failure->seed,
                  failure->size);
    SCOPED(drop_text) char *text = buffer_take(&command);
    return xstrdup(text_trim(text));
}
