/* From the state of `grader harden` to its results. */
#include "commands/harden/summary.h"

#include "base/path.h"
#include "base/text.h"
#include "commands/harden/bounds.h"
#include "harden/cover.h"
#include "harden/inputs.h"
#include "harden/subtasks.h"
#include "harden/suspects.h"

enum { SHOWN_ANSWER_KIB = 4 };

struct summary {
    const struct harden *harden;
    struct results *results;
    struct arena *arena;
    struct hardening *found;
};

size_t summary_proof_count(const struct harden *harden)
{
    return harden->proof_count + harden->suspect_proof_count;
}

const struct new_input *summary_proof(const struct harden *harden, size_t index)
{
    return index < harden->proof_count ? harden->proofs[index]
                                       : harden->suspect_proofs[index - harden->proof_count];
}

/* A hole's failures, whose proofs are numbered from `first_proof` on among all. */
struct failures {
    const struct failure *items;
    size_t count, first_proof;
};

static struct failures failures_of_mutant(const struct mutant *mutant)
{
    return (struct failures){mutant->failures,
                             mutant->record.fate == FATE_HOLE ? mutant->failure_count : 0, 0};
}

static struct failures failures_of_suspect(const struct harden *harden, size_t index)
{
    const struct suspect *suspect = &harden->suspects[index];
    return (struct failures){suspect->failures, suspect->failure_count, harden->proof_count};
}

/* Adds a row for each subtask in which the hole can be shut, with a flag for each proof. */
static void add_rows(const struct harden *harden, struct failures failures, struct buffer *rows)
{
    size_t proofs = summary_proof_count(harden);
    for (int subtask = 0; subtask < MOST_SUBTASKS && failures.count; subtask++) {
        bool *row = memset(buffer_reserve(rows, proofs), 0, proofs);
        bool any = false;
        for (size_t i = 0; i < failures.count; i++) {
            size_t proof = failures.first_proof + failures.items[i].proof;
            any |= row[proof] = summary_proof(harden, proof)->subtasks >> subtask & 1;
        }
        buffer_resize(rows, rows->length + (any ? proofs : 0));
    }
}

bool *summary_choose_proofs(const struct harden *harden)
{
    size_t proofs = summary_proof_count(harden);
    SCOPED(buffer_free) struct buffer rows = {0};
    EACH_MUTANT(mutant, harden)
    {
        add_rows(harden, failures_of_mutant(mutant), &rows);
    }
    for (size_t i = 0; i < harden->suspect_count; i++)
        add_rows(harden, failures_of_suspect(harden, i), &rows);
    bool *chosen = xcalloc(proofs + 1, sizeof *chosen);
    cover_choose(
        (struct cover){rows.length / GREATER(proofs, 1), proofs, (const bool *)buffer_text(&rows)},
        chosen);
    return chosen;
}

static struct hole *add_to(const struct summary *summary, struct hole_list *list)
{
    return ARENA_PUSH(summary->arena, list->items, list->count);
}

/* As the author knows the file and the line, without what a driver puts before them. */
static struct hole place(const struct summary *summary, const struct original *original,
                         const struct bundle_file *file, int64_t line)
{
    const struct source *source = &original->source;
    for (const char *at = file->prefix; at && *at; at++)
        line -= *at == '\n';
    return (struct hole){
        .file = path_is_folder(source->path)
                    ? arena_format(summary->arena, "%s/%s", source->name, file->given_name)
                    : arena_text(summary->arena, source->name),
        .line = line};
}

static struct hole describe_change(const struct summary *summary, const struct mutant *mutant)
{
    const char *text = mutant->file->bytes;
    struct hole hole =
        place(summary, mutant->original, mutant->file, mutation_line(&mutant->mutation, text));
    hole.change = arena_take(summary->arena, mutation_diff(&mutant->mutation, text));
    return hole;
}

static const char *keep_text(const struct summary *summary, const struct buffer *bytes,
                             size_t limit)
{
    return arena_take(summary->arena, text_excerpt(buffer_text(bytes), bytes->length, limit));
}

