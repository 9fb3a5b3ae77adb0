/* Writing data/: the tests, and the settings of each folder and of each test that differs. */
#include "export/kattis/kattis.h"

#include "base/path.h"
#include "base/text.h"

#include <math.h>

static bool add_comparison(struct writer *writer, const struct comparison *comparison,
                           struct list *args)
{
    enum comparison_mode mode = comparison->mode;
    bool exact = mode == COMPARE_TEXT || mode == COMPARE_BYTES;
    if (!writer_compares_in_order(comparison))
        return fail(writer->err, 0,
                    "its outputs are not compared token by token, as this format's default "
                    "validator does; give the problem a checker");
    if (mode != COMPARE_TOKENS && !exact)
        writer_lose(writer, LOSS_COMPARISON, NULL,
                    "outputs will be compared token by token, so a wrong line break will pass");
    if (!comparison->ignore_case)
        list_add(args, "case_sensitive");
    if (comparison->exact_space || exact)
        list_add(args, "space_change_sensitive");
    double absolute = comparison->absolute_tolerance, relative = comparison->relative_tolerance;
    if (comparison->numeric && (absolute > 0 || relative == 0))
        list_extend(args,
                    LIST("float_absolute_tolerance", writer_format(writer, "%.15g", absolute)));
    if (comparison->numeric && relative > 0)
        list_extend(args,
                    LIST("float_relative_tolerance", writer_format(writer, "%.15g", relative)));
    return true;
}

static bool output_args(struct export *export, const struct export_test *one, struct list *args)
{
    const struct test *test = one->test;
    if (!writer_has_tool(export->problem))
        return add_comparison(export->writer, &test->comparison, args);
    if (export->fixed_args)
        return true;
    double worth = export->writer->scores == GIVES_POINTS ? one->worth : 0;
    if (export->adapted && (one->mode != MODE_PASS_FAIL || worth != 0 || test->checker_args))
        list_extend(args, LIST(adapter_mode_name(one->mode),
                               writer_format(export->writer, "%.15g", worth)));
    list_extend(args, test->checker_args);
    return true;
}

bool export_fixed_args(struct export *export, struct list *args)
{
    const struct export_test *model = export->groups[1].tests;
    for (size_t i = 0; i < export->group_count; i++) {
        for (size_t at = 0; at < export->groups[i].test_count; at++) {
            const struct export_test *one = &export->groups[i].tests[at];
            bool both_count = one->mode != MODE_IGNORE && model->mode != MODE_IGNORE;
            if (!list_equal(one->test->checker_args, model->test->checker_args) ||
                (both_count && export->writer->scores == GIVES_POINTS &&
                 one->worth != model->worth))
                return fail(export->writer->err, 0,
                            "its interactor needs other arguments or points on %s than on %s, and "
                            "DOMjudge tells an interactor neither; export with --format kattis",
                            one->test->name, model->test->name);
            if (model->mode == MODE_IGNORE)
                model = one;
        }
    }
    bool known = output_args(export, model, args);
    export->fixed_args = true;
    return known;
}

/* A list if every validator gets the same, and else a map by their names; NULL if none gets any. */
static cJSON *input_args(const struct export *export, const struct test *test)
{
    const struct jury *jury = &export->problem->jury;
    SCOPED(drop_json) cJSON *map = cJSON_CreateObject();
    bool same = true, any = false;
    for (size_t i = 0; i < jury->validator_count; i++) {
        SCOPED(drop_text) char *stem = path_stem(jury->validators[i].source.path);
        SCOPED(list_free) struct list args = {0};
        for (size_t at = 0; at < test->validator_args_count; at++) {
            const struct validator_args *entry = &test->validator_args[at];
            if (!entry->validator || text_is(entry->validator, stem))
                list_extend(&args, entry->args);
        }
        if (!export->validator_names[i])
            continue;
        cJSON *list = export_list(args.items);
        same = same && (!map->child || cJSON_Compare(map->child, list, true));
        any = any || (args.count && !source_is_ctd(&jury->validators[i].source));
        export_set(map, export->validator_names[i], list);
    }
    return any ? cJSON_Duplicate(same ? map->child : map, true) : NULL;
}

static bool arguments_of(struct export *export, const struct export_test *one, cJSON **map)
{
    SCOPED(list_free) struct list output = {0};
    *map = cJSON_CreateObject();
    if (!output_args(export, one, &output))
        return false;
    cJSON *input = input_args(export, one->test);
    if (one->test->args)
        export_set(*map, "args", export_list(one->test->args));
    if (input)
        export_set(*map, "input_validator_args", input);
    if (output.count)
        export_set(*map, "output_validator_args", export_list(output.items));
    return true;
}

/* The format wants every line of a text to end, but a verdict must not change by that. */
static enum data_form answer_form(const struct export *export, const struct test *test)
{
    bool minds = test->comparison.mode == COMPARE_BYTES || test->comparison.exact_space;
    return minds && !writer_has_tool(export->problem) ? DATA_CLEAN : DATA_LINES;
}

