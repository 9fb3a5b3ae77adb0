/*
 * The cache never changes an answer. GRADER_TEST_SEED and GRADER_TEST_STEPS make the random test
 * another one, or a longer one.
 */
#include "base/folder.h"
#include "base/text.h"
#include "model/test_key.h"
#include "tests/commands/classroom.h"
#include "tests/support/judging.h"

#include <signal.h>

#define ARGS "problem", "class", "--languages=languages.json"

/*
 * Each has three values, so that earlier states come back. A program prints every number that
 * reaches it, and the checker repeats them, so any stale result shows.
 */
enum edit { SOURCE, HEADER, MODULE, INPUT, ANSWER, CHECKER, ROW, LIMIT, EDITS };

static void put_or_remove(const char *path, const char *content, int value)
{
    put(path, content);
    if (value == 2)
        ck_assert_int_eq(unlink(path), 0);
}

static void apply(enum edit edit, int value)
{
    if (edit == SOURCE) {
        put("class/ada/problem.c",
            text("#include <stdio.h>\n#include <ours/value.h>\nvolatile char big[20 << 20];\n"
                 "int main(void) { int n; scanf(\"%%d\", &n);\n"
                 "for (int i = 0; n == 9 && i < sizeof big; i += 4096) big[i] = 1;\n"
                 "printf(\"%%d %%d %%d %d\\n\", n, VALUE, FLAG); }\n",
                 value));
        put("class/bob/problem.py", text("import os\nfrom ours.value import VALUE\n"
                                         "print(input(), VALUE, os.environ['FLAG'], %d)\n",
                                         value));
    } else if (edit == HEADER) {
        put_or_remove("include/ours/value.h", text("#define VALUE %d\n", value), value);
    } else if (edit == MODULE) {
        put_or_remove("modules/ours/value.py", text("VALUE = %d\n", value), value);
    } else if (edit == INPUT) {
        put("problem/tests/1.in", text("%d\n", value));
    } else if (edit == ANSWER) {
        put("problem/tests/1.ans", text("%d\n", value));
    } else if (edit == CHECKER) {
        put("problem/checker.sh",
            text("read -r n rest <\"$2\"; read -r wanted <\"$3\"\n"
                 "echo \"$n $rest for $wanted by %d\" >&2; [ \"$n\" %s \"$wanted\" ]\n",
                 value, LIST("-eq", "-ge", "-ne")[value]));
    } else if (edit == ROW) {
        const char *include = here("include"), *modules = here("modules");
        put("languages.json",
            text("{\"languages\": [{\"id\": \"c\", \"reads\": [\"%s\"], \"flags\": [\"-I%s\", "
                 "\"-DFLAG=%d\"]}, {\"id\": \"python3\", \"reads\": [\"%s\"], \"environment\": "
                 "[\"PYTHONPATH=%s\", \"FLAG=%d\"]}]}",
                 include, include, value, modules, modules, value));
    } else {
        put("problem/problem.json",
            text("{\"checker\": \"checker.sh\", \"time_limit\": %d, \"memory_limit\": %d}",
                 10 + value / 2, value == 1 ? 18 : 64));
    }
}

static const char *outcome_of(const cJSON *root)
{
    const char *outcome = verdicts_in(root);
    for (const cJSON *result = at(root, "results/0"); result; result = result->next) {
        for (const cJSON *test = at(result, "tests/0"); test; test = test->next) {
            const char *verdict = text_at(test, "verdict");
            bool checked = text_is(verdict, "AC") || text_is(verdict, "WA");
            outcome = text("%s; %s %s", outcome, verdict, checked ? text_at(test, "message") : "");
        }
    }
    return outcome;
}

static unsigned setting_or(const char *name, unsigned usual)
{
    const char *setting = getenv(name);
    return setting ? (unsigned)strtoul(setting, NULL, 10) : usual;
}

static void kill_a_batch(unsigned *seed)
{
    struct started started = batch_start(LIST(ARGS), NULL);
    usleep((useconds_t)(rand_r(seed) % 200000));
    kill(started.pid, rand_r(seed) % 2 ? SIGKILL : SIGINT);
    command_wait(started);
}