/* A hole with its input and the expected output alone. */
static struct hole describe_input(const struct summary *summary, const struct new_input *input)
{
    const struct buffer *text = &input->attempt.input;
    bool has_answer =
        input->kind == INPUT_USABLE && problem_has_outputs(harden_problem(summary->harden));
    return (struct hole){
        .input = strlen(buffer_text(text)) == text->length
                     ? arena_text(summary->arena, buffer_text(text))
                     : keep_text(summary, text, SIZE_MAX),
        .raw_input = raw_input_copy(summary->arena, buffer_text(text), text->length),
        .expected = has_answer
                        ? keep_text(summary, &input->attempt.expected, SHOWN_ANSWER_KIB * KIB)
                        : NULL};
}

static void add_failure(const struct summary *summary, struct hole_list *list, struct hole hole,
                        struct hole input, const struct failure *failure)
{
    hole.input = input.input;
    hole.raw_input = input.raw_input;
    hole.expected = input.expected;
    hole.expected_part = excerpt_copy(summary->arena, failure->expected_part);
    hole.found_part = excerpt_copy(summary->arena, failure->found_part);
    hole.found = arena_text(summary->arena, failure->found);
    hole.verdict = failure->verdict;
    hole.message = arena_text(summary->arena, failure->message);
    *add_to(summary, list) = hole;
}

static int by_place(const void *left, const void *right)
{
    const struct hole *a = left, *b = right;
    int order = strcmp(a->file, b->file);
    if (order || a->line != b->line)
        return order ? order : a->line < b->line ? -1 : 1;
    return strcmp(a->change, b->change);
}

static void sort_from(struct hole_list *list, size_t first)
{
    if (first < list->count)
        qsort(list->items + first, list->count - first, sizeof *list->items, by_place);
}

/* Its failure on this proof, if that is the first of its own that is chosen; else NULL. */
static const struct failure *shown_with(struct failures failures, const bool *chosen, size_t proof)
{
    for (size_t i = 0; i < failures.count; i++) {
        size_t own = failures.first_proof + failures.items[i].proof;
        if (chosen[own])
            return own == proof ? &failures.items[i] : NULL;
    }
    return NULL;
}

static struct hole describe_suspect(const struct summary *summary, const struct suspect *suspect,
                                    const struct failure *failure)
{
    const char *file = arena_text(summary->arena, suspect->source.name);
    if (failure->verdict != VERDICT_TLE)
        return (struct hole){"suspect", .file = file};
    return (struct hole){"slow", file, .time_us = suspect->stopped_us,
                         .limit_us = suspect->limit_us, .stopped = true};
}

static void list_holes(const struct summary *summary, const bool *chosen)
{
    const struct harden *harden = summary->harden;
    struct hole_list *holes = &summary->found->holes;
    for (size_t proof = 0; proof < summary_proof_count(harden); proof++) {
        if (!chosen[proof])
            continue;
        size_t first = holes->count;
        struct hole input = describe_input(summary, summary_proof(harden, proof));
        summary->found->new_tests += summary_proof(harden, proof)->kind == INPUT_USABLE;
        EACH_MUTANT(mutant, harden)
        {
            const struct failure *failure = shown_with(failures_of_mutant(mutant), chosen, proof);
            if (!failure)
                continue;
            struct hole hole = describe_change(summary, mutant);
            hole.kind = "slip";
            add_failure(summary, holes, hole, input, failure);
        }
        sort_from(holes, first);
        for (size_t i = 0; i < harden->suspect_count; i++) {
            const struct failure *failure =
                shown_with(failures_of_suspect(harden, i), chosen, proof);
            if (failure)
                add_failure(summary, holes,
                            describe_suspect(summary, &harden->suspects[i], failure), input,
                            failure);
        }
    }
}

