/* `grader stress`, from end to end. */
#include "base/path.h"
#include "base/text.h"
#include "tests/support/judging.h"
#include "tests/support/packages.h"
#include "tests/support/suite.h"

#define HEADERS "#include <stdio.h>\n#include <stdlib.h>\n"

/* The problem: n, then n numbers below 1000; print their sum. */
#define GENERATOR(n)                                                                               \
    HEADERS "int main(int argc, char **argv) { srand(atoi(argv[1])); int size = atoi(argv[2]), "   \
            "n = " n "; printf(\"%d\\n\", n);\n"                                                   \
            "while (n--) printf(\"%d%c\", rand() % 1000, n ? ' ' : '\\n'); }\n"
#define SUMMER(each, end)                                                                          \
    HEADERS "int main(void) { int n, x, sum = 0; scanf(\"%d\", &n);\n"                             \
            "for (int i = 0; i < n; i++) { scanf(\"%d\", &x); sum += x; " each " }\n" end          \
            "\nprintf(\"%d\\n\", sum); }\n"
#define VALIDATOR(most)                                                                            \
    HEADERS "int main(void) { int n, x; if (scanf(\"%d\", &n) != 1 || n < 1 || n > " most          \
            ") { fputs(\"bad n\", stderr); return 1; }\n"                                          \
            "while (n--) if (scanf(\"%d\", &x) != 1 || x < 0 || x > 999) return 1;\n"              \
            "return scanf(\"%d\", &x) == 1; }\n"

#define LOOSE "--generator", "gen.c", "--reference", "right.c"

static void put_loose_files(void)
{
    TREE(".", "gen.c", GENERATOR("size"), "right.c", SUMMER("", ""), "valid.c", VALIDATOR("150"),
         "from7.c", SUMMER("", "sum += n >= 7;"));
}

static const cJSON *stress_with(int status, const char *const *args)
{
    SCOPED(list_free) struct list argv = {0};
    list_extend(&argv, LIST(grader_path(), "stress", "--json"));
    list_extend(&argv, args);
    struct ran ran = command_run((struct launch){.argv = argv.items});
    ck_assert_msg(ran.status == status, "status %d: %.1000s%.2000s", ran.status, ran.err, ran.out);
    return document(ran.out);
}
#define STRESS(status, ...) stress_with((status), LIST(__VA_ARGS__))

static const char *input_of(const cJSON *results)
{
    return text_at(results, "counterexample/input");
}

static long n_of(const cJSON *results)
{
    return strtol(input_of(results), NULL, 10);
}

static const char *const bundled[][2] = {
    {"clock-gallery", "inverse.c"},
    {"heartbeat", "counts_turns.c"},
    {"time-zones", "inverse.c"},
};

START_TEST(bundled_mistakes_show_near_their_least_n)
{
    const char *id = bundled[_i][0];
    const char *path = in_checkout(text("solutions/%s/wrong_answer/%s", id, bundled[_i][1]));
    const char *label = "Least failing n: ";
    long least = strtol(strstr(get(path), label) + strlen(label), NULL, 10);
    const cJSON *results = STRESS(1, id, path);
    ck_assert_int_ge(n_of(results), least);
    ck_assert_int_le(n_of(results), least + 2);
    ASSERT_VERDICT(at(results, "results/0"), "WA");
}

START_TEST(another_right_answer_is_no_failure)
{
    const cJSON *results =
        STRESS(0, "heartbeat", "--runs", "25", "--size", "3..7",
               in_checkout("solutions/heartbeat/partially_accepted/brute_force.c"));
    ck_assert_ptr_null(at(results, "counterexample"));
    ck_assert_int_eq((int)number_at(results, "stress_runs"), 25);
    ASSERT_VERDICT(at(results, "results/0"), "AC");
}

START_TEST(loose_files_give_the_least_size_and_both_outputs)
{
    put_loose_files();
    const cJSON *results = STRESS(1, "from7.c", LOOSE);
    ck_assert_int_eq(n_of(results), 7);
    ck_assert_int_eq(strtol(text_at(results, "counterexample/found"), NULL, 10),
                     strtol(text_at(results, "counterexample/expected"), NULL, 10) + 1);
    ASSERT_HAS(text_at(results, "counterexample/message"), "expected");
}

START_TEST(a_generator_may_ignore_the_size)
{
    put_loose_files();
    put("gen.c", GENERATOR("1 + rand() % 30"));
    long n = n_of(STRESS(1, "from7.c", LOOSE));
    ck_assert_int_ge(n, 7);
    ck_assert_int_le(n, 9);
}

