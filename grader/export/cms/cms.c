/* Writing a problem in CMS's Italian format: task.yaml, the statement, graders and solutions. */
#include "export/cms/cms.h"

#include "base/clock.h"
#include "base/json.h"
#include "base/path.h"
#include "base/text.h"
#include "export/export.h"
#include "package/programs.h"

#include <inttypes.h>

const char *cms_quoted(struct writer *writer, const char *text)
{
    SCOPED(drop_text) char *shown = text_printable(text, strlen(text));
    return arena_take(&writer->arena, json_quote(shown));
}

static bool check_kind(struct writer *writer)
{
    const struct problem *problem = writer->problem;
    const struct communication *communication = &problem->communication;
    bool own_limits = false;
    if (problem->kind == KIND_TWO_STEPS || problem->most_passes > 1)
        return fail(writer->err, 0, "the Italian format cannot run a program twice on one test");
    if (problem->lower_is_better)
        return fail(writer->err, 0, "CMS has no scores where lower is better");
    EACH_IN (test, problem->tests, problem->test_count) {
        if (test->args || test->files)
            return fail(writer->err, 0, "CMS gives a submission no arguments or files, as %s does",
                        test->name);
        own_limits |= test->limits.time_us || test->limits.memory_bytes || test->language_limits;
    }
    if (own_limits)
        writer_lose(writer, LOSS_LIMITS, NULL,
                    "CMS has no limits by test or language; the widest hold for all");
    if (problem->languages)
        writer_note(writer, NULL, "CMS must be told which languages may be submitted");
    if (problem->kind == KIND_OUTPUT_ONLY)
        writer_note(writer, NULL,
                    "in CMS the outputs are named output_000.txt, output_001.txt, ...");
    if (problem->kind == KIND_COMMUNICATION && communication->processes == 1 &&
        communication->always_index)
        writer_lose(writer, LOSS_INTERFACE, NULL,
                    "CMS does not pass the index 0 to a lone copy of a submission");
    if (problem->kind == KIND_COMMUNICATION && communication->processes > 1 &&
        communication->time_of_each)
        writer_lose(writer, LOSS_LIMITS, NULL,
                    "in CMS the time limit is on the sum of the copies, not on each");
    if (problem->rounding.rule != ROUND_NOTHING && problem->rounding.rule != ROUND_TOTAL &&
        writer_has_fractions(writer))
        writer_lose(writer, LOSS_SCORES, NULL, "CMS does not round partial scores to whole points");
    return true;
}

static void describe(struct writer *writer, struct buffer *yaml)
{
    const struct problem *problem = writer->problem;
    buffer_format(yaml, "name: %s\n", cms_quoted(writer, writer->name));
    buffer_format(yaml, "title: %s\n", cms_quoted(writer, problem->title));
    buffer_format(yaml, "time_limit: %.15g\nmemory_limit: %" PRId64 "\n",
                  (double)problem->limits.time_us / SECOND_US,
                  (problem->limits.memory_bytes + MIB - 1) / MIB);
    buffer_format(yaml, "infile: %s\noutfile: %s\n",
                  cms_quoted(writer, problem->input_file ? problem->input_file : ""),
                  cms_quoted(writer, problem->output_file ? problem->output_file : ""));
    buffer_format(yaml, "token_mode: disabled\nscore_mode: max_subtask\nscore_precision: %d\n",
                  problem->rounding.rule == ROUND_TOTAL ? problem->rounding.decimals : 2);
    if (problem->kind == KIND_OUTPUT_ONLY)
        buffer_add_text(yaml, "output_only: true\n");
    if (problem->kind == KIND_INTERACTIVE)
        buffer_add_text(yaml, "num_processes: 1\nuser_io: std_io\n");
    if (problem->kind == KIND_COMMUNICATION)
        buffer_format(yaml, "num_processes: %d\nuser_io: %s\n", problem->communication.processes,
                      problem->communication.over_fifos ? "fifo_io" : "std_io");
}

/* The one source of a driver, or else NULL. Pascal's may have a unit beside it. */
static const struct added_file *sole_source(const struct driver *driver)
{
    const struct added_file *source = NULL;
    EACH_IN (file, driver->files, driver->file_count) {
        if (!programs_is_source(file->name) || text_ends(file->name, "lib.pas"))
            continue;
        if (source || file->not_compiled)
            return NULL;
        source = file;
    }
    return source;
}

