/* Reading a Checktestdata script. Precedence is as in DOMjudge's checktestdata program. */
#include "base/text.h"
#include "jury/checktestdata/regex.h"
#include "jury/checktestdata/script.h"

enum { LARGEST_KIB = 256, MOST_SLOTS = 1000, DEEPEST = 100, LONGEST_CHAIN = 1000, SHOWN = 20 };

#define LOWER_CASE "abcdefghijklmnopqrstuvwxyz"

/*
 * What each word takes in its brackets: an integer, float, string or any expression; a test; a
 * variable to assign; a name, assignment, command or option. It may stop anywhere after "?", and
 * "+" repeats the last.
 */
static const struct {
    const char *name, *takes;
} words[] = {
    [NODE_SPACE] = {"SPACE", ""},       [NODE_NEWLINE] = {"NEWLINE", ""},
    [NODE_EOF] = {"EOF", ""},           [NODE_INT] = {"INT", "ii?v"},
    [NODE_FLOAT] = {"FLOAT", "ff?vo"},  [NODE_FLOATP] = {"FLOATP", "ffii?vo"},
    [NODE_STRING] = {"STRING", "s"},    [NODE_REGEX] = {"REGEX", "s?v"},
    [NODE_ASSERT] = {"ASSERT", "t"},    [NODE_SET] = {"SET", "a?+"},
    [NODE_UNSET] = {"UNSET", "n?+"},    [NODE_REP] = {"REP", "i?c"},
    [NODE_REPI] = {"REPI", "vi?c"},     [NODE_WHILE] = {"WHILE", "t?c"},
    [NODE_WHILEI] = {"WHILEI", "vt?c"}, [NODE_IF] = {"IF", "t"},
    [NODE_ELSE] = {"ELSE", ""},         [NODE_END] = {"END", ""},
    [NODE_FIXED] = {"FIXED", ""},       [NODE_SCIENTIFIC] = {"SCIENTIFIC", ""},
    [NODE_ISEOF] = {"ISEOF", ""},       [NODE_MATCH] = {"MATCH", "s"},
    [NODE_UNIQUE] = {"UNIQUE", "n?+"},  [NODE_INARRAY] = {"INARRAY", "en"},
    [NODE_STRLEN] = {"STRLEN", "s"},
};

/* From the loosest to the tightest, and all from the left. */
enum { LOGIC, COMPARISON, SUM, PRODUCT, POWER };
static const struct {
    const char *text;
    int level;
    enum node_kind kind;
} operators[] = {
    {"&&", LOGIC, NODE_AND},
    {"||", LOGIC, NODE_OR},
    {"<=", COMPARISON, NODE_COMPARISON},
    {">=", COMPARISON, NODE_COMPARISON},
    {"==", COMPARISON, NODE_COMPARISON},
    {"!=", COMPARISON, NODE_COMPARISON},
    {"<", COMPARISON, NODE_COMPARISON},
    {">", COMPARISON, NODE_COMPARISON},
    {"+", SUM, NODE_ARITHMETIC},
    {"-", SUM, NODE_ARITHMETIC},
    {"*", PRODUCT, NODE_ARITHMETIC},
    {"/", PRODUCT, NODE_ARITHMETIC},
    {"%", PRODUCT, NODE_ARITHMETIC},
    {"^", POWER, NODE_ARITHMETIC},
};

/* After a fault, `at` is where it lies. */
struct parser {
    struct ctd_script *script;
    struct arena *arena;
    const char *at;
    int depth;
    struct error *err;
};

/* Moves on to the next token, and returns its first character. */
static char peek(struct parser *parser)
{
    while (is_blank(*parser->at) || *parser->at == '#')
        parser->at += *parser->at == '#' ? strcspn(parser->at, "\n") : 1;
    return *parser->at;
}

static bool take(struct parser *parser, const char *token)
{
    bool is_next = peek(parser) && text_starts(parser->at, token);
    parser->at += is_next ? strlen(token) : 0;
    return is_next;
}

static bool lacks(struct parser *parser, const char *wanted)
{
    if (!peek(parser))
        return fail(parser->err, 0, "expected %s, found the end of the script", wanted);
    SCOPED(drop_text) char *found = text_visible(parser->at, strcspn(parser->at, "\n"), SHOWN);
    return fail(parser->err, 0, "expected %s, found \"%s\"", wanted, found);
}

static bool expect(struct parser *parser, const char *token)
{
    SCOPED(drop_text) char *quoted = xformat("\"%s\"", token);
    return take(parser, token) || lacks(parser, quoted);
}

