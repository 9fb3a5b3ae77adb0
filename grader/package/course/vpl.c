/* An activity of Moodle's Virtual Programming Lab: vpl_evaluate.cases, and the files beside it. */
#include "package/course/course.h"

#include "base/path.h"
#include "base/text.h"
#include "package/formats.h"
#include "package/solutions.h"
#include "source/language.h"
#include "syntax/vpl_cases.h"

#include <math.h>

#define EXECUTION_FOLDER "execution"

enum { USUAL_SECONDS = 25, USUAL_GRADE = 100, MOST_OUTPUT_KIB = 256, MOST_STATUS = 255 };

/* What a vpl_run.sh takes from the scripts that VPL puts beside it. */
static const char helpers[] =
    "check_program() { for PROGRAM; do command -v \"$PROGRAM\" >/dev/null && return; done; }\n"
    "get_source_files() { SOURCE_FILES=$(for e; do ls -- *.\"$e\" 2>/dev/null; done); }\n"
    "get_first_source_file() { FIRST_SOURCE_FILE=$(for e; do ls -- *.\"$e\" 2>/dev/null; done | "
    "head -n 1); }\n"
    "apply_run_mode() { :; }\n";

struct vpl {
    struct reader *reader;
    const char *path;
    struct vpl_cases cases;
    struct teacher_files files;
    double range; /* of the grades; 0 until it is known */
    double seconds;
    bool runs_other_programs; /* than the submission, such as the teacher's tests */
};

static void drop_vpl(struct vpl *vpl)
{
    teacher_files_free(&vpl->files);
}

/* Its commands; none if it is absent or, as VPL leaves it, empty. */
static bool read_script(struct reader *reader, const char *name, struct shell_script *script)
{
    const char *text = NULL;
    return reader_text(reader, course_find(reader, name), &reader->temporary, &text) &&
           (course_parse(reader, text, script) ||
            fail_in(reader->err, "%s/%s", reader->top.path, name));
}

/* The activity's settings are in Moodle, which hands them to the evaluator in this file. */
static bool read_environment(struct vpl *vpl)
{
    struct reader *reader = vpl->reader;
    struct lines lines = {0};
    const char *path = course_find(reader, "vpl_environment.sh");
    if (path && !reader_lines(reader, path, &lines))
        return false;
    for (char *line; (line = lines_next(&lines));) {
        SCOPED(list_free) struct list words = list_of_pieces(line, BLANKS "='\"");
        const char *name = words.count > 1 ? words.items[words.count - 2] : "";
        double *value = text_is(name, "VPL_GRADEMAX")  ? &vpl->range
                        : text_is(name, "VPL_MAXTIME") ? &vpl->seconds
                                                       : NULL;
        if (value && !(text_to_number(words.items[words.count - 1], value) && *value > 0 &&
                       *value <= MOST_POINTS))
            return fail(reader->err, 0, "%s: line %zu: %s must be a number above 0", path,
                        lines.number, name);
    }
    return true;
}

static bool read_scripts(struct vpl *vpl)
{
    struct reader *reader = vpl->reader;
    struct shell_script evaluate, run;
    const char *setup = NULL, *path = NULL;
    if (!read_script(reader, "vpl_evaluate.sh", &evaluate) ||
        !read_script(reader, "vpl_run.sh", &run))
        return false;
    if (evaluate.count)
        return fail(reader->err, 0,
                    "%s/vpl_evaluate.sh replaces VPL's evaluator, which is not supported; remove "
                    "it to grade by the cases",
                    reader->top.path);
    if (!run.count)
        return true;
    if (strstr(run.text, "VPL_SUBFILE"))
        return fail(reader->err, 0,
                    "%s/vpl_run.sh: VPL_SUBFILES is not supported; name the files, as in *.c",
                    reader->top.path);
    SCOPED(drop_text) char *script = xformat("%s%s", helpers, run.text);
    if (!course_offline(reader, script, &setup) ||
        !teacher_files_study(reader, &vpl->files, run.text, false))
        return fail_in(reader->err, "%s/vpl_run.sh", reader->top.path);
    if (!reader_scratch_file(reader, NULL, setup, &path) ||
        !reader_provide(reader, path, "vpl_run.sh") || !reader_empty_file(reader, &path) ||
        !reader_provide(reader, path, "common_script.sh") ||
        !reader_provide(reader, path, "vpl_environment.sh"))
        return false;
    reader->problem->drivers.setup = "rm -f vpl_execution; bash vpl_run.sh; chmod +x vpl_execution";
    vpl->files.fills_in_code = true;
    return true;
}