/* An input may be invalid for its very line ends. */
static bool write_files(struct export *export, const char *name, const struct test *test,
                        bool is_valid)
{
    struct writer *writer = export->writer;
    return writer_data(writer, writer_format(writer, "data/%s.in", name), test->input,
                       is_valid && !test->binary ? DATA_LINES : DATA_AS_IT_IS) &&
           (!test->answer || writer_data(writer, writer_format(writer, "data/%s.ans", name),
                                         test->answer, answer_form(export, test))) &&
           (!test->files ||
            writer_copy(writer, writer_format(writer, "data/%s.files", name), test->files));
}

/* What a test's own file must say, so that it does not inherit its folder's. */
static cJSON *differences(const cJSON *own, const cJSON *usual)
{
    cJSON *map = cJSON_CreateObject();
    EACH (key, LIST("args", "input_validator_args", "output_validator_args")) {
        const cJSON *value = json_member(own, *key), *inherited = json_member(usual, *key);
        if (value != inherited && !cJSON_Compare(value, inherited, true))
            export_set(map, *key, value ? cJSON_Duplicate(value, true) : cJSON_CreateArray());
    }
    return map;
}

static void set_scoring(const struct export *export, const struct export_group *group, cJSON *map)
{
    static const char *const rules[] = {
        [SCORE_ALL_OR_NOTHING] = "pass-fail", [SCORE_SUM] = "sum", [SCORE_MIN] = "min"};
    SCOPED(list_free) struct list required = {0};
    export_set(map, "max_score",
               isinf(group->max_score) ? cJSON_CreateString("unbounded")
                                       : cJSON_CreateNumber(round(group->max_score)));
    export_set(map, "score_aggregation", cJSON_CreateString(rules[group->rule]));
    for (size_t i = 0; i < group->required_count; i++)
        list_add(&required, export->groups[group->required[i]].name);
    if (required.count)
        export_set(map, "require_pass", export_list(required.items));
}

static bool write_group(struct export *export, const struct export_group *group)
{
    struct writer *writer = export->writer;
    SCOPED(drop_json) cJSON *usual = NULL;
    if (!arguments_of(export, group->tests, &usual))
        return false;
    EACH_IN (one, group->tests, group->test_count) {
        SCOPED(drop_json) cJSON *own = NULL;
        if (!write_files(export, one->name, one->test, true) || !arguments_of(export, one, &own) ||
            !export_yaml(export, writer_format(writer, "data/%s.yaml", one->name),
                         differences(own, usual)))
            return false;
    }
    if (export->problem->scored && group != export->groups)
        set_scoring(export, group, usual);
    return export_yaml(export, writer_format(writer, "data/%s/test_group.yaml", group->name),
                       cJSON_Duplicate(usual, true));
}

/* The legacy format has its arguments in one string, which is split at blanks. */
static bool join_flags(struct writer *writer, const cJSON *list, struct list *flags)
{
    for (const cJSON *word = list ? list->child : NULL; word; word = word->next) {
        if (!*word->valuestring || strpbrk(word->valuestring, BLANKS))
            return fail(writer->err, 0,
                        "DOMjudge cannot pass the argument \"%s\", which is empty or has a blank",
                        word->valuestring);
        list_add(flags, word->valuestring);
    }
    return true;
}

static void set_flags(cJSON *map, const char *key, const struct list *flags)
{
    SCOPED(drop_text) char *text = list_join(flags->items, " ");
    if (flags->count)
        export_set(map, key, cJSON_CreateString(text));
}

/* DOMjudge gives accept_score to a group that passes; with "min", the legacy rules do the same. */
static bool set_domjudge_scoring(struct export *export, const struct export_group *group,
                                 cJSON *map)
{
    struct writer *writer = export->writer;
    if (isinf(group->max_score))
        return fail(writer->err, 0, "its score has no upper bound; export with --format kattis");
    export_set(map, "accept_score", cJSON_CreateNumber(group->max_score));
    export_set(map, "range",
               cJSON_CreateString(writer_format(writer, "0 %.15g", group->max_score)));
    export_set(map, "grader_flags", cJSON_CreateString("min"));
    return true;
}

