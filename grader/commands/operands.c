/* Finding the problems that a call leaves unnamed. */
#include "commands/operands.h"

#include "base/folder.h"
#include "base/path.h"
#include "base/text.h"
#include "package/find.h"
#include "package/package.h"

#include <strings.h>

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

void operands_list_namesakes(const char *source, struct list *problems)
{
    SCOPED(drop_text) char *path = xstrndup(source, strlen(source) - text_ends(source, "/"));
    SCOPED(drop_text) char *folder = path_parent(path);
    SCOPED(drop_text) char *stem = path_stem(path);
    SCOPED(list_free) struct list names = folder_names(folder);
    EACH (name, names.items) {
        if (strncasecmp(*name, stem, strlen(stem)) != 0 || !strchr("-", (*name)[strlen(stem)]))
            continue;
        SCOPED(drop_text) char *candidate = path_join(strchr(path, '/') ? folder : "", *name);
        if (path_is_folder(candidate) && package_is_problem(candidate))
            list_add(problems, candidate);
    }
}

/* A contest's folder holds tests too, in its problems. */
static bool is_one_problem(const char *folder)
{
    SCOPED(list_free) struct list problems = {0};
    add_problems_in(folder, &problems);
    return problems.count == 1 && text_is(problems.items[0], folder);
}

bool operands_find_for(const char *source, char **problem, struct error *err)
{
    SCOPED(list_free) struct list problems = {0};
    SCOPED(drop_text) char *path = xstrndup(source, strlen(source) - text_ends(source, "/"));
    SCOPED(drop_text) char *folder = path_parent(path);
    if (package_is_bundled(source) || package_is_problem(source))
        return fail(err, 0, "%s is a problem; name the submission after it", source);
    if (access(source, F_OK) < 0)
        return fail(err, errno, "cannot read %s", source);
    operands_list_namesakes(source, &problems);
    if (!problems.count && is_one_problem(folder))
        list_add(&problems, folder);
    SCOPED(drop_text) char *names = list_join(problems.items, ", ");
    if (problems.count > 1)
        return fail(err, 0, "%s may be for any of %s; name one, as in `grader judge %s %s`", source,
                    names, problems.items[0], source);
    if (!problems.count)
        return fail(err, 0,
                    "no problem beside %s is named for it, as a-watermelon is for a.cpp; name one, "
                    "as in `grader judge PROBLEM %s`",
                    source, source);
    *problem = take_text(&names);
    return true;
}
