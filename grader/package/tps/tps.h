/* What the files of the TPS reader share. */
#pragma once

#include "base/json.h"
#include "package/subtasks.h"

/* The tests that lie in tests/. */
struct tps_stored {
    struct listing listing;
    size_t *tests; /* for each entry that is an input in use, its test's index plus 1 */
};

struct tps {
    struct reader *reader;
    struct subtasks all;
    struct tps_stored stored;
    bool is_export;
};

/* subtasks.c: these add the subtasks, with their tests. */

bool tps_read_source_subtasks(struct tps *tps, const cJSON *manifest);
bool tps_read_exported_subtasks(struct tps *tps);

/* tests.c */

bool tps_list_stored(struct tps *tps);
/* Puts the stored test with this name into a subtask. */
bool tps_put_stored(struct tps *tps, size_t subtask, const char *name);
/* Fills the subtasks, once they are all added, from tests/mapping and gen/data. */
bool tps_read_tests(struct tps *tps);

/* data.c */

/* Reads gen/data into `sets`: a subtask for each of its sets. Without the file they stay empty. */
bool tps_read_data(struct tps *tps, struct subtasks *sets);

/* jury.c: these take the problem with its subtasks declared. */

bool tps_read_validators(struct tps *tps, const cJSON *manifest);
bool tps_read_solutions(struct tps *tps);
