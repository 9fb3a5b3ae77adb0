/* Describing a jury's program to an adapter. */
#include "export/adapter.h"

#include "base/embed.h"
#include "base/path.h"
#include "base/text.h"

#include <math.h>

EMBED_FILE(adapter_reader, "grader/export/data/adapter_verdict.h");

const char *adapter_mode_name(enum score_mode mode)
{
    static const char *const names[] = {[MODE_PASS_FAIL] = "pass-fail",
                                        [MODE_NO_SCORE] = "no-score",
                                        [MODE_IGNORE] = "ignore",
                                        [MODE_SHARE] = "share",
                                        [MODE_POINTS] = "points"};
    return names[mode];
}

double adapter_worth(const struct problem *problem, const struct test *test)
{
    bool is_told = protocol_row(problem->checker.protocol)->reader == READ_SCORE_FILE;
    bool has_own = test->points > 0 && test->checker_score != CHECKER_SCORE_PASS_FAIL;
    double worth = is_told || has_own ? test->points : problem->groups[test->group].max_score;
    return isfinite(worth) ? worth : 0;
}

/* Whether the program's own code has one of the texts. testlib's has them all. */
static bool mentions(const struct portable_program *program, const char *const *texts,
                     bool with_testlib)
{
    for (size_t i = 0; i < program->file_count; i++) {
        const struct portable_file *file = &program->files[i];
        if (!with_testlib && text_is(path_name(file->name), "testlib.h"))
            continue;
        EACH (text, texts) {
            if (memmem(file->bytes, file->length, *text, strlen(*text)))
                return true;
        }
    }
    return false;
}

/* No format says whether its tools give scores, and most never do; so their code is asked. */
static enum tool_scores scores_of(const struct problem *problem, const struct tool *tool,
                                  const struct portable_program *program)
{
    enum tool_scores numbers = problem_scale(problem) == SCALE_POINTS ? GIVES_POINTS : GIVES_SHARES;
    switch (protocol_row(tool->protocol)->reader) {
    case READ_TESTLIB:
        if (mentions(program, LIST("quitp", "_points", "\"points", "'points", "echo points"),
                     false))
            return numbers;
        return mentions(program, LIST("_pc", "partially"), false) ? GIVES_SHARES : GIVES_NO_SCORES;
    case READ_KATTIS:
        if (mentions(program, LIST("score.txt"), false))
            return GIVES_POINTS;
        return mentions(program, LIST("score_multiplier"), false) ? GIVES_SHARES : GIVES_NO_SCORES;
    case READ_NUMBER:
    case READ_SCORE_LINE:
    case READ_SCORER:
    case READ_THREE_LINES:
        return numbers;
    case READ_SCORE_FILE:
        return GIVES_POINTS;
    case READ_FRACTION:
    case READ_RATIO:
        return GIVES_SHARES;
    case READ_STATUS:
    case READ_ZERO_OR_ONE:
        break;
    }
    return GIVES_NO_SCORES;
}

bool adapter_find_scores(struct writer *writer)
{
    const struct problem *problem = writer->problem;
    const struct tool *tools[] = {&problem->checker, &problem->interactor, &problem->manager};
    for (size_t i = 0; i < COUNT_OF(tools); i++) {
        struct portable_program program;
        if (!tools[i]->source.path)
            continue;
        if (!writer->gather(writer, &tools[i]->source, &program))
            return false;
        enum tool_scores scores = scores_of(problem, tools[i], &program);
        writer->scores = GREATER(writer->scores, scores);
    }
    return true;
}

void adapter_add_string(struct buffer *code, const char *text)
{
    buffer_add_text(code, "\"");
    for (const unsigned char *byte = (const unsigned char *)text; *byte; byte++) {
        bool is_plain = *byte >= ' ' && *byte <= '~' && !strchr("\"\\?", *byte);
        buffer_format(code, is_plain ? "%c" : "\\%03o", *byte);
    }
    buffer_add_text(code, "\"");
}

void adapter_define_tool(const struct problem *problem, const char *macro, const struct tool *tool,
                         const struct portable_program *program, struct buffer *code)
{
    static const char *const readers[] = {[READ_TESTLIB] = "testlib",
                                          [READ_KATTIS] = "kattis",
                                          [READ_NUMBER] = "number",
                                          [READ_THREE_LINES] = "three-lines",
                                          [READ_SCORE_FILE] = "score-file",
                                          [READ_STATUS] = "status",
                                          [READ_ZERO_OR_ONE] = "zero-or-one",
                                          [READ_FRACTION] = "fraction",
                                          [READ_RATIO] = "ratio"};
    static const char *const scales[] = {[SCALE_UNSTATED] = "unstated",
                                         [SCALE_SHARE] = "share",
                                         [SCALE_PERCENT] = "percent",
                                         [SCALE_POINTS] = "points",
                                         [SCALE_SHARE_OR_PERCENT] = "share-or-percent"};
    buffer_format(code, "static const char *const %s_SIGNS[] = {", macro);
    EACH (sign, program->crash_signs) {
        adapter_add_string(code, *sign);
        buffer_add_text(code, ", ");
    }
    buffer_format(
        code, "0};\n#define %s \"%s\", \"%s\", %d, %s_SIGNS\n", macro,
        tool->protocol == PROTOCOL_HYDRO ? "hydro" : readers[protocol_row(tool->protocol)->reader],
        scales[problem_scale(problem)], mentions(program, LIST("partially"), true), macro);
}

bool adapter_write_reader(struct writer *writer, const char *folder)
{
    return writer_text(writer, writer_format(writer, "%s/adapter_verdict.h", folder),
                       adapter_reader);
}
