/* Packages in archives. */
#include "base/path.h"
#include "package/package.h"
#include "tests/support/packages.h"
#include "tests/support/suite.h"

static const char *const wrappers[] = {"", "sum/", "./export/tests/", "sum\\\\"};

START_TEST(a_wrapping_folder_changes_nothing)
{
    put_zip("Sum.KPP", text("w = '%s'\n"
                            "z.writestr(w + 'problem.yaml', 'name: Inside')\n"
                            "z.writestr(w + 'data/secret/1.in', 'question')\n"
                            "z.writestr(w + 'data/secret/1.ans', 'answer')\n"
                            "link(w + 'data/sample/1.in', '../secret/1.in')\n"
                            "link(w + 'data/sample/1.ans', '../secret/1.ans')\n"
                            "z.writestr('__MACOSX/._sum', '')",
                            wrappers[_i]));
    ck_assert(package_is_problem("Sum.KPP"));
    const struct problem *problem = load("Sum.KPP");
    ck_assert_str_eq(problem->id, "Sum");
    ck_assert_str_eq(problem->title, "Inside");
    ck_assert_str_eq(get(problem->tests[0].input), "question");
    ck_assert_uint_eq(problem->tests[1].same_as, 0);
}

static const char *const faults[][2] = {
    {"z.writestr('../../escaped', '')", "leads outside the archive"},
    {"z.writestr(os.getcwd() + '/escaped', '')", "leads outside the archive"},
    {"link('1.in', os.getcwd() + '/own')", "the link 1.in leads outside"},
    {"link('a/1.in', '../../own')", "the link a/1.in leads outside"},
    {"link('a/up', '..'); link('1.in', 'a/up/../own')", "the link 1.in leads outside"},
    {"link('d', os.getcwd()); z.writestr('d/escaped', '')", "the link d leads outside"},
    {"z.writestr('1.in', ''); z.writestr('1.in', '')", "1.in twice"},
    {"z.writestr('a/' * 50 + '1.in', '')", "more than 40 deep"},
    {"z.writestr('1.in', ''); z.filelist[0].file_size = 1 << 30", "more than 256 MiB"},
    {"z.writestr('1.in', '0' * 9999999); z.filelist[0].file_size = 9", "1.in is damaged"},
    {"z.writestr('1.in', 'abc'); z.filelist[0].CRC = 1", "1.in is damaged"},
    {"z.writestr('p/1.in', '')", "bad.zip/p/1.in has no answer"},
    {"pass", "bad.zip has no tests"},
};

START_TEST(bad_archives_are_refused)
{
    put("own", "");
    const char *error = load_error(put_zip("bad.zip", faults[_i][0]));
    ASSERT_HAS(error, "bad.zip");
    ASSERT_HAS(error, faults[_i][1]);
    ck_assert(!path_is_file("escaped"));
}

START_TEST(a_file_that_is_no_archive_is_named)
{
    ASSERT_HAS(load_error(put("p.zip", "<html>")), "p.zip is not a whole zip archive");
}

SUITE(archive)
{
    ADD_LOOP(a_wrapping_folder_changes_nothing, COUNT_OF(wrappers));
    ADD_LOOP(bad_archives_are_refused, COUNT_OF(faults));
    ADD(a_file_that_is_no_archive_is_named);
}
