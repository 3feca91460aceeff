/*
 * One D2Q9 step of water and ink through porous paper, in one pass.
 *
 * A cell stores the moments of its populations after collision, not the populations. Each link rebuilds the
 * two that meet on it and lets a share of their difference through; the rest bounces back. Both ends compute
 * the same flux and round it to whole quanta, so nothing leaks. For a link along +x with pass 0.75 between
 * still cells holding 9000 and 8100, the flux is 0.75 * (9000 - 8100) / 9 = 75, and ink goes with it.
 *
 * WITH_SLOW_WORK  the last step of a tick: the front advances, and water seeps, evaporates and drops its ink
 * WITH_STRESS     tau is not 1, so collision leaves a stress that must be stored
 * WITH_RIM        edges dry faster, which draws ink to them, and ink diffuses, which softens that rim
 * WITH_AIR        water evaporates faster where the wind passes
 * WITH_LID        the top wall slides, for the driven cavity
 */
#include "shaders/cell.glsl"
#include "shaders/tiles.glsl"

layout(std140, binding = BLOCK_PARAMS) uniform Params { step_params params; };
layout(binding = SAMPLER_FLOW) uniform usampler2D flow;
layout(binding = IMAGE_FLOW, rgba32ui) writeonly uniform uimage2D next_flow;

#include "shaders/link.glsl"
#ifdef WITH_SLOW_WORK
#include "shaders/slow_work.glsl"
#endif

/* Within these limits no population goes negative, and the lattice cannot blow up. */
const float FASTEST = 0.12 * SOAKED;
const float FASTEST_THIN = 0.2;
const float HARDEST_STRESS = 0.03;
const float WELLS_UP = 1.25 * SOAKED;

End unpack_end(uvec4 texel, uvec4 stress)
{
    Cell cell = unpack_cell(texel);
    vec3 flux = vec3(0);
#ifdef WITH_STRESS
    flux = vec3(unpackHalf2x16(stress.x), unpackHalf2x16(stress.y).x);
#endif
    float pass = cell.owner != 0u ? cell.pass : -float(2 * PASS_QUANTA);
    /* The last few quanta stay put, so that rounding cannot send out more than there is. */
    vec2 free_ink = unpack_pair(texel.z & 0xfff0fff0u);
    return End(cell, flux, free_ink * (1.0 / (water_of(cell) + 1.0)), pass, texel.w);
}

void finish_cell(End here, Inflow inflow, ivec2 at)
{
    Cell cell = here.cell;
    float rho = max(cell.rho + inflow.rho, 0.0);
    cell.rho = min(rho, WELLS_UP);
    cell.surface += inflow.surface + rho - cell.rho;
    cell.ink += inflow.ink;
#ifdef WITH_SLOW_WORK
    do_slow_work(cell, inflow, at);
#endif
#ifdef WITH_LID
    inflow.momentum.x += at.y == 0 ? params.lid_speed * SOAKED / 3.0 : 0.0;
    inflow.flux.z += at.y == 0 ? params.lid_speed * SOAKED / 3.0 : 0.0;
#endif

    /* Every population bounced back, which reverses the momentum, and then the inflow arrived. */
    vec2 streamed = inflow.momentum - cell.momentum;
    vec2 forced = streamed + params.force * cell.rho;
    float limit = min(FASTEST, FASTEST_THIN * cell.rho);
    cell.momentum = forced * min(1.0, limit * inversesqrt(dot(forced, forced) + 1e-6));
#ifdef WITH_STRESS
    vec3 unrelaxed = here.flux + inflow.flux - streamed.xyx * (streamed.xyy / SOAKED);
    vec3 kept = clamp((1.0 - params.omega) * unrelaxed, -HARDEST_STRESS * cell.rho, HARDEST_STRESS * cell.rho);
    kept += cell.momentum.xyx * (cell.momentum.xyy / SOAKED);
    uvec4 halves = uvec4(packHalf2x16(kept.xy), packHalf2x16(kept.zz), 0, 0);
    imageStore(next_flow, at + ivec2(0, params.height + 1), cell.rho > 0.0 ? halves : uvec4(0));
#endif

#ifdef WITH_SLOW_WORK
    imageStore(next_flow, at, pack_cell(cell, here.word));
#else
    imageStore(next_flow, at, uvec4(pack_water_and_ink(cell), here.word));
#endif
}

