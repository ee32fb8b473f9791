/* Keeps the student's code apart from the driver: its names, its input and its output. */
#ifndef STUDENT_H
#define STUDENT_H

#include <stdio.h>

/* Where the driver's answers go, since standard output belongs to the student. */
extern FILE *answers;

/* Takes the protocol off standard input and output, and loads the student's library. */
void load_student(void);

/* The student's function of this name. */
void *student_function(const char *name);

/* Copies what the student has printed to `answers`, on one line. */
void answer_with_printed(void);

void discard_printed(void);

/* Ends the driver with a sentence for the student, which kit.toml picks out. */
_Noreturn void fault(const char *format, ...);

#endif
