/* `grader new FOLDER`: a small problem of any kind, to be edited into one's own. */
#include "commands/setting/setting.h"

#include "base/embed.h"
#include "base/json.h"
#include "base/output_folder.h"
#include "base/text.h"
#include "export/writer.h"

EMBED_FILE(new_recipe, "grader/commands/setting/data/tests.txt");
EMBED_FILE(new_generator, "grader/commands/setting/data/gen.py");
EMBED_FILE(new_validator, "grader/commands/setting/data/validator.py");
EMBED_FILE(new_interactor, "grader/commands/setting/data/interactor.py");
EMBED_FILE(new_manager, "grader/commands/setting/data/manager.py");
EMBED_FILE(new_sum, "grader/commands/setting/data/sum.py");
EMBED_FILE(new_sum_wrong, "grader/commands/setting/data/sum_wrong.py");
EMBED_FILE(new_guess, "grader/commands/setting/data/guess.py");
EMBED_FILE(new_guess_wrong, "grader/commands/setting/data/guess_wrong.py");
EMBED_FILE(new_send, "grader/commands/setting/data/send.py");
EMBED_FILE(new_send_wrong, "grader/commands/setting/data/send_wrong.py");
EMBED_FILE(new_steps, "grader/commands/setting/data/steps.py");
EMBED_FILE(new_steps_wrong, "grader/commands/setting/data/steps_wrong.py");

/* In each, a test is one number, so that they share the recipe, generator and validator. */
static const struct example {
    const char *keys; /* for problem.json */
    const char *task; /* for the statement */
    const char *right, *wrong;
    const char *tool_name, *tool;
} examples[] = {
    [KIND_BATCH] = {"", "Read an integer n, and print 1 + 2 + ... + n.", new_sum, new_sum_wrong,
                    NULL, NULL},
    [KIND_INTERACTIVE] = {"  \"kind\": \"interactive\",\n  \"interactor\": \"interactor.py\",\n",
                          "Find a hidden integer n in at most 30 guesses. Print each guess on a "
                          "line, and flush.\nThe reply is `higher`, `lower` or `correct`.",
                          new_guess, new_guess_wrong, "interactor.py", new_interactor},
    [KIND_COMMUNICATION] = {"  \"kind\": \"communication\",\n  \"manager\": \"manager.py\",\n"
                            "  \"processes\": 2,\n",
                            "Two copies of your program run. With the argument `0`, it reads an "
                            "integer n and prints\nup to 30 zeros and ones. With the argument `1`, "
                            "it reads those and must print n.",
                            new_send, new_send_wrong, "manager.py", new_manager},
    [KIND_OUTPUT_ONLY] = {"  \"kind\": \"output-only\",\n",
                          "Each input file NAME.in holds an integer n. Submit a folder in which "
                          "NAME.out holds\n1 + 2 + ... + n, as in `secret/small/least.out`.",
                          new_sum, new_sum_wrong, NULL, NULL},
    [KIND_TWO_STEPS] = {"  \"kind\": \"two-steps\",\n",
                        "Your program runs twice. With the arguments `0 FILE`, it reads an integer "
                        "n and writes\nFILE. With the arguments `1 FILE`, it reads that file and "
                        "must print n.",
                        new_steps, new_steps_wrong, NULL, NULL},
};

#define MANIFEST                                                                                   \
    "{\n"                                                                                          \
    "  \"format\": 1,\n"                                                                           \
    "  \"name\": %s,\n"                                                                            \
    "%s"                                                                                           \
    "  \"time_limit\": 1,\n"                                                                       \
    "  \"memory_limit\": 256,\n"                                                                   \
    "  \"subtasks\": [\n"                                                                          \
    "    {\"name\": \"small\", \"points\": 30},\n"                                                 \
    "    {\"name\": \"large\", \"points\": 70}\n"                                                  \
    "  ],\n"                                                                                       \
    "  \"expect\": {\n"                                                                            \
    "    \"wrong_answer/small_only.py\": {\"small\": \"AC\", \"large\": \"WA\"}\n"                 \
    "  }\n"                                                                                        \
    "}\n"

#define STATEMENT                                                                                  \
    "%s\n\n"                                                                                       \
    "## Subtasks\n\n"                                                                              \
    "- 30 points: 1 <= n <= 1000\n"                                                                \
    "- 70 points: 1 <= n <= 1000000000\n"

static bool write_example(struct writer *writer, const struct example *example)
{
    SCOPED(drop_text) char *quoted = json_quote(writer->name);
    const char *const files[][2] = {
        {"problem.json", writer_format(writer, MANIFEST, quoted, example->keys)},
        {"statement.md", writer_format(writer, STATEMENT, example->task)},
        {"tests.txt", new_recipe},
        {"tests/sample/1.in", "4\n"},
        {"gen.py", new_generator},
        {"validator.py", new_validator},
        {"solutions/accepted/reference.py", example->right},
        {"solutions/wrong_answer/small_only.py", example->wrong},
        {example->tool_name, example->tool},
    };
    for (size_t i = 0; i < COUNT_OF(files) && files[i][0]; i++) {
        if (!writer_text(writer, files[i][0], files[i][1]))
            return false;
    }
    return true;
}

enum status command_new(const struct request *request, struct results *results, struct error *err)
{
    const char *folder = request->operands[0], *kind_name = request->setting.kind;
    enum problem_kind kind = KIND_BATCH;
    SCOPED(writer_free) struct writer writer = {.err = err};
    if (kind_name && !problem_kind_find(kind_name, &kind, err)) {
        error_prefix(err, "--kind");
        return STATUS_WRONG_CALL;
    }
    if (!setting_begin(&writer, folder, err) || !write_example(&writer, &examples[kind]))
        return STATUS_JUDGE_ERROR;
    if (!output_folder_create(writer.folder, folder, err))
        return STATUS_WRONG_CALL;
    SCOPED(drop_text) char *word = text_shell_word(folder);
    setting_sum_up(results, writer.name,
                   "written; edit it, then run `grader generate %s` and `grader verify %s`", word,
                   word);
    return STATUS_GOOD;
}
