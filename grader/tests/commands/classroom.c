/* A small class for tests of `grader batch`. */
#include "tests/commands/classroom.h"

#include "base/folder.h"
#include "package/archive.h"

#include <stdio.h>

void put_class(void)
{
    put("problems/first/1.in", "7 8\n");
    put("problems/first/1.ans", "7\n");
    put("problems/sum/1.in", "2 0\n");
    put("problems/sum/1.ans", "2\n");
    put("problems/sum/2.in", "1000 42\n");
    put("problems/sum/2.ans", "1042\n");
    put("class/ada/first.c", PRINTS("a"));
    put("class/ada/sum.c", ADDS);
    put("class/bob/first.c", PRINTS("a + 0"));
    put("class/bob/sum.c", PRINTS("a - b"));
    put("class/cy/sum.c", "int main(\n");
}

const char *zip_in_place(const char *path)
{
    struct error err;
    ck_assert_int_eq(rename(path, "unzipped"), 0);
    ASSERT_OK(archive_pack_zip("unzipped", path, &err));
    ck_assert(folder_remove("unzipped"));
    return path;
}

struct started batch_start(const char *const *args, const char *setting)
{
    SCOPED(list_free) struct list argv = {0};
    list_extend(&argv, LIST(grader_path(), "batch", "--json"));
    list_extend(&argv, args);
    const char *cache = text("XDG_CACHE_HOME=%s", here("cache"));
    return command_start((struct launch){.argv = argv.items, .environment = LIST(cache, setting)});
}

const cJSON *batch_finish(struct started started, int status)
{
    struct ran ran = command_wait(started);
    ck_assert_msg(ran.status == status, "exit status %d: %.900s %.900s", ran.status, ran.err,
                  ran.out);
    return document(ran.out);
}

const char *verdicts_in(const cJSON *root)
{
    const char *verdicts = "";
    for (const cJSON *result = at(root, "results/0"); result; result = result->next)
        verdicts = text("%s%s%s", verdicts, *verdicts ? " " : "", text_at(result, "verdict"));
    return verdicts;
}