static struct node *new_node(struct parser *parser, enum node_kind kind)
{
    struct node *node = arena_alloc(parser->arena, sizeof *node);
    node->kind = kind;
    node->start = node->end = parser->at;
    return node;
}

/* This and the parse_ functions give NULL or false after a fault, and pass such a NULL on. */
static bool add_arg(struct parser *parser, struct node *node, const struct node *arg)
{
    if (!arg)
        return false;
    *ARENA_PUSH(parser->arena, node->args.items, node->args.count) = arg;
    if (node->kind == NODE_ARITHMETIC)
        node->sure_kind = GREATER(node->sure_kind, arg->sure_kind);
    node->height = GREATER(node->height, arg->height + 1);
    return node->height <= LONGEST_CHAIN ||
           fail(parser->err, 0, "an expression has over %d operators in a row", LONGEST_CHAIN);
}

static const struct node *as_kind(struct parser *parser, bool is_test, const struct node *node)
{
    if (!node || is_test == (node->kind <= NODE_COMPARISON))
        return node;
    parser->at = node->start;
    lacks(parser, is_test ? "a test such as a < b" : "a value and not a test");
    return NULL;
}

static bool go_deeper(struct parser *parser)
{
    return ++parser->depth <= DEEPEST ||
           fail(parser->err, 0, "it is nested over %d levels deep", DEEPEST);
}

static const struct node *parse_level(struct parser *parser, int level);

static const struct node *parse_expression(struct parser *parser, bool is_test)
{
    return as_kind(parser, is_test, parse_level(parser, LOGIC));
}

/* A fault that shows only as the script runs would count against the input. */
static const struct node *parse_value(struct parser *parser, enum value_kind kind)
{
    const struct node *node = parse_expression(parser, false);
    if (!node || node->kind == NODE_VARIABLE || value_kind_suits(node->sure_kind, kind))
        return node;
    parser->at = node->start;
    lacks(parser, value_kind_name(kind));
    return NULL;
}

static struct node *parse_name(struct parser *parser)
{
    struct ctd_script *script = parser->script;
    if (!peek(parser) || !strchr(LOWER_CASE, *parser->at)) {
        lacks(parser, "a variable");
        return NULL;
    }
    struct node *node = new_node(parser, NODE_VARIABLE);
    node->length = strspn(parser->at, LOWER_CASE DIGITS);
    node->text = arena_take(parser->arena, xstrndup(parser->at, node->length));
    parser->at += node->length;
    while (node->slot < script->name_count && !text_is(script->names[node->slot].text, node->text))
        node->slot++;
    if (node->slot == MOST_SLOTS) {
        error_set(parser->err, 0, "it has over %d variables", MOST_SLOTS);
        return NULL;
    }
    if (node->slot == script->name_count)
        *ARENA_PUSH(parser->arena, script->names, script->name_count) =
            (struct variable_name){node->text, .first_use = node->start};
    return node;
}

static const struct node *parse_variable(struct parser *parser)
{
    struct node *node = parse_name(parser);
    if (!node || !take(parser, "["))
        return node;
    do {
        if (!add_arg(parser, node, parse_value(parser, VALUE_INTEGER)))
            return NULL;
    } while (take(parser, ","));
    return expect(parser, "]") ? node : NULL;
}

static const struct node *parse_assigned(struct parser *parser)
{
    const struct node *node = parse_variable(parser);
    if (node)
        parser->script->names[node->slot].is_assigned = true;
    return node;
}

static const struct node *parse_number(struct parser *parser)
{
    struct node *node = new_node(parser, NODE_NUMBER);
    const char *at = parser->at + strspn(parser->at, DIGITS);
    if (*parser->at == '0' && at > parser->at + 1) { /* some programs take it for octal */
        lacks(parser, "a number without leading zeros");
        return NULL;
    }
    at += *at == '.' ? 1 + strspn(at + 1, DIGITS) : 0;
    const char *exponent = *at == 'e' || *at == 'E' ? at + 1 + (at[1] == '+' || at[1] == '-') : "";
    node->text = parser->at;
    parser->at = is_digit(*exponent) ? exponent + strspn(exponent, DIGITS) : at;
    node->length = (size_t)(parser->at - node->text);
    node->sure_kind = strspn(node->text, DIGITS) < node->length ? VALUE_FLOAT : VALUE_INTEGER;
    return node;
}

