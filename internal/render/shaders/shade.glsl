// This file repeats package shade, whose comments explain the formulas. Tests in gpu compare the two.

// A Fragment is as shade.Fragment.
struct Fragment {
    // span is how much of uv the pixel covers, and offsets is what material.Tiling.Offset gives for the image and the mask.
    vec2 uv, span;
    vec4 color, offsets;
    vec3 normal, ray, lampColor, toLamps;
    int material, flags;
};

// A Surface's colour is multiplied by its image's alpha, which is in paint.a, but not yet by opacity. Keeping the two apart
// gives a sprite the very same pixels here as in plain.frag.
struct Surface {
    vec4 paint;
    float opacity;
};

bool has(Fragment f, int flag) {
    return (f.flags & flag) != 0;
}

float brightness(vec4 texel) {
    return min(dot(texel.rgb, vec3(0.2126, 0.7152, 0.0722)), 1.0);
}

vec2 shiftOf(vec4 texel) {
    return clamp((texel.rg * 255.0 - texel.a * 128.0) / 127.0, -texel.a, texel.a);
}

#ifdef MESH
uniform bool repeats;
#endif

// sampleWrapped reads a frame at a coordinate that may lie outside it.
vec4 sampleWrapped(sampler2DArray sheets, Frame frame, Fragment f, vec2 at, vec2 span, bvec2 wraps) {
#ifdef TILES
    wraps.y = wraps.y || has(f, tiledFlag);
#endif
#ifdef MESH
    at = repeats ? fract(at) : at;
#endif
    return sampleFrame(sheets, frame, mix(at, fract(at), wraps), span, wraps);
}

#ifdef MASK
uniform sampler2DArray masks;
#endif

// sampleImage returns the sprite's texel, which is fade of the way from one frame to the next.
// mask is set to the mask's brightness, or to -1 if there is none or it warps.
vec4 sampleImage(Fragment f, ivec2 frame, ivec2 next, float fade, out float mask) {
    vec4 at = f.uv.xyxy, span = f.span.xyxy;
    bvec4 wraps = bvec4(false);
#ifdef TILING
    if (has(f, tilingFlag)) {
        vec4 times = shadingFloats(f.material, timesPart);
        at = at * times + f.offsets;
        span *= abs(times);
        wraps = bvec4((ivec4(shadingBits(f.material, placesPart).y) >> ivec4(16, 17, 18, 19)) & 1);
    }
#endif
    mask = -1.0;
#ifdef MASK
    if (has(f, maskFlag)) {
        ivec4 places = shadingBits(f.material, placesPart);
        Frame whole = Frame(unpackPlace(places.xy), ivec4(unpackShorts(places.z), 1, 1), ivec2(0));
        vec4 second = sampleWrapped(masks, whole, f, at.zw, span.zw, wraps.zw);
        float warp = shadingFloats(f.material, numbersPart).z;
        at.xy += shiftOf(second) * vec2(warp, -warp);
        mask = warp == 0.0 ? brightness(second) : mask;
    }
#endif
    vec4 texel = sampleWrapped(atlas, Frame(place, grid, frame), f, at.xy, span.xy, wraps.xy);
#ifdef CROSSFADE
    if (fade > 0.0) {
        texel = mix(texel, sampleWrapped(atlas, Frame(place, grid, next), f, at.xy, span.xy, wraps.xy), fade);
    }
#endif
    return texel;
}

#ifdef RAMP
uniform sampler2DArray ramps;

vec4 sampleRamp(int material, float level) {
    int packedPlace = shadingBits(material, placesPart).w;
    ivec3 corner = (ivec3(packedPlace) >> ivec3(0, 11, 22)) & ivec3(2047, 2047, 1023);
    return sampleAtlas(ramps, corner, vec2(level * 255.0, 0) + 0.5);
}
#endif

#if defined(LIT) || defined(SOLID)
uniform vec3 ambient, sun, toSun;

float wrapped(vec3 normal, vec3 toLight) {
    return 1.0 + (dot(normal, toLight) - length(toLight)) / 2.0;
}

vec3 lightOn(Fragment f) {
    vec2 taken = vec2(wrapped(f.normal, toSun), wrapped(f.normal, f.toLamps));
#ifdef SOLID
    taken *= taken;
    float share = 1.0;
#else
    float share = shadingFloats(f.material, numbersPart).x;
#endif
    return mix(vec3(1), ambient + sun * taken.x + max(f.lampColor, 0.0) * taken.y, share);
}
#endif

