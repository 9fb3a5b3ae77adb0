/* What a tool wrote: its reasons, the trace of a crash, and what it may only be quoting. */
#include "check/readers.h"

#include "base/file.h"
#include "base/text.h"
#include "compile/ending.h"

#include <sys/mman.h>

enum { SHOWN_STREAM_BYTES = RUN_ERRORS_KEPT / 2, SHOWN_FILE_BYTES = 4096 };

static char *shown(const struct buffer *content, size_t most)
{
    SCOPED(drop_text) char *text = text_excerpt(buffer_text(content), content->length, most);
    return xstrdup(text_trim(text));
}

char *tool_errors(const struct tool_run *run)
{
    if (run->errors.length <= SHOWN_STREAM_BYTES)
        return shown(&run->errors, SHOWN_STREAM_BYTES);
    /* One long line is a reason that quotes too much; many lines are a log, which it follows. */
    const char *line_end = memchr(run->errors.bytes, '\n', SHOWN_STREAM_BYTES);
    return line_end ? ending_errors(&run->call.result) : shown(&run->errors, SHOWN_STREAM_BYTES);
}

char *tool_reason(const struct tool_run *run)
{
    SCOPED(drop_text) char *errors = tool_errors(run);
    SCOPED(drop_text) char *printed = shown(&run->printed, SHOWN_STREAM_BYTES);
    return xformat("%s%s%s", errors, *errors && *printed ? "\n" : "", printed);
}

char *tool_file(const struct tool_run *run, const char *name)
{
    SCOPED(drop_fd) int fd = sandbox_fetch(run->call.sandbox, name);
    SCOPED(buffer_free) struct buffer content = {0};
    if (fd < 0 || !fd_read(fd, 0, SHOWN_FILE_BYTES + 4, &content))
        return NULL;
    return shown(&content, SHOWN_FILE_BYTES);
}

/* Whether `text` starts with `words`, white space aside: tools read tokens and join them anew. */
static bool starts_alike(const char *text, const char *text_end, const char *words,
                         const char *words_end)
{
    for (; words < words_end; words++) {
        if (is_blank(*words))
            continue;
        while (text < text_end && is_blank(*text))
            text++;
        if (text == text_end || *text++ != *words)
            return false;
    }
    return true;
}

bool output_has(const struct tool_answer *answer, const char *words, size_t length)
{
    const char *words_end = words + length;
    while (words < words_end && is_blank(*words))
        words++;
    size_t size = (size_t)fd_size(answer->output);
    if (!size || words == words_end)
        return false;
    char *text = mmap(NULL, size, PROT_READ, MAP_PRIVATE, answer->output, 0);
    if (text == MAP_FAILED)
        return true;
    const char *end = text + size, *at = memchr(text, *words, size);
    while (at && !starts_alike(at, end, words, words_end))
        at = memchr(at + 1, *words, (size_t)(end - at - 1));
    munmap(text, size);
    return at != NULL;
}

static const char *find_from(const struct buffer *text, const char *from, const char *sign)
{
    return memmem(from, (size_t)(text->bytes + text->length - from), sign, strlen(sign));
}

/* All the signs must come in their order, and the last must be on a line that is no quotation. */
static bool shows_trace(const struct tool_answer *answer, const char *const *signs)
{
    enum { MOST_TRIED = 16 }; /* each costs a pass over the output */
    const struct buffer *errors = &answer->run->errors;
    const char *at = signs ? errors->bytes : NULL;
    for (; at && signs[1]; signs++)
        at = find_from(errors, at, *signs);
    const char *lines[MOST_TRIED];
    size_t count = 0;
    for (; at && (at = find_from(errors, at, *signs)); at++)
        lines[count++ % MOST_TRIED] = at + strspn(at, BLANKS);
    for (size_t i = 0; i < LESSER(count, MOST_TRIED); i++) {
        if (!output_has(answer, lines[i], strcspn(lines[i], "\n")))
            return true;
    }
    return false;
}

bool tool_crashed(const struct tool_answer *answer)
{
    const struct language *own = answer->run->program->language;
    if (!answer->run->errors.length || own->extensions)
        return shows_trace(answer, own->runtime.crash_signs);
    /* A script or a ready executable may be written in anything. */
    for (size_t i = 0; i < language_count(); i++) {
        if (shows_trace(answer, language_at(i)->runtime.crash_signs))
            return true;
    }
    return false;
}
