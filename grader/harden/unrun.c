/* Finding the lines of the reference that no test runs, with gcov. */
#include "harden/unrun.h"

#include "base/file.h"
#include "base/folder.h"
#include "base/path.h"
#include "base/places.h"
#include "base/text.h"
#include "compile/ending.h"

#define COUNTS_EXTENSION ".gcda"

/* Counting makes a program about this much slower, and may take this part of the time left. */
enum { SLOWDOWN = 4, TIME_PART = 4 };

struct counting {
    struct harden *harden;
    struct sandbox_pool pool;
    struct program program;
    int64_t cpu_left_us;
    char *folder; /* holds the counts from one run to the next, which adds to them */
};

static void drop_counting(struct counting *counting)
{
    sandbox_pool_close(&counting->pool);
    program_free(&counting->program);
    free(counting->folder);
}

static bool prepare(struct counting *counting, struct invocation *run, struct error *err)
{
    struct run_limits limits = invoke_tool_limits(harden_problem(counting->harden)->limits.time_us);
    return invoke_prepare(&counting->pool, &counting->program, SANDBOX_TOOL, limits, run, err) &&
           invoke_add_folder(run, counting->folder, err);
}

static bool finish(struct invocation *run, const char *what, struct error *err)
{
    if (!invoke_run(run, err))
        return false;
    if (run_succeeded(&run->result.facts))
        return true;
    SCOPED(drop_text) char *ending = ending_with_errors(&run->result, &run->spec.limits);
    return fail(err, 0, "%s %s", what, ending);
}

static bool keep_counts(const struct counting *counting, const struct sandbox *sandbox,
                        struct error *err)
{
    SCOPED(drop_stream) DIR *stream = folder_stream(sandbox_work_folder(sandbox));
    for (const char *name; (name = folder_next(stream));) {
        SCOPED(drop_fd)
        int fd = text_ends(name, COUNTS_EXTENSION) ? sandbox_fetch(sandbox, name) : -1;
        SCOPED(buffer_free) struct buffer counts = {0};
        SCOPED(drop_text) char *path = path_join(counting->folder, name);
        if (fd >= 0 && fd_read(fd, 0, (size_t)fd_size(fd), &counts) &&
            !file_write(path, buffer_text(&counts), counts.length, err))
            return false;
    }
    return true;
}

static bool count_on(struct counting *counting, const struct test *test, struct error *err)
{
    const char *input_file = harden_problem(counting->harden)->input_file;
    SCOPED(invoke_free) struct invocation run = {0};
    SCOPED(drop_fd) int input = -1;
    if (!prepare(counting, &run, err) || !file_open(test->input, &input, err) ||
        !invoke_input_file(&run, input, true, err) ||
        (input_file && !invoke_add_file(&run, input_file, input, true, err)) ||
        (test->files && !invoke_add_folder(&run, test->files, err)))
        return false;
    invoke_add_args(&run, test->args);
    /* The counts would go to the folder in which the program was compiled. */
    list_extend(&run.environment, LIST("GCOV_PREFIX=.", "GCOV_PREFIX_STRIP=1000"));
    run.spec.environment = run.environment.items;
    run.spec.limits.cpu_us = counting->cpu_left_us;
    bool ended = finish(&run, "built to count its lines, the reference", err);
    counting->cpu_left_us -= run.result.facts.cpu_us;
    if (counting->cpu_left_us <= 0)
        return fail(err, 0, "that needs a longer --duration");
    return ended && keep_counts(counting, run.sandbox, err);
}

static bool list_lines(struct counting *counting, struct buffer *listing, struct error *err)
{
    SCOPED(invoke_free) struct invocation run = {0};
    SCOPED(list_free) struct list counts = {0};
    if (!folder_list(counting->folder, &counts, err))
        return false;
    if (!counts.count)
        return fail(err, 0, "the reference leaves no counts, as when it ends through _exit()");
    if (!prepare(counting, &run, err) || !invoke_add_folder(&run, counting->program.folder, err))
        return false;
    const char *const *command = counting->program.language->harden.coverage;
    list_free(&run.argv);
    invoke_add_args(&run, LIST("/usr/bin/env"));
    invoke_add_args(&run, command);
    invoke_add_args(&run, LIST("--stdout"));
    invoke_add_args(&run, counts.items);
    invoke_output_buffer(&run, listing);
    return finish(&run, command[0], err);
}

/* Lines read "COUNT:NUMBER:TEXT". After a template's own, each instance repeats their numbers. */
static void read_listing(struct harden *harden, char *listing)
{
    const struct bundle_file *file = NULL;
    int64_t last = 0;
    for (char *line; (line = strsep(&listing, "\n"));) {
        const char *count = text_trim(strsep(&line, ":"));
        int64_t number = 0;
        if (!line || !text_to_integer(text_trim(strsep(&line, ":")), &number) || !line)
            continue;
        if (!number && text_starts(line, "Source:")) {
            file = bundle_find(&harden->originals[0].bundle, line + strlen("Source:"));
            last = 0;
        }
        const char *text = text_trim(line);
        if (file && !file->is_drivers && number > last && text_is(count, "#####") &&
            text[strspn(text, "{}; ")])
            *ARENA_PUSH(&harden->arena, harden->unrun, harden->unrun_count) =
                (struct unrun_line){file, number, arena_text(&harden->arena, text)};
        last = GREATER(last, number);
    }
}

static bool count_lines(struct harden *harden, struct error *err)
{
    const struct problem *problem = harden_problem(harden);
    const struct original *reference = &harden->originals[0];
    int64_t cpu_us = 0, allowed_us = harden_time_left_us(harden) / TIME_PART;
    EACH_IN (index, harden->tests, harden->test_count) {
        const struct baseline *baseline = &reference->baselines[*index];
        cpu_us += baseline->verdict == VERDICT_AC ? baseline->cpu_us : harden->duration_us;
    }
    if (problem->kind != KIND_BATCH || problem->most_passes > 1)
        return fail(err, 0, "that needs a problem with a plain input and output");
    if (SLOWDOWN * cpu_us > allowed_us)
        return fail(err, 0, "that needs a longer --duration");

    SCOPED(drop_counting)
    struct counting counting = {.harden = harden, .cpu_left_us = allowed_us};
    SCOPED(buffer_free) struct buffer listing = {0};
    struct build_options options = {.no_cache = harden->options->no_cache,
                                    .counts_lines = true,
                                    .deadline_us = clock_now_us() + allowed_us};
    if (!place_scratch(&counting.folder, err) ||
        !program_build_or_fail(&reference->source, options, &counting.program, err))
        return clock_now_us() >= options.deadline_us &&
               fail(err, 0, "that needs a longer --duration");
    for (size_t i = 0; i < harden->test_count; i++) {
        if (harden_must_stop(harden))
            return fail(err, 0, "that needs a longer --duration");
        if (!count_on(&counting, &problem->tests[harden->tests[i]], err))
            return false;
    }
    if (!list_lines(&counting, &listing, err))
        return false;
    read_listing(harden, listing.bytes);
    return true;
}

void unrun_find(struct harden *harden)
{
    struct error err;
    if (list_length(harden->originals[0].bundle.language->harden.coverage) &&
        !count_lines(harden, &err))
        harden->unrun_unknown = arena_text(&harden->arena, err.text);
}