START_TEST(shrinking_keeps_the_way_of_failing)
{
    put_loose_files();
    put("gen.c", GENERATOR("40"));
    put("crash.c", SUMMER("if (i >= 2 && x >= 700) return 5;", "sum += n < 3;"));
    const cJSON *results = STRESS(1, "crash.c", LOOSE, "--validator", "valid.c");
    ck_assert_str_eq(input_of(results), "3\n0 0 700\n");
    ck_assert_str_eq(text_at(results, "counterexample/verdict"), "RTE");
}

START_TEST(shrinking_keeps_inputs_that_the_reference_solves)
{
    put_loose_files();
    put("right.c", SUMMER("if (x < 2) return 1;", ""));
    const cJSON *results =
        STRESS(1, "from7.c", LOOSE, "--validator", "valid.c", "--size", "9", "--runs", "1");
    ck_assert_str_eq(input_of(results), "7\n2 2 2 2 2 2 2\n");
}

START_TEST(jobs_do_not_matter_and_the_command_repeats_it)
{
    put_loose_files();
    put("it's rare.c", SUMMER("", "sum += n > 3 && sum % 11 == 5;"));
    const cJSON *one =
        STRESS(1, "it's rare.c", LOOSE, "--validator=valid.c", "--seed=0", "-j", "1");
    const cJSON *many =
        STRESS(1, "it's rare.c", LOOSE, "--validator=valid.c", "--seed=0", "-j", "5");
    ck_assert(cJSON_Compare(at(one, "counterexample"), at(many, "counterexample"), true));
    ck_assert_double_eq(number_at(one, "stress_runs"), number_at(many, "stress_runs"));
    struct ran again = RUN("sh", "-c", text("%s --json", text_at(one, "counterexample/command")));
    ck_assert(
        cJSON_Compare(at(one, "counterexample"), at(document(again.out), "counterexample"), true));
}

START_TEST(checker_tolerance_and_limits_apply)
{
    put_loose_files();
    put("near.c", SUMMER("", "printf(\"%d.0001\\n\", sum); return 0;"));
    STRESS(1, "near.c", LOOSE, "--runs", "1");
    STRESS(0, "near.c", LOOSE, "--runs", "5", "--float-tolerance", "1e-3");
    STRESS(0, "near.c", LOOSE, "--runs", "5", "--checker", put("any.c", "int main(void) {}"));
    put("slow.c", SUMMER("", "for (volatile long i = 0; i < 20000000000; i++);"));
    const cJSON *results = STRESS(1, "slow.c", LOOSE, "--runs", "1", "--time-limit", "0.1");
    ck_assert_str_eq(text_at(results, "counterexample/verdict"), "TLE");
    ASSERT_HAS(text_at(results, "counterexample/command"), "--time-limit 0.1 ");
}

START_TEST(a_duration_ends_the_search)
{
    put_loose_files();
    ck_assert_ptr_null(at(STRESS(0, "right.c", LOOSE, "--duration", "1"), "counterexample"));
}

static const struct {
    const char *file, *code, *words;
} broken[] = {
    {"gen.c", GENERATOR("size < 3 ? size : (abort(), 0)"),
     "size 3, the generator gen.c was killed"},
    {"gen.c", GENERATOR("size - 1"), "the generator gen.c made an input that the validator"},
    {"right.c", SUMMER("", "if (n == 2) return 4;"), "the reference solution right.c gets RTE"},
    {"any.c", "int main(void) { return 1; }", "the reference solution right.c gets WA"},
    {"any.c", "int main(void) { return 3; }", "checker"},
    {"valid.c", "int main(void) { *(volatile int *)8 = 0; }", "the validator valid.c was killed"},
};

START_TEST(a_broken_jury_program_is_named_and_blames_nobody_else)
{
    put_loose_files();
    put("any.c", "int main(void) {}");
    put(broken[_i].file, broken[_i].code);
    const cJSON *results =
        STRESS(3, "from7.c", LOOSE, "--validator", "valid.c", "--checker", "any.c");
    ck_assert_ptr_null(at(results, "counterexample"));
    ASSERT_VERDICT(at(results, "results/0"), "JE");
    ASSERT_HAS(text_at(results, "results/0/message"), broken[_i].words);
}