/* In points, or as a percentage if it has a %. */
static bool read_reduction(const struct vpl_case *one, double *amount, bool *is_share)
{
    SCOPED(drop_text)
    char *number = xstrndup(one->grade_reduction, strcspn(one->grade_reduction, BLANKS "%"));
    *is_share = text_ends(one->grade_reduction, "%");
    return text_to_number(number, amount) && *amount >= 0 && *amount <= MOST_POINTS;
}

/* A reduction in points means little without the activity's greatest grade. */
static void settle_range(struct vpl *vpl)
{
    size_t in_points = 0;
    double sum = 0;
    for (size_t i = 0; i < vpl->cases.count; i++) {
        double amount = 0;
        bool is_share = false;
        if (vpl->cases.items[i].grade_reduction &&
            read_reduction(&vpl->cases.items[i], &amount, &is_share) && !is_share) {
            in_points++;
            sum += amount;
        }
    }
    if (vpl->range > 0)
        return;
    bool adds_up =
        in_points == vpl->cases.count &&
        (fabs(sum - 10) < 0.02 || fabs(sum - 20) < 0.02 || fabs(sum - USUAL_GRADE) < 0.02);
    vpl->range = adds_up ? round(sum) : USUAL_GRADE;
    if (sum > 0 && !adds_up)
        reader_warn(vpl->reader, vpl->path,
                    "its reductions in points are taken from Moodle's default grade of 100; for "
                    "another, put VPL_GRADEMAX=10 in a vpl_environment.sh beside it");
}

/* Words part at spaces, and quotes count only at a word's start. */
static const char *const *split_arguments(struct reader *reader, const char *text)
{
    SCOPED(list_free) struct list words = {0};
    for (text += strspn(text, " "); *text; text += strspn(text, " ")) {
        bool is_quoted = *text == '\'' || *text == '"';
        const char *end = strchrnul(text + is_quoted, is_quoted ? *text : ' ');
        list_take(&words, xstrndup(text + is_quoted, (size_t)(end - text) - is_quoted));
        text = end + (*end != '\0');
    }
    return arena_list(reader->arena, words.items);
}

static bool read_start(struct vpl *vpl, const struct vpl_case *one, struct test *test)
{
    struct reader *reader = vpl->reader;
    const char *const *args = split_arguments(reader, one->arguments ? one->arguments : "");
    const char *program =
        one->program && *one->program && !text_is(path_name(one->program), "vpl_test")
            ? one->program
            : NULL;
    if (!program && !reader->problem->drivers.setup) {
        test->args = args;
        return true;
    }
    if (program && *program == '/' && !path_is_file(program))
        return fail(reader->err, 0, "it runs %s, which this machine lacks; install it", program);
    SCOPED(buffer_free) struct buffer line = {0};
    SCOPED(drop_text) char *first = text_shell_word(program ? program : "vpl_execution");
    buffer_format(&line, "%s%s", strchr(first, '/') ? "" : "./", first);
    EACH (arg, args) {
        SCOPED(drop_text) char *word = text_shell_word(*arg);
        buffer_format(&line, " %s", word);
    }
    test->command = arena_text(reader->arena, line.bytes);
    vpl->runs_other_programs |= program != NULL;
    return teacher_files_study(reader, &vpl->files, test->command, true);
}

static bool read_wanted(struct reader *reader, const struct vpl_case *one, struct test *test)
{
    SCOPED(buffer_free) struct buffer answer = {0};
    int64_t status = 0;
    if (one->exit_code && (!text_to_integer(one->exit_code, &status) || status < -MOST_STATUS ||
                           status > MOST_STATUS))
        return fail(reader->err, 0, "the expected exit code must be a whole number up to %d",
                    MOST_STATUS);
    if (!one->output_count && !one->exit_code)
        return fail(
            reader->err, 0,
            "it has no output, so VPL fails it for everyone; add a line such as output = 5");
    /* A negative code asks for both the status and the output. */
    test->status.rule = !one->exit_code                    ? EXIT_ANY
                        : status < 0 || !one->output_count ? EXIT_STATED
                                                           : EXIT_SUFFICES;
    test->status.value = (int)labs(status);
    test->any_output = !one->output_count;
    for (size_t i = 0; i < one->output_count; i++) {
        if (strstr(one->outputs[i], VPL_ALTERNATIVE))
            return fail(reader->err, 0,
                        "an output may not hold the line that parts two alternatives; change it");
        buffer_format(&answer, "%s%s", i ? VPL_ALTERNATIVE : "", one->outputs[i]);
    }
    return reader_scratch_file(reader, NULL, one->input, &test->input) &&
           reader_scratch_file(reader, NULL, buffer_text(&answer), &test->answer);
}

