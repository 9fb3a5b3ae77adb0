/* Writing a problem as a Kattis 2025-09 package, or as DOMjudge imports it: the manifest. */
#include "export/kattis/kattis.h"

#include "base/clock.h"
#include "base/folder.h"
#include "base/hash.h"
#include "base/path.h"
#include "base/text.h"
#include "export/export.h"
#include "package/yaml_keys.h"
#include "syntax/yaml_text.h"

#include <math.h>

void export_set(cJSON *map, const char *key, cJSON *value)
{
    if (!cJSON_AddItemToObject(map, key, value))
        out_of_memory();
}

cJSON *export_list(const char *const *words)
{
    return words ? cJSON_CreateStringArray(words, (int)list_length(words)) : cJSON_CreateArray();
}

bool export_yaml(struct export *export, const char *path, cJSON *map)
{
    SCOPED(drop_text) char *text = yaml_print(map);
    cJSON_Delete(map);
    return !*text || writer_text(export->writer, path, text);
}

static void set_text(cJSON *map, const char *key, const char *text)
{
    export_set(map, key, cJSON_CreateString(text));
}

static void set_number(cJSON *map, const char *key, double number)
{
    export_set(map, key, cJSON_CreateNumber(number));
}

/* Here an answer that is large raises the limit by itself. */
static double output_mib(const struct problem *problem)
{
    int64_t most = problem->limits.output_bytes;
    for (size_t i = 0; i < problem->test_count; i++) {
        struct stat status;
        if (stat(problem->tests[i].answer, &status) == 0)
            most = GREATER(most, 2 * status.st_size);
    }
    return ceil((double)most / MIB);
}

static cJSON *limits_of(const struct export *export)
{
    const struct problem *problem = export->problem;
    const struct timing_rule *rule = &problem->jury.timing;
    cJSON *limits = cJSON_CreateObject();
    int64_t time_us = problem->limits.time_us, step_us = SECOND_US;
    /* The limit must be a multiple of the resolution, also in floating point. */
    if (time_us % step_us)
        step_us = time_us % (SECOND_US / 4) ? time_us : SECOND_US / 4;
    if (!export->domjudge) {
        set_number(limits, "time_limit", (double)time_us / SECOND_US);
        if (step_us != SECOND_US)
            set_number(limits, "time_resolution", (double)step_us / SECOND_US);
    }
    if (!export->domjudge && (rule->accepted_factor != 2 || rule->too_slow_factor != 1.5)) {
        cJSON *factors = cJSON_AddObjectToObject(limits, "time_multipliers");
        set_number(factors, "ac_to_time_limit", fmax(rule->accepted_factor, 1));
        set_number(factors, "time_limit_to_tle", fmax(rule->too_slow_factor, 1));
    }
    set_number(limits, "memory", ceil((double)problem->limits.memory_bytes / MIB));
    set_number(limits, "output", output_mib(problem));
    if (problem->most_passes > 1)
        set_number(limits, "validation_passes", problem->most_passes);
    EACH_IN (test, problem->tests, problem->test_count) {
        if (test->limits.time_us || test->limits.memory_bytes || test->language_limit_count)
            writer_lose(export->writer, LOSS_LIMITS, NULL,
                        "its limits differ by test or language; all will have %g s and %g MiB",
                        (double)time_us / SECOND_US, (double)problem->limits.memory_bytes / MIB);
    }
    return limits;
}

static void set_kind(const struct export *export, cJSON *manifest)
{
    const struct problem *problem = export->problem;
    SCOPED(list_free) struct list words = {0};
    list_add(&words, export->domjudge ? "custom" : problem->scored ? "scoring" : "pass-fail");
    if (problem->kind == KIND_INTERACTIVE)
        list_add(&words, "interactive");
    if (problem->most_passes > 1)
        list_add(&words, "multi-pass");
    SCOPED(drop_text) char *joined = list_join(words.items, " ");
    SCOPED(drop_text) char *flags = list_join(export->usual_flags, " ");
    if (!export->domjudge) {
        export_set(manifest, "type",
                   words.count > 1 ? export_list(words.items) : cJSON_CreateString(joined));
        return;
    }
    if (problem->scored)
        set_text(manifest, "type", "scoring");
    set_text(manifest, "validation", writer_has_tool(problem) ? joined : "default");
    if (*flags)
        set_text(manifest, "validator_flags", flags);
}