START_TEST(sizes_come_down_to_what_the_jury_can_do)
{
    put_loose_files();
    const cJSON *results = STRESS(0, "right.c", LOOSE, "--validator", "valid.c", "--runs", "40");
    ASSERT_HAS(text_at(results, "findings/0/message"), "bad n");
    STRESS(3, "right.c", LOOSE, "--validator", "valid.c", "--size", "1..1000");
    put("flood.c",
        SUMMER("", "if (n > 12) for (int i = 0; i < 70; i++) printf(\"%1000000d\", 0);"));
    results = STRESS(0, "right.c", "--generator=gen.c", "--reference=flood.c", "--runs=40");
    ASSERT_HAS(text_at(results, "findings/0/message"), "the reference solution flood.c gets OLE");
}

START_TEST(a_compile_error_is_the_verdict)
{
    put_loose_files();
    ASSERT_VERDICT(at(STRESS(1, put("typo.c", "int main( {"), LOOSE), "results/0"), "CE");
}

static const struct {
    const char *const *args;
    const char *words;
} wrong_calls[] = {
    {LIST("from7.c"), "or pass --generator FILE"},
    {LIST("sum", "from7.c"), "pass --generator FILE"},
    {LIST("--save", "heartbeat", "from7.c"), "put --save last"},
    {LIST("from7.c", LOOSE, "--generator", "nowhere.c"), "--generator nowhere.c"},
    {LIST("from7.c", LOOSE, "--generator", "typo.c"), "the generator: "},
    {LIST("from7.c", LOOSE, "--reference", "typo.c"), "the reference solution: "},
    {LIST("from7.c", LOOSE, "--size", "9..3"), "a range such as"},
    {LIST("from7.c", LOOSE, "--runs", "0"), "--runs: expected a whole number"},
    {LIST("from7.c", LOOSE, "--save", "sum/1.in"), "is there already"},
    {LIST("from7.c", LOOSE, "--save", "gen.c"), "is not a folder"},
};

START_TEST(wrong_calls_say_what_to_do)
{
    put_loose_files();
    sum_problem();
    put("typo.c", "int main( {");
    SCOPED(list_free) struct list argv = {0};
    list_extend(&argv, LIST(grader_path(), "stress"));
    list_extend(&argv, wrong_calls[_i].args);
    struct ran ran = command_run((struct launch){.argv = argv.items});
    ck_assert_int_eq(ran.status, 2);
    ASSERT_HAS(ran.err, wrong_calls[_i].words);
}

START_TEST(save_adds_a_test_and_replaces_none)
{
    put_loose_files();
    TREE("own", "tests/stress-1.in", "1\n5\n", "tests/stress-1.out", "5\n");
    ASSERT_VERDICT(JUDGE("own", "from7.c"), "AC");
    const cJSON *results = STRESS(1, "own", "from7.c", LOOSE, "--save");
    ck_assert_str_eq(get("own/tests/stress-1.in"), "1\n5\n");
    ck_assert_str_eq(get("own/tests/stress-2.in"), input_of(results));
    ASSERT_VERDICT(JUDGE("own", "from7.c"), "WA");
    ASSERT_VERDICT(JUDGE("own", "right.c"), "AC");
}

START_TEST(save_goes_where_it_is_told_or_else_here)
{
    put_loose_files();
    STRESS(0, "right.c", LOOSE, "--runs", "1", "--save", "unused");
    ck_assert(!path_is_folder("unused"));
    STRESS(1, "from7.c", LOOSE, "--size=7", "--runs=1", "--save", "new/folder");
    ck_assert(path_is_file("new/folder/stress-1.in"));
    STRESS(1, "from7.c", LOOSE, "--size=7", "--runs=1", "--save=seven.in");
    ck_assert_str_eq(get("seven.ans"), get("new/folder/stress-1.ans"));
    STRESS(1, "time-zones", put("silent.c", "int main(void) {}"), "--save", "--runs=1");
    ck_assert_str_eq(get("stress-1.in"), "1\n0 0\n");
}

