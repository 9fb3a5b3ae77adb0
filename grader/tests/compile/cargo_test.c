/* Cargo projects, Rust's checks, and programs that are built already. */
#include "base/text.h"
#include "tests/commands/classroom.h"
#include "tests/support/findings.h"
#include "tests/support/judging.h"
#include "tests/support/packages.h"

#define PACKAGE(name) "[package]\nname = \"" name "\"\nversion = \"1.0.0\"\nedition = \"2021\"\n"
#define PRINTS_RUST(value) "fn main() { println!(\"{}\", " value "); }\n"
#define VENDORED(folder)                                                                           \
    "[source.crates-io]\nreplace-with = \"mine\"\n[source.mine]\ndirectory = \"" folder "\"\n"

static void put_crate(const char *folder, const char *name, int value)
{
    put(text("%s/Cargo.toml", folder), text(PACKAGE("%s"), name));
    put(text("%s/src/lib.rs", folder), text("pub const N: i32 = %d;\n", value));
}

START_TEST(a_project_is_built_with_its_crates_and_its_script_is_confined)
{
    put_crate("near", "near", 10);
    put_crate("work/vendor/far", "far", 20);
    TREE("work", "vendor/far/.cargo-checksum.json",
         "{\"files\": {\".hidden\": \"0\"}, \"package\": null}", ".cargo/config.toml",
         VENDORED("vendor"), "Cargo.toml",
         "[workspace]\nmembers = [\n  \"round\",\n  \"broken\",\n]\n", "broken/Cargo.toml", "?",
         "round/Cargo.toml",
         PACKAGE("round") "[dependencies]\nfar = \"1\"\nnear = { path = \"../../near\" }\n"
                          "[[bin]]\nname = \"round-b\"\npath = \"src/bin/b.rs\"\n",
         "round/src/lib.rs", "pub const N: i32 = include!(concat!(env!(\"OUT_DIR\"), \"/n\"));\n",
         "round/src/bin/b.rs", "not Rust\n", "round/src/bin/sum.rs",
         PRINTS_RUST("near::N + far::N + round::N"));
    put("work/round/build.rs",
        text("fn main() { let n = if std::fs::read(\"%s/1.ans\").is_ok() { \"0\" } else { \"12\" "
             "};\n"
             "std::fs::write(std::env::var(\"OUT_DIR\").unwrap() + \"/n\", n).unwrap(); }\n",
             here(sum_problem())));
    const cJSON *result = JUDGE("sum", "work/round/src/bin/sum.rs");
    ASSERT_VERDICT(result, "AC");
    ck_assert_str_eq(text_at(result, "files/0"), "src/bin/sum.rs");
    put("work/round/src/bin/sum.rs", PRINTS_RUST("near::N + far::N"));
    ck_assert_str_eq(GRADER("run", "work/round/src/bin/sum.rs").out, "30\n");
    put_crate("near", "near", 11);
    ck_assert_str_eq(GRADER("run", "work/round/src/bin/sum.rs").out, "31\n");
    put("work/round/src/bin/sum.rs", PRINTS_RUST("missing"));
    result = JUDGE("sum", "work/round");
    ASSERT_VERDICT(result, "CE");
    ASSERT_HAS(text_at(result, "compile/message"), "src/bin/sum.rs:1:");
}

START_TEST(a_class_uses_the_users_crates_and_none_of_a_classmates)
{
    setenv("CARGO_HOME", here("home/.cargo"), 1);
    put_crate("home/crates/far", "far", 42);
    TREE("home", ".cargo/config.toml", VENDORED("crates"), "crates/far/.cargo-checksum.json",
         "{\"files\": {}}");
    TREE("class/ada", "Cargo.toml", PACKAGE("ada") "[dependencies]\nfar = \"1\"\n", "src/main.rs",
         PRINTS_RUST("far::N"), "src/lib.rs", "pub const N: i32 = 42;\n", "target/CACHEDIR.TAG", "",
         "target/out/main.rs", PRINTS_RUST("0"));
    TREE("class/bo", "Cargo.toml", PACKAGE("bo") "[dependencies]\nada = { path = \"../ada\" }\n",
         "src/main.rs", PRINTS_RUST("ada::N"));
    TREE("class/cy", "Cargo.toml", PACKAGE("cy") "[dependencies]\nabsent = \"1\"\n", "src/main.rs",
         PRINTS_RUST("42"));
    const cJSON *root = BATCH(0, sum_problem(), "class");
    ck_assert_str_eq(verdicts_in(root), "AC CE CE");
    ck_assert_str_eq(findings_of(root), "");
    ASSERT_HAS(text_at(root, "results/2/compile/message"), "cargo fetch");
}

START_TEST(a_debug_build_of_rust_checks_overflow)
{
    put("p/src/main.rs",
        "fn main() {\n    let most = i32::MAX - 1 + std::env::args().count() as i32;\n"
        "    println!(\"{}\", most + most + 44);\n}\n");
    ASSERT_VERDICT(JUDGE(sum_problem(), "p/src/main.rs"), "AC");
    for (int in_project = 0; in_project < 2; in_project++) {
        const cJSON *result = JUDGE("sum", "p/src/main.rs", "--debug");
        ASSERT_VERDICT(result, "RTE");
        ASSERT_HAS(text_at(result, "tests/0/message"), "main.rs:3: attempt to add with overflow");
        put("p/Cargo.toml", PACKAGE("p"));
    }
    TREE("sum", "problem.json", "{}", "solutions/accepted/a.rs", get("p/src/main.rs"));
    ASSERT_HAS(GRADER("verify", "sum").out, "a.rs:3: attempt to add with overflow");
}

START_TEST(a_built_program_is_run_as_it_is)
{
    ck_assert_int_eq(RUN("gcc", put("a.c", ADDS), "-o", "a.out").status, 0);
    ASSERT_VERDICT(JUDGE(sum_problem(), "a.out"), "AC");
    ASSERT_HAS(GRADER("run", "a.out", "--input", "sum/1.in").out, "42");
    put("f.c", "#include <unistd.h>\nint main(void) { return fork() < 0; }\n");
    ck_assert_int_eq(RUN("gcc", "f.c", "-o", "forks").status, 0);
    ASSERT_VERDICT(JUDGE("sum", "forks"), "SV");
    ck_assert_int_eq(RUN("sh", "-c",
                         "gcc -c a.c && gcc -shared f.c -o libf.so && gcc a.c -Wl,--no-as-needed "
                         "-L. -lf -o needs")
                         .status,
                     0);
    ASSERT_HAS(text_at(JUDGE("sum", "needs"), "compile/message"), "libf.so => not found");
    EACH (path, LIST("a.o", put("a.exe", "MZ\x90"))) {
        struct ran ran = GRADER("judge", "sum", *path);
        ck_assert_int_eq(ran.status, 2);
        ASSERT_HAS(ran.err, "no program that this machine can run");
    }
}

SUITE(cargo)
{
    ADD(a_built_program_is_run_as_it_is);
    if (!language_or_skip("cargo", "the tests of Cargo projects"))
        return;
    ADD(a_project_is_built_with_its_crates_and_its_script_is_confined);
    ADD(a_class_uses_the_users_crates_and_none_of_a_classmates);
    ADD(a_debug_build_of_rust_checks_overflow);
}
