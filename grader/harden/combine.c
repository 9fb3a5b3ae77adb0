/*
 * Building many mutants with one compilation. The compiler's errors say which changes do not
 * compile, and which sites were none. A test catches a change only if the program passes it
 * unchanged.
 */
#include "harden/combine.h"

#include "base/path.h"
#include "base/text.h"
#include "harden/combined_text.h"
#include "harden/mutants.h"
#include "harden/runs.h"

/* Of mutants; then of compilations for one program; then of the text that changes add. */
enum {
    WINDOW = 400,
    FEWEST_SWITCHES = 6,
    FEWEST_COPIES = 3,
    MOST_COPIES = 24,
    MOST_FILE_COPIES = 100
};
enum { MOST_TRIES = 8, MOST_SLOWDOWN = 8 };
enum { SWITCHES_KIB = 32, COPIES_KIB = 64, FILE_COPIES_KIB = 1024 };

struct combined_program {
    struct combined_program *next;
    struct program program;

    pthread_mutex_t mutex;                                          /* guards these two */
    enum trial { TRIAL_NONE, TRIAL_PASSED, TRIAL_FAILED } * trials; /* unchanged, on each test */
    double slowdown;

    const struct combinable *source; /* these while it is being built */
    bool copies;
    struct mutant **mutants;
    struct combined_change *members;
    size_t count, bytes;
    bool *dropped; /* for each site */
};

static void drop_site(struct combined_program *combined, size_t site)
{
    combined->dropped[site] = true;
    EACH_IN (member, combined->members, combined->count) {
        if (member->site != site)
            continue;
        member->site = combinable_site(combined->source, member->mutation, combined->dropped);
        member->left_out = member->site == SIZE_MAX;
    }
}

#define PYTHON_ERROR "  File \""

/* What a line of the compiler's points at, as "a.cpp:12:3: error" and "grader_copy_5/A.java" do. */
static struct stretch pointed_at(const struct combined_program *combined,
                                 const struct combined_text *written, const char *line)
{
    const char *name = combined->source->file->name;
    struct stretch fault = {.member = SIZE_MAX, .site = SIZE_MAX};
    if (text_starts(line, name) && line[strlen(name)] == ':')
        return combined_text_at(written, strtol(line + strlen(name) + 1, NULL, 10));
    line += text_starts(line, PYTHON_ERROR) ? strlen(PYTHON_ERROR) : 0;
    size_t number = text_starts(line, COPY_NAME) ? strtoul(line + strlen(COPY_NAME), NULL, 10) : 0;
    if (number && number <= combined->count)
        fault.member = number - 1;
    return fault;
}

/* False if the errors point at nothing that can be left out. */
static bool leave_out_errors(struct combined_program *combined, const struct combined_text *written)
{
    SCOPED(list_free) struct list lines = list_of_pieces(combined->program.message, "\n");
    struct stretch pending = {.member = SIZE_MAX, .site = SIZE_MAX};
    bool in_error = false, any = false;
    EACH (line, lines.items) {
        struct stretch fault = pointed_at(combined, written, *line);
        bool is_error = strstr(*line, ": error: ") || text_starts(*line, PYTHON_ERROR);
        in_error = is_error || (in_error && !strstr(*line, ": warning: "));
        if (strstr(*line, "required from here")) /* the error that follows is in a template */
            pending = fault;
        if (!is_error && !(in_error && strstr(*line, "note: in expansion of macro")))
            continue;
        if (pending.member != SIZE_MAX || pending.site != SIZE_MAX)
            fault = pending;
        pending.member = pending.site = SIZE_MAX;
        if (fault.member != SIZE_MAX && combined->members[fault.member].site == fault.site)
            combined->members[fault.member].left_out = true;
        else if (fault.member == SIZE_MAX && fault.site != SIZE_MAX)
            drop_site(combined, fault.site);
        any |= fault.member != SIZE_MAX || fault.site != SIZE_MAX;
        if (any && is_error && strstr(*line, "expected") && !combined->copies)
            break; /* what follows may only come of that */
    }
    return any;
}

static bool compile_members(struct harden *harden, struct combined_program *combined)
{
    const struct original *original = combined->mutants[0]->original;
    for (int tries = 0; tries < MOST_TRIES && !harden_must_stop(harden); tries++) {
        SCOPED(combined_text_free) struct combined_text written = {0};
        (combined->copies ? combine_copies : combine_switches)(combined->source, combined->members,
                                                               combined->count, &written);
        struct build_options options = {.is_combined = true,
                                        .is_light = original->combines_lightly,
                                        .changed_file = combined->source->file->name,
                                        .changed_text = written.text.bytes,
                                        .more_sources = written.more_files.items};
        if (!change_build(harden, original, options, &combined->program))
            return false;
        if (combined->program.compiled || !leave_out_errors(combined, &written))
            break;
    }
    return combined->program.compiled;
}

