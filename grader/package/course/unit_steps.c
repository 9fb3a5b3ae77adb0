/* Steps that only start unit tests. The grader runs those itself, each with its own verdict. */
#include "package/course/course.h"

#include "base/path.h"
#include "base/text.h"
#include "package/unit_tests.h"
#include "source/lexer.h"

#include <fnmatch.h>

/* The lists last as long as the reader. */
struct unit_call {
    const char *framework;
    const char *folder;     /* that it is started in, from the top; or "" */
    const char **selectors; /* for unit_tests_select(); none: all that `names` finds */
    size_t selector_count;
    const char *const *names; /* patterns of the names of the files that are looked into */
    const char *keywords;     /* pytest's -k, or NULL */
};

static void add_selector(struct reader *reader, struct unit_call *call, const char *selector)
{
    *ARENA_PUSH(&reader->temporary, call->selectors, call->selector_count) =
        arena_text(&reader->temporary, selector);
}

static bool starts_as_any(const char *word, const char *const *starts)
{
    EACH (start, starts) {
        if (text_starts(word, *start))
            return true;
    }
    return false;
}

/* Each of these is false if it does not understand the words after the program's name. */

static bool read_pytest(struct reader *reader, const char *const *words, struct unit_call *call)
{
    static const char *const names[] = {"test_*.py", "*_test.py", NULL};
    static const char *const of_the_report[] = {"-v",          "-q",           "-s",
                                                "-x",          "-r",           "--verbose",
                                                "--quiet",     "--exitfirst",  "--maxfail=",
                                                "--tb=",       "--color=",     "--disable-",
                                                "--no-header", "--no-summary", "--failed-first",
                                                "--ff",        "--capture=",   "--import-mode=",
                                                "--junitxml=", "--junit-xml=", "--durations=",
                                                NULL};
    call->names = names;
    EACH (word, words) {
        if (text_is(*word, "-k") && word[1])
            call->keywords = *++word;
        else if (**word == '-' ? !starts_as_any(*word, of_the_report)
                               : strpbrk(*word, "[$") != NULL)
            return false;
        else if (**word != '-' && !list_has(LIST(".", "./"), *word))
            add_selector(reader, call, *word);
    }
    return !call->keywords || !strpbrk(call->keywords, "([");
}

static bool read_unittest(struct reader *reader, const char *const *words, struct unit_call *call)
{
    const char *pattern = "test*.py";
    EACH (word, words) {
        if (list_has(LIST("-p", "--pattern"), *word) && word[1])
            pattern = *++word;
        else if (**word == '-' && !list_has(LIST("-v", "-q", "-b", "-f", "-s", "--verbose",
                                                 "--failfast", "--start-directory"),
                                            *word))
            return false;
        else if (**word != '-' && !list_has(LIST("discover", ".", "./"), *word))
            add_selector(reader, call, *word);
    }
    call->names = arena_list(&reader->temporary, LIST(pattern));
    return true;
}

/* "A#one+two,B" names three. */
static void add_surefire_selectors(struct reader *reader, const char *list, struct unit_call *call)
{
    SCOPED(list_free) struct list classes = list_of_pieces(list, ", ");
    EACH (class, classes.items) {
        SCOPED(list_free) struct list parts = list_of_pieces(*class, "#+");
        if (parts.count == 1)
            add_selector(reader, call, parts.items[0]);
        for (size_t i = 1; i < parts.count; i++)
            add_selector(reader, call,
                         arena_format(&reader->temporary, "%s#%s", parts.items[0], parts.items[i]));
    }
}

