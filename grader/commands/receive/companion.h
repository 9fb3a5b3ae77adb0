/* Competitive Companion's description of a problem, and the native problem that it becomes. */
#pragma once

#include "base/json.h"
#include "base/list.h"
#include "model/test.h"

/* It points into the JSON. */
struct companion_task {
    struct arena arena;
    const char *name, *url;
    bool interactive;
    struct limits limits;
    const char *input_file, *output_file;
    const cJSON *samples;
    size_t sample_count;
    const char *batch_id; /* shared by the problems of a contest; or NULL */
    size_t batch_size;
    struct list notes; /* what the user should know of it */
};

/* False if it is not a problem at all. `task` must be zeroed, and freed either way. */
bool companion_read(const cJSON *json, struct companion_task *task, struct error *err);
void companion_free(struct companion_task *task);

/*
 * Writes the problem into a new folder in `parent`, and sets *folder to that. If a folder there has
 * these very files already, *folder is that one and *is_new is false. No file is ever replaced.
 */
bool companion_save(const struct companion_task *task, const char *parent, char **folder,
                    bool *is_new, struct error *err);

/* Copies `template` beside the problem's `folder` as *source, unless a file of that name exists. */
bool companion_start_source(const struct companion_task *task, const char *folder,
                            const char *template, char **source, struct error *err);
