// An entry of the drawing order is an instance's index. Its top two bits say which piece of a ribbon's segment to start at, or which faces of a mesh to draw.
layout(location = 0) in uint order;

uniform mat4 viewProjection;
uniform vec3 cameraRight, cameraUp;

out vec2 uv;
flat out ivec4 place; // the sheet's x, y and layer in the atlas, and its last mip level or -1 for nearest sampling
flat out ivec4 grid;  // cell width, cell height, columns, rows
flat out ivec2 cell;  // the frame's column and row
flat out vec4 color;
flat out vec2 strength; // how much colour is laid on, and how much background is covered

#ifdef STYLED
uniform isampler2D styles; // of styleRow

out vec3 fromEye;
flat out vec4 style; // glow, soft, distort, and the next frame's share
flat out ivec4 more; // the next frame's column and row, the flags with the material above them, and the order's top two bits
#endif

#ifdef SOFT
uniform sampler2D scales; // drawlist.Contents.Scales
uniform int scaleCount;
#endif

#ifdef RIBBONS
// The fragment shader adds this to color. It is 0 for all but ribbons, so interpolation can't round other sprites' colours.
out vec4 colorChange;
// A ribbon's uv.x is multiplied by this, and the fragment shader divides it out again. Interpolating uv.x itself would bend the
// image at the diagonal of a piece that tapers.
out float breadth;
#endif

#ifdef MESH
layout(location = 1) in vec3 vertexPosition;
layout(location = 2) in vec3 vertexNormal;
layout(location = 3) in vec2 vertexUV;
#endif

#if defined(MESH) || defined(LIT)
// For a quad this is the bulge of shade.Ball, and for a ribbon the direction from its left to its right.
out vec3 normal;
#endif

#ifdef LIT
out vec3 lampColor, toLamps;
#endif

#if defined(TILING) || defined(CUSTOM)
uniform isampler2D ages; // drawlist.Contents.Ages
uniform int ageCount;
#endif

#ifdef TILING
flat out vec4 offsets;
#endif

#ifdef FOG
flat out float fogShare;
#endif

#ifdef CUSTOM
flat out float ticks;
#endif

#ifdef LIT
uniform vec3 ambient, sun;
#endif

#ifdef FOG
uniform vec3 fogColor;
#endif

void takeLamps(vec3 point) {
#ifdef LIT
    if ((more.z & litFlag) != 0) {
        lamplight(point, lampColor, toLamps);
    }
#endif
}

float largest(vec3 v) {
    return max(max(v.x, v.y), v.z);
}

// unseenAlpha returns an alpha, in 255ths, up to which a quad's texels leave the picture as it is. It bounds what shade.glsl makes of a texel.
float unseenAlpha(int material, float warp) {
    float opacity = color.a, gain = 1.0, eroded = 0.0;
#ifdef LIT
    gain = (more.z & litFlag) != 0 ? max(largest(ambient + sun + max(lampColor, 0.0)), 1.0) : 1.0;
#endif
#ifdef ERODE
    if ((more.z & erodeFlag) != 0) {
        opacity = 1.0;
        gain = max(gain, largest(shadingFloats(material, edgePart).rgb));
        // The image's own alpha is what erodes, unless there is a mask that doesn't warp. The 254 leaves room for the filter's rounding.
        eroded = (more.z & maskFlag) == 0 || warp > 0.0 ? (1.0 - color.a) * 254.0 : 0.0;
    }
#endif
#ifdef STYLED
    gain *= max(style.x, 1.0);
#endif
#ifdef FOG
    gain = max(gain, largest(fogColor));
#endif
#if defined(DISTORT) || defined(SOLID)
    return eroded;
#else
    return max(eroded, roundedAway / max(opacity * gain * strength.x, 1e-6));
#endif
}

