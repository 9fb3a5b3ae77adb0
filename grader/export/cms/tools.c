/*
 * Writing the checker or manager for CMS, which takes each as one static executable. A tool of
 * another convention is compiled together with an adapter, and check/Makefile builds the result.
 */
#include "export/cms/cms.h"

#include "base/embed.h"
#include "base/path.h"
#include "base/text.h"

EMBED_FILE(cms_adapter, "grader/export/data/adapter_cms.h");
EMBED_FILE(cms_comparer, "grader/export/data/compare.h");

/* Kernels refuse a longer argument, and a script is passed to Python as one. */
enum { LONGEST_SCRIPT = 120000 };

static bool write_makefile(struct writer *writer, const char *name, const char *extension,
                           const char *const *flags)
{
    SCOPED(buffer_free) struct buffer text = {0};
    buffer_format(&text, "%s: %s%s\n\t%s -O2 -static", name, name, extension,
                  text_is(extension, ".c") ? "$(CC)" : "$(CXX)");
    EACH (flag, flags) {
        SCOPED(drop_text) char *word = text_shell_word(*flag);
        if (!strpbrk(word, "$\n"))
            buffer_format(&text, " %s", word);
    }
    buffer_add_text(&text, " -o $@ $< -lm\n");
    writer_note(writer, NULL,
                "CMS takes the %s only as a built file, and would do without it in silence; run "
                "`make -C check` in the package before importing it",
                name);
    return writer_text(writer, "check/Makefile", buffer_text(&text));
}

static void add_c_string(struct buffer *code, const char *text)
{
    buffer_add_text(code, "\"");
    for (const unsigned char *byte = (const unsigned char *)text; *byte; byte++) {
        bool is_plain = *byte >= ' ' && *byte <= '~' && !strchr("\"\\?", *byte);
        buffer_format(code, is_plain ? "%c" : "\\%03o", *byte);
    }
    buffer_add_text(code, "\"");
}

static bool define_arguments(struct writer *writer, const struct tool *tool, struct buffer *code)
{
    static const char *const meanings[][2] = {
        {"{input}", "cms_input"},          {"{output}", "cms_output"},
        {"{answer}", "cms_answer"},        {"{feedback}", "\"./\""},
        {"{points}", "\"100\""},           {"{score_file}", "\"cms-score\""},
        {"{message_file}", "\"cms-note\""}};
    const struct problem *problem = writer->problem;
    SCOPED(list_free) struct list args = {0};
    list_extend(&args, tool->args ? tool->args : protocol_row(tool->protocol)->args);
    list_extend(&args, problem->tests[0].checker_args);
    for (size_t i = 0; i < problem->test_count; i++) {
        if (!list_equal(problem->tests[i].checker_args, problem->tests[0].checker_args))
            return fail(writer->err, 0, "CMS cannot give %s other arguments for each test",
                        tool->source.name);
    }
    buffer_add_text(code, "#define CMS_ARGS");
    EACH (arg, args.items) {
        size_t at = 0;
        while (at < COUNT_OF(meanings) && !text_is(meanings[at][0], *arg))
            at++;
        buffer_format(code, " %s", at < COUNT_OF(meanings) ? meanings[at][1] : "");
        if (at == COUNT_OF(meanings))
            add_c_string(code, *arg);
        buffer_add_text(code, ",");
    }
    buffer_add_text(code, "\n");
    return true;
}

/* What a partial score earns, as the adapter's CMS_PARTIAL; and the points of all such tests. */
static int partial_rule(const struct problem *problem, double *points)
{
    int rule = 0;
    *points = -1;
    for (const struct test *test = problem->tests; test != problem->tests + problem->test_count;
         test++) {
        double full = test->points > 0 ? test->points : problem->groups[test->group].max_score;
        bool counts = test->checker_score == CHECKER_SCORE_OPTIONAL ||
                      test->checker_score == CHECKER_SCORE_FOR_GROUP;
        rule = GREATER(rule, counts ? 2 : test->checker_score == CHECKER_SCORE_IGNORED);
        if (full > 0 && !test->sample)
            *points = *points < 0 || *points == full ? full : 0;
    }
    *points = GREATER(*points, 0);
    return rule;
}

