/* Writing the jury's solutions with what is promised of them, and the drivers that they need. */
#include "export/kattis/kattis.h"

#include "base/path.h"
#include "base/text.h"
#include "package/solutions.h"

#include <float.h>
#include <math.h>

#define SET_ANY (SET_AC | SET_FAILURE)

/* All that is promised of a solution over all tests. */
struct promise {
    unsigned permitted, required, overall;
    bool has_score;
    double least_score, most_score;
    const char *message;
};

/* These formats know four verdicts. */
static unsigned widen(unsigned set)
{
    return set & SET_CRASH ? set | SET_CRASH : set;
}

static cJSON *verdict_list(unsigned set)
{
    SCOPED(list_free) struct list ids = {0};
    const enum verdict verdicts[] = {VERDICT_AC, VERDICT_WA, VERDICT_TLE, VERDICT_RTE};
    for (size_t i = 0; i < COUNT_OF(verdicts); i++) {
        if (widen(set) & VERDICT_BIT(verdicts[i]))
            list_add(&ids, verdict_id(verdicts[i]));
    }
    return export_list(ids.items);
}

static void add_promise(const struct export *export, const struct expectation *expectation,
                        struct promise *promise)
{
    unsigned overall = expectation->overall;
    if (expectation->permitted && !expectation->permitted_is_advice)
        promise->permitted &= expectation->permitted;
    if (expectation->required && !promise->required)
        promise->required = expectation->required;
    promise->overall = overall ? overall : promise->overall;
    promise->message = expectation->message ? expectation->message : promise->message;
    /* Under the legacy rules, a solution that earns some points is accepted as a whole. */
    bool by_verdicts = overall && !expectation->partial && !expectation->permitted;
    if (by_verdicts && !(overall & SET_AC) && !promise->required)
        promise->required = overall;
    else if (by_verdicts && overall & SET_AC)
        promise->permitted &= overall;
    if (expectation->has_score && export->problem->scored) {
        promise->has_score = true;
        promise->least_score = expectation->least_score;
        promise->most_score = fmin(expectation->most_score, fmin(export->max_score, DBL_MAX));
    }
}

static struct promise whole_promise(const struct export *export, const struct solution *solution)
{
    struct promise promise = {.permitted = SET_ANY};
    bool partial = false;
    for (size_t i = 0; i < solution->expectation_count; i++) {
        const struct expectation *expectation = &solution->expectations[i];
        if (!expectation->scope)
            add_promise(export, expectation, &promise);
        partial |= expectation->partial && !expectation->scope;
    }
    if (partial && !export->problem->scored && !promise.required)
        promise.required = SET_FAILURE;
    if (partial && export->problem->scored && !promise.has_score && isfinite(export->max_score)) {
        promise.has_score = true;
        promise.most_score = export->max_score - 0.01;
    }
    promise.overall = partial ? 0 : promise.overall;
    return promise;
}

/* What each folder promises by itself under 2025-09. The first that a solution fits takes it. */
static const struct folder {
    const char *name;
    unsigned required, permitted;
} folders[] = {
    {"accepted", 0, SET_AC},
    {"wrong_answer", SET_WA, SET_AC | SET_WA},
    {"time_limit_exceeded", SET_TLE, SET_AC | SET_TLE},
    {"run_time_error", SET_CRASH, SET_AC | SET_CRASH},
    {"rejected", SET_FAILURE, SET_ANY},
    {"partially_accepted", 0, SET_ANY},
    {"other", 0, SET_ANY},
};

static const struct folder *folder_for(const struct export *export, const struct promise *promise)
{
    if (promise->permitted == SET_AC &&
        !(promise->has_score && promise->most_score < export->max_score))
        return folders;
    EACH_IN (folder, folders, COUNT_OF(folders)) {
        if (folder->required && promise->required && !(promise->required & ~folder->required))
            return folder;
    }
    return &folders[COUNT_OF(folders) - (promise->has_score ? 2 : 1)];
}

