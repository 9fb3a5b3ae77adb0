/* SHA-256 for cache keys. Each part is added with its length, so parts cannot run together. */
#pragma once

#include "base/error.h"

#include <nettle/sha2.h>
#include <stdint.h>
#include <sys/stat.h>

/* A zeroed one is empty. */
struct hash {
    struct sha256_ctx state;
    bool started;
};

/* The first 160 bits in hexadecimal: fit for a file name. */
enum { DIGEST_LENGTH = 40 };
struct digest {
    char hex[DIGEST_LENGTH + 1];
};

void hash_bytes(struct hash *hash, const void *bytes, size_t length);
/* NULL differs from "". */
void hash_text(struct hash *hash, const char *text);
void hash_list(struct hash *hash, const char *const *list);
void hash_number(struct hash *hash, double number);
#define HASH_NUMBERS(hash, ...)                                                                    \
    hash_bytes((hash), (const double[]){__VA_ARGS__}, sizeof((const double[]){__VA_ARGS__}))
bool hash_file(struct hash *hash, const char *path, struct error *err);
/*
 * A file's size and times, which stand for its content while it stays on one machine. The time of
 * its last change cannot be set back, so with that an edit shows even after it was undone.
 */
void hash_stamp(struct hash *hash, const struct stat *status, bool with_change_time);
struct digest hash_finish(struct hash *hash);
/* Of one part alone. */
struct digest hash_of(const void *bytes, size_t length);
struct digest hash_of_list(const char *const *list);
bool hash_of_file(const char *path, struct digest *digest, struct error *err);
