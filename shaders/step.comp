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
 * WITH_LID        the top wall slides, for the driven cavity
 */
#include "shaders/cell.glsl"

layout(local_size_x = TILE_WIDTH, local_size_y = TILE_HEIGHT) in;
layout(std140, binding = BLOCK_PARAMS) uniform Params { step_params params; };
layout(binding = SAMPLER_FLOW) uniform usampler2D flow;
layout(binding = IMAGE_FLOW, rgba32ui) writeonly uniform uimage2D next_flow;
#ifdef WITH_STRESS
layout(binding = SAMPLER_STRESS) uniform isampler2D stress;
layout(binding = IMAGE_STRESS, rgba16i) writeonly uniform iimage2D next_stress;
#endif
#ifdef WITH_SLOW_WORK
layout(binding = SAMPLER_FIXED) uniform usampler2D fixed_ink;
layout(binding = IMAGE_FIXED, rgba16ui) writeonly uniform uimage2D next_fixed_ink;
layout(binding = IMAGE_WASH, rgba16f) writeonly uniform image2D wash;
#endif

/* Within these limits no population goes negative and no cell gives more than it has. */
const float FASTEST = 0.12 * SOAKED;
const float FASTEST_THIN = 0.2;
const float HARDEST_STRESS = 0.03;
const float FASTEST_SURFACE = 0.3;
const float ROUNDING_RESERVE = 8.0;
const float TRACE_OF_INK = 0.002 * float(INK_QUANTA);
const float WELLS_UP = 1.25 * SOAKED;

/* A cell as its links see it. */
struct End {
    Cell cell;
    vec3 flux;     /* momentum flux beyond pressure: xx, yy, xy */
    vec2 strength; /* ink that follows each quantum of water */
    vec2 run_off;  /* standing water leaving along x and y */
};

/* What has come in over the links so far. */
struct Inflow {
    float rho;
    float surface;
    vec2 momentum;
    vec3 flux;
    vec2 ink;
    float shut;
    float deepest_near, all_near;
    uint owner;
};

End read_end(ivec2 at, uvec4 texel)
{
    Cell cell = unpack_cell(texel);
    vec3 flux = cell.momentum.xyx * (cell.momentum.xyy / SOAKED);
#ifdef WITH_STRESS
    flux += vec3(texelFetch(stress, at, 0).xyz) / float(STRESS_QUANTA);
#endif
    vec2 strength = max(cell.ink - ROUNDING_RESERVE, 0.0) * (1.0 / (cell.rho + cell.surface + 1.0));
    vec2 speed = clamp(cell.push * params.push_speed + params.drift, -FASTEST_SURFACE, FASTEST_SURFACE);
    return End(cell, flux, strength, cell.surface * speed);
}

/* The population heading along e, over its weight. */
float population(End end, vec2 e)
{
    vec3 f = end.flux;
    float g = e.y == 0.0 ? 3.0 * (e.x * end.cell.momentum.x + f.x) - 1.5 * f.y
            : e.x == 0.0 ? 3.0 * (e.y * end.cell.momentum.y + f.y) - 1.5 * f.x
                         : 3.0 * (dot(e, end.cell.momentum) + f.x + f.y) + 9.0 * e.x * e.y * f.z;
#ifdef WITH_STRESS
    return max(end.cell.rho + g, 0.0);
#else
    return end.cell.rho + g;
#endif
}

float standing_inflow(End here, End there, vec2 e)
{
    float arriving = e.x == 0.0 ? e.y * there.run_off.y : e.x * there.run_off.x;
    float leaving = e.x == 0.0 ? -e.y * here.run_off.y : -e.x * here.run_off.x;
    return trunc(max(arriving, 0.0) - max(leaving, 0.0) +
                 params.levelling * (there.cell.surface - here.cell.surface));
}

/* e points from the neighbour to this cell. */
void link(inout Inflow inflow, End here, ivec2 neighbour, vec2 e)
{
    uvec4 texel = texelFetch(flow, neighbour, 0);
    End there = read_end(neighbour, texel);
    bool diagonal = e.x * e.y != 0.0;
    float weight = diagonal ? 1.0 / 36.0 : 1.0 / 9.0;
    bool open = here.cell.owner != 0u && there.cell.owner != 0u;
    float conductance = open ? (here.cell.pass + there.cell.pass) * (weight / float(2 * PASS_QUANTA)) : 0.0;

    float exact = conductance * (population(there, e) - population(here, -e));
    float water = roundEven(exact);
    inflow.rho += water;
#ifdef WITH_LID
    if (e.y > 0.0 && neighbour.y == params.height)
        exact += 6.0 * weight * e.x * params.lid_speed * SOAKED;
#endif
    inflow.momentum += e * exact;
    inflow.flux += (e.xyx * e.xyy - vec3(1, 1, 0) / 3.0) * exact;
    if (!diagonal) {
        float standing = open ? standing_inflow(here, there, e) : 0.0;
        inflow.surface += standing;
        water += standing;
    }

    vec2 mixing = params.mixing * (conductance * min(here.cell.rho, there.cell.rho));
    inflow.ink += roundEven(params.mobility * (water * (water > 0.0 ? there.strength : here.strength)) +
                            mixing * (there.strength - here.strength));
    inflow.shut += open ? 0.0 : weight;
    inflow.deepest_near = max(inflow.deepest_near, there.cell.rho * (diagonal ? sqrt(0.5) : 1.0));
    inflow.all_near += there.cell.rho;
    inflow.owner = max(inflow.owner, texel.w);
}

