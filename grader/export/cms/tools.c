/*
 * Writing the checker or manager for CMS, which takes each as one static executable. A tool of
 * another convention is compiled together with an adapter, and check/Makefile builds the result.
 */
#include "export/cms/cms.h"

#include "base/embed.h"
#include "base/text.h"
#include "export/adapter.h"

EMBED_FILE(cms_adapter, "grader/export/data/adapter_cms.h");
EMBED_FILE(cms_comparer, "grader/export/data/compare.h");
EMBED_FILE(cms_launcher, "grader/export/data/adapter_python.py");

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
    buffer_add_text(&text, " $(CFLAGS) -o $@ $< -lm\n");
    writer_note(writer, NULL,
                "CMS takes the %s only as a built file, and would do without it in silence; run "
                "`make -C check` in the package before importing it",
                name);
    return writer_text(writer, "check/Makefile", buffer_text(&text));
}

static void define_arguments(const struct problem *problem, const struct tool *tool,
                             struct buffer *code)
{
    static const char *const files[][2] = {
        {"{input}", "input"}, {"{output}", "user_out"},  {"{answer}", "answer"},
        {"{feedback}", "./"}, {"{score_file}", "score"}, {"{message_file}", "message"}};
    SCOPED(list_free) struct list args = {0};
    bool has_own = tool->args || tool == &problem->manager;
    list_extend(&args, has_own ? tool->args : protocol_row(tool->protocol)->args);
    list_extend(&args, problem->tests[0].checker_args);
    buffer_add_text(code, "#define CMS_ARGS ");
    EACH (arg, args.items) {
        const char *word = *arg;
        for (size_t i = 0; i < COUNT_OF(files); i++)
            word = text_is(*arg, files[i][0]) ? files[i][1] : word;
        adapter_add_string(code, word);
        buffer_add_text(code, ",");
    }
    buffer_add_text(code, "\n");
}

/* CMS does not tell a tool which test it is on, so one rule must serve them all. */
struct score_rule_for_all {
    enum score_mode mode;
    double worth; /* 0 if it varies */
};

static enum score_mode mode_of(const struct test *test)
{
    switch (test->checker_score) {
    case CHECKER_SCORE_PASS_FAIL:
        return MODE_PASS_FAIL;
    case CHECKER_SCORE_IGNORED:
        return MODE_IGNORE;
    case CHECKER_SCORE_FORBIDDEN:
        return MODE_NO_SCORE;
    default:
        return MODE_SHARE;
    }
}

static bool earns(const struct problem *problem, const struct test *test)
{
    const struct group *group = &problem->groups[test->group];
    return !problem->scored || (!group->score_ignored && group->max_score > 0);
}

static struct score_rule_for_all find_score_rule(struct writer *writer)
{
    const struct problem *problem = writer->problem;
    const struct test *first = NULL;
    bool modes_differ = false, worths_differ = false, has_gates = false;
    for (size_t i = 0; i < problem->test_count; i++) {
        const struct test *test = &problem->tests[i];
        if (!earns(problem, test))
            continue;
        first = first ? first : test;
        modes_differ |= mode_of(test) != mode_of(first);
        worths_differ |= adapter_worth(problem, test) != adapter_worth(problem, first);
    }
    for (size_t i = 0; i < problem->group_count; i++)
        has_gates |= problem->groups[i].required_count > 0;
    first = first ? first : problem->tests;
    struct score_rule_for_all rule = {modes_differ ? MODE_SHARE : mode_of(first),
                                      worths_differ ? 0 : adapter_worth(problem, first)};
    if (!writer->scores) {
        rule.mode = modes_differ || has_gates ? MODE_NO_SCORE : rule.mode;
        return rule;
    }
    if (modes_differ)
        writer_lose(writer, LOSS_SCORES, NULL,
                    "a partial score will count in every subtask, even one that is all or nothing");
    if (has_gates && rule.mode == MODE_SHARE)
        writer_lose(writer, LOSS_SCORES, NULL,
                    "a partial score in a subtask will cap those that require it");
    if (worths_differ && writer->scores == GIVES_POINTS && rule.mode != MODE_IGNORE) {
        writer_lose(writer, LOSS_SCORES, NULL,
                    "CMS does not tell a checker what a test is worth, so a score in points will "
                    "be a judge error, and a checker that asks is told 100");
        rule.mode = rule.mode == MODE_PASS_FAIL ? MODE_NO_SCORE : rule.mode;
    }
    return rule;
}

