/* The release number. The Makefile reads it from here. */
#pragma once

#define GRADER_VERSION "0.3.0"
