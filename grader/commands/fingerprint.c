/* Hashing what a batch consists of. */
#include "commands/fingerprint.h"

#include "base/content.h"
#include "model/test_key.h"
#include "source/bundle.h"

void fingerprint_source(struct hash *hash, const struct source *source)
{
    SCOPED(bundle_free) struct bundle bundle = {0};
    struct error ignored; /* building it reports that */
    bool gathered = source->path && bundle_gather(source, &bundle, &ignored);
    hash_text(hash, gathered ? bundle.language->id : NULL);
    for (size_t i = 0; i < bundle.file_count; i++) {
        hash_text(hash, bundle.files[i].name);
        hash_bytes(hash, bundle.files[i].bytes, bundle.files[i].length);
    }
}

static void hash_group(struct hash *hash, const struct group *group)
{
    hash_text(hash, group->name);
    hash_list(hash, group->grader_args);
    HASH_NUMBERS(hash, (double)group->parent, group->max_score, group->score_rule,
                 group->verdict_rule, group->accept_if_any, group->stop_at_failure,
                 group->score_ignored, group->verdict_ignored, group->custom_grader,
                 group->only_accepted_scores, group->min_unless_given, group->threshold);
    for (size_t i = 0; i < group->required_count; i++)
        hash_number(hash, (double)group->required[i]);
    for (size_t i = 0; i < group->member_count; i++)
        HASH_NUMBERS(hash, group->members[i].is_group, (double)group->members[i].index);
}

static void hash_drivers(struct hash *hash, const struct drivers *drivers)
{
    struct error ignored; /* building a submission reports that */
    hash_number(hash, drivers->required);
    hash_text(hash, drivers->setup);
    for (size_t i = 0; i < drivers->provide_count; i++) {
        hash_text(hash, drivers->provides[i].name);
        content_add(hash, NULL, drivers->provides[i].path, &ignored);
    }
    for (size_t i = 0; i < drivers->count; i++) {
        const struct driver *driver = &drivers->items[i];
        hash_text(hash, driver->language);
        hash_text(hash, driver->entry);
        hash_text(hash, driver->submission);
        hash_text(hash, driver->prefix);
        hash_list(hash, driver->flags);
        hash_number(hash, driver->starts_processes);
        for (size_t at = 0; at < driver->file_count; at++) {
            hash_text(hash, driver->files[at].name);
            hash_number(hash, driver->files[at].not_compiled);
            content_add(hash, NULL, driver->files[at].path, &ignored);
        }
    }
}

bool fingerprint_problem(const struct problem *problem, struct digest *digest, struct error *err)
{
    struct hash hash = {0};
    HASH_NUMBERS(&hash, (double)problem->limits.memory_bytes, (double)problem->limits.output_bytes,
                 problem->scored, problem->lower_is_better, problem->slow_runs_earn_less,
                 problem->rounding.rule, problem->rounding.decimals,
                 problem->passing_needs_full_score);
    fingerprint_source(&hash, &problem->checker.source);
    fingerprint_source(&hash, &problem->interactor.source);
    fingerprint_source(&hash, &problem->grader);
    fingerprint_source(&hash, &problem->manager.source);
    hash_list(&hash, problem->languages);
    hash_drivers(&hash, &problem->drivers);
    hash_list(&hash, problem->substitutions);
    for (size_t i = 0; i < problem->test_count; i++) {
        const struct test *test = &problem->tests[i];
        hash_text(&hash, test->name);
        HASH_NUMBERS(&hash, test->sample, test->points, test->failed_points, test->checker_score);
        test_key_add_settings(&hash, problem, test);
        if (!test_key_add_files(&hash, NULL, test, err))
            return false;
    }
    for (size_t i = 0; i < problem->group_count; i++)
        hash_group(&hash, &problem->groups[i]);
    *digest = hash_finish(&hash);
    return true;
}
