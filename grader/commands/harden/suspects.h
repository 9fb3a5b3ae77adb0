/* The programs that the operands after the problem name. */
#pragma once

#include "class/roster.h"
#include "commands/commands.h"

/* A zeroed one is empty. */
struct named_suspects {
    struct source *sources;
    size_t count;
    struct roster *rosters; /* one for each folder or download */
    size_t roster_count;
};

/* What a folder holds that cannot be used is added to the results as findings. */
bool named_suspects_read(const struct request *request, struct prepared_problem *prepared,
                         struct results *results, struct named_suspects *suspects,
                         struct error *err);
void named_suspects_free(struct named_suspects *suspects);
