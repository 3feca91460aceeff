/* Makes paper from a seed: a mat of short fibres, laid on a bamboo screen, thicker here and thinner there. */
#include "sim/paper.h"

#include <stdlib.h>

#include "sim/field.h"
#include "util/alloc.h"

enum channel { CHANNEL_FIBRE, CHANNEL_TOOTH, CHANNEL_SHADE, CHANNEL_MOTTLE };

enum stream {
    STREAM_FIBRES,
    STREAM_STRANDS,
    STREAM_SPECKS,
    STREAM_TOOTH,
    STREAM_MOTTLE,
    STREAM_FLOCS,
    STREAM_CLOUDS,
    STREAM_BANKS,
    STREAM_SCREEN,
    STREAM_CHANNELS,
};

/* Fibres in bulk. */
struct scatter {
    enum stream stream;
    float per_mm2;
    float length_mm;
    float curl; /* radians over a fibre's length */
    float amount;
};

static void add_noise(struct field *field, const struct model *model, enum stream stream, struct vec2 size_mm,
                      float deviation)
{
    field_add_noise(field, &(struct noise){random_seeded(model->seed, stream).state, size_mm, deviation});
}

static void lay_fibre(struct field *field, const struct scatter *scatter, float alignment,
                      struct random random)
{
    struct vec2 at = {random_between(&random, 0, field->pitch_mm.x * field->width),
                      random_between(&random, 0, field->pitch_mm.y * field->height)};
    float angle = random_between(&random, -PI, PI);
    struct vec2 way = vec2_heading(angle - 0.5F * alignment * sinf(2 * angle));
    float length_mm = scatter->length_mm * expf(0.45F * random_bell(&random));
    int spots = 2 + (int)(length_mm / field->pitch_mm.x);
    float amount = scatter->amount * random_between(&random, 0.3F, 1) * length_mm / field->pitch_mm.x / spots;
    float bend = scatter->curl * random_bell(&random) / spots;
    float twist = 2 * scatter->curl * random_bell(&random) / spots;
    way = vec2_scale(way, length_mm / spots);
    at = vec2_along(at, way, -0.5F * spots);
    for (int i = 0; i < spots; i++) {
        float along = (2.0F * i + 1) / spots - 1;
        field_add_spot(field, at, amount * (1 - along * along * along * along));
        at = vec2_add(at, way);
        way = vec2_along(way, (struct vec2){-way.y, way.x}, clampf(bend + twist * along, -0.3F, 0.3F));
    }
}

static void lay_fibres(struct field *field, const struct model *model, struct scatter scatter)
{
    /* Where a pixel holds many fibres, fewer and longer ones give the same look at a bounded cost. */
    float coarseness = fmaxf(field->pitch_mm.x / 0.6F, 1);
    scatter.length_mm *= coarseness;
    int count = (int)(scatter.per_mm2 * model->sheet_mm.x * model->sheet_mm.y / (coarseness * coarseness));
    struct random random = random_seeded(model->seed, scatter.stream);
    for (int i = 0; i < count; i++)
        lay_fibre(field, &scatter, model->paper->fibre_alignment, (struct random){random_next(&random)});
}

static struct scatter strands_of(const struct paper_traits *traits, float amount)
{
    return (struct scatter){STREAM_STRANDS, traits->strands_per_cm2 / 100, 3 * traits->fibre_mm, 0.9F,
                            amount};
}

static void make_fibres(struct field *field, const struct model *model)
{
    const struct paper_traits *traits = model->paper;
    lay_fibres(field, model,
               (struct scatter){STREAM_FIBRES, 2.4F / traits->fibre_mm, traits->fibre_mm, 0.5F, 1});
    lay_fibres(field, model, strands_of(traits, 2));
    field_standardise(field);
}

/* The deviation of the paper's thickness at three scales. */
struct clouds {
    float flocs, clouds, banks;
};

static void add_clouds(struct field *field, const struct model *model, struct clouds deviation)
{
    add_noise(field, model, STREAM_FLOCS, (struct vec2){1.7F, 1.5F}, deviation.flocs);
    add_noise(field, model, STREAM_CLOUDS, (struct vec2){4.6F, 4.1F}, deviation.clouds);
    add_noise(field, model, STREAM_BANKS, (struct vec2){15, 13}, deviation.banks);
}

