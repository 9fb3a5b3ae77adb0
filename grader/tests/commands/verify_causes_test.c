/* `grader verify` gives one finding for one cause, and says what lies behind it. */
#include "base/text.h"
#include "tests/support/findings.h"
#include "tests/support/packages.h"
#include "tests/support/suite.h"

static int count_of(const char *findings, const char *kind)
{
    int count = 0;
    for (const char *at = findings; (at = strstr(at, text(" %s ", kind))); at++)
        count++;
    return count;
}

/* Given n, print n / 3. */
static const char *thirds(void)
{
    return TREE("p", "problem.json", "{}", "1.in", "1\n", "1.ans", "0.3333\n", "2.in", "2\n",
                "2.ans", "0.6666\n", "3.in", "5\n", "3.ans", "1.6666\n");
}

#define CUTS "print(str(int(input()) / 3)[:6])"

START_TEST(one_cause_is_one_finding)
{
    TREE(thirds(), "validator.py", "import sys; sys.exit('%s is below 10' % input())", "2.ans",
         "0.6666\r\n", "3.ans", "1.6666\r\n", "solutions/accepted/a.py", CUTS,
         "solutions/accepted/a.unheard", "", "solutions/accepted/b.unheard", "");
    const char *findings = findings_of(VERIFY(1, "p"));
    ck_assert_int_eq(count_of(findings, "invalid-input"), 1);
    ASSERT_HAS(findings, "rejects the input of 1: 1 is below 10\nlikewise 2 more: 2, 3\n");
    ck_assert_int_eq(count_of(findings, "file-form"), 1);
    ASSERT_HAS(findings, "likewise 1 more: solutions/accepted/b.unheard");
    put("p/validator.py", "import sys; n = int(input()); sys.exit('odd' if n % 2 else 'even')");
    ck_assert_int_eq(count_of(findings_of(VERIFY(1, "p")), "invalid-input"), 2);
}

START_TEST(crashes_and_compilers_keep_their_lines)
{
    TREE(thirds(), "solutions/accepted/crash.py", "def f():\n    raise KeyError('why')\nf()\n",
         "solutions/accepted/typo.c", "int main(void) {\n    return nowhere;\n}\n");
    struct ran ran = GRADER("verify", "p");
    ck_assert_int_eq(ran.status, 1);
    ASSERT_HAS(ran.out, "  KeyError: 'why'\n");
    ASSERT_HAS(ran.out, "2 |     return nowhere;\n");
}

START_TEST(a_last_digit_suggests_a_tolerance)
{
    TREE(thirds(), "solutions/accepted/a.py", "print('%.4f' % (int(input()) / 3))",
         "solutions/accepted/b.py", "print(int(input()) / 3)");
    const char *findings = findings_of(VERIFY(1, "p"));
    ck_assert_int_eq(count_of(findings, "unexpected-result"), 1);
    ASSERT_HAS(findings, "try --float-tolerance 0.0001,");
    VERIFY(0, "p", "--float-tolerance", "0.0001");
    TREE("p", "solutions/accepted/a.py", "print(int(input()) / 2)", "solutions/accepted/b.py",
         CUTS);
    ASSERT_LACKS(findings_of(VERIFY(1, "p")), "tolerance");
}

START_TEST(absent_tests_are_linked_to_slow_solutions_that_pass)
{
    put_tests("p/data", LIST("secret/1"));
    TREE("p", "problem.yaml", "", ".timelimit", "5", "submissions/accepted/a.py", "print(1)",
         "submissions/time_limit_exceeded/b.py", "print(1)", "submissions/time_limit_exceeded/c.py",
         "print(1)");
    ASSERT_LACKS(findings_of(VERIFY(1, "p")), "absent");
    const char *findings = findings_of(VERIFY(1, TREE("p", "data/secret/huge.ans", "1\n")));
    ck_assert_int_eq(count_of(findings, "unexpected-result"), 1);
    ASSERT_HAS(findings, "absent or unused, such as data/secret/huge.ans");
    ASSERT_HAS(findings, "likewise 1 more: submissions/time_limit_exceeded/c.py");
    ASSERT_LACKS(findings, "loose-limit");
}

START_TEST(expected_grades_are_held_against_subtasks)
{
    put_tests("p/data", LIST("secret/group1/1", "secret/group2/1", "secret/group10/1"));
    TREE("p", "problem.yaml", "type: scoring\n", ".timelimit", "5", "data/secret/testdata.yaml",
         "on_reject: continue\ngrader_flags: accept_if_any_accepted\n", "data/secret/group10/1.ans",
         "2\n", "data/secret/group10/1.in", "2\n", "submissions/accepted/a.py",
         "print(input()) # @EXPECTED_GRADES@ WA WA WA", "submissions/partially_accepted/b.py",
         "print(1) # @EXPECTED_GRADES@ AC AC WA", "submissions/partially_accepted/c.py",
         "print(1) # @EXPECTED_GRADES@ AC WA");
    ASSERT_HAS(findings_of(VERIFY(0, "p")), "c.py: its @EXPECTED_GRADES@ is not checked: it has 2");
    put("p/submissions/partially_accepted/b.py", "print(1) #@EXPECTED_GRADES@ AC TLE AC");
    const char *findings = findings_of(VERIFY(1, "p", "--fail-fast"));
    ck_assert_int_eq(count_of(findings, "unexpected-result"), 1);
    ASSERT_HAS(findings, "promises TLE in secret/group2, but it is accepted");
    ASSERT_HAS(findings, "promises AC in secret/group10, but it gets WA on secret/group10/1");
}

/* The signal comes once the second solution, whose name is in its command line, is running. */
START_TEST(an_interrupted_verify_reports_what_it_has)
{
    const char *sleeper = text("z%d.py", (int)getpid());
    TREE(thirds(), "problem.json", "{\"time_limit\": 20}", "solutions/accepted/a.py", CUTS,
         text("solutions/accepted/z/%s", sleeper), "import time; time.sleep(20)");
    const char *script = "import glob, signal, subprocess, sys, time\n"
                         "def running():\n"
                         "    for path in glob.glob('/proc/[0-9]*/cmdline'):\n"
                         "        try: words = open(path, 'rb').read()\n"
                         "        except OSError: continue\n"
                         "        if b'/' + sys.argv[2].encode() in words: return True\n"
                         "grader = subprocess.Popen([sys.argv[1], 'verify', 'p', '--json', "
                         "'--jobs', '1', '--out', 'r.md'])\n"
                         "while grader.poll() is None and not running(): time.sleep(0.05)\n"
                         "grader.terminate()\n"
                         "sys.exit(grader.wait() != -signal.SIGTERM)\n";
    struct ran ran = RUN("python3", "-c", script, grader_path(), sleeper);
    ck_assert_int_eq(ran.status, 0);
    ASSERT_HAS(ran.out, "accepted/a.py");
    ASSERT_LACKS(ran.out, "accepted/z");
    ASSERT_HAS(ran.out, "\"incomplete\"");
    ASSERT_HAS(get("r.md"), "incomplete: verify was interrupted");
}

SUITE(verify_causes)
{
    ADD(one_cause_is_one_finding);
    ADD(crashes_and_compilers_keep_their_lines);
    ADD(a_last_digit_suggests_a_tolerance);
    ADD(absent_tests_are_linked_to_slow_solutions_that_pass);
    ADD(expected_grades_are_held_against_subtasks);
    ADD(an_interrupted_verify_reports_what_it_has);
}