static bool read_maven(struct reader *reader, const char *const *words, struct unit_call *call)
{
    static const char *const names[] = {"Test*.java", "*Test.java", "*Tests.java", "*TestCase.java",
                                        NULL};
    bool tests = false;
    call->names = names;
    EACH (word, words) {
        if (text_starts(*word, "-Dtest=")) {
            add_surefire_selectors(reader, *word + strlen("-Dtest="), call);
        } else if (list_has(LIST("-f", "--file", "-pl"), *word) && word[1]) {
            SCOPED(drop_text)
            char *folder = text_ends(*++word, ".xml") ? path_parent(*word) : xstrdup(*word);
            call->folder =
                text_is(folder, ".") ? call->folder : reader_join(reader, call->folder, folder);
        } else if (list_has(LIST("test", "verify", "package", "install", "surefire:test"), *word)) {
            tests = true;
        } else if (**word == '-' ? starts_as_any(*word, LIST("-Dskip", "-Dmaven.test", "-Dgroups",
                                                             "-DexcludedGroups", "-P"))
                                 : !list_has(LIST("clean", "compile", "test-compile"), *word)) {
            return false;
        }
    }
    return tests;
}

static bool read_gradle(struct reader *reader, const char *const *words, struct unit_call *call)
{
    bool tests = false;
    call->names = arena_list(&reader->temporary, LIST("*"));
    EACH (word, words) {
        const char *task = strrchr(*word, ':') ? strrchr(*word, ':') + 1 : *word;
        if (text_is(*word, "--tests") && word[1])
            add_selector(reader, call, *++word);
        else if (text_starts(*word, "--tests="))
            add_selector(reader, call, *word + strlen("--tests="));
        else if (list_has(LIST("test", "check", "build"), task))
            tests = true;
        else if (**word == '-' ? list_has(LIST("-x", "-p", "-b"), *word)
                               : !list_has(LIST("clean", "cleanTest"), task))
            return false;
    }
    return tests;
}

static const struct runner {
    const char *program, *framework;
    bool (*read)(struct reader *reader, const char *const *words, struct unit_call *call);
} runners[] = {
    {"pytest", "pytest", read_pytest},  {"pytest-3", "pytest", read_pytest},
    {"py.test", "pytest", read_pytest}, {"unittest", "unittest", read_unittest},
    {"mvn", "junit", read_maven},       {"mvnw", "junit", read_maven},
    {"gradle", "junit", read_gradle},   {"gradlew", "junit", read_gradle},
};

/* Also as in "bash gradlew test". */
static const char *const *runner_words(const struct shell_part *part)
{
    return list_has(LIST("sh", "bash"), shell_program(part)) ? part->words + 1
                                                             : course_module_words(part);
}

static const struct runner *runner_of(const struct shell_part *part)
{
    const char *const *words = runner_words(part);
    return *words ? ROW_NAMED(runners, path_name(*words)) : NULL;
}

bool unit_steps_runner(const struct shell_part *part)
{
    return runner_of(part);
}

/* "python test_sum.py" is such a call too, if the teacher's file ends by running its tests. */
static bool read_test_script(struct reader *reader, const struct shell_part *part,
                             struct unit_call *call)
{
    const char *name = course_script_of(part), *path = name ? course_find(reader, name) : NULL;
    SCOPED(tokens_free) struct tokens code = {0};
    if (!path || !text_ends(name, ".py") || !teacher_owns(name) ||
        part->words[list_length(part->words) - 1] != name)
        return false;
    tokens_load(path, &code);
    call->framework = "unittest";
    call->names = arena_list(&reader->temporary, LIST("*"));
    add_selector(reader, call, name);
    return tokens_have(&code, "unittest . main ( )") ||
           tokens_have(&code, "unittest . main ( verbosity");
}

static bool is_java(const struct runner *runner)
{
    return runner && text_is(runner->framework, "junit");
}

/* Whether the script changes folder, starts one runner whose status is its own, and no more. */
static bool read_call(struct reader *reader, const struct shell_script *script,
                      struct unit_call *call)
{
    EACH_IN (part, script->parts, script->count) {
        const struct runner *runner = runner_of(part);
        if (call->framework || script->is_compound || part->joint == JOINT_OR ||
            part->joint == JOINT_PIPE || part->inputs)
            return false;
        if (course_is_idle(part))
            continue;
        if (text_is(shell_program(part), "cd") && part->words[1]) {
            call->folder = reader_join(reader, call->folder,
                                       part->words[1] + 2 * text_starts(part->words[1], "./"));
            continue;
        }
        call->framework = runner ? runner->framework : NULL;
        if (runner ? (part->sets_variables && !is_java(runner)) ||
                         !runner->read(reader, runner_words(part) + 1, call)
                   : !read_test_script(reader, part, call))
            return false;
    }
    return call->framework && (!*call->folder || text_is(call->framework, "junit"));
}

