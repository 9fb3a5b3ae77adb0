/* Where commands write: never onto what they read, whole or not at all, and with nothing stale. */
#include "base/content.h"
#include "base/folder.h"
#include "base/output_folder.h"
#include "base/path.h"
#include "base/text.h"
#include "cli/outputs.h"
#include "tests/commands/classroom.h"

#include <stdio.h>
#include <sys/stat.h>

static const char *digest_of(const char *path)
{
    struct hash hash = {0};
    struct error err;
    ASSERT_OK(content_add(&hash, NULL, path, &err));
    return text("%s", hash_finish(&hash).hex);
}

static const char *names_in(const char *folder)
{
    SCOPED(list_free) struct list names = {0};
    struct error err;
    ASSERT_OK(folder_list(folder, &names, &err));
    SCOPED(drop_text) char *joined = list_join(names.items, " ");
    return text("%s", joined);
}

static void put_sum(const char *folder)
{
    put(text("%s/problem.json", folder), "{\"time_limit\": 5}");
    put(text("%s/1.in", folder), "2 3\n");
    put(text("%s/1.ans", folder), "5\n");
}

/* The inputs have the endings of reports, so that their names alone do not save them. */
static const char *const *put_operand(const char *placeholder, struct list *inputs)
{
    if (strstr(placeholder, "PROBLEM")) {
        put_sum("in/p");
        put("in/p/statement.md", "Add.\n");
        put("in/shared/notes.md", "Linked.\n");
        ck_assert_int_eq(symlink("../shared/notes.md", "in/p/notes.md"), 0);
        list_extend(inputs, LIST("in/p", "in/p/problem.json", "in/p/statement.md", "in/p/1.in",
                                 "in/shared/notes.md", "in/shared"));
        return arena_list(test_arena(), LIST("in/p"));
    }
    const char *path = strstr(placeholder, "SUBMISSIONS") ? "in/class"
                       : strstr(placeholder, "RESULTS")   ? put("in/saved.json", "{}")
                                                        : put("in/a.c", "#include \"table.csv\"\n");
    if (text_is(path, "in/class"))
        list_extend(inputs, LIST("in/class/ada", put("in/class/ada/data.csv", "1,2\n")));
    if (text_is(path, "in/a.c"))
        list_add(inputs, put("in/table.csv", "int main(void) {}\n"));
    list_add(inputs, path);
    return arena_list(test_arena(), LIST(path));
}

static bool takes_path(const struct option_row *option)
{
    return option->value && (strstr(option->value, "FILE") || strstr(option->value, "FOLDER") ||
                             strstr(option->value, "PATH"));
}

/* A call of the command with all its operands, and every option that names an input. */
static void put_call(const struct command *command, struct list *argv, struct list *inputs)
{
    SCOPED(list_free) struct list placeholders = {0};
    list_extend(argv, LIST(grader_path(), command->name));
    list_split(&placeholders, command->operands, " ");
    EACH (placeholder, placeholders.items)
        list_extend(argv, put_operand(*placeholder, inputs));
    for (const struct option_row *option = options; option->name; option++) {
        if (!(option->commands & command->bit) || !takes_path(option) || option_is_output(option))
            continue;
        const char *file = put(text("in/%s/own.json", option->name), "{\"languages\": []}");
        bool is_folder = strstr(option->value, "FOLDER");
        list_extend(argv, LIST(option->name, is_folder ? text("in/%s", option->name) : file));
        list_add(inputs, file);
    }
}

static void assert_refused(const struct list *call, const char *option, const char *path)
{
    SCOPED(list_free) struct list argv = {0};
    list_extend(&argv, call->items);
    list_extend(&argv, LIST(option, path));
    struct ran ran = command_run((struct launch){.argv = argv.items});
    ck_assert_msg(ran.status == 2 && strstr(ran.err, text("%s %s: ", option, path)),
                  "%s %s %s: %d, %s", call->items[1], option, path, ran.status, ran.err);
}

static size_t count_commands(void)
{
    size_t count = 0;
    while (commands[count].name)
        count++;
    return count;
}

START_TEST(no_output_goes_onto_an_input)
{
    const struct command *command = &commands[_i];
    SCOPED(list_free) struct list call = {0};
    SCOPED(list_free) struct list inputs = {0};
    put("in/.keep", "");
    put_call(command, &call, &inputs);
    ck_assert_int_eq(symlink("in", "alias"), 0);
    const char *before = digest_of("in");
    for (const struct option_row *option = options; option->name; option++) {
        if (!(option->commands & command->bit) || !option_is_output(option))
            continue;
        EACH (input, inputs.items) {
            if (text_is(option->name, "--save") && path_is_folder(*input))
                continue; /* it is there to add tests */
            ck_assert_int_eq(symlink(*input, "link.json"), 0);
            EACH (path, LIST(*input, "link.json", text("alias/../alias/%s", *input + 3)))
                assert_refused(&call, option->name, *path);
            ck_assert_int_eq(unlink("link.json"), 0);
        }
    }
    ck_assert_str_eq(digest_of("in"), before);
}

