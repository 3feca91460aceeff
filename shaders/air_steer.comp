/*
 * Decides what every bead does in this tick, in one group: start, run, fork, wait or land.
 *
 * A bead goes straight, at a lean to the wind, from one node to the next. There it turns sharply and may shed a
 * twig to the other side, as plum wood does. Its width follows what it still carries, so runs taper. No two beads
 * whose reaches overlap act in one tick, so air_run.comp needs no atomics on the sheet and gives the same bits
 * every time: the lesser waits for the greater, or joins it.
 */
#include "shaders/air_bead.glsl"

layout(binding = SAMPLER_WIND) uniform sampler2D wind;
layout(std430, binding = BUFFER_SIGHTING) writeonly buffer Sighting { vec2 places_mm[BEAD_LIMIT]; };

const float STARTS_MM_S = 100.0, STOPS_MM_S = 40.0, FULL_MM_S = 300.0;
const float SMALLEST_FORK_MM2 = 10.0, FULLEST_MM2 = 800.0;
const float DROP_DEPTH = 1.5; /* in trails */
const float ELBOW_ROOM_MM = 4.0;
const float FAINTEST_GUST = 0.01, FRESH_GUST = 0.8;
const float STAINING = 0.9;

shared vec3 circles[BEAD_LIMIT]; /* centre and radius */
shared int ranks[BEAD_LIMIT];    /* who gives way to whom; 0 does not act */
shared int betters[BEAD_LIMIT];
shared uint joined[3 * BEAD_LIMIT];
shared uint roles[BEAD_LIMIT];
shared Bead twigs[BEAD_LIMIT];

const int RANK_NEW = 1, RANK_RUNNING = 2, RANK_IN_POOL = 3, RANK_LANDING = 4, RANK_SHIFT = 20;
const uint ROLE_NONE = 0u, ROLE_FREE = 1u, ROLE_FORKS = 2u;

float random(inout uint seed)
{
    seed += 0x9e3779b9u;
    uint bits = (seed ^ seed >> 16) * 0x7feb352du;
    bits = (bits ^ bits >> 15) * 0x846ca68bu;
    return float(bits >> 8) / 16777216.0;
}

float between(inout uint seed, float low, float high)
{
    return mix(low, high, random(seed));
}

bool is_on_sheet(vec2 at_mm)
{
    return all(greaterThan(at_mm, vec2(0))) && all(lessThan(at_mm, params.sheet_mm));
}

vec4 air_at(vec2 at_mm)
{
    return textureLod(wind, at_mm / params.sheet_mm, 0.0);
}

vec2 beside(vec2 way)
{
    return vec2(-way.y, way.x);
}

float loose_at(vec2 at_mm)
{
    ivec2 at = clamp(ivec2(at_mm / params.cell_mm), ivec2(0), ivec2(params.width, params.height) - 1);
    return loose_water(unpack_cell(texelFetch(flow, at, 0))) / SOAKED;
}

float run_radius_mm(uint water)
{
    return 0.06 + 0.068 * sqrt(volume_mm2(water));
}

/* A free bead tries a few spots. Those with deep water ahead of them are the likeliest, and become trunks. */
Bead scout(int index)
{
    const int TRIES = 8;
    const float STARTS_PER_MM2 = 0.02, SHALLOWEST = 0.125;
    uint seed = uint(params.seed) + 0x632be5abu * uint(index);
    vec2 span_mm = params.gust_high_mm - params.gust_low_mm;
    vec2 at_mm = vec2(0);
    float here = 0.0;
    for (int i = 0; i < TRIES && here < SHALLOWEST; i++) {
        at_mm = params.gust_low_mm + span_mm * vec2(random(seed), random(seed));
        here = loose_at(at_mm);
    }
    vec4 air = air_at(at_mm);
    float speed = length(air.xy);
    vec2 ahead_mm = air.xy * (8.0 / max(speed, 1.0));
    float left = loose_at(at_mm + ahead_mm - beside(ahead_mm)), right = loose_at(at_mm + ahead_mm + beside(ahead_mm));
    /* As a gust passes it grows less choosy, so that even a small pool gives a run. */
    float least = 0.03 + 40.0 * (1.0 - air.w) * (1.0 - air.w);
    float promise = min(4.0 * (here - SHALLOWEST), 1.0) * min(least + left * right * 3.0 + 0.3 * (left + right), 1.5);
    /* Runs lean away from the middle of their pool, and so fan out. */
    float lean = clamp(left - right, -0.45, 0.45) + between(seed, -0.3, 0.3);
    bool starts = random(seed) < promise * STARTS_PER_MM2 * span_mm.x * span_mm.y / float(TRIES * BEAD_LIMIT);
    starts = starts && speed > STARTS_MM_S && air.w > FRESH_GUST && is_on_sheet(at_mm);
    return Bead(uvec3(0), starts ? WAITING : FREE, at_mm, at_mm, 0.0, 0.0, BEAD_REACH_MM, -0.2 * lean, lean,
                between(seed, 2.0, 9.0), 1.0, 0.0, 0.0, 2.0, BEAD_SIGHTINGS, seed);
}

