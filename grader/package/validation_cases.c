/* The folders whose files test a problem's validators and checker. */
#include "package/validation_cases.h"

#include "base/path.h"
#include "base/text.h"

#include <strings.h>

bool validation_case_folder(const char *name, enum case_kind *kind)
{
    static const char *const names[][3] = {
        [CASE_INVALID_INPUT] = {"invalid_input", "invalid_inputs"},
        [CASE_INVALID_OUTPUT] = {"invalid_output", "invalid_outputs"},
        [CASE_VALID_OUTPUT] = {"valid_output", "valid_outputs"},
    };
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        *kind = (enum case_kind)i;
        if (list_has_in_any_case(names[i], name))
            return true;
    }
    return false;
}

/* Without a validator, invalid_input/ holds tests of how a program copes with such input. */
bool validation_cases_lie_in(const struct problem *problem, const char *name)
{
    enum case_kind kind;
    return validation_case_folder(name, &kind) &&
           (kind != CASE_INVALID_INPUT || problem->jury.validator_count);
}

static bool find_part(struct reader *reader, const struct listing *listing, const char *stem,
                      const char *ending, const char **path)
{
    SCOPED(drop_text) char *name = xformat("%s%s", stem, ending);
    const struct entry *entry = listing_find(listing, name);
    if (!entry)
        return fail(reader->err, 0,
                    "%s/%s is missing; a case has an input NAME.in, and one for the checker also "
                    "the answer NAME.ans and the output NAME.out",
                    listing->path, name);
    return reader_data_path(reader, listing, entry, path);
}

static bool read_case(struct reader *reader, const struct listing *listing,
                      const struct entry *entry, struct validation_case added)
{
    struct jury *jury = &reader->problem->jury;
    SCOPED(drop_text) char *stem = path_stem(entry->name);
    const char *ending = path_extension(entry->name);
    if (entry->is_folder)
        return fail(reader->err, 0, "%s/%s: folders in there are not read; move its files up",
                    listing->path, entry->name);
    if (!list_has_in_any_case(LIST(".in", ".ans", ".out"), ending))
        return true;
    added.test.name = reader_join(reader, path_name(listing->path), stem);
    if (!find_part(reader, listing, stem, ".in", &added.test.input) ||
        (added.kind != CASE_INVALID_INPUT &&
         (!find_part(reader, listing, stem, ".ans", &added.test.answer) ||
          !find_part(reader, listing, stem, ".out", &added.output))))
        return false;
    if (added.kind == CASE_INVALID_INPUT && strcasecmp(ending, ".in") != 0)
        return fail(reader->err, 0,
                    "%s/%s: this folder is for inputs that the validator must reject, which have "
                    "no answers; if these are tests, rename the folder",
                    listing->path, entry->name);
    if (strcasecmp(ending, ".in") == 0)
        *ARENA_PUSH(reader->arena, jury->validation_cases, jury->validation_case_count) = added;
    return true;
}

bool validation_cases_read(struct reader *reader, struct test pattern)
{
    const char *folder = reader->problem->jury.tests_folder;
    struct listing outer;
    if (!folder || !path_is_folder(folder))
        return true;
    if (!reader_list(reader, folder, &outer))
        return false;
    listing_sort(&outer);
    EACH_ENTRY (inner, &outer) {
        struct validation_case added = {.test = pattern};
        struct listing listing;
        if (!inner->is_folder || !validation_cases_lie_in(reader->problem, inner->name))
            continue;
        validation_case_folder(inner->name, &added.kind);
        if (!reader_list_inner(reader, folder, inner->name, &listing))
            return false;
        EACH_ENTRY (entry, &listing) {
            if (!read_case(reader, &listing, entry, added))
                return false;
        }
    }
    return true;
}
