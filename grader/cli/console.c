/* The terminal. */
#include "cli/console.h"

#include "base/buffer.h"
#include "base/clock.h"
#include "base/text.h"

#include <sys/ioctl.h>

#define ERASE_LINE "\r\033[K"

enum { REDRAW_US = 80000, BAR_WIDTH = 24, DEFAULT_WIDTH = 100, ESTIMATE_AFTER_US = 2000000 };

static struct {
    const char *activity;
    int64_t started_us, drawn_us;
    size_t done;
} line;

static bool is_capable(int fd)
{
    const char *terminal = getenv("TERM");
    return isatty(fd) && !(terminal && text_is(terminal, "dumb"));
}

static int width_of(int fd)
{
    struct winsize size;
    return ioctl(fd, TIOCGWINSZ, &size) == 0 && size.ws_col ? size.ws_col : DEFAULT_WIDTH;
}

bool console_is_live(void)
{
    return is_capable(STDERR_FILENO);
}

static void add_bar(struct buffer *text, size_t done, size_t total, int64_t spent_us)
{
    buffer_add_text(text, " [");
    for (size_t i = 0; i < BAR_WIDTH; i++)
        buffer_add_text(text, i * total < done * BAR_WIDTH ? "#" : ".");
    buffer_format(text, "] %zu%%", done * 100 / total);
    if (!done || spent_us < ESTIMATE_AFTER_US)
        return;
    long left = (long)((double)spent_us / (double)done * (double)(total - done) / SECOND_US) + 1;
    buffer_format(text, ", %ld:%02ld left", left / 60, left % 60);
}

void console_progress(const char *activity, size_t done, size_t total)
{
    int64_t now_us = clock_now_us();
    bool anew = !line.activity || !text_is(activity, line.activity) || done < line.done;
    line.done = done;
    if (anew)
        line.started_us = now_us;
    else if (now_us - line.drawn_us < REDRAW_US)
        return;
    line.activity = activity;
    line.drawn_us = now_us;
    SCOPED(buffer_free) struct buffer text = {0};
    buffer_add_text(&text, activity);
    if (total)
        add_bar(&text, LESSER(done, total), total, now_us - line.started_us);
    fprintf(stderr, ERASE_LINE "%.*s", width_of(STDERR_FILENO) - 1, text.bytes);
}

void console_end_progress(void)
{
    if (line.activity)
        fputs(ERASE_LINE, stderr);
    line.activity = NULL;
}

void console_complain(const char *format, ...)
{
    SCOPED(drop_text) char *text = FORMAT_ARGUMENTS(format);
    SCOPED(drop_text) char *shown = text_printable(text, strlen(text));
    console_end_progress();
    fprintf(stderr, "grader: %s\n", shown);
}

void console_clear(void)
{
    console_end_progress();
    fputs(console_is_live() ? "\033[H\033[2J" : "\n", stderr);
}

struct terminal_style console_style_of(int fd)
{
    const char *no_colour = getenv("NO_COLOR");
    return (struct terminal_style){.colour = is_capable(fd) && !(no_colour && *no_colour),
                                   .width = width_of(fd)};
}
