/* Validators in Checktestdata: the language, its limits, and the commands that use them. */
#include "base/clock.h"
#include "base/text.h"
#include "jury/checktestdata/checktestdata.h"
#include "tests/support/findings.h"
#include "tests/support/judging.h"
#include "tests/support/packages.h"
#include "tests/support/suite.h"

/* "" if the input is accepted. */
static const char *objection(const char *source, const char *input, int64_t cpu_us)
{
    const struct ctd_script *script = NULL;
    SCOPED(buffer_free) struct buffer bytes = {0};
    struct error why;
    if (!ctd_parse(source, test_arena(), &script, &why))
        return text("script: %s", why.text);
    buffer_add_text(&bytes, input);
    enum ctd_outcome outcome = ctd_check(script, &bytes, cpu_us, &why);
    return outcome == CTD_ACCEPTED
               ? ""
               : text("%s: %s", outcome == CTD_REFUSED ? "refused" : "limit", why.text);
}

#define LONG_US (60 * SECOND_US)

/* Inputs have "|" between them. */
static const struct {
    const char *script, *valid, *invalid;
} languages[] = {
    {"INT(-5, 10)", "-5|0|10", "-6|11|-0|01|+1|1.0|-|x| 1|1 |1\n"},
    {"INT(0, 10^30)", "1000000000000000000000000000000", "1000000000000000000000000000001"},
    {"INT(1,9,n)SPACEINT(n,9) # a comment\nNEWLINE EOF", "3 3\n",
     "3 2\n|3  3\n|3\t3\n|3 3|3 3\n\n"},
    {"FLOAT(-1, 0.1)", "0.1|-1|-0|1e-1|0.01E+1|-1.000",
     "0.10000000000000000000000001|.1|0.|00.1|1e|1e-01|-1.0000000000000000000000001|nan"},
    {"FLOAT(0, 100, x, FIXED)", "1|1.5", "1e1"},
    {"FLOAT(0, 100, x, SCIENTIFIC)", "1e1|10.0e0", "1|1.5"},
    {"FLOATP(0, 100, 1, 2)", "1.5|10.25|1.5e1", "1|1.125|15.0e0|0.5e1|1e1"},
    {"FLOAT(0, 9, x) ASSERT(x / 2 == 1.5)", "3|3.0", "2"},
    {"STRING(\"a\\tb\\101\\\"\\\\\\d#\\\n!\")", "a\tbA\"\\\\d#!", "a\tbA|a bA\"\\\\d#!"},
    {"REGEX(\"a|ab|abc\", s) ASSERT(STRLEN(s) > 1)", "ab|abc", "a|b|abcd"},
    {"REGEX(\"[a\\\\]{2,3}.\")", "a\\\n|aaab", "a\n|a]]|aaaab"},
    {"REGEX(\"[a-z]*\", s) ASSERT(s >= \"b\" && s < \"ca\")", "b|bz|c", "a|ca|cb"},
    {"REGEX(\"[a-z]+( [a-z]+){0,2}\")", "a|ab c d", "a b c d|a |a  b"},
    {"REGEX(\"[01]( [01]){2,9999}\")", "0 1 1|0 1 1 0", "0 1"},
    {"REGEX(\"^[].#-][^[:lower:]]\\.(|x){2,}$\")", "]A.|-\n.x|#1.xxx", "aA.|.a.|.AA"},
    {"REGEX(\"b(a+?)a?+c{0}\")", "b|baaa", "bc"},
    {"REP(2) REGEX(\"[ab]\", s) REGEX(s) END", "aabb|bbaa", "aaba|abab"},
    {"INT(-1,9,n) REP(n, STRING(\",\")) STRING(\"x\") END", "0|1x|3x,x,x", "-1|1|2x,x,|2xx"},
    {"REPI(i, 3, SPACE) INT(i, i) END ASSERT(i == 3)", "0 1 2", "1 2 3"},
    {"WHILEI(i, !ISEOF, SPACE) INT(0, 9) END ASSERT(i < 3)", "1|1 2", "1 |1 2 3"},
    {"WHILE(MATCH(\"ab\")) REGEX(\".\") END STRING(\"c\")", "c|abbac", "ab|adc"},
    {"INT(0,1,k) IF(k == 1) STRING(\"y\") ELSE IF(k == 0) STRING(\"n\") END END", "1y|0n", "1n|0y"},
    {"REPI(i,3,SPACE) FLOAT(0,9,a[i]) END ASSERT(UNIQUE(a))", "1 2 3", "1 2 1|2 1 2.0"},
    {"REPI(i,2) REGEX(\"a*\",a[i]) SPACE REGEX(\"a*\",b[i]) NEWLINE END ASSERT(UNIQUE(a,b))",
     "a aa\naa a\n|a a\na aa\n", "a aa\na aa\n"},
    {"INT(0,9,k) SET(a[1] = 1, b[k] = 1) ASSERT(UNIQUE(a, b))", "1", "2"},
    {"SET(a[0] = 1, a[1] = 2, a[2] = 2, a[0] = 3, a[1] = 4) INT(0,9,x) ASSERT(INARRAY(x, a))",
     "2|3|4", "1|0"},
    {"SET(a[1, 23] = 1, a[12, 3] = 2) INT(0,99,i) SPACE INT(0,99,j) ASSERT(a[i, j] == 1)", "1 23",
     "12 3|1 2"},
    {"INT(0,1,k) SET(a[0] = 1) IF(k == 1) UNSET(a) END ASSERT(a[0] == 1)", "0", "1"},
    {"INT(0,9,k) ASSERT(k == 0 || 6 / k > 1)", "0|3", "4"},
    {"INT(0,9,k) ASSERT(6 % k >= 0)", "1", "0"},
};