static void list_survivors(const struct summary *summary)
{
    const struct harden *harden = summary->harden;
    size_t fewest = summary->found->inputs = inputs_count(harden, INT64_MAX);
    EACH_MUTANT(mutant, harden)
    {
        if (mutant->record.fate != FATE_SURVIVOR || is_partly_graded(harden, mutant))
            continue;
        struct hole *survivor = add_to(summary, &summary->found->survivors);
        *survivor = describe_change(summary, mutant);
        summary->found->graded_jointly +=
            memchr(buffer_text(&mutant->passed), PASS_JOINTLY, mutant->passed.length) != NULL;
        if (mutant->record.timeouts)
            survivor->message = "on some new input, it was stopped for taking much longer";
        fewest = LESSER(fewest, mutant->record.inputs_tried);
    }
    for (size_t i = 0; i < harden->named_count; i++) {
        const struct suspect *suspect = &harden->suspects[i];
        if (!suspect->passes || suspect->failure_count)
            continue;
        summary->found->unbroken_suspects++;
        size_t met = inputs_count(harden, suspect->inputs_met);
        fewest = LESSER(fewest, met);
    }
    sort_from(&summary->found->survivors, 0);
    summary->found->inputs_tried = fewest;
}

PRINTF_LIKE(5, 6)
static void warning(const struct summary *summary, enum severity severity, enum finding_kind kind,
                    const char *file, const char *format, ...)
{
    SCOPED(drop_text) char *message = FORMAT_ARGUMENTS(format);
    results_add_finding(summary->results, (struct finding){.severity = severity,
                                                           .kind = kind,
                                                           .problem = summary->found->problem,
                                                           .file = file,
                                                           .message = message});
}

static void list_originals(const struct summary *summary)
{
    const struct harden *harden = summary->harden;
    for (size_t i = 0; i < harden->original_count; i++) {
        const struct original *original = &harden->originals[i];
        const char *name = original->source.name;
        if (original->failed_test)
            warning(summary, SEVERITY_WARNING, FINDING_SKIPPED_SOLUTION, name,
                    "it fails the test %s, so it is left out; see `grader verify`",
                    original->failed_test->name);
        else if (original->disputed)
            add_failure(summary, &summary->found->disagreements,
                        (struct hole){.file = arena_text(summary->arena, name)},
                        describe_input(summary, original->disputed), &original->dispute);
        if (!harden->named_count && original->too_large)
            warning(summary, SEVERITY_NOTE, FINDING_UNCHANGED_SOLUTION, name, "%s",
                    "a file above 256 KiB is not changed");
        if (!harden->named_count && !list_length(original->bundle.language->harden.mutations))
            warning(summary, SEVERITY_NOTE, FINDING_UNCHANGED_SOLUTION, name,
                    "%s has no rules for changes, so it only checks the answers",
                    original->bundle.language->name);
    }
    for (size_t i = 0; i < harden->unrun_count; i++) {
        const struct unrun_line *line = &harden->unrun[i];
        struct hole *entry = add_to(summary, &summary->found->unrun_lines);
        *entry = place(summary, harden->originals, line->file, line->number);
        entry->text = arena_text(summary->arena, line->text);
    }
}

static void warn_of_suspects(const struct summary *summary)
{
    const struct harden *harden = summary->harden;
    for (size_t i = 0; i < harden->suspect_count; i++) {
        const struct suspect *suspect = &harden->suspects[i];
        if (suspect->failure_count &&
            harden->suspect_proofs[suspect->failures->proof]->kind != INPUT_USABLE)
            warning(summary, SEVERITY_WARNING, FINDING_NOT_SAVED, suspect->source.name,
                    "no accepted solution answers the slow input in time, so it cannot be saved; "
                    "add a faster one");
        if (suspect->left_out)
            warning(summary, SEVERITY_NOTE, FINDING_SKIPPED_SOLUTION, suspect->source.name,
                    "%s, so it is left out", suspect->left_out);
        else if (!suspect->original && !suspect->passes)
            warning(summary, SEVERITY_WARNING, FINDING_SKIPPED_SOLUTION, suspect->source.name,
                    "time ran out before it had met every test; raise --duration");
    }
}

