/*
 * Running Java programs in a JVM that has started already, one for each thread in a series. One
 * program could reach the next through it, so it is only for changed copies of the jury's own.
 */
#pragma once

#include "compile/program.h"
#include "compile/warm.h"
#include "source/bundle.h"

/* Whether it is a Java program that keeps to System.in and System.out, as far as its text tells. */
bool warm_java_suits(const struct program *program, const struct bundle *bundle);

struct invocation;

/* As warm_run(), for a program with `warm_classes`. Memory is not measured. */
enum warm_outcome warm_java_run(struct invocation *cold, struct error *err);
/* Ends this thread's JVM, if it has one. */
void warm_java_close(void);