START_TEST(no_output_goes_onto_another)
{
    put_class();
    ck_assert_int_eq(symlink("a.csv", "dangling.csv"), 0);
    const char *const *const calls[] = {
        LIST("--out", "a.csv", "--out", "./a.csv"),
        LIST("--out", "a.csv", "--gradebook-out", "dangling.csv"),
        LIST("--feedback", "pages", "--collect", "pages/code"),
        LIST("--feedback", "new/../pages/", "--collect", "pages"),
    };
    for (size_t i = 0; i < COUNT_OF(calls); i++) {
        const char *const *words = calls[i];
        struct ran ran =
            GRADER("batch", "problems", "class", words[0], words[1], words[2], words[3]);
        ck_assert_int_eq(ran.status, 2);
        ASSERT_HAS(ran.err, "clashes with");
    }
    ck_assert_str_eq(names_in("."), "class dangling.csv problems");
}

START_TEST(a_report_replaces_its_like_and_is_never_stale)
{
    put_sum("p");
    put("a.py", "print(5)\n");
    const char *const *call =
        LIST(grader_path(), "judge", "p", "a.py", "--out=p/r.json", "--out=p/r.html",
             "--out=p/r.csv", "--out=p/r.xml", "--out=p/r.md", "--out", put("theirs.md", "x"));
    for (int round = 0; round < 2; round++)
        ck_assert_str_eq(command_run((struct launch){.argv = call}).err, "");
    const char *report = get("p/r.html");
    put("p/problem.json", "{broken");
    put("theirs.md", "mine");
    ck_assert_int_eq(command_run((struct launch){.argv = call}).status, 2);
    ck_assert_str_eq(names_in("p"), "1.ans 1.in problem.json r.csv~ r.html~ r.json~ r.md~ r.xml~");
    ck_assert_str_eq(get("p/r.html~"), report);
    ck_assert_str_eq(get("theirs.md"), "mine");
}

START_TEST(folders_hold_this_run_and_other_peoples_files)
{
    put_sum("p");
    put("class/ada/p.py", "print(4)\n");
    put("class/bob/p.py", "print(5)\n");
    const char *const *call =
        LIST(grader_path(), "batch", "p", "class", "--collect", "code", "--feedback", "pages");
    ck_assert_int_eq(command_run((struct launch){.argv = call}).status, 0);
    ck_assert(folder_remove("class/bob") && rename("class/ada/p.py", "class/ada/main.py") == 0);
    put("pages/notes.html", "mine");
    ck_assert_int_eq(command_run((struct launch){.argv = call}).status, 0);
    ck_assert_str_eq(names_in("code/p"), "ada");
    ck_assert_str_eq(names_in("code/p/ada"), "main.py");
    ck_assert_str_eq(names_in("pages"), ".grader-files ada.html notes.html");

    put("code/p/ada/main.py", "print(4) # why?\n");
    ASSERT_HAS(command_run((struct launch){.argv = call}).err, "main.py has been changed");
    ck_assert_str_eq(get("code/p/ada/main.py"), "print(4) # why?\n");

    ck_assert_int_eq(unlink("pages/.grader-files"), 0); /* as 0.2.0 left it */
    put("p/problem.json", "{broken");
    ck_assert_int_eq(GRADER("batch", "p", "class", "--feedback", "pages").status, 2);
    ck_assert_str_eq(names_in("pages"), "notes.html");
}

START_TEST(a_folder_that_cannot_be_written_whole_stays_as_it_was)
{
    struct error err;
    put("made/a", "old");
    ASSERT_OK(output_folder_replace("made", "out", NULL, &err));
    const char *before = digest_of("out");
    put("made/a", "new");
    ck_assert_int_eq(mkfifo("made/b", 0600), 0);
    ck_assert(!output_folder_replace("made", "out", NULL, &err));
    ck_assert(!output_folder_create("made", "fresh", &err));
    ck_assert_str_eq(digest_of("out"), before);
    ck_assert_str_eq(names_in("."), "made out");

    ck_assert_int_eq(unlink("made/b"), 0);
    put("made/b", "ours");
    put("out/b", "theirs");
    ck_assert(!output_folder_replace("made", "out", NULL, &err));
    ASSERT_HAS(err.text, "out/b is in the way");
    ck_assert_str_eq(text("%s %s", get("out/a"), get("out/b")), "old theirs");
}

START_TEST(with_no_operand_the_problems_are_those_here)
{
    EACH (command, LIST("verify", "generate", "harden")) {
        struct ran ran = GRADER(*command);
        ck_assert_int_eq(ran.status, 2);
        ASSERT_HAS(ran.err, "no problem in this folder");
    }
    EACH (id, LIST("good", "bad")) {
        put_sum(text("problems/%s", *id));
        put(text("problems/%s/solutions/accepted/a.py", *id),
            **id == 'g' ? "print(5)" : "print(4)");
    }
    ck_assert_int_eq(GRADER("verify").status, 1);
    ASSERT_HAS(GRADER("harden", "--json").err, "2 problems here");
    ck_assert_int_eq(chdir("problems"), 0);
    ASSERT_HAS(GRADER("generate", "--check").out, "bad");
    ck_assert_int_eq(chdir("good"), 0);
    ck_assert_int_eq(GRADER("verify").status, 0);
    ck_assert_int_eq(chdir("../bad"), 0);
    ASSERT_HAS(GRADER("harden").err, "bad has nothing to make inputs from");
}

SUITE(outputs)
{
    ADD_LOOP(no_output_goes_onto_an_input, count_commands());
    ADD(no_output_goes_onto_another);
    ADD(a_report_replaces_its_like_and_is_never_stale);
    ADD(folders_hold_this_run_and_other_peoples_files);
    ADD(a_folder_that_cannot_be_written_whole_stays_as_it_was);
    ADD(with_no_operand_the_problems_are_those_here);
}