static void warn_of_inputs(const struct summary *summary)
{
    const struct harden *harden = summary->harden;
    const struct jury_programs *jury = &harden->programs.jury;
    for (size_t i = 0; i < jury->count; i++) {
        const struct jury_program *item = jury->items[i];
        bool is_validator = text_is(item->role, "validator");
        if (item->state == BUILD_DONE)
            continue;
        summary->found->validated &= !is_validator;
        warning(summary, SEVERITY_WARNING,
                is_validator ? FINDING_SKIPPED_VALIDATOR : FINDING_SKIPPED_SOLUTION,
                item->source->name, "it is skipped: %.*s", (int)strcspn(item->reason.text, "\n"),
                item->reason.text);
    }
    if (!summary->found->validated)
        warning(summary, SEVERITY_WARNING, FINDING_UNPROVEN_INPUTS, NULL,
                "the new inputs are unproven, as %s; check them against the statement",
                harden->has_validator         ? "not every validator could be asked"
                : jury_built_validators(jury) ? "the validator accepts anything"
                                              : "there is no validator");
    if (harden->input_fault)
        warning(summary, SEVERITY_NOTE, FINDING_UNFIT_INPUTS, NULL, "some seeds gave no input: %s",
                harden->input_fault);
    if (harden->checker_fault)
        warning(summary, SEVERITY_WARNING, FINDING_JUDGE_ERROR, NULL, "%s", harden->checker_fault);
    if (harden->leniency || harden->doubt)
        warning(summary, harden->leniency ? SEVERITY_ERROR : SEVERITY_WARNING,
                FINDING_LENIENT_CHECKER, harden_problem(harden)->checker.source.name, "%s",
                harden->leniency ? harden->leniency : harden->doubt);
    if (harden->unrun_unknown)
        warning(summary, SEVERITY_NOTE, FINDING_LINES_NOT_COUNTED, harden->originals[0].source.name,
                "its lines were not counted: %s", harden->unrun_unknown);
}

static bool same_text(const struct new_input *a, const struct new_input *b)
{
    const struct buffer *left = &a->attempt.input, *right = &b->attempt.input;
    return left->length == right->length &&
           memcmp(buffer_text(left), buffer_text(right), left->length) == 0;
}

bool summary_saves_witness(const struct harden *harden, const bool *chosen, size_t index)
{
    const struct witness *witness = &harden->witnesses[index];
    for (size_t i = 0; i < summary_proof_count(harden); i++) {
        const struct new_input *proof = summary_proof(harden, i);
        if (chosen[i] && proof->subtasks & subtask_bit(harden, witness->subtask) &&
            same_text(proof, witness->input))
            return false;
    }
    EACH_IN (other, witness + 1, harden->witness_count - index - 1) {
        if (other->subtask == witness->subtask && other->input->kind == INPUT_USABLE &&
            same_text(other->input, witness->input))
            return false;
    }
    return witness->input->kind == INPUT_USABLE;
}

void summary_write(const struct harden *harden, const bool *chosen, struct results *results)
{
    struct summary summary = {harden, results, &results->arena,
                              arena_alloc(&results->arena, sizeof *summary.found)};
    size_t changes = harden_mutant_count(harden);
    size_t partly_graded = 0;
    EACH_MUTANT(mutant, harden)
    {
        bool is_partly = is_partly_graded(harden, mutant);
        if (mutant->original->failed_test)
            changes -= is_partly || mutant->record.fate == FATE_UNGRADED;
        else
            partly_graded += is_partly;
    }
    *summary.found = (struct hardening){
        .problem = arena_text(summary.arena, harden_problem(harden)->id),
        .seed = harden->seed,
        .validated = harden->has_validator,
        .changes = changes,
        .graded = harden_graded_count(harden),
        .partly_graded = partly_graded,
        .not_compiled = harden_count(harden, FATE_NOT_COMPILED),
        .same_program = harden_count(harden, FATE_SAME_PROGRAM),
        .caught = harden_count(harden, FATE_CAUGHT),
        .slow = harden_count(harden, FATE_SLOW),
        .flaky = harden_count(harden, FATE_FLAKY) + harden_count(harden, FATE_LUCKY),
        .lucky = harden_count(harden, FATE_LUCKY),
        .suspects = harden->named_count,
        .graded_earlier = harden->graded_earlier,
    };
    list_holes(&summary, chosen);
    list_survivors(&summary);
    list_originals(&summary);
    warn_of_suspects(&summary);
    warn_of_inputs(&summary);
    for (size_t i = 0; i < harden->witness_count; i++)
        summary.found->more_tests += summary_saves_witness(harden, chosen, i);
    summary_write_bounds(harden, results, summary.found);
    results->hardening = summary.found;
}
