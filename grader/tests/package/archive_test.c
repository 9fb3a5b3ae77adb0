/* Packages in archives. */
#include "base/path.h"
#include "package/archive.h"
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
    {"z.writestr('1.in', ''); e = z.filelist[0]; e.file_size = 1 << 30; z.fp.seek(0); "
     "z.fp.write(e.FileHeader())",
     "more than 256 MiB"},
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

START_TEST(a_rar_is_named_whatever_its_ending)
{
    ASSERT_HAS(load_error(put("p.zip", "Rar!\x1a\x07\x01")), "p.zip is a RAR archive");
    ASSERT_HAS(load_error(put("p.7z", "7z\xbc\xaf\x27\x1c")), "p.7z is a 7z archive");
}

static const char *put_tar(const char *path, const char *mode, const char *statements)
{
    const char *script = text("import io, sys, tarfile\n"
                              "t = tarfile.open(sys.argv[1], sys.argv[2])\n"
                              "def add(name, data=b'', **more):\n"
                              "    entry = tarfile.TarInfo(name)\n"
                              "    entry.size = len(data)\n"
                              "    for key in more: setattr(entry, key, more[key])\n"
                              "    t.addfile(entry, io.BytesIO(data))\n"
                              "%s\n"
                              "t.close()\n",
                              statements);
    ck_assert_int_eq(RUN("python3", "-c", script, path, mode).status, 0);
    return path;
}

static const char *const tars[][2] = {
    {"sum.tar", "w"}, {"sum.TGZ", "w:gz"}, {"sum.tar.gz", "w:gz"}, {"sum.tar.xz", "w:xz"}};

START_TEST(a_tar_is_read_as_a_zip_is)
{
    const struct problem *problem =
        load(put_tar(tars[_i][0], tars[_i][1],
                     "add('./w/1.in', b'question'); add('./w/1.ans', b'answer')\n"
                     "add('./w/2.in', type=tarfile.LNKTYPE, linkname='./w/1.in')\n"
                     "add('./w/2.ans', type=tarfile.SYMTYPE, linkname='1.ans')"));
    ck_assert_str_eq(problem->id, "sum");
    ck_assert_str_eq(get(problem->tests[1].input), "question");
    ck_assert_str_eq(get(problem->tests[1].answer), "answer");
}

static const char *const tar_faults[][2] = {
    {"add('../escaped')", "leads outside the archive"},
    {"add('1.in', type=tarfile.LNKTYPE, linkname='../own')", "leads outside the archive"},
    {"add('1.in', type=tarfile.FIFOTYPE)", "1.in is not a regular file"},
    {"add('1.in', type=tarfile.SYMTYPE, linkname='a' * 5000)", "cannot unpack the link 1.in"},
    {"add('1.in', b'0' * 99999); t.fileobj.truncate(9999); t.closed = True", "1.in is damaged"},
};

START_TEST(bad_tars_are_refused)
{
    ASSERT_HAS(load_error(put_tar("bad.tar", "w", tar_faults[_i][0])), tar_faults[_i][1]);
}

START_TEST(implied_folders_and_links_count_against_the_limits)
{
    struct error err;
    struct unpacking unpacking = {0};
    SCOPED(drop_text) char *folder = NULL;
    put_tar("a.tar", "w", "add('a/b/c/d'); add('a/e', type=tarfile.SYMTYPE, linkname='b/c/d')");
    ASSERT_OK(archive_extract("a.tar", &unpacking, &folder, &err));
    ck_assert_int_eq(unpacking.entries, 5);
    ck_assert_int_eq(unpacking.bytes, 12 * KIB + strlen("a/e") + strlen("b/c/d"));
}

