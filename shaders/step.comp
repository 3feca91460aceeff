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
 * WITH_MIXING     ink also diffuses through still water, which softens the rim on sized paper
 * WITH_LID        the top wall slides, for the driven cavity
 */
#include "shaders/cell.glsl"
#include "shaders/tiles.glsl"
layout(std140, binding = BLOCK_PARAMS) uniform Params { step_params params; };
layout(binding = SAMPLER_FLOW) uniform usampler2D flow;
layout(binding = IMAGE_FLOW, rgba32ui) writeonly uniform uimage2D next_flow;
#ifdef WITH_SLOW_WORK
layout(binding = SAMPLER_FIXED) uniform usampler2D fixed_ink;
layout(binding = IMAGE_FIXED, rgba16ui) writeonly uniform uimage2D next_fixed_ink;
layout(binding = IMAGE_WASH, rgba16f) writeonly uniform image2D wash;
#endif

/* Within these limits no population goes negative and no cell gives more than it has. */
const float FASTEST = 0.12 * SOAKED;
const float FASTEST_THIN = 0.2;
const float HARDEST_STRESS = 0.03;
const float FASTEST_SURFACE = 0.28;
const float TRACE_OF_INK = 0.002 * float(INK_QUANTA);
const float DIAGONAL_PULL = 0.71;
const float SODDEN = 0.9 * SOAKED;
const float WELLS_UP = 1.25 * SOAKED;

/* A cell as its links see it. */
struct End {
    Cell cell;
    vec3 flux;     /* momentum flux beyond pressure: xx, yy, xy */
    vec2 strength; /* ink in each quantum of water */
    uint word;     /* the last of its texel, which starts with the owner */
};

struct Row {
    End left, centre, right;
};

/* What has come in over a cell's links so far. */
struct Inflow {
    float rho;
    float surface;
    vec2 momentum;
    vec3 flux;
    vec2 ink;
    float shut; /* 1 if any side is */
    float deepest, all_near; /* the neighbours' water */
    uint owner;
};

End read_end(int x, int y)
{
    uvec4 texel = texelFetch(flow, ivec2(x, y), 0);
    Cell cell = unpack_cell(texel);
    vec3 flux = vec3(0);
#ifdef WITH_STRESS
    flux = uintBitsToFloat(texelFetch(flow, ivec2(x, y + params.height + 1), 0).xyz);
#endif
    /* The last few quanta stay put, so that rounding cannot send out more than there is. */
    vec2 free_ink = unpack_pair(texel.z & 0xfff0fff0u);
    return End(cell, flux, free_ink * (1.0 / (water_of(cell) + 1.0)), texel.w);
}

Row read_row(int x, int y)
{
    return Row(read_end(x == 0 ? params.before_x : x - 1, y), read_end(x, y),
               read_end(x == params.width - 1 ? params.after_x : x + 1, y));
}

/* A dot product that costs nothing for the zeros of a constant e. */
float along(vec2 e, vec2 v)
{
    return e.y == 0.0 ? e.x * v.x : e.x == 0.0 ? e.y * v.y : e.x * v.x + e.y * v.y;
}

/* The population heading along e, less the one heading back, over their weight. */
float excess(End from, End to, vec2 e)
{
#ifdef WITH_STRESS
    vec3 shape = 4.5 * vec3(e * e - 1.0 / 3.0, 2.0 * e.x * e.y);
    return max(from.cell.rho + 3.0 * along(e, from.cell.momentum) + dot(from.flux, shape), 0.0) -
           max(to.cell.rho - 3.0 * along(e, to.cell.momentum) + dot(to.flux, shape), 0.0);
#else
    return (from.cell.rho - to.cell.rho) + 3.0 * along(e, from.cell.momentum + to.cell.momentum);
#endif
}

/* Standing water runs as it is pushed, and finds its level. */
float run_off(End end, vec2 e)
{
    float speed = along(e, end.cell.push) * params.push_speed + along(e, params.drift);
    return floor(end.cell.surface * (clamp(speed, 0.0, FASTEST_SURFACE) + params.levelling));
}

vec2 mixed_out(End from, End to)
{
    return floor(params.mixing * min(water_of(from.cell), water_of(to.cell)) * from.strength);
}

