/*
 * The flat members of each object in the results document. One table for each type drives both
 * the writer and the reader, so that the two cannot drift apart.
 */
#pragma once

#include "base/json.h"
#include "model/results.h"

enum { RESULTS_SCHEMA = 1 };

enum field_type {
    AS_TEXT,         /* const char *; NULL is null */
    AS_MESSAGE,      /* const char *; NULL is "" */
    AS_EXACT,        /* const char *, in base64, and only if AS_TEXT would change it */
    AS_RAW,          /* struct raw_input, in base64; it shares the key of an AS_EXACT */
    AS_TEXTS,        /* const char *const *, which NULL ends */
    AS_EXCERPT,      /* struct excerpt; one without a text is null */
    AS_FLAG,         /* bool */
    AS_SCORE,        /* double */
    AS_BOUND,        /* double; INFINITY is null */
    AS_SMALL,        /* int */
    AS_LARGE,        /* int64_t */
    AS_SIZE,         /* size_t */
    AS_MILLISECONDS, /* int64_t, in microseconds */
    AS_KIBIBYTES,    /* int64_t, in bytes */
    AS_EXIT_CODE,    /* int; a negative one is null */
    AS_SIGNAL,       /* int, by name; 0 is null */
    AS_VERDICT,      /* enum verdict, by id */
    AS_SEVERITY,     /* enum severity, by name */
    AS_KIND,         /* enum finding_kind, by id; an unknown one is null */
};

enum presence {
    IS_USUAL,    /* always written */
    IS_REQUIRED, /* and a document without it is refused */
    IS_SPARSE,   /* a text, list, excerpt, flag, score or int64_t that is left out if empty */
};

struct field {
    const char *key;
    enum field_type type;
    enum presence presence;
    size_t offset;
};

extern const struct field test_fields[], evidence_fields[], group_fields[], grading_fields[],
    limits_fields[], finding_fields[], timing_fields[], counterexample_fields[], shard_fields[];

/* A new object with the members of `record`, the struct that `fields` describes. */
NEVER_NULL cJSON *fields_to_json(const struct field *fields, const void *record);
/* Unknown members are ignored, and absent ones leave the record alone unless they are required. */
bool fields_from_json(const struct field *fields, const cJSON *object, struct arena *arena,
                      void *record, struct error *err);

/* A string of valid UTF-8, or null. */
NEVER_NULL cJSON *json_from_text(const char *text);
NEVER_NULL cJSON *json_from_list(const char *const *list);
/* Takes over `value`. `key` is not copied. Neither may be NULL: that means memory ran out. */
void json_put(cJSON *object, const char *key, cJSON *value);
