/* Putting marks back, from saved results: nothing here runs a submission. */
#include "base/text.h"
#include "package/archive.h"
#include "tests/report/example.h"
#include "tests/support/findings.h"
#include "tests/support/suite.h"

/* 1 has 100 and 50, 2 has 100 and sent no more, 3 got a JE, and 4's max could not be graded. */
static const char *put_results(const char *platform)
{
    struct results *results = example_results("batch");
    struct contestant *people = arena_alloc(test_arena(), 5 * sizeof *people);
    for (int i = 0; i < 5; i++) {
        people[i] = (struct contestant){text("s%d", i + 1), platform, i ? "Ann Roe" : "Team A",
                                        text("%d", i + 1), .late = false};
        example_grading(results, people[i].key, "sum", i == 2 ? VERDICT_JE : VERDICT_AC, 100);
    }
    example_grading(results, "s1", "max", VERDICT_WA, 50);
    static struct finding ungraded = {
        SEVERITY_ERROR, FINDING_SEVERAL_SUBMISSIONS, "max", "s4/max.c", "", "s4"};
    results->findings = &ungraded;
    results->finding_count = 1;
    results->contestants = people;
    results->contestant_count = 5;
    saved(results, "results.json");
    return "results.json";
}

#define FILL(platform, book, ...)                                                                  \
    GRADER("report", put_results(platform), "--gradebook", put("book.csv", book),                  \
           "--gradebook-out", "out.csv", __VA_ARGS__)

#define WORKSHEET(first, second)                                                                   \
    UTF8_BOM "Identifier,\"Full name\",Grade,\"Maximum Grade\",\"Feedback comments\"\r\n"          \
             "\"Participant 1\",\"Team A\"," first ",20.00,\"a, \"\"b\"\"\r\n=c\"\r\n"             \
             "\"Participant 2\",\"Ann Roe\"," second ",20.00, 007 \r\n"                            \
             "\"Participant 3\",\"Ann Roe\",,20.00,\r\n"                                           \
             "\"Participant 4\",\"Ann Roe\",3.00,20.00,\r\n"                                       \
             "\"Participant 6\",\"Caf\xe9\",,20.00,\r\n\r\n"

START_TEST(only_the_marks_change_in_a_worksheet)
{
    struct ran ran = FILL(PLATFORM_MOODLE, WORKSHEET("", "\"1.00\""), "--json", "--replace-marks");
    ck_assert_str_eq(get("out.csv"), WORKSHEET("15.00", "10.00"));
    ck_assert_str_eq(get("book.csv"), WORKSHEET("", "\"1.00\""));
    EACH (part, LIST("(3) stays blank: a submission got a judge error", "(4) keeps the grade",
                     "Ann Roe (5) has no mark: no row has the id 5", "2 of 5 rows"))
        ASSERT_HAS(findings_of(document(ran.out)), *part);

    FILL(PLATFORM_MOODLE, WORKSHEET("", ""), "--weight", "SUM=30", "--weight", "max=10", "--out",
         "a.csv");
    ck_assert_str_eq(get("out.csv"), WORKSHEET("17.50", "15.00"));
    ASSERT_HAS(get("a.csv"), "1,s1,35,1,50,100,");
    FILL(PLATFORM_CANVAS, WORKSHEET("", ""), "--json");
    ck_assert_str_eq(get("out.csv"), WORKSHEET("", ""));
}

START_TEST(marks_that_are_there_stay)
{
    struct ran ran = FILL(PLATFORM_MOODLE, WORKSHEET("15", "0.00"), "--json");
    ck_assert_str_eq(get("out.csv"), WORKSHEET("15", "0.00"));
    ASSERT_HAS(findings_of(document(ran.out)), "Ann Roe (2) keeps 0.00, and the work earns 10.00");
    ASSERT_LACKS(findings_of(document(ran.out)), "(1) keeps");

    FILL(PLATFORM_CANVAS, "Student,ID,A (1)\nPoints Possible,,4\nT,1,ex\nAnn,2,1\n",
         "--replace-marks");
    ASSERT_HAS(get("out.csv"), "T,1,ex\nAnn,2,2.00\n");
}

