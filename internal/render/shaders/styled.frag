in vec2 uv;
in vec3 fromEye;
flat in ivec2 cell;
flat in vec4 color;
flat in vec2 strength;
flat in vec4 style;
flat in ivec4 more;

#ifdef RIBBONS
in vec4 colorChange;
in float breadth;
#endif

#ifdef MESH
uniform bool repeats;
in vec3 normal;
const int backFaces = 1, frontFaces = 2;
#endif

layout(location = 0) out vec4 premultiplied;

// shade returns how brightly a solid sprite is lit. It repeats shade in raster/triangle.go.
float shade(vec3 facing) {
    float lit = 0.5 + 0.5 * dot(facing, vec3(0.36, 0.8, 0.48));
    return 0.3 + 0.7 * lit * lit;
}

// tinted returns a texel's colour after the sprite's tint and the light.
// The texel is premultiplied, so limiting the tinted colour to 1 means limiting it to the texel's alpha.
vec3 tinted(vec4 texel, vec3 tint, float light) {
#ifdef LINEAR
    return decoded(min(texel.rgb / max(texel.a, 1e-9), 1.0)) * decoded(tint * light) * texel.a;
#else
    return min(texel.rgb * tint, texel.a) * light;
#endif
}

void main() {
    float glow = style.x, soft = style.y, distort = style.z, fade = style.w;
    vec2 at = uv;
#ifdef RIBBONS
    // Just beyond a ribbon's point, where multisampling may shade a pixel, the breadth is below 0.
    at.x = (more.z & ribbonFlag) != 0 ? at.x / max(breadth, 1e-20) : at.x;
#endif
    // Derivatives are undefined inside a branch and jump where the image wraps, so they are taken first.
    float level = levelAt(at);
    vec3 facing = cross(direction(dFdx(fromEye)), direction(dFdy(fromEye)));
    facing *= dot(facing, eye.w > 0.0 ? fromEye : cameraDepth.xyz) > 0.0 ? -1.0 : 1.0;

    vec4 tint = color;
    bool tiled = false;
#ifdef RIBBONS
    tint = max(tint + colorChange, 0.0);
#endif
#ifdef TILES
    tiled = (more.z & tiledFlag) != 0;
    at.y = tiled ? fract(at.y) : at.y;
#endif
#ifdef MESH
    at = repeats ? fract(at) : at;
    bool back = dot(normal, facing) < 0.0;
    if (more.w == (back ? frontFaces : backFaces)) {
        discard;
    }
    facing = back ? -normal : normal;
#endif

    vec4 texel = sampleFrame(cell, at, level, tiled);
#ifdef CROSSFADE
    if (fade > 0.0) {
        texel = mix(texel, sampleFrame(more.xy, at, level, tiled), fade);
    }
#endif
    float ownDistance = dot(cameraDepth, vec4(fromEye + eye.xyz, 1));
#ifdef SOFT
    if (hasDepth && soft > 0.0) {
        tint.a *= softness(ownDistance, soft);
    }
#endif

#if defined(SOLID)
    if (texel.a * tint.a < 0.5) {
        discard;
    }
    premultiplied = vec4(tinted(texel / texel.a, tint.rgb, shade(direction(facing))) * glow, 1);
#elif defined(DISTORT)
    vec2 shift = clamp((texel.rg * 255.0 - texel.a * 128.0) / 127.0, -texel.a, texel.a) * min(tint.a, 1.0);
    // The sprite fades by shifting less, since blending the shifted scene over the real one would show everything twice. Only the rim is blended.
    premultiplied = shiftedScene(shift * distort, ownDistance) * min(texel.a * tint.a * 8.0, 1.0);
#else
    vec2 amount = strength * tint.a;
    premultiplied = vec4(tinted(texel, tint.rgb, 1.0) * amount.x * glow, texel.a * amount.y);
#endif
}
