/* The keys of problem.json for the problem's kind, the jury's programs and their protocol. */
#include "package/native/manifest.h"

#include "base/path.h"
#include "base/text.h"
#include "package/test_names.h"
#include "source/file_kind.h"

#include <strings.h>

bool native_may_be_program(struct reader *reader, const char *name)
{
    return !*path_extension(name) || (file_may_be_program(name) &&
                                      !test_name_of_file(&reader->temporary, name, ROLE_NONE).role);
}

bool native_find_program(struct reader *reader, const struct listing *listing, const char *name,
                         const char **path)
{
    const struct entry *source = NULL, *bare = NULL;
    *path = NULL;
    EACH_ENTRY (entry, listing) {
        SCOPED(drop_text) char *stem = path_stem(entry->name);
        bool has_ending = *path_extension(entry->name);
        if ((strcasecmp(stem, name) != 0 && !text_is(path_name(entry->name), name)) ||
            !native_may_be_program(reader, entry->name))
            continue;
        if (has_ending && source)
            return fail(reader->err, 0, "\"%s\" could be %s or %s; rename one", name, source->name,
                        entry->name);
        *(has_ending ? &source : &bare) = entry;
    }
    /* Beside its source, a bare name is what someone compiled from it. */
    const struct entry *found = source ? source : bare;
    return !found || reader_entry_path(reader, listing, found, path);
}

/* With `by_name`, a file named after the key stands in for it. */
static bool read_program(struct reader *reader, const cJSON *json, const char *key, bool by_name,
                         struct source *source)
{
    const char *path = NULL;
    if (!manifest_path(reader, json, key, &path) ||
        (!path && by_name && !native_find_program(reader, &reader->top, key, &path)))
        return false;
    if (path)
        *source = reader_source(reader, path, true);
    return true;
}

static bool read_kind(struct reader *reader, const cJSON *json)
{
    struct problem *problem = reader->problem;
    const char *kind = NULL;
    if (!json_text(json, "kind", &reader->temporary, &kind, reader->err))
        return false;
    if (kind && !problem_kind_find(kind, &problem->kind, reader->err))
        return fail_in(reader->err, "\"kind\"");
    bool managed = problem->kind == KIND_COMMUNICATION;
    if (!read_program(reader, json, "interactor", !kind || problem->kind == KIND_INTERACTIVE,
                      &problem->interactor.source) ||
        !read_program(reader, json, "manager", managed, &problem->manager.source) ||
        !read_program(reader, json, "checker", !managed, &problem->checker.source))
        return false;
    if (!kind && problem->interactor.source.path)
        problem->kind = KIND_INTERACTIVE;
    return true;
}

static bool read_communication(struct reader *reader, const cJSON *json)
{
    struct problem *problem = reader->problem;
    if (problem->kind != KIND_COMMUNICATION) {
        EACH (key, LIST("processes", "channel")) {
            if (json_member(json, *key))
                return fail(reader->err, 0,
                            "\"%s\" is for the \"kind\" communication; set that, or remove it",
                            *key);
        }
        return true;
    }
    if (problem->checker.source.path)
        return fail(reader->err, 0, "the \"manager\" gives the verdict; remove \"checker\"");
    size_t channel = 0;
    problem->communication.processes = 1;
    if (!manifest_whole(json, "processes", MOST_PROCESSES, &problem->communication.processes,
                        reader->err) ||
        !manifest_choice(reader, json, "channel", LIST("stdio", "fifo"), &channel))
        return false;
    problem->communication.over_fifos = channel == 1;
    return true;
}

static bool read_protocol(struct reader *reader, const cJSON *json, struct tool *validator)
{
    struct problem *problem = reader->problem;
    struct error *err = reader->err;
    const char *name = NULL, *scale = NULL;
    enum protocol protocol = PROTOCOL_TESTLIB;
    if (!json_text(json, "protocol", &reader->temporary, &name, err) ||
        !json_text(json, "checker_score", &reader->temporary, &scale, err))
        return false;
    if (name && !protocol_find(name, &protocol, err))
        return fail_in(err, "\"protocol\"");
    if (scale && !score_scale_find(scale, &problem->checker_scale, err))
        return fail_in(err, "\"checker_score\"");
    problem->checker.protocol = problem->interactor.protocol = validator->protocol = protocol;
    problem->checker.protocol_assumed = !name;
    problem->manager.protocol = name ? protocol : PROTOCOL_CMS;
    bool applies = problem->checker.source.path || problem->kind == KIND_INTERACTIVE ||
                   problem->kind == KIND_COMMUNICATION;
    return applies || protocol == PROTOCOL_TESTLIB || protocol == PROTOCOL_KATTIS ||
           fail(err, 0,
                "the \"protocol\" %s needs a \"checker\"; without one it is the validator's alone, "
                "and must be one of testlib, kattis",
                name);
}

bool native_read_tools(struct reader *reader, const cJSON *json)
{
    struct jury *jury = &reader->problem->jury;
    struct tool validator = {0};
    if (!read_kind(reader, json) ||
        !read_program(reader, json, "validator", true, &validator.source) ||
        !read_program(reader, json, "generator", true, &jury->generator) ||
        !json_list(json, "generator_args", reader->arena, &jury->generator_args, reader->err) ||
        !read_protocol(reader, json, &validator) || !problem_check(reader->problem, reader->err))
        return false;
    if (validator.source.path)
        reader_add_validator(reader, validator);
    return read_communication(reader, json);
}