START_TEST(after_any_edits_and_kills_it_agrees_with_an_empty_one)
{
    unsigned seed = setting_or("GRADER_TEST_SEED", 1);
    int values[EDITS] = {0};
    bypass_python_shim();
    put("problem/tests/2.in", "9\n");
    put("problem/tests/2.ans", "9\n");
    for (enum edit edit = 0; edit < EDITS; edit++)
        apply(edit, 0);
    ck_assert_str_eq(verdicts_in(BATCH(0, ARGS)), "AC AC");
    enum edit order[EDITS];
    bool reused = false;
    for (unsigned step = 0; step < setting_or("GRADER_TEST_STEPS", 10); step++) {
        for (unsigned i = 0; step % EDITS == 0 && i < EDITS; i++) { /* each once, shuffled */
            unsigned place = (unsigned)rand_r(&seed) % (i + 1);
            order[i] = place < i ? order[place] : i;
            order[place] = i;
        }
        enum edit edit = order[step % EDITS];
        /* What was removed comes back at once, or it would hide the edits that follow. */
        for (enum edit removed = HEADER; removed <= MODULE; removed++) {
            if (values[removed] == 2)
                apply(removed, values[removed] = rand_r(&seed) % 2);
        }
        values[edit] = (values[edit] + 1 + rand_r(&seed) % 2) % 3;
        apply(edit, values[edit]);
        if (rand_r(&seed) % 3 == 0)
            kill_a_batch(&seed);
        const cJSON *cached = BATCH(0, ARGS);
        const char *empty = text("XDG_CACHE_HOME=%s-%u", here("empty"), step);
        const char *wanted = outcome_of(batch_finish(batch_start(LIST(ARGS), empty), 0));
        ck_assert_msg(text_is(outcome_of(cached), wanted), "step %u, edit %d:\n%s\nand not\n%s",
                      step, edit, outcome_of(cached), wanted);
        reused |= cJSON_IsTrue(at(cached, "results/1/tests/1/reused"));
    }
    ck_assert(reused);
}

START_TEST(a_damaged_generated_test_is_made_again)
{
    put("made/problem.xml",
        "<problem><judging><testset name='tests'><time-limit>5000</time-limit><memory-limit>"
        "268435456</memory-limit><test-count>1</test-count><input-path-pattern>tests/%02d"
        "</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern><tests>"
        "<test method='generated' cmd='gen'/></tests></testset></judging><files><executables>"
        "<executable><source path='gen.c'/></executable></executables></files><assets><solutions>"
        "<solution tag='main'><source path='sum.c'/></solution></solutions></assets></problem>");
    put("made/gen.c", "int puts(const char *); int main(void) { puts(\"20 22\"); }\n");
    put("made/sum.c", ADDS);
    put("class/ada/made.c", ADDS);
    ck_assert_str_eq(verdicts_in(BATCH(0, "made", "class")), "AC");
    SCOPED(list_free) struct list names = {0};
    struct error err;
    ASSERT_OK(folder_list("cache/grader/generated", &names, &err));
    int damaged = 0;
    EACH (name, names.items) {
        const char *path = text("cache/grader/generated/%s", *name);
        if (text_is(get(path), "42\n") && put(path, "43\n"))
            damaged++;
    }
    ck_assert_int_eq(damaged, 1);
    ck_assert_str_eq(verdicts_in(BATCH(0, "made", "class")), "AC");
}

static const char *key_of(const struct problem *problem, const struct test *test)
{
    struct hash hash = {0};
    test_key_add_settings(&hash, problem, test);
    return text("%s", hash_finish(&hash).hex);
}

#define ASSERT_COUNTS(counts, change)                                                              \
    do {                                                                                           \
        const char *before = key_of(&problem, &test);                                              \
        (change);                                                                                  \
        ck_assert_msg(text_is(before, key_of(&problem, &test)) != (counts), #change);              \
    } while (0)

START_TEST(a_tests_key_holds_what_changes_a_run_and_no_more)
{
    struct problem problem = {.checker.source.path = "/checker", .manager.source.path = "/manager"};
    struct test test = {.name = "1"};
    struct language_limits java = {"java", {.time_us = 1}};
    const char *const *args = LIST("{input}");
    ASSERT_COUNTS(false, test.name = "2");
    ASSERT_COUNTS(false, test.points = 5);
    ASSERT_COUNTS(true, problem.checker.protocol = PROTOCOL_LEMON);
    ASSERT_COUNTS(true, test.points = 6);
    ASSERT_COUNTS(true, problem.kind = KIND_COMMUNICATION);
    ASSERT_COUNTS(true, problem.communication.processes = 2);
    ASSERT_COUNTS(true, problem.communication.time_of_each = true);
    ASSERT_COUNTS(true, problem.manager.args = args);
    ASSERT_COUNTS(true, test.checker_args = args);
    ASSERT_COUNTS(true, test.comparison.mode = COMPARE_LINES);
    ASSERT_COUNTS(true, test.binary = true);
    ASSERT_COUNTS(true, test.limits.memory_bytes = MIB);
    ASSERT_COUNTS(true, (test.language_limits = &java, test.language_limit_count = 1));
    ASSERT_COUNTS(true, java.limits.time_us = 2);
    ASSERT_COUNTS(true, problem.kind = KIND_OUTPUT_ONLY);
    ASSERT_COUNTS(true, test.output_name = "first");
}

SUITE(cache)
{
    if (language_or_skip("python3", "after_any_edits_and_kills_it_agrees_with_an_empty_one"))
        ADD(after_any_edits_and_kills_it_agrees_with_an_empty_one);
    ADD(a_damaged_generated_test_is_made_again);
    ADD(a_tests_key_holds_what_changes_a_run_and_no_more);
}