/* Why CMS cannot build a submission with this driver, or NULL. */
static const char *misfit(struct writer *writer, const struct driver *driver, const char *stem)
{
    const struct added_file *source = sole_source(driver);
    if (!driver->language || !source || driver->prefix)
        return "CMS takes one source and its headers for each language";
    if (list_has(LIST(".c", ".cc", ".cpp"), path_extension(source->name)))
        return NULL;
    SCOPED(drop_text) char *own = path_stem(source->name);
    SCOPED(drop_text)
    char *wanted = path_stem(driver->submission ? driver->submission : writer->name);
    if (text_ends(source->name, ".java") && !text_is(own, stem))
        return writer_format(writer, "CMS starts the class %s", stem);
    if (!text_is(wanted, writer->name))
        return writer_format(writer, "CMS names a submission after the package; export to %s",
                             wanted);
    return NULL;
}

static bool write_drivers(struct writer *writer, struct list *written)
{
    const struct problem *problem = writer->problem;
    bool talks = problem->kind == KIND_INTERACTIVE || problem->kind == KIND_COMMUNICATION;
    const char *stem = talks ? "stub" : "grader";
    for (size_t i = 0; i < problem->drivers.count; i++) {
        const struct driver *driver = &problem->drivers.items[i];
        const char *reason = driver->file_count ? misfit(writer, driver, stem) : NULL;
        if (reason)
            writer_lose(writer, LOSS_INTERFACE, driver->files[0].path,
                        "the driver %s is left out: %s", driver->files[0].name, reason);
        for (size_t at = 0; !reason && at < driver->file_count; at++) {
            const struct added_file *file = &driver->files[at];
            const char *extension =
                text_ends(file->name, ".cc") ? ".cpp" : path_extension(file->name);
            const char *path = file == sole_source(driver)
                                   ? writer_format(writer, "sol/%s%s", stem, extension)
                                   : writer_format(writer, "sol/%s", path_name(file->name));
            if (!list_has(written->items, path) && !writer_copy(writer, path, file->path))
                return false;
            list_add(written, path);
        }
    }
    return written->count || !problem->drivers.required ||
           fail(writer->err, 0, "none of its drivers suits CMS: %s",
                misfit(writer, problem->drivers.items, stem));
}

static bool write_solutions(struct writer *writer, struct list *written)
{
    const struct jury *jury = &writer->problem->jury;
    EACH_IN (solution, jury->solutions, jury->solution_count) {
        const char *from = solution->source.path, *name = solution->source.name;
        bool is_main = solution == jury->main_solution;
        /* task-maker takes whatever is called solution.* for the one that makes the answers. */
        const char *path =
            is_main ? writer_format(writer, "sol/solution%s", path_extension(from))
                    : writer_format(writer, "sol/jury_%s", writer_safe_name(writer, name, "."));
        if (!path_is_file(from) || list_has(written->items, path)) {
            writer_note(writer, from, "left out: a solution is one file with a name of its own");
            continue;
        }
        if (!writer_copy(writer, path, from))
            return false;
        list_add(written, path);
    }
    if (jury->validator_count || jury->solution_count > 1)
        writer_note(writer, NULL, "CMS has no place for validators or for expected verdicts");
    /* CMS's loader lists this folder for every task with a manager. */
    return written->count ||
           writer_text(writer, "sol/README.txt", "Solutions, graders and stubs go here.\n");
}

static bool write_statement(struct writer *writer, struct buffer *yaml)
{
    struct statement *statements = NULL;
    size_t count = writer_find_statements(writer, &statements);
    for (size_t i = 0; i < count; i++) {
        if (!text_ends(statements[i].path, ".pdf"))
            continue;
        buffer_format(yaml, "primary_language: %s\n", cms_quoted(writer, statements[i].language));
        return writer_copy(writer, "statement/statement.pdf", statements[i].path);
    }
    writer_note(writer, NULL,
                "there is no statement as a PDF; add statement/statement.pdf, or import the task "
                "with --no-statement");
    return true;
}

bool cms_write(struct writer *writer)
{
    SCOPED(buffer_free) struct buffer yaml = {0};
    SCOPED(list_free) struct list written = {0};
    writer->zip_wraps = true; /* CMS wants the folder to be named like the task */
    describe(writer, &yaml);
    return check_kind(writer) && cms_write_tools(writer) && cms_write_tests(writer, &yaml) &&
           write_drivers(writer, &written) && write_solutions(writer, &written) &&
           write_statement(writer, &yaml) && writer_text(writer, "task.yaml", buffer_text(&yaml));
}
