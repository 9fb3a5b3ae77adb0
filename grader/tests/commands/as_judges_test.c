/* Packages give the results that their own judges give, and a reason shows what went wrong. */
#include "base/clock.h"
#include "base/text.h"
#include "tests/support/findings.h"
#include "tests/support/judging.h"
#include "tests/support/packages.h"
#include "tests/support/suite.h"

#include <sys/stat.h>

#define NEW "problem.yaml", "problem_format_version: 2025-09\nlimits: {time_limit: 5}\n"
#define DOMJUDGE "domjudge-problem.ini", "timelimit = 5\n"

static const char *outcome(const char *problem, const char *code)
{
    const cJSON *result = JUDGE(problem, put("s.py", code));
    return text("%s %g", text_at(result, "verdict"), number_at(result, "score"));
}

START_TEST(ignored_names_and_stray_files_are_not_used)
{
    put_tests("p/data", LIST("secret/1", "secret/1 (copy)", "secret/-old/2"));
    const struct problem *problem =
        load(TREE("p", "problem.yaml", "validation: custom\n", "data/secret/3.in.gz", "",
                  "data/secret/1.desc", "", "output_validators/v.cpp", "",
                  "output_validators/v.bin", "", "output_validators/Makefile", "",
                  "submissions/accepted/a.c++", "", "submissions/accepted/a.bin", "",
                  "submissions/accepted/a.out", "", "submissions/accepted/a (2).c", ""));
    ck_assert_str_eq(test_names(problem), "secret/1");
    ck_assert_int_eq(problem->jury.solution_count, 1);
    ASSERT_HAS(problem->checker.source.path, "v.cpp");
    ASSERT_HAS(warnings(problem), "1 (copy).in: the format ignores it");
    ASSERT_HAS(warnings(problem), "-old: the format ignores it");
    ASSERT_HAS(warnings(problem), "3.in.gz: it looks like a test but is not used");
    ASSERT_LACKS(warnings(problem), "desc");
    ck_assert_str_eq(test_names(load(TREE("p", DOMJUDGE))), "secret/1 secret/1 (copy)");
}

START_TEST(programs_start_among_their_files)
{
    put_tests("p/data", LIST("secret/1"));
    TREE("p", NEW, "include/python3/main.py", "exec(open('lib/first.py').read()); import solution",
         "include/python3/lib/first.py", "print(open('data/deep/one.txt').read())",
         "include/python3/data/deep/one.txt", "1", "submissions/accepted/solution.py", "pass",
         "input_validators/v/run", "#!/bin/sh\nexec ./made\n", "input_validators/v/build",
         "#!/bin/sh\nprintf '#!/bin/sh\\nexit 42' >made; chmod +x made\n",
         "input_validators/v/unused (copy).c", "", "input_validators/w/__main__.py",
         "exit(int(open('limits/good').read()))", "input_validators/w/limits/good", "42",
         "input_validators/w/old (copy).py", "no Python");
    ck_assert(!chmod("p/input_validators/v/run", 0755) &&
              !chmod("p/input_validators/v/build", 0755));
    ASSERT_LACKS(findings_of(VERIFY(0, "p")), "skipped");
}

START_TEST(a_groups_flags_replace_the_problems_only_in_domjudge)
{
    put_tests("p/data", LIST("secret/g/1"));
    TREE("p", "problem.yaml", "validator_flags: case_sensitive\n", "data/secret/g/testdata.yaml",
         "output_validator_flags: float_tolerance 1e-6\n");
    ck_assert(!load("p")->tests[0].comparison.ignore_case);
    const struct comparison *comparison = &load(TREE("p", DOMJUDGE))->tests[0].comparison;
    ck_assert(comparison->ignore_case && comparison->numeric);
}

START_TEST(domjudge_takes_the_validators_scores_first)
{
    put_tests("p/data", LIST("secret/g/1", "secret/g/2"));
    TREE("p", DOMJUDGE, "problem.yaml", "type: scoring\nvalidation: custom\n",
         "data/secret/g/testdata.yaml", "accept_score: 50\n", "output_validators/v.py",
         "import sys\nstatus, *score = input().split()\n"
         "if score: open(sys.argv[3] + 'score.txt', 'w').write(score[0])\nsys.exit(int(status))");
    ck_assert_str_eq(outcome("p", "print(42)"), "AC 50");
    ck_assert_str_eq(outcome("p", "print(42, 10)"), "AC 20");
    ck_assert_str_eq(outcome("p", "print(43, 3)"), "WA 6");
}

