/* The ids of the kinds of finding. */
#include "model/finding.h"

#include "base/text.h"

static const char *const ids[FINDING_KIND_COUNT] = {
#define KIND(name, id, meaning) [FINDING_##name] = (id),
#include "model/finding_kinds.h"
#undef KIND
};

const char *finding_kind_id(enum finding_kind kind)
{
    return ids[kind];
}

enum finding_kind finding_kind_from_id(const char *id)
{
    for (enum finding_kind kind = FINDING_UNKNOWN + 1; kind < FINDING_KIND_COUNT; kind++) {
        if (text_is(id, ids[kind]))
            return kind;
    }
    return FINDING_UNKNOWN;
}

bool finding_is_of_ungraded(const struct finding *finding)
{
    if (finding->severity == SEVERITY_ERROR)
        return finding->kind != FINDING_GRADEBOOK;
    return finding->kind == FINDING_BACKUP || finding->kind == FINDING_EMPTY_FOLDER;
}
