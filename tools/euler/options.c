#include "options.h"

#include <math.h>
#include <string.h>

const char options_help[] =
    "usage: tenon-euler [OPTION]...\n"
    "Solves the Euler equations of an ideal gas (gamma 1.4) on the unit square or cube.\n"
    "\n"
    "  --problem NAME     blast (the default), or tube: a shock tube along x, split at 0.5\n"
    "  --riemann RHO,U,P,RHO,U,P\n"
    "                     a tube with these left and right states, in place of Sod's\n"
    "  --dimensions D     2 (the default) or 3\n"
    "  --cells N          along each axis, or along a tube; by default 256, or 64 in a cube\n"
    "  --time T           the final time; by default 0.2\n"
    "  --cfl C            the CFL number, stable up to 1; by default 0.9\n"
    "  --boundary KIND    periodic, outflow (a tube's default) or wall (a blast's)\n"
    "  --csv FILE         write density, velocity and pressure as text\n"
    "  --vtk FILE         write them for ParaView\n"
    "  --png FILE         write a picture of the density\n"
    "  --device SELECTOR  such as cpu or cuda:1; by default TENON_BACKEND, or auto\n"
    "  --realisation R    default, patchwise, batched or task-graph\n"
    "  --quiet            show no progress\n"
    "  --help             show this\n"
    "\n"
    "A FILE of - is standard output.\n";

/* The text given for each option, or null. */
typedef struct given {
    const char *problem, *riemann, *dimensions, *cells, *time, *cfl, *boundary, *realisation;
    const char *quiet, *help;
} given;

typedef struct option {
    const char *name;
    const char **text;
    bool is_flag;
} option;

/* Takes "--name value" or "--name=value" from `rest`, and moves past it. */
static tenon_status take_option(char ***rest, const option *known)
{
    const char *word = *(*rest)++;
    const size_t length = strcspn(word, "=");
    while (known->name &&
           (strlen(known->name) != length || strncmp(known->name, word, length) != 0))
        ++known;
    if (!known->name)
        return REFUSE("there is no option \"%s\"", word);
    if (known->is_flag && word[length])
        return REFUSE("%s takes no value", known->name);
    if (known->is_flag)
        *known->text = word;
    else if (word[length])
        *known->text = word + length + 1;
    else
        *known->text = **rest && strncmp(**rest, "--", 2) != 0 ? *(*rest)++ : "";
    return **known->text ? TENON_OK : REFUSE("%s needs a value", known->name);
}

static tenon_status take_options(int argc, char **argv, given *texts, options *chosen)
{
    const option known[] = {
        {"--problem", &texts->problem, false},
        {"--riemann", &texts->riemann, false},
        {"--dimensions", &texts->dimensions, false},
        {"--cells", &texts->cells, false},
        {"--time", &texts->time, false},
        {"--cfl", &texts->cfl, false},
        {"--boundary", &texts->boundary, false},
        {"--csv", &chosen->paths[FORMAT_CSV], false},
        {"--vtk", &chosen->paths[FORMAT_VTK], false},
        {"--png", &chosen->paths[FORMAT_PNG], false},
        {"--device", &chosen->device, false},
        {"--realisation", &texts->realisation, false},
        {"--quiet", &texts->quiet, true},
        {"--help", &texts->help, true},
        {"-h", &texts->help, true},
        {NULL, NULL, false},
    };
    for (char **rest = argv + 1; rest < argv + argc;)
        TRY(take_option(&rest, known));
    return TENON_OK;
}

/* Reads exactly `count` finite numbers, with commas between them. */
static bool read_numbers(const char *text, int count, double *numbers)
{
    for (int i = 0; i < count; ++i) {
        char *end;
        numbers[i] = strtod(text, &end);
        if (end == text || !isfinite(numbers[i]) || *end != (i + 1 < count ? ',' : '\0'))
            return false;
        text = end + 1;
    }
    return true;
}

/* Finds `text` among words that have a comma and a space between them. */
static tenon_status read_choice(const char *name, const char *text, const char *words, int *index)
{
    *index = 0;
    for (const char *word = words; *word; ++*index) {
        const size_t length = strcspn(word, ",");
        if (strlen(text) == length && strncmp(word, text, length) == 0)
            return TENON_OK;
        word += length + strspn(word + length, ", ");
    }
    return REFUSE("%s is \"%s\", which is not one of: %s", name, text, words);
}