/* The same for every export of a problem, so that a judge knows the next one for an update. */
static const char *uuid_of(struct writer *writer)
{
    struct digest digest = hash_of_list(LIST(writer->problem->id, writer->problem->title));
    const char *hex = digest.hex;
    return writer_format(writer, "%.8s-%.4s-8%.3s-8%.3s-%.12s", hex, hex + 8, hex + 12, hex + 15,
                         hex + 18);
}

/* Judging has no use for credits and licences, so they are taken from the old manifest itself. */
static void carry_credits(const struct export *export, cJSON *manifest)
{
    struct writer *writer = export->writer;
    struct problem problem = *export->problem;
    struct reader reader = {.problem = &problem, .arena = &writer->arena, .err = IGNORE_ERROR};
    SCOPED(drop_json) cJSON *old = NULL;
    const char *path = NULL;
    problem.warnings = NULL;
    problem.warning_count = 0;
    bool read = reader_find(&reader, problem.folder, "problem.yaml", &path) &&
                yaml_load(&reader, path, &old);
    arena_free(&reader.temporary);
    EACH (key, LIST("uuid", "version", "author", "credits", "source", "source_url", "license",
                    "rights_owner", "keywords", "embargo_until", "allow_file_writing")) {
        const cJSON *value = read ? yaml_member(old, *key) : NULL;
        bool is_text = cJSON_IsString(value), is_credit = list_has(LIST("author", "credits"), *key);
        bool only_new = list_has(LIST("version", "embargo_until", "allow_file_writing"), *key);
        const char *name = !is_credit ? *key : export->domjudge ? "author" : "credits";
        if (!value || (is_text && !*value->valuestring) || json_member(manifest, name))
            continue;
        if (export->domjudge ? only_new || !is_text : text_is(*key, "source_url"))
            writer_note(writer, path, "its key %s is left out", *key);
        else if (!export->domjudge && is_text && text_is(*key, "keywords"))
            export_set(manifest, name, export_list(reader_words(&reader, value->valuestring)));
        else if (text_is(*key, "allow_file_writing"))
            export_set(manifest, name, cJSON_CreateBool(yaml_is_true(value)));
        else
            export_set(manifest, name, cJSON_Duplicate(value, true));
    }
}

static bool is_among(const struct statement *statements, size_t count, const char *path)
{
    for (size_t i = 0; i < count; i++) {
        if (text_is(statements[i].path, path))
            return true;
    }
    return false;
}

/* All that lies in a statement's own folder; beside one at the problem's top, only pictures. */
static bool copy_neighbours(struct writer *writer, const struct statement *all, size_t count,
                            const struct statement *one, const char *to)
{
    SCOPED(drop_text) char *folder = path_parent(one->path);
    SCOPED(list_free) struct list names = {0};
    if (!folder_list(folder, &names, writer->err))
        return false;
    EACH (name, names.items) {
        const char *from = writer_format(writer, "%s/%s", folder, *name);
        const char *path = writer_format(writer, "%s/%s", to, *name);
        bool wanted =
            one->folder || (!text_ends(one->path, ".pdf") &&
                            list_has(LIST(".png", ".jpg", ".jpeg", ".svg"), path_extension(*name)));
        if (wanted && !path_is_junk(*name) && !is_among(all, count, from) &&
            access(writer_format(writer, "%s/%s", writer->folder, path), F_OK) < 0 &&
            !writer_copy(writer, path, from))
            return false;
    }
    return true;
}

/* Adds the title to `names`, under the language of each statement. */
static bool write_statements(struct export *export, cJSON *names)
{
    struct writer *writer = export->writer;
    const char *folder = export->domjudge ? "problem_statement" : "statement";
    const char *const *shown =
        export->domjudge ? LIST(".pdf", ".html", ".txt") : LIST(".md", ".tex", ".pdf");
    struct statement *all = NULL;
    size_t count = writer_find_statements(writer, &all);
    const struct statement *best = NULL;
    EACH_IN (one, all, count) {
        const char *ending = path_extension(one->path);
        if (!writer_copy(writer,
                         writer_format(writer, "%s/problem.%s%s", folder, one->language, ending),
                         one->path) ||
            !copy_neighbours(writer, all, count, one, folder))
            return false;
        if (!json_member(names, one->language))
            set_text(names, one->language, export->problem->title);
        if (list_has(shown, ending) && (!best || text_is(one->language, "en")))
            best = one;
    }
    if (!count)
        writer_note(writer, NULL, "it has no statement; add one as statement.md or statement.pdf");
    else if (!best)
        writer_note(writer, all->path, "it is copied, but the judge shows only statements in %s",
                    export->domjudge ? "PDF, HTML or plain text" : "Markdown, LaTeX or PDF");
    return !best || !export->domjudge ||
           writer_copy(writer, writer_format(writer, "problem%s", path_extension(best->path)),
                       best->path);
}