/* The program stays the combined one's, which outlasts the mutant's use of it. It is unchanged. */
static void lend_program(struct combined_program *combined, struct mutant *mutant)
{
    const struct program *plain = mutant->original->program;
    struct program *program = &mutant->program;
    mutant->combined = combined;
    *program = combined->program;
    program->arena = (struct arena){0};
    program->entry = NULL;
    program->static_bytes = plain->static_bytes;
    program->code = plain->code;
    program->data_files = plain->data_files;
    program->main = plain->main;
    program->main_class = plain->main_class;
    mutant_allow_shortcuts(mutant);
}

static void pick_change(const struct combined_program *combined,
                        const struct combined_change *member, struct mutant *mutant)
{
    struct program *program = &mutant->program;
    struct arena *arena = &program->arena;
    size_t number = member->number;
    if (program->main_class)
        program->main_class = arena_format(arena, COPY_NAME "%zu.%s", number, program->main_class);
    else if (program->toolchain->runtime)
        program->main =
            arena_format(arena, COPY_NAME "%zu%s", number, path_extension(program->main));
    else
        program->setting = arena_format(arena, CHANGE_VARIABLE "=%zu:%zu,",
                                        combined->copies ? 0 : member->site, number);
    if (program->warm_classes)
        program->warm_classes = arena_format(arena, COPY_NAME "%zu", number);
    if (!combined->copies) {
        const struct site *site = &combined->source->sites.items[member->site];
        mutant->site = (struct text_edit){site->start, .length = site->end - site->start};
    }
}

void combined_lend_to_all(struct mutant *const *mutants, size_t count, struct mutant *whole)
{
    SCOPED(buffer_free) struct buffer setting = {0};
    lend_program(mutants[0]->combined, whole);
    for (size_t i = 0; i < count; i++) {
        const char *own = mutants[i]->program.setting;
        buffer_add_text(&setting, i ? own + strlen(CHANGE_VARIABLE "=") : own);
        whole->slowdown = GREATER(whole->slowdown, mutants[i]->slowdown);
    }
    whole->program.setting = arena_text(&whole->program.arena, setting.bytes);
}

static enum trial try_unchanged(struct harden *harden, struct sandbox_pool *pool,
                                const struct mutant *mutant, size_t index)
{
    struct combined_program *combined = mutant->combined;
    const struct baseline *baseline = &mutant->original->baselines[index];
    struct mutant unchanged = {mutant->original, mutant->file, .slowdown = MOST_SLOWDOWN};
    lend_program(combined, &unchanged);
    enum outcome outcome =
        run_mutant(harden, pool, &unchanged, &harden_problem(harden)->tests[index], baseline);
    program_free(&unchanged.program);
    if (outcome != OUTCOME_PASSED)
        return TRIAL_FAILED;
    double slowdown = (double)(unchanged.cpu_us + NOISE_US) / (double)(baseline->cpu_us + NOISE_US);
    combined->slowdown = GREATER(combined->slowdown, slowdown);
    return TRIAL_PASSED;
}

bool combined_passes_unchanged(struct harden *harden, struct sandbox_pool *pool,
                               struct mutant *mutant, size_t index)
{
    struct combined_program *combined = mutant->combined;
    /* A copy in a file of its own changes nothing, unless it shares a JVM. */
    if (!combined || !(mutant->program.setting || mutant->program.warm_classes))
        return true;
    pthread_mutex_lock(&combined->mutex);
    if (combined->trials[index] == TRIAL_NONE)
        combined->trials[index] = try_unchanged(harden, pool, mutant, index);
    bool passes = combined->trials[index] == TRIAL_PASSED;
    mutant->slowdown = combined->slowdown;
    pthread_mutex_unlock(&combined->mutex);
    return passes;
}

/* A change that needs a copy and divides something may make an array much smaller. */
static bool may_hide_overrun(const struct combined_program *combined, const struct mutant *mutant)
{
    return combined->copies && !combined->source->copies_are_files &&
           strchr(mutant->mutation.replacement, '/');
}

static void build_one(struct harden *harden, struct sandbox_pool *pool, size_t index, void *context)
{
    (void)pool;
    struct combined_program *combined = ((struct combined_program **)context)[index];
    if (combined->count < (combined->copies ? FEWEST_COPIES : FEWEST_SWITCHES))
        return;
    if (!compile_members(harden, combined))
        return;
    for (size_t i = 0; i < combined->count; i++) {
        const struct combined_change *member = &combined->members[i];
        struct mutant *mutant = combined->mutants[i];
        if (member->number) {
            lend_program(combined, mutant);
            pick_change(combined, member, mutant);
            mutant->hides_overrun = may_hide_overrun(combined, mutant);
        } else if (member->left_out && (combined->copies || member->site != SIZE_MAX)) {
            mutant->record.fate = FATE_NOT_COMPILED;
        }
    }
}

