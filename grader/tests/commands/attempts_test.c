/* The downloads that hold dated attempts: Blackboard's, Brightspace's and Gradescope's. */
#include "tests/commands/classroom.h"
#include "tests/support/findings.h"
#include "tests/support/packages.h"

#define RIGHT "print(42)\n"
#define WRONG "print(0)\n"

static void put_problems(void)
{
    TREE("set", "sum/1.in", "40 2\n", "sum/1.ans", "42\n", "max/1.in", "42 2\n", "max/1.ans",
         "42\n");
}

#define OLD "Lab_1_k_lee_attempt_2026-01-02-09-04-05"
#define NEW "Lab_1_k_lee_attempt_2026-01-02-13-00-00"
#define DUTCH "Lab_1_a_lee_poging_2026-01-02-03-04-05"
#define OLD_FOLDER "12-456 - Kim Lee - Sep 30, 2025 1122 AM/"
#define NEW_FOLDER "12-456 - Kim Lee - Sep 30, 2025 105 PM/"

/* Kim's first attempt is right in both problems; the second has only a wrong sum. Al has one. */
static const struct {
    const char *const *files;
    const char *kim, *al;
} downloads[] = {
    {LIST(OLD ".txt", "Name: Kim Lee (k_lee)\r\n", OLD "_sum.py", RIGHT, OLD "_max.py", RIGHT,
          NEW ".txt", "Name: Kim Lee (k_lee)\r\n", NEW "_sum.py", WRONG, DUTCH "_s%20m.py", RIGHT,
          DUTCH ".txt",
          "Naam: Al Lee (a_lee)\n\nBestanden:\n\tOorspronkelijk: sum.py\n\tNaam: " DUTCH
          "_s%20m.py\n"),
     "\"Kim Lee\",k_lee,", "\"Al Lee\",a_lee,"},
    {LIST("index.html", "", OLD_FOLDER "sum.py", RIGHT, OLD_FOLDER "max.py", RIGHT,
          NEW_FOLDER "sum.py", WRONG, "13-456 - Al Lee - 10 janv. 2025 10h22 - sum.py", RIGHT),
     "\"Kim Lee\",12,", "\"Al Lee\",13,"},
    {LIST("export/submission_9/sum.py", RIGHT, "export/submission_9/max.py", RIGHT,
          "export/submission_10/sum.py", WRONG, "export/submission_7/sum.py", RIGHT,
          "export/submission_metadata.yml",
          "---\nsubmission_9:\n  :submitters:\n  - :name: Kim Lee\n    :sid: '007'\n"
          "  :created_at: 2026-01-02 03:04:05.000000000 Z\n  :results:\n    tests: [{score: 1}]\n"
          "submission_10:\n  :submitters:\n  - :name: Kim Lee\n    :sid: '007'\n"
          "  :created_at: 2026-01-03 00:00:00.000000000 Z\n"
          "submission_7:\n  :submitters:\n  - :name: Bo Ray\n    :sid: 8\n"
          "  - :name: Al Lee\n    :sid:\n    :email: al@example.org\n"),
     "\"Kim Lee\",007,", "\"Al Lee\",al@example.org,"},
};

START_TEST(the_last_attempt_counts_or_the_best)
{
    put_problems();
    for (const char *const *file = downloads[_i].files; *file; file += 2)
        put(text("class/%s", file[0]), file[1]);
    const cJSON *root = BATCH(0, "set", "class", "--out", "a.csv");
    ASSERT_HAS(get("a.csv"), text(",100,1,100,0,AC,WA,,%s", downloads[_i].kim));
    ASSERT_HAS(get("a.csv"), text(",100,1,,100,,AC,,%s", downloads[_i].al));
    ASSERT_HAS(findings_of(root), "no later attempt has work for");
    ASSERT_LACKS(findings_of(root), "no-contestant");

    BATCH(0, "set", "class", "--out", "a.csv", "--attempt", "best", "--collect", "code");
    ASSERT_HAS(get("a.csv"), text(",200,2,100,100,AC,AC,,%s", downloads[_i].kim));
}

START_TEST(no_earlier_attempt_stands_in_for_one_that_is_in_doubt)
{
    put_problems();
    TREE("class", OLD_FOLDER "sum.py", RIGHT, NEW_FOLDER "a.py", RIGHT, NEW_FOLDER "b.py", WRONG,
         "13-456 - Al - 01-02-2026 1022/sum.py", RIGHT, "13-456 - Al - 02-01-2026 1022/sum.py",
         WRONG);
    const cJSON *root = BATCH(1, "set/sum", "class");
    ck_assert_str_eq(verdicts_in(root), "");
    ASSERT_HAS(findings_of(root), "the dates of its attempts cannot be read");
}

START_TEST(broken_metadata_is_refused)
{
    put_problems();
    put("class/export/submission_1/sum.py", RIGHT);
    const char *const faults[][2] = {{"submission_1: [\n", "submission_metadata.yml: line 2"},
                                     {"submission_2: {}\n", "whose submission_1 is"},
                                     {"submission_1: {a: b}\n", "no list of :submitters"}};
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        put("class/export/submission_metadata.yml", faults[i][0]);
        struct ran ran = GRADER("batch", "set", "class");
        ck_assert_int_eq(ran.status, 2);
        ASSERT_HAS(ran.err, faults[i][1]);
    }
}

START_TEST(canvas_may_add_a_uuid_to_a_later_upload)
{
    put_problems();
    TREE("class", "leekim_11_501_lab_sum-7.py", WRONG,
         "leekim_11_502_lab_sum-3f2b8c1e-7d4a-4e9b-a6c5-0b1d2e3f4a5b.py", RIGHT);
    ck_assert_str_eq(verdicts_in(BATCH(0, "set", "class")), "AC");
}

SUITE(attempts)
{
    ADD_LOOP(the_last_attempt_counts_or_the_best, COUNT_OF(downloads));
    ADD(no_earlier_attempt_stands_in_for_one_that_is_in_doubt);
    ADD(broken_metadata_is_refused);
    ADD(canvas_may_add_a_uuid_to_a_later_upload);
}
