/* `grader verify` names weak tests and checkers, each with a witness, and leaves strong ones be. */
#include "base/text.h"
#include "commands/verify/alter.h"
#include "tests/support/findings.h"
#include "tests/support/packages.h"
#include "tests/support/suite.h"

/* Print any of the shortest lists of coins 1 to 4 that add up to n, after its length; -1 for 0. */
#define CHECKER(range, worse, better)                                                              \
    "import sys\n"                                                                                 \
    "n, found, wanted = (open(path, 'rb').read().split() for path in sys.argv[1:4])\n"             \
    "def length(words, blame):\n"                                                                  \
    "    if words == [b'-1']: return 99\n"                                                         \
    "    if not words or not all(w.isdigit() and len(w) < 9 for w in words): sys.exit(blame)\n"    \
    "    count, *coins = map(int, words)\n" range "\n"                                             \
    "    if not 0 < count == len(coins) or sum(coins) != int(n[0]): sys.exit(blame)\n"             \
    "    return count\n"                                                                           \
    "best, theirs = length(wanted, 3), length(found, 1)\n"                                         \
    "sys.exit(1 if " worse " else 3 if " better " else 0)\n"
#define IN_RANGE "    if not all(1 <= coin <= 4 for coin in coins): sys.exit(blame)"
#define COINS(more)                                                                                \
    "n = int(input())\nc = [4] * (n // 4) + [n % 4] * (n % 4 > 0)\n" more                          \
    "print(*([len(c)] + c if n else [-1]))\n"
#define VALIDATOR(most)                                                                            \
    "import re, sys\nt = sys.stdin.read()\n"                                                       \
    "sys.exit(not re.fullmatch('(0|[1-9]\\\\d?)\\n', t) or int(t) > " most ")\n"

static const char *strong_problem(void)
{
    return TREE("p", "problem.json",
                "{\"subtasks\": [{\"name\": \"small\", \"points\": 30},"
                " {\"name\": \"large\", \"points\": 70}]}",
                "statement.md", "Coins\n", "tests/sample/1.in", "7\n", "tests/secret/small/1.in",
                "0\n", "tests/secret/small/2.in", "6\n", "tests/secret/large/1.in", "9\n",
                "tests/secret/large/2.in", "14\n", "checker.py",
                CHECKER(IN_RANGE, "theirs > best", "theirs < best"), "validator.py",
                VALIDATOR("(9 if 'small' in sys.argv else 99)"), "solutions/accepted/reference.py",
                COINS(""));
}

START_TEST(a_strong_problem_has_only_a_note_on_other_right_outputs)
{
    TREE(strong_problem(), "tests/invalid_input/big.in", "100\n", "tests/valid_output/a.in", "5\n",
         "tests/valid_output/a.ans", "2 4 1\n", "tests/valid_output/a.out", "2 2 3\n");
    const char *findings = findings_of(VERIFY(0, "p"));
    ck_assert_msg(text_starts(findings, "note lenient-checker"), "%s", findings);
    ASSERT_HAS(findings, "its last two items swapped");
    ASSERT_LACKS(findings, "warning");
    ASSERT_LACKS(findings, "\nnote");
    ck_assert_str_eq(findings_of(VERIFY(0, "p")), findings);
    put("p/tests/valid_output/b.in", "5\n");
    ASSERT_HAS(GRADER("verify", "p").err, "b.ans is missing");
}

static const struct {
    const char *files[10];
    int status;
    const char *finding;
} weaknesses[] = {
    {{"checker.py", CHECKER(IN_RANGE, "99 > theirs > best", "theirs < best")},
     1,
     "error lenient-checker checker.py: the checker accepts \"-1\" on "},
    {{"checker.py", CHECKER(IN_RANGE, "theirs == 99 > best", "theirs < best"),
      "solutions/wrong_answer/ones.py", COINS("c = [1] * n\n")},
     1,
     "the checker accepts the output of wrong_answer/ones.py on "},
    {{"checker.py", CHECKER("    if max(coins, default=0) > 4: sys.exit(blame)\n"
                            "    coins = [[1, 2, 3, 4][coin - 1] for coin in coins]",
                            "theirs > best", "theirs < best")},
     0,
     "token 2 changed from 4 to 0), but it rejects every other number there"},
    {{"tests/secret/large/2.in", "8\n"},
     0,
     "warning weak-subtask secret/large: every test of secret/large is within the bounds of "
     "secret/small"},
    {{"tests/secret/small/2.in", "0\n", "tests/sample/2.in", "0\n", "tests/secret/small/3.in",
      "0\n"},
     0,
     "warning constant-answer secret/small: a program that always prints \"-1\""},
    {{"tests/invalid_input/fine.in", "5\n"},
     1,
     "error validation-case tests/invalid_input/fine.in"},
    {{"tests/invalid_output/a.in", "5\n", "tests/invalid_output/a.ans", "2 4 1\n",
      "tests/invalid_output/a.out", "2 2 3\n"},
     1,
     "error validation-case tests/invalid_output/a.out: it is filed as an invalid output, but gets "
     "AC"},
};

