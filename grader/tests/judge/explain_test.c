/* `grader judge --explain`: each kind of fault is named, with its line in the user's own file. */
#include "base/text.h"
#include "tests/support/judging.h"
#include "tests/support/packages.h"
#include "tests/support/suite.h"

/* The statements start on line 3, with a = 20 and b = 22. */
#define C_MAIN(statements)                                                                         \
    "#include <stdio.h>\nint main(void) { int a, b; if (scanf(\"%d %d\", &a, &b) != 2) return "    \
    "9;\n" statements "}\n"
#define CPP_MAIN(header, statements)                                                               \
    "#include <" header                                                                            \
    ">\n#include <cstdio>\nint main() { int a, b; if (scanf(\"%d %d\", &a, &b) != 2) return "      \
    "9;\n" statements "}\n"

struct fault {
    const char *file, *code, *verdict, *place, *words;
};

static const struct fault c_faults[] = {
    {"index.c", C_MAIN("static int cells[20];\ncells[a] = b;\nprintf(\"%d\\n\", cells[b - a]);\n"),
     "WA", "index.c:4: ", "index 20 out of bounds"},
    {"heap.c",
     "#include <stdlib.h>\n" C_MAIN("int *cells = calloc(a, sizeof *cells);\n"
                                    "printf(\"%d\\n\", cells[a]);\n"),
     "WA", "heap.c:5: ", "index out of bounds"},
    {"my sum (1).c", C_MAIN("int sum = a + b;\nsum *= 100000000;\nprintf(\"%d\\n\", sum);\n"), "WA",
     "my sum (1).c:4: ", "signed integer overflow"},
    {"null.c", C_MAIN("volatile int *volatile sum = NULL;\n*sum = a + b;\n"), "RTE",
     "null.c:4: ", "null pointer"},
    {"library.c",
     "#include <string.h>\n" C_MAIN(
         "char *volatile name = (char *)8;\nprintf(\"%zu\\n\", strlen(name));\n"),
     "RTE", "library.c:5: ", "null pointer"},
    {"deep.c",
     "int depth(int n)\n{\nvolatile int here = n;\nreturn n == 1 ? 0 : depth(n + 1) + here;\n}\n"
     "int main(void) { return depth(2); }\n",
     "MLE", "deep.c:4: ", "stack overflow"},
    {"local.c",
     "int main(void) { volatile char cells[60000000]; cells[0] = 1; return cells[0]; }\n", "RTE",
     "local.c:1: ", "stack overflow"},
    {"chatty.c",
     C_MAIN("for (int i = 0; i < 100000; i++) fprintf(stderr, \"chatty.c:1: step %d\\n\", i);\n"
            "printf(\"%d\\n\", a / (b - 22));\n"),
     "RTE", "chatty.c:4: ", "division by zero"},
};

static const struct fault cpp_faults[] = {
    /* Within the capacity, where AddressSanitizer alone sees nothing. */
    {"vector.cpp",
     CPP_MAIN("vector",
              "std::vector<int> cells(40);\ncells.resize(a);\nprintf(\"%d\\n\", cells[b]);\n"),
     "WA", "vector.cpp:6: ", "index out of bounds"},
    {"throws.cc", CPP_MAIN("vector", "std::vector<int> cells(a);\nreturn cells.at(b);\n"), "RTE",
     "throws.cc:5: ", "uncaught exception std::out_of_range"},
    {"header.CPP",
     CPP_MAIN("numeric", "int cells[] = {a * 100000000, b * 10000000};\n"
                         "printf(\"%d\\n\", std::accumulate(cells, cells + 2, 0));\n"),
     "WA", "header.CPP:5: ", "signed integer overflow"},
};

static const struct fault python_faults[] = {
    {"sum.py", "def pick(cells):\n    return cells[2]\n\nprint(pick(input().split()))\n", "RTE",
     "sum.py:2: ", "IndexError: list index out of range\nline 2: return cells[2]"},
    {"library.py", "import json\nprint(json.loads(input()))\n", "RTE",
     "library.py:2: ", "JSONDecodeError"},
    {"chain.py", "try:\n    int('x')\nexcept ValueError:\n    print(1 // 0)\n", "RTE",
     "chain.py:4: ", "ZeroDivisionError"},
    {"thread.py",
     "import threading\ndef main():\n    {}[1]\nthreading.Thread(target=main).start()\n", "WA",
     "thread.py:3: ", "KeyError: 1"},
    {"deep.py", "def one():\n    pass\ndef depth():\n    one()\n    depth()\ndepth()\n", "RTE",
     "deep.py:5: ", "RecursionError"},
};

static const struct fault java_faults[] = {
    {"solution.java",
     "public class Sum {\npublic static void main(String[] args) {\n"
     "new java.util.ArrayList<Integer>().get(3);\n}\n}\n",
     "RTE", "solution.java:3: ", "java.lang.IndexOutOfBoundsException"},
    {"Main.java",
     "public class Main {\nstatic int[] cells;\nstatic int first = cells[0];\n"
     "public static void main(String[] args) {}\n}\n",
     "RTE", "Main.java:3: ", "java.lang.NullPointerException"},
    {"Deep.java",
     "public class Deep {\nstatic int depth(int n) {\nreturn depth(n + 1) + 1;\n}\n"
     "public static void main(String[] args) { depth(0); }\n}\n",
     NULL, "Deep.java:3: ", "StackOverflowError"},
};

