/*
 * The list of the files that `grader generate` wrote into a tests folder, with a digest of each.
 * Only a file that is on it, and still has that digest, is ever replaced or removed.
 */
#pragma once

#include "base/arena.h"
#include "base/hash.h"

struct ledger_entry {
    const char *path; /* absolute, within the folder */
    struct digest digest;
};

/* A zeroed one is empty. A path is listed twice while its file is being replaced. */
struct ledger {
    struct arena arena;
    struct ledger_entry *entries;
    size_t count;
};

/* A folder without a ledger gives an empty one. */
bool ledger_read(const char *folder, struct ledger *ledger, struct error *err);
/* Touches nothing if the file says the same already, and removes it if the ledger is empty. */
bool ledger_write(const char *folder, struct ledger *ledger, struct error *err);
void ledger_add(struct ledger *ledger, const char *path, struct digest digest);
void ledger_sort(struct ledger *ledger);
void ledger_free(struct ledger *ledger);

/* For a sorted ledger: the first entry with this path, or NULL. */
const struct ledger_entry *ledger_find(const struct ledger *ledger, const char *path);

/* What lies at a path. */
struct holding {
    enum { HOLDS_NOTHING, HOLDS_OURS, HOLDS_THEIRS } kind;
    struct digest digest; /* empty unless it is a file, or a link to one */
};

bool ledger_inspect(const struct ledger *ledger, const char *path, struct holding *holding,
                    struct error *err);
bool ledger_digest(const char *path, struct digest *digest, struct error *err);
