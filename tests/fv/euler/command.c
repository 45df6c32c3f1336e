/* The command line, the files, and runs that go wrong. */
#include "run.h"

#include <endian.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef EULER_HAS_PNG
#include <png.h>
#endif

static void wrong_usage_is_explained(void **state)
{
    (void)state;
    static const char *const wrong[][2] = {
        {"--cell 4", "no option \"--cell\""},
        {"--cells", "--cells needs a value"},
        {"--csv --quiet", "--csv needs a value"},
        {"--quiet=1", "takes no value"},
        {"--cells 0", "whole number"},
        {"--cells=2.5", "whole number"},
        {"--cells 10001 --dimensions 3", "from 1 to 10000"},
        {"--time -1", "--time is \"-1\""},
        {"--time nan", "--time is \"nan\""},
        {"--cfl 0", "above 0"},
        {"--dimensions 1", "one of: 2, 3"},
        {"--boundary walls", "periodic, outflow, wall"},
        {"--riemann 1,0,1,1,0", "six finite numbers"},
        {"--riemann 1,0,1,1,0,1,", "six finite numbers"},
        {"--riemann 1,0,1,1,0,-1", "right state"},
        {"--riemann 0,0,1,1,0,1", "left state"},
        {"--riemann 1e-200,1,1e-200,1,0,1", "from 1e-100 to 1e+100"},
        {"--riemann 1,0,1,1,0,1e308", "right state of --riemann 1,0,1,1,0,1e308 is out of range"},
        {"--riemann 1,1e3,1e-12,1,0,1", "pressure is lost in rounding"},
        {"--riemann 1,0,1,1,0,1 --problem blast", "asks for a blast"},
    };
    for (size_t w = 0; w < COUNT_OF(wrong); ++w) {
        assert_int_equal(run_euler("%s", wrong[w][0]), 2);
        assert_contains(printed, wrong[w][1]);
    }
    assert_runs("--help");
    assert_contains(printed, "--riemann RHO,U,P,RHO,U,P");
}

static void progress_is_shown_unless_quiet(void **state)
{
    (void)state;
    assert_runs("--problem tube --cells 20");
    assert_contains(printed, "100%");
    assert_runs("--problem tube --cells 20 --quiet");
    assert_string_equal(printed, "");
}

/* The first step, of 8 (1/40) / (2 sqrt(1.4)), overdraws the cell to the left of the diaphragm. */
static void a_state_that_is_not_physical_stops_the_run_and_names_the_cell_and_time(void **state)
{
    (void)state;
    assert_int_equal(run_euler("--problem tube --cells 40 --cfl 8 --csv unstable.csv"), 1);
    assert_contains(printed, "not physical in cell (19, 0)");
    assert_contains(printed, "at time 0.0845154");
    assert_int_equal(access("unstable.csv", F_OK), -1);

    assert_int_equal(run_euler("--riemann 1,0,1e100,1,0,1 --cells 4"), 1);
    assert_contains(printed, "would never reach");
}

static void a_file_that_cannot_be_written_is_an_error(void **state)
{
    (void)state;
    assert_int_equal(run_euler("--cells 4 --csv absent/a.csv"), 1);
    assert_string_equal(printed,
                        "tenon-euler: cannot write absent/a.csv: No such file or directory\n");
    assert_int_equal(run_euler("--cells 4 --csv same --vtk same"), 1);
    assert_contains(printed, "two formats");
    assert_int_equal(run_euler("--cells 4 --time 0 --csv /dev/full --vtk kept.vtk"), 1);
    assert_contains(printed, "No space left");
    assert_int_equal(access("kept.vtk", F_OK), 0);
}

static void expect_one_file(const char *csv, const char *vtk)
{
    assert_int_equal(run_euler("--cells 4 --time 0 --csv %s --vtk %s", csv, vtk), 1);
    assert_contains(printed, "are one file, which is named for two formats");
}

static void one_file_is_refused_for_two_formats_however_it_is_spelt(void **state)
{
    (void)state;
    assert_int_equal(mkdir("inner", S_IRWXU), 0);
    assert_int_equal(symlink("inner", "alias"), 0);
    assert_int_equal(symlink("../new", "inner/dangling"), 0);
    assert_int_equal(symlink("inner/dangling", "chain"), 0);
    expect_one_file("new", "./new");
    expect_one_file("new", "\"$PWD\"/inner/..//new");
    expect_one_file("inner/new", "alias/new");
    expect_one_file("chain", "new");
    assert_int_equal(access("new", F_OK), -1);

    assert_runs("--cells 4 --time 0 --csv new --vtk inner/new");
    assert_int_equal(link("new", "hard"), 0);
    expect_one_file("new", "hard");
    expect_one_file("new", "chain");
    expect_one_file("-", "/dev/stdout");
    expect_one_file("-", "new >>new");
    assert_runs("--cells 4 --time 0 --csv - --vtk /dev/null >/dev/null");
}

