/* Writing the final state to files, of which "-" is standard output. */
#ifndef EULER_OUTPUT_H
#define EULER_OUTPUT_H

#include "field.h"
#include "options.h"

#include <stdio.h>

/* Refuses, before a long run and without touching any file, what plainly could not be written. */
tenon_status output_check(const options *chosen);

tenon_status output_write(const options *chosen, const field *state);

/* The formats. They leave it to their caller to find errors of the stream. */
typedef tenon_status format_writer(FILE *file, const options *chosen, const field *state);
format_writer csv_write, vtk_write, picture_write;

/* Refuses a picture if the program was built without libpng. */
tenon_status picture_check(void);

#endif