/* Every copy has its own arrays, and the program should stay well within the memory limit. */
static bool has_room(const struct harden *harden, const struct combined_program *combined,
                     size_t bytes)
{
    const struct program *plain = combined->mutants[0]->original->program;
    size_t total = combined->bytes + bytes;
    if (!combined->copies)
        return total <= GREATER(SWITCHES_KIB * (size_t)KIB, combined->source->file->length);
    if (combined->source->copies_are_files)
        return combined->count < MOST_FILE_COPIES && total <= FILE_COPIES_KIB * KIB;
    return combined->count < MOST_COPIES && total <= COPIES_KIB * KIB &&
           (int64_t)(combined->count + 2) * plain->static_bytes <=
               harden_problem(harden)->limits.memory_bytes;
}

static bool needs_program(const struct mutant *mutant)
{
    return !mutant->program.compiled &&
           (mutant->record.fate == FATE_UNGRADED || mutant->record.fate == FATE_SURVIVOR);
}

/* One file, and the mutants of its original whose turn it is. */
struct part {
    struct combinable source;
    struct mutant *start, *end;
};

struct builds {
    struct combined_program **items;
    size_t count;
};

/* Deals the mutants of a part out to new programs of one kind. */
static void deal_part(const struct harden *harden, const struct part *part, bool copies,
                      struct builds *builds)
{
    const struct combinable *source = &part->source;
    struct combined_program *combined = NULL;
    for (struct mutant *mutant = part->start; mutant < part->end; mutant++) {
        if (mutant->file != source->file || !needs_program(mutant))
            continue;
        size_t site = copies ? SIZE_MAX : combinable_site(source, &mutant->mutation, NULL);
        if (copies ? !source->can_be_copied ||
                         mutation_extent(&mutant->mutation).offset < source->shared_length
                   : site == SIZE_MAX)
            continue;
        size_t bytes = copies ? source->file->length
                              : source->sites.items[site].end - source->sites.items[site].start;
        if (!combined || !has_room(harden, combined, bytes)) {
            combined = *PUSH(builds->items, builds->count) = xcalloc(1, sizeof *combined);
            *combined = (struct combined_program){
                mutant->original->combined,
                .mutex = PTHREAD_MUTEX_INITIALIZER,
                .trials = xcalloc(harden_problem(harden)->test_count, sizeof(enum trial)),
                .source = source,
                .copies = copies,
                .dropped = xcalloc(source->sites.count + 1, sizeof(bool))};
            mutant->original->combined = combined;
        }
        combined->mutants = array_grow(combined->mutants, combined->count, sizeof(struct mutant *));
        combined->mutants[combined->count] = mutant;
        *PUSH(combined->members, combined->count) =
            (struct combined_change){&mutant->mutation, .site = site};
        combined->bytes += bytes;
    }
}

/* Where the turn that starts with this mutant ends; NULL if it has had one. */
static struct mutant *end_of_turn(const struct harden *harden, const struct mutant *first)
{
    struct original *original = first->original;
    size_t place = (size_t)(first - original->mutants);
    size_t window = original->program->toolchain->runtime ? MOST_FILE_COPIES : WINDOW;
    bool runs_commands = original->program->copy || harden_problem(harden)->drivers.only_commands;
    if (runs_commands || original->mutant_count < FEWEST_SWITCHES)
        original->combined_up_to = original->mutant_count;
    return place < original->combined_up_to
               ? NULL
               : original->mutants + LESSER(place + window, original->mutant_count);
}

void combine_mutants(struct harden *harden, struct mutant *const *firsts, size_t count)
{
    SCOPED(drop_memory) struct part *parts = NULL;
    size_t part_count = 0;
    EACH_IN (first, firsts, count) {
        struct original *original = (*first)->original;
        struct mutant *end = end_of_turn(harden, *first);
        EACH_IN (file, original->bundle.files, end ? original->bundle.file_count : 0) {
            if (!file->is_source || file->is_drivers)
                continue;
            /* A survivor of an earlier run lies before `first`, and needs a program too. */
            struct part *part = PUSH(parts, part_count);
            part->start = original->mutants + original->combined_up_to;
            part->end = end;
            combinable_read(&original->bundle, file, &part->source);
        }
    }
    /* Copies are for what no switch could do, so they wait, unless the language has no switches. */
    for (int stage = 0; stage < 2; stage++) {
        struct builds builds = {0};
        EACH_IN (part, parts, part_count) {
            if (!stage || !part->source.copies_are_files)
                deal_part(harden, part, stage || part->source.copies_are_files, &builds);
        }
        harden_each(harden, 0, builds.count, build_one, builds.items);
        free(builds.items);
    }
    EACH_IN (part, parts, part_count) {
        struct original *original = part->start->original;
        if (!harden_must_stop(harden))
            original->combined_up_to = (size_t)(part->end - original->mutants);
        combinable_free(&part->source);
    }
}

void combined_programs_free(struct original *original)
{
    for (struct combined_program *combined; (combined = original->combined);) {
        original->combined = combined->next;
        program_free(&combined->program);
        free(combined->mutants);
        free(combined->members);
        free(combined->dropped);
        free(combined->trials);
        free(combined);
    }
}
