/* The conventions by which checkers, interactors and managers are called, and answer. */
#pragma once

#include "base/error.h"

#include <stdint.h>

enum protocol {
    PROTOCOL_TESTLIB,
    PROTOCOL_KATTIS,
    PROTOCOL_CMS,
    PROTOCOL_SINOL,
    PROTOCOL_LEMON,
    PROTOCOL_HYDRO,
    PROTOCOL_UOJ,
    PROTOCOL_HUSTOJ,
    PROTOCOL_QDUOJ,
    PROTOCOL_SYZOJ,
    PROTOCOL_DMOJ,
    PROTOCOL_COCI,
    PROTOCOL_PEG,
    PROTOCOL_ATCODER,
    PROTOCOL_SCORER,
    PROTOCOL_COUNT,
};

/* Where a tool's verdict is found. Each has its function in check/. */
enum verdict_reader {
    READ_TESTLIB,     /* the exit status, and a score on standard error */
    READ_KATTIS,      /* the exit status 42 or 43, and files in the feedback folder */
    READ_NUMBER,      /* a score on standard output */
    READ_THREE_LINES, /* OK, a comment and a percentage on standard output */
    READ_SCORE_FILE,  /* points in {score_file} */
    READ_STATUS,      /* the exit status 0 accepts, and any other rejects */
    READ_ZERO_OR_ONE, /* the exit status 0 accepts, and 1 rejects */
    READ_FRACTION,    /* the same, or the status 7 and "partial A/B" on standard error */
    READ_RATIO,       /* the same, and two numbers on standard output may give a share */
    READ_SCORE_LINE,  /* a line "Score = N", in which 0 rejects */
    READ_SCORER,      /* as testlib, or else that line or a printed number */
};

/* What a checker's number is. */
enum score_scale {
    SCALE_UNSTATED, /* any number but 0 is a judge error */
    SCALE_SHARE,
    SCALE_PERCENT,
    SCALE_POINTS,
    SCALE_SHARE_OR_PERCENT, /* Hydro's rule: a share up to 1, and a percentage above that */
};

struct protocol_row {
    const char *name;
    /*
     * {input}, {output} and {answer} are files, {feedback} is the working folder, {points} is what
     * the test is worth, and {score_file} and {message_file} are for the tool to write.
     */
    const char *const *args;
    enum verdict_reader reader;
    enum score_scale scale;  /* unless the problem states another */
    const char *output_name; /* of the output's file, if tools count on it */
    bool output_on_stdin;    /* such an interactor writes no file for a checker */
    bool suits_interactors;  /* it leaves standard output free */
    bool starts_solution; /* such an interactor runs the command {solution}, and reads the input */
    bool jury_only;       /* a contestant does not see its message, even on a sample */
    int valid_input;      /* an input validator's exit status for a valid input */
    int64_t promised_cpu_us; /* to a checker, where that is more than jury tools get */
};

const struct protocol_row *protocol_row(enum protocol protocol);
/* The errors of these list the names. */
bool protocol_find(const char *name, enum protocol *protocol, struct error *err);
bool score_scale_find(const char *name, enum score_scale *scale, struct error *err);
