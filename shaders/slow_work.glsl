/* What happens within a cell once a tick. */
layout(binding = SAMPLER_FIXED) uniform usampler2D fixed_ink;
layout(binding = IMAGE_FIXED, rgba16ui) writeonly uniform uimage2D next_fixed_ink;
layout(binding = IMAGE_WASH, rgba16f) writeonly uniform image2D wash;
#ifdef WITH_AIR
layout(binding = SAMPLER_WIND) uniform mediump sampler2D wind;
#endif

const float TRACE_OF_INK = 0.002 * float(INK_QUANTA);
const float SODDEN = 0.9 * SOAKED;

/* Returns the share of the cell's water that went. */
float evaporate(inout Cell cell, float shut, ivec2 at)
{
    float water = water_of(cell);
    float rate = params.evaporation;
#ifdef WITH_RIM
    rate += params.rim_evaporation * shut;
#endif
#ifdef WITH_AIR
    const float DRYING_IN_A_GALE = 3.0;
    float felt = textureLod(wind, (vec2(at) + 0.5) / vec2(params.width, params.height), 0.0).z;
    rate *= mix(1.0, DRYING_IN_A_GALE, felt);
#endif
    float lost = min(floor(rate + params.dither), water);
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

/* A dry cell opens only to deep enough water next door, which pins the front. Counting all sides smooths it. */
bool gives_way(Cell cell, Inflow inflow)
{
    const float TENSION = 0.3;
    float pull = mix(inflow.deepest, min(inflow.all_near / 3.0, 1.25 * inflow.deepest), TENSION);
    return (params.advances != 0 || cell.owner != 0u) && pull > cell.pin * (SOAKED / float(PIN_QUANTA));
}

void do_slow_work(inout Cell cell, Inflow inflow, ivec2 at)
{
    float evaporated = evaporate(cell, inflow.shut, at);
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
