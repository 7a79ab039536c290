uniform sampler2D level;
out vec4 color;

// Four filtered samples weigh four texels each way by 1, 3, 3, 1. Every texel contributes the same total, so motion doesn't flicker.
void main() {
	vec2 texel = 1.0 / vec2(textureSize(level, 0));
	vec2 at = 2.0 * gl_FragCoord.xy * texel, d = 0.75 * texel;
	color = (texture(level, at - d) + texture(level, at + d) + texture(level, at + vec2(d.x, -d.y)) + texture(level, at + vec2(-d.x, d.y))) / 4.0;
}