static const char *explanation_of(const cJSON *result, int test)
{
    const char *message = text_at(result, text("tests/%d/message", test));
    const char *explanation = strstr(message, "explanation: ");
    return explanation ? explanation + strlen("explanation: ") : "";
}

static void check_fault(const struct fault *fault)
{
    put(fault->file, fault->code);
    const cJSON *plain = JUDGE(sum_problem(), fault->file, "--memory-limit", "32");
    const cJSON *result = JUDGE(sum_problem(), fault->file, "--memory-limit", "32", "--explain");
    ASSERT_VERDICT(result, fault->verdict ? fault->verdict : text_at(plain, "verdict"));
    ASSERT_VERDICT(plain, text_at(result, "verdict"));
    ASSERT_LACKS(text_at(plain, "tests/0/message"), "explanation");
    ck_assert_msg(text_starts(explanation_of(result, 0), fault->place), "expected %s in: %s",
                  fault->place, text_at(result, "tests/0/message"));
    ASSERT_HAS(explanation_of(result, 0), fault->words);
}

START_TEST(names_faults_in_c)
{
    check_fault(&c_faults[_i]);
}

START_TEST(names_faults_in_cpp)
{
    check_fault(&cpp_faults[_i]);
}

START_TEST(names_exceptions_in_python)
{
    check_fault(&python_faults[_i]);
}

START_TEST(names_exceptions_in_java)
{
    check_fault(&java_faults[_i]);
}

START_TEST(names_the_file_within_a_folder)
{
    TREE("sum-of-two", "main.c", "#include \"lib/add.h\"\n" C_MAIN("printf(\"%d\", add(a, b));"),
         "lib/add.h", "int add(int a, int b)\n{\n    return a * b * 10000000;\n}\n");
    const cJSON *result = JUDGE(sum_problem(), "sum-of-two", "--explain");
    ASSERT_HAS(explanation_of(result, 0), "lib/add.h:3: signed integer overflow");
    ASSERT_HAS(explanation_of(result, 0), "\nline 3: return a * b * 10000000;");
}

START_TEST(explains_the_first_failure_alone)
{
    TREE("three", "1.in", "1 2\n", "1.ans", "3\n", "2.in", "3 4\n", "2.ans", "7\n", "3.in", "5 6\n",
         "3.ans", "11\n");
    put("three.c", C_MAIN("puts(\"3\");\n"));
    const cJSON *result = JUDGE("three", "three.c", "--explain");
    ck_assert_str_eq(explanation_of(result, 0), "");
    ck_assert_str_eq(explanation_of(result, 1), "the sanitizers found no fault");
    ck_assert_str_eq(explanation_of(result, 2), "");
}

START_TEST(leaves_an_accepted_program_alone_despite_its_fault)
{
    put("lucky.c", C_MAIN("volatile int waste = a * b * 10000000;\nprintf(\"%d\\n\", a + b);\n"));
    const cJSON *result = JUDGE(sum_problem(), "lucky.c", "--explain");
    ASSERT_VERDICT(result, "AC");
    ck_assert_str_eq(explanation_of(result, 0), "");
}

START_TEST(does_not_blame_a_stack_that_only_the_sanitizers_fill)
{
    put("tail.c", "long walk(long n, long sum) { return n ? walk(n - 1, sum ^ n) : sum; }\n" C_MAIN(
                      "printf(\"%ld\\n\", walk(a * 1000000L, b));\n"));
    const cJSON *result = JUDGE(sum_problem(), "tail.c", "--memory-limit", "32", "--explain");
    ASSERT_VERDICT(result, "WA");
    ASSERT_HAS(explanation_of(result, 0), "found no fault before their larger frames");
}

START_TEST(says_why_there_is_no_explanation)
{
    put("wrong.c", C_MAIN("puts(\"0\");\n"));
    const char *const changes[][2] = {
        {"\"sanitizer_flags\": [\"-fno-such-flag\"]", "none: cannot build it again"},
        {"\"trace_faults\": [\"(\", \"\"]", "is not a regular expression"},
    };
    put("own.json", text("{\"languages\": [{\"id\": \"c\", %s}]}", changes[_i][0]));
    const cJSON *result = JUDGE(sum_problem(), "wrong.c", "--explain", "--languages", "own.json");
    ASSERT_VERDICT(result, "WA");
    ASSERT_HAS(explanation_of(result, 0), changes[_i][1]);
}

SUITE(explain)
{
    ADD_LOOP(names_faults_in_c, COUNT_OF(c_faults));
    if (language_or_skip("cpp", "names_faults_in_cpp"))
        ADD_LOOP(names_faults_in_cpp, COUNT_OF(cpp_faults));
    if (language_or_skip("python3", "names_exceptions_in_python"))
        ADD_LOOP(names_exceptions_in_python, COUNT_OF(python_faults));
    if (language_or_skip("java", "names_exceptions_in_java"))
        ADD_LOOP(names_exceptions_in_java, COUNT_OF(java_faults));
    ADD(names_the_file_within_a_folder);
    ADD(explains_the_first_failure_alone);
    ADD(leaves_an_accepted_program_alone_despite_its_fault);
    ADD(does_not_blame_a_stack_that_only_the_sanitizers_fill);
    ADD_LOOP(says_why_there_is_no_explanation, 2);
}