/* Whether all that a setup does is to have Maven or Gradle build the project. */
static bool only_builds_java(const struct shell_script *setup)
{
    EACH_IN (part, setup->parts, setup->count) {
        if (!course_is_idle(part) && !is_java(runner_of(part)) &&
            !text_is(shell_program(part), "cd"))
            return false;
    }
    return true;
}

static bool has_java_runner(const struct shell_script *script)
{
    for (size_t i = 0; i < script->count; i++) {
        if (is_java(runner_of(&script->parts[i])))
            return true;
    }
    return false;
}

/* Python's runners can also be started as the teacher wrote it; Maven and Gradle cannot. */
static bool find_call(struct reader *reader, struct step *step, bool is_prepared)
{
    struct unit_call call = {.folder = ""};
    struct shell_script setup, run;
    if (!course_parse(reader, step->setup, &setup) || !course_parse(reader, step->run, &run))
        return false;
    bool wants_success =
        !step->output || (step->comparison.mode == COMPARE_CLASSROOM_INCLUDED &&
                          has_java_runner(&run) && text_starts(step->output, "BUILD SUCCESS"));
    bool is_call = wants_success && only_builds_java(&setup) && read_call(reader, &run, &call) &&
                   (!is_prepared || has_java_runner(&run));
    if (is_call || (step->only_prepares && has_java_runner(&run) && only_builds_java(&run))) {
        step->call = memcpy(arena_alloc(&reader->temporary, sizeof call), &call, sizeof call);
        return true;
    }
    if (step->shares_points)
        return fail(reader->err, 0,
                    "the Python grader is supported only with a setup that does no more than "
                    "install; use the command grader");
    return !(has_java_runner(&setup) || has_java_runner(&run)) ||
           fail(reader->err, 0,
                "Maven and Gradle need a network, so they are supported only where a step does no "
                "more than run the tests, as `mvn test -Dtest=SumTest` does; use javac and java");
}

/* The files that pytest and unittest are told of count whatever their names. */
static void add_named_files(struct reader *reader, const struct unit_call *call, struct list *paths)
{
    for (size_t i = 0; i < call->selector_count; i++) {
        SCOPED(drop_text)
        char *file = xstrndup(call->selectors[i], strcspn(call->selectors[i], ":"));
        if (text_ends(file, ".py") && (course_find(reader, file) || !strpbrk(file, "*?")) &&
            !list_has(paths->items, file))
            list_add(paths, file);
    }
}

/* A file with both the work and its tests is the student's, and is run as the teacher wrote. */
static bool names_students_file(struct reader *reader, const struct unit_call *call)
{
    SCOPED(list_free) struct list files = {0};
    add_named_files(reader, call, &files);
    EACH (file, files.items) {
        if (!teacher_owns(*file))
            return true;
    }
    return false;
}

bool unit_steps_read(struct reader *reader, struct steps *steps)
{
    SCOPED(list_free) struct list paths = {0};
    const struct unit_call *first = NULL;
    const char *framework = NULL;
    bool is_prepared = false;
    EACH_IN (step, steps->items, steps->count) {
        if (!find_call(reader, step, is_prepared))
            return fail_in(reader->err, "%s", step->origin);
        if (step->call && names_students_file(reader, step->call))
            step->call = NULL;
        const struct unit_call *call = step->call;
        is_prepared |= step->only_prepares && !call && *step->run;
        if (!call || step->only_prepares)
            continue;
        first = first ? first : call;
        if (!text_is(call->folder, first->folder) ||
            text_is(call->framework, "junit") != text_is(first->framework, "junit"))
            return fail(reader->err, 0,
                        "%s: its unit tests are of another project than the earlier ones, which is "
                        "not supported; make an assignment of each",
                        step->origin);
        /* pytest runs unittest's tests too. */
        framework = framework && text_is(framework, "pytest") ? framework : call->framework;
        add_named_files(reader, call, &paths);
    }
    if (!first)
        return true;
    list_add(&paths, *first->folder ? first->folder : ".");
    if (text_is(framework, "junit") && !java_project_check(reader, first->folder))
        return false;
    if (unit_tests_read(reader, framework, paths.items))
        return true;
    struct error cause = *reader->err;
    return fail(
        reader->err, 0,
        "its steps run unit tests, which are taken from this folder and never from a student: %s",
        cause.text);
}

