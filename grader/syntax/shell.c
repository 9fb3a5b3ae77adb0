/* Cutting a shell script into its simple commands. */
#include "syntax/shell.h"

#include "base/buffer.h"
#include "base/list.h"
#include "base/path.h"
#include "base/text.h"

enum { MOST_PARTS = 2000, DEEPEST = 32 };

struct parsing {
    struct arena *arena;
    struct shell_script *script;
    const char *at;
    struct shell_part part;
    struct list words, inputs, outputs;
    struct list document_ends; /* of the here-documents that start on the next line */
    struct error *err;
};

static void drop_parsing(struct parsing *parsing)
{
    list_free(&parsing->words);
    list_free(&parsing->inputs);
    list_free(&parsing->outputs);
    list_free(&parsing->document_ends);
}

/* The end of the quotes or brackets that start at `at`; NULL if they are not closed. */
static const char *past_nested(const char *at, int depth)
{
    int close = *at == '(' ? ')' : (unsigned char)*at;
    for (at++; at && *at && *at != close && depth < DEEPEST;) {
        bool nests = close == ')' ? strchr("'\"`(", *at) != NULL
                                  : close == '"' && *at == '(' && at[-1] == '$';
        if (*at == '\\' && close != '\'' && at[1])
            at += 2;
        else
            at = nests ? past_nested(at, depth + 1) : at + 1;
    }
    return at && *at == close ? at + 1 : NULL;
}

/* Takes a word, without its quotes. */
static bool take_word(struct parsing *parsing, struct list *into)
{
    SCOPED(buffer_free) struct buffer word = {0};
    const char *at = parsing->at;
    while (*at && (!strchr(BLANKS ";&|<>()", *at) ||
                   (*at == '(' && at > parsing->at && strchr("$=", at[-1])))) {
        const char *end =
            strchr("'\"`(", *at) ? past_nested(at, 0) : at + 1 + (*at == '\\' && at[1]);
        if (!end)
            return fail(parsing->err, 0, "a %c is not closed; correct the command", *at);
        bool is_quoted = *at == '\'' || *at == '"';
        const char *from = at + (is_quoted || (*at == '\\' && at[1]));
        if (!text_starts(at, "\\\n"))
            buffer_add(&word, from, (size_t)(end - is_quoted - from));
        at = end;
    }
    list_add(into, buffer_text(&word));
    parsing->at = at;
    return true;
}

static bool take_redirection(struct parsing *parsing)
{
    SCOPED(list_free) struct list no_file = {0};
    const char *start = parsing->at + strspn(parsing->at, DIGITS "&");
    size_t length = strspn(start, "<>&|-");
    SCOPED(drop_text) char *sign = xstrndup(start, length);
    bool is_document = list_has(LIST("<<", "<<-"), sign);
    parsing->script->is_compound |= is_document;
    parsing->at = start + length + strspn(start + length, " \t");
    return take_word(parsing, is_document                             ? &parsing->document_ends
                              : text_is(sign, "<")                    ? &parsing->inputs
                              : list_has(LIST(">", ">>", ">|"), sign) ? &parsing->outputs
                                                                      : &no_file);
}

static void skip_documents(struct parsing *parsing)
{
    EACH (end, parsing->document_ends.items) {
        for (bool ended = false; *parsing->at && !ended;) {
            SCOPED(drop_text) char *line = xstrndup(parsing->at, strcspn(parsing->at, "\n"));
            parsing->at += strlen(line);
            parsing->at += *parsing->at == '\n';
            ended = text_is(text_trim(line), *end);
        }
    }
    list_free(&parsing->document_ends);
}

static bool is_assignment(const char *word)
{
    size_t length = strcspn(word, "=/.- $");
    return length && word[length] == '=';
}

/* Past the programs that only start another, with their options. */
static const char *const *past_wrappers(const char *const *words, bool *sets_variables)
{
    for (bool wrapped = false; words && *words; words++) {
        bool wraps = list_has(LIST("sudo", "timeout", "time", "env", "exec"), *words);
        *sets_variables |= is_assignment(*words);
        if (!wraps && !is_assignment(*words) && !(wrapped && (**words == '-' || is_digit(**words))))
            break;
        wrapped |= wraps;
    }
    return words;
}

static bool end_part(struct parsing *parsing, enum shell_joint joint)
{
    struct shell_script *script = parsing->script;
    struct shell_part part = parsing->part;
    parsing->part = (struct shell_part){0};
    if (!part.end)
        return true;
    const char *const *words = past_wrappers(parsing->words.items, &part.sets_variables);
    part.words = arena_list(parsing->arena, words ? words : (const char *const[]){NULL});
    part.inputs = arena_list(parsing->arena, parsing->inputs.items);
    part.outputs = arena_list(parsing->arena, parsing->outputs.items);
    part.joint = joint;
    *ARENA_PUSH(parsing->arena, script->parts, script->count) = part;
    list_free(&parsing->words);
    list_free(&parsing->inputs);
    list_free(&parsing->outputs);
    return script->count <= MOST_PARTS ||
           fail(parsing->err, 0, "it has more than %d commands", MOST_PARTS);
}

static bool take_joint(struct parsing *parsing)
{
    const char *at = parsing->at;
    enum shell_joint joint = text_starts(at, "&&")   ? JOINT_AND
                             : text_starts(at, "||") ? JOINT_OR
                             : *at == '|'            ? JOINT_PIPE
                                                     : JOINT_NEXT;
    parsing->script->is_compound |= joint == JOINT_NEXT && strchr("()&", *at);
    parsing->at += joint == JOINT_AND || joint == JOINT_OR ? 2 : 1;
    if (*at == '\n')
        skip_documents(parsing);
    return end_part(parsing, joint);
}

static bool take_piece(struct parsing *parsing, bool redirects)
{
    static const char *const keywords[] = {"if", "then", "elif", "else", "fi", "while", "until",
                                           "do", "done", "esac", "{",    "}",  "!",     NULL};
    struct shell_part *part = &parsing->part;
    bool is_first = !part->end;
    if (is_first)
        part->start = (size_t)(parsing->at - parsing->script->text);
    if (!(redirects ? take_redirection(parsing) : take_word(parsing, &parsing->words)))
        return false;
    part->end = (size_t)(parsing->at - parsing->script->text);
    if (is_first && !redirects && list_has(keywords, parsing->words.items[0])) {
        parsing->script->is_compound = true;
        list_free(&parsing->words);
        part->end = 0;
    }
    return true;
}

bool shell_parse(const char *text, struct arena *arena, struct shell_script *script,
                 struct error *err)
{
    *script = (struct shell_script){.text = arena_text(arena, text)};
    SCOPED(drop_parsing)
    struct parsing parsing = {.arena = arena, .script = script, .at = script->text, .err = err};
    while (*parsing.at) {
        const char *at = parsing.at, *sign = at + (*at == '&' ? 1 : strspn(at, DIGITS));
        bool redirects = *sign == '>' || (*sign == '<' && *at != '&');
        if (*at == '#')
            parsing.at += strcspn(at, "\n");
        else if (text_starts(at, "\\\n"))
            parsing.at += 2;
        else if (*at != '\n' && is_blank(*at))
            parsing.at++;
        else if (!redirects && strchr("\n;&|()", *at) ? !take_joint(&parsing)
                                                      : !take_piece(&parsing, redirects))
            return false;
    }
    return end_part(&parsing, JOINT_NEXT);
}

const char *shell_program(const struct shell_part *part)
{
    return *part->words ? path_name(*part->words) : "";
}