Inflow gather(End here, ivec2 at)
{
    int left = at.x == 0 ? params.before_x : at.x - 1;
    int right = at.x == params.width - 1 ? params.after_x : at.x + 1;
    int up = at.y == 0 ? params.before_y : at.y - 1;
    int down = at.y == params.height - 1 ? params.after_y : at.y + 1;
    Inflow inflow = Inflow(0.0, 0.0, vec2(0), vec3(0), vec2(0), 0.0, 0.0, 0.0, 0u);
    link(inflow, here, ivec2(left, up), vec2(1, 1));
    link(inflow, here, ivec2(at.x, up), vec2(0, 1));
    link(inflow, here, ivec2(right, up), vec2(-1, 1));
    link(inflow, here, ivec2(left, at.y), vec2(1, 0));
    link(inflow, here, ivec2(right, at.y), vec2(-1, 0));
    link(inflow, here, ivec2(left, down), vec2(1, -1));
    link(inflow, here, ivec2(at.x, down), vec2(0, -1));
    link(inflow, here, ivec2(right, down), vec2(-1, -1));
    return inflow;
}

#ifdef WITH_SLOW_WORK
/* Returns the share of the cell's water that went. */
float evaporate(inout Cell cell, float shut)
{
    float water = cell.rho + cell.surface;
    float lost = min(floor(params.evaporation + params.rim_evaporation * shut + params.dither), water);
    cell.surface = max(cell.surface - lost, 0.0);
    cell.rho = water - lost - cell.surface;
    return lost / max(water, 1.0);
}

void seep(inout Cell cell)
{
    float seeped = min(ceil(params.seep * max(SOAKED - cell.rho, 0.0)), cell.surface);
    cell.surface -= seeped;
    cell.rho += seeped;
}

/* Ink fixes slowly while the sheet is wet, and wholly as it dries. */
vec2 settle(inout Cell cell, float evaporated)
{
    float water = cell.rho + cell.surface;
    vec2 share = params.settling * (cell.rho / max(water, 1.0)) +
                 evaporated * clamp(1.5 - 3.0 * water / SOAKED, 0.0, 1.0);
    vec2 settled = water > 0.0 ? min(floor(cell.ink * share + params.dither), cell.ink) : cell.ink;
    cell.ink -= settled;
    return settled;
}

/* A dry cell opens once there is enough water next door. That pins the front; counting all sides keeps it whole. */
bool gives_way(Cell cell, Inflow inflow)
{
    const float TENSION = 0.1;
    float drive = mix(inflow.deepest_near, min(inflow.all_near / 3.0, 1.25 * inflow.deepest_near), TENSION);
    return drive > cell.pin * (SOAKED / float(PIN_QUANTA));
}

void do_slow_work(inout Cell cell, Inflow inflow, ivec2 at)
{
    float evaporated = evaporate(cell, inflow.shut);
    seep(cell);
    uvec4 before = texelFetch(fixed_ink, at, 0);
    vec2 settled = min(vec2(ivec2(before.xy)) + settle(cell, evaporated), 65535.0);
    bool wet = cell.rho + cell.surface > 0.0;
    cell.push = wet ? sign(cell.push) * floor(abs(cell.push) * params.push_kept + params.dither) : vec2(0);
    if (!wet)
        cell.owner = gives_way(cell, inflow) ? inflow.owner >> OWNER_SHIFT : 0u;
    uint head_start = before.w;
    if (cell.ink.x + settled.x < TRACE_OF_INK && cell.owner != 0u)
        head_start = wet ? min(head_start + 1u, LONGEST_HEAD_START) : 0u;
    uvec4 after = uvec4(ivec2(settled), wet ? uint(params.running_s) : before.z, head_start);
    imageStore(next_fixed_ink, at, after);
    imageStore(wash, at, wash_of(cell, after));
}
#endif

void main()
{
    ivec2 at = listed_tile() * TILE + ivec2(gl_LocalInvocationID.xy);
    if (at.x >= params.width || at.y >= params.height)
        return;
    uvec4 texel = texelFetch(flow, at, 0);
    End here = read_end(at, texel);
    Inflow inflow = gather(here, at);

    Cell cell = here.cell;
    float rho = max(cell.rho + inflow.rho, 0.0);
    cell.rho = min(rho, WELLS_UP);
    cell.surface += inflow.surface + rho - cell.rho;
    cell.ink += inflow.ink;
#ifdef WITH_SLOW_WORK
    do_slow_work(cell, inflow, at);
#endif

    /* Every population bounced back, which reverses the momentum, and then the inflow arrived. */
    vec2 streamed = inflow.momentum - cell.momentum;
    vec2 forced = streamed + params.force * cell.rho;
    float limit = min(FASTEST, FASTEST_THIN * cell.rho);
    cell.momentum = forced * min(1.0, limit * inversesqrt(dot(forced, forced) + 1e-6));
#ifdef WITH_STRESS
    vec3 unrelaxed = here.flux + inflow.flux - streamed.xyx * (streamed.xyy / SOAKED);
    vec3 kept = clamp((1.0 - params.omega) * unrelaxed, -HARDEST_STRESS * cell.rho, HARDEST_STRESS * cell.rho);
    imageStore(next_stress, at, ivec4(roundEven(kept * float(STRESS_QUANTA)), 0));
#endif

#ifdef WITH_SLOW_WORK
    imageStore(next_flow, at, pack_cell(cell, texel));
#else
    imageStore(next_flow, at, uvec4(pack_water_and_ink(cell), texel.w));
#endif
}
