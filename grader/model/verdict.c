/* The names of verdicts. */
#include "model/verdict.h"

#include "base/text.h"

static const struct {
    const char *id, *meaning;
} names[VERDICT_COUNT] = {
    [VERDICT_SKIP] = {"SKIP", "not run"},
    [VERDICT_AC] = {"AC", "accepted"},
    [VERDICT_WA] = {"WA", "wrong answer"},
    [VERDICT_TLE] = {"TLE", "time limit exceeded"},
    [VERDICT_MLE] = {"MLE", "memory limit exceeded"},
    [VERDICT_OLE] = {"OLE", "output limit exceeded"},
    [VERDICT_RTE] = {"RTE", "run-time error"},
    [VERDICT_SV] = {"SV", "forbidden system call"},
    [VERDICT_CE] = {"CE", "compile error"},
    [VERDICT_JE] = {"JE", "judge error"},
};

const char *verdict_id(enum verdict verdict)
{
    return names[verdict].id;
}

const char *verdict_meaning(enum verdict verdict)
{
    return names[verdict].meaning;
}

bool verdict_from_id(const char *id, enum verdict *verdict)
{
    for (enum verdict known = 0; known < VERDICT_COUNT; known++) {
        if (text_is(id, names[known].id)) {
            *verdict = known;
            return true;
        }
    }
    return false;
}
