/* Files and folders. */
#include "base/file.h"
#include "base/folder.h"
#include "base/path.h"
#include "tests/support/fixture.h"
#include "tests/support/suite.h"

#include <fcntl.h>
#include <sys/stat.h>

START_TEST(a_fifo_is_refused_without_blocking)
{
    struct error err;
    int fd = -1;
    ck_assert_int_eq(mkfifo("pipe", 0600), 0);
    ck_assert(!file_open("pipe", &fd, &err));
    ASSERT_HAS(err.text, "not a regular file");
}

START_TEST(an_abandoned_replacement_leaves_the_old_file)
{
    struct error err;
    struct replacement file;
    ASSERT_OK(replacement_begin(&file, put("report", "old"), &err));
    ck_assert(fd_write(file.fd, "new", 3));
    replacement_drop(&file);
    ck_assert_str_eq(RUN("ls", "-A").out, "report\n");
    ck_assert_str_eq(get("report"), "old");
    ASSERT_OK(file_replace("report", "new", 3, &err));
    ck_assert_str_eq(get("report"), "new");
}

START_TEST(a_deep_locked_tree_is_removed_and_its_links_are_not_followed)
{
    put("keep/file", "kept");
    ck_assert_int_eq(mkdir("tree", 0700), 0);
    int folder = open("tree", O_RDONLY);
    for (int depth = 0; depth < 3000; depth++) {
        ck_assert_int_eq(mkdirat(folder, "d", 0700), 0);
        SCOPED(drop_fd) int outer = folder;
        folder = openat(outer, "d", O_RDONLY);
    }
    ck_assert_int_eq(symlinkat(here("keep"), folder, "link"), 0);
    ck_assert_int_eq(mkdirat(folder, "locked", 0), 0);
    close(folder);
    ck_assert(folder_remove("tree"));
    ck_assert(!path_is_folder("tree"));
    ck_assert_str_eq(get("keep/file"), "kept");
}

START_TEST(within_means_whole_names)
{
    ck_assert(path_within("/a/b", "/a") && path_within("/a", "/a") && path_within("/a", "/"));
    ck_assert(!path_within("/ab", "/a") && !path_within("/a", "/a/b"));
}

SUITE(files)
{
    ADD(a_fifo_is_refused_without_blocking);
    ADD(an_abandoned_replacement_leaves_the_old_file);
    ADD(a_deep_locked_tree_is_removed_and_its_links_are_not_followed);
    ADD(within_means_whole_names);
}
