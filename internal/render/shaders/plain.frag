in vec2 uv;
flat in ivec2 cell;
flat in vec4 color;
flat in vec2 strength;

layout(location = 0) out vec4 premultiplied;

void main() {
    vec4 texel = sampleFrame(atlas, Frame(place, grid, cell), uv, spanOf(uv), bvec2(false));
    vec2 amount = strength * color.a;
    // The texel is premultiplied, so limiting the tinted colour to 1 means limiting it to the texel's alpha.
    premultiplied = vec4(min(texel.rgb * color.rgb, texel.a) * amount.x, texel.a * amount.y);
}
