/* A class's Java is compiled by one running javac, which changes nothing but the time. */
#include "tests/commands/classroom.h"
#include "tests/support/judging.h"
#include "tests/support/packages.h"

#define PRINTING(value)                                                                            \
    "public class Sum { public static void main(String[] args) throws Exception {\n"               \
    "System.out.println(" value "); } }\n"
#define HELPER(value) "class Helper { static final int ANSWER = " value "; }\n"
#define READS_FILE "new java.util.Scanner(new java.io.File(\"answer.dat\")).next()"

START_TEST(no_submission_sees_another)
{
    TREE("class", "a/Sum.java", PRINTING("Helper.ANSWER"), "a/Helper.java", HELPER("42"),
         "b/Sum.java", PRINTING("Helper.ANSWER"), "c/Sum.java", PRINTING("Helper.ANSWER"),
         "c/Helper.java", HELPER("41"), "d/Sum.java", PRINTING(READS_FILE), "d/answer.dat", "42\n",
         "e/Sum.java", PRINTING("new java.io.File(\"answer.dat\").exists() ? 0 : new Integer(42)"));
    /* A javac that is started is shown to be one by what its JVM says. */
    put("table.json",
        "{\"languages\": [{\"id\": \"java\", \"warm_up\": [], \"compile\": [\"javac\", "
        "\"-J-XX:TieredStopAtLevel=1\", \"-J-XX:+UseSerialGC\", \"-J-Xmx1g\", \"-J-showversion\", "
        "\"-proc:none\", \"-d\", \".\", \"{sources}\"]}]}");
    const cJSON *root =
        BATCH(0, sum_problem(), "class", "--jobs", "1", "--languages", "table.json");
    ck_assert_str_eq(verdicts_in(root), "AC CE WA AC AC");
    ASSERT_HAS(text_at(root, "results/1/compile/message"), "Runtime Environment");
    ASSERT_HAS(text_at(root, "results/1/compile/message"), "cannot find symbol");
    ASSERT_LACKS(text_at(root, "results/4/compile/message"), "Runtime Environment");
    ASSERT_HAS(text_at(root, "results/4/compile/message"), "deprecated");
}
END_TEST

SUITE(javac_server)
{
    if (language_or_skip("java", "no_submission_sees_another"))
        ADD(no_submission_sees_another);
}