static const struct {
    const char *headings, *column, *on_time, *late;
} statuses[] = {
    {"Identifier,Full name,Status,Grade,Maximum Grade", "--verbose",
     "Submitted for grading - Extension granted until: Monday 5 January 2026 9:00 AM",
     "Submitted for grading - 2 days 3 hours late - Graded"},
    {"Id,Nom,Statut,Note,Note maximale", "--gradebook-column=Note",
     "Remis pour évaluation - Prolongation accordée jusqu'au 5 janvier 2026",
     "Remis pour évaluation - En retard de 5 min 3 s"},
};

START_TEST(late_work_is_marked_and_loses_its_share)
{
    const char *book = text("%s\nP1,Team A,%s,,20\nP2,Ann Roe,%s,9,20\n", statuses[_i].headings,
                            statuses[_i].on_time, statuses[_i].late);
    FILL(PLATFORM_MOODLE, book, statuses[_i].column, "--late-penalty", "25%", "--out", "late.json");
    const cJSON *root = document(get("late.json"));
    ASSERT_HAS(get("out.csv"), ",15.00,20\nP2");
    ck_assert(cJSON_IsFalse(at(root, "contestants/0/late")));
    ck_assert_str_eq(text_at(root, "contestants/1/mark"), "7.50");
    ck_assert_str_eq(text_at(root, "contestants/1/kept_mark"), "9");

    ASSERT_HAS(GRADER("report", "late.json", "--out", "a.csv").out, "late work loses 25%");
    ASSERT_HAS(get("a.csv"), ",s2,75,");
    GRADER("report", "late.json", "--late-penalty", "0", "--out", "a.csv");
    ASSERT_HAS(get("a.csv"), ",s2,100,");
    ASSERT_HAS(GRADER("report", "results.json", "--late-penalty", "5").err, "nothing says whose");
}

static const struct {
    const char *platform, *option, *before, *after;
} books[] = {
    /* Canvas's own, with a row of posting policies; the second row of marks is cut short. */
    {PLATFORM_CANVAS, "--gradebook-column=lab 1",
     "Student,ID,Section,Lab 10 (7),Lab 1 (8),Final Score\n,,,,Manual Posting,\n"
     "    Points Possible,,,5.00,\"1,000.00\",(read only)\n\"A, T\",1,x,4,,9\n\"Roe, Ann\",2,x",
     "Student,ID,Section,Lab 10 (7),Lab 1 (8),Final Score\n,,,,Manual Posting,\n"
     "    Points Possible,,,5.00,\"1,000.00\",(read only)\n\"A, T\",1,x,4,750.00,9\n"
     "\"Roe, Ann\",2,x,,500.00"},
    {PLATFORM_CANVAS, "--verbose", "sep=;\rStudent;ID;Lab (8)\rPoints Possible;;7,5\rA, T;1;\r",
     "Student;ID;Lab (8)\rPoints Possible;;7,5\rA, T;1;5,63\r"},
    {PLATFORM_CANVAS, "--verbose",
     "Student\tID\tLab (8)\nPoints Possible\t\t4\nA, T\t1\t\n\"B, C\"\t7\t1\n",
     "Student,ID,Lab (8)\nPoints Possible,,4\n\"A, T\",1,3.00\n\"B, C\",7,1\n"},
    /* Translated: a team, and a locked grade. */
    {PLATFORM_MOODLE, "--gradebook-column=Note",
     "Id,Nom,Statut,Groupe,Note,Max,Modifiable\nP7,A,Remis,Team A,,4,Oui\nP8,B,Remis,Team "
     "A,,4,Oui\n"
     "P2,Ann Roe,Remis,,,4,Non\n",
     "Id,Nom,Statut,Groupe,Note,Max,Modifiable\nP7,A,Remis,Team A,3.00,4,Oui\nP8,B,Remis,Team "
     "A,3.00,4,Oui\n"
     "P2,Ann Roe,Remis,,,4,Non\n"},
    {PLATFORM_CANVAS, "--verbose", "ID,Lab (8),Student\n,4,Points Possible\n1.0,,A\n",
     "ID,Lab (8),Student\n,4,Points Possible\n1.0,3.00,A\n"},
    {PLATFORM_MOODLE, "--gradebook-column=Bewertung",
     "ID,Name,Bewertung,Bestwertung\nTeilnehmer/in2,Ann Roe,,\"10,00\"\n",
     "ID,Name,Bewertung,Bestwertung\nTeilnehmer/in2,Ann Roe,\"5,00\",\"10,00\"\n"},
    /* A group's folder has the group's id, which here is a stranger's too. */
    {PLATFORM_MOODLE, "--verbose",
     "Identifier\tGroup\tGrade\tMaximum grade\nParticipant 1\tB\t\t4\nParticipant 8\tTeam A\t\t4\n",
     "Identifier\tGroup\tGrade\tMaximum grade\nParticipant 1\tB\t\t4\nParticipant 8\tTeam "
     "A\t3.00\t4\n"},
    {PLATFORM_MOODLE, "--gradebook-column=Note", "Id,Groupe,Note,Max\nP1,B,,4\nP8,Team A,,4\n",
     "Id,Groupe,Note,Max\nP1,B,,4\nP8,Team A,,4\n"},
};

