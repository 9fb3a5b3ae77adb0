/* The accepted solutions, their mutants, and building those. */
#include "harden/mutants.h"

#include "base/content.h"
#include "base/folder.h"
#include "base/path.h"
#include "base/text.h"
#include "compile/warm_java.h"
#include "harden/combine.h"
#include "harden/rng.h"

#include <math.h>

/* Matching takes time in the square of a file's length. No solution's file comes near this. */
enum { LARGEST_SOURCE_KIB = 256 };

enum { C_BUILD_US = 100000 }; /* a guess, until a change has been built by itself */

bool solution_is_accepted(const struct problem *problem, const struct solution *solution)
{
    bool accepted = solution == problem->jury.main_solution;
    for (size_t i = 0; i < solution->expectation_count; i++) {
        const struct expectation *promise = &solution->expectations[i];
        accepted |= !promise->scope && promise->permitted == VERDICT_BIT(VERDICT_AC) &&
                    !promise->partial && !promise->has_score;
    }
    return accepted;
}

static bool holds_source(const struct bundle *bundle, const char *name)
{
    for (size_t i = 0; i < bundle->file_count; i++) {
        if (path_within(bundle->files[i].name, name))
            return true;
    }
    return false;
}

/* Of what the compiler left beside the sources; empty if that does not tell programs apart. */
static struct digest digest_products(const struct program *program, const struct bundle *bundle)
{
    SCOPED(list_free) struct list names = {0};
    struct hash hash = {0};
    bool any = false;
    bool whole = folder_list(program->folder, &names, IGNORE_ERROR);
    EACH (name, names.items) {
        SCOPED(drop_text) char *path = path_join(program->folder, *name);
        if (!path_is_folder(path) && holds_source(bundle, *name))
            continue;
        any |= !holds_source(bundle, *name);
        whole &= content_add(&hash, NULL, path, IGNORE_ERROR);
    }
    return any && whole ? hash_finish(&hash) : (struct digest){0};
}

struct ranked {
    struct mutant mutant;
    double rank;
};

static int by_rank(const void *left, const void *right)
{
    double a = ((const struct ranked *)left)->rank;
    double b = ((const struct ranked *)right)->rank;
    return ORDER(a, b);
}

/* At random, but early where a rule fits few places: a short run then tries every kind of slip. */
static void put_in_order(struct original *original, int64_t seed)
{
    struct rng rng = rng_seeded(seed, -1);
    struct mutant *mutants = original->mutants;
    size_t count = original->mutant_count;
    SCOPED(drop_memory) struct ranked *ranked = xcalloc(count + 1, sizeof *ranked);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && mutants[end].mutation.rule == mutants[first].mutation.rule)
            end++;
        for (size_t i = first; i < end; i++)
            ranked[i] =
                (struct ranked){mutants[i], erand48(rng.state) * sqrt((double)(end - first))};
    }
    SORT(ranked, count, by_rank);
    for (size_t i = 0; i < count; i++)
        mutants[i] = ranked[i].mutant;
}

static bool add_mutants(struct harden *harden, struct original *original,
                        const struct bundle_file *file, struct error *err)
{
    const struct language *language = original->bundle.language;
    if (!list_length(language->harden.mutations) || !file->is_source || file->is_drivers ||
        strlen(file->bytes) != file->length)
        return true;
    original->too_large |= file->length > LARGEST_SOURCE_KIB * KIB;
    if (file->length > LARGEST_SOURCE_KIB * KIB)
        return true;
    struct mutations mutations = {0};
    if (!mutations_find(language, file->bytes, &harden->arena, &mutations, err))
        return false;
    for (size_t i = 0; i < mutations.count; i++) {
        if (!file->prefix || mutations.items[i].offset >= strlen(file->prefix))
            *PUSH(original->mutants, original->mutant_count) =
                (struct mutant){.original = original, .file = file, .mutation = mutations.items[i]};
    }
    return true;
}