float drop_radius_mm(uint water)
{
    return min(sqrt(volume_mm2(water) / (3.14 * DROP_DEPTH)) + 0.08, BEAD_REACH_MM);
}

/* Until all have joined it that will, its drop may be of any size. */
void land(inout Bead bead)
{
    bead.state = LANDING;
    bead.radius_mm = BEAD_REACH_MM;
    bead.draining_mm = 0.0;
    bead.spending = 1.0;
}

/* Heavy beads keep to the middle of a gust. */
vec2 way_on(inout Bead bead, vec2 downwind, float volume)
{
    vec2 ahead_mm = bead.at_mm + 10.0 * downwind, aside_mm = 14.0 * beside(downwind);
    float inward = air_at(ahead_mm + aside_mm).w - air_at(ahead_mm - aside_mm).w;
    bead.lean += (0.1 * inward - 0.035 * bead.lean) * min(volume / 400.0, 1.0);
    bead.heading += 0.06 * (bead.lean - bead.heading) + between(bead.seed, -0.07, 0.07);
    float angle = bead.heading + between(bead.seed, -0.1, 0.1);
    return downwind * cos(angle) + beside(downwind) * sin(angle);
}

/* A bead that nears the end of its gust or of the sheet spends itself, and so tapers where it would have blotted. */
float way_left_mm(Bead bead, vec2 way, float gust)
{
    return min(3.0 + 1100.0 * gust * gust * gust, is_on_sheet(bead.at_mm + 25.0 * way) ? 1e3 : 9.0);
}

void run(inout Bead bead)
{
    vec4 air = air_at(bead.at_mm);
    float speed = length(air.xy), volume = volume_mm2(bead.load.x);
    vec2 way = way_on(bead, air.xy / max(speed, 1.0), volume);
    /* It looks beyond its own trail, and drains only the pool that it starts in. */
    float ahead_mm = bead.radius_mm > 0.0 ? bead.radius_mm + 2.0 * params.cell_mm.x : 0.0;
    float pool = bead.draining_mm > 0.0 ? loose_at(bead.at_mm + ahead_mm * way) : 0.0;
    bool in_pool = pool > 0.1;
    float pace = min(speed / FULL_MM_S, 1.0) * (in_pool ? min(0.1 + volume, 0.5) : min(0.4 + 0.05 * sqrt(volume), 1.0));
    float stride_mm = BEAD_STRIDE_MM * pace;
    bead.from_mm = bead.at_mm;
    bead.from_radius_mm = bead.radius_mm;
    bool is_spent = !in_pool && volume < bead.last_drop_mm2;
    if (air.w < FAINTEST_GUST || speed < STOPS_MM_S || is_spent || !is_on_sheet(bead.at_mm + stride_mm * way)) {
        land(bead);
        return;
    }
    bead.state = RUNNING;
    bead.at_mm += stride_mm * way;
    bead.to_node_mm -= in_pool ? 0.0 : stride_mm;
    bead.girth = mix(bead.girth, in_pool ? 1.7 : between(bead.seed, 0.5, 1.4), 0.3);
    float knot = bead.to_node_mm <= 0.0 ? 1.3 : 1.0;
    bead.radius_mm = min(run_radius_mm(bead.load.x) * bead.girth * knot, BEAD_REACH_MM);
    bead.draining_mm = !in_pool ? 0.0 : volume < FULLEST_MM2 ? BEAD_REACH_MM : 0.01;
    bead.staining = STAINING * smoothstep(0.1, 0.7, 0.8 - pool);
    bead.spending = in_pool ? 0.0 : stride_mm / way_left_mm(bead, way, air.w);
}

/* Turns the bead, and returns the twig that it would shed. Most twigs are spurs, and a few are boughs. */
Bead pass_node(inout Bead bead)
{
    float volume = volume_mm2(bead.load.x);
    float side = (bead.heading > bead.lean) == (random(bead.seed) < 0.8) ? 1.0 : -1.0;
    float size = random(bead.seed), drop = random(bead.seed);
    Bead twig = bead;
    twig.last_drop_mm2 = 0.3 + 4.5 * drop * drop;
    twig.load = uvec3(vec3(bead.load) * min(0.4 * size * size * size + (twig.last_drop_mm2 + 1.2) / volume, 0.5));
    twig.state = volume > SMALLEST_FORK_MM2 && random(bead.seed) < 0.75 ? WAITING : FREE;
    twig.seed = bead.seed * 0x2c1b3c6du + 1u;
    twig.heading = clamp(bead.heading + side * between(bead.seed, 0.5, 1.0), -1.3, 1.3);
    twig.lean = 0.7 * twig.heading;
    twig.girth = 1.4;
    twig.radius_mm = 1.7 * run_radius_mm(twig.load.x);
    twig.to_node_mm = between(bead.seed, 6.0, 24.0);
    bead.lean *= 0.88;
    bead.heading = bead.lean - side * between(bead.seed, 0.05, 0.62);
    bead.to_node_mm = between(bead.seed, 3.0, 10.0) + between(bead.seed, 0.0, 0.8) * sqrt(volume);
    return twig;
}