/* A strip's cells and one more on each side, whose inflow is never used and so never computed. */
struct Row {
    End ends[COLUMNS + 2];
    Inflow inflows[COLUMNS + 2];
};

/* Loops would do, but not every compiler unrolls ones this long. */
#if COLUMNS == 1
#define EACH_COLUMN(step) step(1)
#else
#define EACH_COLUMN(step) step(1) step(2)
#endif

void join(End from, inout Inflow at_from, End to, inout Inflow at_to, vec2 e)
{
    Link crossing = link(from, to, e);
    receive(at_from, crossing, to, e, -1.0);
    receive(at_to, crossing, from, e, 1.0);
}

int beyond(int index, int size, int before, int after)
{
    return index < 0 ? before : index >= size ? after : index;
}

struct Texels {
    uvec4 at[COLUMNS + 2];
};

/* The stress is a second plane, below the first. */
Texels fetch_row(ivec2 at, int plane)
{
    Texels texels;
    int y = beyond(at.y, params.height, params.before_y, params.after_y) + plane * (params.height + 1);
#define FETCH(i) \
    texels.at[i] = texelFetch(flow, ivec2(beyond(at.x + i - 1, params.width, params.before_x, params.after_x), y), 0);
    FETCH(0) EACH_COLUMN(FETCH) FETCH(COLUMNS + 1)
    return texels;
}

Row unpack_row(Texels texels, ivec2 at)
{
    Row row;
    Texels stress = texels;
#ifdef WITH_STRESS
    stress = fetch_row(at, 1);
#endif
#define UNPACK(i) \
    row.ends[i] = unpack_end(texels.at[i], stress.at[i]); \
    row.inflows[i] = Inflow(0.0, 0.0, vec2(0), vec3(0), vec2(0), 0.0, 0.0, 0.0, 0u);
    UNPACK(0) EACH_COLUMN(UNPACK) UNPACK(COLUMNS + 1)
    return row;
}

Row read_row(ivec2 at)
{
    return unpack_row(fetch_row(at, 0), at);
}

/* Always true. But a branch stops the boards' compilers from holding all nine cells at once, and spilling. */
#ifdef WITH_STRESS
#define APART(part) (params.omega > -(part))
#else
#define APART(part) true
#endif

#define JOIN(a, i, b, j, dy) join(a.ends[i], a.inflows[i], b.ends[j], b.inflows[j], vec2((j) - (i), dy));

void join_along(inout Row row)
{
#define ALONG(i) JOIN(row, i, row, i + 1, 0)
    ALONG(0) EACH_COLUMN(ALONG)
}

void join_down(inout Row above, inout Row below)
{
#define CROSS(i) JOIN(above, i, below, i + 1, 1) JOIN(above, i + 1, below, i, 1)
#define DOWN(i) if (APART(3.0)) { JOIN(above, i, below, i, 1) CROSS(i) }
    CROSS(0) EACH_COLUMN(DOWN)
}

void main()
{
    ivec2 lattice = ivec2(params.width, params.height), at = listed_point();
    if (!is_within(at, lattice))
        return;
    /* Compilers leave a fetch behind a store, so a tall strip asks for each row before it needs it. */
    Texels ahead = fetch_row(at + ivec2(0, 1), 0);
    Row row = read_row(at);
    if (APART(1.0))
        join_along(row);
    if (APART(2.0)) {
        Row above = read_row(at - ivec2(0, 1));
        join_down(above, row);
    }
    for (;;) {
#if ROWS > 1
        Row below = unpack_row(ahead, at + ivec2(0, 1));
        if ((at.y + 1) % ROWS != 0)
            ahead = fetch_row(at + ivec2(0, 2), 0);
#else
        Row below = read_row(at + ivec2(0, 1));
#endif
        join_down(row, below);
#define FINISH(i) \
    if (i == 1 || at.x + i <= params.width) \
        finish_cell(row.ends[i], row.inflows[i], at + ivec2(i - 1, 0));
        EACH_COLUMN(FINISH)
        if (!walk_on(at, lattice))
            break;
        row = below;
        join_along(row);
    }
}
