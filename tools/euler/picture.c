/* A PNG of the density, a pixel to a cell and y upwards. In 3-D it shows the middle layer. */
#include "output.h"

#ifdef EULER_HAS_PNG

#include <math.h>
#include <png.h>

enum {
    SHADES = 256,
    CHANNELS = 3
};

/* From the least density to the greatest, growing lighter all the way. */
static const double stops[][CHANNELS] = {
    {6, 8, 28}, {38, 30, 104}, {136, 40, 122}, {224, 84, 66}, {250, 176, 58}, {255, 250, 214},
};

static void make_palette(png_byte palette[SHADES][CHANNELS])
{
    const int spans = (int)(sizeof stops / sizeof *stops) - 1;
    for (int shade = 0; shade < SHADES; ++shade) {
        const double position = (shade + 0.5) / SHADES * spans;
        const double *from = stops[(int)position], *to = stops[(int)position + 1];
        for (int c = 0; c < CHANNELS; ++c)
            palette[shade][c] = (png_byte)lround(from[c] + fmod(position, 1) * (to[c] - from[c]));
    }
}

static double density_at(const field *state, int64_t pixel)
{
    const int64_t *cells = state->mesh->cells;
    const place cell = {{pixel % cells[0], cells[1] - 1 - pixel / cells[0], cells[2] / 2}};
    return field_at(state, cell).density;
}

static void shade_pixels(const field *state, int64_t count, png_byte *pixels)
{
    double least = INFINITY, greatest = 0;
    for (int64_t pixel = 0; pixel < count; ++pixel) {
        least = fmin(least, density_at(state, pixel));
        greatest = fmax(greatest, density_at(state, pixel));
    }
    for (int64_t pixel = 0; pixel < count && greatest > least; ++pixel)
        pixels[pixel] = (png_byte)lround((density_at(state, pixel) - least) / (greatest - least) *
                                         (SHADES - 1));
}

tenon_status picture_check(void)
{
    return TENON_OK;
}

tenon_status picture_write(FILE *file, const options *chosen, const field *state)
{
    const int64_t *cells = state->mesh->cells;
    png_byte palette[SHADES][CHANNELS], *pixels;
    png_image picture = {.version = PNG_IMAGE_VERSION,
                         .width = (png_uint_32)cells[0],
                         .height = (png_uint_32)cells[1],
                         .format = PNG_FORMAT_RGB_COLORMAP,
                         .colormap_entries = SHADES};
    ALLOCATE(pixels, cells[0] * cells[1]);
    make_palette(palette);
    shade_pixels(state, cells[0] * cells[1], pixels);
    const bool written = png_image_write_to_stdio(&picture, file, 0, pixels, 0, palette);
    free(pixels);
    if (!written)
        return TENON_FAIL(TENON_ERROR_IO, "cannot write %s: %s", chosen->paths[FORMAT_PNG],
                          picture.message);
    return TENON_OK;
}

#else

tenon_status picture_check(void)
{
    return TENON_FAIL(
        TENON_ERROR_UNSUPPORTED,
        "this tenon-euler was built without libpng, so it cannot write --png; install "
        "libpng's development files and rebuild, or use --vtk or --csv");
}

tenon_status picture_write(FILE *file, const options *chosen, const field *state)
{
    (void)file, (void)chosen, (void)state;
    return picture_check();
}

#endif
