#include "sim/field.h"

#include <stdlib.h>

#include "util/alloc.h"

void field_init(struct field *field, int width, int height, struct vec2 sheet_mm)
{
    *field = (struct field){.width = width,
                            .height = height,
                            .pitch_mm = {sheet_mm.x / width, sheet_mm.y / height},
                            .values = alloc_zeroed((size_t)width * height, sizeof *field->values)};
}

void field_finish(struct field *field)
{
    free(field->values);
    field->values = NULL;
}

/* Cubic B-spline weights for four knots. Unlike linear ones, they leave no trace of the knots' grid. */
struct spline {
    int first;
    float weights[4];
};

static struct spline spline_at(float position)
{
    float t = position - floorf(position);
    float u = 1 - t;
    struct spline spline = {(int)position,
                            {u * u * u, 4 - 3 * t * t * (1 + u), 4 - 3 * u * u * (1 + t), t * t * t}};
    float power = 0;
    for (int i = 0; i < 4; i++)
        power += spline.weights[i] * spline.weights[i];
    for (int i = 0; i < 4; i++)
        spline.weights[i] /= sqrtf(power);
    return spline;
}

/* The last four rows of knots, each kept at its number modulo four. */
struct knots {
    int across;
    int rows_made;
    float *rows[4];
    float *blended;
};

static void blend_knots(struct knots *knots, const struct noise *noise, struct spline down)
{
    if (knots->rows_made < down.first)
        knots->rows_made = down.first;
    for (; knots->rows_made < down.first + 4; knots->rows_made++) {
        struct random random = random_seeded(noise->seed, knots->rows_made);
        for (int x = 0; x < knots->across; x++)
            knots->rows[knots->rows_made % 4][x] = noise->deviation * random_bell(&random);
    }
    float *const *rows = knots->rows;
    const float *weights = down.weights;
    for (int x = 0; x < knots->across; x++) {
        knots->blended[x] =
            weights[0] * rows[down.first % 4][x] + weights[1] * rows[(down.first + 1) % 4][x] +
            weights[2] * rows[(down.first + 2) % 4][x] + weights[3] * rows[(down.first + 3) % 4][x];
    }
}

void field_add_noise(struct field *field, const struct noise *noise)
{
    /* Detail far finer than the grid looks the same at any size, so it is not paid for. */
    struct vec2 pitch = {fminf(field->pitch_mm.x / noise->size_mm.x, 3),
                         fminf(field->pitch_mm.y / noise->size_mm.y, 3)};
    struct spline *across = alloc_zeroed(field->width, sizeof *across);
    for (int x = 0; x < field->width; x++)
        across[x] = spline_at((x + 0.5F) * pitch.x);
    struct knots knots = {.across = across[field->width - 1].first + 4};
    knots.blended = alloc_zeroed(knots.across, 5 * sizeof(float));
    for (size_t i = 0; i < 4; i++)
        knots.rows[i] = knots.blended + (i + 1) * knots.across;

    for (int y = 0; y < field->height; y++) {
        blend_knots(&knots, noise, spline_at((y + 0.5F) * pitch.y));
        float *row = field_row(field, y);
        for (int x = 0; x < field->width; x++) {
            const float *near = &knots.blended[across[x].first];
            const float *weights = across[x].weights;
            row[x] +=
                weights[0] * near[0] + weights[1] * near[1] + weights[2] * near[2] + weights[3] * near[3];
        }
    }
    free(knots.blended);
    free(across);
}

void field_add_spot(struct field *field, struct vec2 at_mm, float amount)
{
    /* Counted from one point before the first, so that truncation rounds down. */
    struct vec2 at = {at_mm.x / field->pitch_mm.x + 0.5F, at_mm.y / field->pitch_mm.y + 0.5F};
    if (at.x < 0 || at.y < 0)
        return;
    int right = (int)at.x;
    int below = (int)at.y;
    for (int y = below > 0 ? below - 1 : 0; y <= below && y < field->height && right <= field->width; y++) {
        float share = amount * (y == below ? at.y - below : 1 - (at.y - below));
        if (right > 0)
            field_row(field, y)[right - 1] += share * (1 - (at.x - right));
        if (right < field->width)
            field_row(field, y)[right] += share * (at.x - right);
    }
}

static float mean_over(const struct field *source, int left, int right, int top, int bottom)
{
    right = right > left ? right : left + 1;
    bottom = bottom > top ? bottom : top + 1;
    float sum = 0;
    for (int y = top; y < bottom; y++) {
        for (int x = left; x < right; x++)
            sum += field_row(source, y)[x];
    }
    return sum / ((right - left) * (bottom - top));
}

void field_add_resampled(struct field *field, const struct field *source, float weight)
{
    for (int y = 0; y < field->height; y++) {
        int top = y * source->height / field->height;
        int bottom = (y + 1) * source->height / field->height;
        for (int x = 0; x < field->width; x++) {
            field_row(field, y)[x] += weight * mean_over(source, x * source->width / field->width,
                                                         (x + 1) * source->width / field->width, top, bottom);
        }
    }
}

void field_standardise(struct field *field)
{
    size_t count = (size_t)field->width * field->height;
    double sum = 0;
    double squares = 0;
    for (size_t i = 0; i < count; i++) {
        sum += field->values[i];
        squares += field->values[i] * field->values[i];
    }
    float mean = (float)(sum / (double)count);
    float scale = 1 / sqrtf(fmaxf((float)(squares / (double)count) - mean * mean, 1e-12F));
    for (size_t i = 0; i < count; i++)
        field->values[i] = (field->values[i] - mean) * scale;
}
