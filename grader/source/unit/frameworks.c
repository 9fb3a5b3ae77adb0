/* The table of frameworks. */
#include "source/unit/frameworks.h"

#include "base/embed.h"
#include "base/path.h"
#include "base/text.h"

#include <strings.h>

EMBED_FILE(python_channel, "grader/source/unit/runners/grader_channel.py");
EMBED_FILE(python_gradescope, "grader/source/unit/runners/grader_gradescope.py");
EMBED_FILE(unittest_runner, "grader/source/unit/runners/unittest_runner.py");
EMBED_FILE(pytest_runner, "grader/source/unit/runners/pytest_runner.py");
EMBED_FILE(junit_runner, "grader/source/unit/runners/JunitRunner.java");
EMBED_FILE(googletest_runner, "grader/source/unit/runners/googletest_runner.cpp");

#define PYTHON_RUNNER(text)                                                                        \
    {                                                                                              \
        {"runner.py", text}, {"grader_channel.py", python_channel},                                \
            {"grader_gradescope.py", python_gradescope},                                           \
    }
#define PYTHON_RUN LIST("python3", "-B", "{program}/" RUNNER_FOLDER "/runner.py")
#define PYTHON_PROCESSES                                                                           \
    LIST("subprocess", "multiprocessing", "pexpect", "os . system", "os . popen", "os . fork")

#define PYTHON_PROVIDED "unittest", "gradescope_utils"
#define PYTHON_LIBRARIES                                                                           \
    LIST(PYTHON_PROVIDED, "pytest", "numpy", "scipy", "pandas", "matplotlib", "sympy", "networkx", \
         "requests", "hypothesis", "mock", "parameterized", "timeout_decorator", "pytest_mock",    \
         "pexpect")

#define JAR(name) "/usr/share/java/" name ".jar"
#define AND_JAR(name) ":" JAR(name)
/* Each is named, as the warm-up leaves out one that is found only through another's manifest. */
/* clang-format off */
#define JUNIT_JARS                                                                                 \
    JAR("junit-platform-launcher") AND_JAR("junit-platform-engine")                                \
    AND_JAR("junit-platform-commons") AND_JAR("junit-jupiter-api") AND_JAR("junit-jupiter-engine") \
    AND_JAR("junit-jupiter-params") AND_JAR("junit-vintage-engine") AND_JAR("junit4")              \
    AND_JAR("opentest4j") AND_JAR("apiguardian-api") AND_JAR("hamcrest-core")                      \
    AND_JAR("univocity-parsers")
/* clang-format on */

/* The jury may provide others, in lib/. */
#define JAVA_LIBRARY_JARS                                                                          \
    JAR("assertj-core") ":" JAR("mockito-core") ":" JAR("truth") ":" JAR("guava")

static const struct test_library java_libraries[] = {
    {" org.assertj.", JAR("assertj-core"), "libassertj-core-java"},
    {" org.mockito.", JAR("mockito-core"), "libmockito-java"},
    {" com.google.common.truth.", JAR("truth"), "libtruth-java"},
    {.sign = " com.github.stefanbirkner."},
    {.sign = " com.gradescope."},
    {.sign = " org.springframework."},
    {0},
};

