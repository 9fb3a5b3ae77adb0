/* What the parts of the Kattis reader share. It reads DOMjudge's variant too. */
#pragma once

#include "package/kattis/plan.h"
#include "package/yaml_keys.h"

enum kattis_version { KATTIS_LEGACY, KATTIS_DRAFT, KATTIS_2025 };

struct kattis {
    struct reader *reader;
    enum kattis_version version;
    bool legacy_grading; /* groups fold as testdata.yaml says, which drafts may do too */
    bool is_domjudge;    /* a group's validator flags replace the problem's, and any name counts */
    bool domjudge_scoring; /* its keys are not inherited, and accept_score is for a whole group */
    bool validator_wanted; /* the package says that it has its own output validator */
    bool validator_scores; /* and that this gives every score */
    bool interactive;
    const char *const *validator_flags; /* for every test */
    struct plan plan;
};

/* What a folder's or a test's YAML file sets. */
struct kattis_settings {
    /* Inherited by everything below. */
    const char *const *args, *const *output_validator_args;
    const struct validator_args *validator_args;
    size_t validator_args_count;

    /* Legacy grading, also inherited. */
    bool stop_at_failure, custom_grader;
    const char *const *grader_flags;
    double accept_score, reject_score, greatest_score;

    /* 2025-09 scoring, for one group alone. */
    struct own_scoring {
        bool given; /* the folder has a file, and so is a group */
        bool has_max_score, has_rule;
        double max_score;
        enum score_rule rule;
        const char *const *require_pass;
    } own;
};

/* Keys that change a verdict, in one file or another. A slip in one is not passed over. */
#define KATTIS_VITAL_KEYS                                                                          \
    "validation", "validator_flags", "output_validator_flags", "output_validator_args",            \
        "time_limit", "memory", "grader_flags", "accept_score", "reject_score", "on_reject",       \
        "max_score", "score_aggregation", "require_pass"

/* settings.c */

struct kattis_settings kattis_default_settings(void);
/* Lays a file over inherited settings; a NULL path only clears what is not inherited. */
bool kattis_read_settings(struct kattis *kattis, const char *path,
                          struct kattis_settings *settings);
/* The path of a folder's settings, or NULL. */
bool kattis_settings_path(struct kattis *kattis, const char *folder, const char **path);
/* Sets kattis->legacy_grading. */
bool kattis_detect_grading(struct kattis *kattis);
/* Sets a test's arguments and its comparison. */
bool kattis_apply_settings(struct kattis *kattis, const struct kattis_settings *settings,
                           struct test *test);

/* groups.c */

/* Adds the group for the folder `name` under data/; "" is data/ itself. */
bool kattis_add_group(struct kattis *kattis, const struct kattis_settings *settings, size_t parent,
                      const char *name, size_t *index);
/* Settles a group's points, once its members are added. */
void kattis_close_group(struct kattis *kattis, size_t index);

/* data.c */

bool kattis_read_data(struct kattis *kattis);

/* grades.c */

/* Once the solutions and the groups are known. */
void kattis_read_grades(struct reader *reader);

/* drivers.c */

bool kattis_read_drivers(struct reader *reader);

/* submissions.c */

bool kattis_read_submissions(struct kattis *kattis);

/* kattis.c */

/* The language of a Python program, by its first line or its tokens; NULL for any other. */
const char *kattis_python_version(const struct kattis *kattis, const char *path);

/* domjudge.c */

/* Reads .timelimit and domjudge-problem.ini. */
bool domjudge_read_settings(struct kattis *kattis);
/* Reads the solutions' @EXPECTED_...@ comments and submissions.json. */
bool domjudge_read_expectations(struct kattis *kattis);