static bool read_case(struct vpl *vpl, const struct vpl_case *one)
{
    struct reader *reader = vpl->reader;
    size_t number = reader->problem->test_count + 1;
    /* VPL shows a failed case's data, unless it has a message to show in their place. */
    struct test test = {.name = one->name && *one->name
                                    ? arena_format(reader->arena, "%zu: %s", number, one->name)
                                    : arena_format(reader->arena, "%zu", number),
                        .sample = !one->fail_message || !*one->fail_message,
                        .points = vpl->range / (double)vpl->cases.count,
                        .comparison.mode = COMPARE_VPL,
                        .errors_are_output = true};
    bool is_share = false;
    if (one->variation && *one->variation)
        return fail(reader->err, 0,
                    "variations are not supported, as Moodle alone knows each student's; keep the "
                    "cases of one, without that key");
    if (one->grade_reduction && !read_reduction(one, &test.points, &is_share))
        return fail(reader->err, 0,
                    "the grade reduction must be points or a percentage, such as 2.5 or 10%%");
    test.points *= is_share ? vpl->range / 100 : 1;
    if (one->swallowed_line)
        reader_warn(reader, vpl->path,
                    "line %zu is text, here as in VPL, since it follows an input or output; to "
                    "have it count as a key, move it before them",
                    one->swallowed_line);
    reader->problem->groups[0].deductible += test.points;
    return read_start(vpl, one, &test) && read_wanted(reader, one, &test) &&
           reader_add_test(reader, test);
}

/* An activity from VPL holds the teacher's code; a repository more often holds solutions. */
static bool provide_files(struct vpl *vpl)
{
    struct reader *reader = vpl->reader;
    const char *execution = course_find(reader, EXECUTION_FOLDER);
    bool is_download = course_find(reader, "vpl_run.sh") && course_find(reader, "vpl_debug.sh");
    list_extend(&vpl->files.withheld, LIST("vpl_*", EXECUTION_FOLDER));
    EACH_ENTRY (entry, &reader->top) {
        if (entry->is_folder || !language_is_code(entry->name) ||
            text_starts(entry->name, "vpl_") || vpl->files.fills_in_code)
            continue;
        if (!vpl->runs_other_programs)
            list_add(&vpl->files.students, entry->name);
        if (is_download)
            reader_doubt(reader, DOUBT_SETTINGS, reader_join(reader, reader->top.path, entry->name),
                         "if it is built with each submission, move it into " EXECUTION_FOLDER
                         "/; if it is a solution, into solutions/");
    }
    return teacher_files_provide(reader, &vpl->files) &&
           (!execution || reader_provide(reader, execution, ""));
}

bool vpl_read(struct reader *reader)
{
    SCOPED(drop_vpl) struct vpl vpl = {.reader = reader, .seconds = USUAL_SECONDS};
    struct lines lines;
    if (!reader_manifest(reader, "vpl_evaluate.cases", &vpl.path) ||
        !reader_lines(reader, vpl.path, &lines) || !read_environment(&vpl) || !read_scripts(&vpl))
        return false;
    if (!vpl_cases_parse(&lines, &reader->temporary, &vpl.cases, reader->err))
        return fail_in(reader->err, "%s", vpl.path);
    if (!vpl.cases.count)
        return fail(reader->err, 0,
                    "%s has no cases; add lines such as case = small, input = 2 3 and output = 5",
                    vpl.path);
    settle_range(&vpl);
    reader_add_group(
        reader, 0,
        (struct group){
            .name = "", .score_rule = SCORE_SUM, .max_score = vpl.range, .deducts = true});
    reader_set_limits(
        reader,
        fmin(fmax(floor(vpl.seconds / (double)vpl.cases.count), DEFAULT_SECONDS), MOST_SECONDS), 0,
        MOST_OUTPUT_KIB / 1024.0);
    reader->problem->scored = reader->problem->tests_are_listed = reader->states_comparison = true;
    for (size_t i = 0; i < vpl.cases.count; i++) {
        if (!read_case(&vpl, &vpl.cases.items[i]))
            return fail_in(reader->err, "%s: the case at line %zu", vpl.path,
                           vpl.cases.items[i].line);
    }
    return provide_files(&vpl) && solutions_read_usual(reader);
}