static bool write_adapter(struct writer *writer, const struct tool *tool,
                          const struct portable_program *program, struct score_rule_for_all rule,
                          struct buffer *code)
{
    const struct problem *problem = writer->problem;
    const char *role = tool == &problem->checker      ? "CHECKER"
                       : tool == &problem->interactor ? "INTERACTOR"
                                                      : "MANAGER";
    adapter_define_tool(problem, "CMS_TOOL", tool, program, code);
    define_arguments(problem, tool, code);
    buffer_format(code,
                  "#define CMS_ROLE CMS_%s\n#define CMS_MODE \"%s\"\n#define CMS_WORTH %.17g\n",
                  role, adapter_mode_name(rule.mode), rule.worth);
    if (text_is(program->language, "python3")) {
        buffer_add_text(code, "#define CMS_LAUNCHER ");
        adapter_add_string(code, cms_launcher);
        buffer_add_text(code, "\n#define CMS_SCRIPT ");
        adapter_add_string(code, program->files->bytes);
        buffer_add_text(code, "\n");
    }
    buffer_add_text(code, "#include \"adapter_cms.h\"\n");
    return adapter_write_reader(writer, "check") &&
           writer_text(writer, "check/adapter_cms.h", cms_adapter);
}

/* The jury's own files go under check/jury/, and one file in check/ includes its sources. */
static bool include_sources(struct writer *writer, const struct portable_program *program,
                            struct buffer *code)
{
    EACH_IN (file, program->files, program->file_count) {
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
    for (size_t i = 0; i < problem->test_count; i++) {
        if (!list_equal(problem->tests[i].checker_args, problem->tests[0].checker_args))
            return fail(writer->err, 0, "CMS cannot give %s other arguments for each test",
                        tool->source.name);
    }
    struct score_rule_for_all rule = find_score_rule(writer);
    bool speaks_cms = tool->protocol == PROTOCOL_CMS && !tool->args &&
                      !problem->tests[0].checker_args && problem_scale(problem) == SCALE_SHARE;
    bool suits = speaks_cms && rule.mode == MODE_SHARE;
    bool is_executable = speaks_cms && program.scripted && program.file_count == 1;
    if (is_python)
        writer_note(writer, tool->source.path, "CMS's workers need /usr/bin/python3 to run it");
    if (is_executable && !suits)
        writer_lose(writer, LOSS_SCORES, NULL, "a partial score from %s will count",
                    tool->source.name);
    if (is_executable || (is_python && suits))
        return write_script(writer, name, program.files, is_python);
    if (!compiles && !is_python)
        return fail(writer->err, 0,
                    "%s cannot become one executable for CMS; write it in C, in C++ or as one "
                    "Python 3 file",
                    tool->source.name);
    if ((!suits && !write_adapter(writer, tool, &program, rule, &code)) ||
        (compiles && !include_sources(writer, &program, &code)))
        return false;
    buffer_add_text(&code, is_python ? "int main(void) { return 1; }\n" : "");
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
    bool by_tokens =
        comparison->mode == COMPARE_TOKENS || comparison->numeric || comparison->ignore_case;
    if (!writer_compares_in_order(comparison))
        return fail(writer->err, 0, "CMS has no comparison like this problem's; write a checker");
    bool is_same = by_tokens ? comparison->mode == COMPARE_TOKENS && !comparison->exact_space
                             : comparison->mode == COMPARE_TOKENS_BY_LINE &&
                                   comparison->blank_lines == BLANK_LINES_FORGIVEN_AT_END;
    if (!is_same)
        writer_lose(writer, LOSS_COMPARISON, NULL,
                    "white space in an output will not be judged quite as it is here");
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