static const char *or_else(const char *text, const char *otherwise)
{
    return text ? text : otherwise;
}

static tenon_status check_state(const char *side, const char *text, gas state)
{
    if (!gas_is_physical(state))
        return REFUSE("the %s state of --riemann %s is not physical: its density and pressure must "
                      "be positive, and its energy finite",
                      side, text);

    /* Within these, the square of the sound speed and the flux of energy fit a double. */
    const double least = 1e-100, most = 1e100;
    if (fmin(state.density, state.pressure) < least || fmax(state.density, state.pressure) > most)
        return REFUSE("the %s state of --riemann %s is out of range: choose units in which density "
                      "and pressure lie from %g to %g",
                      side, text, least, most);

    double conserved[MAX_VARIABLES];
    gas_to_conserved(state, 1, conserved);
    if (!gas_is_physical(gas_from_conserved(conserved, 1)))
        return REFUSE("the %s state of --riemann %s is too fast: its pressure is lost in rounding "
                      "beside its kinetic energy",
                      side, text);
    return TENON_OK;
}

static tenon_status read_problem(const given *texts, problem *task)
{
    int kind;
    TRY(read_choice("--problem", or_else(texts->problem, texts->riemann ? "tube" : "blast"),
                    "blast, tube", &kind));
    task->is_tube = kind == 1;
    if (texts->riemann && !task->is_tube)
        return REFUSE("--riemann describes a tube, and --problem asks for a blast");

    double numbers[6];
    const char *text = or_else(texts->riemann, "1,0,1,0.125,0,0.1");
    if (!read_numbers(text, 6, numbers))
        return REFUSE("--riemann is \"%s\", not six finite numbers RHO,U,P,RHO,U,P", text);
    task->left = (gas){numbers[0], {numbers[1]}, numbers[2]};
    task->right = (gas){numbers[3], {numbers[4]}, numbers[5]};
    TRY(check_state("left", text, task->left));
    return check_state("right", text, task->right);
}

static tenon_status read_grid(const given *texts, options *chosen)
{
    const bool is_tube = chosen->task.is_tube;
    int index;
    TRY(read_choice("--dimensions", or_else(texts->dimensions, "2"), "2, 3", &index));
    chosen->axes = 2 + index;
    TRY(read_choice("--boundary", or_else(texts->boundary, is_tube ? "outflow" : "wall"),
                    "periodic, outflow, wall", &index));
    chosen->ends = (boundary)index;

    /* Past any memory, and short of overflow in any count. */
    const double most = round(pow(1e12, is_tube ? 1 : 1.0 / chosen->axes));
    const char *text = or_else(texts->cells, chosen->axes == 3 && !is_tube ? "64" : "256");
    double cells;
    if (!read_numbers(text, 1, &cells) || cells != floor(cells) || cells < 1 || cells > most)
        return REFUSE("--cells is \"%s\", not a whole number from 1 to %.0f", text, most);
    chosen->cells = (int64_t)cells;
    return TENON_OK;
}

static tenon_status read_stepping(const given *texts, options *chosen)
{
    const char *time = or_else(texts->time, "0.2"), *cfl = or_else(texts->cfl, "0.9");
    if (!read_numbers(time, 1, &chosen->end_time) || chosen->end_time < 0)
        return REFUSE("--time is \"%s\", not a finite number of 0 or more", time);
    if (!read_numbers(cfl, 1, &chosen->cfl) || chosen->cfl <= 0)
        return REFUSE("--cfl is \"%s\", not a finite number above 0", cfl);
    int index;
    TRY(read_choice("--realisation", or_else(texts->realisation, "default"),
                    "default, patchwise, batched, task-graph", &index));
    chosen->realisation = (uint32_t)index;
    return TENON_OK;
}

tenon_status options_parse(int argc, char **argv, options *chosen)
{
    given texts = {0};
    *chosen = (options){0};
    TRY(take_options(argc, argv, &texts, chosen));
    chosen->is_quiet = texts.quiet;
    chosen->wants_help = texts.help;
    TRY(read_problem(&texts, &chosen->task));
    TRY(read_grid(&texts, chosen));
    return read_stepping(&texts, chosen);
}