static bool define_reading(struct writer *writer, const struct tool *tool, struct buffer *code)
{
    static const char *const readers[READ_RATIO + 1] = {
        [READ_TESTLIB] = "TESTLIB",        [READ_KATTIS] = "KATTIS",
        [READ_NUMBER] = "NUMBER",          [READ_THREE_LINES] = "THREE_LINES",
        [READ_SCORE_FILE] = "SCORE_FILE",  [READ_STATUS] = "STATUS",
        [READ_ZERO_OR_ONE] = "ZERO_OR_ONE"};
    static const char *const shares[] = {[SCALE_UNSTATED] = "(x) == 0 ? 0 : -1",
                                         [SCALE_SHARE] = "x",
                                         [SCALE_PERCENT] = "(x) / 100",
                                         [SCALE_POINTS] = "(x) / (double)(CMS_POINTS)",
                                         [SCALE_SHARE_OR_PERCENT] = "(x) > 1 ? (x) / 100 : (x)"};
    const struct problem *problem = writer->problem;
    const struct protocol_row *row = protocol_row(tool->protocol);
    enum score_scale scale = problem_scale(problem);
    double points = 0;
    int partial = partial_rule(problem, &points);
    if (!readers[row->reader] || row->output_name)
        return fail(writer->err, 0, "there is no adapter from the convention %s to CMS's",
                    row->name);
    if (partial == 2 && points == 0 && scale == SCALE_POINTS)
        writer_note(writer, tool->source.path,
                    "CMS does not tell it what a test is worth, so a score in points, and not as "
                    "a share, would be a judge error");
    buffer_format(code,
                  "#define CMS_READER CMS_%s\n#define CMS_INTERACTS %d\n#define CMS_PARTIAL %d\n"
                  "#define CMS_SHARE(x) (%s)\n#define CMS_POINTS %.17g\n",
                  readers[row->reader], tool == &problem->interactor, partial, shares[scale],
                  points);
    return true;
}

/* The jury's own files go under check/jury/, and one file in check/ includes its sources. */
static bool include_sources(struct writer *writer, const struct portable_program *program,
                            struct buffer *code)
{
    for (const struct portable_file *file = program->files;
         file != program->files + program->file_count; file++) {
        if (strpbrk(file->name, "\"\\\n"))
            return fail(writer->err, 0, "the name %s cannot be included; rename it", file->name);
        if (file->is_source)
            buffer_format(code, "#include \"jury/%s\"\n", file->name);
        if (!writer_put(writer, writer_format(writer, "check/jury/%s", file->name), file->bytes,
                        file->length))
            return false;
    }
    return true;
}

/* A script that speaks CMS's convention needs no building. */
static bool write_script(struct writer *writer, const char *name, const struct portable_file *file,
                         bool is_python)
{
    const char *path = writer_format(writer, "check/%s", name);
    SCOPED(buffer_free) struct buffer text = {0};
    buffer_add_text(&text,
                    is_python && !text_starts(file->bytes, "#!") ? "#!/usr/bin/python3\n" : "");
    buffer_add(&text, file->bytes, file->length);
    return writer_put(writer, path, text.bytes, text.length) &&
           writer_make_executable(writer, path);
}

