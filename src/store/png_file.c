#include "store/png_file.h"

#include <errno.h>
#include <png.h>
#include <string.h>

#include "util/log.h"

/* Paper grain packs smallest with no filter. Level 6 would save a fifth, and take four times as long. */
enum { COMPRESSION_LEVEL = 2 };

static void report_error(png_structp png, const char *message)
{
    const struct staged_file *file = png_get_error_ptr(png);
    log_error("cannot write %s: %s", file->name, ferror(file->stream) ? strerror(errno) : message);
    png_longjmp(png, 1);
}

static bool encode(png_structp png, png_infop info, FILE *stream, const struct image *image)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    png_init_io(png, stream);
    png_set_compression_level(png, COMPRESSION_LEVEL);
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_NONE);
    png_set_IHDR(png, info, (png_uint_32)image->width_px, (png_uint_32)image->height_px, 8,
                 PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                 PNG_FILTER_TYPE_DEFAULT);
    png_set_sRGB(png, info, PNG_sRGB_INTENT_PERCEPTUAL);
    png_write_info(png, info);
    png_set_filler(png, 0, PNG_FILLER_AFTER);
    for (int y = 0; y < image->height_px; y++)
        png_write_row(png, image->rgba + (size_t)y * image->width_px * 4);
    png_write_end(png, info);
    return true;
}

bool png_file_write(struct staged_file *file, const struct image *image)
{
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, file, report_error, NULL);
    png_infop info = png_create_info_struct(png);
    if (!info)
        log_error("cannot write %s: libpng does not start", file->name);
    bool written = info && encode(png, info, file->stream, image);
    png_destroy_write_struct(&png, &info);
    return written;
}