START_TEST(a_weakness_is_named)
{
    put_tree(strong_problem(), weaknesses[_i].files);
    ASSERT_HAS(findings_of(VERIFY(weaknesses[_i].status, "p")), weaknesses[_i].finding);
}

START_TEST(a_validator_that_ignores_subtasks_shows_none_to_be_weak)
{
    TREE(strong_problem(), "validator.py", VALIDATOR("99"));
    ASSERT_LACKS(findings_of(VERIFY(0, "p")), "weak-subtask");
}

START_TEST(a_change_to_a_long_word_can_be_seen)
{
    SCOPED(arena_free) struct arena arena = {0};
    struct alterations made = {0};
    alter_tokens(&arena, "DDDDDDDDDDDDDDDDDDDDDDDDDRRRRR\n", "1\n", &made);
    ck_assert_str_eq(made.items->description, "token 1 changed from DDDDDD...DRRRRR (30 bytes) to "
                                              "DDDDDD...DDRRRR (29 bytes)");
}

START_TEST(one_crash_is_one_finding)
{
    TREE(strong_problem(), "checker.py",
         "import sys\nfound, wanted = (open(path, 'rb').read().split() for path in sys.argv[2:4])\n"
         "sys.exit(list(map(int, found)) != list(map(int, wanted)))\n");
    const char *crash = strstr(findings_of(VERIFY(1, "p")), "error checker-crash");
    ck_assert_ptr_nonnull(crash);
    ASSERT_HAS(crash, "crashed and needs mending");
    ASSERT_LACKS(crash + 1, "error checker-crash");
}

START_TEST(undefined_behaviour_is_an_error_unless_the_answers_are_confirmed)
{
    TREE("p", "problem.json", "{}", "tests/1.in", "1\n", "tests/2.in", "2000000000\n",
         "solutions/accepted/a.c",
         "#include <stdio.h>\nint main(void) {\n int n; scanf(\"%d\", &n);\n int twice = n + n;\n"
         " printf(\"%d\\n\", twice & 255);\n}\n");
    const char *findings = findings_of(VERIFY(1, "p"));
    ASSERT_HAS(findings, "error undefined-behaviour solutions/accepted/a.c: on 2: a.c:4: signed");
    ASSERT_HAS(findings, "note no-sample");
    ASSERT_HAS(findings, "note no-statement");
    put("p/solutions/accepted/b.py", "print(2 * int(input()) % 256)\n");
    ASSERT_HAS(findings_of(VERIFY(0, "p")), "warning undefined-behaviour");
}

START_TEST(a_list_of_lines_is_cut_with_its_count_mended)
{
    struct alterations made = {0};
    alter_list(test_arena(), "YES\n2\n1 2\n3 4\n", &made);
    const char *const wanted[] = {"YES\n1\n3 4\n", "YES\n1\n1 2\n", "YES\n3\n1 2\n3 4\n3 4\n",
                                  "YES\n2\n3 4\n1 2\n"};
    ck_assert_uint_eq(made.count, COUNT_OF(wanted));
    for (size_t i = 0; i < made.count; i++)
        ck_assert_str_eq(made.items[i].output, wanted[i]);
}

SUITE(verify_strength)
{
    ADD(a_strong_problem_has_only_a_note_on_other_right_outputs);
    ADD_LOOP(a_weakness_is_named, COUNT_OF(weaknesses));
    ADD(a_validator_that_ignores_subtasks_shows_none_to_be_weak);
    ADD(a_change_to_a_long_word_can_be_seen);
    ADD(one_crash_is_one_finding);
    ADD(undefined_behaviour_is_an_error_unless_the_answers_are_confirmed);
    ADD(a_list_of_lines_is_cut_with_its_count_mended);
}