/* e points from the neighbour to this cell. */
void link(inout Inflow inflow, End here, End there, vec2 e)
{
    bool diagonal = e.x * e.y != 0.0, open = min(here.word, there.word) >= 1u << OWNER_SHIFT;
    float weight = diagonal ? 1.0 / 36.0 : 1.0 / 9.0;
    float pass = open ? here.cell.pass + there.cell.pass : 0.0;
    float exact = pass * (weight / float(2 * PASS_QUANTA)) * excess(there, here, e);
    float water = roundEven(exact);
    inflow.rho += water;
    if (e.x != 0.0)
        inflow.momentum.x += e.x * exact;
    if (e.y != 0.0)
        inflow.momentum.y += e.y * exact;
    inflow.flux += (e.xyx * e.xyy - vec3(1, 1, 0) / 3.0) * exact;

    /* The sheet filters ink from the water in it, but not from the water on it. */
    vec2 carrier = params.mobility * water;
    if (!diagonal) {
        float standing = open ? run_off(there, e) - run_off(here, -e) : 0.0;
        inflow.surface += standing;
        inflow.shut = open ? inflow.shut : 1.0;
        carrier += standing;
    }
    inflow.ink += roundEven(carrier * mix(here.strength, there.strength, greaterThan(carrier, vec2(0))));
#ifdef WITH_MIXING
    if (!diagonal)
        inflow.ink += mixed_out(there, here) - mixed_out(here, there);
#endif
    inflow.deepest = max(inflow.deepest, there.cell.rho * (diagonal ? DIAGONAL_PULL : 1.0));
    inflow.all_near += there.cell.rho;
    inflow.owner = max(inflow.owner, there.word);
}

/* From the row that lies `dy` above. */
void link_row(inout Inflow inflow, End here, Row row, float dy)
{
    link(inflow, here, row.left, vec2(1, dy));
    link(inflow, here, row.right, vec2(-1, dy));
    if (dy != 0.0)
        link(inflow, here, row.centre, vec2(0, dy));
}

#ifdef WITH_SLOW_WORK
/* Returns the share of the cell's water that went. */
float evaporate(inout Cell cell, float shut)
{
    float water = water_of(cell);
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
    float water = water_of(cell);
    vec2 share = params.settling * (cell.rho / max(water, 1.0)) +
                 evaporated * clamp(1.5 - 3.0 * water / SOAKED, 0.0, 1.0);
    vec2 settled = water > 0.0 ? min(floor(cell.ink * share + params.dither), cell.ink) : cell.ink;
    cell.ink -= settled;
    return settled;
}

/* A dry cell opens only once the water is deep enough next door. That pins the front; counting all sides keeps it whole. */
bool gives_way(Cell cell, Inflow inflow)
{
    const float TENSION = 0.3;
    float pull = mix(inflow.deepest, min(inflow.all_near / 3.0, 1.25 * inflow.deepest), TENSION);
    return (params.advances != 0 || cell.owner != 0u) && pull > cell.pin * (SOAKED / float(PIN_QUANTA));
}

void do_slow_work(inout Cell cell, Inflow inflow, ivec2 at)
{
    float evaporated = evaporate(cell, inflow.shut);
    seep(cell);
    uvec4 before = texelFetch(fixed_ink, at, 0);
    vec2 settled = min(vec2(ivec2(before.xy)) + settle(cell, evaporated), 65535.0);
    bool wet = water_of(cell) > 0.0;
    cell.push = wet ? sign(cell.push) * floor(abs(cell.push) * params.push_kept + params.dither) : vec2(0);
    if (!wet)
        cell.owner = gives_way(cell, inflow) ? inflow.owner >> OWNER_SHIFT : 0u;
    uint head_start = before.w;
    if ((cell.ink.x + settled.x < TRACE_OF_INK || cell.rho > SODDEN) && cell.owner != 0u)
        head_start = wet ? min(head_start + 1u, LONGEST_HEAD_START) : 0u;
    uvec4 after = uvec4(ivec2(settled), wet ? uint(params.running_s) : before.z, head_start);
    imageStore(next_fixed_ink, at, after);
    imageStore(wash, at, wash_of(cell, after));
}
#endif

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
    imageStore(next_flow, at + ivec2(0, params.height + 1), uvec4(cell.rho > 0.0 ? floatBitsToUint(kept) : uvec3(0), 0));
#endif

#ifdef WITH_SLOW_WORK
    imageStore(next_flow, at, pack_cell(cell, here.word));
#else
    imageStore(next_flow, at, uvec4(pack_water_and_ink(cell), here.word));
#endif
}

void main()
{
    ivec2 lattice = ivec2(params.width, params.height), at = listed_point();
    if (!is_within(at, lattice))
        return;
    Row above = read_row(at.x, at.y == 0 ? params.before_y : at.y - 1), row = read_row(at.x, at.y);
    do {
        End here = row.centre;
        Inflow inflow = Inflow(0.0, 0.0, vec2(0), vec3(0), vec2(0), 0.0, 0.0, 0.0, 0u);
        link_row(inflow, here, above, 1.0);
        link_row(inflow, here, row, 0.0);
        above = row;
        row = read_row(at.x, at.y == params.height - 1 ? params.after_y : at.y + 1);
        link_row(inflow, here, row, -1.0);
        finish_cell(here, inflow, at);
    } while (walk_on(at, lattice));
}
