#include "seal/carving.h"

#include <png.h>
#include <stdlib.h>
#include <string.h>

#include "seal/lettering.h"
#include "util/alloc.h"

enum { IMAGE_SIDE_LIMIT_PX = 4096, MARGIN = 3, FIELD_MARGIN = 11 };

/* 墨 on the right and 韵 on the left, in the square hand of Han seals: straight cuts, in hundredths. */
static const uint8_t own_cuts[][4] = {
    {56, 12, 88, 12}, {56, 12, 56, 33}, {88, 12, 88, 33}, {56, 33, 88, 33}, {72, 12, 72, 52},
    {63, 20, 65, 26}, {81, 20, 79, 26}, {57, 43, 87, 43}, {55, 52, 89, 52}, {57, 61, 56, 67},
    {67, 61, 67, 67}, {77, 61, 77, 67}, {87, 61, 88, 67}, {57, 77, 87, 77}, {72, 74, 72, 88},
    {55, 88, 89, 88}, {19, 11, 19, 20}, {11, 20, 27, 20}, {14, 29, 15, 43}, {24, 29, 23, 43},
    {11, 43, 27, 43}, {12, 54, 26, 54}, {12, 54, 12, 88}, {26, 54, 26, 88}, {12, 71, 26, 71},
    {12, 88, 26, 88}, {36, 11, 34, 32}, {36, 21, 47, 21}, {47, 21, 47, 85}, {47, 85, 44, 88},
    {44, 88, 36, 88}, {34, 46, 40, 49}, {34, 69, 40, 65},
};

static void cut_own_name(struct seal_face *cuts)
{
    const float scale = SEAL_FACE_SIZE / 100.0F;
    const float half_width = 2.3F * scale;
    for (int i = 0; i < SEAL_FACE_SIZE * SEAL_FACE_SIZE; i++) {
        int x = i % SEAL_FACE_SIZE;
        int y = i / SEAL_FACE_SIZE;
        float nearest = SEAL_FACE_SIZE;
        for (const uint8_t(*cut)[4] = own_cuts; cut < own_cuts + LENGTH(own_cuts); cut++) {
            struct vec2 from = {scale * (*cut)[0], scale * (*cut)[1]};
            struct vec2 to = {scale * (*cut)[2], scale * (*cut)[3]};
            nearest = fminf(nearest, vec2_distance_to_line((struct vec2){x + 0.5F, y + 0.5F}, from, to));
        }
        cuts->relief[y][x] = (uint8_t)(UINT8_MAX * clampf(0.5F + (half_width - nearest) / 2, 0, 1));
    }
}

/* What is left of a square stone with worn corners, once the cuts are taken from it. */
static void leave_stone(struct seal_face *face)
{
    const float corner = 7;
    const float half = SEAL_FACE_SIZE / 2.0F;
    for (int y = 0; y < SEAL_FACE_SIZE; y++) {
        for (int x = 0; x < SEAL_FACE_SIZE; x++) {
            struct vec2 beyond = {fmaxf(fabsf(x + 0.5F - half) - (half - MARGIN - corner), 0),
                                  fmaxf(fabsf(y + 0.5F - half) - (half - MARGIN - corner), 0)};
            float stone = clampf(0.5F + (corner - vec2_length(beyond)) / 3, 0, 1);
            face->relief[y][x] = (uint8_t)(stone * (UINT8_MAX - face->relief[y][x]));
        }
    }
}

static float mean_grey(const png_image *image, const uint8_t *greys, struct box box)
{
    float area = (float)(box.right - box.left) * (box.bottom - box.top);
    box = box_clip(box, (int)image->width, (int)image->height);
    double darkness = 0;
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x++)
            darkness += UINT8_MAX - greys[(size_t)y * image->width + x];
    }
    return UINT8_MAX - (float)darkness / area;
}

/* Black and red both print; white and transparent do not. False if nothing does. */
static bool trace_image(struct seal_face *face, const png_image *image, const uint8_t *greys)
{
    float pitch_px = fmaxf(image->width, image->height) / (SEAL_FACE_SIZE - 2 * MARGIN);
    bool prints = false;
    for (int y = 0; y < SEAL_FACE_SIZE; y++) {
        for (int x = 0; x < SEAL_FACE_SIZE; x++) {
            struct vec2 at_px = {image->width / 2.0F + pitch_px * (x + 0.5F - SEAL_FACE_SIZE / 2.0F),
                                 image->height / 2.0F + pitch_px * (y + 0.5F - SEAL_FACE_SIZE / 2.0F)};
            float grey = mean_grey(image, greys, box_near(at_px, pitch_px / 2, (struct vec2){1, 1}));
            face->relief[y][x] = (uint8_t)(UINT8_MAX * clampf((225 - grey) / 95, 0, 1));
            prints |= face->relief[y][x] > UINT8_MAX / 2;
        }
    }
    return prints;
}

static bool carve_image(struct seal_face *face, const char *path, struct problem *problem)
{
    png_image image = {.version = PNG_IMAGE_VERSION};
    if (!png_image_begin_read_from_file(&image, path))
        return problem_refuse(problem, "seal.image: cannot read %s as a PNG: %s", path, image.message);
    if (image.width > IMAGE_SIDE_LIMIT_PX || image.height > IMAGE_SIDE_LIMIT_PX) {
        png_image_free(&image);
        return problem_refuse(problem, "seal.image: %s is over %d pixels a side", path, IMAGE_SIDE_LIMIT_PX);
    }
    image.format = PNG_FORMAT_GRAY;
    image.flags |= PNG_IMAGE_FLAG_16BIT_sRGB; /* as editors save them; libpng would take them as linear */
    uint8_t *greys = alloc_zeroed(image.width, image.height);
    bool is_read = png_image_finish_read(&image, &(png_color){255, 255, 255}, greys, 0, NULL);
    bool prints = is_read && trace_image(face, &image, greys);
    free(greys);
    if (!is_read)
        return problem_refuse(problem, "seal.image: cannot read %s: %s", path, image.message);
    return prints || problem_refuse(problem, "seal.image: nothing in %s is dark enough to print", path);
}

static bool carve_text(struct seal_face *face, const struct seal_settings *settings, struct problem *problem)
{
    struct box field = box_grow((struct box){0, 0, SEAL_FACE_SIZE, SEAL_FACE_SIZE}, -FIELD_MARGIN);
    if (!lettering_cut(face, field, settings->text, settings->font, problem))
        return false;
    leave_stone(face);
    return true;
}

bool carving_make(struct seal_face *face, const struct seal_settings *settings, struct problem *problem)
{
    bool is_own = !*settings->image && !*settings->text;
    if (!is_own && (*settings->image ? carve_image(face, settings->image, problem)
                                     : carve_text(face, settings, problem)))
        return true;
    cut_own_name(face);
    leave_stone(face);
    return is_own;
}

bool carving_is_same(const struct seal_settings *a, const struct seal_settings *b)
{
    return strcmp(a->image, b->image) == 0 && strcmp(a->text, b->text) == 0 && strcmp(a->font, b->font) == 0;
}
