#include "basin/drops.h"

#include <string.h>

static const float spreading_s = 0.5F;
static const float rippling_s = 0.9F;

/* The amount that is as dark on the water as that depth of ink is on paper. */
static float floating_amount(float depth, float cover)
{
    return fminf(-expm1f(-depth / COVER_GAMMA) / cover, 1);
}

/* Whether the latest drop that fell near there was of ink. */
static bool lands_on_ink(const struct drops *drops, struct vec2 at_mm)
{
    for (int age = 0; age < DROP_SITES; age++) {
        const struct drop_site *site = &drops->sites[(drops->latest + DROP_SITES - age) % DROP_SITES];
        if (vec2_distance(at_mm, site->centre_mm) < site->radius_mm)
            return site->is_ink;
    }
    return false;
}

/* One that went on spreading after the next had fallen into it would leave a thread inside that one. */
static void hurry_those_under(struct drops *drops, const struct film_params *film, struct vec2 centre)
{
    for (int i = 0; i < film->drop_count; i++) {
        struct vec2 offset = vec2_sub(centre, film->drops[i].centre);
        if (vec2_dot(offset, offset) * film->drops[i].per_area < 1)
            drops->ages_s[i] = fmaxf(drops->ages_s[i], spreading_s);
    }
}

void drops_add(struct drops *drops, const struct contact *tap, struct film_params *film)
{
    const struct brush_spec *brush = &tap->brush;
    bool is_ink = brush->dense + brush->light > 0 && !lands_on_ink(drops, tap->position_mm);
    float radius_mm =
        clampf(brush->width_mm, 1, 40) * (is_ink ? 1.5F : 1.8F) * random_between(&drops->random, 0.8F, 1.2F);
    drops->latest = (drops->latest + 1) % DROP_SITES;
    drops->sites[drops->latest] = (struct drop_site){tap->position_mm, 1.2F * radius_mm, is_ink};

    float dense = floating_amount(brush->dense * DENSE_ABSORBANCE, DENSE_COVER);
    float light = floating_amount(brush->light * LIGHT_ABSORBANCE, LIGHT_COVER) * (1 - 0.6F * dense);
    struct vec2 centre = {clampf(tap->position_mm.x / film->pixel_mm, 0, film->picture.x),
                          clampf(tap->position_mm.y / film->pixel_mm, 0, film->picture.y)};
    hurry_those_under(drops, film, centre);
    drops->ages_s[film->drop_count] = 0;
    film->drops[film->drop_count++] = (struct drop){
        .centre = centre,
        .ink = vec2_scale((struct vec2){dense, light}, is_ink),
        .per_area = powf(film->pixel_mm / radius_mm, 2),
        .seed = random_between(&drops->random, 0, 100),
    };
}

static void spread(struct drop *drop, float age_s, float pixel_mm)
{
    const float ripple_mm_s = 110;
    float left = fmaxf(1 - age_s / spreading_s, 0);
    float spread = 1 - left * left;
    drop->step_area = (spread - drop->spread) / drop->per_area;
    drop->area += drop->step_area;
    drop->spread = spread;
    drop->ripple_radius = ripple_mm_s * age_s / pixel_mm;
    drop->ripple_height = 0.09F * powf(fmaxf(1 - age_s / rippling_s, 0), 2);
}

void drops_spread(struct drops *drops, struct film_params *film)
{
    int count = film->drop_count;
    film->drop_count = 0;
    for (int i = 0; i < count; i++) {
        float age_s = drops->ages_s[i] + film->step_s;
        spread(&film->drops[i], age_s, film->pixel_mm);
        if (age_s > rippling_s && film->drops[i].area == 0)
            continue;
        drops->ages_s[film->drop_count] = age_s;
        film->drops[film->drop_count++] = film->drops[i];
    }
}

bool drops_wait_to_settle(const struct film_params *film)
{
    for (int i = 0; i < film->drop_count; i++) {
        if (film->drops[i].spread == 1 && film->drops[i].area > 0)
            return true;
    }
    return false;
}

void drops_forget(struct drops *drops)
{
    memset(drops->sites, 0, sizeof drops->sites);
}
