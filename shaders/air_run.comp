/*
 * A group for each bead trades water and ink with the paper along its path. The bead takes up loose water, and
 * leaves a trail: water in the cells, and most of the trail's ink as stain, which keeps it finer than a cell.
 *
 * Amounts are dealt out by running totals, so they add up exactly. To deal 10 quanta to weights 1, 1 and 1, the
 * totals are floor(10/3), floor(20/3) and 10, and the shares are their differences: 3, 3 and 4.
 */
#include "shaders/air_bead.glsl"
#include "shaders/paper.glsl"

layout(binding = IMAGE_FLOW, rgba32ui) writeonly uniform uimage2D same_flow;
layout(binding = IMAGE_RUN_STAIN, r32ui) uniform uimage2D stain;

const vec2 BLACK = vec2(0.3, 0.8) * float(INK_QUANTA); /* a cell can spare what it has beyond this */
const float INK_LEAD = 1.15; /* ink is spent sooner than water, so a run is darkest at its root */
const float DARK_TRAIL = 3.6; /* optical depth */
const float TAKEN_A_TICK = 0.3;
const float WHOLE_WEIGHT = 256.0;

shared uvec2 weights[GROUP_SIZE]; /* of each invocation's cells and pixels */
shared uint gained[3];            /* by the bead; a loss wraps round */

/* The points of a grid that a bead can reach. */
struct Window {
    ivec2 corner;
    int width, count;
};

Window window(Bead bead, float margin_mm, vec2 pitch_mm, ivec2 grid)
{
    ivec2 low = max(ivec2((min(bead.from_mm, bead.at_mm) - margin_mm) / pitch_mm), 0);
    ivec2 size = min(ivec2((max(bead.from_mm, bead.at_mm) + margin_mm) / pitch_mm) + 1, grid) - low;
    return Window(low, size.x, size.x * size.y);
}

Window cells_of(Bead bead)
{
    return window(bead, reach_mm(bead), params.cell_mm, ivec2(params.width, params.height));
}

Window pixels_of(Bead bead)
{
    float margin_mm = max(bead.from_radius_mm, bead.radius_mm) + params.pixel_mm.x;
    return window(bead, margin_mm, params.pixel_mm, imageSize(stain));
}

ivec2 point_in(Window window, int index)
{
    int row = int((float(index) + 0.5) / float(window.width));
    return window.corner + ivec2(index - row * window.width, row);
}

#define EACH_POINT(window) for (int i = int(gl_LocalInvocationID.x); i < window.count; i += GROUP_SIZE)

/* How much of a point the bead newly covers. A drop covers all that is under it. */
float fresh_cover(Bead bead, vec2 at_mm, float blur_mm, float swelling)
{
    vec2 offset = at_mm - bead.from_mm, way = bead.at_mm - bead.from_mm;
    float t = bead.state == LANDING ? 1.0 : clamp(dot(offset, way) / max(dot(way, way), 1e-8), 0.0, 1.0);
    vec2 inside = swelling * vec2(mix(bead.from_radius_mm, bead.radius_mm, t), bead.from_radius_mm) -
                  vec2(length(offset - t * way), length(offset));
    vec2 cover = clamp(inside / blur_mm + 0.6, 0.0, 1.0);
    cover *= cover;
    return max(cover.x - (bead.state == LANDING ? 0.0 : cover.y), 0.0);
}

uint cell_weight(Bead bead, ivec2 at)
{
    return uint(ceil(WHOLE_WEIGHT * fresh_cover(bead, (vec2(at) + 0.5) * params.cell_mm, 1.5 * params.cell_mm.x, 1.0)));
}

uint pixel_weight(Bead bead, ivec2 at)
{
    Paper paper = unpack_paper(texelFetch(paper_texture, at, 0));
    float swelling = min(0.9 + 0.05 * paper.mottle + 0.02 * paper.tooth, 1.0);
    vec2 at_mm = (vec2(at) + 0.5) * params.pixel_mm;
    return uint(ceil(WHOLE_WEIGHT * fresh_cover(bead, at_mm, 1.5 * params.pixel_mm.x, swelling)));
}

uvec2 dealt(uvec2 amount, uint so_far, uint total)
{
    return so_far >= total ? amount : min(uvec2(vec2(amount) * (float(so_far) / float(total))), amount);
}

void gain(uvec3 amount)
{
    atomicAdd(gained[0], amount.x);
    atomicAdd(gained[1], amount.y);
    atomicAdd(gained[2], amount.z);
}

/* The sheet filters ink from its water, so what lies on top is richer: most of all where the ink is strong. */
void take_up(inout Cell cell, float share)
{
    float stirred = loose_water(cell) * share;
    vec2 ink = min((cell.ink + 1.6 * max(cell.ink - BLACK, 0.0)) * (stirred / max(water_of(cell), 1.0)), cell.ink);
    float depth_a_trail = dot(ink, ABSORBANCE) * (TRAIL_DEPTH * SOAKED / float(INK_QUANTA)) / max(stirred, 1.0);
    float water = floor(stirred * clamp(depth_a_trail / DARK_TRAIL, 0.4, 1.0));
    vec3 amount = water > 0.0 ? vec3(water, floor(ink)) : vec3(0);
    cell.rho -= max(water - cell.surface, 0.0);
    cell.surface = max(cell.surface - water, 0.0);
    cell.ink -= amount.yz;
    gain(uvec3(amount));
}