/* Adds what a backslash at `at` stands for, and returns what follows. */
static const char *add_escape(const char *at, struct buffer *text)
{
    static const char letters[] = "ntrbf\"\\", meanings[] = "\n\t\r\b\f\"\\";
    size_t digits = LESSER(strspn(at + 1, "01234567"), 3);
    const char *letter = at[1] ? strchr(letters, at[1]) : NULL;
    if (at[1] == '\n')
        return at + 2;
    unsigned char byte = digits ? 0 : letter ? meanings[letter - letters] : '\\';
    for (size_t i = 1; i <= digits; i++)
        byte = 8 * byte + (at[i] - '0');
    buffer_add(text, &byte, 1);
    return at + 1 + (letter ? 1 : digits);
}

static const struct node *parse_text(struct parser *parser)
{
    struct node *node = new_node(parser, NODE_TEXT);
    SCOPED(buffer_free) struct buffer text = {0};
    const char *at = parser->at + 1;
    while (*at && *at != '"') {
        if (*at == '\\')
            at = add_escape(at, &text);
        else
            buffer_add(&text, at++, 1);
    }
    if (!*at) {
        error_set(parser->err, 0, "a string has no closing quote");
        return NULL;
    }
    parser->at = at + 1;
    node->sure_kind = VALUE_STRING;
    node->length = text.length;
    node->text =
        memcpy(arena_alloc(parser->arena, text.length + 1), buffer_text(&text), text.length);
    return node;
}

static struct node *parse_word(struct parser *parser, enum node_kind first, enum node_kind last,
                               const char *wanted);

static bool parse_arg(struct parser *parser, struct node *node, char kind)
{
    switch (kind) {
    case 'i':
        return add_arg(parser, node, parse_value(parser, VALUE_INTEGER));
    case 'f':
        return add_arg(parser, node, parse_value(parser, VALUE_FLOAT));
    case 's':
        return add_arg(parser, node, parse_value(parser, VALUE_STRING));
    case 'v':
        return add_arg(parser, node, parse_assigned(parser));
    case 'n':
        return add_arg(parser, node, parse_name(parser));
    case 'a':
        return parse_arg(parser, node, 'v') && expect(parser, "=") && parse_arg(parser, node, 'e');
    case 'c':
        return add_arg(parser, node, parse_word(parser, NODE_SPACE, NODE_UNSET, "a separator"));
    case 'o':
        return add_arg(parser, node,
                       parse_word(parser, NODE_FIXED, NODE_SCIENTIFIC, "FIXED or SCIENTIFIC"));
    default:
        return add_arg(parser, node, parse_expression(parser, kind == 't'));
    }
}

static bool parse_args(struct parser *parser, struct node *node)
{
    const char *next = words[node->kind].takes;
    if (!*next)
        return true;
    char kind = *next++;
    bool parsed = expect(parser, "(") && parse_arg(parser, node, kind), may_stop = false;
    while (parsed && *next) {
        may_stop |= *next == '?';
        next += *next == '?';
        if (may_stop && peek(parser) != ',')
            break;
        if (*next != '+')
            kind = *next++;
        parsed = expect(parser, ",") && parse_arg(parser, node, kind);
    }
    return parsed && expect(parser, ")");
}

/* A literal one is tried here, so that its fault is the script's and not an input's. */
static bool add_pattern(struct parser *parser, struct node *node)
{
    const struct node *source = node->args.items[0];
    SCOPED(regex_free) struct regex regex = {0};
    node->slot = parser->script->pattern_count++;
    if (node->slot == MOST_SLOTS)
        return fail(parser->err, 0, "it has over %d regular expressions", MOST_SLOTS);
    return source->kind != NODE_TEXT ||
           regex_compile(&(struct buffer){(char *)source->text, .length = source->length}, &regex,
                         parser->err);
}

/* With its brackets. The longest word wins, as no space need follow one. */
static struct node *parse_word(struct parser *parser, enum node_kind first, enum node_kind last,
                               const char *wanted)
{
    peek(parser);
    struct node *node = new_node(parser, first);
    size_t length = 0;
    for (enum node_kind kind = first; kind <= last; kind++) {
        const char *name = words[kind].name;
        if (name && text_starts(parser->at, name) && strlen(name) > length) {
            node->kind = kind;
            length = strlen(name);
        }
    }
    parser->at += length;
    if (!(length || lacks(parser, wanted)) || !parse_args(parser, node) ||
        (node->kind == NODE_REGEX && !add_pattern(parser, node)))
        return NULL;
    if (node->kind == NODE_UNSET) { /* which does no harm to one that has no value */
        EACH_IN (name, node->args.items, node->args.count)
            parser->script->names[(*name)->slot].is_assigned = true;
    }
    if (node->kind == NODE_INARRAY)
        parser->script->names[node->args.items[1]->slot].is_searched = true;
    node->end = parser->at;
    return node;
}