START_TEST(a_script_accepts_just_what_it_describes)
{
    const char *script = languages[_i].script;
    SCOPED(list_free) struct list valid = list_of_pieces(languages[_i].valid, "|");
    SCOPED(list_free) struct list invalid = list_of_pieces(languages[_i].invalid, "|");
    EACH (input, valid.items)
        ck_assert_str_eq(objection(script, *input, LONG_US), "");
    EACH (input, invalid.items)
        ck_assert_msg(text_starts(objection(script, *input, LONG_US), "refused: "), "%s", *input);
}

static const char *const truths[] = {
    "1 + 2 * 3 == 7",
    "(1 + 2) * 3 == 9",
    "8 - 2 - 1 == 5",
    "-2^2 == -4",
    "2^3^2 == 64",
    "-7 / 2 == -3",
    "-7 % 2 == -1",
    "7 / 2. == 3.5",
    "0.1 + 0.2 == 0.3",
    "0.5^2 == 25e-2",
    "2^64 - 1 > 2^63",
    "1 != 2",
    "1 <= 1 && 1 >= 1",
    "((1 < 2) && (2) > 1)",
    "(-1)^1000000000001 == -1",
    "!1 == 1 && 1 == 2",
    "!1 < 2 || 1 < 2 && 2 < 1",
};

START_TEST(operators_work_as_in_the_checktestdata_program)
{
    ck_assert_str_eq(objection(text("ASSERT(%s)", truths[_i]), "", LONG_US), "");
    ASSERT_HAS(objection(text("ASSERT(!(%s))", truths[_i]), "", LONG_US), "it is false");
}

static const char *const messages[][3] = {
    {"INT(1,9) NEWLINE\n\nINT(1, 9)", "1\n10",
     "refused: INT(1, 9), in line 3, fails at line 2 of the input: 10 is too large"},
    {"INT(1,9)", "1 \x1b",
     "refused: the script ends, but the input goes on at line 1: found \" \\x1b\""},
    {"SPACE", "", "found the end of the input"},
    {"INT(1, n, n)", "1", "n has no value"},
    {"INT(1, 9, n)\nIF(n > 5) ASSERT(m > 0) END", "1", "script: line 2: nothing gives m a value"},
    {"INT(1, N)", "1", "a variable in lower case"},
    {"REGEX(5)", "5", "script: line 1: expected a string"},
    {"REGEX(\"\\d\")", "d", "script: line 1: \"\\d\" is no POSIX regular expression"},
    {"REGEX(\"(a{999}){999}\")", "", "its counts are too large"},
    {"INT(1, 2 * 1e9)", "1", "script: line 1: expected an integer, such as 10^9"},
    {"ASSERT(1 < \"a\")", "", "where it needs a number"},
    {"SPACE\nINT(1)", "", "script: line 2: expected \",\", found \")\""},
    {"\nREP(1)\nSPACE", "", "script: line 2: this REP has no END"},
    {"END", "", "script: line 1: expected a command, found \"END\""},
    {"REP(1) ELSE END", "", "script: line 1: expected \"END\""},
    {"int(1, 2)", "", "script: line 1: expected a command"},
    {"ASSERT(1)", "", "script: line 1: expected a test"},
    {"SET(a = 1 < 2)", "", "script: line 1: expected a value"},
    {"INT(0, 010)", "", "script: line 1: expected a number without leading zeros"},
    {"STRING(\"a\\", "", "script: line 1: a string has no closing quote"},
    {"REGEX(\"(a\")", "", "script: line 1: \"(a\" is no POSIX regular expression"},
    {"SET(a = 9^9^9^9^9^9^9^9^9)", "", "limit: SET(a = 9^9^9^9^9^9^9^9^9), in line 1"},
    {"FLOAT(0, 1)", "1e-99999999999999999999", "a number has over 5000000 digits"},
};

START_TEST(a_fault_is_named_with_its_place)
{
    ASSERT_HAS(objection(messages[_i][0], messages[_i][1], LONG_US), messages[_i][2]);
}

