/* The jury's solutions, and what the folders that they are filed in promise. */
#include "package/solutions.h"

#include "base/path.h"
#include "base/text.h"

static const struct folder_promise {
    const char *folder;
    unsigned required;
    unsigned tolerated;        /* besides AC and the required verdicts */
    unsigned tolerated_legacy; /* the same, before 2025-09 */
    enum timing_role timing_role;
} promises[] = {
    {"accepted", 0, 0, 0, TIMING_FAST_ENOUGH},
    {"partially_accepted", 0, SET_FAILURE, SET_FAILURE, TIMING_NONE},
    {"wrong_answer", SET_WA, 0, 0, TIMING_NONE},
    {"time_limit_exceeded", SET_TLE, 0, SET_WA, TIMING_TOO_SLOW},
    {"run_time_error", SET_CRASH, 0, SET_FAILURE, TIMING_NONE},
    {"rejected", SET_FAILURE, 0, 0, TIMING_NONE},
    {"brute_force", SET_TLE | SET_CRASH, 0, 0, TIMING_NONE},
    {"memory_limit_exceeded", SET_MLE, SET_TLE, SET_FAILURE, TIMING_NONE},
    {"output_limit_exceeded", SET_OLE, SET_WA, SET_FAILURE, TIMING_NONE},
    {"output_limit", SET_OLE, SET_WA, SET_FAILURE, TIMING_NONE},
    {"no_output", SET_WA, 0, 0, TIMING_NONE},
    {"compile_error", SET_CE, 0, 0, TIMING_NONE},
    {"compiler_error", SET_CE, 0, 0, TIMING_NONE},
};

static const struct folder_promise *find_promise(const char *folder)
{
    SCOPED(drop_text) char *spelled = text_replace(folder, "-", "_");
    return ROW_NAMED(promises, spelled);
}

struct solution *solutions_add(struct reader *reader, struct source source)
{
    struct problem *problem = reader->problem;
    struct solution *added =
        ARENA_PUSH(reader->arena, problem->jury.solutions, problem->jury.solution_count);
    added->source = source;
    return added;
}

void solution_expect(struct reader *reader, struct solution *solution,
                     struct expectation expectation)
{
    solution->source.fallback.promised |= expectation.required;
    *ARENA_PUSH(reader->arena, solution->expectations, solution->expectation_count) = expectation;
}

void solution_expect_by_name(struct reader *reader, struct solution *solution)
{
    solution->timing_role = TIMING_FAST_ENOUGH;
    solution_expect(reader, solution,
                    (struct expectation){.origin = "its name", .permitted = SET_AC});
}

void solution_expect_score(struct reader *reader, struct solution *solution, const char *origin,
                           double least, double most)
{
    solution_expect(
        reader, solution,
        (struct expectation){
            .origin = origin, .has_score = true, .least_score = least, .most_score = most});
}

static void expect_as_filed(struct reader *reader, struct solution *solution, const char *folder,
                            const struct folder_promise *promise, enum folder_dialect dialect)
{
    bool strict = dialect == FOLDERS_2025;
    struct expectation expectation = {
        .origin = arena_format(reader->arena, "the folder %s", folder),
        .required = promise->required,
        .permitted =
            SET_AC | promise->required | (strict ? promise->tolerated : promise->tolerated_legacy),
        .partial = promise->tolerated == SET_FAILURE,
    };
    if (!strict && promise->required) {
        /* Older tools look at the final verdict alone, so published packages stray on others. */
        expectation.overall = expectation.permitted;
        expectation.permitted_is_advice = true;
    }
    if (dialect == FOLDERS_LEGACY && expectation.partial)
        expectation.overall = SET_AC;
    solution_expect(reader, solution, expectation);
    solution->timing_role = promise->timing_role;
}

static bool is_note(struct reader *reader, const struct listing *folder, const struct entry *entry)
{
    return *entry->name == '-' || reader_program_form(reader, folder, entry) != FORM_SOURCE;
}

static bool read_folder(struct reader *reader, const struct listing *parent, const char *folder,
                        enum folder_dialect dialect)
{
    struct listing listing;
    if (!reader_list_inner(reader, parent->path, folder, &listing))
        return false;
    const struct folder_promise *promise = find_promise(folder);
    EACH_ENTRY (entry, &listing) {
        const char *path = NULL;
        if (is_note(reader, &listing, entry))
            continue;
        if (!reader_entry_path(reader, &listing, entry, &path))
            return false;
        struct solution *solution = solutions_add(reader, reader_source(reader, path, false));
        solution->source.name = reader_join(reader, folder, entry->name);
        if (promise)
            expect_as_filed(reader, solution, folder, promise, dialect);
    }
    return true;
}

bool solutions_read(struct reader *reader, const struct listing *listing,
                    enum folder_dialect dialect)
{
    EACH_ENTRY (entry, listing) {
        const char *path = NULL;
        if (is_note(reader, listing, entry))
            continue;
        if (entry->is_folder) {
            if (!read_folder(reader, listing, entry->name, dialect))
                return false;
        } else if (reader_entry_path(reader, listing, entry, &path)) {
            solutions_add(reader, reader_source(reader, path, false))->source.name =
                path_name(path);
        } else {
            return false;
        }
    }
    return true;
}

/* Higher is better: the reference by name, then a language whose compiler is surely there. */
static int fitness_as_main(const struct solution *solution)
{
    const char *name = path_name(solution->source.name);
    if (!solution->expectation_count || solution->expectations[0].permitted != SET_AC)
        return 0;
    if (text_starts(name, "reference."))
        return 3;
    return list_has(LIST(".c", ".cc", ".cpp"), path_extension(name)) ? 2 : 1;
}

void solutions_choose_main(struct reader *reader)
{
    struct problem *problem = reader->problem;
    int best = 0;
    for (size_t i = 0; i < problem->jury.solution_count; i++) {
        int fitness = fitness_as_main(&problem->jury.solutions[i]);
        if (fitness > best) {
            best = fitness;
            problem->jury.main_solution = &problem->jury.solutions[i];
        }
    }
}

bool solutions_read_usual(struct reader *reader)
{
    struct listing listing;
    if (!reader_list_inner(reader, reader->top.path, "solutions", &listing) ||
        !solutions_read(reader, &listing, FOLDERS_NATIVE))
        return false;
    solutions_choose_main(reader);
    return true;
}

char *solution_tag(const struct buffer *text, const char *tag)
{
    const char *found = memmem(buffer_text(text), text->length, tag, strlen(tag));
    return found ? xstrndup(found + strlen(tag), strcspn(found + strlen(tag), "\r\n")) : NULL;
}

static void add_start_of(const char *path, struct buffer *text)
{
    if (text->length < MIB)
        read_start_of(path, 256 * KIB, text);
}

void solution_text(struct reader *reader, const struct solution *solution, struct buffer *text)
{
    struct listing folder = {0};
    if (!path_is_folder(solution->source.path))
        add_start_of(solution->source.path, text);
    else if (reader_list(reader, solution->source.path, &folder))
        listing_sort(&folder);
    for (size_t i = 0; i < folder.count; i++) {
        const char *path = NULL;
        if (reader_entry_path(reader, &folder, &folder.entries[i], &path))
            add_start_of(path, text);
    }
}
