#include "support.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static FILE *kept;
static int standard_error;

void support_log_begin(void)
{
    kept = tmpfile();
    assert_non_null(kept);
    standard_error = dup(STDERR_FILENO);
    assert_int_equal(setenv("TENON_LOG", "1", 1), 0);
    assert_int_equal(dup2(fileno(kept), STDERR_FILENO), STDERR_FILENO);
}

const char *support_log_end(void)
{
    static char log[4096];
    assert_int_equal(dup2(standard_error, STDERR_FILENO), STDERR_FILENO);
    assert_int_equal(unsetenv("TENON_LOG"), 0);
    const ssize_t length = pread(fileno(kept), log, sizeof log - 1, 0);
    log[length > 0 ? length : 0] = '\0';
    (void)close(standard_error);
    (void)fclose(kept);
    return log;
}
