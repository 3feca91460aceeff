#include "input/device/calibration.h"

#define LARGEST_MISS 0.03F /* of the screen */
#define LEAST_SPREAD 1e-4F /* below it the touches lie on a line or in a huddle */

static struct vec2 mean(const struct vec2 *points, int count)
{
    struct vec2 sum = {0};
    for (int i = 0; i < count; i++)
        sum = vec2_add(sum, points[i]);
    return vec2_scale(sum, 1 / (float)count);
}

/* The mean of a times b transposed, each taken about its own mean. */
static struct affine covariance(const struct vec2 *a, const struct vec2 *b, int count)
{
    struct affine sum = {0};
    for (int i = 0; i < count; i++) {
        struct vec2 left = vec2_scale(vec2_sub(a[i], mean(a, count)), 1 / (float)count);
        struct vec2 right = vec2_sub(b[i], mean(b, count));
        sum.xx += left.x * right.x;
        sum.xy += left.x * right.y;
        sum.yx += left.y * right.x;
        sum.yy += left.y * right.y;
    }
    return sum;
}

/* Least squares: the covariance of targets with touches, over that of the touches with themselves. */
bool calibration_fit(const struct vec2 *touches, const struct vec2 *targets, int count, struct affine *map)
{
    struct affine own = covariance(touches, touches, count);
    struct affine cross = covariance(targets, touches, count);
    float spread = own.xx * own.yy - own.xy * own.yx;
    if (spread < LEAST_SPREAD)
        return false;
    *map = (struct affine){
        .xx = (cross.xx * own.yy - cross.xy * own.yx) / spread,
        .xy = (cross.xy * own.xx - cross.xx * own.xy) / spread,
        .yx = (cross.yx * own.yy - cross.yy * own.yx) / spread,
        .yy = (cross.yy * own.xx - cross.yx * own.xy) / spread,
    };
    map->offset = vec2_sub(mean(targets, count), affine_apply(map, mean(touches, count)));
    for (int i = 0; i < count; i++) {
        if (vec2_distance(affine_apply(map, touches[i]), targets[i]) > LARGEST_MISS)
            return false;
    }
    return true;
}
