/* judge, batch and run build the same files of a folder, and no mark rests on a guess. */
#include "base/text.h"
#include "tests/commands/classroom.h"
#include "tests/support/findings.h"
#include "tests/support/judging.h"

#define RIGHT "print(sum(map(int, input().split())))\n"
#define JAVA_MAIN(body) "public static void main(String[] a) { " body " }"

/* In `main` and `helper`, NAME is the helper's stem, FILE its file and DATA the data's name. */
static const struct style {
    const char *ending;
    const char *const *helpers; /* its file, from the program's folder */
    const char *main, *helper;
} styles[] = {
    {".py", LIST("util.py", "numbers.py", "queue.py", "pack/__init__.py", "../common/fast.py"),
     "import sys, NAME\nprint(NAME.value() + int(open('DATA').read()))\n",
     "def value(): return 40\n"},
    {".c", LIST("v.h", "v.ipp", "deep/v.tcc", "v.tpp", "../include/v.hh", "v.inl", "v.def"),
     "#include <stdio.h>\n#include \"FILE\"\nint main(void) { int n; "
     "if (fscanf(fopen(\"DATA\", \"r\"), \"%d\", &n)) printf(\"%d\", value() + n); }\n",
     "static int value(void) { return 40; }\n"},
    /* The languages from here on are not really compiled. */
    {".cpp", LIST("v.cpp", "lib/v.cc", "../lib/v.cxx"),
     "int value();\nint main() { value(); /* \"DATA\" */ }\n", "int value() { return 40; }\n"},
    {".java", LIST("Input.java", "Stack.java", "../util/Input.java"),
     "class A { " JAVA_MAIN("NAME.value(\"DATA\");") " }\n",
     "class NAME { static void value(String s) {} " JAVA_MAIN("") " }\n"},
    {".rs", LIST("util.rs", "pack/mod.rs"), "mod NAME;\nfn main() { open(\"DATA\"); }\n", "\n"},
    {".js", LIST("util.js", "util.cjs", "lib/util.mjs"), "console.log(require('./FILE'), 'DATA')\n",
     "\n"},
    {".go", LIST("util.go"), "package main\nfunc main() { value(`DATA`) }\n", "package main\n"},
    {".kt", LIST("Util.kt", "lib/Util.kt"), "fun main() { value(\"DATA\") }\n", "\n"},
    {".cs", LIST("Util.cs"), "class A { static void Main() { F(\"DATA\"); } }\n", "\n"},
    {".pas", LIST("util.pas", "util.pp"), "Uses Math,\n NAME;\nbegin f('DATA') end.\n",
     "unit NAME;\n"},
    {".hs", LIST("Util.hs"), "import qualified NAME as U\nmain = f \"DATA\"\n", "\n"},
    {".rb", LIST("util.rb", "lib/util.rb"), "require_relative 'FILE'\nputs 'DATA'\n", "\n"},
    {".php", LIST("util.php", "lib/util.php"), "<?php\nrequire __DIR__ . '/FILE';\necho 'DATA';\n",
     "\n"},
    {".ml", LIST("util.ml"), "let () = Util.value \"DATA\"\n", "let value _ = ()\n"},
    {".d", LIST("util.d"), "import std.stdio, NAME;\nvoid main() { f(\"DATA\"); }\n", "\n"},
};

enum { REAL_STYLES = 2, STUDENTS = 40 };

static const char *pick(const char *const *choices, unsigned *seed)
{
    return choices[(size_t)rand_r(seed) % list_length(choices)];
}

static const char *replaced(const char *code, const char *from, const char *to)
{
    SCOPED(drop_text) char *result = text_replace(code, from, to);
    return text("%s", result);
}

static const char *sorted(struct list *names)
{
    list_sort(names, strcmp);
    SCOPED(drop_text) char *joined = list_join(names->items, ", ");
    list_free(names);
    return text("%s", joined);
}