int best_overlapping(int index)
{
    int best = index;
    for (int i = 0; i < BEAD_LIMIT; i++) {
        bool overlaps = distance(circles[i].xy, circles[index].xy) < circles[i].z + circles[index].z;
        best = overlaps && ranks[i] > ranks[best] ? i : best;
    }
    return best;
}

/* Pairs the nth bead that forks with the nth that is free. Returns -1 if there is no partner. */
int partner(int index)
{
    int place = 0, found = -1;
    for (int i = 0; i < index; i++)
        place += int(roles[i] == roles[index]);
    for (int i = 0; i < BEAD_LIMIT; i++) {
        bool suits = roles[i] + roles[index] == ROLE_FREE + ROLE_FORKS;
        found = suits && place == 0 ? i : found;
        place -= int(suits);
    }
    return found;
}

/* Of two beads of one rank, the heavier or, if both are new, the older goes first. */
void claim_room(int index, Bead bead, bool is_new)
{
    float room_mm = reach_mm(bead) + 0.5 * distance(bead.from_mm, bead.at_mm) + (is_new ? ELBOW_ROOM_MM : 0.0);
    int rank = is_new ? RANK_NEW : bead.state == LANDING ? RANK_LANDING :
               bead.draining_mm > 0.0 ? RANK_IN_POOL : RANK_RUNNING;
    int weight = is_new ? BEAD_SIGHTINGS - bead.still_ticks : int(min(volume_mm2(bead.load.x), FULLEST_MM2));
    circles[index] = vec3(0.5 * (bead.from_mm + bead.at_mm), room_mm);
    ranks[index] = bead.state == FREE ? 0 : rank << RANK_SHIFT | weight * BEAD_LIMIT + index;
    for (int i = 0; i < 3; i++)
        joined[3 * index + i] = 0u;
}

/* Two that are landing become one drop, and two in a pool one trunk. Any other waits. */
bool joins_better(int index, uvec3 load)
{
    int best = index, rank = ranks[index] >> RANK_SHIFT;
    while (betters[best] != best)
        best = betters[best];
    if (rank < RANK_IN_POOL || rank != ranks[best] >> RANK_SHIFT)
        return false;
    for (int i = 0; i < 3; i++)
        atomicAdd(joined[3 * best + i], load[i]);
    return true;
}

/* Mali holds another copy of the bead for each depth of branch that replaces it, so these do not nest. */
void main()
{
    int index = int(gl_LocalInvocationID.x);
    Bead bead = beads[index].state == FREE ? scout(index) : beads[index];
    bool is_new = bead.still_ticks > 0;
    bool lies_still = bead.state != FREE && is_new;
    if (bead.state != FREE && !is_new)
        run(bead);
    bead.still_ticks -= int(lies_still);
    bead.state = !lies_still ? bead.state : air_at(bead.at_mm).w < FAINTEST_GUST ? FREE : WAITING;
    claim_room(index, bead, is_new);
    memoryBarrierShared();
    barrier();

    int better = bead.state == FREE ? index : best_overlapping(index);
    betters[index] = better;
    memoryBarrierShared();
    barrier();

    bool joins = better != index && joins_better(index, bead.load);
    if (better != index && !joins)
        bead = beads[index];
    bead.state = joins ? FREE : bead.state;
    bool forks = false;
    if (bead.state == RUNNING && bead.to_node_mm <= 0.0) {
        twigs[index] = pass_node(bead);
        forks = twigs[index].state != FREE;
    }
    roles[index] = bead.state == FREE ? ROLE_FREE : forks ? ROLE_FORKS : ROLE_NONE;
    memoryBarrierShared();
    barrier();

    int other = partner(index);
    bead.load += uvec3(joined[3 * index], joined[3 * index + 1], joined[3 * index + 2]);
    if (other >= 0 && bead.state == FREE)
        bead = twigs[other];
    else if (other >= 0)
        bead.load -= twigs[index].load;
    if (bead.state == LANDING)
        bead.radius_mm = drop_radius_mm(bead.load.x);
    beads[index] = bead;
    places_mm[index] = bead.state == FREE ? vec2(-1) : bead.at_mm;
}
