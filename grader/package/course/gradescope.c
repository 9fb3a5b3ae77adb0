/* Gradescope's folders of tests, each with an input, an output and perhaps a run.sh of its own. */
#include "package/course/course.h"

#include "base/clock.h"
#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "package/formats.h"
#include "package/solutions.h"
#include "package/yaml_keys.h"

#include <math.h>

#define SOURCE "/autograder/source"
#define SUBMISSION "/autograder/submission"
#define ERRORS_FILE "standard-error"

struct gradescope {
    struct reader *reader;
    struct teacher_files files;
};

static void drop_gradescope(struct gradescope *gradescope)
{
    teacher_files_free(&gradescope->files);
}

static const char *file_in(struct reader *reader, const char *folder, const char *name)
{
    const char *path = course_find(reader, reader_join(reader, folder, name));
    return path && path_is_file(path) ? path : NULL;
}

/* The name of the folder of tests, or NULL. A run.sh at the top alone may be anybody's. */
static const char *find_tests(struct reader *reader, struct listing *tests)
{
    bool is_autograder = file_in(reader, "", "run.sh") && (file_in(reader, "", "run_autograder") ||
                                                           file_in(reader, "", "compile.sh"));
    EACH (name, LIST("test_data", "tests")) {
        if (!reader_list_inner(reader, reader->top.path, *name, tests))
            continue;
        EACH_ENTRY (entry, tests) {
            const char *folder = entry->is_folder ? reader_join(reader, *name, entry->name) : NULL;
            if (folder && file_in(reader, folder, "output") &&
                (is_autograder || file_in(reader, folder, "run.sh") ||
                 file_in(reader, folder, "settings.yml")))
                return *name;
        }
    }
    return NULL;
}

bool autograder_matches(struct reader *reader)
{
    struct listing tests;
    return find_tests(reader, &tests);
}

/* Here a submission and the teacher's files lie in one folder from the start. */
static bool is_copy_of_submission(struct gradescope *gradescope, const struct shell_part *part)
{
    size_t count = list_length(part->words);
    if (!list_has(LIST("cp", "mv"), shell_program(part)) || count < 3)
        return false;
    const char *target = part->words[count - 1];
    target += text_starts(target, SOURCE) ? strlen(SOURCE) : *target == '.';
    target += *target == '/';
    bool stays = false;
    for (size_t i = 1; i + 1 < count; i++) {
        const char *name = text_starts(part->words[i], SUBMISSION "/")
                               ? part->words[i] + strlen(SUBMISSION "/")
                               : NULL;
        if (!name)
            continue;
        list_add(&gradescope->files.students, name);
        stays = !*target || text_is(target, name);
        gradescope->files.fills_in_code = !strpbrk(name, "*?$") && *name && !text_is(name, ".");
    }
    return stays;
}

static bool read_script(struct gradescope *gradescope, const char *path, const char **command)
{
    struct reader *reader = gradescope->reader;
    SCOPED(buffer_free) struct buffer kept = {0};
    struct shell_script script;
    const char *text = NULL;
    size_t copied = 0;
    if (!reader_text(reader, path, &reader->temporary, &text))
        return false;
    text += text_starts(text, "#!") ? strcspn(text, "\n") : 0;
    if (!course_parse(reader, text, &script))
        return fail_in(reader->err, "%s", path);
    EACH_IN (part, script.parts, script.count) {
        if (is_copy_of_submission(gradescope, part)) {
            buffer_format(&kept, "%.*strue", (int)(part->start - copied), text + copied);
            copied = part->end;
        }
    }
    buffer_add_text(&kept, text + copied);
    SCOPED(drop_text) char *half = text_replace(buffer_text(&kept), SOURCE, "$top");
    SCOPED(drop_text) char *moved = text_replace(half, SUBMISSION, "$top");
    SCOPED(drop_text)
    char *whole = xformat("%s%s", text_is(moved, buffer_text(&kept)) ? "" : "top=$PWD\n", moved);
    return (course_offline(reader, whole, command) &&
            teacher_files_study(reader, &gradescope->files, *command, false)) ||
           fail_in(reader->err, "%s", path);
}

static bool read_settings(struct reader *reader, const char *path, struct test *test)
{
    SCOPED(drop_json) cJSON *yaml = NULL;
    double seconds = 1;
    size_t visibility = 0;
    test->points = 1;
    if (!yaml_load(reader, path, &yaml))
        return false;
    if (!yaml_number(reader, yaml, "weight", 0, MOST_POINTS, &test->points) ||
        !yaml_number(reader, yaml, "timeout", LEAST_SECONDS, MOST_SECONDS, &seconds) ||
        !yaml_choice(reader, yaml, "visibility",
                     LIST("visible", "hidden", "after_due_date", "after_published"), &visibility))
        return fail_in(reader->err, "%s", path);
    yaml_warn_of_keys(reader, path, yaml, LIST("weight", "timeout", "visibility", "msg"),
                      LIST("weight", "timeout", "visibility"));
    test->sample = visibility == 0;
    test->limits.time_us = llround(seconds * SECOND_US);
    return true;
}

