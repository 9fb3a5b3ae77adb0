/* The jury's solutions, and what the folders that they are filed in promise. */
#pragma once

#include "base/buffer.h"
#include "package/reader.h"

#define SET_AC VERDICT_BIT(VERDICT_AC)
#define SET_WA VERDICT_BIT(VERDICT_WA)
#define SET_TLE VERDICT_BIT(VERDICT_TLE)
#define SET_MLE VERDICT_BIT(VERDICT_MLE)
#define SET_OLE VERDICT_BIT(VERDICT_OLE)
#define SET_CE VERDICT_BIT(VERDICT_CE)
/* What formats with fewer verdicts than ours call a run-time error. */
#define SET_CRASH (VERDICT_BIT(VERDICT_RTE) | VERDICT_BIT(VERDICT_SV) | SET_MLE | SET_OLE)
#define SET_FAILURE (SET_WA | SET_TLE | SET_CRASH)

enum folder_dialect {
    FOLDERS_NATIVE,
    FOLDERS_LEGACY,
    FOLDERS_2025,
};

/* Adds each entry of each folder under `listing` as a solution named FOLDER/ENTRY. */
bool solutions_read(struct reader *reader, const struct listing *listing,
                    enum folder_dialect dialect);
/* Those in solutions/, and chooses the main one. */
bool solutions_read_usual(struct reader *reader);
/* Pointers to solutions do not survive this. */
struct solution *solutions_add(struct reader *reader, struct source source);
void solution_expect(struct reader *reader, struct solution *solution,
                     struct expectation expectation);
/* For one whose name marks it as the model solution: it is accepted, and bounds the time limit. */
void solution_expect_by_name(struct reader *reader, struct solution *solution);
void solution_expect_score(struct reader *reader, struct solution *solution, const char *origin,
                           double least, double most);
/* Adds the start of each of its files, in which to look for tags. */
void solution_text(struct reader *reader, const struct solution *solution, struct buffer *text);
/* The rest of the line after `tag`, or NULL. */
char *solution_tag(const struct buffer *text, const char *tag);
/* Sets the main solution, once all are added: an accepted one, by preference reference.*. */
void solutions_choose_main(struct reader *reader);
