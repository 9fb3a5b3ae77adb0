/* The table of checker protocols. docs/checkers.md describes each. */
#include "model/protocol.h"

#include "base/clock.h"
#include "base/list.h"

#define IN "{input}"
#define OUT "{output}"
#define ANSWER "{answer}"

static const struct protocol_row rows[PROTOCOL_COUNT] = {
    [PROTOCOL_TESTLIB] = {"testlib", LIST(IN, OUT, ANSWER), READ_TESTLIB,
                          .suits_interactors = true},
    [PROTOCOL_KATTIS] = {"kattis", LIST(IN, ANSWER, "{feedback}"), READ_KATTIS,
                         .output_on_stdin = true, .suits_interactors = true, .jury_only = true,
                         .valid_input = 42, .promised_cpu_us = 60 * SECOND_US},
    [PROTOCOL_CMS] = {"cms", LIST(IN, ANSWER, OUT), READ_NUMBER, .scale = SCALE_SHARE},
    [PROTOCOL_SINOL] = {"sinol", LIST(IN, OUT, ANSWER), READ_THREE_LINES, .scale = SCALE_PERCENT},
    [PROTOCOL_LEMON] = {"lemon",
                        LIST(IN, OUT, ANSWER, "{points}", "{score_file}", "{message_file}"),
                        .reader = READ_SCORE_FILE},
    [PROTOCOL_HYDRO] = {"hydro", LIST(IN, OUT, ANSWER), READ_TESTLIB, SCALE_SHARE_OR_PERCENT,
                        .suits_interactors = true},
    [PROTOCOL_UOJ] = {"uoj", LIST(IN, OUT, ANSWER), READ_TESTLIB, SCALE_SHARE,
                      .suits_interactors = true},
    [PROTOCOL_HUSTOJ] = {"hustoj", LIST(IN, ANSWER, OUT), .reader = READ_STATUS},
    [PROTOCOL_QDUOJ] = {"qduoj", LIST(IN, OUT), .reader = READ_STATUS},
    [PROTOCOL_SYZOJ] = {"syzoj", NULL, READ_NUMBER, SCALE_PERCENT, .output_name = "user_out"},
    [PROTOCOL_DMOJ] = {"dmoj", LIST(IN, OUT, ANSWER), READ_ZERO_OR_ONE, .suits_interactors = true},
    [PROTOCOL_COCI] = {"coci", LIST(IN, OUT, ANSWER), READ_FRACTION, .suits_interactors = true},
    [PROTOCOL_PEG] = {"peg", LIST(ANSWER, OUT, IN), .reader = READ_RATIO},
    [PROTOCOL_ATCODER] = {"atcoder", LIST(IN, OUT), READ_SCORE_LINE, .suits_interactors = true,
                          .starts_solution = true},
    [PROTOCOL_SCORER] = {"scorer", LIST(IN, OUT, ANSWER), .reader = READ_SCORER},
};

const struct protocol_row *protocol_row(enum protocol protocol)
{
    return &rows[protocol];
}

bool protocol_find(const char *name, enum protocol *protocol, struct error *err)
{
    const char *names[PROTOCOL_COUNT + 1] = {0};
    for (size_t i = 0; i < PROTOCOL_COUNT; i++)
        names[i] = rows[i].name;
    size_t index = 0;
    if (!list_choose(names, name, &index, err))
        return false;
    *protocol = (enum protocol)index;
    return true;
}

bool score_scale_find(const char *name, enum score_scale *scale, struct error *err)
{
    static const enum score_scale scales[] = {SCALE_SHARE, SCALE_PERCENT, SCALE_POINTS};
    size_t index = 0;
    if (!list_choose(LIST("share", "percent", "points"), name, &index, err))
        return false;
    *scale = scales[index];
    return true;
}
