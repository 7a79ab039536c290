// This file repeats drawlist/ribbon.go, whose comments explain the method. TestRibbonsAreTheSameOnTheProcessor in gpu compares the two.
#ifdef RIBBONS
uniform isampler2D knots; // of drawlist.Knot
uniform float handedness;

const int pieces = 4, longestWalk = 16, separator = -1;
const float tiny = 1e-12;

struct Joint {
    vec3 centre, tangent, side, heading;
    float end, halfWidth, along;
    vec4 color;
    bool aligned;
};

struct Walk {
    vec3 near, far;
    float first, walked;
};

vec3 positionOf(int instance) {
    return intBitsToFloat(texelFetch(instances, tableTexel(instance, 0), 0).xyz);
}

vec3 rayTo(vec3 point) {
    return eye.w > 0.0 ? direction(point - eye.xyz) : eye.xyz;
}

Walk walk(int knot, vec3 from, int stride, float near, float far, vec3 ray) {
    Walk w = Walk(vec3(0), vec3(0), 0.0, 0.0);
    for (int i = 1; i <= longestWalk && w.walked < far; i++) {
        int next = texelFetch(knots, narrowTexel(knot + i * stride), 0).x;
        if (next == separator) {
            break;
        }
        vec3 to = positionOf(next), move = to - from, seen = move - ray * dot(move, ray);
        float moveLength = length(move), seenLength = length(seen);
        w.near += move * min(near / max(moveLength, tiny), 1.0);
        w.far += seen * min((far - w.walked) / max(seenLength, tiny), 1.0);
        if (i == 1) {
            w.first = seenLength;
        }
        from = to;
        near = max(near - moveLength, 0.0);
        w.walked = min(w.walked + seenLength, far);
    }
    return w;
}

Joint joint(int knot) {
    ivec4 k = texelFetch(knots, narrowTexel(knot), 0);
    ivec4 rest = texelFetch(instances, tableTexel(k.x, 1), 0);
    ivec3 side = ivec3(k.z << 16, k.z, k.w << 16) >> 16;
    Joint j = Joint(positionOf(k.x), vec3(0), vec3(0), vec3(0), 0.0, intBitsToFloat(rest.x) / 2.0, intBitsToFloat(k.y),
                    colorOf(rest), side != ivec3(0));
    float near = max(max(abs(j.halfWidth) / 4.0, length(j.centre) * 1e-5), 1e-9);
    float far = j.aligned ? near : 12.0 * near;
    vec3 ray = j.aligned ? vec3(0) : rayTo(j.centre);
    Walk back = walk(knot, j.centre, -1, near, far, ray), ahead = walk(knot, j.centre, 1, near, far, ray);
    float both = max(length(ahead.near) + length(back.near), tiny);
    j.tangent = (ahead.near - back.near) / both;
    j.end = abs(length(ahead.near) - length(back.near)) / both;
    if (j.aligned) {
        j.side = direction(vec3(side)) * j.halfWidth;
        return j;
    }
    j.heading = (ahead.far - back.far) / max(length(ahead.far) + length(back.far), tiny);
    float cos2 = dot(j.heading, j.heading);
    float room = max(min(ahead.first, back.first), max(ahead.walked, back.walked));
    float limit = room * cos2 / sqrt(max(1.0 - cos2, tiny));
    j.side = direction(cross(ray, j.heading)) * clamp(j.halfWidth, -limit, limit) * handedness;
    return j;
}

float clearance(Joint j, vec3 centre, vec3 side) {
    float share = abs(dot(centre - j.centre, j.heading)) / max(abs(dot(side, j.heading)), tiny);
    return min(max(share, 1.0 - 4.0 * length(j.heading)), 1.0);
}

// section returns one of the lines across the segment that starts at a knot, numbered from 0 to pieces.
// A segment's last section is computed as the next segment's first, so that the two meet exactly.
Joint section(int knot, int number) {
    Joint from = joint(knot + number / pieces);
    if (number % pieces == 0) {
        return from;
    }
    Joint to = joint(knot + 1), at = from;
    float t = float(number) / float(pieces), s = 1.0 - t;
    vec3 chord = to.centre - from.centre, first = from.tangent * length(chord), last = to.tangent * length(chord);
    vec3 leaving = first + (chord - last) * (from.end / 2.0), arriving = last + (chord - first) * (to.end / 2.0);
    at.centre = from.centre + chord * (t * t * (3.0 - 2.0 * t)) + leaving * (t * s * s) - arriving * (t * t * s);
    at.side = mix(from.side, to.side, t);
    at.halfWidth = mix(from.halfWidth, to.halfWidth, t);
    at.along = mix(from.along, to.along, t);
    at.color = mix(from.color, to.color, t);
    if (from.aligned) {
        at.side = direction(at.side) * abs(at.halfWidth);
        return at;
    }
    vec3 ray = rayTo(at.centre);
    vec3 velocity = chord * (6.0 * t * s) + leaving * (s * (1.0 - 3.0 * t)) + arriving * (t * (3.0 * t - 2.0));
    vec3 square = direction(cross(ray, velocity)) * at.halfWidth * handedness;
    square *= min(clearance(from, at.centre, square), clearance(to, at.centre, square));
    at.side = mix(at.side, square, clamp(length(cross(ray, chord)) / max(3.0 * abs(at.halfWidth), tiny) - 1.0, 0.0, 1.0));
    return at;
}
#endif