static void set_rule(cJSON *rule, const struct promise *promise, const struct folder *folder)
{
    if (widen(promise->permitted) != SET_ANY &&
        !(folder && widen(promise->permitted) == folder->permitted))
        export_set(rule, "permitted", verdict_list(promise->permitted));
    if (promise->required && !(folder && widen(promise->required) == folder->required))
        export_set(rule, "required", verdict_list(promise->required));
    if (promise->has_score)
        export_set(rule, "score",
                   promise->least_score == promise->most_score
                       ? cJSON_CreateNumber(promise->least_score)
                       : cJSON_CreateDoubleArray(
                             (double[]){promise->least_score, promise->most_score}, 2));
    if (promise->message)
        export_set(rule, "message", cJSON_CreateString(promise->message));
}

/* The pattern for the folders, and for any other tests, that a scope covers; NULL if none. */
static const char *pattern_for(const struct export *export, const char *const *scope)
{
    SCOPED(list_free) struct list names = {0};
    EACH_IN (group, export->groups, export->group_count) {
        SCOPED(list_free) struct list tests = {0};
        for (size_t i = 0; i < group->test_count; i++) {
            const struct test *test = group->tests[i].test;
            if (path_matches(scope, test->name) ||
                path_matches(scope, export->problem->groups[test->group].name))
                list_add(&tests, group->tests[i].name);
        }
        bool is_copy = group == export->groups && !path_matches(scope, "sample");
        if (tests.count && !is_copy)
            list_extend(&names, tests.count == group->test_count ? LIST(group->name) : tests.items);
    }
    SCOPED(drop_text) char *joined = list_join(names.items, ",");
    return names.count ? writer_format(export->writer, names.count > 1 ? "{%s}" : "%s", joined)
                       : NULL;
}

static void set_scoped_rules(const struct export *export, const struct solution *solution,
                             cJSON *rule)
{
    for (size_t i = 0; i < solution->expectation_count; i++) {
        const char *const *scope = solution->expectations[i].scope;
        struct promise promise = {.permitted = SET_ANY};
        for (size_t at = 0; scope && at < solution->expectation_count; at++) {
            if (list_equal(scope, solution->expectations[at].scope))
                add_promise(export, &solution->expectations[at], &promise);
        }
        const char *pattern = scope ? pattern_for(export, scope) : NULL;
        if (scope && (!pattern || (promise.has_score && *pattern == '{')))
            writer_note(export->writer, solution->source.path,
                        "what is promised of it on %s is left out", *scope);
        else if (scope && !json_member(rule, pattern))
            set_rule(cJSON_AddObjectToObject(rule, pattern), &promise, NULL);
    }
}

/*
 * DOMjudge holds only the final verdict against the folder, and reports an error for any folder but
 * the first four. So a solution that may fail in several ways goes where its failure here belongs.
 * `folder` becomes NULL if there is none.
 */
static bool settle_for_domjudge(const struct export *export, const struct solution *solution,
                                const struct folder **folder)
{
    enum verdict verdict = VERDICT_SKIP;
    double score = 0;
    if ((*folder)->permitted != SET_ANY)
        return true;
    if (!export->writer->grade(export->writer, solution, &verdict, &score))
        return false;
    if (verdict == VERDICT_AC && export->problem->scored && isfinite(export->max_score) &&
        score < export->max_score - 1e-6)
        verdict = VERDICT_WA;
    for (*folder = folders; (*folder)->permitted != SET_ANY; ++*folder) {
        if ((*folder)->permitted & VERDICT_BIT(verdict))
            return true;
    }
    *folder = NULL;
    return true;
}

