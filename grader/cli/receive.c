/* `grader receive [FOLDER]` */
#include "cli/receive.h"

#include "base/file.h"
#include "base/folder.h"
#include "base/interrupt.h"
#include "base/text.h"
#include "cli/console.h"
#include "commands/receive/companion.h"
#include "commands/receive/server.h"
#include "report/formatting.h"
#include "report/terminal/screen.h"

enum { DEFAULT_PORT = 10043 }; /* one of those that the extension tries by itself */

struct reception {
    const char *folder;   /* "" for the current one */
    const char *template; /* or NULL */
    struct list batches;  /* the id of each problem's batch so far */
    bool batch_complete;
};

static void announce(const struct companion_task *task, const char *folder, bool is_new,
                     const char *source)
{
    const struct screen screen = {stdout, console_style()};
    screen_say(&screen, TONE_STRONG, "%s", folder);
    if (is_new)
        screen_say(
            &screen, TONE_PLAIN, "  %s, %s, %s", format_count(task->sample_count, "sample").text,
            format_time(task->limits.time_us).text, format_memory(task->limits.memory_bytes).text);
    else
        screen_say(&screen, TONE_PLAIN, "  is there already");
    if (task->input_file)
        screen_say(&screen, TONE_PLAIN, ", reads %s", task->input_file);
    if (task->output_file)
        screen_say(&screen, TONE_PLAIN, ", writes %s", task->output_file);
    if (source)
        screen_say(&screen, TONE_PLAIN, "; edit %s", source);
    screen_end_line(&screen);
    EACH (note, task->notes.items)
        screen_line(&screen, TONE_FAINT, "  note: %s", *note);
    fflush(stdout);
}

/* The problems of a contest come one by one. */
static void count_towards_batch(struct reception *reception, const struct companion_task *task)
{
    size_t count = 0;
    list_add(&reception->batches, task->batch_id ? task->batch_id : "");
    EACH (id, reception->batches.items)
        count += text_is(*id, task->batch_id ? task->batch_id : "");
    reception->batch_complete = reception->batch_complete || count >= task->batch_size;
}

static bool take_problem(struct reception *reception, const cJSON *json, struct error *err)
{
    SCOPED(companion_free) struct companion_task task = {0};
    if (!companion_read(json, &task, err))
        return fail_in(err, "not a problem from Competitive Companion");
    count_towards_batch(reception, &task);
    SCOPED(drop_text) char *folder = NULL;
    bool is_new = false;
    SCOPED(drop_text) char *source = NULL;
    if (!companion_save(&task, reception->folder, &folder, &is_new, err) ||
        (reception->template &&
         !companion_start_source(&task, folder, reception->template, &source, err)))
        return fail_in(err, "\"%.100s\"", task.name);
    announce(&task, folder, is_new, source);
    return true;
}

static void tell_refusal(void *context, const char *reason)
{
    (void)context;
    SCOPED(drop_text) char *line = format_line(reason);
    console_complain("refused: %s", line);
}

static bool take_body(void *context, const struct buffer *body, struct error *err)
{
    SCOPED(drop_json) cJSON *json = NULL;
    if (!json_parse(buffer_text(body), body->length, &json, err))
        return fail_in(err, "not a problem from Competitive Companion");
    return take_problem(context, json, err);
}

static bool receive(const struct arguments *arguments, struct reception *reception,
                    struct error *err)
{
    const struct server_calls calls = {take_body, tell_refusal, reception};
    SCOPED(server_close) struct server *server = NULL;
    SCOPED(drop_fd) int template = -1;
    if (reception->template && !file_open(reception->template, &template, err))
        return fail_in(err, "--template");
    if (!server_open(arguments->port.given ? arguments->port.number : DEFAULT_PORT, &calls, &server,
                     err) ||
        (*reception->folder && !folder_make(reception->folder, err)))
        return false;
    fprintf(stderr, "Listening on port %d. Press Competitive Companion's button on a problem.\n",
            server_port(server));
    while (!interrupted() &&
           !(arguments->once && reception->batch_complete && !server_is_busy(server))) {
        if (!server_serve(server, err))
            return false;
    }
    return true;
}

enum status receive_run(const struct arguments *arguments)
{
    struct reception reception = {.folder =
                                      arguments->operands.count ? arguments->operands.items[0] : "",
                                  .template = arguments->template};
    struct error err;
    bool served = receive(arguments, &reception, &err);
    list_free(&reception.batches);
    interrupt_forget();
    if (!served)
        console_complain("%s", err.text);
    return served ? STATUS_GOOD : STATUS_WRONG_CALL;
}