/* The screen's close bamboo splints and the far-spaced threads that bind them leave the paper thinner. */
static void add_laid_lines(struct field *field, const struct model *model)
{
    const float splint_mm = 1.25F;
    const float thread_mm = 21;
    struct random random = random_seeded(model->seed, STREAM_SCREEN);
    float depth = model->paper->laid_lines;
    float resolved = smoothstepf(2.2F, 3.5F, splint_mm / field->pitch_mm.y);
    float phase = random_between(&random, 0, 2 * PI);
    for (int y = 0; y < field->height; y++) {
        float y_mm = (y + 0.5F) * field->pitch_mm.y;
        float ridge = sinf(2 * PI * y_mm / splint_mm + 1.3F * sinf(0.19F * y_mm + phase));
        ridge *= 0.16F * depth * resolved * (1 + 0.4F * sinf(0.47F * y_mm));
        for (int x = 0; x < field->width; x++)
            field_row(field, y)[x] += ridge;
    }
    for (int thread = 0; thread * thread_mm < model->sheet_mm.x; thread++) {
        float x_mm = (thread + random_between(&random, 0.35F, 0.65F)) * thread_mm;
        float sway = random_between(&random, 0, 2 * PI);
        for (int y = 0; y < field->height; y++) {
            float y_mm = (y + 0.5F) * field->pitch_mm.y;
            struct vec2 at = {x_mm + 0.4F * sinf(0.021F * y_mm + sway), y_mm};
            float amount = 0.05F * depth * (1.2F + sinf(0.13F * y_mm + 3 * sway)) / field->pitch_mm.x;
            for (int side = -1; side <= 1; side++)
                field_add_spot(field, (struct vec2){at.x + 0.25F * side, at.y}, amount / (1 + abs(side)));
        }
    }
}

/* Adds to the fibres, which show faintly. */
static void make_shade(struct field *field, const struct model *model)
{
    const struct paper_traits *traits = model->paper;
    for (size_t i = 0; i < (size_t)field->width * field->height; i++)
        field->values[i] *= 0.36F;
    float cloudiness = traits->cloudiness;
    add_clouds(field, model, (struct clouds){0.22F * cloudiness, 0.22F * cloudiness, 0.18F * cloudiness});
    add_laid_lines(field, model);
    lay_fibres(field, model, (struct scatter){STREAM_SPECKS, traits->specks_per_dm2 / 1e4F, 0.7F, 1.2F, -9});
}

static void store_channel(struct paper *paper, enum channel channel, const struct field *field)
{
    for (size_t i = 0; i < (size_t)field->width * field->height; i++)
        paper->texels[4 * i + channel] =
            (uint8_t)clampf(128 + field->values[i] * (127.5F / PAPER_SIGMAS), 0, 255);
}

static void store_noise(struct paper *paper, const struct model *model, enum channel channel,
                        enum stream stream, struct vec2 size_mm)
{
    struct field field;
    field_init(&field, model->picture_width, model->picture_height, model->sheet_mm);
    add_noise(&field, model, stream, size_mm, 1);
    store_channel(paper, channel, &field);
    field_finish(&field);
}

static void make_pores(struct paper *paper, const struct model *model, const struct field *fibres)
{
    struct field wicking;
    struct field channels;
    struct field thickness;
    field_init(&wicking, model->width, model->height, model->sheet_mm);
    field_init(&channels, model->width, model->height, model->sheet_mm);
    field_init(&thickness, model->width, model->height, model->sheet_mm);
    field_add_resampled(&wicking, fibres, model->paper->fibre_wicking);
    add_noise(&channels, model, STREAM_CHANNELS, (struct vec2){0.55F, 0.5F}, 1);
    add_clouds(&thickness, model, (struct clouds){0.2F, 0.5F, 0.85F});
    for (size_t i = 0; i < (size_t)model->width * model->height; i++) {
        float fibre = wicking.values[i];
        float thick = thickness.values[i];
        paper->pores[i] = model_pore(model, expf(0.4F * fibre + 0.45F * channels.values[i] - 0.35F * thick),
                                     1 - 0.025F * fibre + 0.035F * thick);
    }
    field_finish(&wicking);
    field_finish(&channels);
    field_finish(&thickness);
}

void paper_init(struct paper *paper, const struct model *model)
{
    paper->texels = alloc_zeroed((size_t)model->picture_width * model->picture_height, 4);
    paper->pores = alloc_zeroed((size_t)model->width * model->height, sizeof *paper->pores);
    struct field field;
    field_init(&field, model->picture_width, model->picture_height, model->sheet_mm);
    make_fibres(&field, model);
    store_channel(paper, CHANNEL_FIBRE, &field);
    make_pores(paper, model, &field);
    make_shade(&field, model);
    store_channel(paper, CHANNEL_SHADE, &field);
    field_finish(&field);
    store_noise(paper, model, CHANNEL_TOOTH, STREAM_TOOTH, (struct vec2){0.24F, 0.15F});
    store_noise(paper, model, CHANNEL_MOTTLE, STREAM_MOTTLE, (struct vec2){0.55F, 0.5F});
}

void paper_finish(struct paper *paper)
{
    free(paper->texels);
    free(paper->pores);
    *paper = (struct paper){0};
}
