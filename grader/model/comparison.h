/* How an output is held against the answer where there is no checker. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Only COMPARE_TEXT and COMPARE_BYTES tell CRLF from LF, or mind a missing last line end. */
enum comparison_mode {
    COMPARE_TOKENS,
    COMPARE_TOKENS_BY_LINE,
    COMPARE_TRIMMED_LINES, /* blanks at the end of a line do not count */
    COMPARE_LINES,
    COMPARE_TEXT, /* the answer's bytes, with LF after every line */
    COMPARE_BYTES,
    COMPARE_SORTED_LINES, /* each line by its tokens */
    COMPARE_SORTED_TOKENS,
    COMPARE_CHARACTERS, /* in any order and letter case, without white space */
    /*
     * Each right line earns a share. Without line_weights, lines are trimmed and too many earn
     * nothing; with them, BLANK_LINES_COUNT asks for as many lines as the answer has.
     */
    COMPARE_SHARE_OF_LINES,
    COMPARE_ENDS_WITH, /* the answer's words, after any prompt */
    COMPARE_CONTAINS,
    COMPARE_NUMBERS, /* whatever text is around them */
    COMPARE_REGEX,   /* the answer is a pattern */
    /* GitHub Classroom's. With exact_space, the output's CRLF is not taken for LF. */
    COMPARE_CLASSROOM_EXACT,
    COMPARE_CLASSROOM_INCLUDED,
    COMPARE_CLASSROOM_REGEX,
    COMPARE_VPL, /* the answer is a case's outputs as written, with VPL_ALTERNATIVE between them */
};

#define VPL_ALTERNATIVE "\n--- or ---\n"

enum blank_lines {
    BLANK_LINES_FORGIVEN_AT_END,
    BLANK_LINES_IGNORED,
    BLANK_LINES_COUNT,
};

struct comparison {
    enum comparison_mode mode;
    enum blank_lines blank_lines; /* for the modes that go by line */
    bool mode_is_own;             /* the test states it, so a rule for all tests leaves it */
    bool ignore_case;
    bool exact_space; /* for COMPARE_TOKENS */
    bool numeric;     /* a token within either tolerance of the jury's number passes */
    double absolute_tolerance, relative_tolerance;
    const double *line_weights;
    size_t line_weight_count;
};
