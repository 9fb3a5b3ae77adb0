/* Running `grader verify` and `grader harden`, and looking at what they found. */
#include "tests/support/findings.h"

#include "base/text.h"
#include "tests/support/suite.h"

const cJSON *verify_with(int status, const char *const *args)
{
    SCOPED(list_free) struct list argv = {0};
    list_extend(&argv, LIST(grader_path(), "verify", "--json"));
    list_extend(&argv, args);
    struct ran ran = command_run((struct launch){.argv = argv.items});
    ck_assert_msg(*ran.out, "status %d: %.2000s", ran.status, ran.err);
    const cJSON *root = document(ran.out);
    ck_assert_msg(ran.status == status, "status %d: %.2500s", ran.status, findings_of(root));
    return root;
}

const cJSON *harden_with(int status, const char *const *args)
{
    SCOPED(list_free) struct list argv = {0};
    list_extend(&argv, LIST(grader_path(), "harden", "p", "--json", "--languages", "rules.json"));
    list_extend(&argv, args);
    struct ran ran = command_run((struct launch){.argv = argv.items});
    ck_assert_msg(ran.status == status, "status %d: %.1000s%.2500s", ran.status, ran.err, ran.out);
    return document(ran.out);
}

const char *findings_of(const cJSON *root)
{
    const char *lines = "";
    const cJSON *findings = at(root, "findings");
    for (const cJSON *one = findings ? findings->child : NULL; one; one = one->next)
        lines = text("%s%s %s %s: %s\n", lines, text_at(one, "severity"), text_at(one, "kind"),
                     cJSON_IsString(at(one, "file")) ? text_at(one, "file") : "",
                     text_at(one, "message"));
    return lines;
}

const cJSON *result_named(const cJSON *root, const char *submission)
{
    const cJSON *result = at(root, "results/0");
    while (result && !text_is(text_at(result, "submission"), submission))
        result = result->next;
    ck_assert_msg(result, "%s was not run: %.2500s", submission, findings_of(root));
    return result;
}

const char *verdicts_of(const cJSON *result)
{
    const char *verdicts = "";
    for (const cJSON *test = at(result, "tests/0"); test; test = test->next)
        verdicts = text("%s%s%s", verdicts, *verdicts ? " " : "", text_at(test, "verdict"));
    return verdicts;
}