/* NOLINTBEGIN(bugprone-suspicious-missing-comma): paths are put together */
static const struct framework frameworks[] = {
    {
        .id = "unittest",
        .name = "unittest",
        .language = "python3",
        .install = "python3",
        .outline = outline_python,
        .signs = LIST("import unittest", "from unittest"),
        .signs_of_processes = PYTHON_PROCESSES,
        .libraries = PYTHON_LIBRARIES,
        .provided = LIST(PYTHON_PROVIDED),
        .system_tool = "/usr/bin/python3",
        .runner = PYTHON_RUNNER(unittest_runner),
        .run = PYTHON_RUN,
        .sample = {"test_sum.py", "import unittest\n"
                                  "class Sum(unittest.TestCase):\n"
                                  "    def test_sum(self): self.assertEqual(20 + 22, 42)\n"},
    },
    {
        .id = "pytest",
        .name = "pytest",
        .language = "python3",
        .install = "python3-pytest",
        .outline = outline_python,
        .takes_plain_tests = true,
        .signs = LIST("import pytest", "from pytest"),
        .signs_of_processes = PYTHON_PROCESSES,
        .libraries = PYTHON_LIBRARIES,
        .provided = LIST(PYTHON_PROVIDED),
        .settings = LIST("conftest.py"),
        .module = "pytest",
        .system_tool = "/usr/bin/python3",
        .runner = PYTHON_RUNNER(pytest_runner),
        .run = PYTHON_RUN,
        .sample = {"test_sum.py", "def test_sum(): assert 20 + 22 == 42\n"},
    },
    {
        .id = "junit",
        .name = "JUnit",
        .language = "java",
        .install = "junit5",
        .outline = outline_junit,
        .takes_plain_tests = true,
        .signs = LIST("org . junit", "junit . framework"),
        .signs_of_processes = LIST("ProcessBuilder", "getRuntime ( ) . exec"),
        .needs = LIST(JAR("junit-platform-launcher"), JAR("junit-vintage-engine"), JAR("junit4")),
        .may_need = java_libraries,
        .runner = {{"JunitRunner.java", junit_runner}},
        .compile_runner = LIST("javac", "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC",
                               "-J-XX:-UsePerfData", "-J-Xmx1g", "-XDstringConcat=inline",
                               "-proc:none", "-cp", JUNIT_JARS, "-d", RUNNER_FOLDER, "{sources}"),
        .flags = LIST("-XDstringConcat=inline", "-cp", JUNIT_JARS ":" JAVA_LIBRARY_JARS ":lib/*"),
        .run = LIST("java", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-XX:ActiveProcessorCount=1",
                    "-Xms{memory_mib}m", "-Xmx{memory_mib}m", "-XX:NewRatio=11", "-Xss16m", "-ea",
                    "-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8", "-Djava.io.tmpdir=.", "-cp",
                    JUNIT_JARS ":{program}/" RUNNER_FOLDER ":{program}:" JAVA_LIBRARY_JARS
                               ":{program}/lib/*:{program}/src/test/resources:"
                               "{program}/src/main/resources",
                    "grader.JunitRunner"),
        .warm_up =
            "java='java -XX:+UseSerialGC -XX:-UsePerfData -XX:TieredStopAtLevel=1 -Xmx256m'\n"
            "$java -XX:DumpLoadedClassList=classes -cp " JUNIT_JARS ":" RUNNER_FOLDER
            " 'grader.JunitRunner$WarmUp' &&\n"
            "$java -Xshare:dump -XX:SharedClassListFile=classes -cp " JUNIT_JARS
            " -XX:SharedArchiveFile=" WARM_FILE " >/dev/null 2>&1",
        .warm_flags =
            LIST("-XX:SharedArchiveFile={program}/" WARM_FILE, "-Xshare:auto", "-Xlog:disable"),
        .sample = {"SumTest.java",
                   "class SumTest { @org.junit.jupiter.api.Test void sum() {\n"
                   "    org.junit.jupiter.api.Assertions.assertEquals(42, 20 + 22); } }\n"},
    },
    {
        .id = "googletest",
        .name = "GoogleTest",
        .language = "cpp",
        .install = "libgmock-dev",
        .outline = outline_googletest,
        .takes_plain_tests = true,
        .names_suites = true,
        .signs = LIST("gtest / gtest", "gmock / gmock", "\"gtest/gtest.h\"", "\"gmock/gmock.h\""),
        .signs_of_processes = LIST("EXPECT_DEATH", "ASSERT_DEATH", "EXPECT_EXIT", "ASSERT_EXIT",
                                   "popen (", "system (", "fork ("),
        .libraries = LIST("gtest", "gmock"),
        .provided = LIST("gtest", "gmock"),
        .needs = LIST("/usr/include/gtest/gtest.h", "/usr/include/gmock/gmock.h"),
        .runner = {{"runner.cpp", googletest_runner}, {"weak_main.h", "#pragma weak main\n"}},
        .compile_runner = LIST("g++", "-c", "-o", RUNNER_FOLDER "/runner.o", "{sources}"),
        /* Optimising a file of tests takes seconds, and a course's own build does without. */
        .flags = LIST("-O0", "-include", RUNNER_FOLDER "/weak_main.h"),
        .link = LIST(RUNNER_FOLDER "/runner.o", "-lgmock", "-lgtest"),
        .run = LIST("{program}/program"),
        .sample = {"sum_test.cpp", "#include <gtest/gtest.h>\n"
                                   "TEST(Sum, Adds) { EXPECT_EQ(20 + 22, 42); }\n"},
    },
};
/* NOLINTEND(bugprone-suspicious-missing-comma) */

size_t framework_count(void)
{
    return COUNT_OF(frameworks);
}

const struct framework *framework_at(size_t index)
{
    return &frameworks[index];
}

bool framework_find(const char *id, const struct framework **framework, struct error *err)
{
    const char *ids[COUNT_OF(frameworks) + 1] = {0};
    size_t index = 0;
    for (size_t i = 0; i < COUNT_OF(frameworks); i++)
        ids[i] = frameworks[i].id;
    if (!list_choose(ids, id, &index, err))
        return fail_in(err, "the framework");
    *framework = &frameworks[index];
    return true;
}

bool framework_names_test(const struct framework *framework, const char *name)
{
    const struct language *language = language_of_file(name);
    SCOPED(drop_text) char *stem = path_stem(name);
    if (!language || !text_is(language->id, framework->language) ||
        list_has(framework->settings, path_name(name)))
        return false;
    for (const char *word = stem; (word = strcasestr(word, "test")); word++) {
        /* Not "contest" or "latest". */
        if (word == stem || *word == 'T' || strchr("_-.", word[-1]) ||
            (word - stem >= 4 && strncasecmp(word - 4, "unit", 4) == 0))
            return true;
    }
    return false;
}

bool framework_is_used(const struct framework *framework, const struct tokens *tokens)
{
    EACH (sign, framework->signs) {
        if (tokens_have(tokens, *sign))
            return true;
    }
    return false;
}
