/* The lifetime of a problem. */
#include "model/problem.h"

void problem_free(struct problem *problem)
{
    arena_free(&problem->arena);
    *problem = (struct problem){0};
}