/* Returns the names of the files that its program consists of. */
static const char *put_student(const char *folder, const struct style *style, unsigned *seed)
{
    const char *helper = pick(style->helpers, seed);
    bool is_above = text_starts(helper, "../");
    const char *home = is_above ? "src/" : pick(LIST("", "src/", "my work/sum/"), seed);
    const char *data = pick(LIST("k.txt", "rates.csv", "data/k.dat", "k", "k.in", "k.ini"), seed);
    const char *main =
        text("%s%s%s", home, pick(LIST("main", "sum", "homework"), seed), style->ending);
    const char *file = is_above ? strrchr(helper, '/') + 1 : helper;
    const char *name =
        text_starts(file, "pack/") ? "pack" : text("%.*s", (int)strcspn(file, "."), file);
    const char *code =
        replaced(replaced(replaced(style->main, "NAME", name), "FILE", file), "DATA", data);
    struct list files = {0};
    list_extend(&files, LIST(main, is_above ? helper + strlen("../") : text("%s%s", home, helper),
                             text("%s%s", rand_r(seed) % 2 ? home : "", data)));
    put(text("%s/%s", folder, files.items[0]), code);
    put(text("%s/%s", folder, files.items[1]), replaced(style->helper, "NAME", name));
    put(text("%s/%s", folder, files.items[2]), "2\n");
    put(text("%s/%s", folder,
             pick(LIST("README.md", "report.pdf", "input.txt", "a.out", "tests/1.txt",
                       "test_sum.py"),
                  seed)),
        "1 /\n");
    return sorted(&files);
}

static const char *put_stand_in_languages(void)
{
    const char *rows = "";
    EACH (id, LIST("cpp", "java", "rust", "javascript", "go", "kotlin", "csharp", "pascal",
                   "haskell", "ruby", "php", "ocaml", "d"))
        rows = text("%s%s{\"id\": \"%s\", \"compile\": [], \"warm_up\": [], \"locate\": [], "
                    "\"run\": [\"echo\", \"42\"]}",
                    rows, *rows ? "," : "", *id);
    return put("stand-ins.json", text("{\"languages\": [%s]}", rows));
}

static const char *files_of(const cJSON *result)
{
    struct list names = {0};
    EACH_ITEM (name, at(result, "files"))
        list_add(&names, name->valuestring);
    return sorted(&names);
}

static const char *files_named_by_run(const char *errors)
{
    const char *start = strstr(errors, "built from ");
    ck_assert_msg(start, "%s", errors);
    start += strlen("built from ");
    struct list names = {0};
    list_split(&names, replaced(text("%.*s", (int)strcspn(start, "\n"), start), ", ", ","), ",");
    return sorted(&names);
}

START_TEST(judge_batch_and_run_build_the_same_files)
{
    unsigned seed = 1;
    const char *table = put_stand_in_languages();
    const char *wanted[STUDENTS];
    SCOPED(list_free) struct list folders = {0};
    bypass_python_shim();
    for (size_t i = 0; i < STUDENTS; i++) {
        list_add(&folders, text("class/s%02zu", i));
        wanted[i] = put_student(folders.items[i],
                                &styles[i < 2 * COUNT_OF(styles) ? i / 2 : i % REAL_STYLES], &seed);
    }
    const cJSON *class = BATCH(0, sum_problem(), "class", "--languages", table);
    SCOPED(list_free) struct list argv = {0};
    list_extend(&argv, LIST(grader_path(), "judge", "--json", "--languages", table, "sum"));
    list_extend(&argv, folders.items);
    const cJSON *alone = document(command_run((struct launch){.argv = argv.items}).out);
    for (size_t i = 0; i < STUDENTS; i++) {
        EACH (root, LIST("batch", "judge")) {
            const cJSON *result = at(**root == 'b' ? class : alone, text("results/%zu", i));
            ASSERT_VERDICT(result, "AC");
            ck_assert_str_eq(files_of(result), wanted[i]);
        }
        struct ran ran = GRADER("run", folders.items[i], "--languages", table);
        ck_assert_msg(text_starts(ran.out, "42"), "%s: %s", folders.items[i], ran.err);
        ck_assert_str_eq(files_named_by_run(ran.err), wanted[i]);
    }
}

/* Pairs of name and content. */
static const char *const *const guesses[] = {
    LIST("sum.py", "print(0)\n", "sum_final.py", RIGHT),
    LIST("sum.py", "print(0)\n", "Sum2.py", RIGHT),
    LIST("sum.py", "print(0)\n", "main.py", RIGHT),
    LIST("main.py", "print(0)\n", "final.py", RIGHT),
    LIST("one.py", "print(0)\n", "two.py", RIGHT),
    LIST("src/main.py", "import v\n", "a/v.py", "print(0)\n", "b/v.py", RIGHT),
    LIST("main.c", "int add(int, int);\n" PRINTS("add(a, b)"), "v1.c",
         "int add(int a, int b) { return 0; }\n", "v2.c",
         "int add(int x, int y) { return x + y; }\n"),
};

START_TEST(no_mark_rests_on_a_guess)
{
    for (const char *const *file = guesses[_i]; *file; file += 2)
        put(text("class/ada/%s", file[0]), file[1]);
    const cJSON *root = BATCH(1, sum_problem(), "class");
    ck_assert_str_eq(verdicts_in(root), "");
    ASSERT_HAS(findings_of(root), "keep one");
    struct ran ran = GRADER("judge", "sum", "class/ada");
    ck_assert_int_eq(ran.status, 2);
    ASSERT_HAS(ran.err, "keep one");
}

