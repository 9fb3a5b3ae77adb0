/* The lifetime of a problem, and how its files are named. */
#include "model/problem.h"

#include "base/path.h"

#include <string.h>

void problem_free(struct problem *problem)
{
    arena_free(&problem->arena);
    *problem = (struct problem){0};
}

const char *problem_short_path(const struct problem *problem, const char *path)
{
    const char *base = path_within(path, problem->folder) ? problem->folder : problem->reach;
    if (!path_within(path, base))
        return path;
    return path[strlen(base)] ? path + strlen(base) + 1 : problem->id;
}
