/* Splitting a line into words. */
#include "base/shell_words.h"

#include "base/buffer.h"
#include "base/text.h"

/* Moves *line past the word. */
static bool read_word(const char **line, struct buffer *word, struct error *err)
{
    const char *at = *line;
    char quote = '\0';
    for (; *at && (quote || !is_blank(*at)); at++) {
        if (*at == quote || (!quote && (*at == '"' || *at == '\''))) {
            quote = (char)(quote ? '\0' : *at);
            continue;
        }
        if (*at == '\\' && !at[1] && !quote)
            return fail(err, 0, "it ends with a backslash; write it all on one line");
        if (*at == '\\' && (!quote || (quote == '"' && at[1] && strchr("\"\\$`", at[1]))))
            at++;
        buffer_add(word, at, 1);
    }
    *line = at;
    return !quote || fail(err, 0, "a %c is not closed; add the other one", quote);
}

static bool split(const char *line, char comment_mark, struct list *words, struct error *err)
{
    for (line += strspn(line, BLANKS); *line && *line != comment_mark;
         line += strspn(line, BLANKS)) {
        SCOPED(buffer_free) struct buffer word = {0};
        if (!read_word(&line, &word, err))
            return false;
        list_take(words, buffer_take(&word));
    }
    return true;
}

bool shell_words(const char *line, struct list *words, struct error *err)
{
    return split(line, '#', words, err);
}

bool shell_words_without_comments(const char *line, struct list *words, struct error *err)
{
    return split(line, '\0', words, err);
}