START_TEST(unmarked_names_are_read_in_the_stated_encoding)
{
    /* The second byte of this Big5 character is that of a backslash. */
    put_zip("a.zip", "z.writestr('QQ/a', ''); z.writestr('\\u00e9/b', ''); z.close()\n"
                     "b = open('a.zip', 'rb').read().replace(b'QQ', b'\\xb3\\x5c')\n"
                     "open('a.zip', 'wb').write(b)");
    struct error err;
    struct unpacking stated = {.encoding = "Big5"}, unstated = {0}, wrong = {.encoding = "ASCII"};
    SCOPED(drop_text) char *folder = NULL;
    SCOPED(drop_text) char *garbled = NULL;
    ASSERT_OK(archive_extract("a.zip", &stated, &folder, &err));
    ck_assert(path_is_file(text("%s/\u8a31/a", folder)));
    ck_assert(path_is_file(text("%s/\u00e9/b", folder)));
    ck_assert(!stated.garbled_names);
    ASSERT_OK(archive_extract("a.zip", &unstated, &garbled, &err));
    ck_assert(path_is_file(text("%s/\u2502\uff3c/a", garbled)));
    ck_assert(unstated.garbled_names);
    ck_assert(!archive_extract("a.zip", &wrong, &folder, &err));
    ASSERT_HAS(err.text, "--encoding");
}

START_TEST(the_limit_holds_for_the_sum_of_archives)
{
    put_zip("a.zip", "z.writestr('a', 'x' * 1000)");
    struct error err;
    struct unpacking unpacking = {.bytes = 256 * MIB - 1500};
    SCOPED(drop_text) char *folder = NULL;
    ASSERT_OK(archive_extract("a.zip", &unpacking, &folder, &err));
    ck_assert(!archive_extract("a.zip", &unpacking, &folder, &err));
    ck_assert(unpacking.over_limit);
    ck_assert_int_eq(unpacking.bytes, 256 * MIB - 500);
}

START_TEST(compressed_tests_are_read)
{
    TREE("p", "1.in", "question", "1.ans", "", "2.in", "plain", "2.ans", "", "3.in.gz", "text",
         "3.ans", "");
    ck_assert_int_eq(RUN("gzip", "p/1.in", "p/1.ans").status, 0);
    ASSERT_HAS(load_error("p"), "3.in.gz is not compressed");
    put("p/3.in", "");
    const struct problem *problem = load("p");
    ck_assert_str_eq(test_names(problem), "1 2 3");
    ck_assert_str_eq(get(problem->tests[0].input), "question");
    ck_assert_str_eq(get(problem->tests[0].answer), "");
    ASSERT_HAS(warnings(problem), "3.in.gz: it is not used, as 3.in lies beside it");
    ck_assert_int_eq(truncate("p/1.in.gz", 18), 0);
    ASSERT_HAS(load_error("p"), "is damaged");
}

START_TEST(a_packed_zip_opens_elsewhere_and_is_reproducible)
{
    struct error err;
    TREE("f", "b/\u00e9.txt", "text", "run", "");
    put_link("f/a", "b/\u00e9.txt");
    ck_assert_int_eq(RUN("chmod", "+x", "f/run").status, 0);
    ASSERT_OK(archive_pack_zip("f", "1.zip", &err));
    ck_assert_int_eq(RUN("touch", "-d", "2001-01-01", "f/run").status, 0);
    ASSERT_OK(archive_pack_zip("f", "2.zip", &err));
    ck_assert_int_eq(RUN("cmp", "1.zip", "2.zip").status, 0);
    const char *script = "import zipfile; z = zipfile.ZipFile('1.zip')\n"
                         "for e in z.filelist:\n"
                         "    print(ascii(e.filename), oct(e.external_attr >> 16), z.read(e))";
    ck_assert_str_eq(RUN("python3", "-c", script).out, "'a' 0o100644 b'text'\n"
                                                       "'b/\\xe9.txt' 0o100644 b'text'\n"
                                                       "'run' 0o100755 b''\n");
    ck_assert(!archive_pack_zip("absent", "3.zip", &err) && !path_is_file("3.zip"));
}

SUITE(archive)
{
    ADD_LOOP(a_wrapping_folder_changes_nothing, COUNT_OF(wrappers));
    ADD_LOOP(bad_archives_are_refused, COUNT_OF(faults));
    ADD(a_file_that_is_no_archive_is_named);
    ADD(a_rar_is_named_whatever_its_ending);
    ADD_LOOP(a_tar_is_read_as_a_zip_is, COUNT_OF(tars));
    ADD_LOOP(bad_tars_are_refused, COUNT_OF(tar_faults));
    ADD(implied_folders_and_links_count_against_the_limits);
    ADD(unmarked_names_are_read_in_the_stated_encoding);
    ADD(the_limit_holds_for_the_sum_of_archives);
    ADD(compressed_tests_are_read);
    ADD(a_packed_zip_opens_elsewhere_and_is_reproducible);
}