/* A "!" denies all that follows it, && and || included; and -x is 0 - x. */
static const struct node *parse_prefixed(struct parser *parser)
{
    static const struct node zero = {NODE_NUMBER, .text = "0", .length = 1};
    bool is_not = *parser->at == '!';
    struct node *node = new_node(parser, is_not ? NODE_NOT : NODE_ARITHMETIC);
    parser->at++;
    node->text = "-";
    const struct node *operand = parse_level(parser, is_not ? LOGIC : POWER);
    return (is_not || add_arg(parser, node, &zero)) &&
                   add_arg(parser, node, as_kind(parser, is_not, operand))
               ? node
               : NULL;
}

static const struct node *parse_operand(struct parser *parser)
{
    char first = peek(parser);
    if (first == '!' || first == '-')
        return parse_prefixed(parser);
    if (first == '"')
        return parse_text(parser);
    if (is_digit(first))
        return parse_number(parser);
    if (first >= 'a' && first <= 'z')
        return parse_variable(parser);
    if (!take(parser, "("))
        return parse_word(parser, NODE_ISEOF, NODE_STRLEN,
                          "a value, a test or a variable in lower case");
    const struct node *inner = parse_level(parser, LOGIC);
    return inner && expect(parser, ")") ? inner : NULL;
}

static const struct node *parse_level(struct parser *parser, int level)
{
    if (level > POWER) {
        const struct node *operand = go_deeper(parser) ? parse_operand(parser) : NULL;
        parser->depth--;
        return operand;
    }
    const struct node *left = parse_level(parser, level + 1);
    for (size_t i = 0; left && i < COUNT_OF(operators);) {
        if (operators[i].level != level || !take(parser, operators[i].text)) {
            i++;
            continue;
        }
        struct node *node = new_node(parser, operators[i].kind);
        node->start = left->start;
        node->text = operators[i].text;
        bool parsed =
            add_arg(parser, node, as_kind(parser, level == LOGIC, left)) &&
            add_arg(parser, node, as_kind(parser, level == LOGIC, parse_level(parser, level + 1)));
        left = parsed ? node : NULL;
        i = 0;
    }
    return left;
}

static bool parse_commands(struct parser *parser, struct nodes *commands);

static bool parse_body(struct parser *parser, struct node *node)
{
    bool parsed = go_deeper(parser) && parse_commands(parser, &node->body) &&
                  (node->kind != NODE_IF || !take(parser, words[NODE_ELSE].name) ||
                   parse_commands(parser, &node->otherwise));
    parser->depth--;
    if (parsed && !peek(parser)) {
        parser->at = node->start;
        return fail(parser->err, 0, "this %s has no END", words[node->kind].name);
    }
    return parsed && expect(parser, words[NODE_END].name);
}

/* Up to an ELSE, an END or the end. */
static bool parse_commands(struct parser *parser, struct nodes *commands)
{
    while (peek(parser) && !text_starts(parser->at, words[NODE_ELSE].name) &&
           !text_starts(parser->at, words[NODE_END].name)) {
        struct node *node = parse_word(parser, NODE_SPACE, NODE_IF, "a command");
        if (!node || (node->kind >= NODE_REP && !parse_body(parser, node)))
            return false;
        *ARENA_PUSH(parser->arena, commands->items, commands->count) = node;
    }
    return true;
}

bool ctd_parse(const char *text, struct arena *arena, const struct ctd_script **script,
               struct error *err)
{
    if (strlen(text) > LARGEST_KIB * KIB)
        return fail(err, 0, "it is above %d KiB", LARGEST_KIB);
    if (!values_load(err))
        return false;
    struct ctd_script *made = arena_alloc(arena, sizeof *made);
    made->text = arena_text(arena, text);
    struct parser parser = {made, arena, made->text, .err = err};
    if (!parse_commands(&parser, &made->commands) ||
        (peek(&parser) && !lacks(&parser, "a command")))
        return fail_in(err, "line %zu", text_line_at(made->text, parser.at));
    EACH_IN (name, made->names, made->name_count) {
        if (!name->is_assigned)
            return fail(err, 0, "line %zu: nothing gives %.100s a value",
                        text_line_at(made->text, name->first_use), name->text);
    }
    *ARENA_PUSH(arena, made->commands.items, made->commands.count) = new_node(&parser, NODE_EOF);
    *script = made;
    return true;
}
