#include "run.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

char printed[8192];

int run_euler(const char *format, ...)
{
    char options[512], command[600];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(options, sizeof options, format, arguments);
    va_end(arguments);

    /* Through a variable, so that the shell does not read the path. */
    assert_int_equal(setenv("EULER", support_path("bin/tenon-euler"), 1), 0);
    snprintf(command, sizeof command, "\"$EULER\" 2>&1 %s", options);
    FILE *pipe = popen(command, "r");
    assert_non_null(pipe);
    printed[fread(printed, 1, sizeof printed - 1, pipe)] = '\0';
    const int status = pclose(pipe);
    assert_true(WIFEXITED(status));
    return WEXITSTATUS(status);
}

double *read_csv(const char *path, const char *header, int rows)
{
    int columns = 1;
    for (const char *c = header; *c; ++c)
        columns += *c == ',';
    double *numbers = calloc((size_t)rows * (size_t)columns, sizeof *numbers);
    FILE *file = fopen(path, "r");
    char line[512];
    assert_true(numbers && file && fgets(line, sizeof line, file));
    line[strcspn(line, "\n")] = '\0';
    assert_string_equal(line, header);
    for (int row = 0; row < rows; ++row) {
        char *next = line;
        assert_non_null(fgets(line, sizeof line, file));
        for (int column = 0; column < columns; ++column) {
            numbers[row * columns + column] = strtod(next, &next);
            assert_int_equal(*next++, column + 1 < columns ? ',' : '\n');
        }
    }
    assert_null(fgets(line, sizeof line, file));
    fclose(file);
    return numbers;
}