// surfaceOf repeats shade.Surface, but for the glow.
Surface surfaceOf(Fragment f, vec4 texel, float mask) {
    float pattern = mask < 0.0 ? texel.a : mask;
#ifdef FILL
    texel = has(f, fillFlag) ? texel.aaaa : texel;
#endif
#ifdef RAMP
    if (has(f, rampFlag)) {
        texel = sampleRamp(f.material, brightness(texel)) * texel.a;
    }
#endif
    Surface s = Surface(vec4(texel.rgb * f.color.rgb, texel.a), f.color.a * abs(mask));
#ifndef LINEAR
    // The texel is premultiplied, so limiting the tinted colour to 1 means limiting it to the texel's alpha.
    s.paint.rgb = min(s.paint.rgb, texel.a);
#endif
#if defined(LIT) || defined(SOLID)
    if (has(f, litFlag)) {
        s.paint.rgb *= lightOn(f);
    }
#endif
#ifdef ERODE
    if (has(f, erodeFlag)) {
        vec4 edge = shadingFloats(f.material, edgePart);
        float gone = 1.0 - f.color.a, band = max(min(shadingFloats(f.material, numbersPart).y, gone), 1.0 / 512.0);
        // Interpolation can leave a ribbon's full alpha just short of 1.
        float across = gone < 1e-5 ? 1.0 : clamp((pattern - gone) / band, 0.0, 1.0);
        s.opacity = mix(across, min(4.0 * across, 1.0), edge.a);
        s.paint.rgb = mix(s.paint.rgb, edge.rgb * texel.a, min(4.0 * (1.0 - across), 1.0) * edge.a);
    }
#endif
#ifdef RIM
    float rim = shadingFloats(f.material, numbersPart).w, facing = abs(dot(f.normal, f.ray));
    s.opacity *= pow(clamp(rim > 0.0 ? 1.0 - facing : facing, 1e-6, 1.0), abs(rim));
#endif
    return s;
}

vec4 unpremultiplied(Surface s) {
    return vec4(s.paint.rgb / max(s.paint.a, 1e-9), s.paint.a * s.opacity);
}

#ifdef FOG
uniform vec3 fogColor;
uniform vec4 fogShape; // Density, Start, PerUnit and EyeDepth, of drawlist.Fog

float fogAt(vec3 fromViewer, float depthOfPoint) {
    float away = eye.w > 0.0 ? length(fromViewer) : max(depthOfPoint - fogShape.w, 0.0);
    return fogShape.x > 0.0 ? 1.0 - exp(-fogShape.x * away) : clamp((away - fogShape.y) * fogShape.z, 0.0, 1.0);
}
#endif

#ifdef LINEAR
// substance is 0 for an alpha that is to look just as it does when sRGB values are blended, and 1 for one that is left as it is.
// Matching every alpha would dull smoke and fire, whose many layers add up more slowly in linear light.
float substance(float alpha) {
    return smoothstep(0.08, 0.5, alpha);
}

// brightened decodes a colour that is multiplied by a gain of 1 or more, and divides the gain out again. Until a channel reaches 1,
// the gain multiplies its sRGB value, as it does in every other renderer. The rest multiplies the light, so white at a glow of 4 is 4.
vec3 brightened(vec3 c, float gain) {
    vec3 seen = clamp(1.0 / max(c, 1e-9), 1.0, gain);
    return decoded(c * seen) / seen;
}

// inLinearLight decodes a surface, which is then still to be multiplied by its glow. Decoding only its colour would show 2% of
// white over black as 15% grey, and so make the faint rim of a glow the edge of a disc.
Surface inLinearLight(Fragment f, Surface s, float glow) {
    vec4 c = unpremultiplied(s);
    if (has(f, multiplyFlag)) {
        return Surface(vec4(decoded(mix(vec3(1), c.rgb * glow, c.a)) / glow, 1), 1.0);
    }
    // A glow under 1 darkens the colour. One over 1 first makes up for the alpha, and only what is left of it brightens the colour.
    float dimming = min(glow, 1.0), gain = max(glow, 1.0);
    c.rgb *= dimming;
    if (!has(f, hidesFlag)) {
        float opacity = min(s.opacity * gain, 1.0);
        vec3 overBlack = c.rgb * s.paint.a;
        vec3 light = mix(decoded(overBlack * opacity) / gain, brightened(overBlack, max(s.opacity * gain, 1.0)) * s.opacity, substance(opacity));
        return Surface(vec4(light / dimming, 1), 1.0);
    }
    // The matching alpha depends on what is behind. This is the one for a gamma of 2, and a background against which the
    // colour stands out, since that is where an error would show: black for white, and grey for black.
    float own = min(max(max(c.r, c.g), c.b), 1.0), behind = (1.0 - own) * (1.0 - own) / 2.0, seen = min(c.a * gain, 1.0);
    return Surface(vec4(brightened(c.rgb, max(c.a * gain, 1.0)) / dimming, 1), c.a * mix(mix(seen, 2.0 - seen, behind / (own + behind)), 1.0, substance(seen)));
}
#endif

// finished repeats shade.Finish, for a surface that hasn't been cut out.
vec4 finished(Fragment f, Surface s, float glow, float fog, vec2 strengths) {
#ifdef LINEAR
    s = inLinearLight(f, s, glow);
#endif
#ifdef FOG
    if (has(f, hidesFlag)) {
#ifdef LINEAR
        vec3 mist = decoded(fogColor);
#else
        vec3 mist = fogColor;
#endif
        s.paint.rgb = mix(s.paint.rgb * glow, mist * s.paint.a, fog);
        glow = 1.0;
    } else {
        s.opacity *= 1.0 - fog;
    }
#endif
    vec2 amount = strengths * s.opacity;
    vec4 result = vec4(s.paint.rgb * amount.x * glow, s.paint.a * amount.y);
#ifdef SCREEN
    result = has(f, screenFlag) ? min(result, 1.0) : result;
#endif
    return result;
}
