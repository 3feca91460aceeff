/*
 * What a dab lays on one point of the paper. stain.comp asks for each pixel and pour.comp for each cell.
 *
 * A dab paints only what its tip newly covers: cover(anywhere on the way) - cover(where it began). Along a
 * stroke those differences sum to exactly 1, however the path was cut into dabs, so there are no beads or seams,
 * and a stroke that crosses itself paints twice. The hairs are streaks of noise across the tip, drawn out along
 * the distance travelled.
 */
#include "shaders/cell.glsl"
#include "shaders/paper.glsl"
#include "shaders/tiles.glsl"
layout(std140, binding = BLOCK_PARAMS) uniform Params { touch_params params; };
layout(std140, binding = BLOCK_DABS) uniform Dabs { dab dabs[DAB_BATCH]; };
layout(binding = SAMPLER_FLOW) uniform usampler2D flow;
layout(binding = SAMPLER_NOISE) uniform mediump sampler2D noise;
layout(location = 1) uniform uvec2 clear_owners; /* a bit for each stroke that brought no ink */

struct Footprint {
    float fresh; /* newly covered */
    float under; /* covered now */
    float reached; /* covered at any time on the way */
    float water;
    vec2 ink;
    vec2 staining; /* the share of each ink that fixes where it lands */
    float hairs; /* what they add to the stain, as a share of it */
    bool behind; /* the tip, which can newly cover it only by swelling */
};

/* A list entry is the tile, then a bit for each dab that may reach it. */
ivec2 touched_point()
{
    return first_point(tile_words[4u * list_place()]);
}

uvec3 reaching_dabs()
{
    uint entry = 4u * list_place();
    return uvec3(tile_words[entry + 1u], tile_words[entry + 2u], tile_words[entry + 3u]);
}

/* Removes the first from those that wait. */
int take_dab(inout uvec3 waiting)
{
    int word = waiting.x != 0u ? 0 : waiting.y != 0u ? 1 : 2;
    uint bits = word == 0 ? waiting.x : word == 1 ? waiting.y : waiting.z;
    waiting -= uvec3(equal(ivec3(0, 1, 2), ivec3(word))) * (bits & (0u - bits));
    return word * 32 + max(findLSB(bits), 0);
}

vec2 squashed(vec2 offset, vec2 squash)
{
    return offset - squash * dot(squash, offset);
}

vec2 stretched(vec2 offset, vec2 squash)
{
    return offset + squash * (dot(squash, offset) / (1.0 - dot(squash, squash)));
}

/* A soft edge lies wholly inside the sharp one, and is as much more ragged as it is wider. */
float cover(vec2 offset, vec2 squash, float radius, float blur_mm, float ragged_mm, float soft_mm)
{
    float inside = radius + ragged_mm * min(radius, 1.0) - length(squashed(offset, squash));
#ifdef SOFTENS
    inside += soft_mm * (ragged_mm * (0.3 / FOOTPRINT_RAGGED_MM) - 1.0);
    blur_mm += soft_mm;
#endif
    float share = clamp(inside / blur_mm + 0.7, 0.0, 1.0);
    return share * share * min(3.0 * radius / blur_mm, 1.0);
}

/* Clumps, locks and single hairs, with deviation about 1. `across` runs from -1 to 1 over the tip. */
float hair_noise(float across, float along_mm, float radius_mm, float seed)
{
    vec2 at = vec2(across, along_mm) / float(NOISE_SIZE);
    /* Streaks finer than a pixel would only shimmer. */
    vec2 resolved = clamp(radius_mm / (params.pixel_mm.x * vec2(7.5, 17.0)), 0.3, 1.0);
    float clumps = textureLod(noise, at * vec2(2.6, 0.022) + seed, 0.0).x;
    float locks = textureLod(noise, at * vec2(7.5, 0.045) + seed, 0.0).y;
    float hairs = textureLod(noise, at * vec2(17.0, 0.08) + seed, 0.0).z;
    return dot(vec3(clumps, locks, hairs) - 0.5, vec3(2.9, vec2(3.0, 2.6) * resolved));
}