START_TEST(yaml_merges_chain_and_numbers_have_every_spelling)
{
    put_tests("p/data", LIST("secret/1"));
    const struct problem *problem =
        load(TREE("p", "problem.yaml",
                  "problem_format_version: 2025-09\nsource:\n- &a {time_limit: 1, memory: 0x100}\n"
                  "- &b {<<: *a, time_limit: 7}\nlimits: {<<: *b, output: 1_0}\n"
                  "constants: {n: 100_000, word: '1_0'}\n"));
    ck_assert_int_eq(problem->limits.time_us, 7 * SECOND_US);
    ck_assert_int_eq(problem->limits.memory_bytes, 256 * MIB);
    ck_assert_int_eq(problem->limits.output_bytes, 10 * MIB);
    ASSERT_HAS(joined(problem->substitutions), "{{n}} 100000");
    ASSERT_HAS(joined(problem->substitutions), "{{word}} 1_0");
}

#define FOR_SOLUTIONS(types, name)                                                                 \
    "<file path='files/" name "' for-types='" types "'><stages><stage name='compile'/></stages>"   \
    "<assets><asset name='solution'/></assets></file>"

START_TEST(polygons_resources_reach_tools_and_solutions)
{
    TREE("p", "problem.xml",
         "<problem><judging><testset name='tests'><time-limit>5000</time-limit>"
         "<input-path-pattern>%02d</input-path-pattern><answer-path-pattern>%02d.a"
         "</answer-path-pattern><tests><test method='generated' cmd='zgen'/></tests></testset>"
         "</judging><files><resources><file path='files/inner.py'/><file path='files/main.py'/>"
         "<file path='files/old.py'/><file path='files/n.txt'/>" FOR_SOLUTIONS(
             "python.*", "grader.py") FOR_SOLUTIONS("c.*", "grader.c")
             FOR_SOLUTIONS("c.*;cpp.*", "twice.h") "</resources><executables><executable><source "
                                                   "path='files/zgen.py' type='python.3'/>"
                                                   "</executable></executables></files></problem>",
         "01.a", "42\n", "files/n.txt", "21", "files/zgen.py", "import main; print(main.N)",
         "files/main.py", "from inner import N", "files/inner.py", "N = open('n.txt').read()",
         "files/old.py", "print 2", "files/grader.py",
         "import solution; print(solution.twice(int(input())))", "files/twice.h", "int twice(int);",
         "files/grader.c",
         "#include <stdio.h>\n#include \"twice.h\"\n"
         "int main(void) { int n; scanf(\"%d\", &n); printf(\"%d\", twice(n)); }");
    ck_assert_str_eq(outcome("p", "def twice(n): return 2 * n"), "AC 100");
    put("s.c", "#include \"twice.h\"\nint twice(int n) { return n + n; }");
    ck_assert_str_eq(text_at(JUDGE("p", "s.c"), "verdict"), "AC");
    ASSERT_HAS(warnings(load(TREE("p", "02", ""))), "02: it looks like a test but is not used");
}

START_TEST(reasons_show_what_cannot_be_seen)
{
    TREE("p", "1.in", "", "1.ans", "c\u00a0\n", "2.in", "", "2.ans", "\u0441\n");
    const cJSON *result = JUDGE("p", put("c.py", "print('c')"));
    ASSERT_HAS(text_at(result, "tests/0/message"), "expected \"c\\u00a0\", found \"c\"");
    ASSERT_HAS(text_at(result, "tests/1/message"), "(U+0441 against U+0063)");
    result = JUDGE("p", put("file.py", "open('sum.out', 'w').write('c')"));
    ASSERT_HAS(text_at(result, "tests/0/message"), "--input-file sum.in --output-file sum.out");
    ASSERT_LACKS(text_at(result, "tests/0/public_message"), "sum.out");
    result = JUDGE("p", put("log.py", "open('log', 'w').write('c'); print(1)"));
    ASSERT_LACKS(text_at(result, "tests/0/message"), "--output-file");
}

START_TEST(an_unused_checker_is_named_beside_a_manifest)
{
    put_tests("p", LIST("1"));
    ASSERT_HAS(warnings(load(TREE("p", "problem.json", "{}", "check.py", ""))),
               "check.py: it is not used");
}

SUITE(as_judges)
{
    ADD(ignored_names_and_stray_files_are_not_used);
    ADD(programs_start_among_their_files);
    ADD(a_groups_flags_replace_the_problems_only_in_domjudge);
    ADD(domjudge_takes_the_validators_scores_first);
    ADD(yaml_merges_chain_and_numbers_have_every_spelling);
    ADD(polygons_resources_reach_tools_and_solutions);
    ADD(reasons_show_what_cannot_be_seen);
    ADD(an_unused_checker_is_named_beside_a_manifest);
}