void main() {
    int instance = int(order & 0x3fffffffu);
    ivec4 firstTexel = texelFetch(instances, tableTexel(instance, 0), 0);
    vec4 positionAndAngle = intBitsToFloat(firstTexel);
    ivec4 rest = texelFetch(instances, tableTexel(instance, 1), 0);
    vec2 size = intBitsToFloat(rest.xy);
    int frame = unpackShorts(rest.z).x, material = unpackShorts(rest.z).y;
    color = colorOf(rest);

    ivec4 row = texelFetch(materials, tableTexel(material, 0), 0);
    bool oriented = unpackBytes(row.y).z != 0;
    place = unpackPlace(row.xy);
    grid = texelFetch(materials, tableTexel(material, 1), 0);
    strength = vec2(unpackBytes(row.z).xy) / 4.0;

    vec2 pivot = vec2(0);
    int next = frame;
#ifdef STYLED
    vec4 numbers = intBitsToFloat(texelFetch(styles, tableTexel(material, 0), 0));
    ivec4 others = texelFetch(styles, tableTexel(material, 1), 0);
    pivot = numbers.xy;
    // This unpacks the frame in the same way as material.Material.Frames.
    int shift = others.z & 0xff, unit = 1 << shift;
    style = vec4(numbers.zw, intBitsToFloat(others.x), float(frame & (unit - 1)) / float(unit));
    frame >>= shift;
    next = style.w == 0.0 ? frame : frame + 1 < others.z >> 8 ? frame + 1 : 0;
    more = ivec4(next % grid.z, next / grid.z, others.y | material << 16, int(order >> 30));
#endif
#ifdef FOG
    fogShare = intBitsToFloat(others.w);
#endif
#if defined(TILING) || defined(CUSTOM)
    uint age = instance < ageCount ? uint(texelFetch(ages, narrowTexel(instance), 0).x) : 0u;
#endif
#ifdef TILING
    // This repeats material.Tiling.Offset. Whole repeats overflow the integers, so a great age loses no precision.
    offsets = fract((vec4(age * uvec4(shadingBits(material, ratesPart))) + float(age) * shadingFloats(material, rateFractionsPart)) / 4294967296.0);
#endif
#ifdef CUSTOM
    ticks = float(age) / 256.0;
#endif
#ifdef SOFT
    if (style.y > 0.0 && instance < scaleCount) {
        style.y *= texelFetch(scales, narrowTexel(instance), 0).x;
    }
#endif
    cell = ivec2(frame % grid.z, frame / grid.z);

    vec4 right;
    vec3 up;
    if (oriented) {
        int plane = indexOf(firstTexel.w);
        right = texelFetch(planes, tableTexel(plane, 0), 0);
        up = texelFetch(planes, tableTexel(plane, 1), 0).xyz;
    } else {
        float angle = radians(positionAndAngle.w), s = sin(angle), c = cos(angle);
        right = vec4(c * cameraRight + s * cameraUp, 0);
        up = c * cameraUp - s * cameraRight;
    }

#if defined(DISTORT) || defined(CUSTOM)
    bool covers = true;
#elif defined(ERODE)
    bool covers = strength.y > 0.0 || (more.z & ownColorFlag) != 0;
#else
    bool covers = strength.y > 0.0;
#endif
    bool hidden = addsNothing(color, covers);
    vec3 world = positionAndAngle.xyz;
#ifdef LIT
    lampColor = toLamps = vec3(0);
#endif
#if defined(MESH) || defined(LIT)
    normal = vec3(0);
#endif
#ifdef MESH
    // This repeats drawlist.Contents.Placement.
    mat3 axes = mat3(right.xyz, up, cross(right.xyz, up) * (right.w < 0.0 ? -1.0 : 1.0));
    float inset = (more.z & ringFlag) != 0 ? min(2.0 * abs(size.y) / max(abs(size.x), 1e-12), 1.0) : 0.0;
    world += axes * ((vertexPosition * (1.0 - inset * vertexUV.y) - vec3(pivot / 2.0, 0)) * vec3(size, abs(size.x)));
    takeLamps(world);
    normal = direction(axes * (vertexNormal * abs(size.yxy) * vec3(step(0.0, size) * 2.0 - 1.0, 1)));
    uv = vertexUV;
#else
#ifdef RIBBONS
    colorChange = vec4(0);
    breadth = 1.0;
    if ((more.z & ribbonFlag) != 0) {
        int knot = indexOf(firstTexel.w), end = texelFetch(knots, narrowTexel(knot + 1), 0).x;
        if (end == separator) {
            uv = vec2(0); // A strip's last sprite has no segment, so all its vertices stay at one point.
        } else {
            // The segment's colour runs from this one to the next knot's, so it shows unless both lack alpha, or both lack light.
            hidden = addsNothing(max(color, vec4(unpackBytes(texelFetch(instances, tableTexel(end, 1), 0).w))), covers);
            Joint at = section(knot, more.w + (gl_VertexID >> 1));
            // Taking away the whole repeats keeps the coordinate small, so that it is interpolated more precisely.
            float repeats = (more.z & tiledFlag) != 0 ? floor(intBitsToFloat(texelFetch(knots, narrowTexel(knot), 0).y)) : 0.0;
            uv = vec2(1 - (gl_VertexID & 1), 1.0 - (at.along - repeats));
            world = at.centre + at.side * (2.0 * uv.x - 1.0 - pivot.x);
            colorChange = at.color - color;
            breadth = length(at.side);
            uv.x *= breadth;
            takeLamps(at.centre - at.side * pivot.x);
#ifdef LIT
            normal = direction(at.side);
#endif
        }
    } else
#endif
    {
        takeLamps(world);
        // With right and up above, this repeats drawlist.Contents.Corners. TestTheShadersQuadsAreThoseOfCorners in gpu compares the two.
        vec2 anchor = 0.5 + pivot * vec2(0.5, -0.5);
        vec3 across = onScreen(viewProjection * vec4(right.xyz * size.x, 0)), down = onScreen(viewProjection * vec4(up * -size.y, 0));
        vec3 corner = onScreen(viewProjection * vec4(world, 1)) - anchor.x * across - anchor.y * down;
        float warp = 0.0;
#ifdef MASK
        warp = abs(shadingFloats(material, numbersPart).z);
#endif
        ivec2 first = row.w < 0 ? ivec2(-1) : row.w + ivec2(frame, next) * (max(place.w, 0) + 1) * cutoffs + cutoffFor(unseenAlpha(material, warp));
        uv = trimmed(gl_VertexID, first.x, first.y, vec2(grid.xy), place.w, largestStep(corner, across, down), warp);
        vec2 offset = (uv - anchor) * size;
        world = world + offset.x * right.xyz - offset.y * up;
#ifdef LIT
        vec2 outward = (2.0 * uv - 1.0) * sign(size);
        normal = direction(right.xyz) * outward.x - direction(up) * outward.y;
#endif
    }
#endif

#ifdef STYLED
    fromEye = world - eye.xyz;
#endif
    gl_Position = viewProjection * vec4(world, 1);
#ifndef UNTRIMMED
    if (hidden) {
        gl_Position = vec4(2, 2, 2, 1); // out of view
    }
#endif
}
