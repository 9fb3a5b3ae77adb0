/* Files and commands for tests. What these return lasts until the test ends; they assert success.
 */
#pragma once

#include "base/json.h"
#include "base/list.h"

#include <sys/types.h>

bool fixture_start(void);

/* Memory that needs no freeing. */
struct arena *test_arena(void);
const char *text(const char *format, ...) PRINTF_LIKE(1, 2);

/* The absolute path of a file in the checkout. */
const char *in_checkout(const char *path);
/* The absolute path of a file in the test's folder. */
const char *here(const char *path);
/* The grader that was built with these tests. */
const char *grader_path(void);

/* These make the parent folders and return `path`. */
const char *put(const char *path, const char *content);
const char *put_bytes(const char *path, const void *bytes, size_t length);
const char *get(const char *path);

struct ran {
    int status; /* the exit status, or 128 plus the signal */
    const char *out, *err;
};

struct launch {
    const char *const *argv;        /* argv[0] is looked up in PATH */
    const char *const *environment; /* NAME=value to set, or NAME to unset */
    const char *input;              /* the file for standard input; NULL: none */
    void (*before_exec)(void);      /* called in the child */
};

struct started {
    pid_t pid;
    int out, err;
};

struct started command_start(struct launch launch);
struct ran command_wait(struct started started);
struct ran command_run(struct launch launch);

#define RUN(...) command_run((struct launch){.argv = LIST(__VA_ARGS__)})
#define GRADER(...) RUN(grader_path(), __VA_ARGS__)

/* Parses a results document, and keeps a copy for `make test` to hold against the schema. */
const cJSON *document(const char *json);
/* Follows a path such as "results/0/verdict". at() returns NULL where it leads nowhere. */
const cJSON *at(const cJSON *root, const char *path);
const char *text_at(const cJSON *root, const char *path);
double number_at(const cJSON *root, const char *path);