/* DOMjudge reads an exact score from a comment. */
static const char *domjudge_tags(const struct export *export, const struct solution *solution,
                                 const struct promise *promise, const char *language)
{
    struct writer *writer = export->writer;
    bool is_ocaml = text_is(language, "ocaml");
    const char *open = list_has(LIST("python3", "python2", "ruby"), language) ? "#"
                       : text_is(language, "haskell")                         ? "--"
                       : is_ocaml                                             ? "(*"
                                                                              : "//";
    bool exact = promise->has_score && promise->least_score == promise->most_score;
    bool lost = promise->message || (promise->has_score && !exact);
    for (size_t i = 0; i < solution->expectation_count; i++)
        lost = lost || solution->expectations[i].scope;
    if (lost)
        writer_note(writer, solution->source.path,
                    "DOMjudge checks only its final verdict and an exact score; what else is "
                    "promised of it is left out");
    return exact ? writer_format(writer, "\n%s @EXPECTED_SCORE@: %.15g%s\n", open,
                                 promise->least_score, is_ocaml ? " *)" : "")
                 : "";
}

/* A solution's old tags would contradict its folder, or repeat the new one. */
static void void_tags(struct buffer *code)
{
    const char *tag = "@EXPECTED_";
    for (size_t at = 0; at + strlen(tag) < code->length; at++) {
        if (!strncasecmp(code->bytes + at, tag, strlen(tag)))
            code->bytes[at] = ' ';
    }
}

/* The name that a submission must have for its language's driver, or NULL. */
static const char *name_for_driver(const struct problem *problem, const char *language)
{
    for (size_t i = 0; i < problem->drivers.count; i++) {
        const struct driver *driver = &problem->drivers.items[i];
        if (driver->language && text_is(driver->language, language))
            return driver->submission;
    }
    return NULL;
}

/* Sets *name to its path under submissions/. */
static bool write_solution(struct export *export, const struct solution *solution,
                           const struct portable_program *program, const char *tags,
                           struct list *taken, const char **name)
{
    struct writer *writer = export->writer;
    const char *wanted = name_for_driver(export->problem, program->language);
    const struct portable_file *first = program->files;
    bool lone = program->file_count == 1 && !wanted &&
                !(program->main_class && !text_is(first->name, first->given_name));
    SCOPED(drop_text) char *stem = path_stem(solution->source.name);
    const char *ending = lone ? path_extension(first->name) : "";
    const char *base = writer_format(writer, "%s/%s", *name, writer_safe_name(writer, stem, ""));
    *name = writer_format(writer, "%s%s", base, ending);
    for (int number = 2; list_has(taken->items, *name); number++)
        *name = writer_format(writer, "%s_%d%s", base, number, ending);
    list_add(taken, *name);
    EACH_IN (file, first, program->file_count) {
        const char *inner = wanted && program->file_count == 1 ? wanted : file->name;
        bool tagged = program->main ? text_is(file->name, program->main) : file == first;
        SCOPED(buffer_free) struct buffer text = {0};
        buffer_add(&text, file->bytes, file->length);
        if (export->domjudge)
            void_tags(&text);
        buffer_add_text(&text, tagged ? tags : "");
        if (!writer_put(writer,
                        writer_format(writer, "submissions/%s%s%s", *name, lone ? "" : "/",
                                      lone ? "" : inner),
                        buffer_text(&text), text.length))
            return false;
    }
    return true;
}

struct listing_of_rules {
    cJSON *rules;
    struct list taken;
    unsigned permitted[COUNT_OF(folders)]; /* what the solutions in each folder may get */
};

static void drop_rules(struct listing_of_rules *rules)
{
    drop_json(&rules->rules);
    list_free(&rules->taken);
}

