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
    if (!status && ranks_is_first())
        status = field_check(&state);
    if (!status && ranks_is_first())
        status = output_write(chosen, &state);
    free(state.values);
    return status;
}

static tenon_status run(const options *chosen, solver *self)
{
    TRY(ranks_follow_first(ranks_is_first() ? output_check(chosen) : TENON_OK));
    TRY(solver_open(chosen, self));
    TRY(evolve(self, chosen));
    return write_results(self, chosen);
}

/* Once is enough to say what went wrong on all ranks. */
static bool succeeded(tenon_status status, bool is_on_all_ranks)
{
    if (status && (!is_on_all_ranks || ranks_is_first()))
        fprintf(stderr, "tenon-euler: %s\n", tenon_last_error());
    return !status;
}

static int obey(int argc, char **argv)
{
    options chosen;
    if (!succeeded(options_parse(argc, argv, &chosen), true)) {
        if (ranks_is_first())
            fputs("tenon-euler --help lists the options\n", stderr);
        return EXIT_USAGE;
    }
    if (chosen.wants_help) {
        if (ranks_is_first())
            fputs(options_help, stdout);
        return EXIT_SUCCESS;
    }
    solver self = {0};
    const bool ran = succeeded(run(&chosen, &self), true);
    return succeeded(solver_close(&self), false) && ran ? EXIT_SUCCESS : EXIT_FAILURE;
}

int main(int argc, char **argv)
{
    const int outcome = succeeded(ranks_start(argv), true) ? obey(argc, argv) : EXIT_FAILURE;
    ranks_stop();
    return outcome;
}