static void a_dash_is_standard_output(void **state)
{
    (void)state;
    static const char *const formats[] = {
        "csv",
        "vtk",
#ifdef EULER_HAS_PNG
        "png",
#endif
    };
    for (size_t f = 0; f < COUNT_OF(formats); ++f) {
        assert_runs("--cells 5 --%s named", formats[f]);
        assert_runs("--cells 5 --quiet --%s - | cmp - named", formats[f]);
        assert_int_equal(access("-", F_OK), -1);
    }
    assert_int_equal(run_euler("--cells 4 --csv - --vtk=-"), 1);
    assert_string_equal(printed, "tenon-euler: standard output is named for two formats\n");
    assert_int_equal(run_euler("--cells 4 --csv - >/dev/full"), 1);
    assert_contains(printed, "cannot write standard output: No space left");
    assert_int_equal(run_euler("--cells 4 --csv - >&-"), 1);
    assert_string_equal(printed,
                        "tenon-euler: cannot write standard output: Bad file descriptor\n");
    assert_runs("--cells 4 --csv ./-");
    assert_int_equal(unlink("-"), 0);
}

static void expect_text(FILE *file, const char *expected)
{
    char found[256] = "";
    assert_int_equal(fread(found, 1, strlen(expected), file), strlen(expected));
    assert_string_equal(found, expected);
}

static void expect_columns(FILE *file, const double *rows, int first, int count)
{
    for (int i = 0; i < 125 * count; ++i) {
        uint64_t word;
        assert_int_equal(fread(&word, sizeof word, 1, file), 1);
        word = be64toh(word);
        assert_memory_equal(&word, &rows[i / count * 8 + first + i % count], sizeof word);
    }
}

/* That they match also shows that the text loses no digit. */
static void the_vtk_file_holds_the_same_bits_as_the_text(void **state)
{
    (void)state;
    assert_runs("--dimensions 3 --cells 5 --time 0.25 --csv a.csv --vtk a.vtk");
    double *rows = read_csv("a.csv", "x,y,z,rho,u,v,w,p", 125);
    FILE *file = fopen("a.vtk", "rb");
    assert_non_null(file);
    expect_text(file, "# vtk DataFile Version 3.0\ntenon-euler at time 0.25\nBINARY\n"
                      "DATASET STRUCTURED_POINTS\nDIMENSIONS 6 6 6\nORIGIN 0 0 0\n"
                      "SPACING 0.20000000000000001 0.20000000000000001 0.20000000000000001\n");
    expect_text(file, "CELL_DATA 125\nSCALARS density double 1\nLOOKUP_TABLE default\n");
    expect_columns(file, rows, 3, 1);
    expect_text(file, "\nVECTORS velocity double\n");
    expect_columns(file, rows, 4, 3);
    expect_text(file, "\nFIELD FieldData 1\npressure 1 125 double\n");
    expect_columns(file, rows, 7, 1);
    expect_text(file, "\n");
    assert_int_equal(fgetc(file), EOF);
    fclose(file);
    free(rows);
}

static void the_picture_is_lighter_where_the_gas_is_denser(void **state)
{
    (void)state;
    const int status = run_euler("--problem tube --cells 21 --time 0 --png tube.png");
#ifdef EULER_HAS_PNG
    png_image picture = {.version = PNG_IMAGE_VERSION};
    png_byte greys[16][21];
    assert_int_equal(status, 0);
    assert_true(png_image_begin_read_from_file(&picture, "tube.png"));
    assert_true(picture.width == 21 && picture.height == 16);
    picture.format = PNG_FORMAT_GRAY;
    assert_true(png_image_finish_read(&picture, NULL, greys, 0, NULL));
    for (int y = 0; y < 16; ++y)
        assert_true(greys[y][9] > 230 && abs(greys[y][10] - 128) < 40 && greys[y][11] < 25);
#else
    assert_int_equal(status, 1);
    assert_contains(printed, "built without libpng");
#endif
}

int test_command(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wrong_usage_is_explained),
        cmocka_unit_test(progress_is_shown_unless_quiet),
        cmocka_unit_test(a_state_that_is_not_physical_stops_the_run_and_names_the_cell_and_time),
        cmocka_unit_test(a_file_that_cannot_be_written_is_an_error),
        cmocka_unit_test(one_file_is_refused_for_two_formats_however_it_is_spelt),
        cmocka_unit_test(a_dash_is_standard_output),
        cmocka_unit_test(the_vtk_file_holds_the_same_bits_as_the_text),
        cmocka_unit_test(the_picture_is_lighter_where_the_gas_is_denser),
    };
    return cmocka_run_group_tests_name("command", tests, NULL, NULL);
}
