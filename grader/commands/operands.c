/* Finding the problems that a call leaves unnamed. */
#include "commands/operands.h"

#include "base/path.h"
#include "package/find.h"
#include "package/package.h"

static void add_problems_in(const char *folder, struct list *problems)
{
    SCOPED(found_problems_free) struct found_problems found = {0};
    struct error ignored; /* a command that is given the folder reports it */
    bool searched = path_is_folder(folder) && package_find(folder, NULL, &found, &ignored);
    for (size_t i = 0; searched && found.is_contest && i < found.count; i++) {
        if (!found.items[i].doubtful)
            list_add(problems, found.items[i].operand);
    }
    if (!problems->count && package_is_problem(folder))
        list_add(problems, folder);
}

bool operands_find_here(const char **folder, struct list *problems, struct error *err)
{
    static const char *const candidates[] = {"problems", ".", NULL};
    EACH (candidate, candidates + package_has_manifest(".")) {
        *folder = *candidate;
        add_problems_in(*folder, problems);
        if (problems->count)
            return true;
    }
    return fail(err, 0, "there is no problem in this folder, nor in problems/; name one");
}