static bool add_original(struct harden *harden, const struct source *source, struct error *err)
{
    const struct program *program = jury_built(&harden->programs.jury, source);
    if (!program)
        return true;
    size_t tests = harden_problem(harden)->test_count;
    struct original *original = &harden->originals[harden->original_count++];
    original->source = *source;
    original->source.language = program->language->id; /* which may be an older standard */
    original->program = program;
    original->build_us = llround(fmax(program->language->harden.mutation_cost, 1) * C_BUILD_US);
    pthread_mutex_init(&original->mutex, NULL);
    original->mutants = array_grow(NULL, 0, sizeof *original->mutants);
    original->baselines = arena_alloc(&harden->arena, tests * sizeof *original->baselines);
    original->tallies = arena_alloc(&harden->arena, tests * sizeof *original->tallies);
    if (!bundle_gather(&original->source, &original->bundle, err))
        return false;
    const struct problem *problem = harden_problem(harden);
    bool is_batch = problem->kind == KIND_BATCH;
    original->shares_jvm = is_batch && !problem->input_file && !problem->output_file &&
                           warm_java_suits(program, &original->bundle);
    original->runs_warm = original->shares_jvm || (is_batch && warm_suits(program));
    original->wants_huge_pages = original->bundle.language->syntax.follows_includes;
    original->products = digest_products(program, &original->bundle);
    for (size_t i = 0; i < original->bundle.file_count; i++) {
        if (!add_mutants(harden, original, &original->bundle.files[i], err))
            return false;
    }
    put_in_order(original, harden->seed);
    return true;
}

bool mutants_list(struct harden *harden, struct error *err)
{
    const struct jury *jury = &harden_problem(harden)->jury;
    harden->originals = xcalloc(jury->solution_count + 1, sizeof *harden->originals);
    if (!add_original(harden, &jury->main_solution->source, err))
        return false;
    for (size_t i = 0; i < jury->solution_count; i++) {
        const struct solution *solution = &jury->solutions[i];
        if (solution != jury->main_solution &&
            solution_is_accepted(harden_problem(harden), solution) &&
            !add_original(harden, &solution->source, err))
            return false;
    }
    return true;
}

void mutants_free(struct harden *harden)
{
    EACH_MUTANT(mutant, harden)
    {
        program_free(&mutant->program);
        for (size_t i = 0; i < mutant->failure_count; i++)
            failure_free(&mutant->failures[i]);
        free(mutant->failures);
        buffer_free(&mutant->passed);
    }
    for (size_t i = 0; i < harden->original_count; i++) {
        failure_free(&harden->originals[i].dispute);
        combined_programs_free(&harden->originals[i]);
        bundle_free(&harden->originals[i].bundle);
        free(harden->originals[i].mutants);
        pthread_mutex_destroy(&harden->originals[i].mutex);
    }
    free(harden->originals);
}

void mutant_allow_shortcuts(struct mutant *mutant)
{
    mutant->program.wants_huge_pages = mutant->original->wants_huge_pages;
    mutant->program.warm_classes = mutant->original->shares_jvm ? "." : NULL;
}

bool change_build(struct harden *harden, const struct original *original,
                  struct build_options options, struct program *program)
{
    struct error err;
    options.no_cache = harden->options->no_cache;
    options.deadline_us = harden->started_us + harden->duration_us;
    program_free(program);
    if (!program_build(&original->source, options, program, &err)) {
        harden_note(harden, &harden->fault, "building a change to %s: %s", original->source.name,
                    err.text);
        return false;
    }
    return program->compiled || !harden_must_stop(harden);
}

bool mutant_build_from(struct harden *harden, struct mutant *mutant, const char *text)
{
    struct build_options options = {.changed_file = mutant->file->name, .changed_text = text};
    mutant->combined = NULL;
    mutant->site = (struct text_edit){0};
    mutant->slowdown = 0;
    mutant->hides_overrun = false;
    int64_t began_us = clock_now_us();
    if (!change_build(harden, mutant->original, options, &mutant->program))
        return false;
    mutant->original->build_us = clock_now_us() - began_us;
    return true;
}

bool mutant_build(struct harden *harden, struct mutant *mutant)
{
    bool has_passed_all = mutant->record.fate == FATE_SURVIVOR && !is_partly_graded(harden, mutant);
    if (mutant->program.compiled && !(mutant->hides_overrun && has_passed_all))
        return true;
    SCOPED(drop_text) char *text = mutation_apply(&mutant->mutation, mutant->file->bytes);
    if (!mutant_build_from(harden, mutant, text))
        return false;
    if (mutant->program.compiled)
        mutant->record.products = digest_products(&mutant->program, &mutant->original->bundle);
    else if (mutant->record.fate == FATE_SURVIVOR)
        mutant->record.fate = FATE_NOT_COMPILED;
    return mutant->program.compiled || mutant->record.fate == FATE_UNGRADED;
}

bool mutant_build_alone(struct harden *harden, struct mutant *mutant)
{
    if (mutant->combined)
        program_free(&mutant->program);
    return mutant_build(harden, mutant);
}
