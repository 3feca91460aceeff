/*
 * One D3Q19 step of the air: pull the populations in, then collide.
 *
 * Populations are stored less their weights, so still air is all zeros and rounding scales with the wind. Only
 * their density, momentum and stress survive a collision ("regularised"), which keeps thin air stable and spares
 * the boards' GPUs from holding nineteen values at once. Floor and ceiling are mirrors; drag stands for friction.
 */
#include "shaders/air_layout.h"

layout(local_size_x = GROUP_SIZE) in;
layout(std140, binding = BLOCK_PARAMS) uniform Params { wind_params params; };
layout(std430, binding = BUFFER_AIR) readonly restrict buffer Air { float populations[]; };
layout(std430, binding = BUFFER_NEXT_AIR) writeonly restrict buffer NextAir { float next_populations[]; };
layout(std430, binding = BUFFER_COLUMNS) readonly restrict buffer Columns { air_column columns[]; };
layout(binding = IMAGE_WIND, rgba16f) writeonly uniform image2D wind;

const float HARDEST_SQUEEZE = 0.5;
const float HARDEST_STRESS = 0.05;
const float OUTSIDE_DRAG = 0.1;
const float HALF_FELT_MM_S = 120.0;

/* Each direction's number, its vector, its opposite and its image in the floor. */
#define EACH_DIRECTION(f) \
    f(0, 0, 0, 0, 0, 0) \
    f(1, 1, 0, 0, 2, 1) f(2, -1, 0, 0, 1, 2) f(3, 0, 1, 0, 4, 3) f(4, 0, -1, 0, 3, 4) \
    f(5, 1, 1, 0, 6, 5) f(6, -1, -1, 0, 5, 6) f(7, 1, -1, 0, 8, 7) f(8, -1, 1, 0, 7, 8) \
    f(9, 0, 0, 1, 10, 10) f(10, 0, 0, -1, 9, 9) \
    f(11, 1, 0, 1, 12, 13) f(12, -1, 0, -1, 11, 14) f(13, 1, 0, -1, 14, 11) f(14, -1, 0, 1, 13, 12) \
    f(15, 0, 1, 1, 16, 17) f(16, 0, -1, -1, 15, 18) f(17, 0, 1, -1, 18, 15) f(18, 0, -1, 1, 17, 16)

struct Moments {
    float excess; /* density less 1 */
    vec3 momentum;
    vec3 normal, shear; /* momentum flux: xx, yy, zz and xy, yz, zx */
};

/* These two cost nothing for the zeros of a constant e. */
vec3 times(vec3 e, float f)
{
    return mix(e * f, vec3(0), equal(e, vec3(0)));
}

float along(vec3 e, vec3 v)
{
    vec3 terms = mix(e * v, vec3(0), equal(e, vec3(0)));
    return terms.x + terms.y + terms.z;
}

void add_population(inout Moments sum, vec3 e, float f)
{
    sum.excess += f;
    sum.momentum += times(e, f);
    sum.normal += times(e * e, f);
    sum.shear += times(e * e.yzx, f);
}

Moments stream(ivec3 at, ivec3 size, int index, int count)
{
    bvec3 first = equal(at, ivec3(0)), last = equal(at, size - 1);
    ivec3 pitch = ivec3(1, size.x, size.x * size.y);
    /* Beyond an open side, the air is as it is just within. */
    ivec3 wrap = params.sides == AIR_PERIODIC ? pitch * (size - 1) * ivec3(1, 1, 0) : ivec3(0);
    ivec3 before = mix(-pitch, wrap, first), after = mix(pitch, -wrap, last);
    bool walled = params.sides == AIR_WALL;
    Moments sum = Moments(0.0, vec3(0), vec3(0), vec3(0));
#define ENTERS(e, axis) (e > 0 ? first.axis : e < 0 && last.axis)
#define BACK(e, axis) (e > 0 ? before.axis : e < 0 ? after.axis : 0)
#define PULL(i, ex, ey, ez, opposite, image) \
    add_population(sum, vec3(ex, ey, ez), populations[index + (walled && (ENTERS(ex, x) || ENTERS(ey, y)) ? \
        opposite * count : (ENTERS(ez, z) ? image * count : i * count) + BACK(ex, x) + BACK(ey, y) + BACK(ez, z))]);
    EACH_DIRECTION(PULL)
    return sum;
}

/* Swells that travel with the draught, and lean so that they bring faster air down from above. */
vec3 draught_at(vec3 at)
{
    vec2 way = params.draught * inversesqrt(dot(params.draught, params.draught) + 1e-12);
    float down = dot(at.xy, way) - 0.5 * at.z, across = dot(at.xy, vec2(-way.y, way.x));
    float veer = sin(0.09 * down + 0.07 * across - params.swell_phase.y);
    float surge = sin(0.14 * down - params.swell_phase.x + 1.5 * veer) * sin(0.17 * across + params.swell_phase.y);
    vec2 sideways = params.draught.yx * vec2(-1, 1);
    return vec3(params.draught + params.swell * (surge * params.draught + 0.3 * veer * sideways), 0);
}

float population(Moments cell, vec3 e)
{
    float weight = dot(e, e) == 0.0 ? 1.0 / 3.0 : dot(e, e) == 1.0 ? 1.0 / 18.0 : 1.0 / 36.0;
    float even = cell.excess - 1.5 * (cell.normal.x + cell.normal.y + cell.normal.z);
    return weight * (even + along(e * e, 4.5 * cell.normal) + along(e * e.yzx, 9.0 * cell.shear) +
                     along(e, 3.0 * cell.momentum));
}

void main()
{
    ivec3 at = ivec3(gl_GlobalInvocationID), size = ivec3(params.width, params.height, params.layers);
    if (at.x >= size.x)
        return;
    int index = (at.z * size.y + at.y) * size.x + at.x, count = size.x * size.y * size.z;
    Moments cell = stream(at, size, index, count);
    vec3 u = cell.momentum;
    vec3 normal = clamp(cell.normal - cell.excess / 3.0 - u * u, -HARDEST_STRESS, HARDEST_STRESS);
    vec3 shear = clamp(cell.shear - u * u.yzx, -HARDEST_STRESS, HARDEST_STRESS);

    /* Forces shift the velocity that the cell relaxes to. An open side's cells have the pressure outside. */
    bool outside = params.sides == AIR_OPEN && (any(equal(at.xy, ivec2(0))) || any(equal(at.xy, size.xy - 1)));
    air_column column = columns[at.y * size.x + at.x];
    u = mix(u, draught_at(vec3(at)), outside ? OUTSIDE_DRAG : params.drag);
    u = mix(u, vec3(column.velocity, 0), 2 * at.z < size.z ? column.grip : 0.0);
    u *= min(1.0, AIR_FASTEST * inversesqrt(dot(u, u) + 1e-12));
    float kept = outside ? 0.0 : 1.0 - params.omega;
    cell = Moments(outside ? 0.0 : clamp(cell.excess, -HARDEST_SQUEEZE, HARDEST_SQUEEZE), u, u * u + kept * normal,
                   u * u.yzx + kept * shear);
#define PUSH(i, ex, ey, ez, opposite, image) next_populations[index + i * count] = population(cell, vec3(ex, ey, ez));
    EACH_DIRECTION(PUSH)

    if (at.z == 0) {
        vec2 mm_s = u.xy * AIR_UNIT_MM_S;
        imageStore(wind, at.xy, vec4(mm_s, length(mm_s) / (length(mm_s) + HALF_FELT_MM_S), column.gust));
    }
}
