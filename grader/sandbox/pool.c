/* The sandboxes that one thread keeps open. */
#include "sandbox/pool.h"

#include "base/text.h"

enum { LEAST_KEPT = 8 };

struct pooled_sandbox {
    struct sandbox *sandbox;
    char *program;
    size_t copy;
    enum sandbox_policy policy;
    bool has_siblings, warm;
    int64_t work_bytes;
};

static void close_pooled(struct pooled_sandbox *pooled)
{
    sandbox_close(&pooled->sandbox);
    free(take_text(&pooled->program));
}

void sandbox_pool_close(struct sandbox_pool *pool)
{
    for (size_t i = 0; i < pool->count; i++)
        close_pooled(&pool->sandboxes[i]);
    free(pool->sandboxes);
    *pool = (struct sandbox_pool){0};
}

static const char *program_of(const struct sandbox_config *config)
{
    return config->program ? config->program : "";
}

static bool suits(const struct pooled_sandbox *pooled, const struct sandbox_config *config,
                  size_t copy)
{
    return pooled->sandbox && pooled->copy == copy && pooled->policy == config->policy &&
           pooled->has_siblings == config->has_siblings && pooled->warm == config->warm &&
           pooled->work_bytes >= config->work_bytes && text_is(pooled->program, program_of(config));
}

bool sandbox_pool_borrow(struct sandbox_pool *pool, const struct sandbox_config *config,
                         size_t copy, struct sandbox **sandbox, struct error *err)
{
    while (pool->count < LEAST_KEPT + copy)
        (void)PUSH(pool->sandboxes, pool->count);
    size_t at = 0;
    while (at < pool->count - 1 && !suits(&pool->sandboxes[at], config, copy))
        at++;
    struct pooled_sandbox chosen = pool->sandboxes[at];
    memmove(pool->sandboxes + 1, pool->sandboxes, at * sizeof chosen);
    struct pooled_sandbox *first = &pool->sandboxes[0];
    *first = chosen;
    if (!suits(first, config, copy) || !sandbox_is_sound(first->sandbox)) {
        close_pooled(first);
        *first = (struct pooled_sandbox){.program = xstrdup(program_of(config)),
                                         .copy = copy,
                                         .policy = config->policy,
                                         .has_siblings = config->has_siblings,
                                         .warm = config->warm,
                                         .work_bytes = config->work_bytes};
        if (!sandbox_open(config, &first->sandbox, err))
            return false;
    }
    *sandbox = first->sandbox;
    return sandbox_clear(*sandbox, err);
}
