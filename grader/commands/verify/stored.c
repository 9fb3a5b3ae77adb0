/* What the jury's tools said in an earlier verify. A crash is never stored. */
#include "commands/verify/stored.h"

#include "judge/run_key.h"
#include "jury/swap.h"

/* The text after the space that follows a number. */
static char *message_at(const char *rest)
{
    return *rest && rest[1] ? xstrdup(rest + 1) : NULL;
}

static const struct program *first_validator(const struct jury_programs *programs, struct hash *all)
{
    const struct jury *jury = &programs->prepared->problem.jury;
    const struct program *first = NULL;
    for (size_t i = 0; i < jury->validator_count; i++) {
        const struct program *program = jury_built(programs, &jury->validators[i].source);
        hash_number(all, program != NULL);
        if (program)
            run_key_add_program(all, program);
        first = first ? first : program;
    }
    return first;
}

bool stored_validate_input(struct store *store, struct sandbox_pool *pool,
                           const struct jury_programs *programs, const struct test *test,
                           struct validity *validity, struct error *err)
{
    const struct jury *jury = &programs->prepared->problem.jury;
    struct hash validators = {0};
    const struct program *first = first_validator(programs, &validators);
    struct run_key key;
    if (!run_key_of_validation(validators, jury, test, &key, err))
        return false;
    SCOPED(drop_text) char *stored = store_recall(store, first, key.digest);
    if (stored) {
        char *rest = stored;
        size_t objector = strtoul(stored, &rest, 10);
        *validity =
            objector < jury->validator_count
                ? (struct validity){INPUT_INVALID, &jury->validators[objector], message_at(rest)}
                : (struct validity){.kind = INPUT_VALID};
        return true;
    }
    if (!validate_input(pool, programs, test, validity, err))
        return false;
    size_t objector = validity->objector ? (size_t)(validity->objector - jury->validators)
                                         : jury->validator_count;
    stored = xformat("%zu %s", objector, validity->message ? validity->message : "");
    if (validity->kind != VALIDATOR_BROKE && run_key_holds(test, &key))
        store_remember(store, first, key.digest, stored);
    return true;
}

bool stored_check_output(struct store *store, struct sandbox_pool *pool,
                         const struct prepared_problem *prepared, const struct test *test,
                         int output, struct check_result *result, struct error *err)
{
    if (!prepared->checker.compiled)
        return test_check_output(pool, prepared, test, output, result, err);
    struct run_key key;
    if (!run_key_of_check(prepared, test, output, &key, err))
        return false;
    SCOPED(drop_text) char *stored = store_recall(store, &prepared->checker, key.digest);
    if (stored) {
        char *rest = stored;
        *result =
            (struct check_result){.verdict = strtol(rest, &rest, 10) ? VERDICT_AC : VERDICT_WA};
        result->given.kind = strtol(rest, &rest, 10);
        result->given.value = strtod(rest, &rest);
        result->message = message_at(rest);
        return true;
    }
    if (!test_check_output(pool, prepared, test, output, result, err))
        return false;
    stored = xformat("%d %d %a %s", result->verdict == VERDICT_AC, result->given.kind,
                     result->given.value, result->message ? result->message : "");
    if (result->verdict != VERDICT_JE && run_key_holds(test, &key))
        store_remember(store, &prepared->checker, key.digest, stored);
    return true;
}

bool stored_swap_check(struct store *store, struct sandbox_pool *pool,
                       const struct prepared_problem *prepared, const struct test *test, int output,
                       char **evidence, struct error *err)
{
    struct run_key key;
    if (!run_key_of_check(prepared, test, output, &key, err))
        return false;
    struct digest digest = hash_of_list(LIST("swap", key.digest.hex));
    SCOPED(drop_text) char *stored = store_recall(store, &prepared->checker, digest);
    if (stored) {
        *evidence = message_at(stored);
        return true;
    }
    if (!swap_check(pool, prepared, test, output, evidence, err))
        return false;
    stored = xformat("-%s", *evidence ? *evidence : "");
    if (run_key_holds(test, &key))
        store_remember(store, &prepared->checker, digest, stored);
    return true;
}
