/* tenon-euler: a small solver of the Euler equations on a grid of patches. See docs/euler.md. */
#include "evolve.h"
#include "output.h"

enum {
    EXIT_USAGE = 2
};

static tenon_status write_results(const solver *self, const options *chosen)
{
    field state;
    tenon_status status = solver_read(self, chosen->end_time, &state);
    if (!status)
        status = field_check(&state);
    if (!status)
        status = output_write(chosen, &state);
    free(state.values);
    return status;
}

static tenon_status run(const options *chosen, solver *self)
{
    TRY(output_check(chosen));
    TRY(solver_open(chosen, self));
    TRY(evolve(self, chosen));
    return write_results(self, chosen);
}

static bool succeeded(tenon_status status)
{
    if (status)
        fprintf(stderr, "tenon-euler: %s\n", tenon_last_error());
    return !status;
}

int main(int argc, char **argv)
{
    options chosen;
    if (!succeeded(options_parse(argc, argv, &chosen))) {
        fputs("tenon-euler --help lists the options\n", stderr);
        return EXIT_USAGE;
    }
    if (chosen.wants_help) {
        fputs(options_help, stdout);
        return EXIT_SUCCESS;
    }
    solver self = {0};
    const bool ran = succeeded(run(&chosen, &self));
    return succeeded(solver_close(&self)) && ran ? EXIT_SUCCESS : EXIT_FAILURE;
}