static const char *repeated(const char *piece, int times)
{
    SCOPED(buffer_free) struct buffer all = {0};
    while (times--)
        buffer_add_text(&all, piece);
    return text("%s", all.bytes);
}

START_TEST(a_script_is_held_to_its_limits)
{
    ASSERT_HAS(objection(text("ASSERT(%s", repeated("(", 200)), "", LONG_US), "100 levels deep");
    ASSERT_HAS(objection(repeated("REP(1)", 200), "", LONG_US), "100 levels deep");
    ASSERT_HAS(objection(text("SET(a = %s1)", repeated("1+", 2000)), "", LONG_US),
               "1000 operators");
    ASSERT_HAS(objection(repeated("SPACE\n", 50000), "", LONG_US), "256 KiB");
    ASSERT_HAS(objection("WHILE(ISEOF) END", "", 10 * MS_US), "it was stopped after 0.01 s");
    ASSERT_HAS(objection("REGEX(\"(a{1,99})*b\")", repeated("a", 1000000), 10 * MS_US),
               "limit: REGEX");
    ck_assert_str_eq(objection("REGEX(\"([a-z]+ ?)+\")", repeated("a", 1000000), LONG_US), "");
}

/* Given n, print 2n. The script is as an editor on Windows saves it. */
static void put_package(const char *most)
{
    TREE("p", "problem.yaml",
         text("problem_format_version: 2025-09\nlimits: {time_limit: 2}\nconstants: {most: %s}\n",
              most),
         "data/sample/1.in", "1\n", "data/sample/1.ans", "2\n", "data/secret/1.in", "50\r\n",
         "data/secret/1.ans", "100\n", "data/invalid_input/1.in", "0\n",
         "input_validators/format.ctd", UTF8_BOM "# n\r\nINT(1, {{most}}) NEWLINE\r\n",
         "submissions/accepted/right.c",
         "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n);\n"
         "printf(\"%d\\n\", n < 60 ? 2 * n : n + n); }\n");
}

START_TEST(verify_follows_a_script_and_notices_its_changes)
{
    put_package("50");
    ASSERT_LACKS(findings_of(VERIFY(0, "p")), "validator");
    put_package("49");
    ASSERT_HAS(findings_of(VERIFY(1, "p")), "INT(1, 49), in line 2, fails at line 1 of the input");
    put_package("x y");
    ASSERT_HAS(findings_of(VERIFY(1, "p")), "cannot be read as Checktestdata: line 2");
}

START_TEST(a_script_outside_the_package_is_not_read)
{
    put_package("50");
    put("elsewhere/.hidden/secret", "PASSWORD\n");
    put_link("p/input_validators/other.ctd", here("elsewhere/.hidden/secret"));
    struct ran ran = GRADER("verify", "p");
    ck_assert_int_ne(ran.status, 0);
    ASSERT_LACKS(text("%s%s", ran.out, ran.err), "PASSWORD");
}

START_TEST(harden_learns_the_bounds_from_a_script)
{
    put_package("77");
    put("rules.json", "{\"languages\": [{\"id\": \"c\", \"mutations\": [\"n + n => n\"]}]}");
    const cJSON *found = HARDEN(1, "--runs", "40");
    ck_assert_str_eq(text_at(found, "bounds/0/allowed_most"), "77");
    ck_assert_str_eq(text_at(found, "holes/0/input"), "60\n");
}

START_TEST(a_skipped_validator_is_not_blamed_for_what_another_accepts)
{
    put_package("\"10^99\"");
    put("p/input_validators/a.viva", "<n (n <= 50)>;\n");
    put("rules.json", "{\"languages\": [{\"id\": \"c\", \"mutations\": [\"2 => 3\"]}]}");
    ASSERT_HAS(findings_of(HARDEN(0, "--runs", "1")),
               "lenient-validator input_validators/format.ctd");
}

START_TEST(a_script_is_exported_with_its_constants)
{
    put_package("50");
    put("p/statement/problem.en.md", "Double n.\n");
    ck_assert_int_eq(GRADER("export", "p", "--format", "domjudge", "--to", "q").status, 0);
    ASSERT_HAS(get("q/input_validators/format.ctd"), "INT(1, 50)");
}

SUITE(checktestdata)
{
    ADD_LOOP(a_script_accepts_just_what_it_describes, COUNT_OF(languages));
    ADD_LOOP(operators_work_as_in_the_checktestdata_program, COUNT_OF(truths));
    ADD_LOOP(a_fault_is_named_with_its_place, COUNT_OF(messages));
    ADD(a_script_is_held_to_its_limits);
    ADD(verify_follows_a_script_and_notices_its_changes);
    ADD(a_script_outside_the_package_is_not_read);
    ADD(harden_learns_the_bounds_from_a_script);
    ADD(a_skipped_validator_is_not_blamed_for_what_another_accepts);
    ADD(a_script_is_exported_with_its_constants);
}