/* The other files in a test's folder lie where its script expects them, for this test alone. */
static bool copy_data(struct reader *reader, const char *folder, struct test *test)
{
    struct driver all = {0}; /* as a list of files */
    if (!reader_driver_folder(reader, course_find(reader, folder), &all))
        return false;
    for (size_t i = 0; i < all.file_count; i++) {
        const char *name = all.files[i].name;
        if (list_has(LIST("output", "err", "settings.yml", "run.sh"), name) ||
            (text_is(name, "input") && !strstr(test->command, "/input")))
            continue;
        if (!test->files && !reader_scratch_folder(reader, &test->files))
            return false;
        SCOPED(drop_text) char *place = xformat("%s/%s/%s", test->files, folder, name);
        if (!file_copy(all.files[i].path, place, 0644, reader->err))
            return false;
    }
    return true;
}

static bool read_test(struct gradescope *gradescope, const char *folder)
{
    struct reader *reader = gradescope->reader;
    const char *own_script = file_in(reader, folder, "run.sh"),
               *errors = file_in(reader, folder, "err");
    const char *script = own_script ? own_script : file_in(reader, "", "run.sh");
    struct test test = {.name = path_name(folder),
                        .input = file_in(reader, folder, "input"),
                        .answer = file_in(reader, folder, "output"),
                        .binary = true,
                        .comparison.mode = COMPARE_BYTES,
                        .status.rule = EXIT_ANY};
    if (!test.answer)
        return fail(reader->err, 0,
                    "%s/%s has no file named output; add it, or move the folder away",
                    reader->top.path, folder);
    if (!read_settings(reader, file_in(reader, folder, "settings.yml"), &test) ||
        (script && !read_script(gradescope, script, &test.command)) ||
        (!test.input && !reader_empty_file(reader, &test.input)))
        return false;
    if (!test.command && (errors || reader->problem->drivers.setup))
        return fail(reader->err, 0, "%s/%s has no run.sh, and there is none at the top; add one",
                    reader->top.path, folder);
    if (test.command && (strstr(test.command, "$0") || strstr(test.command, "BASH_SOURCE"))) {
        SCOPED(drop_text) char *quoted = text_shell_word(test.command);
        SCOPED(drop_text)
        char *name = text_shell_word(own_script ? reader_join(reader, folder, "run.sh") : "run.sh");
        SCOPED(drop_text) char *named = text_replace(quoted, "BASH_SOURCE[0]", "0");
        test.command = arena_format(reader->arena, "bash -c %s ./%s", named, name);
    }
    if (errors) {
        struct written_file *file = arena_alloc(reader->arena, sizeof *file);
        *file = (struct written_file){ERRORS_FILE, errors};
        test.writes = file;
        test.write_count = 1;
        test.command = arena_format(reader->arena, "exec 2>" ERRORS_FILE "\n%s", test.command);
    }
    reader->problem->groups[0].max_score += test.points;
    return (!test.command || copy_data(reader, folder, &test)) && reader_add_test(reader, test);
}

static int compare_naturally(const void *left, const void *right)
{
    return text_natural_order(((const struct entry *)left)->name,
                              ((const struct entry *)right)->name);
}

bool autograder_read(struct reader *reader)
{
    SCOPED(drop_gradescope) struct gradescope gradescope = {.reader = reader};
    struct problem *problem = reader->problem;
    struct listing tests;
    const char *folder = find_tests(reader, &tests), *build = file_in(reader, "", "compile.sh"),
               *setup = "";
    if (build && !read_script(&gradescope, build, &setup))
        return false;
    problem->drivers.setup = *setup ? setup : NULL;
    reader_add_group(reader, 0, (struct group){.name = "", .score_rule = SCORE_SUM});
    SORT(tests.entries, tests.count, compare_naturally);
    EACH_ENTRY (entry, &tests) {
        if (entry->is_folder && !read_test(&gradescope, reader_join(reader, folder, entry->name)))
            return false;
    }
    problem->scored = problem->groups[0].max_score > 0;
    reader->states_comparison = true;
    reader_widen_limits(reader);
    list_extend(&gradescope.files.withheld,
                LIST(folder, "run_tests.py", "test_generator.py", "requirements.txt", "run.sh"));
    return teacher_files_provide(reader, &gradescope.files) && solutions_read_usual(reader);
}
