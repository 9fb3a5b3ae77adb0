/* The sandboxes that one thread keeps open, since opening one costs more than a run. */
#pragma once

#include "sandbox/sandbox.h"

/* A zeroed pool is empty. */
struct sandbox_pool {
    struct pooled_sandbox *sandboxes; /* the last used first */
    size_t count;
};

/*
 * Lends an empty sandbox for config->program, whose folder must stand for the rest of the
 * configuration too, the policy and the room aside. Each `copy`, from 0, gets a sandbox of its own.
 * It stays open while the later copies and a few other programs borrow theirs.
 */
bool sandbox_pool_borrow(struct sandbox_pool *pool, const struct sandbox_config *config,
                         size_t copy, struct sandbox **sandbox, struct error *err);
void sandbox_pool_close(struct sandbox_pool *pool);