START_TEST(an_interactor_judges_generated_inputs)
{
    put_loose_files();
    TREE("talk", "problem.json", "{\"format\": 1, \"interactor\": \"ask.c\"}", "1.in", "1\n5\n",
         "1.ans", "", "ask.c",
         HEADERS "int main(int argc, char **argv) { FILE *in = fopen(argv[1], \"r\");\n"
                 "int n, x, sum = 0; fscanf(in, \"%d\", &n); printf(\"%d\\n\", n);\n"
                 "while (n--) { fscanf(in, \"%d\", &x); printf(\"%d\\n\", x); sum += x; }\n"
                 "fflush(stdout); return scanf(\"%d\", &x) != 1 || x != sum; }\n");
    STRESS(0, "talk", "right.c", LOOSE, "--runs", "5");
    ck_assert_int_eq(n_of(STRESS(1, "talk", "from7.c", LOOSE)), 7);
    ASSERT_HAS(
        text_at(STRESS(3, "talk", "right.c", LOOSE, "--reference", "from7.c"), "results/0/message"),
        "the reference solution from7.c gets WA");
}

START_TEST(an_output_only_problem_takes_the_program_behind_the_outputs)
{
    put_loose_files();
    TREE("p", "problem.json", "{\"kind\": \"output-only\"}", "1.in", "1\n1\n", "1.ans", "1\n");
    ck_assert_int_eq(n_of(STRESS(1, "p", "from7.c", LOOSE)), 7);
}

START_TEST(explain_names_the_fault_behind_a_counterexample)
{
    put_loose_files();
    put("wraps.c", SUMMER("", "volatile int large = n * 1000000000; sum += large < 0;"));
    ASSERT_HAS(text_at(STRESS(1, "wraps.c", LOOSE, "--explain"), "counterexample/message"),
               "wraps.c:5: signed integer overflow");
}

START_TEST(with_no_reference_it_looks_for_crashes_and_rejections)
{
    put("g.py", "import sys\nprint(sys.argv[1])\n");
    put("a.py", "print(6 // (int(input()) - 3))\n");
    put("positive.py", "import sys\nsys.exit(int(open(sys.argv[2]).read()) < -3)\n");
    put("same.py", "import sys\nsys.exit(open(sys.argv[2]).read() != open(sys.argv[3]).read())\n");
#define ALONE(...) GRADER("stress", "a.py", "--generator", "g.py", "--size", "1", __VA_ARGS__)
    struct ran ran = ALONE("--runs", "2");
    ck_assert_int_eq(ran.status, 0);
    ASSERT_HAS(ran.out, "only crashes and limits");

    ASSERT_HAS(GRADER("stress", sum_problem(), "a.py", "--generator=g.py", "--runs=2").out,
               "--reference");

    const cJSON *root = document(ALONE("--runs", "5", "--json", "--save", "found").out);
    ck_assert_str_eq(text_at(root, "counterexample/verdict"), "RTE");
    ck_assert(cJSON_IsNull(at(root, "counterexample/expected")));
    ck_assert_str_eq(get("found/stress-1.in"), "3\n");
    ck_assert_int_lt(access("found/stress-1.ans", F_OK), 0);

    root = document(ALONE("--runs", "2", "--json", "--checker", "positive.py").out);
    ck_assert_str_eq(text_at(root, "counterexample/verdict"), "WA");
    ck_assert_str_eq(text_at(root, "counterexample/input"), "2\n");
    ran = ALONE("--runs", "2", "--checker", "same.py");
    ck_assert_int_eq(ran.status, 3);
    ASSERT_HAS(ran.out, "depends on the answer");
}

SUITE(stress)
{
    ADD(with_no_reference_it_looks_for_crashes_and_rejections);
    ADD_LOOP(bundled_mistakes_show_near_their_least_n, COUNT_OF(bundled));
    ADD(another_right_answer_is_no_failure);
    ADD(loose_files_give_the_least_size_and_both_outputs);
    ADD(a_generator_may_ignore_the_size);
    ADD(shrinking_keeps_the_way_of_failing);
    ADD(shrinking_keeps_inputs_that_the_reference_solves);
    ADD(jobs_do_not_matter_and_the_command_repeats_it);
    ADD(checker_tolerance_and_limits_apply);
    ADD(a_duration_ends_the_search);
    ADD_LOOP(a_broken_jury_program_is_named_and_blames_nobody_else, COUNT_OF(broken));
    ADD(sizes_come_down_to_what_the_jury_can_do);
    ADD(a_compile_error_is_the_verdict);
    ADD_LOOP(wrong_calls_say_what_to_do, COUNT_OF(wrong_calls));
    ADD(save_adds_a_test_and_replaces_none);
    ADD(save_goes_where_it_is_told_or_else_here);
    ADD(an_interactor_judges_generated_inputs);
    ADD(an_output_only_problem_takes_the_program_behind_the_outputs);
    ADD(explain_names_the_fault_behind_a_counterexample);
}