START_TEST(work_that_cannot_be_read_is_not_passed_over)
{
    put("class/ada/sum.py~", RIGHT);
    put("class/bo/sum.py", "print(0)\n");
    put("class/bo/sum_final.zip", "damaged");
    const cJSON *root = BATCH(1, sum_problem(), "class");
    ck_assert_str_eq(verdicts_in(root), "");
    ASSERT_HAS(findings_of(root), "error backup ada/sum.py~");
    ASSERT_HAS(findings_of(root), "error unusable-submission bo/sum_final.zip");
}

START_TEST(helpers_are_shared_by_problems)
{
    put("problems/sum/1.in", "20 22\n");
    put("problems/sum/1.ans", "42\n");
    put("problems/product/1.in", "6 7\n");
    put("problems/product/1.ans", "42\n");
    put("class/ada/src/sum/Main.java",
        "package sum;\nimport util.Input;\npublic class Main { " JAVA_MAIN(
            "System.out.print(Input.next() + Input.next());") " }");
    put("class/ada/src/product/Main.java",
        "package product;\nimport static util.Input.*;\npublic class Main { " JAVA_MAIN(
            "System.out.print(next() * next());") " }");
    put("class/ada/src/util/Input.java",
        "package util;\npublic class Input { static java.util.Scanner in = new "
        "java.util.Scanner(System.in);\n"
        "public static int next() { return in.nextInt(); } }");
    const cJSON *root = BATCH(0, "problems", "class");
    ck_assert_str_eq(verdicts_in(root), "AC AC");
    ck_assert_str_eq(files_of(JUDGE("problems/sum", "class/ada")),
                     "src/sum/Main.java, src/util/Input.java");
}

START_TEST(a_result_names_what_a_lone_file_took)
{
    put("inbox/ada.py", "def solve():\n    " RIGHT "solve()\n");
    put("inbox/cy.py", RIGHT);
    ASSERT_HAS(GRADER("judge", sum_problem(), put("inbox/bo.py", "from ada import *\n")).out,
               "built from bo.py, ada.py");
    const cJSON *result = JUDGE("sum", put("inbox/bo.py", "import cy\n"));
    ASSERT_VERDICT(result, "RTE");
    ASSERT_HAS(text_at(result, "compile/message"),
               "cy was not used, because it is a whole program");
}

START_TEST(stress_gathers_for_all_of_its_programs)
{
    put("lib.py", "def add(a, b): return a + b\n");
    put("gen.py", "import sys, lib\nprint(lib.add(int(sys.argv[1]), 1), 2)\n");
    put("slow.py", "import lib\nprint(lib.add(*map(int, input().split())))\n");
    put("mine/main.py", get("slow.py"));
    put("mine/util/lib.py", get("lib.py"));
    struct ran ran =
        GRADER("stress", "mine", "--generator", "gen.py", "--reference", "slow.py", "--runs", "3");
    ck_assert_msg(ran.status == 0, "%s%s", ran.out, ran.err);
}

START_TEST(strings_and_indentation_tell_programs_apart)
{
    put("class/ada/sum.py", "print(\"\"\"42\"\"\")\n");
    put("class/bo/sum.py", "print(\"\"\"six\"\"\")\n");
    put("class/cy/sum.py", "if 0:\n    pass\nprint(42)\n");
    put("class/dan/sum.py", "if 0:\n    pass\n    print(42)\n");
    put("class/eve/sum.py", "if 0:\n\tpass # mine\n\nprint( 42 )\n");
    put("class/eve/Homework 2.docx", "PK");
    const cJSON *root = BATCH(0, sum_problem(), "class");
    ck_assert_int_eq(cJSON_GetArraySize(at(root, "findings")), 2);
    ASSERT_HAS(findings_of(root),
               "cy/sum.py: apart from white space and comments, it is the same as eve/sum.py");
    ASSERT_HAS(findings_of(root), "Homework 2.docx");
}

SUITE(agree)
{
    ADD(judge_batch_and_run_build_the_same_files);
    ADD_LOOP(no_mark_rests_on_a_guess, COUNT_OF(guesses));
    ADD(work_that_cannot_be_read_is_not_passed_over);
    ADD(a_result_names_what_a_lone_file_took);
    ADD(stress_gathers_for_all_of_its_programs);
    ADD(strings_and_indentation_tell_programs_apart);
    if (language_or_skip("java", "helpers_are_shared_by_problems"))
        ADD(helpers_are_shared_by_problems);
}
