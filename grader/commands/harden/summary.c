/* From the state of `grader harden` to its results. */
#include "commands/harden/summary.h"

#include "base/path.h"
#include "base/text.h"
#include "harden/cover.h"
#include "harden/inputs.h"

enum { SHOWN_ANSWER_KIB = 4 };

struct summary {
    const struct harden *harden;
    struct results *results;
    struct arena *arena;
    struct hardening *found;
};

bool *summary_choose_proofs(const struct harden *harden)
{
    size_t proofs = harden->proof_count;
    SCOPED(drop_memory) bool *holds = xcalloc(harden_count(harden, FATE_HOLE) * proofs + 1, 1);
    struct cover cover = {.set_count = proofs, .holds = holds};
    EACH_MUTANT(mutant, harden)
    {
        for (size_t i = 0; mutant->record.fate == FATE_HOLE && i < mutant->failure_count; i++)
            holds[cover.element_count * proofs + mutant->failures[i].proof] = true;
        cover.element_count += mutant->record.fate == FATE_HOLE;
    }
    bool *chosen = xcalloc(proofs + 1, sizeof *chosen);
    cover_choose(cover, chosen);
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
    SCOPED(drop_text) char *diff = mutation_diff(&mutant->mutation, text);
    hole.change = arena_text(summary->arena, diff);
    return hole;
}

static const char *keep_text(const struct summary *summary, const struct buffer *bytes,
                             size_t limit)
{
    SCOPED(drop_text) char *shown = text_excerpt(buffer_text(bytes), bytes->length, limit);
    return arena_text(summary->arena, shown);
}

/* A hole with its input and the expected output alone. */
static struct hole describe_input(const struct summary *summary, const struct new_input *input)
{
    const struct buffer *text = &input->attempt.input;
    bool has_answer =
        input->kind == INPUT_USABLE && problem_has_outputs(harden_problem(summary->harden));
    return (struct hole){.input = strlen(buffer_text(text)) == text->length
                                      ? arena_text(summary->arena, buffer_text(text))
                                      : keep_text(summary, text, SIZE_MAX),
                         .expected = has_answer ? keep_text(summary, &input->attempt.expected,
                                                            SHOWN_ANSWER_KIB * KIB)
                                                : NULL};
}

static void add_failure(const struct summary *summary, struct hole_list *list, struct hole hole,
                        struct hole input, const struct failure *failure)
{
    hole.input = input.input;
    hole.expected = input.expected;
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

static const struct failure *first_chosen(const struct mutant *mutant, const bool *chosen)
{
    for (size_t i = 0; mutant->record.fate == FATE_HOLE && i < mutant->failure_count; i++) {
        if (chosen[mutant->failures[i].proof])
            return &mutant->failures[i];
    }
    return NULL;
}

static void list_holes(const struct summary *summary, const bool *chosen)
{
    struct hole_list *holes = &summary->found->holes;
    for (size_t proof = 0; proof < summary->harden->proof_count; proof++) {
        if (!chosen[proof])
            continue;
        size_t first = holes->count;
        struct hole input = describe_input(summary, summary->harden->proofs[proof]);
        EACH_MUTANT(mutant, summary->harden)
        {
            const struct failure *failure = first_chosen(mutant, chosen);
            if (failure && failure->proof == proof)
                add_failure(summary, holes, describe_change(summary, mutant), input, failure);
        }
        sort_from(holes, first);
    }
}

static void list_survivors(const struct summary *summary)
{
    const struct harden *harden = summary->harden;
    int64_t fewest = INT64_MAX;
    EACH_MUTANT(mutant, harden)
    {
        if (mutant->record.fate != FATE_SURVIVOR)
            continue;
        struct hole *survivor = add_to(summary, &summary->found->survivors);
        *survivor = describe_change(summary, mutant);
        if (mutant->record.timeouts)
            survivor->message = "on some new input, it was stopped for taking much longer";
        fewest = LESSER(fewest, mutant->record.inputs_met);
    }
    sort_from(&summary->found->survivors, 0);
    summary->found->inputs = inputs_count(harden, INT64_MAX);
    summary->found->inputs_tried = inputs_count(harden, fewest);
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
        if (!list_length(original->bundle.language->harden.mutations))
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
    if (harden->unrun_unknown)
        warning(summary, SEVERITY_NOTE, FINDING_LINES_NOT_COUNTED, harden->originals[0].source.name,
                "its lines were not counted: %s", harden->unrun_unknown);
}

void summary_write(const struct harden *harden, const bool *chosen, struct results *results)
{
    struct summary summary = {harden, results, &results->arena,
                              arena_alloc(&results->arena, sizeof *summary.found)};
    size_t changes = harden_mutant_count(harden);
    size_t graded = changes - harden_count(harden, FATE_UNGRADED);
    for (size_t i = 0; i < harden->original_count; i++) {
        const struct original *original = &harden->originals[i];
        for (size_t at = 0; original->failed_test && at < original->mutant_count; at++)
            changes -= original->mutants[at].record.fate == FATE_UNGRADED;
    }
    *summary.found = (struct hardening){
        .problem = arena_text(summary.arena, harden_problem(harden)->id),
        .seed = harden->seed,
        .validated = harden->has_validator,
        .changes = changes,
        .graded = graded,
        .not_compiled = harden_count(harden, FATE_NOT_COMPILED),
        .same_program = harden_count(harden, FATE_SAME_PROGRAM),
        .caught = harden_count(harden, FATE_CAUGHT),
        .slow = harden_count(harden, FATE_SLOW),
        .flaky = harden_count(harden, FATE_FLAKY),
        .graded_earlier = harden->graded_earlier,
    };
    list_holes(&summary, chosen);
    list_survivors(&summary);
    list_originals(&summary);
    warn_of_inputs(&summary);
    results->hardening = summary.found;
}