START_TEST(gradebooks_are_filled_however_they_were_saved)
{
    ck_assert_str_eq(FILL(books[_i].platform, books[_i].before, books[_i].option).err, "");
    ck_assert_str_eq(get("out.csv"), books[_i].after);
}

START_TEST(what_cannot_be_filled_is_refused)
{
    static const struct {
        const char *book, *option, *complaint;
    } calls[] = {
        {"", "--verbose", "neither Moodle's"},
        {"a,b,c\n1,2,3\n", "--verbose", "neither Moodle's"},
        {"Identifier,Grade,x\n\"Participant 1,,\n", "--verbose", "row 2 has a stray or unclosed"},
        {"Identifier,Grade,Scale\nParticipant 1,,Good\n", "--verbose", "not a number of points"},
        {"Student,ID,A (1)\nPoints Possible,,\"1,000\"\nAda,1,\n", "--verbose", "such as 20 or"},
        {"Student,ID,A (1),B (2)\nPoints Possible,,1,1\n", "--verbose", "from: A (1), B (2)"},
        {WORKSHEET("", ""), "--gradebook-column=Mark", "no column \"Mark\""},
        {WORKSHEET("", ""), "--gradebook-out=./book.csv", "it is book.csv, which this call reads"},
        {WORKSHEET("", ""), "--out=./book.csv", "it is book.csv, which this call reads"},
        {WORKSHEET("", ""), "--weight=mux=3", "choose one of: max, sum"},
        {WORKSHEET("", ""), "--weight=max=-3", "PROBLEM=POINTS"},
    };
    for (size_t i = 0; i < COUNT_OF(calls); i++) {
        struct ran ran = FILL(PLATFORM_MOODLE, calls[i].book, calls[i].option);
        ASSERT_HAS(ran.err, calls[i].complaint);
        ck_assert_int_eq(ran.status, 2);
        ck_assert_str_eq(get("book.csv"), calls[i].book);
        ck_assert_int_lt(access("out.csv", F_OK), 0);
    }
}

START_TEST(feedback_goes_back_to_moodle_as_a_zip)
{
    struct error err;
    SCOPED(drop_text) char *folder = NULL;
    FILL(PLATFORM_MOODLE, WORKSHEET("", ""), "--feedback", "pages.zip");
    ASSERT_OK(archive_extract("pages.zip", &(struct unpacking){0}, &folder, &err));
    const char *page = get(text("%s/Ann Roe_2_assignsubmission_file_/feedback.html", folder));
    ASSERT_HAS(page, "s2/sum.c");
    EACH (private, LIST("s4/", "Team A", "book.csv"))
        ASSERT_LACKS(page, *private);
}

SUITE(gradebook)
{
    ADD(only_the_marks_change_in_a_worksheet);
    ADD(marks_that_are_there_stay);
    ADD_LOOP(late_work_is_marked_and_loses_its_share, COUNT_OF(statuses));
    ADD_LOOP(gradebooks_are_filled_however_they_were_saved, COUNT_OF(books));
    ADD(what_cannot_be_filled_is_refused);
    ADD(feedback_goes_back_to_moodle_as_a_zip);
}
