/* Small problem packages for tests. */
#include "tests/support/packages.h"

#include "base/folder.h"
#include "base/path.h"
#include "base/text.h"
#include "package/package.h"
#include "tests/support/suite.h"

const char *put_tree(const char *folder, const char *const *files)
{
    for (; *files; files += 2)
        put(text("%s/%s", folder, files[0]), files[1]);
    return folder;
}

void put_tests(const char *folder, const char *const *names)
{
    EACH (name, names)
        TREE(folder, text("%s.in", *name), "1\n", text("%s.ans", *name), "1\n");
}

void put_link(const char *path, const char *target)
{
    struct error err;
    SCOPED(drop_text) char *parent = path_parent(path);
    ASSERT_OK(folder_make(parent, &err));
    ck_assert_int_eq(symlink(target, path), 0);
}

const char *put_zip(const char *path, const char *statements)
{
    const char *script = text("import os, sys, zipfile\n"
                              "z = zipfile.ZipFile(sys.argv[1], 'w', zipfile.ZIP_DEFLATED)\n"
                              "def link(name, target):\n"
                              "    entry = zipfile.ZipInfo(name)\n"
                              "    entry.external_attr = 0o120777 << 16\n"
                              "    z.writestr(entry, target)\n"
                              "%s\n"
                              "z.close()\n",
                              statements);
    struct ran ran = RUN("python3", "-W", "ignore", "-c", script, path);
    ck_assert_msg(ran.status == 0, "%s", ran.err);
    return path;
}

const struct problem *load(const char *operand)
{
    struct error err;
    struct problem *problem = arena_alloc(test_arena(), sizeof *problem);
    ASSERT_OK(package_load(operand, problem, &err));
    return problem;
}

const char *load_error(const char *operand)
{
    struct error err;
    SCOPED(problem_free) struct problem problem = {0};
    ck_assert_msg(!package_load(operand, &problem, &err), "%s was read without an error", operand);
    return text("%s", err.text);
}

const char *test_names(const struct problem *problem)
{
    const char *names = "";
    for (size_t i = 0; i < problem->test_count; i++)
        names = text("%s%s%s", names, i ? " " : "", problem->tests[i].name);
    return names;
}

const char *warnings(const struct problem *problem)
{
    const char *lines = "";
    for (size_t i = 0; i < problem->warning_count; i++)
        lines = text("%s%s: %s\n", lines, problem->warnings[i].file, problem->warnings[i].message);
    return lines;
}

const char *joined(const char *const *words)
{
    SCOPED(drop_text) char *all = list_join(words, " ");
    return text("%s", all);
}

const struct group *group_named(const struct problem *problem, const char *name)
{
    size_t index = 0;
    while (index < problem->group_count && !text_is(problem->groups[index].name, name))
        index++;
    ck_assert_msg(index < problem->group_count, "no group %s", name);
    return &problem->groups[index];
}

const struct solution *solution_named(const struct problem *problem, const char *name)
{
    size_t index = 0;
    while (index < problem->jury.solution_count &&
           !text_is(problem->jury.solutions[index].source.name, name))
        index++;
    ck_assert_msg(index < problem->jury.solution_count, "no solution %s", name);
    return &problem->jury.solutions[index];
}