static bool write_manifest(struct export *export)
{
    struct writer *writer = export->writer;
    const struct problem *problem = export->problem;
    SCOPED(drop_json) cJSON *names = cJSON_CreateObject();
    if (!write_statements(export, names))
        return false;
    cJSON *manifest = cJSON_CreateObject();
    if (!export->domjudge)
        set_text(manifest, "problem_format_version", "2025-09");
    bool english = !names->child || (json_member(names, "en") && !names->child->next);
    export_set(manifest, "name",
               english || export->domjudge ? cJSON_CreateString(problem->title)
                                           : cJSON_Duplicate(names, true));
    set_kind(export, manifest);
    carry_credits(export, manifest);
    if (!json_member(manifest, "uuid"))
        set_text(manifest, "uuid", uuid_of(writer));
    SCOPED(list_free) struct list languages = {0};
    list_extend(&languages, problem->languages);
    for (size_t i = 0;
         !problem->languages && problem->drivers.required && i < problem->drivers.count; i++) {
        const char *language = problem->drivers.items[i].language;
        if (language)
            list_add_once(&languages, language);
    }
    if (languages.count && export->domjudge)
        writer_note(writer, NULL, "DOMjudge must be told which languages may be submitted");
    else if (languages.count)
        export_set(manifest, "languages", export_list(languages.items));
    export_set(manifest, "limits", limits_of(export));
    return export_yaml(export, "problem.yaml", manifest) &&
           (!export->domjudge ||
            writer_text(writer, "domjudge-problem.ini",
                        writer_format(writer, "timelimit = '%.15g'\n",
                                      (double)problem->limits.time_us / SECOND_US)));
}

/* Folders that mean the same in every version, and that judging does not look at. */
static bool copy_other_folders(struct export *export)
{
    struct writer *writer = export->writer;
    EACH (name, LIST("attachments", "solution", "input_visualizer", "output_visualizer",
                     "answer_validators", "static_validator")) {
        const char *from = writer_format(writer, "%s/%s", export->problem->folder, *name);
        bool is_kattis =
            path_is_file(writer_format(writer, "%s/problem.yaml", export->problem->folder));
        if (path_is_folder(from) && (is_kattis || text_is(*name, "attachments")) &&
            !writer_copy(writer, *name, from))
            return false;
    }
    return true;
}

static bool check_kind(const struct export *export)
{
    const struct problem *problem = export->problem;
    struct error *err = export->writer->err;
    if (problem->kind != KIND_BATCH && problem->kind != KIND_INTERACTIVE)
        return fail(err, 0, "this format has only batch and interactive problems%s",
                    problem->kind == KIND_TWO_STEPS ? "" : "; export with --format cms");
    if (problem->input_file || problem->output_file)
        return fail(err, 0,
                    "its solutions use the file %s, and this format has only standard input and "
                    "output; change the problem to use those",
                    problem->input_file ? problem->input_file : problem->output_file);
    return !(export->domjudge && problem->kind == KIND_INTERACTIVE && problem->most_passes > 1) ||
           fail(err, 0, "it is both interactive and multi-pass; export with --format kattis");
}

static bool write_package(struct writer *writer, bool domjudge)
{
    struct export export = {.writer = writer, .problem = writer->problem, .domjudge = domjudge};
    writer->zip_wraps = !domjudge;
    if (!domjudge && writer->name[strspn(writer->name, "abcdefghijklmnopqrstuvwxyz0123456789")])
        writer_note(
            writer, NULL,
            "Kattis wants only lower-case letters and digits in a package's name, and not %s",
            writer->name);
    return check_kind(&export) && export_plan_groups(&export) && export_tools(&export) &&
           export_data(&export) && export_submissions(&export) && write_manifest(&export) &&
           copy_other_folders(&export);
}

bool kattis_write(struct writer *writer)
{
    return write_package(writer, false);
}

bool domjudge_write(struct writer *writer)
{
    return write_package(writer, true);
}