/* A dry brush leaves all its ink where it lands. So does a line too fine for the lattice to hold. */
vec2 staining_share(float water, float dryness, float breadth_mm)
{
    float flowing = smoothstep(0.15, 0.6, water) * (1.0 - smoothstep(0.06, 0.24, dryness)) *
                    smoothstep(1.0, 4.0, breadth_mm / params.cell_mm.x);
    return mix(vec2(1), params.stain_share, flowing);
}

Footprint footprint(int index, vec2 at_mm, float blur_mm, float ragged_mm, float tooth)
{
    tip from = dabs[index].from, to = dabs[index].to;
    vec2 offset = at_mm - from.centre_mm, way = to.centre_mm - from.centre_mm;
    vec2 round_offset = squashed(offset, to.squash), round_way = squashed(way, to.squash);
    float way_squared = max(dot(round_way, round_way), 1e-8);
    float nearest = dot(round_offset, round_way) / way_squared;
    float t = clamp(nearest, 0.0, 1.0);
    float radius = mix(from.radius_mm, to.radius_mm, t);
    vec2 soft = dabs[index].soft_mm;
    float under = cover(at_mm - to.centre_mm, to.squash, to.radius_mm, blur_mm, ragged_mm, soft.y);
    float passed = cover(offset - way * t, mix(from.squash, to.squash, t), radius, blur_mm, ragged_mm,
                         mix(soft.x, soft.y, t));
    float before = cover(offset, from.squash, from.radius_mm, blur_mm, ragged_mm, soft.x);

    /* The hairs that count are those on the tip's leading edge when it first arrived. */
    vec2 aside = round_offset - round_way * nearest;
    float first = clamp(nearest - sqrt(max(radius * radius - dot(aside, aside), 0.0) / way_squared), 0.0, 1.0);
    vec2 heading = mix(from.heading, to.heading, first), in_tip = offset - way * first;
    vec2 sideways = vec2(-heading.y, heading.x);
    float breadth = length(stretched(sideways, to.squash)) * mix(from.radius_mm, to.radius_mm, first);
    float across = dot(in_tip, sideways) / max(breadth, 0.05);
    float along_mm = mix(from.travelled_mm, to.travelled_mm, first) + abs(dot(in_tip, heading));
    float hairs = hair_noise(across, along_mm, breadth, dabs[index].hair_seed);

    float dryness = mix(from.dryness, to.dryness, first);
    float grip = 4.0 - sqrt(dryness) * (5.2 + 2.0 * across * across) + hairs + 0.42 * tooth;
    float bearing = clamp(grip / 2.2 + 0.55, 0.0, 1.0);
    float touching = dabs[index].is_wash != 0 ? 1.0 : bearing * bearing * bearing;
    vec2 ink = mix(vec2(from.dense, from.light), vec2(to.dense, to.light), first);
    float side = dabs[index].side * smoothstep(3.0 * radius, 5.0 * radius, along_mm);
    ink.x *= mix(1.0, 1.5 * smoothstep(-0.5, 1.0, sign(side) * across + 0.12 * hairs), abs(side));
    float water = mix(from.water, to.water, first);
    float reached = max(passed, under);
    vec2 staining = staining_share(water, dryness, max(breadth, dabs[index].body_mm));
    return Footprint(max(reached - before, 0.0) * touching, under * touching, reached, water, ink,
                     dabs[index].is_wash != 0 ? vec2(0) : staining,
                     (0.11 + 0.4 * min(dryness, 0.3)) * min(grip - 2.0, hairs), dot(round_offset, round_way) <= 0.0);
}

/*
 * Paper that another stroke left wet takes little from a light brush, so the first stroke stays on top. Dense
 * ink, clear water and a flood break in, and anything breaks into dense ink or clear water.
 */
float acceptance(int index, uvec4 texel)
{
    const float FULL = 0.45 * SOAKED, LEAST = 0.06;
    Cell cell = unpack_cell(texel);
    tip brush = dabs[index].to;
    float force = max(max(4.5 * max(brush.dense, cell.ink.x / float(INK_QUANTA)) - 0.35, brush.water - 1.2),
                      1.0 - 10.0 * (brush.dense + brush.light));
    bool is_clear = ((cell.owner < 32u ? clear_owners.x : clear_owners.y) >> (cell.owner & 31u) & 1u) != 0u;
    return is_clear || int(cell.owner) == dabs[index].owner ? 1.0 : clamp(max(1.0 - cell.rho / FULL, force), LEAST, 1.0);
}
