#pragma once

#include "util/random.h"
#include "util/vec2.h"

/* A number for each point of a grid over the sheet. Features are placed in mm, so any grid shows the same. */
struct field {
    int width, height;
    struct vec2 pitch_mm;
    float *values;
};

void field_init(struct field *field, int width, int height, struct vec2 sheet_mm);
void field_finish(struct field *field);

static inline float *field_row(const struct field *field, int y)
{
    return &field->values[(size_t)y * field->width];
}

/* Smooth noise that never repeats, with mean 0. */
struct noise {
    uint32_t seed;
    struct vec2 size_mm;
    float deviation;
};

void field_add_noise(struct field *field, const struct noise *noise);

/* Shared among the four nearest points. */
void field_add_spot(struct field *field, struct vec2 at_mm, float amount);

/* Each point gains the mean of the part of `source` that it covers. */
void field_add_resampled(struct field *field, const struct field *source, float weight);

/* To mean 0 and deviation 1. */
void field_standardise(struct field *field);
