/* Shell completion offers what the program's own tables hold. */
#include "cli/arguments.h"
#include "source/language.h"
#include "tests/support/fixture.h"
#include "tests/support/suite.h"

/* One offer a line, with a line end before the first too. */
static const char *offers(const char *command, const char *previous, const char *word)
{
    const char *script = ". \"$0\"; COMP_WORDS=(grader $2 \"$4\"); "
                         "COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _grader \"$1\" \"$4\" \"$3\"; "
                         "printf '\\n%s\\n' \"${COMPREPLY[@]}\"";
    return RUN("bash", "-c", script, in_checkout("scripts/completion/grader.bash"), grader_path(),
               command, previous, word)
        .out;
}

START_TEST(every_command_option_and_language_is_offered)
{
    const char *offered = offers("", "grader", "");
    for (const struct command *command = commands; command->name; command++)
        ASSERT_HAS(offered, text("\n%s\n", command->name));
    offered = offers("", "grader", "-");
    for (const struct option_row *option = options; option->name; option++)
        ASSERT_HAS(offered, text("\n%s\n", option->name));

    setenv("XDG_CONFIG_HOME", here("settings"), 1);
    put("settings/grader/languages.json",
        "{\"languages\": [{\"id\": \"cpp26\", \"inherits\": \"cpp\"}]}");
    struct error err;
    ASSERT_OK(languages_load(NULL, &err));
    offered = offers("judge", "--language", "");
    ASSERT_HAS(offered, "\ncpp26\n");
    for (size_t i = 0; i < language_count(); i++)
        ASSERT_HAS(offered, text("\n%s\n", language_at(i)->id));
}

SUITE(completion)
{
    ADD(every_command_option_and_language_is_offered);
}
