/*
 * POSIX's extended regular expressions, on bytes, in time that is linear in the text. PCRE2 finds
 * the first match and not the longest, and the C library's regexec() can be held to no limit.
 */
#pragma once

#include "base/buffer.h"

/* A zeroed one is empty. It is for one thread. */
struct regex {
    struct regex_step *steps;
    size_t count;
    size_t bytes; /* that it takes in memory */
    uint64_t *visits, visit;
    size_t *waiting, *next;
};

bool regex_compile(const struct buffer *source, struct regex *regex, struct error *err);
void regex_free(struct regex *regex);

/* Is told of the work on each byte, and returns whether to go on. */
typedef bool regex_watcher(void *context, size_t work);
/* The length of the longest match at the start of the text, or -1. False if it was stopped. */
bool regex_match(struct regex *regex, const char *text, size_t length, regex_watcher *watch,
                 void *context, ssize_t *matched);