/* An expression of pytest's without brackets: words that a test's names hold, with not, and, or. */
static bool has_keywords(struct reader *reader, const char *expression,
                         const struct unit_test *test)
{
    SCOPED(drop_text)
    char *names = xformat("%s %s %s", path_name(test->file), test->suite, test->function);
    bool any = false, all = true, negated = false;
    EACH (word, reader_words(reader, expression)) {
        if (text_is(*word, "or")) {
            any |= all;
            all = true;
        } else if (text_is(*word, "not")) {
            negated = !negated;
        } else if (!text_is(*word, "and")) {
            all &= (strcasestr(names, *word) != NULL) != negated;
            negated = false;
        }
    }
    return any || all;
}

static bool is_looked_into(const struct step *step, const char *file)
{
    EACH (pattern, step->shares_points ? LIST("*_test.py") : step->call->names) {
        if (fnmatch(*pattern, path_name(file), 0) == 0)
            return true;
    }
    return false;
}

static bool choose(struct reader *reader, const struct step *step, bool *chosen, size_t *count)
{
    const struct unit_tests *tests = &reader->problem->unit_tests;
    const struct unit_call *call = step->call;
    for (size_t at = 0; at < GREATER(call->selector_count, 1); at++) {
        const char *selector = call->selector_count ? call->selectors[at] : "";
        const char *path = course_find(reader, selector);
        bool searches = !*selector || (path && path_is_folder(path)),
             *named = unit_tests_no_choice(reader);
        if (*selector &&
            !unit_tests_select(
                reader, searches ? arena_format(&reader->temporary, "%s/", selector) : selector,
                named))
            return false;
        for (size_t i = 0; i < tests->function_count; i++) {
            const struct unit_test *test = &tests->functions[i];
            bool takes = (named[i] || !*selector) && !test->disabled &&
                         (!searches || is_looked_into(step, test->file)) &&
                         (!call->keywords || has_keywords(reader, call->keywords, test));
            *count += takes && !chosen[i];
            chosen[i] |= takes;
        }
    }
    return *count || fail(reader->err, 0,
                          "`%s` finds no test among the assignment's files%s; add them, as tests "
                          "are never taken from a student",
                          step->run, step->shares_points ? " that end in _test.py" : "");
}

/* Classroom's Python grader gives each case of such a function a share; ours are one test. */
static bool has_parameters(const struct unit_tests *tests)
{
    for (size_t i = 0; i < tests->file_count; i++) {
        SCOPED(tokens_free) struct tokens code = {0};
        tokens_load(tests->files[i].path, &code);
        if (text_ends(tests->files[i].name, "_test.py") && tokens_have(&code, "mark . parametrize"))
            return true;
    }
    return false;
}

bool unit_steps_add(struct reader *reader, const struct step *step, struct test pattern)
{
    struct problem *problem = reader->problem;
    bool *chosen = unit_tests_no_choice(reader);
    size_t count = 0;
    if (!choose(reader, step, chosen, &count))
        return false;
    if (step->shares_points && step->points > 0 && has_parameters(&problem->unit_tests))
        return fail(reader->err, 0,
                    "the Python grader's shares for the cases of a parametrized test are not "
                    "supported; give the points in a problem.json");
    pattern.group = reader_add_group(
        reader, 0,
        (struct group){.name = step->name,
                       .max_score = step->points,
                       .listed = step->points > 0,
                       .score_rule = step->shares_points ? SCORE_SUM : SCORE_ALL_OR_NOTHING});
    size_t first = problem->test_count;
    if (!unit_tests_add(reader, chosen, pattern))
        return false;
    for (size_t i = first; i < problem->test_count; i++)
        problem->tests[i].points = step->shares_points ? step->points / (double)count : 0;
    return true;
}