static bool export_solution(struct export *export, const struct solution *solution,
                            struct listing_of_rules *all)
{
    struct writer *writer = export->writer;
    struct promise promise = whole_promise(export, solution);
    const struct folder *folder = folder_for(export, &promise);
    struct portable_program program;
    const char *reason =
        !solution->expectation_count ? "no folder or tag promises a verdict for it"
        : promise.required & SET_CE  ? "it is meant not to compile"
        : !writer->gather(writer, &solution->source, &program) || !program.file_count
            ? "its language is not known"
            : NULL;
    if (!reason && export->domjudge && !settle_for_domjudge(export, solution, &folder))
        return false;
    if (!folder)
        reason = "DOMjudge wants one verdict for it, and it cannot be graded here";
    if (reason) {
        writer_note(writer, solution->source.path, "this solution is left out: %s", reason);
        return true;
    }
    const char *name = folder->name;
    const char *tags =
        export->domjudge ? domjudge_tags(export, solution, &promise, program.language) : "";
    if (!write_solution(export, solution, &program, tags, &all->taken, &name))
        return false;
    all->permitted[folder - folders] |= widen(promise.permitted);
    cJSON *rule = cJSON_CreateObject();
    if (text_is(program.language, "python2"))
        export_set(rule, "language", cJSON_CreateString(program.language));
    if (solution->source.entry)
        export_set(rule, "entrypoint", cJSON_CreateString(solution->source.entry));
    set_rule(rule, &promise,
             folder->permitted == SET_ANY || folder == folders
                 ? folder
                 : &(struct folder){"", folder->required, SET_ANY});
    if (solution->timing_role == TIMING_NONE &&
        (promise.required == SET_TLE || !(promise.permitted & SET_TLE)))
        export_set(rule, "use_for_time_limit", cJSON_CreateFalse());
    set_scoped_rules(export, solution, rule);
    if (rule->child)
        export_set(all->rules, name, rule);
    else
        cJSON_Delete(rule);
    return true;
}

static bool write_driver(struct export *export, const struct driver *driver)
{
    struct writer *writer = export->writer;
    const char *language = driver->language ? driver->language : "default";
    bool is_python = text_starts(language, "python");
    if (export->domjudge || driver->prefix || driver->flags)
        return fail(writer->err, 0,
                    "its submissions are built with a driver%s, which this format cannot express",
                    export->domjudge ? "" : " that brings a prefix or compiler flags");
    if (driver->submission)
        writer_lose(writer, LOSS_INTERFACE, NULL, "a submission in %s will have to be named %s",
                    language, driver->submission);
    for (size_t i = 0; i < driver->file_count; i++) {
        const struct added_file *file = &driver->files[i];
        bool starts = is_python && driver->entry && text_is(driver->entry, file->name);
        if (!writer_copy(writer,
                         writer_format(writer, "include/%s/%s",
                                       writer_safe_name(writer, language, ""),
                                       starts ? "__main__.py" : file->name),
                         file->path))
            return false;
    }
    if (!is_python && driver->entry && strncasecmp(driver->entry, "main", strlen("main")) != 0)
        writer_lose(writer, LOSS_INTERFACE, NULL,
                    "the judge must be told that a submission in %s starts at %s", language,
                    driver->entry);
    return true;
}

bool export_submissions(struct export *export)
{
    const struct problem *problem = export->problem;
    SCOPED(drop_rules) struct listing_of_rules all = {.rules = cJSON_CreateObject()};
    for (size_t i = 0; i < problem->drivers.count; i++) {
        if (!write_driver(export, &problem->drivers.items[i]))
            return false;
    }
    for (size_t i = 0; i < problem->jury.solution_count; i++) {
        if (!export_solution(export, &problem->jury.solutions[i], &all))
            return false;
    }
    if (!all.permitted[0])
        writer_note(export->writer, NULL, "it has no accepted solution, and a judge asks for one");
    /* A rule under a folder's bare name replaces what the folder promises, and must come first. */
    cJSON *rules = cJSON_CreateObject();
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        bool is_new = !folders[i].required && i > 0;
        if (all.permitted[i] & ~folders[i].permitted || (all.permitted[i] && is_new))
            export_set(cJSON_AddObjectToObject(rules, folders[i].name), "permitted",
                       verdict_list(all.permitted[i] | folders[i].permitted));
    }
    EACH_ITEM (rule, all.rules)
        export_set(rules, rule->string, cJSON_Duplicate(rule, true));
    if (!export->domjudge)
        return export_yaml(export, "submissions/submissions.yaml", rules);
    cJSON_Delete(rules);
    return true;
}