static bool write_domjudge_group(struct export *export, const struct export_group *group)
{
    struct writer *writer = export->writer;
    SCOPED(drop_json) cJSON *usual = NULL;
    SCOPED(drop_json) cJSON *map = cJSON_CreateObject();
    if (!arguments_of(export, group->tests, &usual))
        return false;
    const cJSON *input = json_member(usual, "input_validator_args");
    EACH_IN (one, group->tests, group->test_count) {
        SCOPED(drop_json) cJSON *own = NULL;
        if (!arguments_of(export, one, &own))
            return false;
        SCOPED(drop_json) cJSON *changed = differences(own, usual);
        if (one->test->args || one->test->files || json_member(changed, "output_validator_args"))
            return fail(writer->err, 0,
                        "the test %s has arguments or files of its own, which DOMjudge cannot "
                        "express; export with --format kattis",
                        one->test->name);
        if (json_member(changed, "input_validator_args") || cJSON_IsObject(input)) {
            writer_note(writer, NULL, "the input validators will get no arguments in %s",
                        group->name);
            input = NULL;
        }
        if (!write_files(export, one->name, one->test, true))
            return false;
    }
    SCOPED(list_free) struct list input_flags = {0};
    SCOPED(list_free) struct list output_flags = {0};
    if (!join_flags(writer, input, &input_flags) ||
        !join_flags(writer, json_member(usual, "output_validator_args"), &output_flags) ||
        (export->problem->scored && !set_domjudge_scoring(export, group, map)))
        return false;
    set_flags(map, "input_validator_flags", &input_flags);
    if (!export->usual_flags)
        set_flags(map, "output_validator_flags", &output_flags);
    return export_yaml(export, writer_format(writer, "data/%s/testdata.yaml", group->name),
                       cJSON_Duplicate(map, true));
}

/* Every version of DOMjudge reads the flags in problem.yaml; only newer ones read a group's. */
static bool find_usual_flags(struct export *export)
{
    const char *const *first = NULL;
    bool seen = false;
    for (size_t i = 0; i < export->group_count; i++) {
        SCOPED(list_free) struct list args = {0};
        if (!export->groups[i].test_count)
            continue;
        if (!output_args(export, export->groups[i].tests, &args))
            return false;
        if (seen && !list_equal(first, args.items))
            return true;
        first = arena_list(&export->writer->arena, args.items);
        seen = true;
    }
    export->usual_flags = first;
    return true;
}

static bool write_totals(struct export *export)
{
    struct writer *writer = export->writer;
    bool has_groups = !text_is(export->groups[1].name, "secret");
    cJSON *map = cJSON_CreateObject();
    if (!export->domjudge) {
        if (has_groups)
            set_scoring(export,
                        &(struct export_group){.rule = SCORE_SUM, .max_score = export->max_score},
                        map);
        return export_yaml(export, "data/secret/test_group.yaml", map);
    }
    export_set(map, "on_reject", cJSON_CreateString("continue"));
    export_set(map, "range",
               cJSON_CreateString(writer_format(writer, "0 %.15g", export->max_score)));
    cJSON *secret = has_groups ? cJSON_Duplicate(map, true) : cJSON_CreateObject();
    if (has_groups)
        export_set(secret, "grader_flags", cJSON_CreateString("sum"));
    export_set(map, "grader_flags", cJSON_CreateString("ignore_sample"));
    bool written = export_yaml(export, "data/testdata.yaml", map);
    return export_yaml(export, "data/secret/testdata.yaml", secret) && written;
}

static bool write_validation_cases(struct export *export)
{
    static const char *const folders[] = {[CASE_INVALID_INPUT] = "invalid_input",
                                          [CASE_INVALID_OUTPUT] = "invalid_output",
                                          [CASE_VALID_OUTPUT] = "valid_output"};
    struct writer *writer = export->writer;
    const struct jury *jury = &export->problem->jury;
    size_t left_out = 0;
    for (size_t i = 0; i < jury->validation_case_count; i++) {
        const struct validation_case *own = &jury->validation_cases[i];
        bool of_input = own->kind == CASE_INVALID_INPUT;
        struct export_test one = {.test = &own->test};
        SCOPED(drop_json) cJSON *map = NULL;
        if (export->domjudge || (own->any_input && !of_input)) {
            left_out++;
            continue;
        }
        const char *name = writer_format(writer, "%s/%03zu-%s", folders[own->kind], i + 1,
                                         writer_safe_name(writer, path_name(own->test.name), ""));
        if (!write_files(export, name, &own->test, !of_input) ||
            (!of_input && !writer_data(writer, writer_format(writer, "data/%s.out", name),
                                       own->output, DATA_AS_IT_IS)) ||
            !arguments_of(export, &one, &map))
            return false;
        if (of_input)
            cJSON_DeleteItemFromObject(map, "output_validator_args");
        if (!export_yaml(export, writer_format(writer, "data/%s.yaml", name),
                         cJSON_Duplicate(map, true)))
            return false;
    }
    if (left_out)
        writer_note(writer, NULL,
                    "%zu of the cases that test its validators and checker are left out", left_out);
    return true;
}

bool export_data(struct export *export)
{
    if (export->domjudge && !find_usual_flags(export))
        return false;
    for (size_t i = 0; i < export->group_count; i++) {
        const struct export_group *group = &export->groups[i];
        if (group->test_count &&
            !(export->domjudge ? write_domjudge_group : write_group)(export, group))
            return false;
    }
    return (!export->problem->scored || write_totals(export)) && write_validation_cases(export);
}