/* Ink is dealt by the water, so that none is left in a dry cell. */
uvec3 dealt_to_cells(uvec3 amount, uint so_far, uint total)
{
    uint water = dealt(amount.xx, so_far, total).x;
    return uvec3(water, dealt(amount.yz, water, amount.x));
}

void trade_with_cells(Bead bead, uvec3 amount, uint so_far, uint total)
{
    Window cells = cells_of(bead);
    uvec3 given = dealt_to_cells(amount, so_far, total);
    EACH_POINT(cells) {
        ivec2 at = point_in(cells, i);
        so_far += cell_weight(bead, at);
        uvec3 share = dealt_to_cells(amount, so_far, total) - given;
        given += share;
        float drained = 1.0 - distance((vec2(at) + 0.5) * params.cell_mm, bead.at_mm) / max(bead.draining_mm, 1e-9);
        if (share.x == 0u && drained <= 0.0)
            continue;
        uvec4 texel = texelFetch(flow, at, 0);
        Cell cell = unpack_cell(texel);
        take_up(cell, TAKEN_A_TICK * clamp(2.0 * drained, 0.0, 1.0));
        cell.surface += float(share.x);
        cell.ink += vec2(share.yz);
        cell.owner = cell.owner == 0u && share.x > 0u ? uint(OWNER_LIMIT) : cell.owner;
        imageStore(same_flow, at, pack_cell(cell, texel.w));
    }
}

void stain_pixels(Bead bead, uvec2 amount, uint so_far, uint total)
{
    Window pixels = pixels_of(bead);
    uvec2 given = dealt(amount, so_far, total);
    EACH_POINT(pixels) {
        ivec2 at = point_in(pixels, i);
        so_far += pixel_weight(bead, at);
        uvec2 share = dealt(amount, so_far, total) - given;
        given += share;
        if (share != uvec2(0))
            imageStore(stain, at, uvec4(pack_pair(unpack_pair(imageLoad(stain, at).x) + vec2(share))));
    }
}

/* What the bead leaves on the paper, given the weights of all its cells and pixels. */
uvec3 trail_of(Bead bead, uvec2 total)
{
    float covered_mm2 = float(total.y) / WHOLE_WEIGHT * params.pixel_mm.x * params.pixel_mm.y;
    float share = max(covered_mm2 / max(volume_mm2(bead.load.x), 1e-6), bead.spending);
    vec3 shares = min(share * vec3(1, INK_LEAD, INK_LEAD), 1.0);
    uvec3 trail = mix(min(uvec3(vec3(bead.load) * shares), bead.load), bead.load, equal(shares, vec3(1)));
    return total.x == 0u || trail.x == 0u ? uvec3(0) : trail;
}

/* Exact wherever a cell is a whole number of pixels. */
uvec2 in_pixel_quanta(uvec2 ink)
{
    return ink * uint(params.pixels_a_cell) + uvec2(roundEven(vec2(ink) * fract(params.pixels_a_cell)));
}

void lay_trail(Bead bead)
{
    uvec2 so_far = uvec2(0), total = uvec2(0);
    for (uint i = 0u; i < uint(GROUP_SIZE); i++) {
        so_far = i == gl_LocalInvocationID.x ? total : so_far;
        total += weights[i];
    }
    uvec3 trail = trail_of(bead, total);
    if (gl_LocalInvocationID.x == 0u)
        gain(uvec3(0) - trail);
    uvec2 stained = total.y == 0u ? uvec2(0) : uvec2(vec2(trail.yz) * bead.staining);
    stain_pixels(bead, in_pixel_quanta(stained), so_far.y, total.y);
    trade_with_cells(bead, trail - uvec3(0, stained), so_far.x, total.x);
}

uvec2 weigh(Bead bead)
{
    uvec2 weight = uvec2(0);
    Window cells = cells_of(bead), pixels = pixels_of(bead);
    EACH_POINT(cells)
        weight.x += cell_weight(bead, point_in(cells, i));
    EACH_POINT(pixels)
        weight.y += pixel_weight(bead, point_in(pixels, i));
    return weight;
}

void main()
{
    uint index = gl_WorkGroupID.x, place = gl_LocalInvocationID.x;
    bool acts = beads[index].state >= RUNNING;
    if (acts)
        weights[place] = weigh(beads[index]);
    if (place < 3u)
        gained[place] = 0u;
    memoryBarrierShared();
    barrier();

    if (acts)
        lay_trail(beads[index]);
    memoryBarrierShared();
    barrier();

    if (acts && place == 0u) {
        beads[index].load += uvec3(gained[0], gained[1], gained[2]);
        beads[index].state = beads[index].state == LANDING ? FREE : WAITING;
    }
}