static bool write_tool(struct writer *writer, const char *name, const struct tool *tool)
{
    const struct problem *problem = writer->problem;
    struct portable_program program;
    SCOPED(buffer_free) struct buffer code = {0};
    if (!writer->gather(writer, &tool->source, &program))
        return false;
    bool is_c = text_is(program.language, "c"), compiles = is_c || text_is(program.language, "cpp");
    bool is_python = text_is(program.language, "python3") && program.file_count == 1;
    bool suits = tool == &problem->manager ||
                 (tool->protocol == PROTOCOL_CMS && !tool->args &&
                  !problem->tests[0].checker_args && problem_scale(problem) == SCALE_SHARE);
    if (is_python)
        writer_note(writer, tool->source.path, "CMS's workers need /usr/bin/python3 to run it");
    if (suits && (is_python || (program.scripted && program.file_count == 1)))
        return write_script(writer, name, program.files, is_python);
    if (!compiles && !(is_python && program.files->length < LONGEST_SCRIPT))
        return fail(writer->err, 0,
                    "%s cannot become one executable for CMS; write it in C, in C++ or as one "
                    "Python 3 file",
                    tool->source.name);
    if (!suits && !(define_arguments(writer, tool, &code) && define_reading(writer, tool, &code) &&
                    writer_text(writer, "check/adapter.h", cms_adapter)))
        return false;
    if (is_python) {
        buffer_add_text(&code, "#define CMS_COMMAND \"python3\", \"-c\", ");
        add_c_string(&code, program.files->bytes);
        buffer_add_text(&code, "\n#include \"adapter.h\"\nint main(void) { return 1; }\n");
    } else {
        buffer_add_text(&code, suits ? "" : "#include \"adapter.h\"\n");
        if (!include_sources(writer, &program, &code))
            return false;
    }
    const char *extension = is_c || is_python ? ".c" : ".cpp";
    return writer_text(writer, writer_format(writer, "check/%s%s", name, extension), code.bytes) &&
           write_makefile(writer, name, extension, compiles ? program.flags : NULL);
}

static bool is_alike(const struct comparison *a, const struct comparison *b)
{
    return a->mode == b->mode && a->ignore_case == b->ignore_case && a->numeric == b->numeric &&
           a->absolute_tolerance == b->absolute_tolerance &&
           a->relative_tolerance == b->relative_tolerance;
}

/* Without a checker, CMS compares tokens line by line. */
static bool write_comparison(struct writer *writer)
{
    const struct problem *problem = writer->problem;
    const struct comparison *comparison = &problem->tests[0].comparison;
    for (size_t i = 0; i < problem->test_count; i++) {
        if (!is_alike(comparison, &problem->tests[i].comparison))
            return fail(writer->err, 0, "CMS has one way to compare outputs for all tests");
    }
    if (comparison->mode > COMPARE_BYTES)
        return fail(writer->err, 0, "CMS has no comparison like this problem's; write a checker");
    bool by_tokens =
        comparison->mode == COMPARE_TOKENS || comparison->numeric || comparison->ignore_case;
    if (comparison->exact_space || comparison->blank_lines != BLANK_LINES_FORGIVEN_AT_END ||
        comparison->mode != (by_tokens ? COMPARE_TOKENS : COMPARE_TOKENS_BY_LINE))
        writer_note(writer, NULL, "white space in an output is not judged quite as it is here");
    if (!by_tokens)
        return true;
    const char *code = writer_format(
        writer,
        "#define IGNORE_CASE %d\n#define NUMERIC %d\n#define ABSOLUTE_TOLERANCE %.17g\n"
        "#define RELATIVE_TOLERANCE %.17g\n#include \"compare.h\"\n",
        comparison->ignore_case, comparison->numeric, comparison->absolute_tolerance,
        comparison->relative_tolerance);
    return writer_text(writer, "check/checker.c", code) &&
           writer_text(writer, "check/compare.h", cms_comparer) &&
           write_makefile(writer, "checker", ".c", NULL);
}

bool cms_write_tools(struct writer *writer)
{
    const struct problem *problem = writer->problem;
    const struct tool *partner =
        problem->kind == KIND_INTERACTIVE ? &problem->interactor : &problem->manager;
    if (!partner->source.path)
        return problem->checker.source.path ? write_tool(writer, "checker", &problem->checker)
                                            : write_comparison(writer);
    if (problem->checker.source.path)
        return fail(writer->err, 0, "CMS runs no checker after %s; have that give the verdict",
                    partner->source.name);
    if (partner == &problem->manager &&
        (partner->protocol != PROTOCOL_CMS || problem->communication.descriptor_numbers))
        return fail(writer->err, 0, "the manager %s does not follow CMS's convention",
                    partner->source.name);
    return write_tool(writer, "manager", partner);
}
