/* What problem.json promises of its solutions: "scores", and verdicts by subtask in "expect". */
#include "package/native/jury.h"

#include "base/text.h"
#include "package/solutions.h"
#include "package/subtasks.h"

#include <ctype.h>

/* NULL, with a warning, if there is none: packages are often passed on without their solutions. */
static struct solution *find_solution(struct reader *reader, const char *key, const char *name)
{
    struct problem *problem = reader->problem;
    for (size_t i = 0; i < problem->jury.solution_count; i++) {
        if (text_is(problem->jury.solutions[i].source.name, name))
            return &problem->jury.solutions[i];
    }
    reader_warn(reader, reader_join(reader, problem->folder, "problem.json"),
                "\"%s\" names %s, which is not among the solutions", key, name);
    return NULL;
}

static bool read_score(struct reader *reader, const cJSON *json)
{
    bool is_range = cJSON_IsArray(json) && cJSON_GetArraySize(json) == 2;
    const cJSON *least = is_range ? json->child : json, *most = is_range ? json->child->next : json;
    if (!cJSON_IsNumber(least) || !cJSON_IsNumber(most) || least->valuedouble > most->valuedouble)
        return fail(reader->err, 0, "the score of \"%s\" must be a number, or [least, most]",
                    json->string);
    struct solution *solution = find_solution(reader, "scores", json->string);
    if (solution)
        solution_expect_score(reader, solution, "problem.json", least->valuedouble,
                              most->valuedouble);
    return true;
}

static bool add_verdict(const cJSON *json, unsigned *verdicts)
{
    if (!cJSON_IsString(json))
        return false;
    SCOPED(drop_text) char *id = xstrdup(json->valuestring);
    for (char *at = id; *at; at++)
        *at = (char)toupper((unsigned char)*at);
    enum verdict verdict = VERDICT_SKIP;
    bool known = verdict_from_id(id, &verdict);
    *verdicts |= VERDICT_BIT(verdict);
    return known && VERDICT_BIT(verdict) & (SET_AC | SET_FAILURE);
}

static bool read_verdicts(const cJSON *json, unsigned *verdicts)
{
    if (!cJSON_IsArray(json))
        return add_verdict(json, verdicts);
    EACH_ITEM (one, json) {
        if (!add_verdict(one, verdicts))
            return false;
    }
    return *verdicts;
}

static bool find_subtask(struct reader *reader, const char *name, const char **group)
{
    const struct problem *problem = reader->problem;
    SCOPED(drop_text) char *full = xformat("secret/%s", name);
    SCOPED(list_free) struct list known = {0};
    EACH (tried, LIST(full, name)) {
        size_t index = reader_group_named(reader, *tried);
        if (index && index < problem->group_count) {
            *group = problem->groups[index].name;
            return true;
        }
    }
    for (size_t i = 1; i < problem->group_count; i++) {
        const char *own = problem->groups[i].name;
        list_add(&known, text_starts(own, "secret/") ? own + strlen("secret/") : own);
    }
    SCOPED(drop_text) char *names = list_join(known.items, ", ");
    return fail(reader->err, 0, "there is no subtask \"%s\"; name one of %s", name, names);
}

static bool read_expectations(struct reader *reader, const cJSON *json)
{
    if (!cJSON_IsObject(json))
        return fail(reader->err, 0, "give verdicts by subtask, as in {\"small\": \"AC\"}");
    struct solution *solution = find_solution(reader, "expect", json->string);
    EACH_ITEM (subtask, json) {
        struct expectation expectation = {.origin = "problem.json"};
        const char *group = NULL;
        if (!find_subtask(reader, subtask->string, &group))
            return false;
        if (!read_verdicts(subtask, &expectation.overall))
            return fail(reader->err, 0,
                        "the verdict for \"%s\" must be AC, WA, TLE, MLE, OLE, RTE or SV, or a "
                        "list of them",
                        subtask->string);
        expectation.scope = subtasks_scope(reader, group);
        if (solution)
            solution_expect(reader, solution, expectation);
    }
    return true;
}

bool native_read_promises(struct reader *reader, const cJSON *json)
{
    const cJSON *scores = json_member(json, "scores"), *expect = json_member(json, "expect");
    if (scores && !cJSON_IsObject(scores))
        return fail(reader->err, 0, "\"scores\" must map solutions to scores, in { }");
    if (expect && !cJSON_IsObject(expect))
        return fail(reader->err, 0, "\"expect\" must map solutions to their verdicts, in { }");
    EACH_ITEM (score, scores) {
        if (!read_score(reader, score))
            return false;
    }
    EACH_ITEM (one, expect) {
        if (!read_expectations(reader, one))
            return fail_in(reader->err, "\"expect\": %s", one->string);
    }
    return true;
}
