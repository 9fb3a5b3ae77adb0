/* What can be told of a source without compiling it. */
#include "source/scan.h"

#include "base/buffer.h"
#include "base/code.h"
#include "base/text.h"

#include <ctype.h>
#include <strings.h>

enum { MOST_WORDS = 500 }; /* of imports, and of definitions */

static bool in_word(char c)
{
    return isalnum((unsigned char)c) || c == '_' || (unsigned char)c >= 0x80;
}

static size_t word_length(const char *at)
{
    size_t length = 0;
    while (in_word(at[length]))
        length++;
    return length;
}

/* A quote that its line does not close, as in Rust's 'a, is a token of its own. */
static size_t token_length(const char *at)
{
    if (*at != '"' && *at != '\'')
        return GREATER(word_length(at), 1);
    if (at[1] == *at && at[2] == *at) {
        const char *end = strstr(at + 3, (const char[]){*at, *at, *at, '\0'});
        return end ? (size_t)(end - at) + 3 : strlen(at);
    }
    size_t length = 1;
    while (at[length] && at[length] != '\n' && at[length] != *at)
        length += at[length] == '\\' && at[length + 1] ? 2 : 1;
    return at[length] == *at ? length + 1 : 1;
}

/* A space follows each token, or a line end where the code has one. */
static char *tokenize(const char *code)
{
    struct buffer tokens = {0};
    for (const char *at = code; *at;) {
        size_t length = token_length(at);
        if (*at == '\n' && tokens.length)
            tokens.bytes[tokens.length - 1] = '\n';
        if (!is_blank(*at)) {
            buffer_add(&tokens, at, length);
            buffer_add_text(&tokens, " ");
        }
        at += length;
    }
    return buffer_take(&tokens);
}

static void add_word(struct list *words, const char *word)
{
    if (words->count < MOST_WORDS)
        list_take(words, xstrndup(word, word_length(word)));
}

static bool is_word(const char *at, const char *word)
{
    return word_length(at) == strlen(word) && strncasecmp(at, word, strlen(word)) == 0;
}

static void find_imports(const struct language *language, struct skim *skim)
{
    bool importing = false;
    for (const char *at = skim->tokens; *at; at += GREATER(word_length(at), 1)) {
        importing &= *at != '\n' && *at != ';';
        if (importing && in_word(*at))
            add_word(&skim->imports, at);
        EACH (word, language->syntax.import_words)
            importing |= is_word(at, *word);
    }
}

/* Outside all braces: a word before "(", if "{" then comes before ";"; and a word after "class". */
static void find_definitions(struct skim *skim)
{
    int depth = 0;
    const char *previous = "";
    const char *function = NULL;
    for (const char *at = skim->tokens; *at; at += token_length(at), at += *at != '\0') {
        if (!depth && in_word(*at) && is_word(previous, "class"))
            add_word(&skim->defined, at);
        if (!depth && *at == '(' && !function && in_word(*previous))
            function = previous;
        if (!depth && *at == '{' && function)
            add_word(&skim->defined, function);
        if (strchr("{;#", *at))
            function = NULL;
        depth = GREATER(depth + (*at == '{') - (*at == '}'), 0);
        previous = at;
    }
}

static void find_script_role(const char *code, struct skim *skim)
{
    SCOPED(list_free) struct list lines = {0};
    list_split(&lines, code, "\n");
    bool reads = false, prints = false;
    EACH (line, lines.items) {
        SCOPED(drop_text) char *first = xstrndup(*line, word_length(*line));
        if (!*first || list_has(LIST("def", "class", "import", "from", "function"), first))
            continue;
        if (!skim->script)
            skim->script = SCRIPT_UNCLEAR;
        EACH (word, LIST("__main__", "main", "input", "print", "puts", "console")) {
            if (code_has_word(*line, *word))
                skim->script = SCRIPT_IS_A_PROGRAM;
        }
        EACH (word, LIST("input", "stdin", "STDIN", "gets", "readFileSync"))
            reads |= code_has_word(*line, *word);
        EACH (word, LIST("print", "puts", "console", "echo"))
            prints |= text_is(first, *word);
    }
    skim->solves_when_loaded = reads && prints;
}

void skim_code(const struct language *language, const char *name, const char *code,
               struct skim *skim)
{
    SCOPED(drop_text) char *bare = code_without_comments(name, code, true);
    skim->tokens = tokenize(bare);
    find_imports(language, skim);
    if (!language->syntax.main_marks)
        find_script_role(bare, skim);
    for (char *at = skim->tokens; (at = strchr(at, '\n'));)
        *at = ' ';
    find_definitions(skim);
    EACH (mark, language->syntax.main_marks)
        skim->has_main |= code_has_word(skim->tokens, *mark);
}

void skim_free(struct skim *skim)
{
    free(skim->tokens);
    list_free(&skim->imports);
    list_free(&skim->defined);
}
