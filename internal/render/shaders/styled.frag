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

#if defined(MESH) || defined(LIT)
in vec3 normal;
#endif

#ifdef MESH
const int backFaces = 1, frontFaces = 2;
#endif

#ifdef LIT
in vec3 lampColor, toLamps;
#endif

#ifdef TILING
flat in vec4 offsets;
#endif

#ifdef FOG
flat in float fogShare;
#endif

#ifdef CUSTOM
uniform float gameY; // -1 if the game's Y axis is the opposite of the engine's
flat in float ticks;
vec4 shade(vec4 color, vec2 uv, float age, vec3 position);
#endif

layout(location = 0) out vec4 premultiplied;

void main() {
    float glow = style.x, soft = style.y, distort = style.z;
    Fragment f = Fragment(uv, vec2(0), color, vec4(0), vec3(0), eye.w > 0.0 ? direction(fromEye) : eye.xyz, vec3(0), vec3(0), unpackShorts(more.z).y, more.z);
#ifdef RIBBONS
    // Just beyond a ribbon's point, where multisampling may shade a pixel, the breadth is below 0.
    f.uv.x = has(f, ribbonFlag) ? f.uv.x / max(breadth, 1e-20) : f.uv.x;
    f.color = max(f.color + colorChange, 0.0);
#endif
    // Derivatives are undefined inside a branch and jump where the image wraps, so they are taken first.
    f.span = spanOf(f.uv);
    vec3 front = cross(direction(dFdx(fromEye)), direction(dFdy(fromEye)));
    front *= dot(front, eye.w > 0.0 ? fromEye : cameraDepth.xyz) > 0.0 ? -1.0 : 1.0;

#ifdef TILES
    f.uv.y = has(f, tiledFlag) ? fract(f.uv.y) : f.uv.y;
#endif
#ifdef TILING
    f.offsets = offsets;
#endif
#ifdef LIT
    f.lampColor = lampColor;
    f.toLamps = toLamps;
#endif
#if defined(MESH)
    bool back = dot(normal, front) < 0.0;
    if (more.w == (back ? frontFaces : backFaces)) {
        discard;
    }
    f.normal = direction(back ? -normal : normal);
#elif defined(SOLID)
    f.normal = direction(front);
#elif defined(LIT)
    // This repeats shade.Ball.
    vec3 bulge = has(f, ribbonFlag) ? normal * (2.0 * f.uv.x - 1.0) : normal;
    f.normal = direction(bulge + (has(f, ribbonFlag) ? -f.ray : direction(front)) * sqrt(max(1.0 - dot(bulge, bulge), 0.0)));
#endif

    float mask;
    vec4 texel = sampleImage(f, cell, more.xy, style.w, mask);
    Surface s = surfaceOf(f, texel, mask);
#ifdef CUSTOM
    vec4 own = shade(unpremultiplied(s) * vec4(vec3(glow), 1), f.uv, ticks, (fromEye + eye.xyz) * vec3(1, gameY, 1));
    // The image keeps its share of the alpha, so a function that returns its argument changes nothing, even in linear light.
    float alpha = clamp(own.a, 0.0, 1.0), share = max(max(s.paint.a, alpha), 1e-9);
    s = Surface(vec4(max(own.rgb, 0.0) / glow, 1) * share, alpha / share);
#endif
    float ownDistance = dot(cameraDepth, vec4(fromEye + eye.xyz, 1)), fog = 0.0;
#ifdef SOFT
    if (hasDepth && soft > 0.0) {
        s.opacity *= softness(ownDistance, soft);
    }
#endif
#ifdef FOG
    fog = fogAt(fromEye, ownDistance) * fogShare;
#endif

#if defined(SOLID)
    if (s.paint.a * s.opacity < 0.5) {
        discard;
    }
    premultiplied = finished(f, Surface(s.paint / s.paint.a, 1.0), glow, fog, vec2(1));
#elif defined(DISTORT)
    // This repeats shade.Distortion.
    s.opacity *= 1.0 - fog;
    premultiplied = shiftedScene(shiftOf(texel) * min(s.opacity, 1.0) * distort, ownDistance) * min(texel.a * s.opacity * 8.0, 1.0);
#else
    premultiplied = finished(f, s, glow, fog, strength);
#endif
}
